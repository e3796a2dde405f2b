"""What goes into the checker and what comes out."""

from typing import Literal

from msgspec import Struct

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
