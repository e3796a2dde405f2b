"""The last build's files, kept for the next."""

import os
import shutil
import tempfile
from collections.abc import Container
from contextlib import suppress
from pathlib import Path

from porism.render.content import ASSETS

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
