"""Prove the sign of a real expression. Every answer errs towards "not proved"."""

from contextlib import suppress
from functools import reduce
from itertools import product

import sympy as sp
from flint import acb

from porism.claims.language.tree import HOLDS
from porism.claims.numeric.numbers import sign
from porism.claims.symbolic import asymptotics, inequalities, normal
from porism.claims.symbolic.atoms import (
    JUMPS,
    WHOLE,
    Angle,
    Expr,
    Floor,
    Gcd,
    Log,
    Power,
    Stuck,
    enclosure,
    is_broken,
    is_real,
    parts,
    say,
)
from porism.claims.symbolic.context import Context, Fact
from porism.claims.symbolic.ring import factors, tidy

Signs = frozenset[int]
ANY, POSITIVE, NONNEGATIVE = frozenset({-1, 0, 1}), HOLDS[">"], HOLDS[">="]

MAX_DEPTH = 24

_ODD_AND_RISING = (sp.sinh, sp.tanh, sp.atan, sp.asin, sp.erf)


def require(expr: Expr, relation: str, context: Context) -> None:
    if not holds(expr, relation, context):
        raise Stuck(f"{say(expr)} {relation} 0 could not be proved", expr)


def holds(expr: Expr, relation: str, context: Context) -> bool:
    if relation == "==":
        return normal.is_zero(expr, context)
    if relation == "!=":
        return nonzero(expr, context)
    return above(expr if ">" in relation else -expr, context, strict="=" not in relation)


def definite(expr: Expr, context: Context) -> int:
    """The one sign that the expression has throughout the context."""
    found = possible(expr, context)
    if len(found) != 1:
        raise Stuck(f"the sign of {say(expr)} could not be found", expr)
    return min(found)


def possible(expr: Expr, context: Context) -> Signs:
    found = evident(expr, context)
    for way in (1, -1):
        if len(found) > 1 and way in found and above(way * expr, context):
            return frozenset({way})
        if len(found) > 1 and -way in found and above(way * expr, context, strict=False):
            found -= {-way}
    return found


def nonzero(expr: Expr, context: Context) -> bool:
    if 0 not in evident(expr, context):
        return True
    if expr.is_Mul or expr.is_Pow or isinstance(expr, sp.Abs):
        return all(nonzero(arg, context) for arg in (expr.args if expr.is_Mul else expr.args[:1]))
    if isinstance(expr, (sp.exp, sp.gamma)):
        return True
    for fact, relation in context.facts:
        if relation == "!=" and tidy(fact / expr).is_Rational:
            return True
    if not is_real(expr):
        try:
            real, imaginary = split(expr)
        except Stuck:
            return False
        return (
            nonzero(real, context)
            or nonzero(imaginary, context)
            or above(real**2 + imaginary**2, context)
        )
    if context.near.get(far := context.innermost(expr)) is sp.oo:
        with suppress(Stuck):
            return asymptotics.eventually_nonzero(expr, far, context)
    if isinstance(expr, (sp.log, *_ODD_AND_RISING)):
        return nonzero(expr.args[0] - int(isinstance(expr, sp.log)), context)
    if 0 not in possible(expr, context):
        return True
    number, found = factors(normal.normal(expr, context))
    if number == 0 or len(found) != 1 or found[0][1] != 1:
        return number != 0 and all(power < 0 or nonzero(factor, context) for factor, power in found)
    return 0 not in evident(found[0][0], context) or inequalities.misses_zero(found[0][0], context)


def split(expr: Expr) -> tuple[Expr, Expr]:
    """The real and imaginary parts."""
    if is_real(expr):
        return expr, sp.S.Zero
    if expr is sp.I:
        return sp.S.Zero, sp.S.One
    if expr.is_Add:
        reals, imaginaries = zip(*map(split, expr.args), strict=True)
        return sp.Add(*reals), sp.Add(*imaginaries)
    if expr.is_Mul:
        return reduce(_complex_product, map(split, expr.args))
    x, y = split(expr.args[0])
    if expr.is_Pow and expr.exp.is_Integer and abs(expr.exp) <= 64:
        base = (x, y) if expr.exp > 0 else (x / (x**2 + y**2), -y / (x**2 + y**2))
        return reduce(_complex_product, [base] * abs(int(expr.exp)))
    if expr.is_Pow and not expr.base.free_symbols:
        return split(sp.exp(sp.expand(expr.exp * sp.log(expr.base)), evaluate=False))
    formulas = {
        sp.exp: lambda: (sp.exp(x) * sp.cos(y), sp.exp(x) * sp.sin(y)),
        sp.sin: lambda: (sp.sin(x) * sp.cosh(y), sp.cos(x) * sp.sinh(y)),
        sp.cos: lambda: (sp.cos(x) * sp.cosh(y), -sp.sin(x) * sp.sinh(y)),
        sp.sinh: lambda: (sp.sinh(x) * sp.cos(y), sp.cosh(x) * sp.sin(y)),
        sp.cosh: lambda: (sp.cosh(x) * sp.cos(y), sp.sinh(x) * sp.sin(y)),
        Log: lambda: (sp.log(x**2 + y**2) / 2, Angle(y, x)),
    }
    if expr.func not in formulas:
        raise Stuck("a complex value could not be split into its parts")
    return formulas[expr.func]()


