"""One try at a variant of a page."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Draw:
    variant: int  # from 1
    seed: int
    kept: bool  # whether the cache keeps its blocks for the next build
    anew: bool = False  # release 0.3 dealt this variant other data
    released: Mapping[str, str] = field(default_factory=dict)  # the blocks' revisions in that deal
