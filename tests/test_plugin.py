"""Whole builds with MkDocs."""

import json
import re
import subprocess
import sys
from textwrap import indent

import pytest
from mkdocs.exceptions import Abort

from tests.course.support import MIX, article, built, nav_of, quiz
from tests.support.courses import write_course
from tests.support.homework import homework, weather

SVG = '<svg xmlns="http://www.w3.org/2000/svg"/>'


def test_the_least_configuration_is_enough(tmp_path):
    lesson = "# One\n\n!!! note\n\n    {{ mix.n }} $a$\n\n" + indent(MIX, "    ")
    read = built(tmp_path, lesson, plugins=["splitlab"])
    page = article(read("lessons/lesson/index.html"))
    assert re.search(r'class="admonition note".*<p>10 <span.*<svg.*</figure>\s*</div>', page, re.S)


@pytest.mark.parametrize(
    ("opening", "margin", "around"),
    [
        ('=== "Tab"\n\n', "    ", r'<div class="tabbed-block">\s*<figure.*</figure>\s*</div>'),
        ("??? tip\n", "    ", r"</summary>\s*<figure.*</figure>\s*</details>"),
        ("1. Step\n", "   ", r"<li>\s*<p>Step</p>\s*<figure.*</figure>\s*</li>"),
        ("> Said\n", "> ", r"<blockquote>\s*<p>Said</p>\s*<figure.*</figure>\s*</blockquote>"),
    ],
)
def test_nested_blocks(tmp_path, opening, margin, around):
    read = built(tmp_path, opening + indent(quiz(), margin))
    assert re.search(around, read("lessons/lesson/index.html"))


def test_an_example_shows_its_source_and_its_result(tmp_path):
    files = {"docs/how.md": f"# How\n\n````example\n{MIX}\nOf {{{{ mix.n }}}}.\n````\n\nEnd.\n"}
    page = article(built(tmp_path, {}, files)("how/index.html"))
    order = (
        r"sl-example.*<code>.*\{\{ mix.n \}\}.*sl-result.*<svg.*Of 10.</p>\s*</div>\s*</div>.*End"
    )
    assert re.search(order, page, re.DOTALL)


def test_lessons_are_in_the_navigation_in_the_order_of_their_names(tmp_path):
    files = {"docs/a.md": "# A", "docs/z.md": "---\norder: 1\n---\n# Z", "docs/more/b.md": "# B"}
    read = built(tmp_path, {"10-ten": "# Ten", "2-two": "# Two", "3-决策": "# 三"}, files)
    assert nav_of(read("index.html")) == [
        *("Home", "Lessons", "Two", "三", "Ten", "Z", "A", "More", "B")
    ]


def test_a_lesson_is_named_by_its_heading_wherever_that_stands(tmp_path):
    read = built(tmp_path, {"1-a": "Before.\n\n# x < y", "2-no-heading": "Text."})
    assert nav_of(read("index.html"))[2:] == ["x &lt; y", "No heading"]


def test_an_authors_own_navigation_gains_only_the_lessons_it_leaves_out(tmp_path):
    nav = [{"Week 1": [{"Start": "lessons/b.md"}]}, {"About": "index.md"}]
    read = built(tmp_path, {name: f"# {name}" for name in "abc"}, nav=nav, not_in_nav="c.md")
    assert nav_of(read("index.html")) == ["Week 1", "Start", "a", "About"]


@pytest.mark.parametrize(
    ("directories", "page", "expected"),
    [
        (
            True,
            "lessons/a/index.html",
            ["../%E6%A0%91/#top", "../../", "../../", "../img/a%20b.svg"],
        ),
        (False, "lessons/a.html", ["%E6%A0%91.html#top", *["../index.html"] * 2, "img/a%20b.svg"]),
    ],
)
def test_links_and_images(tmp_path, directories, page, expected):
    links = "[1](树.md#top) [2](../index.md) [3](../docs/index.md) ![4](img/a b.svg)"
    raw = '<img alt="" src="img/a b.svg">'
    lessons = {"a": f"{links}\n\n{raw}\n\n{quiz(question='See ' + links)}", "树": "# 树 {#top}"}
    files = {"lessons/img/a b.svg": SVG, "lessons/marks.csv": "private"}
    read = built(tmp_path, lessons, files, use_directory_urls=directories)
    found = re.findall(r'<(?:a|img)[^>]* (?:href|src)="([^"]*)"', article(read(page)))
    assert found == [*expected, expected[-1], *expected]
    assert read("lessons/img/a b.svg") == SVG
    assert not (tmp_path / "site/lessons/marks.csv").exists()


def test_a_heading_does_not_take_a_blocks_id(tmp_path):
    read = built(
        tmp_path, f"## Mix\n\n[Here](#mix)\n\n{MIX}\n## 信息增益", validation={"anchors": "warn"}
    )
    page = article(read("lessons/lesson/index.html"))
    assert page.count(' id="mix"') == 1
    assert '<h2 id="信息增益">' in page


