"""A quiz's `choices`: their checks, their order, and the keys by which saved work knows them."""

from __future__ import annotations

import base64
import hashlib
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from splitlab.authoring.block import Context, Filled, Markdown, Options
from splitlab.authoring.titles import plain

# It would mean something else in any place but the last.
ABOUT_THOSE_ABOVE = re.compile(r"\b(all|none|both|neither) of the above\b|^(以上|上述)", re.I)


class Choice(Options):
    text: Markdown
    """What the student can choose."""
    right: Filled[bool] = False
    """Whether this choice is right. A `{{ }}` can ask the engine."""
    why: Markdown = ""
    """Why this choice is right or wrong. Every choice needs one."""


def choices_spec(
    choices: list[Choice], several: bool | None, lot: str | None, context: Context
) -> dict[str, Any]:
    """Without a `lot`, they keep the author's order."""
    _check_each(context, choices)
    rights = sum(choice.right for choice in choices)
    if not rights:
        context.reject("No choice is right. Mark one with `right: true`.", "choices")
    if rights > 1 and several is False:
        message = f"{rights} choices are right, but only one can be ticked. Remove `several`."
        context.reject(message, "several")
    return {
        "choices": [{"text": c.text, "right": c.right, "why": c.why} for c in choices],
        "order": list(range(len(choices)))
        if lot is None
        else arranged(choices, partial(_lot_of, lot)),
        "keys": [key_of(choice["text"]) for choice in context.origin().written["choices"]],
        "several": bool(several) or rights > 1,
    }


def _check_each(context: Context, choices: list[Choice]) -> None:
    texts = [" ".join(choice.text.split()) for choice in choices]
    for place, (choice, text) in enumerate(zip(choices, texts)):
        if not text:
            context.report("This choice has no text. Write one.", "choices", place, "text")
        elif text in texts[:place]:
            message = (
                f"This choice reads `{plain(text)}`, as choice {texts.index(text) + 1} does. "
                "Change or remove one."
            )
            context.reject(message, "choices", place, "text")
        if not choice.why.strip():
            message = "This choice has no reason. Add `why:`, to say why it is right or wrong."
            context.report(message, "choices", place)


def key_of(text: object) -> str:
    """By which saved work knows a choice or a blank, wherever it stands."""
    digest = hashlib.sha256(" ".join(str(text).split()).encode()).digest()
    return base64.b32encode(digest)[:4].decode().lower()


def choices_in_revision(spec: dict[str, Any]) -> str:
    form = ("several" if spec["several"] else "one") + "?" * spec["predict"]
    choices = zip(spec["choices"], spec["keys"])
    return ",".join([form, *("-+"[choice["right"]] + key for choice, key in choices)])


def _lot_of(lot: str, place: int) -> str:
    """The places are mixed, not the texts, so that a printed key outlasts a rewording."""
    return hashlib.sha256(f"{lot} {place}".encode()).hexdigest()


def arranged(choices: list[Choice], lot_of: Callable[[int], str]) -> list[int]:
    """Their places in the order shown."""
    last = [at for at, choice in enumerate(choices) if ABOUT_THOSE_ABOVE.search(plain(choice.text))]
    return sorted((at for at in range(len(choices)) if at not in last), key=lot_of) + last
