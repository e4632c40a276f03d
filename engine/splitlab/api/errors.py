"""Mistakes, told in the spelling of the interface that made them."""

from __future__ import annotations

from collections.abc import Collection

from splitlab.tables.problems import LINE_OPTIONS, LIST_OPTIONS, Fix, Note


class FitError(ValueError):
    """Its message has each option in backticks, as a lesson spells it: `forest.trees`."""


def suggestion(word: str, known: Collection[str]) -> str:
    from difflib import get_close_matches

    return "".join(f" Did you mean `{close}`?" for close in get_close_matches(word, known, n=1))


def for_python(note: Note) -> str:
    return note.message + "".join(f"\n  {fix.label}: {_keyword(fix)}" for fix in note.fixes)


def _keyword(fix: Fix) -> str:
    if fix.option in LINE_OPTIONS:
        return f"{fix.option}=[{fix.value}]"
    value = fix.value if fix.option == "header" else repr(fix.value)
    value = f"[{value}]" if fix.option in LIST_OPTIONS else value
    return f"{fix.option}={{{fix.column!r}: {value}}}" if fix.column else f"{fix.option}={value}"
