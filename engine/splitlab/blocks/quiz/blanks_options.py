"""A quiz's `blanks`: a list of them, or a table."""

from __future__ import annotations

import ast
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Discriminator, Field, Tag

from splitlab.authoring.block import (
    BlockError,
    Context,
    Filled,
    Markdown,
    Options,
    Text,
    did_you_mean,
)
from splitlab.authoring.claims import Path
from splitlab.authoring.fields import Identifier
from splitlab.blocks.quiz.blank_options import BlankOptions, Json
from splitlab.blocks.quiz.choice_options import key_of
from splitlab.blocks.quiz.forms.blank import Blank
from splitlab.blocks.quiz.forms.blanks import MAX_BLANKS
from splitlab.blocks.quiz.forms.following import FUNCTIONS, follow
from splitlab.words import say

SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**"}
MAX_FORMULA = 300  # characters


class OneBlank(BlankOptions):
    label: Markdown = ""
    """What stands before the blank in a list. In a table, its row and its column name it."""
    id: Identifier | None = None
    """The blank's name in a later blank's `follows` or `largest`."""
    marks: float = Field(1, gt=0)
    """What the blank earns."""
    follows: Annotated[Filled[str], Field(max_length=MAX_FORMULA)] | None = None
    """How a number comes from earlier blanks, such as `before - after`. A number that follows
    from the student's own earns its marks."""
    largest: dict[Identifier, Text] | None = Field(None, min_length=2)
    """How a word follows: for the ids of some earlier blanks, the word if that one is largest."""


Cell = Annotated[
    Annotated[OneBlank, Tag("blank")] | Annotated[Markdown, Tag("text")],
    Discriminator(lambda cell: "blank" if isinstance(cell, dict | OneBlank) else "text"),
]


class Table(Options):
    columns: list[Markdown] = Field(min_length=1)
    """The headings."""
    rows: list[list[Cell]] = Field(min_length=1)
    """Each cell is a text, or a blank in `{ }`."""


ListOrTable = Annotated[
    Annotated[list[OneBlank], Tag("list")] | Annotated[Table, Tag("table")],
    Discriminator(lambda blanks: "list" if isinstance(blanks, list) else "table"),
]


@dataclass(frozen=True)
class Placed:
    options: OneBlank
    written: Mapping[str, Any]
    at: Path
    label: str
    key: str


def each_blank(blanks: list[OneBlank] | Table) -> list[OneBlank]:
    rows = blanks.rows if isinstance(blanks, Table) else [blanks]
    return [cell for row in rows for cell in row if isinstance(cell, OneBlank)]


def blanks_spec(
    blanks: list[OneBlank] | Table, tolerance: float | None, context: Context
) -> tuple[Json, list[Placed]]:
    """`tolerance` is for the numbers that have none of their own."""
    written = context.origin().written["blanks"]
    if isinstance(blanks, Table):
        columns, (rows, placed) = blanks.columns, _table(blanks, written)
    else:
        columns, (rows, placed) = [], _list(blanks, written)
    if not 1 <= len(placed) <= MAX_BLANKS:
        raise BlockError(f"A quiz has from 1 to {MAX_BLANKS} blanks, not {len(placed)}.", "blanks")
    specs: list[Json] = []
    places: dict[str, int] = {}
    keys: list[str] = []
    for each in placed:
        options = each.options
        if options.word is None and options.tolerance is None:
            options = options.model_copy(update={"tolerance": tolerance})
        spec = options.blank(context, each.written, options.marks, each.at)
        spec |= {"label": each.label, "marks": options.marks}
        spec |= _following(each, spec, places)
        _check_following(each, spec, specs, context)
        if options.id in places:
            raise BlockError(f"Two blanks are called `{options.id}`. Rename one.", *each.at, "id")
        if options.id and "answer" in spec:
            places[options.id] = len(specs)
        specs.append(spec)
        keys.append(key_of([each.key, len(keys)]) if each.key in keys else each.key)
    return {"columns": columns, "rows": rows, "blanks": specs, "keys": keys}, placed


