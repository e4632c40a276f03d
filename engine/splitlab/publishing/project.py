"""A course as the commands see it: its mkdocs.yml, read without building anything."""

from __future__ import annotations

import logging
import re
from dataclasses import replace
from functools import cache
from html import unescape
from pathlib import Path
from typing import Any

import yaml
from markdown import Markdown  # type: ignore[import-untyped]
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.utils.meta import get_data
from mkdocs.utils.yaml import get_yaml_loader, yaml_load

from splitlab.authoring.mistakes import CourseError, Mistake, did_you_mean
from splitlab.course.course import Course
from splitlab.course.edition import Edition
from splitlab.course.navigation import addresses, section_titles, titles
from splitlab.course.parsing import yaml_source
from splitlab.publishing import neighbours
from splitlab.publishing.config import add_extensions, labels, settings_of
from splitlab.publishing.trial import complaints, in_config

ANCHOR = re.compile(r"""\s(?:id|name)=["']?([^"'\s>]+)""")


class Project:
    def __init__(self, path: Path) -> None:
        """Raises CourseError if the configuration is wrong."""
        self.path = path
        self.config = self._load()
        if neighbours.has_i18n(self.config):
            raise CourseError([self._at("i18n", neighbours.NO_I18N)])
        try:
            neighbours.start_macros(self.config)
        except Exception as error:  # it runs the site's own Python
            reason = f"The `macros` plugin cannot start. {type(error).__name__}: {error}"
            raise CourseError([self._at("macros", reason)]) from None
        self.course = Course(settings_of(self.config))

    def course_with_drafts(self) -> Course:
        """With the pages that `draft_docs` keeps off the site."""
        drafts_too = settings_of(self.config, drafts=True).excluded
        return Course(replace(self.course.settings, excluded=drafts_too), self.course.cache)

    def as_written(self) -> dict[str, Any]:
        with self.path.open("rb") as file:
            return yaml_load(file, get_yaml_loader(config=self.config))

    def words(self) -> list[str]:
        """What students see of the configuration: the site's name, labels and section titles."""
        texts = [str(holder[key]) for holder, key in labels(self.config)]
        lessons = (uri for uri, page in self.course.sources.pages.items() if page.is_lesson)
        return texts + list(titles(self.config.nav)) + section_titles(lessons)

    def mistakes(self) -> list[Mistake]:
        if "splitlab" in self.config.plugins:
            return []
        return [self._at("plugins", "No lesson would be built. Add `splitlab` under `plugins:`.")]

    def lost_pages(self, edition: Edition) -> list[Mistake]:
        return [
            self._at(uri, f"There is no page `{uri}`. {did_you_mean(uri, edition.pages)}")
            for uri in addresses(self.config.nav)
            if uri.endswith(".md") and "://" not in uri and uri.lstrip("/") not in edition.pages
        ]

    def markdown(self) -> Markdown:
        """A converter with the site's own extensions."""
        config = self.config
        add_extensions(config)
        settings, options = self.course.settings, dict(config.mdx_configs)
        if settings.snippets:
            lenient = {"check_paths": False}  # a missing file is reported at its own line
            options[neighbours.SNIPPETS] = {**settings.snippets(settings.docs), **lenient}
        return Markdown(extensions=config.markdown_extensions, extension_configs=options)

    def lost_anchors(self, editions: list[Edition]) -> set[Mistake]:
        """Only the site's own Markdown extensions can tell which anchors a page gets."""
        markdown = self.markdown()

        @cache
        def anchors(text: str) -> list[str]:
            html = markdown.reset().convert(get_data(text)[0])
            return [unescape(name) for name in ANCHOR.findall(html)]

        lost = set()
        for edition in editions:
            pages = editions[0].pages | edition.pages
            for link in (link for page in edition.pages.values() for link in page.anchor_links):
                page = pages.get(link.uri)
                if page and not page.mistakes and link.anchor not in anchors(page.text):
                    name = f"{edition.language}/" * edition.is_translation + link.uri
                    advice = did_you_mean(link.anchor, anchors(page.text))
                    message = f"The page `{name}` has no anchor `#{link.anchor}`. {advice}"
                    lost.add(Mistake(link.file, link.line, message))
        return lost

    def _load(self) -> MkDocsConfig:
        try:
            with complaints(logging.ERROR) as logged:
                return load_config(str(self.path))
        except MkDocsException as error:
            cause = error.__context__
            if isinstance(cause, yaml.MarkedYAMLError) and cause.problem_mark:
                row, message = yaml_source.explain(cause, self._lines())
                mistakes = [Mistake(str(self.path), row + 1, message)]
            else:
                messages = logged or [error.format_message()]
                mistakes = [in_config(self.path, text) for text in messages]
            raise CourseError(mistakes) from None

    def _lines(self) -> list[str]:
        return self.path.read_text("utf-8", errors="replace").split("\n")

    def _at(self, word: str, message: str) -> Mistake:
        line = next((number for number, text in enumerate(self._lines(), 1) if word in text), 1)
        return Mistake(str(self.path), line, message)
