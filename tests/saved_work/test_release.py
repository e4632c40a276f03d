"""Work from release 0.1 opens whole, from storage, from links and from a progress file."""

import json

import pytest

from splitlab.course.course import Course
from splitlab.saved_work import links
from splitlab.saved_work.progress import state_of
from splitlab.saved_work.revisions import stands_for
from tests.course.support import render_lesson
from tests.saved_work import release
from tests.saved_work.classroom import Browser
from tests.saved_work.release import holds


@pytest.fixture(scope="module")
def course():
    pages = Course(release.COURSE).render().pages
    return {
        (uri.removesuffix(".md"), name): block
        for uri, page in pages.items()
        for name, block in page.blocks.items()
        if page.is_lesson
    }


@pytest.fixture(params=["storage", "file"])
def browser(request):
    if request.param == "storage":
        return Browser(release.STORAGE)
    fresh = Browser()
    fresh.import_file(release.PROGRESS_FILE.read_text("utf-8"))
    return fresh


def states(browser, course):
    found = {state: [] for state in release.STATES}
    for (page, name), block in course.items():
        if block.built.task is not None:
            found[state_of(browser.store.get(page, name), block.revision)].append(name)
    return found


def test_results_count_before_and_after_the_lessons_are_opened(browser, course):
    assert states(browser, course) == release.STATES
    for (page, name), block in course.items():
        tab = browser.open(block, page)
        assert tab.keeper.situation() in (None, "aside"), name
        assert (tab.widget.result() == "passed") == (name in release.STATES["passed"])
        assert all(work.revision == block.revision for work in tab.record().works())
    assert states(browser, course) == release.STATES
    assert browser.import_file(release.PROGRESS_FILE.read_text("utf-8")) == []


def test_every_tree_is_the_same(browser, course):
    for place, sample in release.TREES.items():
        page, name = place.split("#")
        tab = browser.open(course[page, name], page)
        for opened in (tab, tab.reloaded()):  # the second reads what the first wrote back
            assert holds(opened.widget.detail(), sample["detail"]), place
        assert len(tab.keeper.others()) == (name == "two-versions")


def test_every_answer_and_all_code_is_there(browser, course):
    for key, text in release.STORAGE.items():
        record, (_, page, name) = json.loads(text), key.split("#")
        if record["kind"] in ("quiz", "entropy", "exercise"):
            tab, saved = browser.open(course[page, name], page), record["current"]["snapshot"]
            shown, other = tab.widget.snapshot(), tab.keeper.other()
            for part in saved.keys() & {"given", "checked", "revealed", "counts", "split", "code"}:
                assert shown[part] == saved[part], name
            if "passed_code" in saved:
                assert (other.snapshot if other else shown)["passed_code"] == saved["passed_code"]


def test_every_link_opens_and_earns_nothing(course):
    for place, sample in release.TREES.items():
        page, name = place.split("#")
        tab, (version, _) = (
            Browser().open(course[page, name], page),
            links.packed_in(sample["link"]),
        )
        contents = release.unpacked(sample["link"])
        revision, snapshot = links.read_contents(contents, tab.widget.kind, version)
        assert stands_for(revision, tab.block.revision)
        assert tab.keeper.visit(snapshot)
        assert holds(tab.widget.detail(), sample["detail"]), place
        assert tab.widget.result() is None


def test_old_work_that_does_not_fit_is_kept_and_its_pass_is_outdated(tmp_path):
    regression = """
        ```playground
        id: solved
        points: [[1, 2], [5, 9]]
        criterion: squared_error
        ```
    """
    block = render_lesson(tmp_path, regression).blocks["solved"]
    tab = Browser(release.STORAGE).open(block, "lessons/03-tasks")
    assert (tab.keeper.situation(), tab.state()) == ("unfit", "changed")
    assert tab.keeper.other().snapshot["state"]["max_depth"] == 0


def test_revisions_never_change(course):
    """A change here tells every student that the author has changed the block."""
    pinned = {
        "plain": "c69e1a5f8c73",
        "by-hand": "a01c819c9efb",
        "pruned": "9cb6fad1bc36",
        "forest": "4a6b8e607db7",
        "boosting": "1dbea4a5db50",
        "pca": "f153c870aeaf",
        "file": "fba033fb80dc",
        "rows": "e4f20d0332dd",
        "node": "ff6d11b5b739",
        "solved": "14da36ad547e",
        "table-solved": "bc7323c36934",
        "choice": "fefe2dc74901.one,+2rzv,-jydu,-54wr",
        "number": "87b24bd09dc7",
        "passed": "5c1ea474089a",
    }
    assert {name: course[page, name].revision for page, name in course if name in pinned} == pinned
