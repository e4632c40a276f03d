"""A worked solution as HTML: the counts, each side's impurity, and the gain."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import product

from markupsafe import Markup

from splitlab.drawing.legend import Legend
from splitlab.drawing.markup import tag
from splitlab.trees.analysis import explain
from splitlab.trees.export import gain_text
from splitlab.trees.node import TOO_FEW, Node
from splitlab.trees.numbers import fixed
from splitlab.trees.questions import Question
from splitlab.trees.textbook.pruning import decisions
from splitlab.trees.tree import Tree
from splitlab.ui.sentences import criterion_name
from splitlab.words import in_a_row, say

# In HTML, or in the Markdown around it, whose extensions read ++keys++, ==marks== and :icons: too.
ACTIVE = re.compile(r"""[&<>"'\\`*_\[\]{}$|~^\n]|(?<=[+=])[+=]|:(?! )""")
MAX_CANDIDATES = 2000


class Working:
    def __init__(self, tree: Tree, legend: Legend) -> None:
        self.tree, self.legend = tree, legend
        criterion = tree.settings.criterion
        self.criterion = "entropy" if criterion == "gain_ratio" else criterion

    def of_impurity(self, node: Node) -> Markup:
        return _steps([self._impurity(self._rows_of(node), node)])

    def of_question(self, node: Node, question: Question) -> Markup:
        tree, legend = self.tree, self.legend
        known, sides = explain.working(tree, node, question)
        gain = max(explain.gain_of(tree, node, question) or 0.0, 0.0)
        if own := tree.gain_sum(known, sides):
            lost = explain.gain_of(tree, node, question) or 0.0  # under λ, it can be negative
            return _steps([(say("Gain"), f"{own} = {gain_text(tree, lost)}")])
        whole = self._rows_of(node) if known.n == node.n else say("Rows without a gap")
        steps = [self._impurity(whole, known)]
        steps += [
            self._impurity(legend.question(tree, question, branch), side)
            for branch, side in enumerate(sides)
            if side.n
        ]
        left = " + ".join(
            f"{self._share(side.n, known.n)} × {gain_text(tree, side.impurity)}"
            for side in sides
            if side.n
        )
        fall = f"{gain_text(tree, known.impurity)} − ({left})"
        fall = fall if known.n == node.n else f"{self._share(known.n, node.n)} × ({fall})"
        steps.append((say("Gain"), f"{fall} = {gain_text(tree, gain)}"))
        if information := tree.split_information(node, question):
            sizes = [side.n for side in sides] + [node.n - known.n]
            total = self._entropy(sizes, node.n)
            # Under `best_side` the gaps have joined a side, but here they are a branch apart.
            gaps = any(tree.data.columns[question.column].values[r] is None for r in node.rows)
            shown = "" if gaps and known.n == node.n else f"{total} = "
            steps.append((say("Split information"), shown + fixed(information)))
            ratio = f"{fixed(gain)} / {fixed(information)} = {fixed(gain / information)}"
            steps.append((say("Gain ratio"), ratio))
        return _steps(steps)

    def of_tree(self) -> Markup:
        """Raises ValueError for one that nobody would read."""
        tree, listed = self.tree, 0
        steps: list[tuple[str, ...]] = []
        for node in tree.nodes:
            what, impurity = self._impurity(self._named_branches_to(node), node)
            if not node.question:
                steps.append((what, say("Leaf: {name}", name=self.legend.prediction(tree, node))))
                continue
            gains = list(self._candidates(node))
            if (listed := listed + len(gains)) > MAX_CANDIDATES:
                raise ValueError(
                    f"this tree has over {MAX_CANDIDATES:,} candidates. Use fewer rows"
                )
            asked = say("Ask: {column}", column=self.legend.heading(tree, node.question))
            steps.append((what, impurity, *gains, asked))
        return _steps(steps)

    def _candidates(self, node: Node) -> Iterator[str]:
        tree = self.tree
        for column in explain.candidates_at(tree, node):
            gains = column.gains()[: 1 if column.mirrored() else None]
            for question, gain in [
                (column.question(i), g) for i, g in enumerate(gains) if g > TOO_FEW
            ]:
                asked, gain = self.legend.heading(tree, question), max(gain, 0.0)
                text = say("{question} gains {gain}", question=asked, gain=gain_text(tree, gain))
                ratio = tree.gain_ratio(node, question, gain)
                yield (
                    text if ratio is None else say("{gains}, ratio {n}", gains=text, n=fixed(ratio))
                )

    def of_no_question(self, node: Node) -> Markup:
        why = say("No question about this column divides these rows, so it gains 0.")
        return _steps([self._impurity(self._rows_of(node), node), (say("Gain"), why)])

    def of_predictions(self, rows: list[int], name_of: Callable[[int], str]) -> Markup:
        data, legend = self.tree.data, self.legend
        guesses, steps = self.tree.predictions(data, rows), []
        for truth, guess in product(legend.classes, repeat=2):
            cell = [name_of(r) for r in rows if (data.targets[r], guesses[r]) == (truth, guess)]
            heading = say(
                "Truly {truth}, predicted {guess}: {n}",
                truth=legend.name(truth),
                guess=legend.name(guess),
                n=len(cell),
            )
            steps.append((heading, say("Rows: {rows}", rows=say(", ").join(cell)) if cell else ""))
        return _steps(steps)

    def of_pruning(self, rows: list[int]) -> Markup:
        steps, count = [], self.legend.count
        for decision in decisions(self.tree, "reduced_error", rows):
            errors = say(
                "Validation rows: {n}. Wrong as a leaf: {leaf}. Wrong with its subtree: {subtree}.",
                n=count(decision.n),
                leaf=count(decision.as_leaf),
                subtree=count(decision.as_split),
            )
            verdict = say("So it is pruned.") if decision.pruned else say("So it stays.")
            steps.append((self._rows_of(self.tree.node(decision.path)), in_a_row(errors, verdict)))
        return _steps(steps)

    def _rows_of(self, node: Node) -> str:
        way = [self.legend.question(self.tree, *step) for step in self.tree.way_to(node)]
        return say(", ").join(way) or say("All rows")

    def _named_branches_to(self, node: Node) -> str:
        """As the page names them in a student's own tree."""
        tree = self.tree
        way = [
            self.legend.branch(tree.data, question, branch, tree.node(node.path[:depth]).rows)
            for depth, (question, branch) in enumerate(tree.way_to(node), 1)
        ]
        return say(", ").join(way) or say("All rows")

    def _impurity(self, rows: str, node: Node) -> tuple[str, str]:
        tree, legend = self.tree, self.legend
        if tree.data.regression:
            mean = legend.prediction(tree, node)
            holds = say("n = {n}, mean {mean}", n=legend.count(node.n), mean=mean)
        else:
            holds = legend.counts_text(legend.counts(tree, node))
        terms = [
            criterion_name(self.criterion),
            self._formula(node),
            gain_text(tree, node.impurity),
        ]
        return say("{rows}: {counts}", rows=rows, counts=holds), " = ".join(filter(None, terms))

    def _formula(self, node: Node) -> str:
        """Empty for a pure node, and for a regression, whose sum has a term for each row."""
        counts = [count for _, count in self.legend.counts(self.tree, node)]
        if len(counts) < 2:
            return ""
        if self.criterion == "entropy":
            return self._entropy(counts, node.n)
        if self.criterion == "gini":
            return " − ".join(["1", *(f"({self._share(count, node.n)})²" for count in counts)])
        return f"1 − {self._share(max(counts), node.n)}"

    def _entropy(self, counts: Sequence[float], total: float) -> str:
        shares = [self._share(count, total) for count in counts if count > 1e-9]
        return "−" + " − ".join(f"{share} log₂({share})" for share in shares)

    def _share(self, part: float, whole: float) -> str:
        return f"{self.legend.count(part)}/{self.legend.count(whole)}"


def _steps(steps: Sequence[tuple[str, ...]]) -> Markup:
    """Each is a heading and its lines."""
    lines = [
        " ".join([tag("b", _inert(what)), *(tag("span", _inert(line)) for line in how)])
        for what, *how in steps
    ]
    return Markup(tag("div", "".join(tag("div", line) for line in lines), class_="sl-working"))


def _inert(text: str) -> str:
    return ACTIVE.sub(lambda mark: f"&#{ord(mark[0])};", text)
