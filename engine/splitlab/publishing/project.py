"""A course as the commands see it: its mkdocs.yml, read without building anything."""

from __future__ import annotations

import logging
from pathlib import Path
from typing import Any

import yaml
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException
from mkdocs.utils.yaml import get_yaml_loader, yaml_load

from splitlab.course.course import Course
from splitlab.course.edition import Edition
from splitlab.course.mistakes import CourseError, Mistake, did_you_mean
from splitlab.course.navigation import addresses, titles
from splitlab.publishing.config import labels, settings_of


class Project:
    def __init__(self, path: Path) -> None:
        """Raises CourseError if the configuration is wrong."""
        self.path = path
        self.config = self._load()
        self.course = Course(settings_of(self.config))

    def as_written(self) -> dict[str, Any]:
        with self.path.open("rb") as file:
            return yaml_load(file, get_yaml_loader(config=self.config))

    def words(self) -> list[str]:
        """What students see of the configuration: the site's name, labels and section titles."""
        texts = [str(holder[key]) for holder, key in labels(self.config)]
        return texts + list(titles(self.config.nav))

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

    def _load(self) -> MkDocsConfig:
        complaints = _Complaints()
        logger = logging.getLogger("mkdocs")
        logger.addHandler(complaints)
        try:
            return load_config(str(self.path))
        except MkDocsException as error:
            cause = error.__context__
            if isinstance(cause, yaml.MarkedYAMLError) and cause.problem_mark:
                message = f"This is not valid YAML ({cause.problem}). Check the indentation."
                mistakes = [Mistake(str(self.path), cause.problem_mark.line + 1, message)]
            else:
                messages = complaints.messages or [error.format_message()]
                mistakes = [
                    self._at(text.partition("'")[2].split("'")[0], text) for text in messages
                ]
            raise CourseError(mistakes) from None
        finally:
            logger.removeHandler(complaints)

    def _at(self, word: str, message: str) -> Mistake:
        lines = self.path.read_text("utf-8", errors="replace").split("\n")
        line = next((number for number, text in enumerate(lines, 1) if word in text), 1)
        return Mistake(str(self.path), line, message)


class _Complaints(logging.Handler):
    """MkDocs logs what is wrong with a configuration, and raises only that something is."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())
