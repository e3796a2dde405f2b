"""What a page may ask of the library.

A page is redrawn when one of its answers changes, so it asks for no more than it shows: another
item's title, and not that item. But each answer costs every build a little, so facts that seldom
change, or that are read together, share one.
"""

import posixpath
from collections.abc import Iterable
from typing import NamedTuple

from porism.checks.queue import Doubt, doubts_of
from porism.checks.traits import Trait
from porism.library.addresses import route_of
from porism.library.labels import Label, label_of
from porism.library.naming import is_untitled, numbered_as, title_of
from porism.library.order import Listing
from porism.library.outline import folder_of
from porism.model.documents import Item, Name, Page
from porism.model.nodes import Prose, Ref
from porism.model.numbering import Numbered, asks_for_name, with_number
from porism.output.inputs import Inputs
from porism.output.tracking import derived
from porism.output.views.rests_on import Beneath, beneath
from porism.read.headings import anchor_named
from porism.read.names import readable
from porism.read.text import plain_text


class _Place(NamedTuple):
    """Where an item or a page is, and what it is cited by."""

    route: str
    is_untitled: bool
    home: str | None
    numbered: Numbered | None
    full_number: str
    book: str


class _Brief(NamedTuple):
    """What the files that list every item say of one."""

    label: Label
    short: str
    provenance: dict[str, str]


