"""Derive a claim for all values. SymPy holds the expressions and suggests answers; we verify them.

Every expression here is defined throughout its context: `translate` proves that before it builds one.
"""
