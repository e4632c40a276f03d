"""The grader's report as markup. A student's code ran beside the grader, so all of it is text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.exercise.picture import picture
from splitlab.drawing.markup import escape, tag
from splitlab.words import say, say_count

if TYPE_CHECKING:
    from splitlab.ui.widget import Json

SHOWN_CHECKS = 30


class Report:
    def __init__(self, report: Json, spec: Json, checked: bool) -> None:
        self.report, self.spec, self.checked = report, spec, checked
        self.error: Json | None = report["error"]
        self.line = int(self.error["line"] or 0) if self.error else 0
        self.headline = self._headline()

    def _headline(self) -> str:
        result, passed = self.report["result"], len(self.report["passed"])
        if result == "timeout":
            return say("Out of time.")
        if result == "error":
            return say("Your code stopped with an error.")
        if self.checked and "hand_in" in self.spec:
            total = self.report["total"] if result == "failed" else passed
            return say(
                "{n} of {total} open checks pass. Marking may use others.", n=passed, total=total
            )
        if result == "failed":
            return say(
                "Not yet. Checks passed: {n} of {total}.", n=passed, total=self.report["total"]
            )
        if self.checked:
            return say_count(
                "Correct. The check passed.", "Correct. All {n} checks passed.", passed
            )
        return say("The code ran.")

    def markup(self, borrowed: list[str]) -> str:
        report = self.report
        output = self._output(report["output"])
        if report["cut"]:
            output += notice(say("The rest of the output is not shown."))
        if report["value"] is not None:
            output += _text(report["value"], "sl-last-value")
        if self.checked or self.error:
            output += verdict(report["result"], self.headline, self._details())
        return (output or notice(say("The code ran, and printed nothing."))) + _borrowed(borrowed)

    def _details(self) -> str:
        failure = self.report["failure"]
        return "".join(
            [
                self._advice(),
                self._failed_check(failure) if failure else "",
                _traceback(self.error) if self.error else "",
                self._values(failure) if failure else "",
                self._passed(),
            ]
        )

    def _advice(self) -> str:
        """The author's words where they apply, else the grader's."""
        report, failure = self.report, self.report["failure"]
        if report["mistake"] is not None:
            markup = self.spec["mistakes"][report["mistake"]]["advice"]
        else:
            text = (self.error and self.error["advice"]) or (failure and failure["note"])
            markup = escape(text or "")
        return tag("div", markup, class_="sl-advice") if markup else ""

    def _failed_check(self, failure: Json) -> str:
        message = self.spec["messages"].get(failure["message"], failure["message"])
        label = _check("✗", failure["label"], "sl-bad") if failure["label"] else ""
        return label + (tag("div", escape(message)) if message else "")

    def _values(self, failure: Json) -> str:
        rows = [(_code(name) or escape(say("Input")), _text(v)) for name, v in failure["inputs"]]
        if failure["expected"] is not None:
            rows.append((escape(say("Expected")), _text(failure["expected"], "sl-good")))
        if failure["got"] is not None:
            rows.append((escape(say("Yours")), _text(failure["got"], "sl-bad")))
        if failure["output"]:
            rows.append((escape(say("Printed")), self._output(failure["output"])))
        table = "".join([tag("div", tag("div", name) + tag("div", value)) for name, value in rows])
        return tag("div", table, class_="sl-values") if rows else ""

    def _passed(self) -> str:
        labels = self.report["passed"]
        lines = [_check("✓", label, "sl-good") for label in labels[:SHOWN_CHECKS]]
        more = len(labels) - SHOWN_CHECKS
        if more > 0:
            lines.append(tag("div", escape(say("and {n} more", n=more))))
        return tag("div", "".join(lines), class_="sl-passed") if lines else ""

    def _output(self, items: list[Json]) -> str:
        return "".join(
            [
                picture(item["tree"], self.spec["names"]) if "tree" in item else _text(item["text"])
                for item in items
            ]
        )


def verdict(result: str, headline: str, details: str = "") -> str:
    tone = "sl-grade sl-right" if result == "passed" else "sl-grade sl-wrong"
    return tag("div", tag("b", escape(headline)) + details, class_=tone)


def notice(text: str) -> str:
    return tag("div", escape(text), class_="sl-aside")


def _text(text: str, kind: str = "") -> str:
    """Text that keeps its spaces. It may have to scroll, which a keyboard can do only if it
    takes the focus."""
    scrolls = 0 if len(text) > 24 else None
    return tag("div", escape(text), class_=("sl-text " + kind).strip(), tabindex=scrolls)


def _code(text: str) -> str:
    return tag("span", escape(text), class_="sl-code") if text else ""


def _check(sign: str, label: str, tone: str) -> str:
    return tag("div", tag("span", sign, class_=tone) + _code(label), class_="sl-check")


def _traceback(error: Json) -> str:
    steps = [
        tag("div", escape(_place(frame)), class_="sl-muted") + _code(frame["code"])
        for frame in error["frames"]
    ]
    if error["summary"]:
        steps.append(tag("div", escape(error["summary"]), class_="sl-code sl-bad"))
    if error["meaning"]:
        steps.append(tag("div", escape(error["meaning"])))
    return tag("div", "".join(steps), class_="sl-traceback") if steps else ""


def _place(frame: Json) -> str:
    line, name = frame["line"], frame["function"]
    if frame["exercise"]:
        return say("Line {line} of “{exercise}”", line=line, exercise=frame["exercise"])
    if frame["times"] > 1:
        return say("Line {line}, in {name}, {n} times", line=line, name=name, n=frame["times"])
    if name:
        return say("Line {line}, in {name}", line=line, name=name)
    return say("Line {line}", line=line)


def _borrowed(sentences: list[str]) -> str:
    if not sentences:
        return ""
    lines = [tag("b", escape(say("Built on")))] + [tag("span", escape(s)) for s in sentences]
    return tag("div", "".join(lines), class_="sl-aside sl-borrowed")
