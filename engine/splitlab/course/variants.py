"""Chooses the variants of a page: for each, the first fair draw that keeps the author's claims.

A variant's data follows from the tables, the seeds, the claims and the answers. Nothing else may
decide between draws, or an author's small edit would change a student's problem under their hands.
"""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path

from splitlab.authoring.block import Task
from splitlab.authoring.mistakes import CourseError, Mistake
from splitlab.course.building import BuildCache, digest_of
from splitlab.course.draw import Draw
from splitlab.course.page import Page
from splitlab.course.page_maker import PageMaker
from splitlab.course.parsing.script import Script

MAX_VARIANTS = 1000
MAX_DRAWS = 500  # for each variant
MAX_REPEATS = 100  # of those, draws that give an earlier variant again
MAX_RELEASED = 30  # draws that keep the claims, among which release 0.3's is looked for
NOTHING_VARIES = (
    "Nothing on this page differs between variants. Give a block `generate`, `sample` or a "
    "`test_share`, or remove `variants`."
)


@dataclass
class _Chosen:
    """What an earlier search found, which other languages and later builds need not repeat."""

    draws: list[Draw] = field(default_factory=list)
    files: dict[Path, str] = field(default_factory=dict)


def variant_count(script: Script, is_lesson: bool) -> int:
    """0 for an ordinary page, and for one whose `variants` is reported as a mistake."""
    # A page of docs/ without blocks is the site's own, and may mean anything by the word.
    if "variants" not in script.meta or not (is_lesson or script.drafts):
        return 0
    count = script.meta["variants"]
    if isinstance(count, bool) or not isinstance(count, int) or not 1 <= count <= MAX_VARIANTS:
        problem = f"`variants` is a whole number from 1 to {MAX_VARIANTS}, as in `variants: 30`."
    elif Path(script.name).stem in ("index", "README"):
        problem = "A folder's first page cannot have variants. Give this file another name."
    elif kinds := {"progress", "syllabus"} & {draft.fence.kind for draft in script.drafts.values()}:
        problem = f"A page with variants cannot hold a `{min(kinds)}` block. Move it elsewhere."
    else:
        return int(count)
    script.report(_line(script), problem)
    return 0


class Search:
    """Each variant has its own run of draws, so that neither their number nor a draw that another
    variant rejects changes it. `maker` reads the original, as every language has the same draws.
    """

    def __init__(
        self, maker: Callable[[Draw | None], PageMaker], count: int, seed: int | None, kept: bool
    ) -> None:
        self.maker, self.count, self.seed, self.kept = maker, count, seed, kept
        self.seen: set[Hashable] = set()
        self.released = _ReleasedDeal()

    def draws(
        self, script: Script, cache: BuildCache
    ) -> Iterator[tuple[Draw, tuple[PageMaker, Page] | None]]:
        """Each comes with its page, if that had to be made. Raises CourseError."""
        folder = self.maker(None).folder  # where its data is looked for
        key = "variants", folder, script.name, script.text, script.kinds.version, self.seed
        chosen = cache.cached(key, _Chosen)
        if chosen.draws and all(digest_of(path) == was for path, was in chosen.files.items()):
            for draw in chosen.draws:
                yield replace(draw, kept=self.kept), None
            return
        found = _Chosen()
        for variant in range(1, self.count + 1):
            draw, maker = self._first_fit(variant)
            page = maker.page()
            if page.mistakes:
                raise CourseError(in_variant(variant, maker.at_origin(page.mistakes)))
            found.draws.append(draw)
            for result in page.blocks.values():
                found.files |= result.files
            yield draw, (maker, page)
        chosen.draws, chosen.files = found.draws, found.files

    def _first_fit(self, variant: int) -> tuple[Draw, PageMaker]:
        rejected: list[Mistake] = []
        tried: list[tuple[Draw, PageMaker]] = []
        run, repeats = self._keeping_claims(variant, rejected), 0
        for draw, maker in run:
            blocks = maker.blocks
            if blocks.mistakes:  # which its page tells
                return draw, maker
            tried += [(draw, maker)] * (len(tried) < MAX_RELEASED)
            if blocks.data() in self.seen:
                repeats += 1
                if repeats == MAX_REPEATS or not blocks.data():
                    mistake = self._too_alike(maker.original, variant, bool(blocks.data()))
                    raise CourseError(maker.at_origin([mistake]))
            elif tie := blocks.first_tie():
                rejected += tie
            else:
                self.seen.add(blocks.data())
                draw = self.released.beside(draw, chain(tried, run))
                maker = self.maker(draw) if draw.anew else maker
                maker.drawn = draw
                return draw, maker
        raise CourseError(self.maker(None).at_origin([_too_few(variant, rejected)]))

    def _keeping_claims(
        self, variant: int, rejected: list[Mistake]
    ) -> Iterator[tuple[Draw, PageMaker]]:
        for attempt in range(MAX_DRAWS):
            draw = Draw(variant, _seed(self.seed, variant, attempt), self.kept)
            maker = self.maker(draw)
            if not (rejections := maker.blocks.first_rejections()):
                yield draw, maker
            elif all(result.draw is None for result in maker.blocks.results.values()):
                raise CourseError(maker.at_origin(rejections))  # no draw could mend it
            rejected += {(each.file, each.line): each for each in rejections}.values()

    def _too_alike(self, script: Script, variant: int, varies: bool) -> Mistake:
        message = (
            f"The draws give only {variant - 1} different variants, not {self.count}. Ask for "
            "fewer, sample from more rows, or loosen an `expect`."
        )
        return Mistake(script.name, _line(script), message if varies else NOTHING_VARIES)


