"""`formerly:`, by which a page or a block claims the saved work and links of an earlier name."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from splitlab.course.parsing.front_matter import listed, spelt
from splitlab.course.parsing.installed import installed_course
from splitlab.course.parsing.script import Draft, Script
from splitlab.course.parsing.sources import LESSONS, Source, Sources
from splitlab.course.parsing.yaml_source import Document

Spot = tuple[str, str]  # a page's key, and a block's id

NAME = re.compile(r"(?P<page>[^#\\:?*\"<>|]*?)(?:\.md)?/?(?:#(?P<block>\w[\w-]*))?")


class FormerNames:
    def __init__(self, scripts: Mapping[str, Script], sources: Sources) -> None:
        """`scripts` holds every page by its key. Mistakes are reported to them."""
        self._scripts = scripts
        self._by_page = {key: list(self._of_page(key)) for key in scripts}
        self.blocks: dict[Spot, Spot] = {}
        """Where the block of each former name is now."""
        for key, script in scripts.items():
            for name, draft in script.drafts.items():
                own = None if script.is_installed(draft.fence.number) else draft.options
                for former in self._of_block(key, name, own):
                    self._claim(former, (key, name), own)
        named = set(self.blocks)  # a block's own word comes before that of its page
        for key, pages in self._by_page.items():
            for name in scripts[key].drafts:
                for former in {(page, name) for page in pages} - named:
                    self._claim(former, (key, name), scripts[key].head)
        self.pages = {page: now[0] for (page, _), now in self.blocks.items() if page not in scripts}
        """Where the address of each page that is gone leads."""
        self.pages |= {page: key for key in reversed([*scripts]) for page in self._by_page[key]}
        self.inherited: set[Spot] = set()
        """The former names that come from the installed course, and publish no redirect."""
        for key in scripts:
            self._inherit(key, sources.pages[f"{key}.md"], sources)

    def of(self, key: str, block: str) -> tuple[Spot, ...]:
        return tuple(sorted(former for former, now in self.blocks.items() if now == (key, block)))

    def of_page(self, key: str) -> tuple[str, ...]:
        return tuple(self._by_page[key])

    def _of_page(self, key: str) -> Iterator[str]:
        head = self._scripts[key].head
        for written, page, block in self._names(key, head):
            if block:
                self._report(key, head, f"`{written}` names a block. Move this into that block.")
            elif page in self._scripts:
                advice = "To move a block from it, write `formerly: PAGE#ID` in the block."
                self._report(key, head, f"The page `{written}` still exists. {advice}")
            else:
                yield page

    def _of_block(self, key: str, name: str, options: Document | None) -> Iterator[Spot]:
        for written, page, block in self._names(key, options):
            # A bare word may be the page that the block has left, or the id that it had.
            readings = [(page, block)] if block else [(page, name), (key, written)]
            if any(old_id in self._ids(old_page) for old_page, old_id in readings):
                advice = "Two blocks cannot share their saved work. Give that one a new `id`."
                self._report(key, options, f"`{written}` is still a block of the course. {advice}")
                continue
            for old_page, old_id in readings:
                yield from ((each, old_id) for each in [old_page, *self._by_page.get(old_page, [])])

    def _inherit(self, key: str, source: Source, sources: Sources) -> None:
        """An installed `formerly:` means the page that adopts the lesson of that name, if any."""
        script = self._scripts[key]
        for name, draft in script.drafts.items() if source.adopts else ():
            if not script.is_installed(draft.fence.number):
                continue
            for old_name, old_id in _installed_names(source, draft):
                page = installed_course().page(old_name)
                if not (old := page and sources.taken_as(page, source)):
                    continue
                old_key = old.uri.removesuffix(".md")
                for each in [old_key, *self._by_page.get(old_key, [])]:
                    if (each, old_id) not in self.blocks and old_id not in self._ids(old_key):
                        self.blocks[each, old_id] = key, name
                        self.inherited.add((each, old_id))

    def _names(self, key: str, document: Document | None) -> Iterator[tuple[str, str, str]]:
        """Each name as written, its page's key, and its block's id or ""."""
        for value in listed(document and document.values.get("formerly")):
            written = spelt(value)
            match = NAME.fullmatch(written) if isinstance(value, str | int | float) else None
            steps = match["page"].split("/") if match and match["page"] else []
            if not match or not (steps or match["block"]) or {"", ".", ".."} & set(steps):
                advice = "Write one such as `09-overfitting` or `09-overfitting#brakes`."
                self._report(key, document, f"`{written}` is no earlier name. {advice}")
            else:
                yield written, _key_of(match["page"], key), match["block"] or ""

    def _ids(self, key: str) -> Mapping[str, object]:
        return self._scripts[key].drafts if key in self._scripts else {}

    def _claim(self, former: Spot, now: Spot, document: Document | None) -> None:
        if (other := self.blocks.setdefault(former, now)) != now:
            message = f"`{'#'.join(other)}` was formerly `{'#'.join(former)}` too. Keep one claim."
            self._report(now[0], document, message)

    def _report(self, key: str, document: Document | None, message: str) -> None:
        self._scripts[key].report(document.line_of(("formerly",)) if document else 1, message)


def _installed_names(source: Source, draft: Draft) -> Iterator[Spot]:
    """The lessons on which an installed block has stood, and its id on each."""
    assert source.adopts
    here, pages = source.adopts.name, source.adopts.former_names
    for value in listed(draft.options and draft.options.values.get("formerly")):
        page, _, block = spelt(value).partition("#")
        yield from [(page or here, block)] if block else [(page, draft.id), (here, page)]
    yield from ((page, draft.id) for page in pages)


def _key_of(page: str, here: str) -> str:
    """A name counts from lessons/ in a lesson and from docs/ elsewhere, unless it says which."""
    top, _, rest = page.partition("/")
    if not page or (rest and top in (LESSONS, "docs")):
        return page.removeprefix("docs/") or here
    return f"{LESSONS}/{page}" if here.startswith(f"{LESSONS}/") else page
