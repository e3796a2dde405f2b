"""Check the claims in `sympy` fences. Only worker processes import SymPy, FLINT and z3."""

from porism.claims.checker import Checker
from porism.claims.values import Check, Fence, Verdict

__all__ = ["Check", "Checker", "Fence", "Verdict"]
