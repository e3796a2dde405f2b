"""Inequalities by calculus: follow the slope to the lowest point, or cover a range with balls."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

import sympy as sp
from flint import arb

from porism.claims.lower import Unsupported, lower
from porism.claims.numeric.evaluate import Frame, Run
from porism.claims.numeric.numbers import Undefined, Unknown, ball
from porism.claims.symbolic import asymptotics, normal, roots, signs, smooth
from porism.claims.symbolic.atoms import (
    JUMPS,
    WHOLE,
    Expr,
    Stuck,
    enclosure,
    parts,
    symbols,
    to_tree,
)
from porism.claims.symbolic.bounds import Bound, bounds
from porism.claims.symbolic.context import Context, Fact
from porism.claims.symbolic.ring import Ring

if TYPE_CHECKING:
    from porism.claims.symbolic.inequalities import Search


def by_slope(expr: Expr, context: Context, strict: bool, search: Search) -> Iterator[bool]:
    """The function rises as one symbol moves away from an anchor, where it is not negative."""
    for x in symbols(expr) if not expr.has(*WHOLE, *JUMPS) else ():
        if x in context.near or x in search.gone:
            continue
        usable = [b for b in bounds(x, context) if not (search.gone and b.value.has(*search.gone))]
        ends = [next((b for b in usable if b.side == side), None) for side in (1, -1)]
        # The path to the anchor may leave the context, so a new symbol walks it.
        positive = ends[0] and signs.above(ends[0].value, context, strict=False)
        path, t = context.binding("t", relation=">" if positive else "")
        path = path.given(*(Fact(b.side * (t - b.value), ">") for b in ends if b))
        if ends[0] and ends[1] and not signs.above(ends[1].value - ends[0].value, context):
            continue
        for form in _forms(expr, x, context):
            with suppress(Stuck):
                f = smooth.verified(form.xreplace({x: t}), t, path)
                yield _from_anchor(f, t, x, ends, path, context, strict, search.without(x))
        context.spend(5)


def _forms(expr: Expr, x: Expr, context: Context) -> Iterator[Expr]:
    """The expression, and multiples in which a log or an angle stands alone."""
    ring = Ring([expr])
    top = ring.ratio(expr)[0]
    for index in ring.present(top):
        generator = ring.generators[index]
        if isinstance(generator, (sp.log, sp.atan, sp.asin, sp.erf)) and top.degrees()[index] == 1:
            weight = ring.expr(ring.coefficients(top, index)[1])
            if weight.has(x) and (found := signs.possible(weight, context)) in ({1}, {-1}):
                yield min(found) * (generator + sp.expand(expr - weight * generator) / weight)
    yield expr


def _from_anchor(
    f: Expr,
    t: Expr,
    x: Expr,
    ends: list[Bound | None],
    path: Context,
    context: Context,
    strict: bool,
    search: Search,
) -> bool:
    slope = sp.diff(f, t)

    def rises(way: int, where: Context, strictly: bool) -> bool:
        return signs.above(way * slope, where, strictly, search)

    def starts_high(value: Expr, apart: bool, ways: list[tuple[int, Context]]) -> bool:
        if not signs.above(value, context, False, search) or not all(
            rises(*way, False) for way in ways
        ):
            return False
        if not strict or signs.above(value, context, True, search):
            return True
        # An analytic function that is not constant and never falls, rises.
        return apart and (
            all(rises(*way, True) for way in ways)
            or (f.free_symbols == {t} and _varies(f, t, path))
        )

    for end, way in zip(ends, (1, -1), strict=True):
        if not path.seen_below(way * slope):
            with suppress(Stuck):
                value = asymptotics.end_value(f, t, end.value if end else -way * sp.oo, way, path)
                apart = not end or end.strict or signs.nonzero(x - end.value, context)
                if starts_high(value, apart, [(way, path)]):
                    return True
    if ends[0] and ends[1] and signs.above(-sp.diff(slope, t), path, False, search):
        with suppress(Stuck):  # a concave function is lowest at an end
            values = [asymptotics.end_value(f, t, b.value, b.side, path) for b in ends if b]
            if all(signs.above(value, context, strict, search) for value in values):
                return True
    others = [s for s in symbols(f) if s != t]
    for anchor in dict.fromkeys([*roots.candidates(slope, t, path), sp.S.Zero, sp.S.One, *others]):
        with suppress(Stuck):
            anchor = smooth.defined(anchor, context)
            if all(signs.above(b.side * (anchor - b.value), context) for b in ends if b):
                ways = [(way, path.given(Fact(way * (t - anchor), ">"))) for way in (1, -1)]
                if any(where.seen_below(way * slope) for way, where in ways):
                    continue
                if starts_high(f.xreplace({t: anchor}), signs.nonzero(x - anchor, context), ways):
                    return True
    return False


def _varies(f: Expr, t: Expr, path: Context) -> bool:
    """Whether the slope is certainly not zero at some point that certainly lies on the path."""
    for sample in path.samples[:3]:
        point = {t: sp.Rational(sample[t])}
        facts = [sp.S(fact.expr.xreplace(point)) for fact in path.facts if fact.expr.has(t)]
        if all(signs.evident(fact, path) == {1} for fact in facts):
            return 0 not in signs.evident(sp.S(sp.diff(f, t).xreplace(point)), path)
    return False


def waves(expr: Expr, context: Context, strict: bool, search: Search) -> Iterator[bool]:
    """A polynomial in sin(u) and cos(u) is a fraction in tan(u/2), at all but one point."""
    angles = {wave.args[0] for wave in parts(expr, sp.sin, sp.cos)}
    if len(angles) == 1 and len(parts(expr, sp.sin, sp.cos)) == 2:
        u = angles.pop()
        inside, t = context.binding("t")
        circle = {sp.sin(u): 2 * t / (1 + t**2), sp.cos(u): (1 - t**2) / (1 + t**2)}
        ring = Ring([expr])
        if not any(g.has(*circle) and g not in circle for g in ring.generators):
            last = sp.S(expr.xreplace({sp.sin(u): sp.S.Zero, sp.cos(u): sp.S.NegativeOne}))
            yield signs.above(expr.xreplace(circle), inside, strict, search) and signs.above(
                last, context, strict, search
            )
    yield not strict and normal.is_zero(expr, context)


def by_intervals(expr: Expr, context: Context) -> bool:
    """Halve a bounded range until balls show that the function is positive on each part."""
    if len(names := symbols(expr)) != 1 or expr.has(*WHOLE):
        return False
    fixed = [
        (b.side, enclosure(b.value)) for b in bounds(names[0], context) if not b.value.free_symbols
    ]
    ends = {side: ball(value) for side, value in fixed if value is not None}
    if len(ends) < 2:
        return False
    try:
        tree = lower(to_tree(expr), {})
    except (Stuck, Unsupported):
        return False
    frame, ranges = Frame(Run(), {}), [(ends[1].lower(), ends[-1].upper())]
    for _ in range(1500):
        low, high = ranges.pop()
        with suppress(Undefined, Unknown):
            if frame.bind(names[0].name, arb.union(low, high)).value(tree) > 0:
                if not ranges:
                    return True
                continue
        if high - low < 1e-7:
            break
        middle = ((low + high) / 2).mid()
        ranges += [(low, middle), (middle, high)]
    return False
