"""Finds quizzes that a student could pass without working them out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from splitlab.authoring.mistakes import Mistake
from splitlab.authoring.titles import plain
from splitlab.blocks.quiz.numbers import answer_text, is_near
from splitlab.course.edition import Edition
from splitlab.course.giveaways import FEWEST_VARIANTS, Spec, parts_of, quiz_specs
from splitlab.course.page import Page

ADVICE = "A claim in `expect`, a larger `sample` or another question can mend that."


def guessable(edition: Edition) -> list[Mistake]:
    """They are warnings, as the author may mean it."""
    found = []
    for uri, entry in edition.pages.items():
        maker, quizzes = edition.makers[uri], quiz_specs(entry.variants or [entry])
        for name, specs in quizzes.items():
            draft = maker.original.drafts[name]
            if maker.original.is_installed(draft.fence.number):  # not this author's to mend
                continue
            if draft.options and not (draft.fence.example or specs[0]["predict"]):
                problems = [
                    p for part in parts_of(specs) for p in _problems(part, "data" in specs[0])
                ]
                problems += _given_away(name, entry, list(quizzes))
                place = draft.options.file, draft.options.line_of(("answer",))
                found += maker.at_origin([Mistake(*place, f"Warning: {p}") for p in problems])
    return sorted(found)


def _given_away(name: str, page: Page, order: list[str]) -> Iterator[str]:
    for other, after_a_try in page.given_away.get(name, ()):
        if after_a_try or order.index(other) < order.index(name):
            yield (
                f"The feedback of `{other}` holds this answer, so a student who has read it does "
                "not pass unaided. Take it out there."
            )


def _problems(specs: list[Spec], varies: bool) -> Iterator[str]:
    first, count = specs[0], len(specs)
    zeros = sum(_passes(0, spec) for spec in specs if "answer" in spec)
    blank = f" for `{plain(first['label'])}`" if "label" in first else ""
    if zeros and varies and not (blank and 2 * zeros <= count):  # one blank of several may be 0
        yield f"An answer of 0{blank} passes in {zeros} of {count} variants. {ADVICE}"
    elif zeros and not varies and first["answer"]:
        yield f"An answer of 0{blank} passes. Lower the `tolerance`."
    if varies and count >= FEWEST_VARIANTS:
        answer, times = _commonest(specs)
        # Of two choices, one is right at least half the time.
        share = 0.75 if len(first.get("choices", ())) == 2 and not first["several"] else 0.5
        if times > max(share * count, zeros):
            yield f"The answer `{answer}`{blank} is right in {times} of {count} variants. {ADVICE}"


def _commonest(specs: list[Spec]) -> tuple[str, int]:
    if "choices" in specs[0]:
        rights = ([plain(c["text"]) for c in spec["choices"] if c["right"]] for spec in specs)
        return Counter(map(", ".join, rights)).most_common(1)[0]
    if "working" in specs[0]:
        return "", 0  # a whole tree is no guess
    if "words" in specs[0]:
        return Counter(spec["words"][0] for spec in specs).most_common(1)[0]
    tried = dict.fromkeys(answer_text(spec["answer"], spec["tolerance"]) for spec in specs)
    passes = {text: sum(_passes(float(text), spec) for spec in specs) for text in tried}
    return Counter(passes).most_common(1)[0]


def _passes(number: float, spec: Spec) -> bool:
    return is_near(number, spec["answer"], spec["tolerance"])
