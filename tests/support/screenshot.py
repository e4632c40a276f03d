"""Pictures of a page in light and dark, on a desktop and a phone.

python -m tests.support.screenshot SOURCE OUT [--page PATH] [--block ID] [--views ...] [--do CODE]
"""

import argparse
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.browsers import Visitor, frames, launch
from tests.support.courses import build_site, write_course
from tests.support.server import Server

VIEWS = ["desktop-light", "desktop-dark", "phone-light", "phone-dark"]


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="one lesson, a course's folder, or a built site")
    parser.add_argument("out", type=Path, help="the folder for the pictures")
    parser.add_argument("--page", default="", help="such as lessons/01-first-cut/")
    parser.add_argument("--block", help="an id; otherwise the whole page")
    parser.add_argument("--views", nargs="+", choices=VIEWS, default=VIEWS)
    parser.add_argument("--do", default="", help="Python to run first, with Playwright's `page`")
    return parser.parse_args()


def site_of(source, scratch):
    if source.is_file():
        write_course(scratch, source.read_text("utf-8"))
        if (source.parent / "data").is_dir():
            shutil.copytree(source.parent / "data", scratch / "lessons" / "data")
        return build_site(scratch, scratch / "site")
    return build_site(source, scratch / "site") if (source / "mkdocs.yml").exists() else source


def photograph(page, block, path):
    frames(page)
    if block:
        page.add_style_tag(content=".md-header { position: static !important }")
        page.locator(f'[id="{block}"]').screenshot(path=path)
    else:
        page.screenshot(path=path, full_page=True)
    print(path)


def main():
    arguments = parse_arguments()
    with tempfile.TemporaryDirectory() as scratch, Server() as server, sync_playwright() as driver:
        url = server.mount(site_of(arguments.source.resolve(), Path(scratch)))
        url += "lessons/lesson/" if arguments.source.is_file() else arguments.page
        visit = Visitor(launch(driver))
        try:
            for view in arguments.views:
                page = visit(url, phone="phone" in view, dark="dark" in view)
                exec(arguments.do, {"page": page})
                photograph(page, arguments.block, arguments.out / f"{view}.png")
        finally:
            print(*visit.close(), sep="\n")


if __name__ == "__main__":
    main()
