"""The variants of a lesson, as every export that is not a live page reads them."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from splitlab.authoring.mistakes import CourseError, Mistake
from splitlab.course.course import Course
from splitlab.course.handing_out import is_to_hand_in
from splitlab.course.parsing.adoption import script_of
from splitlab.course.parsing.sources import LESSONS
from splitlab.course.translation import catalogues
from splitlab.exports.addresses import Addresses
from splitlab.exports.request import Request
from splitlab.exports.variant import Variant


class Lessons:
    def __init__(self, request: Request, tex: bool = False) -> None:
        """With `tex`, the blocks' formulas stay TeX."""
        self.request = request
        # The site's MathJax does not come along.
        self.course = Course(replace(request.course.settings, own_maths=False, blocks_in_tex=tex))
        mistakes: list[Mistake] = []
        self.catalogue = catalogues.load(request.language, self.course.settings.folder, mistakes)
        if mistakes:
            raise CourseError(mistakes)
        self.addresses = Addresses(request)

    def variants(self, uri: str) -> Iterator[Variant]:
        """The caller speaks the export's language during its turn. At the end, the instructor is
        told of the lesson's warnings, and of answers that students could look up."""
        request, warnings, problems = self.request, set(), set()
        translated = True
        for variant in self._variants(uri, request.seed):
            with catalogues.speaking(self.catalogue):
                problems |= _problems(variant)
                yield variant
            warnings.update(variant.page.warnings)
            translated &= variant.page.translated
        for warning in sorted(warnings):
            request.tell(str(warning))
        if not translated and request.language != self.course.settings.language:
            request.tell(f"{uri} is not translated into {request.language}. It goes as it is.")
        self._warn_if_published(uri, problems)

    def _variants(self, uri: str, seed: int | None) -> Iterator[Variant]:
        return map(Variant, self.course.variants(uri, self.request.language, seed))

    def _warn_if_published(self, uri: str, problems: set[bytes]) -> None:
        """A draft may be a copy of a published page, and another seed may draw the same problem."""
        request, own = self.request, self._questions(uri)
        for other in (other for other, asked in self._published.items() if asked & own):
            same = problems
            if other != uri or request.seed is not None:
                same = problems & self._problems_on_site(other)
            if same:
                share = "all" if same == problems else f"{len(same)} of the {len(problems)}"
                remedy = f"list {other} under `draft_docs:` in mkdocs.yml"
                remedy += ", or export other variants with `--seed N`" * (request.seed is None)
                request.tell(
                    f"Warning: {share} problems of {uri} are published on the site, where students "
                    f"can read the answers. For marks, {remedy}."
                )

    def _problems_on_site(self, uri: str) -> set[bytes]:
        found: set[bytes] = set()
        for variant in self._variants(uri, None):
            with catalogues.speaking(self.catalogue):
                found |= _problems(variant)
        return found

    @cached_property
    def _published(self) -> dict[str, set[str]]:
        """The questions of each page that holds its answers, as one to hand in does not."""
        sources = self.request.project.course.sources
        return {
            uri: self._questions(uri)
            for uri, source in sources.pages.items()
            if not is_to_hand_in(script_of(source, sources), source.is_lesson)
        }

    def _questions(self, uri: str) -> set[str]:
        """As they are written, which is known without building the page."""
        source = self.course.sources.pages[uri]
        drafts = script_of(source, self.course.sources).drafts.values()
        quizzes = (d.options for d in drafts if d.fence.kind == "quiz" and d.options)
        return {str(options.values.get("question")) for options in quizzes}


def name_of(uri: str) -> str:
    """Its path in lessons/, without the ending."""
    return uri.removeprefix(f"{LESSONS}/").removesuffix(".md")


def _problems(variant: Variant) -> set[bytes]:
    """A digest of what each quiz sets."""
    found = set()
    for name in variant.quizzes():
        quiz = variant.quiz(name)
        shown = [variant.given(each).html for each in variant.read_by(name)]
        problem = json.dumps([quiz.question, quiz.form.wording(), shown])
        found.add(hashlib.sha256(problem.encode()).digest())
    return found
