r"""Equation numbers, written into the source as `\tag`, so that typesetting needs no counter."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from porism.model.patterns import lazy_regex
from porism.tex.lexer import FORMULA_PIECE
from porism.tex.tokens import MAX_LENGTH, MathError, TokenReader, Tokens, escape, split
from porism.tex.typesetter import Typesetter

_WHOLE = lazy_regex(
    r"((?:\s|%[^\n]*\n)*\\begin\s*\{(equation|multline|align|gather|alignat|flalign|eqnarray)(\*?)\})"
    r"(.*)(\\end\s*\{\2\3\}.*)",
    re.S,
)
_LABEL = lazy_regex(r"\\label\s*\{[^{}]*\}")
_REFERENCE = lazy_regex(r"\\(eqref|ref)\s*\{([^{}]*)\}|\\.|%[^\n]*", re.S)


class Numbered(NamedTuple):
    tex: str
    labels: dict[str, str]  # the number or tag that each label shows, as plain text
    used: int  # how many automatic numbers the formula took


def number_equations(tex: str, first: int) -> Numbered:
    """Number one display from `first`. A broken formula comes back as it is, to fail when set."""
    whole = _WHOLE.fullmatch(tex) if r"\begin" in tex else None
    automatic = bool(whole and not whole[3])
    if not (automatic or r"\label" in tex) or len(tex) > MAX_LENGTH:
        return Numbered(tex, {}, 0)
    opening, body, closing = whole.group(1, 4, 5) if whole else ("", tex, "")
    if r"\label" in closing:  # just after the environment, it names the last row
        body += "".join(_LABEL.findall(closing))
        closing = _LABEL.sub("", closing)
    pieces = [piece for piece in FORMULA_PIECE.findall(body) if piece[0] != "%"]
    rows = [pieces] if whole and whole[2] in ("equation", "multline") else split(pieces, r"\\")
    labels: dict[str, str] = {}
    written, used = [], 0
    try:
        for line, is_row in (line for row in rows for line in _numbered_lines(row)):
            text, names, tag, wanted = _read_row(line)
            if tag is None and (names or (is_row and automatic and wanted)):
                tag = str(first + used)
                used += 1
                end = len(text) if is_row else len("".join(line[: line.index(r"\label")]))
                text = rf"{text[:end]}\tag{{{tag}}}{text[end:]}"
            labels |= dict.fromkeys(names, tag or "")
            written.append(text)
    except MathError:
        return Numbered(tex, {}, 0)
    return Numbered(opening + r"\\".join(written) + closing, labels, used)


def _numbered_lines(row: Tokens) -> list[tuple[Tokens, bool]]:
    """The row, or its inner lines if several ask for a number. Each says whether it is the row."""
    lines: list[Tokens] = [[]]
    for token in row:
        if token == r"\\":
            lines.append([])
        else:
            lines[-1].append(token)
    if sum(r"\label" in line or r"\tag" in line for line in lines) < 2:
        return [(row, True)]
    return [(line, False) for line in lines]


def _read_row(row: Tokens) -> tuple[str, list[str], str | None, bool]:
    """The row without its labels, those labels, its own tag, and whether it wants a number."""
    reader, names, tag = TokenReader(row), [], None
    kept: Tokens = []
    while reader.stack:
        token = reader.stack.pop()
        if token == r"\label":
            names.append(reader.word(token))
            kept.append(" ")
        elif token == r"\tag":
            star = "*" * reader.skip("*")
            source = "".join(reader.argument(token))
            tag = Typesetter({}).text(rf"\text{{{source}}}")
            kept.append(rf"\tag{star}{{{source}}}")
        else:
            kept.append(token)
    text = "".join(kept)
    return text, names, tag, bool(text.strip()) and not {r"\nonumber", r"\notag"} & set(kept)


def resolve_references(tex: str, labels: Mapping[str, str]) -> tuple[str, list[str]]:
    r"""Put numbers for `\eqref` and `\ref`. An unknown label shows as ?? and is returned."""
    if "ref" not in tex:
        return tex, []
    unknown: list[str] = []

    def number(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0]
        label = match[2].strip()
        if label not in labels and label not in unknown:
            unknown.append(label)
        shown = escape(labels.get(label, "??"))
        return rf"\text{{({shown})}}" if match[1] == "eqref" else rf"\text{{{shown}}}"

    return _REFERENCE.sub(number, tex), unknown
