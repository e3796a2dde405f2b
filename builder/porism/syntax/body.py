"""A file's body, split into sections, and a section into facts, steps and text."""

import re
from collections.abc import Iterator
from itertools import pairwise

from markdown_it.token import Token
from msgspec import msgpack

from porism.syntax import headings
from porism.syntax.dispatch import has_underlines
from porism.syntax.markdown import MAX_NESTING, parser
from porism.syntax.model import (
    SCOPE,
    Block,
    Body,
    Claims,
    Link,
    Math,
    Prose,
    Reference,
    Section,
    Tag,
    Url,
)
from porism.syntax.prose import Writer
from porism.syntax.tags import take_qed, take_tags

_TECHNIQUE = re.compile(r"(?:\*\*)?(?:\w+ )?technique(?::\*\*|\*\*:|:)\s*", re.I)
_FIRST_STEP = re.compile(r"1\.1\.? .*\[(?:[FALC]\d|given|algebra|assume)[^\[]*\]\W*", re.S)
_GIVEN = re.compile(r"\*\*Given:?\*\*", re.I)

Chunk = list[Token]  # one top-level block: a paragraph, a list, a fence...


def read_body(writer: Writer, *, indented_code: bool = True) -> Body:
    tokens: list[Token] = []
    text = writer.scan.masked + "\n"
    md = parser(indented_code, has_underlines(text))
    md.block.parse(text, md, writer.env, tokens)
    if deep := next((t for t in tokens if t.level >= MAX_NESTING - 1 and t.map), None):
        message = f"lists and quotes nest more than {MAX_NESTING // 2 - 1} deep"
        writer.report(_line(writer, [deep]), "too-large", message, "Flatten them.")
    for token in tokens:
        if token.type in ("fact", "step"):
            writer.anchors[f"{token.type}-{token.content}"] = f"{token.type} {token.content}"

    if writer.env["numbered"] and "step" not in writer.env:
        _report_hidden_steps(writer, tokens)

    groups: list[list[Chunk]] = [[[]]]  # each starts with its heading
    notes: dict[str, Chunk] = {}
    for chunk in _chunks(tokens):
        if chunk[0].type == "footnote_reference_open":
            notes[chunk[0].meta["label"]] = chunk[1:-1]
        elif chunk[0].tag == "h2":
            groups.append([chunk])
        else:
            groups[-1].append(chunk)
    sections = tuple(_section(writer, head, rest, notes) for head, *rest in groups if head or rest)
    references = tuple(reference for section in sections for reference in _references(section))
    steps = len(writer.env.get("step", ()))
    return Body(msgpack.encode(sections), references, writer.anchors, tuple(writer.fences), steps)


def _report_hidden_steps(writer: Writer, tokens: list[Token]) -> None:
    """Steps under the wrong heading would go unchecked, and no badge would say so."""
    for token in tokens:
        if token.type == "inline" and _FIRST_STEP.fullmatch(token.content):
            hint = "Put them under a heading such as '## Proof', with two # marks."
            message = "this looks like a step, but its section can't hold steps"
            writer.report(_line(writer, [token]), "proof-structure", message, hint)


def _chunks(tokens: list[Token]) -> Iterator[Chunk]:
    starts = [i for i, token in enumerate(tokens) if not token.level and token.nesting >= 0]
    return (tokens[start:end] for start, end in pairwise([*starts, len(tokens)]))


def _line(writer: Writer, chunk: Chunk) -> int:
    return writer.scan.source_line(chunk[0].map[0] if chunk and chunk[0].map else 0)


def _paragraph(chunk: Chunk) -> str:
    return chunk[1].content if chunk[0].type == "paragraph_open" else ""


def _section(writer: Writer, head: Chunk, chunks: list[Chunk], notes: dict[str, Chunk]) -> Section:
    title = head[1].content if head else ""
    name = headings.name_of(title)
    heading, anchor = (writer.phrase(title), writer.anchor(title)) if head else ((), "")
    noted = len(writer.env.get("footnotes", {}).get("list", ()))
    blocks = [_block(writer, run) for run in _runs(writer, chunks, headings.holds_steps(name))]
    blocks += _notes(writer, notes, noted)
    role = headings.role_of(name, {block.kind for block in blocks})
    return Section(heading, name, anchor, role, tuple(blocks), _line(writer, head))


