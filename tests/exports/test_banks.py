"""Moodle's and Canvas's question banks, each read back as its importer would."""

import re
from textwrap import dedent
from xml.etree import ElementTree

import pytest

from tests.exports.homework import (
    DRAFT,
    best_gains,
    entropy,
    export,
    tables_in,
    text_of,
    write_homework,
)
from tests.exports.importers import read_moodle, read_qti
from tests.support.courses import write_course

pytestmark = pytest.mark.parametrize("kind", ["moodle", "qti"])
NUMBER = "```quiz\nid: q\nquestion: {}\nanswer: {}\nwhy: Because.\n```\n"


def bank(course, kind, *words):
    groups = (read_moodle if kind == "moodle" else read_qti)(export(course, kind, *words))
    return {quiz.partition(",")[0]: questions for (_, quiz), questions in groups.items()}


def test_every_answer_follows_from_the_table_that_the_student_sees(tmp_path, kind):
    groups = bank(write_homework(tmp_path, 6, **DRAFT), kind, "--seed", "5")
    assert {name: len(group) for name, group in groups.items()} == {
        "gain": 6,
        "column": 6,
        "cut": 6,
    }
    assert [group[0].marks for group in groups.values()] == [3, 0.5, 1]
    for question in groups["gain"] + groups["cut"]:
        (table,) = tables_in(question.text)
        gain = max(best_gains(table).values())
        assert question.share_for(round(gain, 3)) == 1
        assert question.share_for(gain + 0.006) == question.share_for(gain - 0.006) == 0
    for question in groups["gain"]:
        (table,) = tables_in(question.text)
        before = entropy([row[-1] for row in table[1:]])
        assert question.share_for(before) == 0
        assert question.share_for(max(best_gains(table).values()) + 0.003) == 0
        assert "entropy before the cut" in question.feedback + question.judge(before)[1]
        assert f"= {max(best_gains(table).values()):.3f}" in text_of(question.feedback)
        assert "in bits. To within 0.002." in question.text
        assert r"\(H &lt; \log_2 3\)" in question.text
    for question in groups["column"]:
        gains = best_gains(*tables_in(question.text))
        assert list(map(text_of, question.right_choices())) == [max(gains, key=gains.get)]
        assert all(f"Count by {text_of(text)}" in why for text, _, why in question.choices)


def test_no_figure_gives_its_answer_away(tmp_path, kind):
    groups = bank(write_homework(tmp_path, 2), kind)
    for question in groups["gain"] + groups["column"]:
        assert not question.files and "≤" not in question.text
        assert not re.search(r"\d\.\d", text_of(question.text).replace("0.002", ""))
    for question in groups["cut"]:
        ((name, picture),) = question.files.items()
        assert name in question.text
        words = {node.text for node in ElementTree.fromstring(picture).iterfind(".//{*}text")}
        assert words == {"0", "10", "20", "30", "x", "y", "red", "blue"}
        assert not re.search(r'class="[^"]*sl-(cut|best|region)', picture.decode())


def test_a_figure_shows_the_tree_only_if_the_author_says_so(tmp_path, kind):
    lesson = (
        "```playground\nid: p\ngenerate: {shape: moons, n: 60}\nvalidation_share: 0.2\n"
        "show_only: [tree, validation]\n```\n"
        '```entropy\nid: e\ncounts: {red: "{{ p.leaves }}", blue: 3}\nsplit: {red: 1}\n```\n'
    ) + NUMBER.format("What is the gain?", '"{{ e.gain }}"')
    (question,) = bank(write_course(tmp_path, lesson), kind)["q"]
    rows, counts = tables_in(question.text)
    assert len(rows) == 13 and "≤" in next(iter(question.files.values())).decode()
    whole, *sides = ["r" * int(red) + "b" * int(blue) for _, red, blue in counts[1:]]
    gain = entropy(whole) - sum(len(side) / len(whole) * entropy(side) for side in sides)
    assert question.share_for(gain) == 1


def test_a_seed_gives_other_variants_and_always_the_same_file(tmp_path, kind):
    course = write_homework(tmp_path, 2, **DRAFT)
    first, again, other = (export(course, kind, "--seed", n).read_bytes() for n in "112")
    assert first == again != other
    texts = [{q.text for q in bank(course, kind, *seed)["gain"]} for seed in ([], ["--seed", "1"])]
    assert not texts[0] & texts[1]


@pytest.mark.parametrize("rights", [1, 2, 3, 6, 7, 9, 11, 12])
def test_several_right_choices_share_the_marks(tmp_path, kind, rights):
    choices = [f"  - {{text: w{n}, right: {n < rights}, why: So.}}\n" for n in range(12)]
    lesson = f"```quiz\nid: q\nquestion: Which?\nseveral: true\nchoices:\n{''.join(choices)}```\n"
    (question,) = bank(write_course(tmp_path, lesson), kind)["q"]
    assert question.several and "Tick all" in question.text
    assert set(map(text_of, question.right_choices())) == {f"w{n}" for n in range(rights)}
    if kind == "moodle" and rights < 12:
        assert sum(share for _, share, _ in question.choices) < 0.001  # for ticking them all


