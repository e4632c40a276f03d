"""What a feature sees of its block. It changes the block only through the methods here.

Only the type checker reads this file.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Protocol

from splitlab.drawing.diagram import Diagram
from splitlab.drawing.legend import Legend
from splitlab.drawing.plane import Plane
from splitlab.experiment.derived import Derived
from splitlab.experiment.models.base import Model
from splitlab.experiment.pipeline import Experiment
from splitlab.saved_work.score import Score
from splitlab.tables.sheet import Sheet
from splitlab.trees.analysis.regions import Box
from splitlab.trees.node import Node
from splitlab.trees.questions import Question
from splitlab.trees.runtime import Steps
from splitlab.trees.tree import Tree
from splitlab.ui.referee import Referee
from splitlab.ui.widget import Json


class Tool(Protocol):
    """A `Handle` that takes the plot's clicks while it is in hand."""

    name: str

    def tool_name(self) -> str: ...


class Plot(Protocol):
    """A playground's plot. Positions are its pixels; a point is [x, y, label]."""

    @property
    def plane(self) -> Plane: ...
    @property
    def points(self) -> list[list[Any]]:
        """To make edits from."""

    @property
    def seen(self) -> list[list[Any]]:
        """As the student may know them: a sealed point's label is None."""

    @property
    def label(self) -> Any:
        """The class, or the value, of the next point."""

    @property
    def plotted(self) -> int:
        """How many of the model's first columns are axes: one where y is the target."""

    @property
    def flat(self) -> bool:
        """Whether the model knows x and y alone, so that the plot shows all of it."""

    @property
    def spots(self) -> Sequence[tuple[float, float]]: ...
    @property
    def carried(self) -> int | None:
        """The point that is being dragged."""

    def shows_ensemble(self) -> bool:
        """Whether it shows many trees together, and not the tree in the diagram."""

    def values(self, x: float, y: float) -> list[Any]:
        """A place, in the axes' units, as a row of the model's data."""

    def box(self, node: Node) -> Box:
        """The region of a node of the tree on show."""

    def boxes(self) -> dict[str, Box]: ...
    def cut_lines(self, tree: Tree) -> str:
        """Path commands along every cut of any tree on the same columns."""

    def outline(self, box: Box) -> str: ...
    def line(self, box: Box, question: Question | None) -> str: ...
    def point_marks(self) -> list[str]: ...
    def tree_picture(self, tree: Tree, points: bool = True) -> str: ...
    def picturing(self, experiment: Experiment, model: Model) -> Steps[str]: ...
    def member_picture(self, tree: Tree) -> str: ...
    def place_text(self, point: Sequence[Any]) -> str: ...
    def choose_point(self, row: int | None) -> None: ...
    def choose_label(self, label: Any, relabel: bool = False) -> None: ...
    def remove_point(self) -> None: ...
    def tool(self) -> Tool | None:
        """The one in hand, which gets the clicks."""

    def put_tools_away(self) -> None: ...
    def room(self) -> int:
        """How many more points fit. It tells the student when none does."""


class View(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def kind(self) -> str: ...
    @property
    def spec(self) -> Json: ...
    @property
    def state(self) -> Json: ...
    @property
    def start(self) -> Json:
        """The state as the lesson gives it."""

    @property
    def pending(self) -> Experiment:
        """The state's own experiment, whose model may not be fitted yet."""

    @property
    def experiment(self) -> Experiment:
        """The one on screen. It lags behind the state while a fit goes on."""

    @property
    def ready(self) -> bool:
        """Whether that has its whole model and its scores, and no edit has outdated it."""

    @property
    def tree(self) -> Tree:
        """The model's one tree, or the member on show."""

    @property
    def shown(self) -> Tree:
        """As much of that tree as is drawn."""

    @property
    def node(self) -> Node:
        """The selected one."""

    @property
    def row(self) -> int | None:
        """The selected point or row."""

    @property
    def legend(self) -> Legend: ...
    @property
    def traits(self) -> set[str]: ...
    @property
    def state_traits(self) -> set[str]:
        """Those of the state, which an edit must suit. `traits` follow once it is fitted."""

    @property
    def tab(self) -> str: ...
    @property
    def by_hand(self) -> bool:
        """Whether the student chooses every cut, so that no rule of growth acts."""

    @property
    def locked(self) -> bool:
        """Whether students are kept from changing the data."""

    @property
    def dragging(self) -> bool: ...
    @property
    def sealed(self) -> bool:
        """Whether the test rows' targets and score are hidden now."""

    @property
    def plot(self) -> Plot | None: ...
    @property
    def referee(self) -> Referee: ...
    @property
    def score(self) -> Score: ...

    def fact(self, name: str) -> Any: ...
    def facts_coming(self, names: Sequence[str]) -> Steps[None]:
        """The long work behind these facts."""

    def want(self, derived: Derived, *inputs: Any) -> bool:
        """Have a value brought up to date. True if it is."""

    def source(self) -> list[tuple[str, Any]]:
        """The options of a block that starts as this one stands."""

    def diagram(self) -> Diagram:
        """The tree on show, as a saved picture has it."""

    def picture(self) -> tuple[str, tuple[int, int, int, int]]:
        """What stands beside the tree in a saved picture, and its box."""

    @property
    def sheet(self) -> Sheet | None:
        """An explorer's table."""

    def preview(self, **changes: Any) -> None:
        """Part of an edit, such as one step of a slider. `settle` ends it."""

    def settle(self, news: str = "") -> None: ...
    def edit(self, news: str = "", **changes: Any) -> None: ...
    def replace(
        self, news: str, changes: Json, new_rows: bool = False, ready_made: bool = True
    ) -> None:
        """An edit that takes the place of the student's work. Raises ValueError if it is unfit."""

    def close_panel(self) -> None: ...
    def select(self, path: str, announce: bool = False) -> None: ...
    def refuses_edit(self, row: int | None = None) -> bool:
        """Whether the data is locked, or this row sealed. It tells the student so."""

    def finished(self) -> Experiment:
        """The state's own experiment, however long its fit takes."""

    def ask(self, request: str, *arguments: Any) -> None: ...
