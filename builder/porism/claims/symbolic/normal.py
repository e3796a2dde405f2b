"""A normal form for identities, and the test for zero.

Logs and roots of products are split over the absolute values of the factors, which is right for
every sign. Powers become exponentials where the base's sign is known. `ring` does the rest.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import lcm

import sympy as sp

from porism.claims.limits import suggestion
from porism.claims.numeric.numbers import sign
from porism.claims.symbolic import integers, signs
from porism.claims.symbolic.atoms import (
    JUMPS,
    WHOLE,
    Expr,
    Floor,
    Gcd,
    Log,
    Power,
    Stuck,
    enclosure,
    is_real,
    parts,
    say,
)
from porism.claims.symbolic.context import Context
from porism.claims.symbolic.ring import Poly, Ring, factors, polynomial, tidy

_ANGLES = (sp.asin, sp.acos, sp.atan)


def normal(expr: Expr, context: Context) -> Expr:
    if expr.is_Atom or isinstance(expr, WHOLE):
        return expr
    key = "normal", expr
    if key not in context.cache:
        context.cache[key] = _rewrite(expr, [normal(arg, context) for arg in expr.args], context)
    return context.cache[key]


def _rewrite(expr: Expr, args: list[Expr], context: Context) -> Expr:
    first, func = args[0], expr.func
    if func is sp.exp and first.has(sp.I):  # whole multiples of an arctangent are algebraic
        for angle in parts(first, sp.atan):
            line, u = polynomial(first, angle), angle.args[0]
            if line and len(line) == 2 and (turns := line[1] / sp.I).is_Integer:
                return normal(
                    sp.exp(line[0]) * ((1 + sp.I * u) / sp.sqrt(1 + u**2)) ** turns, context
                )
    if expr.is_Add or expr.is_Mul or func is sp.exp or (expr.is_Pow and args[1].is_Integer):
        return expr if tuple(args) == expr.args else func(*args)
    if expr.is_Pow or func is Power:
        return _power(first, tidy(args[1]), context)
    if func in (sp.sinh, sp.cosh):
        return (sp.exp(first) + sp.exp(-first) * (1 if func is sp.cosh else -1)) / 2
    if func is sp.Abs and is_real(first):
        return sp.Mul(*(size**power for size, power in _sizes(first, context)))
    if func is sp.log and is_real(first):
        return sp.Add(*(power * _log(size) for size, power in _sizes(first, context)))
    if func in (Floor, Gcd) and not expr.free_symbols:
        return (
            integers.floor(first, context)
            if func is Floor
            else integers.gcd(first, args[1], context)
        )
    if func is sp.acos:
        return sp.pi / 2 - sp.asin(tidy(first))
    built = func(*map(tidy, args))
    if func in (sp.sin, sp.cos) and first.has(*_ANGLES):
        built = sp.expand_trig(built)
    return built if built.func is func or built.is_Atom else normal(built, context)


def _log(size: Expr) -> Expr:
    if size.is_Integer:
        return sp.Add(*(n * sp.log(p) for p, n in sp.factorint(size, limit=10_000).items()))
    return size.args[0] if isinstance(size, sp.exp) else sp.log(size)


def _pythagoras(expr: Expr) -> Iterator[Expr]:
    yield expr
    for wave, other in ((sp.sin, sp.cos), (sp.cos, sp.sin)):
        squares = [
            p
            for p in parts(expr, sp.Pow)
            if p.base.func is wave and p.exp.is_Integer and p.exp.is_even
        ]
        if squares:
            yield expr.xreplace({p: (1 - other(*p.base.args) ** 2) ** (p.exp / 2) for p in squares})


def _weight(factored: tuple[Expr, tuple[tuple[Expr, int], ...]]) -> int:
    return sum(len(sp.Add.make_args(factor)) ** 2 for factor, _ in factored[1])


def _sizes(expr: Expr, context: Context) -> Iterator[tuple[Expr, Expr]]:
    """|expr| as a product of powers of factors that are not negative."""
    number, found = min(map(factors, _pythagoras(expr)), key=_weight)
    yield from ((sp.Integer(abs(number.p)), sp.S.One), (sp.Integer(number.q), sp.S.NegativeOne))
    for factor, power in found:
        if factor.is_Pow and factor.exp.is_Rational:
            yield from ((size, n * power * factor.exp) for size, n in _sizes(factor.base, context))
            continue
        possible = signs.possible(factor, context) if is_real(factor) else signs.ANY
        size = factor if -1 not in possible else -factor if 1 not in possible else sp.Abs(factor)
        yield size, sp.Integer(power)


def _power(base: Expr, exponent: Expr, context: Context) -> Expr:
    if exponent.is_Integer:
        return base**exponent
    if exponent.is_Rational and signs.evident(base, context) == {-1}:
        return base**exponent  # a root of unity in SymPy's spelling
    if not is_real(base):
        ring = Ring([base], waves=True)
        top, bottom = map(ring.expr, ring.ratio(base))
        if isinstance(turn := top / bottom, sp.exp) and integers.is_whole(exponent, context):
            return sp.exp(exponent * turn.args[0])  # de Moivre
        return (
            sp.exp(exponent * Log(tidy(base)))
            if signs.nonzero(base, context)
            else Power(base, exponent)
        )
    if exponent.is_Rational:
        return sp.Mul(*(size ** (n * exponent) for size, n in _sizes(base, context)))
    possible = signs.possible(base, context)
    if possible == {0} and signs.above(exponent, context):
        return sp.S.Zero
    if possible not in ({1}, {-1}):
        return Power(tidy(base), exponent)
    log = sp.Add(*(n * _log(size) for size, n in _sizes(base, context)))
    return sp.exp(tidy(exponent * log)) * (1 if 1 in possible else sp.S.NegativeOne**exponent)


def require_settled(expr: Expr, context: Context) -> None:
    """Ask for a split into cases if a sign stands in the way of the normal form."""
    for part in parts(normal(expr, context), sp.Abs, Power):
        inner, cases = part.args[0], (">=", "<") if isinstance(part, sp.Abs) else ("==", ">", "<")
        want = part.args[1] if inner == 0 else inner
        raise Stuck(f"the sign of {say(want)} could not be found", want, cases)


def is_zero(expr: Expr, context: Context) -> bool:
    """True only if the expression is zero throughout the context."""
    if expr.is_Rational:
        return bool(expr == 0)
    ring = Ring([expr])
    if ring.ratio(expr)[0].is_zero():
        return True
    if not expr.free_symbols and (value := enclosure(expr)) is not None and sign(value):
        return False
    if context.seen_below(expr) or context.seen_below(-expr):
        return False
    expr = normal(expr, context)
    equations = [normal(fact.expr, context) for fact in context.facts if fact.relation == "=="]
    ring = Ring([expr, *equations], waves=True)
    top = ring.ratio(expr)[0]
    for equation in equations * 2:
        if not (divisor := ring.ratio(equation)[0]).is_constant():
            top %= divisor
    if top.is_zero() or _constants_vanish(ring, top):
        return True
    context.spend(10)
    return any(method(expr, context) for method in (_by_exponential, _by_duplication, _by_squaring))


def _constants_vanish(ring: Ring, poly: Poly) -> bool:
    """Relations between algebraic numbers, such as nested roots, that the ring doesn't know."""
    fixed = [
        not g.free_symbols and not g.has(*JUMPS) and bool(g.is_algebraic) for g in ring.generators
    ]
    groups: dict[tuple[int, ...], Expr] = defaultdict(int)
    for powers, number in poly.terms() if any(fixed) else ():
        rest = tuple(0 if flag else n for flag, n in zip(fixed, powers, strict=True))
        groups[rest] += ring.monomial([a - b for a, b in zip(powers, rest, strict=True)], number)
    if not groups or any((v := enclosure(c)) is None or sign(v) for c in groups.values()):
        return False
    x = sp.Symbol("x")
    return bool(suggestion(lambda: all(sp.minimal_polynomial(c, x) == x for c in groups.values())))


