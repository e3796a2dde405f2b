"""The digests in pins of version 1, which read the source and not the tree.

No new pin is made of them. They stay so that each stored pin keeps its state, and must never
change: tests/released holds files that were pinned with them.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from porism.model.nodes import Fact, Note, Section, Step
from porism.model.patterns import lazy_regex
from porism.read.digest import digest
from porism.read.scanner import MARKER, Scan
from porism.tex import Typesetter, commands

_NOT_STATED = lazy_regex(
    r"(proof|solution)s?( (of|sketch|by|for|idea|\d|\().*)?|.* proof"
    r"|facts( and assumptions)?|assumptions and facts"
    r"|hints?|scratch|remarks|(.* )?references|sources|source notes|bibliography"
)
_QUOTE_MARKS = lazy_regex(r"(?m)^[ \t]*>[ \t>]*")
_DEFINITION = lazy_regex(r"(?m)^ {0,3}(\[[^\]\n]+\]):(?:.|\n(?!\n\S| {0,3}\[[^\]\n]+\]:))*")


def v1_text_digest(kind: str, title: str, scan: Scan, typesetter: Typesetter) -> str:
    return _digest(kind, title, _unwrapped(scan.masked, scan), typesetter)


def v1_statement_digest(
    kind: str, title: str, scan: Scan, sections: Sequence[Section], typesetter: Typesetter
) -> str:
    """Of the whole text, if no section states anything."""
    lines = scan.masked.split("\n")
    starts = [scan.masked_line(section.line) if section.anchor else 0 for section in sections]
    texts = ["\n".join(lines[a:b]) for a, b in pairwise([*starts, len(lines)])]
    stated = "\n".join(
        text for text, section in zip(texts, sections, strict=True) if _is_stated(section)
    )
    if "]:" in scan.masked:  # a footnote belongs where it is cited, wherever it is written
        stated = _DEFINITION.sub("", stated)
        stated += "".join(m[0] for m in _DEFINITION.finditer(scan.masked) if m[1] in stated)
    return _digest(kind, title, _unwrapped(stated or scan.masked, scan), typesetter)


def _digest(kind: str, title: str, text: str, typesetter: Typesetter) -> str:
    macros = typesetter.definitions(name for part in (title, text) for name in commands(part))
    return digest(kind, title, text, *(part for macro in macros for part in macro))


def _spelled(index: int, scan: Scan) -> str:
    """How a span counts."""
    span = scan.spans[index]
    if span.kind in ("math", "display"):
        tex = re.sub(r"(?<!\\)%.*", "", span.text) if "%" in span.text else span.text
        return f"${tex}$" if span.kind == "math" else f" $${tex}$$ "
    if span.kind == "cite":
        return f"[{span.text}]"
    if span.label and span.kind != "mention":
        return f"[[{span.text}#{span.anchor}|{_unwrapped(span.label, scan)}]]"
    return scan.text[span.start : span.end]


def _unwrapped(masked: str, scan: Scan) -> str:
    """The text with every run of white space as one space, and with no quote marks."""
    pieces = MARKER.split(_QUOTE_MARKS.sub("", masked) if ">" in masked else masked)
    pieces[1::2] = [_spelled(int(index), scan) for index in pieces[1::2]]
    return " ".join("".join(pieces).split())


def _is_stated(section: Section) -> bool:
    kinds = set(map(type, section.blocks)) - {Note}
    is_text = bool(kinds) and kinds.isdisjoint((Fact, Step))
    return is_text and not _NOT_STATED.fullmatch(section.name)
