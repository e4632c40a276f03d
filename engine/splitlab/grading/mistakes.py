"""What lies behind a failure: one of the author's likely mistakes, or an earlier exercise."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache

from splitlab.grading.attempt import Attempt
from splitlab.grading.outcomes import Outcome

Others = Callable[[], Iterable[list[Outcome]]]  # gives the outcomes of each wrong program


def matching_mistake(attempt: Attempt, mistakes: list[str]) -> int | None:
    """The index of the first wrong program that fails just as the attempt does."""
    return first_alike(
        attempt.outcomes, lambda: (outcomes_of(code, attempt) or [] for code in mistakes)
    )


def first_alike(outcomes: list[Outcome], others: Others) -> int | None:
    found = _first_alike(outcomes, others, lambda outcome: False)
    shown = next(outcome for outcome in outcomes if not outcome.passed)
    if found is None and not shown.broke_down():
        # A first draft often has a wrong formula, and also no guard for the edge cases.
        return _first_alike(outcomes, others, Outcome.broke_down)
    return found


def _first_alike(
    outcomes: list[Outcome], others: Others, is_excused: Callable[[Outcome], bool]
) -> int | None:
    for index, theirs in enumerate(others()):
        if len(theirs) == len(outcomes) and all(
            is_excused(mine) or mine.resembles(other) for mine, other in zip(outcomes, theirs)
        ):
            return index
    return None


def earlier_at_fault(attempt: Attempt) -> list[str]:
    """The titles of the student's own earlier exercises, if even the solution fails on them."""
    task = attempt.task
    titles = [earlier.title for earlier in task.earlier if earlier.code != earlier.solution]
    # A page to hand in has no solution.
    outcomes = outcomes_of(task.solution, attempt) if titles and task.solution else None
    works = outcomes is None or (outcomes and all(outcome.passed for outcome in outcomes))
    return [] if works else titles


def outcomes_of(code: str, attempt: Attempt) -> list[Outcome] | None:
    """Of other code in the attempt's place. None if it was halted, which proves nothing."""
    known = _known_outcomes(repr(attempt.task))
    if code not in known:
        other = attempt.with_code(code)
        errors = [other.error, *(outcome.error for outcome in other.outcomes)]
        if other.was_halted:
            return None
        if any(isinstance(error, ModuleNotFoundError) for error in errors):
            return other.outcomes  # not kept: the page may yet fetch the module
        known[code] = other.outcomes
    return known[code]


@lru_cache(maxsize=2)
def _known_outcomes(task: str) -> dict[str, list[Outcome]]:
    """By each program's code. The next check is likely to be of the same task."""
    return {}
