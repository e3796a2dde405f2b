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
from porism.read.reading import reading_in
from porism.read.scanner import CLOSE, OPEN, Scan

# Block parsing drops what opens a line, and a table's "\" before "|". The rest is as in the file.
_VERBATIM = lazy_regex(r"[^\s|][^\n|]*|\|")
_LETTER = lazy_regex(r"\S")  # for a text in which a comment may have stood anywhere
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


class Cursor:
    """Finds where the parts of a token's content are in the file. Ask for them in order."""

    def __init__(self, scan: Scan, content: str, start: int) -> None:
        self._scan, self._content = scan, content
        self._index, self._offset = 0, start

    def past(self, index: int) -> int:
        """The offset at which `content[:index]` ends."""
        content, text = self._content, self._scan.text
        if (close := content.rfind(CLOSE, self._index, index)) >= 0:
            marker = content[content.rfind(OPEN, 0, close) + 1 : close]
            self._index, self._offset = close + 1, self._scan.spans[int(marker)].end
        for run in (_LETTER if self._scan.comments else _VERBATIM).findall(
            content, self._index, index
        ):
            self._offset = text.find(run, self._offset) + len(run)
        self._index = index
        return self._offset

    def at(self, index: int) -> int:
        """The offset of `content[index]`."""
        if self._content[index] != OPEN:
            return self.past(index + 1) - 1
        marker = self._content[index + 1 : self._content.index(CLOSE, index)]
        return self._scan.spans[int(marker)].start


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
