"""Builds small courses, and Splitlab's own, with MkDocs."""

import logging
from pathlib import Path
from textwrap import dedent

import pytest
import yaml
from mkdocs.commands.build import build
from mkdocs.config import load_config

from splitlab.cli import main

CHECKOUT = Path(__file__).parents[2]
PALETTE = [
    {"media": "(prefers-color-scheme: light)", "scheme": "default"},
    {"media": "(prefers-color-scheme: dark)", "scheme": "slate"},
]


def write_course(folder, lessons, files=None, features=(), **config):
    """`lessons` is one lesson's text, which becomes lessons/lesson.md, or {stem: text}."""
    theme = {"name": "material", "font": False, "palette": PALETTE, "features": list(features)}
    settings = {"site_name": "Test", "plugins": ["search", "splitlab"], **config}
    settings["theme"] = {**theme, **config.get("theme", {})}
    named = {"lesson": lessons} if isinstance(lessons, str) else lessons
    contents = {
        "mkdocs.yml": yaml.safe_dump(settings),
        "docs/index.md": "# Home\n",
        **{f"lessons/{stem}.md": dedent(text).lstrip("\n") for stem, text in named.items()},
        **(files or {}),
    }
    for name, content in contents.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return Path(folder)


def build_site(course, site, **overrides):
    logging.getLogger("mkdocs").setLevel(logging.WARNING)
    config = load_config(str(Path(course, "mkdocs.yml")), site_dir=str(site), **overrides)
    config.plugins.on_startup(command="build", dirty=False)
    try:
        build(config)
    finally:
        config.plugins.on_shutdown()
    return Path(site)


def build_with_zensical(course):
    assert main(["zensical", "build", "-f", str(course)]) == 0
    return Path(course, "site")


GENERATORS = {
    "mkdocs": lambda course: build_site(course, Path(course, "site")),
    "zensical": build_with_zensical,
}
on_both_generators = pytest.mark.parametrize("publish", GENERATORS, indirect=True, scope="function")


class ServedSite:
    def __init__(self, folder, url):
        self.folder = Path(folder)
        self.url = url

    def lesson(self, stem="lesson"):
        return f"{self.url}lessons/{stem}/"


class Site(ServedSite):
    """A built site on a server of its own."""

    def __init__(self, server, folder, path="/course/"):
        super().__init__(folder, server.mount(folder, path))
        self.server = server
