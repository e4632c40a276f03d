"""What `splitlab render` writes needs no plugin."""

import subprocess
import sys
from textwrap import indent

import pytest
from playwright.sync_api import expect

from splitlab.cli import main
from tests.course.support import quiz
from tests.support.browsers import changes, ready
from tests.support.courses import write_course
from tests.support.server import Server

LABEL = "*a*_[b](c) `d` \\ <&>"
PLAYGROUND = f"```playground\nid: two\npoints: {{'{LABEL}': [[5, 5]], blue: [[25, 5]]}}\n```\n"
LESSONS = {
    "a": "# One\n\n![A dot](dot.svg) $x_1$\n\n!!! note\n\n" + indent(PLAYGROUND, "    "),
    "b": "# Two\n\n" + quiz(question="See [the first](a.md)."),
}
FILES = {
    "lessons/dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>',
    "docs/index.md": "# Home\n\n{{ lesson_path() }}\n\n```progress\nid: all\n```\n",
}


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    with Server() as server:
        address = server.mount(folder / "out/site")
        write_course(folder, LESSONS, FILES, features=["navigation.instant"], site_url=address)
        config = ["--write-config", str(folder / "out/mkdocs.yml")]
        assert main(["render", str(folder / "out/docs"), "-f", str(folder), *config]) == 0
        command = [sys.executable, "-m", "zensical", "build", "--strict"]
        subprocess.run(command, cwd=folder / "out", check=True)
        yield address


def test_a_nested_playground_is_drawn_and_takes_a_point(url, visit):
    page = visit(f"{url}lessons/a/")
    assert page.get_by_alt_text("A dot").evaluate("image => image.naturalWidth") == 7
    page.locator('.admonition [data-part="plot"]').click(position={"x": 150, "y": 60})
    page.wait_for_function("changes.at(-1).points.length === 3")
    assert changes(page)[-1]["tree"]["counts"] == {LABEL: 2, "blue": 1}


def test_the_picture_shows_a_label_as_written(url, visit):
    page = visit(f"{url}lessons/a/", wait=False, java_script_enabled=False)
    assert LABEL in page.locator("#two .sl-toolbar").text_content()
    assert page.locator("#two").evaluate("e => getComputedStyle(e).borderTopStyle") == "solid"


@pytest.mark.parametrize("javascript", [True, False])
def test_links_lead_from_page_to_page(url, visit, javascript):
    page = visit(url, wait=javascript, java_script_enabled=javascript)
    page.locator("#all a[href*='lessons/b']").first.click()
    page.get_by_role("link", name="the first").click()
    expect(page.locator("#two")).to_be_visible()
    assert page.url == f"{url}lessons/a/"
    if javascript:
        ready(page)