def _complex_product(left: tuple[Expr, Expr], right: tuple[Expr, Expr]) -> tuple[Expr, Expr]:
    return left[0] * right[0] - left[1] * right[1], left[0] * right[1] + left[1] * right[0]


def above(
    expr: Expr, context: Context, strict: bool = True, search: "inequalities.Search | None" = None
) -> bool:
    """Whether `expr > 0`, or `expr >= 0`, is proved."""
    found, wanted = evident(expr, context), POSITIVE if strict else NONNEGATIVE
    if found <= wanted or not found & wanted or not is_real(expr):
        return found <= wanted
    search = search or inequalities.Search()
    if context.cache.get(("above", expr, strict)):
        return True
    key = "tried", expr, strict, search
    if key in context.cache or context.effort.depth > MAX_DEPTH or context.seen_below(expr, strict):
        return False
    context.cache[key] = True  # which also stops a proof from going round in a circle
    context.spend()
    context.effort.depth += 1
    try:
        proved = _nearby(expr, context) or inequalities.prove(expr, context, strict, search)
    finally:
        context.effort.depth -= 1
    context.cache["above", expr, strict] = proved
    return proved


def _nearby(expr: Expr, context: Context) -> bool:
    """A strict sign at a point holds near it, and the leading term's sign holds far out."""
    symbol = context.innermost(expr)
    if symbol not in context.near:
        return False
    if context.near[symbol] is sp.oo:
        return asymptotics.eventually_positive(expr, symbol, context)
    value = sp.S(expr.xreplace({symbol: context.near[symbol]}))
    jumps = any(part.has(symbol) for part in parts(expr, *JUMPS, Power))
    return not (jumps or is_broken(value)) and above(value, context)


def evident(expr: Expr, context: Context) -> Signs:
    """The signs that the expression's form and the plain facts allow. It is quick."""
    if expr.is_Rational:
        return frozenset({(expr.p > 0) - (expr.p < 0)})
    key = "evident", expr
    if key not in context.cache:
        found = _by_form(expr, context) if is_real(expr) else ANY
        if len(found) > 1 and not expr.free_symbols:
            value = enclosure(expr)
            if value is not None and (certain := sign(value)) is not None:
                found = HOLDS["!="] if isinstance(value, acb) and certain else frozenset({certain})
        for fact, relation in context.facts if len(found) > 1 else ():
            if fact in (expr, -expr):
                found &= {s if fact == expr else -s for s in HOLDS[relation]}
        context.cache[key] = found
    result: Signs = context.cache[key]
    return result


def _by_form(expr: Expr, context: Context) -> Signs:
    if expr.is_Symbol:
        return POSITIVE if expr.is_positive else NONNEGATIVE if expr.is_nonnegative else ANY
    if expr.is_NumberSymbol or isinstance(expr, (sp.exp, sp.cosh)):
        return POSITIVE
    if isinstance(expr, WHOLE):
        return _of_whole(expr, context)
    inner = [evident(arg, context) for arg in expr.args]
    if expr.is_Add:
        return reduce(_sum, inner)
    if expr.is_Mul:
        return reduce(times, inner)
    if expr.is_Pow or expr.func is Power:
        base, exponent = inner[0], expr.args[1]
        if exponent.is_Rational:
            found = base if exponent.q == 1 and exponent.p % 2 else frozenset(map(abs, base))
            return found - {0} if exponent < 0 else found
        return POSITIVE | ({0} & base) | (set() if exponent.is_even else {-1} & base)
    if isinstance(expr, sp.Abs):
        return frozenset(map(abs, inner[0]))
    if isinstance(expr, _ODD_AND_RISING):
        return inner[0]
    if isinstance(expr, sp.log):
        return evident(expr.args[0] - 1, context)
    if isinstance(expr, sp.gamma):
        return POSITIVE if above(expr.args[0], context, strict=False) else HOLDS["!="]
    if expr.func is Gcd:
        return NONNEGATIVE if all(0 in each for each in inner) else POSITIVE
    nonnegative = isinstance(expr, sp.acos) or (expr.func is Floor and inner[0] <= NONNEGATIVE)
    return NONNEGATIVE if nonnegative else ANY


def _of_whole(expr: Expr, context: Context) -> Signs:
    """A sum or product is built only with at least one term."""
    if len(expr.limits) > 1:
        return ANY
    index, low, high = expr.limits[0]
    if isinstance(expr, sp.Integral) and not above(high - low, context):
        return ANY
    inside, symbol = context.binding("k", integer=bool(index.is_integer))
    relation = ">" if isinstance(expr, sp.Integral) else ">="
    inside = inside.given(Fact(symbol - low, relation), Fact(high - symbol, relation))
    found = possible(expr.function.subs(index, symbol), inside)
    if isinstance(expr, sp.Product):
        return found if found <= NONNEGATIVE else ANY
    return _sum(found, found)


def times(left: Signs, right: Signs) -> Signs:
    return frozenset(a * b for a, b in product(left, right))


def _sum(left: Signs, right: Signs) -> Signs:
    return frozenset[int]().union(
        *(ANY if a * b < 0 else {a or b} for a, b in product(left, right))
    )
