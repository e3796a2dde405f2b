"""The integrals that most claims need, by formula: Gaussian, gamma and beta, and `x^n*exp(a*x)`.

SymPy takes seconds over these, and states their conditions loosely.
"""

from collections import defaultdict
from typing import NamedTuple

import sympy as sp

from porism.claims.symbolic import normal, signs
from porism.claims.symbolic.atoms import Expr, Stuck, is_broken, is_real
from porism.claims.symbolic.context import Context
from porism.claims.symbolic.ring import Ring, polynomial, tidy


class Kernel(NamedTuple):
    """x^power · exp(exponent)"""

    power: Expr
    exponent: Expr


def _kernels(f: Expr, x: Expr, inside: Context) -> dict[Kernel, Expr] | None:
    """The integrand as a sum of kernels with weights. Sines and cosines are exponentials."""
    f = normal.normal(f, inside)
    ring = Ring([f], waves=True)
    top, bottom = ring.ratio(f)
    found = defaultdict[Kernel, Expr](int)
    content = bottom.term_content()
    below = ring.expr(bottom / content)
    if below.has(x) or len(top) > 400:
        return None
    ((under, _),) = content.terms()
    for powers, number in top.terms():
        weight, power, exponent = (
            sp.Rational(int(number.p), int(number.q)) / below,
            sp.S.Zero,
            sp.S.Zero,
        )
        for generator, up, down in zip(ring.generators, powers, under, strict=False):
            base, share = generator.as_base_exp()
            if up == down or not generator.has(x):
                weight *= generator ** int(up - down)
            elif base == x and not share.has(x):
                power += share * int(up - down)
            elif not base.has(x):
                exponent += share * sp.log(base) * int(up - down)
            else:
                return None
        exponent = tidy(exponent)
        if exponent.has(sp.log(x)):
            line = polynomial(exponent, sp.log(x))
            if not line or len(line) != 2 or line[1].has(x):
                return None
            power, exponent = power + line[1], line[0]
        found[Kernel(power, exponent)] += weight
    return found


def definite(
    f: Expr, x: Expr, low: Expr, high: Expr, inside: Context, context: Context
) -> Expr | None:
    """The value, if a formula gives it. A condition that may fail asks for a split into cases."""
    found = _kernels(f, x, inside)
    values = [_one(kernel, x, low, high, context) for kernel in found or ()]
    if found is not None and None not in values:
        return sp.Add(
            *(weight * value for weight, value in zip(found.values(), values, strict=True))
        )
    if (low, high) == (0, sp.oo) and f.has(sp.log(x)):  # a log-normal is a Gaussian in log(x)
        line, y = context.binding("y")
        return definite(f.xreplace({x: sp.exp(y)}) * sp.exp(y), y, -sp.oo, sp.oo, line, context)
    return None if is_broken(low) or is_broken(high) else _beta(f, x, low, high, inside, context)


def _one(kernel: Kernel, x: Expr, low: Expr, high: Expr, context: Context) -> Expr | None:
    power, exponent = kernel
    line = polynomial(exponent, x)
    natural = power.is_Integer and 0 <= power <= 40
    if (low, high) == (-sp.oo, sp.oo):
        if not (natural and line and len(line) == 3 and signs.above(-line[2], context)):
            return None
        variance = -1 / (2 * line[2])
        moments = [sp.S.One, line[1] * variance]
        for n in range(1, power):
            moments.append(moments[1] * moments[n] + n * variance * moments[n - 1])
        context.effort.note("Gaussian moments")
        return (
            sp.sqrt(2 * sp.pi * variance)
            * sp.exp(tidy(line[0] + line[1] ** 2 * variance / 2))
            * moments[power]
        )
    if natural and line and (pair := _primitive(int(power), line, x, context)) is not None:
        total = sp.S.Zero
        for end, way in ((high, 1), (low, -1)):
            decay = -signs.split(line[-1])[0] * way ** (len(line) - 1)
            if not is_broken(end):
                total += way * pair[0].subs(x, end)
            elif len(line) > 1 and signs.above(decay, context):
                total += pair[1]
            else:
                return None
        return total
    if low != 0 or not is_real(power) or not signs.above(power + 1, context):
        return None
    constant, moving = exponent.as_independent(x, as_Add=True)
    if line:
        constant, moving = line[0], sp.Add(*(c * x**n for n, c in enumerate(line) if n))
    if moving == 0 and high != sp.oo:
        return sp.exp(constant) * high ** (power + 1) / (power + 1)
    rate, degree = (-moving).as_coeff_exponent(x)
    if (
        high != sp.oo
        or rate.has(x)
        or not (signs.above(rate, context) and signs.above(degree, context))
    ):
        return None
    shape = (power + 1) / degree
    return sp.exp(constant) * sp.gamma(shape) / (degree * rate**shape)


