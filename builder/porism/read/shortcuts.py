"""A plugin that spares markdown-it the text in which none of our rules can match.

It tries every rule at every line and every punctuation mark, which is much of its time. What can
be skipped is known only for the rules that are named here. So with any other rule in place, the
shortcuts stand aside.
"""

from itertools import chain

from markdown_it import MarkdownIt, rules_block, rules_core, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

from porism.model.patterns import lazy_regex
from porism.read.reading import reading_in

_KNOWN_RULES = """
    normalize shortcuts block positions proofs mentions inline
    plain_paragraph opener table code fence blockquote hr list footnote_def reference heading
    lheading paragraph
    text newline escape backticks emphasis too_deep link image footnote_ref autolink entity
    balance_pairs fragments_join
    admonition more_of_callout host_blocks quoted_callouts citation indented_fence
    loose_heading heading_attributes line_mentions
"""
_KNOWN = frozenset(_KNOWN_RULES.split())
# Where an inline rule can start. A line break needs one only to drop the spaces round it.
# The "&" of "Facts & Assumptions" starts no entity.
_MARKUP = lazy_regex(r"[\\`*_\[\]!<&\n](?:(?<!\n)|(?=[ \t])|(?<= \n))(?!(?<=&) )")
# A line that starts like this opens no block, ends none, and underlines none.
_WORD = r'\*{0,2}+(?:[^\W\d_]|[("“\x0e])'
_LEAD = r"\*\*(?i:given|\w+ technique)"  # but this may end one
_FIRST_LINE = lazy_regex(_WORD)
_PLAIN_LINES = lazy_regex(rf".*+(?:\n *+(?!{_LEAD}){_WORD}.*+)*+")
_ENTRY = lazy_regex(rf"(?:[-*]|\d\.) {_WORD}")
_LONE_MARKER = lazy_regex(r"(?m)^ *+\x0e\d+\x0f[^\S\n]*+$")  # on a page, it may embed an item


def shortcuts_plugin(md: MarkdownIt) -> None:
    md.core.ruler.before("block", "shortcuts", _decide)
    md.core.ruler.at("inline", _inline)
    md.block.ruler.before("opener", "plain_paragraph", _paragraph)
    md.inline.ruler.at("text", _text)


def _decide(state: StateCore) -> None:
    active = chain.from_iterable(state.md.get_active_rules().values())
    state.env["shortcuts"] = _KNOWN.issuperset(active)


def _paragraph(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    start = state.bMarks[line] + state.tShift[line]
    if _FIRST_LINE.match(state.src, start):
        return state.sCount[line] == state.blkIndent and plain_paragraph(state, line)
    is_heading = state.env.get("shortcuts") and state.src.startswith("## ", state.bMarks[line])
    return bool(is_heading) and rules_block.heading(state, line, end, silent)


def plain_paragraph(state: StateBlock, line: int) -> bool:
    """Reads the paragraph that starts here, if only plain lines follow until it surely ends."""
    if not state.env.get("shortcuts"):
        return False
    if state.level and not _is_in_list(state):
        return False
    found = _PLAIN_LINES.match(state.src, state.bMarks[line] + state.tShift[line])
    assert found  # it may be empty
    if reading_in(state.env).embeds and _LONE_MARKER.search(found[0]):
        return False
    below = line + 1 + found[0].count("\n")
    if below > state.lineMax or not (state.isEmpty(below) or _opens_entry(state, below)):
        return False
    state.line = below
    content = state.getLines(line, below, state.blkIndent, False) if state.level else found[0]
    state.push("paragraph_open", "p", 1).map = [line, below]
    inline = state.push("inline", "", 0)
    inline.content, inline.map = content.strip(" \t\n"), [line, below]
    state.push("paragraph_close", "p", -1)
    return True


def _is_in_list(state: StateBlock) -> bool:
    """One that nothing holds, so that its lines start as in the text."""
    return state.level == 2 and state.parentType == "list"


def _opens_entry(state: StateBlock, line: int) -> bool:
    """Of the list that is being read."""
    return bool(state.level and _ENTRY.match(state.src, state.bMarks[line]))


def _inline(state: StateCore) -> None:
    """A token with no markup gets no children: its content is its text."""
    if not state.env["shortcuts"]:
        return rules_core.inline(state)
    for token in state.tokens:
        if token.type == "inline" and _MARKUP.search(token.content):
            token.children = state.md.inline.parse(token.content, state.md, state.env, [])


def _text(state: StateInline, silent: bool) -> bool:
    if not state.env.get("shortcuts"):
        return rules_inline.text(state, silent)
    found = _MARKUP.search(state.src, state.pos, state.posMax)
    end = found.start() if found else state.posMax
    if end == state.pos:
        return False
    if not silent:
        state.append_pending(state.src[state.pos : end])
    state.pos = end
    return True
