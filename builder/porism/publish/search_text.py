"""What search takes from a document's text: its words, and its opening as plain text.

Each word counts once and a formula gives only the names in it, which makes the index a fraction
of the full text.
"""

import html
import re
import string
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from porism.publish.search_words import words
from porism.render.prose import IN_PREPARATION
from porism.render.queries import Queries
from porism.syntax.model import AnyDocument, Cite, Hole, Image, Item, Link, Math, Section, Url
from porism.syntax.text import plain_text, untagged

_OPENING = 320  # characters that a result can show
_CITED = 50  # and of a title that it cites
_LETTERS = frozenset(string.ascii_letters)
_IN_FORMULA = re.compile(
    r"\\(?:begin|end|label|eqref|ref|color|textcolor)\s*\{[^}]*\}"
    r"|([a-zA-Z]{3,}|[^\x00-\x7f]+|[A-Z][_^](?:\d|p|\{\d\})"  # T_1, L^p
    r"|(?:\\mathbb\s*(?:\{[A-Z]\}|[A-Z])|\\[a-zA-Z]+)(?:[_^](?:\d|\{\d\})|\^[np])?)"
)
_LINK = re.compile("\x01([^\x01]*)\x01")  # a link with no label, until its title is known
_ONLY_LINKS = re.compile(r" ?\((?:\x01[^\x01]*\x01|[,; ]|and)+\)")


class Text(NamedTuple):
    main: set[str]  # of an item's statement, or the whole of any other document
    rest: set[str]
    opening: str


class Texts:
    def __init__(self, ask: Queries) -> None:
        self._ask, self._typesetter = ask, ask.typesetter
        self._in_formula = cache(self._formula_words)

    def read(self, *documents: AnyDocument) -> Text:
        main = [
            s for d in documents for s in (d.statement if isinstance(d, Item) else d.body.sections)
        ]
        stated = {section.anchor for section in main}
        rest = (s for d in documents for s in d.body.sections if s.anchor not in stated)
        first = self._words(main)
        opening = _LINK.sub(lambda link: self._link_text(link[1]), self._opening(main))
        return Text(first, self._words(rest) - first, cut(opening))

    def _words(self, sections: Iterable[Section]) -> set[str]:
        """Of the author's own text. A link gives only its label, so no id is among them."""
        texts: list[str] = []
        formulas: list[str] = []
        pieces: list[str | Hole] = []
        for section in sections:
            if section.role != "statement" or " " in section.name:
                pieces += (*section.heading, " ")
            for block in section.blocks:
                pieces += block.prose
                pieces.append(" ")
                pieces += (piece for tag in block.tags for piece in (" ", *tag.note, " "))
        for piece in pieces:  # which grows
            if type(piece) is str:
                texts.append(piece)
            elif type(piece) is Math:
                formulas.append(piece.tex)
                texts.append(piece.tex if piece.tex in _LETTERS else " ")  # $p$-group
            elif isinstance(piece, (Link, Url)):
                texts.append(" ")
                pieces += (" ", *piece.label)
            elif isinstance(piece, Cite):
                texts.append(f" {html.escape(piece.key)} ")
            elif isinstance(piece, Image):
                texts.append(f" {html.escape(piece.alt)} ")
        named = map(self._in_formula, set(_IN_FORMULA.findall(" ".join(set(formulas)))))
        return words(untagged("".join(texts))).union(*named)

    def _formula_words(self, token: str) -> set[str]:
        return words(self._typesetter.text(token) if token[:1] == "\\" else token)

    def _opening(self, sections: Iterable[Section]) -> str:
        taken: list[str | Hole] = []
        length = 0
        for piece in (p for s in sections for b in s.blocks for p in (*b.prose, " ")):
            if length > 1.2 * _OPENING:  # with room for tags
                taken.append(" …")
                break
            if isinstance(piece, Link) and not piece.label:
                taken.append(f"\x01{html.escape(piece.target or piece.anchor)}\x01")
            else:
                taken.append(piece)
                length += len(piece) if isinstance(piece, str) else 8
        return _ONLY_LINKS.sub("", plain_text(tuple(taken), self._typesetter))

    def _link_text(self, name: str) -> str:
        if self._ask.id_of(name):
            return f"“{cut(self._ask.title(name), _CITED)}”"
        return IN_PREPARATION if self._ask.is_hidden(name) else name


def cut(text: str, length: int = _OPENING) -> str:
    if len(text) <= length:
        return text
    return f"{text[:length].rpartition(' ')[0] or text[:length]} …"
