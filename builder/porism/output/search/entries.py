"""What can be found: one entry for each item, page, section of a host's page and declaration.

An entry has the words that find it, and apart from them the card that its result shows.
"""

import html
import math
import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple
from urllib.parse import quote

from porism.checks.lean import ModuleText
from porism.model.documents import AnyDocument, Item, Page
from porism.model.nodes import Captioned, Prose, find
from porism.output.html.content import ROOT, Content
from porism.output.html.lean import module_route
from porism.output.html.renderer import Renderer
from porism.output.search.text import OPENING, Texts
from porism.output.search.words import words
from porism.read.documents import parse_docstring
from porism.read.text import cut, plain_text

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
    short: str = ""
    number: str = ""
    cited: str = ""  # "Theorem 2.3"
    terms: Sequence[str] = ()  # those that it defines


class Entry(NamedTuple):
    card: Card
    headings: list[set[str]]  # the words of the title, and of each name
    main: set[str]  # of the statement, or of the whole text of a page
    rest: set[str]
    title_formulas: Sequence[str] = ()
    formulas: Sequence[str] = ()  # of the main text

    def without(self, common: set[str]) -> "Entry":
        headings = [heading - common for heading in self.headings]
        return self._replace(headings=headings, main=self.main - common, rest=self.rest - common)


