"""Helps the theme's search to find what students ask for."""

from __future__ import annotations

import re
from html import unescape
from textwrap import dedent

from mkdocs.config.defaults import MkDocsConfig

from splitlab.course.prose import maths
from splitlab.publishing import neighbours
from splitlab.publishing.formula_text import LEFT_OUT, on_one_line

# The theme's own leave brackets and quotes on a word, which then cannot be found.
SEPARATOR = r'[\s\u200b\u3000\-,:!?()\[\]"“”‘—…·、。，．？！；：（）《》「」【】]+'
TERM = re.compile(r'<dt((?: [\w-]+="[^"]*")*? id="[^"]*"[^>]*)>(.*?)</dt>', re.DOTALL)
TERM_AS_HEADING = re.compile(
    r'<h6 data-term=""([^>]*)>(.*?)(?:<i data-term="">.*?</i>)?</h6>(?:<p data-term="">.*?</p>)?',
    re.DOTALL,
)
OTHER_FORMS = re.compile(r' data-also="([^"]*)"')
MATHML = re.compile(r"<math\b.*?</math>", re.DOTALL)
TEX = re.compile(r'<(span|div) class="arithmatex">([^<]*)</\1>')
LISTING = re.compile(r"<pre\b.*?</pre>", re.DOTALL)
# A key with its value or its entries, or what only a page's source holds.
SOURCE = re.compile(r"(?m)^(?:- )?[\w-]+:(?: +\S|\n *(?:- |[\w-]+:))|^ *```|\$\$|\\frac\b")
UNREAD = ' data-search-exclude="" data-unread=""'
ADDED = re.compile(  # Zensical takes its own attribute off
    r'<span hidden="" data-stand-in="">.*?</span>|(?: data-search-exclude="")? data-unread=""'
)
SHORT_CHINESE_WORD = re.compile(r"(?<![\u4e00-\u9fff])[\u4e00-\u9fff]{2,3}(?![\u4e00-\u9fff])")


def configure_search(config: MkDocsConfig) -> None:
    """Before the search reads its options. The author's own settings win."""
    for plugin in neighbours.plugins_from(config, neighbours.SEARCH):
        plugin.config.separator = plugin.config.separator or SEPARATOR
        if plugin.config.pipeline is None and str(config.theme.get("language")).startswith("zh"):
            # The theme would index "bagging" as "bag", but look it up whole.
            plugin.config.pipeline = ["stopWordFilter"]


def for_the_index(html: str, repeated: bool = False) -> str:
    """An article as the search should read it. `for_the_reader` undoes this."""
    html = LISTING.sub(_without_source, html)
    html = MATHML.sub(lambda found: _read_as(found[0], on_one_line(found[0])), html)
    html = TEX.sub(lambda found: _read_as(found[0], _tex_on_one_line(found[2])), html)
    return _terms_as_headings(html, repeated)


def for_the_reader(html: str) -> str:
    html = TERM_AS_HEADING.sub(r"<dt\1>\2</dt>", html)
    return ADDED.sub("", html)


def _without_source(listing: re.Match[str]) -> str:
    """A program's names are worth finding. YAML is told of in the sentences around it."""
    text = dedent(unescape(re.sub(r"<[^>]*>", "", listing[0])))
    return _unread(listing[0]) if SOURCE.search(text) else listing[0]


def _tex_on_one_line(formula: str) -> str:
    latex = unescape(formula).strip()
    latex = latex[2:-2] if latex.startswith(("\\(", "\\[")) else latex
    try:
        return on_one_line(maths.render(f"$${latex}$$"))
    except ValueError:  # MathJax knows more commands
        return LEFT_OUT


def _read_as(element: str, text: str) -> str:
    return f'{_unread(element)}<span hidden="" data-stand-in="">{text}</span>'


def _unread(element: str) -> str:
    return element.replace(">", f"{UNREAD}>", 1)


def _terms_as_headings(html: str, repeated: bool) -> str:
    """The search starts a result at each heading, and ranks its words above those of the text.
    A defined term with an anchor deserves the same. It is `repeated` before its definition for
    Zensical, which settles a tie between headings by the text below them."""

    def heading(term: re.Match[str]) -> str:
        forms = OTHER_FORMS.search(term[1])
        also = f'<i data-term=""> · {forms[1]}</i>' if forms else ""
        again = f'<p data-term="">{term[2]}:</p>' if repeated else ""
        return f'<h6 data-term=""{term[1]}>{term[2]}{also}</h6>{again}'

    return TERM.sub(heading, html)


def keep_terms_whole(html: str) -> None:
    """jieba cuts a word that it does not know in one way here and in another there.
    A longer term is a compound, whose parts must be found too."""
    for _, term in TERM.findall(html):
        for word in SHORT_CHINESE_WORD.findall(unescape(term)):
            import jieba

            jieba.add_word(word)
