"""The columns in which a pipeline's trees are shown: the table's, and what cannot be undone."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from splitlab.api import arrays
from splitlab.api.arrays import ColumnReader
from splitlab.api.scikit import undoing
from splitlab.api.scikit.lineage import Source, Sources, opaque_start, sources_after
from splitlab.api.scikit.nodes import settle_gaps
from splitlab.api.scikit.preparation import Preparation, output_names, prepared
from splitlab.api.scikit.undoing import TableColumn, Undone
from splitlab.trees.dataset import Column, Dataset
from splitlab.trees.node import Node
from splitlab.trees.runtime import copy_of
from splitlab.trees.tree import Tree


class Terms:
    """`trees` ask about the steps' outputs for X, whose columns have these `names`.

    Afterwards `trees` ask about the table's `columns`, and then the `kept` outputs.
    """

    def __init__(
        self,
        preparation: Preparation,
        X: Any,
        names: list[str],
        trees: list[Tree],
        undo: bool,
    ) -> None:
        self.preparation, self.names = preparation, names
        before, cells, output = trees[0].data, arrays.columns_of(X), preparation.output(X)
        sources = sources_after(preparation.steps, [Source(at) for at in range(len(names))])
        if not (undo and sources and len(sources) == len(before.columns)):
            sources = [None] * len(before.columns)
        cuts = [node for tree in trees for node in tree.cuts]
        outputs = {
            at: output(at) for at in {node.question.column for node in cuts if node.question}
        }
        self.readers = [
            _reader(place, names[place], cells[place], sources, outputs)
            for place in range(len(names))
        ]
        table = {
            place: TableColumn(place, cells[place], self.readers[place], preparation)
            for place in sorted({source.column for source in sources if source})
        }
        undone, failed = _undone(cuts, sources, table, outputs, cells)
        self.columns = list(table)
        self.kept = [at for at, source in enumerate(sources) if not source or at in failed]
        self.asked = {s.column for at in outputs if (s := sources[at]) and at not in failed}
        self.asks_kept = bool(outputs.keys() & set(self.kept))

        shown = [Column(names[at], arrays.as_list(table[at].values)) for at in self.columns]
        taken = {column.name for column in shown}
        for column in [before.columns[at] for at in self.kept]:
            shown.append(Column(column.name + "′" * (column.name in taken), column.values))
        places = {at: self.columns.index(s.column) for at, s in enumerate(sources) if s}
        places |= {at: len(self.columns) + place for place, at in enumerate(self.kept)}
        self.data = before.with_columns(shown) if undo else before

        def rebuilt(node: Node, path: str) -> Node:
            twin: Node = copy_of(node)
            twin.path = path
            if old := node.question:
                question, swapped = (
                    (copy_of(old), False) if old.column in self.kept else undone[node]
                )
                below = zip(question.letters, node.children[::-1] if swapped else node.children)
                twin.question, question.column = question, places[old.column]
                twin.children = [rebuilt(child, path + letter) for letter, child in below]
                settle_gaps(twin, shown[question.column])
            return twin

        self.trees = [type(t)(self.data, t.settings, rebuilt(t.root, "")) for t in trees]

    def needed(self) -> list[int]:
        """The columns of X without which there is no prediction."""
        return list(range(len(self.names))) if self.asks_kept else sorted(self.asked)

    def new_rows(self, cells: Mapping[int, Any], size: int) -> Dataset:
        """From the `needed` columns."""
        blank = [None] * size
        cells = {at: self.preparation.dated(at, own) for at, own in cells.items()}
        values = [
            arrays.as_list(self.readers[at].read(cells[at])) if at in self.asked else blank
            for at in self.columns
        ]
        if self.asks_kept:
            output = self.preparation.output(self.preparation.table(cells, size))
            values += [arrays.as_list(output(at)) for at in self.kept]
        else:
            values += [blank] * len(self.kept)
        columns = [Column(like.name, own) for like, own in zip(self.data.columns, values)]
        return Dataset(columns, [""] * size)


class LaterTerms:
    """Those of the table that a pipeline's first steps make, as they cannot be undone."""

    asks_kept = True

    def __init__(self, start: Preparation, X: Any, names: list[str], later: Terms) -> None:
        self.start, self.names, self.later, self.trees = start, names, later, later.trees
        self.readers = [_plain_reader(*each) for each in zip(names, arrays.columns_of(X))]

    def needed(self) -> list[int]:
        return list(range(len(self.names)))

    def new_rows(self, cells: Mapping[int, Any], size: int) -> Dataset:
        made = prepared(self.start.steps, self.start.table(cells, size))
        return self.later.new_rows(dict(enumerate(arrays.columns_of(made))), size)


