"""Dependency graphs, and walks over them. None recurses, so a chain may be any length.

A graph is networkx's, and an edge runs from what is needed to what needs it. Importing networkx
would add a fifth to `porism check`, so it is imported late, and what the rules ask of every
library also works on the plain lists that a graph is made from.
"""

from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    import networkx as nx

Graph: TypeAlias = "nx.DiGraph[str]"
Edges = Mapping[str, Collection[str]]  # each node's neighbours, as in `graph.pred` or `graph.succ`


class CycleError(Exception):
    pass


def graph_of(needs: Edges) -> Graph:
    """Frozen, and in the order given. A need that is not itself a key is left out."""
    import networkx as nx

    graph: Graph = nx.DiGraph()
    graph.add_nodes_from(needs)
    graph.add_edges_from((need, node) for node in needs for need in needs[node] if need in needs)
    nx.freeze(graph)
    return graph


def rings(edges: Edges, start: Iterable[str]) -> Iterator[set[str]]:
    """What lies one step from `start`, then two steps, and so on, each at its nearest."""
    ring = set(start)
    seen = set(ring)
    while ring := set[str]().union(*map(edges.__getitem__, ring)) - seen:
        seen |= ring
        yield ring


def reachable(edges: Edges, start: Iterable[str]) -> set[str]:
    return set[str]().union(*rings(edges, start))


def post_order(edges: Edges, start: str, done: Container[str]) -> Iterator[str]:
    """`start` and all it leads to, each after its successors. The caller adds each to `done`."""
    if start in done:
        return
    trail = {start: iter(edges[start])}
    while trail:
        node = next(reversed(trail))
        for onward in trail[node]:
            if onward in trail:
                raise CycleError
            if onward not in done:
                trail[onward] = iter(edges[onward])
                break
        else:
            trail.popitem()
            yield node


def needs_first(needs: Edges, listed: Iterable[str]) -> list[str]:
    """In the order listed, except that what a node needs is brought before it."""
    done: dict[str, None] = {}
    for start in listed:
        for node in post_order(needs, start, done):
            done[node] = None
    return list(done)


def cycles(needs: Edges) -> list[set[str]]:
    """The largest sets of nodes that all need each other."""
    try:
        needs_first(needs, needs)
    except CycleError:
        import networkx as nx

        parts = nx.strongly_connected_components(graph_of(needs))
        return sorted((p for p in parts if len(p) > 1 or min(p) in needs[min(p)]), key=min)
    return []


def without_cycles(needs: Edges) -> Edges:
    """Without the edges that lie on a cycle."""
    cycle_of = {node: cycle for cycle in cycles(needs) for node in cycle}
    cut = {node: [n for n in needs[node] if n not in cycle] for node, cycle in cycle_of.items()}
    return {**needs, **cut}


def shortest_chain(graph: Graph, user: str, needed: str) -> list[str]:
    """From `user` down to `needed`, if it rests on that. From a node to itself it is a cycle."""
    import networkx as nx

    downward = graph.reverse(copy=False)
    steps = (step for step in downward[user] if nx.has_path(downward, step, needed))
    chains = ([user, *nx.shortest_path(downward, step, needed)] for step in steps)
    return min(chains, key=len, default=[])


def reduced(needs: Edges) -> dict[str, list[str]]:
    """The transitive reduction: without each need that others imply. There must be no cycle."""
    import networkx as nx

    graph = nx.transitive_reduction(graph_of(needs))
    return {node: [need for need in needs[node] if graph.has_edge(need, node)] for node in needs}


def in_reading_order(needs: Edges, nodes: Sequence[str]) -> list[str]:
    """`nodes`, each after those of them that it needs.

    A side branch, such as a page of examples, comes as soon as it can, next to what it is about.
    """
    among = graph_of({node: needs[node] for node in nodes})
    graph = graph_of(without_cycles(among.pred))
    waiting = dict(graph.in_degree)
    ready = [node for node in reversed(nodes) if not waiting[node]]
    order = []
    while ready:
        order.append(ready.pop())
        side_branches_first = sorted(graph[order[-1]], key=lambda node: bool(graph[node]))
        for node in reversed(side_branches_first):  # the last to be pushed is read first
            waiting[node] -= 1
            if not waiting[node]:
                ready.append(node)
    return order
