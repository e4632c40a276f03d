"""What a problem gives: the rows, the points or the bare tree, with no cut and no gain."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal

from splitlab.blocks.playground.gestures import VIEW
from splitlab.blocks.playground.widget import Playground
from splitlab.blocks.tree_block.widget import TreeWidget
from splitlab.drawing import picture
from splitlab.drawing.axes import axes_markup
from splitlab.drawing.diagram import Diagram
from splitlab.drawing.markup import escape, tag
from splitlab.drawing.plane import marks_path
from splitlab.experiment.partition import ROLES
from splitlab.experiment.sealing import sealed_rows
from splitlab.trees.node import Node
from splitlab.trees.numbers import exact
from splitlab.trees.runtime import copy_of
from splitlab.words import say

Part = Literal["data", "training", "validation", "test", "tree"]
KEY_LINE = 18


def still(widget: TreeWidget, parts: Iterable[Part]) -> str:
    """For a page, whose style sheet colours it."""
    return "".join(tag("div", _part(widget, part), class_="sl-given") for part in parts)


def table_html(widget: TreeWidget, role: str = "") -> str:
    """The rows as the model gets them: those of one set, or all, each with its set."""
    experiment, name = widget.finished(), widget.legend.name
    data, sets = experiment.data, experiment.partition.sets
    names = widget.sheet.row_names if widget.sheet else None
    sealed = sealed_rows(widget.state)
    targets = [say("sealed") if row in sealed else own for row, own in enumerate(data.targets)]
    columns: list[tuple[str, list[Any]]] = [
        (name(names.name), names.values) if names else ("#", [row + 1 for row in data.rows()]),
        *((name(column.name), column.values) for column in data.columns),
        (_target_name(widget), targets),
    ]
    if not role and (sets["validation"] or sets["test"]):
        role_of = {row: _set_names()[each] for each in ROLES for row in sets[each]}
        columns.append((say("Set"), [role_of[row] for row in data.rows()]))
    if role in ("", "training") and _is_about_folds(widget):
        columns.append((say("Fold"), _folds(widget)))

    def cell(value: Any) -> str:
        text = "?" if value is None else name(value) if isinstance(value, str) else exact(value)
        return tag("td", escape(text))

    head = "".join(tag("th", escape(title), scope="col") for title, _ in columns)
    rows = sets[role] if role else data.rows()
    body = "".join(tag("tr", "".join(cell(values[row]) for _, values in columns)) for row in rows)
    caption = tag("caption", escape(_set_captions()[role])) if role else ""
    content = caption + tag("thead", tag("tr", head)) + tag("tbody", body)
    return tag("table", content, class_="sl-given-table")


def _is_about_folds(widget: TreeWidget) -> bool:
    return bool({"folds", "fold", "fold_of"} & set(widget.spec["given"]))


def _folds(widget: TreeWidget) -> list[str]:
    """Each row's fold, in words."""
    texts = ["–"] * widget.experiment.data.size
    for number, (_, rows) in enumerate(widget.experiment.partition.folds, 1):
        held_out = number == widget.state["fold"]
        for row in rows:
            texts[row] = say("{number} (held out)", number=number) if held_out else str(number)
    return texts


