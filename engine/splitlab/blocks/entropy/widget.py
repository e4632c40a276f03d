"""One node of two classes on the impurity curves, and the gain of sharing it between children."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.blocks.entropy.sums import gain_sum, impurity_sum
from splitlab.drawing.curves import Curves, Family, amount, gain
from splitlab.drawing.legend import Legend
from splitlab.drawing.markup import escape, tag
from splitlab.trees.core import IMPURITY
from splitlab.trees.settings import CLASS_CRITERIA
from splitlab.ui.controls import bare_slider, button, choice, toggle
from splitlab.ui.sentences import criterion_name
from splitlab.ui.widget import Widget, slot
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.ui.widget import Json, Parts, Pointer

MOUSE_REACH, FINGER_REACH = 14, 26  # in CSS pixels
YES, NO, PARENT = range(3)


class Entropy(Widget):
    kind = "entropy"
    takes_links = True

    def __init__(self, spec: Json) -> None:
        super().__init__(spec)
        self.controls: list[str] = spec["controls"]
        self.legend = Legend(spec["classes"], spec["names"])
        self.family = Family(self.legend, spec["most"])
        self._curves: dict[str, Curves] = {}
        self._held: int | None = None
        self._before_reset: Json | None = None
        self._take(spec["start"])

    def children(self) -> list[list[int]]:
        """The counts on the yes side and the no side, if the node is split."""
        if not self.split:
            return []
        yes = self._yes()
        return [yes, [count - taken for count, taken in zip(self.counts, yes)]]

    def curves(self) -> Curves:
        if self.criterion not in self._curves:
            shown = list(CLASS_CRITERIA) if "criterion" in self.controls else [self.criterion]
            titles = {name: criterion_name(name) for name in shown}
            self._curves[self.criterion] = Curves(self.criterion, titles, self.legend)
        return self._curves[self.criterion]

    # What it shows

    def parts(self) -> Parts:
        """In a hurried drag, only the pictures."""
        criterion, counts, children = self.criterion, self.counts, self.children()
        curves = self.curves()
        parts: Parts = {
            "points": curves.points(counts, children),
            "family": self.family.markup(criterion, counts, children),
        }
        if not (self.hurried and self._held is not None):
            parts["toolbar"], parts["sliders"] = self._toolbar(), self._sliders()
            parts["curves"], parts["legend"] = curves.background, curves.key
            parts["sums"] = impurity_sum(criterion, counts) + gain_sum(criterion, counts, children)
        return parts

    def slot_attributes(self) -> dict[str, dict[str, str]]:
        view_box = self.family.view_box(self.split)
        return {"family": {"viewBox": view_box, "aria-label": self._summary()}}

    def layout(self, parts: Parts) -> str:
        chart = self.curves().chart
        surface = '<rect data-surface="curves" x="%d" y="%d" width="%d" height="%d"/>' % chart.box
        picture = tag(
            "svg",
            slot(parts, "curves", "g") + slot(parts, "points", "g") + surface,
            class_="sl-svg",
            viewBox=chart.view_box,
            role="img",
            aria_label=say("Impurity is 0 for a pure node, and highest for an even mix."),
        )
        changing = self.slot_attributes()["family"]
        family = slot(
            parts, "family", "svg", class_="sl-svg sl-entropy-family", role="img", **changing
        )
        sides = tag("div", picture + slot(parts, "legend"), class_="sl-chart") + tag(
            "div", slot(parts, "sliders", class_="sl-entropy-counts sl-live") + family
        )
        return (
            (slot(parts, "toolbar", class_="sl-toolbar") if self.controls else "")
            + tag("div", sides, class_="sl-body sl-entropy")
            + slot(parts, "sums", class_="sl-band sl-entropy-sums")
        )

    def _toolbar(self) -> str:
        markup = ""
        if "split" in self.controls:
            markup += toggle(say("Split"), "split", self.split)
        if "criterion" in self.controls:
            options = [(name, criterion_name(name)) for name in CLASS_CRITERIA]
            markup += choice(say("Criterion"), "criterion", options, self.criterion)
        text = say("Undo reset") if self._before_reset else say("Reset")
        possible = bool(self._before_reset or self.snapshot())
        return markup + button(text, "reset", class_="sl-button sl-push", enabled=possible)

    def _sliders(self) -> str:
        markup = ""
        if "counts" in self.controls:
            markup += self._group(say("In the node"), "count", self.counts, [self.spec["most"]] * 2)
        if "split" in self.controls and self.split:
            markup += self._group(say("Of these, on the yes side"), "yes", self._yes(), self.counts)
        return markup

    def _group(self, title: str, action: str, values: list[int], limits: list[int]) -> str:
        markup = tag("div", escape(title), class_="sl-muted", aria_hidden="true")
        for k, name in enumerate(self.legend.classes):
            field = bare_slider(
                self.legend.name(name), "%s%d" % (action, k), values[k], 0, limits[k]
            )
            markup += self.legend.swatch(name) + field
        return tag("div", markup, role="group", aria_label=title)

    def _summary(self) -> str:
        nodes = [self._described(counts) for counts in [self.counts] + self.children()]
        if not self.split:
            return say("The node holds {node}.", node=nodes[0])
        return say(
            "The node holds {node}. Yes side: {yes}. No side: {no}. The gain is {gain}.",
            node=nodes[0],
            yes=nodes[1],
            no=nodes[2],
            gain=amount(self.criterion, gain(self.criterion, self.counts, self._yes())),
        )

    def _described(self, counts: list[int]) -> str:
        return say(
            "{counts}; impurity {impurity}",
            counts=self.legend.counts_text(list(zip(self.legend.classes, counts))),
            impurity=amount(self.criterion, IMPURITY[self.criterion](counts)),
        )

    # What it keeps

    def snapshot(self) -> Json | None:
        state = {
            "counts": self.counts[:],
            "yes": self._yes(),
            "split": self.split,
            "criterion": self.criterion,
        }
        return None if state == self.spec["start"] else state

    def restore(self, snapshot: Json) -> None:
        snapshot = snapshot or self.spec["start"]
        counts: list[int] = snapshot.get("counts", [])
        if not (
            _within(counts, [self.spec["most"]] * 2)
            and _within(snapshot.get("yes"), counts)
            and isinstance(snapshot.get("split"), bool)
            and snapshot.get("criterion") in CLASS_CRITERIA
        ):
            raise ValueError("not the counts of this node")
        self._take(snapshot)
        self._before_reset = self._held = None

    def _take(self, state: Json) -> None:
        self.counts: list[int] = state["counts"][:]
        self.yes: list[int] = state["yes"][:]
        self.split: bool = state["split"]
        self.criterion: str = state["criterion"]

    def _yes(self) -> list[int]:
        """A count that dips and comes back within one drag leaves the split as it was."""
        return [min(wanted, count) for wanted, count in zip(self.yes, self.counts)]

    # What happens to it

    def do_count0(self, value: str) -> None:
        self.counts[0] = int(value)

    def do_count1(self, value: str) -> None:
        self.counts[1] = int(value)

    def do_yes0(self, value: str) -> None:
        self.yes[0] = int(value)

    def do_yes1(self, value: str) -> None:
        self.yes[1] = int(value)

    def do_split(self, _: str) -> None:
        self.split = not self.split
        self.do_settle("")

    def do_criterion(self, name: str) -> None:
        self.criterion = name
        self.do_settle("")

    def do_reset(self, _: str) -> None:
        before = self.snapshot()
        self.set_aside(before)
        self._take(self._before_reset or self.spec["start"])
        self.do_settle("")
        self._before_reset = before

    def do_settle(self, _: str) -> None:
        self.yes, self._before_reset = self._yes(), None
        self.ask("edited")
        self.ask("announce", self._summary())

    def press(self, pointer: Pointer) -> bool:
        """Takes the nearest point. A mouse that misses brings the node's own point over."""
        left, top, width, height = self.curves().chart.box
        nodes = list(enumerate(self.children())) if "split" in self.controls else []
        nodes += [(PARENT, self.counts)] if "counts" in self.controls else []
        reach: float = FINGER_REACH if pointer.touch else MOUSE_REACH
        self._held = None
        for which, counts in [node for node in nodes if sum(node[1])]:
            x, y = self.curves().spot(counts)
            across = ((x - left) / width - pointer.x) * pointer.width
            down = ((y - top) / height - pointer.y) * pointer.height
            distance = (across * across + down * down) ** 0.5
            if distance <= reach:
                reach, self._held = distance, which
        if self._held is None and not pointer.touch and "counts" in self.controls:
            self._held = PARENT
            self.move(pointer)
        return self._held is not None

    def move(self, pointer: Pointer) -> None:
        """A node keeps its size while it is dragged; only its mix changes."""
        scale, counts, most = self.curves().chart.x, self.counts, self.spec["most"]
        share = scale.low + pointer.x * (scale.high - scale.low)
        if self._held == PARENT:
            self.counts = _mixed(sum(counts), share, [most, most])
        elif self._held is not None and self.split:
            child = _mixed(sum(self.children()[self._held]), share, counts)
            self.yes = child if self._held == YES else [a - b for a, b in zip(counts, child)]

    def release(self, pointer: Pointer) -> None:
        self.move(pointer)
        self.cancel()

    def cancel(self) -> None:
        if self._held is not None:
            self._held = None
            self.do_settle("")


def _mixed(n: int, share: float, limits: list[int]) -> list[int]:
    """Counts that add up to `n`, as near to this share of the first as the limits allow."""
    first = min(max(int(share * n + 0.5), n - limits[1], 0), limits[0], n)
    return [first, n - first]


def _within(counts: object, limits: list[int]) -> bool:
    return (
        isinstance(counts, list)
        and len(counts) == 2
        and all(type(count) is int and 0 <= count <= most for count, most in zip(counts, limits))
    )
