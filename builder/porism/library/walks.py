"""Walks over adjacency lists. None recurses, so a chain may be any length.

These run for every page and at every save, on set operations that are many times quicker than
networkx's own walks. Cycles, which are rare, are left to networkx.
"""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence

Edges = Mapping[str, Sequence[str]]


class CycleError(Exception):
    pass


def rings(edges: Edges, start: Iterable[str]) -> Iterator[set[str]]:
    """What lies one step from `start`, then two steps, and so on, each at its nearest."""
    ring = set(start)
    seen = set(ring)
    while ring := set[str]().union(*map(edges.__getitem__, ring)) - seen:
        seen |= ring
        yield ring


def reachable(edges: Edges, start: Iterable[str]) -> set[str]:
    return set[str]().union(*rings(edges, start))


def shortest_path(edges: Edges, start: str, goal: str) -> list[str] | None:
    """Of at least one step, so from a node to itself it is the shortest cycle."""
    came_from: dict[str, str] = {}
    queue = [start]
    for node in queue:
        for onward in edges[node]:
            if onward == goal:
                path = [goal, node]
                while path[-1] != start:
                    path.append(came_from[path[-1]])
                return path[::-1]
            if onward not in came_from and onward != start:
                came_from[onward] = node
                queue.append(onward)
    return None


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


def knots(edges: Edges) -> list[set[str]]:
    """The largest sets of nodes that all lead to each other."""
    try:
        done: set[str] = set()
        for start in edges:
            for node in post_order(edges, start, done):
                done.add(node)
    except CycleError:
        import networkx as nx

        graph: nx.DiGraph[str] = nx.DiGraph()
        graph.add_edges_from((node, onward) for node in edges for onward in edges[node])
        parts = nx.strongly_connected_components(graph)
        return sorted((p for p in parts if len(p) > 1 or min(p) in edges[min(p)]), key=min)
    return []


def untangled(edges: Edges) -> Edges:
    """Without the edges that lie on a cycle."""
    knot_of = {node: knot for knot in knots(edges) for node in knot}
    cut = {node: [n for n in edges[node] if n not in knot] for node, knot in knot_of.items()}
    return {**edges, **cut}


def in_order(edges: Edges, nodes: Sequence[str]) -> list[str]:
    """`nodes`, each after those of them that it leads to.

    A side branch, such as a page of examples, comes as soon as it can, next to what it is about.
    """
    within = set(nodes)
    needs = untangled({node: [n for n in edges[node] if n in within] for node in nodes})
    unlocks: dict[str, list[str]] = {node: [] for node in nodes}
    for node in nodes:
        for needed in needs[node]:
            unlocks[needed].append(node)
    waiting = {node: len(needs[node]) for node in nodes}
    ready, order = [node for node in reversed(nodes) if not waiting[node]], []
    while ready:
        order.append(ready.pop())
        # The last to be pushed is read first.
        for node in sorted(unlocks[order[-1]], key=lambda node: bool(unlocks[node]))[::-1]:
            waiting[node] -= 1
            ready += [] if waiting[node] else [node]
    return order
