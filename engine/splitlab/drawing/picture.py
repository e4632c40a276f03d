"""A picture that stands alone: the tree, perhaps its plot, and a legend, as an SVG file.

It keeps to what converters such as CairoSVG understand: no CSS variables and no `paint-order`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.diagram import Diagram
from splitlab.drawing.layout import MARGIN, LeftToRight
from splitlab.drawing.legend import Legend
from splitlab.drawing.marks import outline
from splitlab.drawing.markup import as_xml, escape
from splitlab.drawing.style import COLOURS, FURTHER_COLOURS, PICTURES
from splitlab.drawing.text import FIRST_CJK, grouped, text_width, wrapped
from splitlab.trees.numbers import short
from splitlab.words import in_a_row, say

if TYPE_CHECKING:
    from splitlab.drawing.diagram import Box
    from splitlab.drawing.layout import Layout
    from splitlab.trees.tree import Tree

    Key = tuple[str, str]  # a symbol around (0, 0), or none, and its meaning

GROUP = '<g transform="translate(%d %d)">%s</g>'
LEGEND_WIDTHS, LINE = (340, 760), 18
# CairoSVG reads only the first font, and takes no missing character from another.
FONTS = 'Arial,"Helvetica Neue","Liberation Sans","Noto Sans",sans-serif'
CJK_FONTS = '"Noto Sans CJK SC",Arial,"PingFang SC","Microsoft YaHei",sans-serif'
FILE_RULES = """
.sl-svg{font-size:12px;font-family:%s}
.sl-halo{stroke:none}
.sl-behind{fill:none;stroke:var(--sl-paper);stroke-width:3;stroke-linejoin:round}
.sl-marks{stroke-width:.8}
"""


def tree_svg(tree: Tree, legend: Legend | None = None, layout: type[Layout] = LeftToRight) -> str:
    """The whole tree and its legend."""
    return picture_svg(Diagram(tree, legend or Legend(tree.data.classes), layout=layout))


def picture_svg(diagram: Diagram, plot: str = "", box: Box = (0, 0, 0, 0), title: str = "") -> str:
    """`plot` is markup that fills `box`, and stands to the left. `title` heads the legend."""
    left, top, plot_width, plot_height = box
    width, height = plot_width + diagram.width, max(plot_height, diagram.height)
    room = min(max(width, LEGEND_WIDTHS[0]), LEGEND_WIDTHS[1])
    legend, legend_height = _legend(diagram, title, _plot_keys(plot), room - 2 * MARGIN)
    indent, width = max(room - width, 0) // 2, max(room, width)
    content = GROUP % (-left, (height - plot_height) // 2 - top, _halos_behind(plot))
    content += GROUP % (plot_width + indent, (height - diagram.height) // 2, diagram.still())
    content += '<path class="sl-frame" d="M%d %d.5H%d"/>' % (MARGIN, height + 4, width - MARGIN)
    content += GROUP % (MARGIN, height + 20, legend)
    return svg_file(content, width, height + 16 + legend_height, title or say("Decision tree"))


def svg_file(content: str, width: int, height: int, title: str) -> str:
    fonts = CJK_FONTS if max(content) >= FIRST_CJK else FONTS
    if fonts == FONTS:
        content = content.replace("∈ {", "in {")  # Arial lacks the sign
    sheet = PICTURES.replace("paint-order:stroke", "") + FILE_RULES % fonts
    content = '<rect width="%d" height="%d" fill="var(--sl-paper)"/>%s' % (width, height, content)
    if "sl-k8" in content:
        sheet += "".join([".sl-k%d{color:%s}" % pair for pair in enumerate(FURTHER_COLOURS, 8)])
    for name, (light, _) in COLOURS.items():
        sheet = sheet.replace("var(--sl-%s)" % name, light)
        content = content.replace('var(--sl-%s)"' % name, light + '"')  # never in escaped text
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" class="sl-svg" role="img" width="%d" height="%d" '
        'viewBox="0 0 %d %d"><title>%s</title><style>%s</style>%s</svg>\n'
    ) % (width, height, width, height, as_xml(escape(title)), sheet, as_xml(content))


def _halos_behind(markup: str) -> str:
    """Each haloed text twice: first its outline alone."""
    parts = markup.split("<text ")
    for place, part in enumerate(parts):
        if place and "sl-halo" in part.split(">")[0]:
            text = part.split("</text>")[0].replace("sl-halo", "sl-behind", 1)
            parts[place] = 'aria-hidden="true" %s</text><text %s' % (text, part)
    return "<text ".join(parts)


def _plot_keys(plot: str) -> list[Key]:
    """What the plot's less obvious marks mean, of those that it has."""
    line = '<path class="%s" d="M-7 0H8" style="stroke-dasharray:%s"/>'
    keys = [
        ("sl-hollow", '<circle class="sl-hollow sl-k7" r="4"/>', say("held out from training")),
        ("sl-best", line % ("sl-best", "6 3"), say("the selected cut")),
    ]
    return [(symbol, meaning) for kind, symbol, meaning in keys if 'class="' + kind in plot]


def _legend(diagram: Diagram, title: str, keys: list[Key], width: int) -> tuple[str, int]:
    """Its markup and height: the keys side by side, and under them how to read the cards."""
    legend, markup, x, y = diagram.legend, [], 0, 0
    for line in wrapped(title, width, 20, 13) if title else ():
        markup.append(
            '<text y="%d" font-size="13" font-weight="700">%s</text>' % (y + 4, escape(line))
        )
        y += LINE + 2
    for label in reversed(legend.classes):
        symbol = '<path class="sl-solid sl-k%d" d="M0 0%s"/>' % (
            legend.style(label),
            outline(legend.shape(label), 5),
        )
        keys.insert(0, (symbol, legend.name(label)))
    for symbol, meaning in keys:
        lines = wrapped(meaning, width - 18, 20)
        needed = 18 + max([text_width(line) for line in lines])
        if x and x + needed > width:
            x, y = 0, y + LINE
        markup.append(GROUP % (x + 7, y, symbol))
        for row, line in enumerate(lines):
            y += LINE if row else 0
            markup.append('<text x="%d" y="%d">%s</text>' % (x + 18, y + 4, escape(line)))
        x += needed + 12
    y += LINE if keys else 0
    for note in [_how_to_read(diagram)] + diagram.spelt_out():
        for line in wrapped(note, width, 20, 11):
            text = '<text class="sl-note" y="%d" font-size="11">%s</text>'
            markup.append(text % (y + 4, escape(line)))
            y += LINE - 3
    return "".join(markup), y + 4


def _how_to_read(diagram: Diagram) -> str:
    tree = diagram.tree
    if tree.data.regression:
        low, high = [grouped(short(value)) for value in tree.target_range()]
        bar = say("Bar: the mean, from {low} to {high}.", low=low, high=high)
    else:
        bar = say("Bar: the share of each class.")
    weighted = any(node.n != len(node.rows) for node in diagram.nodes)
    return in_a_row(
        bar,
        say("Number: the weight of the rows.") if weighted else say("Number: how many rows."),
        say("Thicker branches: more gain.") if any(n.gain for n in diagram.cuts) else "",
    )
