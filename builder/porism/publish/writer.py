"""Writes a site to a folder, across all cores."""

import os
import shutil
import tempfile
from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from porism.parallel import spread
from porism.progress import track
from porism.publish import search
from porism.publish.site import Make, Shell, Site
from porism.render.content import ASSETS, Content

_BULK = (
    "item",
    "library",
    "lean",
    *(f"{ASSETS}/{name}" for name in ("previews", "files", "figures")),
)


class Leftovers:
    """The bulk of the last site, set aside while the host empties its folder.

    Most pages do not change between builds, and comparing a file is several times quicker than
    deleting it and writing it again. What is no longer wanted goes, even in a dirty build.
    """

    def __init__(self, folder: Path, cache_dir: Path) -> None:
        self._folder, self._kept = folder, dict[str, Path]()
        folder = folder.resolve()
        ours = [n for n in _BULK if (folder / n).is_dir() and (folder / n).resolve() == folder / n]
        with suppress(OSError):  # such as a cache on another disk
            self._aside = tempfile.TemporaryDirectory(prefix="site-", dir=cache_dir)
            for number, name in enumerate(ours):
                self._kept[name] = (folder / name).rename(f"{self._aside.name}/{number}")
        for name in ours:
            shutil.rmtree(folder / name, ignore_errors=True)

    def restore(self, wanted: Container[str]) -> None:
        """Put back the files that the new site also has."""
        for name, kept in self._kept.items():
            if not (self._folder / name).exists() and _prune(kept, name, wanted):
                (self._folder / name).parent.mkdir(parents=True, exist_ok=True)
                kept.rename(self._folder / name)
        if self._kept:
            self._aside.cleanup()


def _prune(folder: Path | str, path: str, wanted: Container[str]) -> bool:
    """Whether anything is left in the folder."""
    left = False
    for entry in list(os.scandir(folder)):
        if entry.is_dir(follow_symlinks=False):
            left |= _prune(entry.path, f"{path}/{entry.name}", wanted)
        elif entry.is_symlink() or f"{path}/{entry.name}" not in wanted:
            os.unlink(entry)
        else:
            left = True
    if not left:
        os.rmdir(folder)
    return left


def write_site(
    site: Site, shell: Shell, ordinary: Sequence[Content], folder: Path, leftovers: Leftovers | None
) -> None:
    batches = site.batches()
    if leftovers:
        leftovers.restore({path for batch in batches for path in batch})
    # The index is the longest job, so it starts first and runs beside the rest.
    jobs: list[Callable[[], None]] = [
        partial(search.write_index, site, ordinary, folder / search.FOLDER),
        *(partial(_write, site, shell, batch, folder) for batch in batches),
    ]
    for _ in track("Writing", spread(lambda job: job(), jobs), len(jobs)):
        pass


def _write(site: Site, shell: Shell, batch: dict[str, Make], folder: Path) -> None:
    for path, make in batch.items():
        file, data = os.path.join(folder, path), site.finish(path, make, shell)
        try:
            with open(file, "rb", buffering=0) as old:
                if old.read() == data:
                    continue
            os.unlink(file)  # it may be a hard link into a published copy
        except FileNotFoundError:
            os.makedirs(os.path.dirname(file), exist_ok=True)
        with open(file, "wb") as new:
            new.write(data)
