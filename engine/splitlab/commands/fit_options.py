"""A block's options as flags of `splitlab fit`: `forest: {trees: 9}` is `--forest-trees 9`."""

from __future__ import annotations

import argparse
import re
from collections.abc import Iterable
from typing import Any

from splitlab.api.recipe import PLAIN
from splitlab.experiment.setting import Setting
from splitlab.options.resolver import GROUPS, SAMPLING

PREFIX = "option:"  # of their names among the parsed arguments
TEXT_FORMS = ("letters", "label")
LIST_FORMS = ("numbers", "places", "labels")


def flag_of(option: str) -> str:
    return "--" + re.sub("[._]", "-", option)


def add_plain_flags(parser: argparse.ArgumentParser) -> None:
    _add(parser, PLAIN.values())


def add_further_flags(parser: argparse.ArgumentParser) -> None:
    from splitlab.api.catalogue import settings_by_option

    section = parser.add_argument_group("further options, as in an explorer block")
    for group in GROUPS:
        about = f"fit {group} with its defaults; any {flag_of(group)}-... implies it"
        section.add_argument(
            flag_of(group), dest=PREFIX + group, action="store_true", default=None, help=about
        )
    _add(section, [s for option, s in settings_by_option().items() if option not in PLAIN])
    _add(section, SAMPLING)


def options_in(arguments: argparse.Namespace) -> dict[str, Any]:
    """As `splitlab.fit` takes them."""
    options: dict[str, Any] = {}
    for key, value in vars(arguments).items():
        if key.startswith(PREFIX) and value is not None:
            group, _, name = key.removeprefix(PREFIX).rpartition(".")
            if name in GROUPS:
                options.setdefault(name, {})
            else:
                (options.setdefault(group, {}) if group else options)[name] = value
    return options


def with_flags(message: str) -> str:
    from splitlab.api.catalogue import settings_by_option

    known = {*settings_by_option(), *GROUPS, *(setting.option for setting in SAMPLING)}

    def spelt(quoted: re.Match[str]) -> str:
        option, _, value = quoted[1].partition(": ")
        return f"{flag_of(option)} {value}".rstrip() if option in known else quoted[1]

    return re.sub("`(.+?)`", spelt, message)


def _add(parser: argparse._ActionsContainer, settings: Iterable[Setting]) -> None:
    for setting in settings:
        about = setting.meaning.replace("`", "").replace("%", "%%")
        about += "" if setting.default in (None, []) else f" (default: {setting.default})"
        flag, dest = flag_of(setting.option), PREFIX + setting.option
        parser.add_argument(flag, dest=dest, help=about, default=None, **_how_to_parse(setting))


def _how_to_parse(setting: Setting) -> dict[str, Any]:
    if setting.form in TEXT_FORMS:
        return {"metavar": "TEXT"}
    if setting.form in LIST_FORMS:
        return {"type": _several, "metavar": "a,b"}
    if setting.form:
        return {"type": _value, "metavar": "VALUE"}
    if setting.choices:
        return {"choices": [choice for choice in setting.choices if choice is not None]}
    if isinstance(setting.default, bool):
        return {"action": argparse.BooleanOptionalAction}
    is_float = isinstance(setting.default, float)
    return {"type": float if is_float else int, "metavar": "X" if is_float else "N"}


def _several(text: str) -> list[Any]:
    return [_number(part.strip()) for part in text.split(",")]


def _value(text: str) -> Any:
    """A word, a number, true, or pairs: yes=2,no=1 or "root: x <= 15, yes: y <= 9"."""
    mark = ":" if ": " in text or "=" not in text else "="
    if mark not in text:
        return text.lower() == "true" or _number(text)
    pairs = [part.partition(mark) for part in re.split(r",(?![^\[]*\])", text.strip("{}"))]
    return {key.strip(): _number(value.strip()) for key, _, value in pairs}


def _number(text: str) -> Any:
    if re.fullmatch(r"-?\d+", text):
        return int(text)
    return float(text) if re.fullmatch(r"-?(\d+\.?\d*|\.\d+)(e-?\d+)?", text) else text
