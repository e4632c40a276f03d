"""The page around the blocks: without JavaScript, in print, on a phone."""

import pytest
import yaml
from playwright.sync_api import expect

from splitlab.commands.new import STARTER
from tests.support.browsers import axe

THEME = yaml.load((STARTER / "mkdocs.yml").read_text("utf-8"), yaml.BaseLoader)["theme"]
LESSON = r"""
---
description: Where does the first cut go?
---
# The first cut

It has {{ six.leaves }} leaves, and $H = -\sum_i p_i \log_2 p_i$. Go [home](../index.md).

$$a + b + c + d + e + f + g + h + i + j + k + l + m + n + o + p + q + r + s + t + u = \frac{1}{2}$$

```playground
id: six
points: {red: [[5, 22], [8, 12]], blue: [[19, 8], [23, 24]]}
```

??? question "Why?"

    Because the colours do not overlap.

=== "First"

    One way.

=== "Second"

    ```entropy
    id: mix
    counts: {red: 7, blue: 3}
    ```
"""


@pytest.fixture
def site(publish):
    files = {"docs/index.md": "# Home\n\n{{ lesson_path() }}\n"}
    return publish(LESSON, files, theme={**THEME, "font": False})


def test_the_lesson_reads_whole_without_javascript(site, visit):
    page = visit(site.lesson(), wait=False, java_script_enabled=False)
    expect(page.get_by_text("It has 2 leaves")).to_be_visible()
    expect(page.locator('#six [data-part="tree"]').get_by_text("x ≤ 13.5")).to_be_visible()
    assert page.locator("mfrac").bounding_box()["height"] > 24
    page.get_by_text("Why?").click()
    expect(page.get_by_text("do not overlap")).to_be_visible()


@pytest.mark.parametrize("javascript", [True, False])
def test_a_printed_lesson_has_every_tab_and_no_furniture(site, visit, javascript):
    page = visit(site.lesson(), wait=javascript, java_script_enabled=javascript)
    page.emulate_media(media="print")
    for shown in ("text=One way.", "[data-splitlab=entropy]", '[data-part="tree"]'):
        expect(page.locator(shown).filter(visible=True)).to_have_count(1)
    for hidden in (
        "text=do not overlap",
        ".md-header",
        ".md-sidebar--primary",
        "[data-click=undo]",
    ):
        expect(page.locator(hidden).filter(visible=True)).to_have_count(0)


def test_a_block_in_a_closed_tab_comes_alive(site, visit):
    page = visit(site.lesson())
    page.get_by_text("Second", exact=True).click()
    expect(page.locator('#mix[data-state="ready"]')).to_be_visible()


def test_plot_and_tree_stand_side_by_side(site, visit):
    page = visit(site.lesson())
    plot, tree = (page.locator(f'[data-part="{part}"]').bounding_box() for part in ("plot", "tree"))
    assert 340 < plot["width"] < tree["x"] - plot["x"]


@pytest.mark.parametrize("view", [{}, {"dark": True}, {"phone": True}])
@pytest.mark.parametrize("path", ["", "lessons/lesson/"])
def test_the_page_fits_and_axe_finds_nothing(site, visit, path, view):
    page = visit(site.url + path, **view)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert axe(page, "body") == []
