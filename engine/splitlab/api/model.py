"""What `splitlab.fit` returns."""

from __future__ import annotations

import os
from collections.abc import Mapping
from numbers import Real
from pathlib import Path
from typing import Any

from splitlab.api import output
from splitlab.api.errors import FitError
from splitlab.api.origin import Origin
from splitlab.api.python_source import NUMBER, python_source
from splitlab.experiment.models.tree import TreeModel
from splitlab.experiment.pipeline import Experiment
from splitlab.trees.dataset import Dataset
from splitlab.trees.node import Node
from splitlab.trees.runtime import finish


class FittedModel:
    """One tree, a forest or boosting. It scores and predicts nothing until it is asked to."""

    def __init__(self, experiment: Experiment, origin: Origin, names: Mapping[str, str]) -> None:
        self._experiment, self._origin = experiment, origin
        self._names = {word: str(name) for word, name in names.items()}
        self._scores: dict[str, dict[str, Any]] | None = None
        self.target, self.features = origin.target, list(origin.features)
        classes = [origin.labels.get(word, word) for word in experiment.data.classes]
        self._order = list(range(len(classes)))
        if all(isinstance(label, Real) for label in classes):  # 2 before 10, as in scikit-learn
            self._order.sort(key=classes.__getitem__)
        self.classes = [classes[place] for place in self._order]

    def predict(self, table: Any, **reading: Any) -> list[Any]:
        """A class or a number for each row. Columns are found by name, and others are ignored."""
        if self._is_routed(table):
            found = self._routed(table, reading)
            if self._experiment.data.regression:
                return list(found[:, 0].tolist())
            labels = [self._origin.labels.get(word, word) for word in self._experiment.data.classes]
            return list(map(labels.__getitem__, found.argmax(axis=1).tolist()))
        data = self._new_rows(table, reading)
        predictions = self._experiment.model.predict(data) if data.size else []
        return [self._origin.labels.get(each, each) for each in predictions]

    def predict_proba(self, table: Any, **reading: Any) -> list[list[float]]:
        """For each row, the share of each of `classes`."""
        if self._experiment.data.regression:
            raise FitError("A regression has no classes, and so no shares. Use predict.")
        if self._is_routed(table):
            return list(self._routed(table, reading)[:, self._order].tolist())
        data = self._new_rows(table, reading)
        shares = finish(self._experiment.model.class_shares(data.rows(), data)) if data.size else []
        return [[own[place] for place in self._order] for own in shares]

    def importance(self) -> dict[str, float]:
        """Each column's share of the gain."""
        return output.importance(self._experiment)

    def contributions(self, table: Any, of: Any = None, **reading: Any) -> list[dict[str, float]]:
        """For each row, each column's Shapley value. With `base_value`, they add up to the
        prediction: the share of the class `of`, or its log odds under log-loss boosting."""
        from splitlab.api.explaining import contributions

        outcome = self._outcome(of)
        return contributions(self._experiment.model, outcome, self._new_rows(table, reading))

    def base_value(self, of: Any = None) -> float:
        """What the model expects of a row while none of its columns is known."""
        from splitlab.api.explaining import base_value

        return base_value(self._experiment.model, self._outcome(of))

    def scores(self) -> dict[str, dict[str, Any]]:
        """For each set of rows: its size, its score, and the score of the baseline."""
        from splitlab.api.report import scoring

        self._scores = self._scores or finish(scoring(self._experiment))
        return {name: dict(figures) for name, figures in self._scores.items()}

    def to_json(self) -> dict[str, Any]:
        return output.model_json(self._experiment)

    def save(self, path: str | os.PathLike[str]) -> None:
        """The picture as .svg, .pdf or .png; or the model as .json, .py or .txt."""
        path = Path(path).expanduser()
        form = output.FORMAT_OF.get(path.suffix.lower())
        if form is None:
            raise FitError(f"{path.name} must end in one of {', '.join(output.FORMAT_OF)}.")
        if form == "python" and not self._origin.is_file:
            tree = output.tree_for_source(self._experiment)
            path.write_bytes(
                python_source(tree, self._origin.labels, self._number_source()).encode()
            )
        else:
            path.write_bytes(output.formatted(self._experiment, form, self.target, self._names))

    def __str__(self) -> str:
        return output.model_text(self._experiment).rstrip("\n")

    def __repr__(self) -> str:
        return f"<{self._experiment.model.summary()}, predicting {self.target!r}>"

    def _repr_svg_(self) -> str:
        return self._picture()

    def __getstate__(self) -> tuple[list[Node], dict[str, Any]]:
        """The nodes go first, from the leaves up, so that pickle never descends a deep tree."""
        model = self._experiment.model
        trees = [*model.members, *([model.grown] if hasattr(model, "grown") else [])]
        return [node for tree in trees for node in reversed(tree.nodes)], self.__dict__

    def __setstate__(self, state: tuple[list[Node], dict[str, Any]]) -> None:
        self.__dict__.update(state[1])

    def _outcome(self, of: Any) -> int:
        """The place of a class in the engine. A file's classes are words, also 0 and 1."""
        words = self._experiment.data.classes
        if not words:
            if of is not None:
                raise FitError("A regression has no classes. Leave out `of`.")
            return 0
        for place, label in zip(self._order, self.classes):
            if of is not None and (of == label or str(of) == words[place]):
                return place
        raise FitError(f"`of` must name a class: {', '.join(map(repr, self.classes))}.")

    def _number_source(self) -> str:
        return NUMBER

    def _picture(self, max_leaves: int | None = None) -> str:
        return output.model_svg(self._experiment, self.target, self._names, max_leaves)

    def _is_routed(self, table: Any) -> bool:
        """Whether a DataFrame's arrays can go down the one tree as they are."""
        experiment = self._experiment
        is_plain = type(experiment.model) is TreeModel and not experiment.model.rule
        is_frame = hasattr(table, "iloc") and hasattr(table, "columns") and min(table.shape) > 0
        return is_plain and is_frame and not experiment.pipeline.transforms

    def _routed(self, frame: Any, answers: Mapping[str, Any]) -> Any:
        from splitlab.api.new_rows import new_arrays
        from splitlab.api.routing import answers as routed

        like = self._experiment.table.columns
        columns = new_arrays(frame, like, self._origin, answers)
        return routed(self._experiment.model.members[0], columns, len(frame))

    def _new_rows(self, table: Any, answers: Mapping[str, Any]) -> Dataset:
        from splitlab.api.new_rows import new_columns

        like = self._experiment.table.columns
        columns = new_columns(table, like, self._origin, answers)
        return self._experiment.new_rows(list(zip(*columns)))
