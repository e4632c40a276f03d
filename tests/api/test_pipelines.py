"""`from_sklearn` on pipelines, searches and forests."""

import json
import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn import ensemble
from sklearn import preprocessing as pre
from sklearn.compose import ColumnTransformer, make_column_selector, make_column_transformer
from sklearn.decomposition import PCA
from sklearn.feature_selection import RFE, SelectKBest, VarianceThreshold
from sklearn.impute import KNNImputer, SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, TunedThresholdClassifierCV
from sklearn.pipeline import make_pipeline, make_union
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import splitlab
from tests.api.test_from_sklearn import nodes, saved_predictions

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
NUMBERS, WORDS = ["age", "fare"], ["sex", "port", "grade"]


def passengers(seed, size=120, new=False):
    """New ones have strange words, gaps everywhere, and numbers that fall on thresholds."""
    random = np.random.default_rng(seed)
    ports = ["Cork", "Hull", "Oban", "Rye", "NA"] + ["Wick"] * new
    shares = np.array([9, 7, 5, 1, 1, 3][: len(ports)])
    frame = pd.DataFrame(
        {
            "name": [f"person {n}" for n in range(size)],
            "age": random.integers(2, 160, size) / 2 if new else random.integers(1, 70, size) * 1.0,
            "sex": random.choice(["female", "male"], size),
            "fare": random.gamma(2, 20, size).round(2) + 1,
            "port": random.choice(ports, size, p=shares / shares.sum()),
            "grade": random.integers(1, 4 + new, size),
            "alone": random.random(size) < 0.5,
        }
    )
    for name in ["age", "port"] + ["fare", "sex"] * new:
        frame[name] = frame[name].mask(random.random(size) < 0.15)
    score = (frame["sex"] == "male") + frame["age"].fillna(90) / 50 + random.normal(size=size) / 2
    return frame, score.rename("score")


def for_numbers(choice):
    return [
        "passthrough",
        pre.StandardScaler(),
        make_pipeline(SimpleImputer(add_indicator=True), pre.MinMaxScaler()),
        make_pipeline(pre.RobustScaler(), SimpleImputer(strategy="constant", fill_value=-9)),
        make_pipeline(pre.FunctionTransformer(np.log1p), pre.MaxAbsScaler()),
        pre.QuantileTransformer(n_quantiles=20),
        make_pipeline(SimpleImputer(), pre.KBinsDiscretizer(encode="ordinal", strategy="uniform")),
    ][choice % 7]


def for_words(choice):
    rare = {"min_frequency": 12, "handle_unknown": "infrequent_if_exist"}
    filled = SimpleImputer(strategy="most_frequent")
    return [
        pre.OneHotEncoder(handle_unknown="ignore"),
        pre.OneHotEncoder(drop="first", handle_unknown="ignore"),
        pre.OneHotEncoder(drop="if_binary", sparse_output=False, **rare),
        pre.OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1),
        make_pipeline(filled, pre.OneHotEncoder(sparse_output=False, **rare), pre.StandardScaler()),
    ][choice % 5]


def preparing(numbers, words):
    parts = [("n", numbers, NUMBERS), ("w", words, WORDS), ("rest", "passthrough", ["alone"])]
    return ColumnTransformer(parts, sparse_threshold=0)


def questions(model):
    found = model.to_json()
    return [n for tree in found.get("trees", [found]) for n in nodes(tree) if "feature" in n]


@pytest.mark.parametrize("seed", range(14))
def test_a_pipeline_asks_about_the_table_and_predicts_the_same(seed, tmp_path):
    (X, y), new = passengers(seed), passengers(seed + 50, 400, new=True)[0]
    kind, y = (DecisionTreeRegressor, y) if seed % 4 == 3 else (DecisionTreeClassifier, y > 1.2)
    steps = [preparing(for_numbers(seed), for_words(seed))] + [VarianceThreshold(0.01)] * (seed % 2)
    pipeline = make_pipeline(*steps, kind(random_state=0)).fit(X, y)
    model = pickle.loads(pickle.dumps(splitlab.from_sklearn(pipeline, X, y)))
    for node in questions(model):
        assert node["feature"] in (NUMBERS if "threshold" in node else [*WORDS, "alone"])
    for rows in X, new:
        expected = pipeline.predict(rows).tolist()
        rows.to_csv(tmp_path / "rows.csv", index=False)
        assert model.predict(rows) == model.predict(rows.to_dict("records")) == expected
        assert model.predict(tmp_path / "rows.csv", keep={"port": "NA"}) == expected
        assert saved_predictions(model, rows, tmp_path) == expected
    assert json.dumps(model.to_json(), allow_nan=False) and model._repr_svg_().startswith("<svg")


