"""The picture of a course's own block, with its style, for use away from the site."""

from __future__ import annotations

from xml.etree import ElementTree

from splitlab.assets import course_code
from splitlab.blocks.own.widget import Own
from splitlab.drawing.markup import escape, tag
from splitlab.drawing.style import COLOURS, PICTURES

LIGHT = "".join(f"--sl-{name}:{light};" for name, (light, _) in COLOURS.items())


def as_svg_file(widget: Own) -> str | None:
    """None unless the author draws one well-formed `<svg>`."""
    try:
        root = ElementTree.fromstring(widget.theirs.draw())
    except ElementTree.ParseError:
        return None
    if root.tag.rpartition("}")[2] != "svg":
        return None
    box = root.get("viewBox", "").replace(",", " ").split()
    size = dict(zip(("width", "height"), box[2:]))
    size = size or {name: root.get(name, "100%") for name in ("width", "height")}
    content = tag("style", escape(_style(widget))) + widget.theirs.draw()
    namespace = "http://www.w3.org/2000/svg"
    return tag("svg", content, xmlns=namespace, data_splitlab=widget.kind, **size)


def as_html(widget: Own) -> str:
    sheet = tag("style", _style(widget).replace("</", "<\\/"))
    return tag("div", sheet + widget.theirs.draw(), data_splitlab=widget.kind)


def _style(widget: Own) -> str:
    found = course_code.find(type(widget.theirs).__module__)
    return f"[data-splitlab]{{{LIGHT}}}{PICTURES}{found[0].style_of(widget.kind) if found else ''}"
