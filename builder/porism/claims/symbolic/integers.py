"""Floors, remainders and greatest common divisors. What depends on a residue asks for a split."""

from contextlib import suppress
from functools import reduce
from math import gcd as whole_gcd
from math import isfinite, lcm

import sympy as sp
from flint import acb

from porism.claims.numeric.numbers import ball, only_integer
from porism.claims.symbolic import normal, signs
from porism.claims.symbolic.atoms import Expr, Floor, Gcd, Stuck, enclosure, parts, say, symbols
from porism.claims.symbolic.context import Context, rough
from porism.claims.symbolic.ring import factors, polynomial, tidy

MAX_MODULUS = 400


def _plainly_whole(expr: Expr, context: Context) -> bool:
    if expr.is_Add or expr.is_Mul:
        return all(_plainly_whole(arg, context) for arg in expr.args)
    if expr.is_Pow:
        return all(is_whole(arg, context) for arg in expr.args) and (
            expr.base == -1 or signs.above(expr.exp, context, strict=False)
        )
    if isinstance(expr, sp.exp) and len(logs := parts(expr, sp.log)) == 1:  # the ring's 2^n
        base = logs[0].args[0]
        power = sp.Pow(base, expr.args[0] / logs[0], evaluate=False)
        return bool(base.is_Integer) and _plainly_whole(power, context)
    if isinstance(expr, (sp.Abs, sp.gamma)):
        return is_whole(expr.args[0], context)
    return bool((expr.is_Atom and expr.is_integer) or expr.func in (Floor, Gcd))


def is_whole(expr: Expr, context: Context) -> bool:
    if expr.is_Atom or _plainly_whole(expr, context):
        return _plainly_whole(expr, context)
    expr, names = tidy(expr), symbols(expr)
    if _plainly_whole(expr, context):
        return True
    # A polynomial of degree d is whole on the integers if it is at d + 1 in a row.
    line = polynomial(expr, names[0]) if names and all(name.is_integer for name in names) else None
    if not line or len(line) < 2:
        return False
    return all(
        is_whole(sp.Add(*(c * n**i for i, c in enumerate(line))), context) for n in range(len(line))
    )


