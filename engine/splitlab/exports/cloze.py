"""Blanks in the syntax of Moodle's Cloze questions.

See `qtype_multianswer_extract_question` in Moodle's question/type/multianswer/questiontype.php. It
decodes the entities of an answer or its feedback, and then drops a backslash before `}` or `#`.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from fractions import Fraction
from math import lcm

from splitlab.exports.bank import plain, spellings
from splitlab.exports.forms import Blanks, Number, Word

OPENING = re.compile(r"\{(?=\d*:|#\d)")
DROPPED = re.compile(r"\\(?=[}#])")


def fields(form: Blanks, feedback: Callable[[str], str]) -> list[str]:
    """One for each blank. A weight must be whole, so all are raised alike until they are."""
    weights = [Fraction(str(blank.weight)).limit_denominator(1000) for blank in form.blanks]
    scale = lcm(*(weight.denominator for weight in weights))
    return [
        f"{{{weight * scale}:{_answers(blank.wanted, feedback)}}}"
        for blank, weight in zip(form.blanks, weights)
    ]


def inert(markup: str) -> str:
    """With nothing that reads as a field."""
    return OPENING.sub("&#123;", markup)


def percent(share: float) -> int:
    """Whole, which every release of Moodle reads."""
    return min(round(100 * share), 99)


def literal(word: str) -> str:
    """To a short answer, a bare `*` stands for anything."""
    return word.replace("*", r"\*")


def _answers(wanted: Number | Word, feedback: Callable[[str], str]) -> str:
    if isinstance(wanted, Number):
        kind, near = "NUMERICAL", plain(wanted.tolerance)
        right = [f"{plain(wanted.answer)}:{near}"]
        wrong = [(f"{plain(m.answer)}:{near}", m.share, m.why) for m in wanted.mistakes]
    else:
        kind, right = "SHORTANSWER", [_word(word) for word in spellings(wanted.words)]
        wrong = [(_word(w), m.share, m.why) for m in wanted.mistakes for w in spellings(m.answer)]
    answers = [f"={answer}" for answer in right]
    answers += [
        f"%{percent(share)}%{text}#{_feedback(feedback(why))}" for text, share, why in wrong
    ]
    return f"{kind}:{'~'.join(answers)}"


def _word(word: str) -> str:
    """No release lets an answer hold a `~`, so anything may stand in its place. The space, which
    Moodle trims, keeps a last `\\` or `&` from escaping the sign that ends the answer."""
    text = re.sub(r"\\*~", "*", literal(word)).replace("&", "&amp;").replace("<", "&lt;")
    return re.sub(r"[}#]", r"\\\g<0>", text) + " " * word.endswith(("\\", "&"))


def _feedback(markup: str) -> str:
    return re.sub(r"[&<>~{}\\]", lambda sign: f"&#{ord(sign[0])};", DROPPED.sub(r"\\\\", markup))
