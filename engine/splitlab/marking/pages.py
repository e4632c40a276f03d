"""What the feedback and the class's page share. Each is one file, in the course's own look."""

from __future__ import annotations

from functools import cache
from pathlib import Path

import rcssmin

from splitlab.assets.site import PACKAGE
from splitlab.drawing.markup import escape, tag
from splitlab.drawing.style import COLOURS

SHEETS = [
    PACKAGE / "static/css/71-text-field.css",
    PACKAGE / "blocks/quiz/style.css",
    PACKAGE / "blocks/exercise/editor.css",
    Path(__file__).with_name("pages.css"),
]
POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data: https:"


def page(language: str, title: str, body: str) -> str:
    head = [
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width">',
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">',
        tag("title", escape(title)),
        tag("style", _style()),
    ]
    content = tag("head", "".join(head)) + tag("body", tag("main", body, class_="md-typeset"))
    return f"<!doctype html>\n{tag('html', content, lang=language)}\n"


def text(element: str, words: str, class_: str | None = None) -> str:
    return tag(element, escape(words), class_=class_)


def standing(marks: float | None, out_of: float) -> str:
    """The class that gives a result its colour."""
    if marks is None:
        return "waiting"
    return "right" if marks >= out_of else "partly" if marks else "wrong"


def bar(shares: dict[str, float]) -> str:
    """By standing. The words beside it say the same."""
    parts = [
        tag("span", class_=name, style=f"width:{share:.2%}")
        for name, share in shares.items()
        if share
    ]
    return tag("div", "".join(parts), class_="bar", aria_hidden="true")


@cache
def _style() -> str:
    light, dark = ("".join(f"--sl-{n}:{c[at]};" for n, c in COLOURS.items()) for at in (0, 1))
    colours = f"body{{{light}}}@media screen and (prefers-color-scheme:dark){{body{{{dark}}}}}"
    return str(rcssmin.cssmin(colours + "".join(sheet.read_text("utf-8") for sheet in SHEETS)))
