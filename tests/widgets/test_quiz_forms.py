"""Words, blanks and essays, from a lesson's source to their marks."""

import json
import random
from textwrap import dedent

import pytest

from splitlab.course.course import Course
from splitlab.saved_work.standing import Standing
from splitlab.ui.outline import tasks_in
from splitlab.ui.widget import mark
from tests.course.support import mistakes_in, render_lesson
from tests.saved_work.classroom import Browser
from tests.support.runtimes import run_python

TABLE = """
tolerance: 0.005
why: Subtract.
blanks:
  columns: [Column, Left, Gain]
  rows:
    - [none, {id: h, answer: 0.94}, ""]
    - [wind, {id: a, answer: 0.892}, {id: wind, answer: 0.048, follows: h - a, marks: 2}]
    - - sky
      - {id: b, answer: 0.694, mistakes: [{answer: 0.647, why: Weigh the sides., marks: 0.5}]}
      - {id: sky, answer: 0.246, follows: h - b, marks: 2}
    - [best, "", {word: sky, largest: {wind: wind, sky: sky}}]
"""
RIGHT = ["0.94", "0.892", "0.048", "0.694", "0.246", "sky"]


def source(options):
    return f"```quiz\nid: q\nquestion: What?\n{dedent(options).strip()}\n```\n"


def quiz(folder, options, files=None, language=None):
    return render_lesson(folder, source(options), files, language).blocks["q"]


def fill(tab, *typed):
    for place, text in enumerate(typed):
        tab.act("enter", f"{place}:{text}")
    tab.act("check")
    return tab


def earned(block, *typed):
    snapshot = fill(Browser().open(block), *typed).widget.snapshot()
    return round(mark("quiz", block.widget.spec, snapshot).share * block.marks, 6)


WORDS = "word: [gain ratio, Élagage, Größe, 增益率, C4.5]\nwhy: So."
SPELLINGS = [
    "gain ratio",
    " GainRatio",
    "ＧＡＩＮ　ＲＡＴＩＯ",
    "ÉLAGAGE",
    "e\u0301lagage",
    "GRÖSSE",
]
SPELLINGS += ["增益 率", "ｃ４。５"]


@pytest.mark.parametrize("runtime", ["cpython", "micropython"])
def test_a_word_is_right_in_any_case_spacing_or_width(tmp_path, runtime):
    typed = [*SPELLINGS, "gain", "elagage", "C45"]
    program = f"""
        import json
        from splitlab.ui.widget import mark
        spec = json.loads({json.dumps(quiz(tmp_path, WORDS).widget.spec)!r})
        for given in {typed!r}:
            snapshot = {{"given": given, "checked": False, "revealed": False}}
            print(int(mark("quiz", spec, snapshot).share))
    """
    printed = run_python(program, runtime, quiz(tmp_path, WORDS).widget.modules())
    assert printed.split() == ["1"] * len(SPELLINGS) + ["0"] * 3


def test_a_word_passes_in_either_language_and_another_spelling_outdates_nothing(tmp_path):
    files = {"zh/lesson.md": source("word: 风\nwhy: 对。")}
    english, chinese = (
        quiz(tmp_path, "word: wind\nwhy: So.", files, each) for each in (None, "zh")
    )
    assert chinese.widget.spec["words"] == ["风", "wind"]
    more = quiz(tmp_path / "more", "word: [wind, breeze]\nwhy: So.")
    assert english.revision == chinese.revision == more.revision


@pytest.mark.parametrize(
    ("changes", "marks"),
    [
        ({}, 8),
        ({0: "1", 2: "0.108", 4: "0.306"}, 7),  # one slip, carried through two blanks
        ({0: "1"}, 7),  # the right answer counts whatever came before
        ({3: "0.647", 4: "0.293"}, 7.5),  # a listed mistake
        ({1: "0.5", 2: "0.44", 5: "WIND"}, 7),  # the word follows too
        ({2: "0.5"}, 6),
        ({1: "", 2: "0.94"}, 5),  # nothing follows from a gap
        (dict.fromkeys(range(5), "0"), 1),  # nor from zeros
        (dict.fromkeys(range(5), "0.001"), 1),  # nor from what passes for 0
    ],
)
def test_one_slip_costs_one_mark(tmp_path, changes, marks):
    typed = [changes.get(place, text) for place, text in enumerate(RIGHT)]
    assert earned(quiz(tmp_path, TABLE), *typed) == marks


