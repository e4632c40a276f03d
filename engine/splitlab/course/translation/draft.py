"""The file that a translator starts from: the page, with only the texts left in its blocks."""

from __future__ import annotations

import re
from collections.abc import Container
from typing import Any

import yaml

from splitlab.course.page_maker import PageMaker
from splitlab.course.parsing.script import Draft
from splitlab.course.translation.overlay import has_words


def draft_for_translator(page: PageMaker, first_line: int = 1) -> str:
    """The page must have no mistakes."""
    lines = page.original.text.split("\n")
    for draft in reversed(page.original.drafts.values()):
        assert draft.options
        values, start = draft.options.values, draft.fence.number
        if start < first_line:
            break
        kept = {"id": draft.id} if "id" in values or page.source.adopts else {}
        kept |= texts_of_block(page, draft)
        margin = margin_of(lines[start - 1])
        body = yaml.dump(kept, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=2**30)
        written = [margin + line for line in body.rstrip("\n").split("\n")] if kept else []
        lines[start : start + draft.fence.body.count("\n")] = written
    return "\n".join(lines[first_line - 1 :])


def margin_of(fence: str) -> str:
    """What stands before each line inside the fence that this line opens."""
    return re.sub(r"[^\s>]", " ", re.split("[`~]", fence)[0])


def texts_of_block(page: PageMaker, draft: Draft) -> dict[str, Any]:
    """The block's options, without those that are no texts."""
    page.blocks.options(draft.id)  # it is validation that tells the texts
    return (draft.options and _texts(draft.options.values, page.blocks.texts)) or {}


def _texts(value: Any, texts: Container[int]) -> Any:
    """None where there is nothing to translate."""
    if isinstance(value, dict):
        inner = {name: _texts(item, texts) for name, item in value.items()}
        return {name: item for name, item in inner.items() if item is not None} or None
    if isinstance(value, list):
        items = [_texts(item, texts) for item in value]
        return items if any(items) else None
    return str(value) if id(value) in texts and has_words(value) else None


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


_Dumper.add_representer(
    str,
    lambda dumper, text: dumper.represent_scalar(
        "tag:yaml.org,2002:str", text, style="|" if "\n" in text else None
    ),
)
