"""All of a page's variants in one file, from which the service worker puts any one together.

Offline, a student may yet be dealt any variant, or ask for it to practise. Variants share most of
their markup, so a bundle is about a ninth of their download.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from splitlab.assets.packs import compact_json

VARIANT = re.compile(r"(?<=[./])variant-(\d+)\.html$")
BUNDLE = "variants.offline.json"  # in place of that ending
BETWEEN_SECTIONS = re.compile(r"(?=<(?:splitlab-|script|nav|footer|h2|table|svg))")
PIECE = re.compile(r"<?(?:[^<,，]+|</)*[,，]?")  # up to an opening tag, or through a comma


def bundled(root: Path, paths: Mapping[str, Path]) -> dict[str, Path]:
    """The site's files by name, with bundles, which it writes, in place of variants."""
    files: dict[str, Path] = {}
    bundles: dict[str, dict[str, Path]] = {}
    for name, path in paths.items():
        if (variant := VARIANT.search(name)) and b"<splitlab-variants" in path.read_bytes():
            bundles.setdefault(name[: variant.start()] + BUNDLE, {})[variant[1]] = path
        else:
            files[name] = path
    for name, variants in bundles.items():
        files[name] = root / name
        files[name].write_text(_bundle(variants), "utf-8")
    return dict(sorted(files.items()))


def _bundle(variants: Mapping[str, Path]) -> str:
    """Each page is a list of runs of `pieces`: start, end, start, end and so on."""
    places: dict[str, int] = {}

    @cache  # most sections are the same in every variant
    def runs_of(section: str) -> list[int]:
        runs: list[int] = []
        for piece in filter(None, PIECE.findall(section)):
            place = places.setdefault(piece, len(places))
            _extend(runs, [place, place + 1])
        return runs

    pages: dict[str, list[int]] = {}
    for number, path in variants.items():
        runs = pages[number] = []
        for section in BETWEEN_SECTIONS.split(path.read_bytes().decode()):
            _extend(runs, runs_of(section))
    return compact_json({"pieces": list(places), "pages": pages})


def _extend(runs: list[int], more: list[int]) -> None:
    if runs and more and runs[-1] == more[0]:
        runs[-1:] = more[1:]
    else:
        runs += more
