"""Builds the chosen lessons as a site of their own, in the course's theme."""

from __future__ import annotations

import logging
from dataclasses import replace
from pathlib import Path

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort
from mkdocs.plugins import BasePlugin, PluginCollection, event_priority
from mkdocs.structure.files import Files

from splitlab.authoring.mistakes import CourseError
from splitlab.course.course import Course
from splitlab.course.edition import Edition
from splitlab.course.navigation import navigation
from splitlab.course.prose.links import Links
from splitlab.exports.request import ExportError, Request
from splitlab.publishing import neighbours
from splitlab.publishing.site import SITE, Site
from splitlab.publishing.trial import complaints

LMS_STORE = "splitlab.browser.lms"
NOWHERE = "about:blank#left-out"
# These serve a whole site at a known address, or change markup that is read afterwards.
SITE_PLUGINS = (
    *(f"material.plugins.{name}" for name in ("blog", "offline", "search", "social", "tags")),
    *("mkdocs.contrib", "mkdocs_minify_plugin", "mkdocs_redirects", "mkdocs_rss_plugin"),
    *neighbours.NAVIGATORS,
)


def edition_for(request: Request) -> Edition:
    """In which the chosen language is the only one. Raises CourseError."""
    chosen, whole = set(request.lessons), request.course
    if mistakes := request.project.mistakes():
        raise CourseError(mistakes)
    left_out = whole.sources.pages.keys() - chosen
    settings = replace(
        whole.settings,
        language=request.language,
        directory_urls=False,
        excluded=lambda uri: uri in left_out or whole.settings.excluded(uri),
        elsewhere={uri: _on_site(request, uri) for uri in left_out},
        borrow=whole.lazy_edition(request.language).borrow,
        store=LMS_STORE,
        seed=request.seed,
    )
    return Course(settings, whole.cache).render()


def build_site(request: Request, edition: Edition, folder: Path) -> None:
    config = _config(request, edition, folder)
    nav = navigation(None, edition, lambda uri: False)
    config.extra[SITE] = Site(edition, [edition], nav)
    with complaints(logging.ERROR) as messages:
        config.plugins.on_startup(command="build", dirty=False)
        try:
            build(config)
        except Abort as error:
            reason = " ".join(messages) or error.format_message()
            raise ExportError(f"MkDocs cannot build the lessons. {reason}") from None
        finally:
            config.plugins.on_shutdown()


def _on_site(request: Request, uri: str) -> str:
    site_url, sources = request.project.config.site_url, request.project.course.sources
    if not (site_url and request.is_published(uri)):
        return NOWHERE
    translated = request.language in sources.languages
    translated &= request.language in sources.pages[uri].translations
    folder = f"{request.language}/" if translated else ""
    return f"{site_url.rstrip('/')}/{folder}{Links(sources, (), from_file=False).url(uri)}"


def _config(request: Request, edition: Edition, folder: Path) -> MkDocsConfig:
    config = load_config(
        str(request.project.path), site_dir=str(folder), use_directory_urls=False, strict=False
    )
    config.site_url = config.edit_uri = config.edit_uri_template = None
    config.draft_docs = None  # `contents` takes only the files that the lessons use
    config.theme["language"] = request.language
    features = config.theme.get("features") or []
    config.theme["features"] = [name for name in features if "navigation.instant" not in name]
    config.theme.static_templates = set()
    config.extra["homepage"] = edition.links.url(request.lessons[0])
    for name in ("alternate", "version"):  # other sites beside this one
        config.extra.pop(name, None)
    unwanted, plugins = neighbours.plugins_from(config, *SITE_PLUGINS), PluginCollection()
    for name, plugin in [*config.plugins.items(), ("only-lessons", _OnlyLessons())]:
        if plugin not in unwanted:
            plugins[name] = plugin
    config.plugins = plugins
    return config


class _OnlyLessons(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    @event_priority(100)  # the lessons are not yet among the files
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        return Files([file for file in files if not file.is_documentation_page()])
