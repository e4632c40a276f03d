from collections import Counter

import pytest

from tests.course.support import mistakes_in, render_lesson

NODE = "```entropy\nid: mix\ncounts: {red: 7, blue: 3}\n```\n"


def quiz(options, question="Which?"):
    return f"# T\n```quiz\nid: q\nquestion: {question}\n{options}\n```\n"


def choices(*texts):
    """The first is right."""
    rows = [f"- {{text: {text}, right: {text == texts[0]}, why: So.}}" for text in texts]
    return "\n".join(["choices:", *rows])


def built(folder, text):
    return render_lesson(folder, text).blocks["q"].built


def shown(spec):
    return [spec["choices"][place]["text"] for place in spec["order"]]


def test_answers_come_from_the_engine(tmp_path):
    spec = built(tmp_path, quiz("answer: {{ mix.entropy }}\nwhy: Of {{ mix.n }}.") + NODE).spec
    assert spec["answer"] == pytest.approx(0.8812908992306927)
    assert (spec["tolerance"], spec["why"]) == (0.005, "Of 10.")
    rows = [f"- text: {n}\n  right: {{{{ mix.n == {n} }}}}\n  why: So." for n in (7, 10)]
    spec = built(tmp_path, quiz("\n".join(["choices:", *rows])) + NODE).spec
    assert [choice["right"] for choice in spec["choices"]] == [False, True]


@pytest.mark.parametrize(
    ("answer", "tolerance"), [(4, 0), (0, 0), ("1.0e-16", 0), (15.55, 0.005), (0.0348, 0.0005)]
)
def test_the_usual_tolerance(tmp_path, answer, tolerance):
    assert built(tmp_path, quiz(f"answer: {answer}\nwhy: So.")).spec["tolerance"] == tolerance


@pytest.mark.parametrize(("answer", "tolerance"), [(66.667, 0.5), (70, 0.5), (0.25, 0.005)])
def test_a_percentage_may_be_rounded_to_a_whole_number(tmp_path, answer, tolerance):
    block = built(tmp_path, quiz(f"answer: {answer}\nunit: '%'\nwhy: So."))
    assert block.spec["tolerance"] == tolerance


def test_the_right_answer_falls_in_every_place_alike(tmp_path):
    block = "```quiz\nquestion: Question %d?\n" + choices("a", "b", "c", "d") + "\n```\n"
    page = render_lesson(tmp_path, "# T\n" + "".join(block % n for n in range(80)))
    places = Counter(result.built.spec["order"].index(0) for result in page.blocks.values())
    assert all(10 <= places[place] <= 30 for place in range(4))


@pytest.mark.parametrize(
    "texts",
    [
        ("10 cuts", "0 cuts", "2 cuts", "1 cut"),
        ("ten cuts", "0 cuts", "2 cuts", "1 cut"),
        ("None of these", "All of them", "b", "a"),
    ],
)
def test_no_rewording_moves_a_choice(tmp_path, texts):
    def orders(texts):
        block = "```quiz\nid: q%d\nquestion: Which?\n" + choices(*texts) + "\n```\n"
        page = render_lesson(tmp_path, "# T\n" + "".join(block % n for n in range(8)))
        return [result.built.spec["order"] for result in page.blocks.values()]

    assert orders(texts) == orders("abcd")


def test_a_choice_about_those_above_goes_last_and_the_author_can_fix_the_order(tmp_path):
    written = ["None of the above", "10 cuts", "0 cuts", "2 cuts"]
    assert shown(built(tmp_path, quiz(choices(*written))).spec)[-1] == written[0]
    assert shown(built(tmp_path, quiz(choices(*written) + "\norder: written")).spec) == written


def test_the_title_is_the_question_as_plain_text(tmp_path):
    text = quiz("answer: 1\nwhy: So.", r"Is *this* & $p$ or $\frac{1}{2}$?")
    assert built(tmp_path, text).task == "Is this & p or …?"


def test_a_translation_keeps_the_answer_and_the_revision(tmp_path):
    chinese = quiz("choices:\n- {text: 甲, why: 对}\n- {text: 乙, why: 错}", "哪个？")
    blocks = [
        render_lesson(tmp_path, quiz(choices("a", "b")), {"zh/lesson.md": chinese}, language).blocks
        for language in (None, "zh")
    ]
    assert blocks[1]["q"].built.spec["choices"][0] == {"text": "甲", "right": True, "why": "对"}
    assert blocks[0]["q"].revision == blocks[1]["q"].revision


def test_only_a_new_answer_makes_saved_work_stale(tmp_path):
    options = ["answer: 1", "answer: 1\nmistakes: [{answer: 3, why: No.}]", "answer: 2"]
    first, advised, changed = (
        render_lesson(tmp_path, quiz(each + "\nwhy: So.")).blocks["q"].revision for each in options
    )
    assert first == advised != changed


@pytest.mark.parametrize(
    ("options", "line", "message"),
    [
        (choices("a", "b").replace("True", "false"), 5, "No choice is right"),
        (choices("a", "b", "b"), 8, "reads `b`, as choice 2 does"),
        (choices("a", "b") + "\n- {text: c}", 8, "has no reason"),
        (choices("a", "b").replace("False", "true") + "\nseveral: false", 8, "only one can be"),
        (choices("a", "b") + "\nwhy: So.", 8, "Give each choice its own `why`"),
        (choices("a", "b") + "\nanswer: 1", 2, "takes just one of `choices`, `answer`"),
        (choices("a"), 5, "2"),
        ("why: So.", 2, "takes just one of `choices`, `answer`"),
        ("answer: 1", 5, "has no reason"),
        ("answer: 1\nwhy: So.\ntolerance: -1", 7, "cannot be negative"),
        ("answer: {{ 1 / 7 }}\nwhy: So.\ntolerance: 0", 7, "Nobody will type"),
        ("answer: 0.5\nwhy: So.\nmistakes: [{answer: 0.508, why: No.}]", 7, "too near"),
    ],
)
def test_a_mistake_is_named_at_its_line(tmp_path, options, line, message):
    (mistake,) = mistakes_in(tmp_path, quiz(options))
    place, _, text = mistake.partition(": ")
    assert place == f"lessons/lesson.md:{line}"
    assert message in text
