"""Words, blanks, trees and essays in each export, marked by the rules of who receives them."""

import json
import random
import re
from html import unescape

import pytest

from tests.exports.homework import DRAFT, best_gains, export, tables_in, text_of, weather
from tests.exports.importers import read_moodle, read_qti
from tests.support.courses import write_course

BANKS = pytest.mark.parametrize("kind", ["moodle", "qti"])
FORMS = r"""---
variants: 2
---
# Forms

```explorer
id: t
data: weather.csv
target: play
sample: 8
show_only: data
expect: {lead: {min: 0.02}}
```

```quiz
id: word
question: What does a split raise?
word: [information gain, purity]
marks: 2
why: It lowers the entropy.
mistakes:
  - {word: gain, why: Name the kind of gain., marks: 1}
```

```quiz
id: number
question: What is the entropy of the class?
answer: "{{ t.root.impurity }}"
marks: 3
why: Count the classes.
mistakes:
  - {answer: 7, why: That is a count., marks: 1.1}
```

```quiz
id: table
question: A node has the entropy 0.94. Complete the table.
tolerance: 0.005
blanks:
  columns: [Column, Entropy left, Gain]
  rows:
    - - wind
      - {id: left, answer: 0.8922, why: Weigh the sides.}
      - id: wind
        answer: 0.0478
        follows: 0.94 - left
        marks: 1.5
        mistakes: [{answer: 0.89, why: That is what is left., marks: 0.75}]
    - [sky, "0.69", {id: sky, answer: 0.25}]
    - [The best, "", {word: sky, largest: {wind: wind, sky: sky}, marks: 0.5}]
why: The gain is how far the entropy falls.
```

```quiz
id: tree
question: Grow the tree.
build: t
gains: true
marks: 5
```

```quiz
id: essay
question: Why does a deep tree overfit?
essay: true
lines: 4
marks: 2
rubric: One mark for **noise**, and one for small leaves.
```
"""


def write_forms(folder, lesson=FORMS, **config):
    return write_course(folder, {"hw": lesson}, {"lessons/weather.csv": weather()}, **config)


def bank(course, kind):
    groups = (read_moodle if kind == "moodle" else read_qti)(export(course, kind))
    return {quiz.partition(",")[0]: questions[0] for (_, quiz), questions in groups.items()}


def quiz(**options):
    return (
        f"```quiz\n{json.dumps({'id': 'q', 'question': 'Fill in.', 'why': 'So.'} | options)}\n```"
    )


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return write_forms(tmp_path_factory.mktemp("forms"), **DRAFT)


def test_moodle_marks_right_partly_right_and_wrong_answers(course):
    word, number, table, _, _ = bank(course, "moodle").values()
    typed = ("Information GAIN ", "informationgain", "purity", "gain", "entropy")
    assert [word.share_for(each) for each in typed] == [1, 1, 1, 0.5, 0]
    assert "kind of gain" in word.judge("gain")[1]
    assert number.share_for(7) == pytest.approx(1 / 3)  # the next lower that Moodle has
    assert table.share_for(0.89, 0.05, 0.25, "Sky") == 1
    assert table.share_for(0.89, 0.89, 0.25, "sky") == 3.25 / 4
    assert table.share_for(0.8, 0.14, 0.25, "wind") == 1 / 4
    assert "what is left" in table.blanks[1].judge(0.89)[1]


def test_canvas_marks_right_and_wrong_answers_and_gives_no_mistake_full_marks(course):
    word, number, table, _, _ = bank(course, "qti").values()
    assert [word.share_for(each) for each in ("Information GAIN ", "purity", "gain")] == [1, 1, 0]
    assert "If you got gain: Name the kind" in text_of(word.feedback)
    assert number.share_for(7) == 0 and "If you got 7: That is" in text_of(number.feedback)
    assert table.share_for("0.89", ".048", "0.250", "Sky") == 1
    assert table.share_for("0.8922", "0.89", "0.256", "sky") == 2 / 4
    assert "To within 0.005. Decimals: at most 3." in table.text


@BANKS
def test_a_table_keeps_its_shape_and_shows_no_answer(course, kind):
    table = bank(course, kind)["table"]
    assert tables_in(table.text.replace("<input>", "_")) == [
        [
            ["Column", "Entropy left", "Gain"],
            ["wind", "_", "_"],
            ["sky", "0.69", "_"],
            ["The best", "", "_"],
        ]
    ]
    assert "Weigh the sides." in table.feedback and "how far" in table.feedback


@BANKS
def test_a_tree_and_an_essay_come_with_what_the_marker_needs(course, kind):
    *_, tree, essay = bank(course, kind).values()
    assert tree.kind == essay.kind == "essay"
    assert "noise" in (essay.for_grader if kind == "moodle" else essay.feedback)
    assert "noise" not in essay.text and " gains " not in tree.text
    working = text_of(tree.for_grader if kind == "moodle" else tree.feedback)
    for column, gain in best_gains(*tables_in(tree.text)).items():
        assert re.search(rf"{column} = \w+\?? gains {gain:.3f}", working)


@pytest.mark.parametrize(
    "kind, lost",
    [
        (
            "moodle",
            {
                "word": ["spacing and width"],
                "number": ["33.3% in place of 36.7%"],
                "table": ["follow-through", "spacing and width"],
                "tree": ["marks by node"],
            },
        ),
        (
            "qti",
            {
                "word": ["spacing and width", "part marks"],
                "number": ["part marks"],
                "table": ["follow-through", "each blank", "tolerances", "spacing", "part marks"],
                "tree": ["marks by node"],
                "essay": ["rubric"],
            },
        ),
    ],
)
def test_an_export_names_what_it_loses_once(course, capsys, kind, lost):
    export(course, kind)
    told = re.findall(r"hw.md#(\w+) loses (.*)", "".join(capsys.readouterr()))
    assert [name for name, _ in told] == list(lost)
    for name, text in told:
        assert all(a in b for a, b in zip(lost[name], text.split("; "), strict=True))