def terms_of(
    steps: list[Any],
    read: Callable[[Any, int], Any],
    X: Any,
    names: list[str],
    trees: list[Tree],
    undo: bool,
) -> Terms | LaterTerms:
    count = opaque_start(steps)
    if count in (0, len(steps)):
        return Terms(Preparation(steps, X, read), X, names, trees, undo)
    made = prepared(steps[:count], X)
    made_names = output_names(steps[:count], made, names)
    later = Terms(Preparation(steps[count:], made, read), made, made_names, trees, undo)
    return LaterTerms(Preparation(steps[:count], X, read), X, names, later)


def _reader(
    place: int, name: str, cells: Any, sources: Sources, outputs: Mapping[int, Any]
) -> ColumnReader:
    """A column that is encoded holds words, even if they look like numbers."""
    own = {at: source for at, source in enumerate(sources) if source and source.column == place}
    if not own:
        return _plain_reader(name, cells)
    says = {undoing.takes_words(own[at], cells, outputs.get(at)) for at in own} - {None}
    reader = ColumnReader(name, cells, numeric=False if True in says else None)
    if not reader.numeric and says == {False} and _holds_numbers(cells):
        return ColumnReader(name, cells, numeric=True)
    for source in () if reader.numeric else own.values():
        reader.learn(source.words)
    return reader


def _plain_reader(name: str, cells: Any) -> ColumnReader:
    """For a column that no question names, which may hold anything, even lists."""
    try:
        return ColumnReader(name, cells)
    except TypeError:
        return ColumnReader(name, cells[:0], numeric=False)


def _holds_numbers(cells: Any) -> bool:
    try:
        ColumnReader("", cells, numeric=True).read(cells)
    except ValueError:
        return False
    return True


def _undone(
    cuts: Sequence[Node],
    sources: Sources,
    table: Mapping[int, TableColumn],
    outputs: Mapping[int, Any],
    cells: Sequence[Any],
) -> tuple[dict[Node, Undone], set[int]]:
    """Each question in the table's terms; and the outputs for which one of them has none."""
    by_output: dict[int, list[Node]] = {}
    for node in cuts:
        if node.question and sources[node.question.column]:
            by_output.setdefault(node.question.column, []).append(node)
    columns, failed = {}, set()
    for at in by_output:
        source = sources[at]
        assert source
        column = table[source.column]
        if undoing.takes_words(source, cells[column.place], outputs[at]) is column.reader.numeric:
            failed.add(at)  # other outputs take the column's numbers for words
        else:
            columns[at] = column
    numeric = {
        at: (column, sorted({node.question.pivot for node in by_output[at] if node.question}))
        for at, column in columns.items()
        if column.reader.numeric
    }
    try:
        pivots = undoing.unscaled_pivots(numeric)
    except ValueError:  # another step takes only the numbers that it has seen
        pivots = {}
    undone = {}
    for at, column in columns.items():
        for node in by_output[at]:
            assert node.question
            if at in numeric:
                found = undoing.about_numbers(node, column, pivots.get((at, node.question.pivot)))
            else:
                found = undoing.about_words(node, column)
            if not (found and undoing.agrees(node, outputs[at], found, column)):
                failed.add(at)
                break
            undone[node] = found
    return undone, failed
