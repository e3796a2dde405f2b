"""What language a fence is in, and a plugin that finds a `sympy` fence however it is indented."""

from __future__ import annotations

from bisect import bisect_left
from typing import TYPE_CHECKING

from porism.model.patterns import lazy_regex
from porism.read.reading import reading_in

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock

_LANGUAGE = lazy_regex(r"\s*(?:\{code(?:-block|-cell)?\}\s*)?[{:. \t]*([\w+#-]*)")
_OPENER = lazy_regex(r"[ \t>]*(`{3,}|~{3,})([^`]*)")
_OTHER_BLOCK = lazy_regex(r"[-*+]\s|\d+[.)]\s|>|!!!|\?\?\?|```|~~~|\[\^")
_REACH = 200  # lines, so that no text is read over and over


def language_of(info: str) -> str:
    """From `sympy`, `{.sympy}`, `{sympy}`, `sympy title="…"` and the like."""
    found = _LANGUAGE.match(info)
    return found[1].lower() if found else ""


def fences_plugin(md: MarkdownIt) -> None:
    md.block.ruler.before("plain_paragraph", "indented_fence", _outdent)


def _outdent(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Reads no block. It moves left a fence that this block would take for code or for text."""
    if "sympy_lines" not in state.env:
        state.env["sympy_lines"] = _sympy_lines(state)
    if not (openers := state.env["sympy_lines"]) or openers[-1] < line:
        return False
    first = openers[bisect_left(openers, line)]
    if first >= min(end, line + _REACH) or not state.is_code_block(first):
        return False
    is_code = state.is_code_block(line)
    for above in range(line, first):
        if state.isEmpty(above):
            ends_block = not is_code
        elif is_code:
            ends_block = not state.is_code_block(above)
        else:
            ends_block = bool(_OTHER_BLOCK.match(_text(state, above)))
        if ends_block:
            return False
    reading_in(state.env).scan.departs = True
    excess, marks = state.sCount[first] - state.blkIndent, _text(state, first)[:3]
    for inside in range(first, end):
        state.sCount[inside] = max(state.blkIndent, state.sCount[inside] - excess)
        if inside > first and _text(state, inside).startswith(marks):
            break
    return False


def _sympy_lines(state: StateBlock) -> list[int]:
    if ("```" not in state.src and "~~~" not in state.src) or reading_in(state.env).scan.is_hosted:
        return []
    found = map(_OPENER.fullmatch, state.src.split("\n"))
    return [line for line, each in enumerate(found) if each and language_of(each[2]) == "sympy"]


def _text(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]
