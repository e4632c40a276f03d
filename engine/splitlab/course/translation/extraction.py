"""Finds the interface's words in source code, and keeps a gettext file in step with them."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from splitlab.assets.course_code import CourseCode
from splitlab.course.own.faults import FOLDER

PACKAGE = Path(__file__).parents[2]
TEXTS_TAKEN = {"say": 1, "say_count": 2}


def interface_words(own: CourseCode | None = None) -> dict[str, list[str]]:
    """Each English text, with the files that use it. `own` is a course's blocks/ folder."""
    words: dict[str, list[str]] = {}
    for file, argument in spoken(own):
        for text in literals(argument):
            words.setdefault(text, []).append(file)
    return words


def spoken(own: CourseCode | None = None) -> Iterator[tuple[str, ast.expr]]:
    """Every text that is handed to `say` or `say_count`."""
    paths = sorted(PACKAGE.rglob("*.py"))
    sources = {path.relative_to(PACKAGE).as_posix(): path.read_bytes() for path in paths}
    sources |= {f"{FOLDER}/{name}": source for name, source in own.files.items()} if own else {}
    for file, source in sources.items():
        if b"say" not in source or file == "words.py" or not file.endswith(".py"):
            continue
        calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
            for argument in call.args[: TEXTS_TAKEN.get(name, 0)]:
                yield file, argument


def literals(node: ast.expr) -> list[str]:
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def updated(
    old: Catalog | None, words: Mapping[str, list[str]], known: Mapping[str, str], language: str
) -> Catalog:
    """Translations are kept, and those of texts no longer in use stay at the end as comments."""
    catalogue = Catalog(header_comment=f"# Splitlab's interface in `{language}`.", fuzzy=False)
    earlier = {}
    if old is not None:
        catalogue.header_comment = old.header_comment
        earlier = {
            str(message.id): message for message in (*old.obsolete.values(), *old) if message.id
        }
    for english, files in words.items():
        places = [(file, 0) for file in dict.fromkeys(files)]
        message = catalogue.add(english, known.get(english, ""), locations=places)
        message.flags.clear()  # "90% of" is no printf format
        if (kept := earlier.pop(english, None)) and kept.string:
            message.string, message.user_comments = kept.string, kept.user_comments
            message.flags.update(kept.flags & {"fuzzy"})
    catalogue.obsolete.update({key: message for key, message in earlier.items() if message.string})
    return catalogue


def as_po(catalogue: Catalog, language: str) -> bytes:
    """With a header that holds no dates or names, so that the same words give the same file."""
    body = BytesIO()
    write_po(body, catalogue, width=0, omit_header=True, include_lineno=False)
    header = (
        f'{catalogue.header_comment}\nmsgid ""\nmsgstr ""\n'
        f'"Language: {language.replace("-", "_")}\\n"\n'
        '"Content-Type: text/plain; charset=utf-8\\n"\n\n'
    )
    return header.encode() + body.getvalue().rstrip() + b"\n"
