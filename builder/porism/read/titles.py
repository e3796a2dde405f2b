"""Bold and italic in a title. Only stars round whole words count, so `a*b*c` and C* keep theirs."""

import re
from collections.abc import Iterator

from porism.model.nodes import Emphasis, Inline, Prose
from porism.model.patterns import lazy_regex

_FORMULA = "\0"  # stands for one while the stars are paired
_STARRED = lazy_regex(r"""(?<![^\s(“"])(\*\*?)(?=[\w\0])([^*]*[^\s*])\1(?![\w*\0-])""")


def emphasised(title: Prose) -> Prose:
    if not any(isinstance(piece, str) and "*" in piece for piece in title):
        return title
    text = "".join(piece if isinstance(piece, str) else _FORMULA for piece in title)
    formulas = [piece for piece in title if not isinstance(piece, str)]
    if text.count(_FORMULA) != len(formulas):
        return title

    def restored(part: str) -> Iterator[Inline]:
        for piece in filter(None, re.split(f"({_FORMULA})", part)):
            yield formulas.pop(0) if piece == _FORMULA else piece

    first, *rest = _STARRED.split(text)
    prose = [*restored(first)]
    for stars, inside, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        prose += Emphasis(stars == "**", tuple(restored(inside))), *restored(after)
    return tuple(prose)


def as_typed(title: Prose) -> Iterator[Inline]:
    """With its stars again, which is what a review's pin covers."""
    for piece in title:
        if isinstance(piece, Emphasis):
            stars = "**" if piece.strong else "*"
            yield from (stars, *piece.children, stars)
        else:
            yield piece
