"""An edition as files that need no plugin: what `splitlab render` writes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote

import yaml
from mkdocs.utils.meta import get_data
from pymdownx.slugs import slugify

from splitlab.course.edition import Edition
from splitlab.course.embedding import embedded_pages
from splitlab.course.navigation import translated
from splitlab.course.page import Page
from splitlab.course.variant_bar import variant_bar
from splitlab.publishing.config import EXTENSIONS, navigation_of, translate_labels
from splitlab.publishing.project import Project

MARK = "# Written by `splitlab render`, which replaces it each time.\n"
LOAD = 'document.head.append(Object.assign(document.createElement("script"), {src: "%s"}))'
ADDRESS = re.compile(r'( (?:href|src)=")(?![\w+.-]+:|[/#])(\.\./)?')
FIRST_HEADING = re.compile(r"(?:---\n.*?\n---\n)?\s*(?:# [^\n]*\n|[^\n]+\n=+ *\n)?", re.DOTALL)


def source_folders(project: Project) -> list[Path]:
    settings = project.course.settings
    return [settings.docs.resolve(), settings.lessons.resolve()]


def files(edition: Edition) -> dict[str, bytes | Path]:
    settings = edition.settings
    docs = {path.relative_to(settings.docs).as_posix(): path for path in settings.docs.rglob("*")}
    others = {
        uri: path
        for uri, path in docs.items()
        if path.is_file() and not re.search(r"(^|/)\.|\.md$", uri) and not settings.excluded(uri)
    }
    pages = {
        name: text.encode()
        for page in edition.pages.values()
        for each in (_with_variants(page, edition) if page.variants else [page])
        for name, text in [(each.uri, _standalone(each, edition)), *embedded_pages(edition, each)]
    }
    redirects = {name: html.encode() for name, html in edition.redirects().items()}
    return {**redirects, **others, **edition.linked_files(), **pages, **edition.assets.files()}


def config(project: Project, edition: Edition, out: Path, path: Path) -> str:
    """The course's own, without the plugin and with what the plugin would have added."""
    written = project.as_written()
    first = project.course.edition() if edition.is_translation else edition
    theme = written.get("theme") or {"name": "material"}
    written["theme"] = {"name": theme} if isinstance(theme, str) else theme
    written["theme"]["language"] = edition.language
    translate_labels(written, edition.catalogue)
    written |= {
        "docs_dir": out.resolve().relative_to(path.resolve().parent).as_posix(),
        "site_dir": f"site/{edition.language}" if edition.is_translation else "site",
        "nav": translated(navigation_of(project.config, first), edition, first),
        "plugins": _entries(written.get("plugins"), {}, without="splitlab"),
        "markdown_extensions": _entries(
            written.get("markdown_extensions"), EXTENSIONS | {"toc": {"slugify": _Slugify()}}
        ),
        "extra_css": [edition.assets.stylesheet, *(written.get("extra_css") or [])],
    }
    if edition.is_translation and written.get("site_url"):
        written["site_url"] = f"{written['site_url'].rstrip('/')}/{edition.language}/"
    settings = {key: value for key, value in written.items() if value is not None}
    return MARK + yaml.dump(settings, Dumper=_Dumper, allow_unicode=True, sort_keys=False)


def _with_variants(entry: Page, edition: Edition) -> Iterator[Page]:
    """Another generator makes a page of each, which the search and the `nav` leave out."""
    uri, stem = entry.uri, entry.uri.removesuffix(".md")
    address = quote(PurePosixPath(uri).stem) + ".variant-{}"
    address = f"../{address}/" if edition.settings.directory_urls else f"{address}.html"

    def top(page: Page) -> tuple[str, str]:
        end = FIRST_HEADING.match(page.text).end()  # type: ignore[union-attr]  # matches all
        bar = variant_bar(edition, uri, page.variant, address)
        return f"{page.text[:end]}\n<div>{bar}</div>\n\n", page.text[end:]

    yield replace(entry, text=top(entry)[0])
    for page in entry.variants:
        body, meta = get_data("".join(top(page)))
        front = yaml.safe_dump(meta | {"search": {"exclude": True}}, allow_unicode=True)
        yield replace(
            page, uri=f"{stem}.variant-{page.variant}.md", text=f"---\n{front}---\n{body}"
        )


def _standalone(page: Page, edition: Edition) -> str:
    """The page names its own stylesheet and loader, so it works under any configuration.

    It does so in CSS and in a script, where no generator rewrites an address.
    """
    root, assets = edition.links.to_root(page.uri), edition.assets
    tags = f'<style>@import "{root}{assets.stylesheet}";</style>'
    if page.present:
        tags += f"\n<div>{page.present}</div>"
    if page.figures or page.present or page.variant or page.variants:
        tags += f"\n<script>{LOAD % (root + assets.script)}</script>"
    if edition.links.to_root(page.uri, raw=True) != root:
        figures = {name: _from_file(markup, page.uri) for name, markup in page.figures.items()}
        page = replace(page, figures=figures)
    markdown = page.markdown
    end = FIRST_HEADING.match(markdown).end()  # type: ignore[union-attr]  # matches all
    return f"{markdown[:end]}\n{tags}\n\n{markdown[end:]}"


def _from_file(markup: str, uri: str) -> str:
    """Zensical reads an address in HTML from the Markdown file's folder, one above the page's."""
    folder = quote(PurePosixPath(uri).stem)
    return ADDRESS.sub(lambda match: match[1] + ("" if match[2] else f"{folder}/"), markup)


def _entries(given: Any, usual: dict[str, dict[str, Any]], without: str = "") -> list[Any]:
    """A list of plugins or extensions, which may be written as a list or as a mapping."""
    merged = dict(usual)
    for entry in [given] if isinstance(given, dict) else given or []:
        for name, options in (entry if isinstance(entry, dict) else {entry: None}).items():
            merged[name] = merged.get(name, {}) | (options or {})
    return [{name: value} if value else name for name, value in merged.items() if name != without]


class _Slugify:
    """Stands for the anchors that the plugin sets."""


class _Dumper(yaml.Dumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def _write_slugify(dumper: yaml.Dumper, _: _Slugify) -> yaml.Node:
    name = f"tag:yaml.org,2002:python/object/apply:{slugify.__module__}.{slugify.__name__}"
    return dumper.represent_mapping(name, {"kwds": {"case": "lower"}})


_Dumper.add_representer(_Slugify, _write_slugify)
