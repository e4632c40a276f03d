"""Build or serve the whole course with Zensical, in place of MkDocs."""

from __future__ import annotations

import argparse
import logging
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from splitlab.authoring.mistakes import CourseError
from splitlab.commands.base import CommandError
from splitlab.commands.in_course import add_config_argument, counted, open_project

if TYPE_CHECKING:
    from splitlab.course.building import BuildCache
    from splitlab.course.edition import Edition
    from splitlab.publishing.project import Project

log = logging.getLogger("mkdocs.plugins.splitlab")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    build = actions.add_parser("build", help="write the site")
    build.add_argument("-s", "--strict", action="store_true", help="fail on a warning")
    serve = actions.add_parser("serve", help="show the site, and follow every edit")
    about = "where to serve (default: localhost:8000)"
    serve.add_argument("-a", "--dev-addr", type=_address, metavar="HOST:PORT", help=about)
    for action in (build, serve):
        add_config_argument(action)


def run(arguments: argparse.Namespace) -> int:
    if not find_spec("zensical"):
        raise CommandError('Zensical is not installed. Run `pip install "splitlab[zensical]"`.')
    from splitlab.assets.modules import PackingError
    from splitlab.publishing.zensical import ZensicalError

    logger, handler = logging.getLogger("mkdocs"), logging.StreamHandler()
    level = logger.level
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    try:
        with TemporaryDirectory(prefix="splitlab-") as scratch:
            (_build if arguments.action == "build" else _serve)(arguments, Path(scratch))
    except CourseError as error:
        print(error, file=sys.stderr)
        return 1
    except (ZensicalError, PackingError) as error:
        raise CommandError(str(error)) from None
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)
    return 0


def _build(arguments: argparse.Namespace, scratch: Path) -> None:
    from splitlab.assets.offline import write_offline
    from splitlab.course.building import BuildCache
    from splitlab.publishing.zensical import publish

    project = open_project(arguments)
    editions = _rendered(project, BuildCache(), serving=False)
    strict, site = arguments.strict or project.config.strict, Path(project.config.site_dir)
    if strict and any(edition.warnings for edition in editions):
        raise CommandError("Nothing was built, as a strict build allows no warning.")
    print(publish(project, editions, scratch, site, strict), end="", file=sys.stderr)
    write_offline(site)
    print(f"Wrote {counted(sum(len(each.pages) for each in editions), 'page')} to {site}.")


def _serve(arguments: argparse.Namespace, scratch: Path) -> None:
    """With MkDocs' server, as Zensical's own would show the pages before they are finished."""
    from mkdocs.livereload import LiveReloadServer

    from splitlab.course.building import BuildCache
    from splitlab.publishing.preview import Preview
    from splitlab.publishing.zensical import ZensicalError, publish

    config, site = open_project(arguments).config, scratch / "served"
    cache, preview = BuildCache(), Preview()

    def build() -> None:
        project = open_project(arguments)
        project.config.site_url = server.url
        editions = _rendered(project, cache, serving=True)
        for edition in editions:
            preview.watch(edition)
        print(publish(project, editions, scratch, site), end="", file=sys.stderr)

    def rebuild() -> None:
        try:
            build()
        except (CourseError, ZensicalError) as error:  # the last good site stays
            log.error(error)

    host, port = arguments.dev_addr or config.dev_addr
    mount = urlsplit(config.site_url or "/").path
    server = LiveReloadServer(rebuild, host, port, str(site), mount)
    preview.server = server
    for path in filter(None, (config.docs_dir, config.config_file_path, *config.watch)):
        server.watch(path)
    try:
        build()
        server.serve()  # type: ignore[no-untyped-call]
    finally:
        server.shutdown()


def _rendered(project: Project, cache: BuildCache, serving: bool) -> list[Edition]:
    from dataclasses import replace

    from splitlab.course.course import Course
    from splitlab.publishing.config import settings_of
    from splitlab.publishing.rendering import render

    settings = replace(settings_of(project.config, drafts=serving), links_from_file=True)
    course = Course(settings, cache)
    return render(course, course.languages, serving)


def _address(text: str) -> tuple[str, int]:
    host, _, port = text.rpartition(":")
    if not (host and port.isdecimal() and int(port) < 2**16):
        raise argparse.ArgumentTypeError("Write a host and a port, as in localhost:8000.")
    return host.strip("[]"), int(port)
