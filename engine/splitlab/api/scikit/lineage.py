"""Which column of the table each output of a pipeline's steps comes from."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from splitlab.api.arrays import DATE_KINDS, is_gap

AS_GIVEN, SCALED, ENCODED, GAP_FLAG = "as given", "scaled", "encoded", "gap flag"
# Each of these treats a column by itself, and never puts a larger number below a smaller one.
SCALERS = {
    *("StandardScaler", "MinMaxScaler", "MaxAbsScaler", "RobustScaler"),
    *("PowerTransformer", "QuantileTransformer", "Binarizer"),
}
RISING = (np.log, np.log1p, np.log2, np.log10, np.sqrt, np.cbrt, np.exp, np.arcsinh, np.tanh)


class Source(NamedTuple):
    """The one column on which an output depends. `words` are those that its encoder knows."""

    column: int
    how: str = AS_GIVEN
    words: Sequence[Any] = ()


Sources = list[Source | None]  # None for an output that cannot be undone


def sources_after(steps: Sequence[Any], sources: Sources | None) -> Sources | None:
    """None if not even the number of outputs is known."""
    for step in steps:
        if step is not None and not isinstance(step, str):
            sources = _through(step, sources or [None] * getattr(step, "n_features_in_", 0))
    return sources


def opaque_start(steps: Sequence[Any]) -> int:
    """How many steps there are up to the last one of which nothing can be undone."""
    for count in range(len(steps), 0, -1):
        step = steps[count - 1]
        sources: Sources = [Source(at) for at in range(getattr(step, "n_features_in_", 0))]
        if not any(_through(step, sources) or ()):
            return count
    return 0


def _through(step: Any, sources: Sources) -> Sources | None:
    kind = type(step).__name__ if type(step).__module__.startswith("sklearn.") else ""
    if hasattr(step, "steps"):
        return sources_after([inner for _, inner in step.steps], sources)
    if kind == "ColumnTransformer":
        return _side_by_side(step, sources)
    if kind == "FeatureUnion":
        members = [inner for _, inner in step.transformer_list if inner != "drop"]
        parts = [sources_after([inner], sources) for inner in members]
        is_known = None not in parts and not step.transformer_weights
        return [source for part in parts for source in part or ()] if is_known else None
    if hasattr(step, "get_support"):
        return [source for source, kept in zip(sources, step.get_support()) if kept]
    if kind == "FunctionTransformer" and step.func is None:
        return sources
    if kind in SCALERS or _is_rising(kind, step):
        return [_scaled(source) for source in sources]
    if kind in ("OneHotEncoder", "OrdinalEncoder", "TargetEncoder"):
        encoded = zip(sources, step.categories_, _widths(kind, step))
        return [_encoded(source, words) for source, words, width in encoded for _ in range(width)]
    if kind in ("SimpleImputer", "MissingIndicator") and _fills_true_gaps(step):
        return _imputed(step, sources) if kind == "SimpleImputer" else _flags(step, sources)
    try:
        return [None] * len(step.get_feature_names_out())
    except (AttributeError, ValueError):
        return None


def _side_by_side(step: Any, sources: Sources) -> Sources | None:
    if step.transformer_weights:
        return None
    names = list(getattr(step, "feature_names_in_", ()))
    found: Sources = []
    for name, inner, chosen in step.transformers_:
        outputs = step.output_indices_[name]
        if width := outputs.stop - outputs.start:
            own = sources_after([inner], [sources[at] for at in _places(chosen, names, sources)])
            found += own if own and len(own) == width else [None] * width
    return found


def _places(chosen: Any, names: list[str], sources: Sources) -> list[int]:
    """Of columns that are chosen by name, by place, by a slice or by a mask."""
    if isinstance(chosen, slice):
        if isinstance(chosen.start, str) or isinstance(chosen.stop, str):  # with both its ends
            stop = chosen.stop and names.index(chosen.stop) + 1
            chosen = slice(chosen.start and names.index(chosen.start), stop)
    else:
        chosen = [chosen] if np.isscalar(chosen) else list(chosen)
        chosen = [names.index(each) if isinstance(each, str) else each for each in chosen]
    return list(np.arange(len(sources))[chosen].tolist())


def _is_rising(kind: str, step: Any) -> bool:
    if kind == "KBinsDiscretizer":
        return bool(step.encode == "ordinal")
    return kind == "FunctionTransformer" and step.func in RISING


def _scaled(source: Source | None) -> Source | None:
    return source._replace(how=SCALED) if source and source.how == AS_GIVEN else source


def _encoded(source: Source | None, words: Any) -> Source | None:
    if source and source.how == AS_GIVEN:
        known = [] if words.dtype.kind in DATE_KINDS else words.tolist()  # dates list as numbers
        return Source(source.column, ENCODED, [word for word in known if not is_gap(word)])
    return None if source and source.how == SCALED else source


def _widths(kind: str, encoder: Any) -> list[int]:
    """How many outputs each column gives."""
    if kind != "OneHotEncoder":
        by_class = getattr(encoder, "target_type_", "") == "multiclass"
        return [len(encoder.classes_) if by_class else 1] * len(encoder.categories_)
    nothing = [None] * len(encoder.categories_)
    rare = getattr(encoder, "infrequent_categories_", nothing)
    dropped = nothing if encoder.drop_idx_ is None else encoder.drop_idx_
    return [
        len(words) - (0 if joined is None else len(joined) - 1) - (drop is not None)
        for words, joined, drop in zip(encoder.categories_, rare, dropped)
    ]


def _fills_true_gaps(step: Any) -> bool:
    """A number that stands for a gap, such as -1, would put the column's numbers out of order."""
    return isinstance(step.missing_values, str) or is_gap(step.missing_values)


def _imputed(imputer: Any, sources: Sources) -> Sources:
    filled = zip(sources, imputer.statistics_.tolist())
    kept = [source for source, value in filled if imputer.keep_empty_features or not is_gap(value)]
    return kept + (_flags(imputer.indicator_, sources) if imputer.add_indicator else [])


def _flags(indicator: Any, sources: Sources) -> Sources:
    flagged = [sources[at] for at in indicator.features_]
    return [s._replace(how=GAP_FLAG) if s and s.how != ENCODED else s for s in flagged]
