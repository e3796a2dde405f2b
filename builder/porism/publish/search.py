"""The search index."""

from collections.abc import Sequence
from pathlib import Path

from porism.publish.site import Site
from porism.render.content import ASSETS, Content

FOLDER = f"{ASSETS}/search"
WORKER = f"{ASSETS}/search-worker.js"


def write_index(site: Site, ordinary: Sequence[Content], folder: Path) -> None:
    """Index the site, and the host's own pages, into `folder`."""
