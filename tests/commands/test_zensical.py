"""`splitlab zensical build`, with the real Zensical."""

import re
from urllib.parse import unquote

import pytest

from splitlab.cli import main
from tests.course.support import article, nav_of, quiz
from tests.support.courses import write_course
from tests.support.homework import homework, weather

pytestmark = pytest.mark.slow
SVG = '<svg xmlns="http://www.w3.org/2000/svg"/>'


def build(folder, *options):
    return main(["zensical", "build", "-f", str(folder), *options])


@pytest.mark.parametrize("directories", [True, False])
def test_every_address_leads_somewhere(tmp_path, directories):
    links = '[1](树.md#top) [2](../manual/index.md) ![3](img/a b.svg) <img src="img/a b.svg">'
    lessons = {
        "a": f"# A\n\n{links}\n\n{quiz(question='See ' + links.partition(' <')[0])}",
        "树": "---\nformerly: old\n---\nBefore.\n\n# x < y {#top}",
        "homework": homework(2, more=links),
    }
    files = {
        "lessons/img/a b.svg": SVG,
        "lessons/weather.csv": weather(),
        "lessons/marks.csv": "private",
        "docs/zh/index.md": "# 首页",
        "docs/manual/index.md": "# How",
    }
    write_course(tmp_path, lessons, files, use_directory_urls=directories)
    assert build(tmp_path, "--strict") == 0
    site = tmp_path / "site"
    for page in set(site.rglob("*.html")) - set(site.rglob("404.html")):
        html = page.read_text("utf-8")
        for address in re.findall(r' (?:href|src)="(?!https:|data:)([^"#?]+)', html):
            assert (page.parent / unquote(address)).exists(), (page, address)
    assert "x &lt; y" in nav_of((site / "index.html").read_text("utf-8"))
    assert not list(site.rglob("*.csv")) + list(site.rglob(".*"))


def test_macros_snippets_and_a_theme_of_ones_own(tmp_path):
    lesson = '# T\n\n{{ shout(week) }} `{{ kept }}`\n\n--8<-- "shared.md"\n'
    files = {
        "main.py": "def define_env(env):\n    env.macro(lambda text: text.upper(), 'shout')\n",
        "shared.md": quiz(),
        "overrides/main.html": '{% extends "base.html" %}{% block announce %}Ours{% endblock %}',
    }
    config = {"extra": {"week": "May"}, "markdown_extensions": ["pymdownx.snippets"]}
    plugins = ["splitlab", "macros", {"minify": {"minify_html": True}}]
    write_course(
        tmp_path, lesson, files, plugins=plugins, theme={"custom_dir": "overrides"}, **config
    )
    assert build(tmp_path) == 0
    html = (tmp_path / "site/lessons/lesson/index.html").read_text("utf-8")
    assert "MAY <code>{{ kept }}</code>" in html
    assert 'data-splitlab="quiz"' in article(html)
    assert "Ours" in html


@pytest.mark.parametrize(
    ("lesson", "files", "said"),
    [
        ("{{ oops }}", {}, "lessons/lesson.md:1: "),
        ("[x](lost.md)", {}, "allows no warning"),
        ("---\ntemplate: lost.html\n---\n# T", {}, "Zensical cannot build"),
        (
            "# T",
            {
                "docs/blog/index.md": "# Blog",
                "docs/blog/posts/a.md": "---\ndate: 2026-03-04\n---\n# News\n\n" + quiz(),
            },
            "moved or left out `blog/posts/a.md`",
        ),
    ],
)
def test_a_failure_says_why_and_keeps_the_last_site(tmp_path, capsys, lesson, files, said):
    plugins = ["splitlab", *["blog"] * bool(files)]
    write_course(tmp_path, lesson, {**files, "site/index.html": "Good"}, plugins=plugins)
    assert build(tmp_path, "--strict") == 1
    assert said in capsys.readouterr().err
    assert (tmp_path / "site/index.html").read_text() == "Good"


def test_without_zensical_it_names_the_extra(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("splitlab.commands.zensical.find_spec", lambda name: None)
    assert build(tmp_path) == 1
    assert "splitlab[zensical]" in capsys.readouterr().err
