"""The `quiz` block: a question with choices, a number, a word, blanks, a tree or an essay."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, Field, model_validator

from splitlab.authoring.block import BlockError, Built, Context, Filled, Markdown, TaskBlock, Text
from splitlab.authoring.fields import Writer
from splitlab.authoring.titles import title_from
from splitlab.blocks.quiz.blank_options import USUAL_TOLERANCE, BlankOptions, Json, Words
from splitlab.blocks.quiz.blanks_options import ListOrTable, blanks_spec, each_blank
from splitlab.blocks.quiz.build_options import TreeToBuild
from splitlab.blocks.quiz.choice_options import Choice, choices_in_revision, choices_spec
from splitlab.blocks.quiz.forms.choices import MAX_CHOICES
from splitlab.saved_work.progress import MAX_MARKS
from splitlab.trees.numbers import short


@dataclass(frozen=True)
class Form:
    name: str  # of its module in `forms`, and of the method of `QuizBlock` that builds it
    owner: str  # for a message
    options: tuple[str, ...]  # that only it and some other forms take


# By the option that makes a quiz one of this form.
FORMS = {
    "choices": Form("choices", "`choices`", ("several", "order", "predict")),
    "answer": Form(
        "typed", "a number as its `answer`", ("tolerance", "unit", "why", "mistakes", "predict")
    ),
    "word": Form("typed", "a `word`", ("why", "mistakes", "predict")),
    "blanks": Form("blanks", "`blanks`", ("why", "tolerance")),
    "tree": Form("build", "`build`", ("gains", "tolerance", "why")),
    "essay": Form("essay", "`essay: true`", ("rubric", "lines")),
}


def _blanks_in(blanks: Any) -> Any:
    rows = blanks.get("rows", ()) if isinstance(blanks, dict) else [blanks]
    return [cell for row in rows for cell in row if isinstance(cell, dict)]


class _Right(BaseModel):
    """Just the options that say what is right."""

    answer: Filled[float] = 0
    word: Words = []
    text: Text = ""
    right: Filled[bool] = True
    choices: list[_Right] = []
    blanks: Annotated[list[_Right], BeforeValidator(_blanks_in)] = []

    def value(self) -> object:
        parts = [part.value() for part in (*self.choices, *self.blanks)]
        return self.right and (round(self.answer, 9), self.word, self.text, parts)


class _Asking(TaskBlock):
    question: Markdown
    """What is asked."""
    title: Text = ""
    """The quiz's name on the progress page. By default, the start of the question."""
    predict: bool = False
    """Makes the quiz a prediction: any guess counts as done, and shows the answer and why."""
    choices: list[Choice] | None = Field(None, min_length=2, max_length=MAX_CHOICES)
    """What to choose from. A quiz has one of `choices`, `answer`, `word`, `blanks`, `build` and
    `essay`."""
    several: bool | None = None
    """Lets the student tick several choices. By default, whenever several are right."""
    order: Literal["shuffled", "written"] = "shuffled"
    """`shuffled` mixes the choices, but leaves "none of the above" last."""


