"""Keeps jieba quiet, which the theme's search imports to cut Chinese into words."""

from __future__ import annotations

import logging
import re
import warnings

from splitlab.course.edition import Edition

CHINESE = re.compile(r"[\u4e00-\u9fff]")


def import_jieba_quietly() -> None:
    """Its source draws warnings as Python compiles it. This helps only if it comes first."""
    with warnings.catch_warnings(action="ignore"):
        import jieba

    jieba.setLogLevel(logging.INFO)  # or it chatters as it loads its dictionary


def load_dictionary(editions: list[Edition]) -> None:
    """If the search will need it. That takes most of a second."""
    import jieba

    if any(CHINESE.search(m.script.text) for edition in editions for m in edition.makers.values()):
        jieba.initialize()
