"""The manual's option tables, made from the blocks' own models."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from splitlab.authoring.mistakes import did_you_mean
from splitlab.course.kinds import Kinds
from splitlab.course.parsing.validation import models_in, options_of

PLAIN = {int: "whole number", float: "number", bool: "`true` or `false`", str: "string"}
PLURALS = {name: f"{name}s" for name in ("mapping", "number", "string", "text", "whole number")}
TEXTS = ("text", "Markdown", "id")


@dataclass(frozen=True)
class Row:
    name: str
    type: str
    default: str
    meaning: str


@dataclass(frozen=True)
class Table:
    inside: list[str]  # the options that hold these ones
    rows: list[Row]


def tables(kind: str, kinds: Kinds | None = None) -> list[Table]:
    kinds = kinds or Kinds()
    model = kinds.block_class(kind)
    if model is None:
        raise ValueError(f"There is no block `{kind}`. {did_you_mean(kind, kinds.names())}")
    found: dict[type[BaseModel], Table] = {}
    for inside, inner in _walk(model, "", set()):
        rows = [_row(name, info) for name, info in options_of(inner).items()]
        found.setdefault(inner, Table([], rows)).inside.extend([inside] if inside else [])
    return list(found.values())


def _walk(
    model: type[BaseModel], path: str, seen: set[type[BaseModel]]
) -> Iterator[tuple[str, type[BaseModel]]]:
    yield path, model
    if model not in seen:
        seen.add(model)
        for name, info in options_of(model).items():
            for inner in dict.fromkeys(models_in(info.annotation)):
                yield from _walk(inner, f"{path}.{name}".lstrip("."), seen)


def _row(name: str, info: FieldInfo) -> Row:
    meaning = " ".join((info.description or "").split())
    return Row(name, _type(info.annotation, info.metadata), _default(info), meaning)


def _default(info: FieldInfo) -> str:
    if info.is_required():
        return "required"
    value = info.get_default(call_default_factory=True)
    if value is None or isinstance(value, BaseModel) or value in ("", [], {}, ()):
        return ""
    return "`" + json.dumps(value, ensure_ascii=False, default=str).replace('"', "") + "`"


def _type(annotation: Any, marks: Any = ()) -> str:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if text := next((mark for mark in marks if mark in TEXTS), None):
        return str(text)
    if origin is Annotated:
        return _type(arguments[0], arguments[1:])
    if origin is Literal:
        return ", ".join(f"`{value}`" for value in arguments)
    if origin is dict or next(models_in(annotation), None) is annotation:
        return "mapping"
    if origin is tuple and ... not in arguments:
        return f"[{', '.join(map(_type, arguments))}]"
    if origin in (list, tuple, set):
        item = _type(arguments[0])
        return f"list of {PLURALS.get(item, item)}"
    if arguments:
        members = (_type(member) for member in arguments if member is not type(None))
        return " or ".join(dict.fromkeys(members))
    return PLAIN.get(annotation, "any")
