"""An explorer's table: one page of rows whose cells are fields, marked by the selected node."""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab import heap
from splitlab.drawing.markup import escape, tag
from splitlab.drawing.text import distinct, text_width
from splitlab.experiment.derived import Derived
from splitlab.experiment.sealing import sealed_rows
from splitlab.ui.controls import button, markup_button, toggle
from splitlab.ui.features import RowNotes
from splitlab.ui.widget import slot
from splitlab.words import say

if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from splitlab.blocks.explorer.cells import Cells
    from splitlab.blocks.tree_block.session import Session
    from splitlab.tables.sheet import Field, Sheet
    from splitlab.trees.node import Node
    from splitlab.ui.widget import Parts

PAGE, WHOLE = 10, 16  # a table of up to WHOLE rows needs no pages
MAX_PRINTED_ROWS = 100  # about two sheets
MAX_OPTIONS = 12  # with more categories than this, a cell is typed and not chosen
NARROW, MEDIUM = 350, 480  # pixels: the widths that leave room for the tree beside the table
FURTHER = 60  # pixels, for a column that a feature adds
NO_REMOVER = '<td class="sl-live"></td>'  # the style sheet counts on a last column


class TableView:
    def __init__(self, session: Session, cells: Cells) -> None:
        self.session, self.cells = session, cells
        self.first = 0  # the place of the page's first row among those listed
        self.only_selected = False
        self.typing: tuple[int, int] | None = None  # a category's cell that takes a new word
        self.retyped: tuple[int, int] | None = None
        self.node: Node | None = None  # the last one selected; its marks stay while a tree grows
        self._fields_width = Derived(self._width_of)
        self._drawn = Derived(self._draw)
        self._columns: dict[int, Derived] = {}  # the cells, which a new tree leaves as they are

    # Which rows it shows

    def listed(self) -> Sequence[int]:
        size = self.cells.sheet.size
        if self.only_selected and self.node and size > WHOLE:
            rows = self.node.rows
            return rows if rows[-1] < size else [row for row in rows if row < size]
        return range(size)

    def page(self) -> list[int]:
        rows = self.listed()
        if self.cells.sheet.size <= WHOLE:
            return list(rows)
        self.first = max(min(self.first, (len(rows) - 1) // PAGE * PAGE), 0)
        return list(rows[self.first : self.first + PAGE])

    def go_to(self, row: int, column: int) -> None:
        if row not in self.page():
            self.only_selected, self.first = False, row // PAGE * PAGE
        self.session.ask("focus", '[data-slot="rows"] [data-value="%d,%d"]' % (row, column))

    def do_turn(self, first: str) -> None:
        self.first = int(first)
        self.page()
        self.session.ask("announce", self._position())

    def do_only(self, _: str) -> None:
        self.only_selected, self.first = not self.only_selected, 0

    def do_skip(self, _: str) -> None:
        """To the tree, or where that is closed, to the footer."""
        self.session.ask("focus", '[data-wide~="tree"] [data-part="tree"], .sl-footer button')

    # Markup

    def layout(self, parts: Parts) -> str:
        skip = button(say("Skip the table"), "table.skip", class_="sl-button sl-skip")
        body = slot(parts, "head", "thead") + slot(parts, "rows", "tbody")
        body += slot(parts, "all_rows", "tbody", class_="sl-on-paper", data_paper=True)
        table = tag("table", body, class_="sl-sheet", aria_label=say("The data"))
        controls = slot(parts, "pager", class_="sl-row sl-pager")
        controls += slot(parts, "extent", class_="sl-muted sl-on-paper", data_paper=True)
        stop = 0 if self.session.locked else None  # with no field to focus, keys must still scroll
        scroller = tag("div", table, class_="sl-sheet-scroller", tabindex=stop)
        return tag("div", skip + scroller + controls, class_="sl-sheet-room")

    def parts(self) -> Parts:
        session = self.session
        if not session.behind:
            node = session.node
            if self.only_selected and self.node and self.node.path != node.path:
                self.first = 0
            self.node = node
        rows = self.page()
        looks = (self.cells.sheet, self.node, self.only_selected, self.typing, self.retyped)
        parts: Parts = self._drawn(  # pointing paints too
            rows, self._further(rows), (looks, self._sealed(rows))
        )
        return parts

    def on_paper(self) -> Parts:
        """Paper has no pages to turn: the whole table, or else a line that says what is missing."""
        size = self.cells.sheet.size
        if size > MAX_PRINTED_ROWS:
            text = say("{shown} of the table's {n} rows.", shown=len(self.page()), n=size)
            return {"extent": escape(text)}
        if size <= WHOLE:
            return {}
        rows = list(range(size))
        return {"all_rows": self._draw(rows, self._further(rows), None, editable=False)["rows"]}

    def _further(self, rows: list[int]) -> list[tuple[int, str, list[str]]]:
        return [column for notes in self.session.cast(RowNotes) for column in notes.columns(rows)]

    def _sealed(self, rows: list[int]) -> list[int]:
        """Those whose target is not to be seen."""
        sealed = sealed_rows(self.session.state)
        return [row for row in rows if row in sealed]

    def breadth(self) -> str:
        """How much room the table needs, for the grid to place the tree."""
        width = self._fields_width(self.cells.sheet) + FURTHER * len(self._further([]))
        return "narrow" if width <= NARROW else "medium" if width <= MEDIUM else "wide"

    def _width_of(self, sheet: Sheet) -> int:
        name = self.session.legend.name
        widths = [self._column_width(field, name(field.name)) for field in sheet.fields]
        return sum(widths) + (80 if sheet.row_names else 40)

    def _draw(
        self,
        rows: list[int],
        further: list[tuple[int, str, list[str]]],
        _: object,
        editable: bool = True,
    ) -> Parts:
        def add_further(after: int) -> None:
            for place, heading, cells in further:
                if place == after:
                    head.append(heading)
                    columns.append(cells)

        fields = self.cells.sheet.fields
        question = self.node.question if self.node else None
        names = self.cells.sheet.row_names
        corner = escape(self.session.legend.name(names.name)) if names else _unseen(say("Row"))
        head = [tag("th", corner, scope="col")]
        columns = [[self._number(row) for row in rows]]
        add_further(-1)
        titles = [self.session.legend.name(field.name) for field in fields]
        for index, (field, name) in enumerate(zip(fields, titles)):
            heap.tend()
            asked = question is not None and question.column == index < len(fields) - 1
            kind = "sl-numeric" if field.numeric else "sl-words"
            kind += " sl-asked" * asked + " sl-target" * (field is fields[-1])
            short = " ".join(distinct(name, titles, 110, 4, 12)) if len(name) > 40 else name
            short = escape(short).replace("_", "_<wbr>")
            title = tag("span", short, class_="sl-column-title", title=name)
            head.append(tag("th", title, scope="col", class_=kind))
            cells = self._kept_cells(index, rows) if editable else self._plain_cells(field, rows)
            if field is fields[-1]:
                sealed = self._sealed(rows)
                cells = [
                    self._sealed_cell(name, row, index, editable) if row in sealed else cell
                    for row, cell in zip(rows, cells)
                ]
            marks = [kind + " sl-yes" * (asked and self._says_yes(row)) for row in rows]
            columns.append(['<td class="%s">%s</td>' % pair for pair in zip(marks, cells)])
            add_further(index)
        remove = tag("th", _unseen(say("Remove")), scope="col", class_="sl-live")
        head.append(NO_REMOVER if self.session.locked else remove)
        if editable:
            columns.append([self._remover(row) for row in rows])
        lines = [
            tag("tr", "".join(cells), data_selected=self._is_selected(row))
            for row, cells in zip(rows, zip(*columns))
        ]
        return {"head": tag("tr", "".join(head)), "rows": lines, "pager": self._pager()}

    def _column_width(self, field: Field, name: str) -> int:
        """The same on every page, so that turning one moves nothing."""
        words = [
            text_width(self.cells.text(word), 13) + 20 for word in field.levels()[:MAX_OPTIONS]
        ]
        title = [text_width(part, 12) + 12 for part in name.replace("_", "_ ").split()]
        return min(max(words + title + [60 if field.numeric else 44]), 160)

    def _is_selected(self, row: int) -> str | None:
        """At the root every row is selected, which needs no mark."""
        if not self.node or not self.node.path:
            return None
        return "yes" if row in self.node.rows else "no"

    def _says_yes(self, row: int) -> bool:
        node = self.node
        if not (node and node.question) or node.question.multiway:
            return False
        return row in node.children[0].rows

    def _number(self, row: int) -> str:
        """With the row's marks in words, for a screen reader."""
        remarks = [say("in the selected node")] if self._is_selected(row) == "yes" else []
        remarks += [say("answers yes")] if self._says_yes(row) else []
        spoken = _unseen(" " + say(", ").join(remarks)) if remarks else ""
        name = self.cells.text(self.cells.sheet.row_name(row))
        label = tag("span", escape(name or str(row)), class_="sl-row-number", title=name or None)
        return '<th scope="row">%s%s</th>' % (label, spoken)

    def _remover(self, row: int) -> str:
        if self.session.locked:
            return NO_REMOVER
        label, enabled = say("Remove row {row}", row=row), self.cells.sheet.size > 1
        remover = button(
            "×", "remove_row", row, class_="sl-remove", aria_label=label, enabled=enabled
        )
        return '<td class="sl-live">%s</td>' % remover

    def _kept_cells(self, index: int, rows: list[int]) -> list[str]:
        sheet, kept = self.cells.sheet, self._columns.setdefault(index, Derived(self._cells))
        looks = (self.typing, self.retyped, self.session.legend, len(sheet.fields))
        cells: list[str] = kept(sheet.fields[index], index, rows, looks)
        return cells

    def _cells(self, field: Field, index: int, rows: list[int], _: object) -> list[str]:
        session = self.session
        if session.locked:
            return self._plain_cells(field, rows)
        words, is_target = self.cells.words(field), field is self.cells.sheet.target
        chosen = not field.numeric and len(words) <= MAX_OPTIONS
        options = self._options(words, is_target) if chosen else []
        name = session.legend.name(field.name)
        cells = []
        for row in rows:
            value = field.values[row]
            named = _named(name, row, index)
            if not chosen or self.typing == (row, index):
                cells.append(self._typed_cell(value, named, (row, index)))
                continue
            items = [shown if word == value else plain for word, plain, shown in options]
            swatch = session.legend.swatch(value) if is_target else ""
            select = '<select data-change="choose" data-keys="entry.list_key" %s>%s</select>'
            select %= (named, "".join(items))
            cells.append(self._cell(swatch, self.cells.text(value), select))
        return cells

    def _plain_cells(self, field: Field, rows: list[int]) -> list[str]:
        marked = field is self.cells.sheet.target and not field.numeric
        return [
            self._cell(
                self.session.legend.swatch(value) if marked else "", self.cells.text(value), ""
            )
            for value in [field.values[row] for row in rows]
        ]

    def _options(self, words: list[str], is_target: bool) -> list[tuple[Any, str, str]]:
        """Each choice, with its markup when it is not chosen and when it is."""
        choices: list[tuple[Any, str, str]] = [(w, "=" + w, self.cells.text(w)) for w in words]
        choices += [] if is_target else [(None, "", say("(gap)"))]
        choices.append((False, "+", say("Other…")))
        option = '<option value="%s"%s>%s</option>'
        return [
            (
                word,
                option % (escape(key), "", escape(text)),
                option % (escape(key), " selected", escape(text)),
            )
            for word, key, text in choices
        ]

    def _typed_cell(self, value: Any, named: str, place: tuple[int, int]) -> str:
        text = "" if place == self.typing else self.cells.text(value)
        named += ' data-leave="entry.leave"' * (place == self.typing)
        shown = escape(text) + " " * (place == self.retyped)
        field = '<input data-change="type" data-keys="entry.key" %s value="%s" %s>' % (
            named, shown, 'size="1" autocomplete="off" autocapitalize="off" spellcheck="false"',
        )  # fmt: skip
        return self._cell("", self.cells.text(value), field)

    def _sealed_cell(self, name: str, row: int, index: int, editable: bool) -> str:
        """It has a field even so, for the arrow keys to pass through."""
        text = escape(say("sealed"))
        field = '<input readonly size="1" data-keys="entry.key" %s value="%s">'
        editable = editable and not self.session.locked
        field = field % (_named(name, row, index), text) if editable else ""
        shown = tag("span", text, class_="sl-gap", aria_hidden="true" if field else None)
        return tag("div", shown + field, class_="sl-cell")

    def _cell(self, swatch: str, text: str, field: str) -> str:
        """The text gives the cell its size and stands in print; the field lies over it."""
        shown = "<span%s%s>%s</span>" % (
            ' aria-hidden="true"' if field else "",
            "" if text else ' class="sl-gap"',
            escape(text) or "?",
        )
        return '<div class="sl-cell">%s%s%s</div>' % (swatch, shown, field)

    def _pager(self) -> str:
        markup = "" if self.session.locked else button(say("Add a row"), "add_row")
        if self.cells.sheet.size <= WHOLE:
            return markup
        markup += toggle(say("Only this node's rows"), "table.only", self.only_selected)
        first, last = self.first, (len(self.listed()) - 1) // PAGE * PAGE
        turns = [
            markup_button(
                sign, "table.turn", to, aria_label=label, enabled=to != first, data_key=sign
            )
            for sign, label, to in (
                ("«", say("First page"), 0),
                ("‹", say("Previous page"), max(first - PAGE, 0)),
                ("›", say("Next page"), min(first + PAGE, last)),
                ("»", say("Last page"), last),
            )
        ]
        turns.insert(2, tag("span", escape(self._position()), class_="sl-position"))
        return markup + tag("div", "".join(turns), class_="sl-row sl-push")

    def _position(self) -> str:
        pages = (len(self.listed()) - 1) // PAGE + 1
        return say("Page {page} of {pages}", page=self.first // PAGE + 1, pages=pages)


def _named(name: str, row: int, index: int) -> str:
    """The attributes by which a cell's field is heard and found."""
    label = escape(say("{column}, row {row}", column=name, row=row))
    return 'aria-label="%s" data-value="%d,%d"' % (label, row, index)


def _unseen(text: str) -> str:
    return tag("span", escape(text), class_="sl-unseen")