def test_the_search_index_holds_prose_and_no_pictures(tmp_path):
    index = json.loads(
        built(tmp_path, f"# T\n\nBefore\n\n{MIX}\nAfter")("search/search_index.json")
    )
    assert index["docs"][1]["text"] == "<p>Before</p> <p>After</p>"


def test_the_home_page_lists_the_lessons(tmp_path):
    lessons = {"a": "---\ndescription: 1 < 2 *\n---\n# The `a` {#x}", "b c": "# B"}
    page = article(built(tmp_path, lessons, {"docs/index.md": "{{ lesson_path() }}"})("index.html"))
    assert '<li><a href="lessons/a/">The a</a> <span>1 &#60; 2 &#42;</span></li>' in page
    assert 'href="lessons/b%20c/"' in page


def test_a_failed_build_lists_every_mistake_and_keeps_the_last_site(tmp_path, caplog):
    read = built(tmp_path, "# Good")
    with pytest.raises(Abort):
        built(tmp_path, {"lesson": "{{ a }}", "other": "\n# T\n{{ b }}"})
    assert re.findall(r"lessons/\w+\.md:\d+", caplog.text) == [
        *("lessons/lesson.md:1", "lessons/other.md:2")
    ]
    assert "Good" in read("lessons/lesson/index.html")


@pytest.mark.parametrize("option", ["exclude_docs", "draft_docs"])
def test_an_excluded_page_is_not_read(tmp_path, option):
    built(tmp_path, {"a": "# A", "draft": "{{ oops }}"}, **{option: "draft.md"})
    assert [path.name for path in (tmp_path / "site/lessons").iterdir()] == ["a"]


BILINGUAL = {
    "docs/zh/index.md": "# 首页\n\n[手册](manual/index.md)",
    "docs/manual/index.md": "# How",
    "lessons/zh/a.md": "# 甲\n\n```entropy\nid: mix\n```",
    "locales/zh.po": 'msgid "Lessons"\nmsgstr "课"\n\nmsgid "Manual"\nmsgstr "册"\n',
}


@pytest.mark.parametrize("directories", [True, False])
def test_one_build_gives_both_languages(tmp_path, directories):
    lessons = {"a": f"# A\n\n{MIX}", "b": "# Bee"}
    read = built(tmp_path, lessons, BILINGUAL, use_directory_urls=directories)
    home = read("zh/index.html")
    assert '<html lang="zh"' in home
    assert '<html lang="en"' in read("index.html")
    assert nav_of(home)[1:] == ["课", "甲", "Bee", "册 (English)"]
    assert "sl-untranslated" in read(
        "zh/lessons/b/index.html" if directories else "zh/lessons/b.html"
    )
    site = tmp_path / "site"
    assert not any((site / "zh" / path).exists() for path in ("assets/splitlab", "manual", "zh"))
    for page in set(site.rglob("*.html")) - set(site.rglob("404.html")):
        for address in re.findall(
            r' (?:href|src)="(?!https:|data:)([^"#]+)', page.read_text("utf-8")
        ):
            assert (page.parent / address).exists(), (page, address)


def test_the_themes_language_chooses_the_translation(tmp_path):
    read = built(tmp_path, {"a": f"# A\n\n{MIX}"}, BILINGUAL, theme={"language": "zh"})
    assert nav_of(read("index.html"))[1:3] == ["课", "甲"]
    assert not (tmp_path / "site/zh").exists()


@pytest.mark.slow
def test_several_cores_build_the_very_site_that_one_does(tmp_path):
    many = "".join(quiz(f"q{number}") for number in range(20))
    lessons = {name: f"# {name}\n\n{MIX}\n{many}" for name in "abcd"}
    lessons |= {"homework": homework(2), "lost": "[x](lost.png)\n\n" + quiz()}
    home = "# Home\n\n```progress\n```\n\n```offline\n```\n"
    files = {"docs/index.md": home, "docs/zh/index.md": home, "lessons/weather.csv": weather()}
    write_course(tmp_path, lessons, files)
    sites = []
    for cores in (1, 3):
        script = (
            f"from splitlab.publishing import cores; cores.available = lambda: {cores}; "
            "import os; os.register_at_fork(after_in_parent=lambda: print('fork')); "
            f"from mkdocs.__main__ import cli; cli(['build', '-d', 'site{cores}'])"
        )
        command = [sys.executable, "-c", script]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
        assert run.stdout.count("fork") == (0 if cores == 1 else 3)
        assert run.stderr.count("There is no file `lost.png`") == 1
        assert run.stderr.count("Building the translation") == 1
        site = tmp_path / f"site{cores}"
        paths = (path for path in site.rglob("*") if path.is_file() and path.suffix != ".gz")
        sites.append({path.relative_to(site): path.read_bytes() for path in paths})
    assert sites[0] == sites[1]
