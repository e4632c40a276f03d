"""What the two labs' prose says is what their code finds. `check` proves their tests, in
test_adoptable.py."""

import ast
import json
import re

import matplotlib
import numpy as np
import pytest
import yaml
from sklearn.inspection import partial_dependence
from sklearn.metrics import confusion_matrix, roc_auc_score
from threadpoolctl import threadpool_limits

from splitlab.cli import main
from splitlab.course.parsing.installed import installed_course
from splitlab.publishing.project import Project
from tests.lessons.shipped import FENCE
from tests.support.courses import CHECKOUT

LABS = ["words-and-gaps", "forests-and-boosting"]
each_lab = pytest.mark.parametrize("lab", LABS)
pytestmark = pytest.mark.filterwarnings("ignore:.*non-interactive")


def exercises(lab, language=""):
    return [
        yaml.safe_load(text) for text in FENCE.findall(installed_course().page(lab).text(language))
    ]


def cells(lab):
    return [each.get("solution", each["starter"]) for each in exercises(lab)]


def solved(lab, monkeypatch):
    """Without the tests' cells, on which no other may depend."""
    monkeypatch.chdir(CHECKOUT / "lessons/data")
    matplotlib.use("agg")
    names = {}
    with threadpool_limits(1):
        exec("\n".join(cells(lab)), names)
    names["plt"].close("all")
    return type("Names", (), names)


def test_the_prose_of_words_and_gaps(monkeypatch):
    lab = solved("words-and-gaps", monkeypatch)
    assert (len(lab.X), lab.X["age"].isna().sum(), round(lab.baseline, 2)) == (1309, 263, 0.62)
    assert lab.model["tree"].get_n_leaves() == pytest.approx(200, abs=25)
    assert lab.model.score(lab.X_train, lab.y_train) == pytest.approx(0.9, abs=0.01)
    assert lab.scores.mean() == pytest.approx(0.76, abs=0.015)
    assert all(np.diff(lab.results["mean_train_score"]) <= 0)
    assert lab.means[0] < lab.means.max() == pytest.approx(0.8, abs=0.01)
    assert lab.means[-1] < lab.means.max()
    assert lab.final["tree"].get_n_leaves() <= 7
    assert 0.77 < lab.accuracy < 0.8
    assert 0.04 < lab.margin < 0.05
    (_, false_hopes), (missed, found) = confusion_matrix(lab.y_test, lab.predicted)
    assert false_hopes < 10
    assert missed / (missed + found) == pytest.approx(0.5, abs=0.06)


@pytest.mark.slow
def test_the_prose_of_forests_and_boosting(monkeypatch):
    lab = solved("forests-and-boosting", monkeypatch)
    assert (len(lab.X), round(lab.y_train.mean(), 2)) == (4454, 0.28)
    assert lab.y_train[lab.X_train["income"].isna()].mean() > 0.5
    tree, forest, boosting = (each.cv_results_["mean_test_score"] for each in lab.searches.values())
    assert tree.max() - tree[0] > 0.1
    assert forest.max() - forest[0] < 0.015
    assert boosting[1] > max(boosting[0], boosting[2]) + 0.02
    for many in ("forest", "boosting"):
        mean, error = lab.lead(lab.scores[many], lab.scores["one tree"])
        assert mean > 3 * error
    assert abs(lab.scores["boosting"].mean() - lab.scores["forest"].mean()) < 0.013
    assert set(lab.drops.index[-4:]) == {"income", "amount", "records", "seniority"}
    for column, sign in (("seniority", -1), ("amount", 1), ("price", -1)):
        [risks] = partial_dependence(lab.model, lab.X_apart, [column], grid_resolution=3)["average"]
        assert sign * (risks[-1] - risks[0]) > 0.1
    assert lab.threshold < 0.3
    promised = lab.scores["boosting"].mean()
    assert roc_auc_score(lab.y_test, lab.risks) == pytest.approx(promised, abs=0.025)
    assert lab.caught == pytest.approx(0.8, abs=0.04)
    assert 0.25 < lab.lost < 0.34


def test_a_search_may_be_scored_by_its_own_scoring(monkeypatch):
    """Each search of the lab scores by AUC, so an answer that names no `scoring` is right too."""
    monkeypatch.chdir(CHECKOUT / "lessons/data")
    by_id, names = {each["id"]: each for each in exercises("forests-and-boosting")}, {}
    nested = by_id["nested"]
    answer = nested["solution"].replace(', scoring="roc_auc"', "")
    assert answer != nested["solution"]
    for code in by_id["read"]["starter"], by_id["tree"]["starter"], answer:
        exec(code, names)
    exec(nested["tests"] + nested["hidden_tests"], names)


@each_lab
def test_the_test_set_is_opened_once_in_the_last_cell(lab):
    split, opened = [code for code in cells(lab) if re.search(r"\b[Xy]_test\b", code)]
    assert split.count("X_test") == 1
    assert opened == cells(lab)[-1]


@each_lab
def test_every_message_is_translated(lab):
    for original, translation in zip(exercises(lab), exercises(lab, "zh"), strict=True):
        nodes = ast.walk(ast.parse(original.get("tests", "")))
        messages = {node.msg.value for node in nodes if isinstance(node, ast.Assert)}
        assert set(translation.get("messages", {})) == messages


@each_lab
def test_an_adopted_lab_has_its_notebook_and_its_data(lab, tmp_path):
    assert main(["new", str(tmp_path), "--lessons", lab]) == 0
    course = Project(tmp_path / "mkdocs.yml").course
    for language, words in (("en", "It saves"), ("zh", "它会保存")):
        [notebook] = course.render(language).notebooks().values()
        code = ["".join(c["source"]) for c in json.loads(notebook)["cells"] if "outputs" in c]
        assert re.search(rf"{words} (titanic|bad-loans)\.csv", code[0])
        assert {each["starter"].rstrip() for each in exercises(lab)} <= set(code)