def test_marks_lie_between_none_and_all_for_any_typing(tmp_path):
    block, chance = quiz(tmp_path, TABLE), random.Random(0)
    for _ in range(200):
        typed = [
            chance.choice([*RIGHT, "", "x", "1e308", "-1e308", "0", "1/0", "<b>"]) for _ in RIGHT
        ]
        tab = fill(Browser().open(block), *typed)
        assert "<b>" not in tab.markup()
        assert 0 <= tab.widget.marking().share <= 1
        assert tab.widget.marking().is_right() == (typed == RIGHT)


def test_the_best_part_of_the_marks_is_kept_and_reaches_the_progress_page(tmp_path):
    tab = fill(Browser().open(quiz(tmp_path, TABLE)), "1", "0.892", "0.108")
    assert "3 of 8 marks" in tab.markup()
    assert "follows from your earlier answers" in tab.markup()
    assert "0.246" not in tab.markup()
    fill(tab, "1", "2", "3")
    tasks = tasks_in([page.as_json() for page in Course(tmp_path).render().outline("index.md")])
    standing = Standing(tab.browser.store, tasks)
    standing.read()
    assert (*standing.states.values(), *standing.shares.values()) == ("partly", 3 / 8)
    assert fill(tab.reloaded(), *RIGHT).state() == "passed"


def test_answers_stay_with_their_blanks_when_the_author_moves_them(tmp_path):
    one, two = "  - {label: One, answer: 1}\n", "  - {label: Two, answer: 2}\n"
    tab = fill(Browser().open(quiz(tmp_path, f"why: So.\nblanks:\n{one}{two}")), "1", "2")
    later = tab.browser.open(quiz(tmp_path, f"why: So.\nblanks:\n{two}{one}"))
    assert (later.widget.answer.given, later.state()) == (["2", "1"], "passed")


def test_a_listed_mistake_can_earn_part_of_a_numbers_marks(tmp_path):
    options = "answer: 1\nmarks: 4\nwhy: So.\nmistakes: [{answer: -1, why: The sign., marks: 3}]"
    tab = Browser().open(quiz(tmp_path, options))
    tab.act("enter", "-1")
    tab.act("check")
    assert "3 of 4 marks" in tab.markup()


def test_an_essay_is_kept_and_left_to_a_person(tmp_path):
    tab = Browser().open(quiz(tmp_path, "essay: true\nrubric: Names *variance*."))
    assert "variance" not in tab.markup()
    tab.act("enter", "\nBecause </textarea>")
    assert tab.click("Compare with the rubric")
    assert "<em>variance</em>" in tab.markup()
    assert tab.markup().count("</textarea>") == 1
    again = tab.reloaded().widget
    assert (again.answer.given, again.marking().share) == ("\nBecause </textarea>", None)
    assert [page.tasks for page in Course(tmp_path).render().outline("index.md")] == [()]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("h - a", "h + a", ":10: From the right answers this gives `1.832`, and not `0.048`."),
        ("h - a", "h - sky", ":10: No number above is called `sky`."),
        ("h - a", "__import__(1)", ":10: A formula holds only numbers"),
        ("follows: h - a", "follow: h - a", "has no option `follow`. Did you mean `follows`?"),
        ("id: a,", "id: h,", ":10: Two blanks are called `h`."),
        ("{id: h, answer: 0.94}, ", "", ":9: This row has 2 cells, but there are 3 columns."),
        ("answer: 0.94", "marks: 1", ":9: A blank takes either an `answer` or a `word`."),
        ("marks: 0.5", "marks: 1", "A mistake earns less than the right answer's 1."),
        ("why: Subtract.", "why: So.\nessay: true", "A quiz takes just one of `blanks`, `essay`."),
        ("why: Subtract.", "why: So.\nlines: 3", "`lines` belongs to a quiz with `essay: true`."),
    ],
)
def test_an_authors_mistakes_are_told(tmp_path, old, new, message):
    [mistake] = mistakes_in(tmp_path, source(TABLE.replace(old, new)))
    assert message in mistake
