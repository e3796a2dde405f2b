"""The part of a library that most edits leave alone: which ids there are, and how they join.

At each save the next Library takes over the last one's Shape if it still fits, so that rewording
a proof costs the same in a large library as in a small one.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from porism.library.order import Contents
from porism.library.walks import Edges, reachable
from porism.model.documents import AnyDocument, Item, Name, Ordinary, Page

if TYPE_CHECKING:
    from porism.library.library import Library


class Shape:
    def __init__(self, library: "Library", earlier: "Shape | None") -> None:
        self._library = library
        self._ids = {
            name: found.id
            for name, found in library.names.items()
            if type(found) is Item and (library.drafts or not found.draft)
        }
        kept = earlier._library.items if earlier and earlier._ids == self._ids else {}
        self.deps: Edges = {
            id: earlier.deps[id] if earlier and kept.get(id) is item else self.ids(item.deps)
            for id, item in library.items.items()
        }
        self.contents = Contents(library)

    def fits(self, library: "Library") -> bool:
        before, now = self._library.documents, library.documents
        return (
            self._library.settings.axioms == library.settings.axioms
            and list(before) == list(now)
            and all(
                old is new or _outline(old) == _outline(new)
                for old, new in zip(before.values(), now.values(), strict=True)
            )
        )

    def ids(self, names: Iterable[Name]) -> tuple[str, ...]:
        ids = self._ids
        return tuple({id: None for name in names if (id := ids.get(name.text))})

    @cached_property
    def users(self) -> Edges:
        users: dict[str, list[str]] = {id: [] for id in self.deps}
        for id, deps in self.deps.items():
            for dep in deps:
                users[dep].append(id)
        return users

    @cached_property
    def unproved(self) -> set[str]:
        recorded = {id for id, item in self._library.items.items() if not item.proved_here}
        return recorded | reachable(self.users, recorded)

    @cached_property
    def axioms(self) -> set[str]:
        named = self.ids(Name(id, 1) for id in self._library.settings.axioms)
        return {id for id, item in self._library.items.items() if item.kind == "axiom"}.union(named)


def _outline(document: AnyDocument) -> object:
    """All of a document that a Shape reads."""

    def texts(*lists: tuple[Name, ...]) -> list[list[str]]:
        return [[name.text for name in names] for names in lists]

    if isinstance(document, Item):
        names = texts(document.deps, document.aliases)
        return names, document.draft, document.proved_here, document.kind
    if isinstance(document, Page):
        return texts(document.embedded, document.items, document.examples), document.draft
    return None if isinstance(document, Ordinary) else document
