"""Suggest the real roots of an expression. Callers prove what they need of them."""

import math
from collections.abc import Iterator

import sympy as sp

from porism.claims.symbolic import normal
from porism.claims.symbolic.atoms import Expr, Stuck, is_broken, is_real
from porism.claims.symbolic.context import Context, rough
from porism.claims.symbolic.ring import Ring, factors

TURNS = (0, 1, -1, 2, -2, 3, 4, -3, -4, 5, 6, 7, 8, 9, 10)


def candidates(expr: Expr, x: Expr, context: Context) -> list[Expr]:
    try:
        found = [sp.expand(root) for root in _roots(normal.normal(expr, context), x, 0)]
    except Stuck:
        return []
    return [
        root
        for root in dict.fromkeys(found)
        if is_real(root)
        and not is_broken(root)
        and (root.free_symbols or math.isfinite(rough(root, {})))
    ]


def _roots(expr: Expr, x: Expr, depth: int) -> Iterator[Expr]:
    for factor, _ in factors(expr)[1] if depth < 5 else ():
        ring = Ring([factor])
        top = ring.ratio(factor)[0]
        moving = [i for i in ring.present(top) if ring.generators[i].has(x)]
        found = [ring.generators[i] for i in moving]
        if len(moving) == 1:
            layers = {n: ring.expr(c) for n, c in ring.coefficients(top, moving[0]).items()}
            for value in _solve(layers):
                yield from _invert(found[0], value, x, depth)
        elif (
            len(found) == 2
            and x in found
            and (root := found[1 - found.index(x)]).is_Pow
            and root.base == x
        ):
            s = sp.Symbol("s#", positive=True)
            order = root.exp.q if root.exp.is_Rational else 1
            yield from (r**order for r in _roots(factor.xreplace({x: s**order}), s, depth + 1))
        elif {g.func for g in found} == {sp.sin, sp.cos} and len({g.args for g in found}) == 1:
            for twelfth in range(-11, 49):
                angle = twelfth * sp.pi / 12
                if abs(rough(factor.xreplace({g: g.func(angle) for g in found}), {})) < 1e-9:
                    yield from _roots(found[0].args[0] - angle, x, depth + 1)
        else:
            for kink in (g for g in found if isinstance(g, sp.Abs)):
                for way in (1, -1):
                    yield from _roots(factor.xreplace({kink: way * kink.args[0]}), x, depth + 1)


def _solve(layers: dict[int, Expr]) -> list[Expr]:
    step = math.gcd(*layers)
    c, b, a = (layers.get(n * step, sp.S.Zero) for n in range(3))
    if max(layers) > 2 * step:
        return []
    gap = sp.sqrt(sp.factor(b**2 - 4 * a * c)) if a != 0 else 0
    values = [-c / b] if a == 0 else [(-b + gap) / (2 * a), (-b - gap) / (2 * a)]
    if step == 1:
        return values
    roots = [(way * value) ** sp.Rational(1, step) for value in values for way in (1, -1)]
    return roots + [-root for root in roots]


def _invert(g: Expr, value: Expr, x: Expr, depth: int) -> Iterator[Expr]:
    if g == x:
        yield value
        return
    inverses = {
        sp.exp: lambda: [sp.log(value)],
        sp.log: lambda: [sp.exp(value)],
        sp.atan: lambda: [sp.tan(value)],
        sp.asin: lambda: [sp.sin(value)],
        sp.Abs: lambda: [value, -value],
        sp.Pow: lambda: [value ** (1 / g.exp)],
        sp.sin: lambda: [k * sp.pi + (-1) ** abs(k) * sp.asin(value) for k in TURNS],
        sp.cos: lambda: [(k + sp.S.Half) * sp.pi - (-1) ** abs(k) * sp.asin(value) for k in TURNS],
    }
    for inner in inverses.get(g.func, list)() if is_real(value) else ():
        if is_real(inner) and not is_broken(inner):
            yield from _roots(g.args[0] - inner, x, depth + 1)
