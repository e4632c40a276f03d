"""The models that `from_sklearn` gives."""

from __future__ import annotations

from array import array
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from splitlab.api import arrays
from splitlab.api.errors import FitError
from splitlab.api.model import FittedModel
from splitlab.api.new_rows import is_grid, new_columns
from splitlab.api.python_source import SINGLE
from splitlab.api.scikit.terms import LaterTerms, Terms
from splitlab.api.sources import source_of
from splitlab.experiment.models.base import Model
from splitlab.experiment.models.forest import TREES, ForestModel
from splitlab.experiment.models.tree import TreeModel
from splitlab.trees.dataset import Column, Dataset
from splitlab.trees.questions import EVERY

if TYPE_CHECKING:
    from splitlab.trees.dataset import Rows
    from splitlab.trees.runtime import Steps


class TakenOver(TreeModel):
    def own_scores(self) -> Steps[dict[str, float | None]]:
        """Its leaves' counts may be of weights, or of other rows."""
        return Model.own_scores(self)


class TakenOverForest(ForestModel):
    """Its trees do not vote: their shares are averaged, in the order in which scikit-learn adds."""

    settings = (TREES,)  # type: ignore[assignment]

    def begin(self) -> None:
        self.size = self.state["trees"]

    def predicting(self, rows: Rows, data: Dataset | None = None) -> Steps[list[Any]]:
        if self.data.regression:
            return list((yield from self._mean(data or self.data, "predictions")).tolist())
        shares = yield from self._mean(data or self.data, "class_shares")
        return [self.data.classes[place] for place in shares.argmax(axis=1)]

    def class_shares(self, rows: Rows, data: Dataset | None = None) -> Steps[list[Any]]:
        return list((yield from self._mean(data or self.data, "class_shares")).tolist())

    def own_scores(self) -> Steps[dict[str, float | None]]:
        return Model.own_scores(self)

    def _mean(self, data: Dataset, of: str) -> Steps[Any]:
        total: Any = 0.0
        for tree in self.members:
            total = total + np.array(getattr(tree, of)(data))
            yield None
        return total / self.size


class ScikitModel(FittedModel):
    """With `terms`, it is the end of a pipeline, and takes the table that the pipeline takes."""

    terms: Terms | LaterTerms | None = None
    is_round = False  # of gradient boosting

    def scores(self) -> dict[str, dict[str, Any]]:
        if self.is_round:
            raise FitError(
                "This tree is a round of boosting. It predicts a step towards y, and so has no "
                "score of its own. Use the ensemble's score(X, y)."
            )
        return super().scores()

    def _number_source(self) -> str:
        if not self.terms:
            return SINGLE
        tree = self.terms.trees[0]
        is_filled = any(node.question and node.question.gaps != EVERY for node in tree.cuts)
        if self.terms.asks_kept or (tree.settings.missing == "fractional" and is_filled):
            raise FitError("Python source cannot hold this pipeline's steps. Pickle the model.")
        return super()._number_source()

    def _new_rows(self, table: Any, answers: Mapping[str, Any]) -> Dataset:
        if not self.terms:
            data = super()._new_rows(table, answers)
            return data.with_columns([Column(c.name, _single(c.values)) for c in data.columns])
        cells, size = self._cells(self.terms, table, answers)
        return self.terms.new_rows(cells, size) if size else Dataset([], [])

    def _cells(
        self, terms: Terms | LaterTerms, table: Any, answers: Mapping[str, Any]
    ) -> tuple[dict[int, Any], int]:
        """By its place in X, each column that is needed; and the number of rows."""
        needed = terms.needed() or [0]
        names = list(map(str, getattr(table, "columns", ())))
        if hasattr(table, "iloc") and {terms.names[at] for at in needed} <= set(names):
            by_name = dict(zip(names, arrays.columns_of(table.reset_index(drop=True))))
            return {at: by_name[terms.names[at]] for at in needed}, len(table)
        if isinstance(table, np.ndarray) and table.shape[1:] == (len(terms.names),):
            return {at: table[:, at] for at in needed}, len(table)
        if is_grid(table):
            needed = list(range(len(terms.names)))
        readers = [terms.readers[at] for at in needed]
        like = [
            Column(r.name, [0.0] if r.numeric else [w for w in r.word_of.values() if w] or [""])
            for r in readers
        ]
        origin = self._origin._replace(features=[reader.name for reader in readers])
        columns = new_columns(table, like, origin, answers)
        cells = {at: reader.cells(own) for at, reader, own in zip(needed, readers, columns)}
        if isinstance(table, list | Mapping) and not is_grid(table):
            _restore(cells, terms.readers, source_of(table))
        return cells, len(columns[0])


def _restore(cells: dict[int, Any], readers: list[arrays.ColumnReader], given: Any) -> None:
    """The steps get a word that they know just as it was given: to them, "a " is not "a"."""
    for at, own in cells.items():
        for row, value in enumerate(given.get(readers[at].name, ())):
            if isinstance(value, str) and value in readers[at].word_of:
                own[row] = value


def _single(values: list[Any]) -> list[Any]:
    """scikit-learn rounds each value to 32 bits before it compares."""
    rounded = array("f", [value or 0.0 for value in values])
    return [None if value is None else single for value, single in zip(values, rounded)]
