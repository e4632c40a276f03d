"""What the instructor is told, beside the marks."""

from __future__ import annotations

from splitlab.trees.export import printable


class MarkingError(Exception):
    """What is wrong and what to do."""


class Report:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.files_left_out: list[str] = []

    def tell(self, line: str) -> None:
        self.lines.append(printable(line))

    def leave_out(self, file: str, why: str) -> None:
        self.files_left_out.append(file)
        self.tell(f"{file}: left out. {why}")


def figure(marks: float) -> float:
    """As every sheet and page gives marks, so that a total is the sum of what they show."""
    rounded = round(marks, 3)
    return int(rounded) if rounded == int(rounded) else rounded
