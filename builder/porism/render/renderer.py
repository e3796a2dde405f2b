"""What the pages of one snapshot share."""

import re
from collections.abc import Iterable
from functools import cache, cached_property
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from porism.model.documents import AnyDocument, Item
from porism.model.nodes import Cite, Ref, Section
from porism.render.chips import chips
from porism.render.content import Host
from porism.render.lean import signatures
from porism.render.links import Links
from porism.render.prose import Draw, HtmlWriter
from porism.render.templates import render
from porism.snapshot import Snapshot
from porism.syntax.text import plain_text, summary

_NUMBERED = re.compile(r"(fact|step) [\w.]+")


class Listed(NamedTuple):
    """An entry of Sources."""

    title: Markup
    url: str
    scraped: bool
    license: str


class Renderer:
    def __init__(self, snapshot: Snapshot, host: Host, draw: Draw) -> None:
        self.snapshot, self.host, self.draw = snapshot, host, draw
        self.library, self.evidence = snapshot.library, snapshot.evidence
        self.links = Links(self.library, host)
        self.chips = cache(self._chips)
        self.citations = cache(self._citations)

    def writer(self, document: AnyDocument, **options: Any) -> HtmlWriter:
        return HtmlWriter(self.evidence, self.links, self.draw, document, **options)

    @cached_property
    def explainer(self) -> Markup:
        return render("explainer")

    def _chips(self, id: str) -> Markup:
        return chips(self.evidence, self.links, self.library.items[id])

    def body(self, item: Item, scope: str = "", levels: int = 0) -> Markup:
        """`scope` and `levels` are for a page that holds other items too."""
        sections, writer = item.body.sections, self.writer(item, scope=scope, levels=levels)
        parts = [writer.section(section) for section in sections]
        if item.lean:  # beside the statement, for the reader to compare
            place = sections.index(item.statement[0]) + 1 if sections else 0
            parts.insert(place, signatures(self, item, scope, levels))
        return Markup("".join([_banner(item), *parts]))

    def statement(self, item: Item, scope: str, levels: int) -> Markup:
        writer = self.writer(item, scope=scope, levels=levels)
        return Markup("".join([_banner(item), *map(writer.section, item.statement)]))

    def contents(self, document: AnyDocument) -> list[tuple[str, str]]:
        typesetter = self.library.typesetter
        titled = (section for section in document.body.sections if section.anchor)
        return [(s.anchor, plain_text(s.heading, typesetter) or "Section") for s in titled]

    def description(self, sections: Iterable[Section]) -> str:
        blocks = next((section.blocks for section in sections if section.blocks), ())
        return summary(blocks, self.library.typesetter, 160)

    def faults(self, *documents: AnyDocument) -> Markup:
        """For the author, under the development server."""
        faults = self.snapshot.faults_of(*documents) if self.host.serving else []
        return render("faults", faults=faults) if faults else Markup()

    def sources(self, documents: Iterable[AnyDocument]) -> Markup:
        """Each source once, with every locator that is given for it."""
        found: dict[Listed, dict[str, None]] = {}
        works = self.library.bibliography.works
        for document in documents:
            for source in document.sources if isinstance(document, Item) else ():
                title = self.links.phrase(source.title)
                entry = Listed(title, source.url, source.scraped, source.license)
                found.setdefault(entry, {})[source.locator] = None
            for cite in (reference.to for reference in document.body.references):
                if isinstance(cite, Cite) and (work := works.get(cite.key)):
                    entry = Listed(self.links.phrase(work.entry), work.url, False, "")
                    found.setdefault(entry, {})[cite.locator] = None
        return render("sources", sources={s: "; ".join(filter(None, found[s])) for s in found})

    def _citations(self, id: str) -> dict[str, str]:
        """For each result that an item's text cites, the places that do."""
        places: dict[str, dict[str, None]] = {}
        for reference in self.library.items[id].body.references:
            if isinstance(reference.to, Ref) and (cited := self.library.item(reference.to.target)):
                places.setdefault(cited.id, {})[reference.place] = None
        href = self.links.href(id)

        def place(name: str) -> str:
            if _NUMBERED.fullmatch(name):
                return f'<a href="{href}#{name.replace(" ", "-")}">{name}</a>'
            return escape(name)

        return {cited: ", ".join(map(place, names)) for cited, names in places.items()}


def _banner(item: Item) -> str:
    return render("banner", item=item) if item.draft or item.kind == "false-statement" else ""
