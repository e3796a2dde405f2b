"""How a library's items join: its one dependency graph, and all that follows from an Outline."""

from functools import cached_property

from porism.library.graphs import Edges, Graph, graph_of, reachable
from porism.library.order import Contents
from porism.library.outline import Outline


class Shape:
    def __init__(self, outline: Outline, earlier: "Shape | None" = None) -> None:
        self.made_from = self.outline = outline
        self.deps: dict[str, tuple[str, ...]] = {}
        known = earlier.outline.items if earlier and earlier.outline.ids == outline.ids else {}
        for id, item in outline.items.items():
            if earlier and known.get(id) is item:
                self.deps[id] = earlier.deps[id]
            else:
                self.deps[id] = outline.resolve(item.deps)
        self.contents = Contents(outline, self.deps)

    @cached_property
    def graph(self) -> Graph:
        """An edge runs from a result to what uses it."""
        return graph_of(self.deps)

    @cached_property
    def users(self) -> Edges:
        return {id: list(users) for id, users in self.graph.adjacency()}

    @cached_property
    def unproved(self) -> set[str]:
        """Results recorded without proof, and all that rests on them."""
        recorded = {id for id, item in self.outline.items.items() if not item.proved_here}
        return recorded | reachable(self.users, recorded)

    @cached_property
    def axioms(self) -> set[str]:
        by_kind = {id for id, item in self.outline.items.items() if item.is_axiom}
        return by_kind.union(self.outline.resolve(self.outline.axioms))
