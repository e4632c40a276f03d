"""The pieces that the tools' panels are made of."""

from __future__ import annotations

from splitlab.drawing.markup import escape, tag
from splitlab.words import gap_after


def note(text: str) -> str:
    return tag("div", escape(text), class_="sl-muted")


def line(text: str) -> str:
    return tag("div", escape(text))


def about_the_diagram(text: str) -> str:
    """A first sentence, which is left out while the tree is not in view."""
    return tag("span", escape(text) + gap_after(text), class_="sl-about-tree")


def row(markup: str) -> str:
    return tag("div", markup, class_="sl-row")


def meter(share: float, text: str) -> str:
    """A bar from 0 to 1, with its figure."""
    return '<span class="sl-share"><span><i style="width:%d%%"></i></span>%s</span>' % (
        int(min(max(share, 0), 1) * 100 + 0.501),
        escape(text),
    )


def table(headings: list[str], rows: list[list[str]]) -> str:
    """Plain headings over rows of markup, whose first cell names the row."""
    head = "".join(['<th scope="col">%s</th>' % escape(heading) for heading in headings])
    body = [
        '<tr><th scope="row">%s</th>%s</tr>'
        % (cells[0], "".join([tag("td", c) for c in cells[1:]]))
        for cells in rows
    ]
    return '<table class="sl-figures"><thead><tr>%s</tr></thead><tbody>%s</tbody></table>' % (
        (head, "".join(body))
    )


def scrolling(markup: str, label: str, element: str = "div") -> str:
    """A box of limited height, which the keyboard can scroll too."""
    return tag(element, markup, class_="sl-scroll", tabindex=0, role="group", aria_label=label)
