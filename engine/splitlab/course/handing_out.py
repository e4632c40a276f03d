"""What a page with `hand_in: true` publishes of its tasks: what is asked, and no answer.

A kind of task says which part that is, in `blocks/KIND/handing_out.py`. One that does not cannot
stand on such a page, so nothing is published by oversight. It may also `prove` that the task can
still be done and marked.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from posixpath import basename
from urllib.parse import quote

from splitlab.authoring.block import BlockError
from splitlab.authoring.mistakes import Mistake
from splitlab.course.answers import Answer, data_key
from splitlab.course.building import Result
from splitlab.course.page_blocks import PageBlocks
from splitlab.course.parsing.script import Script
from splitlab.saved_work.revisions import HAND_IN
from splitlab.ui.widget import create


def is_to_hand_in(script: Script, is_lesson: bool) -> bool:
    return script.switch("hand_in", is_lesson)


def handed_out(blocks: PageBlocks) -> tuple[dict[str, Result], list[Mistake]]:
    """Each block as the page may hold it."""
    results, mistakes = {}, []
    for name, result in blocks.results.items():
        try:
            results[name] = _without_answer(name, result, blocks)
        except BlockError as error:
            document = blocks.original.drafts[name].options
            assert document
            mistakes.append(Mistake(document.file, document.line_of(error.option), str(error)))
    return results, mistakes


def _without_answer(name: str, result: Result, blocks: PageBlocks) -> Result:
    widget, options = result.live, blocks.options(name)
    if not (widget and options and result.built):
        return result
    module = f"{type(options).__module__.rpartition('.')[0]}.handing_out"
    if not (module.startswith("splitlab.") and find_spec(module)):
        if result.built.task is not None:
            raise BlockError(f"A `{widget.kind}` task cannot be handed in. Move it elsewhere.")
        return result
    for shown in _live_blocks_read(name, blocks):
        remedy = "Give that block `show_only`, or write its numbers into the question."
        raise BlockError(f"The answer reads `{shown}`, which shows it to the student. {remedy}")
    spec = import_module(module).without_answer(
        widget.spec, options, data_key(d for _, d in blocks.data())
    )
    if prove := getattr(import_module(module), "prove", None):
        companions = {other: blocks.results[other].widget for other in widget.companions()}
        if all(companions.values()):  # or they report their own faults
            prove(widget.spec, {other: each.spec for other, each in companions.items() if each})
    public = create(widget.kind, spec | {"hand_in": True})
    revision = HAND_IN if widget.kind == "quiz" else result.revision  # a quiz's digests its answer
    return replace(result, widget=public, markup=public.layout(public.parts()), revision=revision)


def _live_blocks_read(name: str, blocks: PageBlocks) -> Iterator[str]:
    options, document = blocks.options(name), blocks.original.drafts[name].options
    assert options and document
    for read in Answer(options, document.values, blocks).names:
        if blocks.results[read].live:
            yield read


def files_shown(files: Mapping[str, Path], prose: str, blocks: Iterable[Result]) -> dict[str, Path]:
    """Of the files that a page links to, those that more than its solutions do."""
    text = prose + "".join(f"{each.markup} {each.live and each.live.spec}" for each in blocks)
    names = {uri: (basename(uri), quote(basename(uri))) for uri in files}
    return {uri: path for uri, path in files.items() if any(name in text for name in names[uri])}
