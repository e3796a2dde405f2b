"""The graph explorer's page.

pyvis holds the opening map and the options of vis-network, and fills our template with them. Its
own template loads scripts from other hosts. The other views are made in the browser.
"""

import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from types import SimpleNamespace
from typing import Any

from porism.render import library_data
from porism.render.content import Content
from porism.render.renderer import Renderer
from porism.render.templates import render
from porism.views.page_map import page_map

# Nodes stay where the layout puts them, and the explorer has keys of its own.
_OPTIONS = {
    "physics": {"enabled": False},
    "layout": {"improvedLayout": False, "randomSeed": 1},
    "interaction": {"dragNodes": False, "hover": True, "keyboard": False, "zoomSpeed": 0.6},
    "nodes": {"shape": "custom", "chosen": False},
}


def explorer(renderer: Renderer) -> Content:
    library, pyvis = renderer.library, _pyvis()
    arrows = page_map(library)
    network = pyvis.Network(directed=True, cdn_resources="remote")
    network.options = _OPTIONS
    for id in arrows:
        summary = renderer.description(library.pages[id].body.sections)
        network.add_node(id, shape="custom", summary=summary)
    # `add_edge` would search the list of nodes for each.
    network.edges = [pyvis.Edge(a, b, True).options for b, needs in arrows.items() for a in needs]
    page = partial(render, "explorer", links=renderer.links, library=library, arrows=arrows)
    network.template = SimpleNamespace(render=page)
    html = network.generate_html(notebook=True)  # which only means "use `template`"
    return Content("graph/", "Explorer", html, "How the results depend on each other.", wide=True)


def explorer_files(renderer: Renderer) -> dict[str, Callable[[], bytes]]:
    return {library_data.PATH: partial(library_data.library_data, renderer)}


def _pyvis() -> Any:
    """Without the import of IPython, which pyvis needs only to show a graph in a notebook."""
    absent: Any = SimpleNamespace(IFrame=None)
    sys.modules.setdefault("IPython.display", absent)
    try:
        return import_module("pyvis.network")
    finally:
        if sys.modules.get("IPython.display") is absent:
            del sys.modules["IPython.display"]