def _primitive(
    power: int, line: tuple[Expr, ...], x: Expr, context: Context
) -> tuple[Expr, Expr] | None:
    """An antiderivative of x^power · exp(a polynomial of degree up to 2) on the whole line, and
    the weight of its error function, which is all that is left where the exponential dies."""
    wave = sp.exp(sp.Add(*(c * x**n for n, c in enumerate(line))))
    if len(line) == 1:
        return wave * x ** (power + 1) / (power + 1), 0
    if len(line) == 2:
        signs.require(line[1], "!=", context)
        return wave * sp.Add(
            *(
                (-1) ** n * sp.ff(power, n) * x ** (power - n) / line[1] ** (n + 1)
                for n in range(power + 1)
            )
        ), 0
    c, b, a = line[:3]
    if len(line) > 3 or not is_real(b) or not signs.above(-a, context):
        return None
    root = sp.sqrt(-a)
    # Each antiderivative is p·wave + q·erf, and integration by parts gives the next p and q.
    pairs = [
        (sp.S.Zero, sp.S.Zero),
        (sp.S.Zero, sp.sqrt(sp.pi) / (2 * root) * sp.exp(tidy(c - b**2 / (4 * a)))),
    ]
    for n in range(power):
        (p0, q0), (p1, q1) = pairs[-2:]
        pairs.append(((x**n - b * p1 - n * p0) / (2 * a), (-b * q1 - n * q0) / (2 * a)))
    return pairs[-1][0] * wave + pairs[-1][1] * sp.erf(root * x - b / (2 * root)), pairs[-1][1]


def antiderivative(f: Expr, x: Expr, inside: Context) -> Expr | None:
    total = sp.S.Zero
    found = _kernels(f, x, inside)
    for (power, exponent), weight in (found or {}).items():
        line = polynomial(exponent, x)
        if line and power.is_Integer and 0 <= power <= 40:
            primitive, _ = _primitive(int(power), line, x, inside) or (None, None)
        elif line and len(line) == 1 and x.is_positive:
            rise = signs.definite(power + 1, inside) if is_real(power) else None
            primitive = (
                None
                if rise is None
                else sp.exp(line[0]) * (x ** (power + 1) / (power + 1) if rise else sp.log(x))
            )
        else:
            primitive = None
        if primitive is None:
            return None
        total += weight * primitive
    return None if found is None else total


def _beta(
    f: Expr, x: Expr, low: Expr, high: Expr, inside: Context, context: Context
) -> Expr | None:
    """c · (x - low)^p · (high - x)^q, which its logarithmic derivative gives away."""
    try:
        slope = tidy(normal.normal(sp.diff(f, x) / f, inside))
        line = polynomial(tidy(slope * (x - low) * (high - x)), x)
    except Stuck:
        return None
    if not line or len(line) > 2 or not all(map(is_real, line)):
        return None
    c, b = (*line, sp.S.Zero)[:2]
    p, q = tidy((c + b * low) / (high - low)), tidy(-(c + b * high) / (high - low))
    if not (signs.above(p + 1, context) and signs.above(q + 1, context)):
        return None
    weight = f.subs(x, (low + high) / 2) * 2 ** (p + q) * (high - low)
    return weight * sp.gamma(p + 1) * sp.gamma(q + 1) / sp.gamma(p + q + 2)
