"""A chart as HTML links over SVG edges, so that nodes carry typeset math and need no script.

Nodes and edges are written here and not in the template: a large site has a few hundred
thousand of each.
"""

from collections.abc import Callable
from functools import cache, lru_cache

from markupsafe import Markup, escape

from porism.render.links import Links
from porism.render.templates import render
from porism.views.chart import Chart

_TALL = 1000  # a higher chart scrolls in its own box


def tree_html(layout: Chart, links: Links) -> Markup:
    """The last node is the page's own result."""
    marks = [""] * (len(layout.nodes) - 1) + [' aria-current="page"']
    return _chart(layout, links, "p-tree", marks)


def flowchart_html(layout: Chart, links: Links) -> Markup:
    number = links.library.contents.number
    return _chart(layout, links, "p-flow", [f' data-n="{number(n[0])}"' for n in layout.nodes])


def _chart(layout: Chart, links: Links, style: str, attributes: list[str]) -> Markup:
    rest = _node_endings(links)
    nodes = [
        f'<a style="--x:{x};--y:{y}"{own}{rest(id)}'
        for (id, x, y), own in zip(layout.nodes, attributes, strict=True)
    ]
    edges = [f'<path data-e="{a} {b}" d="{path}"/>' for a, b, path in layout.edges]
    return render(
        "chart",
        chart=layout,
        style=f"{style} p-tall" if layout.height > _TALL else style,
        nodes=Markup("".join(nodes)),
        edges=Markup("".join(edges)),
    )


@lru_cache(maxsize=1)
def _node_endings(links: Links) -> Callable[[str], str]:
    """The part of a result's node that is the same in every chart."""

    @cache
    def ending(id: str) -> str:
        kind, label = escape(links.library.items[id].kind), links.label(id) + links.mark(id)
        return f' href="{links.href(id)}" data-kind="{kind}"><span>{label}</span></a>'

    return ending
