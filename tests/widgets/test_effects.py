"""The panels that tell what any model uses: permutation, partial dependence and contributions."""

import re
from itertools import permutations

import pytest

from splitlab.authoring.block import BlockError
from tests.course.support import render_lesson
from tests.widgets.playgrounds import Student, source_of
from tests.widgets.test_tables import do, every_model, explorer, rows_for, text

PANELS = ["permutation", "partial_dependence", "contributions"]


def steps_in(markup):
    """For each column: this order's step, the student's mean, and the Shapley value."""
    cells = re.findall(r'class="sl-step[ "][^>]*>(.*?)<', markup)
    return [cells[at : at + 3] for at in range(0, len(cells), 3)]


@every_model
def test_the_mean_of_all_the_students_orders_is_the_shapley_value(model):
    widget = explorer(
        model, controls=PANELS, open="contributions", noise_columns=1, explained_row=4
    )
    names = [name for name, value in widget.fact("contributions").items() if value]
    assert len(names) > 1
    orders = list(
        permutations(re.findall(r'reveal" data-value="(.*?)"', do(widget, "settle")["panel"]))
    )
    for order in [*orders, orders[0]]:  # one that is tried twice counts once
        do(widget, "contributions.again")
        for name in order:
            panel = do(widget, "contributions.reveal", name)["panel"]
    assert f"Mean of your {len(orders)}" in panel
    assert [mean for _, mean, _ in steps_in(panel)] == [value for _, _, value in steps_in(panel)]
    assert "Your mean" in do(widget, "contributions.step", "1")["panel"]


def test_a_second_press_hides_a_column_and_each_step_is_announced():
    widget = explorer(controls=PANELS, open="contributions", all_orders=False)
    before = do(widget, "settle")["panel"]
    assert "x =\xa0?" in before and steps_in(before) == [["–"] * 3] * 2
    do(widget, "contributions.reveal", "x")
    assert re.fullmatch(
        r"x =\s[\d.]+: [+−][\d.]+\. Share of c: [\d.]+%\.", widget.requests[-1][1][0]
    )
    assert do(widget, "contributions.reveal", "x")["panel"] == before


@pytest.mark.parametrize("typed", ["", "30", "-1", "1.5", "two", "1e999"])
def test_a_row_that_is_not_there_is_refused(typed):
    widget = explorer(controls=PANELS, open="contributions")
    do(widget, "contributions.row", typed)
    assert widget.requests[-1][1][0] == "Type a number from 0 to 29."
    assert widget.state is widget.start


def test_in_a_plot_it_explains_the_selected_point_and_follows_it():
    student = Student(controls=["classes", "contributions"], open="contributions")
    assert "x =\xa05" in student.sees("panel")
    student.drag((19, 8), (20, 9))
    assert "x =\xa020" in student.sees("panel")
    assert "The model asks about no other column." in student.sees("panel")
    student.do("contributions.step", "1")
    assert student.widget.row == 4


@every_model
@pytest.mark.parametrize("panel", PANELS)
def test_nothing_depends_on_the_targets_of_a_sealed_test_set(model, panel):
    options = {"controls": ["held_out", panel], "open": panel, "sealed_test": True}
    options |= {"roles": "t" * 8 + "." * 22}
    rows = rows_for(model)
    others = [[*row[:2], rows[-1][2]] for row in rows[:8]] + rows[8:]
    one, other = (explorer(model, each, **options) for each in (rows, others))
    assert do(one, "settle")["panel"] == do(other, "settle")["panel"]
    assert one.spec["known"][panel] == other.spec["known"][panel]


@pytest.mark.parametrize(
    ("model", "options", "told"),
    [
        ("tree", {}, "memorised"),
        ("tree", {"validation_share": 0.3, "test_share": 0.2}, "(validation)"),
        ("boosting", {"test_share": 0.2}, "(training)"),
        ("boosted regression", {"test_share": 0.2, "sealed_test": True}, "(training)"),
        ("forest", {"validation_share": 0.3}, "(out of bag)"),
    ],
)
def test_shuffling_takes_the_fairest_rows_and_says_which(model, options, told):
    widget = explorer(model, controls=PANELS, open="permutation", **options)
    assert told in text(do(widget, "settle")["panel"])


def test_shuffling_is_about_the_blocks_own_model():
    stump = explorer(max_depth=1, controls=PANELS)
    assert stump.fact("permutation") == {"x": pytest.approx(0.3, abs=0.2), "word": 0}


@every_model
def test_words_are_varied_too_and_stay_text(model):
    widget = explorer(model, controls=PANELS, open="partial_dependence", own_curves=False)
    panel = do(widget, "partial_dependence.column", "word")["panel"]
    assert "&lt;r&gt;" in panel and "<r>" not in panel and "Own curves of" not in panel
    assert widget.fact("own_range") >= widget.fact("mean_range") - 1e-9
    assert "Own curves of 30 rows" in do(widget, "partial_dependence.curves")["panel"]


def test_choices_are_copied_as_source_unless_a_lesson_could_not_name_them(tmp_path):
    widget = explorer(controls=PANELS, noise_columns=1)
    for action, value in [("contributions.row", "7"), ("contributions.class", "a")]:
        do(widget, action, value)
    do(widget, "partial_dependence.column", "noise 1")
    copy = render_lesson(tmp_path, source_of(widget)).blocks["test"].widget
    assert copy.fact("contributions") == widget.fact("contributions")
    assert copy.state["dependence_column"] is None


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"explained_row": 30}, "counts from 0, up to 29"),
        ({"explained_class": "d"}, "must be one of a, b, c"),
        ({"dependence_column": "y"}, "must be one of x, word"),
    ],
)
def test_an_author_is_told_of_a_name_or_row_that_is_not_there(options, told):
    with pytest.raises(BlockError, match=told):
        explorer(controls=PANELS, **options)
