"""A caption: the paragraph `Figure: text {#name}` under a figure, or at a table or fence."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, cast

from markdown_it.token import Token
from msgspec.structs import replace

from porism.model.documents import Caption
from porism.model.nodes import (
    Block,
    Captioned,
    CaptionKind,
    CodeBlock,
    Embed,
    Figure,
    Heading,
    Image,
    Inline,
    LineBreak,
    Math,
    Paragraph,
    Prose,
    Pseudocode,
    Table,
)
from porism.model.numbering import NO_NUMBER, NUMBER
from porism.model.patterns import lazy_regex
from porism.read.fences import language_of
from porism.read.reading import Reading

_KINDS: dict[str, CaptionKind] = {
    **dict.fromkeys(("Figure", "Abbildung", "Figura", "图"), "figure"),
    **dict.fromkeys(("Table", "Tabelle", "Tableau", "Tabla", "表"), "table"),
    **dict.fromkeys(("Algorithm", "Algorithmus", "Algorithme", "Algoritmo", "算法"), "algorithm"),
}
_OF_BLOCK: dict[type, CaptionKind] = {Figure: "figure", Table: "table", Pseudocode: "algorithm"}
_OF_FENCE: dict[str, CaptionKind] = {
    "tikz": "figure",
    "tikzcd": "figure",
    "pseudocode": "algorithm",
}
_LEAD = lazy_regex(rf"(?:({'|'.join(_KINDS)})\s?)?(?::(?:\s+|$)|：\s*)")
_STARTS = lazy_regex(rf"{_LEAD.pattern}|!\[|\x0e\d+\x0f(?:\n|\{{#| ?\x0e)")  # or an image's marker
_ATTRIBUTES = lazy_regex(r"\s*\{ *(?:(?:#[\w:.-]++|number=[^\s{}]++) *+)++\}$")
_NAME = lazy_regex(r"[{ ]#([\w:.-]+)")
_NUMBER = lazy_regex(r"""number=["']?([^\s{}]*?)["']?[ }]""")
_HINT = "Under the image, table or fence, write a paragraph such as `Figure: text {#name}`."


class Captions:
    """Gathers those of one text."""

    def __init__(self, reading: Reading, anchors: dict[str, str]) -> None:
        self._reading, self._anchors = reading, anchors
        self.found: list[Caption] = []

    def may_be_in(self, paragraph: str) -> bool:
        """A quick test of its masked text."""
        scan = self._reading.scan
        is_like = paragraph.endswith("}") or _STARTS.match(paragraph)
        return bool(is_like) and not (scan.is_hosted or scan.is_first)

    def join(self, blocks: list[Any], following: Sequence[Token]) -> None:
        """If the last of them is a caption, it and what it is under become one.

        One that belongs to the table or fence that follows waits for `join_below`.
        """
        *pictures, paragraph = _apart(blocks[-1])
        above = pictures[0] if pictures else blocks[-2] if len(blocks) > 1 else None
        natural = "figure" if _is_pictures(above) else _OF_BLOCK.get(type(above))
        text = _merged(paragraph.children)
        if not (text and isinstance(text[0], str) and (lead := _LEAD.match(text[0]))):
            if _has_named_image(text):
                self._warn(paragraph.line, "a name after an image shows as typed")
            elif natural and text and _without_attributes(text)[1]:
                self._warn(paragraph.line, "this is no caption, so its name shows as typed")
            return
        text, attributes = _without_attributes((text[0][lead.end() :], *text[1:]))
        below = None if pictures else _kind_opened_by(following)
        kind = _KINDS[lead[1]] if lead[1] else natural or below
        is_above = (
            bool(below) and kind == below != natural and not (attributes and _is_display(above))
        )
        is_over_image = is_above and following[0].type == "paragraph_open"
        if not attributes and (not kind or kind not in (natural, below) or is_over_image):
            return  # a sentence may start so
        is_block = isinstance(above, Block) and not isinstance(above, (Heading, Embed, Captioned))
        if not kind or is_over_image or not (is_above or is_block):
            self._warn(paragraph.line, "this caption is under nothing that can have one")
            return
        anchor, number = self._read(attributes, paragraph.line)
        caption = replace(paragraph, tight=True, children=text)
        block = caption if is_above else cast(Block, above)
        place = block.start, paragraph.end, block.line
        captioned = Captioned(*place, kind, anchor, block, caption, lead[0], attributes)
        blocks[-1 if pictures or is_above else -2 :] = [captioned]
        self.found.append(Caption(block.start, paragraph.line, kind, anchor, number))

    def join_below(self, blocks: list[Any]) -> None:
        """The last of them is a table or a fence, for which a caption may be waiting."""
        above, block = blocks[-2] if len(blocks) > 1 else None, blocks[-1]
        if isinstance(above, Captioned) and above.block is above.caption:
            blocks[-2:] = [replace(above, end=block.end, block=block)]

    def check(self, table: Table) -> None:
        """With no blank line above it, a caption is one more row."""
        first, *rest = table.children[-1].children
        opening = first.children[0] if first.children else ""
        is_caption = isinstance(opening, str) and opening.startswith("Table:")
        if (
            is_caption
            and rest
            and not (self._reading.scan.is_hosted or any(c.children for c in rest))
        ):
            message, hint = "this caption shows as a row", "Put a blank line above it."
            self._reading.report(table.children[-1].line, "unsupported-syntax", message, hint)

    def _read(self, attributes: str, line: int) -> tuple[str, str]:
        """Its anchor, and the number that it holds."""
        name, held = _NAME.search(attributes), _NUMBER.search(attributes)
        anchor = name[1] if name and self._reading.is_free(name[1], self._anchors, line) else ""
        if anchor:
            self._anchors[anchor] = ""
        if held and not NUMBER.fullmatch(held[1]):
            hint = f"Write one such as 2.3 or A.1, or else `{NO_NUMBER}`."
            self._reading.report(line, "bad-value", f"'{held[1]}' can't be a number", hint)
            return anchor, ""
        return anchor, held[1] if held else ""

    def _warn(self, line: int, message: str) -> None:
        self._reading.report(line, "unsupported-syntax", message, _HINT)


def _merged(prose: Sequence[Inline]) -> Prose:
    """With each run of text as one string."""
    merged: list[Inline] = []
    for is_text, group in groupby(prose, lambda piece: isinstance(piece, str)):
        run = list(group)
        merged += ["".join(map(str, run))] if is_text else run
    return tuple(merged)


def _without_attributes(text: Prose) -> tuple[Prose, str]:
    *rest, last = text
    if isinstance(last, str) and (found := _ATTRIBUTES.search(last, max(0, len(last) - 400))):
        return tuple(filter(None, (*rest, last[: found.start()]))), found[0]
    return tuple(filter(None, text)), ""


def _kind_opened_by(tokens: Sequence[Token]) -> CaptionKind | None:
    match [token.type for token in tokens]:
        case ["fence", *_]:
            return _OF_FENCE.get(language_of(tokens[0].info))
        case ["table_open", *_]:
            return "table"
        case ["paragraph_open", "inline"] if tokens[1].content.startswith("!["):
            return "figure"
    return None


def _is_display(block: object) -> bool:
    """Whether it is no running text, and so might be meant as a float of any kind."""
    if isinstance(block, Paragraph):
        return all(isinstance(p, (Image, Math)) or _is_gap(p) for p in block.children)
    return isinstance(block, (CodeBlock, *_OF_BLOCK))


def _is_gap(piece: Inline) -> bool:
    return isinstance(piece, LineBreak) or (isinstance(piece, str) and not piece.strip())


def _is_pictures(block: object) -> bool:
    shown = [p for p in block.children if not _is_gap(p)] if isinstance(block, Paragraph) else []
    return bool(shown) and all(isinstance(piece, Image) for piece in shown)


def _has_named_image(text: Prose) -> bool:
    """As Pandoc writes a figure."""
    return len(text) == 2 and isinstance(text[0], Image) and str(text[1]).startswith("{#")


def _apart(paragraph: Paragraph) -> list[Paragraph]:
    """A paragraph's opening images, if a new line follows them, and the rest of it."""
    pieces = _merged(paragraph.children)
    words = (n for n, p in enumerate(pieces) if not (isinstance(p, Image) or _is_gap(p)))
    count = next(words, 0)
    images = [piece for piece in pieces[:count] if isinstance(piece, Image)]
    if not images or not isinstance(text := pieces[count], str) or not text.startswith("\n"):
        return [paragraph]
    rest = text.lstrip(), *pieces[count + 1 :]
    return [
        replace(paragraph, end=images[-1].end, children=pieces[:count]),
        replace(paragraph, start=images[-1].end + 1, line=images[-1].line + 1, children=rest),
    ]
