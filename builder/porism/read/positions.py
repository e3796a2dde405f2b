"""A plugin that keeps track of where things are, since markdown-it keeps only lines.

Each inline token gets `meta["start"]`, the offset in the file at which its content starts. Each
link, image and piece of code gets `meta["extent"]`, where it lies in that content. A `Cursor` turns
the second into offsets in the file.
"""

import re
from itertools import pairwise

from markdown_it import MarkdownIt, rules_inline
from markdown_it.helpers import parseLinkDestination, parseLinkLabel
from markdown_it.parser_inline import RuleFuncInlineType
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from porism.model.patterns import lazy_regex
from porism.read.cursor import Cursor
from porism.read.reading import reading_in

_DEFINED_LABEL = lazy_regex(r"(?:\\.|[^\\\]])*\]:", re.S)
_GAP = lazy_regex(r"[ \t]*(?:\n[ \t>]*)?")


def positions_plugin(md: MarkdownIt) -> None:
    md.options["store_labels"] = True  # which leads from a link to its definition
    md.core.ruler.after("block", "positions", _note_starts)
    md.inline.ruler.at("backticks", noting_extent("`", rules_inline.backtick))
    md.inline.ruler.at("link", noting_extent("[", rules_inline.link))
    md.inline.ruler.at("image", noting_extent("!", rules_inline.image))
    md.inline.ruler.at("autolink", noting_extent("<", rules_inline.autolink))


def _note_starts(state: StateCore) -> None:
    scan, lines = reading_in(state.env).scan, state.src.split("\n")
    in_row = 0
    for opening, token in pairwise(state.tokens):
        if token.type == "tr_open" and token.map:
            in_row = scan.starts[token.map[0]]
        elif token.type == "inline" and opening.tag in ("th", "td"):
            token.meta["start"] = in_row
            in_row = Cursor(scan, token.content, in_row).past(len(token.content))
        elif token.type == "inline" and token.map:
            column = lines[token.map[0]].rfind(token.content.partition("\n")[0])
            token.meta["start"] = scan.starts[token.map[0]] + column


def noting_extent(mark: str, rule: RuleFuncInlineType) -> RuleFuncInlineType:
    def noting(state: StateInline, silent: bool) -> bool:
        start = state.pos
        if state.src[start] != mark:
            return False
        count = len(state.tokens)
        if not rule(state, silent):
            return False
        # The first new token may be the text that came before.
        if token := next((t for t in state.tokens[count : count + 2] if t.type != "text"), None):
            token.meta["extent"] = start, state.pos
            if token.type == "link_open":
                token.meta["label_end"] = parseLinkLabel(state, start, True)
        return True

    return noting


def address_of(link: Token, cursor: Cursor, env: EnvType) -> tuple[int, int]:
    """The span of a link's address. The cursor must not be past the link's text."""
    scan = reading_in(env).scan
    if link.markup == "autolink":
        start, end = link.meta["extent"]
        return cursor.past(start + 1), cursor.past(end - 1)
    if label := link.meta.get("label"):
        line = env["references"][label]["map"][0]
        start = _end(_DEFINED_LABEL, scan.text, scan.starts[line])
    else:
        start = cursor.past(link.meta["label_end"] + len("]("))
    start = _end(_GAP, scan.text, start)
    return start, max(start, parseLinkDestination(scan.text, start, len(scan.text)).pos)


def _end(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start
