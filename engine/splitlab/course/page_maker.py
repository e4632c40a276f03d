"""Makes one page in one language, from its source."""

from __future__ import annotations

import json
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Protocol
from urllib.parse import quote, unquote

from markupsafe import Markup

from splitlab.assets.page import off_slides, still_figure
from splitlab.authoring.block import Block, PageOutline, Task
from splitlab.authoring.mistakes import Mistake
from splitlab.blocks.tree_block import reference as tree_reference
from splitlab.course import reference
from splitlab.course.building import Result, Surroundings, digest_of
from splitlab.course.draw import Draw
from splitlab.course.former_names import FormerNames
from splitlab.course.hand_in_blocks import figure_of, hand_in_button, signature
from splitlab.course.handing_out import files_shown, handed_out, is_to_hand_in
from splitlab.course.labs.page import class_in_lab, is_lab, notebook_uri, offer
from splitlab.course.page import AnchorLink, Page, place_of
from splitlab.course.page_blocks import PageBlocks
from splitlab.course.parsing.fences import Code, Fence, Line
from splitlab.course.parsing.script import Located, Script
from splitlab.course.parsing.sources import Source
from splitlab.course.parts import lesson_number
from splitlab.course.prose.block_texts import as_html
from splitlab.course.prose.filling import TAGS
from splitlab.course.prose.links import Links, readable
from splitlab.course.prose.templating import from_template
from splitlab.course.prose.text import Prose
from splitlab.course.prose.values import as_text
from splitlab.course.redirects import forwarding
from splitlab.saved_work.variants import variant_page
from splitlab.ui.widget import Widget
from splitlab.words import say

if TYPE_CHECKING:
    from splitlab.assets.site import SiteAssets

USUAL_ORDER = 50
HEADING = re.compile(r" *+#{1,6}+([^{}]++)")
OWN_ANCHOR = re.compile(r" *+#[^{}]++\{:? *+#([\w-]++)[^{}]*+\} *")


class Site(Protocol):
    """The other pages of the same language."""

    links: Links
    assets: SiteAssets
    language: str
    is_translation: bool
    former_names: FormerNames
    progress_page: str | None

    def build(
        self, uri: str, kind: str, block: Block, page: Surroundings, variant: int
    ) -> Result: ...
    def borrow(self, name: str, reader: Source, read: set[Path]) -> Block: ...
    def outline(self, reader: str) -> list[PageOutline]: ...
    def lessons(self) -> list[PageMaker]: ...


