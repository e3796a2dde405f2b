"""A plugin for the `*` that CommonMark misreads: beside Chinese text, and in pseudocode."""

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline

from porism.model.patterns import lazy_regex
from porism.read.reading import reading_in

_UNSPACED = lazy_regex(r"[\u2e80-\u9fff\uff00-\uffef]")  # scripts with no space between words
_OPERANDS = lazy_regex(r"[A-Za-z0-9)\]][A-Za-z0-9(]")


def stars_plugin(md: MarkdownIt) -> None:
    md.inline.ruler.at("emphasis", _emphasis)


def _emphasis(state: StateInline, silent: bool) -> bool:
    start, count = state.pos, len(state.delimiters)
    if not rules_inline.emphasis.tokenize(state, silent):
        return False
    before, after = state.src[start - 1 : start] or " ", state.src[state.pos : state.pos + 1] or " "
    if state.src[start] != "*" or before.isspace() or after.isspace():
        return True
    reading, stars = reading_in(state.env), state.delimiters[count:]
    if state.env.get("is_pseudocode") and _OPERANDS.match(before + after):  # a*b*c
        del state.delimiters[count:]
    elif reading.vocabulary and _UNSPACED.search(before + after):  # **群（group）**是
        reading.is_translated = True
        for star in stars:
            star.open = star.close = True
    return True
