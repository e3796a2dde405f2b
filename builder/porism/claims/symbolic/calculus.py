"""Derivatives, limits and matrix powers."""

from math import isqrt

import sympy as sp

from porism.claims.language.tree import Node, difference_quotient, infinity_sign
from porism.claims.limits import suggestion
from porism.claims.symbolic import asymptotics, integers, normal, signs, smooth, translate
from porism.claims.symbolic.atoms import Expr, NoValue, Stuck, is_broken, is_real, say
from porism.claims.symbolic.context import Context


def derivative(node: Node, context: Context) -> Expr:
    """The body is read near the point, so a kink or a pole is found only if it is at the point."""
    body, bound, at = node.args
    point = translate.translate(at, context)
    if not is_real(point):
        return _complex_derivative(node, point, context)
    positive = signs.evident(point, context) == {1}
    near, t = context.binding(bound.text, relation=">" if positive else "", near=point)
    try:
        f = smooth.smooth(translate.translate(body, near), t, near)
    except Stuck as stuck:
        if not stuck.about(t):
            raise
        there = sp.S(stuck.want.xreplace({t: point}))
        if is_broken(there) or stuck.modulus:
            raise Stuck(stuck.reason) from None
        if not normal.is_zero(there, context):
            raise Stuck(f"the function may not be smooth where {say(there)} = 0", there) from None
        return translate.translate(difference_quotient(node), context)
    context.effort.note("differentiation")
    return sp.S(sp.diff(f, t).xreplace({t: point}))


def _complex_derivative(node: Node, point: Expr, context: Context) -> Expr:
    """The body is holomorphic, so any direction gives the derivative."""
    body, bound, _ = node.args
    near, t = context.binding(bound.text, near=sp.S.Zero)
    try:
        f = smooth.smooth(translate.translate(body, near.naming(bound.text, point + t)), t, near)
    except Stuck as stuck:
        raise Stuck(stuck.reason) from None
    return sp.S(sp.diff(f, t).xreplace({t: sp.S.Zero}))


def limit(node: Node, context: Context) -> Expr:
    body, bound, at = node.args
    end = infinity_sign(at)
    point = None if end else translate.translate(at, context)
    found: list[Expr] = []
    for side in (end,) if end else {"+": (1,), "-": (-1,), "": (1, -1)}[node.text]:
        far, x = context.binding(bound.text, node.text == "integer", ">", near=sp.oo)
        far = far.naming(bound.text, side * x if end else point + side / x)
        try:
            f = translate.translate(body, far)
        except Stuck as stuck:
            if not isinstance(stuck, NoValue) and not stuck.about(x):
                raise
            if stuck.want is not None and not stuck.modulus:
                asymptotics.sign(stuck.want, x, far)  # which may name a parameter to split on
            raise Stuck("the function could not be shown to be defined near the limit") from None
        try:
            found.append(_one_sided(f, x, far))
        except NoValue as fault:
            if not fault.sign:
                raise
            found.append(fault.sign * sp.oo)
    context.effort.note("asymptotic expansion")
    first, last = found[0], found[-1]
    if is_broken(first) or is_broken(last):
        raise NoValue("the limit is not finite", int(sp.sign(first)) if first == last else 0)
    if not normal.is_zero(first - last, context):
        signs.require(first - last, "!=", context)
        raise NoValue("the limits from the left and the right differ")
    return first


def _one_sided(f: Expr, x: Expr, far: Context) -> Expr:
    try:
        return asymptotics.limit(f, x, far)
    except NoValue:
        raise
    except Stuck as stuck:
        raise Stuck(stuck.reason) if stuck.about(x) else stuck from None


def matrix_power(entries: list[Expr], power: Expr, context: Context) -> Expr:
    """SymPy suggests a closed form, and induction proves it."""
    key = "power", tuple(entries), power
    if key in context.cache:
        return context.cache[key]
    size = isqrt(len(entries))
    matrix = sp.Matrix(size, size, entries)
    if not integers.is_whole(power, context):
        raise Stuck("the exponent of a matrix may not be an integer")
    regular = signs.nonzero(matrix.det(), context)
    if not regular:
        signs.require(power, ">=", context)
    if power.is_Integer and abs(power) <= 1000:
        return matrix**power
    start = 0 if regular else 1
    signs.require(power if start else sp.S.One, ">", context)
    inside, n = context.binding("n", integer=True, relation=">" if start else "")
    guess = suggestion(lambda: (matrix**n).applyfunc(sp.expand))
    if isinstance(guess, sp.MatrixBase):
        guess = guess.applyfunc(lambda entry: smooth.defined(entry, inside))
        gaps = *(guess.subs(n, start) - matrix**start), *(guess.subs(n, n + 1) - matrix * guess)
        if all(normal.is_zero(gap, inside) for gap in gaps):
            context.effort.note("induction")
            return context.cache.setdefault(key, guess.subs(n, power))
        for gap in gaps:
            normal.require_settled(gap, inside)
    raise Stuck("no closed form was found for the power of the matrix")
