"""The steps before a pipeline's tree, and the table that they were fitted on."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from splitlab.api import arrays
from splitlab.api.arrays import DATE_KINDS
from splitlab.api.errors import FitError


def unwrapped(model: Any) -> tuple[list[Any], Any]:
    """The steps that prepare a table, and the estimator at their end."""
    steps: list[Any] = []
    while True:
        if hasattr(model, "best_estimator_"):
            model = model.best_estimator_
        elif hasattr(model, "steps"):
            *before, model = [step for _, step in model.steps]
            steps += [step for step in before if hasattr(step, "transform")]
        elif hasattr(model, "ranking_"):  # RFE selects columns, and predicts from those
            steps.append(model)
            model = model.estimator_
        elif hasattr(model, "param_grid") or hasattr(model, "param_distributions"):
            kind = type(model).__name__
            raise FitError(f"This {kind} has no best estimator. Fit it, with refit=True.")
        else:
            return steps, model


class Preparation:
    """`read` gives one column of the steps' output, as the tree takes it."""

    def __init__(self, steps: list[Any], X: Any, read: Callable[[Any, int], Any]) -> None:
        self.steps, self._read = steps, read
        self._first = X.iloc[:1].copy() if hasattr(X, "iloc") else X[:1].copy()

    def output(self, X: Any) -> Callable[[int], Any]:
        """Each column that the tree gets for this table, by its place."""
        columns = arrays.columns_of(prepared(self.steps, X))
        return lambda place: self._read(columns[place], place)

    def table(self, columns: Mapping[int, Any], size: int) -> Any:
        """One like X. The columns that are not given hold the value of X's first row."""
        if hasattr(self._first, "iloc"):
            frame = self._first.iloc[np.zeros(size, int)].reset_index(drop=True)
            for place, cells in columns.items():
                frame.isetitem(place, self.dated(place, cells))
            return frame
        kinds = [self._first.dtype, *(cells.dtype for cells in columns.values())]
        is_numeric = all(kind.kind in "fiub" for kind in kinds)
        grid = self._first.repeat(size, axis=0).astype(
            np.result_type(*kinds) if is_numeric else object
        )
        for place, cells in columns.items():
            grid[:, place] = cells
        return grid

    def dated(self, place: int, cells: Any) -> Any:
        """Where X had dates, these cells as dates. A file gives them as words."""
        like = self._first.iloc[:, place] if hasattr(self._first, "iloc") else None
        if like is None or like.dtype.kind not in DATE_KINDS:
            return cells
        return type(like)(cells).astype(like.dtype)

    def trial(self, columns: Mapping[int, Any], size: int) -> Callable[[int], Any]:
        """`output` for made-up rows, of which the steps need not warn."""
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            return self.output(self.table(columns, size))


def prepared(steps: Sequence[Any], X: Any) -> Any:
    for step in steps:
        X = step.transform(X)
    X = X.toarray() if hasattr(X, "toarray") else X
    return X if hasattr(X, "columns") else np.asarray(X)


def output_names(steps: Sequence[Any], output: Any, names: Sequence[str]) -> list[str]:
    """As the steps call their output; or where they name none, x0, x1 and so on."""
    if hasattr(output, "columns"):
        return [str(name) for name in output.columns]
    found: Any = list(names)
    for step in steps:
        try:
            found = list(step.get_feature_names_out(found))
        except (AttributeError, ValueError):
            found = None
    is_whole = found and len(set(found)) == len(found) == output.shape[1]
    return list(map(str, found)) if is_whole else [f"x{at}" for at in range(output.shape[1])]


def cells_of(values: Sequence[Any], like: Any) -> Any:
    """These values as a column, of the type that the steps had for it if that can hold them."""
    if like.kind in "fiub" and not any(isinstance(value, str) for value in values):
        cells = np.array([np.nan if value is None else value for value in values])
        with np.errstate(over="ignore"):
            return cells.astype(np.float32) if like == np.float32 else cells
    return np.array([np.nan if value is None else value for value in values], object)
