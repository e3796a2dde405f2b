"""Writes a site to a folder, across all cores."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from porism.parallel import spread
from porism.progress import track
from porism.publish import search
from porism.publish.site import Make, Shell, Site
from porism.render.content import Content


def write_site(site: Site, shell: Shell, ordinary: Sequence[Content], folder: Path) -> None:
    # The index is the longest job, so it starts first and runs beside the rest.
    jobs: list[Callable[[], None]] = [
        partial(search.write_index, site, ordinary, folder / search.FOLDER),
        *(partial(_write, site, shell, batch, folder) for batch in site.batches()),
    ]
    for _ in track("Writing", spread(lambda job: job(), jobs), len(jobs)):
        pass


def _write(site: Site, shell: Shell, batch: dict[str, Make], folder: Path) -> None:
    for path, make in batch.items():
        file = os.path.join(folder, path)
        os.makedirs(os.path.dirname(file), exist_ok=True)
        with open(file, "wb") as stream:
            stream.write(site.finish(path, make, shell))
