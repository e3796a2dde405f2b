"""The bracket of tags that closes a paragraph of a step, and the ∎ that closes a proof."""

import re
from typing import Literal, NamedTuple

from porism.syntax.markdown import FACT, STEP
from porism.syntax.scanner import MARKER, Span

# For each strategy: the tags that must all appear, and the tags of which one must close it.
STRATEGIES = {
    "contradiction": (("assume-contra",), ("discharge-contradiction",)),
    "induction": (("base", "ih"), ("discharge-induction",)),
    "cases": (("assume-case",), ("cases", "cases-exhaustive")),
    "constructive": (("construct",), ("discharge-construct",)),
    "contrapositive": (("contrapositive-reduce",), ("discharge-contrapositive",)),
}
WORDS = {"given", "algebra", "choose", "induction", "assume-hyp", "suffices", "by"}.union(
    *(opens + closes for opens, closes in STRATEGIES.values())
)

_BRACKET = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*\])+)\]\.?$")
_QED = re.compile(r"(?:[∎□■◻▢]|\bQ\.?E\.?D|\\qed)\.?$")
_QED_TEX = re.compile(r"(\\(hfill|quad|qquad)\s*)*\\(square|blacksquare|Box|qed|qedsymbol)")
_FACT = re.compile(rf"(?i:fact )?({FACT})(?![\w-])\s*(.*)", re.I | re.S)
_STEP = re.compile(rf"(?:steps?\s*)?({STEP})(?!\d)\.?\s*(.*)", re.I | re.S)
_WORD = re.compile(r"([A-Za-z][\w-]*)(?:\s*:\s*|\s+|$)(.*)", re.S)
_COMMA = re.compile(r"[,;](?![^()\[\]]*[)\]])|\s+and\s+(?=(?:step\s*)?\d+\.\d)")


class Typed(NamedTuple):
    kind: Literal["fact", "step", "word", "unknown"]
    name: str
    note: str


def take_qed(text: str, spans: list[Span]) -> tuple[str, bool]:
    """The paragraph without its closing mark, and whether it had one."""
    text = text.rstrip()
    if found := _QED.search(text, max(0, len(text) - 8)):
        return text[: found.start()].rstrip(), True
    marker = MARKER.fullmatch(text.rstrip("."), max(0, text.rfind("\x0e")))
    if marker and _QED_TEX.fullmatch(spans[int(marker[1])].text):
        return text[: marker.start()].rstrip(), True
    return text, False


def take_tags(text: str) -> tuple[str, list[Typed]]:
    """The paragraph without its tags, and the tags. "…on [0, 1]." has none."""
    found = text.endswith(("]", "].")) and _BRACKET.search(text, max(0, len(text) - 2000))
    if not found or text[found.start() - 1 : found.start()] in ("\\", "]", "!"):
        return text, []
    tags: list[Typed] = []
    for part in filter(None, map(str.strip, _COMMA.split(found[1]))):
        tag = _read(part)
        if (
            tag.kind == "unknown"
            and tags
            and tags[-1].note
            and not _WORD.fullmatch(part.replace(" ", "?"))
        ):
            tags[-1] = tags[-1]._replace(note=f"{tags[-1].note}, {part}")  # a note with a comma
        else:
            tags.append(tag)
    is_interval = all(
        re.fullmatch(r"[-+\d./ ]+|\w|\x0e\d+\x0f|\^.*", p.strip()) for p in found[1].split(",")
    )
    if not tags or is_interval:
        return text, []
    before = text[: found.start()].rstrip()
    # In "…, by [F1]." the bracket is a word of the sentence as well as its tag.
    return (text if text.endswith(".") and before[-1:].isalpha() else before), tags


def _read(part: str) -> Typed:
    if re.search(r"\d\s+of\s+\x0e", part) and (_FACT.match(part) or _STEP.match(part)):
        return Typed("word", "by", part)  # "step 1.3 of [[lem-z]]" is no step of this proof
    if found := _FACT.fullmatch(part):
        return Typed("fact", found[1].capitalize(), found[2].lstrip(": "))
    if found := _STEP.fullmatch(part):
        return Typed("step", found[1], found[2].lstrip(": "))
    if (found := _WORD.fullmatch(part)) and found[1].lower() in WORDS:
        return Typed("word", found[1].lower(), found[2])
    return Typed("unknown", part, "")
