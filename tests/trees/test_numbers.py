import math
import random
import statistics

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from splitlab.trees.numbers import (
    _decimal,
    _whole_decimal,
    exact,
    fixed,
    percent,
    rounded,
    short,
    to_places,
)
from splitlab.trees.random_state import RandomState


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (fixed(0.0625), "0.063"),
        (fixed(0.06249999999999999), "0.063"),
        (fixed(-0.0001), "0.000"),
        (fixed(-12.5, 0), "-13"),
        (short(15.55), "15.55"),
        (short(999999.7), "1000000"),
        (short(0.000012345678), "0.0000123457"),
        (short(-1.5e-9), "-1.5e-9"),
        (short(2e22), "2e22"),
        (to_places(1e9 + 0.25, 2), "1000000000.25"),
        (to_places(3.14159, 2), "3.14"),
        (percent(0.999), "99%"),
        (percent(0.001), "1%"),
        (percent(1), "100%"),
    ],
)
def test_worked_examples(text, expected):
    assert text == expected


@settings(derandomize=True, max_examples=300)
@given(st.floats(allow_nan=False, allow_infinity=False))
def test_exact_text_reads_back(value):
    assert float(exact(value)) == value


def test_rounding_gives_the_nearest_float_to_the_decimal():
    assert [rounded(0.1 + 0.2, 2), rounded(1250.0, -2), rounded(-0.004, 2)] == [0.3, 1300, 0]


def test_neighbouring_seeds_give_unrelated_even_streams():
    firsts = [RandomState(7, seed).uniform() for seed in range(2000)]
    assert statistics.mean(firsts) == pytest.approx(0.5, abs=0.02)
    assert abs(statistics.correlation(firsts[1:], firsts[:-1])) < 0.06
    chance = RandomState(1)
    assert statistics.stdev(chance.bell() for _ in range(2000)) == pytest.approx(1, abs=0.05)
    assert sorted(chance.order(50)) == list(range(50)) != chance.order(50)


def test_floats_give_the_digits_that_whole_numbers_do():
    chance = random.Random(0)
    for _ in range(20_000):
        digits, figures = chance.randint(1, 8), chance.randint(1, 10)
        units = chance.choice([chance.randrange(1, 10**figures), 10**figures - 5, 10**figures])
        value = units * 10.0 ** chance.randint(-18, 3)
        value = chance.choice([value, math.nextafter(value, 0), value * chance.random() or 1])
        assert _decimal(value, digits) == _whole_decimal(value, digits), (value, digits)