def floor(expr: Expr, context: Context) -> Expr:
    if expr.is_Rational:
        return sp.Integer(expr.p // expr.q)
    if not expr.free_symbols:
        return _constant_floor(expr, context)
    if is_whole(expr, context):
        return expr
    whole, rest = sp.S.Zero, sp.S.Zero
    for term in sp.Add.make_args(tidy(expr)):
        share, atom = term.as_coeff_Mul()
        taken = (share.p // share.q if share.q == 1 or atom == 1 else 0) * _plainly_whole(
            atom, context
        )
        whole, rest = whole + taken * atom, rest + (share - taken) * atom
    if not rest.free_symbols:
        return whole + floor(rest, context)
    seen = [rough(rest, sample) for sample in context.samples]
    guesses = {int(value // 1) for value in seen if isfinite(value)}
    for guess in guesses if len(guesses) == 1 else () if guesses else range(-3, 30):
        if signs.above(rest - guess, context, strict=False) and signs.above(
            guess + 1 - rest, context
        ):
            return whole + guess
    return whole + Floor(rest)


def _constant_floor(expr: Expr, context: Context) -> Expr:
    value = enclosure(expr)
    if value is not None and not isinstance(value, acb):
        value = ball(value)
        if (certain := only_integer(value.floor())) is not None:
            return sp.Integer(int(certain))
        if (near := only_integer(value)) is not None and normal.is_zero(expr - int(near), context):
            return sp.Integer(int(near))
    raise Stuck(f"{say(expr)} is too close to an integer")


def remainder(expr: Expr, modulus: Expr, context: Context) -> Expr:
    if modulus.is_Integer and expr.free_symbols and _plainly_whole(expr, context):
        expr = _reduced(expr, abs(int(modulus)), context)
    return expr - modulus * floor(expr / modulus, context)


def _reduced(expr: Expr, modulus: int, context: Context) -> Expr:
    """Something congruent to a whole expression, with periodic powers made constant."""
    if expr.is_Integer:
        return expr % modulus
    if expr.is_Add or expr.is_Mul:
        return expr.func(*(_reduced(arg, modulus, context) for arg in expr.args))
    if not expr.is_Pow or not _plainly_whole(expr, context):
        return expr
    base = _reduced(expr.base, modulus, context)
    if base.is_Integer and expr.exp.free_symbols:
        start, rest = sp.expand(expr.exp).as_coeff_Add()
        terms = [term.as_coeff_Mul() for term in sp.Add.make_args(rest)]
        if start.is_Integer and all(
            n.is_Integer and _plainly_whole(atom, context) for n, atom in terms
        ):
            unit, step = whole_gcd(int(base), modulus) == 1, whole_gcd(*(int(n) for n, _ in terms))
            if unit or (start >= 0 and signs.above(rest, context, strict=False)):
                first = pow(int(base), int(start), modulus)
                if first * pow(int(base), step, modulus) % modulus == first:
                    return sp.Integer(first)
            if signs.above(expr.exp, context) and base**2 % modulus == base:
                return base
            name, turn = symbols(rest)[0], pow(int(base), step, modulus)
            if context.innermost(rest) is None and rest == step * name and modulus < 10**6:
                cycle = sp.n_order(turn, modulus) if unit and modulus > 1 else 0
                if 1 < cycle <= MAX_MODULUS:
                    raise Stuck("a remainder depends on a residue", name, modulus=cycle)
                if not unit and not name.is_positive:
                    raise Stuck("a remainder depends on a residue", name, (">", "<="))
    return base**expr.exp if expr.exp.is_Integer else expr


def period(expr: Expr) -> tuple[Expr, int] | None:
    """An integer symbol, and a modulus whose residues may settle the floors and waves in `expr`."""
    for part in parts(expr, Floor, Gcd, sp.Pow, sp.sin, sp.cos):
        if part.func is Gcd:
            inner, modulus = sp.Tuple(*part.args), _common_bound(*part.args)
        else:
            inner = sp.expand(part.args[-1] / (1 if part.func in (Floor, sp.Pow) else sp.pi))
            terms = [term.as_coeff_Mul() for term in sp.Add.make_args(inner)]
            terms = [(n, atom) for n, atom in terms if atom.free_symbols and atom.is_integer]
            if part.is_Pow and part.base not in (-1, sp.I):
                continue
            turn = 1 if part.func is Floor else 4 if part.args[0] is sp.I else 2
            inner = sp.Tuple(*(atom for n, atom in terms if n % turn))
            modulus = lcm(*((n / turn).q for n, _ in terms))
        names = [name for name in symbols(inner) if name.is_integer]
        if names and 1 < modulus <= MAX_MODULUS:
            return min(names, key=lambda name: len(name.name)), min(sp.primefactors(modulus))
    return None


def _common_bound(a: Expr, b: Expr) -> int:
    """A number that the gcd of two polynomials in one symbol divides, or 0."""
    names = symbols(sp.Tuple(a, b))
    if a.is_Integer or b.is_Integer:
        return abs(int(a if a.is_Integer else b))
    if len(names) != 1 or not all(polynomial(each, names[0]) for each in (a, b)):
        return 0
    with suppress(sp.PolynomialError, sp.polys.CoercionFailed, sp.polys.DomainError):
        u, v, common = sp.gcdex(
            sp.Poly(a, names[0], domain=sp.QQ), sp.Poly(b, names[0], domain=sp.QQ)
        )
        if common == 1:
            return lcm(*(sp.S(c).q for c in (*u.coeffs(), *v.coeffs())))
    return 0


def gcd(a: Expr, b: Expr, context: Context) -> Expr:
    for each in (a, b):
        if not is_whole(each, context):
            raise Stuck(f"{say(each)} may not be an integer")
    a, b = tidy(a), tidy(b)
    if a.is_Integer and b.is_Integer:
        return sp.Integer(whole_gcd(int(a), int(b)))
    tops = [[factor for factor, power in factors(each)[1] if power > 0] for each in (a, b)]
    for factor in (factor for factor in tops[0] if factor in tops[1]):
        rests = [tidy(each / factor) for each in (a, b)]
        if all(is_whole(each, context) for each in (factor, *rests)):
            return sp.Abs(factor) * gcd(rests[0], rests[1], context)
    a, b = _euclid(a, b, context)
    if b == 0:
        return sp.Abs(a)
    if bound := _common_bound(a, b):
        rests = [remainder(each, sp.Integer(bound), context) for each in (a, b)]
        if all(rest.is_Integer for rest in rests):
            return sp.Integer(reduce(whole_gcd, map(int, rests), bound))
    content = whole_gcd(
        *(
            int(t.as_coeff_Mul()[0]) if _plainly_whole(t, context) else 1
            for e in (a, b)
            for t in sp.Add.make_args(e)
        )
    )
    return content * Gcd(a / content, b / content)


def _euclid(a: Expr, b: Expr, context: Context) -> tuple[Expr, Expr]:
    """Subtract whole multiples of each from the other, until the pair is in a normal form."""

    def lead(expr: Expr) -> tuple[Expr, Expr]:
        share, atom = max(
            (t.as_coeff_Mul() for t in sp.Add.make_args(expr)),
            key=lambda t: (bool(t[1].free_symbols), sp.count_ops(t[1]), t[1].sort_key()),
        )
        return share, atom

    for _ in range(40):
        a, b = (-each if lead(each)[0] < 0 else each for each in (a, b))
        if a == 0 or b == 0:
            return a + b, sp.S.Zero
        for big, small in ((a, b), (b, a)):
            share, atom = lead(small)
            steps = (
                (n // share) * tidy(part / atom)
                for n, part in (term.as_coeff_Mul() for term in sp.Add.make_args(big))
                if (atom != 1 or part == 1 or n % share == 0)
            )
            step = next((s for s in steps if s != 0 and _plainly_whole(s, context)), None)
            if step is not None:
                a, b = small, tidy(big - step * small)
                break
        else:
            break
    first, second = sorted((a, b), key=sp.default_sort_key)
    return first, second
