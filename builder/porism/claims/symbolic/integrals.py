"""Definite integrals.

The range is cut until the integrand is smooth on each open piece. A piece's value comes from a
formula whose conditions are proved, or from a checked antiderivative, taken to its limits.
"""

from collections.abc import Iterator
from contextlib import suppress

import sympy as sp
from sympy.integrals.manualintegrate import manualintegrate

from porism.claims.language.tree import Node, mirrored
from porism.claims.limits import suggestion
from porism.claims.symbolic import (
    asymptotics,
    kernels,
    normal,
    roots,
    signs,
    smooth,
    translate,
)
from porism.claims.symbolic.atoms import (
    IMPROPER,
    PROPER,
    WHOLE,
    Expr,
    NoValue,
    Stuck,
    is_broken,
)
from porism.claims.symbolic.context import Context, Fact

MAX_CUTS = 24
_NO_FORM = "no closed form was found for an integral"


def integral(node: Node, context: Context) -> Expr:
    low, high = (translate.extended(end, context) for end in node.args[2:])
    context.effort.note("integration")
    if not (is_broken(low) or is_broken(high)) and len(signs.possible(high - low, context)) > 1:
        with suppress(Stuck):  # if the integrand is smooth everywhere, the ends' order is no matter
            inside, x = context.binding(node.args[1].text)
            f = smooth.smooth(translate.translate(node.args[0], inside), x, inside)
            found = next(_antiderivatives(f, x, inside), None)
            return (
                _whole(f, x, (PROPER, low, high))
                if found is None
                else found.subs(x, high) - found.subs(x, low)
            )
    way = _order(low, high, context)
    if way == 0:
        return sp.S.Zero
    try:
        return _cut(node, low, high, context, 0) if way > 0 else -_cut(node, high, low, context, 0)
    except NoValue as fault:
        raise NoValue(fault.reason, way * fault.sign) from None


def _order(low: Expr, high: Expr, context: Context) -> int:
    if is_broken(low) or is_broken(high):
        return 0 if low == high else 1 if low == -sp.oo or high == sp.oo else -1
    return signs.definite(high - low, context)


def _between(
    name: str, low: Expr, high: Expr, context: Context, relation: str = ">"
) -> tuple[Context, Expr]:
    positive = not is_broken(low) and signs.above(low, context, strict=relation != ">")
    inside, x = context.binding(name, relation=">" if positive else "")
    return inside.given(
        *(Fact(gap, relation) for gap in (x - low, high - x) if not is_broken(gap))
    ), x


def _cut(node: Node, low: Expr, high: Expr, context: Context, depth: int) -> Expr:
    if high == 0 and low == -sp.oo:  # the formulas are for the right half of the line
        return _cut(mirrored(node), high, -low, context, depth)
    inside, x = _between(node.args[1].text, low, high, context)
    try:
        f = smooth.smooth(translate.translate(node.args[0], inside), x, inside)
        return _piece(node, f, x, low, high, inside, context)
    except Stuck as stuck:
        if not stuck.about(x):
            raise
        blocked = stuck
    for root in roots.candidates(blocked.want, x, inside) if depth < MAX_CUTS else ():
        root = smooth.defined(root, context)
        if _inside(low, root, context) and _inside(root, high, context):
            values, ways = [], []
            for ends in ((low, root), (root, high)):
                try:
                    values.append(_cut(node, *ends, context, depth + 1))
                except NoValue as fault:
                    ways.append(fault.sign)
            if ways:
                raise NoValue("an integral diverges", ways[0] if len(set(ways)) == 1 else 0)
            return sp.Add(*values)
    raise Stuck(f"inside an integral, {blocked.reason}")


def _inside(low: Expr, high: Expr, context: Context) -> bool:
    return (is_broken(low - high) or not signs.above(low - high, context, False)) and _order(
        low, high, context
    ) > 0


def _piece(
    node: Node, f: Expr, x: Expr, low: Expr, high: Expr, inside: Context, context: Context
) -> Expr:
    if (value := kernels.definite(f, x, low, high, inside, context)) is not None:
        return value
    converges = _converges(f, x, low, high, context)
    for antiderivative in _antiderivatives(f, x, inside):
        try:
            ends = [
                asymptotics.end_value(antiderivative, x, *end, context)
                for end in ((high, -1), (low, 1))
            ]
        except NoValue:
            raise NoValue("an integral diverges") from None
        return ends[0] - ends[1]
    if converges is not None:
        raise converges
    if is_broken(low) or is_broken(high):
        raise Stuck(_NO_FORM)
    with suppress(Stuck):
        closed, t = _between(node.args[1].text, low, high, context, ">=")
        g = translate.translate(node.args[0], closed)
        if smooth.smooth(g, t, closed) == g:
            return _whole(g, t, (PROPER, low, high))
    return _whole(f, x, (IMPROPER, low, high))


def _whole(f: Expr, x: Expr, span: tuple[Expr, Expr, Expr]) -> Expr:
    if f.has(*WHOLE):
        raise Stuck(_NO_FORM)
    return sp.Integral(f.xreplace({x: span[0]}), span)


def _converges(f: Expr, x: Expr, low: Expr, high: Expr, context: Context) -> Stuck | None:
    """Nothing if the integral converges at both ends, or else why that isn't known."""
    ways, doubt = [], None
    for end, side in ((low, 1), (high, -1)):
        g, t, far = asymptotics.approach(f, x, end, side, context)
        try:
            asymptotics.require_convergence(g if is_broken(end) else g / t**2, t, far)
        except NoValue as fault:
            ways.append(fault.sign)
        except Stuck as stuck:
            doubt = (
                Stuck("an integral could not be shown to converge")
                if stuck.want is None or stuck.about(t)
                else stuck
            )
    if ways:
        raise NoValue("an integral diverges", ways[0] if len(set(ways)) == 1 and not doubt else 0)
    return doubt


def _antiderivatives(f: Expr, x: Expr, inside: Context) -> Iterator[Expr]:
    """Each is smooth throughout the context, and has the right derivative there."""
    if (found := kernels.antiderivative(f, x, inside)) is not None:
        yield found
    weight, core = f.as_independent(x, as_Add=False)
    blocked = None
    asks = [
        lambda: manualintegrate(core, x),
        lambda: sp.integrate(core, x, conds="none", meijerg=False, heurisch=False),
    ]
    asks.append(
        lambda: sp.integrate(
            sp.expand(normal.normal(core, inside)), x, conds="none", meijerg=False, heurisch=False
        )
    )
    for ask in asks[:: -1 if core.is_rational_function(x) else 1]:
        guess = suggestion(ask, 1)
        for candidate in (
            _readings(guess) if guess is not None and not guess.has(sp.Integral) else ()
        ):
            try:
                candidate = smooth.verified(candidate, x, inside)
                if normal.is_zero(sp.diff(candidate, x) - core, inside):
                    yield weight * candidate
            except NoValue:
                continue
            except Stuck as stuck:
                blocked = blocked or (stuck if stuck.want is not None else None)
        if blocked:
            raise blocked


def _readings(guess: Expr) -> Iterator[Expr]:
    """SymPy's antiderivative with each case taken as the whole, and with real logs."""
    for piece in sorted(guess.atoms(sp.Piecewise), key=sp.default_sort_key)[:1]:
        for value, _ in piece.args:
            yield from _readings(guess.xreplace({piece: value}))
        return
    yield guess.replace(sp.log, lambda u: sp.log(sp.Abs(u, evaluate=False)))