def plot_svg(widget: TreeWidget) -> str:
    """A playground's points as a file of its own, with a key to the classes."""
    left, top, width, height = VIEW
    legend, content = widget.legend, picture.GROUP % (-left, -top, _points(widget))
    keys = [
        (marks_path(["M0 0"], legend.style(label), 5, "sl-solid"), legend.name(label))
        for label in legend.classes
        if label
    ]
    for symbol, meaning in keys + [("", note) for note in _plot_notes(widget)]:
        text = tag("text", escape(meaning), x=12, y=4)
        content += picture.GROUP % (-left, height + KEY_LINE // 2, symbol + text)
        height += KEY_LINE
    return picture.svg_file(content, width, height + 4, say("The plot"))


def tree_picture(widget: TreeWidget) -> str:
    """The tree as a file of its own, with all branches equally thick."""
    return picture.picture_svg(_bare_diagram(widget))


def _part(widget: TreeWidget, part: Part) -> str:
    if part == "tree":
        return _tree(widget)
    if part == "data" and widget.plot:
        return _plot(widget)
    table = table_html(widget, "" if part == "data" else part)
    return tag("div", table, class_="sl-given-scroll", tabindex=0)


def _plot(widget: TreeWidget) -> str:
    box = " ".join(map(str, VIEW))
    svg = tag(
        "svg", _points(widget), class_="sl-svg sl-given-plot", viewBox=box, aria_hidden="true"
    )
    return (
        svg + _key(widget, _plot_notes(widget)) + tag("div", table_html(widget), class_="sl-unseen")
    )


def _points(widget: TreeWidget) -> str:
    assert isinstance(widget, Playground)
    plane, marks, name = widget.plot.plane, widget.plot.marks, widget.legend.name
    axes = axes_markup(plane.x, plane.y, (name(plane.x.title), name(plane.y.title)))
    return axes + "".join(marks.paths(plane, widget.finished(), None)) + marks.badges(None)


def _plot_notes(widget: TreeWidget) -> list[str]:
    assert isinstance(widget, Playground)
    shaded = [] if widget.state["classes"] else [say("more colour is higher")]
    sealed, held_out = sealed_rows(widget.state), widget.finished().partition.held_out()
    hollow = [say("hollow: held out")] * (len(held_out) > len(sealed))
    return shaded + hollow + widget.plot.sealed_notes()


def _key(widget: TreeWidget, notes: list[str]) -> str:
    chips = [widget.legend.chip(label) for label in widget.legend.classes if label]
    items = [tag("span", item) for item in (*chips, *map(escape, notes))]
    return tag("div", "".join(items), class_="sl-given-key sl-muted")


def _tree(widget: TreeWidget) -> str:
    diagram, tree, legend = _bare_diagram(widget), widget.tree, widget.legend
    cards = "".join(diagram.pieces).replace(' data-click="select" data-hover="light"', "")
    width, height = diagram.width, diagram.height
    size = {"viewBox": f"0 0 {width} {height}", "width": width, "height": height}
    # Text shrinks by a quarter at most; a tree that is still too wide scrolls.
    style = f"min-width:{width * 3 // 4}px"
    svg = tag("svg", cards, class_="sl-svg", style=style, aria_hidden="true", **size)
    rules = [
        say(", ").join(legend.question(tree, *step) for step in tree.way_to(leaf))
        + f" → {legend.leaf(tree, leaf)} ({legend.count(leaf.n)})"
        for leaf in tree.leaves
    ]
    spoken = tag("ul", "".join(tag("li", escape(rule)) for rule in rules))
    return (
        tag("div", svg, class_="sl-given-scroll", tabindex=0)
        + _key(widget, [say("Number: how many rows.")])
        + tag("div", spoken, class_="sl-unseen")
    )


def _bare_diagram(widget: TreeWidget) -> Diagram:
    def without_gains(node: Node) -> Node:
        bare: Node = copy_of(node)
        bare.gain, bare.children = 0.0, [without_gains(child) for child in node.children]
        return bare

    return Diagram(widget.tree.with_root(without_gains(widget.tree.root)), widget.legend)


def _target_name(widget: TreeWidget) -> str:
    state, name = widget.state, widget.legend.name
    if widget.sheet:
        return name(widget.sheet.target.name)
    if state["target"] or state["classes"] == [""]:
        return name(state["target"] or state["axes"][1]["name"])
    return say("Class") if state["classes"] else say("Value")


def _set_names() -> dict[str, str]:
    return dict(zip(ROLES, (say("training"), say("validation"), say("test"))))


def _set_captions() -> dict[str, str]:
    return dict(zip(ROLES, (say("Training rows"), say("Validation rows"), say("Test rows"))))
