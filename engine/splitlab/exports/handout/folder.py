"""The files of a handout. Each is one HTML page that needs no other file."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from splitlab.course.translation import catalogues
from splitlab.drawing.markup import escape, tag
from splitlab.exports.handout.sets import SetInFolder
from splitlab.exports.handout.sheets import SET_CODE, Sheets, answer_table, sheet_name
from splitlab.exports.lessons import Lessons, name_of
from splitlab.exports.request import Request
from splitlab.exports.set_code import digest_of, set_code
from splitlab.words import say

STYLE = Path(__file__).with_name("style.css").read_text("utf-8")


def write(request: Request) -> str:
    lessons, count = Lessons(request), 0
    for uri in request.lessons:
        count += _write_lesson(request, lessons, uri)
    sheets = f"{count} worksheets and their keys" if count != 1 else "1 worksheet and its key"
    return f"Wrote {sheets} to {request.output}. Print them from a browser."


def _write_lesson(request: Request, lessons: Lessons, uri: str) -> int:
    markdown = request.project.markdown()
    worksheets: dict[int, str] = {}
    keys: dict[int, str] = {}
    answers: dict[int, dict[str, str]] = {}
    left_out: set[str] = set()
    unfilled: set[str] = set()
    problems: list[str] = []
    title = ""
    for variant in lessons.variants(uri):
        sheets = Sheets(variant, markdown, lessons.addresses, request.seed)
        number, title = variant.page.variant, title or variant.page.title
        worksheets[number], keys[number] = sheets.worksheet().inlined(), sheets.key().inlined()
        answers[number] = sheets.answers()
        problems.append(variant.problem())
        left_out |= set(variant.tasks()) - set(sheets.numbers)
        unfilled |= variant.page.site_tags or set()
    for text in sorted(unfilled):
        request.tell(
            f"{uri}: `{text}` is printed as it is. Only the site's macros plugin fills it."
        )
    for task in sorted(left_out):
        request.tell(f"{uri}#{task} is not exported: it is a challenge on a live block.")

    name, language = name_of(uri), request.language
    name += f".{language}" * (language != request.course.settings.language)
    last, digest = SetInFolder(request.output, name), digest_of(problems)
    # Made from the keys' explanations too, or a student could try answers until the code came out.
    code = last.code if last.problems == digest else set_code(digest_of(digest, keys))
    digits = max(2, len(str(len(keys))))
    files = {}
    file = partial(_file, language, code)
    with catalogues.speaking(lessons.catalogue):
        key_title = say("Answer key: {title}", title=title)
        for number in keys:
            stem = f"{name}-{number:0{digits}}" if number else name
            files[f"worksheets/{stem}.html"] = file(title, {number: worksheets[number]})
            files[f"keys/{stem}-key.html"] = file(key_title, {number: keys[number]})
        if len(keys) > 1:
            overview = {0: answer_table(key_title, code, answers)}
            files[f"{name}-all-worksheets.html"] = file(title, worksheets)
            files[f"{name}-all-keys.html"] = file(key_title, overview | keys)
    if shelf := last.replace(files, digest, code):
        old = f"marked Set {last.code}" if last.code else "that name no set"
        request.tell(
            f"{name} is now Set {code}, whose data or answers may differ from the last export's. "
            f"The sheets {old}, and their keys, are kept in {shelf}."
        )
    return len(keys)


def _file(language: str, code: str, title: str, sheets: dict[int, str]) -> bytes:
    """Each variant starts a new page, and every page names its variant, as pages come apart."""
    style, body = [STYLE], []
    for number, sheet in sheets.items():
        body.append(tag("article", sheet.replace(SET_CODE, code), style=f"page: variant-{number}"))
        label = "".join(f"\\{ord(letter):x} " for letter in sheet_name(number, code))
        style.append(f'@page variant-{number} {{ @bottom-right {{ content: "{label}" }} }}')
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    head += tag("title", escape(title)) + tag("style", "\n".join(style))
    page = tag("html", tag("head", head) + tag("body", "\n".join(body)), lang=language)
    return f"<!doctype html>\n{page}\n".encode(errors="replace")
