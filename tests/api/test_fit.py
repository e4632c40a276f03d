import gc
import json
import shlex
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import splitlab
from splitlab.api import catalogue
from splitlab.blocks.explorer.options import ExplorerBlock
from splitlab.cli import main
from splitlab.experiment.models.forest import ForestModel
from splitlab.features.registry import all_features
from splitlab.trees.export import as_json
from splitlab.ui.features import CURVE, PLANE, PLOT
from splitlab.ui.widget import create

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
DATA = Path(__file__).parents[2] / "lessons" / "data"
PENGUINS = DATA / "penguins.csv"
SMALL = {
    "colour": ["red", "red", "blue", "blue", "green", None],
    "size": [1, 2, 3, None, 5, 6],
    "good": [1, 1, 0, 0, 0, 0],
}


@pytest.fixture(scope="module")
def frame():
    return pd.read_csv(PENGUINS)


@pytest.mark.parametrize(
    ("target", "options", "flags"),
    [
        ("species", {}, ""),
        ("sex", {"criterion": "gini", "ccp_alpha": 0.01}, "--criterion gini --ccp-alpha .01"),
        ("species", {"forest": {"trees": 3, "columns": 2}}, "--forest-trees 3 --forest-columns 2"),
        ("body_mass_g", {"boosting": {"rounds": 2}}, "--boosting-rounds=2"),
        ("sex", {"test_share": 0.3, "noise_columns": 1}, "--test-share .3 --noise-columns 1"),
        ("species", {"pruned": ["yes", "no"]}, "--pruned=yes,no"),
    ],
)
def test_a_path_a_frame_a_dict_and_the_command_agree(frame, capsys, target, options, flags):
    words = [word.replace("_", " ") for word in flags.split()]
    assert main(["fit", str(PENGUINS), "--target", target, "--format", "json", *words]) == 0
    printed = json.loads(capsys.readouterr().out)
    for table in (PENGUINS, str(PENGUINS), frame, frame.to_dict("list"), frame.to_dict("records")):
        assert splitlab.fit(table, target=target, **options).to_json() == printed


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({"algorithm": "c4.5"}, "--algorithm c4.5"),
        (
            {"algorithm": "c4.5", "pruning": None, "max_depth": 3},
            "--algorithm=c4.5 --pruning=none --max-depth=3",
        ),
        (
            {"algorithm": "id3", "sample": 40, "sample_seed": 2},
            "--algorithm id3 --sample 40 --sample-seed 2",
        ),
        (
            {"algorithm": "cart", "class_weight": {"Gentoo": 3}},
            "--algorithm cart --class-weight Gentoo=3",
        ),
        ({"criterion": "gain_ratio"}, "--criterion gain_ratio"),
        ({"pruning": "pre", "validation_share": 0.3}, "--pruning pre --validation-share .3"),
        ({"boosting": {"method": "adaboost"}}, "--boosting-method adaboost"),
        ({"forest": {"trees": 3}, "branches": "subsets"}, "--forest-trees 3 --branches subsets"),
        (
            {"by_hand": {"root": "island = Dream", "no": "year <= 2008"}},
            "--by-hand 'root: island = Dream, no: year <= 2008'",
        ),
    ],
)
def test_a_block_gives_the_same_trees(frame, capsys, options, flags):
    known = frame.astype(object).where(frame.notna(), None)
    table = {"columns": list(frame), "rows": known.values.tolist(), "target": "species"}
    block = ExplorerBlock.model_validate({"id": "t"} | table | options)
    context = SimpleNamespace(
        report=pytest.fail, seed=lambda written, limit: written, cached=lambda _, make: make()
    )
    members = create("explorer", block.build(context).spec).finished().model.members
    found = splitlab.fit(PENGUINS, "species", **options).to_json()
    assert found.get("trees", [found]) == [as_json(tree) for tree in members]
    main(["fit", str(PENGUINS), "--target", "species", "--format", "json", *shlex.split(flags)])
    assert json.loads(capsys.readouterr().out) == found


