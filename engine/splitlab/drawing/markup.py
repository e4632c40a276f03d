"""HTML and SVG as strings. Whatever a user wrote goes through `escape`."""

from __future__ import annotations

_written: dict[str, str] = {}  # each attribute's name, as HTML spells it


def escape(text: str) -> str:
    """Safe between tags and inside a double-quoted attribute."""
    if "\ufffe" in text or "\uffff" in text:  # which neither HTML nor XML allows
        text = text.replace("\ufffe", "\ufffd").replace("\uffff", "\ufffd")
    return (
        text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")
    )


def as_xml(markup: str) -> str:
    """Without the control characters that a page puts up with, but that spoil an SVG file."""
    for code in range(32):
        if chr(code) not in "\t\n\r":
            markup = markup.replace(chr(code), "\ufffd")
    return markup


def tag(_name: str, _content: str = "", **attributes: object) -> str:
    """An element around markup. `data_click` is written `data-click`, and `class_` is `class`.

    Values are escaped; None and False leave the attribute out, and True writes it bare.
    """
    pieces = ["<", _name]  # joined once, as each new string costs MicroPython a search
    for key in sorted(attributes):  # MicroPython forgets the order in which they were given
        value = attributes[key]
        if value is not None and value is not False:
            if key not in _written:
                _written[key] = ' %s="' % key.rstrip("_").replace("_", "-")
            pieces += (_written[key], "" if value is True else escape(str(value)), '"')
    pieces += (">",) if _name == "input" else (">", str(_content), "</", _name, ">")
    return "".join(pieces)
