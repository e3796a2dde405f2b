"""The graph as other programs get it. A Shape outlives a change of title, so its own has none."""

from collections.abc import Callable
from typing import NamedTuple

from porism.library.graphs import Graph, graph_of
from porism.library.shape import Shape
from porism.model.documents import Item
from porism.read.text import plain_text
from porism.tex import Typesetter


class Label(NamedTuple):
    kind: str
    title: str
    status: str


def label_of(item: Item, typesetter: Typesetter) -> Label:
    status = "draft" if item.draft else "published"
    return Label(item.kind, plain_text(item.title, typesetter), status)


def labelled(shape: Shape, label: Callable[[str], Label]) -> Graph:
    graph = graph_of(shape.deps)
    for id, fields in graph.nodes(data=True):
        kind, title, status = label(id)
        fields.update(kind=kind, title=title, page=shape.contents.homes.get(id, ""), status=status)
    return graph
