"""What goes into the checker and what comes out."""

from typing import Literal

from msgspec import Struct

from porism.claims.language.tree import Node

Verdict = Literal["pass", "refuted", "undecided", "invalid"]


class Fence(Struct, frozen=True):
    """The text of a `sympy` fence. `line` is the file line of its first line."""

    line: int
    text: str


class Check(Struct, frozen=True):
    """The verdict on one claim, or on a `let`, `define` or `assume` line that can't be read."""

    fence: int  # index into the item's fences
    line: int
    claim: str  # as the author typed it
    tex: str  # printed from the tree that was checked; empty if there is none
    context: tuple[str, ...]  # LaTeX of the domains, definitions and assumptions that it uses
    verdict: Verdict
    detail: str  # the method, the witness or the reason
    hint: str = ""
    timed_out: bool = False


class Task(Struct, frozen=True):
    """All that a verdict depends on. It has no line numbers, so it can key a memo."""

    claim: Node
    domains: tuple[tuple[str, str], ...]
    assumptions: tuple[Node, ...]  # those that bear on the claim's variables
    aside: tuple[Node, ...]  # the others, which must still be possible


class Outcome(Struct, frozen=True):
    verdict: Verdict
    detail: str
    hint: str = ""
    timed_out: bool = False
    lasting: bool = True  # False if another run could end otherwise
    derivation: bytes = b""  # behind any verdict but undecided


class Job(Struct, frozen=True):
    task: Task
    earlier: Outcome | None  # from the cache, and believed only if its derivation replays
