"""A student's scores as the short text that an LMS keeps: SCORM's `suspend_data`.

    splitlab2.Xy3_aEC.q0Lm-CB.7fKw2gQ

After the format's name and version, each entry is a dot and seven digits of URL-safe base64:

    1 to 5   the task's code: the start of the SHA-256 of the JSON [page, block, digest], so that
             an entry outlasts a new package
    6        twice the result (0 none, 1 failed, 2 passed), plus 1 if the answer was seen
    7        the attempts

Version 2 adds part marks. Digits 6 and 7 are then one number: FIRST_PART, plus twice the share in
STEPS, plus 1 if the answer was seen. So every entry keeps its length, and every package its room.
Room that is left holds each passed quiz's `by_text`, and then tasks that this package lacks.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.saved_work.score import RESULTS, Score

if TYPE_CHECKING:
    from splitlab.saved_work.records import Spot

FORMAT, VERSION = "splitlab", 2
HEAD = FORMAT + str(VERSION)
HEADS = (FORMAT + "1", HEAD)
DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
CODE_LENGTH = 5
MAX_CHARACTERS = 4096
MAX_TASKS = (MAX_CHARACTERS - len(HEAD)) // (1 + CODE_LENGTH + 2)
MAX_ATTEMPTS = len(DIGITS) - 1
STEPS = 1680  # of a task's marks: halves, thirds and so on up to eighths are exact, and tenths
FIRST_PART = 2 * len(RESULTS) * len(DIGITS)  # an entry's last two digits, read as one number


class MarkedTask:
    """The first of its `codes` is today's, and the others count as that one.

    A quiz's code follows from the places of its right choices. Its pass is also kept under
    `by_text`, which follows from their texts, so that it outlasts a swap as well as a rewording.
    """

    def __init__(
        self,
        page: str,
        block: str,
        kind: str,
        revision: str,
        marks: float,
        codes: list[str],
        by_text: str = "",
    ) -> None:
        self.spot: Spot = (page, block)
        self.kind, self.revision, self.marks, self.codes = kind, revision, marks, codes
        self.by_text = by_text


class Results:
    """Scores only ever join it, so none falls."""

    def __init__(self, tasks: list[MarkedTask]) -> None:
        self.tasks = tasks
        self._today = {code: task.codes[0] for task in tasks for code in task.codes}
        self._scores: dict[str, Score] = {}

    def score(self, task: MarkedTask) -> Score:
        return self._scores.get(task.codes[0], Score())

    def add(self, code: str, score: Score) -> None:
        code = self._today.get(code, code)
        if not score.is_blank():
            self._scores[code] = self._scores.get(code, Score()).merged(score)

    def take(self, text: str) -> None:
        """Every whole entry. What another program left in the LMS has none."""
        entries = text.split(".")
        for entry in entries[1:] if entries[0] in HEADS else []:
            if len(entry) == CODE_LENGTH + 2 and all(digit in DIGITS for digit in entry):
                self.add(entry[:-2], _score_in(entry))

    def text(self) -> str:
        """Tasks that the package no longer has keep what room its own leave."""
        scores = self._scores
        own = [task.codes[0] for task in self.tasks if task.codes[0] in scores]
        entries = [_entry(code, scores[code]) for code in own]
        entries += [
            _entry(task.by_text, self.score(task)) for task in self.passed() if task.by_text
        ]
        entries += [
            _entry(code, scores[code]) for code in sorted(scores) if code not in self._today
        ]
        return ".".join([HEAD] + entries[:MAX_TASKS]) if entries else ""

    def passed(self) -> list[MarkedTask]:
        return [task for task in self.tasks if self.score(task).passed()]


def is_newer(text: str) -> bool:
    version = text.partition(".")[0][len(FORMAT) :]
    return text.startswith(FORMAT) and version.isdigit() and int(version) > VERSION


def steps(score: Score) -> int:
    """What an entry holds of the marks. It is rounded down, so that an LMS adds to no score."""
    return STEPS if score.passed() else min(int(score.part * STEPS + 1e-5), STEPS - 1)


def _score_in(entry: str) -> Score:
    """Blank if its digits mean nothing."""
    state, last = DIGITS.index(entry[-2]), DIGITS.index(entry[-1])
    if state < 2 * len(RESULTS):
        return Score(RESULTS[state // 2], last, state % 2 == 1)
    earned, seen = divmod(state * len(DIGITS) + last - FIRST_PART, 2)
    return Score("failed", 1, seen == 1, round(earned / STEPS, 9)) if earned < STEPS else Score()


def _entry(code: str, score: Score) -> str:
    if 0 < steps(score) < STEPS:
        state, last = divmod(FIRST_PART + 2 * steps(score) + int(score.answer_seen), len(DIGITS))
        return code + DIGITS[state] + DIGITS[last]
    state = 2 * RESULTS.index(score.result) + int(score.answer_seen)
    return code + DIGITS[state] + DIGITS[min(score.attempts, MAX_ATTEMPTS)]