class Entries:
    def __init__(self, renderer: Renderer) -> None:
        self._ask, self._host, self._links = renderer.ask, renderer.host, renderer.links
        self._language = renderer.ask.language
        texts = Texts(self._ask)
        self._read, self._formulas = texts.read, texts.formulas

    def sources(self) -> dict[str, Callable[[], Iterator[Entry]]]:
        """What makes each group of entries, by a name that lasts from build to build."""
        shape = self._ask.shape()
        return {
            **{f"item {id}": partial(self._item, id) for id in shape.outline.items},
            **{f"page {id}": partial(self._page, id) for id in shape.outline.pages},
            **{f"folder {f}": partial(self._overview, f) for f in ("", *shape.contents.folders)},
            "lean": self._lean,
        }

    def of_host(self, pages: Sequence[Content]) -> Iterator[Entry]:
        for page in dict.fromkeys(pages):
            yield from self._ordinary(page)

    def _title(self, prose: Prose) -> str:
        return plain_text(prose, self._ask.typesetter)

    def _item(self, id: str) -> Iterator[Entry]:
        ask, item = self._ask, self._ask.item(id)
        text, home = self._read(item), ask.home(id)
        names = [id, *(a.text for a in item.aliases if ask.id_of(a.text) == id)]
        card = Card(
            self._host.href(ask.route(id)),
            item.kind,
            ask.language.kind(item.kind),
            ask.title(id),
            ask.placed(id, ask.title(home)) if home else "",
            text.opening,
            names,
            min(9, round(math.log2(1 + ask.use_count(id)))),
            self._title(item.short),
            terms=list(dict.fromkeys(map(self._title, item.terms))),
        )
        titles = [card.title, card.title.partition(": ")[0], card.short, *card.terms]
        formal = words(" ".join(_parts(name.text) for name in item.lean))
        headings = [*map(words, titles), *(words(_parts(name)) for name in names)]
        main, titled = text.main | words(card.label) | formal, (*item.title, *item.short)
        entry = Entry(card, headings, main, text.rest, self._formulas(titled), text.formulas)
        yield self._with_number(entry, id) if ask.full_number(id) or not item.has_title else entry
        yield from self._captions(item, card)

    def _captions(self, document: Item | Page, owner: Card) -> Iterator[Entry]:
        """Each is found by its number alone, if that has a chapter's. Its words find its owner."""
        if not document.body.captions:
            return
        numbers = self._ask.captions(document.file)
        for node in find((b for s in document.body.sections for b in s.blocks), Captioned):
            numbered = numbers.get(node.start)
            if numbered and "." in numbered.number:
                cited = numbered.name(self._language)
                if cited == self._ask.name(document.id):  # an algorithm has its item's
                    continue
                href = f"{owner.href}#{quote(node.anchor)}" if node.anchor else owner.href
                title = cut(self._title(node.caption.children), OPENING) or cited
                card = Card(href, "", cited, title, owner.title, "")
                card = card._replace(number=numbered.number, cited=cited)
                yield Entry(card, [], set(), {_word_of(numbered.number)})

    def _with_number(self, entry: Entry, id: str) -> Entry:
        if not (number := self._ask.number(id)):
            return entry
        card = entry.card._replace(number=number, cited=self._ask.name(id))
        return entry._replace(card=card, rest=entry.rest | {_word_of(number)})

    def _page(self, id: str) -> Iterator[Entry]:
        page, folder = self._ask.page(id), self._ask.folder(id)
        place = self._title(self._ask.folder_title(folder)) if folder else ""
        label = self._language.say("Reading page")
        aliases = [a.text for a in page.aliases if self._ask.id_of(a.text) == id]
        entry = self._text(self._ask.route(id), label, page.title, place, [page], id, *aliases)
        yield self._with_number(entry, id)
        yield from self._captions(page, entry.card)

    def _overview(self, folder: str) -> Iterator[Entry]:
        about = self._ask.category(folder), self._ask.pathway(folder)
        route, title = posixpath.join("library", folder, ""), self._ask.folder_title(folder)
        yield self._text(route, self._language.say("Overview"), title, "", [d for d in about if d])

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
        href = self._host.href(route)
        card = Card(href, "", label, self._title(title), place, text.opening, names, 3)
        headings = [*map(words, (card.title, *names))]
        return Entry(card, headings, text.main, set(), self._formulas(title))

    def _ordinary(self, content: Content) -> Iterator[Entry]:
        href = self._host.href(content.route)
        lead, *rest = _HEADING.split(_TITLE.sub("", _UNREAD.sub("", content.html), count=1))
        parts = [(href, content.title, "", lead)]
        for anchor, heading, body in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            address = f"{href}#{html.unescape(anchor)}"
            parts.append((address, _untagged(heading), content.title, body))
        for address, title, place, body in parts:
            text = _untagged(body)
            label = self._language.say("Section") if place else self._language.say("Page")
            card = Card(address, "", label, title, place, cut(text, OPENING))
            yield Entry(card, [words(title)], words(text), words(place))

    def _lean(self) -> Iterator[Entry]:
        def prose(markdown: str) -> AnyDocument:
            return parse_docstring(markdown, self._ask.typesetter)

        def href(module: str, anchor: str = "") -> str:
            return self._links.route(module_route(module), anchor).removeprefix(ROOT)

        for name, module in self._ask.formal().modules.items():
            text = self._read(*(prose(e.text) for e in module.entries if isinstance(e, ModuleText)))
            label = self._language.say("Lean module")
            card = Card(href(name), "", label, name, "", text.opening, [name])
            yield Entry(card, [words(_parts(name))], text.main, set())
            for found in module.declarations:
                text = self._read(prose(found.doc))
                opening, label = text.opening or cut(found.header, OPENING), f"Lean {found.kind}"
                card = Card(
                    href(name, found.name), "", label, found.name, name, opening, [found.name]
                )
                signature = words(_parts(found.header))
                yield Entry(card, [words(_parts(found.name))], text.main, signature)


def _word_of(number: str) -> str:
    """The index holds a number as one word, which static/search-numbers.js spells alike."""
    return f"zn{re.sub('[^a-z0-9]', 'x', number.lower())}x0"


def _untagged(markup: str) -> str:
    """A block's tag parts words, and an inline one does not."""
    return " ".join(html.unescape(_TAG.sub(" ", _INLINE_TAG.sub("", markup))).split())


def _parts(name: str) -> str:
    """A name whole and in pieces, so that `add_comm` is found by "comm"."""
    return f"{name} {_NAME_PARTS.sub(' ', name)}"
