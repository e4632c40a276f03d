"""A lesson, Python and the command take the same options, and refuse the same."""

import json
import random
import shlex

import pytest

import splitlab
from splitlab.cli import main
from tests.course.support import mistakes_in

TABLE = "size,kind,price,class\n" + "".join(
    f"{n % 7},{'abc'[n % 3]},{n * n % 11}.5,{'pq'[n % 7 > 3]}\n" for n in range(20)
)
REGRESSION = {"target": "price", "criterion": "squared_error"}
XGBOOST = {"second_order": True, "method": "log_loss", "rounds": 2}


def flags(options):
    words = []
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        if name in ("forest", "boosting") and isinstance(value, dict):
            words += flags({f"{name}_{key}": inner for key, inner in value.items()})
        elif value is True and name in ("forest", "boosting", "boosting_second_order"):
            words.append(flag)
        elif value is False:
            words.append("--no-" + flag[2:])
        elif isinstance(value, dict):
            words.append(f"{flag}=" + ", ".join(f"{key}: {inner}" for key, inner in value.items()))
        else:
            words.append(f"{flag}=" + (",".join(value) if isinstance(value, list) else str(value)))
    return words


@pytest.fixture
def verdicts(tmp_path, capsys):
    """Each interface's message, which is empty if it takes the options."""

    def of(options):
        options = {"target": "class"} | options
        lines = "".join(f"{name}: {json.dumps(value)}\n" for name, value in options.items())
        block = f"```explorer\nid: it\ndata: data/t.csv\n{lines}```\n"
        lesson = " ".join(mistakes_in(tmp_path, block, {"data/t.csv": TABLE}))
        path, python = str(tmp_path / "lessons/data/t.csv"), ""
        try:
            splitlab.fit(path, **options)
        except ValueError as error:
            python = str(error)
        try:
            failed = main(["fit", path, *flags(options)])
        except SystemExit as stop:
            failed = stop.code
        printed = capsys.readouterr().err
        return lesson, python, printed if failed else ""

    return of


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"noise_seed": 3}, "needs"),
        ({"sample_seed": 3}, "needs a"),
        ({"sample": 21}, "only 20 rows"),
        ({"sample": 0}, "sample"),
        ({"features": ["size"], "exclude": ["kind"]}, "exclude"),
        ({"features": ["weight"]}, "weight"),
        ({"features": ["class"]}, "class"),
        ({"target": "weight"}, "weight"),
        ({"layout": "round"}, "top_down"),
        ({"max_depth": 31}, "30"),
        ({"max_depth": 2.5}, "depth"),
        ({"min_gain": -1}, "gain"),
        ({"criterion": "bits"}, "gini"),
        ({"forest": True, "boosting": True}, "two models"),
        ({"forest": {"trees": 2, "show": 3}}, "no such tree"),
        ({"forest": {"show": 26}}, "at most 25"),
        ({"forest": {"trees": 0}}, "trees"),
        ({"forest": {"columns": 0}}, "sqrt"),
        ({"forest": {"columns": True}}, "sqrt"),
        ({"forest": True, "pruned": ["yes"]}, "follows one tree"),
        ({"boosting": True, "criterion": "gini"}, "Boosting uses"),
        ({"boosting": XGBOOST, "target": "kind"}, "two classes, and here are 3"),
        ({"boosting": XGBOOST, "branches": "multiway"}, "one word against the rest"),
        ({"boosting": XGBOOST, "algorithm": "cart"}, "one word against the rest"),
        ({"boosting": XGBOOST, "missing": "fractional"}, "each gap down one branch"),
        ({"boosting": XGBOOST | {"method": "adaboost"}}, "gradient boosting"),
        ({"boosting": XGBOOST | {"gamma": -1}}, "gamma"),
        ({"boosting": {"method": "log_loss", "gamma": 1}}, "it needs gradient boosting with"),
        ({"pruned": ["yes"]}, "no question at"),
        ({"pruning": "pre"}, "validation rows"),
        ({"test_share": 0.6, "validation_share": 0.6}, "the two shares"),
        ({"roles": "t" * 20}, "No row is left"),
        ({"folds": 3, "fold": 4}, "fold"),
        ({"class_weight": {"r": 2}}, "no class"),
        ({"positive_class": "r"}, "p or q"),
        ({"target": "kind", "decision_threshold": 0.3}, "two classes, not 3"),
        ({"by_hand": {"root": "weight <= 3"}}, "no column"),
        (REGRESSION | {"label_noise": 0.1}, "needs classes"),
        (REGRESSION | {"class_weight": "balanced"}, "needs classes"),
        (REGRESSION | {"algorithm": "c4.5"}, "counts wrong classes"),
    ],
    ids=str,
)
def test_all_refuse_for_the_same_reason(verdicts, options, words):
    for message in verdicts(options):
        assert words in message


@pytest.mark.parametrize(
    "options",
    [
        {"noise_seed": 3, "noise_columns": 1},
        {"sample": 20, "sample_seed": 3},
        {"pruned": "root"},
        {"by_hand": True},
        {"boosting": XGBOOST | {"second_order": False}},
        {"boosting": XGBOOST, "class_weight": "balanced", "ccp_alpha": 0.01, "folds": 2},
        {"boosting": XGBOOST, "pruning": "reduced_error", "validation_share": 0.3},
        REGRESSION | {"class_weight": "none"},
    ],
    ids=str,
)
def test_all_accept(verdicts, options):
    assert verdicts(options) == ("", "", "")


VALUES = {
    "algorithm": ["id3", "c4.5", "cart"],
    "boosting": [True, {"method": "adaboost"}, {"method": "log_loss", "rounds": 2}],
    "by_hand": [{"root": "size <= 2"}, {"root": "kind"}],
    "ccp_alpha": [0.1],
    "class_weight": ["none", "balanced", {"p": 2}],
    "criterion": ["gini", "gain_ratio"],
    "decision_threshold": [0.4],
    "fold": [1, 6],
    "folds": [2, 30],
    "forest": [{"trees": 2}, {"trees": 2, "show": 2}],
    "label_noise": [0.1],
    "max_depth": [0, 2],
    "noise_seed": [1],
    "pruned": [["root"], ["no no"]],
    "pruning": ["none", "pre", "pessimistic"],
    "row_id": ["by_class"],
    "sample": [2, 10],
    "split_seed": [1],
    "test_share": [0.5],
    "validation_share": [0.4],
}


@pytest.mark.parametrize("seed", range(60))
def test_any_options_together_get_one_verdict(verdicts, seed):
    chance = random.Random(seed)
    options = {name: chance.choice(VALUES[name]) for name in chance.sample(sorted(VALUES), 3)}
    options |= REGRESSION if seed % 3 == 0 else {}
    found = verdicts(options)
    assert len(set(map(bool, found))) == 1, (shlex.join(flags(options)), found)
