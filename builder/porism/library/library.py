"""One immutable value for the whole library.

Everything derived is computed on first use. The development server makes a new Library at each
save, and then pays only for what the requested page needs.
"""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from porism.library.order import Contents
from porism.library.walks import Edges, reachable
from porism.project import Project
from porism.settings import Settings
from porism.syntax.bibliography import Bibliography
from porism.syntax.model import AnyDocument, Category, Item, Name, Ordinary, Page, Pathway
from porism.syntax.text import plain_text
from porism.tex import Typesetter

if TYPE_CHECKING:
    import networkx as nx

D = TypeVar("D", bound=AnyDocument)


class Library:
    def __init__(
        self,
        project: Project,
        settings: Settings,
        typesetter: Typesetter,
        bibliography: Bibliography,
        documents: Mapping[str, AnyDocument],
        *,
        drafts: bool = True,
    ) -> None:
        self.project, self.settings = project, settings
        self.typesetter, self.bibliography = typesetter, bibliography
        self.documents = documents  # by file, in path order, drafts and duplicates included
        self.drafts = drafts
        self._all: dict[type, dict[str, Any]] = {
            kind: {} for kind in (Item, Page, Category, Pathway, Ordinary)
        }
        for document in documents.values():
            self._all[type(document)].setdefault(document.id, document)
        self.items = self._shown(Item)
        self.pages = self._shown(Page)
        self.pathways = self._shown(Pathway)
        self.ordinary: dict[str, Ordinary] = self._all[Ordinary]
        self.categories: dict[str, Category] = self._all[Category]  # a draft still has its title

    def _shown(self, kind: type[D]) -> dict[str, D]:
        found: dict[str, D] = self._all[kind]
        return found if self.drafts else {id: d for id, d in found.items() if not d.draft}

    def published(self) -> "Library":
        """The library that readers get: no drafts."""
        parts = self.project, self.settings, self.typesetter, self.bibliography, self.documents
        return Library(*parts, drafts=False)

    @cached_property
    def names(self) -> dict[str, Item | Page]:
        """What each id and alias stands for, drafts included. An id beats an alias."""
        items = self._all[Item]
        aliases = {alias.text: item for item in reversed(items.values()) for alias in item.aliases}
        return aliases | self._all[Page] | items

    def find(self, name: str) -> Item | Page | None:
        found = self.names.get(name)
        return found if found and (self.drafts or not found.draft) else None

    def item(self, name: str) -> Item | None:
        """The item with this id or alias."""
        found = self.find(name)
        return found if isinstance(found, Item) else None

    def is_hidden(self, name: str) -> bool:
        return name in self.names and not self.find(name)

    @cached_property
    def _ids(self) -> dict[str, str]:
        return {
            name: found.id
            for name, found in self.names.items()
            if type(found) is Item and (self.drafts or not found.draft)
        }

    def ids(self, names: Iterable[Name]) -> tuple[str, ...]:
        """The items that these names stand for, each once."""
        ids = self._ids
        return tuple({ids[name.text]: None for name in names if name.text in ids})

    @cached_property
    def deps(self) -> Edges:
        return {id: self.ids(item.deps) for id, item in self.items.items()}

    @cached_property
    def users(self) -> Edges:
        users: dict[str, list[str]] = {id: [] for id in self.items}
        for id, deps in self.deps.items():
            for dep in deps:
                users[dep].append(id)
        return users

    @cached_property
    def graph(self) -> "nx.DiGraph[str]":
        """An edge runs from a result to what uses it. Frozen: call `.copy()` to change it."""
        import networkx as nx

        graph: nx.DiGraph[str] = nx.DiGraph()
        for id, item in self.items.items():
            home = self.contents.homes.get(id, "")
            status = "draft" if item.draft else "published"
            graph.add_node(id, kind=item.kind, title=self.title(item), page=home, status=status)
        graph.add_edges_from((dep, id) for id, deps in self.deps.items() for dep in deps)
        nx.freeze(graph)
        return graph

    def title(self, document: AnyDocument) -> str:
        """As plain text, with its math in Unicode."""
        return plain_text(document.title, self.typesetter)

    @cached_property
    def contents(self) -> Contents:
        return Contents(self)

    @cached_property
    def unproved(self) -> set[str]:
        """Results recorded without proof, and all that rests on them."""
        recorded = {id for id, item in self.items.items() if not item.proved_here}
        return recorded | reachable(self.users, recorded)

    @cached_property
    def axioms(self) -> set[str]:
        named = self.ids(Name(id, 1) for id in self.settings.axioms)
        return {id for id, item in self.items.items() if item.kind == "axiom"}.union(named)
