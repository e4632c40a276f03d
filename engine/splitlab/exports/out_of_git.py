"""Keeps an export out of Git, where `git add -A` and a push would publish its answers."""

from __future__ import annotations

import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from splitlab.exports.formats import Format
from splitlab.exports.request import ExportError, Request

HEADING = "# Written by Splitlab: these hold answers."
GLOB_MARK = re.compile(r"[\\*?\[\]]")


@contextmanager
def out_of_git(request: Request, kind: Format) -> Iterator[None]:
    """Around the writing. Raises ExportError if Git would take the output all the same."""
    output = request.output
    folder = (output if kind.holds else output.parent).resolve()
    patterns = list(kind.holds) or ["/" + GLOB_MARK.sub(r"\\\g<0>", output.name)]
    if tracked := _tracked(folder, patterns):
        others = f" and {len(tracked) - 1} more" * (len(tracked) > 1)
        raise ExportError(
            f"Git tracks {folder / tracked[0]}{others}, and would publish the new answers. Nothing "
            "was written. Give `-o` another place, or take the old files out with "
            "`git rm -r --cached`. In a private repository, `--in-git` allows it."
        )
    if request.seed is not None and not kind.holds:  # the `.gitignore` may be published
        digits = str(request.seed)
        patterns = [pattern.replace(digits, "[0-9]" * len(digits)) for pattern in patterns]
    try:
        yield
    finally:  # an export that fails may have written some lessons
        if output.exists() and _ignore(folder, patterns, request.course.settings.folder):
            print(f"{folder / '.gitignore'} now keeps it out of Git.")


def _tracked(folder: Path, patterns: list[str]) -> list[str]:
    """Git goes on taking a file that it has, whatever it is told to ignore."""
    command = ["git", "ls-files", "-z", "--", *(f":(glob){p.removeprefix('/')}" for p in patterns)]
    try:
        listed = subprocess.run(command, cwd=folder, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):  # there is no Git, folder or repository
        return []
    return [name for name in listed.stdout.decode(errors="replace").split("\0") if name]


def _ignore(folder: Path, patterns: list[str], course: Path) -> bool:
    """Whether it added a line. A course counts as a repository, which it may yet become."""
    roots = {each for each in (folder, *folder.parents) if (each / ".git").exists()}
    roots.add(course.resolve())
    if not any(map(folder.is_relative_to, roots)):
        return False
    path, lines = folder / ".gitignore", [HEADING, *patterns]
    before = path.read_bytes() if path.exists() else b""
    if not path.exists() and folder not in roots:  # the folder's name may hold the seed
        lines.append("/.gitignore")
    new = [line for line in map(str.encode, lines) if line not in before.splitlines()]
    if new:
        with path.open("ab") as file:
            file.write(b"\n" * (before[-1:] not in b"\n") + b"\n".join(new) + b"\n")
    return bool(new)
