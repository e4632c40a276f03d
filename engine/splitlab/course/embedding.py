"""For each block, a page that holds it alone, for an `<iframe>` in another site."""

from __future__ import annotations

from collections.abc import Iterator
from urllib.parse import unquote

from splitlab.course.edition import Edition
from splitlab.course.page import PLACE, Page
from splitlab.course.prose.templating import from_html_template
from splitlab.course.translation.catalogues import speaking
from splitlab.ui.embedding import address
from splitlab.words import say


def embedded_pages(
    edition: Edition, page: Page, up: str = "", url: str = ""
) -> Iterator[tuple[str, str]]:
    """Each one's path in its language's site, and its HTML. `up` leads from there to the assets.
    A variant gives its own `url`."""
    if page.assets is None:
        return
    url = url or edition.links.url(page.uri)
    root = edition.links.to_root(page.uri) + up
    with speaking(edition.catalogue):
        builds_on = say("What this builds on")
    around = {
        "builds_on": builds_on,
        "language": edition.language,
        "title": page.title,
        "course": edition.catalogue.get(edition.settings.name, edition.settings.name),
        "stylesheet": root + edition.assets.stylesheet,
        "script": root + edition.assets.script,
        "preloads": page.assets.head(root),
        "lesson": "./" + url.rpartition("/")[2],
    }
    for name in PLACE.findall(page.text):  # not those that an `{% if %}` took out
        if name in page.embeddable:
            figures = [page.figures[each] for each in (*page.embeddable[name], name)]
            html = from_html_template("embedded", name=name, figures=figures, **around)
            yield address(unquote(url), name), html
