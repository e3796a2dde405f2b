"""Where a text's sections start, and what each is for.

`##` headings make the sections. An answer that is set apart in some other way makes one too, so
that it is no part of the statement.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from msgspec.structs import replace

from porism.model.nodes import Role, Section
from porism.model.patterns import lazy_regex
from porism.read import headings
from porism.read.reading import Reading

if TYPE_CHECKING:
    from markdown_it.token import Token

_LEAD = lazy_regex(r"(?i)[*_]*((?:solution|answer|hint)s?(?: \(?\w\)?)?)(?:[*_]*[.:]|[*_]+$)")
# The ranks of what is no heading. A part runs until a block of its own rank or a higher one.
PARAGRAPH, BLOCK = 7, 8


@dataclass
class Part:
    """The tokens of one section."""

    name: str
    role: Role
    folded: bool = False
    continues: bool = False
    tokens: list[Token] = field(default_factory=list)


def split(reading: Reading, tokens: Sequence[Token]) -> list[Part]:
    kind = reading.kind
    parts = [outer := Part("", "statement")]
    inner, inner_rank = None, 0  # the answer that is open
    for block in blocks_of(tokens):
        rank, name = lead(reading, block)
        if rank == 2:
            role = headings.role_of(name, kind)
            outer = Part(name, role, headings.starts_folded(name, kind))
            if inner and inner_rank == 1 and not headings.is_statement(name):
                outer.role = inner.role if role == "statement" else role
                outer.folded |= inner.folded
            else:
                inner = None
            parts.append(outer)
        elif inner and rank > inner_rank:
            pass
        elif name and (rank == 1 or outer.role == "statement") and _sets_apart(name, rank, kind):
            if rank > 1 or parts[-1].tokens:  # or else it is the item's title
                folded = rank < PARAGRAPH and headings.starts_folded(name, kind)
                inner, inner_rank = Part(name, headings.role_of(name, kind), folded, True), rank
                parts.append(inner)
        elif inner:
            inner = None
            parts.append(outer := Part("", "statement", continues=True))
        if block[0].type in ("step_open", "fact_open"):
            is_step = block[0].type == "step_open" or parts[-1].role == "proof"
            parts[-1].role = "proof" if is_step else "facts"
        parts[-1].tokens += block
    return [part for part in parts if part.tokens]


def blocks_of(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    """The outermost ones."""
    depth = start = 0
    for index, token in enumerate(tokens, 1):
        depth += token.nesting
        if not depth:
            yield tokens[start:index]
            start = index


def lead(reading: Reading, block: Sequence[Token]) -> tuple[int, str]:
    """A block's rank, and the name that it opens with."""
    opening = block[0]
    if opening.type == "heading_open":
        return int(opening.tag[1]), reading.name_of(block[1].content)
    if opening.type == "paragraph_open" and (word := lead_word(reading, block[1].content)):
        return PARAGRAPH, word
    if opening.type == "blockquote_open" and block[1].type == "paragraph_open":
        return BLOCK, lead(reading, block[1:])[1]
    if opening.type == "admonition_open":
        has_title = block[1].type == "admonition_title_open"
        title = reading.name_of(block[2].content) if has_title else ""
        tag = reading.in_english(opening.meta["tag"])
        return BLOCK, title if _sets_apart(title, BLOCK, reading.kind) else tag
    return BLOCK, ""


def lead_word(reading: Reading, text: str) -> str:
    """The "solution" of a text that opens "**Solution.**"."""
    if found := _LEAD.match(text):
        return found[1].lower()
    if reading.vocabulary and (found := reading.vocabulary.headings.lead.match(text)):
        reading.is_translated = True
        return reading.in_english(found[1].lower())
    return ""


def _sets_apart(name: str, rank: int, kind: str) -> bool:
    is_proof = rank < PARAGRAPH and headings.role_of(name, kind) == "proof"
    return bool(kind) and (is_proof or headings.starts_folded(name, kind))


def as_headed(sections: Sequence[Section]) -> list[Section]:
    """The sections that `##` headings alone would make."""
    joined: list[Section] = []
    for section in sections:
        if section.continues and joined:
            joined[-1] = replace(joined[-1], blocks=joined[-1].blocks + section.blocks)
        else:
            joined.append(replace(section, name="") if section.continues else section)
    return joined
