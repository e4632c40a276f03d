"""The MkDocs plugin. It only wires MkDocs' events to the steps in `splitlab.publishing`."""

from __future__ import annotations

import gc
import logging
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mkdocs.commands.build import build
from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority

from splitlab.api.garbage import OBJECTS_BETWEEN_COLLECTIONS
from splitlab.assets.modules import PackingError
from splitlab.assets.offline import write_offline
from splitlab.authoring.mistakes import CourseError
from splitlab.course.building import BuildCache
from splitlab.course.course import Course
from splitlab.course.edition import Edition
from splitlab.publishing import cores, neighbours, search
from splitlab.publishing.config import navigation_of, settings_of
from splitlab.publishing.dirty import Built
from splitlab.publishing.preview import CompiledTemplates, Preview
from splitlab.publishing.rendering import render, report
from splitlab.publishing.segmenter import import_jieba_quietly, load_dictionary
from splitlab.publishing.site import SITE, Site

if TYPE_CHECKING:
    from jinja2 import Environment
    from mkdocs.config.defaults import MkDocsConfig
    from mkdocs.livereload import LiveReloadServer
    from mkdocs.structure.files import Files
    from mkdocs.structure.nav import Navigation
    from mkdocs.structure.pages import Page

log = logging.getLogger("mkdocs.plugins.splitlab")
BEFORE_OTHERS, AFTER_OTHERS, LAST = 25, -25, -100


class PluginOptions(Config):  # type: ignore[no-untyped-call]
    numbered = config_options.Type(bool, default=False)


