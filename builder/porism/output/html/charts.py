"""A chart as HTML links over SVG edges, so that nodes carry typeset math and need no script.

Nodes and edges are written here and not in the template: a large site has a few hundred
thousand of each.
"""

from functools import lru_cache

from porism.output.html.links import Links
from porism.output.html.templates import render_page
from porism.output.views.chart import Chart

_TALL = 1000  # a higher chart scrolls in its own box


def tree_html(layout: Chart, links: Links, category: str) -> str:
    """The last node is the page's own result."""
    marks = [""] * (len(layout.nodes) - 1) + [' aria-current="page"']
    return _chart(layout, links, category, "p-tree", marks)


def flowchart_html(layout: Chart, links: Links, category: str) -> str:
    return _chart(layout, links, category, "p-flow", [""] * len(layout.nodes))


def _chart(layout: Chart, links: Links, category: str, style: str, attributes: list[str]) -> str:
    on_page = style == "p-flow"
    nodes = [
        f"{_opening(x, y)}{own}{links.node_ending(id, on_page).seen_from(category)}</span></a>"
        for (id, x, y), own in zip(layout.nodes, attributes, strict=True)
    ]
    # Edges that end at one node share a path and its arrowhead. `data-e` has that node last.
    edges = [
        f'<path data-e="{" ".join(map(str, starts))} {end}" d="{"".join(paths)}"/>'
        for starts, end, paths in layout.inflows
    ]
    return render_page(
        "chart",
        links.ask.language,
        chart=layout,
        style=f"{style} p-tall" if layout.height > _TALL else style,
        nodes="".join(nodes),
        edges="".join(edges),
    )


@lru_cache(maxsize=2000)
def _opening(x: int, y: int) -> str:
    return f"<a style=--x:{x};--y:{y}" if x else f"<a style=--y:{y}"
