"""One build, two languages."""

import pytest
from playwright.sync_api import expect

from tests.course.support import quiz
from tests.support.browsers import axe, ready
from tests.support.courses import on_both_generators

LESSONS = {"a": "# Entropy\n\nImpurity is measured.", "b": "# Pruning\n\n" + quiz()}
FILES = {
    "docs/manual/index.md": "# The manual",
    "docs/zh/index.md": "# 首页",
    "lessons/zh/a.md": "# 熵\n\n决策树选择信息增益最大的问题，以免过拟合。",
    "lessons/zh/b.md": "# 剪枝\n\n```quiz\nid: sum\nquestion: 一加一？\nwhy: 数一数。\n```",
    "locales/zh.po": 'msgid "Check"\nmsgstr "核对"\n\nmsgid "Manual"\nmsgstr "手册"\n',
}


@pytest.fixture
def site(publish):
    return publish(LESSONS, FILES, features=["navigation.instant"])


@pytest.mark.parametrize(
    ("root", "query"),
    [("", "impurity"), ("zh/", "信息增益"), ("zh/", "过拟合"), ("zh/", "决策树"), ("zh/", "熵")],
)
def test_each_language_searches_its_own_pages(site, visit, root, query):
    page = visit(site.url + root)
    page.locator(".md-search__input").press_sequentially(query)
    page.keyboard.press("End")
    expect(page.locator(".md-search-result__link")).to_have_count(1)
    page.locator(".md-search-result__link").click()
    page.wait_for_url(f"{site.url}{root}lessons/a/**")


@on_both_generators
def test_the_switch_stays_on_the_lesson_and_keeps_the_work(site, visit):
    page = visit(site.lesson("a"))
    page.locator(".md-nav--primary").get_by_role("link", name="Pruning").click()
    page.locator('#sum[data-state="ready"] input').fill("2")
    page.get_by_role("button", name="Check").click()
    site.server.log.clear()
    page.get_by_role("link", name="中文").click()
    page.wait_for_url(f"{site.url}zh/lessons/b/")
    ready(page)
    assert page.locator("html").get_attribute("lang") == "zh"
    expect(page.locator("#sum input")).to_have_value("2")
    expect(page.get_by_text("数一数。").first).to_be_visible()
    assert not [path for path, _ in site.server.log if "micropython" in path]
    assert axe(page, "article") == []
    page.get_by_role("link", name="English", exact=True).click()
    page.wait_for_url(site.lesson("b"))


@on_both_generators
def test_the_interface_speaks_the_pages_language(site, visit):
    page = visit(f"{site.url}zh/lessons/b/")
    page.locator("#sum input").fill("3")
    page.get_by_role("button", name="核对").click()
    expect(page.get_by_role("button", name="核对")).to_be_visible()


@on_both_generators
def test_the_manual_is_one_link_away(site, visit):
    page = visit(f"{site.url}zh/lessons/a/")
    page.locator(".md-nav--primary").get_by_role("link", name="手册 (English)").click()
    page.wait_for_url(f"{site.url}manual/")
    expect(page.get_by_role("heading", name="The manual")).to_be_visible()
