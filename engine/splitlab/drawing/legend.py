"""How classes and columns appear: a colour and a shape for each class, and translated names."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.marks import outline
from splitlab.drawing.markup import escape
from splitlab.drawing.style import CLASS_COLOURS
from splitlab.drawing.text import grouped
from splitlab.trees.numbers import percent, weight
from splitlab.words import say

if TYPE_CHECKING:
    from collections.abc import Sequence

    from splitlab.trees.dataset import Dataset, Rows
    from splitlab.trees.node import Node
    from splitlab.trees.questions import Question
    from splitlab.trees.tree import Tree

COLOUR_NAMES = ("red", "blue", "green", "pink", "yellow", "cyan", "brown", "grey")
MIXED = 0.9  # a leaf whose majority is no more than this is shown as mixed
MAX_SHARES = 4


class Legend:
    """A class that is named after a colour gets that colour; the others take what is left."""

    def __init__(self, classes: list[str], names: dict[str, str] | None = None) -> None:
        self.classes = classes
        self.styles: dict[str, int] = {}
        for label in classes:
            if label.lower() in COLOUR_NAMES:
                style = COLOUR_NAMES.index(label.lower())
                if style not in self.styles.values():
                    self.styles[label] = style
        named = list(self.styles.values())
        free = [style for style in range(len(classes) + len(named)) if style not in named]
        self.styles.update(zip([label for label in classes if label not in self.styles], free))
        self.names = dict(zip(COLOUR_NAMES, _colour_words()))
        self.names.update(names or {})

    def style(self, label: str) -> int:
        """The number of a class's colour. Among a plot's few classes, that of its shape too."""
        return self.styles.get(label, 7) % CLASS_COLOURS

    def shape(self, label: str) -> int:
        """Where the colours begin again, each goes with another shape than before."""
        return self.style(label) + self.styles.get(label, 0) // CLASS_COLOURS

    def name(self, word: str) -> str:
        """A class, column or category as the reader should see it. Plain text."""
        return self.names.get(word, word)

    def column(self, tree: Tree, column: int) -> str:
        return self.name(tree.data.columns[column].name)

    def condition(self, question: Question, branch: int = 0) -> str:
        """What holds on a branch, without the column, such as "≤ 15.55"."""
        if question.numeric:
            return question.signs[branch] + " " + grouped(question.pivot_text())
        return question.condition(branch, self.name)

    def question(self, tree: Tree, question: Question, branch: int = 0) -> str:
        return self.column(tree, question.column) + " " + self.condition(question, branch)

    def branch(self, data: Dataset, question: Question, branch: int, rows: Rows) -> str:
        """By the one word that its rows have, if so: "wind = calm" is plainer than "≠ windy"."""
        column = data.columns[question.column]
        words = {column.values[row] for row in rows} - {None}
        is_named = len(words) == 1 and not (question.numeric or question.about_gaps)
        text = "= " + self.name(str(words.pop())) if is_named else self.condition(question, branch)
        return self.name(column.name) + " " + text

    def heading(self, tree: Tree, question: Question) -> str:
        """A question as its node asks it. With a branch for each word, that is just the column."""
        if question.multiway:
            return self.column(tree, question.column)
        return self.question(tree, question)

    def answer(self, question: Question, branch: int) -> str:
        if question.multiway:
            return self.name(question.answers[branch])
        return say("no") if branch else say("yes")

    def count(self, n: float) -> str:
        """A number of rows, or their weight to two places."""
        return weight(n) if n < 10000 else grouped(weight(n))

    def prediction(self, tree: Tree, node: Node) -> str:
        text = tree.prediction_text(node)
        return grouped(text) if tree.data.regression else self.name(text)

    def counts(self, tree: Tree, node: Node) -> list[tuple[str, float]]:
        """The classes in a node and their counts, in the legend's order."""
        counts = dict(zip(tree.data.classes, node.counts))
        return [(label, counts[label]) for label in self.classes if counts.get(label)]

    def counts_text(self, counts: Sequence[tuple[str, float]]) -> str:
        """Such as "3 red, 1 blue"; or "3 × “0”", lest a class be taken for a factor."""
        texts = [
            "%s × “%s”" % (n, name) if name[:1].isdigit() else say("{n} {label}", n=n, label=name)
            for name, n in [(self.name(label), self.count(n)) for label, n in counts]
        ]
        return say(", ").join(texts)

    def leaf(self, tree: Tree, node: Node) -> str:
        """Such as "red", or "red (mixed 71/29%)"."""
        name, remark = self.prediction(tree, node), self.remark(tree, node)
        if node.prediction is None or not remark:
            return remark or name
        return name + say(" ({remark})", remark=remark)

    def remark(self, tree: Tree, leaf: Node) -> str:
        """Whether a leaf is empty or mixed. The shares are in the order of its bar."""
        if not is_mixed(leaf):
            return "" if leaf.n else say("empty")
        counts = self.counts(tree, leaf)
        if len(counts) > MAX_SHARES:
            own = dict(counts).get(leaf.prediction, 0)
            return say("mixed, {share} right", share=percent(own / leaf.n))
        shares = percentages([count for _, count in counts])
        return say("mixed {shares}", shares="/".join(map(str, shares)) + "%")

    def swatch(self, label: str) -> str:
        """A class's mark, to stand in a line of HTML."""
        style, shape = self.style(label), self.shape(label)
        return (
            '<svg class="sl-swatch sl-k%d" viewBox="-7 -7 14 14" aria-hidden="true">'
            '<path class="sl-solid" d="M0 0%s"/></svg>' % (style, outline(shape, 5.6))
        )

    def chip(self, label: str) -> str:
        """A class's mark and name, as HTML."""
        return '%s<span class="sl-name">%s</span>' % (self.swatch(label), escape(self.name(label)))


def is_mixed(node: Node) -> bool:
    return node.purity() <= MIXED + 1e-9  # weights add up with rounding


def percentages(amounts: Sequence[float]) -> list[int]:
    """Whole shares that add up to 100, by largest remainder. Only nothing reads 0."""
    whole = sum(amounts)
    exact = [int(amount * 1e8 / whole + 0.5) for amount in amounts]  # in millionths of a per cent
    shares = [max(part // 1000000, int(amount > 0)) for part, amount in zip(exact, amounts)]
    while sum(shares) < 100:
        owed = [part - share * 1000000 for part, share in zip(exact, shares)]
        shares[owed.index(max(owed))] += 1
    while sum(shares) > 100:
        shares[shares.index(max(shares))] -= 1
    return shares


def _colour_words() -> list[str]:
    return [
        say("red"), say("blue"), say("green"), say("pink"),
        say("yellow"), say("cyan"), say("brown"), say("grey"),
    ]  # fmt: skip
