"""Finds the quizzes whose answer stands in another quiz's feedback.

One variant cannot tell that from a coincidence, but several can: the feedback holds the answer in
every variant, and does not hold every other variant's.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import compress, permutations
from typing import Any

from splitlab.authoring.titles import plain
from splitlab.blocks.quiz.numbers import is_near
from splitlab.course.page import Page

Spec = dict[str, Any]
FEWEST_VARIANTS = 4  # among fewer, any pattern may be chance
NUMBER = re.compile(r"(?<![\d.])\d+\.\d+")  # whole numbers stand in any worked solution


def giveaways(variants: Sequence[Page]) -> dict[str, list[tuple[str, bool]]]:
    """For each such quiz: the other's id, and whether a wrong try is enough to be shown it."""
    quizzes = quiz_specs(variants) if len(variants) >= FEWEST_VARIANTS else {}
    feedback = {name: _feedback(specs) for name, specs in quizzes.items()}
    found: dict[str, list[tuple[str, bool]]] = {}
    for name, other in permutations(quizzes, 2):
        after_a_try, with_the_answer = (
            any(_holds_answers(texts, part) for part in parts_of(quizzes[name]))
            for texts in feedback[other]
        )
        if (after_a_try or with_the_answer) and not quizzes[name][0]["predict"]:
            found.setdefault(name, []).append((other, after_a_try))
    return found


def quiz_specs(variants: Sequence[Page]) -> dict[str, list[Spec]]:
    """Each quiz's, in every variant."""
    found: dict[str, list[Spec]] = {}
    for page in variants:
        for name, result in page.blocks.items():
            if result.widget and result.widget.kind == "quiz":
                found.setdefault(name, []).append(result.widget.spec)
    return found


def parts_of(specs: list[Spec]) -> list[list[Spec]]:
    """Each answer that a quiz asks for, in every variant: the one, or each of its blanks."""
    if "blanks" in specs[0]:
        return [list(alike) for alike in zip(*(spec["blanks"] for spec in specs))]
    return [specs] if specs[0].keys() & {"choices", "answer", "words", "working"} else []


def _feedback(specs: list[Spec]) -> tuple[list[str], list[str]]:
    """In each variant: what a wrong try can show, and what is shown with the answer."""
    choices = [spec.get("choices", []) for spec in specs]
    can_be_wrong = [not all(each["right"] for each in alike) for alike in zip(*choices)]
    after_a_try, with_the_answer = [], []
    for spec, own in zip(specs, choices):
        blanks = [spec, *spec.get("blanks", ())]
        wrong = [*compress(own, can_be_wrong), *(m for b in blanks for m in b.get("mistakes", ()))]
        after_a_try.append(_read([each["why"] for each in wrong]))
        reasons = [each.get("why", "") for each in (*own, *blanks)]
        reasons += [spec.get(key, "") for key in ("solution", "working", "rubric")]
        with_the_answer.append(_read(reasons))
    return after_a_try, with_the_answer


def _read(markups: list[str]) -> str:
    return plain(" ".join(markups).replace("<div", " <div"))


def _holds_answers(texts: list[str], specs: list[Spec]) -> bool:
    return all(map(_holds, texts, specs)) and not all(map(_holds, texts, specs[1:]))


def _holds(text: str, spec: Spec) -> bool:
    def names(words: str) -> bool:
        return bool(re.search(rf"(?a)(?<!\w){re.escape(words)}(?!\w)", text))

    if "working" in spec:
        return _read([spec["working"]]) in text
    if "words" in spec:
        return names(spec["words"][0])
    if "answer" in spec:
        numbers = map(float, NUMBER.findall(text))
        return any(is_near(number, abs(spec["answer"]), spec["tolerance"]) for number in numbers)
    return all(names(plain(choice["text"])) == choice["right"] for choice in spec["choices"])
