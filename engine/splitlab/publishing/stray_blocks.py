"""Stops a build in which another plugin or extension brings a block that Splitlab never read."""

from __future__ import annotations

import re

from markdown import Extension, Markdown  # type: ignore[import-untyped]
from markdown.preprocessors import Preprocessor  # type: ignore[import-untyped]
from mkdocs.exceptions import PluginError

from splitlab.course.kinds import Kinds
from splitlab.course.parsing.fences import Fence, cut

PRIORITY = 29  # after all that includes text, and before fences are taken out
FENCE_NAME = re.compile(r"(?:```|~~~)[ {.]*([\w-]+)")


class StrayBlocks(Extension):  # type: ignore[misc]
    def __init__(self, kinds: Kinds) -> None:
        super().__init__()
        self.kinds = kinds

    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(_Refusal(self.kinds), "splitlab_stray_blocks", PRIORITY)


class _Refusal(Preprocessor):  # type: ignore[misc]
    def __init__(self, kinds: Kinds) -> None:
        super().__init__()
        self.kinds = kinds

    def run(self, lines: list[str]) -> list[str]:
        text = "\n".join(lines)
        if any(map(self.kinds.intended, FENCE_NAME.findall(text))):
            for part in cut(text, 1, lambda line, message: None, self.kinds):
                if isinstance(part, Fence):
                    raise PluginError(
                        f"This page has a `{part.kind}` block that Splitlab could not read, so it "
                        "would be published as its source. A block must stand in a `.md` page of "
                        "lessons/ or docs/, or be included there with `--8<--`; no other plugin "
                        "or extension can add one."
                    )
        return lines
