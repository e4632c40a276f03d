"""Work from release 0.3 opens whole, and its passes stand although variants are dealt anew."""

import csv
import io
import shutil

import pytest

from splitlab.cli import main
from splitlab.course.course import Course
from splitlab.exports.scorm.plan import plan_of
from splitlab.saved_work import links
from splitlab.saved_work.lms_results import Results
from splitlab.saved_work.standing import Standing
from splitlab.ui.outline import tasks_in
from tests.course.test_variants import rows_of
from tests.saved_work import release_0_3 as release
from tests.saved_work.classroom import Browser
from tests.saved_work.release import holds, unpacked

HOMEWORK, PLAIN = "lessons/1-homework", "lessons/3-plain"


@pytest.fixture(scope="module")
def edition():
    return Course(release.COURSE).render()


def edited(tmp_path, lesson, old, new):
    path = shutil.copytree(release.COURSE, tmp_path / "course", dirs_exist_ok=True) / f"{lesson}.md"
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")
    return Course(tmp_path / "course").render()


def page_in(edition, name):
    key, _, variant = name.partition("~")
    page = edition.pages[f"{key}.md"]
    return page.variants[int(variant) - 1] if variant else page


def passes(browser, edition):
    standing = Standing(browser.store, tasks_in([p.as_json() for p in edition.outline("index.md")]))
    standing.read()
    return {block for (_, block), state in standing.states.items() if state == "passed"}


def shown(tab):
    given, spec = tab.widget.answer.given, tab.widget.spec
    return [spec["choices"][place]["text"] for place in given] if "choices" in spec else given


def has_the_same_rows(edition, name):
    rows = [",".join(row) for row in rows_of(page_in(edition, name), "days")]
    return all(map(str.endswith, release.VARIANTS[name]["rows"], rows))


def test_the_sample_has_variants_that_stay_and_variants_that_are_dealt_anew(edition):
    assert {has_the_same_rows(edition, f"{HOMEWORK}~{k}") for k in range(1, 9)} == {True, False}


@pytest.mark.parametrize("name", release.VARIANTS)
def test_passes_stand_and_answers_show_only_under_their_own_data(edition, name):
    sample, page = release.VARIANTS[name], page_in(edition, name)
    browser, tasks = Browser(sample["storage"]), {*sample["given"], *{"plot"} & page.blocks.keys()}
    assert passes(browser, edition) == tasks
    if "rows" in sample:
        same = has_the_same_rows(edition, name)
    else:
        same = browser.open(page.blocks["plot"], name).keeper.situation() is None
    for quiz, given in sample["given"].items():
        tab = browser.open(page.blocks[quiz], name)
        for opened in (tab, tab.reloaded()):
            if same or quiz == "unit":
                assert (shown(opened), opened.keeper.situation()) == (given, None)
            else:
                opened.keeper.switch()
                assert (bool(shown(opened)), opened.keeper.situation()) == (False, "unfit")
                assert "You have passed this already." in opened.markup()
    assert passes(browser, edition) == tasks


def test_once_opened_such_a_pass_is_outdated_by_a_real_change_like_any_other(edition, tmp_path):
    name = f"{HOMEWORK}~1"
    browser = Browser(release.VARIANTS[name]["storage"])
    browser.open(page_in(edition, name).blocks["entropy"], name)
    changed = edited(tmp_path, HOMEWORK, "days.impurity", "days.impurity + 3")
    assert passes(browser, changed) == {"first", "unit"}


@pytest.mark.parametrize("source", ["storage", "file"])
def test_one_students_whole_course(edition, source):
    text = (release.FOLDER / "progress.json").read_text("utf-8")
    browser = Browser(release.STORAGE if source == "storage" else ())
    browser.import_file(text)
    passed = {"entropy", "plot", "right", "several", "guess", "solved", "code"}
    assert passes(browser, edition) == passed
    tabs = {name: browser.open(b, PLAIN) for name, b in page_in(edition, PLAIN).blocks.items()}
    assert [shown(tabs[name]) for name in ("right", "wrong", "several", "guess")] == [
        *(["all red"], ["mostly blue"], ["It is pure", "It is deep"], ["down"])
    ]
    assert tabs["code"].widget.snapshot()["code"] == "x = 1"
    for name in ("solved", "shown", "sealed", "pca", "table"):
        detail = release.TREES[f"{PLAIN}#{name}"]["detail"]
        assert holds(tabs[name].reloaded().widget.detail()["tree"], detail["tree"]), name
    assert passes(browser, edition) == passed
    assert browser.import_file(text) == []


