"""Copy as lesson source: the block that gives what is on screen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.experiment.sealing import sealed_rows
from splitlab.trees.export import literal
from splitlab.ui.controls import button
from splitlab.ui.features import ALWAYS, Control
from splitlab.words import say

if TYPE_CHECKING:
    from typing import Any

WIDTH = 88
WORD = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"


class Source(Control):
    """Copy the block as it now stands, as lesson source."""

    name, offer = "source", ALWAYS
    reads_model = False  # the clipboard must be written inside the click

    def controls(self) -> dict[str, str]:
        return {"menu": button(say("Copy as lesson source"), "source.copy")}

    def do_copy(self, _: str) -> None:
        view, names = self.view, self.view.spec["names"]
        if sealed_rows(view.state):
            view.ask("notify", say("The source holds the sealed rows. Open the test score first."))
            return
        options: list[tuple[str, Any]] = [("id", view.id)] + view.source()
        if names:  # a block's texts pass through Jinja
            options.append(("names", {key: names[key].replace("{", "{{ '{' }}") for key in names}))
        lines = [line for key, value in options for line in yaml_lines(key, value, "")]
        if "goal" in view.spec:  # its solution was for the author's data
            lines.append("# The challenge is not copied: keep your task, goal and solution.")
        view.ask("copy", "```%s\n%s\n```\n" % (view.kind, "\n".join(lines)))


def yaml_lines(key: str, value: Any, indent: str) -> list[str]:
    """One option. A tuple of (key, value) pairs is a mapping that keeps its order."""
    head, text = indent + flow(key) + ":", flow(value)
    if len(head) + len(text) < WIDTH or not isinstance(value, (dict, tuple, list)):
        return [head + " " + text]
    if not isinstance(value, list):
        return [head] + [line for k, v in _pairs(value) for line in yaml_lines(k, v, indent + "  ")]
    lines = [head + " ["]
    for item in value:
        text = flow(item) + ","
        nested = isinstance(item, list) and len(item) > 2  # a table's row gets a line to itself
        if len(lines) == 1 or nested or len(lines[-1]) + len(text) >= WIDTH:
            lines.append(indent + " ")
        lines[-1] += " " + text
    return lines + [indent + "  ]"]


def flow(value: Any) -> str:
    if isinstance(value, list):
        return "[%s]" % ", ".join([flow(item) for item in value])
    if isinstance(value, (dict, tuple)):
        return "{%s}" % ", ".join([flow(key) + ": " + flow(item) for key, item in _pairs(value)])
    if value is None or isinstance(value, bool):
        return "null" if value is None else "true" if value else "false"
    word = isinstance(value, str) and value != "" and all(letter in WORD for letter in value)
    return str(value) if word and value.lower() not in ("true", "false", "null") else literal(value)


def _pairs(mapping: Any) -> list[tuple[str, Any]]:
    return (
        list(mapping) if isinstance(mapping, tuple) else [(k, mapping[k]) for k in sorted(mapping)]
    )