def _runs(writer: Writer, chunks: list[Chunk], is_proof: bool) -> list[list[Chunk]]:
    """The chunks of each block. A fact or step runs on until something else clearly starts."""
    runs: list[list[Chunk]] = []
    is_open = closed_by_qed = False
    for chunk in chunks:
        kind, text = chunk[0].type, _paragraph(chunk)
        is_technique = is_proof and bool(_TECHNIQUE.match(text))
        leaves = kind in ("heading_open", "hr") or _GIVEN.match(text)
        after_the_end = closed_by_qed and kind != "fence"
        if kind in ("fact", "step") or is_technique or leaves or after_the_end or not is_open:
            runs.append([])
            closed_by_qed = False
        if is_technique:
            chunk[0].type = "technique"
        runs[-1].append(chunk)
        is_open = not is_technique
        if runs[-1][0][0].type == "step" and text:
            closed_by_qed = take_qed(text, writer.scan.spans)[1]
    return runs


def _block(writer: Writer, run: list[Chunk]) -> Block:
    first, line = run[0][0], _line(writer, run[0])
    writer.mentions = []
    if first.type == "technique":
        return Block("technique", "", writer.phrase(_TECHNIQUE.sub("", run[0][1].content, 1)), line)
    if first.type not in ("fact", "step"):
        prose = writer.blocks([token for chunk in run for token in chunk])
        return Block("text", "", prose, line, (), tuple(writer.mentions))
    tokens = [token for chunk in run[1:] for token in chunk]
    if first.type == "fact":
        return Block("fact", first.content, writer.blocks(tokens), line, (), tuple(writer.mentions))
    tags: list[Tag] = []
    qed = False
    for opening, inline, closing in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if opening.type != "paragraph_open":
            continue
        text, after_tags = take_qed(inline.content, writer.scan.spans)
        text, typed = take_tags(text)
        inline.content, before_tags = take_qed(text, writer.scan.spans)
        if not inline.content:  # the tags or the ∎ stood alone
            opening.hidden = closing.hidden = True
        qed = qed or after_tags or before_tags
        for kind, name, note in typed:
            if kind == "unknown":  # it may hold a link or a formula
                name, note = writer.as_typed(name), name
            tags.append(Tag(kind, name, writer.phrase(note) if note else ()))
    prose = writer.blocks(tokens)
    return Block("step", first.content, prose, line, tuple(tags), tuple(writer.mentions), qed)


def _notes(writer: Writer, notes: dict[str, Chunk], done: int) -> Iterator[Block]:
    """Footnotes stand under the section that first cites them, so a preview has its own."""
    cited = writer.env.get("footnotes", {}).get("list", {})
    while done < len(cited):  # a note may cite another
        chunk = notes.get(cited[done]["label"], [])
        done += 1
        opening = f'<div class="p-note" id="{SCOPE}note-{done}"><sup>{done}</sup><div>'
        yield Block("text", "note", (opening, *writer.blocks(chunk), "</div></div>"), writer.line)


def _references(section: Section) -> Iterator[Reference]:
    place = section.role if section.role != "aside" else section.name
    yield from _within(section.heading, place, False)
    for block in section.blocks:
        here = f"{block.kind} {block.label}" if block.kind in ("fact", "step") else place
        logical = here != place or section.role == "statement"
        yield from _within(block.prose, here, logical)
        for tag in block.tags:
            if tag.note:
                yield from _within(tag.note, here, logical)


def _within(prose: Prose, place: str, logical: bool) -> Iterator[Reference]:
    for piece in prose:
        if type(piece) is not str and not isinstance(piece, (str, Math, Claims)):
            yield Reference(piece, place, logical)
            if isinstance(piece, (Link, Url)) and piece.label:
                yield from _within(piece.label, place, logical)
