"""Numbers as people write them: 1,234.5 and 1.234,5 and 1 234,5; 12% and $12 and (12)."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Collection
from typing import NamedTuple

from splitlab.tables.cells import CURRENCIES

_PLAIN = re.compile(r"[-+0-9.eE]*")
_DRESSED = re.compile(
    rf"(?P<sign>[-+]?)(?P<before>[{CURRENCIES}]?) ?(?P<late_sign>-?)"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,'’ ]*[0-9])?\.?)(?P<power>[eE][-+]?[0-9]+)?"
    rf" ?(?P<after>[%{CURRENCIES}]|°?[^\W\d_]{{1,5}}|°|)"
)


def _body(decimal: str, group: str) -> re.Pattern[str]:
    western = rf"[1-9]\d{{0,2}}(?:[{group}'’ ]\d{{3}})+"
    indian = rf"[1-9]\d?(?:[{group}]\d\d)+[{group}]\d{{3}}"
    return re.compile(rf"({western}|{indian}|\d*)(?:[{decimal}](\d*))?")


_WITH_POINT, _WITH_COMMA = _body(".", ","), _body(",", ".")


class Numeral(NamedTuple):
    """A cell's value with a decimal point, and with a decimal comma; None where it has none."""

    point: float | None
    comma: float | None
    unit: str

    @property
    def ambiguous(self) -> bool:
        return self.point is not None and self.comma is not None and self.point != self.comma

    @property
    def mark(self) -> str | None:
        """The decimal mark that this cell proves."""
        return "point" if self.comma is None else "comma" if self.point is None else None


def plain_numbers(cells: Collection[str]) -> dict[str, float] | None:
    """The values, if every cell is written as a program would write it. This is the quick way."""
    if not _PLAIN.fullmatch("".join(cells)):
        return None
    try:
        values = {cell: float(cell) for cell in cells}
    except ValueError:
        return None
    return values if all(map(math.isfinite, values.values())) else None


def numeral(cell: str) -> Numeral | None:
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-")
    if text[:1] == "(" and text[-1:] == ")":  # an accountant's minus
        text = "-" + text[1:-1]
    elif text[-1:] == "-":  # and a ledger's
        text = "-" + text[:-1]
    parts = _DRESSED.fullmatch(text)
    if not parts or (parts["sign"] and parts["late_sign"]):
        return None
    point, comma = (_value(parts, body) for body in (_WITH_POINT, _WITH_COMMA))
    if point is None and comma is None:
        return None
    return Numeral(point, comma, parts["before"] + parts["after"])


def _value(parts: re.Match[str], body: re.Pattern[str]) -> float | None:
    digits = body.fullmatch(parts["digits"])
    if not digits:
        return None
    whole = re.sub(r"\D", "", digits[1])
    sign = parts["sign"] + parts["late_sign"]
    value = float(f"{sign}{whole}.{digits[2] or 0}{parts['power'] or ''}")
    return value if math.isfinite(value) else None
