"""Compile Markdown mathematics into a checked, linked library."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from porism.library import Library

__all__ = ["load"]


def load(root: str | PathLike[str]) -> "Library":
    """The library under `root`, drafts included, as `porism check` and the site see it.

    `.items` and `.pages` map ids to frozen values, and `.graph` is a networkx DiGraph whose edges
    run from a result to what uses it. Faults in the sources raise nothing, and no claim is run.
    """
    from porism.build.workspace import Workspace
    from porism.read.project import Project

    with Workspace(Project(Path(root).resolve())) as workspace:
        return workspace.library()
