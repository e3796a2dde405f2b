"""Finds where a file cites the steps of an item.

The tree has the tags, the mentions and the links. Any other "1.1" in the words may be a step or a
decimal, and counts as a step only if something near it says so.
"""

import re
from bisect import bisect_left
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from porism.authoring.edit.source import Source
from porism.library import Library
from porism.library.addresses import resolve
from porism.model import nodes
from porism.model.documents import AnyDocument, Item
from porism.model.nodes import (
    Heading,
    Mention,
    Node,
    Paragraph,
    Ref,
    Row,
    Step,
    Technique,
    Url,
    find,
)
from porism.read.mentions import STEP_LIST
from porism.read.openers import STEP
from porism.read.urls import scheme_of

_NUMBER = re.compile(rf"(?<!\d)(?<!\d\.){STEP}(?!\.?\d)")
_LIST = re.compile(STEP_LIST)
_NAMED = re.compile(rf"\b[Ss]teps?[\s~]+{STEP_LIST}")
_ANCHOR = re.compile(rf"#step-({STEP})(?![\w.])")
# "by 1.2" lacks the word "step", but is one if the tags of the same step say so.
_CUE = re.compile(r"(?i)(?:\b(?:by|from|in|on|with|uses|using|applying|and)|\d,)[\s>]+$")
_AFTER_LINK = re.compile(r"\]\][,\s(]+[Ss]tep\s+$")  # may be either item's step

_NOT_WORDS = nodes.Math, nodes.Code, nodes.Image, nodes.Citation, nodes.EquationRef


class Cited(NamedTuple):
    start: int
    label: str
    is_sure: bool = True  # or it may be just a number


def may_cite(library: Library, document: AnyDocument, item: Item) -> bool:
    links = (r.to for r in document.body.references if isinstance(r.to, (Ref, Url)))
    return any(_owner(library, document, link) is item for link in links)


def citations(library: Library, source: Source, item: Item) -> list[Cited]:
    document, text = library.documents[source.file], source.text
    found: list[Cited] = []
    for section in document.body.sections:
        tree = (*section.heading, *section.blocks)
        links: list[Ref | Url] = find(tree, Ref, Url)
        for link in links:
            if _owner(library, document, link) is item:
                found += _in_link(text, link)
        for mention in find(tree, Mention):
            if mention.target and library.names.get(mention.target) is item:
                found += _numbers(text, mention.start, mention.end)
        if document is item:
            found += _in_own_text(text, section)
    # A number may be found twice, and then the surer finding stands.
    return list({cited.start: cited for cited in sorted(found)}.values())


def _owner(library: Library, document: AnyDocument, link: Ref | Url) -> AnyDocument | None:
    if isinstance(link, Ref):
        return library.names.get(link.target) if link.target else document
    target = None if scheme_of(link.href) else resolve(library, link.href, document)
    return target.document if target else None


def _numbers(text: str, start: int, end: int) -> list[Cited]:
    return [Cited(found.start(), found[0]) for found in _NUMBER.finditer(text, start, end)]


def _words(start: int, end: int, holes: list[nodes.Located]) -> Iterator[tuple[int, int]]:
    """The parts of a span that lie between the holes, which are in order."""
    for hole in holes:
        if start <= hole.start:
            yield start, min(hole.start, end)
        start = max(start, hole.end)
    yield start, end


def _in_link(text: str, link: Ref | Url) -> Iterator[Cited]:
    """The step that it leads to, and those that its own text names."""
    if isinstance(link, Url):
        address, is_inline = link.address, link.start < link.address[0] < link.end
        shown = link.start, address[0] if is_inline else link.end
    else:
        bar = text.index("|", link.start) if link.children else link.end
        address, shown = (link.start, bar), (bar, link.end)
    anchor = _ANCHOR.search(text, *address)
    if anchor:
        yield Cited(anchor.start(1), anchor[1])
    for span in _words(*shown, find(link.children, *_NOT_WORDS)):
        yield from (cited for cited in _numbers(text, *span) if anchor and cited.label == anchor[1])
        for named in _NAMED.finditer(text, *span):
            yield from _numbers(text, *named.span())


def _in_own_text(text: str, section: nodes.Section) -> Iterator[Cited]:
    if section.anchor:
        line = text[section.start : section.end].partition("\n")[0]
        yield from _weighed(text, section.start, section.start + len(line), section.heading)
    for block in section.blocks:
        tags = block.tags if isinstance(block, Step) else ()
        tagged = {tag.name for tag in tags if tag.kind == "step"}
        tag_starts = sorted(tag.start for tag in tags)
        parts: list[Paragraph | Heading | Technique | Row]
        parts = find([block], Paragraph, Heading, Technique, Row)
        for part in parts:  # a paragraph's span runs on over its tags
            first_tag = tag_starts[bisect_left(tag_starts, part.start) :][:1]
            yield from _weighed(
                text, part.start, min([part.end, *first_tag]), part.children, tagged
            )
        for tag in tags:
            yield from _weighed(text, tag.start, tag.end, tag.children, tagged)
            # "steps 1.2–1.4" is read as the tag 1.2, with a note.
            if tag.kind == "step" and (listed := _LIST.search(text, tag.start, tag.end)):
                yield from _numbers(text, *listed.span())


def _weighed(
    text: str, start: int, end: int, inside: Sequence[Node], tagged: Container[str] = ()
) -> Iterator[Cited]:
    """The numbers in the words of a span, each with whether it is surely a step."""
    mentions = find(inside, Mention)
    named = {mention.end for mention in mentions}
    holes = [*find(inside, Ref, Url, *_NOT_WORDS), *(m for m in mentions if m.target)]
    for span in _words(start, end, sorted(holes, key=lambda hole: hole.start)):
        for at, label, _ in _numbers(text, *span):
            before = text[max(0, at - 30) : at]
            is_named = at + len(label) in named
            is_tagged = label in tagged and (is_named or _CUE.search(before))
            is_sure = is_tagged or (is_named and not _AFTER_LINK.search(before))
            yield Cited(at, label, bool(is_sure))
