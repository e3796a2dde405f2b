"""The works in a citation, and a plugin for one that opens with words: `[see @key, p. 3]`.

The scanner finds those that open with the key.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from porism.model.nodes import Citation, Cite
from porism.model.patterns import lazy_regex
from porism.read.comments import without_comments
from porism.read.reading import reading_in

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

PREFIXED = lazy_regex(r"\[((?:[^\[\]@]{0,200}\s)?-?@\w[^\[\]]{0,500})\](?![(\[])")
_BETWEEN_WORKS = lazy_regex(r";(?=\s*@|(?:[^;@]*\s)?-?@\w)")
_WORK = lazy_regex(r"(.*?)(?<!\S)-?@([^\s,]*)[\s,]*(.*)", re.S)


def citation(start: int, end: int, line: int, inside: str) -> Citation:
    works = filter(None, map(_WORK.match, _BETWEEN_WORKS.split(without_comments(inside))))
    cites = (
        Cite(start, end, line, work[2], " ".join(work[3].split()), " ".join(work[1].split()))
        for work in works
    )
    return Citation(start, end, line, tuple(cites))


def citations_plugin(md: MarkdownIt) -> None:
    from porism.read.positions import noting_extent  # which imports markdown-it

    md.inline.ruler.before("autolink", "citation", noting_extent("[", _prefixed))


def _prefixed(state: StateInline, silent: bool) -> bool:
    """Within the text of a link, and in the host's pages, such brackets are text."""
    found = PREFIXED.match(state.src, state.pos, state.posMax)
    if not found or silent or state.linkLevel or reading_in(state.env).scan.is_hosted:
        return False
    state.push("citation", "", 0).content = found[1]
    state.pos = found.end()
    return True
