"""One variant of a lesson: its tasks, and its figures as plain HTML and pictures."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.entropy.widget import Entropy
from splitlab.blocks.own.widget import Own
from splitlab.blocks.tree_block import givens
from splitlab.blocks.tree_block.widget import TreeWidget
from splitlab.course.page import Page
from splitlab.drawing.diagram import Diagram
from splitlab.drawing.markup import escape, tag
from splitlab.drawing.picture import picture_svg
from splitlab.exports import own_picture
from splitlab.exports.addresses import Fragment, attached
from splitlab.exports.forms import Quiz
from splitlab.exports.quiz_spec import Html, read_quiz
from splitlab.exports.set_code import digest_of
from splitlab.ui.panels import table
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.ui.widget import Json, Widget

MAX_LISTED_POINTS = 40  # up to here a student may work by hand, and needs exact coordinates


class Variant:
    def __init__(self, page: Page) -> None:
        self.page = page
        self._given: dict[str, Fragment] = {}

    def widget(self, name: str) -> Widget:
        widget = self.page.blocks[name].widget
        assert widget
        return widget

    def kind(self, name: str) -> str:
        return self.widget(name).kind

    def spec(self, name: str) -> Json:
        return self.widget(name).spec

    def tasks(self) -> list[str]:
        blocks = self.page.blocks.items()
        return [name for name, block in blocks if block.built and block.built.task is not None]

    def quizzes(self) -> list[str]:
        return [name for name in self.tasks() if self.kind(name) == "quiz"]

    def quiz(self, name: str, html: Html = str) -> Quiz:
        return read_quiz(self.spec(name), self.page.blocks[name].marks, html)

    def read_by(self, name: str) -> list[str]:
        """The blocks that its `{{ }}` read, and those that theirs do, in the page's order."""
        found = [name]
        for each in found:
            found += [read for read in self.page.reads.get(each, ()) if read not in found]
        return [each for each in self.page.blocks if each in found[1:]]

    def problem(self) -> str:
        """A digest of the data, the answers and the marks, which no rewording changes."""
        return digest_of(*map(self._substance, self.page.blocks))

    def _substance(self, name: str) -> object:
        block = self.page.blocks[name]
        if self.kind(name) != "quiz":
            return self.given(name).html, block.revision, block.marks
        return self.quiz(name).form.substance(), block.marks

    def given(self, name: str) -> Fragment:
        """A block's data, with nothing that the engine makes of it, unless its `show_only` asks
        for the tree. Empty for a block that has no data."""
        if name not in self._given:
            widget, shown = self.widget(name), Fragment()
            if isinstance(widget, Entropy):
                shown = Fragment(_counts(widget))
            elif isinstance(widget, Own):
                shown = _own(widget)
            elif isinstance(widget, TreeWidget):
                parts = widget.spec.get("show_only") or ["data"]
                shown = sum((_part(widget, part) for part in parts), Fragment())
            self._given[name] = shown
        return self._given[name]

    def with_tree(self, name: str, whole: bool) -> Fragment:
        """With the `whole` tree and its cuts, or with as much as the page shows at first."""
        widget = self.widget(name)
        if not isinstance(widget, TreeWidget) or "tree" in widget.spec.get("show_only", ()):
            return self.given(name)
        plot, box = widget.picture()
        tree = widget.tree if whole else widget.shown
        if widget.plot and tree is not widget.shown:
            plot = ""  # which lacks the cuts that are held back
        drawn = picture_svg(Diagram(tree, widget.legend), plot, box)
        data = Fragment() if plot else self.given(name)
        return data + _picture(drawn, say("Decision tree"))


def _part(widget: TreeWidget, part: str) -> Fragment:
    if part == "tree":
        return _picture(givens.tree_picture(widget), say("Decision tree"))
    if part != "data" or not widget.plot:
        return Fragment(givens.table_html(widget, "" if part == "data" else part))
    listed = widget.finished().data.size <= MAX_LISTED_POINTS
    plot = _picture(givens.plot_svg(widget), say("The plot"))
    return plot + givens.table_html(widget) if listed else plot


def _picture(svg: str, meaning: str) -> Fragment:
    address, files = attached(svg.encode(), ".svg")
    image = f'<img src="{address}" alt="{escape(meaning)}" style="max-width: 100%">'
    return Fragment(tag("p", image), files)


def _own(widget: Own) -> Fragment:
    svg = own_picture.as_svg_file(widget)
    return _picture(svg, say("The plot")) if svg else Fragment(own_picture.as_html(widget))


def _counts(widget: Entropy) -> str:
    spec = widget.spec
    sides = zip((say("yes"), say("no")), widget.children())
    rows = [(say("All rows"), widget.counts), *sides]
    names = [spec["names"].get(label, label) for label in spec["classes"]]
    return table(["", *names], [[escape(name), *map(str, counts)] for name, counts in rows])
