"""A control for one setting, which is the first of its `settings`. Its action is "NAME.set"."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.trees.numbers import short
from splitlab.ui.controls import choice, idle_slider, labelled_choice, slider
from splitlab.ui.features import Control

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any


class SettingControl(Control):
    reads_model = False

    def label(self) -> str:
        raise NotImplementedError

    def value(self) -> Any:
        return self.view.state[self.settings[0].name]


class Slider(SettingControl):
    """Over whole numbers, up to `usual` or as far as the lesson goes; or over `stops`."""

    usual = 0

    def stops(self) -> Sequence[float]:
        return ()

    def text(self, value: float) -> str:
        return short(value)

    def why_idle(self) -> str:
        """Why it would do nothing now, if so."""
        return ""

    def controls(self) -> dict[str, str]:
        setting, value, stops = self.settings[0], self.value(), self.stops()
        if stops:
            place = min(len([1 for stop in stops if stop < value]), len(stops) - 1)
            low, high, shown = 0, len(stops) - 1, self.text(value)
        else:
            place, low, shown = value, int(setting.low or 0), ""
            high = max(self.highest(), value, self.view.start[setting.name])
        label, reason = self.label(), self.why_idle()
        if reason:
            return {"toolbar": idle_slider(label, self.name + ".why", place, low, high, reason)}
        return {"toolbar": slider(label, self.name + ".set", place, low, high, shown)}

    def do_why(self, _: str) -> None:
        self.view.ask("notify", self.why_idle())

    def highest(self) -> int:
        return self.usual or int(self.settings[0].high or 0)

    def do_set(self, place: str) -> None:
        stops = self.stops()
        self.view.preview(**{self.settings[0].name: stops[int(place)] if stops else int(place)})


class Chooser(SettingControl):
    labelled = False  # for choices that would not explain themselves

    def options(self) -> list[tuple[str, str]]:
        """Pairs of a value and its text."""
        raise NotImplementedError

    def controls(self) -> dict[str, str]:
        field, options = labelled_choice if self.labelled else choice, self.options()
        if not options:
            return {}
        return {"toolbar": field(self.label(), self.name + ".set", options, str(self.value()))}

    def do_set(self, value: str) -> None:
        if value in dict(self.options()):  # the list may be one that an edit has just outdated
            self.view.edit(**{self.settings[0].name: value})
