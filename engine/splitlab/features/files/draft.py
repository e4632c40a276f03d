"""A file on its way in: what the student has said about it, and what the reader last answered."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from splitlab.ui.widget import Json

LAYOUT_OPTIONS = ("encoding", "delimiter", "header", "sheet")  # these decide what the columns are


class Draft:
    """`plot` is whether points are wanted, and `either_kind` whether the student may choose
    between classes and a regression. `lesson` and `present` describe the block's table as the
    author gave it and as it is now: its `columns`, `target`, `row_names` and `regression`."""

    def __init__(
        self, name: str, plot: bool, either_kind: bool, lesson: Json, present: Json
    ) -> None:
        self.name, self.plot, self.either_kind = name, plot, either_kind
        self.lesson, self.present = lesson, present
        self.reading: Json = {}
        self.choices: Json = {}
        self.answer: Json = {}
        self.progress: float | None = 0.0  # of loading the reader; 1 while it reads; None at rest
        self.failure = ""
        self.options_open = False

    def request(self, deliver: bool) -> Json:
        """What `tables.jobs.read` takes."""
        return {
            "shape": "plane" if self.plot else "sheet",
            "either_kind": self.either_kind,
            "lesson": self.lesson,
            "present": self.present,
            "reading": self.reading,
            "choices": self.choices,
            "deliver": deliver,
        }

    def choose(self, name: str, value: str) -> None:
        """A switch is "on" or empty."""
        choices = self.choices
        if name == "target" and self.either_kind:
            choices["regression"] = choices["regression"] and value in self.answer["numeric"]
        if name in ("x", "y") and value and value in (choices["x"], choices["y"]):
            choices["y" if name == "x" else "x"] = choices[name]  # the two trade places
        if name == "row_names":
            self.use(value or choices["row_names"], not value)
        choices[name] = value == "on" if name in ("project", "regression") else value

    def use(self, column: str, on: bool) -> None:
        others = [other for other in self.choices["without"] if other != column]
        self.choices["without"] = others if on else others + [column]
        if on and column == self.choices["row_names"]:
            self.choices["row_names"] = ""

    def settle(self, option: str, value: str) -> None:
        """Take a way out that the reader offered."""
        if option == "criterion":
            self.choices["regression"] = value == "squared_error"
        elif option == "row_names":
            self.choose(option, value)
        elif option in ("features", "exclude"):
            self.use(value, option == "features")
        elif option in LAYOUT_OPTIONS:
            self.set_option(option, value)
        else:
            self.reading[option] = self.reading.get(option, []) + [value]

    def set_option(self, option: str, value: str) -> None:
        """One of the file's options; empty for automatic."""
        if option not in LAYOUT_OPTIONS:
            self.reading[option] = [value] if value else []
            return
        self.forget_answers()  # they were about other columns
        if option == "sheet":  # another table: until it is read, the form has only the sheets
            self.reading, self.choices = {}, {}
            self.answer = {"sheets": self.answer["sheets"], "sheet": ""}
        self.reading[option] = (int(value) if option == "header" else value) if value else None

    def has_answers(self) -> bool:
        return any(self.reading[key] for key in self.reading if key not in LAYOUT_OPTIONS)

    def forget_answers(self) -> None:
        self.reading = {key: self.reading[key] for key in self.reading if key in LAYOUT_OPTIONS}
