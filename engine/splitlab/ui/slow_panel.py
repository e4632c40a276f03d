"""A panel whose figures take many frames. Until they are there, the last ones stand, dimmed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.markup import tag
from splitlab.experiment.derived import Derived
from splitlab.ui.controls import flag
from splitlab.ui.features import Panel
from splitlab.ui.panels import note
from splitlab.words import say

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from splitlab.experiment.pipeline import Experiment
    from splitlab.trees.runtime import Steps
    from splitlab.ui.view import View


class SlowPanel(Panel):
    """The build works out its result for the lesson's own data, so a page shows that at once."""

    reads_model = False
    ignoring: tuple[str, ...] = ()  # settings of the pipeline on which the result does not depend
    follows_drag = True
    shows_any_result = False  # under any state, so the build's can stand through a first edit
    is_costly = False  # and its result holds no words, so a build's languages can share it

    def __init__(self, view: View, offered: bool) -> None:
        super().__init__(view, offered)
        self.result = Derived(self._working, self.inputs)
        self.cached: Callable[[object, Callable[[], Any]], Any] | None = None  # a build's own
        self._markup = Derived(lambda result, *_: self.showing(result))
        if self.name in view.spec["known"]:
            self.result.know(view.spec["known"][self.name], view.pending)

    def inputs(self, experiment: Experiment) -> object:
        return experiment.inputs(self.ignoring)

    def working(self, experiment: Experiment) -> Any:
        """JSON, or steps that lead to it. There are rows to learn from."""
        raise NotImplementedError

    def showing(self, result: Any) -> str:
        """From the result and the state alone: the model may not be there."""
        raise NotImplementedError

    def fields(self) -> str:
        """Controls above the figures, which answer at once."""
        return ""

    def looks(self) -> object:
        """What `showing` depends on besides the result."""
        return [self.view.state.get(key) for key in self.ignoring]

    def stored(self) -> bool:
        """Whether the result is small enough to go with the page."""
        return True

    def exact(self) -> Any:
        """For a fact."""
        view, experiment = self.view, self.view.finished()
        if self.cached and self.is_costly and self.result.key != self.inputs(experiment):
            given = [item for item in view.spec.items() if item[0] not in ("names", "goal")]
            key = self.name, given, view.state
            self.result.know(self.cached(key, lambda: self.result(experiment)), experiment)
        return self.result(experiment)

    def facts_coming(self) -> Steps[None] | None:
        return self.result.update(self.view.experiment)

    def can_draw(self) -> bool:
        return self.follows_drag or not self.view.dragging

    def panel(self) -> str:
        view, markup = self.view, self._markup.value
        current = view.want(self.result, view.experiment if view.dragging else view.pending)
        result = self.result.value
        if current and result is None:
            markup = note(say("There is nothing to learn from yet."))
        elif result is not None and (current or view.dragging or self.shows_any_result):
            markup = self._markup(result, self.looks(), view.legend)
        busy = flag(not (current or view.dragging))
        figures = markup or note(say("Working it out…"))
        return self.fields() + tag("div", figures, class_="sl-patient", aria_busy=busy)

    def on_paper(self) -> str:
        result = self.exact()
        return "" if result is None else self.showing(result)

    def _working(self, experiment: Experiment) -> Any:
        return self.working(experiment) if experiment.partition.learning else None
