"""The markdown-it parser: CommonMark, tables and footnotes, and the lines that open our blocks."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph
from mdit_py_plugins.footnote import footnote_plugin

from porism.syntax import headings
from porism.syntax.dispatch import dispatch
from porism.syntax.scanner import MARKER

MAX_NESTING = 40

FACT = r"[FALC]\d{1,4}[a-z]?"
STEP = r"\d{1,4}\.\d{1,4}"

_FACT_LINE = re.compile(rf"(\*\*)?\[(?P<label>{FACT})\](?(1)\*\*):?(?:\s+|$)")
_STEP_LINE = re.compile(rf"(\*\*)?(?P<label>{STEP})[.):]?(?(1)\*\*)(?:\s+|$)")
_LEAD_LINE = re.compile(r"\*\*(?:Given|\w+ technique):?\*\*", re.I)


@cache
def parser(indented_code: bool = True, underlines: bool = True) -> MarkdownIt:
    md = MarkdownIt("commonmark", {"html": False, "xhtmlOut": False, "maxNesting": MAX_NESTING})
    md.enable("table").disable(["html_block", "html_inline"] + ["code"] * (not indented_code))
    md.use(footnote_plugin, inline=False)
    md.block.ruler.before("table", "opener", _opener, {"alt": ["paragraph", "blockquote", "list"]})
    dispatch(md, underlines=underlines)
    # Links are judged where the line is known. Their text is shown as typed.
    md.validateLink = lambda url: True  # type: ignore[method-assign]
    md.normalizeLinkText = lambda link: link  # type: ignore[method-assign]
    return md


def _opener(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A fact, a step or an embedded item starts here, even with no blank line above it."""
    begin = state.bMarks[line]
    start = begin + state.tShift[line]
    if state.sCount[line] > 3:
        return False
    if 0 < state.blkIndent <= state.sCount[line] or (begin and state.src[begin - 1] != "\n"):
        return False  # in a list or a quote
    text = state.src[start : state.eMarks[line]]
    if marker := MARKER.fullmatch(text.rstrip()):
        if not state.env["embeds"] or state.env["spans"][int(marker[1])].kind != "embed":
            return False
        if not silent:
            state.push("embed", "", 0).content = marker[0]
            state.tokens[-1].map = [line, line + 1]
            state.line = line + 1
        return True
    found = _FACT_LINE.match(text) or _STEP_LINE.match(text)
    if not found:
        return silent and bool(_LEAD_LINE.match(text))
    kind = "fact" if found.re is _FACT_LINE else "step"
    holds = headings.holds_facts if kind == "fact" else headings.holds_steps
    if not state.env["numbered"] or not holds(_section(state)):
        return False
    labels = state.env.setdefault(kind, [])
    if silent:
        return _interrupts(state, line, found["label"], labels)
    if kind == "step" and not _plausible(found["label"], labels, text, state.src):
        return False
    labels.append(found["label"])
    token = state.push(kind, "", 0)
    token.content, token.map = found["label"], [line, line + 1]
    state.bMarks[line] = start + found.end()
    state.tShift[line] = 0
    return paragraph(state, line, end, False)


def _section(state: StateBlock) -> str:
    """The heading of the section being read. Each token is looked at once."""
    seen, name = state.env.get("section", (0, ""))
    tokens = state.tokens
    for index in range(seen, len(tokens)):
        if tokens[index].tag == "h2" and tokens[index].nesting == 1 and not tokens[index].level:
            name = headings.name_of(tokens[index + 1].content)
    state.env["section"] = len(tokens), name
    return str(name)


def _interrupts(state: StateBlock, line: int, label: str, earlier: list[str]) -> bool:
    """Tell a new fact or step from a mention that wrapping moved to the start of a line."""
    above = state.src[state.bMarks[line - 1] : state.eMarks[line - 1]].rstrip()
    is_step = label[0].isdigit()
    if is_step and above.endswith(("]", "].", "∎")):
        return True
    if label in earlier or re.search(r"(?i)\b(steps?|and|by|in|of|to|is)$|,$", above):
        return False
    if re.search(rf"\n\n\[?{re.escape(label)}\b", state.src):
        return False
    return not is_step or _follows(label, earlier)


def _follows(label: str, earlier: list[str]) -> bool:
    phase, number = map(int, label.split("."))
    last_phase, last_number = map(int, earlier[-1].split(".")) if earlier else (0, 0)
    return (phase, number) in ((last_phase, last_number + 1), (last_phase + 1, 1))


def _plausible(label: str, earlier: list[str], text: str, source: str) -> bool:
    """A prose proof may open a paragraph with "3.14 is close": that alone is not a step."""
    return (
        bool(earlier)
        or (label[:2] in ("0.", "1.") and label[2:] in ("0", "1"))
        or bool(re.search(r"\]\W*$", text) or re.search(r"(?m)^1\.1\b", source))
    )
