"""What the launcher knows of a package: its lessons, and the tasks of each variant."""

from __future__ import annotations

import base64
import hashlib
import json
from dataclasses import dataclass

from splitlab.authoring.block import Task
from splitlab.course.edition import Edition
from splitlab.course.variant_bar import variant_address
from splitlab.exports.request import ExportError
from splitlab.saved_work.lms_results import CODE_LENGTH, MAX_CHARACTERS, MAX_TASKS, MarkedTask
from splitlab.saved_work.revisions import digest_in, right_choices
from splitlab.saved_work.variants import variant_page


@dataclass(frozen=True)
class Lesson:
    key: str
    code: str  # for the LMS's bookmark, which a long address would not fit
    url: str
    is_varied: bool
    variants: list[list[MarkedTask]]  # an ordinary lesson has one
    is_to_hand_in: bool = False  # then its variant follows from the number that the student types

    def addresses(self) -> list[str]:
        numbers = range(1, len(self.variants) + 1) if self.is_varied else ()
        return [self.url, *(variant_address(self.url, number) for number in numbers)]


@dataclass(frozen=True)
class Plan:
    title: str
    course: str
    """Names the work in a browser. An LMS may move the files at each upload, so no path can."""
    package: str
    lessons: list[Lesson]

    def tasks(self) -> list[MarkedTask]:
        """Those of one student."""
        return [task for lesson in self.lessons for task in lesson.variants[0]]


def plan_of(edition: Edition, seed: int | None) -> Plan:
    """Raises ExportError if a student's results might not fit into the LMS."""
    pages, name = edition.pages, edition.settings.name
    tasks = {page.key: page.tasks for page in edition.outline(next(iter(pages)))}
    lessons = []
    for uri, page in pages.items():
        key, numbers = uri.removesuffix(".md"), [each.variant for each in page.variants] or [0]
        variants = [[_marked(key, task, k) for task in tasks.get(key, ())] for k in numbers]
        url = edition.links.url(uri)
        code, hand_in = _code(key, length=10), page.handed_out is not None
        lessons.append(Lesson(key, code, url, bool(page.variants), variants, hand_in))
    title = edition.catalogue.get(name, name)
    title += f": {page.title}" if len(pages) == 1 else ""
    plan = Plan(title, _code(name, seed, length=10), _code(*pages, length=10), lessons)
    _check(plan)
    return plan


def _marked(key: str, task: Task, variant: int) -> MarkedTask:
    revision = task.variants[variant - 1] if variant else task.revision
    spots = [(variant_page(page, variant), id_) for page, id_ in [(key, task.id), *task.formerly]]
    released = task.released[variant - 1] if variant else ""
    digests = dict.fromkeys(digest_in(each) for each in (revision, released) if each)
    codes = [_code(*spot, digest) for digest in digests for spot in spots]
    by_text = [_code(*spot, rights) for spot in spots if (rights := right_choices(revision))]
    return MarkedTask(*spots[0], task.kind, revision, task.marks, codes + by_text, *by_text[:1])


def _code(*parts: object, length: int = CODE_LENGTH) -> str:
    """Part of the stored format: a change here would lose every student's results."""
    digest = hashlib.sha256(json.dumps(parts).encode()).digest()
    return base64.urlsafe_b64encode(digest).decode()[:length]


def _check(plan: Plan) -> None:
    if (count := len(plan.tasks())) > MAX_TASKS:
        raise ExportError(
            f"These lessons have {count} tasks. An LMS keeps {MAX_CHARACTERS:,} characters for a "
            f"student, which hold the results of {MAX_TASKS}. Export them as several packages."
        )
    owners: dict[str, MarkedTask] = {}
    for task in (task for lesson in plan.lessons for each in lesson.variants for task in each):
        for code in task.codes:
            if (other := owners.setdefault(code, task)) is not task:
                names = " and ".join("#".join(each.spot) for each in (other, task))
                raise ExportError(
                    f"By a rare chance, {names} have the same code in the LMS. "
                    "Give one of them another `id`."
                )
