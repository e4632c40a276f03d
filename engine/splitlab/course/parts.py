"""The folders of lessons/ as the parts of a course, and the numbers in their names."""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import takewhile

from splitlab.course.parsing.sources import LESSONS, Sources
from splitlab.words import say

NUMBER = re.compile(r"([0-9]+)[-_ ]+(?=[^\d\s_-])")


def lesson_number(uri: str) -> int | None:
    """The file's own, so it is the same in a draft and in an export of a few lessons.
    A folder without a number, such as assignments/, holds no numbered lessons."""
    numbers = [_number(name) for name in uri.split("/")[1:]]
    return None if None in numbers else numbers[-1]


def top_folder(uri: str) -> str:
    """The folder directly in lessons/ that holds a lesson, or ""."""
    return "".join(uri.split("/")[1:-1][:1])


def part_of(uri: str, sources: Sources, catalogue: Mapping[str, str]) -> str:
    """The title of a lesson's section in `nav:`, or else of its folder, or ""."""
    folder, listings = top_folder(uri), sources.listings
    if uri in listings:
        lessons = (each for each in listings if each.startswith(f"{LESSONS}/"))
        levels = zip(*(listings[each].sections for each in lessons))
        around_all = list(takewhile(lambda titles: len(set(titles)) == 1, levels))
        sections = listings[uri].sections
        title = "".join(sections[len(around_all) :][:1] or sections[-1:])
        if not folder or title != section_title(folder):
            return catalogue.get(title, title)
    return folder and _part_title(folder, catalogue, sources.settings.numbered)


def _part_title(folder: str, catalogue: Mapping[str, str], numbered: bool) -> str:
    title = section_title(folder)
    title, number = catalogue.get(title, title), _number(folder)
    if not numbered or number is None:
        return title
    return say("Part {n}: {title}", n=number, title=title)


def section_title(folder: str) -> str:
    """Of a folder of lessons, which a leading number only orders."""
    number = NUMBER.match(folder)
    return folder_title(folder[number.end() :] if number else folder)


def folder_title(folder: str) -> str:
    title = folder.replace("-", " ").replace("_", " ")
    return title[:1].upper() + title[1:]


def _number(name: str) -> int | None:
    number = re.match(r"([0-9]+)[-_ .]", name)
    return int(number[1]) if number else None