class QuizBlock(BlankOptions, _Asking):
    blanks: ListOrTable | None = None
    """A list of blanks, or a table of `columns` and `rows`. The quiz's `marks` are by default their
    sum, and its `tolerance` is the default of each."""
    tree: TreeToBuild = Field(None, alias="build")
    """The id of a block with `show_only`, whose tree the student grows node by node."""
    gains: bool = False
    """With `build`, asks for each column's gain at every question too."""
    essay: bool = False
    """Asks for an answer in prose, which a person marks."""
    rubric: Markdown = ""
    """What a good essay holds, and what each point earns."""
    lines: int = Field(6, ge=1, le=60)
    """The room for an essay."""
    tie_rule: bool = False
    """The question says how ties are settled, so a variant's answer may hang on one."""
    solution: Markdown = ""
    """A worked solution, shown with the answer. `{{ ID.root.working }}` is the engine's."""

    @model_validator(mode="after")
    def _with_marks_of_blanks(self) -> Self:
        if self.blanks and "marks" not in self.model_fields_set:
            self.marks = min(sum(blank.marks for blank in each_blank(self.blanks)), MAX_MARKS)
        return self

    def answer_in(self, written: Mapping[str, Any], writer: Writer) -> object:
        if self.tree:
            return writer.value(f"{{{{ {written['build']}.n }}}}")  # which reads its data
        choices = [{"right": False} | choice for choice in written.get("choices", ())]
        return _Right.model_validate({**written, "choices": choices}, context=writer).value()

    @property
    def minds_ties(self) -> bool:
        return not (self.predict or self.tie_rule or self.tree)  # there, any tied question is right

    def build(self, context: Context) -> Built:
        if not self.question.strip():
            context.report("The question is empty. Write what is asked.", "question")
        form, origin = self._form(context), context.origin()
        built: Built = getattr(self, f"_{form.name}")(context)
        spec = built.spec | {"form": form.name, "question": self.question}
        spec |= {"predict": self.predict, "solution": self.solution}
        if "marks" in self.model_fields_set:
            spec["marks"] = self.marks
        if origin.data:
            spec |= {"data": origin.data, "anew": origin.anew}
        return replace(built, spec=spec, task=self.title or title_from(self.question))

    def _form(self, context: Context) -> Form:
        given = [
            name
            for name in FORMS
            if getattr(self, name) is not None and getattr(self, name) is not False
        ]
        if len(given) != 1:
            names = ", ".join(f"`{name}`" for name in map(_as_written, given or FORMS))
            raise BlockError(f"A quiz takes just one of {names}. Give one.")
        form = FORMS[given[0]]
        for option in self.model_fields_set - set(form.options):
            if owners := [other.owner for other in FORMS.values() if option in other.options]:
                own = (option, form.name) == ("why", "choices")
                remedy = "Give each choice its own `why`." if own else "Remove it."
                context.report(
                    f"`{option}` belongs to a quiz with {' or '.join(owners)}. {remedy}", option
                )
        return form

    # A pass stands until its `basis`, what is right, changes. Better advice leaves it alone.

    def _choices(self, context: Context) -> Built:
        choices = self.choices or []
        lot = f"{self.id} {context.origin().draw}" if self.order == "shuffled" else None
        spec = choices_spec(choices, self.several, lot, context)
        basis = [[choice.right for choice in choices], spec["several"], self.predict]
        in_revision = choices_in_revision(spec | {"predict": self.predict})
        return Built(spec, basis=basis, choices=in_revision)

    def _typed(self, context: Context) -> Built:
        written = context.origin().written
        spec = self.blank(context, written, self.marks, ())
        self._needs_a_reason(context, self.why, "word" if self.word else "answer")
        basis = [_right_in(spec, written, context), None, self.predict]
        return Built(spec, basis=basis, trimmed=spec["listed"] < len(self.mistakes))

    def _blanks(self, context: Context) -> Built:
        assert self.blanks is not None
        spec, placed = blanks_spec(self.blanks, self.tolerance, context)
        blanks = spec["blanks"]
        self._needs_a_reason(context, self.why + "".join(each["why"] for each in blanks), "blanks")
        rights = [_right_in(each, own.written, context) for each, own in zip(blanks, placed)]
        return Built(spec | {"why": self.why}, basis=sorted(rights))

    def _build(self, context: Context) -> Built:
        name = context.origin().written["build"]
        if "tree" in (getattr(context.earlier().get(name), "show_only", None) or ["tree"]):
            raise BlockError(f"`{name}` must stand above, with `show_only: data`.", "build")
        tolerance = USUAL_TOLERANCE if self.tolerance is None else abs(self.tolerance)
        spec = self.tree | {"gains": self.gains, "tolerance": tolerance, "why": self.why}
        return Built(spec, basis=[spec[key] for key in ("columns", "targets", "settings", "gains")])

    def _essay(self, context: Context) -> Built:
        if not self.rubric.strip():
            context.report("An essay needs a `rubric`, by which it is marked. Add one.", "essay")
        return Built({"rubric": self.rubric, "lines": self.lines}, basis="essay", counted=False)

    def _needs_a_reason(self, context: Context, why: str, option: str) -> None:
        if not (why + self.solution).strip():
            context.report("The answer has no reason. Add `why:` below it.", option)


def _as_written(field: str) -> str:
    return QuizBlock.model_fields[field].alias or field


def _right_in(blank: Json, written: Mapping[str, Any], context: Context) -> str:
    """In no language. Another right spelling of a word outdates no pass."""
    if "answer" in blank:
        return short(blank["answer"], 9)
    first = str(written["word"][0] if isinstance(written["word"], list) else written["word"])
    return f"{first} {context.origin().data}" if "{{" in first else first
