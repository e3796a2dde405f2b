"""amscd's CD environment: a table with objects and arrows in alternate rows and columns."""

from __future__ import annotations

from typing import TYPE_CHECKING

from porism.tex.tokens import MathError, Reader, Tokens, split

if TYPE_CHECKING:
    from porism.tex.translate import Translator

_ACROSS = {">": r"\xrightarrow", "<": r"\xleftarrow", "=": r"\xlongequal"}
_DOWN = {"V": "↓", "A": "↑", "|": "‖", r"\vert": "‖"}


def diagram(t: Translator, body: Tokens) -> str:
    rows = [row for row in split(body, r"\\") if Reader(row).peek()]
    cells = (_row(t, row, between=index % 2 == 1) for index, row in enumerate(rows))
    written = "".join(f"<mtr><mtd>{'</mtd><mtd>'.join(row)}</mtd></mtr>" for row in cells)
    return f'<mtable class="p-cd" displaystyle="true">{written}</mtable>'


def _row(t: Translator, row: Tokens, between: bool) -> list[str]:
    first, *arrows = split(row, "@")
    cells = [] if between else [t.mathml(first, True)]
    for tokens in arrows:
        reader = Reader(tokens)
        cells += [_arrow(t, reader), t.mathml(reader.rest(), True)]
    return cells[:-1] if between else cells


def _arrow(t: Translator, reader: Reader) -> str:
    kind = reader.word("@")
    first, second = (reader.until(kind), reader.until(kind)) if kind in "><VA" else ([], [])
    if kind in _ACROSS:
        return t.mathml([_ACROSS[kind], "[", "{", *second, "}", "]", "{", *first, "}"], True)
    if kind in _DOWN:
        left = t.mathml([r"\mathllap", "{", r"\scriptstyle", *first, r"\,", "}"], False)
        right = t.mathml([r"\mathrlap", "{", r"\scriptstyle", r"\,", *second, "}"], False)
        arrow = f'<mo stretchy="true" symmetric="true" minsize="2em" lspace="0" rspace="0">{_DOWN[kind]}</mo>'
        return f"<mrow>{left}{arrow}{right}</mrow>"
    if kind == ".":
        return ""
    raise MathError(f"@{kind} is not an arrow.", "CD has @>>>, @<<<, @VVV, @AAA, @=, @| and @.")
