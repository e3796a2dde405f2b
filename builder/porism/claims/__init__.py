"""Check marked formulas and `sympy` fences. Only worker processes import SymPy, FLINT and z3."""

from porism.claims.checker import Checker
from porism.claims.values import Check, Part, Sign, Verdict

__all__ = ["Check", "Checker", "Part", "Sign", "Verdict"]
