"""What the text of one cell means, whether it was read from a file or typed in the page."""

from __future__ import annotations

GAPS = ("", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null")
CURRENCIES = "$€£¥￥₹"
PLAIN = {"。": ".", "、": "/", "÷": "/", "⁄": "/", "−": "-", "–": "-", "—": "-"}
FULL_WIDTH = 0xFEE0  # from "！" down to "!"

_FORMULA_STARTS = "=+-@＝＋－＠−"
_NUMBER_STARTS = "(.,0123456789０１２３４５６７８９" + CURRENCIES


def tidy(text: str) -> str:
    """Without the spaces and line breaks that nobody sees."""
    return " ".join(text.split())


def half_width(text: str) -> str:
    """The digits and signs of a Chinese input method, as ASCII has them."""
    return "".join(
        [chr(ord(c) - FULL_WIDTH) if "！" <= c <= "～" else PLAIN.get(c, c) for c in text]
    )


def guarded(text: str, from_misreading: bool = False) -> str:
    """With the apostrophe by which a spreadsheet marks text, where it would run a formula.

    Text that `unguarded` would shorten gets one too.
    """
    is_misread = from_misreading and text and may_be_misread(text)
    return "'" + text if is_misread or _is_formula(text) or unguarded(text) != text else text


def unguarded(text: str) -> str:
    return text[1:] if text[:1] == "'" and may_be_misread(text[1:]) else text


def may_be_misread(text: str) -> bool:
    """Whether text could be taken for a formula, a number or a gap."""
    text = text.lstrip()
    if text in GAPS or text[0] in _FORMULA_STARTS + "'":
        return True
    return text[0] in _NUMBER_STARTS and text[-1] != "'"  # '1' is quoted, and is no guarded 1'


def typed_number(text: str) -> float | None:
    """The finite number that someone typed, with a decimal point or a decimal comma.

    None for anything else, and for 1,234, which is one number in London and another in Paris.
    """
    whole, comma, fraction = half_width(text).partition(",")
    if comma and len(fraction) == 3 and whole.lstrip("+-") not in ("", "0"):
        return None
    text = whole + "." + fraction if comma else whole
    digits, marked, power = text.lower().partition("e")
    parts = [_unsigned(digits).replace(".", "", 1)] + ([_unsigned(power)] if marked else [])
    if not all(part and not part.strip("0123456789") for part in parts):  # float() takes more
        return None
    number = float(text)
    return number if number - number == 0 else None


def _unsigned(text: str) -> str:
    return text[1:] if text[:1] in ("+", "-") else text


def _is_formula(text: str) -> bool:
    """The number -2 is none, and neither is a lone sign."""
    text = text.strip()
    return len(text) > 1 and text[0] in _FORMULA_STARTS and typed_number(text) is None
