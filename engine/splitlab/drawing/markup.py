"""HTML and SVG as strings. Whatever a user wrote goes through `escape`."""

from __future__ import annotations


def escape(text: str) -> str:
    """Safe between tags and inside a double-quoted attribute."""
    return (
        text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")
    )


def tag(_name: str, _content: str = "", **attributes: object) -> str:
    """An element around markup. `data_click` is written `data-click`, and `class_` is `class`.

    Values are escaped; None and False leave the attribute out, and True writes it bare.
    """
    opening = "<" + _name
    for key in sorted(attributes):  # MicroPython forgets the order in which they were given
        value = attributes[key]
        if value is not None and value is not False:
            text = "" if value is True else escape(str(value))
            opening += ' %s="%s"' % (key.rstrip("_").replace("_", "-"), text)
    return opening + ">" if _name == "input" else "%s>%s</%s>" % (opening, _content, _name)
