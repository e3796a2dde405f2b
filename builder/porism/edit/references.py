"""Finds where a file names an item or a page, as changes that give it another name.

The parser has the last word on what is a reference, so math and code are never touched. Where it
keeps no offset, as for a Markdown link, each look-alike is tried to see if the reading changes.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from typing import Any
from unicodedata import normalize
from urllib.parse import quote, unquote

from porism.edit import front
from porism.edit.source import Change, Source
from porism.files import Unreadable, compose
from porism.library import Library
from porism.library.addresses import resolve
from porism.syntax import yaml_tree
from porism.syntax.model import AnyDocument, Embed, Item, Link, Name, Page, Pathway, Url
from porism.syntax.scanner import Span
from porism.syntax.urls import scheme_of

_LISTS = {
    Item: ("deps", "justified_by", "forward_refs", "external_refs"),
    Page: ("items", "examples"),
}


def names_in(document: AnyDocument) -> set[str]:
    """All that it lists or links to by name."""
    listed: list[Name] = [
        n for key in _LISTS.get(type(document), ()) for n in getattr(document, key)
    ]
    if isinstance(document, Pathway):
        listed += (name for part in document.parts for name in part.pages)
    return {name.text for name in listed} | {link.target for link in _links(document)}


def _links(document: AnyDocument) -> list[Link | Embed]:
    return [r.to for r in document.body.references if isinstance(r.to, (Link, Embed))]


def link_spans(document: AnyDocument, spans: list[Span]) -> list[Span]:
    """Those that are links. The scanner also reports any in a block of indented code."""
    read = {(link.target, link.line) for link in _links(document)}
    return [s for s in spans if s.kind in ("link", "embed") and (s.text, s.line) in read]


def wikilinks(source: Source, document: AnyDocument, names: Mapping[str, str]) -> Iterator[Change]:
    for span in link_spans(document, source.scan(document).spans):
        if span.text in names:
            start = source.text.index(span.text, source.body_start + span.start)
            yield Change(start, start + len(span.text), names[span.text])


def lists(source: Source, document: AnyDocument, old: str, new: str) -> Iterator[Change]:
    try:
        nodes = yaml_tree.parse(source.front, source.file)
    except Unreadable:
        return
    found = [nodes[key] for key in _LISTS.get(type(document), ()) if key in nodes]
    if isinstance(document, Pathway) and "parts" in nodes:
        parts = [part.value for part in _entries(nodes["parts"])]
        found += (part["pages"] for part in parts if isinstance(part, dict) and "pages" in part)
    yield from in_lists(source, found, old, new)


def in_lists(source: Source, nodes: list[yaml_tree.Node], old: str, new: str) -> Iterator[Change]:
    offset = source.line_start(source.front.line)
    word = re.compile(rf"""(?<![^\s,'"]){re.escape(old)}(?![^\s,'"])""")
    for entry in (entry for node in nodes for entry in _entries(node)):
        names = compose(entry.value).split(",") if isinstance(entry.value, str) else []
        if old in map(str.strip, names):
            start, end = offset + entry.event.start_mark.index, offset + entry.event.end_mark.index
            places = (found.span() for found in word.finditer(source.text[start:end]))
            typed = [Change(start + first, start + last, new) for first, last in places]
            escaped = Change(start, end, front.as_yaml(word.sub(new, ",".join(names)), '"'))
            yield from typed or [escaped]


def _entries(node: yaml_tree.Node) -> list[yaml_tree.Node]:
    return node.value if isinstance(node.value, list) else [node]


def axioms(source: Source, old: str, new: str) -> Iterator[Change]:
    def listed(text: str) -> Any:
        return tomllib.loads(text).get("axioms")

    for found in re.finditer(rf"""(?<=["']){re.escape(old)}(?=["'])""", source.text):
        change = Change(*found.span(), new)
        try:
            if listed(source.changed([change]).text) != listed(source.text):
                yield change
        except tomllib.TOMLDecodeError:  # it was a key, and now one that is there twice
            continue


def _addresses(document: AnyDocument) -> list[Link | Url]:
    return [r.to for r in document.body.references if isinstance(r.to, (Link, Url))]


def _readdressed(
    library: Library, document: AnyDocument, to: Link | Url, target: Item | Page, new: str
) -> str | None:
    """What a link to the target's file, or to its place on a reading page, should become."""
    if isinstance(to, Link):
        page = to.anchor == target.id and (library.names.get(to.target) if to.target else document)
        return f"{to.target}#{new}" if _shows(library, page, target) else None
    typed = _address(to)
    found = target.id in typed and not scheme_of(to.href) and resolve(library, to.href, document)
    path, mark, anchor = typed.partition("#")
    if found and found.document is target and target.id in path:
        before, _, after = path.rpartition(target.id)
        return before + new + after + mark + anchor
    is_place = found and anchor == target.id and _shows(library, found.document, target)
    return f"{path}#{new}" if is_place else None


def _shows(library: Library, page: object, target: Item | Page) -> bool:
    return isinstance(page, Page) and target.id in library.contents.listing(page.id).all


def _address(to: Link | Url) -> str:
    return f"{to.target}#{to.anchor}" if isinstance(to, Link) else compose(unquote(to.href))


def has_address(library: Library, document: AnyDocument, target: Item | Page) -> bool:
    return any(_readdressed(library, document, to, target, "x") for to in _addresses(document))


def addresses(library: Library, source: Source, target: Item | Page, new: str) -> Iterator[Change]:
    """Markdown links to the target, and links to its place on a page. No alias covers these."""
    document = library.documents[source.file]
    wanted = [_readdressed(library, document, to, target, new) for to in _addresses(document)]
    if not any(wanted):
        return
    spellings = {target.id, *(quote(normalize(form, target.id)) for form in ("NFC", "NFD"))}
    letters = f"(?i:{'|'.join(map(re.escape, spellings))})"
    for found in re.compile(rf"(?<=[(/<#:\s]){letters}").finditer(source.text, source.body_start):
        change = Change(*found.span(), new)
        tried = map(_address, _addresses(source.changed([change]).parsed(library)))
        if any(want == address for want, address in zip(wanted, tried, strict=False)):
            yield change
