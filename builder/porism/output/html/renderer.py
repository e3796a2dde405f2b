"""What the pages of one snapshot share. An item's body is rendered here, once."""

from collections.abc import Iterable
from datetime import date
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from porism.model.documents import NEVER, AnyDocument, Item, Page
from porism.model.language import Language
from porism.model.nodes import Cite, Note, Ref, Section
from porism.output.html.chips import CHIPS_ROUTE, chips
from porism.output.html.lean import signatures
from porism.output.html.links import Links
from porism.output.html.navigation import Entry, entries
from porism.output.html.prose import HtmlWriter
from porism.output.html.templates import render
from porism.output.opening import opening
from porism.output.terms import NUMBERED, place_name
from porism.output.tracking import derived, shared
from porism.read.text import plain_text


class Listed(NamedTuple):
    """An entry of Sources."""

    title: Markup
    url: str
    scraped: bool
    license: str


class Renderer:
    def __init__(self, links: Links) -> None:
        self.links, self.ask, self.host = links, links.ask, links.host

    def writer(self, document: AnyDocument, **options: Any) -> HtmlWriter:
        return HtmlWriter(self.links, document, **options)

    @cached_property
    def explainer(self) -> Markup:
        return render("explainer", self.ask.language, href=self.links.route(CHIPS_ROUTE))

    @derived
    def navigation(self, category: str) -> tuple[Entry, ...]:
        return entries(self.ask, category)

    @shared
    def chips(self, id: str) -> Markup:
        return chips(self.ask, self.ask.item(id))

    def body(self, item: Item, scope: str = "", levels: int = 0) -> str:
        """`scope` and `levels` are for a page that holds other items too.

        It is not `Markup`, since making one and then showing it would copy it four times.
        """
        sections, writer = item.body.sections, self.writer(item, scope=scope, levels=levels)
        parts = [writer.section(section) for section in sections]
        if item.lean:  # beside the statement, for the reader to compare
            place = sections.index(item.statement[0]) + 1 if sections else 0
            parts.insert(place, signatures(self.links, item, scope, levels))
        has_banner = item.draft or item.kind == "false-statement"
        banner = render("banner", self.ask.language, item=item) if has_banner else ""
        return "".join([banner, *parts, self.withheld(item)])

    def withheld(self, document: Item | Page) -> Markup:
        """Tells the reader when its solution will appear, or the author that it has not yet."""
        serving, language = self.host.serving, self.ask.language
        if not (reveal := self.ask.withheld(document.id) if serving else document.withheld):
            return Markup()
        day = language.day(date.fromisoformat(reveal)) if reveal != NEVER else ""
        return render("withheld", language, serving=serving, reveal=reveal, day=day)

    def contents(self, document: AnyDocument) -> list[tuple[str, str]]:
        typesetter, untitled = self.ask.typesetter, self.ask.language.say("Section")
        titled = (section for section in document.body.sections if section.anchor)
        return [(s.anchor, plain_text(s.heading, typesetter) or untitled) for s in titled]

    def description(self, sections: Iterable[Section], own: str = "") -> str:
        blocks = next((section.blocks for section in sections if section.blocks), ())
        return opening(self.ask, (b for b in blocks if not isinstance(b, Note)), own, 160)

    @derived
    def summary(self, page: str) -> str:
        return self.description(self.ask.page(page).body.sections, page)

    def faults(self, *documents: AnyDocument) -> Markup:
        """For the author, under the development server."""
        faults = self.ask.faults(*(d.file for d in documents)) if self.host.serving else []
        return render("faults", self.ask.language, faults=faults) if faults else Markup()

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
        located = {source: "; ".join(filter(None, found[source])) for source in found}
        return render("sources", self.ask.language, sources=located)

    @derived
    def citations(self, id: str) -> dict[str, str]:
        """For each result that an item's text cites, the places that do."""
        places: dict[str, dict[str, None]] = {}
        for reference in self.ask.item(id).body.references:
            if isinstance(reference.to, Ref) and (cited := self.ask.item_id(reference.to.target)):
                places.setdefault(cited, {})[reference.place] = None
        href = self.links.href(id)

        def place(name: str) -> str:
            anchor, text = _place(name, self.ask.language)
            return f'<a href="{href}#{anchor}">{text}</a>' if anchor else text

        return {cited: ", ".join(map(place, names)) for cited, names in places.items()}


@lru_cache(maxsize=1000)
def _place(name: str, language: Language) -> tuple[str, str]:
    """Its anchor, if it is a fact or a step, and its name as HTML."""
    anchor = name.replace(" ", "-") if NUMBERED.fullmatch(name) else ""
    return anchor, str(escape(place_name(name, language)))
