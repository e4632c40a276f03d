"""List the lessons that a course can adopt, and what each one builds on."""

from __future__ import annotations

import argparse
import shutil
from itertools import groupby
from textwrap import wrap

USE = """Start a course:  splitlab new DIR --lessons NAME NAME…
Add to one:      write `from: splitlab/NAME` in a page's front matter"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass


def run(arguments: argparse.Namespace) -> int:
    from splitlab.course.parsing.installed import installed_course
    from splitlab.course.parts import section_title

    pages = installed_course().pages.values()
    indent = " " * (max(len(page.name) for page in pages) + 4)
    width = max(shutil.get_terminal_size((100, 0)).columns, len(indent) + 30)
    for folder, group in groupby(pages, lambda page: page.is_lesson and page.path.parent.name):
        print(section_title(folder) if folder else "Other pages")
        for page in group:
            print(f"  {page.name}".ljust(len(indent)) + page.title())
            needs = f"Builds on: {', '.join(page.builds_on)}" if page.builds_on else ""
            for text in filter(None, [page.meta.get("description"), needs]):
                for line in wrap(text, width - len(indent), break_on_hyphens=False):
                    print(indent + line)
        print()
    print(USE)
    return 0
