"""A plugin for headings as other Markdowns take them: `##Title`, and `## Title {#anchor}`."""

from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore

from porism.model.patterns import lazy_regex
from porism.read.headings import ATTRIBUTES
from porism.read.reading import reading_in

# The space after the marks is missing, or is one that CommonMark does not count.
_LOOSE = lazy_regex(r"[^\S\n]*(#{1,6}(?=[^\S\n])|#{2,6}(?=[^\W\d_]))[^\S\n]*(\S.*?)(?: +#+)?$")


def loose_headings_plugin(md: MarkdownIt) -> None:
    md.block.ruler.after("heading", "loose_heading", _heading, {"alt": ["paragraph"]})
    md.core.ruler.after("positions", "heading_attributes", _take_attributes)


def _heading(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    found = _LOOSE.match(state.src, state.bMarks[line], state.eMarks[line])
    if not found or state.is_code_block(line):
        return False
    if not silent:
        reading_in(state.env).scan.departs = True
        tag, state.line = f"h{len(found[1])}", line + 1
        state.push("heading_open", tag, 1).map = [line, line + 1]
        inline = state.push("inline", "", 0)
        inline.content, inline.map = found[2], [line, line + 1]
        state.push("heading_close", tag, -1)
    return True


def _take_attributes(state: StateCore) -> None:
    if "}" not in state.src:
        return
    for opening, inline in pairwise(state.tokens):
        if opening.type == "heading_open" and (found := ATTRIBUTES.search(inline.content)):
            opening.meta["attributes"] = found[0]
            inline.content = inline.content[: found.start()].rstrip()
            reading_in(state.env).scan.departs = True
