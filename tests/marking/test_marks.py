import re
import shutil
import subprocess
from pathlib import Path

import pytest

from splitlab.course.course import Course
from splitlab.saved_work.progress import all_work
from splitlab.saved_work.variants import DEALT, deal_of, dealt, variant_page
from tests.marking.support import (
    QUIZZES,
    ZH,
    all_results,
    column,
    edit,
    feedback_of,
    hand_in,
    rows_in,
    typed,
)
from tests.saved_work import release, release_0_3
from tests.saved_work.classroom import Browser
from tests.support.borrowing import BORROWER, LENDER
from tests.support.courses import write_course
from tests.support.handing_in import CODE, NUMBERS, TO_HAND_IN
from tests.support.homework import homework, weather

PAGE = "lessons/lesson"


def test_a_row_for_each_student_and_a_column_for_each_task(mark):
    hand_in("a.json", "Ada", "007", sum="2", end=" LEAF ")
    hand_in("b.json", "李雷", "8", sum={"given": "11", "checked": True, "revealed": False})
    assert "Marked 2 students" in mark()
    header = list(rows_in("marks.csv")[0])[:7]
    assert header == ["student", "number", "marks", "out of", "unmarked", "sum", "end"]
    rows = [list(row.values())[:7] for row in rows_in("marks.csv")]
    assert rows == [["Ada", "007", "3", "3", "", "2", "1"], ["李雷", "8", "0", "3", "", "0", "0"]]
    page = feedback_of("李雷")
    for words in ('value="11"', "side by side", "One, and then two.", "Not answered.", "0 of 3"):
        assert words in page
    first = all_results()
    mark()
    assert all_results() == first


def test_the_class_page_groups_wrong_answers_by_mistake_and_names_nobody(mark):
    for number, given in enumerate(["2", "11", "11.0", "5"], 1):
        hand_in(f"{number}.json", f"Pupil{number}", str(number), sum=given)
    mark()
    page = Path("out/class.html").read_text("utf-8")
    words = " ".join(re.sub("<[^>]*>", " ", page.partition("</style>")[2]).split())
    assert "What is one and one? 25%" in words
    assert "side by side. 50% 11.0 ×1 11 ×1 No known mistake 25% 5 ×1" in words
    assert "Pupil" not in page


def test_names_and_answers_stay_text(mark):
    hand_in("a.json", "=1+1<script>", "../../x", end='"><script>', sum="\ud800")
    mark()
    assert list(column("number").items()) == [("'=1+1<script>", "../../x")]
    assert column("feedback")["'=1+1<script>"] == "feedback/x-1-1-script.html"
    assert not any(b"<script" in data for name, data in all_results().items() if ".html" in name)


def test_files_that_may_be_two_peoples_stay_apart_and_the_latest_of_one_counts(mark):
    hand_in("z.json", "Ada", "01", saved=1, sum="3")
    hand_in("a.json", "ada ", "１", saved=2, sum="2")
    hand_in("b.json", "Wang Wei", "2", sum="2")
    hand_in("c.json", "Wang Wei", "3")
    hand_in("d.json", "Cy", "3", end="leaf")
    said = mark()
    found = [(row["student"], row["marks"]) for row in rows_in("marks.csv")]
    assert found == [("ada", "2"), ("Cy", "1"), ("Wang Wei", "2"), ("Wang Wei", "0")]
    assert "ada (１): Handed in twice" in said
    assert "Cy (3): Another file has this number too" in said
    assert "Wang Wei (2): Another file has this name too" in said


def test_each_is_marked_on_their_variant_and_anothers_is_named(mark):
    write_course(".", TO_HAND_IN, {"lessons/weather.csv": weather()})
    pages = list(Course(Path()).variants("lessons/lesson.md"))

    def right_in(variant):
        spec = pages[variant - 1].blocks["gain"].widget.spec
        return typed(str(round(spec["answer"], 4))) | {"data": spec["data"]}

    hand_in("a.json", "Own", NUMBERS[2], variant=2, gain=right_in(2))
    hand_in("b.json", "Other", NUMBERS[3], variant=2, gain=right_in(2))
    hand_in("c.json", "Stale", NUMBERS[1], variant=1, gain=right_in(2))
    said = mark()
    assert column("gain") == {"Own": "3", "Other": "3", "Stale": ""}
    assert f"Other ({NUMBERS[3]}): Answered variant 2, but the number" in said
    assert "Own" not in said
    assert [row["student"] for row in rows_in("essays.csv")] == ["Stale"]


