"""A lab's page, and the way from it to the notebook."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_offline import HOME, save
from tests.support.browsers import axe, ready
from tests.support.labs import FILES, LAB, STARTER, cell_of, read_notebook


@pytest.fixture
def site(publish, server):
    built = publish({"means": LAB}, FILES | HOME, features=["navigation.instant"])
    return server.mount(built.folder)


def downloaded(page, label="Download the notebook"):
    with page.expect_download() as download:
        page.get_by_role("link", name=label).click()
    assert download.value.suggested_filename == "means.ipynb"
    return read_notebook(download.value.path())


def test_the_page_shows_the_starter_and_gives_the_notebook(site, visit):
    page = visit(site + "lessons/means/")
    ready(page)
    expect(page.locator("#mean .sl-listing")).to_contain_text("def mean(values):")
    expect(page.get_by_text("Use sum.")).to_be_hidden()
    page.get_by_text("Hint 1").click()
    expect(page.get_by_text("Use sum.")).to_be_visible()
    assert page.locator("#mean").bounding_box() == page.locator("#mean > *").bounding_box()
    assert axe(page, "article") == []
    expect(page.locator("a[download]")).to_have_css("text-decoration-line", "none")
    assert cell_of(downloaded(page), "mean").source == STARTER


@pytest.mark.parametrize("browser", ["chromium"], indirect=True)
def test_the_notebook_comes_with_the_network_off(site, server, visit):
    """Firefox saves it too, but tells Playwright of no download that comes from a blob."""
    server.caching = "no-store"
    page = save(visit, site)
    server.down = True
    page.goto(site + "zh/lessons/means/")
    assert "先求和" in cell_of(downloaded(page, "下载笔记本"), "mean--tests").source
