"""What a course must know of the site's other plugins and Markdown extensions."""

from __future__ import annotations

import os
import posixpath
import re
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.utils.yaml import RelativeDirPlaceholder

from splitlab.course.page import Page as CoursePage
from splitlab.course.prose.filling import TAGS
from splitlab.course.prose.site_names import SiteNames

SNIPPETS = "pymdownx.snippets"
BLOG = "material.plugins.blog"
NAVIGATORS = ("mkdocs_awesome_nav", "mkdocs_awesome_pages_plugin")
SEARCH = "material.plugins.search"
PAGE_BY_PAGE = ("splitlab", SEARCH, "material.plugins.meta", "mkdocs_minify_plugin")
HIDDEN_BRACE = "\U0010ff10"  # a private character
OPENING_BRACE = re.compile(r"\{(?=[{%#])|\{\Z")
NO_I18N = (
    "The `i18n` plugin (mkdocs-static-i18n) cannot build lessons, and Splitlab builds a site's "
    "translations itself. Remove `i18n` from `plugins:`, and keep each translation in its "
    "language's folder: docs/zh/page.md, not docs/page.zh.md."
)


def plugins_from(config: MkDocsConfig, *packages: str) -> list[Any]:
    """By package, since a plugin's name may carry its theme's, or a number."""
    prefixes = tuple(f"{package}." for package in packages)
    return [each for each in config.plugins.values() if type(each).__module__.startswith(prefixes)]


def has_i18n(config: MkDocsConfig) -> bool:
    return bool(plugins_from(config, "mkdocs_static_i18n"))


def builds_pages_apart(config: MkDocsConfig) -> bool:
    """Whether it is known that no plugin or hook carries one page's text onto another."""
    return len(plugins_from(config, *PAGE_BY_PAGE)) == len(config.plugins)


def has_own_maths(config: MkDocsConfig) -> bool:
    return "pymdownx.arithmatex" in config.markdown_extensions


def navigation_files(config: MkDocsConfig) -> list[str]:
    """For each plugin that makes the navigation, the name of the file that orders a folder."""
    return [plugin.config["filename"] for plugin in plugins_from(config, *NAVIGATORS)]


def post_folders(config: MkDocsConfig) -> tuple[str, ...]:
    """A blog lists its posts itself, and knows which are drafts."""
    blogs = [blog.config for blog in plugins_from(config, BLOG) if blog.config.enabled]
    return tuple(posixpath.normpath(b.post_dir.format(blog=b.blog_dir)) + "/" for b in blogs)


def keep_blogs_in(config: MkDocsConfig, pages: Collection[str]) -> None:
    """A blog of which nothing is translated stays in the first language only."""
    for blog in plugins_from(config, BLOG):
        if posixpath.normpath(f"{blog.config.blog_dir}/index.md") not in pages:
            blog.config.enabled = False


def snippet_options(config: MkDocsConfig, course: Path) -> Callable[[Path], dict[str, Any]] | None:
    """The extension's options, given a page's folder."""
    if SNIPPETS not in config.markdown_extensions:
        return None
    options = config.mdx_configs.get(SNIPPETS, {})
    given = options.get("base_path", ".")
    bases = [given] if isinstance(given, str | os.PathLike) else given

    def for_page(folder: Path) -> dict[str, Any]:
        paths = [folder if isinstance(base, RelativeDirPlaceholder) else base for base in bases]
        # The extension looks from where MkDocs was started, which is usually the course.
        return options | {"base_path": [*paths, *(course / path for path in paths)]}

    return for_page


def start_macros(config: MkDocsConfig) -> None:
    """Outside a build, nothing else has the plugin load its names."""
    for plugin in plugins_from(config, "mkdocs_macros"):
        plugin.on_config(config)


def site_names(config: MkDocsConfig) -> SiteNames:
    macros = next(iter(plugins_from(config, "mkdocs_macros")), None)
    if macros is None:
        return SiteNames().with_values({"extra": dict(config.extra), **config.extra})
    options = macros.config

    def fills(uri: str, front_matter: Mapping[str, Any]) -> bool:
        usual = options["render_by_default"] or macros.force_page_rendering(uri)
        same_braces = macros.env.variable_start_string == "{{"
        return bool(same_braces and front_matter.get("render_macros", usual))

    names = SiteNames(filters=tuple(macros.filters.items()), plugin_fills=fills)
    return names.with_values({**macros.variables, **macros.macros})


def with_macros(markdown: str, page: Page, config: MkDocsConfig, files: Files) -> str:
    """For text that stands in for a page's own, which MkDocs does not hand to its plugins."""
    for plugin in plugins_from(config, "mkdocs_macros"):
        markdown = plugin.on_page_markdown(markdown, page=page, config=config, files=files)
    return show_braces(markdown)


def for_macros(page: CoursePage | None, markdown: str) -> str:
    if page is None or page.site_tags is None:
        return markdown
    return hide_braces(markdown, but=page.site_tags)


def hide_braces(markdown: str, but: Collection[str]) -> str:
    """Keeps the macros plugin from code, maths and anchors, except for the tags in `but`."""
    parts, end = [], 0
    for tag in TAGS.finditer(markdown):
        if tag[0] in but:
            parts += [OPENING_BRACE.sub(HIDDEN_BRACE, markdown[end : tag.start()]), tag[0]]
            end = tag.end()
    return "".join(parts) + OPENING_BRACE.sub(HIDDEN_BRACE, markdown[end:])


def show_braces(markdown: str) -> str:
    return markdown.replace(HIDDEN_BRACE, "{")
