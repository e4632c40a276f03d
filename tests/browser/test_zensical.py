"""`splitlab zensical build`. Tests that are marked `on_both_generators` cover its features."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.test_course_search import ENTRY
from tests.course.support import quiz
from tests.support.browsers import ready
from tests.support.courses import CHECKOUT, GENERATORS, Site, build_with_zensical, write_course
from tests.support.homework import homework, weather
from tests.support.search_index import unreadable_in
from tests.support.server import Server

# Results show what was asked in their address, which tells them from the last query's.
FIRST_THREE = """async (field, queries) => {
  const found = {};
  const links = () => [...field.getRootNode().querySelectorAll("[role=option]")].map((a) => a.href);
  const type = async (text, isAnswered) => {
    field.value = text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    while (!isAnswered()) await new Promise((done) => setTimeout(done, 5));
  };
  const status = () => field.getRootNode().querySelector("[role=status]").textContent;
  for (const query of queries) {
    await type("zzzzqq", () => !links().length);
    await type(query, () => links().length || /unavailable/.test(status()));
    found[query] = links().slice(0, 3);
  }
  return found;
}"""


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    for name in ("docs", "lessons"):
        shutil.copytree(CHECKOUT / name, folder / name)
    shutil.copy(CHECKOUT / "mkdocs.yml", folder)
    with Server() as server:
        yield Site(server, build_with_zensical(folder))


def pages_of(site):
    return {path.relative_to(site.folder) for path in site.folder.rglob("*.html")}


def test_the_whole_course_is_at_the_same_addresses_with_the_same_blocks(whole, course):
    assert pages_of(whole) == pages_of(course)
    saved_as = re.compile(r' (?:data-page|data-revision|data-splitlab|data-formerly)="[^"]*"')
    for name in pages_of(whole):
        ours, theirs = ((site.folder / name).read_text("utf-8") for site in (whole, course))
        assert saved_as.findall(ours) == saved_as.findall(theirs), name
        assert not re.search("data-figure|data-term|data-stand-in|splitlab-article", ours), name
    assert "variant" not in (whole.folder / "sitemap.xml").read_text("utf-8")


@pytest.mark.parametrize("root", ["", "zh/"])
def test_its_own_search_has_a_terms_entry_among_the_first_three(whole, visit, root):
    entries = ENTRY.findall((CHECKOUT / "docs" / root / "glossary.md").read_text("utf-8"))
    terms = {
        name: anchor
        for term, anchor, _, _ in entries
        for name in re.split(r", |[、（）]", re.sub("<.*?>", "", term))
        if name
    }
    page = visit(f"{whole.url}{root}glossary/", wait=False)
    expect(page.locator("dt#bit")).to_be_visible()
    page.locator(".md-search__button").click()
    found = page.get_by_role("combobox").evaluate(FIRST_THREE, list(terms))
    missed = [
        name
        for name, anchor in terms.items()
        if not any(re.search(rf"/{root}glossary/[^/#]*#{anchor}$", url) for url in found[name])
    ]
    print(f"{len(terms) - len(missed)} of {len(terms)}; missed: {missed}")
    assert len(missed) <= 0.05 * len(terms), missed


@pytest.mark.parametrize("root", ["", "zh/"])
def test_no_excerpt_holds_yaml_or_a_flattened_formula(whole, root):
    assert unreadable_in(whole.folder / root) == []


def test_work_carries_over_from_one_generator_to_the_other_and_back(tmp_path, server, visit):
    lessons = {"a": "# A\n\n" + quiz(), "homework": homework(8)}
    sites = {
        name: build(write_course(tmp_path / name, lessons, {"lessons/weather.csv": weather()}))
        for name, build in GENERATORS.items()
    }
    page, dealt, typed = None, set(), ""
    for name, answer in [("mkdocs", "7"), ("zensical", "8"), ("mkdocs", "9")]:
        url = server.mount(sites[name])
        page = visit(f"{url}lessons/a/", beside=page)
        assert ("zensical" in page.locator("[name=generator]").get_attribute("content")) == (
            name == "zensical"
        )
        for address, block in (("lessons/a/", "sum"), ("lessons/homework/", "gain")):
            page.goto(url + address)
            page.locator(f'#{block}[data-state="ready"]').wait_for()
            ready(page)
            expect(page.locator(f"#{block} input")).to_have_value(typed)
            page.locator(f"#{block} input").fill(answer)
            page.locator(f"#{block} input").press("Enter")
        dealt.add(page.url)
        typed = answer
        page.goto(url)
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    assert len(dealt) == 1
