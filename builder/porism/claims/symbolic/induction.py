"""Induction on an integer that is bounded below."""

from collections.abc import Iterator
from contextlib import suppress

import sympy as sp

from porism.claims.symbolic import normal, signs
from porism.claims.symbolic.atoms import Expr, Stuck, is_broken, parts, symbols
from porism.claims.symbolic.bounds import bounds
from porism.claims.symbolic.context import Context, Fact, own_facts
from porism.claims.symbolic.ring import Ring


def prove(gap: Expr, relation: str, context: Context) -> bool:
    """With gap(n + 1) = c·gap(n) + rest, the step follows from the signs of c and rest."""
    if relation in ("<", "<="):
        gap, relation = -gap, relation.replace("<", ">")
    recurs = parts(gap, sp.Pow, sp.gamma, sp.Sum, sp.Product)
    if (
        relation == "!="
        or not any(part.args[-1].free_symbols for part in recurs)
        or context.seen_below(gap)
    ):
        return False
    for n in (name for name in symbols(gap) if name.is_integer):
        start = next(
            (b.value for b in bounds(n, context) if b.side == 1 and b.value.is_Integer), None
        )
        # Every integer from the start up must be in the context, whatever the other symbols are.
        facts = [fact for fact in (*context.facts, *own_facts(n)) if fact.expr.has(n)]
        if start is None or not all(_only_a_floor(*fact, n, start) for fact in facts):
            continue
        with suppress(Stuck):
            if _from(gap, relation, n, start, context):
                context.effort.note("induction")
                return True
    return False


def _only_a_floor(expr: Expr, relation: str, n: Expr, start: Expr) -> bool:
    slope, first = sp.diff(expr, n), expr.subs(n, start)
    if not (slope.is_Rational and first.is_Rational):
        return False
    return bool(
        first * slope > 0
        if relation == "!="
        else relation != "==" and slope > 0 and (first > 0 or (first == 0 and relation == ">="))
    )


def _from(gap: Expr, relation: str, n: Expr, start: Expr, context: Context) -> bool:
    now = normal.normal(gap, context)
    after = normal.normal(now.subs(n, n + 1), context)
    for skip in range(6):  # the step may work only after the first few values
        first = _written_out(gap.subs(n, start + skip))
        if is_broken(first) or not signs.holds(first, relation, context):
            return False
        later = context.given(Fact(n - start - skip, ">=")) if skip else context
        for c in _multipliers(now, after, n):
            if not all(signs.nonzero(each, later) for each in c[1:]):
                continue
            share = c[0] / c[1]
            rest = after - share * now
            if relation == "==":
                if normal.is_zero(rest, later):
                    return True
            elif signs.above(share, later, relation == ">") and signs.above(
                rest, later, strict=False
            ):
                return True
        if relation == "==":
            break
    return False


def _written_out(expr: Expr) -> Expr:
    def terms(whole: Expr) -> Expr:
        index, low, high = whole.limits[0]
        if not (high - low).is_Integer or not 0 <= high - low < 200:
            raise Stuck("the first case of an induction is too long")
        values = (whole.function.subs(index, low + i) for i in range(high - low + 1))
        return (sp.Add if isinstance(whole, sp.Sum) else sp.Mul)(*values)

    return expr.replace(lambda part: isinstance(part, (sp.Sum, sp.Product)), terms)


def _multipliers(now: Expr, after: Expr, n: Expr) -> Iterator[tuple[Expr, Expr]]:
    """Fractions c for which a power, factorial or sum drops out of after - c·now."""
    ring = Ring([now, after])
    (top, bottom), (next_top, next_bottom) = ring.ratio(now), ring.ratio(after)
    for index in ring.present(top):
        generator = ring.generators[index]
        if (
            generator.has(n)
            and generator != n
            and top.degrees()[index] == next_top.degrees()[index]
        ):
            old, new = (
                ring.coefficients(poly, index)[int(poly.degrees()[index])]
                for poly in (top, next_top)
            )
            up, down = new * bottom, old * next_bottom
            shared = up.gcd(down)
            yield ring.expr(up / shared), ring.expr(down / shared)
    yield sp.S.One, sp.S.One
