"""What readers may see. Every output shows a library's `visible` documents, and no others."""

from collections.abc import Container, Mapping

from msgspec.structs import replace

from porism.model.documents import AnyDocument, Category, Page, Pathway, pack
from porism.read.headings import slug


def for_readers(documents: Mapping[str, AnyDocument]) -> dict[str, AnyDocument]:
    """By file, each document that is published, with no more in it than is."""
    pages = {d.id for d in documents.values() if isinstance(d, Page) and not d.draft}
    visible: dict[str, AnyDocument] = {}
    for file, document in documents.items():
        if document.draft:
            if isinstance(document, Category):  # its folder still needs a title
                visible[file] = Category(file, document.id, document.title)
        elif isinstance(document, Pathway):
            visible[file] = _without_empty_parts(document, pages)
        else:
            visible[file] = document
    return visible


def _without_empty_parts(pathway: Pathway, pages: Container[str]) -> Pathway:
    """The brief of a part that has only drafts is as private as they are."""
    empty = {slug(p.name) for p in pathway.parts if not any(n.text in pages for n in p.pages)}
    sections = pathway.body.sections
    kept = tuple(section for section in sections if slug(section.name) not in empty)
    references = tuple(
        reference
        for reference in pathway.body.references
        if [s for s in sections if s.line <= reference.to.line][-1] in kept
    )
    return replace(pathway, body=replace(pathway.body, packed=pack(kept), references=references))
