"""A course for a generator without the plugin: its mkdocs.yml spelt out, and its other files."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

import yaml
from pymdownx.slugs import slugify

from splitlab.course.edition import Edition
from splitlab.course.navigation import translated
from splitlab.publishing.config import EXTENSIONS, navigation_of, translate_labels
from splitlab.publishing.project import Project


def without_plugin(project: Project, edition: Edition, first: Edition) -> dict[str, Any]:
    """`first` is the edition in the course's first language."""
    written = project.as_written()
    theme = written.get("theme") or {"name": "material"}
    written["theme"] = {"name": theme} if isinstance(theme, str) else theme
    written["theme"]["language"] = edition.language
    translate_labels(written, edition.catalogue)
    usual = EXTENSIONS | {"toc": {"slugify": _Slugify()}}
    written |= {
        "nav": translated(navigation_of(project.config, first), edition, first),
        "plugins": _entries(written.get("plugins"), {}),
        "markdown_extensions": _entries(written.get("markdown_extensions"), usual),
    }
    written["plugins"].pop("splitlab", None)
    if edition.is_translation and written.get("site_url"):
        written["site_url"] = f"{written['site_url'].rstrip('/')}/{edition.language}/"
    return written


def other_files(edition: Edition) -> dict[str, Path]:
    """All that the site takes from docs/ and lessons/, but for the pages."""
    settings = edition.settings
    docs = {path.relative_to(settings.docs).as_posix(): path for path in settings.docs.rglob("*")}
    return {
        uri: path
        for uri, path in docs.items()
        if path.is_file() and not re.search(r"(^|/)\.|\.md$", uri) and not settings.excluded(uri)
    } | edition.linked_files()


def as_yaml(written: dict[str, Any]) -> str:
    settings = {key: value for key, value in written.items() if value is not None}
    for key in ("plugins", "markdown_extensions"):
        settings[key] = [{name: given} if given else name for name, given in written[key].items()]
    return yaml.dump(settings, Dumper=_Dumper, allow_unicode=True, sort_keys=False)


def _entries(given: Any, usual: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    """The options of plugins or extensions, which may be written as a list or as a mapping."""
    merged = dict(usual)
    for entry in [given] if isinstance(given, dict) else given or []:
        for name, options in (entry if isinstance(entry, dict) else {entry: None}).items():
            merged[name] = merged.get(name, {}) | (options or {})
    return merged


class _Slugify:
    """Stands for the anchors that the plugin sets."""


class _Dumper(yaml.Dumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def _write_slugify(dumper: yaml.Dumper, _: _Slugify) -> yaml.Node:
    name = f"tag:yaml.org,2002:python/object/apply:{slugify.__module__}.{slugify.__name__}"
    return dumper.represent_mapping(name, {"kwds": {"case": "lower"}})


_Dumper.add_representer(_Slugify, _write_slugify)
