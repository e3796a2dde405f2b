"""What can be found: one entry for each item, page, section of a host's page and declaration.

An entry has the words that find it, and apart from them the card that its result shows.
"""

import html
import math
import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from porism.lean import ModuleText
from porism.library.addresses import route_of
from porism.library.order import folder_of
from porism.model.documents import AnyDocument, Item
from porism.model.nodes import Prose
from porism.publish.search_text import OPENING, Texts
from porism.publish.search_words import words
from porism.publish.site import Site
from porism.render.content import ROOT, Content
from porism.render.lean import module_route
from porism.render.links import kind_label
from porism.syntax.documents import parse_docstring
from porism.syntax.text import cut, plain_text

# For the host's own pages, which it gives as HTML with plain text in place of our formulas.
_UNREAD = re.compile(r'<(script|style|svg)\b.*?</\1>|<!--.*?-->|<a class="headerlink".*?</a>', re.S)
_INLINE_TAG = re.compile(r"</?(?:a|b|i|em|strong|code|span|mark)\b[^>]*>")
_TAG = re.compile(r"<[^>]*>")
_HEADING = re.compile(r'<h[23]\b[^>]*?\bid="([^"]*)"[^>]*>(.*?)</h[23]>', re.S)
_TITLE = re.compile(r"<h1\b.*?</h1>", re.S)
_NAME_PARTS = re.compile(r"[._]|(?<=[a-z])(?=[A-Z])")


class Card(NamedTuple):
    """A result, as plain text."""

    href: str
    kind: str  # for its colour
    label: str
    title: str
    place: str  # the page, category or module that it belongs to
    opening: str
    names: Sequence[str] = ()  # the id, then the aliases
    fame: int = 0  # 0 to 9, by how much uses it


class Entry(NamedTuple):
    card: Card
    headings: list[set[str]]  # the words of the title, and of each name
    main: set[str]  # of the statement, or of the whole text of a page
    rest: set[str]


class Entries:
    def __init__(self, site: Site, texts: Texts) -> None:
        self._site, self._library = site, site.library
        self._title = cache(lambda prose: plain_text(prose, self._library.typesetter))
        self._read = texts.read

    def all(self, ordinary: Sequence[Content]) -> Iterator[Entry]:
        yield from map(self._item, self._library.items.values())
        yield from self._pages()
        yield from self._overviews()
        for content in ordinary:
            yield from self._ordinary(content)
        yield from self._lean()

    def _item(self, item: Item) -> Entry:
        library, text = self._library, self._read(item)
        names = [item.id, *(a.text for a in item.aliases if library.find(a.text) is item)]
        home = library.contents.homes.get(item.id)
        card = Card(
            self._site.host.href(route_of(item)),
            item.kind,
            kind_label(item.kind),
            self._title(item.title),
            self._title(library.pages[home].title) if home else "",
            text.opening,
            names,
            min(9, round(math.log2(1 + len(library.users[item.id])))),
        )
        titles = [card.title, card.title.partition(": ")[0], self._title(item.short)]
        formal = words(" ".join(_parts(name.text) for name in item.lean))
        headings = [*map(words, titles), *(words(_parts(name)) for name in names)]
        return Entry(card, headings, text.main | words(card.label) | formal, text.rest)

    def _pages(self) -> Iterator[Entry]:
        for page in self._library.pages.values():
            folder = folder_of(page)
            place = self._title(self._library.contents.folder_title(folder)) if folder else ""
            yield self._text(route_of(page), "Reading page", page.title, place, [page], page.id)

    def _overviews(self) -> Iterator[Entry]:
        library = self._library
        for folder in ("", *library.contents.folders):
            about = library.categories.get(folder), library.pathways.get(folder)
            shown: list[AnyDocument] = [d for d in about if d and (library.drafts or not d.draft)]
            route = posixpath.join("library", folder, "")
            yield self._text(route, "Overview", library.contents.folder_title(folder), "", shown)

    def _text(
        self,
        route: str,
        label: str,
        title: Prose,
        place: str,
        documents: list[AnyDocument],
        *names: str,
    ) -> Entry:
        text = self._read(*documents)
        href = self._site.host.href(route)
        card = Card(href, "", label, self._title(title), place, text.opening, names, 3)
        return Entry(card, [*map(words, (card.title, *names))], text.main, set())

    def _ordinary(self, content: Content) -> Iterator[Entry]:
        href = self._site.host.href(content.route)
        lead, *rest = _HEADING.split(_TITLE.sub("", _UNREAD.sub("", content.html), count=1))
        parts = [(href, content.title, "", lead)]
        for anchor, heading, body in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            address = f"{href}#{html.unescape(anchor)}"
            parts.append((address, _untagged(heading), content.title, body))
        for address, title, place, body in parts:
            text = _untagged(body)
            card = Card(
                address, "", "Section" if place else "Page", title, place, cut(text, OPENING)
            )
            yield Entry(card, [words(title)], words(text), words(place))

    def _lean(self) -> Iterator[Entry]:
        def prose(markdown: str) -> AnyDocument:
            return parse_docstring(markdown, self._library.typesetter)

        def href(module: str, anchor: str = "") -> str:
            return self._site.renderer.links.route(module_route(module), anchor).removeprefix(ROOT)

        for name, module in self._site.snapshot.evidence.formal.modules.items():
            text = self._read(*(prose(e.text) for e in module.entries if isinstance(e, ModuleText)))
            card = Card(href(name), "", "Lean module", name, "", text.opening, [name])
            yield Entry(card, [words(_parts(name))], text.main, set())
            for found in module.declarations:
                text = self._read(prose(found.doc))
                opening, label = text.opening or cut(found.header, OPENING), f"Lean {found.kind}"
                card = Card(
                    href(name, found.name), "", label, found.name, name, opening, [found.name]
                )
                signature = words(_parts(found.header))
                yield Entry(card, [words(_parts(found.name))], text.main, signature)


def _untagged(markup: str) -> str:
    """A block's tag parts words, and an inline one does not."""
    return " ".join(html.unescape(_TAG.sub(" ", _INLINE_TAG.sub("", markup))).split())


def _parts(name: str) -> str:
    """A name whole and in pieces, so that `add_comm` is found by "comm"."""
    return f"{name} {_NAME_PARTS.sub(' ', name)}"
