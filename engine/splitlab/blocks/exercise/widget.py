"""An exercise: the student's code, what became of it, and the help that they have asked for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.exercise.report import Report, notice, verdict
from splitlab.drawing.markup import escape, tag
from splitlab.trees.numbers import percent, short
from splitlab.ui.controls import button, flag, saved_note
from splitlab.ui.widget import Widget, load
from splitlab.words import say

if TYPE_CHECKING:
    from typing import Any

    from splitlab.saved_work.store import Store
    from splitlab.ui.widget import Json, Parts

MAX_CODE_LENGTH = 100_000
VERDICTS = (None, "passed", "failed", "error", "timeout")


class Exercise(Widget):
    kind = "exercise"

    def __init__(self, spec: Json) -> None:
        super().__init__(spec)
        self.has_tests = bool(spec["tests"])
        self.hand_in = "hand_in" in spec  # its open tests earn nothing, and it has no solution
        self.code: str = spec["starter"]
        self.passed_code: str | None = None  # the last version that passed
        self.before_reset: str | None = None
        self.verdict: str | None = None  # of the last check
        self.hints_shown = 0
        self.solution_shown = False
        self.running = ""  # "run" or "check"
        self.loaded: float | None = None  # the share of Python that is there, while it loads
        self.load_failed = False
        self.report = ""
        self._sent_code = ""
        self._borrowed: list[str] = []

    def companions(self) -> list[str]:
        return list(self.spec["uses"])

    def bridges(self) -> list[str]:
        return ["exercise"]

    # What it shows

    def layout(self, parts: Parts) -> str:
        """Loaded by name, so that no page downloads what only the build runs."""
        return str(load("splitlab.blocks.exercise.frame", "frame")(self, parts))

    def parts(self) -> Parts:
        return {
            "badge": self._badge() if self.result() == "passed" and not self.hand_in else "",
            "actions": self._actions(),
            "status": self._status(),
            "help": self._help_buttons(),
            "report": self.report,
            "hints": self._hints(),
            "solution": self._solution(),
        }

    def attributes(self) -> dict[str, str | None]:
        checking = self.running == "check" or (self.running and not self.has_tests)
        return {"data-result": None if checking else self.verdict}

    def _badge(self) -> str:
        """The pass is kept, but the tick belongs to the code that earned it."""
        if self.code == self.passed_code and self.verdict in (None, "passed"):
            return "✓ " + escape(say("Passed"))
        return tag("span", escape(say("Earlier code passed")), class_="sl-muted")

    def _actions(self) -> str:
        idle, primary = not self.running, "sl-button sl-primary"
        run = button(
            say("Run"), "run", enabled=idle, class_="sl-button" if self.has_tests else primary
        )
        check = button(say("Check"), "check", enabled=idle, class_=primary)
        return (
            run + (check if self.has_tests else "") + button(say("Stop"), "stop", enabled=not idle)
        )

    def _status(self) -> str:
        if self.loaded is None:
            failure = say("Python did not load.") if self.load_failed else ""
            text = say("Running…") if self.running else failure
            return saved_note() if self._is_answered() and not text else tag("span", escape(text))
        text = say("Starting Python…")
        if self.loaded < 1:
            text = say("Loading Python: {share}", share=percent(self.loaded))
        done = int(self.loaded * 100)
        bar = tag("progress", max=100, value=done, aria_label=say("Loading Python"))
        return tag("span", escape(text)) + bar

    def _is_answered(self) -> bool:
        return self.hand_in and self.has_tests and self.code != self.spec["starter"]

    def _help_buttons(self) -> str:
        quiet, hints, buttons = "sl-button sl-quiet", len(self.spec["hints"]), []
        if hints:
            label = say("Hint {n} of {total}", n=min(self.hints_shown + 1, hints), total=hints)
            buttons.append(button(label, "hint", enabled=self.hints_shown < hints, class_=quiet))
        if self.spec["solution"]:
            shown = flag(self.solution_shown)
            buttons.append(button(say("Solution"), "solution", aria_expanded=shown, class_=quiet))
        if self.before_reset is not None:
            return "".join(buttons) + button(say("Undo reset"), "reset", class_=quiet)
        edited = self.code != self.spec["starter"]
        return "".join(buttons) + button(say("Reset"), "reset", enabled=edited, class_=quiet)

    def _hints(self) -> str:
        return "".join(
            [
                tag("div", tag("b", escape(say("Hint {n}", n=index + 1))) + tag("div", hint))
                for index, hint in enumerate(self.spec["hints"][: self.hints_shown])
            ]
        )

    def _solution(self) -> str:
        if not self.solution_shown:
            return ""
        heading = tag("div", escape(say("One solution")), class_="sl-band")
        return heading + str(self.spec["solution_markup"])

    # What it keeps

    def snapshot(self) -> Json | None:
        work = {
            "code": None if self.code == self.spec["starter"] else self.code,
            "passed_code": self.passed_code,
            "before_reset": self.before_reset,
            "verdict": self.verdict if self.has_tests else None,
            "hints": self.hints_shown or None,
        }
        return {key: value for key, value in work.items() if value is not None} or None

    def restore(self, snapshot: Json) -> None:
        if not isinstance(snapshot, dict):
            raise ValueError("not an exercise's work")
        codes = [snapshot.get(key) for key in ("code", "passed_code", "before_reset")]
        hints = snapshot.get("hints", 0)
        if not all(c is None or (isinstance(c, str) and len(c) <= MAX_CODE_LENGTH) for c in codes):
            raise ValueError("code must be text")
        if snapshot.get("verdict") not in VERDICTS or not isinstance(hints, int) or hints < 0:
            raise ValueError("unknown verdict or hint")
        if self.running:  # its verdict would be about other work
            self.ask("stop")
        self.running, self.solution_shown = "", False
        code, self.passed_code, self.before_reset = codes
        self.code = self.spec["starter"] if code is None else code
        self.verdict, self.report = snapshot.get("verdict"), ""
        self.hints_shown = min(hints, len(self.spec["hints"]))
        self.ask("show_code")

    def is_right(self) -> bool:
        """Only a check can tell, so code that passed other tests proves nothing."""
        return self.passed_code is not None and self.score.passed()

    # What the student does

    def do_edit(self, code: str) -> None:
        if self.before_reset not in (None, code, self.spec["starter"]):
            self.set_aside({"code": self.before_reset})
        self.code, self.before_reset = code, None
        self.ask("edited")

    def do_too_long(self, _: str) -> None:
        self.ask("notify", say("The editor holds at most {n} characters.", n=MAX_CODE_LENGTH))

    def do_key(self, key: str) -> None:
        self.ask("press_key", key)

    def do_reset(self, _: str) -> None:
        """Back to the starter; or, just after that, back to the student's code."""
        self.do_stop("")
        if self.before_reset is None:
            self.code, self.before_reset = self.spec["starter"], self.code
        else:
            self.code, self.before_reset = self.before_reset, None
        self.verdict, self.report = None, ""
        self.ask("show_code")
        self.ask("edited")

    def do_hint(self, _: str) -> None:
        self.hints_shown = min(self.hints_shown + 1, len(self.spec["hints"]))
        self.ask("edited")

    def do_solution(self, _: str) -> None:
        self.solution_shown = not self.solution_shown
        if self.has_tests:
            self.score.see_answer()
            self.ask("edited")

    def do_run(self, _: str) -> None:
        self._start("run")

    def do_check(self, _: str) -> None:
        self._start("check" if self.has_tests else "run")

    def do_stop(self, _: str) -> None:
        if self.running:
            self.ask("stop")
            self._finish(None, notice(say("Stopped.")), say("Stopped."))

    def _start(self, mode: str) -> None:
        if not self.running:
            self.running, self.load_failed, self._sent_code = mode, False, self.code
            self.ask("mark_line", 0)
            self.ask("grade")

    # What goes to the grader, and what comes back

    def request(self, others: dict[str, Exercise], store: Store | None = None) -> Json:
        """For `grading.grader.grade`. `others` holds the page's exercises by id, and `store` the
        student's work on other lessons."""
        borrowed = self.spec.get("borrowed", [])
        brought = [_borrow(each, store) for each in borrowed if each["solution"]]
        used = [others[name] for name in self.spec["uses"]]
        lent = [(other, other.lend(self.spec["latest"])) for other in used if other.has_tests]
        self._borrowed = [text for _, text in brought] + [text for _, (_, text) in lent]
        specs = borrowed + [exercise.spec for exercise in used + [self]]
        files: dict[str, str] = {}
        for spec in specs:
            files.update(spec["files"])
        checking = self.running == "check"
        return {
            "code": self.code,
            "setups": [spec["setup"] for spec in specs],
            "earlier": [earlier for earlier, _ in brought]
            + [
                {"title": other.name(), "code": code, "solution": other.spec["solution"]}
                for other, (code, _) in lent
            ],
            "files": files,
            "seconds": self.spec["seconds"],
            "solution": self.spec["solution"],
            "tests": self.spec["tests"] if checking else "",
            "mistakes": [mistake["code"] for mistake in self.spec["mistakes"] if checking],
        }

    def name(self) -> str:
        return str(self.spec["title"] or self.id)

    def lend(self, latest: bool) -> tuple[str, str]:
        """The code that a later exercise builds on, and a sentence that says whose it is."""
        name = self.name()
        if self.hand_in:  # it will be marked on this code, whether or not that works
            return self.code, say("{name}: your code", name=name)
        if latest and self.code not in (self.spec["starter"], self.passed_code):
            return self.code, say("{name}: your latest code, which has not passed", name=name)
        if self.passed_code is not None and self.is_right():
            return self.passed_code, say("{name}: your code", name=name)
        return self.spec["solution"], say("{name}: the solution", name=name)

    def do_loading(self, share: float | None) -> None:
        """None says that Python is ready."""
        self.loaded, self.load_failed = share, False

    def do_graded(self, report: Json) -> None:
        shown = Report(report, self.spec, self.running == "check")
        if shown.line and self.code == self._sent_code:
            self.ask("mark_line", shown.line)
        self._finish(report["result"], shown.markup(self._borrowed), shown.headline)

    def do_failed(self, reason: str) -> None:
        """The worker gave no report: "load", "timeout" or "crash"."""
        if reason == "load":
            self.loaded, self.load_failed = None, True
        if self.running:
            result, text = _explain_failure(reason, self.spec["seconds"])
            self._finish(result, verdict("error", text), text)

    def _finish(self, result: Any, markup: str, announcement: str) -> None:
        if self.running == "check" or not self.has_tests:
            self.verdict = result if result in VERDICTS else None
            if self.verdict and self.has_tests and not self.hand_in:
                self.score.count("passed" if self.verdict == "passed" else "failed")
                if self.verdict == "passed":
                    self.passed_code = self._sent_code
            self.ask("edited")
        self.running, self.report = "", markup
        self.ask("announce", announcement)


