"""Generating with Zensical: each language is a project of its own, in a scratch folder."""

from __future__ import annotations

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import yaml
from mkdocs.utils import clean_directory
from mkdocs.utils.meta import get_data

from splitlab.course.edition import Edition
from splitlab.course.page import Page
from splitlab.course.parsing.sources import LESSONS
from splitlab.drawing.markup import escape
from splitlab.publishing import in_zensical, neighbours
from splitlab.publishing.finishing import Finisher, folder_of, write
from splitlab.publishing.in_zensical import END, START
from splitlab.publishing.output_folder import replace_files
from splitlab.publishing.plain_project import as_yaml, other_files, without_plugin
from splitlab.publishing.project import Project
from splitlab.publishing.search import SEPARATOR
from splitlab.publishing.trial import COLOUR

VARIANT = ".splitlab-variant-"  # in the name of a page that is there only to be converted
IN_SITEMAP = re.compile(rf"<url>\s*<loc>[^<]*{re.escape(VARIANT)}.*?</url>\s*", re.DOTALL)
RECORD = ".written.json"


class ZensicalError(Exception):
    """What Zensical said as it failed, or what it did that cannot be finished."""


def publish(
    project: Project, editions: list[Edition], scratch: Path, site: Path, strict: bool = False
) -> str:
    """Replaces `site` once every language is generated. Returns Zensical's warnings."""
    languages = [edition.language for edition in editions]
    parts = [_Language(Finisher(each, languages), scratch / each.language) for each in editions]
    for part in parts:
        part.prepare(project, editions[0])
    with ThreadPoolExecutor() as pool:
        said = list(pool.map(lambda part: part.generate(strict), parts))
    finished = [dict(part.finished()) for part in parts]
    clean_directory(str(site))
    for part, files in zip(parts, finished):
        folder = site / folder_of(part.edition.language, languages)
        ignored = shutil.ignore_patterns(f"*{VARIANT}*")
        shutil.copytree(part.root / "site", folder, ignore=ignored, dirs_exist_ok=True)
        write(folder, files.items())
        part.finisher.language(site)
    return "".join(said)


