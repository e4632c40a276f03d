"""How wide text will be, judged without a font, and how to make it fit."""

from __future__ import annotations

from splitlab.trees.export import printable

NARROW = " .,:;!|'()[]/-ijlrtfI"
WIDE = "mwMW@%…"


def text_width(text: str, size: int = 12) -> int:
    """In pixels, erring on the wide side for a bold sans-serif."""
    hundredths = 0
    for character in text:
        if character in NARROW:
            hundredths += 38
        elif character in WIDE or character >= "\u2e80":  # from here on, Chinese and its kin
            hundredths += 102 if character < "\U0001f000" else 130
        elif "A" <= character <= "Z" or "\u0100" <= character < "\u2200":
            hundredths += 78
        else:
            hundredths += 62
    return hundredths * size // 100 + 1


def shortened(text: str, width: int, size: int = 12) -> str:
    """One line of at most this width."""
    return wrapped(text, width, 1, size)[0]


def wrapped(text: str, width: int, most_lines: int, size: int = 12) -> list[str]:
    """Lines of at most this width, broken between words where possible. "…" marks a loss."""
    rest = printable(" ".join(text[: width * most_lines].split()))
    lines: list[str] = []
    while text_width(rest, size) > width:
        fitting = 1
        while text_width(rest[: fitting + 1] + "…", size) <= width:
            fitting += 1
        if len(lines) + 1 == most_lines:
            return lines + [rest[:fitting].rstrip() + "…"]
        gap = max([place for place in range(fitting) if rest[place] in " _-"] or [0])
        end = gap + 1 if gap > fitting // 3 else fitting
        lines.append(rest[:end].rstrip())
        rest = rest[end:].lstrip()
    return lines + [rest]
