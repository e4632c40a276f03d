"""Leads from the former address of a page or a block to the present one, share links and all."""

from __future__ import annotations

import json
from collections.abc import Iterator
from urllib.parse import quote, unquote

from splitlab.course.former_names import FormerNames
from splitlab.course.prose.links import Links
from splitlab.drawing.markup import escape, tag
from splitlab.ui.embedding import address

# The fragment is a block's id, or a share link with the id inside. A server never sees it.
FORWARD = (
    "((moves, otherwise) => { "
    "const [, mark, id, rest] = /^(#splitlab=\\d+\\.|#?)([^.]*)(.*)/.exec(location.hash); "
    "const to = new Map(moves).get(id); "
    "if (to) location.replace(to[0] + location.search + mark + to[1] + rest); "
    "else if (otherwise) location.replace(otherwise + location.search + location.hash); "
    "})(%s, %s)"
)
PAGE = (
    '<!doctype html><html><meta charset="utf-8"><meta name="robots" content="noindex">'
    '<title>{title}</title><link rel="canonical" href="{url}">{script}'
    '<noscript><meta http-equiv="refresh" content="0; url={url}"></noscript>'
    '<a href="{url}">{title}</a></html>\n'
)


def forwarding(names: FormerNames, links: Links, key: str) -> str:
    """For a page that is still there: a script, if any block has left it or been renamed."""
    moves = _moves(names, links, key)
    return f"\n\n{_script(moves, '')}\n" if moves else ""


def redirect_pages(
    names: FormerNames, links: Links, titles: dict[str, str]
) -> Iterator[tuple[str, str]]:
    """Each one's path in its language's site, and its HTML. `titles` are by the page's key."""
    taken = {_file(links.url(uri)) for uri in links.here}
    for old, key in names.pages.items():
        url, path = links.between(f"{old}.md", f"{key}.md"), _file(links.url(f"{old}.md"))
        if path not in taken:
            yield path, _page(url, titles[key], _moves(names, links, old))
    for (old, old_id), (key, name) in names.blocks.items():  # for iframes in other sites
        if (old, old_id) in names.inherited:
            continue
        url = address(links.between(f"{old}.md", f"{key}.md"), name)
        path = address(unquote(links.url(f"{old}.md")), old_id)
        yield path, _page(url, titles[key], [[quote(old_id), [url, quote(name)]]])


def _moves(names: FormerNames, links: Links, page: str) -> list[object]:
    return [
        [quote(old_id), [links.between(f"{page}.md", f"{key}.md"), quote(name)]]
        for (old, old_id), (key, name) in sorted(names.blocks.items())
        if old == page
    ]


def _page(url: str, title: str, moves: list[object]) -> str:
    return PAGE.format(url=escape(url), title=escape(title), script=_script(moves, url))


def _script(moves: list[object], otherwise: str) -> str:
    """Everything in it is percent-encoded, so nothing can end the script."""
    return tag("script", FORWARD % (json.dumps(moves), json.dumps(otherwise)))


def _file(url: str) -> str:
    return unquote(url if url.endswith(".html") else f"{url}index.html")
