"""The map of reading pages: their order, and the few arrows that imply all the others."""

from porism.library.graphs import in_reading_order, reduced, without_cycles
from porism.library.order import Contents


def page_order(contents: Contents) -> list[str]:
    """Each category in its reading order, except that a page comes after those it needs."""
    listed = [page for category in contents.categories for page in contents.reading_order(category)]
    return in_reading_order(contents.page_needs, listed)


def page_map(contents: Contents) -> dict[str, list[str]]:
    """For each page, in order, the pages that it builds on most directly.

    A category is drawn on its own, so a path through another makes none of its arrows redundant.
    """
    needs = without_cycles(contents.page_needs)
    arrows = reduced({page: needs[page] for page in page_order(contents)})
    for pages in contents.categories.values():
        for page, nearest in reduced({page: needs[page] for page in pages}).items():
            arrows[page] = sorted({*arrows[page], *nearest})
    return arrows
