"""Writes into a folder that may hold the author's own files too."""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path

RECORD_VERSION = 1


def replace_files(
    out: Path, files: Mapping[str, bytes | Path], record: str, shelf: Path | None = None
) -> None:
    """Only what an earlier run wrote, and listed in the file `record`, is replaced or removed.
    With a `shelf`, all of that is moved there instead."""
    earlier = _recorded(out, record)
    if taken := [name for name in files if name not in earlier and (out / name).exists()]:
        raise FileExistsError(
            f"{out / taken[0]} was not written by this command, so nothing was written. "
            "Choose an empty folder."
        )
    for name in sorted(earlier):
        if shelf:
            (shelf / name).parent.mkdir(parents=True, exist_ok=True)
            (out / name).rename(shelf / name)
        elif name not in files:
            (out / name).unlink()
    out.mkdir(parents=True, exist_ok=True)
    (out / record).write_text(json.dumps({"version": RECORD_VERSION, "files": sorted(files)}))
    for name, content in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(content.read_bytes() if isinstance(content, Path) else content)


def _recorded(out: Path, record: str) -> set[str]:
    try:
        content = json.loads((out / record).read_bytes())
        names = set(content["files"]) if content["version"] == RECORD_VERSION else set()
    except (OSError, ValueError, LookupError, TypeError):
        return set()
    return names & {path.relative_to(out).as_posix() for path in out.rglob("*") if path.is_file()}
