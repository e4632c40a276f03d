"""Which of a block's parts stand open, and the place of each in its grid.

The grid's height is fixed (grid.css), so a part that opens takes its room from the others. The
build cannot know the screen, so there are two plans: a wide one, and a narrow one for a phone.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.drawing.markup import tag
from splitlab.ui.controls import button, flag
from splitlab.ui.features import Panel, Stepper
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.blocks.tree_block.session import Session

    Stack = list[tuple[str, int]]  # cells from the top down, each with its share of the height

DATA, TREE, GAINS, CAPTION, PANEL = "data", "tree", "gains", "caption", "panel"
PARTS = (DATA, GAINS, TREE, CAPTION)
ROWS = 12  # a column's height is shared out in twelfths
ON_A_PHONE = {DATA: 5, GAINS: 3, TREE: 4, PANEL: 3}  # twelfths; with fewer a cell is no use
MOST_FOR_PANELS = 8
ROW = "'%s' minmax(0,%dfr)"  # of CSS's `grid-template`
ROOM_FOR_PANELS, ROOM_FOR_A_BAND = 50, 84  # pixels; a band holds a challenge, or further controls
BUTTONS, CAPTION_LINES = 40, 84  # pixels: a row of each on a phone


class Room:
    """What a kind of block would like for its data, on a wide screen."""

    def __init__(self, height: int, breadth: str = "medium", gains: int = 0) -> None:
        self.height = height  # of the whole block, in pixels
        self.breadth = breadth  # "narrow", "medium" or "wide"
        self.gains = gains  # twelfths of a column


class Grid:
    """Its actions are named "grid.VERB"."""

    def __init__(self, session: Session, gains_have_a_cell: bool) -> None:
        """A playground's gains stand on the margins of its plot."""
        self.session = session
        names = [feature.name for feature in session.features if feature.offered]
        self.parts = [p for p in PARTS if p != GAINS or gains_have_a_cell or GAINS in names]
        self.cells = [DATA, GAINS, TREE] if gains_have_a_cell else [DATA, TREE]
        self.closed_at_first = [
            p for p in self.parts if p not in session.spec.get("in_view", PARTS)
        ]
        self.closed = self.closed_at_first[:]
        self.asked: list[str] = []  # what the student has called up, the latest first
        self.on_paper = False
        self.stepped = any(isinstance(each, Stepper) and each.offered for each in session.features)
        self._more_height = self._room_for_the_rest()
        self._below = BUTTONS * (1 + self.stepped) + CAPTION_LINES * (CAPTION not in self.closed)

    def _room_for_the_rest(self) -> int:
        """Beyond what the data would like. It goes by the lesson alone, so it never changes."""
        spec, features = self.session.spec, self.session.features
        panels = any(isinstance(each, Panel) and each.offered for each in features)
        band = "goal" in spec or "all" in spec["controls"]
        return (
            ROOM_FOR_PANELS * (panels and not {DATA, TREE} & set(self.closed))
            + ROOM_FOR_A_BAND * band
            - BUTTONS * (CAPTION in self.closed and not self.stepped)
        )

    def draws(self, part: str) -> bool:
        """Print shows every part, open or not."""
        return self.on_paper or self.is_open(part)

    def is_open(self, part: str) -> bool:
        """Only then can a screen reader reach what is written for it."""
        return part not in self.closed or part in self.open_cells()

    def open_cells(self) -> list[str]:
        cells = [cell for cell in self.cells if cell not in self.closed]
        return cells + [PANEL] if self._panels() else cells or [DATA]

    def chosen(self) -> list[str]:
        """As `in_view` would name what is open."""
        return [part for part in self.parts if part in self._in_view(self.open_cells())]

    # Actions

    def do_toggle(self, part: str) -> None:
        self._show(part, part not in self._in_view(self.open_cells()))

    def do_call_up(self, part: str) -> None:
        """On a phone, an open part may have had to give way."""
        self._show(part, part not in self._in_view(self._narrow_cells()))

    def _show(self, part: str, wanted: bool) -> None:
        called = [part, DATA] if part == GAINS and part not in self.cells else [part]
        changed = called if wanted else [part]
        self.closed = [each for each in self.closed if each not in changed] + changed * (not wanted)
        self.asked = changed * wanted + [each for each in self.asked if each not in changed]

    # The two plans

    def _panels(self) -> list[Panel]:
        return [panel for panel in self.session.cast(Panel) if panel.is_open()]

    def _panel_rows(self) -> int:
        """Further panels of one tab often fit beside the first."""
        wishes = [panel.twelfths for panel in self._panels()] or [0]
        return min((max(wishes) + sum(wishes) + 1) // 2, MOST_FOR_PANELS)

    def _in_view(self, cells: list[str]) -> list[str]:
        return cells + [p for p in self.parts if p not in self.cells and p not in self.closed]

    def _narrow_cells(self) -> list[str]:
        """As many as fit one screen. The panel stays, and then what it works on."""
        on_tree = any(panel.works_on_tree for panel in self._panels())
        usual = [TREE, DATA, GAINS] if on_tree else [DATA, TREE, GAINS]
        yields = any(panel.needs_data_and_tree() for panel in self._panels())
        room = ROWS - (ON_A_PHONE[PANEL] if yields else self._narrow_panel_rows([DATA]))
        cells, kept = self.open_cells(), [PANEL]
        for cell in self.asked + usual:
            if cell in cells and cell not in kept and ON_A_PHONE[cell] <= room:
                kept.append(cell)
                room -= ON_A_PHONE[cell]
        return [cell for cell in cells if cell in kept]

    def _narrow_panel_rows(self, beside: list[str]) -> int:
        taken = sum([ON_A_PHONE[cell] for cell in beside if cell != PANEL])
        return min(self._panel_rows(), ROWS - max(taken, ON_A_PHONE[DATA]))

    def _wide_columns(self, room: Room) -> tuple[Stack, Stack, int]:
        """The left column, the right one, and the left's width in per cent."""
        cells, below = self.open_cells(), self._panel_rows()
        first, last, gains = cells[0], cells[-1], room.gains
        width = {GAINS: 36, TREE: 46}.get(first, 46 if room.breadth == "narrow" else 50)
        if len(cells) == 4:
            return (
                [(DATA, ROWS - gains), (GAINS, gains)],
                [(TREE, ROWS - below), (PANEL, below)],
                width,
            )
        if cells == [first, PANEL] and below > ROWS // 2 and room.breadth != "wide":
            width = 42  # a chart is the large thing
        if len(cells) < 3:
            return [(first, ROWS)], [(last, ROWS)], width
        if last == PANEL and first == DATA:
            return [(DATA, ROWS)], [(cells[1], ROWS - below), (PANEL, below)], width
        if last == PANEL and below <= ROWS // 2:
            return [(GAINS, ROWS - below), (PANEL, below)], [(TREE, ROWS)], 50
        if last == PANEL:
            return [(GAINS, gains), (TREE, ROWS - gains)], [(PANEL, ROWS)], 46
        if room.breadth == "wide":
            return [(DATA, 7), (GAINS, 5)], [(DATA, 7), (TREE, 5)], 40
        return [(DATA, ROWS)], [(GAINS, gains), (TREE, ROWS - gains)], width

    # Markup

    def attributes(self, room: Room) -> dict[str, str | None]:
        """For grid.css."""
        narrow = self._narrow_cells()
        left, right, width = self._wide_columns(room)
        shares = {DATA: 6, GAINS: room.gains, TREE: 4, PANEL: self._narrow_panel_rows(narrow)}
        style = "--sl-wide:%s;--sl-left:%d%%;--sl-narrow:%s;--sl-wish:%dpx;--sl-below:%dpx" % (
            _template(left, right),
            width,
            " ".join([ROW % (cell, shares[cell]) for cell in narrow]),
            room.height + self._more_height,
            self._below,
        )
        return {
            "style": style,
            "data-wide": " ".join(self._in_view(self.open_cells())),
            "data-narrow": " ".join(self._in_view(narrow)),
        }

    def switches(self) -> str:
        """One for each part that is or was closed; and where room is short, for each cell."""
        closed = [p for p in self.parts if p in self.closed_at_first or p in self.closed]
        narrow = [p for p in self.parts if p in closed or p in self.cells]
        wide = narrow if self._panels() else closed
        return self._switches("wide", "grid.toggle", wide, self.open_cells()) + self._switches(
            "narrow", "grid.call_up", narrow, self._narrow_cells()
        )

    def _switches(self, plan: str, action: str, parts: list[str], cells: list[str]) -> str:
        names = {
            DATA: say("Data"),
            GAINS: say("Gains"),
            TREE: say("Tree"),
            CAPTION: say("Caption"),
        }
        shown = self._in_view(cells)
        buttons = [
            button(names[part], action, part, class_="sl-switch", aria_pressed=flag(part in shown))
            for part in parts
        ]
        return tag("span", "".join(buttons), class_="sl-switches sl-when-" + plan) if parts else ""


def _template(left: Stack, right: Stack) -> str:
    """A new row begins wherever either column has a new cell."""
    columns = [[cell for cell, rows in stack for _ in range(rows)] for stack in (left, right)]
    pairs = ["%s %s" % pair for pair in zip(*columns)]
    runs = [pair for row, pair in enumerate(pairs) if pair not in pairs[:row]]
    return " ".join([ROW % (pair, pairs.count(pair)) for pair in runs])
