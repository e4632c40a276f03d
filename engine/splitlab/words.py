"""The interface's words. English stands in the code; a catalogue maps it to another language."""

from __future__ import annotations

_catalogue: dict[str, str] = {}


def use_catalogue(catalogue: dict[str, str]) -> None:
    """Speak this language from now on. An empty catalogue is English."""
    _catalogue.clear()
    _catalogue.update(catalogue)


def say(english: str, **values: object) -> str:
    """Plain text in the reader's language. Pass a literal, so that extraction finds it."""
    text = _catalogue.get(english, english)
    return text.format(**values) if values else text


def say_count(one: str, many: str, n: int, **values: object) -> str:
    """`say` for a text that holds the count `{n}`."""
    return say(one if n == 1 else many, n=n, **values)


def gap_after(text: str) -> str:
    """What stands between this sentence and the next. A Chinese full stop holds its own space."""
    return "" if text[-1:] in "。？！：" else " "


def in_a_row(*sentences: str) -> str:
    text = ""
    for sentence in sentences:
        text += gap_after(text) + sentence if sentence else ""
    return text
