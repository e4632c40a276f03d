"""A formula on one line, for the search's excerpts, which keep no markup but <sub> and <sup>."""

from __future__ import annotations

import re
from html import escape
from xml.etree.ElementTree import Element, ParseError, fromstring

LEFT_OUT = "…"
SPACED = (*"=≈≠≤≥+−±∓×·→⇒∈", "&lt;", "&gt;")
ONE_PIECE = re.compile(r"[\d.]+|\w|[A-Z]+|[a-z]{3,}|\([^()]*\)")
INDEX = re.compile(r"<(su[bp])>.*?</\1>")
INDICES = {
    "msub": ["sub"], "munder": ["sub"], "msup": ["sup"], "mover": ["sup"],
    "msubsup": ["sub", "sup"], "munderover": ["sub", "sup"],
}  # fmt: skip


def on_one_line(mathml: str) -> str:
    try:
        return " ".join(_line(fromstring(mathml)).split())
    except (ParseError, ValueError):  # an author's own MathML may be anything
        return LEFT_OUT


def _line(element: Element) -> str:
    kind = element.tag.rpartition("}")[2]
    parts = [_line(child) for child in element]
    if kind in INDICES:
        base, *indices = parts
        is_wide = len(element[0]) > 1 and element[0].tag != "mrow"  # as a fraction is
        marked = "".join(f"<{tag}>{text}</{tag}>" for tag, text in zip(INDICES[kind], indices))
        return (f"({base.strip()})" if is_wide else base) + marked + " " * (base in "∑∏∫")
    if kind == "mfrac":
        above, below = parts
        if element.get("linethickness") == "0":
            return f"{above} choose {below}"
        return f"{_grouped(above)}/{_grouped(below)}"
    if kind == "msqrt":
        return f"√{_grouped(''.join(parts))} "
    if kind == "mroot":
        inside, degree = parts
        return f"<sup>{degree}</sup>√{_grouped(inside)} "
    if kind == "mspace":
        return "; " if _is_gap(element) else " "
    if kind in ("annotation", "annotation-xml", "mphantom"):
        return ""
    if kind in ("mtable", "mtr"):
        return ("; " if kind == "mtable" else " ").join(part.strip() for part in parts)
    return _row(element, parts) if parts else escape(element.text or "", quote=False)


def _row(row: Element, parts: list[str]) -> str:
    """A sign stands close to what follows it, and an operator apart."""
    line = ""
    for at, part in enumerate(parts):
        beside = [*row[max(at - 1, 0) : at], *row[at + 1 : at + 2]]
        is_sign = part in "+−±" and (not line or line.rstrip().endswith(("(", "[", ",", *SPACED)))
        if part in SPACED and not is_sign:
            part = f" {part} "
        elif row[at].tag == "mfrac" and not all(map(_parts_terms, beside)):
            part = f" ({part}) "
        line += part + " " * (part == ",")
    return re.sub(r"(?<=[(\[]) +| +(?=[)\],.])", "", line)


def _parts_terms(element: Element) -> bool:
    """Beside anything else, a fraction is a factor, and needs brackets."""
    return element.tag == "mo" or element.text == "." or _is_gap(element)


def _is_gap(element: Element) -> bool:
    return element.get("width") in ("1em", "2em")


def _grouped(text: str) -> str:
    text = text.strip()
    return text if ONE_PIECE.fullmatch(INDEX.sub("", text)) else f"({text})"
