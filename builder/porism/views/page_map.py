"""The map of reading pages: their order, and the few arrows that imply all the others."""

from porism.library import Library
from porism.library.walks import Edges, in_order, untangled


def page_order(library: Library) -> list[str]:
    """Each category in its reading order, except that a page comes after those it needs."""
    contents = library.contents
    listed = [page for category in contents.categories for page in contents.reading_order(category)]
    return in_order(contents.page_graph, listed)


def page_map(library: Library) -> dict[str, list[str]]:
    """For each page, in order, the pages that it builds on most directly.

    A category is drawn on its own, so a path through another makes none of its arrows redundant.
    """
    order, contents = page_order(library), library.contents
    needs = untangled(contents.page_graph)
    arrows = _reduced(needs, order)
    for pages in map(set, contents.categories.values()):
        for page, nearest in _reduced(needs, [p for p in order if p in pages]).items():
            arrows[page] = sorted({*arrows[page], *nearest})
    return arrows


def _reduced(edges: Edges, order: list[str]) -> dict[str, list[str]]:
    """The transitive reduction among `order`. On bit sets, since networkx's is quadratic."""
    bits = {node: 1 << place for place, node in enumerate(order)}
    beneath: dict[str, int] = {}
    reduced = {}
    for node in order:
        direct = [other for other in edges[node] if other in bits]
        implied = 0
        for other in direct:
            implied |= beneath[other]
        reduced[node] = [other for other in direct if not implied & bits[other]]
        beneath[node] = implied | sum(bits[other] for other in direct)
    return reduced
