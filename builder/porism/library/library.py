"""One immutable value for the whole library.

Everything derived is computed on first use. The development server makes a new Library at each
save, and then pays only for what the requested page needs.
"""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from porism.library.order import Contents, without_empty_parts
from porism.library.shape import Shape
from porism.library.walks import Edges
from porism.model.documents import AnyDocument, Category, Item, Name, Ordinary, Page, Pathway
from porism.project import Project
from porism.settings import Settings
from porism.syntax.bibliography import Bibliography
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
        earlier: "Library | None" = None,
    ) -> None:
        self.project, self.settings = project, settings
        self.typesetter, self.bibliography = typesetter, bibliography
        self.documents = documents  # by file, in path order, drafts and duplicates included
        self.drafts = drafts
        self._all: dict[type, dict[str, Any]] = {
            kind: {} for kind in (Item, Page, Category, Pathway, Ordinary)
        }
        self._repeats = [
            document
            for document in documents.values()
            if self._all[type(document)].setdefault(document.id, document) is not document
        ]
        self.items = self._shown(Item)
        self.pages = self._shown(Page)
        self.pathways = {
            id: pathway if drafts else without_empty_parts(pathway, self.pages)
            for id, pathway in self._shown(Pathway).items()
        }
        self.ordinary: dict[str, Ordinary] = self._all[Ordinary]
        self.categories: dict[str, Category] = self._all[Category]  # a draft still has its title
        shape = earlier._shape if earlier else None
        self._shape: Shape = shape if shape and shape.fits(self) else Shape(self, shape)
        self.deps: Edges = self._shape.deps
        self.contents: Contents = self._shape.contents

    def _shown(self, kind: type[D]) -> dict[str, D]:
        found: dict[str, D] = self._all[kind]
        return found if self.drafts else {id: d for id, d in found.items() if not d.draft}

    def published(self) -> "Library":
        """The library that readers get: no drafts."""
        if not any(document.draft for document in self.documents.values()):
            return self
        parts = self.project, self.settings, self.typesetter, self.bibliography, self.documents
        return Library(*parts, drafts=False)

    @cached_property
    def names(self) -> dict[str, Item | Page]:
        """What each id and alias stands for, drafts included. An id beats an alias."""
        items = self._all[Item]
        aliases = {alias.text: item for item in reversed(items.values()) for alias in item.aliases}
        return aliases | self._all[Page] | items

    @cached_property
    def twins(self) -> list[Item | Page]:
        """Items and pages whose id another one has taken."""
        pages = self._all[Page]
        shadowed = [pages[id] for id in pages if id in self._all[Item]]
        return [d for d in self._repeats if isinstance(d, (Item, Page))] + shadowed

    def find(self, name: str) -> Item | Page | None:
        found = self.names.get(name)
        return found if found and (self.drafts or not found.draft) else None

    def item(self, name: str) -> Item | None:
        """The item with this id or alias."""
        found = self.find(name)
        return found if isinstance(found, Item) else None

    def is_hidden(self, name: str) -> bool:
        return name in self.names and not self.find(name)

    def ids(self, names: Iterable[Name]) -> tuple[str, ...]:
        """The items that these names stand for, each once."""
        return self._shape.ids(names)

    @property
    def users(self) -> Edges:
        """For each item, those that depend on it directly."""
        return self._shape.users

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

    @property
    def unproved(self) -> set[str]:
        """Results recorded without proof, and all that rests on them."""
        return self._shape.unproved

    @property
    def axioms(self) -> set[str]:
        return self._shape.axioms