class PageMaker:
    def __init__(
        self,
        site: Site,
        source: Source,
        original: Script,
        translation: Script | None,
        draw: Draw | None = None,
    ) -> None:
        self.drawn = draw
        self.variant = draw.variant if draw else 0
        self.site = site
        self.source = source
        self.uri = source.uri
        self.key = source.uri.removesuffix(".md")
        numbered = source.is_lesson and site.links.settings.numbered
        self.number = lesson_number(source.uri) if numbered else None
        self.folder = source.path.parent
        self.root = site.links.settings.folder
        self.original = original
        self.script = translation or original
        names, meta = site.links.settings.names, self.script.meta
        self.plugin_fills = names.plugin_fills(self.uri, meta)
        self.site_names = names.with_values(meta) if self.plugin_fills else names
        self.as_tex = site.links.settings.blocks_in_tex
        self.hand_in = is_to_hand_in(original, source.is_lesson)
        self.lab = is_lab(original, source.is_lesson)
        self.blocks = PageBlocks(self, original, translation)
        self.warnings: list[Mistake] = []
        self.anchor_links: list[AnchorLink] = []
        self.files: dict[str, Path] = {}
        self._borrowed_from: set[Path] = set()
        self.helpers: dict[str, Callable[..., Markup]] = {
            "lesson_path": self._lesson_path,
            "options": _option_tables,
            "controls": lambda: Markup(tree_reference.controls()),
            "facts": lambda: Markup(tree_reference.facts()),
            "engine_source": lambda name: Markup(tree_reference.engine_source(name)),
        }

    def again(self, draw: Draw | None) -> PageMaker:
        """For another variant of the same page."""
        translation = None if self.script is self.original else self.script
        return PageMaker(self.site, self.source, self.original, translation, draw)

    def untranslated(self) -> PageMaker:
        return PageMaker(self.site, self.source, self.original, None)

    @cached_property
    def title(self) -> str:
        return self._numbered(self.plain_title)

    @cached_property
    def plain_title(self) -> str:
        if title := self.script.meta.get("title"):
            return str(title)
        if heading := self.script.heading():
            plain = not re.search(r"[`*_$<&{\[\\]", heading.text)
            return heading.text if plain else as_text(as_html(self._prose().markdown([heading])))
        name = re.sub(r"^\d+[-_ ]+|\.md$", "", posixpath.basename(self.uri))
        return name.replace("-", " ").replace("_", " ").capitalize()

    def description(self) -> str:
        return str(self.script.meta.get("description") or "")

    def _numbered(self, title: str) -> str:
        return title if self.number is None else f"{self.number}. {title}"

    def page(self) -> Page:
        page = Page(self.uri, self.title, self.source.is_lesson, self.order())
        page.variant, page.reads = self.variant, self.blocks.reads
        page.translated = self.script is not self.original
        for name in self.original.drafts:
            if result := self.blocks.result(name):
                page.blocks[name] = result
        # A page of docs/ without blocks is the author's own business: its braces are just text.
        strict = page.is_lesson or bool(self.original.drafts)
        if strict and self.plugin_fills:
            tags = {tag[0] for tag in TAGS.finditer(self.script.text)}
            page.site_tags = self.site_names.tags_for_plugin(tags, self._names_in_jinja())
        body = self._prose().markdown(self._with_offer(self._parts()), strict, page.site_tags or ())
        untranslated = self.site.is_translation and not page.translated
        notice = say("This page has not been translated yet.") if untranslated else ""
        front = self.script.front_matter
        page.text = from_template("page", front_matter=front, notice=notice, body=body).lstrip("\n")
        page.text += forwarding(self.site.former_names, self.site.links, self.key)
        page.files, page.warnings = self.files, self.warnings
        page.embedded = {path: digest_of(path) for path in self._borrowed_from}
        page.notes, page.anchor_links = self.blocks.notes, self.anchor_links
        if self.hand_in:
            page.handed_out, mistakes = handed_out(self.blocks)
            page.files = files_shown(page.files, page.text, page.handed_out.values())
            self.blocks.mistakes += mistakes
        elif self.lab:
            page.files = files_shown(page.files, page.text, page.blocks.values())
        found = page.mistakes if strict else page.warnings
        found += {*self.original.mistakes, *self.script.mistakes, *self.blocks.mistakes}
        if page.mistakes:  # what the author sees while serving
            mistakes = sorted(self.at_origin(page.mistakes))
            page.text = from_template("mistakes", title=page.title, mistakes=mistakes)
        return page

    def draw(self, page: Page, count: int = 0) -> None:
        """`count` is how many variants the page has."""
        blocks = page.blocks if page.handed_out is None else page.handed_out
        stills = {name: r.markup for name, r in blocks.items() if r.built and r.built.still}
        page.figures |= {name: still_figure(name, markup) for name, markup in stills.items()}
        drawn = {name: result for name, result in blocks.items() if result.live}
        widgets = [result.widget for result in drawn.values() if result.widget]
        key = variant_page(self.key, self.variant)
        if self.hand_in:
            top = self._signature(page, count)
            end = hand_in_button(page, self.key, self.site.language)
            page.assets = self.site.assets.page(key, [top, *widgets, end])
            page.signature = figure_of(top, page.assets)
            page.figures[end.id] = figure_of(end, page.assets)
            page.text += f"\n\n{place_of(end.id)}\n"
        else:
            page.assets = self.site.assets.page(key, widgets)
        for (name, result), widget in zip(drawn.items(), widgets):
            given_away = None if self.hand_in else page.given_away.get(name)
            saving = self._saving_attributes(name, given_away)
            page.figures[name] = page.assets.wrap(widget, result.revision, result.markup, saving)
            if not (self.hand_in and count):  # an embed knows no student number
                page.embeddable[name] = [*widget.companions()]
        for name in page.figures.keys() & blocks.keys():
            if (options := self.blocks.options(name)) and not options.slide:
                page.figures[name] = off_slides(page.figures[name])
        if page.is_lesson:
            page.present = self.site.assets.present_button()

    def draw_entrance(self, entry: Page) -> None:
        """The page that leads to the variants asks for the number, if they follow from it."""
        if self.hand_in:
            top = self._signature(entry, len(entry.variants))
            entry.signature = figure_of(top, self.site.assets.page(self.key, [top]))

    def _signature(self, page: Page, count: int) -> Widget:
        return signature(page, [self.key, *self.site.former_names.of_page(self.key)], count)

    def _saving_attributes(self, name: str, given_away: object) -> dict[str, str | None]:
        former, progress = self.site.former_names.of(self.key, name), self.site.progress_page
        formerly = [(variant_page(page, self.variant), block) for page, block in former]
        return {
            "data-formerly": json.dumps(formerly) if formerly else None,
            "data-given-away": json.dumps(given_away) if given_away else None,
            "data-progress-url": progress and self.site.links.between(self.uri, progress),
        }

    def at_origin(self, found: list[Located]) -> list[Located]:
        """With the files and lines of included text."""
        scripts = {script.name: script for script in (self.original, self.script)}
        return [scripts[x.file].at_origin(x) if x.file in scripts else x for x in found]

    def tasks(self) -> Iterator[Task]:
        """Those that count toward progress."""
        for name, draft in self.original.drafts.items() if not (self.hand_in or self.lab) else ():
            result = None if draft.fence.example else self.blocks.result(name)
            if result and result.built and result.built.task is not None and result.built.counted:
                formerly = self.site.former_names.of(self.key, name)
                kind, title = draft.fence.kind, result.built.task
                task = Task(name, kind, title, result.revision, formerly, result.marks)
                released = self.drawn.released.get(name, "") if self.drawn else ""
                yield replace(task, released=(released,)) if self.drawn else task

    # What the prose can name

    def known(self) -> list[str]:
        return [*self.blocks.known(), *self.helpers]

    def get(self, name: str) -> object:
        return self.blocks.get(name) if name in self.original.drafts else self.helpers[name]

    def _names_in_jinja(self) -> list[str]:
        return [name.replace("-", "_") for name in self.known()]

    # What the blocks can ask for

    def build(self, kind: str, block: Block, surroundings: Surroundings) -> Result:
        kept_as = self.variant if self.drawn and self.drawn.kept else 0
        return self.site.build(self.uri, kind, block, surroundings, kept_as)

    def block_class(self, kind: str) -> type[Block] | None:
        return (class_in_lab(kind) if self.lab else None) or self.original.kinds.block_class(kind)

    def borrow(self, name: str) -> Block:
        return self.site.borrow(name, self.source, self._borrowed_from)

    def outline(self) -> list[PageOutline]:
        return self.site.outline(self.uri)

    def final_link(self, address: str, file: str, line: int) -> str:
        uri = self._target(address, file, line)
        return self.site.links.between(self.uri, uri) + _fragment(address) if uri else address

    # The prose

    def _prose(self) -> Prose:
        return Prose(self, self._link, self.script.report, self.site.links.settings.own_maths)

    def _parts(self) -> Iterator[Line | Code]:
        names = {draft.fence: name for name, draft in self.script.drafts.items()}
        heading = None if self.number is None else self.script.heading()
        for part in self.script.parts:
            if isinstance(part, Fence):
                gap = re.match(r"(?: *>)*", part.margin)[0]  # type: ignore[index]  # matches all
                yield Code(part.number, f"{gap}\n{part.margin}{place_of(names[part])}\n{gap}")
            elif isinstance(part, Line):
                line = self._with_own_anchor(part)
                yield self._with_number(line) if heading and heading.number == line.number else line
            else:
                yield part

    def _with_offer(self, parts: Iterable[Line | Code]) -> list[Line | Code]:
        """A lab offers its notebook below the title."""
        parts = list(parts)
        if self.lab:
            heading = self.script.heading()
            after = [at + 1 for at, x in enumerate(parts) if heading and x.number == heading.number]
            at = after[0] + (not parts[after[0] - 1].text.startswith("#")) if after else 0
            address = self.site.links.between(self.uri, notebook_uri(self.uri), raw=True)
            parts.insert(at, Code(heading.number if heading else 1, f"\n{offer(address)}\n"))
        return parts

    def _with_number(self, heading: Line) -> Line:
        title = heading.text.removeprefix("#").lstrip()
        return replace(heading, text=heading.text.removesuffix(title) + self._numbered(title))

    def _with_own_anchor(self, line: Line) -> Line:
        """The heading "Mushrooms" must not take the id of the block `mushrooms`."""
        if (given := OWN_ANCHOR.fullmatch(line.text)) and given[1] in self.original.drafts:
            message = f"A block has the id `{given[1]}` too. Give this heading another anchor."
            self.blocks.notes.append(Mistake(self.script.name, line.number, message))
        if heading := HEADING.fullmatch(line.text):
            slug = re.sub(r"[-\s]+", "-", re.sub(r"[^\w\s-]", "", heading[1]).strip().lower())
            if slug in self.original.drafts:
                return replace(line, text=f"{line.text.rstrip('# ')} {{#{slug}-heading}}")
        return line

    def _link(self, address: str, line: int, raw: bool) -> str:
        uri, links = self._target(address, self.script.name, line), self.site.links
        if uri is None:
            return readable(address)
        if raw or (uri.endswith(".md") and uri not in links.here):
            return links.between(self.uri, uri, raw=True) + _fragment(address)
        return self._relative(uri) + _fragment(address)

    def _target(self, address: str, file: str, line: int) -> str | None:
        try:
            found = self.site.links.resolve(self.source, address.strip("<>"))
        except ValueError as error:
            self.warnings.append(Mistake(file, line, str(error)))
            return None
        before, _, anchor = address.strip("<>").partition("#")
        if anchor and (found or not before):
            uri = found[0] if found else self.uri
            self.anchor_links.append(AnchorLink(uri, unquote(anchor), file, line))
        if found and found[1]:
            self.files[found[0]] = found[1]
        return found[0] if found else None

    def _relative(self, uri: str) -> str:
        return quote(posixpath.relpath(f"/{uri}", posixpath.dirname(f"/{self.uri}")))

    def _lesson_path(self) -> Markup:
        lessons = [
            {
                "title": lesson.plain_title,
                "link": self._relative(lesson.uri),
                "description": lesson.description(),
            }
            for lesson in self.site.lessons()
        ]
        return Markup(from_template("lesson_path", lessons=lessons))

    def order(self) -> float:
        order = self.original.meta.get("order", USUAL_ORDER)
        return order if isinstance(order, int | float) else USUAL_ORDER


def _option_tables(kind: str) -> Markup:
    tables = from_template("options", tables=reference.tables(kind))
    return Markup(f'<div class="sl-options" markdown>\n{tables}\n</div>')


def _fragment(address: str) -> str:
    return re.sub(r"^[^#?]*", "", address.strip("<>"))
