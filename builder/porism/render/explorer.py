"""The graph explorer."""

from collections.abc import Callable

from porism.render.content import Content
from porism.render.renderer import Renderer


def explorer(renderer: Renderer) -> Content:
    return Content("graph/", "Explorer", "<h1>Explorer</h1>", wide=True)


def explorer_files(renderer: Renderer) -> dict[str, Callable[[], bytes]]:
    return {}
