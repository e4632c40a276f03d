"""A block's `data:` file, read as `splitlab fit` and the page read it."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated

from pydantic import BeforeValidator, Field

from splitlab.authoring.block import BlockError, Context, Options
from splitlab.authoring.fields import Label
from splitlab.authoring.fields import Labels as Labels
from splitlab.tables import limits
from splitlab.tables.loading import load_table
from splitlab.tables.plane import Plane, plane
from splitlab.tables.problems import Note, TableError
from splitlab.tables.reading import read_table
from splitlab.tables.selection import Choice
from splitlab.tables.sheet import Sheet
from splitlab.tables.table import Reading

Columns = Annotated[Labels, Field(min_length=1)]
Groups = list[str | None] | None  # each row's


LineNumbers = Annotated[list[int], BeforeValidator(lambda v: v if isinstance(v, list) else [v])]


def _by_column(given: object) -> object:
    """`{region: [NA]}` is `[region=NA]`, as on the command line."""
    if not isinstance(given, dict):
        return [] if given is None else given
    lists = {name: v if isinstance(v, list) else [v] for name, v in given.items()}
    return [f"{name}={value}" for name, values in lists.items() for value in values]


Answers = Annotated[Labels, BeforeValidator(_by_column)]


class Read(Options):
    """How to read a file that is ambiguous. Most files need none of it."""

    sheet: Label | None = None
    """A workbook's sheet, by its name or its number from 1."""
    encoding: str | None = None
    """An encoding, such as `shift_jis`. UTF-8, UTF-16, GBK and Windows-1252 are detected."""
    delimiter: str | None = None
    """The character between cells, or `tab` or `space`."""
    header: Annotated[int, Field(ge=0)] | None = None
    """The line of the column names; 0 if there is none."""
    keep_lines: LineNumbers = []
    """Lines that are rows of data, though they look like totals or footnotes."""
    skip_lines: LineNumbers = []
    """Lines to leave out."""
    categorical: Labels = []
    """Columns to read as categories, whatever they hold."""
    decimal: Answers = []
    """`point` or `comma`, where `1,234` could be either number; by column, `{price: comma}`."""
    gaps: Answers = []
    """More words that mean "unknown"; by column, `{age: [none]}`."""
    keep: Answers = []
    """Words that are values, though they look like gaps; by column, `{region: [NA]}`."""
    typos: Answers = []
    """`merge` or `keep`, where a column has `Yes` and `yes`; by column, `{answer: merge}`."""


class DataFile:
    """Whatever the reader refuses becomes a mistake at the option's line, and its notes go to the
    author, unless `noted`. `columns` are all that the file has, used or not."""

    def __init__(
        self, context: Context, data: str, read: Read, choice: Choice, noted: bool
    ) -> None:
        if choice.features and choice.exclude:
            message = "`features` and `exclude` both choose the columns. Keep one."
            raise BlockError(message, "exclude")
        self.context, self.data, self.choice = context, data, choice
        self.noted = noted
        with context.file(data, "data").open("rb") as file:
            content = file.read(limits.FILE_BYTES + 1)
        # Every draw of a variant asks for the same table again.
        self.key = hashlib.sha256(content).digest(), read, choice
        with self._mistakes():
            reading = Reading(**read.model_dump())
            self.table = context.cached(
                self.key, lambda: read_table(content, reading, choice.target)
            )
        self.columns = list(self.table.columns)

    def sheet(self) -> tuple[Sheet, Groups]:
        with self._mistakes():
            sheet, groups, notes = self.context.cached((self.key, "sheet"), self._sheet)
        self._tell(notes)
        return sheet, groups

    def projected_from(self, learning: list[int], standardize: bool) -> Plane:
        """As `plane`, whose notes the author has had, with the components of these points."""
        with self._mistakes():
            return self.context.cached(
                (self.key, standardize, learning),
                lambda: plane(
                    self.table,
                    self.choice,
                    project="pca",
                    standardize=standardize,
                    learning=learning,
                ),
            )

    def plane(self, x: str | None, y: str | None, project: str | None, standardize: bool) -> Plane:
        with self._mistakes():
            flat = self.context.cached(
                (self.key, x, y, project, standardize),
                lambda: plane(
                    self.table, self.choice, x, y, project=project, standardize=standardize
                ),
            )
        self._tell(flat.notes)
        return flat

    def _sheet(self) -> tuple[Sheet, Groups, list[Note]]:
        chosen = load_table(self.table, self.choice, bounds=limits.EXPLORER)
        return chosen.sheet(), chosen.groups, chosen.notes

    @contextmanager
    def _mistakes(self) -> Iterator[None]:
        try:
            yield
        except TableError as error:
            message = f"{self.data}: {error.explain('lesson')}"
            raise BlockError(message, error.option or "data") from None

    def _tell(self, notes: Iterable[Note]) -> None:
        for note in () if self.noted else notes:
            self.context.note(f"{self.data}: {note.explain('lesson')}", "data")