def test_a_choice_that_was_opened_since_follows_its_text(edition, tmp_path):
    browser = Browser(release.STORAGE)
    browser.open(page_in(edition, PLAIN).blocks["right"], PLAIN)
    first = "  - {text: all red, right: true, why: It holds one class.}\n"
    second = "  - {text: half red, why: It holds two.}\n"
    swapped = edited(tmp_path, PLAIN, first + second, second + first)
    assert "right" in passes(browser, swapped)
    assert shown(browser.open(page_in(swapped, PLAIN).blocks["right"], PLAIN)) == ["all red"]


@pytest.mark.parametrize("place", [place for place in release.TREES if "~" not in place])
def test_every_link_opens(edition, place):
    (name, block), sample = place.split("#"), release.TREES[place]
    tab = Browser().open(page_in(edition, name).blocks[block], name)
    version = links.packed_in(sample["link"])[0]
    revision, snapshot = links.read_contents(unpacked(sample["link"]), tab.widget.kind, version)
    assert revision == tab.block.revision
    assert tab.keeper.visit(snapshot)
    assert holds(tab.widget.detail()["tree"], sample["detail"]["tree"])


def results_of(edition, student):
    variant, lessons = release.SCORM[student]["variant"], plan_of(edition, None).lessons
    own = [each.variants[variant - 1 if each.key == HOMEWORK else 0] for each in lessons]
    return Results([task for tasks in own for task in tasks])


@pytest.mark.parametrize("student", release.SCORM)
def test_results_in_an_lms_stand(edition, student):
    results = results_of(edition, student)
    results.take(release.SCORM[student]["cmi"]["suspend_data"])
    assert {"entropy", "first", "unit"} <= {task.spot[1] for task in results.passed()}


@pytest.mark.parametrize(
    ("new", "stands"),
    [
        ("{text: half red, why: So.}\n  - {text: all red, right: true, why: So.}", True),
        ("{text: only red, right: true, why: So.}\n  - {text: half red, why: So.}", True),
        ("{text: all red, why: So.}\n  - {text: half red, right: true, why: So.}", False),
    ],
)
def test_in_an_lms_too_a_pass_outlasts_a_swap_or_a_rewording(edition, tmp_path, new, stands):
    old = "{text: all red, right: true, why: It holds one class.}\n  - {text: half red, why: It holds two.}"  # noqa: E501
    today, later = results_of(edition, "ada"), results_of(edited(tmp_path, PLAIN, old, new), "ada")
    today.take(release.SCORM["ada"]["cmi"]["suspend_data"])
    later.take(today.text())
    assert ((PLAIN, "right") in [task.spot for task in later.passed()]) == stands


@pytest.mark.parametrize("folder", [release.COURSE, release.FOLDER])
def test_grades_in_the_course_and_outside_it(monkeypatch, capsys, folder):
    monkeypatch.chdir(folder)
    assert main(["grades", *map(str, release.FOLDER.glob("progress*.json"))]) == 0
    printed = capsys.readouterr()
    rows = csv.DictReader(io.StringIO(printed.out.lstrip("\ufeff")))
    columns = ("marks", "out of", f"{HOMEWORK} variant", f"{HOMEWORK} other variants")
    assert {row["student"]: [row[name] for name in columns] for row in rows} == {
        "Ada": ["4", "13", "2", "5"],  # she typed one digit at school, and did it all at home
        "Bo Hosted": ["3", "13", "6", ""],
        "李 Åsa": ["7", "13", "3", ""],
    }
    assert "several variants of lessons/1-homework were marked" in printed.err