def _borrow(exercise: Json, store: Store | None) -> tuple[Json, str]:
    """Another lesson's exercise for the grader, and a sentence that says whose code it is."""
    name, lesson, solution = exercise["title"], exercise["lesson"], exercise["solution"]
    code = _passed_code(exercise, store) if store else None
    earlier = {"title": name, "code": code or solution, "solution": solution, "is_borrowed": True}
    if code:
        return earlier, say("{name}: your code from “{lesson}”", name=name, lesson=lesson)
    return earlier, say("{name}: the solution from “{lesson}”", name=name, lesson=lesson)


def _passed_code(exercise: Json, store: Store) -> str | None:
    """Also under a former name, as the student may not have opened that lesson since."""
    for page, block in exercise.get("places", []):
        record = store.get(page, block)
        code = record.current.snapshot.get("passed_code") if record.current else None
        is_code = isinstance(code, str) and len(code) <= MAX_CODE_LENGTH
        if is_code and record.score(exercise["revision"]).passed():
            return code
    return None


def _explain_failure(reason: str, seconds: float) -> tuple[str | None, str]:
    if reason == "timeout":
        return "timeout", say(
            "Your code was still running after {seconds} s, so it was stopped. "
            "Look for a loop that never ends.",
            seconds=short(seconds),
        )
    if reason == "crash":
        return "error", say(
            "Python crashed and is starting again. Look for very large data or very deep recursion."
        )
    return None, say("Python could not be loaded. Check your connection, then try again.")
