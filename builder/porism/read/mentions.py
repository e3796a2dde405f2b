"""A plugin for mentions in prose: "[F1]", "steps 1.1 and 1.2", "step 2.1 of [[thm-a]]"."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from porism.read.cursor import Cursor
from porism.read.reading import Reading, reading_in
from porism.read.scanner import Scan, Span
from porism.read.wording import IN_ENGLISH, Wording

_NEAR = 60  # characters on each side that may tell whose step it is


def mentions_plugin(md: MarkdownIt) -> None:
    md.core.ruler.before("inline", "mentions", _hide_all)


def _hide_all(state: StateCore) -> None:
    reading = reading_in(state.env)
    other = reading.wording if reading.wording is not IN_ENGLISH else None
    for token in state.tokens:
        if token.type == "inline":
            if "[" in token.content or "tep" in token.content:
                token.content = _hide(reading, token, IN_ENGLISH)
            if other:
                token.content = _hide(reading, token, other)


def _hide(reading: Reading, token: Token, wording: Wording) -> str:
    """Swap each mention for a marker. One that turns out to be in code or a link stays text."""
    scan, content = reading.scan, token.content
    cursor = Cursor(scan, content, token.meta["start"])
    pieces: list[str] = []
    position = 0
    for mention in wording.mention.finditer(content):
        (first, last), is_fact = mention.span(), mention[0][0] == "["
        before = content[max(0, first - _NEAR) : first]
        target = _target(scan, before, mention, wording)
        if not target and not reading.kind:
            continue
        goes_on = wording.goes_on.match(content, last)
        after = scan.restore(content[last : last + _NEAR]) if goes_on else ""
        is_linked = bool(target or is_fact) or wording.may_be_own(before, mention[0], after)
        for name in wording.name.finditer(content, first, last):
            anchor = f"step-{name['step']}" if name["step"] else f"fact-{name[1] or name[2]}"
            anchor = anchor if is_linked else ""
            start, end = cursor.at(name.start()), cursor.past(name.end())
            span = Span("mention", start, end, scan.line_at(start), target, anchor, name[0])
            pieces += content[position : name.start()], scan.hide(span)
            position = name.end()
    return "".join([*pieces, content[position:]])


def _target(scan: Scan, before: str, mention: re.Match[str], wording: Wording) -> str:
    """The item that a link beside it names. In "use [F1] in [[thm-a]]" the fact is this item's."""
    found = wording.owner_before and wording.owner_before.search(before)
    if mention["span"] and (mention[0][0] != "[" or mention["word"] == "of"):
        found = mention
    owner = scan.spans[int(found["span"])] if found else None
    return owner.text if owner and owner.kind == "link" else ""
