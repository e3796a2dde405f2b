"""What Lean says about a project: a committed snapshot, so that building a site needs no Lean."""

from porism.lean.formal import Formal, Resolution, State, load
from porism.lean.settings import LeanSettings
from porism.lean.snapshot import SNAPSHOT_FILE, Declaration, Module, ModuleText, Piece, Snapshot

__all__ = [
    "SNAPSHOT_FILE",
    "Declaration",
    "Formal",
    "LeanSettings",
    "Module",
    "ModuleText",
    "Piece",
    "Resolution",
    "Snapshot",
    "State",
    "load",
]
