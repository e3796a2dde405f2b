"""Sums and products: term by term, by a checked telescope, or as a known hypergeometric series."""

from collections.abc import Iterator
from contextlib import suppress

import sympy as sp
from sympy.concrete.gosper import gosper_term

from porism.claims.language.tree import Node, free, mirrored
from porism.claims.limits import suggestion
from porism.claims.symbolic import (
    asymptotics,
    hypergeometric,
    integers,
    normal,
    roots,
    signs,
    smooth,
    translate,
)
from porism.claims.symbolic.atoms import WHOLE, Expr, NoValue, Stuck, is_broken
from porism.claims.symbolic.context import Context, Fact, make_symbol
from porism.claims.symbolic.ring import factors, polynomial, tidy

FEW, MANY = 120, 20_000


def total(node: Node, context: Context) -> Expr:
    low, high = (translate.extended(end, context) for end in node.args[2:])
    for end, infinite in ((low, -sp.oo), (high, sp.oo)):
        if end != infinite and (is_broken(end) or not integers.is_whole(end, context)):
            raise Stuck(f"a bound of a {node.op} may not be an integer")
    if low != -sp.oo:
        return _over(node, low, high, context, 0)
    mirror = mirrored(node)
    if high != sp.oo:
        return _over(mirror, -high, sp.oo, context, 0)
    try:
        return _join(
            node,
            _over(mirror, sp.S.One, high, context, 0),
            _over(node, sp.S.Zero, high, context, 0),
        )
    except NoValue as fault:
        raise NoValue(fault.reason) from None


def _join(node: Node, *values: Expr) -> Expr:
    return (sp.Add if node.op == "summation" else sp.Mul)(*values)


def _terms(node: Node, low: Expr, count: int, context: Context) -> Expr:
    body, bound = node.args[:2]
    return _join(
        node,
        *(translate.translate(body, context.naming(bound.text, low + n)) for n in range(count)),
    )


def _range(name: str, low: Expr, high: Expr, context: Context) -> tuple[Context, Expr]:
    relation = (
        ">" if signs.above(low, context) else ">=" if signs.above(low, context, False) else ""
    )
    inside, k = context.binding(name, integer=True, relation=relation)
    return inside.given(*(Fact(gap, ">=") for gap in (k - low, high - k) if not is_broken(gap))), k


def _over(node: Node, low: Expr, high: Expr, context: Context, depth: int) -> Expr:
    count = sp.expand(high - low + 1)
    if count.is_Integer and count <= FEW:
        return _terms(node, low, int(count), context)
    if high != sp.oo and not signs.above(count, context):
        if signs.above(-count, context, strict=False):
            return _join(node)
        raise Stuck(f"the {node.op} may be empty", count, ("<=", ">"))
    if count.is_Integer and count <= MANY and not _has_parameters(node, context):
        with suppress(Stuck):
            if _terms(node, low, 3, context).is_Rational:
                return _terms(node, low, int(count), context)
    inside, k = _range(node.args[1].text, low, high, context)
    try:
        term = translate.translate(node.args[0], inside)
        normal.require_settled(term, inside)
    except NoValue as fault:
        raise NoValue(fault.reason) from None
    except Stuck as stuck:
        if not stuck.about(k):
            raise
        for root in roots.candidates(stuck.want, k, inside) if depth < 4 else ():
            with suppress(NoValue):
                root = integers.floor(smooth.defined(root, context), context)
            gaps = [gap for gap in (root - low, high - root) if not is_broken(gap)]
            if not any(signs.above(-gap, context) for gap in gaps):
                for gap in gaps:
                    if not signs.above(gap, context, strict=False):
                        raise Stuck(stuck.reason, gap, (">=", "<")) from None
                spans = (low, root - 1), (root, root), (root + 1, high)
                return _join(node, *(_over(node, *span, context, depth + 1) for span in spans))
        raise Stuck(f"inside a {node.op}, {stuck.reason}") from None
    context.effort.note(node.op)
    closed = _sum if node.op == "summation" else _product
    if (value := closed(term, k, low, high, inside, context)) is not None:
        return value
    if count.is_Integer and count <= MANY:
        return _terms(node, low, int(count), context)
    if high == sp.oo or term.has(*WHOLE):
        raise Stuck(f"no closed form was found for a {node.op}")
    index = make_symbol("k#", integer=True)
    whole = sp.Sum if node.op == "summation" else sp.Product
    return whole(normal.normal(term, inside).xreplace({k: index}), (index, low, high))


