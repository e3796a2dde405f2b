"""The graph explorer."""

from porism.render.content import Content
from porism.render.renderer import Renderer


def explorer(renderer: Renderer) -> Content:
    return Content("graph/", "Explorer", "<h1>Explorer</h1>", wide=True)
