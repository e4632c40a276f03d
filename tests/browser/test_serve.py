"""`mkdocs serve` and `splitlab zensical serve`, as an author uses them."""

import pytest
from playwright.sync_api import expect

from tests.support.courses import write_course
from tests.support.own_blocks import EXAMPLE
from tests.support.serving import COMMANDS, serving

LESSON = """\
# Table

It has {{ t.leaves }} leaves.

```playground
id: t
data: ../tables/t.csv
target: c
x: a
y: b
```
"""
TABLE = "a,b,c\n1,1,p\n2,2,q\n"
CHINESE = "# 表\n\n共 {{ t.leaves }} 片叶子。\n\n```playground\nid: t\n```\n"


@pytest.fixture(params=COMMANDS)
def served(tmp_path, request):
    """Starts with a mistake in its lesson."""
    files = {"tables/t.csv": TABLE, "lessons/zh/lesson.md": CHINESE}
    write_course(tmp_path, LESSON.replace("t.leaves", "t.leafs"), files, plugins=["splitlab"])
    with serving(tmp_path, request.param) as server:
        yield server.url


def test_the_page_follows_every_edit(tmp_path, served, visit):
    visit.allow("Failed to load resource")  # a reload may cut a download short
    page = visit(f"{served}lessons/lesson/")
    article = page.locator("article")
    expect(article).to_contain_text("lessons/lesson.md:3")
    expect(article).to_contain_text("Did you mean leaves?")

    (tmp_path / "lessons/lesson.md").write_text(LESSON)
    expect(article).to_contain_text("It has 2 leaves.")

    (tmp_path / "tables/t.csv").write_text(TABLE + "3,3,p\n")
    expect(article).to_contain_text("It has 3 leaves.")

    page.get_by_role("link", name="中文").click()
    expect(article).to_contain_text("共 3 片叶子。")
    expect(page.locator("#t")).to_have_attribute("data-state", "ready")

    (tmp_path / "lessons/lesson.md").write_text(LESSON.replace("target: c", "target: d"))
    expect(article).to_contain_text("lessons/lesson.md:8")


@pytest.mark.parametrize("command", COMMANDS)
def test_the_page_follows_an_edit_to_a_block_of_ones_own(command, tmp_path, visit):
    visit.allow("Failed to load resource")
    write_course(tmp_path, {}, EXAMPLE, plugins=["splitlab"])
    widget = tmp_path / "blocks/kmeans/widget.py"
    source = widget.read_text()
    with serving(tmp_path, command) as server:
        page = visit(f"{server.url}lessons/clusters/")
        widget.write_text("import numpy\n" + source)
        expect(page.locator("article")).to_contain_text("blocks/kmeans/widget.py:1")
        (tmp_path / "blocks/kmeans/style.css").write_text(".dots { stroke-width: 3px }")
        widget.write_text(source.replace("On average", "In the mean"))
        expect(page.locator("#stuck[data-state=ready]")).to_contain_text("In the mean")
        expect(page.locator(".dots").first).to_have_css("stroke-width", "3px")
