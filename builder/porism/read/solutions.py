"""When a file's solutions appear, and its text without them.

Solutions are dropped as tokens, before any node is made. So no footnote, anchor, reference or claim
of theirs is left for an output to show. In doubt, more is dropped.
"""

import re
from collections.abc import Generator, Iterator, Sequence
from datetime import date
from functools import lru_cache

from markdown_it.token import Token
from markdown_it.utils import EnvType

from porism.model.documents import NEVER, Item
from porism.model.nodes import Heading, Paragraph, Section, find
from porism.read import headings
from porism.read.fields import FALSE, TRUE, Fields
from porism.read.markdown import parser
from porism.read.reading import Reading
from porism.read.scanner import MARKER
from porism.read.sections import BLOCK, PARAGRAPH, Part, blocks_of, lead, split
from porism.read.solution_openings import (
    is_key,
    is_question,
    is_reply,
    may_ask_or_answer,
    names_solution,
    opening,
    start_in,
)
from porism.read.solution_parts import blank_answers, is_marker, without_marked

_DAY = re.compile(r"\d{4}-\d\d-\d\d", re.A)
_HINT = "Write a day as `reveal: 2027-03-01`, or `reveal: never`."
_MEANT = re.compile(r"(?i)reveal|revael|reveel|revel|reavel|raveal|reval|solution|answer|release")
# How other tools, or a guess, would say it: each key with the values that were meant to hide.
_GUESSES = (
    (re.compile(r"(?i)(show[-_ ]?)?(solution|answer)s?"), (*FALSE, "hidden", "hide")),
    (re.compile(r"(?i)(hide|withhold)([-_ ]?(solution|answer)s?)?"), TRUE),
)
_MORE = (
    r"alternatively|(?:alternat\w+|another|second) (?:method|way|approach|proof|argument)"
    r"|(?:method|step|case) \d|(?:sanity )?check$"
)
_PART = re.compile(  # of an exercise: "(b)", "Part 2", "第二问"
    r"(?i)\W*(?:\d|[a-z]\)|[a-z]\W*$|[ivx]+\b\W|第|(?:part|question|teil|frage|apartado|pregunta))"
)


def reveal_of(fields: Fields, applies: bool) -> str:
    """Its `reveal`, as an ISO day or "never". What can't be read is an error, and "never"."""
    typed = {key: node for key, node in fields.nodes.items() if _MEANT.match(key)}
    for key, outer in fields.nodes.items():
        if isinstance(outer.value, dict) and "reveal" in outer.value:
            typed[f"{key}.reveal"] = outer.value["reveal"]
    found = ""
    for key, node in typed.items():
        word = node.value.strip().lower() if isinstance(node.value, str) else ""
        is_valid = word == NEVER or _is_day(word)
        if applies and key == "reveal" and is_valid:
            found = found or word
        elif applies and key == "reveal":
            fields.report(node.line, "bad-value", "'reveal' is not a day that can be read", _HINT)
            found = NEVER
        elif is_valid or (applies and key.lower() == "reveal"):
            hint = "Write `reveal`, not indented, on an item or on a reading page that lists it."
            fields.report(node.line, "front-matter", f"'{key}' withholds nothing here", hint)
            found = NEVER
    for key, node in fields.nodes.items() if applies else ():
        if (no := _denials(key)) and str(node.value).lower() in no:
            fields.report(node.line, "front-matter", f"'{key}' withholds nothing", _HINT)
            found = NEVER
    return found if applies else ""


@lru_cache(maxsize=200)
def _denials(key: str) -> list[str]:
    """The values with which this key would look as if it withheld a solution."""
    return [value for guess, values in _GUESSES if guess.fullmatch(key) for value in values]


def _is_day(word: str) -> bool:
    try:
        return bool(_DAY.fullmatch(word) and date.fromisoformat(word))
    except ValueError:
        return False


def without_solutions(reading: Reading, tokens: Sequence[Token], env: EnvType) -> list[Token]:
    """Where an item's proof is its solution, that goes too, with its facts."""
    tokens = without_marked(reading, tokens)
    parts = split(reading, tokens) if reading.kind else []
    solved = any(part.folded and part.role == "proof" for part in parts)
    if solved or reading.withholds == "proofs":
        kept = [p for p in parts if not _is_argument(p)]
        tokens = [token for part in kept for token in part.tokens]
    return list(without_answers(reading, tokens, env))


def _is_argument(part: Part) -> bool:
    """A callout is left to `without_answers`, since its text may have slipped out of it."""
    is_callout = part.tokens[0].type in ("admonition_open", "blockquote_open")
    return (part.role in ("proof", "facts") and not is_callout) or part.name == "scratch"


