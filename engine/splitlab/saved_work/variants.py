"""Which variants of a page are a student's own, and where the work on each variant is kept.

`web/variants.js` deals a variant, as a record whose snapshot is `{"variant": 7}`. Every variant
that was dealt is marked: a student who works on two computers may have two.
The work on variant 7 is under the page name `PAGE~7`, and the deals under `PAGE#~variant`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from splitlab.saved_work.records import Record, Work

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence

    from splitlab.saved_work.records import Spot

DEALT = "~variant"  # the record's block, which no author's id can be


def variant_page(page: str, variant: int) -> str:
    """Each variant is a page of its own in saved work, so that practice touches no mark."""
    return "%s~%d" % (page, variant) if variant else page


def without_variant(page: str) -> str:
    name, _, number = page.rpartition("~")
    return name if name and number.isdigit() else page


def dealt(pages: Sequence[str], works: Sequence[Mapping[Spot, Record]]) -> list[int]:
    """In the order of dealing. `pages` are the page's names; `works`, each computer's records."""
    records = [work[page, DEALT] for work in works for page in pages if (page, DEALT) in work]
    found = [(work.time, work.snapshot.get("variant")) for r in records for work in r.works()]
    numbers = [n for _, n in sorted(e for e in found if type(e[1]) is int and e[1] > 0)]
    return [number for place, number in enumerate(numbers) if number not in numbers[:place]]  # type: ignore[misc]


def deal_of(variants: Iterable[int]) -> Record:
    record = Record("variant")
    record.aside = [Work("dealt", 0, False, {"variant": variant}) for variant in variants]
    record.current = record.aside.pop()
    return record


def missing_deals(
    names: Iterable[Sequence[str]], work: Mapping[Spot, Record]
) -> dict[Spot, Record]:
    """For each page, given by its names, that has work on variants and no deal. Release 0.3 kept
    none where a host named the variant."""
    begun: dict[str, set[int]] = {}
    for name, _ in work:
        page, _, number = name.rpartition("~")
        if page and len(number) < 5 and all(digit in "0123456789" for digit in number or "-"):
            begun.setdefault(page, set()).add(int(number))
    deals = {}
    for pages in names if begun else ():
        variants = sorted({variant for page in pages for variant in begun.get(page, ())})
        if variants and not dealt(pages, [work]):
            deals[pages[0], DEALT] = deal_of(variants)
    return deals