@pytest.mark.parametrize(
    ("values", "step", "question"),
    [
        (["female", "male"], pre.OneHotEncoder(drop="first"), "x = male"),
        ([1, 3], pre.OneHotEncoder(drop="if_binary"), "x = 3"),
        (["a", "b", "c", "d", "e"], pre.OrdinalEncoder(), "x ∈ {d, e}"),
        ([-30, -1, 1], pre.StandardScaler(), "x ≤ 0"),
        ([0.1, 1200.5, 1300], pre.MinMaxScaler(), "x ≤ 1250.25"),
        ([1, 2, None], SimpleImputer(add_indicator=True), "x is a gap"),
        (["a", "b", None], pre.OneHotEncoder(), "x is a gap"),
    ],
)
def test_a_question_reads_as_a_person_would_put_it(values, step, question):
    X = pd.DataFrame({"x": values, "other": 0})
    y = [n >= len(values) - max(len(values) // 2, 1) for n in range(len(values))]
    first = make_column_transformer((step, ["x"]))
    pipeline = make_pipeline(first, DecisionTreeClassifier()).fit(X, y)
    model = splitlab.from_sklearn(pipeline, X, y)
    assert str(model).startswith(question + "?")
    assert "or gap" not in str(model) and ", gap" not in model._repr_svg_()
    assert (model.features, model.importance()) == (["x", "other"], {"x": 1})


@pytest.mark.parametrize("seed", range(3))
def test_a_target_encoder_whose_tree_learned_from_other_numbers_than_it_now_gives(seed):
    (X, y), new = passengers(seed), passengers(9, new=True)[0]
    steps = preparing("passthrough", pre.TargetEncoder()), DecisionTreeRegressor(max_depth=4)
    pipeline = make_pipeline(*steps).fit(X, y)
    assert splitlab.from_sklearn(pipeline, X, y).predict(new) == pipeline.predict(new).tolist()


@pytest.mark.parametrize(
    ("step", "name"),
    [
        (make_pipeline(SimpleImputer(), pre.StandardScaler(), PCA(2)), "n__pca0"),
        (make_pipeline(SimpleImputer(), pre.Normalizer()), "n__age"),
        (make_pipeline(SimpleImputer(), pre.PolynomialFeatures()), "n__age fare"),
        (
            make_union(make_pipeline(SimpleImputer(), PCA(1)), pre.MinMaxScaler()),
            "n__pipeline__pca0",
        ),
        (KNNImputer(), "n__age"),
        (pre.FunctionTransformer(np.sin), "x0"),
    ],
)
def test_a_step_that_cannot_be_undone_keeps_its_own_names(step, name, tmp_path):
    (X, score), new = passengers(1, 200), passengers(2, new=True)[0]
    y = score > 1.2
    tree = DecisionTreeClassifier(random_state=0)
    pipeline = make_pipeline(preparing(step, for_words(0)), tree).fit(X, y)
    model = splitlab.from_sklearn(pipeline, X, y)
    assert {name, "sex"} <= {node["feature"] for node in questions(model)}
    expected = pipeline.predict(new).tolist()
    assert model.predict(new) == model.predict(new.to_dict("list")) == expected
    assert model.scores()["training"]["accuracy"] == pipeline.score(X, y)
    with pytest.raises(ValueError, match="cannot hold this pipeline's steps"):
        model.save(tmp_path / "tree.py")


def with_decades(frame):
    return frame.assign(decade=frame["age"] // 10)


def test_the_steps_after_one_that_cannot_be_undone_are_undone():
    (X, score), new = passengers(1, 200), passengers(2, new=True)[0]
    encoding = make_column_transformer((for_words(0), ["sex"]), (pre.StandardScaler(), ["decade"]))
    for steps, columns, names in [
        ([pre.FunctionTransformer(with_decades), encoding], list(X), {"sex", "decade"}),
        ([KNNImputer(), pre.MinMaxScaler()], NUMBERS, set(NUMBERS)),
        ([SimpleImputer(), PCA(), pre.MinMaxScaler()], NUMBERS, {"pca0", "pca1"}),
    ]:
        pipeline = make_pipeline(*steps, DecisionTreeRegressor(max_depth=4)).fit(X[columns], score)
        model = pickle.loads(pickle.dumps(splitlab.from_sklearn(pipeline, X, score)))
        assert {node["feature"] for node in questions(model)} == names
        assert max(node.get("threshold", 0) for node in questions(model)) > 4
        expected = pipeline.predict(new[columns]).tolist()
        assert model.predict(new) == model.predict(new.to_dict("records")) == expected


def weekdays(frame):
    return frame.apply(lambda days: days.dt.day_of_week)


@pytest.mark.parametrize("unit", ["s", "ns"])
@pytest.mark.parametrize("step", [pre.FunctionTransformer(weekdays), for_words(0)])
def test_dates_reach_the_steps_as_dates(step, unit, tmp_path):
    days = pd.Series(pd.date_range("2024-01-01", periods=14, unit=unit))
    X = pd.DataFrame({"day": days, "tags": [["unused"]] * 14})
    y = days.dt.day_of_week > 4
    steps = make_column_transformer((step, ["day"])), DecisionTreeClassifier()
    pipeline = make_pipeline(*steps).fit(X[:10], y[:10])
    model = splitlab.from_sklearn(pipeline, X[:10], y[:10])
    X.to_csv(tmp_path / "days.csv", index=False)
    for rows in X, X.to_dict("records"), tmp_path / "days.csv":
        assert model.predict(rows) == pipeline.predict(X).tolist()
    assert isinstance(step, pre.FunctionTransformer) or str(model).startswith(
        ("day = 2024-01-06?", "day = 2024-01-07?")
    )


def test_words_that_differ_only_in_spaces_stay_apart():
    X, y = pd.DataFrame({"word": ["a", "a ", ""]}), [0, 1, 2]
    model = splitlab.from_sklearn(
        make_pipeline(for_words(0), DecisionTreeClassifier()).fit(X, y), X, y
    )
    assert model.predict(X) == model.predict(X.to_dict("records")) == y


def test_recursive_elimination_gives_its_last_tree():
    X, score = passengers(0)
    X = X[["fare", "grade", "alone"]]
    selecting = RFE(DecisionTreeRegressor(max_depth=4), n_features_to_select=2).fit(X, score)
    model = splitlab.from_sklearn(selecting, X, score)
    assert list(model.importance()) == list(selecting.get_feature_names_out())
    assert model.predict(X) == selecting.predict(X).tolist()


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (ensemble.IsolationForest(n_estimators=2), "learned nothing of y"),
        (ensemble.RandomTreesEmbedding(2), "learned nothing of y"),
        (ensemble.BaggingClassifier(LogisticRegression(), 2), "Classifier of LogisticRegression"),
        (TunedThresholdClassifierCV(DecisionTreeClassifier(), cv=2), "not a TunedThreshold"),
    ],
)
def test_what_only_looks_like_a_forest_or_a_search_is_refused(other, message):
    X, score = passengers(0)
    with pytest.raises(ValueError, match=message):
        splitlab.from_sklearn(other.fit(X[["fare"]], score > 1), X[["fare"]], score > 1)


def test_a_column_that_is_both_encoded_and_scaled():
    X, score = passengers(0)
    both = make_column_transformer(
        (pre.OneHotEncoder(), ["grade"]), (pre.StandardScaler(), ["grade", "fare"])
    )
    pipeline = make_pipeline(both, DecisionTreeRegressor(random_state=0)).fit(X, score)
    model = splitlab.from_sklearn(pipeline, X, score)
    assert set(model.importance()) == {"grade", "fare", "standardscaler__grade"}
    assert model.predict(X) == pipeline.predict(X).tolist()


@pytest.mark.parametrize("kind", [np.float32, np.float64, int])
def test_an_array_through_selection_and_scaling(kind):
    random = np.random.default_rng(0)
    X, new = (random.integers(0, top, (150, 5)).astype(kind) for top in (20, 40))
    X, y = X * 2, X[:, 3] + X[:, 1] > 18
    steps = pre.StandardScaler(), SelectKBest(k=2), DecisionTreeClassifier()
    pipeline = make_pipeline(*steps).fit(X, y)
    model = splitlab.from_sklearn(pipeline, X, y, feature_names=list("abcde"))
    assert {node["feature"] for node in questions(model)} == {"b", "d"}
    assert all(n["threshold"] == pytest.approx(round(n["threshold"])) for n in questions(model))
    assert model.predict(new) == pipeline.predict(new).tolist()


@pytest.mark.parametrize(
    "chosen", [slice("age", "age"), [1], make_column_selector("age"), slice(1, 2)]
)
def test_each_way_to_choose_columns(chosen):
    X, score = passengers(0)
    first = make_column_transformer((pre.StandardScaler(), chosen)).set_output(transform="pandas")
    pipeline = make_pipeline(first, DecisionTreeRegressor(max_depth=2)).fit(X, score)
    model = splitlab.from_sklearn(pipeline, X, score)
    assert {node["feature"] for node in questions(model)} == {"age"}
    assert model.predict(X[["age"]]) == pipeline.predict(X).tolist()


@pytest.mark.parametrize("algorithm", [None, "id3", "c4.5", "cart"])
def test_a_pipeline_that_ends_in_splitlabs_own_tree(algorithm):
    (X, score), new = passengers(4), passengers(5, 300, new=True)[0]
    first = preparing(for_numbers(2), "passthrough").set_output(transform="pandas")
    tree = splitlab.TreeClassifier(algorithm=algorithm)
    pipeline = make_pipeline(first, tree).fit(X, score > 1.2)
    model = splitlab.from_sklearn(pipeline, X, score > 1.2)
    assert "__" not in str(model)
    assert model.predict(new) == pipeline.predict(new).tolist()
    pipeline.fit(X, score > 1.2, treeclassifier__sample_weight=np.arange(120) % 3)
    model = splitlab.from_sklearn(pipeline, X, score > 1.2)
    assert model.predict(new) == pipeline.predict(new).tolist()


def test_a_search_gives_its_best_estimator():
    X, score = passengers(0)
    y, encoding = score > 1.2, preparing(for_numbers(1), for_words(0))
    for searched, name in [
        (make_pipeline(encoding, DecisionTreeClassifier()), "decisiontreeclassifier__max_depth"),
        (splitlab.TreeClassifier(), "max_depth"),
    ]:
        search = GridSearchCV(searched, {name: [1, 3]}, cv=2)
        with pytest.raises(ValueError, match="no best estimator"):
            splitlab.from_sklearn(search, X, y)
        model = splitlab.from_sklearn(search.fit(X, y), X, y, layout="top_down")
        assert model.predict(X) == search.predict(X).tolist()
    with pytest.raises(ValueError, match="not a LogisticRegression"):
        splitlab.from_sklearn(LogisticRegression().fit(X[["fare"]], y), X[["fare"]], y)


@pytest.mark.parametrize("piped", [False, True])
@pytest.mark.parametrize("task", ["Classifier", "Regressor"])
@pytest.mark.parametrize("name", ["RandomForest", "ExtraTrees", "Bagging"])
def test_a_forest_comes_whole(name, task, piped):
    (X, y), new = passengers(7), passengers(8, 300, new=True)[0]
    y = pd.cut(y, 3, labels=[2, 10, 33]).astype(int) if task == "Classifier" else y
    options = {"bootstrap_features": True} if name == "Bagging" else {"min_samples_leaf": 2}
    whole = forest = getattr(ensemble, name + task)(n_estimators=6, random_state=0, **options)
    if piped:
        whole = make_pipeline(preparing(for_numbers(1), for_words(0)), forest)
    else:
        X, new = X[[*NUMBERS, "grade"]], new[[*NUMBERS, "grade"]]
    model = pickle.loads(pickle.dumps(splitlab.from_sklearn(whole.fit(X, y), X, y)))
    assert model.predict(new) == whole.predict(new).tolist()
    assert {node["feature"] for node in questions(model)} <= set(X)
    assert repr(model).startswith("<A forest of 6 trees")
    assert "Tree 1 of 6" in model._repr_svg_()
    if task == "Classifier":
        assert model.predict_proba(new) == whole.predict_proba(new).tolist()
        assert model.scores()["training"]["accuracy"] == pytest.approx(whole.score(X, y))
    if not piped and name != "Bagging":
        assert list(model.importance().values()) == pytest.approx(forest.feature_importances_)
    assert splitlab.from_sklearn(whole, X, y, member=3).to_json() == model.to_json()["trees"][3]
