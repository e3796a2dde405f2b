"""Known bounds on a symbol or a function value, from the facts and from the function's shape."""

from collections.abc import Iterator
from typing import NamedTuple

import sympy as sp
from flint import acb

from porism.claims.numeric.numbers import ball, only_integer
from porism.claims.symbolic import signs
from porism.claims.symbolic.atoms import Angle, Expr, Floor, Gcd, enclosure, is_real
from porism.claims.symbolic.context import Context, own_facts, rough
from porism.claims.symbolic.ring import polynomial


class Bound(NamedTuple):
    side: int  # 1 if the generator lies above `value`, and -1 if below
    value: Expr
    strict: bool


def bounds(generator: Expr, context: Context) -> list[Bound]:
    key = "bounds", generator
    if key not in context.cache:
        found: list[Bound] = []
        context.cache[key] = found  # a bound may be needed to prove the next
        found += _from_facts(generator, context)
        found += _from_shape(generator, context)
        context.cache[key] = [bound for bound in dict.fromkeys(found) if not _looser(bound, found)]
    result: list[Bound] = context.cache[key]
    return result


def _looser(bound: Bound, others: list[Bound]) -> bool:
    gaps = (((o.value - bound.value) * bound.side, o) for o in others if o.side == bound.side)
    return any(
        gap.is_Rational and (gap > 0 or (gap == 0 and o.strict > bound.strict)) for gap, o in gaps
    )


def _from_facts(generator: Expr, context: Context) -> Iterator[Bound]:
    own = own_facts(generator) if generator.is_Symbol else []
    for expr, relation in (*reversed(context.facts), *own):
        if relation != "!=" and generator.free_symbols and expr.has(generator) and is_real(expr):
            line = polynomial(expr, generator) if not generator.is_Pow else None
            slope = signs.evident(line[1], context) if line and len(line) == 2 else signs.ANY
            if line and slope in ({1}, {-1}):
                for side in (1, -1) if relation == "==" else slope:
                    value = -line[0] / line[1]
                    apart = relation == ">" or 0 not in signs.evident(generator - value, context)
                    yield Bound(side, value, apart)


def _from_shape(g: Expr, context: Context) -> Iterator[Bound]:
    one, zero = sp.S.One, sp.S.Zero

    def like(value: Expr, gap: Expr) -> Iterator[Bound]:
        """`g - value` has the sign of `gap`."""
        found = signs.possible(gap, context)
        yield from (Bound(side, value, 0 not in found) for side in (1, -1) if -side not in found)

    def between(low: Expr, high: Expr, strict: bool) -> tuple[Bound, Bound]:
        return Bound(1, low, strict), Bound(-1, high, strict)

    if not g.free_symbols:
        value = enclosure(g)
        if value is not None and not isinstance(value, acb):
            middle = only_integer((ball(value) * 2**80).mid().floor()) or 0
            if middle - 2 < ball(value) * 2**80 < middle + 2:
                yield from between(
                    sp.Rational(middle - 2, 2**80), sp.Rational(middle + 2, 2**80), True
                )
        return
    u = g.args[0] if g.args else g
    if g.is_Pow and u == -1:
        yield from between(-one, one, False)
    elif g.is_Pow and g.exp.is_Rational:
        yield Bound(1, zero, signs.above(u, context))
        yield from like(one, u - 1)
    elif isinstance(g, sp.exp):
        yield Bound(1, zero, True)
        yield from like(one, u)
        yield Bound(1, 1 + u, 0 not in signs.evident(u, context))
    elif isinstance(g, sp.log):
        yield from like(zero, u - 1)
        yield from between(1 - 1 / u, u - 1, signs.nonzero(u - 1, context))
    elif isinstance(g, (sp.sin, sp.cos)):
        yield from _wave(u if isinstance(g, sp.sin) else u + sp.pi / 2, context)
    elif isinstance(g, (sp.atan, sp.asin, sp.erf)):
        top = one if isinstance(g, sp.erf) else sp.pi / 2
        yield from between(-top, top, not isinstance(g, sp.asin))
        yield from like(zero, u)
    elif isinstance(g, sp.Abs):
        yield from (
            Bound(1, zero, signs.nonzero(u, context)),
            Bound(1, u, False),
            Bound(1, -u, False),
        )
    elif g.func is Floor:
        yield from (Bound(1, u - 1, True), Bound(-1, u, False))
    elif g.func is Angle:
        yield from (Bound(1, -sp.pi, True), Bound(-1, sp.pi, False))
    if not g.is_Symbol and (found := signs.evident(g, context)) <= signs.NONNEGATIVE:
        whole = g.func is Gcd or (isinstance(g, sp.gamma) and u.is_integer)
        yield Bound(1, one, False) if whole and 0 not in found else Bound(1, zero, 0 not in found)


def _wave(angle: Expr, context: Context) -> Iterator[Bound]:
    """Bounds on a sine, from the half turn in which its angle stays."""

    def half_turn(shift: Expr) -> tuple[int, bool] | None:
        guesses = [rough(angle + shift, sample) / 3.141592653589793 for sample in context.samples]
        turns = {int(guess // 1) for guess in guesses if abs(guess) < 1e9}
        for turn in sorted(turns) if len(turns) == 1 else () if turns else range(-1, 2):
            gaps = (
                sp.expand(angle + shift - turn * sp.pi),
                sp.expand((turn + 1) * sp.pi - angle - shift),
            )
            if all(signs.above(gap, context, strict=False) for gap in gaps):
                return turn, all(signs.above(gap, context) for gap in gaps)
        return None

    if found := half_turn(sp.S.Zero):
        yield Bound(-1 if found[0] % 2 else 1, sp.S.Zero, found[1])
    inner = half_turn(sp.pi / 2)
    yield from (Bound(side, sp.Integer(-side), bool(inner and inner[1])) for side in (1, -1))
