"""Fit a tree, a forest or boosting to a CSV file, a workbook or an ARFF file, and print it.

The model goes to standard output; notes on the file and progress go to standard error.
"""

from __future__ import annotations

import argparse
import re
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING

from splitlab.api import output
from splitlab.api.errors import FitError
from splitlab.api.garbage import seldom_collected
from splitlab.api.recipe import Recipe
from splitlab.api.sources import read_file
from splitlab.commands import fit_options
from splitlab.commands.base import CommandError
from splitlab.experiment.pipeline import Experiment
from splitlab.options.resolver import OptionError, check_fitted
from splitlab.tables import limits
from splitlab.tables.loading import load_table
from splitlab.tables.problems import TableError
from splitlab.tables.selection import Choice, Selection
from splitlab.tables.table import Reading
from splitlab.trees.runtime import finish

if TYPE_CHECKING:
    from splitlab.experiment.models.base import Model

LARGE_FILE = 2_000_000  # bytes that take long enough to read to be worth a word


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="a table with a row of column names; - is standard input")
    add("--target", required=True, metavar="COLUMN", help="the column to predict")
    either = parser.add_mutually_exclusive_group().add_argument
    either("--features", action="append", metavar="a,b", help="the columns to ask about (all)")
    either("--exclude", action="append", metavar="a,b", help="the columns to leave out")
    add("--row-names", metavar="COLUMN", help="a column that is never asked about (a row id)")
    fit_options.add_plain_flags(parser)
    add("--format", choices=list(output.FORMAT_OF.values()), help="(text, or as -o ends)")
    add("-o", "--output", type=Path, metavar="FILE", help="write the model there; text as UTF-8")
    add("--scores", action="store_true", help="print the scores, even if no row is held out")

    about = "COLUMN=VALUE in place of a value answers for that column alone. All can be repeated."
    add = parser.add_argument_group("where a file is ambiguous").add_argument
    add("--sheet", metavar="NAME", help="a workbook's sheet, by its name or its number from 1")
    add("--encoding", metavar="NAME", help="such as shift_jis or cp1251")
    add("--delimiter", metavar="MARK", help="the character between cells, or tab or space")
    add("--header", type=int, metavar="LINE", help="the line of the column names; 0 for none")
    add("--keep-lines", action="append", default=[], metavar="7,8", help="read these as data")
    add("--skip-lines", action="append", default=[], metavar="7,8", help="leave these out")
    add("--categorical", action="append", default=[], metavar="COLUMN", help="read as categories")
    add = parser.add_argument_group("where a value is ambiguous", about).add_argument
    add("--decimal", action="append", metavar="point|comma", help="the decimal mark")
    add("--gaps", action="append", metavar="WORD", help="one more word for a gap")
    add("--keep", action="append", metavar="WORD", help="a word such as NA that is no gap")
    add("--typos", action="append", metavar="merge|keep", help="whether Yes and yes are one")


def add_arguments_for(parser: argparse.ArgumentParser, words: list[str]) -> None:
    """The further flags are slow to list, so they come only if one may be among the words."""
    known = re.findall(r"--[\w-]+", parser.format_usage()) + ["--output"]
    flags = [word.partition("=")[0] for word in words if word.startswith("--")]
    if "-h" in words or not all(any(own.startswith(flag) for own in known) for flag in flags):
        fit_options.add_further_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    try:
        recipe, form = Recipe(fit_options.options_in(arguments)), _format(arguments)
        _check_output(arguments.output, arguments.file, form)
        output.check_format(form, recipe.model)
        chosen = _table(arguments, recipe)
        experiment = recipe.experiment(chosen.dataset, chosen.groups)
        _fit(experiment.model)
        check_fitted(experiment)
        content = output.formatted(experiment, form, chosen.target)
    except (FitError, OptionError) as error:
        raise CommandError(fit_options.with_flags(str(error))) from None
    if arguments.output:
        arguments.output.write_bytes(content)
    else:
        sys.stdout.write(content.decode())
    if arguments.scores or _is_judged(experiment):
        _print_scores(experiment, None if arguments.output else form)
    return 0


def _table(arguments: argparse.Namespace, recipe: Recipe) -> Selection:
    name = arguments.file
    data = sys.stdin.buffer.read(limits.FILE_BYTES + 1) if name == "-" else read_file(name)
    if len(data) > LARGE_FILE:
        print(f"Reading {len(data) / 1e6:.0f} MB", file=sys.stderr)
    features, exclude = arguments.features or (), arguments.exclude or ()
    naming, grouping = arguments.row_names, recipe.group_column
    choice = Choice(arguments.target, features, exclude, naming, recipe.regression, grouping)
    reading = Reading(**{field: getattr(arguments, field) for field in Reading._fields})
    try:
        chosen = load_table(data, choice, reading)
    except TableError as error:
        raise CommandError(f"{name}: {error.explain('command')}") from None
    for note in chosen.notes:
        print("Note:", note.explain("command"), file=sys.stderr)
    return chosen


def _format(arguments: argparse.Namespace) -> str:
    ending = arguments.output.suffix.lower() if arguments.output else ""
    return str(arguments.format or output.FORMAT_OF.get(ending, "text"))


def _check_output(path: Path | None, source: str, form: str) -> None:
    if path is None and form in ("pdf", "png"):
        raise CommandError(f"A {form.upper()} goes to a file. Add -o tree.{form}.")
    if path and path.exists() and source != "-" and path.samefile(source):
        raise CommandError(f"-o would replace the table {source}. Name another file.")


def _is_judged(experiment: Experiment) -> bool:
    """Whether there is more to tell than the leaves of one tree show."""
    partition, state = experiment.partition, experiment.state
    positive = state.get("positive_class") or experiment.model.rule
    return bool(partition.held_out() or partition.folds or state["model"] != "tree" or positive)


def _print_scores(experiment: Experiment, printed: str | None) -> None:
    """Under the model's text; but apart from a format that a program is to read."""
    from splitlab.api.report import report_text, scoring

    text = report_text(finish(scoring(experiment)))
    stream = sys.stdout if printed in (None, "text") else sys.stderr
    stream.write("\n" + text if printed == "text" else text)


class Progress:
    """Silent for quick work. On a terminal one line is rewritten; a log gets a line at times."""

    def __init__(self) -> None:
        self.terminal = sys.stderr.isatty()
        self.pause = 0.2 if self.terminal else 2.0
        self.due = time.monotonic() + 0.5
        self.shown = False

    def show(self, text: str) -> None:
        if time.monotonic() >= self.due:
            print(text, end="\r" if self.terminal else "\n", file=sys.stderr, flush=True)
            self.due, self.shown = time.monotonic() + self.pause, True

    def clear(self) -> None:
        if self.shown and self.terminal:
            print(" " * 60, end="\r", file=sys.stderr, flush=True)


@seldom_collected()
def _fit(model: Model) -> None:
    progress, placed = Progress(), 0
    try:
        for rows in model.fit():
            done, trees = model.progress()
            if trees > 1:
                progress.show(f"Growing tree {min(done + 1, trees)} of {trees}")
            else:
                placed = min(placed + (rows or 0), len(model.rows))
                progress.show(f"Growing: {placed:,} of {len(model.rows):,} rows are in a leaf")
    finally:
        progress.clear()