def test_boostings_json_holds_all_of_its_prediction():
    model = splitlab.fit({"x": [1, 2], "y": [2, 6]}, "y", boosting={"rounds": 1})
    found = model.to_json()
    step = found["options"]["learning_rate"] * found["trees"][0]["left"]["prediction"]
    assert model.predict({"x": [0]}) == [found["start"][0] + step] == [3.4]


def test_no_depth_is_no_limit_as_in_scikit_learn(frame):
    assert splitlab.fit(frame, "sex", max_depth=None).scores()["training"]["accuracy"] == 1


def test_shares_are_in_the_order_of_the_classes():
    model = splitlab.fit({"x": [1, 1, 1, 1], "y": [2, 10, 10, 10]}, "y")
    assert (model.classes, model.predict_proba({"x": [1]})) == ([2, 10], [[0.25, 0.75]])
    model = splitlab.fit(SMALL, "good", max_depth=0, positive_class=1, decision_threshold=0.3)
    assert model.predict(SMALL) == [1] * 6


def test_every_option_of_a_stage_is_there_unless_it_needs_a_plot():
    known = catalogue.settings_by_option()
    for kind in all_features():
        for setting in [s for stage in kind.stages for s in stage.settings if s.option]:
            assert setting.option in known or {PLOT, PLANE, CURVE} & set(kind.needs)
    assert "engineered" not in known


def test_predictions_are_the_callers_own_labels():
    model = splitlab.fit(SMALL, "good")
    assert model.predict(SMALL) == SMALL["good"]
    assert model.classes == [0, 1]


def test_columns_are_found_by_name_and_every_row_gets_an_answer():
    model = splitlab.fit(SMALL, "good")
    new = {"Size": [None, "1.5", 9], "other": [None] * 3, "colour": [None, "red", "mauve"]}
    assert model.predict(new) == [0, 1, 0]
    assert model.predict({"colour": [], "size": []}) == []
    assert model.predict([["red", 1]]) == model.predict([{"colour": "red", "size": 1}]) == [1]


def test_a_column_of_categories_stays_one(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("grade,region,y\n1,NA,a\n2,EU,b\n3,NA,a\n2,NA,b\n3,EU,a\n")
    model = splitlab.fit(path, "y", categorical="grade", keep={"region": "NA"})
    assert model.to_json()["category"] == "2"
    assert model.predict(path) == list("ababa")
    assert model.predict(pd.DataFrame({"grade": [2, np.nan, 1], "region": "NA"})) == list("baa")
    frame = pd.DataFrame({"grade": pd.Categorical([1, 2, 3]), "y": list("aba")})
    assert splitlab.fit(frame, "y").to_json()["category"] == "2"


def test_a_model_predicts_what_it_scores(frame):
    for options in ({}, {"forest": {"trees": 5}}, {"boosting": {"method": "log_loss"}}):
        model = splitlab.fit(frame, "species", max_depth=2, **options)
        right = (frame["species"] == model.predict(PENGUINS)).mean()
        assert model.scores()["training"]["accuracy"] == pytest.approx(right)


def test_a_forest_takes_no_votes_until_it_is_asked(frame, monkeypatch):
    monkeypatch.setattr(ForestModel, "voting", None)
    assert (
        len(splitlab.fit(frame, "species", forest={"trees": np.int64(3)}).to_json()["trees"]) == 3
    )


def test_scores_stand_beside_their_baselines(frame):
    scores = splitlab.fit(frame, "species", max_depth=0, test_share=0.25, folds=4).scores()
    assert [scores[name]["rows"] for name in ("training", "test", "folds")] == [258, 86, 258]
    assert all(figures["accuracy"] == figures["baseline"] for figures in scores.values())
    assert len(scores["folds"]["each"]) == 4


def test_rows_are_held_out_of_a_table_too_long_for_a_page():
    table = {"x": list(range(12_000)), "y": ["a", "b", "b"] * 4000}
    assert splitlab.fit(table, "y", max_depth=0, test_share=0.5).to_json()["n"] == 6000


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"max_dept": 2}, "Did you mean `max_depth`"),
        ({"max_depth": "3"}, "`max_depth` must be a whole number from 0 up to 30"),
        ({"forest": {"trees": 0}}, "`forest.trees` must be"),
        ({"forest": {"tres": 5}}, "Did you mean `forest.trees`"),
        ({"forest": 5}, "True, or a dict"),
        ({"forest": {"trees": 2, "show": 3}}, "at most 2"),
        ({"forest": True, "boosting": True}, "two models"),
        ({"forest": True, "pruned": ["yes"]}, "follows one tree"),
        ({"boosting": True, "criterion": "gini"}, "Boosting uses"),
        ({"criterion": "bits"}, "must be one of"),
        ({"test_share": 0.6, "validation_share": 0.6}, "the two shares"),
        ({"pruning": "pre"}, "give a `validation_share`"),
        ({"class_weight": {2: 5}}, "no class `2`"),
        ({"by_hand": {"root": "weight <= 3"}}, "no column `weight`"),
        ({"by_hand": 3}, "`by_hand` does not take"),
        ({"sample": 7}, "at most 6"),
        ({"decision_threshold": 30}, "from 0 up to 1"),
        ({"target": "colour", "decision_threshold": 0.3}, "needs two classes, not 3"),
        ({"roles": 5}, "`roles` does not take"),
        ({"roles": "tttttt"}, "No row is left"),
        ({"engineered": "sum"}, "only in a lesson"),
        ({"features": ["color"]}, "Did you mean “colour”"),
        ({"target": "colour", "criterion": "squared_error"}, "criterion='entropy'"),
        ({"target": [1, 0]}, "name of the column"),
        ({"table": np.zeros((2, 2))}, "not this ndarray"),
        ({"table": {"x": 1, "good": 2}}, "list of values"),
        ({"table": {"x": [1], "good": [1, 2]}}, "differ in length"),
    ],
)
def test_a_mistake_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        splitlab.fit(**{"table": SMALL, "target": "good"} | options)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({"colour": ["red"]}, "no column “size”"),
        ({"colour": ["red"], "size": ["big"]}, "“big”"),
        ([[1, 2, 3]], "a list of colour, size"),
    ],
)
def test_unfit_rows_are_named(table, message):
    with pytest.raises(ValueError, match=message):
        splitlab.fit(SMALL, "good").predict(table)


