"""Where the page that holds one block alone stands, and the HTML that puts it into another."""

from __future__ import annotations

from splitlab.drawing.markup import tag

ENDING = ".embed.html"
SPARE_HEIGHT = 110  # pixels, for the line below the block, and for a phone's further lines


def address(page: str, block: str) -> str:
    """Beside the block's own page, so that the links in its texts hold on both."""
    if page.endswith(ENDING):
        return page
    folder, slash, name = page.rpartition("/")
    stem = name[: -len(".html")] if name.endswith(".html") else name
    return folder + slash + ("" if stem in ("", "index") else stem + ".") + block + ENDING


def iframe(source: str, title: str, size: tuple[int, int]) -> str:
    """No wider than the block is now, as a wider one would be taller too."""
    return tag(
        "iframe",
        src=source,
        title=title,
        width="100%",
        height=size[1] + SPARE_HEIGHT,
        style="border:0;max-width:%dpx" % size[0],
        allow="clipboard-write; fullscreen",
    )
