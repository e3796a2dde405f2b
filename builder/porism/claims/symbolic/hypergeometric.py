"""Sums whose terms have a rational ratio: the exponential and binomial series, and Vandermonde's.

A polynomial factor, as in a mean or a variance, is taken out by falling powers.
"""

from itertools import pairwise
from typing import NamedTuple

import sympy as sp

from porism.claims.symbolic import normal, signs, smooth
from porism.claims.symbolic.atoms import WHOLE, Expr, Stuck
from porism.claims.symbolic.context import Context, Fact
from porism.claims.symbolic.ring import factors, polynomial, tidy


class Series(NamedTuple):
    """The sum over j ≥ 0 of weight(j) · first · z^j · Π(up)_j / (Π(down)_j · j!), less `extra`."""

    weights: list[Expr]  # of the falling powers of j
    first: Expr
    z: Expr
    up: list[Expr]
    down: list[Expr]
    start: Expr  # the index at j = 0
    extra: Expr


def step_ratio(term: Expr, k: Expr, inside: Context) -> Expr | None:
    """term(k + 1) / term(k), if that is a fraction of polynomials in k."""
    term = normal.normal(term, inside)
    if term == 0 or term.has(*WHOLE):
        return None
    ratio = tidy(term.xreplace({k: k + 1}) / term)
    return ratio if all(polynomial(factor, k) for factor, _ in factors(ratio)[1]) else None


def _read(
    term: Expr, k: Expr, low: Expr, high: Expr, inside: Context, context: Context
) -> Series | None:
    kernel, found = factors(normal.normal(term, inside))
    weight = sp.S.One
    for factor, power in found:
        if power > 0 and factor.has(k) and polynomial(factor, k):
            weight *= factor**power
        else:
            kernel *= factor**power
    if (ratio := step_ratio(kernel, k, inside)) is None:
        return None
    z, found = factors(ratio)
    up: list[Expr] = []
    down: list[Expr] = []
    steps = inside if high == sp.oo else inside.given(Fact(high - 1 - k, ">="))
    for factor, power in found:
        line = polynomial(factor, k)
        if not line or len(line) > 2 or (power < 0 and not signs.nonzero(factor, steps)):
            return None
        z *= line[-1] ** power
        if len(line) == 2:
            signs.require(line[1], "!=", context)
            (up if power > 0 else down).extend([sp.expand(low + line[0] / line[1])] * abs(power))
    first, extra = kernel.subs(k, low), sp.S.Zero
    # If the series' natural start is a few terms earlier, begin there and take those terms off.
    back = min((int(b) - 1 for b in down if b.is_Integer and 1 <= b <= 6), default=None)
    shifted = [each - n for each in (*up, *down) for n in range(1, (back or 0) + 1)]
    if back and not all(signs.nonzero(each, context) for each in (z, *shifted)):
        back = None
    if back is None:
        up, down = [*up, sp.S.One], [*down, sp.S.One]
    for _ in range(back or 0):
        low, up, down = low - 1, [a - 1 for a in up], [b - 1 for b in down]
        first *= sp.Mul(*down) / (z * sp.Mul(*up))
        extra += first * weight.subs(k, low)
    down.remove(1)
    values = [weight.subs(k, low + j) for j in range(sp.degree(weight, k) + 1)]
    weights: list[Expr] = []
    while values:
        weights.append(values[0] / sp.factorial(len(weights)))
        values = [b - a for a, b in pairwise(values)]
    return Series(weights, first, z, up, down, low, extra)


def _value(series: Series, context: Context) -> Expr | None:
    total = sp.S.Zero
    for m, weight in enumerate(series.weights):
        up, down, z = [a + m for a in series.up], [b + m for b in series.down], series.z
        share = (
            weight
            * z**m
            * sp.Mul(*(sp.rf(a, m) for a in series.up))
            / sp.Mul(*(sp.rf(b, m) for b in series.down))
        )
        if normal.is_zero(share, context):
            continue
        if not up and not down:
            value = sp.exp(z)
        elif len(up) == 1 and not down:
            value = sp.Pow(tidy(1 - z), -up[0], evaluate=False)
        elif len(up) == 2 and len(down) == 1 and z == 1:
            c, (a, b) = down[0], up
            value = sp.gamma(c) * sp.gamma(c - a - b) / (sp.gamma(c - a) * sp.gamma(c - b))
        else:
            return None
        try:
            total += share * smooth.defined(value, context)
        except Stuck as stuck:
            if stuck.want is None:
                return None
            raise
    return series.first * total - series.extra


def closed_form(
    term: Expr, k: Expr, low: Expr, high: Expr, inside: Context, context: Context
) -> Expr | None:
    """An infinite series must already be proved to converge."""
    series = _read(term, k, low, high, inside, context)
    if series is None:
        return None
    if high != sp.oo and not any(sp.expand(a + high - series.start) == 0 for a in series.up):
        return None  # the terms don't vanish past the end
    if not all(signs.above(b, context) for b in series.down):
        return None
    return _value(series, context)
