"""What decides a variant's data, what does not, and what `check` says of guessing."""

import random

import pytest

from splitlab.course.guessing import guessable
from tests.course.support import mistakes_in, render_lesson
from tests.course.test_variants import gain, rows_of, tables
from tests.support.homework import URI, homework, homework_course, weather

COLUMNS = ("sky", "wind", "heat")
FILES = {"weather.csv": weather()}
ROOT = "```quiz\nid: root\nquestion: Which?\nchoices:\n%s```\n" % "".join(
    f"""  - {{text: {name}, right: "{{{{ t.root.column == '{name}' }}}}", why: So.}}\n"""
    for name in COLUMNS
)
MIXED = "expect: {baseline: {max: 0.9}}"


def number(expression, more=""):
    return (
        f'```quiz\nid: n\nquestion: What?\nanswer: "{{{{ {expression} }}}}"\nwhy: So.\n{more}```\n'
    )


def variants(folder, text):
    return list(homework_course(folder, text).variants(URI))


def has_tied_root(rows):
    first, second, _ = sorted((gain(rows, column) for column in range(3)), reverse=True)
    return first - second < 1e-9


def test_a_tie_is_drawn_again_only_where_an_answer_hangs_on_it(tmp_path):
    def tied(more):
        course = homework_course(tmp_path, homework(30, MIXED, more))
        return sum(map(has_tied_root, tables(course)))

    assert tied(ROOT) == 0
    assert tied("The root asks about {{ t.root.feature }}.") == tied("") > 0  # the gain is the same
    assert tied(ROOT.replace("Which?", "Which?\ntie_rule: true")) == tied("")
    assert tied(ROOT.replace("Which?", "Which?\npredict: true")) == tied("")


def test_a_tied_majority_is_drawn_again(tmp_path):
    text = homework(20, MIXED, number("t.root.prediction == 'yes' and 1 or 2"))
    for page in variants(tmp_path, text):
        assert sum(row[-1] == "yes" for row in rows_of(page)) != 4


def test_a_tie_between_columns_is_drawn_again(tmp_path):
    def ties(rule):
        quiz = '```quiz\nquestion: Which?\nword: "{{ t.least_needed }}"\nwhy: So.\n%s```\n' % rule
        pages = variants(tmp_path, homework(6, f"{MIXED}\ncontrols: [permutation]", quiz))
        ranked = [sorted(page.blocks["t"].built.facts.permutation.values()) for page in pages]
        return sum(own[1] - own[0] < 1e-9 for own in ranked)

    assert ties("tie_rule: true\n") > ties("") == 0


def leaf_counts(rows):
    """Of every tree that some way of settling the ties would grow."""
    gains = {c: gain(rows, c) for c in range(3) if len({row[c] for row in rows}) > 1}
    if len({row[-1] for row in rows}) == 1 or not gains:
        return {1}
    found = set()
    for column in (c for c in gains if gains[c] > max(gains.values()) - 1e-9):
        sides = [[r for r in rows if r[column] == word] for word in {r[column] for r in rows}]
        found |= {a + b for a in leaf_counts(sides[0]) for b in leaf_counts(sides[1])}
    return found


@pytest.mark.parametrize("source", ["t", "t.deep"])
def test_no_way_of_settling_ties_further_down_gives_another_answer(tmp_path, source):
    table = "what_if: {deep: {set: {max_depth: 6}}}"
    free = tables(homework_course(tmp_path, homework(30, table)))
    assert any(len(leaf_counts(rows)) > 1 for rows in free)
    for page in variants(tmp_path, homework(30, table, number(f"{source}.leaves"))):
        assert leaf_counts(rows_of(page)) == {page.blocks["n"].built.spec["answer"]}


@pytest.mark.parametrize(
    "model",
    [
        "algorithm: c4.5\nmin_samples_branch: 1",
        "algorithm: cart",
        "forest: {trees: 3}",
        "boosting: {rounds: 2, method: adaboost}",
        "boosting: {rounds: 2, method: log_loss}",
    ],
)
def test_ties_are_tried_in_every_model(tmp_path, model):
    table = f"```explorer\nid: t\ndata: weather.csv\ntarget: play\nsample: 12\n{model}\n```\n"
    for page in variants(tmp_path, f"---\nvariants: 4\n---\n{table}{number('t.correct')}"):
        block = page.blocks["t"].built
        assert block.drawn.facts(lambda tie: 0).correct == block.facts.correct


