"""The colours and the look of every picture, for the site's style sheet and for SVG files."""

from __future__ import annotations

# name: (light, dark). Classes take Okabe and Ito's colour-blind-safe palette, c0 to c7.
COLOURS = {
    "paper": ("#ffffff", "var(--md-default-bg-color)"),
    "ink": ("#1f1f27", "#e9e9f2"),
    "muted": ("#5c5b72", "#b0b0c6"),
    "line": ("#cfcde2", "#4b4c63"),
    "faint": ("#e3e1f1", "#393a4d"),
    "band": ("#f6f5fc", "#272936"),
    "edge": ("#b3b2c8", "#6b6c86"),
    "accent": ("#6d3df5", "#b39bff"),
    "accent-wash": ("#efe9ff", "#372f57"),
    "good": ("#14733f", "#6fd69b"),
    "bad": ("#b3261e", "#ff9a91"),
    "warn": ("#8a5a00", "#f2c260"),
    "c0": ("#d55e00", "#f5813a"),
    "c1": ("#0072b2", "#3d9fe0"),
    "c2": ("#009e73", "#1fbf92"),
    "c3": ("#cc79a7", "#dd8fba"),
    "c4": ("#e6b000", "#f0d040"),
    "c5": ("#56b4e9", "#a5dcfb"),
    "c6": ("#7a4a21", "#b98a5e"),
    "c7": ("#66666f", "#b4b4c0"),
}
# A page has at most eight classes, but a file can have more. These lie far from the others.
FURTHER_COLOURS = (
    "#7b2fa8", "#8fc31f", "#b0123c", "#14215e", "#ffa585", "#1d5c1d",
    "#f02bc8", "#5fdccb", "#8a8400", "#b3a3f5", "#151515", "#c2bba8",
)  # fmt: skip
CLASS_COLOURS = 8 + len(FURTHER_COLOURS)

# An element of class sl-k3 is in class 3's colour; its shapes paint with currentColor.
PICTURES = """
.sl-svg{font:12px "Helvetica Neue",Arial,"Liberation Sans","Noto Sans",sans-serif;
 fill:var(--sl-ink);color:var(--sl-accent)}
.sl-note{fill:var(--sl-muted)}
.sl-variable{font-size:14px;font-style:italic}
.sl-halo{paint-order:stroke;stroke:var(--sl-paper);stroke-width:3;stroke-linejoin:round}
.sl-solid{fill:currentColor}
.sl-frame{fill:none;stroke:var(--sl-line)}
.sl-marks{fill:currentColor;stroke:var(--sl-paper);stroke-width:2;paint-order:stroke}
.sl-hollow{fill:var(--sl-paper);stroke:currentColor;stroke-width:1.5}
.sl-cut{fill:none;stroke:var(--sl-muted);stroke-width:1.2}
.sl-best{fill:none;stroke:var(--sl-ink);stroke-width:2.4;stroke-dasharray:7 4}
.sl-rival{fill:none;stroke:var(--sl-muted);stroke-opacity:.7;stroke-dasharray:1.5 2.5}
.sl-pen{fill:none;stroke:currentColor;stroke-width:2}
.sl-ghost{stroke-dasharray:2 4}
.sl-ruler{stroke-width:1.5}
.sl-selected-region{stroke-width:5;stroke-opacity:.25}
.sl-lit-region{fill:currentColor;fill-opacity:.1}
.sl-bars{fill:var(--sl-line)}
.sl-pill{fill:var(--sl-ink)}
.sl-pill-text{fill:var(--sl-paper);text-anchor:middle}
.sl-edge{fill:none;stroke:var(--sl-edge);stroke-linejoin:round}
.sl-answer{fill:var(--sl-muted);font-size:11px;text-anchor:end}
.sl-card{fill:var(--sl-paper);stroke:var(--sl-line)}
.sl-word{fill:var(--sl-muted);font-size:11px;text-anchor:middle}
.sl-more{fill:var(--sl-accent)}
.sl-title{font-weight:700;text-anchor:middle}
.sl-alert{fill:var(--sl-warn)}
""" + "".join([".sl-k%d{color:var(--sl-c%d)}" % (k, k) for k in range(8)])

# On a dark page, a tint as faint as on paper loses its hue. A card's stays weak, under its text.
DARK_TINTS = (
    "path.sl-tint{opacity:.29}",
    "path.sl-pale{opacity:.18}",
    "rect.sl-tint{opacity:.2}",
    "rect.sl-pale{opacity:.14}",
)


def page_css() -> str:
    """Colours as CSS variables that follow Material's palette. Print is always light."""
    light, dark = [
        "".join(["--sl-%s:%s;" % (name, COLOURS[name][scheme]) for name in sorted(COLOURS)])
        for scheme in (0, 1)
    ]
    slate = 'body[data-md-color-scheme="slate"]'
    tints = "".join([slate + " " + rule for rule in DARK_TINTS])
    return "body{%s}@media screen{%s{%s}%s}" % (light, slate, dark, tints) + PICTURES
