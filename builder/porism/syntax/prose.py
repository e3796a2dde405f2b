"""Markdown tokens to Prose: HTML, with a hole for each formula, link, image and fence."""

import re
from collections.abc import Sequence
from html import escape
from typing import Any, NamedTuple
from urllib.parse import quote

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from porism.claims import Fence
from porism.faults import Fault
from porism.syntax import headings
from porism.syntax.markdown import parser
from porism.syntax.mentions import link_mentions
from porism.syntax.model import (
    SCOPE,
    Claims,
    Diagram,
    Embed,
    Hole,
    Image,
    Prose,
    Url,
)
from porism.syntax.scanner import CLOSE, MARKER, OPEN, Scan
from porism.syntax.spans import Spans
from porism.syntax.urls import refuse_url
from porism.tex import Typesetter

_QUOTED_MARKER = re.compile(r"%0E(\d+)%0F")


class _Marked(NamedTuple):
    piece: str | Hole
    typed: str
    mentioned: str  # the anchor of a fact or step


class Writer(RendererHTML):
    """Writes the Prose of one scanned text, and gathers what the rest of the file needs to know."""

    def __init__(self, scan: Scan, file: str, typesetter: Typesetter, faults: list[Fault]) -> None:
        self.scan, self.file, self.faults = scan, file, faults
        self.md = parser()
        self.env: dict[str, Any] = {"spans": scan.spans, "embeds": False, "numbered": False}
        self.rules = {name: getattr(self, name) for name in _RULES}
        self._masked_line = 0  # of what is being written
        self.extra: list[_Marked] = []  # markers past the scanner's own
        self.taken = set(headings.RESERVED)  # anchors that the page will have besides
        self._repeats: dict[str, int] = {}
        self.fences: list[Fence] = []
        self.mentions: list[str] = []
        self._spans = Spans(scan, file, typesetter, faults, self.phrase)
        self.anchors = self._spans.number_equations()

    @property
    def line(self) -> int:
        return self.scan.source_line(self._masked_line)

    def report(self, line: int, code: str, message: str, hint: str = "") -> None:
        self.faults.append(Fault(self.file, line, code, message, hint))

    def blocks(self, tokens: Sequence[Token]) -> Prose:
        html = []
        for index, token in enumerate(tokens):
            if token.map:
                self._masked_line = token.map[0]
            if token.type == "inline":
                html.append(self.inline(token.content))
            elif token.type in self.rules:
                html.append(self.rules[token.type](tokens, index, self.md.options, self.env))
            elif token.type == "paragraph_open" or token.type == "paragraph_close":
                html.append("" if token.hidden else "<p>" if token.nesting == 1 else "</p>")
            else:
                html.append(self.renderToken(tokens, index, self.md.options, self.env))
        return self.fill("".join(html))

    def phrase(self, masked: str) -> Prose:
        return self.fill(self.inline(masked, mentions=False))

    def inline(self, masked: str, mentions: bool = True) -> str:
        if mentions:
            masked = link_mentions(masked, self)
        if not self.md.inline.terminator_re.search(masked):
            return escape(masked, quote=False)
        return self._children(self.md.inline.parse(masked, self.md, self.env, []))

    def _children(self, tokens: list[Token]) -> str:
        html: list[str] = []
        opened: list[tuple[Token, int]] = []
        for index, token in enumerate(tokens):
            if token.type in ("text", "text_special"):
                html.append(escape(token.content, quote=False))
                self._masked_line += token.content.count("\n")
            elif token.type == "link_open":
                opened.append((token, len(html)))
            elif token.type == "link_close":
                link, start = opened.pop()
                html[start:] = [self._link(link, "".join(html[start:]))]
            elif token.type in self.rules:
                html.append(self.rules[token.type](tokens, index, self.md.options, self.env))
            else:
                html.append(self.renderToken(tokens, index, self.md.options, self.env))
        return "".join(html)

    def marker(self, piece: str | Hole, typed: str = "", to: str = "") -> str:
        """A marker for `piece`. Where only text can stand, it gives way to `typed`."""
        self.extra.append(_Marked(piece, typed, to))
        return f"{OPEN}{len(self.scan.spans) + len(self.extra) - 1}{CLOSE}"

    def as_typed(self, masked: str) -> str:
        def typed(found: re.Match[str]) -> str:
            index = int(found[1]) - len(self.scan.spans)
            return self.scan.restore(found[0] if index < 0 else self.extra[index].typed)

        return MARKER.sub(typed, masked)

    def fill(self, html: str) -> Prose:
        pieces = MARKER.split(html)
        prose: list[str | Hole] = [pieces[0]] if pieces[0] else []
        spans = self.scan.spans
        for index, text in zip(map(int, pieces[1::2]), pieces[2::2], strict=True):
            if index < len(spans):
                prose += self._spans.holes(spans[index])
            else:
                piece, _, mentioned = self.extra[index - len(spans)]
                prose.append(piece)
                self.mentions += [mentioned] if mentioned else []
            if text:
                prose.append(text)
        return tuple(prose)

    def _address(self, token: Token, attribute: str) -> tuple[str, str] | None:
        href = _QUOTED_MARKER.sub(self._requote, str(token.attrs[attribute]))
        if fault := refuse_url(href, self.file, self.line):
            self.faults.append(fault)
            return None
        return href, self.as_typed(str(token.attrs.get("title", "")))

    def _requote(self, found: re.Match[str]) -> str:
        known = len(found[1]) < 9 and int(found[1]) < len(self.scan.spans) + len(self.extra)
        return quote(self.as_typed(OPEN + found[1] + CLOSE), safe="$/:#") if known else found[0]

    def _link(self, token: Token, label: str) -> str:
        label = MARKER.sub(self._unlinked, label)
        address = self._address(token, "href")
        return self.marker(Url(*address, self.fill(label), self.line)) if address else label

    def _unlinked(self, found: re.Match[str]) -> str:
        """A mention inside a link is just text."""
        index = int(found[1]) - len(self.scan.spans)
        typed = self.extra[index].typed if index >= 0 else ""
        return escape(typed) or found[0]

    def image(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        alt = self.as_typed(tokens[idx].content)
        address = self._address(tokens[idx], "src")
        return self.marker(Image(*address, alt, self.line)) if address else escape(alt)

    def embed(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        span = self.scan.spans[int(tokens[idx].content[1:-1])]
        return self.marker(Embed(span.text, span.line))

    def code_inline(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        return f"<code>{escape(self.as_typed(tokens[idx].content))}</code>"

    def code_block(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        return f"<pre>{self.code_inline(tokens, idx)}</pre>"

    def fence(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        language = tokens[idx].info.strip().lower().partition(" ")[0]
        text = self.as_typed(tokens[idx].content)
        if language == "sympy":
            self.fences.append(Fence(self.line + 1, text))
            return self.marker(Claims(len(self.fences) - 1))
        if language in ("tikz", "tikzcd"):
            return self.marker(Diagram("tikz" if language == "tikz" else "tikzcd", text, self.line))
        return f"<pre><code>{escape(text)}</code></pre>"

    def anchor(self, masked: str) -> str:
        """A new anchor for a heading."""
        words = self.as_typed(MARKER.sub(self._formula_only, masked))
        base = anchor = headings.slug(words)
        while anchor in self.anchors or anchor in self.taken:
            self._repeats[base] = self._repeats.get(base, 1) + 1
            anchor = f"{base}-{self._repeats[base]}"
        self.anchors[anchor] = words
        return anchor

    def _formula_only(self, found: re.Match[str]) -> str:
        """A link's target may be a draft, so it stays out of anchors."""
        return found[0] if self.scan.spans[int(found[1])].kind == "math" else ""

    def heading_open(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        tag = "h2" if tokens[idx].tag == "h1" else tokens[idx].tag  # the title is the one h1
        return f'<{tag} id="{SCOPE}{self.anchor(tokens[idx + 1].content)}">'

    def heading_close(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        return "</h2>" if tokens[idx].tag == "h1" else f"</{tokens[idx].tag}>"

    def footnote_ref(self, tokens: Sequence[Token], idx: int, *_: Any) -> str:
        number = tokens[idx].meta["id"] + 1
        return f'<sup><a class="p-ref" href="#{SCOPE}note-{number}">{number}</a></sup>'


_RULES = (
    "image",
    "embed",
    "code_inline",
    "code_block",
    "fence",
    "heading_open",
    "heading_close",
    "footnote_ref",
    "hardbreak",
    "softbreak",
)
