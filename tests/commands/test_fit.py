import itertools
import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from splitlab.cli import main
from splitlab.commands import fit as command

DATA = Path(__file__).parents[2] / "lessons" / "data"
MUSHROOMS = [str(DATA / "mushrooms.csv"), "--target", "Class"]
PENGUINS = [str(DATA / "penguins.csv"), "--target"]


@pytest.fixture
def fit(capsys):
    def run(*words, status=0):
        assert main(["fit", *words]) == status
        return capsys.readouterr()

    return run


def test_text(fit):
    out, err = fit(*MUSHROOMS)
    assert out.startswith("solitary = yes?")
    assert err == ""


def test_json(fit):
    tree = json.loads(fit(*MUSHROOMS, "--format", "json").out)
    assert tree["gain"] == pytest.approx(0.2780719051126377)
    assert [tree[side]["feature"] for side in ("left", "right")] == ["brown_cap", "tapering_stalk"]


def test_names_stay_text_in_python_and_svg(fit, tmp_path):
    path = tmp_path / "odd.csv"
    path.write_text('"a""],<&",class\n1,"<b>"""\n2,花瓣\\\n', encoding="gbk")
    words = [str(path), "--target", "class", "--features", 'a"],<&', "--format"]
    scope = {}
    exec(fit(*words, "python").out, scope)
    assert [scope["predict"]({'a"],<&': value}) for value in (1, 2)] == ['<b>"', "花瓣\\"]
    assert '<b>"' in "".join(ElementTree.fromstring(fit(*words, "svg").out).itertext())


@pytest.mark.parametrize(
    ("criterion", "impurity"), [("entropy", 1), ("gini", 0.5), ("misclassification", 0.5)]
)
def test_criteria(fit, criterion, impurity):
    out = fit(*MUSHROOMS, "--criterion", criterion, "--format", "json").out
    assert json.loads(out)["impurity"] == impurity


def test_regression_with_its_notes_on_stderr(fit):
    out, err = fit(*PENGUINS, "body_mass_g", "--criterion", "squared_error", "--format", "json")
    assert json.loads(out)["prediction"] == pytest.approx(4201.754386)
    assert "2 rows have no “body_mass_g”" in err


@pytest.mark.parametrize("stop", ["--max-depth=0", "--min-samples-leaf=6", "--min-gain=0.3"])
def test_each_limit_can_stop_at_the_root(fit, stop):
    assert "feature" not in json.loads(fit(*MUSHROOMS, stop, "--format", "json").out)


def test_features(fit):
    out = fit(*MUSHROOMS, "--features", "brown_cap, tapering_stalk").out
    assert out.startswith("tapering_stalk")
    assert "solitary" not in out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["nowhere.csv", "--target", "a"], "nowhere.csv"),
        ([*MUSHROOMS, "--max-depth", "-1"], "--max-depth must be"),
        ([*MUSHROOMS, "--min-gain", "nan"], "--min-gain must be"),
        ([*MUSHROOMS, "--delimiter", "ab"], "one character"),
        ([*MUSHROOMS, "--encoding", "hex"], "no encoding"),
        ([*PENGUINS, "bill_length_mm"], "--criterion squared_error"),
    ],
)
def test_bad_input_gets_a_message_and_no_tree(fit, words, message):
    out, err = fit(*words, status=1)
    assert out == ""
    assert message in err


def test_long_work_shows_progress(fit, monkeypatch):
    monkeypatch.setattr(command.time, "monotonic", itertools.count(step=5).__next__)
    assert "10 of 10 rows are in a leaf" in fit(*MUSHROOMS).err


def test_the_tree_goes_to_a_file_in_the_format_of_its_name(fit, tmp_path):
    table, tree = tmp_path / "瓜.csv", tmp_path / "tree.json"
    table.write_text("编号,色泽,好瓜\n1,青绿,是\n2,浅白,否\n", "utf-8")
    words = [str(table), "--target", "好瓜", "-o"]
    assert fit(*words, str(tree)).out == ""
    assert json.loads(tree.read_text("utf-8"))["feature"] == "色泽"
    fit(*words, str(tree), "--format", "text", "--features", "编号")
    assert tree.read_text("utf-8").startswith("编号 ≤ 1.5")
    assert "would replace the table" in fit(*words, str(table), status=1).err
    assert "tree.svg" in fit(*words, str(tmp_path / "absent" / "tree.svg"), status=1).err


def test_standard_input_is_fitted_without_a_heavy_import():
    script = (
        "import sys; from splitlab.cli import main; main(['fit', '-', '--target', 'c']);"
        "print({'numpy', 'pydantic', 'mkdocs', 'jinja2', 'chardet'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", script], input=b"x,c\n1,a\n", capture_output=True)
    assert done.stdout.decode().splitlines() == ["a  (1 row)", "set()"]


def test_exclude_is_the_other_columns_as_features(fit):
    rest = fit(*MUSHROOMS, "--features", "brown_cap,tapering_stalk").out
    assert fit(*MUSHROOMS, "--exclude", "Solitary, class", "--categorical", "solitary").out == rest
    assert "Did you mean “solitary”?" in fit(*MUSHROOMS, "--exclude", "solitry", status=1).err


def test_scores_follow_the_text_and_keep_out_of_json(fit):
    words = [*PENGUINS, "species", "--max-depth", "1", "--test-share", "0.25", "--folds", "3"]
    out = fit(*words).out
    assert out in (DATA.parents[1] / "docs/manual/reference/command-line.md").read_text("utf-8")
    as_json = fit(*words, "--format", "json")
    assert json.loads(as_json.out)["n"] == 258
    assert as_json.err.endswith(out.partition("\n\n")[2])
    assert "baseline" in fit(*MUSHROOMS, "--scores").out


def test_a_forest_as_text_and_as_a_picture(fit, tmp_path):
    out = fit(*MUSHROOMS, "--forest").out
    assert out.startswith("A forest of 25 trees.")
    assert "out of bag" in out
    fit(*MUSHROOMS, "--forest-show", "2", "--forest", "-o", str(tmp_path / "t.svg"))
    assert "Tree 2 of 25 in a forest that predicts class" in (tmp_path / "t.svg").read_text("utf-8")
    fit(*MUSHROOMS, "-o", str(tmp_path / "t.png"))
    assert (tmp_path / "t.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--forest-trees 0", "--forest-trees must be"),
        ("--forest --boosting", "--forest and --boosting are two models"),
        ("--forest --format python", "for one tree"),
        ("--pruning pre", "--pruning pre is judged on validation rows"),
        ("--format pdf", "Add -o"),
        ("--folds 3 --fold 4", "only 3 folds"),
    ],
)
def test_flags_that_cannot_work(fit, flags, message):
    assert message in fit(*MUSHROOMS, *flags.split(), status=1).err


def test_a_threshold_brings_precision_recall_and_the_areas(fit):
    out = fit(*MUSHROOMS, "--max-depth=1", "--decision-threshold=.2", "--positive-class=edible").out
    assert "poisonous  (" not in out
    assert out.splitlines()[-2].split()[2:] == ["0.500"] * 3 + ["1.000", "0.800", "0.740"]
    assert out.endswith("The positive class is edible.\n")


def test_released_flags_can_still_be_shortened(fit):
    assert fit(*MUSHROOMS, "--fo", "json", "--min-s", "2", "--cr", "gini").out.startswith("{")
