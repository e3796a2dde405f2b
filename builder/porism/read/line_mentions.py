"""A plugin for mentions of pseudocode: "line 3", "lines 2–4", "line 3 of [[alg-a]]"."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import TYPE_CHECKING

from porism.model.patterns import lazy_regex
from porism.read.cursor import Cursor
from porism.read.fences import language_of
from porism.read.reading import reading_in
from porism.read.scanner import Scan, Span
from porism.read.tags import LINE

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_core import StateCore
    from markdown_it.token import Token

_NUMBER = r"\d{1,4}(?![.,]?\d|\w)"
_JOIN = r"(?:\s*(?:--|[,–-])\s*(?:(?:and|or)\s+)?|\s+(?:and|or|to|through|und|bis|et|à|y|a)\s+)"
_MENTION = lazy_regex(
    rf"(?P<lines>{LINE}{_NUMBER}(?:{_JOIN}{_NUMBER}){{0,50}})"
    r"(?=(?:\s+(?:of|in|von|de)\s+(?:\x0e(?P<span>\d+)\x0f|(?P<words>(?s:.){0,20})))?)"
)
# The owner comes first: "[[alg-a]] 的第 2–4 行". In "矩阵的第 2 行" it is a row.
_IN_CHINESE = lazy_regex(
    r"(?:\x0e(?P<span>\d+)\x0f\s*(?:中的|[的中])?\s*|(?P<words>[^\W\d]{1,4}[的中]|矩阵|表))?"
    r"(?P<lines>第\s*\d{1,4}(?:\s*[–、至到和-]\s*\d{1,4}){0,50}\s*行)"
)
_NAME = lazy_regex(rf"(?:{LINE}|第\s*)?(\d+)(?:\s*行)?")
_OWN = lazy_regex(r"(?i)algorit|pseudoc|procedure|loop|算法|循环")


def line_anchor(fence: int, number: int) -> str:
    """`fence` is its place among the text's pseudocode fences, from 1."""
    return f"line-{number}" if fence < 2 else f"line-{fence}.{number}"


def is_line(anchor: str) -> bool:
    """Of a mention."""
    return anchor.startswith("line-")


def line_mentions_plugin(md: MarkdownIt) -> None:
    md.core.ruler.before("inline", "line_mentions", _hide_all)


def _hide_all(state: StateCore) -> None:
    """A bare mention is of the last fence above it, or else of the first."""
    scan = reading_in(state.env).scan
    fences = [t for t in state.tokens if t.type == "fence" and language_of(t.info) == "pseudocode"]
    for place, fence in enumerate(fences, 1):
        fence.meta["place"] = place
    possible = [_MENTION, _IN_CHINESE] if "行" in state.src else [_MENTION]
    if not (patterns := [pattern for pattern in possible if pattern.search(state.src)]):
        return
    place = 1
    for opening, token in pairwise([state.tokens[0], *state.tokens]):
        place = token.meta.get("place", place)
        if token.type == "inline" and opening.type != "heading_open":
            may_be_own = not scan.is_hosted and (bool(fences) or opening.type == "tag_open")
            for pattern in patterns:
                token.content = _hide(scan, token, pattern, place if may_be_own else 0)


def _hide(scan: Scan, token: Token, pattern: re.Pattern[str], fence: int) -> str:
    content, position, pieces = token.content, 0, list[str]()
    cursor = Cursor(scan, content, token.meta["start"])
    for mention in pattern.finditer(content):
        if pattern is _MENTION and content[mention.start() - 1 : mention.start()].isalpha():
            continue  # "outline 2"
        owner = scan.spans[int(mention["span"])] if mention["span"] else None
        if owner and (owner.kind != "link" or owner.anchor):
            continue
        if not owner and (not fence or (mention["words"] and not _OWN.search(mention["words"]))):
            continue
        for name in _NAME.finditer(content, *mention.span("lines")):
            target, anchor = (
                owner.text if owner else "",
                line_anchor(0 if owner else fence, int(name[1])),
            )
            start, end = cursor.at(name.start()), cursor.past(name.end())
            span = Span("mention", start, end, scan.line_at(start), target, anchor, name[0])
            pieces += content[position : name.start()], scan.hide(span)
            position = name.end()
    return "".join([*pieces, content[position:]])