@BANKS
def test_any_word_stays_itself(tmp_path, kind):
    chance = random.Random(0)
    signs = [*'ab}#*\\&<=%:"', "&amp;", "&#35;", "{1:SA:", "[blank1]", "熵"]
    words = ["".join(chance.choices(signs, k=chance.randint(1, 4))) for _ in range(50)]
    blanks = [{"label": f"No. {n}", "word": [word, "other"]} for n, word in enumerate(words)]
    question = bank(write_course(tmp_path, quiz(blanks=blanks)), kind)["q"]
    assert question.share_for(*words) == question.share_for(*["other"] * 50) == 1
    assert (
        question.share_for(*(word.replace("*", "x") + "z" * ("*" not in word) for word in words))
        == 0
    )


@BANKS
def test_text_that_reads_as_a_field_stays_text(tmp_path, kind):
    advice = r"Not `a}~b#c\}` & not $\{x\}$."
    blank = {"label": "[blank1]", "answer": 2, "mistakes": [{"answer": 3, "why": advice}]}
    lesson = quiz(question="Is `{1:SA:=a}` or ${2:NM:=1} { #1}$ a field?", blanks=[blank])
    question = bank(write_course(tmp_path, lesson), kind)["q"]
    assert len(question.blanks) == 1 and question.share_for(2) == 1
    assert all(text in unescape(question.text) for text in ("{1:SA:=a}", "{2:NM:=1}", "[blank1]"))
    feedback = question.blanks[0].judge(3)[1] if kind == "moodle" else question.feedback
    assert r"Not a}~b#c\} & not \(\{x\}\)." in unescape(re.sub("<[^>]*>", "", feedback))


def test_canvas_takes_every_number_within_the_tolerance_that_has_the_decimals_asked_for(tmp_path):
    chance = random.Random(0)
    wanted = [
        (round(chance.uniform(-3, 3) * scale, 6), chance.choice([0.001, 0.005, 0.03]) * scale)
        for scale in (0.1, 1, 100, 1000)
        for _ in range(5)
    ]
    blanks = [{"label": f"No. {a}", "answer": a, "tolerance": near} for a, near in wanted]
    question = bank(write_course(tmp_path, quiz(blanks=blanks)), "qti")["q"]
    (rows,) = tables_in(question.text)
    for (answer, near), blank, (_, hint) in zip(wanted, question.blanks, rows, strict=True):
        decimals = int((re.findall(r"at most (\d+)", hint) or [0])[0])
        assert blank.share_for(f"{answer:.{decimals}f}") == 1
        for _ in range(30):
            typed = f"{answer + chance.uniform(-2, 2) * near:.{chance.randint(0, decimals)}f}"
            if float(typed) and abs(abs(float(typed) - answer) - near) > 1e-9:
                assert blank.share_for(typed) == (abs(float(typed) - answer) < near)


def test_a_worksheet_has_room_for_each_form_and_its_key_every_answer(course):
    paper = export(course, "handout")
    sheet, key, keys = (
        (paper / name).read_text("utf-8").partition("<body>")[2]
        for name in ("worksheets/hw-01.html", "keys/hw-01-key.html", "hw-all-keys.html")
    )
    secrets = ["information gain / purity", "0.0478", "Weigh the sides", " gains ", "noise", "→"]
    assert [text for text in secrets if text in sheet] == []
    assert [text for text in secrets if text not in key] == []
    assert sheet.count('class="gap') == 4 and "(1.5 marks)" in sheet
    assert f'<div class="lines">{"<div></div>" * 4}</div>' in sheet
    assert "If you got gain (1 mark):" in key and "If you got 0.89 (0.75 marks):" in key
    assert key.count("†") == 3
    gains = best_gains(tables_in(sheet)[0])
    for column, gain in gains.items():
        assert re.search(rf"{column} = \w+\?? gains {gain:.3f}", text_of(key))
    _, word, _, table, tree, essay = tables_in(keys)[0][1]
    assert (word, table, essay) == ("information gain", "0.892; 0.0478; 0.25; sky", "–")
    assert tree.startswith(max(gains, key=gains.get))
    assert "≠" not in tree + text_of(key)  # each column has two words, so each branch has a name


@pytest.mark.parametrize(
    "old, new, same",
    [
        ("Complete the table", "Fill it in", True),
        ("One mark for", "A mark for", True),
        ("marks: 1.5", "marks: 1", False),
        ("word: [information gain,", "word: [order,", False),
        ("gains: true", "gains: false", False),
    ],
)
def test_a_handout_keeps_its_code_until_what_is_right_changes(tmp_path, old, new, same):
    export(write_forms(tmp_path), "handout")
    (tmp_path / "lessons/hw.md").write_text(FORMS.replace(old, new), "utf-8")
    assert (export(tmp_path, "handout") / "earlier").exists() != same


@pytest.mark.parametrize("hand_in", ["true", "false"])
def test_only_a_page_that_holds_its_answers_counts_as_published(tmp_path, capsys, hand_in):
    course = write_forms(tmp_path, FORMS.replace("variants: 2", f"variants: 2\nhand_in: {hand_in}"))
    assert bank(course, "moodle")["word"].share_for("purity") == 1
    assert ("published on the site" in "".join(capsys.readouterr())) == (hand_in == "false")
