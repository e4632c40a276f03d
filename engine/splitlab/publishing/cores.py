"""Spreads a build over the processor's cores, in forks of this process."""

from __future__ import annotations

import gc
import logging
import multiprocessing
import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, Generic, TypeVar

from splitlab.course.building import Result
from splitlab.course.edition import Edition
from splitlab.course.page import Page
from splitlab.course.shelf import Kept

T = TypeVar("T")
Made = tuple[dict[str, Kept], dict[str, bytes | Path]]  # of one edition: pages, and their assets
MAX_FORKS = 8
BLOCKS_WORTH_A_FORK = 40
SUMMARIES = {"progress", "syllabus"}  # their pages would make all the others


def available() -> int:
    """A fork is safe only on Linux, and only of a process with one thread."""
    if sys.platform != "linux" or threading.active_count() > 1:
        return 1
    return min(len(os.sched_getaffinity(0)), MAX_FORKS)


class Fork(Generic[T]):
    """Does `work` from now on. What that logs is logged here, when the result is asked for."""

    def __init__(self, work: Callable[[], T]) -> None:
        context = multiprocessing.get_context("fork")
        self._pipe, theirs = context.Pipe(duplex=False)
        self._process = context.Process(target=_work, args=(work, theirs), daemon=True)
        self._process.start()
        theirs.close()

    def result(self) -> T | None:
        """None if it failed. Whoever then does the work themselves meets the cause."""
        result: T | None
        try:
            result, records = self._pipe.recv()
        except EOFError:
            result, records = None, []
        self.close()
        for name, level, message in records:
            logging.getLogger(name).log(level, message)
        return result

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _work(work: Callable[[], object], pipe: Connection[Any, Any]) -> None:
    records: list[tuple[str, int, str]] = []

    class Recorder(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            records.append((record.name, record.levelno, record.getMessage()))

    gc.disable()  # it would copy the parent's memory, to free little before the fork ends
    logger = logging.getLogger("mkdocs")
    logger.handlers, logger.propagate = [Recorder()], False
    try:
        pipe.send((work(), records))
    except BaseException:
        pipe.close()


def fill_shelves(editions: Sequence[Edition], meanwhile: Callable[[], None]) -> None:
    """Makes the pages of lazy editions. One fork makes a page in every language, since they share
    its variants and the proofs of its exercises."""
    makers = editions[0].makers
    kinds = {uri: [d.fence.kind for d in m.original.drafts.values()] for uri, m in makers.items()}
    count = min(available(), sum(map(len, kinds.values())) // BLOCKS_WORTH_A_FORK)
    if count < 2:
        return
    uris = [uri for uri in makers if not SUMMARIES & set(kinds[uri])]
    # The long ones first, so that the forks end together. A course leads up to its largest models.
    uris.reverse()
    uris.sort(key=lambda uri: (not kinds[uri], "variants" not in makers[uri].original.meta))
    taken = multiprocessing.get_context("fork").Value("i", 0)

    def turns() -> Iterator[str]:
        while True:
            with taken.get_lock():
                at, taken.value = taken.value, taken.value + 1
            if at >= len(uris):
                return
            yield uris[at]

    forks = [Fork(lambda: _made(editions, turns())) for _ in range(count)]
    meanwhile()
    for fork in forks:
        for edition, (pages, files) in zip(editions, fork.result() or []):
            edition.assets.include(files)
            edition.shelf.pages |= pages


def _made(editions: Sequence[Edition], uris: Iterator[str]) -> list[Made]:
    made: list[dict[str, Kept]] = [{} for _ in editions]
    for uri in uris:
        for edition, pages in zip(editions, made):
            if uri in edition.makers:
                edition.page(uri)
                if kept := edition.shelf.pages.get(uri):
                    pages[uri] = replace(kept, page=_to_send(kept.page))
    return [(pages, edition.assets.files()) for edition, pages in zip(editions, made)]


def _to_send(page: Page) -> Page:
    """Of its blocks, publishing needs only the figures, and the files that they were made from."""
    blocks = {name: Result("", result.files) for name, result in page.blocks.items()}
    variants = [_to_send(each) for each in page.variants]
    return replace(page, blocks=blocks, handed_out=page.handed_out and {}, variants=variants)
