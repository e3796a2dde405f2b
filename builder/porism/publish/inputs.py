"""Digests of what each item page, preview and reading page is made from.

A page shows the text of its own documents, and of any other only its face: its front matter,
anchors, links and traits. All faces go into one digest, so a change of face redraws every page.
That is coarse, but nothing has to track which page shows which title.
"""

import hashlib

from msgspec import msgpack
from msgspec.structs import replace

from porism.cache import tool_version
from porism.model.documents import AnyDocument, Body, Digest, Item, Page
from porism.model.nodes import Ref
from porism.publish.site import Shell, Site
from porism.render.content import Content


class Inputs:
    def __init__(self, site: Site, shell: Shell) -> None:
        self._library, self._evidence = library, evidence = site.library, site.snapshot.evidence
        host, formal = site.host, evidence.formal
        self._items: dict[str, bytes] = {}
        self._shared = _digest(
            tool_version(),
            (host.name, host.url, host.directory_urls, host.serving, host.edit_url("a")),
            shell(Content("item/a", "", "")),
            (library.settings, library.bibliography, library.drafts),
            (formal.modules, formal.stale, formal.index),
            list(site.attachments),
            [_face(document) for document in library.documents.values()],
            [sorted(evidence.of(item).traits) for item in library.items.values()],
        )

    def of(self, document: Item | Page) -> bytes:
        if isinstance(document, Page):
            listed = self._library.contents.listing(document.id).all
            items = [self.of(self._library.items[id]) for id in listed]
            return _digest(self._shared, document, items)
        if document.id not in self._items:
            standing = self._evidence.of(document)[:-1]  # its traits are shared
            self._items[document.id] = _digest(self._shared, document, standing)
        return self._items[document.id]


def _face(document: AnyDocument) -> object:
    links = [
        (reference.to.target, reference.place)
        for reference in document.body.references
        if type(reference.to) is Ref
    ]
    face = replace(document, body=Body(anchors=document.body.anchors), faults=())
    if isinstance(face, Item):
        face = replace(
            face,
            text_digest=Digest(),
            statement_digest=Digest(),
            v1_digests=("", ""),
            stamps=(),
            sources=(),
        )
    return face, links


def _digest(*values: object) -> bytes:
    return hashlib.sha256(msgpack.encode(values)).digest()
