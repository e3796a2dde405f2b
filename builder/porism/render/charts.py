"""A chart as HTML links over SVG edges, so that nodes carry typeset math and need no script."""

from collections.abc import Callable

from markupsafe import Markup, escape

from porism.render.links import Links
from porism.render.templates import render
from porism.views.chart import Chart


def chart(
    layout: Chart, links: Links, style: str, href: Callable[[str], str], current: str = ""
) -> Markup:
    # Written here and not in the template: a large site has a few hundred thousand of each.
    items = links.library.items
    nodes = [
        f'<a href="{href(id)}" data-kind="{escape(items[id].kind)}" style="--x:{x};--y:{y}"'
        f"{' aria-current=page' * (id == current)}>"
        f"<span>{links.label(id)}{links.mark(id)}</span></a>"
        for id, x, y in layout.nodes
    ]
    edges = [f'<path data-e="{a} {b}" d="{path}"/>' for a, b, path in layout.edges]
    return render(
        "chart",
        chart=layout,
        style=style,
        nodes=Markup("".join(nodes)),
        edges=Markup("".join(edges)),
    )
