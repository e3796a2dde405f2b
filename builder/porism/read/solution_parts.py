"""Solutions that are part of a block: a table's column, or the lines between two markers."""

import re
from collections.abc import Iterator, Sequence

from markdown_it.token import Token

from porism.read import headings
from porism.read.fences import language_of
from porism.read.reading import Reading
from porism.read.sections import blocks_of
from porism.read.solution_openings import names_solution

# As nbgrader, Otter and their like write it, in a comment of any language.
_WHAT = (
    r"(?:(?:model|sample|reference|instructor)[ _-])?"
    r"(?:solutions?|soln?|answers?|hidden[ _-]tests?|mark(?:ing)?[ _-]scheme|l(?:ö|oe)sung)"
)
_SIGNS = r"(?:[^\w\n]|_)"
_REST = rf"(?:{_SIGNS}+(?:here|below|code|no prompt|marks?|points?|\d+|\(?[a-z]\)))*{_SIGNS}*$"
_BEGINS = (
    rf"(?im)^{_SIGNS}*(?:(?:begin|start)(?: of)?{_SIGNS}*{_WHAT}|{_WHAT}{_SIGNS}*(?:begin|start)s?)"
    rf"{_REST}"
)
_ENDS = _BEGINS.replace("begin|start", "end|stop")
# In code: a comment that heads all the rest, and one that ends a line of the solution.
_COMMENT = r"(?:#|//|%|--|;|/\*|\(\*|<!--)"
_HEADS = rf"(?i)[ \t]*{_COMMENT}{_SIGNS}*{_WHAT}(?: to .*| ?:.*|{_REST})"
_TRAILS = rf"(?i)\s*+\S.*{_COMMENT}[ \t]*{_WHAT}(?: ?:.*|{_REST})"
_NOT_CODE = "sympy", "tikz", "tikzcd", "pseudocode"


def is_marker(line: str) -> bool:
    return bool(re.match(_BEGINS, line) or re.match(_ENDS, line))


def without_marked(reading: Reading, tokens: Sequence[Token]) -> list[Token]:
    """Without what stands from BEGIN SOLUTION to END SOLUTION, be they code, text or comments."""
    return list(_outside(reading, tokens, _marked_lines(reading.scan.typed)))


def _marked_lines(text: str) -> set[int]:
    """With no end, it is all the rest."""
    found, is_open = set[int](), False
    for number, line in enumerate(text.split("\n"), 1) if re.search(_BEGINS, text) else ():
        is_open = is_open or bool(re.match(_BEGINS, line))
        if is_open:
            found.add(number)
            is_open = not re.match(_ENDS, line)
    return found


def _outside(reading: Reading, tokens: Sequence[Token], marked: set[int]) -> Iterator[Token]:
    for block in _uncaptioned(reading, list(blocks_of(tokens))):
        first = block[0]
        lines = range(*map(reading.scan.source_line, first.map or (0, 0)))
        if first.type in ("fence", "code_block"):
            if not lines or lines[0] not in marked:
                yield from _code(first, lines, marked)
        elif len(block) > 2 and block[1].type != "inline" and first.type != "table_open":
            if inside := list(_outside(reading, block[1:-1], marked)):
                yield from (first, *inside, block[-1])
        elif first.type == "embed" or marked.isdisjoint(lines):
            yield from block


def _uncaptioned(reading: Reading, blocks: list[Sequence[Token]]) -> Iterator[Sequence[Token]]:
    """Without a caption such as "Table: Answers", and what it may be the caption of."""
    texts = [block[1].content if block[0].type == "paragraph_open" else "" for block in blocks]
    found = (re.match(r"(?:Table|Figure): ([^{.]*)", text) for text in texts)
    captions = {n for n, each in enumerate(found) if each and _is_about_answers(reading, each[1])}
    for index, (block, text) in enumerate(zip(blocks, texts, strict=True)):
        has_caption = block[0].type in ("table_open", "fence") or text.startswith("![")
        if captions.isdisjoint(range(index - has_caption, index + has_caption + 1)):
            yield block


def _is_about_answers(reading: Reading, caption: str) -> bool:
    """A figure of "Solutions of the equation" is none."""
    name = reading.name_of(caption)
    return headings.starts_folded(name, "") and headings.role_of(name) == "proof"


def _code(token: Token, lines: range, marked: set[int]) -> Iterator[Token]:
    typed, kept = token.content.splitlines(keepends=True), []
    for number, line in enumerate(typed, lines.start + (token.type == "fence")):
        if number in marked:
            continue
        if re.match(_HEADS, line):
            break
        if not re.match(_TRAILS, line):
            kept.append(line)
    # A claim, a figure or an algorithm would be another without some of its lines.
    if kept == typed or (kept and language_of(token.info) not in _NOT_CODE):
        token.content = "".join(kept)
        yield token


def blank_answers(reading: Reading, table: Sequence[Token]) -> None:
    """Empties the cells under a head such as "Answer", and those after one that opens a row."""
    rows: list[list[Token]] = []
    for token in table:
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            rows[-1].append(token)
    columns = [names_solution(reading, cell.content) for cell in rows[0]]
    # In the corner it may head the first row or the first column.
    cells = [c for c in rows[0][1:] if columns[0] and not re.search(r"[^\W\d]{3}", c.content)]
    for row in rows[1:]:
        cells += (cell for cell, is_answer in zip(row, columns, strict=False) if is_answer)
        cells += row[1:] if names_solution(reading, row[0].content) else ()
    for cell in cells:
        cell.content, cell.children = "", []
