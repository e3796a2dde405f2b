"""The verifier: all that must be right for a verdict to be right, once the claim is read.

It imports neither SymPy, nor the search, nor the numerical check. Read it in this order:
terms, matrices, lower, balls, field, solver, facts, functions, context, smooth, series,
limits, table, rules, calculus, replay.
"""
