"""What presenting adds to a site: a pack that is fetched when asked for, and a lesson's button."""

from __future__ import annotations

from pathlib import Path

import rcssmin

from splitlab.assets.page import Needs, quoted
from splitlab.drawing.markup import escape, tag
from splitlab.drawing.style import page_css
from splitlab.words import say

MODULE = "splitlab.browser.lecture.lecture"
SLIDE_SHEET = "slide.css"  # a kind of block may have one, which the site's style sheet leaves out
PACKAGE = Path(__file__).parent.parent


def styles() -> dict[str, str]:
    """They travel in the pack, so that no slide is ever seen without them."""
    folder = PACKAGE / "browser" / "lecture"
    sheets = [folder / "stage.css", *sorted((PACKAGE / "blocks").rglob(SLIDE_SHEET))]
    return {
        "stage": rcssmin.cssmin("".join(sheet.read_text("utf-8") for sheet in sheets)),
        "notes": rcssmin.cssmin(page_css() + (folder / "notes.css").read_text("utf-8")),
    }


def present_button(needs: Needs) -> str:
    """One line of HTML, for engine/web/present.js."""
    failures = {
        "disk": say("Presenting needs a web server, and this page was opened from disk."),
        "start": say("Presenting could not start. Reload the page to try again."),
    }
    load = {**needs.runtime(), "code": needs.code, "failures": failures}
    content = tag("span", role="status") + tag("button", escape(say("Present")), type="button")
    attributes = f"data-search-exclude=\"\" data-load='{quoted(load)}'"
    return f"<splitlab-present {attributes}>{content}</splitlab-present>"
