"""Writes a site to a folder, across all cores, and leaves alone what is already right."""

import os
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from porism.build import search
from porism.build.cache import Cache
from porism.build.ledger import Ledger, Records
from porism.build.leftovers import Leftovers
from porism.build.site import Make, Shell, Site
from porism.output.html.content import Content
from porism.parallel import spread
from porism.parallel.progress import track


def write_site(
    site: Site, shell: Shell, ordinary: Sequence[Content], folder: Path, leftovers: Leftovers | None
) -> None:
    batches = site.batches()
    files = {path: f"{folder}/{path}" for batch in batches for path in batch}
    if leftovers:
        leftovers.restore(files)
    with closing(Cache(site.library.project.cache_dir)) as cache:  # no worker may inherit it open
        ledger = Ledger(site.tracker, cache.get("written"))

    def write(path: str, make: Make) -> bytes:
        _replace(files[path], site.finish(path, make, shell))
        return _stamp(files[path])

    # The index is the longest job, so it starts first and runs beside the rest.
    jobs: list[Callable[[], Records | None]] = [
        partial(search.write_index, site, ordinary, folder / search.FOLDER)
    ]
    for batch in batches:
        stale = [path for path in batch if ledger.recall(path) != _stamp(files[path])]
        if stale:
            writes = {path: partial(write, path, batch[path]) for path in stale}
            jobs.append(partial(ledger.make_apart, writes))
    for records in track("Writing", spread(lambda job: job(), jobs), len(jobs)):
        if records:
            ledger.add(records)
    with closing(cache):
        cache.put([("written", ledger.saved(files))])


def _stamp(file: str) -> bytes:
    """Changes when anything else writes the file."""
    try:
        status = os.stat(file)
    except FileNotFoundError:
        return b""
    return b"%d %d %d" % (status.st_ino, status.st_size, status.st_mtime_ns)


def _replace(file: str, data: bytes) -> None:
    with suppress(FileNotFoundError):
        os.unlink(file)  # it may be a hard link into a published copy
    os.makedirs(os.path.dirname(file), exist_ok=True)
    with open(file, "wb") as stream:
        stream.write(data)