@dataclass
class _Language:
    finisher: Finisher
    root: Path

    @property
    def edition(self) -> Edition:
        return self.finisher.edition

    def prepare(self, project: Project, first: Edition) -> None:
        files: dict[str, bytes | Path] = {**other_files(self.edition), **self._folders_settings()}
        for uri, page in self.edition.pages.items():
            files[uri] = _markdown(page, page.text)
            for text, name in _stand_ins(page).items():
                files[name] = _markdown(page, _unlisted(text))
        replace_files(self.root / "docs", files, RECORD)
        written = self._configuration(project, first)
        for name in _plugins_files(written["plugins"], self.edition):
            source, copy = self.edition.settings.folder / name, self.root / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            if source.is_dir():
                shutil.copytree(source, copy, dirs_exist_ok=True)
            else:
                shutil.copy(source, copy)
        (self.root / "mkdocs.yml").write_text(as_yaml(written), "utf-8")

    def generate(self, strict: bool) -> str:
        """From the course's folder, where extensions look for their files."""
        command = [sys.executable, "-P", "-m", "zensical", "build"]
        command += ["-f", str(self.root / "mkdocs.yml"), *["--strict"] * strict]
        folder = self.edition.settings.folder
        run = subprocess.run(command, cwd=folder, capture_output=True, check=False)
        said = COLOUR.sub("", run.stderr.decode(errors="replace"))
        if run.returncode:
            raise ZensicalError(f"Zensical cannot build the course. It says:\n{said.strip()}")
        return said if "Warning" in said else ""

    def finished(self) -> Iterator[tuple[str, str]]:
        for uri, page in self.edition.pages.items():
            if (parts := self._generated(uri)) is None:
                if page.figures or page.variants:
                    raise ZensicalError(
                        f"Zensical has moved or left out `{uri}`, as its blog does a post, so its "
                        "blocks cannot be put in. Move them to another page, or use `mkdocs build`."
                    )
                continue
            before, article, after = parts
            html = self.finisher.page(uri, before + self.finisher.article(uri, article) + after)
            yield self._file(uri), html
            yield from self.finisher.beside(uri, html, self._converted)
        if (sitemap := self.root / "site/sitemap.xml").exists():
            yield sitemap.name, IN_SITEMAP.sub("", sitemap.read_text("utf-8"))

    def _folders_settings(self) -> dict[str, Path]:
        """Such as `.meta.yml` and `.nav.yml`."""
        settings = self.edition.settings
        return {
            prefix + path.relative_to(folder).as_posix(): path
            for prefix, folder in (("", settings.docs), (f"{LESSONS}/", settings.lessons))
            for path in folder.rglob(".*.yml")
        }

    def _converted(self, variant: Page) -> str:
        name = _stand_ins(self.edition.pages[variant.uri])[variant.text]
        parts = self._generated(name)
        assert parts, "it stands beside its page"
        return parts[1]

    def _generated(self, uri: str) -> tuple[str, str, str] | None:
        """A page's HTML: before the article, the article, and after it."""
        path = self.root / "site" / self._file(uri)
        before, found, rest = (path.read_text("utf-8") if path.exists() else "").partition(START)
        article, _, after = rest.partition(END)
        return (before, article, after) if found else None

    def _file(self, uri: str) -> str:
        url = unquote(self.edition.links.url(uri))
        return url if url.endswith(".html") else f"{url}index.html"

    def _configuration(self, project: Project, first: Edition) -> dict[str, Any]:
        edition, up, config = self.edition, self.finisher.up, project.config
        written = without_plugin(project, edition, first)
        for key in ("hooks", "watch", "exclude_docs", "draft_docs"):
            written.pop(key, None)
        folder = folder_of(edition.language, self.finisher.languages)
        written |= {
            "docs_dir": "docs",
            "site_dir": "site",
            "site_url": config.site_url and f"{config.site_url.rstrip('/')}/{folder}",
            "nav": self._with_titles(written["nav"]),
            "extra_css": [up + edition.assets.stylesheet, *config.extra_css],
            "extra_javascript": [up + edition.assets.script, *written.get("extra_javascript", [])],
        }
        if config.nav is None and neighbours.navigation_files(config):
            del written["nav"]
        written["theme"] = {"variant": "classic", **written["theme"]}
        written["theme"]["custom_dir"] = config.theme.custom_dir
        written["markdown_extensions"][in_zensical.__name__] = {}
        plugins = written["plugins"]
        plugins.pop("minify", None)  # it would take out the marks
        separator = plugins.get("search", {}).get("separator") or SEPARATOR
        plugins["search"] = {"enabled": "search" in plugins, "separator": separator}
        return written

    def _with_titles(self, entry: Any, is_named: bool = False) -> Any:
        """A lesson is named by its heading, wherever that stands."""
        if isinstance(entry, list):
            return [self._with_titles(each) for each in entry]
        if isinstance(entry, dict):
            return {title: self._with_titles(each, True) for title, each in entry.items()}
        page = self.edition.pages.get(entry)
        return {escape(page.title): entry} if page and page.is_lesson and not is_named else entry


def _markdown(page: Page, text: str) -> bytes:
    return neighbours.for_macros(page, text).encode()


def _stand_ins(page: Page) -> dict[str, str]:
    """By its text, the page that has Zensical convert a variant. Many share one."""
    stem = page.uri.removesuffix(".md")
    return {each.text: f"{stem}{VARIANT}{each.variant}.md" for each in page.variants}


def _unlisted(text: str) -> str:
    body, meta = get_data(text)
    front = yaml.safe_dump(meta | {"search": {"exclude": True}}, allow_unicode=True)
    return f"---\n{front}---\n{body}"


def _plugins_files(plugins: dict[str, dict[str, Any]], edition: Edition) -> Iterator[str]:
    """What the macros plugin reads. Zensical looks for it in its own project."""
    if (options := plugins.get("macros")) is None:
        return
    module, data = options.get("module_name", "main"), options.get("include_yaml", [])
    named = [
        name for each in data for name in (each.values() if isinstance(each, dict) else [each])
    ]
    for name in (module, f"{module}.py", options.get("include_dir", "docs"), *named):
        inside = Path(name).parts[:1] not in ((), ("docs",), ("..",), ("/",))
        if inside and (edition.settings.folder / name).exists():
            yield name
