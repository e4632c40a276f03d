"""The tree diagram: cards joined by right-angled edges, whose width follows the gain."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab import heap
from splitlab.drawing.cards import SMALL_TEXT, Card
from splitlab.drawing.layout import MARGIN, LeftToRight
from splitlab.drawing.markup import escape
from splitlab.drawing.text import distinct, text_width
from splitlab.trees.export import printable
from splitlab.words import say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.drawing.layout import Layout
    from splitlab.drawing.legend import Legend
    from splitlab.trees.node import Node
    from splitlab.trees.questions import Question
    from splitlab.trees.tree import Tree

    Box = tuple[int, int, int, int]  # x, y, width, height
    Answer = tuple[str, int, str]  # as shown, its width, and the whole word if that is longer

ROOMY_LEAVES, ROOMY_DEPTH = 8, 4  # a larger tree gets compact cards
ANSWER_WIDTH = 130
SLACK = 24  # by which a card may narrow in a steady diagram before the others close up


class Diagram:
    """`pieces` holds the markup of each node. Given the diagram `before` it, which must be of
    the same columns and legend, it keeps the cards that have not changed.

    A tree that is part of a `whole` one takes that one's places, so nothing jumps as it grows.
    `folds` has, by path, what to say in place of a subtree. With `root`, only that one is drawn.
    A `steady` one keeps the places of `before` while its cards fit them, as they will in a drag.
    """

    def __init__(
        self,
        tree: Tree,
        legend: Legend,
        before: Diagram | None = None,
        whole: Diagram | None = None,
        layout: type[Layout] = LeftToRight,
        folds: dict[str, str] | None = None,
        root: Node | None = None,
        steady: bool = False,
    ) -> None:
        self.tree, self.legend, self.folds = tree, legend, folds or {}
        self.nodes = _unfolded(root or tree.root, self.folds) if root or folds else tree.nodes
        self.cuts = [node for node in self.nodes if node.children and node.path not in self.folds]
        large = len(tree.leaves) > ROOMY_LEAVES or tree.depth > ROOMY_DEPTH
        self.compact: bool = whole.compact if whole else large and layout.compacts
        numbers = tree.data.regression and (tree.target_range(), tree.places())
        self._scale = (tree.root.n, self.compact, numbers)
        known = before.cards if before and before._scale == self._scale else {}
        self.cards: dict[str, tuple[Any, Card]] = {n.path: self._card(n, known) for n in self.nodes}
        self.sizes = {path: card.size for path, (_, card) in self.cards.items()}
        self._wordings: dict[Any, dict[str, Answer]] = before._wordings if before else {}
        self.answers: dict[str, Answer] = {}
        for node in self.cuts:
            answers = self._answers(node.question)
            for child in node.children:
                self.answers[child.path] = answers[child.path[-1]]
        widths = {path: answer[1] for path, answer in self.answers.items()}

        old, room = before.layout if before else None, self.sizes
        if steady and old and old.answers == widths:
            room = {path: _room(size, old.sizes[path]) for path, size in room.items()}
        self.layout: Layout
        if whole and whole.layout.holds(self.sizes):
            self.layout = whole.layout
        elif whole:
            sizes = dict(whole.sizes)
            sizes.update(self.sizes)
            self.layout = type(whole.layout)(whole.nodes[0], sizes, whole.layout.answers, False)
        elif isinstance(old, layout) and (old.sizes, old.answers) == (room, widths):
            self.layout = old
        else:
            self.layout = layout(self.nodes[0], room, widths, self.compact)
        self.width, self.height = self.layout.width, self.layout.height
        for path in self.sizes if whole else ():  # a leaf can be larger than the question to come
            x, y, width, height = self.box(path)
            self.width = max(self.width, x + width + MARGIN)
            self.height = max(self.height, y + height + 1)
        self.pieces = [self._piece(self.nodes[0].path, "")]
        self._branches: dict[str, tuple[Any, str]] = (
            dict(before._branches) if before and self.layout is old else {}
        )
        for node in self.cuts:
            self._add_branches(node)

    def still(self) -> str:
        """All its markup, for where no node can be chosen."""
        return "".join(self.pieces).replace(' data-click="select" data-hover="light"', "")

    def spelt_out(self) -> list[str]:
        """A sentence for each shortened name."""
        names = self.whole_names([node.path for node in self.nodes])
        return [say("“{short}” is “{whole}”.", short=shown, whole=whole) for shown, whole in names]

    def whole_names(self, paths: list[str]) -> list[tuple[str, str]]:
        """(as shown, in full) for each name that is shortened at these nodes, or on the way in."""
        names = []
        for path in paths:
            shown, _, whole = self.answers.get(path, ("", 0, ""))
            for pair in ([(shown, whole)] if whole else []) + self.cards[path][1].whole_names:
                if pair not in names:
                    names.append(pair)
        return names

    def visible(self, path: str) -> str:
        """The path itself, or that of the fold that hides it."""
        while path and path not in self.sizes:
            path = path[:-1]
        return path

    def box(self, path: str) -> Box:
        size = self.sizes[path]
        x, y = self.layout.corner(path, size)
        return max(x, 1), max(y, 1), size[0], size[1]

    def _card(self, node: Node, known: dict[str, tuple[Any, Card]]) -> tuple[Any, Card]:
        question, fold = node.question, self.folds.get(node.path, "")
        asked = question and (question.column, question.multiway or question.pivot_text())
        looks = (asked, node.n, node.counts, node.prediction, fold, self.tree.notes(node))
        old = known.get(node.path)
        if old and old[0] == looks:
            return old
        heap.tend()
        return looks, Card(self.tree, node, self.legend, self.compact, fold)

    def _answers(self, question: Question | Any) -> dict[str, Answer]:
        """By the branch's letter. Most questions share theirs."""
        gaps = None if question.about_gaps else question.gaps
        key = (gaps, question.multiway and tuple(question.answers))
        if key not in self._wordings:
            words = [self.legend.answer(question, b) for b in range(len(question.letters))]
            answers = self._wordings[key] = {}
            for branch, word in enumerate(words):
                shown = distinct(word, words, ANSWER_WIDTH, 1, SMALL_TEXT)[0]
                whole = word if shown.count("…") > word.count("…") else ""
                if branch == gaps:
                    shown = say("{answer}, gap", answer=shown)
                answers[question.letters[branch]] = (shown, text_width(shown, SMALL_TEXT), whole)
        return self._wordings[key]

    def _add_branches(self, node: Node) -> None:
        tenths = 15 + int(60 * self.tree.gain_share(node) ** 0.5 + 0.001)
        tenths = tenths * 2 // 3 if self.compact else tenths
        for child in node.children:
            path = child.path
            looks, old = (tenths, self.cards[path][1], self.answers[path]), self._branches.get(path)
            if not (old and old[0] == looks):
                heap.tend()
                old = self._branches[path] = looks, self._piece(path, self._edge(path, tenths))
            self.pieces.append(old[1])

    def _edge(self, path: str, tenths: int) -> str:
        layout, (shown, _, whole) = self.layout, self.answers[path]
        x, y = layout.answer_at(path, tenths // 10)
        text = '<text class="%s" x="%d" y="%d">%s</text>' % (
            (layout.answer_class, x, y, escape(shown))
        )
        if whole:
            text = "<g><title>%s</title>%s</g>" % (escape(printable(whole)), text)
        return '<path class="sl-edge" stroke-width="%d.%d" d="%s"/>%s' % (
            (tenths // 10, tenths % 10, layout.edges[path], text)
        )

    def _piece(self, path: str, edge: str) -> str:
        x, y, _, _ = self.box(path)
        return (
            '<g>%s<g class="sl-node" transform="translate(%d %d)" data-click="select" '
            'data-hover="light" data-value="r%s">%s</g></g>'
        ) % (edge, x, y, path, self.cards[path][1].markup)

    # Marks that go on top of the pieces. That of a hidden node goes to its fold.

    def ring(self, path: str, kind: str) -> str:
        shape = '<rect class="sl-pen %s" x="%d" y="%d" width="%d" height="%d" rx="%d"/>'
        return shape % ((kind,) + self.box(self.visible(path)) + (4 if self.compact else 7,))

    def route(self, path: str) -> str:
        """The edges from the root to a node."""
        path = self.visible(path)
        edges = "".join([self.layout.edges[path[: depth + 1]] for depth in range(len(path))])
        return '<g><path class="sl-pen" style="stroke-width:4" d="%s"/>%s</g>' % (
            (edges, self.ring(path, "sl-route"))
        )

    def warning(self, path: str, text: str) -> str:
        x, y, width, _ = self.box(self.visible(path))
        return (
            '<g class="sl-warning" transform="translate(%d %d)"><title>%s</title>'
            '<path class="sl-alert sl-halo" d="M0-8l8 14H-8z"/>'
            '<text class="sl-pill-text" y="5" font-size="11" font-weight="700">!</text></g>'
        ) % (x + width - 2, y + 1, escape(text))


def _room(size: tuple[int, int], had: tuple[int, int]) -> tuple[int, int]:
    return had if size[1] == had[1] and 0 <= had[0] - size[0] <= SLACK else size


def _unfolded(root: Node, folds: dict[str, str]) -> list[Node]:
    nodes, waiting = [], [root]
    while waiting:
        nodes.append(waiting.pop())
        if nodes[-1].path not in folds:
            waiting += reversed(nodes[-1].children)
    return nodes
