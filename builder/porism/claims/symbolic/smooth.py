"""Check a suggested expression as strictly as a claim, and check that a function is smooth."""

from dataclasses import replace

import sympy as sp

from porism.claims.lower import Unsupported, lower
from porism.claims.symbolic import normal, signs, translate
from porism.claims.symbolic.atoms import (
    JUMPS,
    PROPER,
    WHOLE,
    Expr,
    Floor,
    Log,
    Power,
    Stuck,
    is_real,
    parts,
    say,
    to_tree,
)
from porism.claims.symbolic.context import Context


def defined(expr: Expr, context: Context) -> Expr:
    """The expression, once it is proved to have a value throughout the context."""
    try:
        tree = lower(to_tree(expr), {})
    except Unsupported as fault:
        raise Stuck("the closed form needs a function of a complex value") from fault
    named = replace(context, values={symbol.name: symbol for symbol in expr.free_symbols})
    named.__dict__["cache"] = context.cache
    return translate.translate(tree, named)


def verified(expr: Expr, x: Expr, context: Context) -> Expr:
    return smooth(defined(expr, context), x, context)


def smooth(expr: Expr, x: Expr, context: Context) -> Expr:
    """An equal expression that is analytic in `x` throughout the context."""
    if expr.is_Atom or x not in expr.free_symbols:
        return expr
    if isinstance(expr, WHOLE):
        # Leibniz's rule holds for a proper integral whose integrand has no kink or branch point.
        risky = parts(expr.function, sp.Abs, sp.asin, sp.acos, sp.Pow, Power, *JUMPS)
        kinks = any(p.has(x) and not (p.is_Pow and p.exp.is_Integer) for p in risky)
        if kinks or expr.limits[0][0] != PROPER:
            raise Stuck("a sum or an integral with no closed form depends on the variable")
        return expr
    args = [smooth(arg, x, context) for arg in expr.args]
    u = args[0]
    if isinstance(expr, sp.Abs):
        found = signs.possible(u, context)
        if {1, -1} <= found:
            raise Stuck(f"the sign of {say(u)} could not be found", u)
        return -u if -1 in found else u
    if expr.func is Log:
        real, imaginary = signs.split(u)
        if not signs.above(real, context):
            signs.require(imaginary, "!=", context)
        return sp.log(u)
    if expr.func in JUMPS:
        raise Stuck(f"{say(expr)} may jump", sp.sin(sp.pi * u) if expr.func is Floor else u)
    if (expr.is_Pow or expr.func is Power) and not args[1].is_Integer:
        if args[1].has(x):
            signs.require(u, ">", context)
        elif args[1].is_Rational and not signs.above(u, context):
            plain = normal.normal(u ** args[1], context)  # sqrt(x^4) is smooth
            if any(part.has(x) and not part.exp.is_Integer for part in parts(plain, sp.Pow)):
                signs.require(u, ">", context)
            return smooth(plain, x, context)
        elif is_real(u):
            signs.definite(u, context)
        return u ** args[1]
    if isinstance(expr, (sp.asin, sp.acos)):
        signs.require(1 - u**2, ">", context)
    return expr if tuple(args) == expr.args else expr.func(*args)
