"""A block's own texts, from Markdown to HTML.

In a course on data, `>50K`, `+`, `<NA>` and `2*3*4` mean themselves, though CommonMark reads a
quotation, a list, a tag and emphasis. Here they stay as they were typed.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_core import StateCore
    from markdown_it.token import Token

    BlockRule = Callable[[StateBlock, int, int, bool], bool]

# Nobody means a list, a quotation or a heading by a text of one line.
NEED_SEVERAL_LINES = ["blockquote", "code", "fence", "heading", "hr", "list", "reference"]
# In a longer text, a line or an item that is a comparison, or a sign and no more.
SIGN = re.compile(r">[=\d].*|> +[-−]?\.?\d\S*|[-+*>#]")

TAG = re.compile(r"<(?P<closing>/?)(?P<name>[a-z][^\s/<>]*)[^<>]*(?<!/)>", re.IGNORECASE)
NEVER_CLOSED = {"br", "col", "embed", "hr", "img", "input", "source", "track", "wbr"}
NEVER_CLOSED |= {"dd", "dt", "li", "p", "td", "th", "tr"}  # whose end HTML lets one leave out

FACTOR_END = re.compile(r"[A-Za-z\d)]")
FACTOR_START = re.compile(r"[A-Za-z\d(]")

# CommonMark wants a space beside **“this”**, which Chinese never has; a reference serves too.
IDEOGRAPH = "[\u3040-\u9fff\uac00-\ud7af]"
BESIDE_EMPHASIS = re.compile(rf"(`++).*?\1|(?<=\*){IDEOGRAPH}|{IDEOGRAPH}(?=\*)", re.DOTALL)


@lru_cache(maxsize=1024)  # a page's variants share most of their texts
def as_html(markdown: str) -> str:
    """A lone paragraph has no `<p>`, so that it fits in a label."""
    converter = _converter(one_line="\n" not in markdown.strip())
    html: str = converter.render(BESIDE_EMPHASIS.sub(_as_reference, markdown)).strip()
    lone = html.startswith("<p>") and html.endswith("</p>") and html.count("<p>") == 1
    return html[3:-4] if lone else html


def _as_reference(match: re.Match[str]) -> str:
    return match[0] if match[1] else f"&#{ord(match[0])};"


@cache
def _converter(one_line: bool) -> MarkdownIt:
    from markdown_it import MarkdownIt, rules_block

    converter = MarkdownIt("commonmark").enable("table")
    for name, rule, interrupts in (
        ("blockquote", rules_block.blockquote, ["paragraph", "reference", "blockquote", "list"]),
        ("list", rules_block.list_block, ["paragraph", "reference", "blockquote"]),
        ("heading", rules_block.heading, ["paragraph", "reference", "blockquote"]),
    ):
        converter.block.ruler.at(name, _unless_sign(rule), {"alt": interrupts})
    converter.core.ruler.push("unpaired_tags", _keep_unpaired_tags)
    converter.core.ruler.push("products", _keep_products)
    return converter.disable(NEED_SEVERAL_LINES) if one_line else converter


def _unless_sign(rule: BlockRule) -> BlockRule:
    def guarded(state: StateBlock, first: int, last: int, silent: bool) -> bool:
        line = state.src[state.bMarks[first] + state.tShift[first] : state.eMarks[first]]
        return not SIGN.fullmatch(line.rstrip()) and rule(state, first, last, silent)

    return guarded


def _keep_unpaired_tags(state: StateCore) -> None:
    """`<NA>`, and the middle of `x<y and y>z`, open an element that nothing closes."""
    closed = {tag["name"].lower() for tag in TAG.finditer(state.src) if tag["closing"]}
    for token in (token for block in state.tokens for token in block.children or [block]):
        tag = token.type in ("html_inline", "html_block") and TAG.fullmatch(token.content.strip())
        if tag and tag["name"].lower() not in closed | NEVER_CLOSED:
            token.type = "text"


def _keep_products(state: StateCore) -> None:
    """In `0.5*1 + 0.5*0`, both stars stand between two factors."""
    for tokens in (block.children for block in state.tokens if block.children):
        opened: list[int] = []
        for at, token in enumerate(tokens):
            if token.markup not in ("*", "**"):
                continue
            if token.nesting > 0:
                opened.append(at)
            elif token.nesting < 0 and _multiply(tokens, start := opened.pop(), at):
                for star in (tokens[start], token):
                    star.type, star.content = "text", star.markup


def _multiply(tokens: list[Token], start: int, end: int) -> bool:
    """Not so in `un*believ*able`, which is one word."""
    before = tokens[start - 1].content[-1:] if start else ""
    inside = "".join(token.content for token in tokens[start:end])
    after = tokens[end + 1].content[:1] if end + 1 < len(tokens) else ""
    is_word = len(inside) > 1 and (before + inside + after).isalpha()
    return bool(FACTOR_END.match(before) and FACTOR_START.match(after)) and not is_word
