"""Presenting under instant navigation, on homework, offline, and on other kinds of site."""

import re
from textwrap import indent

import pytest
from playwright.sync_api import expect

from tests.browser.test_offline import HOME, go_offline, save
from tests.browser.test_presenting import FEATURES, FILES, LESSONS, NUMBER, QUIZ, STORED
from tests.support.browsers import ready
from tests.support.courses import on_both_generators
from tests.support.homework import homework, weather
from tests.support.lecture import (
    PROJECTOR,
    SLIDE,
    WALK,
    begun,
    go_to,
    open_notes,
    present,
    press_present,
    scan,
)
from tests.support.lessons import PLAYGROUND, add_point


@on_both_generators
def test_instant_navigation_leads_into_a_lecture_and_out_of_it(publish, visit):
    site = publish(LESSONS, FILES, features=FEATURES)
    page = visit(site.lesson("other"))
    page.evaluate("window.stayed = true")
    page.locator(".md-footer__link--prev").click()
    expect(page.locator("#six")).to_have_attribute("data-state", "ready")
    go_to(press_present(page), "pick")
    page.go_back()
    expect(page.get_by_text("No blocks.")).to_be_visible()
    assert page.locator(".sl-lecture").count() == 0
    page.go_forward()
    expect(page.locator(f"{SLIDE} #pick .sl-quiz-letter")).to_have_count(4)
    page.keyboard.press("Escape")
    expect(page.locator("article #six")).to_have_attribute("data-state", "ready")
    add_point(page, 15, 15)
    assert "#six" in page.evaluate(STORED)
    assert page.evaluate("stayed")


@on_both_generators
def test_homework_is_presented_on_a_variant_that_is_not_marked(publish, visit):
    site = publish(homework(3), {"lessons/weather.csv": weather()})
    page = visit(site.lesson(), wait=False, init="Math.random = () => 0.5;", viewport=PROJECTOR)
    page.wait_for_url(re.compile("variant-2"))
    ready(page)
    stored = page.evaluate(STORED)
    press_present(page)
    assert page.url == site.lesson() + "variant-3.html?practice=&present=1"
    page.goto(site.lesson() + "?present=3")
    expect(page.locator(f"{SLIDE} #gain")).to_have_attribute("data-state", "ready")
    page.keyboard.press("PageDown")
    expect(page.locator(SLIDE)).to_contain_text("Subtract.", use_inner_text=True)
    assert page.evaluate(STORED) == stored
    phone = visit(scan(page), init="Math.random = () => 0;")
    expect(phone.get_by_text("Variant 3 is for practice")).to_be_visible()


@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
def test_it_works_offline_and_in_chinese(publish, server, visit):
    chinese = "# 切分\n\n开场白。\n\n```playground\nid: six\n```\n"
    site = publish(f"# Cuts\n\n{PLAYGROUND}", {**HOME, "lessons/zh/lesson.md": chinese})
    url = server.mount(site.folder)
    page = save(visit, url, viewport=PROJECTOR)
    go_offline(page, server)
    visit.allow("net::ERR_", "Failed to load resource")
    page.goto(url + "zh/lessons/lesson/")
    page.get_by_role("button", name="演示", exact=True).click()
    expect(open_notes(begun(page), "讲稿").locator("main")).to_have_text("开场白。")
    page.keyboard.press("PageDown")
    assert scan(page).startswith(url + "zh/lessons/lesson/#splitlab=")
    expect(page.locator("dialog")).to_contain_text("扫码")


def test_a_failed_download_is_told_and_the_lesson_goes_on(publish, server, visit):
    site = publish(LESSONS, FILES, features=FEATURES)
    visit.allow("404", "download")
    server.missing = ["/lecture."]
    page = visit(server.mount(site.folder) + "lessons/lesson/?present")
    expect(page.locator("splitlab-present")).to_contain_text("Presenting could not start.")
    server.missing = ["/qr."]
    press_present(page).keyboard.press("q")
    expect(page.locator("dialog")).to_contain_text("could not be downloaded")


def test_a_lesson_that_was_not_written_for_it_has_slides_too(publish, visit):
    """With no title, blocks in a list, a tab and a fold, and a site that is minified."""
    question = NUMBER.replace("id: sum\n", "") % ""
    text = f"""Words.[^note]

![A wide picture](../wide.svg)

## Questions

1. First:

{indent(question, "    ")}
2. Second:

{indent(question, "    ")}
=== "One"

    Words.

=== "Two"

{indent(PLAYGROUND, "    ")}
??? note "Later"

{indent(QUIZ, "    ")}
```python
print("{"wide " * 18}")
```

$${" + ".join(f"x_{{{k}}}" for k in range(22))}$$

<div class="slide" markdown>

Chosen, with

- a list, and
- $$y = 1$$

</div>

<div class="no-slide" markdown>

| not | shown |
|---|---|
| 1 | 2 |

</div>

[^note]: A footnote.
"""
    picture = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 30"><circle r="30"/></svg>'
    site = publish(
        text,
        {"docs/wide.svg": picture},
        features=["content.code.copy"],
        use_directory_urls=False,
        markdown_extensions=[{"toc": {"permalink": True}}],
        plugins=["search", "splitlab", {"minify": {"minify_html": True}}],
    )
    page = present(visit, site.url + "lessons/lesson.html")
    assert page.evaluate(WALK)["faults"] == []
    looks = page.locator(".sl-slide").evaluate_all("(all) => all.map((s) => s.dataset.look)")
    assert " ".join(looks) == "heading exhibit heading " + "block " * 4 + "exhibit formula text"
    for block, around in [("pick", "#pick"), ("six", ".tabbed-set")]:
        go_to(page, block)
        page.keyboard.press("Escape")
        expect(page.locator(f"article {around}")).to_be_in_viewport()
        press_present(page)
