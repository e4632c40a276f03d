"""Saving a course for offline use, and what happens when it is republished."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.support.browsers import axe, ready
from tests.support.courses import on_both_generators
from tests.support.homework import homework, weather
from tests.support.lessons import EXERCISE, PLAYGROUND, SOLUTION, add_point, check, points
from tests.support.server import Link

HOME = {"docs/index.md": "# Home\n\n```offline\n```\n"}
SAVE = "Save the course for offline use"
CACHES = "caches.keys()"


def edition(publish, name):
    lesson = f"# 花 {name}\n\n![](../dot.svg)\n\n{PLAYGROUND}"
    picture = f'<svg xmlns="http://www.w3.org/2000/svg"><title>{name}</title></svg>'
    return publish({"花 1": lesson}, {**HOME, "docs/dot.svg": picture}).folder


def save(visit, url, **options):
    page = visit(url, **options)
    page.get_by_role("button", name=SAVE).click()
    expect(page.locator(".sl-offline")).to_contain_text("Saved on this device", timeout=60_000)
    return page


def go_offline(page, server):
    server.down = True
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def wait_for_caches(page, condition):
    for _ in range(600):
        if condition(page.evaluate(CACHES)):
            return
        page.wait_for_timeout(50)
    pytest.fail(f"The caches stayed {page.evaluate(CACHES)}.")


def editions_seen(page, url):
    """The edition that the page's title names, and the one that its picture names."""
    page.goto(url + "lessons/花 1/")
    ready(page)
    picture = page.evaluate("fetch('../../dot.svg').then((response) => response.text())")
    return page.locator("h1").inner_text().split()[1], picture.split("title>")[1][:-2]


@on_both_generators
def test_an_ordinary_visit_sees_the_size_and_fetches_nothing_extra(publish, server, visit):
    page = visit(server.mount(edition(publish, "first")))
    expect(page.locator(".sl-offline")).to_contain_text(" MB.")
    assert [path for path, _ in server.log if "splitlab-offline" in path] == []
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
    assert axe(page) == []


@pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)
@on_both_generators
def test_lessons_exercises_and_import_work_with_the_network_off(publish, server, visit):
    server.caching = "no-store"
    explorer = "```explorer\nid: table\ndata: a.csv\ntarget: c\ncontrols: [import_file]\n```\n"
    files = {**HOME, "lessons/a.csv": "x,c\n1,a\n2,b\n"}
    url = server.mount(publish(f"# One\n\n{PLAYGROUND}\n{EXERCISE}\n{explorer}", files).folder)
    page = save(visit, url)
    server.down = True
    page.goto(url + "lessons/lesson/")
    ready(page)
    add_point(page, 15, 15)
    check(page, SOLUTION, "passed")
    table = "花瓣,种类\n1,山鸢尾\n2,山鸢尾\n3,变色鸢尾\n".encode("gbk")
    upload = {"name": "b.csv", "mimeType": "text/csv", "buffer": table}
    page.locator("#table input[type=file]").set_input_files(upload)
    expect(page.locator("#table")).to_contain_text("花瓣", timeout=60_000)


@on_both_generators
def test_a_republished_course_arrives_whole_and_keeps_the_work(publish, server, visit):
    url = server.mount(edition(publish, "first"))
    page = save(visit, url)
    assert editions_seen(page, url) == ("first", "first")
    add_point(page, 15, 15)
    [before] = page.evaluate(CACHES)
    server.mount(edition(publish, "second"))
    server.log.clear()
    assert editions_seen(page, url) == ("second", "second")
    wait_for_caches(page, lambda names: before not in names)
    assert [path for path, _ in server.log if "micropython" in path] == []
    go_offline(page, server)
    assert editions_seen(page, url) == ("second", "second")
    assert len(points(page)) == 7


def test_an_update_that_fails_leaves_the_old_copy_whole(publish, server, visit):
    url = server.mount(edition(publish, "first"))
    page = save(visit, url)
    server.mount(edition(publish, "second"))
    server.missing = ["dot.svg"]
    page.reload()
    wait_for_caches(page, lambda names: len(names) == 2)
    go_offline(page, server)
    assert editions_seen(page, url) == ("first", "first")


