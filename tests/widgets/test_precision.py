"""A score has the digits that its lesson needs, and a chart's axis the range that its curves do."""

import random
import re

import pytest

from splitlab.drawing.chart import Scale, parting
from splitlab.features.validation.charts import size_chart
from splitlab.ui.claims import holds
from splitlab.ui.scores import Precision, score_text
from tests.widgets.playgrounds import Student

MOONS = {"generate": {"shape": "moons", "n": 120, "noise": 4}, "validation_share": 0.4}


def with_bounds(*bounds):
    return Precision({"goal": {"score_bounds": list(bounds)}})


@pytest.mark.parametrize(
    ("precision", "regression", "score", "text"),
    [
        (Precision({}), False, 0.917, "92%"),
        (with_bounds(1), False, 0.917, "92%"),
        (with_bounds(1), False, 0.999, "99.9%"),
        (with_bounds(0.92), False, 0.917, "91.7%"),
        (with_bounds(0.92), False, 0.9196, "91.96%"),
        (with_bounds(0.92), False, 0.92, "92.0%"),
        (with_bounds(0.92), False, 1.0, "100%"),
        (Precision({"score_decimals": 1}), False, 0.9998, "99.98%"),
        (with_bounds(12.5), True, 12.54, "12.54"),
        (with_bounds(12.5), True, 13.54, "13.5"),
    ],
)
def test_the_digits_of_a_score(precision, regression, score, text):
    assert score_text(regression, score, precision=precision) == text


def test_a_printed_score_meets_a_goal_just_if_the_score_does():
    chance = random.Random(0)
    for _ in range(2000):
        bound, rows = chance.randrange(1, 1000) / 1000, chance.randrange(1, 5000)
        score = min(max(round(bound * rows) + chance.randint(-2, 2), 0), rows) / rows
        shown = float(score_text(False, score, precision=with_bounds(bound))[:-1]) / 100
        for claim in ({"min": bound}, {"max": bound}):
            assert holds(claim, shown) == holds(claim, score), (bound, score)


def test_footer_and_panels_follow_the_goal_or_the_author():
    challenge = {"task": "Go.", "goal": {"accuracy": {"min": 0.99}}, "solution": {"max_depth": 12}}
    for options, form in [({}, ""), (challenge, r"\.\d"), ({"score_decimals": 2}, r"\.\d\d")]:
        for panel in ("held_out", "depth_chart", "compare_models"):
            student = Student(
                **MOONS, **options, max_depth=1, controls=["depth", panel], open=panel
            )
            for part in ("status", "panel"):
                words = re.sub(r"<svg.*?</svg>|<label.*?</label>|<[^>]*>", " ", student.sees(part))
                scores = re.findall(r"[\d.]+%", words)
                assert scores and all(re.fullmatch(rf"\d+{form}%", s) for s in scores), words


def chart_of(training, validation, regression=False):
    lines = [["training", training], ["validation", validation]]
    curves = {"regression": regression, "errors": [], "lines": lines, "baseline": validation[0]}
    return size_chart("", Scale("", 0, len(training) - 1), range(len(training)), curves)


def test_the_fall_from_the_baseline_runs_off_the_chart_and_leaves_no_false_mark():
    training = [0.63, 0.905, 0.91, 0.967, 0.98, 0.99, 1, 1, 1]
    chart = chart_of(training, [0.63, 0.875, 0.867, 0.915, 0.925, 0.927, 0.917, 0.917, 0.917])
    assert (chart.y.low, chart.y.high) == (0.85, 1)
    chart.marker(0)
    assert "baseline" not in chart.legend()
    assert "M%.1f %.1f" % chart.at(0, 0.63) not in chart.markup()
    assert "<circle" not in chart.markup()


def test_a_curve_that_stays_at_the_baseline_keeps_it_in_sight():
    chart = chart_of(
        [0.5, 0.6, 0.7, 0.8, 0.9, 1, 1, 1], [0.5, 0.48, 0.55, 0.45, 0.5, 0.5, 0.5, 0.5]
    )
    assert "baseline" in chart.legend()


def test_the_axis_holds_the_best_score_and_the_last_three_quarters_of_any_curves():
    chance = random.Random(1)
    for _ in range(300):
        size, regression = chance.randint(1, 30), chance.random() < 0.5
        curves = [sorted(chance.random() for _ in range(size)) for _ in range(2)]
        curves = [curve[::-1] if regression else curve for curve in curves]
        curves[1] = [min(score + chance.random() / 10, 1) for score in curves[1]]
        axis = chart_of(*curves, regression).y
        assert axis.holds((min if regression else max)(curves[1]))
        assert all(axis.holds(score) for curve in curves for score in curve[size // 4 :])
    assert parting([[9, 5, 3, 2, 1, 1, 1, 1]]) == 0
