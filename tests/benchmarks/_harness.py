"""What benchmarks share. Each measures its baseline in the same run, and prints the ratio."""

import statistics
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.browsers import Visitor, launch
from tests.support.courses import CHECKOUT, Site, build_site, write_course
from tests.support.server import Server


def median_seconds(work, repeats=5):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def table(header, rows):
    """Prints a Markdown table."""
    lines = [[str(cell) for cell in row] for row in [header, *rows]]
    widths = [max(map(len, column)) for column in zip(*lines)]
    lines.insert(1, ["-" * width for width in widths])
    print()
    for line in lines:
        print("| " + " | ".join(map(str.ljust, line, widths)) + " |", flush=True)


def verdict(target, met):
    return f"{target}, {'met' if met else 'MISSED'}"


@contextmanager
def chromium():
    """Gives `visit`, as in the browser tests."""
    with sync_playwright() as playwright, launch(playwright) as browser:
        visit = Visitor(browser)
        yield visit
        problems = visit.close()
        assert not problems, problems


@contextmanager
def published(lessons=None, files=None, **config):
    """Builds and serves these lessons, or with none, Splitlab's own course."""
    with tempfile.TemporaryDirectory() as folder, Server() as server:
        course = CHECKOUT if lessons is None else write_course(folder, lessons, files, **config)
        site = build_site(course, Path(folder, "site"), site_url=f"{server.origin}/course/")
        yield Site(server, site)
