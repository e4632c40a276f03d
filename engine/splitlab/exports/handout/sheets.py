"""One variant on paper. What a worksheet must not show is left out of it, and not just hidden."""

from __future__ import annotations

import re
from collections.abc import Callable

from markdown import Markdown  # type: ignore[import-untyped]
from mkdocs.utils.meta import get_data

from splitlab.course.page import PLACE
from splitlab.drawing.markup import escape, tag
from splitlab.exports.addresses import Addresses, Fragment
from splitlab.exports.handout.questions import answered, to_answer
from splitlab.exports.variant import Variant
from splitlab.ui.marks import marks_text
from splitlab.ui.panels import table
from splitlab.words import say

UNSEEN = re.compile(r"<!--.*?-->|<script\b.*?</script>", re.DOTALL)
FOLD_TAG = re.compile(r"<details\b[^>]*>|</details>")
OPEN = re.compile(r'^<details(?:[^"]|"[^"]*")*?\sopen\b')
ALONE = re.compile(rf"<p>({PLACE.pattern})\s*</p>")
SET_CODE = "\0set\0"  # stands in for it until every variant is known
WRITTEN_KINDS = ("quiz", "exercise")


class Sheets:
    def __init__(
        self, variant: Variant, markdown: Markdown, addresses: Addresses, seed: int | None
    ) -> None:
        self.variant, self.page, self.addresses, self.seed = variant, variant.page, addresses, seed
        prose = markdown.reset().convert(get_data(self.page.text)[0])
        self.prose = ALONE.sub(r"\1", UNSEEN.sub("", prose))
        written = [name for name in variant.tasks() if variant.kind(name) in WRITTEN_KINDS]
        self.numbers = {name: number for number, name in enumerate(written, 1)}
        read = {name for quiz in variant.quizzes() for name in variant.read_by(quiz)}
        self._problems = {variant.given(name).html for name in read}

    def worksheet(self) -> Fragment:
        blanks = [
            tag("span", escape(text), class_="blank")
            for text in (say("Name"), say("Student number"))
        ]
        prose = _without_closed_folds(self.prose, self._holds_task)
        return self._heading("".join(blanks)) + self._filled(prose, key=False)

    def key(self) -> Fragment:
        title = (
            say("Answer key")
            if self.seed is None
            else say("Answer key for seed {seed}", seed=self.seed)
        )
        return self._heading(tag("b", escape(title), class_="key")) + self._filled(
            self.prose, key=True
        )

    def answers(self) -> dict[str, str]:
        """Each quiz's answer in a word, by its number."""
        quizzes = self.variant.quizzes()
        return {str(self.numbers[q]): self.variant.quiz(q).form.in_brief() for q in quizzes}

    def _heading(self, start: str) -> Fragment:
        total, number = (
            sum(self.page.blocks[name].marks for name in self.numbers),
            self.page.variant,
        )
        facts = [sheet_name(number, SET_CODE), marks_text(total) if total else ""]
        return Fragment(tag("header", start + tag("b", escape(" · ".join(filter(None, facts))))))

    def _holds_task(self, markup: str) -> bool:
        return any(name in self.numbers for name in PLACE.findall(markup))

    def _filled(self, prose: str, key: bool) -> Fragment:
        opened = prose.replace("<details", "<details open")
        sheet = Fragment()
        for place, part in enumerate(PLACE.split(opened)):
            sheet += self._block(part, key) if place % 2 else self._text(part)
        return sheet

    def _text(self, markup: str) -> Fragment:
        return self.addresses.away(UNSEEN.sub("", markup), self.page)

    def _block(self, name: str, key: bool) -> Fragment:
        kind = self.variant.kind(name)
        if kind not in WRITTEN_KINDS:
            return self._figure(name, key).inside("figure")
        body = self._quiz(name, key) if kind == "quiz" else self._exercise(name, key)
        if name in self.numbers:
            marks = tag("span", escape(marks_text(self.page.blocks[name].marks)), class_="marks")
            body = tag("b", f"{self.numbers[name]}.", class_="number") + marks + body
        return self._text(tag("section", body))

    def _figure(self, name: str, key: bool) -> Fragment:
        """A problem shows only what is given, and so does any other figure of the same data."""
        given = self.variant.given(name)
        if key:
            return self.variant.with_tree(name, whole=True)
        if given.html in self._problems or self.variant.spec(name).get("show_only"):
            return given
        return self.variant.with_tree(name, whole=False)

    def _quiz(self, name: str, key: bool) -> str:
        quiz = self.variant.quiz(name)
        if key:
            return answered(quiz, self.page.blocks[name].marks)
        return to_answer(quiz, has_data=bool(self.variant.read_by(name)))

    def _exercise(self, name: str, key: bool) -> str:
        spec = self.variant.spec(name)
        code = (key and spec["solution"]) or spec["starter"]
        room = tag("div", class_="room") if name in self.numbers and not key else ""
        return (
            tag("div", escape(spec["title"] or say("Exercise"))) + tag("pre", escape(code)) + room
        )


def sheet_name(variant: int, code: str) -> str:
    """What a worksheet and its key have in common, and no other has."""
    name = say("Set {code}", code=code)
    return f"{name} · {say('Variant {n}', n=variant)}" if variant else name


def answer_table(title: str, code: str, answers: dict[int, dict[str, str]]) -> str:
    """For marking a pile of papers: a row for each variant."""
    numbers = list(next(iter(answers.values())))
    rows = [[str(variant), *map(escape, own.values())] for variant, own in answers.items()]
    heading = tag("h1", escape(title)) + tag("p", tag("b", escape(sheet_name(0, code))))
    return heading + table([say("Variant"), *numbers], rows)


def _without_closed_folds(markup: str, needed: Callable[[str], bool]) -> str:
    """A closed fold may hold an answer. One that is `needed` stays."""
    pieces, closed, done = [""], [], 0
    for found in FOLD_TAG.finditer(markup):
        pieces[-1] += markup[done : found.start()]
        done = found.end()
        if found[0] != "</details>":
            closed.append(not OPEN.search(found[0]))
            pieces.append(found[0])
        elif closed:
            fold = pieces.pop() + found[0]
            pieces[-1] += "" if closed.pop() and not needed(fold) else fold
    return "".join(pieces) + markup[done:]