def _list(blanks: list[OneBlank], written: Any) -> tuple[list[Any], list[Placed]]:
    placed = []
    for place, (blank, own) in enumerate(zip(blanks, written)):
        if not blank.label.strip():
            raise BlockError("A blank in a list needs a `label`. Add one.", "blanks", place)
        placed.append(Placed(blank, own, ("blanks", place), blank.label, key_of(own.get("label"))))
    return [[blank.label, place] for place, blank in enumerate(blanks)], placed


def _table(table: Table, written: Any) -> tuple[list[Any], list[Placed]]:
    rows: list[list[str | int]] = []
    placed: list[Placed] = []
    for number, (row, own) in enumerate(zip(table.rows, written["rows"])):
        if len(row) != len(table.columns):
            message = f"This row has {len(row)} cells, but there are {len(table.columns)} columns."
            raise BlockError(f"{message} Give one for each.", "blanks", "rows", number)
        name, first = (row[0], own[0]) if isinstance(row[0], str) else (str(number + 1), number)
        rows.append([])
        for column, cell in enumerate(row):
            rows[-1].append(cell if isinstance(cell, str) else len(placed))
            if not isinstance(cell, str):
                label = cell.label or say(", ").join(filter(None, [name, table.columns[column]]))
                at, key = (
                    ("blanks", "rows", number, column),
                    key_of([first, written["columns"][column]]),
                )
                placed.append(Placed(cell, own[column], at, label, key))
    return rows, placed


def _following(blank: Placed, spec: Json, places: Mapping[str, int]) -> Json:
    options, is_word = blank.options, "words" in spec
    own, other = ("largest", "follows") if is_word else ("follows", "largest")
    if getattr(options, other):
        kind = "a word" if is_word else "a number"
        raise BlockError(f"For {kind}, write `{own}` in place of this.", *blank.at, other)

    def place_of(name: str) -> int:
        if name not in places:
            advice = did_you_mean(name, list(places)) if places else "Give one that `id`."
            raise BlockError(f"No number above is called `{name}`. {advice}", *blank.at, own)
        return places[name]

    def formula(node: ast.expr) -> Any:
        match node:
            case ast.Name(name):
                return ["blank", place_of(name)]
            case ast.Constant(int() | float() as number):
                return number
            case ast.UnaryOp(ast.USub(), inner):
                return ["-", 0, formula(inner)]
            case ast.BinOp(left, sign, right) if type(sign) in SIGNS:
                return [SIGNS[type(sign)], formula(left), formula(right)]
            case ast.Call(ast.Name(name), arguments, []) if name in FUNCTIONS:
                return [name, *map(formula, arguments)]
        raise SyntaxError

    if options.largest:
        return {"largest": [[place_of(name), word] for name, word in options.largest.items()]}
    try:
        text = options.follows and options.follows.replace("−", "-").strip()
        return {"follows": formula(ast.parse(text, mode="eval").body)} if text else {}
    except SyntaxError:
        parts = f"numbers, earlier blanks' ids, + - * / ** and {', '.join(FUNCTIONS)}"
        raise BlockError(f"A formula holds only {parts}.", *blank.at, own) from None


def _check_following(blank: Placed, spec: Json, earlier: list[Json], context: Context) -> None:
    """From the right answers, the right answer must follow."""
    for option in spec.keys() & {"follows", "largest"}:
        found, judge = follow(spec, [each.get("answer") for each in earlier]), Blank(spec)
        text = found and (found["words"][0] if judge.is_word else f"{found['answer']:.12g}")
        if not (text and judge.matches(text, spec)):
            gives = f"`{text}`" if text else "nothing, as they tie or divide by 0"
            message = f"From the right answers this gives {gives}, and not `{judge.text_of(spec)}`."
            context.reject(f"{message} Correct it.", *blank.at, option)
