import random
import re
from xml.etree import ElementTree

import pytest

from splitlab.drawing.chart import Chart, Scale, scale_around
from splitlab.drawing.text import text_width
from tests.support.runtimes import run_everywhere


def depth_chart():
    return Chart("Accuracy", Scale("depth", 0, 8, whole=True), Scale("right", 0.5, 1, percent=True))


def texts(chart):
    return [element.text for element in ElementTree.fromstring(chart.markup()).iter("text")]


def test_values_map_onto_the_plot_area_and_stay_inside_it():
    chart = depth_chart()
    left, top, width, height = chart.box
    assert chart.at(0, 0.5) == chart.at(-3, 0) == (left, top + height)
    assert chart.at(8, 1) == (left + width, top)
    assert chart.at(4, 0.75) == (left + width / 2, top + height / 2)


def test_ticks_read_as_whole_numbers_and_percentages():
    assert {"50%", "70%", "100%", "0", "8"} <= set(texts(depth_chart()))
    assert [text for _, text in Scale("", 0, 2, whole=True).ticks(8)] == ["0", "1", "2"]


def test_series_differ_in_more_than_colour():
    chart = depth_chart()
    for name in "abcd":
        chart.line(name, [(0, 0.5), (8, 1)])
    lines = chart.pieces()[1:]
    assert len({re.search('dasharray="(.*?)"', line)[1] for line in lines}) == 4
    assert len({re.search('"sl-marks" d="(.*?)"', line)[1] for line in lines}) == 4
    assert [key.tail for key in ElementTree.fromstring(chart.legend()).iter("svg")] == list("abcd")


def test_steps_hold_each_value_until_the_next():
    chart = depth_chart()
    chart.line("", [(0, 1), (8, 0.5)], steps=True)
    assert "M%.1f %.1fH%.1fV%.1f" % (chart.at(0, 1) + chart.at(8, 0.5)) in chart.markup()
    assert chart.legend() == ""


def test_bars_of_two_series_never_overlap():
    chart = Chart("", Scale("", names=list("abcdefgh")), Scale("", -1, 1))
    chart.bars("one", [(k, 0.5) for k in range(8)])
    chart.bars("two", [(k, -0.5) for k in range(8)])
    found = re.findall(r"M([\d.]+) ([\d.]+)V[\d.]+h([\d.]+)", "".join(chart.pieces()))
    spans = sorted((float(x), float(x) + float(width)) for x, _, width in found)
    assert len(spans) == 16
    assert all(before[1] < after[0] for before, after in zip(spans, spans[1:]))
    assert {float(base) for _, base, _ in found} == {chart.at(0, 0)[1]}


def test_a_marker_rings_the_points_at_its_x():
    chart = depth_chart()
    chart.line("a", [(2, 0.6), (3, 0.7)])
    chart.marker(3, "depth 3")
    assert re.findall(r'cx="(.*?)" cy="(.*?)"', chart.markup()) == [
        tuple("%.1f" % value for value in chart.at(3, 0.7))
    ]


def test_texts_stay_text():
    odd = '<&">'
    chart = Chart(odd, Scale(odd, names=[odd]), Scale(odd))
    chart.bars(odd, [(0, 1)])
    chart.marker(0, odd)
    assert texts(chart).count(odd) == 4
    assert ElementTree.fromstring(chart.markup())[0].get("aria-label") == odd


def test_values_that_differ_only_by_rounding_get_the_scale_of_one_value():
    assert scale_around("y", [0.1 + 0.2, 0.3]).ticks(5) == scale_around("y", [0.3]).ticks(5)


def test_a_scale_around_shares_stays_between_nothing_and_all():
    scale = scale_around("", [0, 0.4, 1], percent=True)
    assert (scale.low, scale.high) == (0, 1)


@pytest.mark.parametrize("seed", range(40))
def test_tick_labels_never_collide_at_any_scale(seed):
    rng = random.Random(seed)
    centre, spread = rng.choice([0, 1, -1e6, 1e9]), 10 ** rng.uniform(-3, 6)
    values = [centre + spread * rng.random() for _ in range(rng.choice([1, 2, 50]))]
    chart = Chart("", scale_around("", values), scale_around("", values))
    chart.line("a", list(zip(values, values)))
    labels = list(ElementTree.fromstring(chart.markup()).iter("text"))
    row = [e for e in labels if float(e.get("y")) == chart.box[1] + chart.box[3] + 16]
    assert row
    for a, b in zip(row, row[1:]):
        gap = float(b.get("x")) - float(a.get("x"))
        assert gap >= (text_width(a.text) + text_width(b.text)) / 2


@pytest.mark.slow
def test_every_runtime_draws_the_same():
    printed = run_everywhere(
        """
        from splitlab.drawing.chart import Chart, scale_around
        for size in (3, 8, 16, 40):
            points = [(k, (k * 7 % 16) / 16) for k in range(size)]
            x = scale_around("x", [0, size], whole=True)
            chart = Chart("", x, scale_around("y", [y for _, y in points], percent=True))
            chart.line("a", points, steps=size > 8)
            chart.bars("b", points)
            chart.bars("c", points)
            chart.marker(2, "花瓣")
            print(chart.markup())
        times = scale_around("x", [1.7e12, 1.7e12 + 900])
        print(Chart("", times, scale_around("y", [0.1 + 0.2, 0.3])).markup())
        """
    )
    assert printed["cpython"].count("<div") == 9
    assert printed["cpython"] == printed["micropython"] == printed["pyodide"]
