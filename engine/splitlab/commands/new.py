"""Start a course, with a GitHub Pages workflow. Nothing is overwritten."""

from __future__ import annotations

import argparse
import json
import re
import shlex
import sys
from pathlib import Path

from splitlab.commands.base import CommandError

STARTER = Path(__file__).parents[1] / "starter"
WORKFLOW = ".github/workflows/publish.yml"
REQUIREMENTS = "requirements.txt"
ENGLISH_ONLY = b"\n# To leave the Chinese translation out:\n# exclude_docs: zh/\n"
LOCAL_NOTE = f"""
Splitlab was installed from a file on this computer, which GitHub's workflow cannot reach.
Put its git URL in {REQUIREMENTS}, or publish from here with `mkdocs gh-deploy`."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="made if it is not there")
    start = parser.add_mutually_exclusive_group()
    about = "adopt these of Splitlab's lessons, in this order; `splitlab lessons` lists them"
    start.add_argument("--lessons", metavar="NAME", nargs="+", default=[], help=about)
    start.add_argument("--full", action="store_true", help="copy Splitlab's whole course")


def run(arguments: argparse.Namespace) -> int:
    folder: Path = arguments.folder
    requirement = _requirement()
    if arguments.lessons:
        files = _adopting_course(folder, arguments.lessons)
    else:
        files = _full_course() if arguments.full else _small_course(folder)
    files[WORKFLOW] = (STARTER / "publish.yml").read_bytes()
    files[REQUIREMENTS] = f"{requirement}\n".encode()
    if not _taken(folder / ".gitignore"):
        files[".gitignore"] = b"/site/\n/.venv/\n/.cache/\n"
    _refuse_to_overwrite(folder, list(files))
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with (folder / name).open("xb") as file:
            file.write(content)
    print(f"Made a course in {folder}. To see it:\n")
    print(f"    cd {_quoted(str(folder))}\n    mkdocs serve\n")
    work = "add lessons of your own to" if arguments.lessons else "edit the files in"
    print(f"Then {work} lessons/, and run `splitlab check` before you publish.")
    if "file:" in requirement:
        print(LOCAL_NOTE)
    return 0


def _quoted(path: str) -> str:
    """As this system's shell takes it. On Windows, cmd knows only double quotes."""
    if sys.platform != "win32":
        return shlex.quote(path)
    return path if re.fullmatch(r"[\w.:\\/-]+", path) else f'"{path}"'


def _small_course(folder: Path) -> dict[str, bytes]:
    files = _course_in(STARTER)
    name = folder.resolve().name.replace("-", " ").replace("_", " ").strip() or "My course"
    title = json.dumps(name[0].upper() + name[1:], ensure_ascii=False)
    files["mkdocs.yml"] = files["mkdocs.yml"].replace(b"My course", title.encode(), 1)
    return files


def _adopting_course(folder: Path, names: list[str]) -> dict[str, bytes]:
    from splitlab.course.parsing.installed import PREFIX, installed_course

    course, pages = installed_course(), []
    for name in " ".join(names).replace(",", " ").split():
        if not (page := course.page(name)):
            raise CommandError(course.no_such_page(name))
        if page in pages:
            raise CommandError(f"`{page.name}` is named twice. Take it once.")
        pages.append(page)
    lessons = [page.name for page in pages if page.is_lesson]
    others = ["glossary", "progress", *(page.name for page in pages if not page.is_lesson)]
    places = {f"lessons/{number:02}-{name}.md": name for number, name in enumerate(lessons, 1)}
    places |= {f"docs/{name}.md": name for name in others}
    settings = _small_course(folder)["mkdocs.yml"].replace(b"numbered: false", b"numbered: true")
    files = {} if "index" in others else _course_in(STARTER / "adopting")
    files |= {path: f"---\nfrom: {PREFIX}{name}\n---\n".encode() for path, name in places.items()}
    return files | {"mkdocs.yml": settings + ENGLISH_ONLY}


def _full_course() -> dict[str, bytes]:
    from splitlab.course.parsing.installed import ROOT

    return _course_in(ROOT)


def _course_in(root: Path) -> dict[str, bytes]:
    paths = [root / "mkdocs.yml", *(root / "docs").rglob("*"), *(root / "lessons").rglob("*")]
    return {p.relative_to(root).as_posix(): p.read_bytes() for p in sorted(paths) if p.is_file()}


def _refuse_to_overwrite(folder: Path, names: list[str]) -> None:
    paths = [folder / name for name in names]
    parents = {parent for path in paths for parent in path.parents}
    taken = [path for path in paths if _taken(path)]
    taken += [parent for parent in sorted(parents) if _taken(parent) and not parent.is_dir()]
    if taken:
        others = f" (and {len(taken) - 1} more)" if len(taken) > 1 else ""
        raise CommandError(
            f"{taken[0]}{others} already exists, so nothing was written. Choose another folder."
        )


def _taken(path: Path) -> bool:
    return path.exists() or path.is_symlink()


def _requirement() -> str:
    """What installs this very Splitlab again."""
    from importlib.metadata import distribution

    installed = distribution("splitlab")
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    if history := origin.get("vcs_info"):
        return f"splitlab @ {history['vcs']}+{origin['url']}@{history['commit_id']}"
    return f"splitlab @ {origin['url']}" if origin else f"splitlab=={installed.version}"
