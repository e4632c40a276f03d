"""What one page says to the loader: each block's root element, and hints for the head."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from splitlab.assets.packs import compact_json
from splitlab.drawing.markup import escape, tag
from splitlab.ui.widget import Widget
from splitlab.words import say

# The JavaScript bundle that must be loaded before a widget with this module starts.
SCRIPTS = {"splitlab.browser.bridges.exercise": "editor"}
RUNTIME = Path(__file__).parent.parent / "static" / "runtime"


@dataclass(frozen=True)
class Needs:
    """Paths below the assets' folder. PyScript's are listed by their plain file names."""

    pyscript: dict[str, str]
    micropython: str
    wasm: str
    core: str
    code: tuple[str, ...]  # the opening blocks' pack, and any for the rest
    opening: frozenset[str]  # the modules that the first of those holds
    scripts: dict[str, str]

    def runtime(self) -> dict[str, object]:
        """What the loader needs to start Python."""
        return {
            "pyscript": [self.pyscript["core.js"], *_plugins(self.pyscript)],
            "micropython": self.micropython,
            "wasm": self.wasm,
            "core": self.core,
        }


@dataclass(frozen=True)
class PageAssets:
    course: str
    key: str
    folder: str
    needs: Needs | None  # None on a page without blocks

    def wrap(
        self,
        widget: Widget,
        revision: str,
        markup: str | None = None,
        more: dict[str, str | None] | None = None,
    ) -> str:
        """The whole block on one line, which Markdown leaves alone.

        `revision` changes when saved work may no longer fit. `markup` is the widget's first
        drawing, if the caller has it already, and `more` holds further attributes.
        """
        if markup is None:
            markup = widget.layout(widget.parts())
        attributes = {
            **widget.attributes(),
            "id": widget.id,
            "data-splitlab": widget.kind,
            "data-state": "static",
            "data-course": self.course,
            "data-page": self.key,
            "data-revision": revision,
            **(more or {}),
        }
        opening = " ".join(f'{k}="{escape(v)}"' for k, v in attributes.items() if v is not None)
        opening += f" data-load='{quoted(self._load(widget))}' data-spec='{quoted(widget.spec)}'"
        block = f"<splitlab-block {opening}>{markup}{_notices()}</splitlab-block>"
        return _figure(block)

    def head(self, to_root: str) -> str:
        """Starts fetching Python. A page works without this, only later. The blocks' own code is
        left to the loader, so that it comes while Python starts and does not hold that up."""
        if self.needs is None:
            return ""
        needs, folder = self.needs, escape(to_root + self.folder)
        data = [needs.wasm, needs.core]
        scripts = [*needs.pyscript.values(), needs.micropython]
        later = [needs.scripts[name] for user, name in SCRIPTS.items() if user in needs.opening]
        return "".join(
            [f'<link rel="preload" as="fetch" crossorigin href="{folder}{n}">' for n in data]
            + [f'<link rel="modulepreload" href="{folder}{name}">' for name in scripts]
            + [f'<link rel="modulepreload" fetchpriority="low" href="{folder}{n}">' for n in later]
        )

    def _load(self, widget: Widget) -> dict[str, object]:
        if self.needs is None:
            raise ValueError("Give `SiteAssets.page` all of the page's widgets.")
        scripts = [SCRIPTS[module] for module in widget.modules() if module in SCRIPTS]
        return {
            **self.needs.runtime(),
            "code": self.needs.code[: 1 if self.needs.opening >= set(widget.modules()) else None],
            "scripts": {name: self.needs.scripts[name] for name in scripts},
            "failures": _failures(),
        }


@cache
def search_script() -> str:
    """For the head of a page with the theme's search. It must run before the theme's script."""
    return f"<script>{(RUNTIME / 'search.js').read_text('utf-8').strip()}</script>"


def still_figure(name: str, markup: str) -> str:
    """A block that never comes alive."""
    return _figure(tag("div", markup, id=name, class_="sl-still"))


def off_slides(figure: str) -> str:
    """With the class that an author gives to anything else that presenting leaves out."""
    return figure.replace('class="sl-figure"', 'class="sl-figure no-slide"', 1)


def _figure(block: str) -> str:
    figure = f'<figure class="sl-figure" data-search-exclude="">{block}</figure>'
    return figure.replace("\n", "&#10;").replace("\r", "&#13;")


def _plugins(pyscript: dict[str, str]) -> list[str]:
    """PyScript imports these itself, but would hang if their download failed."""
    return [path for name, path in pyscript.items() if not name.startswith("core")]


def _failures() -> dict[str, str]:
    """The loader shows these when there is no Python to say them."""
    return {
        "disk": say("This stays a picture: the page was opened from disk, not from a web server."),
        "download": say("This stays a picture: a download failed. Reload the page to try again."),
        "type": say("This stays a picture: the server gives .js files the wrong type."),
        "browser": say("This stays a picture: the browser is too old, or WebAssembly is off."),
        "start": say("This stays a picture: Python could not start. Reload the page to try again."),
    }


def _notices() -> str:
    lines = (
        tag("div", class_="sl-toast")
        + tag("div", class_="sl-standing", role="status")
        + tag("div", class_="sl-failure", role="status", hidden=True)
    )
    return tag("div", lines, class_="sl-notices") + tag(
        "div", class_="sl-unseen sl-announcer", aria_live="polite", aria_atomic="true"
    )


def quoted(value: object) -> str:
    """JSON for a single-quoted attribute, where its many double quotes need no escaping.

    The escapes are JSON's own: a minifier reads `&amp;quot;` as `&quot;`, and leaves it so.
    """
    text = compact_json(value).replace("&", "\\u0026").replace("'", "\\u0027")
    return text.replace("<", "\\u003c").replace(">", "\\u003e")
