"""The student grows a block's tree, node by node, with no gains on show."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.quiz.forms.answer import Answer, hint, question_id, reason, sign
from splitlab.blocks.quiz.forms.students_tree import Problem, Step, findings, number_in
from splitlab.blocks.quiz.numbers import MAX_LENGTH
from splitlab.drawing.legend import Legend
from splitlab.drawing.markup import escape, tag
from splitlab.ui.marking import Marking
from splitlab.words import say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.ui.marking import Finding
    from splitlab.ui.widget import Json

MAX_ENTRIES = 300


class Build(Answer):
    """A control's value is "KEY FIELD": see `students_tree` for the keys."""

    def __init__(self, spec: Json) -> None:
        super().__init__(spec)
        self.problem = Problem(spec)
        self.legend = Legend(spec["classes"], spec["names"])
        self.given: Json = {}

    def restore(self, saved: Json) -> bool:
        self.given = saved.get("given", 0)
        if type(self.given) is not dict or len(self.given) > MAX_ENTRIES:
            return False
        return all(map(self._is_entry, self.given.values()))

    def _is_entry(self, entry: Any) -> bool:
        if type(entry) is not dict or type(entry.get("gains", {})) is not dict:
            return False
        pivot, ask = entry.get("pivot", ""), entry.get("ask", 0)
        texts = [entry.get("says", "")] + list(entry.get("gains", {}).values())
        texts += pivot if type(pivot) is list else [pivot]
        is_column = type(ask) is int and 0 <= ask < len(self.problem.data.columns)
        return is_column and all(type(text) is str and len(text) < 1000 for text in texts)

    def enter(self, value: str) -> None:
        control, _, typed = value.partition(":")
        key, _, field = control.partition(" ")
        steps = {step.key: step for step in self._steps()}
        if key not in steps:
            return
        entry, step = dict(steps[key].entry), steps[key]
        if field == "node":
            entry = {"gains": entry["gains"]} if "gains" in entry else {}
            entry.update(self._decisions(step).get(typed, (0, {}))[1])
        elif field in ("pivot", "says"):
            entry[field] = typed[:MAX_LENGTH]
        elif field.startswith("gain "):
            entry["gains"] = dict(entry.get("gains", {}))
            entry["gains"][field[5:]] = typed[:MAX_LENGTH]
        elif step.column is not None:
            entry["pivot"] = self._words_after(step, field, typed)
        kept = self.given if len(self.given) < MAX_ENTRIES else steps  # past that, only those shown
        self.given = {name: self.given[name] for name in kept if name in self.given and name != key}
        if entry and len(self.given) < MAX_ENTRIES:
            self.given[key] = entry

    def _words_after(self, step: Step, field: str, typed: str) -> list[Any]:
        """The field "word" is a menu of their places, and "word 2" the tick box of one."""
        words = list(enumerate(step.values(step.column or 0)))
        if field == "word":
            return [word for at, word in words if str(at) == typed]
        ticked = step.entry.get("pivot", [])
        return [w for at, w in words if (typed if field == "word %d" % at else w in ticked)]

    def objection(self) -> str:
        if not self.given:
            return say("Choose an answer first.")
        for step in self._steps():
            typed = list(step.entry.get("gains", {}).values()) + [step.entry.get("pivot")]
            if any(type(t) is str and t.strip() and number_in(t) is None for t in typed):
                return say("Type one number, such as 0.25, 1/4 or 25%.")
        return ""

    def has_gaps(self) -> bool:
        """A node has neither branches nor a class."""
        return not all(step.children or step.entry.get("says") for step in self._steps())

    def mark(self) -> Marking:
        by_node, found = self._findings(), []
        for step in self._steps():
            own = by_node.get(step.key, [])
            for finding, name in zip(own, [""] + [self._column(c) for c in step.dividing()]):
                where = say(", ").join(self._way_to(step.key) + [name] * bool(name))
                finding.label, finding.given = (
                    escape(where),
                    finding.given if name else self._said(step),
                )
            found += own
        return Marking(found)

    def _findings(self) -> dict[str, list[Finding]]:
        by_node = findings(self.problem.root(self.given))
        for own in by_node.values():
            own[0].advice = escape(own[0].advice)
        return by_node

    def _steps(self) -> list[Step]:
        steps, waiting = [], [self.problem.root(self.given)]
        while waiting:
            steps.append(waiting.pop())
            waiting += reversed(steps[-1].children)
        return steps

    # In words

    def _column(self, column: int) -> str:
        return self.legend.name(self.problem.data.columns[column].name)

    def _branch(self, step: Step) -> str:
        if step.way is None:
            return say("All rows")
        return self.legend.branch(self.problem.data, step.way[0], step.way[1], step.node.rows)

    def _way_to(self, key: str) -> list[str]:
        above = [self._branch(s) for s in self._steps() if (key + "/").startswith(s.key + "/")]
        return above[1:] or above

    def _said(self, step: Step) -> str:
        if step.question and not step.question.multiway:
            return self._column(step.question.column) + " " + self.legend.condition(step.question)
        if step.column is not None:
            return self._column(step.column)
        return self.legend.name(step.entry.get("says", ""))

    # Markup

    def markup(self, judged: bool, revealed: bool, lettered: bool = False) -> str:
        tree = self._node(self.problem.root(self.given), self._findings() if judged else {})
        markup = hint(self.spec["rules"]) + tag(
            "ul", tree, class_="sl-quiz-tree", aria_labelledby=question_id(self.spec)
        )
        return markup + (self.key() if revealed else "")

    def key(self) -> str:
        why = self.spec["why"] and reason(self.spec["why"], True)
        return why + tag("div", self.spec["working"], class_="sl-quiz-solution")

    def _node(self, step: Step, by_node: dict[str, list[Finding]]) -> str:
        found = by_node.get(step.key, [])
        decisions = self._decisions(step)
        chosen = [v for v, (_, entry) in decisions.items() if _is_chosen(entry, step)]
        options = [("", say("Choose…"))] + [(v, decisions[v][0]) for v in sorted(decisions)]
        menu = _menu(step, "node", options, "".join(chosen))
        line = tag("label", tag("b", escape(self._branch(step))) + menu) + self._rest_of(step)
        if found:
            line += sign(found[0].share == 1) + tag("span", found[0].advice, class_="sl-muted")
        markup = tag("div", line, class_="sl-quiz-number")
        if self.problem.asks_gains and step.column is not None:
            markup += self._gains(step, found[1:])
        below = "".join([self._node(child, by_node) for child in step.children])
        return tag("li", markup + (below and tag("ul", below)), data_key=step.key)

    def _decisions(self, step: Step) -> dict[str, tuple[str, Json]]:
        """For each value of a node's menu, its words and its entry."""
        found: dict[str, tuple[str, Json]] = {}
        for column in step.dividing() if step.may_ask() else ():
            text = say("Ask: {column}", column=self._column(column))
            found["ask %03d" % column] = text, {"ask": column}
        for at, label in enumerate(self.legend.classes):
            found["leaf %03d" % at] = (
                say("Leaf: {name}", name=self.legend.name(label)),
                {"says": label},
            )
        if self.problem.data.regression:
            found["leaf"] = say("Leaf: {name}", name=say("a number")), {"says": ""}
        return found

    def _rest_of(self, step: Step) -> str:
        """What a decision still needs: a threshold, a word or words, or a leaf's number."""
        data, branches = self.problem.data, self.problem.settings.branches
        if step.column is None:
            is_number = data.regression and step.is_leaf()
            return _field(step, "says", say("Mean"), step.entry["says"]) if is_number else ""
        pivot, words = step.entry.get("pivot", ""), step.values(step.column)
        if data.columns[step.column].numeric:
            return _field(step, "pivot", "≤", pivot if type(pivot) is str else "")
        if branches == "multiway" or len(words) < 3:
            return ""
        named = [(str(at), self.legend.name(str(word))) for at, word in enumerate(words)]
        ticked = [str(at) for at, word in enumerate(words) if type(pivot) is list and word in pivot]
        if branches == "binary":
            menu = _menu(step, "word", [("", say("Choose…"))] + named, "".join(ticked[:1]))
            return tag("label", "=" + menu)
        boxes = [
            tag("input", type="checkbox", checked=at in ticked, **_control(step, "word " + at))
            + escape(name)
            for at, name in named
        ]
        return "∈" + "".join([tag("label", box) for box in boxes])

    def _gains(self, step: Step, found: list[Finding]) -> str:
        typed, is_ratio = (
            step.entry.get("gains", {}),
            self.problem.settings.criterion == "gain_ratio",
        )
        fields = [
            _field(step, "gain %d" % column, self._column(column), typed.get(str(column), ""))
            + (sign(found[at].share == 1) if found else "")
            for at, column in enumerate(step.dividing())
        ]
        name = tag(
            "span", escape(say("Gain ratio") if is_ratio else say("Gain")), class_="sl-muted"
        )
        markup = name + "".join([tag("span", field) for field in fields])
        return tag("div", markup, class_="sl-quiz-number sl-quiz-gains") if fields else ""


def _is_chosen(entry: Json, step: Step) -> bool:
    if "ask" in entry:
        return bool(entry["ask"] == step.column)
    return step.is_leaf() and entry["says"] in ("", step.entry["says"])


def _control(step: Step, field: str, event: str = "change") -> dict[str, Any]:
    return {"autocomplete": "off", "data_" + event: "enter", "data_value": step.key + " " + field}


def _menu(step: Step, field: str, options: list[tuple[str, str]], chosen: str) -> str:
    items = [tag("option", escape(text), value=v, selected=v == chosen) for v, text in options]
    return tag("select", "".join(items), class_="sl-text-field", **_control(step, field))


def _field(step: Step, field: str, label: str, typed: str) -> str:
    attributes = _control(step, field, "input")
    attributes.update({"type": "text", "value": typed, "maxlength": MAX_LENGTH, "data_keys": "key"})
    return tag("label", escape(label) + tag("input", "", class_="sl-text-field", **attributes))
