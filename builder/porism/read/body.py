"""A file's body, split into sections, with a list of all that it points to."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import get_args

from markdown_it.token import Token

from porism.model.documents import Body, FenceText, FormulaText, Outward, Reference, pack
from porism.model.nodes import (
    Fact,
    Mention,
    Node,
    Note,
    Prose,
    Section,
    Step,
    find,
)
from porism.read.blocks import BlockReader
from porism.read.openers import opens_section
from porism.read.reading import MAX_NESTING, Reading
from porism.read.sections import Part, split
from porism.read.solutions import without_answers, without_solutions
from porism.read.unsupported import unsupported

_OUTWARD: tuple[type[Outward], ...] = get_args(Outward)


def read_body(reading: Reading, title: Prose = ()) -> tuple[Body, tuple[Section, ...]]:
    """The body, and its sections as they were before it packed them."""
    scan, reader = reading.scan, BlockReader(reading)
    tokens = reader.inlines.md.parse(scan.masked + "\n", reader.inlines.env)
    if deep := next((t.map for t in tokens if t.level >= MAX_NESTING - 1 and t.map), None):
        message = f"lists and quotes nest more than {MAX_NESTING // 2 - 1} deep"
        reading.report(scan.source_line(deep[0]), "too-large", message, "Flatten them.")

    if not scan.is_hosted:
        reading.faults += unsupported(reading, tokens)

    tokens, written = _without_notes(tokens) if "^" in scan.masked else (tokens, [])
    if reading.withholds:
        tokens = without_solutions(reading, tokens, reader.inlines.env)
        written = [[n[0], *without_answers(reading, n[1:], reader.inlines.env)] for n in written]
    for token in tokens:
        if token.type in ("fact_open", "step_open"):
            kind = token.type.removesuffix("_open")
            reader.anchors[f"{kind}-{token.content}"] = f"{kind} {token.content}"
    notes = {scan.restore(note[0].meta["label"]): note for note in written}
    sections = tuple(_section(reader, part, notes) for part in split(reading, tokens))
    used = {id(notes[label]) for label in reader.inlines.notes}
    unused = tuple(_unused(reading, [note for note in written if id(note) not in used]))
    references = tuple(reference for section in sections for reference in _references(section))
    steps = sum(len(section.steps) for section in sections)
    claims = _claims(reading, title, sections, reader.fences)
    parts = pack(sections), references, reader.anchors, claims, steps, unused
    body = Body(*parts, tuple(reader.captions.found), reader.pseudocode.numbers)
    return body, sections


def _claims(
    reading: Reading, title: Prose, sections: Sequence[Section], fences: Sequence[FenceText]
) -> tuple[FenceText | FormulaText, ...]:
    if not fences and not any(span.mark for span in reading.scan.spans):
        return ()
    from porism.read.marks import to_check  # slow to import, and most texts have no claims

    return tuple(to_check(title, sections, fences, reading.typesetter))


def _without_notes(tokens: list[Token]) -> tuple[list[Token], list[list[Token]]]:
    """The tokens of the text, and those of each footnote."""
    notes: list[list[Token]] = []
    opened: list[list[Token]] = [[]]
    for token in tokens:
        if token.type == "footnote_reference_open":
            opened.append([token])
            notes.append(opened[-1])
        elif token.type == "footnote_reference_close":
            opened.pop()
        else:
            opened[-1].append(token)
    return opened[0], notes


def _unused(reading: Reading, notes: list[list[Token]]) -> Iterator[Note]:
    """They have a reader of their own, whose faults, anchors and fences count for nothing."""
    if notes:
        reader = BlockReader(replace(reading, faults=[]))
        for opening, *inside in notes:
            yield Note(*reader.place(opening), "", 0, reader.read(inside))


def _section(reader: BlockReader, part: Part, notes: dict[str, list[Token]]) -> Section:
    tokens, cited = part.tokens, reader.inlines.notes
    is_titled, done = opens_section(tokens[0]), len(cited)
    attributes = tokens[0].meta.get("attributes", "") if is_titled else ""
    anchor = reader.anchor(tokens[1].content, attributes) if is_titled else ""
    heading = reader.inlines.read(tokens[1], links_mentions=False) if is_titled else ()
    blocks = list(reader.read(tokens[3:] if is_titled else tokens))
    start, end, line = reader.place(tokens[0])
    if blocks:
        end = blocks[-1].end
    while done < len(cited):  # a note may cite another
        opening, *inside = notes[cited[done]]
        done += 1
        blocks.append(Note(*reader.place(opening), cited[done - 1], done, reader.read(inside)))
    how = part.folded, part.continues, attributes
    return Section(start, end, line, heading, part.name, anchor, part.role, tuple(blocks), *how)


def _references(section: Section) -> Iterator[Reference]:
    place = section.role if section.role != "aside" else section.name
    # Beside numbered steps or facts, a paragraph is a comment on them.
    is_numbered = not {Fact, Step}.isdisjoint(map(type, section.blocks))
    is_argument = section.role != "aside" and not is_numbered
    parts: list[tuple[Sequence[Node], str, bool]] = [(section.heading, place, False)]
    for block in section.blocks:
        if isinstance(block, (Fact, Step)):
            kind = "fact" if isinstance(block, Fact) else "step"
            parts.append((block.children, f"{kind} {block.label}", True))
        else:
            parts.append(((block,), place, is_argument))
    for nodes, here, logical in parts:
        for to in find(nodes, *_OUTWARD):
            if not isinstance(to, Mention) or to.target:
                yield Reference(to, here, logical)