def test_rows_that_are_left_out_are_told_of():
    with pytest.warns(UserWarning, match="1 row has no “y”"):
        splitlab.fit({"x": [1, 2, 3], "y": ["a", None, "b"]}, "y")


def test_saving(tmp_path, monkeypatch):
    model = splitlab.fit(SMALL, "good", names={"colour": "<颜色>"})
    for ending, start in (("pdf", b"%PDF"), ("PNG", b"\x89PNG"), ("svg", b"<svg"), ("json", b"{")):
        model.save(tmp_path / f"tree.{ending}")
        assert (tmp_path / f"tree.{ending}").read_bytes().startswith(start)
    assert "<颜色>" in "".join(ElementTree.parse(tmp_path / "tree.svg").getroot().itertext())
    with pytest.raises(ValueError, match="must end in"):
        model.save(tmp_path / "tree.jpg")
    monkeypatch.setitem(sys.modules, "cairosvg", None)
    with pytest.raises(ValueError, match=r"splitlab\[pictures\]"):
        model.save(tmp_path / "tree.pdf")
    assert (tmp_path / "tree.pdf").read_bytes().startswith(b"%PDF")


def test_nothing_heavy_is_imported():
    script = """
import sys, splitlab
print([name for name in sys.modules if name.startswith("splitlab.")])
table = {"x": [1, 2, 3, 4], "y": list("aabb")}
splitlab.fit(table, "y")
print("splitlab.features" in sys.modules)
model = splitlab.fit(table, "y", forest=True, folds=2)
model.predict(table), model.scores(), model._repr_svg_()
print({"numpy", "pydantic", "mkdocs", "jinja2", "pandas"} & set(sys.modules))
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.splitlines() == ["[]", "False", "set()"]


def test_a_fit_leaves_the_garbage_collector_as_it_was():
    before = gc.get_threshold()
    splitlab.fit({"x": [1, 2, 3], "y": ["a", "b", "a"]}, "y", forest={"trees": 2})
    assert gc.get_threshold() == before
