"""Limits, and tests of convergence, from a function's expansion far out.

SymPy's `limit` takes a leading coefficient such as `a - 7` to be nonzero. Here it must be proved
so, or the case where it is zero is split off.
"""

from collections.abc import Callable
from typing import TypeVar

import sympy as sp

from porism.claims.symbolic import expansion, normal, signs
from porism.claims.symbolic.atoms import Expr, NoValue, Stuck, is_real
from porism.claims.symbolic.context import Context
from porism.claims.symbolic.ring import Ring, polynomial, tidy

Result = TypeVar("Result")


def _deepening(
    expr: Expr, x: Expr, context: Context, read: Callable[["expansion.Series"], Result]
) -> Result:
    for order in (2, 4, 8, 14):
        try:
            return read(expansion.Expander(x, context.releasing(x), order).expand(expr))
        except expansion.Shallow:
            context.spend(5)
    raise Stuck("too many terms of an expansion cancel")


def sign(expr: Expr, x: Expr, context: Context) -> int:
    try:
        return _deepening(expr, x, context, lambda series: series.sign())
    except Stuck as stuck:
        raise Stuck(stuck.reason) if stuck.about(x) else stuck from None


def eventually_nonzero(expr: Expr, x: Expr, context: Context) -> bool:
    return bool(_deepening(expr, x, context, lambda series: series.leading()))


def eventually_positive(expr: Expr, x: Expr, context: Context) -> bool:
    try:
        return sign(expr, x, context) == 1
    except Stuck:
        return False


def limit(expr: Expr, x: Expr, context: Context) -> Expr:
    """As `x` grows without bound."""

    def read(series: "expansion.Series") -> Expr:
        large, constant, _ = series.split()
        if large.terms:
            _, weight = large.leading()
            if not weight.has(x) and is_real(weight):
                raise NoValue("it grows without bound", signs.definite(weight, context))
            raise Stuck("the function has no limit that could be found")
        if constant.has(x):
            if _frequencies(constant, x, context, steady=True):
                raise NoValue("it oscillates")
            raise Stuck("the function may oscillate")
        return constant

    return _deepening(expr, x, context, read)


def approach(
    expr: Expr, t: Expr, end: Expr, side: int, context: Context
) -> tuple[Expr, Expr, Context]:
    """The expression as `t` nears `end` from one side, in a new symbol that grows without bound."""
    far, x = context.binding("x", integer=bool(t.is_integer), relation=">", near=sp.oo)
    place = sp.sign(end) * x if end in (sp.oo, -sp.oo) else end + side / x
    return sp.S(expr.xreplace({t: place})), x, far


def end_value(expr: Expr, t: Expr, end: Expr, side: int, context: Context) -> Expr:
    return limit(*approach(expr, t, end, side, context))


def require_convergence(expr: Expr, x: Expr, context: Context) -> None:
    """Prove that the sum or integral of `expr` converges as `x` grows, or that it doesn't."""
    border = expansion.scale({expansion.LOG: sp.S.NegativeOne, expansion.LOG_LOG: sp.S.NegativeOne})

    def read(series: "expansion.Series") -> None:
        compare = series.expander.compare
        slow = [s for s in series.live() if compare(s, border) >= 0]
        # Dirichlet's test: a wave of mean zero, times something that falls steadily to zero.
        waves = {s: _frequencies(series.terms[s], x, context) for s in slow}
        if all(waves[s] and compare(s, ()) < 0 for s in slow):
            if any(compare(error, border) >= 0 for error in series.errors):
                raise expansion.Shallow
            return
        top = series.expander.largest(slow)
        if any(compare(error, top) >= 0 for error in series.errors):
            raise expansion.Shallow
        weight = series.terms[top]
        if not weight.has(x) and is_real(weight):
            raise NoValue("it diverges", signs.definite(weight, context))
        if compare(top, ()) >= 0 and _frequencies(weight, x, context, steady=True):
            raise NoValue("it diverges")
        raise Stuck("convergence could not be proved")

    _deepening(expr, x, context, read)


def _frequencies(weight: Expr, x: Expr, context: Context, steady: bool = False) -> bool:
    """Whether the weight is a sum of waves `c*exp(I*w*x)` that really turn. If `steady`, there may
    be a constant too, and the waves must certainly not cancel."""
    weight = normal.normal(weight, context)
    if not weight.has(x) or (steady and weight.free_symbols != {x}):
        return False
    ring = Ring([weight], waves=True)
    top, bottom = ring.ratio(weight)
    if len(bottom) != 1:
        return False
    rates: list[Expr] = []
    for term in top.terms():
        moving = [f for f in sp.Mul.make_args(ring.monomial(*term) / ring.expr(bottom)) if f.has(x)]
        phase = sp.Add(*(e * sp.log(b) for b, e in (f.as_base_exp() for f in moving)))
        line = polynomial(tidy(phase / sp.I), x)
        if not line or len(line) > 2 or not is_real(line[-1]) or (len(line) < 2 and not steady):
            return False
        if len(line) == 2 and not signs.nonzero(
            sp.sin(line[1] / 2) if x.is_integer else line[1], context
        ):
            return False
        rates += line[1:]
    if steady:  # a sum of waves that takes two values takes values near both for ever
        return bool(rates) and any(
            0 not in signs.evident(weight.subs(x, n) - weight.subs(x, 1), context)
            for n in (2, 3, sp.Rational(12, 7))[: 2 if x.is_integer else 3]
        )
    return True
