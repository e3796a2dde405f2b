"""What Lean says about a project: a committed snapshot, so that building a site needs no Lean."""

from porism.checks.lean.formal import Formal, Resolution, State, load
from porism.checks.lean.snapshot import (
    SNAPSHOT_FILE,
    Declaration,
    Module,
    ModuleText,
    Piece,
    Snapshot,
)

__all__ = [
    "SNAPSHOT_FILE",
    "Declaration",
    "Formal",
    "Module",
    "ModuleText",
    "Piece",
    "Resolution",
    "Snapshot",
    "State",
    "load",
]
