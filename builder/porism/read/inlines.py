"""The inline tokens of markdown-it, as nodes."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING
from urllib.parse import quote

from porism.model.nodes import Code, Emphasis, Image, Inline, LineBreak, NoteRef, Prose, Url
from porism.model.patterns import lazy_regex
from porism.read.citations import citation
from porism.read.cursor import Cursor
from porism.read.reading import MAX_NESTING, Reading
from porism.read.scanner import MARKER, Span
from porism.read.spans import Spans
from porism.read.urls import refuse_url

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token
    from markdown_it.utils import EnvType

_QUOTED_MARKER = lazy_regex(r"%0E(\d{1,8})%0F")


class Inlines(Spans):
    def __init__(self, reading: Reading) -> None:
        super().__init__(reading)
        self.env: EnvType = {"reading": reading}
        self.anchors = self.number_equations()
        self.notes: list[str] = []  # the labels of the footnotes, as they are first cited
        self._note_numbers: dict[str, int] = {}

    @cached_property
    def md(self) -> MarkdownIt:
        """Imported only now: the host parses an ordinary page, which needs this for few links."""
        from porism.read.markdown import first_parser, parser

        return first_parser() if self._scan.is_first else parser()

    def read(self, inline: Token, links_mentions: bool = True) -> Prose:
        if not inline.children:
            return tuple(self.expand(inline.content, links_mentions))
        cursor = Cursor(self._scan, inline.content, inline.meta["start"])
        return self._nodes(inline.children, cursor, links_mentions)

    def _label(self, link: Span) -> Prose:
        if not (content := link.label.strip()):
            return ()
        return self.parse(content, self._scan.text.index("|", link.start) + 1)

    def parse(self, content: str, start: int, is_pseudocode: bool = False) -> Prose:
        """Masked text that is in no token. It stands at or after `start`."""
        cursor = Cursor(self._scan, content, start)
        env = {**self.env, "is_pseudocode": True} if is_pseudocode else self.env
        return self._nodes(self.md.inline.parse(content, self.md, env, []), cursor, False)

    def _nodes(self, tokens: Sequence[Token], cursor: Cursor, links_mentions: bool) -> Prose:
        nodes: list[Inline] = []
        outer: list[list[Inline]] = []
        links: list[tuple[Token, int]] = []  # those that are open, each with its start
        for token in tokens:
            match token.type:
                case "text" | "text_special":
                    text = self._without_mentions(token.content) if links else token.content
                    nodes += self.expand(text, links_mentions)
                case "softbreak":
                    nodes.append("\n")
                case "em_open" | "strong_open" | "em_close" | "strong_close":
                    if token.level >= MAX_NESTING:  # more would not show, and walks recurse
                        continue
                    if token.nesting == 1:
                        outer.append(nodes)
                        nodes = []
                    else:
                        nodes, children = outer.pop(), tuple(nodes)
                        nodes.append(Emphasis(token.tag == "strong", children))
                case "link_open":
                    links.append((token, cursor.at(token.meta["extent"][0])))
                    outer.append(nodes)
                    nodes = []
                case "link_close":
                    nodes, children = outer.pop(), tuple(nodes)
                    nodes += self._url(*links.pop(), cursor, children)
                case _:
                    nodes.append(self._leaf(token, cursor))
        return tuple(nodes)

    def _leaf(self, token: Token, cursor: Cursor) -> Inline:
        if token.type == "hardbreak":
            return LineBreak()
        if token.type == "footnote_ref":
            label = self._scan.restore(token.meta["label"])
            if label not in self._note_numbers:
                self.notes.append(label)
                self._note_numbers[label] = len(self.notes)
            return NoteRef(label, self._note_numbers[label])
        if token.type not in ("code_inline", "image", "citation"):
            raise NotImplementedError(f"the token '{token.type}' has no node")
        first, last = token.meta["extent"]
        start, end = cursor.at(first), cursor.past(last)
        line, text = self._scan.line_at(start), self._scan.restore(token.content)
        if token.type == "code_inline":
            return Code(start, end, line, text)
        if token.type == "citation":
            return citation(start, end, line, text)
        target = self._target(token, "src", line)
        return Image(start, end, line, *target, text) if target else text

    def _url(self, link: Token, start: int, cursor: Cursor, children: Prose) -> Prose:
        from porism.read.positions import address_of  # which imports markdown-it

        address, end = address_of(link, cursor, self.env), cursor.past(link.meta["extent"][1])
        line = self._scan.line_at(start)
        target = self._target(link, "href", line)
        return (Url(start, end, line, *target, address, children),) if target else children

    def _target(self, token: Token, attribute: str, line: int) -> tuple[str, str] | None:
        """Its address and its title, unless the address is refused."""
        href = _QUOTED_MARKER.sub(self._requote, str(token.attrs[attribute]))
        fault = refuse_url(href, self._reading.file, line)
        if fault and not self._scan.is_hosted:  # the host publishes links of any scheme
            self._reading.faults.append(fault)
            return None
        return href, self._scan.restore(str(token.attrs.get("title", "")))

    def _requote(self, found: re.Match[str]) -> str:
        if int(found[1]) >= len(self._scan.spans):
            return found[0]
        span = self._scan.spans[int(found[1])]
        return quote(self._scan.text[span.start : span.end], safe="$/:#")

    def _without_mentions(self, masked: str) -> str:
        """A mention inside a link is just text."""

        def typed(marker: re.Match[str]) -> str:
            span = self._scan.spans[int(marker[1])]
            return span.label if span.kind == "mention" else marker[0]

        return MARKER.sub(typed, masked)
