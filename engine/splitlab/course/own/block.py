"""What the build makes of an author's options: the widget's spec, its task and its revision."""

from __future__ import annotations

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from splitlab.authoring.block import BlockError, Built, Context, Markdown, TaskBlock
from splitlab.authoring.fields import WITHOUT_TEXTS
from splitlab.authoring.ties import TieBreak
from splitlab.authoring.titles import title_from
from splitlab.course.own.faults import CodeError, at_definition
from splitlab.course.own.rehearsal import rehearsed
from splitlab.course.revisions import INCIDENTAL, revision_of
from splitlab.kit import Widget
from splitlab.trees.random_state import MAX_SEED


class Lesson:
    """What `prepare` may ask of the page that holds the block."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._files: list[Path] = []
        self._seeds: list[int] = []

    def seed(self, written: int) -> int:
        """That seed; in each variant of the page, another."""
        self._seeds.append(self._context.seed(written, MAX_SEED))
        return self._seeds[-1]

    def file(self, name: str) -> Path:
        """A file beside the lesson. The block is built again when it changes."""
        self._files.append(self._context.file(name))
        return self._files[-1]


class OwnBlock(TaskBlock):
    """Mixed into the author's `Options`."""

    task: Markdown = ""
    """What the student is asked to do. With it, the block counts as a task."""

    own_kind: ClassVar[str]
    own_widget: ClassVar[type[Widget]]

    def __repr_name__(self) -> str:
        """A build is kept by its block's `repr`, and must not outlast the code."""
        return self.own_widget.__module__

    def prepare(self, lesson: Lesson) -> dict[str, Any]:
        return {}

    def build(self, context: Context) -> Built:
        lesson, widget = Lesson(context), self.own_widget
        data = self._as_json(self.prepare(lesson))
        options = self.model_dump(mode="json", exclude=set(OwnBlock.model_fields))
        own = [self.own_kind, widget.__module__, widget.__name__]
        spec = {"own": own, "options": options, "data": data, "task": self.task}
        if self.task and widget.solved is Widget.solved:
            advice = f"Give `{widget.__name__}` a method `solved`, or remove the `task`."
            raise BlockError(f"Nothing says when this task is done. {advice}", "task")
        if rehearsed(widget, spec | {"id": self.id}).is_right():
            context.reject("This task is solved before the student begins. Make it harder.", "task")
        basis, facts = self._basis(lesson), options | data
        task = title_from(self.task) if self.task else None
        return Built(spec, facts, task, basis, drawn=_Drawn(revision_of(self, basis, ()), facts))

    def _as_json(self, data: object) -> dict[str, Any]:
        try:
            copy = json.loads(json.dumps(data, allow_nan=False))
            problem = "" if isinstance(copy, dict) else f"It returned a `{type(data).__name__}`"
        except (TypeError, ValueError) as error:
            problem = str(error)
        if problem:
            advice = "`prepare` must return a dict of lists, texts and finite numbers."
            raise CodeError(at_definition(type(self).prepare, f"{problem}. {advice}"))
        return dict(copy)

    def _basis(self, lesson: Lesson) -> list[object]:
        """Names such as `data` and `layout` are incidental only in Splitlab's own kinds."""
        named_alike = INCIDENTAL - set(OwnBlock.model_fields)
        others = self.model_dump(
            mode="json", include=named_alike, exclude_defaults=True, context=WITHOUT_TEXTS
        )
        return [self.own_kind, revision_of(self, None, lesson._files), others, lesson._seeds]


@dataclass(frozen=True)
class _Drawn:
    digest: str
    found: dict[str, Any]

    def facts(self, tie_break: TieBreak) -> object:
        return self.found
