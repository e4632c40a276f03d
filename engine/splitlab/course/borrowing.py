"""`uses: LESSON#ID`: finds an exercise of another lesson, in this course or the installed one."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Protocol

from splitlab.authoring.block import BlockError, did_you_mean
from splitlab.blocks.exercise.options import Borrowed, ExerciseBlock, read_files
from splitlab.course.former_names import FormerNames
from splitlab.course.page_blocks import PageBlocks
from splitlab.course.parsing.front_matter import listed
from splitlab.course.parsing.installed import (
    InstalledPage,
    bare_name,
    bare_names,
    installed_course,
    installed_file,
)
from splitlab.course.parsing.script import Script
from splitlab.course.parsing.sources import Source, Sources
from splitlab.course.revisions import revision_of
from splitlab.course.variants import variant_count

Json = dict[str, Any]


class Lesson(Protocol):
    """As in `PageMaker`."""

    key: str
    source: Source
    original: Script
    script: Script
    folder: Path
    blocks: PageBlocks
    hand_in: bool
    lab: bool

    @property
    def plain_title(self) -> str: ...


class _Refusal(Exception):
    pass


class Library:
    """What the lessons of one language lend to each other."""

    def __init__(
        self, sources: Sources, lessons: Mapping[str, Lesson], former: FormerNames, language: str
    ) -> None:
        """`lessons` are by their uri."""
        self._sources, self._lessons = sources, lessons
        self._former, self._language = former, language

    def borrow(self, name: str, reader: Source, read: set[Path]) -> Borrowed:
        """Adds the files that it rests on to `read`."""
        try:
            found = self._exercises(*self._find(name, reader), read, ())
            return Borrowed(exercises=list({each["id"]: each for each in found}.values()))
        except _Refusal as refusal:
            return Borrowed(problem=str(refusal))

    def _find(self, name: str, reader: Source | None) -> tuple[Lesson | InstalledPage, str]:
        """An installed lesson means its own neighbour, whatever the course's files are called."""
        page, _, block = name.partition("#")
        installed = installed_course().page(page)
        is_ours = bool(installed and (reader is None or reader.lineage.page))
        by_name = not is_ours or bool(reader and not reader.adopts)
        lessons = [
            lesson
            for lesson in self._lessons.values()
            if (installed and lesson.source.lineage.page is installed)
            or (by_name and self._is_called(lesson, page))
        ]
        by_key = {lesson.key: lesson for lesson in self._lessons.values()}
        for lesson in lessons:
            for key in (lesson.key, *self._former.of_page(lesson.key)):
                now = self._former.blocks.get((key, block), (key, block))
                if now[0] in by_key and now[1] in by_key[now[0]].original.drafts:
                    return by_key[now[0]], now[1]
        if installed and (is_ours or not lessons):
            return installed, block
        if lessons:
            return lessons[0], block
        names = [bare_name(uri) for uri, each in self._lessons.items() if each.source.is_lesson]
        raise _Refusal(f"No lesson is called `{page}`. {did_you_mean(bare_name(page), names)}")

    @staticmethod
    def _is_called(lesson: Lesson, name: str) -> bool:
        """By the end of its path, or by its name without the number, now or formerly."""
        name = name.removesuffix(".md")
        names = [bare_name(lesson.key), *bare_names(lesson.original.meta.get("formerly"))]
        return f"/{lesson.key}".endswith(f"/{name}") or name in names

    def _exercises(
        self, lesson: Lesson | InstalledPage, name: str, read: set[Path], trail: tuple[str, ...]
    ) -> Iterator[Json]:
        """What the exercise uses, and then itself."""
        if isinstance(lesson, InstalledPage):
            key, title, source = f"splitlab/{lesson.name}", lesson.title(self._language), None
            block, folder = self._installed(lesson, name), lesson.path.parent
            read.add(lesson.path)
            saved: Json = {}
        else:
            key, title, source = lesson.key, lesson.plain_title, lesson.source
            read |= {source.path, *source.translations.values(), *lesson.original.included}
            block, folder = self._own(lesson, name), lesson.folder
            saved = {
                "places": [(key, name), *self._former.of(key, name)],
                "revision": revision_of(block, block.basis(), []),
            }
        if (here := f"{key}#{name}") in trail:
            raise _Refusal(f"`{here}` uses itself, by way of `{trail[-1]}`. Remove one `uses`.")
        for used in block.uses:
            where = self._find(used, source) if "#" in used else (lesson, used)
            yield from self._exercises(*where, read, (*trail, here))
        paths = [folder / file.replace("\\", "/") for file in block.files]
        paths = [p if p.exists() else installed_file(f) or p for p, f in zip(paths, block.files)]
        read.update(path.resolve() for path in paths)
        try:
            files = read_files(paths)
        except (OSError, BlockError) as error:
            raise _Refusal(f"`{here}` has a fault in its `files`. Mend that first.") from error
        yield saved | {
            "id": here,
            "title": str(block.title or name),
            "lesson": title,
            "setup": block.setup,
            "files": files,
            "solution": block.solution if block.tests else "",
        }

    def _own(self, lesson: Lesson, name: str) -> ExerciseBlock:
        if lesson.hand_in or lesson.lab:
            raise _Refusal(
                f"{lesson.original.name} keeps its solutions from students, and this page would "
                "publish one. Give the code that is needed in `setup`."
            )
        if variant_count(lesson.original, lesson.source.is_lesson):
            raise _Refusal(f"{lesson.original.name} has variants, so it can lend no exercise.")
        _must_have(lesson.original, name)
        block = lesson.blocks.options(name)
        if not isinstance(block, ExerciseBlock):
            raise _Refusal(f"`{name}` in {lesson.original.name} has a fault. Mend that first.")
        return block

    def _installed(self, page: InstalledPage, name: str) -> ExerciseBlock:
        script = Script(page.path, self._sources.settings)
        _must_have(script, name)
        options = script.drafts[name].options
        assert options
        lists = {key: listed(options.values.get(key)) for key in ("uses", "files")}
        return ExerciseBlock.model_construct(None, **options.values | lists)


def _must_have(script: Script, name: str) -> None:
    names = [each for each, draft in script.drafts.items() if draft.fence.kind == "exercise"]
    if name not in names:
        raise _Refusal(f"That lesson has no exercise `{name}`. {did_you_mean(name, names)}")
