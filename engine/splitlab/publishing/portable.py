"""An edition as files that need no plugin: what `splitlab render` writes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath
from urllib.parse import quote

import yaml
from mkdocs.utils.meta import get_data

from splitlab.course.edition import Edition
from splitlab.course.embedding import embedded_pages
from splitlab.course.page import Page
from splitlab.course.variant_bar import variant_bar
from splitlab.publishing.plain_project import as_yaml, other_files, without_plugin
from splitlab.publishing.project import Project

MARK = "# Written by `splitlab render`, which replaces it each time.\n"
LOAD = 'document.head.append(Object.assign(document.createElement("script"), {src: "%s"}))'
ADDRESS = re.compile(r'( (?:href|src)=")(?![\w+.-]+:|[/#])(\.\./)?')
FIRST_HEADING = re.compile(r"(?:---\n.*?\n---\n)?\s*(?:# [^\n]*\n|[^\n]+\n=+ *\n)?", re.DOTALL)


def source_folders(project: Project) -> list[Path]:
    settings = project.course.settings
    return [settings.docs.resolve(), settings.lessons.resolve()]


def files(edition: Edition) -> dict[str, bytes | Path]:
    pages = {
        name: text.encode()
        for page in edition.pages.values()
        for each in (_with_variants(page, edition) if page.variants else [page])
        for name, text in [(each.uri, _standalone(each, edition)), *embedded_pages(edition, each)]
    }
    redirects = {name: html.encode() for name, html in edition.redirects().items()}
    pages |= {name: text.encode() for name, text in edition.notebooks().items()}
    return {**redirects, **other_files(edition), **pages, **edition.assets.files()}


def config(project: Project, edition: Edition, out: Path, path: Path) -> str:
    """The course's own, without the plugin and with what the plugin would have added."""
    first = project.course.edition() if edition.is_translation else edition
    written = without_plugin(project, edition, first)
    written |= {
        "docs_dir": out.resolve().relative_to(path.resolve().parent).as_posix(),
        "site_dir": f"site/{edition.language}" if edition.is_translation else "site",
        "extra_css": [edition.assets.stylesheet, *(written.get("extra_css") or [])],
    }
    return MARK + as_yaml(written)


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
    if page.signature and not (page.variant or page.variants):
        tags += f"\n<div>{page.signature}</div>"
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
