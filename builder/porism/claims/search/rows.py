"""Recognise an integral or a sum as a row of the verifier's table."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import sympy as sp

from porism.claims.language.tree import ONE, Node, substitute, variable
from porism.claims.limits import suggestion
from porism.claims.search.situation import Plan, Situation, plan
from porism.claims.search.symbolic import Bridge, Expr, term
from porism.claims.verify import table
from porism.claims.verify.terms import Stuck

Row = tuple[str, tuple[Expr, ...]]  # its name, and its values in the order of their names


def plans(outer: Situation, inner: Situation, binder: Node, t: Node, body: Node) -> Iterator[Plan]:
    bridge = Bridge(inner)
    expr, x, low, high = map(bridge.expr, (body, t, *binder.args[2:]))
    if binder.op == "summation":
        for offset in (0, -1, 1, -2, 2):
            moved = expr.subs(x, x + offset)
            for row in suggestion(partial(list, _sums(moved, x, high - offset))) or []:
                if found := _matched(bridge, binder, moved, t, row, low - offset):
                    if offset:
                        yield plan("shift", binder, ONE, term(offset))
                    elif _applies(outer, found):
                        yield found
        return
    parts = [expr]
    if not list(_integrals(expr, x, low, high)):
        parts = sp.Add.make_args(sp.expand_mul(expr))
    for row in _integrals(parts[0], x, low, high):
        found = _matched(bridge, binder, parts[0], t, row, low, sp.Add(*parts[1:]))
        if found and _applies(outer, found):
            yield found


def _applies(outer: Situation, found: Plan) -> bool:
    name, *values = found.moves[0][1][3:]
    return all(map(outer.context.decide, table.instance(name.text, tuple(values))[0].args))


def _matched(
    bridge: Bridge, binder: Node, expr: Expr, t: Node, row: Row, low: Expr, rest: Expr = 0
) -> Plan | None:
    """If the row has a `j`, it takes one power from a polynomial weight and leaves the rest."""
    name, values = row
    x, names = bridge.expr(t), table.theorem(name)[0]

    def body(j: int) -> tuple[Expr, Node, tuple[Node, ...]]:
        given = [term(value) for value in values]
        if "j" in names:
            given.insert(names.index("j"), term(j))
        inner, bound, first, _ = table.instance(name, tuple(given))[1].args[0].args
        return bridge.expr(substitute(inner, {bound.text: t})), first, tuple(given)

    with suppress(Stuck):
        plain, first, _ = body(0)
        weight = suggestion(lambda: _ratio(expr, plain))
        if weight is None or not weight.is_polynomial(x) or (bridge.expr(first) - low).is_positive:
            return None
        degree = sp.degree(weight, x)
        if degree == 0 or (degree > 0 and "j" in names):
            lead = sp.Poly(weight, x).LC() * sp.factorial(degree)
            rest += sp.expand(weight - lead * sp.expand_func(sp.binomial(x, degree))) * plain
            return plan("lookup", binder, term(lead), term(rest), variable(name), *body(degree)[2])
    return None


def _ratio(top: Expr, bottom: Expr) -> Expr:
    found = sp.expand_power_base(sp.expand_power_exp(top / bottom), force=True)
    found = sp.powsimp(found, force=True)
    found = sp.gammasimp(found) if found.has(sp.gamma, sp.binomial) else found
    found = found.replace(sp.exp, lambda u: sp.exp(sp.factor(u)))
    return sp.factor(found.replace(sp.Pow, lambda base, power: base ** sp.expand(power)))


def _powers(expr: Expr, x: Expr) -> Iterator[tuple[Expr, Expr]]:
    for factor in sp.Mul.make_args(sp.powsimp(expr)):
        if factor.has(x):
            yield factor.as_base_exp()


def _sums(expr: Expr, k: Expr, high: Expr) -> Iterator[Row]:
    rates = [(base, sp.diff(power, k)) for base, power in _powers(expr, k) if not base.has(k)]
    up = sp.Mul(*(base**rate for base, rate in rates if not rate.is_negative))
    down = sp.Mul(*(base**-rate for base, rate in rates if rate.is_negative))
    tops = [b.args[0] for b in sorted(expr.atoms(sp.binomial), key=str) if b.args[1].has(k)]
    ratio = up / down
    if high != sp.oo:
        if tops or expr.has(sp.gamma):
            yield "binomial theorem", (up, down, high)
        for pair in dict.fromkeys([(tops[0], tops[-1]), (tops[-1], tops[0])] if tops else []):
            yield "vandermonde", (*pair, high)
        return
    root, other = (sp.powdenest(sp.sqrt(way * ratio), force=True) for way in (1, -1))
    if expr.has(sp.gamma):
        yield "exp series", (ratio,)
        yield from ((f"{name} series", (other,)) for name in ("cos", "sin"))
        yield from ((f"{name} series", (root,)) for name in ("cosh", "sinh"))
    else:
        yield from (("log series", (ratio,)), ("atan series", (other,)))
        for name in ("squares", "odd squares", "alternating squares", "fourth powers"):
            yield name, ()


def _integrals(expr: Expr, x: Expr, low: Expr, high: Expr) -> Iterator[Row]:
    powers = dict(_powers(expr, x))
    a, exponent = powers.pop(x, sp.S.Zero) + 1, powers.pop(sp.E, None)
    (base, power), *others = powers.items() or [(None, None)]
    if others or (a + (power or 0)).has(x):
        return
    wave = isinstance(base, sp.sin | sp.cos) and base.args[0].as_poly(x)
    if (low, high) == (-sp.oo, sp.oo) and wave and exponent is not None:
        if (square := exponent.as_poly(x)) and square.degree() == 2 and wave.degree() == 1:
            (first, second, _), (b, phase) = square.all_coeffs(), wave.all_coeffs()
            phase -= sp.pi / 2 if isinstance(base, sp.sin) else 0
            yield "gaussian wave", (-first, b, -second / (2 * first), phase)
    elif low != 0:
        return
    elif high != sp.oo:
        yield "beta integral", (a, (power or 0) + 1, high)
    elif wave:
        yield "dirichlet integral", (wave.LC(),)
    elif exponent is not None:
        b, q = sp.expand(exponent).as_independent(x, as_Add=True)[1].as_coeff_exponent(x)
        yield "gamma integral", (a, -b, q)
    elif base is not None and power is not None:
        yield "beta integral to oo", (a, -power, (base - 1).as_coeff_exponent(x)[1])