class Queries(Inputs):
    # These three are for a page that shows the document in full, and for other queries.

    def named(self, name: str) -> Item | Page:
        if found := self.document(name):
            return found
        raise KeyError(name)

    def item(self, name: str) -> Item:
        if isinstance(found := self.document(name), Item):
            return found
        raise KeyError(name)

    def page(self, id: str) -> Page:
        if isinstance(found := self.document(id), Page):
            return found
        raise KeyError(id)

    @derived
    def _identity(self, name: str) -> tuple[str | None, str | None]:
        found = self.document(name)
        id = found.id if found else None
        return id, id if isinstance(found, Item) else None

    def id_of(self, name: str) -> str | None:
        """Of the visible item or page with this id or alias."""
        return self._identity(name)[0]

    def item_id(self, name: str) -> str | None:
        return self._identity(name)[1]

    def ids(self, names: Iterable[Name]) -> tuple[str, ...]:
        """The items that these names stand for, each once."""
        return tuple({id: None for name in names if (id := self.item_id(name.text))})

    @derived
    def _place(self, name: str) -> _Place:
        document, shape = self.named(name), self.shape()
        id, is_item = document.id, isinstance(document, Item)
        number, home = shape.numbers.of(id), shape.contents.homes.get(id)
        full_number = number if is_item and shape.numbers.stands_alone(id) else ""
        page = (full_number and home) if is_item else id
        is_ambiguous = number and len(shape.contents.categories) > 1
        book = shape.outline.pages[page].category if page and is_ambiguous else ""
        numbered = numbered_as(document, number)
        return _Place(route_of(document), is_untitled(document), home, numbered, full_number, book)

    def route(self, name: str) -> str:
        return self._place(name).route

    def is_untitled(self, name: str) -> bool:
        return self._place(name).is_untitled

    def home(self, id: str) -> str | None:
        return self._place(id).home

    def numbered(self, name: str) -> Numbered | None:
        return self._place(name).numbered

    def number(self, id: str) -> str:
        """Of an item or a page. Empty if it has none."""
        numbered = self._place(id).numbered
        return numbered.number if numbered else ""

    def full_number(self, id: str) -> str:
        """An item's number, unless it is only a place on a page, which says little elsewhere."""
        return self._place(id).full_number

    def book_of(self, id: str) -> str:
        """The category of a numbered item or page, where others may have the same number."""
        return self._place(id).book

    def shown_title(self, name: str) -> Prose:
        """For other queries. An item with no title goes by its kind and number."""
        document = self.named(name)
        numbered = self.numbered(name) if is_untitled(document) else None
        return title_of(document, numbered, self.language)

    @derived
    def title(self, name: str) -> str:
        """As plain text."""
        return plain_text(self.shown_title(name), self.typesetter)

    def link_text(self, link: Ref) -> str:
        """As plain text, for a link to something visible."""
        name, text = link.target, link.children
        part = self.part(name, link.anchor) if link.anchor else None
        if not text and not part:
            return self.title(name)
        numbered = part or self.numbered(name)
        if not text or asks_for_name(text):
            return numbered.name(self.language) if numbered else self.title(name)
        return plain_text(with_number(text, numbered), self.typesetter)

    @derived
    def part(self, name: str, anchor: str) -> Numbered | None:
        """The figure, table, algorithm or line that has this anchor."""
        document = self.named(name)
        is_there = document.body.captions or document.body.lines
        return self.numbered_at(document.file, anchor) if is_there else None

    @derived
    def _brief(self, id: str) -> _Brief:
        item = self.item(id)
        label = label_of(item, self.number(id), self.typesetter, self.language)
        return _Brief(label, plain_text(item.short, self.typesetter), item.provenance)

    def label(self, id: str) -> Label:
        return self._brief(id).label

    def short(self, id: str) -> str:
        return self._brief(id).short

    def provenance(self, id: str) -> dict[str, str]:
        return self._brief(id).provenance

    @derived
    def anchor(self, name: str, typed: str) -> str:
        return anchor_named(typed, self.named(name).body.anchors)

    @derived
    def spot(self, name: str, anchor: str) -> str:
        """How a link to the anchor reads: "step 1.1"."""
        return self.named(name).body.anchors.get(anchor, "")

    @derived
    def folder(self, page: str) -> str:
        return folder_of(self.page(page))

    def category_of(self, page: str) -> str:
        return self.folder(page).partition("/")[0]

    def placed(self, id: str, text: str) -> str:
        """Plain text about an item, with its book, for where nothing else shows that."""
        book = self.book_of(id)
        return f"{text} · {plain_text(self.folder_title(book), self.typesetter)}" if book else text

    @derived
    def folder_title(self, folder: str) -> Prose:
        category = self.category(folder)
        name = readable(posixpath.basename(folder)) if folder else (self.language.say("Library"),)
        return (category and category.title) or name

    @derived
    def traits(self, id: str) -> tuple[Trait, ...]:
        return self.standing(id).traits

    @derived
    def doubts(self, id: str) -> tuple[Doubt, ...]:
        return doubts_of(self.standing(id))

    @derived
    def deps(self, id: str) -> tuple[str, ...]:
        return self.shape().deps[id]

    @derived
    def users(self, id: str) -> list[str]:
        """Those on the same page first, since a reader meets them next."""
        shape = self.shape()
        home = shape.contents.homes.get
        return sorted(shape.users[id], key=lambda user: home(user) != home(id))

    @derived
    def use_count(self, id: str) -> int:
        return self.shape().use_counts[id]

    @derived
    def is_unproved(self, id: str) -> bool:
        return id in self.shape().unproved

    @derived
    def listing(self, page: str) -> Listing:
        return self.shape().contents.listing(page)

    @derived
    def reading_order(self, category: str) -> list[str]:
        return self.shape().contents.reading_order(category)

    def name(self, name: str) -> str:
        """Such as "Theorem 2.3". Empty if it has no number."""
        numbered = self.numbered(name)
        return numbered.name(self.language) if numbered else ""

    @derived
    def neighbours(self, id: str) -> tuple[str | None, str | None]:
        """What comes before and after an item on its home page, or a page in its category."""
        if self.item_id(id):
            home = self.home(id)
            order = list(self.listing(home).all) if home else [id]
        else:
            order = self.reading_order(self.category_of(id))
        padded, place = [None, *order, None], order.index(id)
        return padded[place], padded[place + 2]

    @derived
    def category_after(self, page: str) -> str:
        """After the last it is "", the whole library."""
        order = [*self.shape().contents.categories, ""]
        return order[order.index(self.category_of(page)) + 1]

    @derived
    def prerequisites(self, page: str) -> list[list[str]]:
        return self.shape().contents.prerequisites(page)

    @derived
    def beneath(self, id: str) -> Beneath:
        return beneath(self.foundations(), id)

    @derived
    def rests_among(self, *ids: str) -> dict[str, list[str]]:
        """For each of these results, all the others that it rests on."""
        rests_on = self.foundations().rests_on
        return {id: [other for other in ids if rests_on(id, other)] for id in ids}
