"""Asks only the Markdown rules that could match.

markdown-it tries every rule at every line and every mark, which is half its time. Nearly all of
them are ruled out by one character, so each chain of rules becomes a table on that character.
"""

import re
from collections.abc import Callable
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.ruler import Ruler
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from porism.syntax.scanner import OPEN

_DIGITS = "0123456789"
# What each rule can start with. Those not named can start with anything.
_BLOCK_STARTS = {
    "opener": "[*" + _DIGITS + OPEN,
    "fence": "`~",
    "blockquote": ">",
    "hr": "*-_",
    "list": "*-+" + _DIGITS,
    "footnote_def": "[",
    "reference": "[",
    "heading": "#",
}
_INLINE_STARTS = {
    "newline": "\n",
    "escape": "\\",
    "backticks": "`",
    "emphasis": "*_",
    "link": "[",
    "footnote_ref": "[",
    "image": "!",
    "autolink": "<",
    "entity": "&",
}
# These two are known by a later line, so it is the whole text that rules them out.
_UNDERLINED = ("table", "lheading")
_UNDERLINE = re.compile(r"\n[ \t>]*+[-=|:][-=|: \t]*+\n")

Rule = Callable[..., bool]


def dispatch(md: MarkdownIt, *, underlines: bool) -> None:
    if not underlines:
        md.disable(_UNDERLINED)
    chains = ("", "paragraph", "reference", "blockquote", "list")
    blocks = {chain: [_block_rule(md.block.ruler, chain)] for chain in chains}
    inline = [_inline_rule(md.inline.ruler)]
    md.block.ruler.getRules = lambda chainName="": blocks[chainName]  # type: ignore[method-assign]
    md.inline.ruler.getRules = lambda chainName="": inline  # type: ignore[method-assign]
    # Text runs on to where a rule can start. A line break needs no rule: it stays a line break.
    md.inline.terminator_re = re.compile(r"[\\`*_\[\]!<&]")


def has_underlines(text: str) -> bool:
    return bool(_UNDERLINE.search(text))


def _table(ruler: Ruler[Any], chain: str, starts: dict[str, str]) -> dict[str, list[Rule]]:
    """The rules for each character, and under "" those for any other."""
    names = dict(zip(ruler.getRules(), ruler.get_active_rules(), strict=True))
    rules = [(starts.get(names[rule]), rule) for rule in ruler.getRules(chain)]
    table = {
        char: [rule for chars, rule in rules if chars is None or char in chars]
        for char in "".join(starts.values())
    }
    return table | {"": [rule for chars, rule in rules if chars is None]}


def _block_rule(ruler: Ruler[Any], chain: str) -> Rule:
    table = _table(ruler, chain, _BLOCK_STARTS)
    others = table[""]

    def any_rule(state: StateBlock, line: int, end: int, silent: bool) -> bool:
        start = state.bMarks[line] + state.tShift[line]
        for rule in table.get(state.src[start : start + 1], others):
            if rule(state, line, end, silent):
                return True
        return False

    return any_rule


def _inline_rule(ruler: Ruler[Any]) -> Rule:
    table = _table(ruler, "", _INLINE_STARTS)
    others = table[""]

    def any_rule(state: StateInline, silent: bool) -> bool:
        for rule in table.get(state.src[state.pos], others):
            if rule(state, silent):
                return True
        return False

    return any_rule
