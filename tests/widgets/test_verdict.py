"""A challenge that is not solved says what is missing."""

import random
import re
from html import unescape

import pytest

from splitlab.blocks.tree_block import reference
from splitlab.blocks.tree_block.goal_terms import labels, terms_of
from splitlab.course.translation import catalogues
from splitlab.ui.claims import holds
from splitlab.ui.verdict import CHOICE, EDITS, NAME, SETS, SHARE, is_over, shortfall, telling
from splitlab.words import use_catalogue
from tests.widgets.playgrounds import Student

HAN = re.compile(r"[\u4e00-\u9fff]")
MOONS = {"generate": {"shape": "moons", "n": 60, "noise": 3}, "max_depth": 1, "task": "Go."}
TURN = {
    "task": "Turn it.",
    "points": {"red": [[5, 22], [8, 18], [11, 26]], "blue": [[19, 8], [23, 24], [26, 12]]},
    "goal": {"moved": 1, "edits": 1, "root": "y"},
    "solution": {"move": [[[23, 24], [7, 6]]]},
}


@pytest.fixture(params=["en", "zh"])
def language(request):
    messages = catalogues.read(catalogues.BUNDLED / "zh.po", "zh.po")
    use_catalogue({m.id: m.string for m in messages if m.id} if request.param == "zh" else {})
    yield request.param
    use_catalogue({})


def reason(student):
    return unescape(re.search(r'class="sl-reason[^>]*>(.*?)<', student.sees("banner"))[1])


def test_every_fact_that_can_be_claimed_has_a_label():
    facts = set(re.findall(r"(?m)^\| `(\w+)`", reference.facts()))
    labelled = {fact for own in labels().values() for fact in own}
    tables = {"compared", "compared_alarms", "compared_leads", "confusion", "permutation"}
    steps = {"contributions", "revealed_first", "revealed_last"}
    assert facts ^ labelled == tables | steps  # these are for the prose


def test_a_miss_by_a_hair_shows():
    told = shortfall("Validation error", "number", {"max": 12.5}, 12.5312)
    assert told == "Validation error: 12.53. The goal is at most 12.5."
    assert shortfall("Accuracy", SHARE, 1, 0.9998) == "Accuracy: 99.98%. That is too low."


def test_the_value_that_is_shown_misses_the_goal_as_the_real_one_does():
    chance, tried = random.Random(0), 0
    for _ in range(3000):
        share = chance.random() < 0.5
        size = 1 if share else 10.0 ** chance.randint(-4, 7)
        bar = float(f"{chance.random() * size:.{chance.randint(1, 4)}g}")
        claim = chance.choice([bar, {"min": bar}, {"max": bar}, {"min": bar, "max": bar * 1.1}])
        actual = bar * (1 + chance.choice([-1, 1]) * 10 ** chance.uniform(-9, 0))
        if not holds(claim, actual):
            shown = float(telling(claim, actual, share).rstrip("%")) / (100 if share else 1)
            assert not holds(claim, shown), (claim, actual)
            assert is_over(claim, shown) == is_over(claim, actual)
            assert shown == pytest.approx(actual, rel=0.006)
            tried += 1
    assert tried > 1000


def test_every_kind_of_goal_has_its_words(language):
    numbers = [(3, 5), ({"min": 3}, 2), ({"max": 0}, 1), ({"min": 2, "max": 4}, 0), (1, None)]
    cases = {SETS: [(True, False), (False, True)], NAME: [("y", "x"), (None, "x"), ("x", None)]}
    cases |= {CHOICE: [("sum", "by_class"), (True, False)], EDITS: numbers[:-1]}
    for _, label, kind in terms_of(fact for own in labels().values() for fact in own):
        for claim, actual in cases.get(kind, [*numbers, ("a", ["b", "c"])]):
            told = shortfall(label, kind, claim, actual)
            assert label in told
            assert told[-1] in ".。"
            assert not re.search(r"None|True|False|[_{\[]", told.replace(label, ""))
            if language == "zh":
                assert HAN.search(told)
                assert not re.search("[a-z]{2}", told)


def test_the_start_is_explained_without_a_fit():
    student = Student(**TURN)
    assert reason(student) == "The first question's column: x. That is not the goal yet."
    assert student.widget.spec["goal"]["missed"] == [2, "x"]


def test_a_broken_rule_is_told_first_and_another_kind_of_edit_last():
    student = Student(**TURN)
    student.click(2, 2)
    student.click(2, 28)
    assert reason(student) == "Edits: 2. The goal is 1. Undo or Reset takes edits back."
    assert reason(student) in student.asked("announce")[-1][0]
    student.do("reset")
    student.drag((23, 24), (7, 6))
    assert reason(student) == "The goal is met."
    student = Student(**TURN)
    student.keys(*"nnnnn", "Delete")
    assert student.widget.fact("removed") == 1
    assert "Edits" not in reason(student)


@pytest.mark.parametrize("held_out", [{"validation_share": 0.3}, {"folds": 3}])
def test_another_deal_says_how_to_get_back(held_out):
    goal = {"goal": {"max_depth": 3, "same_sets": True}, "solution": {"max_depth": 3}}
    student = Student(**MOONS, **held_out, **goal, controls=["depth", "held_out"])
    assert reason(student) == "Depth limit: 1. That is too low."
    student.do("held_out.deal")
    student.do("step", "depth.set:3")
    assert reason(student).startswith("The sets are not as the lesson dealt them. Undo or Reset")
    student.do("reset")
    student.do("step", "depth.set:3")
    assert "Solved" in student.sees("banner")


def test_a_sealed_score_stays_sealed_and_a_free_deal_is_mentioned():
    goal = {"goal": {"test_accuracy": {"min": 0.55}}, "solution": {"max_depth": 3}}
    options = MOONS | {"max_depth": 0, "test_share": 0.3, "sealed_test": True}
    student = Student(**options, **goal, controls=["depth", "held_out"])
    assert reason(student) == "Test accuracy: sealed. The goal is at least 55%."
    student.do("held_out.reveal")
    assert reason(student) == "Test accuracy: 50%. The goal is at least 55%."
    student.do("held_out.deal")
    assert reason(student).endswith("Reset brings back the lesson's deal.")


def test_after_any_moves_the_verdict_and_its_reason_agree_with_the_facts(language):
    claims = {"validation_accuracy": {"min": 0.6}, "depth": 2, "edits": {"max": 1}}
    goal = {"goal": claims | {"same_sets": True}, "solution": {"max_depth": 2}}
    student = Student(**MOONS, **goal, validation_share=0.3, controls=["depth", "held_out"])
    chance, reasons = random.Random(1), set()
    for _ in range(80):
        move = chance.choice(["depth"] * 4 + ["click", "click", "held_out.deal", "undo", "reset"])
        if move == "click":
            student.click(chance.uniform(1, 29), chance.uniform(1, 29))
        elif move == "depth":
            student.do("step", f"depth.set:{chance.randint(0, 3)}")
        else:
            student.do(move)
        terms = student.widget.spec["goal"]["terms"]
        missed = [t for t in terms if not holds(goal["goal"][t[0]], student.widget.fact(t[0]))]
        assert ('data-goal="met"' in student.sees("banner")) == (not missed)
        assert not missed or any(reason(student).startswith(label) for _, label, _ in missed)
        assert bool(HAN.search(reason(student))) == (language == "zh")
        reasons.add(reason(student))
    assert len(reasons) >= 5
