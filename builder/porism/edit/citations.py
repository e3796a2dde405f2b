"""Finds where a file cites the steps of an item.

"1.1" may be a step, a decimal, part of a formula or another item's step, and only the parser
knows which. So each is swapped for a number of its own, and the parser's reading of that text
shows what each one was.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from porism.edit.references import link_spans
from porism.edit.source import Change, Source
from porism.library import Library
from porism.library.addresses import resolve
from porism.syntax.markdown import STEP
from porism.syntax.mentions import MENTION
from porism.syntax.model import AnyDocument, Item, Link, Prose, Url
from porism.syntax.urls import scheme_of

_NUMBER = re.compile(rf"(?<!\d)(?<!\d\.){STEP}(?!\.?\d)")
# "by 1.2" lacks the word "step", but is one if the tags of the same step say so.
_CUE = re.compile(r"(?i)(?:\b(?:by|from|in|on|with|uses|using|applying|and)|\d,)\s+$")

_AFTER_LINK = re.compile(rf"⟧[,\s(]+(?:<a[^>]*>)?[Ss]tep ({STEP})")  # may be either item's step


class Citation(NamedTuple):
    start: int
    label: str
    is_sure: bool = True  # or it may be just a number


def may_cite(library: Library, document: AnyDocument, item: Item) -> bool:
    links = (r.to for r in document.body.references if isinstance(r.to, (Link, Url)))
    return any(
        _owner(library, document, to, to.target if isinstance(to, Link) else to.href) is item
        for to in links
    )


def _owner(library: Library, document: AnyDocument, to: object, name: str) -> AnyDocument | None:
    if not isinstance(to, Url):
        return library.names.get(name) if name else document
    target = None if scheme_of(name) else resolve(library, name, document)
    return target.document if target else None


def citations(library: Library, source: Source, item: Item) -> list[Citation]:
    document = library.documents[source.file]
    opening = {step.line for step in document.steps} if isinstance(document, Item) else set()
    marks: dict[str, Citation] = {}
    for found in _NUMBER.finditer(source.text, source.body_start):
        if (line := source.line_at(found.start())) in opening:
            opening.remove(line)  # a step's own label
        else:
            mark = f"{9000 + len(marks) // 9000}.{1000 + len(marks) % 9000}"
            marks[mark] = Citation(found.start(), found[0])
    changes = [Change(at.start, at.start + len(at.label), mark) for mark, at in marks.items()]
    marked = source.changed(changes)
    read = marked.parsed(library)

    def typed(text: str) -> str:
        return _NUMBER.sub(lambda m: marks[m[0]].label if m[0] in marks else m[0], text)

    owners: dict[str, AnyDocument | None] = {}
    for mark, to, name in _in_links(marked, read, typed):
        owners.setdefault(mark, _owner(library, document, to, typed(name)))
    found_here = {mark: marks[mark] for mark in marks if owners.get(mark) is item}
    for mark, is_sure in _in_own_text(read, typed) if document is item else ():
        if mark in marks and mark not in owners:
            found_here.setdefault(mark, marks[mark]._replace(is_sure=is_sure))
    return sorted(found_here.values())


def _in_links(
    marked: Source, read: AnyDocument, typed: Callable[[str], str]
) -> Iterator[tuple[str, object, str]]:
    """The marks that a link gives an owner, each with that link and its target."""
    scan = marked.scan(read)
    links = set(link_spans(read, scan.spans))
    for mention in MENTION.finditer(scan.masked):
        if mention["of"] and (span := scan.spans[int(mention["span"])]) in links:
            yield from ((mark, span, span.text) for mark in _NUMBER.findall(mention[0]))
    for to in (r.to for r in read.body.references if isinstance(r.to, (Link, Url))):
        name, anchor = (
            (to.target, to.anchor) if isinstance(to, Link) else to.href.partition("#")[::2]
        )
        label = _words(to.label)
        same = [mark for mark in _NUMBER.findall(label) if f"step-{typed(mark)}" == typed(anchor)]
        linked = [anchor.removeprefix("step-")] if anchor.startswith("step-") else []
        for mark in (*linked, *same, *_mentioned(label)):
            yield mark, to, name


def _in_own_text(read: AnyDocument, typed: Callable[[str], str]) -> Iterator[tuple[str, bool]]:
    """The marks in tags and prose, and whether each is surely a step."""
    for block in (block for section in read.body.sections for block in section.blocks):
        tags = [f"{'step ' * (t.kind == 'step')}{t.name} {_words(t.note)}" for t in block.tags]
        text = " … ".join([*tags, _words(block.prose)])
        named = {*(anchor.removeprefix("step-") for anchor in block.mentions), *_mentioned(text)}
        tagged = {typed(tag.name) for tag in block.tags if tag.kind == "step"}
        doubtful = set(_AFTER_LINK.findall(_words(block.prose)))
        for found in _NUMBER.finditer(text):
            has_cue = _CUE.search(text, max(0, found.start() - 20), found.start())
            is_named = found[0] in named and found[0] not in doubtful
            is_tagged = (has_cue or found[0] in named) and typed(found[0]) in tagged
            yield found[0], is_named or bool(is_tagged)


def _words(prose: Prose) -> str:
    """With ⟧ for a wikilink, and … for any other hole."""
    html = "".join(
        piece if isinstance(piece, str) else "…⟧"[type(piece) is Link] for piece in prose
    )
    return re.sub(r"(?s)<code>.*?</code>", "…", html)


def _mentioned(text: str) -> list[str]:
    return [mark for mention in MENTION.finditer(text) for mark in _NUMBER.findall(mention[0])]
