"""How classes and columns appear: a colour and a shape for each class, and translated names."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.marks import outline
from splitlab.drawing.markup import escape
from splitlab.trees.numbers import percent
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.trees.questions import Question
    from splitlab.trees.tree import Node, Tree

COLOUR_NAMES = ("red", "blue", "green", "pink", "yellow", "cyan", "brown", "grey")
MIXED = 0.9  # a leaf whose majority is no more than this is shown as mixed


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
        free = [style for style in range(8) if style not in self.styles.values()] + list(range(8))
        for place, label in enumerate([label for label in classes if label not in self.styles]):
            self.styles[label] = free[place % len(free)]
        self.names = dict(zip(COLOUR_NAMES, _colour_words()))
        self.names.update(names or {})

    def style(self, label: str) -> int:
        return self.styles.get(label, 7)

    def name(self, word: str) -> str:
        """A class, column or category as the reader should see it. Plain text."""
        return self.names.get(word, word)

    def column(self, tree: Tree, column: int) -> str:
        return self.name(tree.data.columns[column].name)

    def condition(self, question: Question, answer: bool = True) -> str:
        """A question without its column, such as "≤ 15.55"."""
        pivot = question.pivot_text()
        return question.sign(answer) + " " + (pivot if question.numeric else self.name(pivot))

    def question(self, tree: Tree, question: Question, answer: bool = True) -> str:
        return self.column(tree, question.column) + " " + self.condition(question, answer)

    def prediction(self, tree: Tree, node: Node) -> str:
        return self.name(tree.prediction_text(node))

    def counts(self, tree: Tree, node: Node) -> list[tuple[str, int]]:
        """The classes in a node and their counts, in the legend's order."""
        counts = dict(zip(tree.data.classes, node.counts))
        return [(label, counts[label]) for label in self.classes if counts.get(label)]

    def counts_text(self, counts: list[tuple[str, int]]) -> str:
        """Such as "3 red, 1 blue"; with classes that are numbers, "3 × 0, 1 × 1"."""
        texts = [
            "%d × %s" % (n, name) if name[:1].isdigit() else say("{n} {label}", n=n, label=name)
            for name, n in [(self.name(label), n) for label, n in counts]
        ]
        return say(", ").join(texts)

    def leaf(self, tree: Tree, node: Node) -> str:
        if not node.n:
            return say("empty")
        if node.purity() > MIXED:
            return self.prediction(tree, node)
        shares = [n / node.n for _, n in self.counts(tree, node)]
        if len(shares) > 4:
            shares = sorted(shares, reverse=True)[:3] + [0]
        texts = [percent(share)[:-1] if share else "…" for share in shares]
        return say("mixed {shares}", shares="/".join(texts))

    def swatch(self, label: str) -> str:
        """A class's mark, to stand in a line of HTML."""
        style = self.style(label)
        return (
            '<svg class="sl-swatch sl-k%d" viewBox="-7 -7 14 14" aria-hidden="true">'
            '<path class="sl-solid" d="M0 0%s"/></svg>' % (style, outline(style, 5.6))
        )

    def chip(self, label: str) -> str:
        """A class's mark and name, as HTML."""
        return '%s<span class="sl-name">%s</span>' % (self.swatch(label), escape(self.name(label)))


def _colour_words() -> list[str]:
    return [
        say("red"), say("blue"), say("green"), say("pink"),
        say("yellow"), say("cyan"), say("brown"), say("grey"),
    ]  # fmt: skip