def test_feedback_is_in_the_students_language_and_the_class_page_in_the_instructors(mark):
    write_course(".", QUIZZES, {"lessons/zh/lesson.md": ZH})
    hand_in("a.json", "李雷", "1", language="zh", sum="11", end="叶子")
    hand_in("b.json", "Ada", "2", sum="11", end="叶子")
    mark()
    assert column("marks") == {"Ada": "1", "李雷": "1"}
    assert "并排写了" in feedback_of("李雷")
    assert "side by side" in feedback_of("Ada")
    page = Path("out/class.html").read_text("utf-8")
    assert (page.count("side by side"), page.count("并排"), page.count("×2")) == (1, 0, 1)
    mark("--language", "zh")
    assert "并排写了" in Path("out/class.html").read_text("utf-8")


@pytest.mark.slow
def test_code_is_run_again_and_no_hidden_test_is_shown(mark):
    hidden = "tests: check(half, 4, expected=2)\nhidden_tests: check(half, 86420, expected=43210)"
    write_course(".", QUIZZES + CODE.replace("tests: check(half, 4, expected=2)", hidden))
    quarter = {"code": "def quarter(x): return half(half(x))"}
    hand_in("a.json", "Ada", "1", half={"code": "def half(x): return x / 2"}, quarter=quarter)
    forged = {"code": "def half(x): return 2 if x == 4 else int(f'x{x}')", "verdict": "passed"}
    hand_in("b.json", "Bo", "2", half=forged)
    hand_in("c.json", "Cy", "3", half={"code": 5}, quarter=quarter)
    hand_in("d.json", "Al", "4", sum="2", half={"code": "while True: print('x' * 9999)"})
    mark()
    assert column("half") == {"Ada": "1", "Al": "0", "Bo": "0.5", "Cy": ""}
    assert column("marks") == {"Ada": "2", "Al": "2", "Bo": "0.5", "Cy": "0"}
    assert "Hidden check 1" in feedback_of("Bo")
    assert not re.search(b"86420|43210", b"".join(all_results().values()))


def test_another_lessons_solution_stands_in_for_what_an_exercise_borrows(mark):
    hidden = "hidden_tests: check(quarter, 20, expected=5)\ntests:"
    lesson = "---\nhand_in: true\n---\n" + BORROWER.replace("tests:", hidden)
    write_course(".", {"01-halves": LENDER, "lesson": lesson})
    hand_in("a.json", "Ada", "1", quarter={"code": "def quarter(x): return half(x) / 2"})
    hand_in("b.json", "Bo", "2", quarter={"code": "def quarter(x): return half(4)"})
    mark()
    assert column("quarter") == {"Ada": "1", "Bo": "0.5"}


def test_a_renamed_lesson_and_task_keep_their_files(mark):
    hand_in("a.json", "Ada", "1", page="lessons/old", plus="2")
    renamed = QUIZZES.replace("id: sum", "id: marks\nformerly: ['old#plus']")
    write_course(".", renamed.replace("---\n", "---\nformerly: [old]\n", 1))
    mark()
    assert (column("#marks"), column("marks")) == ({"Ada": "2"}, {"Ada": "2"})


@pytest.mark.slow
@pytest.mark.parametrize("lesson", ["03-tasks", "04-code"])
def test_progress_files_of_release_0_1_are_marked_afresh(mark, lesson):
    shutil.copytree(release.COURSE, ".", dirs_exist_ok=True)
    mark(files=[release.PROGRESS_FILE], lesson=lesson)
    (row,) = rows_in("marks.csv")
    # That release kept no work from before a challenge's Reset, so there is nothing to mark.
    passed = set(release.STATES["passed"]) - {"solved-then-reset"}
    marks = {name.lstrip("#"): row[name] for name in list(row)[5:-4]}
    assert len(marks) >= 5
    assert marks == {name: str(int(name in passed)) for name in marks}


def test_progress_files_of_release_0_3_are_marked_on_the_variant_that_was_dealt(mark):
    shutil.copytree(release_0_3.COURSE, ".", dirs_exist_ok=True)
    mark(files=release_0_3.FOLDER.glob("progress*.json"), lesson="1-homework")
    assert column("variant") == {"Ada": "2", "Bo Hosted": "6", "李 Åsa": "3"}
    assert column("marks") == {"Ada": "4", "Bo Hosted": "3", "李 Åsa": "0"}
    assert column("unmarked")["李 Åsa"] == "entropy"  # that release drew other rows for her variant


def practise(browser, page, given):
    """On a page that has been dealt to this browser."""
    earlier = dealt([PAGE], [all_work(browser.store)])
    browser.store.put(PAGE, DEALT, deal_of([*earlier, page.variant]))
    for name, right in given.items():
        tab = browser.open(page.blocks[name], variant_page(PAGE, page.variant))
        tab.act("enter", str(round(tab.widget.spec["answer"], 4) if right else 77))
        tab.click("Check")
    return tab


