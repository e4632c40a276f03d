"""Work from earlier releases, and from before a lesson was renamed, in the page."""

import json

import pytest
from playwright.sync_api import expect

from tests.saved_work import release, release_0_3
from tests.saved_work.release import holds
from tests.support.browsers import changes, frames, ready
from tests.support.courses import on_both_generators
from tests.support.progress_page import import_file

TASKS = (release.COURSE / "lessons/03-tasks.md").read_text("utf-8")
DONE = "9 of 17 done"


def frozen_course(publish, lessons=None, **config):
    files = {
        path.relative_to(release.COURSE).as_posix(): path.read_bytes()
        for path in release.COURSE.glob("*/**/*.*")
        if not (lessons and path.name == "03-tasks.md")
    }
    return publish(lessons or {}, files, **config)


def with_old_storage(visit, url):
    entries = f"Object.assign(localStorage, {json.dumps(release.STORAGE)})"
    return visit(url, init=f"if (!localStorage.length) {entries};")


def go(page, url):
    page.goto(url)
    ready(page)


def test_storage_opens_with_its_passes_and_no_word_of_a_change(publish, visit):
    site = frozen_course(publish)
    page = with_old_storage(visit, site.url)
    expect(page.locator(".sl-progress-total")).to_contain_text(DONE)
    expect(page.get_by_label("Your name")).to_have_value("李 Åsa")
    expect(page.locator(".sl-notice")).to_have_count(0)
    for lesson in ("01-plots", "02-tables", "03-tasks"):
        go(page, site.lesson(lesson))
        for place, sample in release.TREES.items():
            if lesson in place:
                name = place.partition("#")[2]
                page.wait_for_function("id => changes.some((each) => each.id == id)", arg=name)
                assert holds([c for c in changes(page) if c["id"] == name][-1], sample["detail"])
        expect(page.locator(".sl-notice")).to_have_count(int(lesson == "03-tasks"))
    expect(page.locator("#two-versions .sl-notice")).to_contain_text("Another version")
    expect(page.locator("#solved-then-reset .sl-verdict")).to_have_text("Solved earlier")
    expect(page.locator("#number input")).to_have_value("0,5")
    go(page, site.url)
    expect(page.locator(".sl-progress-total")).to_contain_text(DONE)


def test_a_file_and_a_link_open(publish, visit):
    site = frozen_course(publish)
    page = visit(site.lesson("03-tasks") + release.TREES["lessons/03-tasks#solved"]["link"])
    expect(page.locator("#solved .sl-toast")).to_have_text("This is work from a shared link.")
    expect(page.locator("#solved .sl-verdict")).to_have_text("A solution")
    go(page, site.url)
    expect(page.locator(".sl-progress-total")).to_contain_text("0 of 17 done")
    expect(import_file(page, release.PROGRESS_FILE)).to_contain_text("was added")
    expect(page.locator(".sl-progress-total")).to_contain_text(DONE)
    expect(page.get_by_label("Your name")).to_have_value("李 Åsa")


@pytest.mark.parametrize("directory_urls", [True, False])
@on_both_generators
def test_work_and_links_follow_a_renamed_lesson_and_a_moved_block(publish, visit, directory_urls):
    _, solved, rest = TASKS.split("```playground\n", 2)
    solved = solved.replace("id: solved", "id: 搬走\nformerly: 03-tasks#solved")
    rest = rest.replace("id: number", "id: half\nformerly: 新任务#number")
    lessons = {
        "新任务": f"---\nformerly: 03-tasks\n---\n# New\n\n```playground\n{rest}",
        "05-more": f"# More\n\n```playground\n{solved}",
    }
    site = frozen_course(publish, lessons, use_directory_urls=directory_urls)
    end = "/" if directory_urls else ".html"
    old = f"{site.url}lessons/03-tasks{end}"
    page = with_old_storage(visit, f"{site.url}lessons/新任务{end}#number")
    expect(page.locator("#half input")).to_have_value("0,5")
    assert page.url.endswith("#half")
    page.goto(old + release.TREES["lessons/03-tasks#solved"]["link"])
    page.wait_for_url("**/05-more*/**" if directory_urls else "**/05-more.html*")
    expect(page.locator("#搬走 .sl-notice")).to_contain_text("Your own is kept")
    page.goto(old + "#choice")
    expect(page.locator("#choice")).to_be_in_viewport()
    go(page, site.url)
    frames(page)
    expect(page.locator(".sl-progress-total")).to_contain_text(DONE)
    assert not [key for key in page.evaluate("Object.keys(localStorage)") if "tasks#solved" in key]
    fresh = visit(site.url)
    import_file(fresh, release.PROGRESS_FILE)
    expect(fresh.locator(".sl-progress-total")).to_contain_text(DONE)


def test_homework_from_release_0_3_keeps_its_marks_when_it_is_dealt_anew(publish, visit):
    course = release_0_3.COURSE
    files = {
        path.relative_to(course).as_posix(): path.read_bytes() for path in course.glob("*/**/*.*")
    }
    site, entries = publish({}, files), json.dumps(release_0_3.STORAGE)
    page = visit(site.url, init=f"if (!localStorage.length) Object.assign(localStorage, {entries})")
    expect(page.locator(".sl-progress-total")).to_contain_text("7 of 13 marks")
    page.goto(site.lesson("1-homework") + "variant-3.html")
    expect(page.locator("#entropy")).to_contain_text("You have passed this already.")
    expect(page.locator("#entropy input")).to_have_value("")
    expect(page.locator("#unit").get_by_label("rows", exact=True)).to_be_checked()
    go(page, site.url)
    expect(page.locator(".sl-progress-total")).to_contain_text("7 of 13 marks")
    fresh = visit(site.url)
    for name in ("at-home", "at-school"):
        expect(import_file(fresh, release_0_3.FOLDER / f"progress-{name}.json")).not_to_be_empty()
    expect(fresh.locator(".sl-progress-total")).to_contain_text("4 of 13 marks")
