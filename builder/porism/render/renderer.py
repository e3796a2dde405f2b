"""What the pages of one snapshot share. An item's body is rendered here, once."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from markupsafe import Markup, escape

from porism.render.chips import chips
from porism.render.lean import signatures
from porism.render.links import Links
from porism.render.navigation import Entry, entries
from porism.render.prose import Filler
from porism.render.templates import render
from porism.syntax import headings
from porism.syntax.model import SCOPE, AnyDocument, Cite, Item, Link, Section
from porism.syntax.text import plain_text
from porism.tracking import derived, shared

_NUMBERED = re.compile(r"(fact|step) [\w.]+")
_LEVEL = re.compile(r"[2-6](?:(?<=<h.)|(?<=</h.))")  # digit first: in MathML, "<" is everywhere


class Parts(NamedTuple):
    """An item, ready for its page and its reading pages."""

    chips: Markup
    body: Markup


class Listed(NamedTuple):
    """An entry of Sources."""

    title: Markup
    url: str
    scraped: bool
    license: str


class Renderer:
    def __init__(self, links: Links) -> None:
        self.links, self.ask, self.host = links, links.ask, links.host

    def filler(
        self, document: AnyDocument, embed: Callable[[str], str] = lambda name: ""
    ) -> Filler:
        return Filler(self.links, document, embed)

    @cached_property
    def explainer(self) -> Markup:
        return render("explainer")

    @derived
    def navigation(self, category: str) -> tuple[Entry, ...]:
        return entries(self.ask, category)

    @shared
    def parts(self, id: str) -> Parts:
        item = self.ask.item(id)
        fill, sections = self.filler(item), item.body.sections
        body = [self._section(section, fill) for section in sections]
        if item.lean:  # beside the statement, for the reader to compare
            place = sections.index(item.statement[0]) + 1 if body else 0
            body.insert(place, signatures(self, item))
        banner = render("banner", item=item) if item.draft or item.kind == "false-statement" else ""
        return Parts(chips(self.ask, item), Markup(f"{banner}{''.join(body)}"))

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
        typesetter = self.ask.typesetter
        titled = (section for section in document.body.sections if section.anchor)
        return [(s.anchor, plain_text(s.heading, typesetter) or "Section") for s in titled]

    def description(self, sections: Iterable[Section]) -> str:
        prose = next((block.prose for section in sections for block in section.blocks), ())
        text = plain_text(prose[:16], self.ask.typesetter).replace(" ()", "")
        is_whole = len(text) <= 160 and len(prose) <= 16
        return text if is_whole else text[:160].rpartition(" ")[0] + " …"

    @derived
    def summary(self, page: str) -> str:
        return self.description(self.ask.page(page).body.sections)

    def faults(self, *documents: AnyDocument) -> Markup:
        """For the author, under the development server."""
        faults = self.ask.faults(*(d.file for d in documents)) if self.host.serving else []
        return render("faults", faults=faults) if faults else Markup()

    def sources(self, documents: Iterable[AnyDocument]) -> Markup:
        """Each source once, with every locator that is given for it."""
        found: dict[Listed, dict[str, None]] = {}
        for document in documents:
            for source in document.sources if isinstance(document, Item) else ():
                title = self.links.phrase(source.title)
                entry = Listed(title, source.url, source.scraped, source.license)
                found.setdefault(entry, {})[source.locator] = None
            for cite in (reference.to for reference in document.body.references):
                if isinstance(cite, Cite) and (work := self.ask.work(cite.key)):
                    entry = Listed(self.links.phrase(work.entry), work.url, False, "")
                    found.setdefault(entry, {})[cite.locator] = None
        return render("sources", sources={s: "; ".join(filter(None, found[s])) for s in found})

    @derived
    def citations(self, id: str) -> dict[str, str]:
        """For each result that an item's text cites, the places that do."""
        places: dict[str, dict[str, None]] = {}
        for reference in self.ask.item(id).body.references:
            if isinstance(reference.to, Link) and (cited := self.ask.item_id(reference.to.target)):
                places.setdefault(cited, {})[reference.place] = None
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
