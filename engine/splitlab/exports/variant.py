"""One variant of a lesson: its tasks, and its figures as plain HTML and pictures."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from splitlab.course.figures import Figures
from splitlab.course.page import Page
from splitlab.exports.addresses import Fragment, attached
from splitlab.exports.forms import Quiz
from splitlab.exports.quiz_spec import Html, read_quiz
from splitlab.exports.set_code import digest_of

if TYPE_CHECKING:
    from splitlab.ui.widget import Json, Widget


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
        """See `Figures.given`."""
        if name not in self._given:
            self._given[name] = drawn(lambda figures: figures.given(self.widget(name)))
        return self._given[name]

    def with_tree(self, name: str, whole: bool) -> Fragment:
        """See `Figures.with_tree`."""
        return drawn(lambda figures: figures.with_tree(self.widget(name), whole))


def drawn(draw: Callable[[Figures], str]) -> Fragment:
    files: dict[str, bytes] = {}

    def attach(svg: bytes) -> str:
        address, entry = attached(svg, ".svg")
        files.update(entry)
        return address

    return Fragment(draw(Figures(attach)), files)
