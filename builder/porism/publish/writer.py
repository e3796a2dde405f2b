"""Writes a site to a folder, across all cores, and leaves alone what is already right."""

import os
import zlib
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from msgspec import msgpack

from porism.cache import Cache
from porism.parallel import spread
from porism.progress import track
from porism.publish import search
from porism.publish.inputs import Inputs
from porism.publish.leftovers import Leftovers
from porism.publish.site import Batch, Shell, Site
from porism.render.content import Content

# For each file, a digest of its inputs and a checksum of what they gave.
Record = dict[str, tuple[bytes, int]]


def write_site(
    site: Site, shell: Shell, ordinary: Sequence[Content], folder: Path, leftovers: Leftovers | None
) -> None:
    batches, inputs = site.batches(), Inputs(site, shell)
    if leftovers:
        leftovers.restore({path for batch in batches for _, files in batch for path in files})
    with closing(Cache(site.library.project.cache_dir)) as cache:  # no worker may inherit it open
        before = msgpack.decode(cache.get("written") or msgpack.encode({}), type=Record)

    def write(batch: Batch) -> Record:
        record: Record = {}
        for document, files in batch:
            digest = inputs.of(document) if document else b""
            for path, make in files.items():
                file = os.path.join(folder, path)
                data = old = _read(file)
                if not digest or data is None or before.get(path) != (digest, zlib.crc32(data)):
                    data = site.finish(path, make, shell)
                if data != old:
                    _replace(file, data, exists=old is not None)
                record[path] = digest, zlib.crc32(data)
        return record

    # The index is the longest job, so it starts first and runs beside the rest.
    jobs: list[Callable[[], Record | None]] = [
        partial(search.write_index, site, ordinary, folder / search.FOLDER),
        *(partial(write, batch) for batch in batches),
    ]
    written: Record = {}
    for record in track("Writing", spread(lambda job: job(), jobs), len(jobs)):
        written |= record or {}
    with closing(cache):
        cache.put([("written", msgpack.encode(written))])


def _read(file: str) -> bytes | None:
    try:
        with open(file, "rb", buffering=0) as stream:
            return stream.read()
    except FileNotFoundError:
        return None


def _replace(file: str, data: bytes, *, exists: bool) -> None:
    if exists:
        os.unlink(file)  # it may be a hard link into a published copy
    else:
        os.makedirs(os.path.dirname(file), exist_ok=True)
    with open(file, "wb") as stream:
        stream.write(data)
