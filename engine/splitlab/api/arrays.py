"""Columns as NumPy arrays: floats with NaN for a gap, or words by their codes."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime
from numbers import Number
from typing import Any, NamedTuple

import numpy as np

from splitlab.api.errors import FitError
from splitlab.tables.cells import tidy
from splitlab.trees.dataset import Column, Dataset

NUMBER_KINDS = "fiu"  # of a dtype
DATE_KINDS = "Mm"  # and durations


class Coded(NamedTuple):
    """Row r has `words[codes[r]]`. None is a gap."""

    codes: Any
    words: list[Any]


def is_gap(value: Any) -> bool:
    return not isinstance(value, str) and str(value) in ("None", "nan", "NaT", "<NA>")


def columns_of(X: Any) -> list[Any]:
    """Those of a DataFrame or of an array."""
    if hasattr(X, "iloc"):
        return [cells for _, cells in X.items()]
    return [np.asarray(X[name]) for name in X.columns] if hasattr(X, "columns") else list(X.T)


def coded(cells: Any) -> Coded:
    """With the cells' own values for words."""
    try:
        if hasattr(cells, "factorize"):
            codes, distinct = cells.factorize()
            return Coded(np.where(codes < 0, len(distinct), codes), [*distinct.tolist(), None])
        code_of: dict[Any, int] = {}
        codes = [code_of.setdefault(value, len(code_of)) for value in cells.tolist()]
    except TypeError as error:
        raise TypeError(
            f"Each cell of the argument must be a string or a number: {error}"
        ) from None
    return Coded(np.array(codes, int), [None if is_gap(value) else value for value in code_of])


def floats(cells: Any) -> Any:
    if hasattr(cells, "to_numpy"):
        return cells.to_numpy(float, na_value=np.nan)
    return cells.astype(float)


def as_list(column: Any) -> list[Any]:
    """As the engine has a column's values."""
    if isinstance(column, Coded):
        return list(map(column.words.__getitem__, column.codes.tolist()))
    values: list[Any] = column.tolist()
    return [None if v != v else v for v in values] if np.isnan(column).any() else values


def dataset(columns: list[Column], targets: list[Any], classes: Sequence[str] = ()) -> Dataset:
    """With the classes in scikit-learn's order, which settles a tie: 2 before 10."""
    data = Dataset(columns, targets)
    if classes and list(classes) != data.classes:
        number = {word: place for place, word in enumerate(classes)}
        data.classes, data.outcomes = list(classes), [number[word] for word in targets]
    return data


class ColumnReader:
    """Reads a column's later cells as it did those that a model learned from.

    It goes by their type, not their look: "NA" and "7" are words.
    """

    def __init__(self, name: str, cells: Any, numeric: bool | None = None) -> None:
        if numeric is None and cells.dtype.kind in NUMBER_KINDS:
            numeric = True
        distinct = [] if numeric else [value for value in coded(cells).words if value is not None]
        if numeric is None:
            numeric = str(cells.dtype) != "category" and all(map(_is_number, distinct))
        self.name, self.numeric = name, numeric
        self.word_of: dict[Any, str | None] = {}
        self.learn([] if numeric else distinct)

    def learn(self, values: Sequence[Any]) -> None:
        """A later value that equals one of these gets its word, as 1.0 gets "1"."""
        self.word_of = {value: _word(value) for value in values} | self.word_of

    def read(self, cells: Any) -> Any:
        if not self.numeric:
            codes, values = coded(cells)
            return Coded(codes, [self.word_of.get(value) or _word(value) for value in values])
        if cells.dtype.kind in NUMBER_KINDS:
            numbers = floats(cells)
        else:
            codes, values = coded(cells)
            numbers = np.array([self._number(value) for value in values], float)[codes]
        if np.isinf(numbers).any():
            raise FitError(f"The column {self.name!r} holds infinity. Make that a number or NaN.")
        return numbers

    def column(self, cells: Any) -> Column:
        return Column(self.name, as_list(self.read(cells)))

    def cells(self, values: Sequence[Any]) -> Any:
        """The reverse of `column`."""
        if self.numeric:
            return np.array(values, float)
        value_of = {word: value for value, word in self.word_of.items()} | {None: np.nan}
        return np.array([value_of.get(word, word) for word in values], object)

    def _number(self, value: Any) -> float:
        try:
            return np.nan if value is None else float(value)
        except (TypeError, ValueError):
            message = f"The model learned {self.name!r} as numbers, not as {value!r}."
            raise FitError(message) from None


def _is_number(value: Any) -> bool:
    """A Decimal is one, and True is not."""
    return isinstance(value, Number) and not isinstance(value, bool | complex)


def _word(value: Any) -> str | None:
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    return None if value is None else tidy(str(value)) or None
