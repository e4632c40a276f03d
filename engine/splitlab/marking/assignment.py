"""The lesson that is marked, with its answers, in each variant and language that students had."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from splitlab.course.translation import catalogues
from splitlab.course.variants import variant_count
from splitlab.exports.lessons import Lessons
from splitlab.exports.request import Request
from splitlab.exports.variant import Variant
from splitlab.marking.report import MarkingError, figure

if TYPE_CHECKING:
    from splitlab.saved_work.records import Spot
    from splitlab.ui.widget import Json


@dataclass(frozen=True)
class Task:
    id: str
    kind: str
    title: str
    marks: float
    spec: Json  # with what is never published
    figures: list[str]  # the HTML of the data that it asks about


@dataclass(frozen=True)
class Paper:
    """One variant in one language."""

    title: str
    tasks: dict[str, Task]
    exercises: dict[str, Json]  # every spec that a task can use

    def out_of(self) -> float:
        return figure(sum(task.marks for task in self.tasks.values()))


class Assignment:
    def __init__(self, request: Request) -> None:
        """Reads the lesson, and builds nothing yet."""
        self.request = request
        (self.uri,) = request.lessons
        self.language = request.language  # the instructor's
        self.languages = request.course.languages
        maker = request.course.maker(self.uri, request.course.settings.language)
        if maker.lab:
            raise MarkingError(f"{self.uri} is a lab. nbgrader marks its notebooks.")
        former = maker.site.former_names
        self.page_names = [maker.key, *former.of_page(maker.key)]
        self.is_to_hand_in = maker.hand_in
        self.variant_count = variant_count(maker.original, is_lesson=True)
        drafts = maker.original.drafts
        self.has_exercises = any(draft.fence.kind == "exercise" for draft in drafts.values())
        # Under which its work may be saved, today's first.
        self.block_names: dict[str, list[Spot]] = {
            name: [(maker.key, name), *former.of(maker.key, name)]
            for name, draft in drafts.items()
            if not draft.fence.example
        }
        self._lessons: dict[str, Lessons] = {}
        self._papers: dict[str, dict[int, Paper]] = {}

    def catalogue(self, language: str) -> dict[str, str]:
        return self._lessons_in(language).catalogue

    def speaking(self, language: str) -> AbstractContextManager[None]:
        return catalogues.speaking(self.catalogue(language))

    def paper(self, language: str, variant: int) -> Paper:
        """Raises CourseError."""
        return self._papers_in(language)[variant]

    def first_paper(self) -> Paper:
        paper = self.paper(self.language, min(self.variant_count, 1))
        if not paper.tasks:
            raise MarkingError(f"{self.uri} has no question, exercise or challenge to mark.")
        return paper

    def _lessons_in(self, language: str) -> Lessons:
        if language not in self._lessons:
            self._lessons[language] = Lessons(replace(self.request, language=language))
        return self._lessons[language]

    def _papers_in(self, language: str) -> dict[int, Paper]:
        if language not in self._papers:
            lessons = self._lessons_in(language)
            with self.speaking(language):
                self._papers[language] = {
                    page.variant: _paper(Variant(page), lessons, self.block_names)
                    for page in lessons.course.variants(self.uri, language)
                }
        return self._papers[language]


def _paper(variant: Variant, lessons: Lessons, names: Iterable[str]) -> Paper:
    page = variant.page

    def standing_alone(value: Any) -> Any:
        """With the pictures of the author's HTML inside it."""
        if isinstance(value, dict):
            return {key: standing_alone(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return [standing_alone(inner) for inner in value]
        is_html = isinstance(value, str) and "<" in value
        return lessons.addresses.away(value, page).inlined() if is_html else value

    def task(name: str) -> Task:
        block, kind = page.blocks[name], variant.kind(name)
        assert block.built
        spec = variant.spec(name) | block.built.secret
        if kind == "quiz":
            spec = standing_alone(spec)
        if kind == "exercise":
            spec["mistakes"] = [
                m | {"advice": standing_alone(m["advice"])} for m in spec["mistakes"]
            ]
        figures = [variant.given(read).inlined() for read in variant.read_by(name)]
        return Task(
            name, kind, block.built.task or "", block.marks, spec, list(filter(None, figures))
        )

    tasks = {name: task(name) for name in variant.tasks() if name in names}
    exercises = {
        name: block.widget.spec
        for name, block in page.blocks.items()
        if block.widget and block.widget.kind == "exercise"
    }
    return Paper(page.title, tasks, exercises)