def test_tasks_that_cannot_be_marked_are_named(tmp_path, kind, capsys):
    lesson = """
        ```quiz
        id: guess
        predict: true
        question: How many?
        answer: 2
        why: So.
        ```
        ```playground
        id: dare
        points: {red: [[1, 1]], blue: [[9, 9]]}
        task: Make one leaf.
        goal: {leaves: 1}
        solution: {set: {max_depth: 0}}
        ```
        ```exercise
        id: code
        starter: "def f(): ..."
        solution: "def f(): return 1"
        tests: check(f, expected=1)
        ```
    """
    output = export(write_course(tmp_path, lesson), kind, status=1)
    told = capsys.readouterr().err
    assert re.findall(r"#(\w+) is not exported", told) == ["guess", "dare", "code"]
    assert "nothing was written" in told
    assert not output.exists() and not list(tmp_path.glob(".bank*"))


def test_a_quiz_that_does_not_vary_is_one_question(tmp_path, kind):
    course = write_homework(tmp_path, 3)
    with (course / "lessons/hw.md").open("a") as lesson:
        lesson.write(NUMBER.format("What is 0.1 + 0.2?", '"{{ 0.1 + 0.2 }}"\ntolerance: 0'))
    (question,) = bank(course, kind)["q"]
    assert question.share_for(0.3) == 1 and not tables_in(question.text)


def test_text_stays_text_and_files_come_along(tmp_path, kind):
    table = 'a,b\n"<script>]]>&amp;",x\n"bell\x07 雨",y\n'
    question = '"![A](in/a.png) [home](../index.md) [secret](b.md) <!-- note --> $$a_1$$"'
    lesson = "# A/B <i>\n```explorer\nid: t\ndata: t.csv\ntarget: b\n```\n"
    lesson += NUMBER.format(question, '"{{ t.leaves }}"')
    files = {"lessons/t.csv": table, "lessons/in/a.png": b"png"}
    config = {"site_url": "https://example.org/c/", "draft_docs": "lessons/b.md"}
    course = write_course(tmp_path, {"a": lesson, "b": "# B"}, files, **config)
    (question,) = bank(course, kind, "a")["q"]
    assert (
        tables_in(question.text)[0][1][1] == "<script>]]>&amp;" and "<script" not in question.text
    )
    assert "雨" in question.text and "note" not in question.text and "$$a_1$$" in question.text
    assert list(question.files.values()) == [b"png"]
    assert re.findall(r'href="([^"]*)"', question.text) == ["https://example.org/c/"]


def test_lessons_of_one_title_stay_apart(tmp_path, kind):
    lesson = "# Homework\n" + NUMBER.format("How many?", 2)
    course = write_course(tmp_path, {"a": lesson, "week/a": lesson})
    assert len((read_moodle if kind == "moodle" else read_qti)(export(course, kind))) == 2


def test_a_translation_has_the_same_problems(tmp_path, kind):
    zh = """\
        # 作业
        ```explorer
        id: t
        names: {sky: 天气}
        ```
        ```quiz
        id: gain
        question: 增益是多少？
        unit: 比特
        why: 相减。
        mistakes: [{why: 这是切分前的熵。}]
        ```
        ```quiz
        id: column
        question: 先问哪一列？
        choices: [{text: 天气, why: 数。}, {text: 风, why: 数。}, {text: 气温, why: 数。}]
        ```
        ```playground
        id: p
        ```
        ```quiz
        id: cut
        question: 最好的切分增益是多少？
        why: 逐个试。
        ```
    """
    course = write_homework(tmp_path, 2, {"lessons/zh/hw.md": dedent(zh)})
    for english, chinese in zip(
        *(bank(course, kind, *w)["gain"] for w in ([], ["--language", "zh"]))
    ):
        assert english.numbers[0][:3] == chinese.numbers[0][:3]
        assert (
            "天气" in chinese.text
            and "增益是多少" in chinese.text
            and "To within" not in chinese.text
        )


def test_only_canvas_cannot_take_a_tiny_answer(tmp_path, kind, capsys):
    course = write_course(tmp_path, NUMBER.format("How little?", "0.0000123"))
    (question,) = bank(course, kind)["q"]
    assert question.share_for(0.0000123) == 1
    assert ("4 decimals" in capsys.readouterr().err) == (kind == "qti")


def test_prose_that_a_question_may_need_is_told(tmp_path, kind, capsys):
    lesson = write_homework(tmp_path, 3, **DRAFT) / "lessons/hw.md"
    export(tmp_path, kind)
    assert "prose of lessons/hw.md differs" in capsys.readouterr().err
    lesson.write_text(lesson.read_text().replace("answer is {{ t.root.gain }}", "words"))
    export(tmp_path, kind)
    assert capsys.readouterr().err == ""
