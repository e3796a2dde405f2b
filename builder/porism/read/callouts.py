"""A plugin for callouts: Material's `!!! note` and `??? note`, and a quote that opens `[!note]`.

markdown-it's own alerts have five kinds, no title and no fold. Obsidian's have all three.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin

from porism.model.patterns import lazy_regex
from porism.read.reading import reading_in

_QUOTED = lazy_regex(
    r"(?P<opener>\[!(?P<kind>[\w-]+)(?:\|[^\]\n]*)?\](?P<fold>[+-]?))(?=\s|$)"
    r"[ \t]*(?P<title>.*)\n?[ \t]*(?P<rest>(?s:.*))"
)
_MARKUP = {"": "!!!", "-": "???", "+": "???+"}
_TAB = lazy_regex(r'(?m)^([ \t]*)===[+!]?(?= +")')
_DEFINITION = lazy_regex(r"(?m)^([ \t]*):(?=[ \t])")


def callouts_plugin(md: MarkdownIt) -> None:
    md.use(admon_plugin)
    md.block.ruler.before("code", "more_of_callout", _more)
    md.core.ruler.before("block", "host_blocks", _host_blocks)
    md.core.ruler.after("block", "quoted_callouts", _from_quotes)


def _host_blocks(state: StateCore) -> None:
    """The host also indents the text of tabs and definitions. Only their links are read here."""
    if reading_in(state.env).scan.is_hosted:
        state.src = _TAB.sub(lambda tab: tab[1] + "???+"[: len(tab[0]) - len(tab[1])], state.src)
        state.src = _DEFINITION.sub(r"\1-", state.src)


def _more(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """The plugin ends a callout at two blank lines, and Material does not."""
    last = state.tokens[-1] if state.tokens else None
    if not (last and last.type == "admonition_close" and state.is_code_block(line)):
        return False
    opening = next(t for t in reversed(state.tokens) if t.level == last.level and t.nesting == 1)
    state.tokens.pop()
    state.level += 1
    state.blkIndent += 4
    state.md.block.tokenize(state, line, end)
    state.blkIndent -= 4
    state.push("admonition_close", "div", -1)
    assert opening.map
    opening.map[1] = state.line
    return True


def _from_quotes(state: StateCore) -> None:
    if "[!" not in state.src:
        return
    tokens, position = list[Token](), 0
    is_callout: list[bool] = []  # of each quote that is open
    while position < len(state.tokens):
        token = state.tokens[position]
        tokens.append(token)
        position += 1
        if token.type == "blockquote_open":
            paragraph = state.tokens[position : position + 3]
            found = paragraph[0].type == "paragraph_open" and _QUOTED.match(paragraph[1].content)
            is_callout.append(bool(found))
            if found:
                tokens += _opened(token, found, paragraph)
                position += 3
        elif token.type == "blockquote_close" and is_callout.pop():
            token.type = "admonition_close"
    state.tokens[:] = tokens


def _opened(quote: Token, found: re.Match[str], paragraph: list[Token]) -> list[Token]:
    """Makes the quote a callout. Gives its title, and what is left of its first paragraph."""
    quote.type, quote.markup = "admonition_open", _MARKUP[found["fold"]]
    quote.meta.update(tag=found["kind"].lower(), opener=found["opener"])
    opening, inline, _ = paragraph
    assert inline.map
    (first, last), level = inline.map, opening.level
    title = [
        Token("admonition_title_open", "p", 1, map=[first, first + 1], level=level),
        Token("inline", "", 0, map=[first, first + 1], level=level + 1, content=found["title"]),
        Token("admonition_title_close", "p", -1, level=level),
    ]
    opening.map = inline.map = [first + 1, last]
    inline.content = found["rest"]
    return (title if found["title"] else []) + (paragraph if found["rest"] else [])
