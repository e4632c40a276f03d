"""LaTeX to MathML, which browsers draw without a script."""

from __future__ import annotations

import html
import re
from functools import lru_cache
from xml.etree.ElementTree import Element

from splitlab.authoring.mistakes import did_you_mean
from splitlab.course.prose.values import as_markdown

# As in Pandoc, a lone $ hugs its formula, so that "$5 and $10" is not one.
INLINE = r"\$(?![\s$])(?:\\.|[^$\\`\n]|\n(?![ >]*\n))+?(?<!\s)\$(?!\d)|\\\((?:(?!\n\n|\\\().)+?\\\)"
DISPLAY = r"\$\$(?:(?!\$\$|`).)+\$\$|(?:^|(?<=[ \n]))\\\[\s(?:(?!\n\n|\\\[\s).)+?\\\](?= *(?:\n|$))"
FORMULA = f"{DISPLAY}|{INLINE}"
TEX_SPAN = '<span class="sl-tex">'  # tells a formula from a text that holds `$$`
ENVIRONMENTS = ["aligned", "align", "split", "cases", "array", "equation", "smallmatrix", "matrix"]
ENVIRONMENTS += [f"{bracket}matrix" for bracket in "pbBvV"]


@lru_cache(maxsize=4096)
def render(formula: str) -> str:
    """From a formula with its delimiters. Raises ValueError, with the remedy, for a bad one."""
    from latex2mathml.converter import convert_to_element  # slow to import, and often not needed

    latex, display = _opened(formula)
    bare = re.sub(r"\\.", "", latex)
    advice = "Check its braces and commands, or write a dollar sign as `\\$`."
    problem = ValueError(f"The formula `{' '.join(latex.split())}` cannot be read. {advice}")
    if bare.count("{") != bare.count("}"):
        raise problem
    _check_nothing_is_lost(latex, bare)
    latex = re.sub(r"(\\begin|\\end)\s*\{aligned\}", r"\1{align*}", latex)
    try:
        root = convert_to_element(latex, display="block" if display else "inline")
    except Exception:  # the library's errors share no base class
        raise problem from None
    del root.attrib["xmlns"]
    # A wide formula scrolls, which a keyboard can do only if it takes the focus.
    attributes = 'class="sl-formula" tabindex="0"' if display else 'class="sl-math"'
    return f"<span {attributes}>{_markup(root)}</span>"


def as_tex(formula: str) -> str:
    """Like `render`, but Markdown for a page on which MathJax typesets it."""
    render(formula)
    latex, display = _opened(formula)
    return TEX_SPAN + as_markdown(f"$${latex}$$" if display else rf"\({latex}\)") + "</span>"


def _opened(formula: str) -> tuple[str, bool]:
    """Its LaTeX, and whether it stands on a line of its own."""
    display = formula.startswith(("$$", "\\["))
    width = 2 if display or formula.startswith("\\") else 1
    return re.sub(r"\n[ >]*", " ", formula[width:-width]), display


def _check_nothing_is_lost(latex: str, bare: str) -> None:
    """The converter passes over these without a word. `bare` has no escaped characters."""
    for name in re.findall(r"\\begin\s*\{([^{}*]*)", latex):
        if name not in ENVIRONMENTS:
            advice = did_you_mean(name, ENVIRONMENTS)
            raise ValueError(f"Formulas have no environment `{name}`. {advice}")
    if "%" in re.sub(r"ext\w*\{[^{}]*\}", "", bare):  # what is left of \text{...}
        raise ValueError("In a formula, `%` hides all that follows it. Write `\\%`.")


def _markup(element: Element) -> str:
    if element.tag == "mi" and element.text == "&":
        raise ValueError(
            "`&` lines up rows only inside `\\begin{aligned}`. Add it, or write `\\&`."
        )
    text = html.unescape(element.text or "")
    if element.tag == "mtext":
        text = re.sub(r"\\([%&$#_])", r"\1", text)
    if (side := element.get("columnalign")) in ("left", "right") and element.tag == "mtd":
        element.set("style", f"text-align:-webkit-{side}")  # Chromium ignores the attribute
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
