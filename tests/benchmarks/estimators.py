"""The estimators' C4.5, beside scikit-learn with one-hot columns, chefboost and imodels.

    uv run --extra dev --extra benchmark python -m tests.benchmarks.estimators titanic.csv

The file is seaborn's Titanic table. Without one, the course's penguins stand in. Larger tables are
drawn from its rows, with their measurements jittered, so that no row repeats. Times are CPU times.
chefboost and imodels take so long that at 10,000 rows only their first fold is run, and scaled.
"""

import argparse
import contextlib
import importlib.util
import io
import sys
import tempfile
import time
import warnings

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.compose import make_column_transformer
from sklearn.dummy import DummyClassifier
from sklearn.impute import SimpleImputer
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

import splitlab
from tests.benchmarks._harness import table
from tests.support.courses import CHECKOUT

TITANIC = ["pclass", "sex", "age", "sibsp", "parch", "fare", "embarked"]
FOLDS = 3
RIVALS = ("chefboost", "imodels")
LEAD, LAG = 20, 5  # the targets
LARGE, TO_PREDICT, FOR_SLOW_PREDICTORS = 10_000, 100_000, 2_000


class Chefboost(ClassifierMixin, BaseEstimator):
    """It writes its tree as a module in the working folder, and predicts one row at a time."""

    def fit(self, X, y):
        from chefboost import Chefboost as chef

        self.classes_ = np.unique(y)
        frame = X.assign(Decision=[f"c{np.searchsorted(self.classes_, label)}" for label in y])
        frame = frame.astype(dict.fromkeys(words_of(frame), object)).reset_index(drop=True)
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            sys.path.insert(0, folder)
            with contextlib.redirect_stdout(io.StringIO()):
                config = {"algorithm": "C4.5", "enableParallelism": False}
                self.model_ = chef.fit(frame, config, silent=True)
            sys.path.remove(folder)
            for name in [name for name in sys.modules if name.startswith("outputs")]:
                del sys.modules[name]
        return self

    def predict(self, X):
        from chefboost import Chefboost as chef

        answers = [chef.predict(self.model_, row) or "c0" for row in X.to_numpy().tolist()]
        return self.classes_[[int(answer[1:]) for answer in answers]]


def words_of(X):
    return list(X.select_dtypes(exclude="number"))


def one_hot(X, numbers):
    encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    return make_column_transformer((encoder, words_of(X)), remainder=numbers)


def models_for(X):
    tree = DecisionTreeClassifier(criterion="entropy", random_state=0)
    models = {
        "Splitlab": splitlab.TreeClassifier(algorithm="c4.5"),
        "scikit-learn": make_pipeline(one_hot(X, "passthrough"), tree),
    }
    if importlib.util.find_spec("chefboost") and importlib.util.find_spec("imodels"):
        from imodels import C45TreeClassifier

        models["chefboost"] = Chefboost()
        models["imodels"] = make_pipeline(one_hot(X, SimpleImputer()), C45TreeClassifier())
    else:
        print("chefboost and imodels are left out: they come with the extra `benchmark`.")
    return models


def drawn(X, y, size):
    random = np.random.default_rng(size)
    rows = random.integers(0, len(X), size)
    X, y = X.iloc[rows].reset_index(drop=True), y.iloc[rows].reset_index(drop=True)
    for name in X.select_dtypes(float):
        X[name] = (X[name] * random.normal(1, 0.02, size)).round(2)
    return X, y


def timed(work, *given, **options):
    """The least of up to five runs, of which none starts after two seconds; and the result."""
    times = []
    while len(times) < 5 and sum(times) < 2:
        start = time.process_time()
        result = work(*given, **options)
        times.append(time.process_time() - start)
    return min(times), result


def folds(models, X, y):
    lines, times, every = [], {}, list(StratifiedKFold(FOLDS).split(X, y))
    for name, model in (models | {"cross_val_score alone": DummyClassifier()}).items():
        run = every[:1] if name in RIVALS and len(X) >= LARGE else every
        seconds, scores = timed(cross_val_score, model, X, y, cv=run, error_score="raise")
        times[name] = seconds = seconds * FOLDS / len(run)
        ratio = seconds / times["Splitlab"]
        lines.append([name, f"{seconds:.3f}", f"{ratio:.2f}×", f"{scores.mean():.3f}"])
    table([f"{FOLDS} folds of {len(X):,} rows", "s", "of Splitlab's", "accuracy"], lines)
    if rivals := [times[name] for name in RIVALS if name in times]:
        lead = min(rivals) / times["Splitlab"]
        print(f"{lead:.1f}× ahead of the faster C4.5. Target: at least {LEAD}×.")


def predictions(models, X, y):
    fitted = {name: clone(model).fit(X, y) for name, model in models.items()}
    fitted["splitlab.fit"] = splitlab.fit(X.assign(y=y), "y", algorithm="c4.5")
    for size in (len(X), TO_PREDICT):
        new, times = drawn(X, y, size)[0], {}
        for name, model in fitted.items():
            rows = new[:FOR_SLOW_PREDICTORS] if name == "imodels" else new
            label = name if len(rows) == size else f"{name}, scaled from {len(rows):,} rows"
            times[label] = timed(model.predict, rows)[0] * size / len(rows)
        base = times["scikit-learn"]
        lines = [[name, f"{s:.4f}", f"{s / base:.2f}×"] for name, s in times.items()]
        table([f"predict {size:,} rows", "s", "of scikit-learn's"], lines)
    print(f"{times['Splitlab'] / base:.2f}× scikit-learn's time. Target: at most {LAG}×.")


def main(titanic=None, large=LARGE):
    warnings.simplefilter("ignore")
    frame = pd.read_csv(titanic or CHECKOUT / "lessons/data/penguins.csv")
    X = frame[TITANIC] if titanic else frame.drop(columns="species")
    y, models = frame["survived" if titanic else "species"], models_for(X)
    folds(models, X, y)
    predictions(models, X, y)
    if large:
        folds(models, *drawn(X, y, large))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("titanic", nargs="?")
    parser.add_argument("--large", type=int, default=LARGE, metavar="ROWS", help="0 for none")
    main(**vars(parser.parse_args()))
