"""What a model remembers of the table that it learned from, to take new rows the same way."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from splitlab.tables.table import Reading


class Origin(NamedTuple):
    target: str
    features: list[str]  # in the order that the caller gave
    labels: Mapping[
        str, Any
    ]  # the caller's own value for a class, which the engine knows as a word
    reading: Reading = Reading()
    units: Mapping[str, str] = {}  # such as "kg", of the columns that had one
    is_file: bool = False