def without_answers(
    reading: Reading, tokens: Sequence[Token], env: EnvType
) -> Generator[Token, None, bool]:
    """At any depth. One runs to the next heading of its rank, or to the end of what holds it.

    Returns whether the tokens end in one.
    """
    open_rank = 0  # of the solution that is being dropped
    is_lettered = False  # it opened with "A:", so the next "Q:" ends it
    box = ""  # the type of the block above, if a solution ended with it
    slipped: Token | None = None  # the first block after the last solution
    for block in blocks_of(tokens):
        rank, is_solution = opening(reading, block)
        kind = block[0].type
        if open_rank and not reading.kind and _is_more(reading, block):
            continue
        asks = is_lettered and kind == "paragraph_open" and is_question(block[1].content)
        if rank <= min(open_rank, PARAGRAPH - 1) or (
            open_rank == PARAGRAPH and (asks or kind == "embed")
        ):
            open_rank = 0
        elif open_rank and kind != "embed":
            continue
        start = start_in(reading, block[1].content) if kind == "paragraph_open" else None
        is_lettered = start is not None and is_reply(reading, block[1].content[start:].lstrip())
        if box and not is_solution and start is None:
            if _goes_on(reading, block, box):
                _expose(reading, block[0])
            elif reading.kind == "exercise" and _is_unlabelled(reading, block):
                slipped = block[0]
        box = ""
        if is_solution:
            open_rank, box = (rank, "") if rank < BLOCK else (0, kind)
        elif start is not None:
            open_rank = PARAGRAPH
            _cut(block[1], start, env)
            yield from block
        elif kind == "paragraph_open" and _is_ticked(reading, block):
            block[1].content = "[ ]" + block[1].content[3:]
            _cut(block[1], len(block[1].content), env)
            yield from block
        elif kind == "table_open":
            blank_answers(reading, block)
            for cell in (token for token in block if token.type == "inline"):
                if not names_solution(reading, cell.content) or ":" in cell.content:
                    _cut(cell, start_in(reading, cell.content), env)
            yield from block
        elif len(block) > 2 and block[1].type != "inline":
            yield block[0]
            box = kind if (yield from without_answers(reading, block[1:-1], env)) else ""
            yield block[-1]
        else:
            yield from block
        slipped = None if open_rank or box else slipped
    if slipped:  # with no solution below it, it is hardly a further question
        _expose(reading, slipped)
    return bool(open_rank or box)


def _is_more(reading: Reading, block: Sequence[Token]) -> bool:
    """On a page, where most headings after a solution start something new."""
    return block[0].type == "heading_open" and bool(re.match(_MORE, lead(reading, block)[1]))


def _is_ticked(reading: Reading, paragraph: Sequence[Token]) -> bool:
    """Whether it is the right one among an exercise's choices."""
    is_in_list = bool(paragraph[0].level) and reading.kind == "exercise"
    return is_in_list and paragraph[1].content.startswith(("[x] ", "[X] "))


def _cut(inline: Token, end: int | None, env: EnvType) -> None:
    if end is not None:
        inline.content = inline.content[:end].rstrip()
        inline.children = parser().inline.parse(inline.content, parser(), env, [])


def _goes_on(reading: Reading, block: Sequence[Token], box: str) -> bool:
    """Whether it reads as more of the callout, quote or list above."""
    first = block[0]
    if first.type != "paragraph_open":
        return first.type == box == "blockquote_open" and not lead(reading, block)[1]
    scan, text = reading.scan, block[1].content
    marker = MARKER.match(text)
    is_display = marker is not None and scan.spans[int(marker[1])].kind == "display"
    is_indented = not first.level and scan.text[block[1].meta["start"] - 1] == " "
    return is_display or is_indented or (text[:1].islower() and not _PART.match(text))


def _is_unlabelled(reading: Reading, block: Sequence[Token]) -> bool:
    if block[0].type == "paragraph_open":
        return not (lead(reading, block)[1] or _PART.match(block[1].content))
    return block[0].type in ("table_open", "bullet_list_open", "fence", "code_block")


def _expose(reading: Reading, block: Token) -> None:
    message = "the solution above is withheld, but this is outside it, and would be published"
    hint = "If it is of the solution, indent or quote it as the rest. If not, give it a heading."
    line = reading.scan.source_line(block.map[0] if block.map else 0)
    reading.report(line, "exposed-solution", message, hint)


def unclear_headings(item: Item) -> Iterator[int]:
    """The lines of those with no meaning that follow a withheld solution, or that stand in the
    place of an exercise's."""
    sections, is_exercise = item.body.sections, item.kind == "exercise"
    proofs = [section for section in sections if section.role == "proof"]
    is_held = is_exercise or item.reveal or any(_is_answer(each, item.kind) for each in proofs)
    solved = [section.line for section in proofs if is_held]
    found = list(_headings(sections, only_first=bool(solved)))
    has_questions = any(re.fullmatch(r"q ?\d*", name) for _, name in found)
    for line, name in found:
        if line == sections[0].line or headings.is_statement(name) or is_marker(name):
            continue
        if has_questions and re.fullmatch(r"[qa] ?\d*", name):
            continue
        is_after = bool(solved) and solved[0] < line
        is_before = bool(solved) and solved[-1] > line
        if _PART.match(name) or headings.is_statement(name.rstrip("0123456789. ")):
            is_unclear = is_after and not is_before
        else:
            is_unclear = (
                is_after or _is_slip(name) or is_key(name) or (is_exercise and not is_before)
            )
        if is_unclear:
            yield line


def _headings(sections: Sequence[Section], only_first: bool) -> Iterator[tuple[int, str]]:
    """The line and the name of each in the statement, or `only_first` of each section."""
    for section in (section for section in sections if section.role == "statement"):
        found = [(section.line, section.name)] if section.heading and not section.continues else []
        for heading in (block for block in section.blocks if isinstance(block, Heading)):
            words = "".join(part for part in heading.children if isinstance(part, str))
            found.append((heading.line, headings.name_of(words)))
        yield from found[: 1 if only_first else None]


def _is_slip(name: str) -> bool:
    from rapidfuzz.distance import OSA

    return any(OSA.distance(name, word) == 1 for word in ("solution", "answer"))


def _is_answer(section: Section, kind: str) -> bool:
    return section.folded or headings.starts_folded(section.name, kind)


def unclear_paragraphs(sections: Sequence[Section]) -> Iterator[int]:
    """In an exercise with no solution, the lines of those that might be one. The first asks."""
    stated = (b for section in sections if section.role == "statement" for b in section.blocks)
    for paragraph in find(stated, Paragraph)[1:]:
        if isinstance(text := next(iter(paragraph.children), ""), str) and may_ask_or_answer(text):
            yield paragraph.line
