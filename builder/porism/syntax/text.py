"""Prose as plain text, for tab titles, search and the terminal."""

import html
import re

from porism.syntax.model import Cite, Image, Link, Math, Prose, Url
from porism.tex import Typesetter

_INLINE_TAG = re.compile(r"</?(?:a|b|i|em|strong|code|span|mark)\b[^>]*>")
_TAG = re.compile(r"<[^>]*>")


def untagged(markup: str) -> str:
    """A block's tag parts words, and an inline one does not."""
    return html.unescape(_TAG.sub(" ", _INLINE_TAG.sub("", markup)) if "<" in markup else markup)


def plain_text(prose: Prose, typesetter: Typesetter) -> str:
    """A link gives only its own label, so the text depends on no other file."""
    pieces = []
    for piece in prose:
        if isinstance(piece, str):
            pieces.append(untagged(piece))
        elif isinstance(piece, Math):
            text = typesetter.text(piece.tex)
            pieces.append(f" {text} " if piece.display else text)
        elif isinstance(piece, (Link, Url)):
            pieces.append(plain_text(piece.label, typesetter))
        elif isinstance(piece, Cite):
            pieces.append(", ".join(filter(None, (piece.key, piece.locator))))
        elif isinstance(piece, Image):
            pieces.append(piece.alt)
    return " ".join("".join(pieces).split())
