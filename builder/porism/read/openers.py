"""A plugin for the lines that open a fact, a step or an embedded item."""

import re
from functools import cached_property

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.token import Token

from porism.model.patterns import lazy_regex
from porism.read import headings
from porism.read.reading import Reading, reading_in
from porism.read.scanner import MARKER
from porism.read.shortcuts import plain_paragraph
from porism.read.tags import take_qed, take_tags
from porism.read.wording import FACT, STEP

_FACT_LINE = lazy_regex(rf"(\*\*)?\[(?P<label>{FACT})\](?(1)\*\*):?(?:\s+|$)")
_STEP_LINE = lazy_regex(rf"(\*\*)?(?P<label>{STEP})[.):]?(?(1)\*\*)(?:\s+|$)")
_LEAD_LINE = lazy_regex(r"\*\*(?:Given|\w+ technique):?\*\*", re.I)


def openers_plugin(md: MarkdownIt) -> None:
    md.block.ruler.before("table", "opener", _opener, {"alt": ["paragraph", "blockquote", "list"]})


def _opener(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A fact, a step or an embedded item starts here, even with no blank line above it."""
    begin = state.bMarks[line]
    start = begin + state.tShift[line]
    if state.sCount[line] > 3:
        return False
    if 0 < state.blkIndent <= state.sCount[line] or (begin and state.src[begin - 1] != "\n"):
        return False  # in a list or a quote
    reading, text = reading_in(state.env), state.src[start : state.eMarks[line]]
    if reading.embeds and (marker := MARKER.fullmatch(text.rstrip())):
        span = reading.scan.spans[int(marker[1])]
        if span.kind == "embed" and not silent:
            _push(state, "embed", span.text, line)
            state.line = line + 1
        return span.kind == "embed"
    fact = _FACT_LINE.match(text)
    found = fact or _STEP_LINE.match(text)
    if not found:
        return silent and bool(_LEAD_LINE.match(text))
    if "numbering" not in state.env:
        state.env["numbering"] = _Numbering(state.src, reading)
    numbering: _Numbering = state.env["numbering"]
    kind, label = "fact" if fact else "step", found["label"]
    holds = headings.holds_facts if kind == "fact" else headings.holds_steps
    if not reading.kind:
        return False
    if not holds(numbering.section(state.tokens)):
        if kind == "fact" or reading.scan.is_first or not numbering.is_in_argument():
            return False
        reading.scan.departs = True
    if silent:
        above = state.src[state.bMarks[line - 1] : state.eMarks[line - 1]].rstrip()
        return numbering.interrupts(label, above)
    if kind == "step" and not numbering.is_step(label, text):
        return False
    numbering.add(label)
    _push(state, kind, label, line)
    state.bMarks[line] = start + found.end()
    state.tShift[line] = 0
    return plain_paragraph(state, line) or paragraph(state, line, end, False)


def _push(state: StateBlock, kind: str, content: str, line: int) -> None:
    token = state.push(kind, "", 0)
    token.content, token.map = content, [line, line + 1]


class _Numbering:
    """The facts and steps so far. No question here reads the whole text more than once."""

    def __init__(self, text: str, reading: Reading) -> None:
        self._text, self._reading = text, reading
        self._labels: set[str] = set()
        self._last_step = ""
        self._section, self._tokens_seen = "", 0
        self._above: dict[int, str] = {}  # by level, the headings that the text stands under
        self._heading_end = 0  # the line after the last one
        self._tagged: dict[int, bool] = {}

    def add(self, label: str) -> None:
        self._labels.add(label)
        if label[0].isdigit():
            self._last_step = label

    def section(self, tokens: list[Token]) -> str:
        """The heading of the section being read."""
        for index in range(self._tokens_seen, len(tokens)):
            if (token := tokens[index]).type == "heading_open" and not token.level:
                level, name = int(token.tag[1]), self._reading.name_of(tokens[index + 1].content)
                self._heading_end = token.map[1] if token.map else 0
                self._section = name if level == 2 else self._section
                self._above = {n: above for n, above in self._above.items() if n < level}
                if index or level > 1:  # or else it is the item's title
                    self._above[level] = name
        self._tokens_seen = len(tokens)
        return self._section

    def is_in_argument(self) -> bool:
        """Under `## Answer` or `# Proof`, say. With no tags, a number there is only an answer."""
        roles = {headings.role_of(name, self._reading.kind) for name in self._above.values()}
        is_stated = headings.is_statement(self._above.get(2, "")) and max(self._above) == 2
        return "proof" in roles and "aside" not in roles and not is_stated and self._is_tagged()

    def interrupts(self, label: str, above: str) -> bool:
        """Tell a new fact or step from a mention that wrapping moved to the start of a line."""
        is_step = label[0].isdigit()
        if is_step and above.endswith((*self._reading.wording.tag_ends, "∎")):
            return True
        if label in self._labels or label in self._after_blank_lines:
            return False
        if self._reading.wording.runs_on.search(above):
            return False
        return not is_step or self._is_next(label)

    def is_step(self, label: str, line: str) -> bool:
        """A prose proof may open a paragraph with "3.14 is close": that alone is not a step."""
        if self._last_step or label in ("0.0", "0.1", "1.0", "1.1"):
            return True
        return self._has_first_step or bool(re.search(r"\][^\w\]]*+$", line))

    def _is_next(self, label: str) -> bool:
        phase, number = map(int, label.split("."))
        last_phase, last_number = map(int, (self._last_step or "0.0").split("."))
        return (phase, number) in ((last_phase, last_number + 1), (last_phase + 1, 1))

    @cached_property
    def _after_blank_lines(self) -> set[str]:
        return set(re.findall(rf"\n\n\[?({FACT}|{STEP})\b", self._text))

    def _is_tagged(self) -> bool:
        """Whether a line ends with tags, between the last heading and the next."""
        if (start := self._heading_end) not in self._tagged:
            self._tagged[start] = False
            for index in range(start, len(self._lines)):
                if self._tagged[start] or self._lines[index].startswith("#"):
                    break
                text, _ = take_qed(
                    self._lines[index], self._reading.scan.spans, self._reading.wording
                )
                _, tags = take_tags(text, self._reading.wording)
                self._tagged[start] = any(tag.kind != "unknown" for tag in tags)
        return self._tagged[start]

    @cached_property
    def _lines(self) -> list[str]:
        return self._text.split("\n")

    @cached_property
    def _has_first_step(self) -> bool:
        return bool(re.search(r"(?m)^1\.1\b", self._text))


def opens_section(token: Token) -> bool:
    return token.tag == "h2" and token.nesting == 1 and not token.level
