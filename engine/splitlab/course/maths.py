"""LaTeX to MathML, which browsers draw without a script."""

from __future__ import annotations

import html
import re
from functools import lru_cache
from xml.etree.ElementTree import Element

from splitlab.course.values import as_markdown

# As in Pandoc, a lone $ hugs its formula, so that "$5 and $10" is not one.
INLINE = r"\$(?![\s$])(?:\\.|[^$\\`\n]|\n(?![ >]*\n))+?(?<!\s)\$(?!\d)|\\\((?:(?!\n\n|\\\().)+?\\\)"
DISPLAY = r"\$\$(?:(?!\$\$|`).)+\$\$|(?:^|(?<=[ \n]))\\\[\s(?:(?!\n\n|\\\[\s).)+?\\\](?= *(?:\n|$))"
FORMULA = f"{DISPLAY}|{INLINE}"


@lru_cache(maxsize=4096)
def render(formula: str) -> str:
    """From a formula with its delimiters. Raises ValueError, with the remedy, for a bad one."""
    from latex2mathml.converter import convert_to_element  # slow to import, and often not needed

    display = formula.startswith(("$$", "\\["))
    width = 2 if display or formula.startswith("\\") else 1
    latex = re.sub(r"\n[ >]*", " ", formula[width:-width])
    bare = re.sub(r"\\.", "", latex)
    advice = "Check its braces and commands, or write a dollar sign as `\\$`."
    problem = ValueError(f"The formula `{' '.join(latex.split())}` cannot be read. {advice}")
    if bare.count("{") != bare.count("}"):
        raise problem
    try:
        root = convert_to_element(latex, display="block" if display else "inline")
    except Exception:  # the library's errors share no base class
        raise problem from None
    del root.attrib["xmlns"]
    # A wide formula scrolls, which a keyboard can do only if it takes the focus.
    attributes = 'class="sl-formula" tabindex="0"' if display else 'class="sl-math"'
    return f"<span {attributes}>{_markup(root)}</span>"


def _markup(element: Element) -> str:
    text = html.unescape(element.text or "")
    if re.fullmatch(r"\\[a-zA-Z]+", text):
        raise ValueError(f"Formulas have no command `{text}`. Check its spelling.")
    if element.tag == "mo" and text in "()[]|" and "fence" not in element.attrib:
        element.attrib.setdefault("stretchy", "false")
    if element.tag == "mrow":
        _space_out(element)
    attributes = "".join(f' {k}="{html.escape(html.unescape(v))}"' for k, v in element.items())
    inside = as_markdown(text) + "".join(map(_markup, element))
    return f"<{element.tag}{attributes}>{inside}</{element.tag}>"


def _space_out(row: Element) -> None:
    """As TeX does: a thin space around `log`, and none after a minus that is a sign."""
    items = list(row)
    for at in range(len(items) - 1, 0, -1):
        left, right = items[at - 1 : at + 1]
        operators = [html.unescape(item.text or "") for item in (left, right) if item.tag == "mo"]
        if not operators and (_is_function(left) or _is_function(right)):
            row.insert(at, Element("mspace", width="0.167em"))
        elif len(operators) == 2 and operators[0] in "=≈<>≤≥(,×" and operators[1] == "−":
            right.set("form", "prefix")


def _is_function(item: Element) -> bool:
    base = item[0] if item.tag in ("msub", "msup") else item
    return base.tag == "mi" and bool(re.fullmatch("[a-z]{2,}", base.text or ""))
