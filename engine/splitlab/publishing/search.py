"""Helps the theme's search to find what students ask for."""

from __future__ import annotations

import re
from html import unescape

from mkdocs.config.defaults import MkDocsConfig

from splitlab.publishing import neighbours

# The theme's own leave brackets and quotes on a word, which then cannot be found.
SEPARATOR = r'[\s\u200b\u3000\-,:!?()\[\]"“”‘—…·、。，．？！；：（）《》「」【】]+'
TERM = re.compile(r'<dt((?: [\w-]+="[^"]*")*? id="[^"]*"[^>]*)>(.*?)</dt>', re.DOTALL)
TERM_AS_HEADING = re.compile(
    r'<h6 data-term=""([^>]*)>(.*?)(?:<i data-term="">.*?</i>)?</h6>(?:<p data-term="">.*?</p>)?',
    re.DOTALL,
)
OTHER_FORMS = re.compile(r' data-also="([^"]*)"')
SHORT_CHINESE_WORD = re.compile(r"(?<![\u4e00-\u9fff])[\u4e00-\u9fff]{2,3}(?![\u4e00-\u9fff])")


def configure_search(config: MkDocsConfig) -> None:
    """Before the search reads its options. The author's own settings win."""
    for plugin in neighbours.plugins_from(config, neighbours.SEARCH):
        plugin.config.separator = plugin.config.separator or SEPARATOR
        if plugin.config.pipeline is None and str(config.theme.get("language")).startswith("zh"):
            # The theme would index "bagging" as "bag", but look it up whole.
            plugin.config.pipeline = ["stopWordFilter"]


def terms_as_headings(html: str, repeated: bool = False) -> str:
    """The search starts a result at each heading, and ranks its words above those of the text.
    A defined term with an anchor deserves the same. It is `repeated` before its definition for
    Zensical, which settles a tie between headings by the text below them."""

    def heading(term: re.Match[str]) -> str:
        forms = OTHER_FORMS.search(term[1])
        also = f'<i data-term=""> · {forms[1]}</i>' if forms else ""
        again = f'<p data-term="">{term[2]}:</p>' if repeated else ""
        return f'<h6 data-term=""{term[1]}>{term[2]}{also}</h6>{again}'

    return TERM.sub(heading, html)


def headings_as_terms(html: str) -> str:
    return TERM_AS_HEADING.sub(r"<dt\1>\2</dt>", html)


def keep_terms_whole(html: str) -> None:
    """jieba cuts a word that it does not know in one way here and in another there.
    A longer term is a compound, whose parts must be found too."""
    for _, term in TERM.findall(html):
        for word in SHORT_CHINESE_WORD.findall(unescape(term)):
            import jieba

            jieba.add_word(word)
