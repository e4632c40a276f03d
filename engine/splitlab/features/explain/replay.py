"""The growth again, one cut at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.markup import escape
from splitlab.experiment.derived import Derived
from splitlab.experiment.setting import Setting
from splitlab.trees.reshaping import first_cuts
from splitlab.ui import sentences
from splitlab.ui.controls import arrows, button, toggle
from splitlab.ui.features import BY_DEFAULT, TREE, Narrator, Stepper
from splitlab.ui.thumbnails import side_by_side, small_diagram, small_plot
from splitlab.words import say

if TYPE_CHECKING:
    from collections.abc import Sequence

    from splitlab.trees.tree import Tree
    from splitlab.ui.view import View
    from splitlab.ui.widget import Json

PAUSE_MS = 1300
REPLAY_FROM = Setting(
    "replay_from",
    None,
    "Start with only this many cuts on show, so that students predict the next.",
    0,
)


class Replay(Stepper, Narrator):
    """Step through the growth, cut by cut."""

    name = "replay"
    offer = BY_DEFAULT
    needs = (TREE,)
    settings = (REPLAY_FROM,)
    insists = True
    walks = True

    def __init__(self, view: View, offered: bool) -> None:
        super().__init__(view, offered)
        self.count: int | None = view.start["replay_from"]  # None shows the whole tree
        self.playing = False
        self._part = Derived(first_cuts)

    def changed(self, keys: Sequence[str]) -> None:
        self.count, self.playing = None, False

    def show(self, tree: Tree) -> Tree:
        if self.count is None or self.count >= len(tree.cuts):
            return tree
        part: Tree = self._part(tree, self.count)
        return part

    def source(self) -> Json:
        partial = self.count is not None and self.count < len(self.view.tree.cuts)
        return {"replay_from": self.count if partial else None}

    def stepper(self) -> str:
        total, count = len(self.view.tree.cuts), self.count
        can = (total > 0 and count != 0, total > 0 and (count is None or count < total))
        play = toggle(say("Replay"), "replay.play", self.playing)
        play = play if total else button(say("Replay"), "replay.play", enabled=False)
        return arrows("replay.step", can, (say("One cut back"), say("Next cut")), play)

    def caption(self) -> str:
        tree = self.view.tree
        if self.count != 0 or not tree.cuts:
            return ""
        contents = sentences.contents(tree, tree.root, self.view.legend)
        story = say("The root holds {contents}. Where would you cut first?", contents=contents)
        return sentences.headed(say("No cuts yet."), escape(story))

    def without_steps(self) -> str:
        """The tree that a reader could not step through."""
        view = self.view
        if self.count is None or self.count != view.start["replay_from"] or not view.tree.cuts:
            return ""
        columns = [(say("The finished tree"), small_diagram(view, view.tree))]
        if view.plot:
            columns.insert(
                0, (say("With every cut"), small_plot(view.plot.tree_picture(view.tree)))
            )
        return side_by_side(columns)

    def go_to(self, count: int) -> None:
        cuts = self.view.tree.cuts
        self.count = count = min(max(count, 0), len(cuts))
        self.view.select(cuts[count - 1].path if count else "", True)

    def walk(self, by: int) -> bool:
        """Between the lesson's start and the whole tree. A tree that starts whole is walked only
        if the lesson names this control, or the lecturer has begun."""
        view, count = self.view, self.count
        start, total = view.start["replay_from"], len(view.tree.cuts)
        self.playing = False
        if count is None:
            if not (by > 0 and total > 1 and start is None and self.name in view.spec["controls"]):
                return False
            self.go_to(1)
        elif start is None and count + by < 1:
            self.count = None
        elif (count < total) if by > 0 else (count > (start or 0)):
            self.go_to(count + by)
        else:
            return False
        return True

    def do_step(self, step: str) -> None:
        """From the whole tree, forward starts again."""
        self.playing = False
        whole = len(self.view.tree.cuts) if int(step) < 0 else 0
        self.go_to((whole if self.count is None else self.count) + int(step))

    def do_play(self, _: str) -> None:
        self.playing = not self.playing
        if self.playing:
            if self.count is None or self.count >= len(self.view.tree.cuts):
                self.go_to(0)
            self.view.ask("later", PAUSE_MS // 2, "replay.tick", "")

    def do_tick(self, _: str) -> None:
        if self.playing:
            self.go_to((self.count or 0) + 1)
            self.playing = self.count != len(self.view.tree.cuts)
            self.view.ask("later", PAUSE_MS, "replay.tick", "")
