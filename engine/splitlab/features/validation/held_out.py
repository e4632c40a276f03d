"""Rows that the model does not learn from, and its score on each set."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.markup import escape, tag
from splitlab.experiment.dealing import MAX_HELD_OUT, MAX_SPLIT_SEED, SET_SETTINGS, HeldOutSets
from splitlab.experiment.groups import moving_with
from splitlab.experiment.partition import ROLE_LETTERS, ROLES
from splitlab.experiment.scores import as_error
from splitlab.experiment.sealing import SEALED_TEST, TEST_OPENED, dealt_around_seal
from splitlab.experiment.setting import changed
from splitlab.trees.numbers import percent
from splitlab.ui.controls import button, labelled_choice, slider
from splitlab.ui.features import REGRESSION, PlotLayer, RowNotes
from splitlab.ui.panels import note, row, table
from splitlab.ui.scores import Precision, baseline_meaning, score_name, score_text, set_name
from splitlab.ui.slow_panel import SlowPanel
from splitlab.words import say

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from splitlab.experiment.pipeline import Experiment
    from splitlab.experiment.scores import Scores
    from splitlab.ui.widget import Json

STEPS = 20
KEY = (
    '<svg class="sl-swatch sl-svg sl-role" viewBox="-7 -7 14 14" aria-hidden="true">'
    '<circle class="%s" r="5"%s/>%s</svg> '
)


def dots(spots: Sequence[tuple[float, float]], radius: float) -> str:
    """What tells a validation point from a test point: a dot in its hollow."""
    if not spots:
        return ""
    return '<path stroke="var(--sl-ink)" stroke-linecap="round" stroke-width="%.1f" d="%s"/>' % (
        int(radius * 6) / 10,
        "".join(["M%.1f %.1fh.01" % spot for spot in spots]),
    )


def key_of(role: str, sealed: bool) -> str:
    dashes = ' stroke-dasharray="2.4 2"' if sealed and role == "test" else ""
    dot = dots([(0, 0)], 5) if role == "validation" else ""
    return KEY % ("sl-solid" if role == "training" else "sl-hollow", dashes, dot)


class HeldOut(SlowPanel, PlotLayer, RowNotes):
    """The training, validation and test sets: their scores and shares, and each row's set."""

    name = "held_out"
    tab = "scores"
    settings = SET_SETTINGS + (SEALED_TEST, TEST_OPENED)
    stages = (HeldOutSets,)
    twelfths = 7

    def title(self) -> str:
        return say("Held-out points") if self.view.plot else say("Held-out rows")

    def rows(self, role: str) -> list[int]:
        return self.view.pending.partition.sets[role]

    def role_of(self, row: int) -> str:
        return ROLES[ROLE_LETTERS.index(self.view.state["roles"][row])]

    def is_fixed(self) -> bool:
        """No row enters or leaves the test set that a lesson has sealed."""
        start = self.view.start
        return self.view.sealed and bool(start["test_share"] or "t" in start["roles"])

    def roles_for(self, row: int) -> Sequence[str]:
        """The sets that it may move between."""
        if not self.is_fixed():
            return ROLES
        return () if self.role_of(row) == "test" else ROLES[:2]

    # On the rows

    def on_points(self, radius: float) -> str:
        spots, carried = self.plot.spots, self.plot.carried
        return dots([spots[at] for at in self.rows("validation") if at != carried], radius)

    def remarks(self) -> dict[int, str]:
        words = [("validation", say("validation point")), ("test", say("test point"))]
        return {at: text for role, text in words for at in self.rows(role)}

    def columns(self, rows: list[int]) -> list[tuple[int, str, list[str]]]:
        if not (self.rows("validation") or self.rows("test") or self.is_open()):
            return []
        cells = []
        for at in rows:
            role, field = self.role_of(at), ""
            if self.offered and self.roles_for(at):
                options = [
                    tag("option", escape(set_name(r)), value=r, selected=r == role)
                    for r in self.roles_for(at)
                ]
                label = say("{column}, row {row}", column=say("Set"), row=at)
                field = tag(
                    "select",
                    "".join(options),
                    data_change="held_out.move",
                    data_value=at,
                    aria_label=label,
                )
            shown = tag("span", escape(set_name(role)), aria_hidden="true" if field else None)
            cell = tag("div", key_of(role, self.view.sealed) + shown + field, class_="sl-cell")
            cells.append(tag("td", cell, class_="sl-words sl-noted", data_set=role))
        return [(-1, tag("th", escape(say("Set")), scope="col", class_="sl-words sl-noted"), cells)]

    # The panel

    def working(self, experiment: Experiment) -> Scores | None:
        return experiment.scores

    def looks(self) -> object:
        return self.view.sealed

    def showing(self, result: Scores) -> str:
        regression, lines = REGRESSION in self.view.traits, []
        precision = Precision(self.view.spec)
        for role in ROLES:
            if role in result or role == "test":
                count, score, baseline = result.get(role, (0, None, None))
                texts = [score_text(regression, value, 3, precision) for value in (score, baseline)]
                texts = [say("sealed"), "–"] if role == "test" and self.view.sealed else texts
                lines.append(
                    [key_of(role, self.view.sealed) + escape(set_name(role)), str(count)]
                    + [escape(t) for t in texts]
                )
        unit = say("Points") if self.view.plot else say("Rows")
        headings = [say("Set"), unit, score_name(regression), say("Baseline")]
        return table(headings, lines) + note(baseline_meaning(regression))

    def panel(self) -> str:
        view = self.view
        idle = self.is_fixed() and not (view.state["validation_share"] or "folds" in view.state)
        buttons = button(say("Deal again"), "held_out.deal", enabled=not idle)
        if view.state["sealed_test"]:
            label = say("Open the test score") if view.sealed else say("The test score is open")
            buttons += button(label, "held_out.reveal", enabled=view.sealed)
        sliders = self._sliders()
        return super().panel() + row(buttons) + (sliders and row(sliders)) + self._selected()

    def _sliders(self) -> str:
        state, start, markup = self.view.state, self.view.start, ""
        shares = [] if self.is_fixed() else [("test", say("Test share"))]
        if start["validation_share"] or state["validation_share"] or not start["test_share"]:
            shares.insert(0, ("validation", say("Validation share")))
        for role, label in shares:
            share = state[role + "_share"]
            most = int(max(share, start[role + "_share"], 0.5) * STEPS + 0.501)
            markup += slider(
                label, "held_out." + role, int(share * STEPS + 0.501), 0, most, percent(share)
            )
        return markup

    def _selected(self) -> str:
        at = self.view.row
        if at is None:
            return row(note(say("Select a point to change its set."))) if self.view.plot else ""
        label, options = (
            say("The selected point's set"),
            [(r, set_name(r)) for r in self.roles_for(at)],
        )
        if not options:
            return row(note(say("The test set is sealed. Open the test score to change it.")))
        return row(labelled_choice(label, "held_out.role", options, self.role_of(at)))

    # Actions

    def do_test(self, step: str) -> None:
        if not self.is_fixed():
            self._share("test_share", "validation_share", int(step))

    def do_validation(self, step: str) -> None:
        self._share("validation_share", "test_share", int(step))

    def _share(self, key: str, other: str, step: int) -> None:
        room = int((MAX_HELD_OUT - self.view.state[other]) * STEPS + 1e-6)
        self._deal({key: min(step, room) / STEPS})

    def _deal(self, changes: Json) -> None:
        view, state = self.view, changed(self.view.state, changes)
        if self.is_fixed() and state != view.state:
            changes["roles"] = dealt_around_seal(view.start, state, view.pending.table)
        view.preview(**changes)

    def do_deal(self, _: str) -> None:
        seed = (self.view.state["split_seed"] + 1) % MAX_SPLIT_SEED
        self._deal({"split_seed": seed})
        kept = say("Dealt again, except for the sealed test set.")
        self.view.settle(kept if self.is_fixed() else say("Dealt again."))

    def do_role(self, role: str) -> None:
        if self.view.row is not None:
            self.do_move("%d:%s" % (self.view.row, role))

    def do_move(self, entry: str) -> None:
        """ROW:ROLE"""
        (at, _, role), roles = entry.partition(":"), list(self.view.state["roles"])
        if int(at) < len(roles) and role in self.roles_for(int(at)):
            for member in moving_with(self.view.state, int(at)):
                roles[member] = ROLE_LETTERS[ROLES.index(role)]
            self.view.edit(roles="".join(roles))

    def do_reveal(self, _: str) -> None:
        if self.view.sealed:
            self.view.edit(say("The test score is open."), test_opened=True)

    # Facts

    def _fact(self, role: str, place: int = 1) -> Any:
        return (self.view.experiment.scores or {}).get(role, (0, None, None))[place]

    def _accuracy(self, role: str) -> Any:
        return None if REGRESSION in self.view.traits else self._fact(role)

    def _error(self, role: str) -> float | None:
        return as_error(self.view.experiment.data, self._fact(role))

    def fact_training_accuracy(self) -> Any:
        """The share of training rows that the model classifies correctly."""
        return self._accuracy("training")

    def fact_validation_accuracy(self) -> Any:
        """The share of validation rows that the model classifies correctly."""
        return self._accuracy("validation")

    def fact_test_accuracy(self) -> Any:
        """The share of test rows that the model classifies correctly."""
        return self._accuracy("test")

    def fact_training_error(self) -> float | None:
        """The share of training rows that the model gets wrong, or their mean squared error."""
        return self._error("training")

    def fact_validation_error(self) -> float | None:
        """The share of validation rows that the model gets wrong, or their mean squared error."""
        return self._error("validation")

    def fact_test_error(self) -> float | None:
        """The share of test rows that the model gets wrong, or their mean squared error."""
        return self._error("test")

    def fact_validation_baseline(self) -> Any:
        """The baseline's score on the validation rows."""
        return self._fact("validation", 2)

    def fact_test_baseline(self) -> Any:
        """The baseline's score on the test rows."""
        return self._fact("test", 2)

    def fact_validation_points(self) -> int:
        """The number of validation points or rows."""
        return len(self.rows("validation"))

    def fact_test_points(self) -> int:
        """The number of test points or rows."""
        return len(self.rows("test"))

    def fact_same_sets(self) -> bool:
        """Whether the sets, and any folds, are as the lesson dealt them."""
        state, start = self.view.state, self.view.start
        folds = zip(state["roles"], state.get("fold_of", ""), start.get("fold_of", ""))
        moved = any(now != was for role, now, was in folds if role == ".")
        return bool(state["roles"] == start["roles"]) and not moved
