"""Reads a course's settings from mkdocs.yml, and adds what lessons need to it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, MutableMapping
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from pymdownx.slugs import slugify

from splitlab.course.edition import Edition
from splitlab.course.navigation import Nav, listings, navigation
from splitlab.course.parsing.sources import Settings
from splitlab.publishing import neighbours

EXTENSIONS: dict[str, dict[str, Any]] = {
    "admonition": {},
    "attr_list": {},
    "def_list": {},
    "footnotes": {},
    "md_in_html": {},
    "pymdownx.details": {},
    "pymdownx.highlight": {},
    "pymdownx.superfences": {},
    "pymdownx.tabbed": {"alternate_style": True},
}


def settings_of(config: MkDocsConfig, drafts: bool = False) -> Settings:
    def excluded(uri: str) -> bool:
        rules = (config.exclude_docs, None if drafts else config.draft_docs)
        return uri.startswith("templates/") or any(rule and rule.match_file(uri) for rule in rules)

    folder = Path(config.config_file_path or "mkdocs.yml").absolute().parent
    return Settings(
        folder=folder,
        docs=Path(config.docs_dir),
        name=config.site_name,
        language=str(config.theme.get("language") or "en"),
        url=config.site_url or "",
        numbered="splitlab" in config.plugins and config.plugins["splitlab"].config["numbered"],
        directory_urls=config.use_directory_urls,
        excluded=excluded,
        nav=tuple(listings(config.nav)),
        names=neighbours.site_names(config),
        own_maths=neighbours.has_own_maths(config),
        snippets=neighbours.snippet_options(config, folder),
    )


def add_extensions(config: MkDocsConfig) -> None:
    """The author's own settings win."""
    for name, options in EXTENSIONS.items():
        if not {name, f"markdown.extensions.{name}"} & set(config.markdown_extensions):
            config.markdown_extensions.append(name)
        if options:
            config.mdx_configs[name] = options | config.mdx_configs.get(name, {})
    # The usual anchors drop every Chinese character.
    config.mdx_configs.setdefault("toc", {}).setdefault("slugify", slugify(case="lower"))


def navigation_of(config: MkDocsConfig, edition: Edition) -> Nav:
    posts = neighbours.post_folders(config)

    def hidden(uri: str) -> bool:
        unlisted = config.not_in_nav and config.not_in_nav.match_file(uri)
        return bool(unlisted or uri.startswith(posts))

    own = config.nav if isinstance(config.nav, list) else None
    return navigation(own, edition, hidden)


def labels(config: Any) -> Iterator[tuple[MutableMapping[str, Any], str]]:
    """Where a configuration holds words that students see, other than its navigation."""
    for key in ("site_name", "site_description", "copyright"):
        if config.get(key):
            yield config, key
    palette = config["theme"].get("palette")
    for entry in palette if isinstance(palette, list) else []:
        if "name" in (entry.get("toggle") or {}):
            yield entry["toggle"], "name"


def translate_labels(config: Any, catalogue: Mapping[str, str]) -> None:
    for holder, key in labels(config):
        holder[key] = catalogue.get(holder[key], holder[key])