def _has_parameters(node: Node, context: Context) -> bool:
    return any(context.values[name].free_symbols for name in free(node))


def _sum(
    term: Expr, k: Expr, low: Expr, high: Expr, inside: Context, context: Context
) -> Expr | None:
    if not term.has(k) and high != sp.oo:
        return term * (high - low + 1)
    if high == sp.oo:
        tail, n, far = asymptotics.approach(term, k, sp.oo, -1, context)
        try:
            asymptotics.require_convergence(tail, n, far)
        except NoValue as fault:
            raise NoValue("a series diverges", fault.sign) from None
        except Stuck as stuck:
            raise (
                Stuck("a series could not be shown to converge")
                if stuck.want is None or stuck.about(n)
                else stuck
            ) from None
    if (value := hypergeometric.closed_form(term, k, low, high, inside, context)) is not None:
        return value
    if (value := _telescope(term, k, low, high, inside, context)) is not None:
        return value
    pieces = sp.Add.make_args(sp.expand_mul(term))
    if 1 < len(pieces) <= 12 and pieces != (term,):
        with suppress(NoValue):
            values = [_sum(piece, k, low, high, inside, context) for piece in pieces]
            if None not in values:
                return sp.Add(*values)
    return None


def _telescope(
    term: Expr, k: Expr, low: Expr, high: Expr, inside: Context, context: Context
) -> Expr | None:
    """Find T with T(k + 1) - T(k) equal to the term, and defined one step past the range."""
    longer, _ = _range(k.name.partition("#")[0], low, high + 1, context)
    for guess in _antidifferences(term, k, inside):
        try:
            guess = smooth.defined(guess, longer)
        except Stuck as stuck:
            if stuck.want is None or stuck.about(k):
                continue
            raise
        if normal.is_zero(guess.xreplace({k: k + 1}) - guess - term, inside):
            context.effort.note("telescoping")
            last = (
                asymptotics.end_value(guess, k, high, -1, context)
                if high == sp.oo
                else guess.subs(k, high + 1)
            )
            return last - guess.subs(k, low)
    return None


def _antidifferences(term: Expr, k: Expr, inside: Context) -> Iterator[Expr]:
    if line := polynomial(term, k):
        yield sp.Add(*(c * sp.bernoulli(n + 1, k) / (n + 1) for n, c in enumerate(line)))
        return
    steady = hypergeometric.step_ratio(term, k, inside)
    if steady is not None and (ratio := suggestion(lambda: gosper_term(term, k))) is not None:
        yield tidy(sp.factor(ratio) * term)
        yield sp.gammasimp(ratio * term)
    pieces = sp.Add.make_args(tidy(normal.normal(term, inside)))
    for piece in (*sp.Add.make_args(term), *pieces) if len(pieces) > 1 else ():
        yield -piece


def _product(
    term: Expr, k: Expr, low: Expr, high: Expr, inside: Context, context: Context
) -> Expr | None:
    if high == sp.oo:
        far, n = context.binding("#n", integer=True, relation=">", near=sp.oo)
        partial = _product(term, k, low, n, inside, far)
        return None if partial is None else asymptotics.limit(partial, n, far)
    count = high - low + 1
    number, found = factors(normal.normal(term, inside))
    value = number**count
    for factor, power in found:
        line = polynomial(factor, k)
        base, exponent = factor.as_base_exp()
        if not factor.has(k):
            value *= factor ** (power * count)
        elif line and len(line) == 2 and line[1].is_Rational:
            start, end = (sp.expand(each + line[0] / line[1]) for each in (low, high))
            if signs.above(start, context):
                value *= (line[1] ** count * sp.gamma(end + 1) / sp.gamma(start)) ** power
            elif signs.above(-end, context):
                value *= ((-line[1]) ** count * sp.gamma(1 - start) / sp.gamma(-end)) ** power
            else:
                return None
        elif (
            not base.has(k) and (inner := _sum(exponent, k, low, high, inside, context)) is not None
        ):
            value *= base ** (power * inner)
        else:
            return None
    return value
