"""Where a page's variants stand, and the bar by which `web/variants.js` leads to the right one."""

from __future__ import annotations

import json

from splitlab.course.edition import Edition
from splitlab.course.prose.templating import from_html_template
from splitlab.course.translation.catalogues import speaking
from splitlab.words import say


def variant_address(url: str, variant: object) -> str:
    """Beside the page at `url`, so that every relative link holds on both."""
    return (url if url.endswith("/") else url.removesuffix("html")) + f"variant-{variant}.html"


def variant_bar(edition: Edition, uri: str, variant: int, address: str) -> str:
    """One line of HTML. Variant 0 is the page that leads to them. `address` has `{}` for each."""
    entry = edition.pages[uri]
    key, count = uri.removesuffix(".md"), len(entry.variants)
    with speaking(edition.catalogue):
        words = {
            "opening": say("Opening your variant…"),
            "choose": say("Choose the variant that you were given:"),
            "unknown": say("Variant {k} of {n}.", k=variant, n=count),
            "marked": say("Variant {k} is yours, and is marked.", k=variant),
            "several": say(
                "Variant {k} is one of yours. The one with most marks counts.", k=variant
            ),
            "practice": say("Variant {k} is for practice, and is not marked.", k=variant),
            "own": say("Back to my variant"),
            "other": say("My other variant"),
            "another": say("Practise on another"),
        }
    words["signature"] = (entry.variants[variant - 1] if variant else entry).signature
    pages = json.dumps([key, *edition.former_names.of_page(key)])
    html = from_html_template(
        "variants", pages=pages, count=count, address=address, variant=variant, **words
    )
    return html.replace("\n", "")