def _by_exponential(expr: Expr, context: Context) -> bool:
    """A sum of logs, or of angles, is zero if its exponential is 1 and it is within a turn."""
    terms = [term.as_coeff_Mul() for term in sp.Add.make_args(tidy(expr))]
    scale = lcm(*(share.q for share, atom in terms if isinstance(atom, (sp.log, *_ANGLES))))
    if any(abs(share * scale) > 60 for share, _ in terms) or not is_real(expr):
        return False
    if all(isinstance(atom, sp.log) for _, atom in terms):
        return is_zero(sp.Mul(*(a.args[0] ** (n * scale) for n, a in terms)) - 1, context)
    if not any(isinstance(atom, _ANGLES) for _, atom in terms) or any(
        a.has(*_ANGLES) and not isinstance(a, _ANGLES) for _, a in terms
    ):
        return False
    turns = (
        sp.cos(n * scale * a) + sp.I * sp.sin(n * scale * a)
        if not isinstance(a, _ANGLES)
        else (sp.cos(a) + sp.I * sp.sin(a)) ** (n * scale)
        for n, a in terms
    )
    gaps = (2 * sp.pi - scale * expr, 2 * sp.pi + scale * expr)
    return is_zero(sp.Mul(*turns) - 1, context) and all(signs.above(g, context) for g in gaps)


def _by_duplication(expr: Expr, context: Context) -> bool:
    """Legendre's formula relates gamma(2*z) to gamma(z) and gamma(z + 1/2)."""
    halves = {g: g.args[0] / 2 for g in parts(expr, sp.gamma) if g.free_symbols}
    rules = {
        g: 2 ** (2 * z - 1) * sp.gamma(z) * sp.gamma(z + sp.S.Half) / sp.sqrt(sp.pi)
        for g, z in halves.items()
        if z.as_coeff_Add()[1].as_content_primitive()[0].q == 1
    }
    return bool(rules) and is_zero(expr.xreplace(rules), context)


def _by_squaring(expr: Expr, context: Context) -> bool:
    """a + b·r is zero, for a square root r, if a² = b²r² and the signs of a and b are opposite."""
    if (
        not is_real(expr)
        or len(parts(expr, sp.Abs)) > 2
        or not (
            parts(expr, sp.Abs)
            or any(p.exp.is_Rational and p.exp.q == 2 for p in parts(expr, sp.Pow))
        )
    ):
        return False
    ring = Ring([expr])
    top = ring.ratio(expr)[0]
    for index in reversed(ring.present(top)):
        root = ring.generators[index]
        if (
            isinstance(root, sp.Abs) or (root.is_Pow and root.exp == sp.S.Half)
        ) and root.free_symbols:
            layers = ring.coefficients(top, index)
            if set(layers) == {0, 1}:
                a, b = ring.expr(layers[0]), ring.expr(layers[1])
                return is_zero(a**2 - b**2 * root**2, context) and signs.above(
                    -a * b, context, False
                )
    return False
