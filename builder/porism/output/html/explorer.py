"""The graph explorer's page.

It holds the opening map and the options of vis-network. The other views are made in the browser.
"""

import json

from porism.output.html.content import Content
from porism.output.html.renderer import Renderer
from porism.output.html.templates import render
from porism.output.views.page_map import page_map

# Nodes stay where the layout puts them, and the explorer has keys of its own.
_OPTIONS = {
    "physics": {"enabled": False},
    "layout": {"improvedLayout": False, "randomSeed": 1},
    "interaction": {"dragNodes": False, "hover": True, "keyboard": False, "zoomSpeed": 0.6},
    "nodes": {"shape": "custom", "chosen": False},
}


def explorer(renderer: Renderer) -> Content:
    contents, language = renderer.ask.shape().contents, renderer.ask.language
    arrows = page_map(contents)
    nodes = [{"id": page, "summary": renderer.summary(page)} for page in arrows]
    edges = [{"from": need, "to": page} for page, needs in arrows.items() for need in needs]
    html = render(
        "explorer",
        language,
        links=renderer.links,
        contents=contents,
        arrows=arrows,
        nodes=nodes,
        edges=edges,
        options=json.dumps(_OPTIONS),
    )
    description = language.say("How the results depend on each other.")
    return Content("graph/", language.say("Explorer"), html, description, wide=True)