def test_a_question_that_always_hangs_on_a_tie_is_told_its_remedy(tmp_path, monkeypatch):
    monkeypatch.setattr("splitlab.course.variants.MAX_DRAWS", 60)
    text = homework(1, "expect: {lead: 0, cuts: {min: 1}}", ROOT)
    [mistake] = mistakes_in(tmp_path / "a", text, FILES)
    assert "Too few draws fit" in mistake
    assert (
        mistakes_in(tmp_path / "b", text.replace("Which?", "Which?\ntie_rule: true"), FILES) == []
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("why: Subtract.", "why: Subtract.\nmistakes: [{answer: 0.2, why: No.}]\ntolerance: 0.05"),
        ("why: Subtract.", 'why: Subtract.\nmistakes: [{answer: "{{ t.gain }}", why: No.}]'),
        ("Your table has {{ t.root.counts.yes }} days of play.", "Work on paper."),
        ("question: Which?", "question: Which of {{ t.root.feature }} and the others?"),
        ("text: wind", "text: the wind"),
        ("sample: 8", "sample: 8\nshow_only: data\nnames: {sky: 天}"),
    ],
)
def test_no_edit_to_words_or_advice_changes_the_data_or_the_order(tmp_path, old, new):
    text = homework(20, MIXED, ROOT)
    before, after = (variants(tmp_path, each) for each in (text, text.replace(old, new)))
    assert old in text
    assert list(map(rows_of, before)) == list(map(rows_of, after))
    orders = [[p.blocks["root"].built.spec["order"] for p in pages] for pages in (before, after)]
    assert orders[0] == orders[1]
    assert len(set(map(tuple, orders[0]))) > 3


def test_a_mistake_is_left_out_of_the_variants_where_it_is_the_answer(tmp_path):
    more = number("t.root.counts.yes", "mistakes: [{answer: 4, why: No.}]\n")
    specs = [p.blocks["n"].built.spec for p in variants(tmp_path, homework(15, MIXED, more))]
    assert {(s["answer"] == 4, len(s["mistakes"])) for s in specs} == {(True, 0), (False, 1)}


def test_the_order_of_choices_follows_from_their_places(tmp_path):
    def order(name, chance):
        def words():
            return "".join(chance.choices("abcdefgh ", k=12)).strip()

        choices = [f"  - {{text: {words()}, right: {at == 0}, why: So.}}\n" for at in range(4)]
        text = f"```quiz\nid: {name}\nquestion: {words()}\nchoices:\n{''.join(choices)}```\n"
        return tuple(render_lesson(tmp_path, text).blocks[name].built.spec["order"])

    assert len({order("q", random.Random(seed)) for seed in range(10)}) == 1
    assert {order(f"q{n}", random.Random(0)).index(0) for n in range(20)} == {0, 1, 2, 3}


@pytest.mark.parametrize(
    ("table", "more", "warning"),
    [
        ("expect: {root: wind}", ROOT, "The answer `wind` is right in 12 of 12 variants."),
        ("", number("t.n"), "The answer `8` is right in 12 of 12 variants."),
        ("", number("t.gain / 100", "tolerance: 0.01\n"), "An answer of 0 passes in 12 of 12"),
        ("", number("0.004", "tolerance: 0.005\n"), "An answer of 0 passes. Lower the"),
        ("", number("2") + ROOT, None),
    ],
)
def test_check_warns_of_what_can_be_guessed(tmp_path, table, more, warning):
    text = homework(12, table or "expect: {gain: {min: 0.1}}", more)
    found = [str(each) for each in guessable(homework_course(tmp_path, text).render())]
    assert [warning in each for each in found] == [True] * bool(warning)


def test_feedback_that_holds_another_answer_is_told_from_a_coincidence(tmp_path):
    leaking = ROOT.replace("why: So.", 'why: "The best gain is {{ t.gain | fixed }}."')
    worked = number("t.impurity", 'solution: "{{ t.root.working }}"\n')
    text = homework(12, "expect: {gain: {min: 0.1}}", leaking + worked)
    edition = homework_course(tmp_path, text).render()
    assert edition.pages[URI].given_away == {
        "gain": [("root", True), ("n", False)],
        "root": [("n", False)],
    }
    [warning] = [each for each in map(str, guessable(edition)) if "feedback" in each]
    assert "The feedback of `root` holds this answer" in warning


def test_a_trees_key_and_a_rubric_give_answers_away_too(tmp_path):
    tree = "```quiz\nid: tree\nquestion: Grow it.\nbuild: t\n```\n"
    essay = '```quiz\nid: essay\nquestion: Why?\nessay: true\nrubric: "{{ t.working }}"\n```\n'
    text = homework(8, "show_only: data\nexpect: {gain: {min: 0.1}}", tree + essay)
    edition = homework_course(tmp_path, text).render()
    assert edition.pages[URI].given_away == {
        "gain": [("tree", False), ("essay", False)],
        "tree": [("essay", False)],
    }
    assert not [each for each in map(str, guessable(edition)) if "is right in" in each]
