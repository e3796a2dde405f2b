"""Symbolic answers about single points, for the search for witnesses."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache

import sympy as sp

from porism.claims.language.tree import BINDERS, Node, free, walk
from porism.claims.limits import within
from porism.claims.lower import Unsupported, lower
from porism.claims.numeric.numbers import Undefined, Unknown, Value
from porism.claims.symbolic import normal, prove, roots, signs, translate
from porism.claims.symbolic.atoms import (
    Expr,
    NoValue,
    Stuck,
    enclosure,
    is_broken,
    symbols,
    to_tree,
)
from porism.claims.symbolic.context import Context, make_symbol
from porism.claims.symbolic.ring import polynomial, tidy

_UNCHECKED = {"+": sp.Add, "*": sp.Mul, "^": sp.Pow, "-": lambda x, y: x - y, "neg": lambda x: -x}
_UNCHECKED |= {"/": lambda x, y: x / y, "given": lambda x, *_: x}
_UNCHECKED |= {
    n: getattr(sp, n)
    for n in ("exp", "log", "sin", "cos", "sinh", "cosh", "atan", "asin", "acos", "Abs")
}


@cache
def vanishes(tree: Node) -> bool:
    with suppress(Stuck):
        context = Context({})
        return normal.is_zero(translate.translate(tree, context), context)
    return False


def value(side: Node) -> Value:
    """A closed tree's symbolic value, as a ball."""
    try:
        found = prove.side(side, Context({}))
    except NoValue as fault:
        raise Undefined(fault.reason) from None
    except Stuck as stuck:
        raise Unknown(stuck.reason) from None
    if is_broken(found):
        raise Undefined("it is infinite", int(sp.sign(found)))
    if (ball := enclosure(found)) is None:
        raise Unknown("a closed form could not be evaluated")
    return ball


@cache
def _unchecked(tree: Node) -> Expr:
    """SymPy's reading, with no care for where it is defined: it only suggests points."""
    if tree.op == "var":
        return make_symbol(tree.text)
    if not free(tree):
        return translate.translate(tree, Context({}))
    if tree.op not in _UNCHECKED:
        raise Stuck("")
    return _UNCHECKED[tree.op](*map(_unchecked, tree.args))


@cache
def zeros(tree: Node, name: str) -> list[Node]:
    """Exact zeros where they can be written, and fractions near the rest."""
    with suppress(Stuck, Unsupported):
        if any(part.op in BINDERS for part in walk(tree)) or is_broken(expr := _unchecked(tree)):
            return []
        x = make_symbol(name)
        found = within(0.5, lambda: roots.candidates(expr, x, Context({}))) or []
        line = polynomial(sp.numer(tidy(expr)), x)
        if line and 3 < len(line) < 30 and all(c.is_Rational for c in line):
            spans = sp.Poly(line[::-1], x).sqf_part().intervals(eps=sp.Rational(1, 10**15))
            found += [end for span, _ in spans for end in span]
        return [lower(to_tree(root), {}) for root in dict.fromkeys(found)]
    return []


def known(context: Context, names: Mapping[str, str]) -> list[dict[str, Node]]:
    """Points, whole or in part, that lie in a case of a proof."""
    points = []
    with suppress(Stuck, Unsupported):
        for sample in context.samples[:3]:
            values = {n: context.values[n] for n in names}
            rounded = {
                s: sp.Rational(round(sample[s] * 64), 64)
                for v in values.values()
                for s in symbols(v)
            }
            points.append(
                {n: lower(to_tree(sp.S(v.xreplace(rounded))), {}) for n, v in values.items()}
            )
        fixed = {n: context.values[n] for n in names if not context.values[n].free_symbols}
        points.insert(0, {n: lower(to_tree(v), {}) for n, v in fixed.items()})
    return points


def integer_ranges(domains: Mapping[str, str], assumptions: Sequence[Node]) -> list[range] | None:
    """For each variable, a range that is proved to hold all its values."""
    with suppress(Stuck):
        proof = prove.Proof(domains, assumptions, [])
        if proof.failures:
            return None
        cases, ranges = proof.proved, []
        proof.effort.fuel += 400 * len(domains) * len(cases)
        for name in domains:
            ends = [_extreme(case.values[name], way, case) for case in cases for way in (-1, 1)]
            ranges.append(range(min(ends, default=0), max(ends, default=-1) + 1))
        return ranges
    return None


def _extreme(expr: Expr, way: int, context: Context) -> int:
    """An integer that the expression is proved not to pass, near the least such."""

    def bounded(edge: int) -> bool:
        return signs.above(edge - way * expr, context, strict=False)

    low, high = -(10**12), 10**12
    if not bounded(high):
        raise Stuck("an integer has no bound")
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if bounded(middle) else (middle, high)
    return way * high


def spelling(tree: Node) -> str:
    """A witness's value, as an author would type it."""
    return str(_unchecked(tree)).replace("**", "^")
