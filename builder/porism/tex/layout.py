"""The outermost element of a formula.

Browsers never break a line inside `<math>`. So a long inline formula becomes several, cut where
TeX would break it: after a relation or a binary operator that is in no group.
"""

import re

from porism.tex.plain import RELATIONS

_BREAK = re.compile(
    rf"<mo(?: stretchy=\"false\")?>(?:[{RELATIONS}+−±×∪∩∖⊕⊗∧∨,;]|&[lg]t;)</mo>(?!<mo>)"
    r'|<mspace width="[12]em"/>'
)
_SHORT = 12  # leaves; a formula or a piece of no more than this fits any line
_PIECE = 5


def lay_out(children: str, source: str, display: bool) -> str:
    children = children.replace("&ApplyFunction;", "\u2061")
    if display:
        return f'<math display="block" data-tex="{source}">{children}</math>'
    if len(children) < 100 or _width(children) <= _SHORT:
        return f'<math data-tex="{source}">{children}</math>'
    pieces = _cut(children)
    if len(pieces) == 1:
        return f'<math class="p-wide" data-tex="{source}">{children}</math>'
    inner = "".join(
        f'<math class="p-wide">{piece}</math>'
        if _width(piece) > _SHORT
        else f"<math>{piece}</math>"
        for piece in pieces
    )
    return f'<span class="p-math" data-tex="{source}">{inner}</span>'


def _width(mathml: str) -> int:
    """Roughly, in characters."""
    leaves = mathml.count("</mi>") + mathml.count("</mo>") + mathml.count("</mn>")
    return leaves


def _cut(children: str) -> list[str]:
    pieces, start, seen, depth = [], 0, 0, 0
    for match in _BREAK.finditer(children):
        passed = children[seen : match.end()]
        depth += passed.count("<") - 2 * passed.count("</") - passed.count("/>")
        seen = match.end()
        if depth == 0 and seen < len(children) and _width(children[start:seen]) >= _PIECE:
            pieces.append(children[start:seen])
            start = seen
    return [*pieces, children[start:]]
