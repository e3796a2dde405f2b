"""Expand a function as `x` grows: a few terms, and big-O bounds on the rest.

A term is a weight times a scale. A weight is bounded: free of `x`, or a wave such as `sin(x)`.
A scale is `exp(sum of c * x^p * log(x)^q * log(log(x))^r)`, which covers powers, logs, exponentials
and factorials with symbolic exponents.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache, reduce
from itertools import product

import sympy as sp

from porism.claims.symbolic import normal, signs
from porism.claims.symbolic.atoms import Expr, Floor, Power, Stuck, is_broken, is_real, say
from porism.claims.symbolic.context import Context
from porism.claims.symbolic.ring import tidy

Rank = tuple[Expr, Expr, Expr]  # p, q, r
Scale = tuple[tuple[Rank, Expr], ...]  # from the highest rank down

LOG, LOG_LOG = (0, 1, 0), (0, 0, 1)


class Shallow(Exception):
    """The terms cancelled, and more are needed."""


def scale(ranks: Mapping[Rank, Expr]) -> Scale:
    return tuple(
        (rank, c) for rank in sorted(ranks, reverse=True) if (c := tidy(sp.S(ranks[rank]))) != 0
    )


@cache
def _mix(left: Scale, right: Scale, power: Expr = 1) -> Scale:
    ranks = defaultdict[Rank, Expr](int, left)
    for rank, c in right:
        ranks[rank] += power * c
    return scale(ranks)


class Series:
    def __init__(
        self, expander: "Expander", terms: Mapping[Scale, Expr], errors: Iterable[Scale] = ()
    ) -> None:
        self.expander = expander
        self.errors: list[Scale] = []
        for error in errors:
            if not any(expander.within(error, kept) for kept in self.errors):
                self.errors = [kept for kept in self.errors if not expander.within(kept, error)] + [
                    error
                ]
        self.terms = {
            s: c
            for s, c in terms.items()
            if c != 0 and not any(expander.within(s, e) for e in self.errors)
        }

    def __add__(self, other: "Series") -> "Series":
        terms = {
            s: self.terms.get(s, 0) + other.terms.get(s, 0) for s in (*self.terms, *other.terms)
        }
        return Series(self.expander, terms, self.errors + other.errors)

    def __mul__(self, other: "Series") -> "Series":
        terms = defaultdict[Scale, Expr](int)
        for (s, c), (t, d) in product(self.terms.items(), other.terms.items()):
            terms[_mix(s, t)] += c * d
        pairs = (
            *product(self.errors, (*other.terms, *other.errors)),
            *product(self.terms, other.errors),
        )
        return Series(self.expander, terms, (_mix(s, t) for s, t in pairs))

    def live(self) -> list[Scale]:
        """The scales whose weights are not known to be zero."""
        for s, weight in list(self.terms.items()):
            self.terms[s] = tidy(weight)
            if normal.is_zero(self.terms[s], self.expander.context):
                del self.terms[s]
        return list(self.terms)

    def leading(self) -> tuple[Scale, Expr]:
        """The term that outgrows the rest. Its weight is proved to stay away from zero."""
        expander = self.expander
        if not (live := self.live()):
            raise Shallow if self.errors else Stuck("a function is zero far out")
        top = expander.largest(live)
        if any(expander.compare(error, top) >= 0 for error in self.errors):
            raise Shallow
        weight = self.terms[top]
        if not weight.has(expander.x):
            signs.require(weight, "!=", expander.context)
        elif not signs.above(weight**2 - sp.Rational(1, 1024), expander.context):
            raise Stuck("the function may oscillate")
        return top, weight

    def sign(self) -> int:
        return (
            signs.definite(self.leading()[1], self.expander.context)
            if self.live() or self.errors
            else 0
        )

    def split(self) -> tuple["Series", Expr, "Series"]:
        """The part that grows, the bounded weight, and the part that tends to zero."""
        expander = self.expander
        sides = {s: expander.compare(s, ()) for s in self.live()}
        large = Series(expander, {s: c for s, c in self.terms.items() if sides[s] > 0}, self.errors)
        constant = sp.Add(*(c for s, c in self.terms.items() if sides[s] == 0))
        if not large.terms and any(expander.compare(error, ()) >= 0 for error in self.errors):
            raise Shallow
        return (
            large,
            constant,
            Series(expander, {s: c for s, c in self.terms.items() if sides[s] < 0}, self.errors),
        )


class Expander:
    def __init__(self, x: Expr, context: Context, order: int) -> None:
        self.x, self.context, self.order = x, context, order
        self.expand = cache(self._expand)
        self.compare = cache(self._compare)

    def _compare(self, left: Scale, right: Scale) -> int:
        return next(
            (s for _, c in _mix(left, right, -1) if (s := signs.definite(c, self.context))), 0
        )

    def within(self, left: Scale, right: Scale) -> bool:
        with suppress(Stuck):
            return self.compare(left, right) <= 0
        return False

    def largest(self, scales: list[Scale]) -> Scale:
        top = reduce(lambda s, t: s if self.compare(s, t) > 0 else t, scales)
        if any(s != top and self.compare(s, top) == 0 for s in scales):
            raise Stuck("two terms of an expansion could not be ordered")
        return top

    def term(self, weight: Expr, size: Scale = ()) -> Series:
        return Series(self, {size: sp.S(weight)})

    def _about(self, series: Series) -> Series:
        """Something no larger than the series."""
        return Series(self, {}, (*series.terms, *series.errors))

    def _taylor(self, weights: list[Expr], small: Series) -> Series:
        total, power = self.term(0), self.term(1)
        rest = self._about(reduce(Series.__mul__, [self._about(small)] * len(weights)))
        for weight in weights:
            total, power = total + self.term(weight) * power + rest, power * small + rest
        return total

    def _expand(self, expr: Expr) -> Series:
        if self.x not in expr.free_symbols:
            return self.term(expr)
        if expr == self.x:
            return self.term(1, scale({LOG: 1}))
        if expr.is_Add or expr.is_Mul:
            return reduce(
                Series.__add__ if expr.is_Add else Series.__mul__, map(self.expand, expr.args)
            )
        u = expr.args[0]
        if expr.is_Pow or expr.func is Power:
            return self._power(u, expr.args[1])
        if isinstance(expr, sp.exp):
            return self._exp(self.expand(u))
        if isinstance(expr, sp.log):
            return self._log(u)
        if isinstance(expr, (sp.sinh, sp.cosh)):
            return self.expand(expr.rewrite(sp.exp))
        if isinstance(expr, sp.Abs):
            return self._absolute(expr)
        if expr.func is Floor:
            return self.expand(u) + Series(self, {}, [()])
        if not isinstance(expr, (sp.sin, sp.cos, sp.atan, sp.asin, sp.acos, sp.erf, sp.gamma)):
            raise Stuck(f"{say(expr)} has no expansion that the checker knows")
        large, constant, small = self.expand(u).split()
        if large.terms or constant.has(self.x):
            return self._far(expr, large)
        if isinstance(expr, (sp.asin, sp.acos)) and not signs.above(1 - constant**2, self.context):
            angle = 2 * sp.atan(u / (1 + sp.sqrt(1 - u**2)))
            return self.expand(angle if isinstance(expr, sp.asin) else sp.pi / 2 - angle)
        if isinstance(expr, sp.gamma) and constant == 0:
            return self.expand(sp.gamma(u + 1) / u)
        if isinstance(expr, sp.gamma):
            signs.require(constant, ">", self.context)
        weights = [slope.subs(_Z, constant) for slope in _slopes(expr.func, self.order)]
        if any(map(is_broken, weights)):
            raise Stuck(f"{say(expr)} has no expansion that the checker knows")
        return self._taylor(weights, small)

    def _absolute(self, expr: Expr) -> Series:
        inner = self.expand(expr.args[0])
        if len(inner.terms) == 1 and not inner.errors:
            return Series(self, {s: sp.Abs(c) for s, c in inner.terms.items()})
        with suppress(Stuck):
            return inner * self.term(inner.sign())
        if all(self.within(s, ()) and s for s in (*inner.terms, *inner.errors)):
            return self._about(inner)
        return inner * self.term(inner.sign())

    def _far(self, expr: Expr, large: Series) -> Series:
        u = expr.args[0]
        if not is_real(u):
            raise Stuck(f"{say(expr)} may not be bounded")
        if isinstance(expr, (sp.sin, sp.cos)) or (
            not large.terms and not isinstance(expr, sp.gamma)
        ):
            return self.term(expr)
        way = large.sign()
        if isinstance(expr, sp.atan):
            return self.expand(way * sp.pi / 2 - sp.atan(1 / u))
        if isinstance(expr, sp.erf):
            tail = self.expand(-sp.exp(-(u**2)) / (u * sp.sqrt(sp.pi)))
            return self.term(way) + tail * (
                self.expand(1 - 1 / (2 * u**2)) + self._about(self.expand(u**-4))
            )
        if isinstance(expr, sp.gamma) and way > 0:
            return self._exp(self._stirling(u))
        raise Stuck(f"{say(expr)} has no expansion that the checker knows")

    def _stirling(self, u: Expr) -> Series:
        main = (u - sp.S.Half) * sp.log(u) - u + sp.log(2 * sp.pi) / 2 + 1 / (12 * u)
        return self.expand(main) + self._about(self.expand(u**-3))

    def _factored(self, series: Series) -> tuple[Scale, Expr, Series]:
        """The series as weight · scale · (1 + small)."""
        top, weight = series.leading()
        rest = Series(self, {s: c for s, c in series.terms.items() if s != top}, series.errors)
        return top, weight, rest * self.term(1 / weight, _mix((), top, -1))

    def _power(self, base: Expr, exponent: Expr) -> Series:
        series = self.expand(base)
        if exponent.is_Integer and 0 < exponent <= 8:
            return reduce(Series.__mul__, [series] * int(exponent))
        if exponent.has(self.x):
            way = series.sign() if is_real(base) else 1
            if way == 0:
                if self.expand(exponent).sign() != 1:
                    raise Stuck("a power of zero may have no limit")
                return self.term(0)
            size = self._exp(self.expand(exponent) * self._log(way * base))
            return size * self.term(sp.S(way) ** exponent)
        if not is_real(exponent):
            raise Stuck("a complex power has no expansion that the checker knows")
        top, weight, small = self._factored(series)
        weights = [sp.expand_func(sp.binomial(exponent, n)) for n in range(self.order)]
        return self.term(weight**exponent, _mix((), top, exponent)) * self._taylor(weights, small)

    def _log(self, u: Expr) -> Series:
        if not is_real(u):
            raise Stuck("a complex log has no expansion that the checker knows")
        if (
            isinstance(u, sp.gamma)
            and (large := self.expand(u.args[0]).split()[0]).terms
            and large.sign() > 0
        ):
            return self._stirling(u.args[0])
        top, weight, small = self._factored(self.expand(u))
        if any(rank == LOG_LOG for rank, _ in top):
            raise Stuck("logs are nested too deep for an expansion")
        logs = Series(self, {scale({LOG: p, LOG_LOG: q}): c for (p, q, _), c in top})
        weights = [sp.log(weight), *(sp.Rational((-1) ** (n + 1), n) for n in range(1, self.order))]
        return logs + self._taylor(weights, small)

    def _exp(self, series: Series) -> Series:
        large, constant, small = series.split()
        if any(self.compare(error, ()) >= 0 for error in series.errors):
            raise Shallow
        ranks = {}
        for size, weight in large.terms.items():
            powers = dict(size)
            p, q = powers.pop(LOG, 0), powers.pop(LOG_LOG, 0)
            if powers or weight.has(self.x) or not (sp.S(p).is_Rational and sp.S(q).is_Rational):
                return self._beyond(large)
            ranks[p, q, 0], turn = signs.split(weight)
            constant += sp.I * turn * self.x**p * sp.log(self.x) ** q
        weights = [1 / sp.factorial(n) for n in range(self.order)]
        return self.term(sp.exp(constant), scale(ranks)) * self._taylor(weights, small)

    def _beyond(self, large: Series) -> Series:
        """The exponential of something that falls faster than any log is below any power."""
        if large.sign() < 0 and self.compare(large.leading()[0], scale({LOG_LOG: 1})) > 0:
            return Series(self, {}, [scale({LOG: -8 * self.order})])
        raise Stuck("an exponential grows too fast for an expansion")


_Z = sp.Symbol("z")


@cache
def _slopes(function: Expr, order: int) -> list[Expr]:
    return [sp.diff(function(_Z), _Z, n) / sp.factorial(n) for n in range(order)]
