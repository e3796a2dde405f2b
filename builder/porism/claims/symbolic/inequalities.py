"""The search for a proof that an expression is positive, or not negative.

The expression is factored, and each factor is a polynomial in symbols and function values. Each
method trades it for simpler inequalities. Rough samples cut off those that are false.
"""

from collections.abc import Iterator
from itertools import combinations, product
from math import comb
from typing import NamedTuple

import sympy as sp

from porism.claims.symbolic import analysis, normal, signs
from porism.claims.symbolic.atoms import Expr, is_real, parts, symbols
from porism.claims.symbolic.bounds import Bound, bounds
from porism.claims.symbolic.context import Context, Fact
from porism.claims.symbolic.ring import Ring, factors, polynomial, tidy


class Search(NamedTuple):
    """What one line of the search has used up."""

    gone: frozenset[Expr] = frozenset()  # generators that were eliminated, and facts that were used
    moves: int = 3  # of the methods that can make the problem larger

    def without(self, used: Expr) -> "Search":
        return Search(self.gone | {used}, self.moves)

    def moved(self) -> "Search":
        return Search(self.gone, self.moves - 1)


def prove(expr: Expr, context: Context, strict: bool, search: Search) -> bool:
    if expr.is_Mul and _by_factors([(arg, 1) for arg in expr.args], 1, context, strict, search):
        return True
    number, found = factors(normal.normal(expr, context))
    if number == 0:
        return not strict
    way = 1 if number > 0 else -1
    if not all(is_real(factor) for factor, _ in found):
        return False
    if len(found) == 1 and found[0][1] == 1:
        return _Goal(way * found[0][0], context, strict, search).prove()
    if _by_factors(list(found), way, context, strict, search):
        return True
    # Factors whose signs change together, as in (x - 1)*log(x), are left in one piece.
    rest, known = sp.S(way), 0
    for factor, power in found:
        possible = signs.possible(factor, context) - ({0} if power < 0 else set())
        if possible in ({1}, {-1}):
            rest, known = rest * min(possible) ** abs(power), known + 1
        else:
            rest *= factor ** abs(power)
    if len(found) - known < 2:
        return False
    return _Goal(tidy(rest), context, strict, search).prove()


def _by_factors(
    found: list[tuple[Expr, int]], way: int, context: Context, strict: bool, search: Search
) -> bool:
    for factor, power in found:
        needs = strict and power > 0
        if power % 2 == 0:
            if needs and not signs.nonzero(factor, context):
                return False
            continue
        side = next((s for s in (1, -1) if signs.above(s * factor, context, needs, search)), 0)
        if not side:
            return False
        way *= side
    return way > 0


def misses_zero(expr: Expr, context: Context) -> bool:
    """Whether a polynomial in one symbol has no root that the symbol can take."""
    names = symbols(expr)
    line = polynomial(expr, names[0]) if len(names) == 1 else None
    if not line or not all(c.is_Rational for c in line):
        return False
    if names[0].is_integer:  # an irreducible polynomial has a rational root only if it is linear
        return len(line) > 2 or not (line[0] / line[1]).is_Integer
    return False


