"""A block's revision: a digest of what its author meant, by which saved work knows its block.

It comes from the options as written and the data files, never from what Splitlab makes of them.
So a new default, a new control or another processor leaves every student's pass alone.
"""

from __future__ import annotations

import codecs
import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from splitlab.authoring.block import Block
from splitlab.authoring.fields import WITHOUT_TEXTS

# Options that change how a block is named, shown or proved, but not the problem that it sets.
INCIDENTAL = {
    *("id", "formerly", "data", "noted", "marks"),
    *("controls", "show_only", "open", "in_view", "replay_from", "residuals", "names", "task"),
    *("expect", "what_if", "solution", "layout", "locked", "score_decimals"),
}


def revision_of(block: Block, basis: object, files: Iterable[Path], draw: int | None = None) -> str:
    """`basis` is `Built.basis`, and `draw` what the block took from its page's variant."""
    if basis is None:
        options = block.model_dump(
            mode="json", exclude=INCIDENTAL, exclude_defaults=True, context=WITHOUT_TEXTS
        )
        drawn = [] if draw is None else [draw]
        basis = [_plain(options), sorted(_digest(path) for path in files), *drawn]
    return hashlib.sha256(json.dumps(basis, sort_keys=True).encode()).hexdigest()[:12]


def _plain(value: Any) -> Any:
    """With 5.0 as 5, and without the blanks that texts leave, since a translation may add some."""
    if isinstance(value, dict):
        return {name: _plain(inner) for name, inner in value.items() if inner != ""}
    if isinstance(value, list):
        return [_plain(inner) for inner in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _digest(path: Path) -> str:
    """Git and editors change a file's line ends without being asked."""
    lines = path.read_bytes().removeprefix(codecs.BOM_UTF8).rstrip(b"\r\n").splitlines()
    return hashlib.sha256(b"\n".join(lines)).hexdigest()