class SplitlabPlugin(BasePlugin[PluginOptions]):  # type: ignore[no-untyped-call]
    def __init__(self) -> None:
        import_jieba_quietly()
        self.cache = BuildCache()
        self.templates = CompiledTemplates()
        self.serving = self.dirty = False
        self.preview = Preview()
        self.built: dict[str, Built] = {}  # by language, under `mkdocs serve --dirty`
        self.forks: dict[str, cores.Fork[bool]] = {}  # by the translation that each is building
        self.usual_collection = gc.get_threshold()

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.serving = command == "serve"
        self.dirty = dirty and self.serving
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)

    def on_shutdown(self) -> None:
        self.serving, self.dirty, self.preview, self.built = False, False, Preview(), {}
        gc.set_threshold(*self.usual_collection)

    @event_priority(BEFORE_OTHERS)
    def _before_search(self, config: MkDocsConfig) -> None:
        if SITE not in config.extra:
            self.preview.begin_build()
        search.configure_search(config)

    @event_priority(AFTER_OTHERS)  # the macros plugin has loaded its names
    def _configure(self, config: MkDocsConfig) -> None:
        if neighbours.has_i18n(config):
            raise PluginError(neighbours.NO_I18N)
        if SITE not in config.extra:
            config.extra[SITE] = self._first_site(config)
        _site(config).configure(config)

    on_config = CombinedEvent(_before_search, _configure)

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        site, built = _site(config), self._built(config)
        if not (self.serving or site.edition.is_translation):
            self._fork_translations(config)
        site.arrange(files, config, built.still_right(site.edition, config) if built else ())

    @event_priority(LAST)  # the blog has given its posts their addresses
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        _site(config).follow_moves(files)
        if config.nav is None:
            _site(config).translate_sections(nav.items)
        if built := self._built(config):
            built.name_pages(files)

    def on_pre_page(self, page: Page, /, *, config: MkDocsConfig, **_: Any) -> None:
        _site(config).give_text(page.file)
        _site(config).name(page)
        _site(config).replace_source(page)

    @event_priority(BEFORE_OTHERS)
    def _before_macros(self, text: str, /, *, page: Page, config: MkDocsConfig, **_: Any) -> str:
        return neighbours.for_macros(_site(config).edition.pages.get(page.file.src_uri), text)

    @event_priority(AFTER_OTHERS)
    def _after_macros(self, text: str, /, **_: Any) -> str:
        return neighbours.show_braces(text)

    on_page_markdown = CombinedEvent(_before_macros, _after_macros)

    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, **_: Any) -> None:
        search.keep_terms_whole(html)
        page.markdown = _site(config).for_excerpts(page.markdown or "")

    def on_env(self, env: Environment, /, **_: Any) -> None:
        env.bytecode_cache = env.bytecode_cache or self.templates

    @event_priority(BEFORE_OTHERS)
    def _before_indexing(self, context: Any, /, *, page: Page, **_: Any) -> None:
        page.content = search.for_the_index(page.content or "")

    @event_priority(LAST)  # the pictures stay out of the search index
    def _after_indexing(
        self, context: Any, /, *, page: Page, config: MkDocsConfig, **_: Any
    ) -> None:
        page.content = _site(config).finisher.article(page.file.src_uri, page.content or "")

    on_page_context = CombinedEvent(_before_indexing, _after_indexing)

    @event_priority(BEFORE_OTHERS)  # a minifier has not yet changed the markup
    def _finish(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        return _site(config).finisher.page(page.file.src_uri, output)

    @event_priority(LAST)
    def _beside(self, output: str, /, *, page: Page, config: MkDocsConfig) -> None:
        site = _site(config)
        self.preview.beside(page.file.abs_dest_path, site.beside(page, output, config))
        if built := self._built(config):
            built.add(site.edition, page)

    on_post_page = CombinedEvent(_finish, _beside)

    @event_priority(LAST)  # other plugins are done with this language, and start on the next
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        site, folder = _site(config), Path(config.site_dir)
        if built := self._built(config):
            built.complete_index(folder)
        if not site.is_trial:
            site.finisher.language(folder.parent if site.edition.is_translation else folder)
        self.preview.watch(site.edition)
        if site.edition.is_translation:
            return
        for language in site.translations:
            if not (language in self.forks and self.forks.pop(language).result()):
                self.preview.below(folder / language, partial(self._translate, language, config))
        if not self.serving:  # a preview must never be served stale
            write_offline(folder)
        self.preview.end_build()

    def on_build_error(self, **_: Any) -> None:
        self.preview.end_build()
        while self.forks:
            self.forks.popitem()[1].close()

    def on_serve(self, server: LiveReloadServer, /, *, config: MkDocsConfig, **_: Any) -> None:
        gc.set_threshold(*self.usual_collection)  # from now on, each edit leaves garbage
        gc.freeze()  # which need not be looked for among all that the first build made
        self.preview.server = server
        if self.serving:  # and not `mkdocs serve --clean`, which shows the site as it is built
            self.preview.make_on_request(server)
        for edition in _site(config).editions:
            self.preview.watch(edition)

    def _first_site(self, config: MkDocsConfig) -> Site:
        """Fails before MkDocs clears the last good site. A server shows the mistakes instead."""
        try:
            course = Course(settings_of(config, drafts=self.serving), self.cache)
            languages = course.languages[:1] if self.preview.puts_off else course.languages
            editions = render(course, languages, self.serving, load_dictionary)
        except CourseError as error:
            raise PluginError(f"The course has mistakes:\n{error}") from None
        except (OSError, PackingError) as error:
            raise PluginError(str(error)) from error
        return Site(editions[0], editions, navigation_of(config, editions[0]), course.languages[1:])

    def _fork_translations(self, config: MkDocsConfig) -> None:
        """MkDocs has cleared the site by now. An unknown plugin may want its languages in turn."""

        def translate(language: str) -> bool:
            self.forks = {}  # they are its parent's
            self._translate(language, config)
            return True

        spare = cores.available() - 1 if neighbours.builds_pages_apart(config) else 0
        for language in _site(config).translations[:spare]:
            self.forks[language] = cores.Fork(partial(translate, language))

    def _translate(self, language: str, config: MkDocsConfig) -> None:
        log.info(f"Building the translation in {language}/")
        site = _site(config)
        first = site.editions[0]
        edition = next((each for each in site.editions if each.language == language), None)
        if edition is None:
            edition = Edition(first.sources, language, self.cache)
            report([edition], self.serving, told=[first])
        other = site.config_for(edition, config)
        other.extra[SITE] = replace(site, edition=edition)
        build(other, serve_url=other.site_url if self.serving else None, dirty=self.dirty)

    def _built(self, config: MkDocsConfig) -> Built | None:
        language = _site(config).edition.language
        return self.built.setdefault(language, Built()) if self.dirty else None


def _site(config: MkDocsConfig) -> Site:
    site: Site = config.extra[SITE]
    return site
