"""`splitlab.fit`."""

from __future__ import annotations

import warnings
from typing import Any

from splitlab.api import sources
from splitlab.api.errors import FitError, for_python
from splitlab.api.garbage import seldom_collected
from splitlab.api.model import FittedModel
from splitlab.api.origin import Origin
from splitlab.api.recipe import Recipe
from splitlab.options.resolver import check_fitted
from splitlab.tables.cells import tidy
from splitlab.tables.loading import load_table
from splitlab.tables.problems import TableError
from splitlab.tables.selection import Choice
from splitlab.tables.table import Reading
from splitlab.trees.runtime import finish


def fit(table: Any, target: Any, options: dict[str, Any]) -> FittedModel:
    if not isinstance(target, str | int):
        raise FitError("`target` is the name of the column to predict, which the table must hold.")
    answers = _mapping(options, "read")
    answers |= {name: options.pop(name) for name in Reading._fields if name in options}
    reading, names = sources.reading_of(answers), _mapping(options, "names")
    features, exclude = (sources.words(options.pop(name, None)) for name in ("features", "exclude"))
    if features and exclude:
        raise FitError("`exclude` goes in place of `features`. Keep one.")
    row_names = options.pop("row_names", None)
    recipe = Recipe(options)

    source = sources.source_of(table)
    categorical = [*reading.categorical, *sources.declared_categories(table)]
    categorical = [name for name in categorical if not (recipe.regression and name == str(target))]
    reading = reading._replace(categorical=categorical)
    naming = None if row_names is None else str(row_names)
    choice = Choice(str(target), features, exclude, naming, recipe.regression, recipe.group_column)
    try:
        chosen = load_table(source, choice, reading)
    except TableError as error:
        raise FitError(for_python(error.note)) from None
    for note in chosen.notes:
        warnings.warn(for_python(note), stacklevel=3)

    experiment = recipe.experiment(chosen.dataset, chosen.groups)
    with seldom_collected():
        finish(experiment.model.fit())
    check_fitted(experiment)
    own = [] if isinstance(source, bytes) or recipe.regression else source[chosen.target]
    labels = {tidy(str(label)): label for label in own}
    is_file = isinstance(source, bytes)
    origin = Origin(chosen.target, chosen.features, labels, reading, chosen.units, is_file)
    return FittedModel(experiment, origin, names)


def _mapping(options: dict[str, Any], name: str) -> dict[str, Any]:
    given = options.pop(name, None) or {}
    if not isinstance(given, dict):
        raise FitError(f"`{name}` must be a dict.")
    return {str(key): value for key, value in given.items()}
