"""One file to one frozen document. A faulty file still gives one, so its users are not blamed.

The parser is imported by the first call, since a build with a warm cache makes none.
"""

import re

from porism.model.documents import AnyDocument, Category
from porism.model.patterns import lazy_regex
from porism.model.settings import Settings
from porism.read.files import clean
from porism.read.reading import Reading
from porism.read.scanner import Scan
from porism.tex import Typesetter

_WIDE_SPACES = "\xa0\u2002\u2003\u2009\u202f\u3000"
_AFTER_TEXT = lazy_regex(rf"(?<=\S)[ \t{_WIDE_SPACES}]++$", re.M)


def parse(
    empty: AnyDocument,
    text: str,
    typesetter: Typesetter,
    settings: Settings,
    *,
    solutions: bool = True,
) -> AnyDocument:
    from porism.read.document_parser import DocumentParser

    return DocumentParser(empty, tidy(text), typesetter).read(settings, solutions)


def tidy(text: str) -> str:
    """The text that spans refer to. Spaces that end a line are unseen, so they mean nothing."""
    if any(map(text.__contains__, _WIDE_SPACES)):  # a line of only those is a spacer, and stays
        text = _AFTER_TEXT.sub("", text)
    if " \n" in text or ("\t" in text and "\t\n" in text):  # one character is quick to find
        return "\n".join(line.rstrip(" \t") for line in text.split("\n"))
    return text


def parse_docstring(text: str, typesetter: Typesetter) -> Category:
    """Markdown and math from outside the library. Its faults are not ours to report."""
    from porism.read.body import read_body

    body, _ = read_body(Reading(Scan(clean(text)), "", typesetter, []))
    return Category("docstring", "", body=body)
