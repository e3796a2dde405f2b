"""What has a number, and how a link asks for it: `[[id|#]]`, or `{number}` in its text."""

from typing import NamedTuple

from msgspec.structs import replace

from porism.model.language import Language, translatable
from porism.model.nodes import Emphasis, Inline, Prose
from porism.model.patterns import lazy_regex

NO_NUMBER = "none"  # as a held number: it takes no place either
NUMBER = lazy_regex(r"(?=.{1,24}$)[^\W_]+(?:[.-][^\W_]+)*['′*]*")  # 2.3, A.1, 4b, II-3, 2.3'
PLACEHOLDER = "{number}"

_NAMES = {
    "chapter": translatable("Chapter {number}"),
    "section": translatable("Section {number}"),
    "figure": translatable("Figure {number}"),
    "table": translatable("Table {number}"),
    "line": translatable("line {number}"),
}


class Numbered(NamedTuple):
    kind: str  # an item's or a caption's, or else "chapter", "section" or "line"
    number: str

    def name(self, language: Language) -> str:
        """Such as "Theorem 2.3"."""
        if self.kind in _NAMES:
            return language.say(_NAMES[self.kind], number=self.number)
        return f"{language.kind(self.kind)} {self.number}"


def asks_for_name(text: Prose) -> bool:
    """Whether a link with this text reads as a kind and a number."""
    return text == ("#",)


def has_placeholder(text: Prose) -> bool:
    return any(
        PLACEHOLDER in piece if isinstance(piece, str) else has_placeholder(piece.children)
        for piece in text
        if isinstance(piece, (str, Emphasis))
    )


def with_number(text: Prose, numbered: Numbered | None) -> Prose:
    number = numbered.number if numbered else "?"

    def filled(piece: Inline) -> Inline:
        if isinstance(piece, Emphasis):
            return replace(piece, children=with_number(piece.children, numbered))
        return piece.replace(PLACEHOLDER, number) if isinstance(piece, str) else piece

    return tuple(map(filled, text))


def shows_number(text: Prose) -> bool:
    return asks_for_name(text) or has_placeholder(text)