def export(browser, name):
    Path("in", name).write_text(browser.export())
    edit(Path("in", name), lambda file: file["student"].update(name="Ada", number="1"))


@pytest.fixture
def practice(mark):
    more = "```quiz\nid: sum\nquestion: One and one?\nanswer: 2\nwhy: Count.\n```\n"
    write_course(".", homework(2, more=more), {"lessons/weather.csv": weather()})
    return list(Course(Path()).variants("lessons/lesson.md"))


@pytest.mark.parametrize("computers", [1, 2])
def test_of_a_practice_pages_variants_the_best_counts(mark, practice, computers):
    browsers = [Browser(), Browser()][:computers]
    practise(browsers[0], practice[0], {"gain": True})
    practise(browsers[-1], practice[1], {"gain": False, "sum": False})
    for place, browser in enumerate(browsers):
        export(browser, f"{place}.json")
    assert "Was dealt variants 1 and 2" in mark()
    assert (column("marks"), column("variant")) == ({"Ada": "3"}, {"Ada": "1"})
    assert column("file")["Ada"].endswith("0.json")


def test_progress_files_from_two_computers_add_up(mark, practice):
    for name, given in (("home", {"gain": True}), ("school", {"gain": False, "sum": True})):
        practise(browser := Browser(), practice[0], given)
        export(browser, f"{name}.json")
    assert "showed more" not in mark()
    assert column("marks") == {"Ada": "4"}


def test_a_pass_whose_answer_is_gone_is_named(mark, practice):
    practise(browser := Browser(), practice[0], {"sum": True, "gain": True}).click("Start over")
    export(browser, "a.json")
    assert "Their page showed more marks for gain than" in mark()


def test_an_earlier_file_with_more_answers_is_named(mark):
    hand_in("home.json", "Ada", "1", saved=1, sum="2", end="leaf")
    hand_in("school.json", "Ada", "1", saved=2, sum="1")
    assert re.search(r"But \S*home.json has more answers", mark())


CHALLENGE = """
```playground
id: one
points: {red: [[5, 22], [8, 18]], blue: [[19, 8], [23, 24]]}
controls: [depth]
task: Make the tree one leaf.
goal: {leaves: 1}
locked: true
solution: {set: {max_depth: 0}}
```
"""


def test_a_challenge_counts_only_what_its_controls_can_do(mark):
    write_course(".", QUIZZES + CHALLENGE)
    start = next(Course(Path()).variants("lessons/lesson.md")).blocks["one"].widget.start
    works = {
        "Met": {"max_depth": 0},
        "Missed": {"max_depth": 1},
        "No control": {"min_samples_leaf": 4},
        "Locked": {"points": start["points"][:2]},
    }
    for number, (name, state) in enumerate(works.items()):
        hand_in(f"{number}.json", name, str(number), one={"state": state})
    mark()
    assert column("one") == {"Met": "1", "Missed": "0", "No control": "", "Locked": ""}
    assert [feedback_of(name).count("<img") for name in ("Met", "Missed")] == [1, 2]


def test_a_later_run_keeps_what_a_person_edited_and_drops_outdated_feedback(mark):
    first = hand_in("a.json", "Adda", "1", sum="2")
    mark()
    edited = Path("out/marks.csv").read_bytes() + b"bonus for Ada\r\n"
    Path("out/marks.csv").write_bytes(edited)
    edit(first, lambda file: file["student"].update(name="Ada"))
    mark(files=["."], status=1)  # the course's own files are no answers; the results are spared
    assert Path("out/earlier/marks-1.csv").read_bytes() == edited
    assert [path.name for path in Path("out/feedback").iterdir()] == ["1-Ada.html"]
    said = mark(files=[hand_in("late/b.json", "Bo", "2")])
    assert "lack 1 of the last run's students" in said
    assert b"Ada" in Path("out/earlier/marks-2.csv").read_bytes()


def test_results_stay_out_of_git_the_site_and_another_lessons_folder(mark):
    subprocess.run(["git", "init", "-q"], check=True)
    hand_in("a.json", "Ada", "1", sum="2")
    mark()
    listed = subprocess.check_output(["git", "ls-files", "-o", "--exclude-standard", "out"])
    assert listed == b""
    assert "could publish" in mark("-o", "docs/out", status=1)
    write_course(".", {"second": QUIZZES})
    assert "holds the marks of lessons/lesson" in mark(lesson="second", status=1)
