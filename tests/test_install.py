"""Splitlab as an instructor gets it: in a clean environment, far from this checkout."""

import os
import shutil
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from uv import find_uv_bin

from tests.support import own_blocks
from tests.support.browsers import PATIENCE_MS, Visitor, launch_headless_shell, ready
from tests.support.courses import CHECKOUT
from tests.support.paper import printed_text
from tests.support.server import Server

# Loaded by every Python of the clean environment, once Splitlab is installed.
NO_NETWORK = """import sys

def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname"):
        raise SystemExit(f"The network was used: {event} {arguments}")

sys.addaudithook(refuse)
"""


def run(*command, cwd, with_log=False, **variables):
    ours = ("PYTHONPATH", "PYTHONPYCACHEPREFIX", "VIRTUAL_ENV")
    environment = {k: v for k, v in os.environ.items() if k not in ours}
    done = subprocess.run(
        command, cwd=cwd, env=environment | variables, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr if with_log else done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The work tree as it is now, without anything that git ignores."""
    folder = tmp_path_factory.mktemp("repository")
    listed = run(
        "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=CHECKOUT
    )
    for name in listed.split("\0"):
        if (CHECKOUT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, folder / name)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "Test"]):
        run("git", *command, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(repository, tmp_path_factory):
    """Built by pip from the sdist, which holds none of the runtimes."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", folder, cwd=repository)
    [sdist] = folder.glob("*.tar.gz")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-cache-dir", sdist, cwd=folder)
    [built] = folder.glob("*.whl")
    assert not [name for name in zipfile.ZipFile(built).namelist() if "node_modules" in name]
    return built


@pytest.fixture
def the_lowest_versions(wheel, repository, tmp_path):
    """The wheel, with the lowest version of each dependency that pyproject.toml allows."""
    uv = find_uv_bin()
    run(uv, "venv", "--python", sys.executable, "venv", cwd=tmp_path)
    lowest = ["--resolution", "lowest-direct", "--requirements", repository / "pyproject.toml"]
    compiled = [f"--only-binary={name}" for name in ("numpy", "pydantic-core", "pyyaml")]
    run(uv, "pip", "install", "--python", "venv", *lowest, *compiled, wheel, cwd=tmp_path)


@pytest.fixture
def pip_from_git(repository, tmp_path):
    """As a course's requirements.txt has it, with the newest dependencies."""
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    url = f"git+{repository.as_uri()}"
    run(tmp_path / "venv/bin/pip", "install", "--no-compile", url, cwd=tmp_path)


@pytest.mark.parametrize("installed", ["the_lowest_versions", "pip_from_git"])
def test_a_new_course_builds_without_the_network(installed, request, repository, tmp_path):
    request.getfixturevalue(installed)
    [packages] = tmp_path.glob("venv/lib/*/site-packages")
    (packages / "sitecustomize.py").write_text(NO_NETWORK)

    def command(name, *arguments, cwd=tmp_path / "course"):
        # Without even the environment's own folder on PATH, and with no cache.
        bare = {"PATH": os.defpath, "XDG_CACHE_HOME": str(tmp_path / "cache")}
        return run(tmp_path / "venv/bin" / name, *arguments, cwd=cwd, with_log=True, **bare)

    command("splitlab", "new", "course", cwd=tmp_path)
    first_build = command("mkdocs", "build", "--strict")
    assert "jieba" not in first_build
    assert "Warning" not in first_build
    command("splitlab", "check")
    (tmp_path / "table.csv").write_text("花瓣长度,kind\n1,山鸢尾\n3,变色鸢尾\n", "gbk")
    assert "花瓣长度" in command("splitlab", "fit", tmp_path / "table.csv", "--target", "kind")
    shipped = {path.name.partition(".")[0] for path in Path(tmp_path, "course/site").rglob("*")}
    assert {"micropython", "pyodide", "numpy", "licences"} <= shipped

    command("splitlab", "new", "adopted", "--lessons", "mushrooms", "the-outlier", cwd=tmp_path)
    command("splitlab", "copy", "the-outlier", cwd=tmp_path / "adopted")
    command("mkdocs", "build", "--strict", cwd=tmp_path / "adopted")
    assert "1. 蘑菇" in (tmp_path / "adopted/site/zh/index.html").read_text("utf-8")

    command("splitlab", "new", "--full", "full", cwd=tmp_path)
    lessons = sorted(path.name for path in (repository / "lessons").iterdir())
    assert sorted(path.name for path in (tmp_path / "full/lessons").iterdir()) == lessons


def test_the_manuals_own_block_works_in_a_browser(wheel, tmp_path):
    uv, course, programs = find_uv_bin(), tmp_path / "course", tmp_path / "venv/bin"
    run(uv, "venv", "--python", sys.executable, "venv", cwd=tmp_path)
    run(uv, "pip", "install", "--python", "venv", wheel, cwd=tmp_path)
    run(programs / "splitlab", "new", "course", cwd=tmp_path)
    for name, text in own_blocks.EXAMPLE.items():
        (course / name).parent.mkdir(parents=True, exist_ok=True)
        (course / name).write_text(text)
    run(programs / "mkdocs", "build", "--strict", cwd=course)

    def as_a_student(url):
        with sync_playwright() as playwright, launch_headless_shell(playwright) as browser:
            visit = Visitor(browser, warms_python=False)
            page = visit(f"{url}lessons/clusters/")
            block = page.locator("#stuck")
            start = block.locator(".sl-band").inner_text()
            own_blocks.solve(page, block)
            end = block.locator(".sl-band").inner_text()
            page.reload()
            ready(page)
            expect(block.locator(".sl-verdict")).to_have_text("Solved", timeout=PATIENCE_MS)
            assert block.locator(".sl-band").inner_text() == end != start
            assert start in printed_text(page)
            assert visit.close() == []

    # A thread has one Playwright, and the browser tests of this worker may have started theirs.
    with Server() as server, ThreadPoolExecutor() as thread:
        thread.submit(as_a_student, server.mount(course / "site")).result()
