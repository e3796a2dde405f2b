"""The block tokens of markdown-it, as nodes."""

import re
import textwrap
from collections.abc import Sequence
from typing import Any, Literal

from markdown_it.token import Token

from porism.model.documents import FenceText
from porism.model.nodes import (
    Block,
    Blocks,
    Callout,
    Cell,
    CodeBlock,
    Embed,
    Entry,
    Fact,
    Fence,
    Figure,
    Heading,
    List,
    Paragraph,
    Pseudocode,
    Quote,
    Row,
    Rule,
    Step,
    Table,
    Tag,
    Technique,
)
from porism.model.patterns import lazy_regex
from porism.read import headings
from porism.read.captions import Captions
from porism.read.comments import has_comment, without_tex_comments
from porism.read.fences import language_of
from porism.read.inlines import Inlines
from porism.read.pseudocode import PseudocodeReader
from porism.read.reading import Reading
from porism.read.scanner import MARKER

Place = tuple[int, int, int]  # start, end and line

_FOLDS: dict[str, Literal["", "open", "closed"]] = {"!!!": "", "???": "closed", "???+": "open"}
_GIVEN_ANCHOR = lazy_regex(r"[{: ]#([\w:.-]+)")


class BlockReader:
    """Gathers a text's anchors and `sympy` fences as it goes."""

    def __init__(self, reading: Reading) -> None:
        self._reading, self._scan = reading, reading.scan
        self.inlines = Inlines(reading)
        self.anchors = self.inlines.anchors
        self.fences: list[FenceText] = []
        self.captions = Captions(reading, self.anchors)
        self.pseudocode = PseudocodeReader(reading, self.inlines)
        self._repeats: dict[str, int] = {}

    def read(self, tokens: Sequence[Token]) -> Blocks:
        nodes: list[Any] = []
        opened: list[tuple[Token, list[Any]]] = []  # each with the nodes that came before it
        for index, token in enumerate(tokens, 1):
            if token.nesting == 1:
                opened.append((token, nodes))
                nodes = []
            elif token.nesting == -1:
                children = tuple(nodes)
                opening, nodes = opened.pop()
                nodes += self._parent(opening, children)
                if opening.type == "paragraph_open" and self.captions.may_be_in(
                    children[0].content
                ):
                    self.captions.join(nodes, tokens[index : index + 2])
            else:
                nodes.append(token if token.type == "inline" else self._leaf(token))
            if token.type in ("table_close", "fence"):
                self.captions.join_below(nodes)
        return tuple(nodes)

    def place(self, token: Token) -> Place:
        """A block spans whole lines."""
        assert token.map
        scan, (first, last) = self._scan, token.map
        start, end = scan.starts[first], scan.starts[last] - 1
        while end > start and scan.text[end - 1] == "\n":  # markdown-it counts blank ones after it
            end -= 1
        return start, end, scan.line_at(start)

    def _parent(self, token: Token, children: tuple[Any, ...]) -> tuple[Any, ...]:
        """The nodes for a token and what it holds: an inline token, or else nodes."""
        read = self.inlines.read
        match token.type:
            case "paragraph_open":
                (inline,) = children
                if not inline.content:  # a step's tags or its ∎ stood alone
                    return ()
                _, end, line = self.place(token)
                return (Paragraph(inline.meta["start"], end, line, token.hidden, read(inline)),)
            case "step_open":
                return (self._step(token, children),)
            case "tag_open":  # its step has it
                return ()
            case "fact_open":
                return (Fact(*self.place(token), token.content, children),)
            case "technique_open":
                return (Technique(*self.place(token), read(children[0], False)),)
            case "heading_open":
                attributes = token.meta.get("attributes", "")
                level, anchor = int(token.tag[1]), self.anchor(children[0].content, attributes)
                return (Heading(*self.place(token), level, anchor, read(children[0]), attributes),)
            case "admonition_title_open":
                return (token, Paragraph(*self.place(token), True, read(children[0])))
            case "admonition_open":
                self._scan.departs = True
                has_title = bool(children) and isinstance(children[0], Token)
                kind, opener = self._scan.restore(token.meta["tag"]), token.meta.get("opener", "")
                fold, blocks = _FOLDS[token.markup], children[1:] if has_title else children
                return (Callout(*self.place(token), kind, fold, opener, has_title, blocks),)
            case "blockquote_open":
                return (Quote(*self.place(token), children),)
            case "list_item_open":
                return (Entry(*self.place(token), children),)
            case "bullet_list_open":
                return (List(*self.place(token), None, children),)
            case "ordered_list_open":
                return (List(*self.place(token), int(token.attrs.get("start", 1)), children),)
            case "table_open":
                table = Table(*self.place(token), children)
                self.captions.check(table)
                return (table,)
            case "thead_open" | "tbody_open":
                return children
            case "tr_open":
                return (Row(*self.place(token), children),)
            case "th_open" | "td_open":
                align = str(token.attrs.get("style", "")).removeprefix("text-align:")
                return (Cell(align, read(children[0])),)
        raise NotImplementedError(f"the token '{token.type}' has no node")

    def _step(self, token: Token, blocks: Blocks) -> Step:
        line_at, read = self._scan.line_at, self.inlines.read
        tags = [
            Tag(start, end, line_at(start), kind, name, read(note, False) if note else ())
            for start, end, kind, name, note in token.meta["tags"]
        ]
        return Step(*self.place(token), token.content, blocks, tuple(tags), token.meta["qed"])

    def _leaf(self, token: Token) -> Block:
        place = self.place(token)
        if token.type == "hr":
            return Rule(*place)
        if token.type == "embed":
            return Embed(*place, token.content)
        if token.type not in ("fence", "code_block"):
            raise NotImplementedError(f"the token '{token.type}' has no node")
        info, text = self._scan.restore(token.info), self._scan.restore(token.content)
        if token.type == "code_block" and not self._scan.is_hosted and has_comment(text):
            message = "this indented text is code, so its comment would be published"
            hint = "Unindent it. If it is code, and the comment is for readers, put it in a fence."
            self._reading.report(place[2], "bad-value", message, hint)
        language = language_of(info)
        if language == "sympy":
            self.fences.append(FenceText(place[2] + 1, textwrap.dedent(text)))
            return Fence(*place, len(self.fences) - 1)
        if language in ("tikz", "tikzcd"):
            return Figure(
                *place, "tikz" if language == "tikz" else "tikzcd", without_tex_comments(text)
            )
        if language == "pseudocode" and not (self._scan.is_hosted or self._scan.is_first):
            return Pseudocode(*place, text, tuple(self.pseudocode.lines(token)))
        return CodeBlock(*place, info.strip().lower().partition(" ")[0], text)

    def anchor(self, heading: str, attributes: str) -> str:
        """A new anchor for a heading."""
        words = MARKER.sub(self._in_anchor, headings.without_addresses(heading))
        given = _GIVEN_ANCHOR.search(attributes)
        base = anchor = given[1] if given else headings.slug(words)
        while anchor in self.anchors or anchor in self._reading.taken:
            self._repeats[base] = self._repeats.get(base, 1) + 1
            anchor = f"{base}-{self._repeats[base]}"
        self.anchors[anchor] = words
        return anchor

    def _in_anchor(self, marker: re.Match[str]) -> str:
        """A link's target may be a draft, so it stays out of anchors."""
        is_shown = self._scan.spans[int(marker[1])].kind in ("math", "mention")
        return self._scan.restore(marker[0]) if is_shown else ""
