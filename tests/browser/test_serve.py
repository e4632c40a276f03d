"""`mkdocs serve`, as an author uses it."""

import os
import socket
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.support.courses import write_course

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


@pytest.fixture
def served(tmp_path):
    """Starts with a mistake in its lesson."""
    files = {"tables/t.csv": TABLE, "lessons/zh/lesson.md": CHINESE}
    write_course(tmp_path, LESSON.replace("t.leaves", "t.leafs"), files, plugins=["splitlab"])
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{free.getsockname()[1]}"
    command = [sys.executable, "-m", "mkdocs", "serve", "-a", address]
    options = {"cwd": tmp_path, "env": os.environ | {"TMPDIR": str(tmp_path)}, "text": True}
    with subprocess.Popen(command, stderr=subprocess.PIPE, **options) as server:
        try:
            assert any("Serving on" in line for line in server.stderr)
            yield f"http://{address}/"
        finally:
            server.terminate()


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
