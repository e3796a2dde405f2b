"""Finds math, wikilinks and citations, and hides them from the Markdown parser.

A formula may hold `|`, `*`, `- y` or `=` anywhere, so it has to be known before tables, lists and
headings are. Each one is swapped for a marker that any Markdown parser takes for a word. That
also lets ordinary pages, which the host parses, share this one scanner.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cached_property
from itertools import accumulate
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from porism.faults import nearest
from porism.model.nodes import MARKS
from porism.model.patterns import lazy_regex
from porism.read import comments

OPEN, CLOSE = "\x0e", "\x0f"
MARKER = re.compile(f"{OPEN}(\\d+){CLOSE}")

MAX_FORMULA = 50_000  # characters
_MAX_UNCLOSED = 100  # each costs a search to the limit above

Kind = Literal[
    "math",
    "display",
    "link",
    "embed",
    "file",
    "cite",
    "eqref",
    "unclosed",
    "latex",
    "mention",
    "stray",
    "comment",
    "nothing",
]


class Span(Struct, frozen=True, gc=False):
    kind: Kind
    start: int  # offsets into the scanned text
    end: int
    line: int
    text: str  # TeX, a link's target, a citation's inside, or what was left open
    anchor: str = ""
    label: str = ""  # a link's own text, masked in its turn
    mark: str = ""  # what follows a formula in `{.…}`


_ENVIRONMENTS = "equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|CD|split"
_ENVIRONMENTS += "|aligned|gathered|cases|[pbBvV]?matrix|array"
_TEXT_MODE = "emph|textbf|textit|cite[pt]?|[cC]ref|footnote|(?:sub)?section|label|begin"
_START = lazy_regex(
    # Most formulas raise no question of prices, line breaks or nested dollars.
    r"\$(?<!\d\$)(?P<plain>(?![\d\s])"
    r"(?:[^$\\\n]++|\\(?!text|[hmf]box|tag|inter).){1,200}+)(?<!\s)\$(?!\s*+\{|\n[ \t>]*+\{)|"
    rf"\{{:? *\.(?i:{'|'.join(MARKS)})\b[^{{}}\n]{{0,200}}\}}|"
    rf"\$\$?|``*|~~~+|!\[\[(?!\[)|\[\[(?!\[)|\[@|<!--|%%|://(?:[^\s<>)\]%]++|%(?!%))*"
    rf"|\\(?:begin\{{(?:{_ENVIRONMENTS})\*?\}}|"
    rf"(?:eq)?ref\{{[^{{}}\n]*\}}|(?:{_TEXT_MODE})\{{|.)"
)
_START_IN_HTML = lazy_regex(
    _START.pattern + r"|(?s:<(?P<tag>script|style|pre|code)\b.{0,99999}?</(?P=tag)>)"
)
_MARK = lazy_regex(r"[ \t\xa0]*(?:\n[ \t>]*)?\{:? *\.(([A-Za-z]++)[^{}$]{0,200})\}")
_LINK = lazy_regex(
    r"!?\[\[(?P<target>[^\[\]|#$,;\\()<>`\n]{0,300}+)(?:#(?P<anchor>[^\]|\n]{1,300}?) *)?"
    r"(?:\\?\|(?P<label>(?:\$[^$\n]{1,999}\$|\[[^\[\]\n]*\]|[^\]\n]|\n(?![ \t>]*\n)){0,2000}+))?"
    r"\]\]"
)
_MEANT_AS_LINK = lazy_regex(r"(!?\[\[)[^\W\d]\w{0,99}(?:\||-[\w-]{1,200}(?:\||\](?![,(])))")
_OPEN_LINK = lazy_regex(  # it holds an id, or the paragraph goes on with no bracket to close it
    r"(!?\[\[) ?(?:[^\W\d_]{2,20}-\w[\w.-]{0,200}+(?!\][,(])"
    r"|[^\W\d](?:[^\[\]\n]|\n(?![ \t>]*\n)){0,2000}+(?:\n|\Z|(?<=\s)\[))"
)
_FILE = lazy_regex(  # its name may hold what no id does
    r"(?i)!?\[\[(?P<target>[^\[\]|#\n]{1,300}\.(?:png|jpe?g|gif|svg|webp|avif|bmp|pdf))"
    r"(?:#(?P<anchor>[^\]|\n]{1,300}))?(?:\\?\|(?P<label>[^\]\n]{0,2000}))?\]\]"
)
_CITE = lazy_regex(r"\[(@(?:[^\[\]\n]|\n(?![ \t>]*\n)){1,500})\](?!\()")
_TO_DOLLAR = lazy_regex(r"(?:[^$\\\n]++|\\.|\\?\n(?![ \t>]*\n))*+\$")
_BLANK_LINE = lazy_regex(r"\n[ \t>]*\n")
_NOT_MATH = lazy_regex(r"\n\s*(?:#{1,6} |```|~~~)|\n\s*\n(?:\d+\.\d+\.?|\[[A-Z]\d+\]) ")
_CONTAINERS = lazy_regex(r"(?:[ \t>]|[-*+][ \t]|\d+[.)][ \t])*")
_TEX_LIKE = lazy_regex(r"\\[A-Za-z]|[\^_]\{|\w\^\w")
# What follows a lone $ that opens a formula, and what comes before one that ends a formula.
_OPENS_FORMULA = lazy_regex(
    r"[^\W\d_](?![^\W\d_]|/)|(?:(?![^\W\d_]{3})[^$`])*?(?:\\[A-Za-z]|\^|(?:[^\W\d_]|\)) ?[=<>≤≥])"
)
_ENDS_FORMULA = lazy_regex(r"(?:(?<![^\W\d_])[^\W\d_]|\\[A-Za-z]+|[\^_]\w+|\}|[=<>+] ?\d+)\Z")
_MATH_FENCE = lazy_regex(r"(?i)[ \t{.]*math[ \t}]*")
_OUR_FENCE = lazy_regex(r"[ \t]*(?:sympy|tikz|tikzcd|pseudocode)\b")


class Scan:
    """`masked` is `text[start:]`, with a marker that holds its index for each of `spans`.

    Comments are not in `masked`, and are blank in `text`.
    """

    def __init__(
        self,
        text: str,
        start: int = 0,
        *,
        raw_html: bool = False,
        passed: Callable[[Span], int | None] | None = None,
        is_first: bool = False,
    ) -> None:
        self.text, self._body = text, start
        self.typed = text  # with its comments
        self._passed = passed  # for a span that stays as typed, where to look on from
        self.is_hosted = raw_html  # the host parses it, so less of our syntax applies
        self.is_first = is_first  # it is read as the first release did, for the pins of version 1
        self.departs = False  # the first release would have found other spans or sections
        self.comments: list[tuple[int, int]] = []
        self._start = _START_IN_HTML if raw_html else _START
        self.spans: list[Span] = []
        self._line_starts = [0, *accumulate([len(line) + 1 for line in text.split("\n")])]
        self._first_line = self.line_at(start)
        self._unclosed = 0
        self._folds: list[int] = []  # the masked line of each line break that a marker hides
        self.masked = self._mask(start, len(text), top=True)
        if self.comments:
            self.text = _blanked(text, self.comments)
        lines = range(self.masked.count("\n") + 2)
        # Where each line of `masked` starts in `text`, and then where one more would.
        self.starts = (
            [self._line_starts[self.source_line(line) - 1] for line in lines]
            if self._folds
            else self._line_starts[self._first_line - 1 :]
        )

    def line_at(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def source_line(self, masked_line: int) -> int:
        """The file's line for a line of `masked`, counted from 0."""
        return self._first_line + masked_line + bisect_left(self._folds, masked_line)

    def masked_line(self, source_line: int) -> int:
        return bisect_left(range(source_line), source_line, key=self.source_line)

    def hide(self, span: Span) -> str:
        """The marker for one more span."""
        self.spans.append(span)
        return f"{OPEN}{len(self.spans) - 1}{CLOSE}"

    def mask_line(self, start: int, stop: int) -> str:
        """One of a fence, which was passed over. It has no room for a display."""
        known = len(self.spans)
        masked = self._mask(start, stop)
        for index, span in enumerate(self.spans[known:], known):
            if span.kind == "display":
                self.spans[index] = replace(span, kind="math")
        return masked

    def restore(self, masked: str) -> str:
        if OPEN not in masked:
            return masked
        spans = self.spans
        return MARKER.sub(
            lambda m: self.text[spans[int(m[1])].start : spans[int(m[1])].end], masked
        )

    def _mask(self, start: int, stop: int, top: bool = False) -> str:
        text, position = self.text, start
        pieces: list[str] = []
        spans, search, line_starts = self.spans, self._start.search, self._line_starts
        while (found := search(text, position, stop)) and self._unclosed < _MAX_UNCLOSED:
            if plain := found["plain"]:
                opens, position = found.span()
                span = Span("math", opens, position, bisect_right(line_starts, opens), plain)
            elif isinstance(read := self._read(found, start, stop), int):
                position = read
                continue
            else:
                span, position = read, read.end
            if self._passed and (onward := self._passed(span)):
                position = onward
                continue
            if top and not plain and (breaks := text.count("\n", span.start, position)):
                self._folds += [span.line - self._first_line - len(self._folds)] * breaks
            if not plain and span.kind == "comment":
                pieces.append(text[start : span.start])
                start = position
                continue
            pieces.append(f"{text[start : span.start]}{OPEN}{len(spans)}{CLOSE}")
            spans.append(span)
            start = position
        pieces.append(text[start:stop])
        return "".join(pieces)

    def _read(self, found: re.Match[str], floor: int, stop: int) -> Span | int:
        """The span that opens here, or else where to look on from. `floor` ends the last one."""
        opener, (start, after) = found[0], found.span()
        if opener == "$":
            return self._inline(start, floor, stop)
        if opener in ("<!--", "%%"):
            return after if self.is_first else self._comment(start, after, floor, stop)
        if opener in ("[[", "![["):
            return self._link(start, stop)
        if opener in ("$$", "\\[", "\\("):
            closer = {"$$": "$$", "\\[": "\\]", "\\(": "\\)"}[opener]
            return self._delimited(start, after, closer, stop)
        if opener[0] == "\\" and len(opener) > 2 and opener[-1] == "{":
            return Span("latex", start, after, self.line_at(start), opener)
        if opener.startswith("\\begin{"):
            return self._delimited(start, after, opener.replace("begin", "end", 1), stop)
        if opener.startswith(("\\eqref{", "\\ref{")):
            return Span(
                "eqref", start, after, self.line_at(start), opener[opener.index("{") + 1 : -1]
            )
        if opener == "[@" and (cite := _CITE.match(self.text, start, stop)):
            return Span(
                "cite", start, cite.end(), self.line_at(start), self._unquoted(start, cite[1])
            )
        if opener[0] == "{" and not self.is_hosted:  # the host's pages have such attributes
            return Span("stray", start, after, self.line_at(start), opener)
        if opener[0] in "`~":
            return self._code(start, after, stop)
        return after

    def _comment(self, start: int, after: int, floor: int, stop: int) -> Span | int:
        text = self.text
        code = bisect_right(self._indented_code, (start, len(text))) - 1
        if code >= 0 and start < self._indented_code[code][1]:
            return after
        if not (end := comments.comment_end(text, start, stop)):
            return after if self.is_hosted else self._left_open(start, after)
        is_directive = text[start - 1 : start] in "\n" and "\n" not in text[start:end]
        if self.is_hosted and is_directive and text[start] == "<":
            return end  # the host's extensions may read it, so it is taken out of their HTML
        self.departs = True
        if text[start:end] == "<!-- -->":  # the usual way to keep two lists apart
            return Span("nothing", start, end, self.line_at(start), "")
        self.comments.append((start, end))
        start, end = comments.with_gap(text, start, end, floor)
        return Span("comment", start, end, self.line_at(start), "")

    @cached_property
    def _indented_code(self) -> list[tuple[int, int]]:
        return comments.indented_code(self.text, self._body)

    def _left_open(self, start: int, end: int) -> Span:
        self._unclosed += 1
        return Span("unclosed", start, end, self.line_at(start), self.text[start:end])

    def _prefix(self, offset: int) -> re.Match[str]:
        """The quote and list marks that open the line of `offset`."""
        match = _CONTAINERS.match(self.text, self.text.rfind("\n", 0, offset) + 1, offset)
        assert match
        return match

    def _unquoted(self, start: int, inside: str) -> str:
        if "\n" not in inside:
            return inside
        depth = self._prefix(start)[0].count(">")
        return re.sub(rf"[ \t]*\n(?:[ \t]*>){{0,{depth}}}[ \t]*", "\n", inside)

    def _math(self, kind: Kind, start: int, end: int, tex: str) -> Span:
        tex = self._unquoted(start, tex)
        # The space of a final `\ ` belongs to the formula.
        tex = tex.strip() + " " * ((len(tex.rstrip()) - len(tex.rstrip().rstrip("\\"))) % 2)
        mark = _MARK.match(self.text, end)
        if mark and (
            mark[2] in MARKS or nearest(mark[2].lower(), MARKS)
        ):  # the checker tells slips
            words = " ".join(self._unquoted(start, mark[1]).split())
            return Span(kind, start, mark.end(), self.line_at(start), tex, mark=words)
        return Span(kind, start, end, self.line_at(start), tex)

    def _inline(self, start: int, floor: int, stop: int) -> Span | int:
        text = self.text
        stop = min(stop, start + MAX_FORMULA)
        first = _TO_DOLLAR.match(text, start + 1, stop)
        if not first:
            return self._lone_dollar(start, floor)
        end = first.end()
        tex = text[start + 1 : end - 1]
        if not tex.strip():
            return start + 1
        if "<!--" in tex.rpartition("-->")[2] and not self.is_first:  # the other $ is in a comment
            self.departs = True
            return start + 1
        if _is_money(tex, text[start - 1 : start], text[end : end + 1]):
            is_tex = not self.is_hosted and _OPENS_FORMULA.match(tex[:80])
            return self._left_open(start, start + 1) if is_tex else start + 1
        if "{" in tex and _depth(tex) > 0:  # perhaps \text{$n$ is odd}
            further: re.Match[str] | None = first
            for _ in range(40):
                further = further and _TO_DOLLAR.match(text, further.end(), stop)
                if further and _depth(text[start : further.end()]) == 0:
                    end = further.end()
                    break
        return self._math("math", start, end, text[start + 1 : end - 1])

    def _lone_dollar(self, start: int, floor: int) -> Span | int:
        before = self.text[max(floor, start - 20) : start]
        rest = self.text[start + 1 : start + 80].partition("\n")[0]
        is_tex = not rest[:1].isdigit() and bool(_TEX_LIKE.search(rest))
        if not is_tex and not self.is_hosted:
            ends = _ENDS_FORMULA.search(before) and not rest.lstrip()[:1].isdigit()  # not "R$ 5"
            is_tex = bool(_OPENS_FORMULA.match(rest) or ends)
        return self._left_open(start, start + 1) if is_tex else start + 1

    def _delimited(self, start: int, after: int, closer: str, stop: int) -> Span | int:
        text = self.text
        stop = min(stop, after + MAX_FORMULA)
        close = text.find(closer, after, stop)
        while close >= 0 and (close - after - len(text[after:close].rstrip("\\"))) % 2:
            close = text.find(closer, close + 1, stop)  # that one was escaped
        inside = text[after:close]
        is_environment = len(closer) > 2
        on_own_line = is_environment or not inside.partition("\n")[0].strip()
        # Pairing with the opener of a later formula would swallow the text between them.
        ran_on = _BLANK_LINE.search(inside) and (not on_own_line or _NOT_MATH.search(inside))
        if close < 0 or ran_on:
            rest = text[after : after + 200].partition("\n")[0]
            is_escape = closer in ("\\]", "\\)") and closer[1] in rest and "\\" not in rest
            return after if is_escape else self._left_open(start, after)
        end = close + len(closer)
        kind: Kind = "math" if closer == "\\)" else "display"
        return self._math(kind, start, end, text[start:end] if is_environment else inside)

    def _link(self, start: int, stop: int) -> Span | int:
        link, file = _LINK.match(self.text, start, stop), None
        if (not link or "." in link["target"]) and not (self.is_hosted or self.is_first):
            file = _FILE.match(self.text, start, stop)
            link = file or link
        signs = (_MEANT_AS_LINK,) if self.is_hosted else (_MEANT_AS_LINK, _OPEN_LINK)
        for pattern in () if link else signs:
            if meant := pattern.match(self.text, start, stop):
                return self._left_open(start, meant.end(1))
        if not link or not (link["target"].strip() or link["anchor"]):
            return start + 1
        line = self.line_at(start)
        label = self._unquoted(start, self._mask(*link.span("label"))) if link["label"] else ""
        kind: Kind = "embed" if link[0][0] == "!" else "link"
        if file:
            kind, self.departs = "file", True
        return Span(
            kind, start, link.end(), line, link["target"].strip(), link["anchor"] or "", label
        )

    def _code(self, start: int, after: int, stop: int) -> Span | int:
        text, marks = self.text, self.text[start:after]
        line_end = text.find("\n", after, stop) % (stop + 1)
        info = text[after:line_end] if len(marks) >= 3 else "`"
        if "`" not in info and self._prefix(start).end() == start:
            for fence in re.compile(rf"(?m)^[ \t>]*{marks}{marks[0]}*(.*)$").finditer(
                text, line_end
            ):
                if not fence[1].strip():
                    if self.is_hosted or self.is_first or not _MATH_FENCE.fullmatch(info):
                        return fence.end()
                    self.departs = True
                    tex = text[line_end : fence.start()]
                    return self._math("display", start, fence.end(), tex)
                if _OUR_FENCE.match(info) or _OUR_FENCE.match(fence[1]):
                    break  # the next fence opens before this one closed
            return self._left_open(start, after)
        if marks[0] == "~":
            return after
        limit = _BLANK_LINE.search(text, after, min(stop, after + 2000))
        stop = limit.start() if limit else min(stop, after + 2000)
        close = re.compile(rf"(?<!`){marks}(?!`)").search(text, after, stop)
        return close.end() if close else after


def _blanked(text: str, spans: list[tuple[int, int]]) -> str:
    """Offsets and lines stay as they were."""
    pieces, position = list[str](), 0
    for start, end in spans:
        pieces += text[position:start], re.sub(r"[^\n]", " ", text[start:end])
        position = end
    return "".join([*pieces, text[position:]])


def _depth(tex: str) -> int:
    bare = re.sub(r"\\[\\{}]", "", tex) if "\\{" in tex or "\\}" in tex else tex
    return bare.count("{") - bare.count("}")


def _is_money(inside: str, before: str, after: str) -> bool:
    """Whether a dollar sign, with `inside` between it and the next, belongs to a price."""
    if before.isdigit():  # 5$ or 9$
        return inside[0] in " ,.;)\n" and not _TEX_LIKE.search(inside)
    if not inside[0].isdigit() or _TEX_LIKE.search(inside):
        return False
    next_one_opens = inside[-1] in " \n(" and after.strip() and after not in ".,;:){"
    is_sentence = re.search(r"[^\W\d_]{2}|[.,;:|]\s", inside)
    return after.isdigit() or bool(next_one_opens and is_sentence)
