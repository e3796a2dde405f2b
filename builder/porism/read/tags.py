"""The bracket of tags that closes a paragraph of a step, and the ∎ that closes a proof."""

import re
from functools import lru_cache
from typing import NamedTuple

from porism.model.nodes import TagKind
from porism.model.patterns import lazy_regex
from porism.read.citations import PREFIXED
from porism.read.scanner import MARKER, Span
from porism.read.wording import FACT, Wording

# Of pseudocode, before its number. Each word opens with a plain letter, which `re` can skip to.
LINE = r"(?:Lines?|lines?|Lignes?|lignes?|Líneas?|líneas?|Zeilen?)\s+"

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

_BRACKET = lazy_regex(r"\[((?:[^\[\]]++|\[[^\[\]]*+\])++)\][.。]?$")
_QED_TEX = lazy_regex(r"(\\(hfill|quad|qquad)\s*)*\\(square|blacksquare|Box|qed|qedsymbol)")
_FACT = lazy_regex(rf"(?i:fact )?({FACT})(?![\w-])\s*(.*)", re.I | re.S)
_LINE = lazy_regex(rf"{LINE}\d|(?:\x0e\d+\x0f\s*[的中]\s*)?第[\d\s–、至到和-]+行")
_WORD = lazy_regex(r"([A-Za-z][\w-]*)(?:\s*:\s*|\s+|$)(.*)", re.S)
_BOUND = lazy_regex(r"[-+\d./ ]+|\w|\x0e\d+\x0f|\^.*")


class Typed(NamedTuple):
    kind: TagKind
    name: str
    start: int  # in the paragraph
    note_start: int
    end: int


def take_qed(text: str, spans: list[Span], wording: Wording) -> tuple[str, bool]:
    """The paragraph without its closing mark, and whether it had one."""
    text = text.rstrip()
    if text.endswith("]"):  # as most do
        return text, False
    if found := wording.qed.search(text, max(0, len(text) - 10)):
        return text[: found.start()].rstrip(), True
    marker = MARKER.fullmatch(text.rstrip("."), max(0, text.rfind("\x0e")))
    if marker and _QED_TEX.fullmatch(spans[int(marker[1])].text):
        return text[: marker.start()].rstrip(), True
    return text, False


def take_tags(text: str, wording: Wording) -> tuple[str, list[Typed]]:
    """The paragraph without its tags, and the tags. "…on [0, 1]." has none."""
    found = text.endswith(wording.tag_ends) and _BRACKET.search(text, max(0, len(text) - 2000))
    if not found or text[found.start() - 1 : found.start()] in ("\\", "]", "!"):
        return text, []
    if all(_BOUND.fullmatch(part.strip()) for part in found[1].split(",")):
        return text, []
    tags: list[Typed] = []
    end = found.start(1)
    for part in filter(None, map(str.strip, wording.tag_comma.split(found[1]))):
        start = text.index(part, end)
        end = start + len(part)
        kind, name, note = _read(part, wording)
        follows_note = kind == "unknown" and tags and tags[-1].note_start < tags[-1].end
        if follows_note and not _WORD.fullmatch(part.replace(" ", "?")):
            tags[-1] = tags[-1]._replace(end=end)  # a note with a comma
        else:
            tags.append(Typed(kind, name, start, end - len(note), end))
    if tags and tags[0].kind == "unknown" and PREFIXED.match(found[0]):  # "[see @key]"
        return text, []
    before = text[: found.start()].rstrip()
    # In "…, by [F1]." the bracket is a word of the sentence as well as its tag.
    stays = not tags or (text.endswith((".", "。")) and before[-1:].isalpha())
    return (text if stays else before), tags


@lru_cache(maxsize=1000)
def _read(part: str, wording: Wording) -> tuple[TagKind, str, str]:
    """Its kind, its name and its note."""
    if wording.tag_of.search(part) and (_FACT.match(part) or wording.tag.match(part)):
        return "word", "by", part  # "step 1.3 of [[lem-z]]" is no step of this proof
    if _LINE.match(part):
        return "word", "by", part
    if found := _FACT.fullmatch(part):
        return "fact", found[1].capitalize(), found[2].lstrip(": ")
    if found := wording.tag.fullmatch(part):
        return "step", found[1], found[2].lstrip(": ")
    if (found := _WORD.fullmatch(part)) and found[1].lower() in WORDS:
        return "word", found[1].lower(), found[2]
    return "unknown", part, ""
