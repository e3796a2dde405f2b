"""Arrows that grow with their labels, alone and in amscd's CD diagrams."""

from __future__ import annotations

from porism.tex.tokens import MathError, TokenReader, Tokens, split
from porism.tex.translation import Translation

_NAMES = {
    "→": "rightarrow",
    "←": "leftarrow",
    "↔": "leftrightarrow",
    "⇒": "Rightarrow",
    "⇐": "Leftarrow",
    "⇔": "Leftrightarrow",
    "↪": "hookrightarrow",
    "↩": "hookleftarrow",
    "↠": "twoheadrightarrow",
    "↞": "twoheadleftarrow",
    "⇀": "rightharpoonup",
    "⇁": "rightharpoondown",
    "↼": "leftharpoonup",
    "↽": "leftharpoondown",
    "⇌": "rightleftharpoons rightequilibrium leftequilibrium",
    "⇋": "leftrightharpoons",
    "⇄": "tofrom rightleftarrows",
    "↦": "mapsto",
    "=": "longequal",
}
ARROWS = {rf"\x{name}": arrow for arrow, names in _NAMES.items() for name in names.split()}
_MIRRORED = {"→": "←", "↦": "↤"}
_ACROSS = {">": r"\xrightarrow", "<": r"\xleftarrow", "=": r"\xlongequal"}
_DOWN = {"V": "↓", "A": "↑", "|": "‖", r"\vert": "‖"}
_STRETCHY = 'stretchy="true" lspace="0" rspace="0"'


def long_arrow(t: Translation, command: str, above: Tokens, below: Tokens) -> str:
    arrow = ARROWS[command]
    shaft, classes = f"<mo {_STRETCHY}>{arrow}</mo>", "p-arrow"
    if arrow in _MIRRORED:  # the font's parts for a long → don't join
        shaft = f'<mo {_STRETCHY} role="img" aria-label="{arrow}">{_MIRRORED[arrow]}</mo>'
        classes += " p-mirror"
    labels = "".join(f"<mrow>{t.mathml(label, 'script')}</mrow>" for label in (below, above))
    return f'<munderover class="{classes}">{shaft}{labels}</munderover>'


def diagram(t: Translation, body: Tokens) -> str:
    """A table with objects and arrows in alternate rows and columns."""
    rows = [row for row in split(body, r"\\") if TokenReader(row).peek()]
    cells = (_row(t, row, between=index % 2 == 1) for index, row in enumerate(rows))
    written = "".join(f"<mtr><mtd>{'</mtd><mtd>'.join(row)}</mtd></mtr>" for row in cells)
    return f'<mtable class="p-cd" displaystyle="true">{written}</mtable>'


def _row(t: Translation, row: Tokens, between: bool) -> list[str]:
    first, *arrows = split(row, "@")
    cells = [] if between else [t.mathml(first, "display")]
    for tokens in arrows:
        reader = TokenReader(tokens)
        cells += [_arrow(t, reader), t.mathml(reader.rest(), "display")]
    return cells[:-1] if between else cells


def _arrow(t: Translation, reader: TokenReader) -> str:
    kind = reader.word("@")
    labelled = kind in (">", "<", "V", "A")
    first, second = (reader.until(kind), reader.until(kind)) if labelled else ([], [])
    if kind in _ACROSS:
        return long_arrow(t, _ACROSS[kind], first, second)
    if kind in _DOWN:
        left = t.mathml([r"\mathllap", "{", r"\scriptstyle", *first, r"\,", "}"], "text")
        right = t.mathml([r"\mathrlap", "{", r"\scriptstyle", r"\,", *second, "}"], "text")
        arrow = f'<mo {_STRETCHY} symmetric="true" minsize="2em">{_DOWN[kind]}</mo>'
        return f"<mrow>{left}{arrow}{right}</mrow>"
    if kind == ".":
        return ""
    raise MathError(f"@{kind} is not an arrow.", "CD has @>>>, @<<<, @VVV, @AAA, @=, @| and @.")