class _ReleasedDeal:
    """Which draws release 0.3 dealt, as students still hold work on them. It took a draw with a
    tie, and none in which a listed mistake came near the answer."""

    def __init__(self) -> None:
        self.seen: set[Hashable] = set()
        self.is_lost = False  # the lesson has changed so that those rules would deal nothing

    def beside(self, ours: Draw, run: Iterator[tuple[Draw, PageMaker]]) -> Draw:
        """`ours`, with what that release took from the same run of draws."""
        for draw, maker in islice(run, 0 if self.is_lost else MAX_RELEASED):
            results, data = maker.blocks.results, maker.blocks.data()
            trimmed = any(result.built and result.built.trimmed for result in results.values())
            if data not in self.seen and not trimmed:
                self.seen.add(data)
                revisions = {name: result.revision for name, result in results.items()}
                return replace(ours, anew=draw.seed != ours.seed, released=revisions)
        self.is_lost = True
        return replace(ours, anew=True)


def _too_few(variant: int, rejected: list[Mistake]) -> Mistake:
    place, times = Counter((each.file, each.line) for each in rejected).most_common(1)[0]
    first = next(each for each in rejected if (each.file, each.line) == place)
    message = (
        f"Too few draws fit: none of {MAX_DRAWS} made variant {variant}, and {times} of them "
        f"failed here. In the first: {first.message}"
    )
    return Mistake(*place, message)


def in_variant(variant: int, mistakes: list[Mistake]) -> list[Mistake]:
    """A mistake that the first variant does not have comes from the draw."""
    if variant == 1:
        return mistakes
    advice = "An `expect` can rule out such draws."
    return [replace(m, message=f"In variant {variant}: {m.message} {advice}") for m in mistakes]


def as_one_task(alike: Sequence[Task]) -> Task:
    """From the same task in each variant. A title with one variant's numbers would mislead."""
    title = alike[0].title if len({task.title for task in alike}) == 1 else ""
    revisions = tuple(task.revision for task in alike)
    released = tuple(each for task in alike for each in task.released)
    return replace(alike[0], title=title, variants=revisions, released=released)


def _seed(*parts: int | None) -> int:
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:8])


def _line(script: Script) -> int:
    return script.head.line_of(("variants",)) if script.head else 1
