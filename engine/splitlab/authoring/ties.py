"""How a fit settles its ties, when the build asks whether an answer hangs on one."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Tie:
    depth: int  # first, so that ties near the root sort first
    path: str
    rows: tuple[int, ...]
    about: str  # "question", "class", or a fact that names a winner
    options: int


TieBreak = Callable[[Tie], int]
"""Which of the tied options to take. 0 is the engine's own choice."""