@on_both_generators
def test_an_address_without_its_last_slash_opens_offline(publish, server, visit):
    url = server.mount(edition(publish, "first"))
    page = save(visit, url, init="delete Navigator.prototype.storage")  # as in some WebKits
    go_offline(page, server)
    page.goto(url + "lessons/花 1?from=lms#six")
    ready(page)
    assert page.url.endswith("%201/?from=lms#six")
    assert len(points(page)) == 6


@pytest.mark.parametrize("directory_urls", [True, False])
@on_both_generators
def test_every_variant_opens_offline_in_every_language(publish, server, visit, directory_urls):
    files = {
        **HOME,
        "lessons/weather.csv": weather(),
        "docs/zh/index.md": "# 首页\n\n```offline\n```",
    }
    folder = publish({"作业 1": homework(4)}, files, use_directory_urls=directory_urls).folder
    url = server.mount(folder, "/course/")
    page = save(visit, url)  # by a student who has not been dealt any
    assert not [path for path, _ in server.log if "variant-" in path]
    go_offline(page, server)
    for language in ("", "zh/"):
        page.goto(f"{url}{language}lessons/作业 1{'/' if directory_urls else '.html'}")
        page.wait_for_url(re.compile(r"variant-\d\.html$"))
        ready(page)
        page.locator("splitlab-variants [data-to=another]").click()
        page.wait_for_url(re.compile(r"variant-\d\.html\?practice$"))
        ready(page)
        expect(page.locator("#gain")).to_be_visible()
    variants = list(folder.rglob("*variant-?.html"))
    assert len(variants) == 8
    for path in variants:
        address = url + path.relative_to(folder).as_posix()
        kept = page.evaluate("(url) => fetch(url).then((answer) => answer.text())", address)
        assert kept == path.read_text("utf-8")
    bundles = sum(path.stat().st_size for path in folder.rglob("*variants.offline.json"))
    assert bundles < sum(path.stat().st_size for path in variants) / 2


def test_progress_is_shown_and_a_stopped_download_goes_on(publish, server, visit):
    page = visit(server.mount(edition(publish, "first")))
    server.missing, server.link = ["search_index"], Link(20, 0)
    page.get_by_role("button", name=SAVE).click()
    page.wait_for_function("document.querySelector('.sl-offline progress')?.value > 0")
    expect(page.locator(".sl-offline")).to_contain_text("The download stopped")
    server.missing, server.log[:] = [], []
    page.get_by_role("button", name=SAVE).click()
    expect(page.locator(".sl-offline")).to_contain_text("Saved on this device")
    assert sum(size for _, size in server.log) < 50_000


def test_two_courses_on_one_host(publish, server, visit):
    outer = server.mount(edition(publish, "first"), "/")
    inner = server.mount(edition(publish, "second"), "/inner/")
    page = save(visit, outer)
    save(visit, inner, beside=page)
    page.get_by_role("button", name="Remove the offline copy").click()
    expect(page.get_by_role("button", name=SAVE)).to_be_visible()
    assert len(page.evaluate(CACHES)) == 1
    go_offline(page, server)
    assert editions_seen(page, inner) == ("second", "second")


def test_a_preview_at_the_same_address_is_never_stale(publish, server, visit, tmp_path):
    url = server.mount(edition(publish, "first"))
    page = save(visit, url)
    preview = shutil.copytree(edition(publish, "second"), tmp_path / "preview")
    (preview / "splitlab-offline.json").unlink()
    server.mount(preview)
    assert editions_seen(page, url) == ("second", "second")


def test_a_site_that_was_never_listed_cannot_be_saved(publish, visit, monkeypatch):
    monkeypatch.setattr("splitlab.plugin.write_offline", lambda site: None)  # as when serving
    page = visit(publish("# Preview\n", HOME).url)
    expect(page.locator(".sl-offline")).to_contain_text("cannot be saved")
    expect(page.get_by_role("button", name=SAVE)).to_be_disabled()


def test_without_service_workers_the_block_says_so(publish, server, visit):
    url = server.mount(edition(publish, "first"))
    page = visit(url, init="delete Navigator.prototype.serviceWorker")
    expect(page.locator(".sl-offline")).to_contain_text("Not possible here")
    assert editions_seen(page, url) == ("first", "first")
