"""Words of a text under which a formula may not mean what the checker reads."""

from typing import Literal

from porism.model.nodes import Value

# What the words are about. `read` finds them, and `claims` says which formulas each bears on.
Topic = Literal[
    # The unit of angles, of all or of one, and the base of logarithms.
    "degrees", "an angle", "base",
    # Arithmetic: in a ring of residues, or of any other kind.
    "residues", "arithmetic",
    # A sign.
    "legendre", "[]", "floor", "ceiling", "Abs", "norm", "dot", "binomial", "factorial", "gamma",
    "+", "*", "/", "^", "order", "divides", "Mod", "gcd", "root", "branch", "trigonometry", "exp",
    "extreme", "sign", "conjugate", "matrix", "moment", "derivative", "sum", "delta",
    "e", "i", "pi",
    # A range, which may lie above a letter's bounds, below them, anywhere, or outside its domain.
    "above", "below", "small", "parity", "region", "wider",
]  # fmt: skip


class Convention(Value, frozen=True):
    topic: Topic
    words: str  # as the reader sees them
    start: int = 0  # the formulas from their sentence on start here or later
    letters: tuple[str, ...] = ()  # those that a range is said of. With none, it may be any
