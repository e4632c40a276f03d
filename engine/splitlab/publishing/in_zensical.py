"""A Markdown extension, which is all that Zensical runs of ours. It does what the plugin does while
MkDocs converts a page, and marks the article for finishing."""

from __future__ import annotations

from pathlib import Path

from markdown import Markdown  # type: ignore[import-untyped]
from markdown.postprocessors import Postprocessor  # type: ignore[import-untyped]
from markdown.preprocessors import Preprocessor  # type: ignore[import-untyped]
from markdown.treeprocessors import Treeprocessor  # type: ignore[import-untyped]

from splitlab.course.kinds import kinds_of
from splitlab.publishing.neighbours import show_braces
from splitlab.publishing.search import for_the_index
from splitlab.publishing.stray_blocks import StrayBlocks

START, END = "<!--splitlab-article-->", "<!--/splitlab-article-->"
AFTER_MACROS, LAST = 34, -100


class _InZensical(StrayBlocks):
    def extendMarkdown(self, md: Markdown) -> None:
        super().extendMarkdown(md)
        md.preprocessors.register(_Braces(md), "splitlab_braces", AFTER_MACROS)
        md.treeprocessors.register(_TreeIsDone(md), "splitlab_done", LAST)
        md.postprocessors.register(_Article(md), "splitlab_article", LAST)


class _Braces(Preprocessor):  # type: ignore[misc]
    def run(self, lines: list[str]) -> list[str]:
        return [show_braces(line) for line in lines]


class _Article(Postprocessor):  # type: ignore[misc]
    is_due = False  # until then, the table of contents has each heading's words pass through

    def run(self, text: str) -> str:
        is_due, self.is_due = self.is_due, False
        return START + for_the_index(text, repeated=True) + END if is_due else text


class _TreeIsDone(Treeprocessor):  # type: ignore[misc]
    def run(self, root: object) -> None:
        self.md.postprocessors["splitlab_article"].is_due = True


def makeExtension() -> _InZensical:
    return _InZensical(kinds_of(Path.cwd()))  # Zensical is run from the course's folder
