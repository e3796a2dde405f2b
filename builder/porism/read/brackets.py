"""A plugin that takes brackets nested past the limit for text, at once.

markdown-it comes to the same result, but only by following each one down to the limit.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline


def brackets_plugin(md: MarkdownIt) -> None:
    # A bracket and the letters after it, if so many more open before any closes, and no code
    # or autolink hides them.
    more = rf"(?:(?:[^\[\]\\`<]++|\\.)*+\[){{{md.options.maxNesting}}}"
    hopeless = re.compile(rf"(?:!?\[(?={more})[^\W_]*+)++")

    def too_deep(state: StateInline, silent: bool) -> bool:
        if not (found := hopeless.match(state.src, state.pos, state.posMax)):
            return False
        if not silent:
            state.append_pending(found[0])
        state.pos = found.end()
        return True

    md.inline.ruler.before("link", "too_deep", too_deep)
