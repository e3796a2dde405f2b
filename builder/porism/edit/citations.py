"""Finds where a file cites the steps of an item.

"1.1" may be a step, a decimal, part of a formula or another item's step, and only the parser
knows which. So each is swapped for a number of its own, and the parser's reading of that text
shows what each one was.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from porism.edit.references import link_spans
from porism.edit.source import Change, Source
from porism.library import Library
from porism.library.addresses import resolve
from porism.syntax.markdown import STEP
from porism.syntax.mentions import MENTION
from porism.syntax.model import AnyDocument, Item, Link, Prose, Url
from porism.syntax.prose import scheme_of

_NUMBER = re.compile(rf"(?<!\d)(?<!\d\.){STEP}(?!\.?\d)")


class Citation(NamedTuple):
    start: int
    label: str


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
    marked = source.changed(
        Change(start, start + len(label), mark) for mark, (start, label) in marks.items()
    )
    owners: dict[str, AnyDocument | None] = {}
    for mark, owner in _owners(library, marked, marks):
        owners.setdefault(mark, owner)
    return [cited for mark, cited in marks.items() if owners.get(mark) is item]


def _owners(
    library: Library, marked: Source, marks: dict[str, Citation]
) -> Iterator[tuple[str, AnyDocument | None]]:
    """Whose step each mark is, with the surest signs first."""
    document, read = library.documents[marked.file], marked.parsed(library)

    def typed(text: str) -> str:
        return _NUMBER.sub(lambda m: marks[m[0]].label if m[0] in marks else m[0], text)

    scan = marked.scan(read)
    links = set(link_spans(read, scan.spans))
    for mention in MENTION.finditer(scan.masked):
        if mention["of"] and (span := scan.spans[int(mention["span"])]) in links:
            owner = _owner(library, document, span, typed(span.text))
            yield from ((mark, owner) for mark in _NUMBER.findall(mention[0]))
    for to in (r.to for r in read.body.references if isinstance(r.to, (Link, Url))):
        name, anchor = (
            (to.target, to.anchor) if isinstance(to, Link) else to.href.partition("#")[::2]
        )
        found, label = [], _words(to.label)
        if anchor.startswith("step-"):
            same = [
                mark for mark in _NUMBER.findall(label) if f"step-{typed(mark)}" == typed(anchor)
            ]
            found = [anchor.removeprefix("step-"), *same]
        found += _mentioned([label])
        if found:
            owner = _owner(library, document, to, typed(name))
            yield from ((mark, owner) for mark in found)
    blocks = [block for section in read.body.sections for block in section.blocks]
    for block in blocks if isinstance(read, Item) else ():
        tags = (f"{'step ' * (t.kind == 'step')}{t.name} {_words(t.note)}" for t in block.tags)
        loose = [_words(block.prose)] if block.kind == "technique" else []
        own = [*_mentioned([*tags, *loose]), *(a.removeprefix("step-") for a in block.mentions)]
        yield from ((mark, document) for mark in own)


def _words(prose: Prose) -> str:
    return re.sub(
        r"<code>.*?</code>", "…", "".join(p if isinstance(p, str) else "…" for p in prose)
    )


def _mentioned(texts: Iterable[str]) -> list[str]:
    return [n for text in texts for m in MENTION.finditer(text) for n in _NUMBER.findall(m[0])]
