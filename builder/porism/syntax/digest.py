"""Digests of an item's text, which review pins are made of.

Authors store pins, so this is a file format: it reads the source and not our HTML, and a change
to what it hashes needs a migration. tests/test_pins.py holds known values.
"""

import hashlib
import re
from itertools import pairwise

from porism.syntax.model import Section
from porism.syntax.scanner import MARKER, Scan
from porism.tex import Typesetter, commands

_QUOTE_MARKS = re.compile(r"(?m)^[ \t]*>[ \t>]*")
DEFINITION = re.compile(r"(?m)^ {0,3}(\[[^\]\n]+\]):(?:.|\n(?!\n\S| {0,3}\[[^\]\n]+\]:))*")


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:32]


def digests(
    kind: str, title: str, scan: Scan, sections: tuple[Section, ...], typesetter: Typesetter
) -> tuple[str, str]:
    """Of the whole text, and of the statement."""
    lines = scan.masked.split("\n")
    starts = [scan.masked_line(section.line) for section in sections]
    texts = ["\n".join(lines[a:b]) for a, b in pairwise([*starts, len(lines)])]
    stated = "\n".join(
        text
        for text, section in zip(texts, sections, strict=True)
        if section.role == "statement" and section.blocks
    )
    if "]:" in scan.masked:  # a footnote belongs where it is cited, wherever it is written
        stated = DEFINITION.sub("", stated)
        stated += "".join(m[0] for m in DEFINITION.finditer(scan.masked) if m[1] in stated)

    def of(masked: str) -> str:
        text = _unwrapped(masked, scan)
        macros = typesetter.definitions(name for part in (title, text) for name in commands(part))
        return digest(kind, title, text, *(part for macro in macros for part in macro))

    whole = of(scan.masked)
    return whole, of(stated) if stated else whole


def _unwrapped(masked: str, scan: Scan) -> str:
    """The text with every run of white space as one space, and with no quote marks."""
    pieces = MARKER.split(_QUOTE_MARKS.sub("", masked) if ">" in masked else masked)
    for index in range(1, len(pieces), 2):
        span = scan.spans[int(pieces[index])]
        if span.kind in ("math", "display"):
            tex = re.sub(r"(?<!\\)%.*", "", span.text) if "%" in span.text else span.text
            pieces[index] = f"${tex}$" if span.kind == "math" else f" $${tex}$$ "
        elif span.label:
            pieces[index] = f"[[{span.text}#{span.anchor}|{_unwrapped(span.label, scan)}]]"
        else:
            pieces[index] = (
                f"[{span.text}]" if span.kind == "cite" else scan.text[span.start : span.end]
            )
    return " ".join("".join(pieces).split())
