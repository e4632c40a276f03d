"""What a file says of the assignment: who, which variant, and the answers. No verdict counts."""

from __future__ import annotations

import hashlib
import io
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import IO, TYPE_CHECKING

from splitlab.marking.assignment import Assignment
from splitlab.marking.files import Found
from splitlab.marking.report import Report
from splitlab.marking.uploaders import Uploader, uploader_of
from splitlab.saved_work import hand_in_file, progress_file
from splitlab.saved_work.progress_file import ProgressError, ProgressFile
from splitlab.saved_work.student import Student
from splitlab.saved_work.student_numbers import variant_for
from splitlab.saved_work.variants import dealt, variant_page

if TYPE_CHECKING:
    from splitlab.saved_work.records import Record, Work
    from splitlab.ui.widget import Json

    Answers = dict[str, Json]  # by the block's id
    Claims = dict[str, float]
    Read = list[tuple[hand_in_file.HandInFile, Claims | None]]  # None, unless it is practice


@dataclass(frozen=True)
class Submission:
    path: str
    uploader: Uploader | None
    student: Student
    saved: int
    language: str
    variant: int
    is_practice: bool
    """Its page dealt a variant by chance, and lent solutions to later exercises."""
    answered: int  # tasks
    claimed: dict[str, float]  # the share of each task's marks that its page had shown
    has_code: bool
    digest: str  # of the variant and the answers
    place: int  # of its answers in the inbox


class Inbox:
    """The answers wait in a temporary file, so that a large class takes no more memory."""

    def __init__(self, assignment: Assignment, spool: IO[bytes]) -> None:
        self.assignment, self._spool = assignment, spool

    def take(self, files: Iterable[Found], report: Report) -> Iterator[Submission]:
        for path, content in files:
            try:
                yield from [self._submission(path, *each) for each in self._read(content)]
            except ProgressError as error:
                report.leave_out(path, str(error))

    def answers(self, submission: Submission) -> Answers:
        self._spool.seek(submission.place)
        answers: Answers = json.loads(self._spool.readline())
        return answers

    def _submission(
        self, path: str, file: hand_in_file.HandInFile, claimed: Claims | None
    ) -> Submission:
        assignment, variant = self.assignment, file.variant
        if not 0 < variant <= assignment.variant_count:  # the author has changed their number
            variant = variant_for(file.student.number, assignment.variant_count)
        line = json.dumps(file.answers, sort_keys=True).encode() + b"\n"
        place = self._spool.seek(0, io.SEEK_END)
        self._spool.write(line)
        return Submission(
            path,
            uploader_of(path),
            file.student,
            file.saved,
            file.language if file.language in assignment.languages else assignment.language,
            variant,
            is_practice=claimed is not None,
            answered=len(file.answers),
            claimed=claimed or {},
            has_code=any("code" in answer for answer in file.answers.values()),
            digest=hashlib.sha256(b"%d %s" % (variant, line)).hexdigest()[:16],
            place=place,
        )

    def _read(self, content: bytes) -> Read:
        """For each variant that may count, the answers under today's ids."""
        assignment = self.assignment
        if _format_of(content) == progress_file.FORMAT:
            return _as_handed_in(progress_file.read_progress(content), assignment)
        file = hand_in_file.read_hand_in_file(content)
        if file.page not in assignment.page_names:
            raise ProgressError(f"It holds the answers to another page, {file.page[:200]}.")
        file.answers = {
            name: file.answers[block]
            for name, spots in assignment.block_names.items()
            for page, block in reversed(spots)
            if page in assignment.page_names and block in file.answers
        }
        return [(file, None)]


def _format_of(content: bytes) -> object:
    try:
        return json.loads(content)["format"]
    except (ValueError, RecursionError, LookupError, TypeError):
        return None


def _as_handed_in(file: ProgressFile, assignment: Assignment) -> Read:
    """In practice, every variant that was dealt may count. On a page to hand in, only one does: the
    student's own, or else the one with the most answers."""

    def answer_in(record: Record) -> Work | None:
        """In practice, a student may play on after solving a task."""
        solved = [work for work in record.works() if work.passed and not assignment.is_to_hand_in]
        return solved[-1] if solved else record.current

    def records_in(variant: int) -> Iterator[tuple[str, Record]]:
        for name, spots in assignment.block_names.items():
            for page, block in reversed(spots):
                if record := file.records.get((variant_page(page, variant), block)):
                    yield name, record

    def answers_in(variant: int) -> Answers:
        works = [(name, answer_in(record)) for name, record in records_in(variant)]
        return {name: work.snapshot for name, work in works if work and not work.is_slight()}

    def claimed_in(variant: int) -> Claims:
        return {
            name: max(score.share() for score in record.scores.values())
            for name, record in records_in(variant)
            if record.scores
        }

    def handed_in(variant: int) -> hand_in_file.HandInFile:
        return hand_in_file.HandInFile(
            file.course, pages[0], "", file.student, variant, file.saved, answers_in(variant)
        )

    pages = assignment.page_names
    own = variant_for(file.student.number, assignment.variant_count)
    variants = [*dealt(pages, [file.records]), 0]
    if assignment.is_to_hand_in and answers_in(own):
        variants = [own]
    begun = [variant for variant in variants if answers_in(variant)]
    if not begun and not any(task.spot[0] in pages for task in file.tasks):
        raise ProgressError("This progress file holds no work on the lesson.")
    if assignment.is_to_hand_in:
        return [(handed_in(max(variants, key=lambda variant: len(answers_in(variant)))), None)]
    return [(handed_in(variant), claimed_in(variant)) for variant in begun or variants[:1]]
