"""Paths as a code host wants them: from the top of the repository."""

import os
from pathlib import Path


def repository_of(root: Path) -> Path:
    """The checkout that holds the library or, if there is none, the working directory."""
    return next((top for top in (root, *root.parents) if (top / ".git").exists()), Path.cwd())


def path_in(repository: Path, root: Path, file: str) -> Path:
    """Absolute only for a file outside the repository."""
    path = Path(os.path.normpath(root / file))
    return path.relative_to(repository) if path.is_relative_to(repository) else path
