"""A plugin that gathers the blocks of each fact and step, and takes the tags off a step."""

import re
from collections.abc import Iterator
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from porism.model.language import translatable
from porism.model.patterns import lazy_regex
from porism.read import headings
from porism.read.cursor import Cursor
from porism.read.openers import opens_section
from porism.read.reading import Reading, reading_in
from porism.read.scanner import Scan
from porism.read.tags import take_qed, take_tags
from porism.read.wording import STEP

_TECHNIQUE = lazy_regex(r"(?:\*\*)?(?:\w+ )?technique(?::\*\*|\*\*:|:)\s*", re.I)
_NUMBERED = lazy_regex(rf"(?m)^(?:\*\*)?({STEP})[.):]?(?:\*\*)?\s")
_NUMBERED_LINE = lazy_regex(rf"\n[ \t>*-]*+{STEP}")
_GIVEN = lazy_regex(r"\*\*Given:?\*\*", re.I)

Chunk = list[Token]  # one top-level block: a paragraph, a list, a fence...


def proofs_plugin(md: MarkdownIt) -> None:
    md.core.ruler.after("positions", "proofs", _gather)


def _gather(state: StateCore) -> None:
    """A fact or step runs on until something else clearly starts."""
    reading = reading_in(state.env)
    chunks = list(_chunks(state.tokens))
    steps = [chunk[0].type for chunk in chunks].count("step")
    if reading.kind and len(_NUMBERED_LINE.findall("\n" + state.src)) > steps:
        _report_hidden_steps(reading, state.tokens)
    tokens: list[Token] = []
    held: list[Chunk] = []  # the fact or step that is open
    notes: list[Token] = []
    is_proof = has_ended = False
    for chunk in chunks:
        kind = chunk[0].type
        if kind == "footnote_reference_open":  # it interrupts nothing
            notes += chunk
            continue
        text = chunk[1].content if kind == "paragraph_open" else ""
        if chunk[0].tag == "h2":
            is_proof = headings.holds_steps(reading.name_of(chunk[1].content))
        if technique := is_proof and _TECHNIQUE.match(text):
            _make_technique(reading.scan, chunk, technique.end())
        leaves = kind in ("fact", "step", "heading_open", "hr") or technique or _GIVEN.match(text)
        if held and (leaves or (has_ended and kind != "fence")):
            tokens += _closed(reading, held)
            held, has_ended = [], False
        if held or kind in ("fact", "step"):
            held.append(chunk)
            if text and held[0][0].type == "step":
                has_ended = take_qed(text, reading.scan.spans, reading.wording)[1]
        else:
            tokens += chunk
    if held:
        tokens += _closed(reading, held)
    state.tokens[:] = tokens + notes


def _report_hidden_steps(reading: Reading, tokens: list[Token]) -> None:
    """Steps under the wrong heading would go unchecked, and no badge would say so."""
    name, first = "", None  # the section, and its paragraph that is numbered 1.1
    is_reported = False
    for opening, token in pairwise(tokens):
        if token.type != "inline":
            continue
        if opens_section(opening):
            name, first, is_reported = reading.name_of(token.content), None, False
        if is_reported or opening.type != "paragraph_open" or not _NUMBERED.search(token.content):
            continue
        role = headings.role_of(name, reading.kind)
        if role == "aside" or (headings.holds_steps(name) and not opening.level):
            continue
        text, has_qed = take_qed(token.content, reading.scan.spans, reading.wording)
        _, tags = take_tags(text, reading.wording)
        is_tagged = has_qed or any(tag.kind != "unknown" for tag in tags)
        labels = _NUMBERED.findall(token.content)
        first = token if labels[0] == "1.1" else first
        counts_on = first and {"1.2", "2.1"} & {*labels}
        may_list = headings.is_statement(name) or not name  # its clauses may have numbers
        if (is_tagged and _NUMBERED.match(text)) or (counts_on and not may_list):
            hint = "Put them under a heading such as '## Proof', unindented."
            message = translatable("this looks like a step, but its section can't hold steps")
            line, is_reported = reading.scan.line_at((first or token).meta["start"]), True
            reading.report(line, "proof-structure", message, hint)


def _chunks(tokens: list[Token]) -> Iterator[Chunk]:
    starts = [i for i, token in enumerate(tokens) if not token.level and token.nesting >= 0]
    return (tokens[start:end] for start, end in pairwise([*starts, len(tokens)]))


def _make_technique(scan: Scan, paragraph: Chunk, lead: int) -> None:
    opening, inline, closing = paragraph
    opening.type, closing.type = "technique_open", "technique_close"
    inline.meta["start"] = Cursor(scan, inline.content, inline.meta["start"]).past(lead)
    inline.content = inline.content[lead:]


def _closed(reading: Reading, held: list[Chunk]) -> list[Token]:
    (opening,), *chunks = held
    kind, inside = opening.type, [token for chunk in chunks for token in chunk]
    opening.type, opening.nesting = f"{kind}_open", 1
    if opening.map and (last := held[-1][0].map):
        opening.map[1] = last[1]
    if kind == "step":
        opening.meta.update(tags=[], qed=False)
        paragraphs = [b for a, b in pairwise(inside) if a.type == "paragraph_open"]
        for paragraph in paragraphs:
            inside += _take_tags(reading, paragraph, opening)
    return [opening, *inside, Token(f"{kind}_close", "", -1)]


def _take_tags(reading: Reading, paragraph: Token, step: Token) -> list[Token]:
    """Moves the tags and the ∎ to the step's `meta`. Gives the tags' notes, to be parsed."""
    scan, content, notes = reading.scan, paragraph.content, list[Token]()
    text, after_tags = take_qed(content, scan.spans, reading.wording)
    text, tags = take_tags(text, reading.wording)
    paragraph.content, before_tags = take_qed(text, scan.spans, reading.wording)
    step.meta["qed"] |= after_tags or before_tags
    cursor = Cursor(scan, content, paragraph.meta["start"])
    for kind, name, first, note_start, last in tags:
        start, note = cursor.at(first), None
        if kind == "unknown":  # it may hold a link or a formula
            name, note_start = scan.restore(name), first
        if note_start < last:
            meta = {"start": start if note_start == first else cursor.at(note_start)}
            note = Token("inline", "", 0, content=content[note_start:last], meta=meta)
            notes += Token("tag_open", "", 1), note, Token("tag_close", "", -1)
        step.meta["tags"].append((start, cursor.past(last), kind, name, note))
    return notes
