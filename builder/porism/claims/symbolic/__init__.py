"""Derive a claim for all values. SymPy holds the expressions and suggests answers; we verify them.

Every expression here is defined throughout its context: `translate` proves that before it builds
one. The modules call each other in a circle, as the mathematics does: a sign may need a limit, and
a limit a sign. So they import each other as modules.
"""
