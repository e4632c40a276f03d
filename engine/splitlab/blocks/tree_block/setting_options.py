"""The options that come from declared settings."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field, PlainValidator, TypeAdapter, create_model

from splitlab.authoring.block import Block, Label, Options
from splitlab.experiment.setting import Setting
from splitlab.features.registry import all_features
from splitlab.options.needs import settings_of
from splitlab.options.resolver import SAMPLING

GROUPS = {
    "forest": "Many trees on bootstrap samples, which vote.",
    "boosting": "Small trees in a row, each fitted to what the others got wrong.",
}


def _columns(value: Any) -> Any:
    if value in ("sqrt", "all") or (isinstance(value, int) and value is not True and value >= 1):
        return value
    raise ValueError("Write `sqrt`, `all`, or a whole number from 1.")


def _weights(value: Any) -> Any:
    if isinstance(value, dict):
        return TypeAdapter(dict[Label, float]).validate_python(value)
    if value in ("none", "balanced"):
        return value
    raise ValueError("Write `balanced`, or a weight for each class, as `{ill: 5}`.")


FORMS: dict[str, Any] = {
    "weights": Annotated[
        Literal["none", "balanced"] | dict[Label, float], PlainValidator(_weights)
    ],
    "numbers": list[int] | None,
    "letters": Label | None,
    "label": Label | None,
    "labels": list[Label | None] | None,
    "share": float | None,
    "columns": Annotated[Literal["sqrt", "all"] | int, PlainValidator(_columns)],
    "places": Annotated[list[Label], BeforeValidator(lambda v: v if isinstance(v, list) else [v])],
    "cuts": Annotated[dict[Label, Label], BeforeValidator(lambda v: {} if v is True else v)] | None,
}
Defaults = BeforeValidator(lambda value: {} if value is True else None if value is False else value)


@cache
def all_settings() -> list[Setting]:
    return settings_of(all_features())


def field_for(setting: Setting, optional: bool = False) -> tuple[Any, Any]:
    """An optional one defaults to None."""
    default = setting.default
    if setting.form:
        kind: Any = FORMS[setting.form]
    elif setting.choices:
        kind = Literal[tuple(setting.choices)]
    else:
        kind = int | None if default is None else type(default)
    bounds = {"ge": setting.low, "le": setting.high, "gt": setting.above}
    if optional:
        kind, default = kind | None, None
    given: dict[str, Any] = {key: at for key, at in bounds.items() if at is not None}
    return kind, Field(default=default, description=setting.meaning, **given)


def with_settings(base: type[Block]) -> type[Block]:
    fields: dict[str, dict[str, Any]] = {group: {} for group in ("", *GROUPS)}
    for setting in all_settings():
        group, _, name = setting.option.rpartition(".")
        if name:
            fields[group][name] = field_for(setting)
    for group, meaning in GROUPS.items():
        model = create_model(
            group.title(), __base__=Options, __doc__="`true` takes every default.", **fields[group]
        )
        fields[""][group] = Annotated[model | None, Defaults], Field(None, description=meaning)
    return create_model("SettingOptions", __base__=base, **fields[""])


def written_values(block: BaseModel) -> Mapping[Setting, Any]:
    """The settings that the author gave, and their values as written."""
    found = {}
    for setting in [*all_settings(), *SAMPLING]:
        group, _, name = setting.option.rpartition(".")
        holder = getattr(block, group) if group else block
        if holder is not None and name in holder.model_fields_set:
            found[setting] = getattr(holder, name)
    return found
