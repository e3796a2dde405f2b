"""See expressions as fractions of polynomials, so that FLINT can cancel and factor them.

The polynomials' generators are symbols and function values. Those that depend on each other in
a known way share a generator: `exp(2*x)` is the square of `exp(x)`, `gamma(n + 1)` is `n*gamma(n)`,
and `sqrt(x)^2` reduces to `x`. A relation that is missed can only lose a proof.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, reduce
from math import lcm
from typing import Any

import sympy as sp
from flint import fmpq, fmpq_mpoly_ctx

from porism.claims.symbolic.atoms import Expr, Log, Stuck, is_real

Poly = Any
Ratio = tuple[Poly, Poly]

MAX_DEGREE = 2000


class Ring:
    """With `waves`, sines and cosines are complex exponentials, which settles their identities."""

    def __init__(self, exprs: Sequence[Expr], waves: bool = False) -> None:
        self._waves = waves
        self._seen: set[Expr] = set()
        self._atoms: list[Expr] = []
        self._exponents: dict[Expr, Expr] = {}
        self._orders: dict[Expr, int] = {}  # for each radicand, the finest root taken
        self._same: dict[Expr, Expr] = {}  # expressions that are read as others
        self._known: dict[Expr, Ratio] = {}
        self._lowest = _lowest_shifts(exprs)
        for expr in exprs:
            self._collect(expr)
        self._powers, steps = _exponential_basis(self._exponents)
        logs = [b.args[0] for b in steps if b.func in (sp.log, Log)]
        for radicand in logs:
            self._collect(radicand)
        self._atoms += [expr for expr in self._exponents if expr not in self._powers]
        keys: list[tuple[str, Expr]] = [("atom", atom) for atom in sorted(self._atoms, key=_order)]
        keys += [("exp", basis) for basis in sorted(steps, key=_order)]
        keys += [("root", base) for base in sorted(self._orders, key=_order)]
        self._context = fmpq_mpoly_ctx.get(("g", max(len(keys), 1)), "lex")
        self._place = {key: index for index, key in enumerate(keys)}
        self.one = self._context.constant(1)
        self.generators: list[Expr] = []
        self._relations: list[tuple[int, int, Expr]] = []  # a generator's power, and what it is
        for index, (kind, expr) in enumerate(keys):
            if kind == "root":
                self.generators.append(expr ** sp.Rational(1, self._orders[expr]))
                self._relations.append((index, self._orders[expr], expr))
            elif kind == "exp":
                self.generators.append(sp.exp(expr / steps[expr]))
                if expr.func in (sp.log, Log):
                    self._relations.append((index, steps[expr], expr.args[0]))
                elif expr.has(sp.I) and (turns := expr / (sp.I * sp.pi)).is_integer:
                    half = turns == 1
                    self._relations.append(
                        (index, steps[expr] * (2 - half), sp.Integer(1 - 2 * half))
                    )
            else:
                self.generators.append(expr)
                if isinstance(expr, sp.Abs) and is_real(expr):
                    self._relations.append((index, 2, expr.args[0] ** 2))

    def _collect(self, expr: Expr) -> None:
        if expr.is_Rational or expr in self._seen:
            return
        self._seen.add(expr)
        if (other := self._reading(expr)) is not None:
            self._same[expr] = other
            self._collect(other)
        elif expr.is_Add or expr.is_Mul or (expr.is_Pow and expr.exp.is_Integer):
            for arg in expr.args:
                self._collect(arg)
        elif expr is sp.I or (expr.is_Pow and expr.exp.is_Rational):
            base, exponent = _radical(expr)
            self._orders[base] = lcm(self._orders.get(base, 1), exponent.q)
            self._collect(base)
        elif expr is sp.E or expr.is_Pow or isinstance(expr, sp.exp):
            base, exponent = expr.as_base_exp()
            self._exponents[expr] = exponent * sp.log(base)
        else:
            self._atoms.append(expr)
            if isinstance(expr, sp.Abs):
                self._collect(expr.args[0])

    def _reading(self, expr: Expr) -> Expr | None:
        if self._waves and isinstance(expr, (sp.sin, sp.cos)):
            up, down = (sp.exp(way * sp.I * expr.args[0], evaluate=False) for way in (1, -1))
            return (up + down) / 2 if isinstance(expr, sp.cos) else sp.I * (down - up) / 2
        if expr.is_Pow and expr.base.is_Integer and expr.exp.is_Rational and expr.base > 3:
            primes = sp.factorint(expr.base, limit=1000).items()
            roots = [sp.Pow(prime, count * expr.exp) for prime, count in primes]
            return sp.Mul(*roots, evaluate=False) if len(roots) > 1 else None
        family, shift = _family(expr)
        if family is None or not 0 < shift - self._lowest.get(family, shift) <= 60:
            return None
        if isinstance(expr, sp.gamma):
            return (expr.args[0] - 1) * sp.gamma(expr.args[0] - 1)
        index, low, high = expr.limits[0]
        rest, last = (
            expr.func(expr.function, (index, low, high - 1)),
            expr.function.subs(index, high),
        )
        return rest + last if isinstance(expr, sp.Sum) else rest * last

    def _generator(self, kind: str, expr: Expr, power: int = 1) -> Ratio:
        return _power((self._context.gen(self._place[kind, expr]), self.one), power, sparse=True)

    def _read(self, expr: Expr) -> Ratio:
        if expr not in self._known:
            self._known[expr] = self._convert(expr)
        return self._known[expr]

    def _convert(self, expr: Expr) -> Ratio:
        if expr.is_Rational:
            return self.one * fmpq(expr.p, expr.q), self.one
        if expr in self._same:
            return self._read(self._same[expr])
        if ("atom", expr) in self._place:
            return self._generator("atom", expr)
        if expr in self._powers:
            factors = (self._generator("exp", *pair) for pair in self._powers[expr].items())
            return reduce(_times, factors, (self.one, self.one))
        if expr.is_Add or expr.is_Mul:
            return reduce(_plus if expr.is_Add else _times, map(self._read, expr.args))
        base, exponent = _radical(expr)
        if exponent.is_Integer:
            return _power(self._read(base), int(exponent))
        return self._generator("root", base, int(exponent * self._orders[base]))

    def ratio(self, expr: Expr) -> Ratio:
        """Numerator and denominator in lowest terms. The denominator vanishes only where one of
        the expression's own does."""
        top, bottom = self._read(expr)
        return _times(self._reduce(top), self._reduce(bottom)[::-1])

    def _reduce(self, poly: Poly) -> Ratio:
        bottom = self.one
        for _ in self._relations:  # one relation can raise the degree in another's generator
            for index, degree, value in self._relations:
                if poly.degrees()[index] >= degree:
                    up, down = self._read(value)
                    layers = self.coefficients(poly, index)
                    most, root = max(layers) // degree, self._context.gen(index)
                    poly = sum(
                        layer
                        * root ** (n % degree)
                        * up ** (n // degree)
                        * down ** (most - n // degree)
                        for n, layer in layers.items()
                    )
                    bottom *= down**most
        return poly, bottom

    def coefficients(self, poly: Poly, index: int) -> dict[int, Poly]:
        layers: dict[int, dict[tuple[int, ...], fmpq]] = defaultdict(dict)
        for powers, number in poly.terms():
            layers[int(powers[index])][(*powers[:index], 0, *powers[index + 1 :])] = number
        return {power: self._context.from_dict(terms) for power, terms in layers.items()}

    def present(self, poly: Poly) -> list[int]:
        return [index for index, degree in enumerate(poly.degrees()) if degree > 0]

    def expr(self, poly: Poly) -> Expr:
        return sp.Add(*(self.monomial(powers, number) for powers, number in poly.terms()))

    def monomial(self, powers: Sequence[int], number: fmpq) -> Expr:
        factors = (g ** int(n) for g, n in zip(self.generators, powers, strict=False) if n)
        return sp.Mul(sp.Rational(int(number.p), int(number.q)), *factors)


@cache
def factors(expr: Expr) -> tuple[Expr, tuple[tuple[Expr, int], ...]]:
    """A rational number, and irreducible factors with their powers, negative for a denominator."""
    ring = Ring([expr])
    number, found = sp.S.One, []
    for poly, way in zip(ring.ratio(expr), (1, -1), strict=True):
        small = max(poly.degrees()) <= 200 and len(poly) <= 2000
        constant, pairs = poly.factor() if small else (fmpq(1), [(poly, 1)])
        number *= sp.Rational(int(constant.p), int(constant.q)) ** way
        found += [(ring.expr(factor), way * int(power)) for factor, power in pairs]
    return number, tuple(found)


@cache
def tidy(expr: Expr) -> Expr:
    """One spelling for expressions that are equal as fractions."""
    if expr.is_Atom:
        return expr
    ring = Ring([expr])
    top, bottom = ring.ratio(expr)
    if len(bottom) == 1:
        under = ring.expr(bottom)
        return sp.Add(*(ring.monomial(*term) / under for term in top.terms()))
    scale = bottom.leading_coefficient()
    return ring.expr(top / scale) / ring.expr(bottom / scale)


@cache
def polynomial(expr: Expr, x: Expr) -> tuple[Expr, ...] | None:
    """The coefficients from the constant up, if the expression is a polynomial in `x`."""
    ring = Ring([expr, x])
    top, bottom = ring.ratio(expr)
    if x not in ring.generators:
        return None
    index = ring.generators.index(x)
    others = (ring.generators[i] for i in ring.present(top) + ring.present(bottom) if i != index)
    if bottom.degrees()[index] or top.degrees()[index] > 200 or any(g.has(x) for g in others):
        return None
    layers, under = ring.coefficients(top, index), ring.expr(bottom)
    return tuple(
        ring.expr(layers[n]) / under if n in layers else sp.S.Zero
        for n in range(max(layers, default=0) + 1)
    )


def _order(expr: Expr) -> Any:
    return expr.sort_key()


def _radical(expr: Expr) -> tuple[Expr, Expr]:
    return (sp.S.NegativeOne, sp.S.Half) if expr is sp.I else (expr.base, expr.exp)


def _family(expr: Expr) -> tuple[Any, Expr]:
    """Gammas, sums and products that differ by a whole shift are one family."""
    if isinstance(expr, sp.gamma):
        shift, rest = expr.args[0].as_coeff_Add()
        return (rest, shift % 1), shift
    if isinstance(expr, (sp.Sum, sp.Product)) and len(expr.limits) == 1:
        shift, rest = expr.limits[0][2].as_coeff_Add()
        return (expr.func, expr.function, expr.limits[0][:2], rest, shift % 1), shift
    return None, 0


def _lowest_shifts(exprs: Sequence[Expr]) -> dict[Any, Expr]:
    """The lowest member that occurs is defined, so the others can be written with it."""
    lowest: dict[Any, Expr] = {}
    stack = list(exprs)
    while stack:
        expr = stack.pop()
        family, shift = _family(expr)
        if family is not None:
            lowest[family] = sp.Min(lowest.get(family, shift), shift)
        elif expr.is_Add or expr.is_Mul or expr.is_Pow:
            stack += expr.args
    return lowest


def _exponential_basis(
    exponents: dict[Expr, Expr],
) -> tuple[dict[Expr, dict[Expr, int]], dict[Expr, int]]:
    """Write each exponent as a sum of whole multiples of `basis/step`, over one common basis."""
    if not exponents:
        return {}, {}
    ring = Ring(list(exponents.values()))
    ratios = {expr: ring.ratio(exponent) for expr, exponent in exponents.items()}
    common = reduce(lambda a, b: a * b / a.gcd(b), (bottom for _, bottom in ratios.values()))
    under = ring.expr(common)
    shares: dict[Expr, dict[Expr, Expr]] = {}
    steps: dict[Expr, int] = {}
    for expr, (top, bottom) in ratios.items():
        shares[expr] = defaultdict(int)
        for poly, divisor in zip(divmod(top * (common / bottom), common), (1, under), strict=True):
            for term in poly.terms():
                share, basis = (ring.monomial(*term) / divisor).as_coeff_Mul()
                shares[expr][basis] += share
        for basis, share in shares[expr].items():
            steps[basis] = lcm(steps.get(basis, 1), share.q)
    powers = {e: {b: int(share * steps[b]) for b, share in s.items()} for e, s in shares.items()}
    return powers, steps


def _plus(left: Ratio, right: Ratio) -> Ratio:
    shared = left[1].gcd(right[1])
    return left[0] * (right[1] / shared) + right[0] * (left[1] / shared), left[1] * (
        right[1] / shared
    )


def _times(left: Ratio, right: Ratio) -> Ratio:
    top, bottom = left[0] * right[0], left[1] * right[1]
    if bottom.is_zero():
        raise Stuck("a denominator is zero")
    shared = top.gcd(bottom)
    return top / shared, bottom / shared


def _power(ratio: Ratio, exponent: int, sparse: bool = False) -> Ratio:
    if abs(exponent) > MAX_DEGREE and not sparse:
        raise Stuck("a power is too high to expand")
    top, bottom = ratio if exponent >= 0 else ratio[::-1]
    return top ** abs(exponent), bottom ** abs(exponent)
