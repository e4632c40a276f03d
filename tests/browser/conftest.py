"""Fixtures for tests in a real browser.

    def test_it(open_lesson):
        page = open_lesson(TEXT, phone=True)

The same arguments give the same site for the whole session.
A test fails if its pages log an error or ask a third party for anything.
"""

from contextlib import ExitStack
from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browsers import PATIENCE_MS, Visitor, launch, launch_headless_shell
from tests.support.courses import GENERATORS, Site, write_course
from tests.support.server import Server

expect.set_options(timeout=PATIENCE_MS / 2)


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def headless_shell(playwright):
    with launch_headless_shell(playwright) as browser:
        yield browser


@pytest.fixture(scope="session")
def chromium(playwright):
    with launch(playwright) as browser:
        yield browser


@pytest.fixture(scope="session")
def firefox(playwright):
    with launch(playwright, "firefox") as browser:
        yield browser


@pytest.fixture
def browser(request):
    """Chromium's headless shell, unless parametrised indirectly with "chromium" or "firefox"."""
    return request.getfixturevalue(getattr(request, "param", "headless_shell"))


@pytest.fixture
def visit(browser):
    """visit(url, phone=, dark=, wait=, beside=, init=) gives a page whose blocks are ready."""
    visitor = Visitor(browser, warms_python=False)
    yield visitor
    assert visitor.close() == []


@pytest.fixture
def server():
    """A server for this test alone, which it may slow down or break."""
    with Server() as own:
        yield own


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    sites = {}

    def build_and_serve(generator, lessons, files=None, **config):
        key = repr((generator, lessons, files, config))
        if key not in sites:
            folder, server = tmp_path_factory.mktemp("course"), servers.enter_context(Server())
            write_course(folder, lessons, files, site_url=f"{server.origin}/course/", **config)
            sites[key] = Site(server, GENERATORS[generator](folder))
        return sites[key]

    with ExitStack() as servers:
        yield build_and_serve


@pytest.fixture(scope="session")
def publish(published, request):
    """publish(lessons, files=, features=, **mkdocs_yml) builds a course and serves it.
    With MkDocs, unless the test is marked `on_both_generators`."""
    return partial(published, getattr(request, "param", "mkdocs"))


@pytest.fixture
def open_lesson(publish, visit):
    """open_lesson(text, files=, **options of `visit`) builds one lesson and opens it."""
    return lambda text, files=None, **options: visit(publish(text, files).lesson(), **options)


@pytest.fixture(scope="session")
def course(own_site):
    return own_site
