"""A laid-out chart. Lengths are in tenths of an em, so a chart scales with its text."""

from typing import NamedTuple


class Node(NamedTuple):
    id: str
    x: int  # of its top left corner
    y: int


class Edge(NamedTuple):
    """From a result to what uses it, as indexes of nodes."""

    source: int
    target: int
    path: str  # SVG path data


class Chart(NamedTuple):
    width: int
    height: int
    nodes: list[Node]
    edges: list[Edge]
