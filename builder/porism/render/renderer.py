"""What the pages of one snapshot share. An item's body is rendered here, once."""

import re
from collections.abc import Callable, Iterable
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from markupsafe import Markup, escape

from porism.render.chips import chips
from porism.render.content import Host
from porism.render.lean import signatures
from porism.render.links import Links
from porism.render.prose import Draw, Filler
from porism.render.templates import render
from porism.snapshot import Snapshot
from porism.syntax import headings
from porism.syntax.model import SCOPE, AnyDocument, Cite, Item, Link, Section
from porism.syntax.text import plain_text

_NUMBERED = re.compile(r"(fact|step) [\w.]+")
_LEVEL = re.compile(r"[2-6](?:(?<=<h.)|(?<=</h.))")  # digit first: in MathML, "<" is everywhere


class Parts(NamedTuple):
    """An item, ready for its page, its reading pages and its preview."""

    chips: Markup
    body: Markup
    statement: Markup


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
        self.parts = lru_cache(maxsize=256)(self._parts)  # a page and its items come together
        self.citations = cache(self._citations)

    def filler(
        self, document: AnyDocument, embed: Callable[[str], str] = lambda name: ""
    ) -> Filler:
        return Filler(self.evidence, self.links, self.draw, document, embed)

    @cached_property
    def explainer(self) -> Markup:
        return render("explainer")

    def _parts(self, id: str) -> Parts:
        item = self.library.items[id]
        fill, stated = self.filler(item), {section.anchor for section in item.statement}
        sections = {s.anchor: self._section(s, fill) for s in item.body.sections}
        statement = [html for anchor, html in sections.items() if anchor in stated]
        body = list(sections.values())
        if item.lean:  # beside the statement, for the reader to compare
            body.insert(body.index(statement[0]) + 1 if body else 0, signatures(self, item))
        banner = render("banner", item=item) if item.draft or item.kind == "false-statement" else ""
        return Parts(
            chips(self.evidence, self.links, item),
            Markup(f"{banner}{''.join(body)}"),
            Markup(f"{banner}{''.join(statement)}"),
        )

    def _section(self, section: Section, fill: Filler) -> Markup:
        folded = headings.starts_folded(section.name)
        blocks = [
            (b.kind, b.label, fill.html(b.prose), fill.tags(b), b.qed) for b in section.blocks
        ]
        heading = fill.html(section.heading)
        return render("section", section=section, heading=heading, blocks=blocks, folded=folded)

    def text(self, sections: Iterable[Section], fill: Filler) -> Markup:
        """The body of a page or an overview."""
        return render("text", sections=sections, fill=fill)

    def contents(self, document: AnyDocument) -> list[tuple[str, str]]:
        typesetter = self.library.typesetter
        titled = (section for section in document.body.sections if section.anchor)
        return [(s.anchor, plain_text(s.heading, typesetter) or "Section") for s in titled]

    def description(self, sections: Iterable[Section]) -> str:
        prose = next((block.prose for section in sections for block in section.blocks), ())
        text = plain_text(prose[:16], self.library.typesetter).replace(" ()", "")
        is_whole = len(text) <= 160 and len(prose) <= 16
        return text if is_whole else text[:160].rpartition(" ")[0] + " …"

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
            if isinstance(reference.to, Link) and (cited := self.library.item(reference.to.target)):
                places.setdefault(cited.id, {})[reference.place] = None
        href = self.links.href(id)

        def place(name: str) -> str:
            if _NUMBERED.fullmatch(name):
                return f'<a href="{href}#{name.replace(" ", "-")}">{name}</a>'
            return escape(name)

        return {cited: ", ".join(map(place, names)) for cited, names in places.items()}


def nested(html: str, scope: str, levels: int) -> Markup:
    """An item's HTML for a page that holds others too: its own anchors, and lower headings."""
    lowered = _LEVEL.sub(lambda level: str(min(6, int(level[0]) + levels)), html)
    return Markup(lowered.replace(SCOPE, scope))