class _Goal:
    def __init__(self, expr: Expr, context: Context, strict: bool, search: Search) -> None:
        self.expr, self.context, self.strict, self.search = expr, context, strict, search
        self.ring = Ring([expr])
        self.poly, bottom = self.ring.ratio(expr)
        self.whole = bottom.is_constant()
        self.poly = self.poly / bottom.leading_coefficient()
        self.places = sorted(self.ring.present(self.poly), key=self._urgency)

    def _urgency(self, index: int) -> tuple[bool, bool, int]:
        """Function values before their symbols, inner variables before outer, constants last."""
        generator = self.ring.generators[index]
        inner = self.context.innermost(generator)
        depth = 0 if inner is None else self.context.bound.index(inner) + 1
        return not generator.free_symbols, generator.is_Symbol, -depth

    def above(self, expr: Expr, strict: bool, search: Search) -> bool:
        return signs.above(expr, self.context, strict, search)

    def prove(self) -> bool:
        if signs.evident(self.expr, self.context) <= (
            signs.POSITIVE if self.strict else signs.NONNEGATIVE
        ):
            return True
        if not self.whole or not all(is_real(self.ring.generators[i]) for i in self.places):
            return False
        if not self.expr.free_symbols:
            return not self.strict and normal.is_zero(self.expr, self.context)
        if len(self.poly) == 2 and self.search.moves and any(self.logarithms(self.search.moved())):
            return True
        methods = (
            self.one_variable,
            self.from_bounds,
            self.from_facts,
            self.quadratic,
            self.squared,
        )
        if any(any(method()) for method in methods):
            return True
        if self.strict and 0 not in signs.evident(self.expr, self.context):
            return self.above(self.expr, False, self.search)
        return self.search.moves > 0 and any(self.moves())

    def layers(self, index: int) -> list[Expr]:
        found = self.ring.coefficients(self.poly, index)
        return [
            self.ring.expr(found[n]) if n in found else sp.S.Zero for n in range(max(found) + 1)
        ]

    def ranges(self, index: int) -> Iterator[tuple[Bound | None, Bound | None]]:
        generator = self.ring.generators[index]
        if generator not in self.search.gone and self.poly.degrees()[index] <= 60:
            usable = [
                b
                for b in bounds(generator, self.context)
                if not (self.search.gone and b.value.has(*self.search.gone))
            ]
            lows, highs = ([b for b in usable if b.side == side] for side in (1, -1))
            yield from product(lows, highs)
            yield from ((low, None) for low in lows)
            yield from ((None, high) for high in highs)

    def one_variable(self) -> Iterator[bool]:
        """With one generator, count the roots."""
        if len(self.places) == 1 and 2 <= self.poly.degrees()[self.places[0]] <= 60:
            poly = sp.Poly(self.layers(self.places[0])[::-1], sp.Symbol("x"))
            for pair in (*self.ranges(self.places[0]), (None, None)):
                low, high = (
                    bound.value if bound and bound.value.is_Rational else way * sp.oo
                    for bound, way in zip(pair, (-1, 1), strict=True)
                )
                if low >= high:
                    continue
                inside = sp.Max(low, sp.Min(0, high - 1)) + sp.Min(high - low, 1) / 2
                ends = [b for b in pair if b and b.value.is_Rational and poly.eval(b.value) == 0]
                if poly.count_roots(low, high) == len(ends) and poly.eval(inside) > 0:
                    yield not self.strict or all(b.strict for b in ends)

    def from_bounds(self) -> Iterator[bool]:
        """Write a generator as a bound plus a distance, or as a mix of two bounds (Bernstein)."""
        for index in self.places:
            search = self.search.without(self.ring.generators[index])
            for low, high in self.ranges(index):
                start = low or high
                assert start
                layers = self.layers(index)
                degree = len(layers) - 1
                step = high.value - low.value if low and high else start.side
                shifted = [
                    step**j
                    * sp.Add(
                        *(
                            comb(n, j) * layers[n] * start.value ** (n - j)
                            for n in range(j, degree + 1)
                        )
                    )
                    for j in range(degree + 1)
                ]
                if low and high:
                    shifted = [
                        sp.Add(*(comb(degree - j, n - j) * shifted[j] for j in range(n + 1)))
                        for n in range(degree + 1)
                    ]
                closed = [0] * (not start.strict) + [degree] * bool(
                    low and high and not high.strict
                )
                if not any(map(self.context.seen_below, shifted)):
                    yield all(
                        self.above(c, self.strict and n in closed, search)
                        for n, c in enumerate(shifted)
                    ) and (
                        not self.strict
                        or bool(closed)
                        or any(self.above(c, True, search) for c in shifted)
                    )

    def from_facts(self) -> Iterator[bool]:
        """Subtract a multiple of a fact, so that a term cancels."""
        terms = sp.Add.make_args(self.expr)
        for fact, relation in self.context.facts:
            if (
                relation == "!="
                or fact.is_Symbol
                or sp.Tuple(fact) in self.search.gone
                or not is_real(fact)
            ):
                continue
            if all(term.as_coeff_Mul()[1].is_Atom for term in sp.Add.make_args(fact)):
                continue  # `from_bounds` has used it
            shares = (
                tidy(term / part)
                for part in sp.Add.make_args(fact)
                if part.free_symbols
                for term in terms
            )
            for share in dict.fromkeys(shares):
                weight = signs.evident(share, self.context)
                if share.is_Rational and (relation == "==" or weight == {1}):
                    strict = self.strict and relation != ">"
                    yield self.above(
                        self.expr - sp.expand(share * fact),
                        strict,
                        self.search.without(sp.Tuple(fact)),
                    )

    def quadratic(self) -> Iterator[bool]:
        """A quadratic that opens upwards and has no two roots."""
        for index in self.places:
            degree, generator = self.poly.degrees()[index], self.ring.generators[index]
            if degree % 2 == 0 and degree <= 8 and generator not in self.search.gone:
                layers, search = self.layers(index), self.search.without(generator)
                c, b, a = layers[:: degree // 2]
                if not any(layer != 0 for n, layer in enumerate(layers) if n % (degree // 2)):
                    yield (
                        self.above(a, False, search)
                        and self.above(c, self.strict, search)
                        and self.above(4 * a * c - b**2, self.strict and b != 0, search)
                    )

    def squared(self) -> Iterator[bool]:
        """Compare the two sides of a + b·√r by their squares, and likewise for other roots."""
        for index in self.places:
            root = self.ring.generators[index]
            order = (
                2
                if isinstance(root, sp.Abs)
                else root.exp.q
                if root.is_Pow and root.exp.is_Rational
                else 0
            )
            if (
                order
                and root.free_symbols
                and root not in self.search.gone
                and self.poly.degrees()[index] == 1
            ):
                (a, b), search = self.layers(index), self.search.without(root)
                gap = (b * root) ** order - (-a) ** order if order % 2 else None
                if gap is not None:
                    yield self.above(gap, self.strict, search)
                elif order == 2:
                    gap = a**2 - b**2 * root**2
                    yield self.above(a, False, search) and self.above(gap, self.strict, search)
                    yield self.above(b, False, search) and self.above(-gap, self.strict, search)

    def logarithms(self, search: Search) -> Iterator[bool]:
        """Compare the two sides of a + b·exp(u) by their logs."""
        for index in self.places:
            g, layers = self.ring.generators[index], self.ring.coefficients(self.poly, index)
            if isinstance(g, sp.exp) and len(layers) == 2 and not g.args[0].is_Symbol:
                a, b = self.ring.expr(layers[min(layers)]), self.ring.expr(layers[max(layers)])
                for way in (1, -1):
                    if self.above(way * b, True, search) and self.above(-way * a, True, search):
                        gap = (max(layers) - min(layers)) * g.args[0] - sp.log(-a / b)
                        yield self.above(way * gap, self.strict, search)

    def moves(self) -> Iterator[bool]:
        context, search = self.context, self.search.moved()
        yield from self.logarithms(search)
        if any(
            wave.args[0].is_Add or wave.args[0].is_Mul for wave in parts(self.expr, sp.sin, sp.cos)
        ):
            opened = sp.expand_trig(self.expr)
            yield (
                opened != self.expr
                and len(str(opened)) < 400
                and self.above(opened, self.strict, search)
            )
        if self.expr.has(sp.sin, sp.cos):
            yield from analysis.waves(self.expr, context, self.strict, search)
        algebraic = all(self.ring.generators[i].is_Symbol for i in self.places)
        if not algebraic:
            yield from analysis.by_slope(self.expr, context, self.strict, search)
            yield analysis.by_intervals(self.expr, context)
        names = [s for s in symbols(self.expr) if s not in context.near]
        if 2 <= len(names) <= 3 and (algebraic or len(self.places) > len(names)):
            for x, y in combinations(names, 2):
                if context.seen_below(x - y) and context.seen_below(y - x):
                    halves = (context.given(Fact(way * (x - y), ">=")) for way in (1, -1))
                    yield all(signs.above(self.expr, half, self.strict, search) for half in halves)
                    break
        if algebraic and len(names) > 1:
            yield from analysis.by_slope(self.expr, context, self.strict, search)
