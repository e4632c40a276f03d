"""`model.contributions`, as a user of Python calls it."""

from math import exp

import pandas as pd
import pytest

import splitlab
from splitlab.api.errors import FitError
from tests.support.courses import CHECKOUT

PENGUINS = pd.read_csv(CHECKOUT / "lessons/data/penguins.csv").drop(columns="year")
SEXED = PENGUINS.dropna(subset="sex")
pytestmark = pytest.mark.filterwarnings("ignore:.*are gaps")


@pytest.mark.parametrize("rows", [3, len(PENGUINS)])
@pytest.mark.parametrize(
    "options", [{}, {"algorithm": "c4.5"}, {"forest": {"trees": 5}, "missing": "fractional"}]
)
def test_they_add_up_to_the_share_of_the_class(options, rows):
    model, new = splitlab.fit(PENGUINS, target="species", **options), PENGUINS[1 : rows + 1]
    found, base = model.contributions(new, of="Chinstrap"), model.base_value(of="Chinstrap")
    assert list(found[0]) == model.features
    shares = [own[1] for own in model.predict_proba(new)]
    assert [base + sum(own.values()) for own in found] == pytest.approx(shares, abs=1e-9)


@pytest.mark.parametrize(("of", "place"), [("female", 0), ("male", 1)])
def test_under_log_loss_they_add_up_to_the_log_odds(of, place):
    model = splitlab.fit(SEXED, target="sex", boosting={"rounds": 5, "method": "log_loss"})
    odds = [model.base_value(of) + sum(own.values()) for own in model.contributions(SEXED, of=of)]
    shares = [own[place] for own in model.predict_proba(SEXED)]
    assert [1 / (1 + exp(-each)) for each in odds] == pytest.approx(shares)


def test_in_a_regression_they_lead_from_the_mean_to_the_prediction():
    model = splitlab.fit(SEXED, target="body_mass_g", criterion="squared_error")
    mean = SEXED.body_mass_g.mean()
    assert model.base_value() == pytest.approx(mean)
    found = [mean + sum(own.values()) for own in model.contributions(SEXED)]
    assert found == pytest.approx(model.predict(SEXED))
    assert model.contributions(SEXED[:0]) == []
    with pytest.raises(FitError, match="Leave out `of`"):
        model.contributions(SEXED, of="male")


def test_a_class_is_named_as_the_table_has_it():
    table = pd.DataFrame({"x": [1, 2, 3, 4], "y": [2, 2, 2, 10]})
    model = splitlab.fit(table, target="y", criterion="gini")
    assert model.contributions(table[3:], of=10) == [{"x": pytest.approx(0.75)}]
    assert model.contributions(table[3:], of=2) == [{"x": pytest.approx(-0.75)}]
    for of in (None, "ten"):
        with pytest.raises(FitError, match="`of` must name a class: 2, 10"):
            model.contributions(table, of=of)
