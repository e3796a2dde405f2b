"""Writes a site to a folder, across all cores, and leaves alone what is already right."""

import os
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from porism.build import search
from porism.build.cache import Cache
from porism.build.ledger import Ledger
from porism.build.leftovers import Leftovers, prune
from porism.build.site import Make, Shell, Site
from porism.parallel import spread
from porism.parallel.progress import track


def write_index(files: search.Files, folder: Path) -> None:
    """An edit changes few of its many files, and reading one is far quicker than making it."""
    if (folder / search.FOLDER).is_dir():
        prune(folder / search.FOLDER, search.FOLDER, files.__contains__)
    for path, data in files.items():
        with suppress(FileNotFoundError), open(f"{folder}/{path}", "rb") as stream:
            if stream.read() == data:
                continue
        _replace(f"{folder}/{path}", data)


def write_pages(site: Site, shell: Shell, folder: Path, leftovers: Leftovers | None) -> None:
    batches = site.batches()
    files = {path: f"{folder}/{path}" for batch in batches for path in batch}
    if leftovers:
        leftovers.restore(lambda path: path in files or path.startswith(f"{search.FOLDER}/"))
    with closing(Cache(site.library.project.cache_dir)) as cache:  # no worker may inherit it open
        ledger = Ledger(site.tracker, cache.get("written"))

    def write(path: str, make: Make) -> bytes:
        _replace(files[path], site.finish(path, make, shell))
        return _stamp(files[path])

    jobs = []
    for batch in batches:
        if stale := [path for path in batch if ledger.recall(path) != _stamp(files[path])]:
            jobs.append({path: partial(write, path, batch[path]) for path in stale})
    if jobs:  # the first finds much that all need, such as the graph, and workers inherit that
        for path, work in jobs.pop(0).items():
            ledger.make(path, work)
    for made in track("Writing", spread(ledger.make_apart, jobs), len(jobs)):
        ledger.add(made)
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
    try:
        os.unlink(file)  # it may be a hard link into a published copy
    except FileNotFoundError:
        os.makedirs(os.path.dirname(file), exist_ok=True)
    with open(file, "wb") as stream:
        stream.write(data)
