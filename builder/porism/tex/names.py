"""The names by which people type symbols into a search box."""

import unicodedata
from functools import lru_cache

from porism.model.patterns import lazy_regex

_NAMES = {
    "∞": "infinity infty",
    "ℓ": "ell",
    "ℏ": "hbar",
    "ℵ": "aleph",
    "ℶ": "beth",
    "℘": "wp",
    "∂": "partial",
    "∇": "nabla",
    "∑": "sum",
    "∏": "product",
    "∐": "coproduct",
    "∫": "integral",
    "∮": "integral",
    "√": "sqrt",
    "∅": "emptyset",
    "⌀": "emptyset",
    "∀": "forall",
    "∃": "exists",
    "∪": "union",
    "⋃": "union",
    "∩": "intersection",
    "⋂": "intersection",
    "⊂": "subset",
    "⊆": "subset",
    "⊃": "superset",
    "⊇": "superset",
    "⊕": "oplus",
    "⨁": "oplus",
    "⊗": "otimes tensor",
    "⨂": "otimes tensor",
    "∧": "wedge",
    "∨": "vee",
    "⊥": "perp",
    "⟂": "perp",
    "†": "dagger",
    "♢": "diamond",
    "◊": "diamond",
    "♣": "club",
    "ℕ": "N naturals",
    "ℤ": "Z integers",
    "ℚ": "Q rationals",
    "ℝ": "R reals",
    "ℂ": "C complex",
}
_NOT_ASCII = lazy_regex(r"[^\x00-\x7f]")
_GREEK = lazy_regex(r"GREEK (?:SMALL|CAPITAL) LETTER (?:FINAL )?(\w+)")


def symbol_names(text: str) -> list[str]:
    """Names for the glyphs in `text`, each once, in order of appearance."""
    found = dict.fromkeys(_NOT_ASCII.findall(text))
    return list(dict.fromkeys(name for glyph in found for name in _names(glyph)))


@lru_cache(maxsize=4096)
def _names(glyph: str) -> list[str]:
    if glyph in _NAMES:
        return _NAMES[glyph].split()
    letter = unicodedata.normalize("NFKD", glyph)[0]  # ϕ is φ, and 𝛔 is σ
    greek = _GREEK.fullmatch(unicodedata.name(letter, ""))
    return [greek[1].lower().replace("lamda", "lambda")] if greek else []
