"""Asymptotic series in a variable X that grows without bound.

A monomial is exp(c1*K1 + c2*K2 + ...), written as its pairs (K, c) with the largest K first. Each
K grows without bound: it is a monomial, or an integer n for the nth log of X. So X itself is
((1, 1),). Of two monomials, the larger has the larger c at the first K where they differ.
"""

from collections.abc import Callable, Iterable
from functools import cmp_to_key
from typing import Any, NamedTuple

from flint import fmpq

from porism.claims.verify import balls
from porism.claims.verify.facts import Facts
from porism.claims.verify.field import Value
from porism.claims.verify.terms import Exact, Reason, Stuck

Monomial = tuple[tuple[Any, Any], ...]  # each c is a fraction or a Value
Term = tuple[Monomial, Value]

UNIT: Monomial = ()


class Series(NamedTuple):
    """For all large X, the function has a value: the sum of the terms, and O(error) if given."""

    terms: tuple[Term, ...]  # the largest first, and all larger than the error
    error: Monomial | None = None


class TooCoarse(Stuck):
    """More terms might settle it."""


def monomial_of(key: Any) -> Monomial:
    return ((key + 1, fmpq(1)),) if isinstance(key, int) else key


class Scale:
    """Arithmetic on series, which keeps `order` terms of each."""

    def __init__(self, facts: Facts, order: int) -> None:
        self.facts, self.order = facts, order

    def compare(self, a: Monomial, b: Monomial) -> int:
        """1 if a/b grows without bound, -1 if it tends to 0, and 0 if they are the same."""
        for _, c in () if a == b else self.times(a, self.inverted(b)):
            if sign := (self.facts.sign(c) if isinstance(c, Value) else balls.sign(c)):
                return sign
        return 0

    def times(self, a: Monomial, b: Monomial) -> Monomial:
        if not a or not b:
            return a or b
        (first, c), (second, d) = a[0], b[0]
        if isinstance(first, int) and isinstance(second, int):
            order = balls.sign(second - first)
        else:
            order = self.compare(monomial_of(first), monomial_of(second))
        if order:
            return (a[0], *self.times(a[1:], b)) if order > 0 else (b[0], *self.times(a, b[1:]))
        total = plain(d + c if isinstance(d, Value) else c + d)
        return (((first, total),) if total else ()) + self.times(a[1:], b[1:])

    def inverted(self, monomial: Monomial) -> Monomial:
        return tuple((key, -c) for key, c in monomial)

    def series(self, terms: Iterable[Term], *errors: Monomial | None) -> Series:
        by_size = cmp_to_key(self.compare)
        error = max((each for each in errors if each is not None), key=by_size, default=None)
        merged: list[Term] = []
        for monomial, c in sorted(terms, key=lambda term: by_size(term[0]), reverse=True):
            if merged and self.compare(merged[-1][0], monomial) == 0:
                c += merged.pop()[1]
            if error is not None and self.compare(monomial, error) <= 0:
                break
            if len(merged) == self.order:
                error = monomial
                break
            if not c.num.is_zero():
                merged.append((monomial, c))
        return Series(tuple(merged), error)

    def constant(self, value: Value | Exact) -> Series:
        return self.series([(UNIT, self.facts.field.lift(value))])

    def add(self, a: Series, b: Series) -> Series:
        return self.series(a.terms + b.terms, a.error, b.error)

    def multiply(self, a: Series, b: Series) -> Series:
        terms = [(self.times(m, n), c * d) for m, c in a.terms for n, d in b.terms]
        pairs = (a.error, size(b)), (size(a), b.error)
        errors = [self.times(m, n) for m, n in pairs if m is not None and n is not None]
        return self.series(terms, *errors)

    def scaled(self, a: Series, factor: Value | Exact) -> Series:
        return self.multiply(a, self.constant(factor))

    def leading(self, a: Series) -> Series:
        """The same series, with a first coefficient that is not zero, unless it is exactly 0."""
        for index, (_, c) in enumerate(a.terms):
            if self.facts.holds(c, "!="):
                return Series(a.terms[index:], a.error)
            if not self.facts.holds(c, "=="):
                raise Stuck(Reason.CONDITION, self.facts.want(c, "!="))
        if a.error is not None:
            raise TooCoarse
        return Series(())

    def sign(self, a: Series) -> int:
        """For all large X."""
        terms = self.leading(a).terms
        return self.facts.sign(terms[0][1]) if terms else 0

    def factored(self, a: Series) -> tuple[Monomial, Value, Series]:
        """m, c and a series s that tends to 0, where a is c*m*(1 + s) and c is not zero."""
        terms = self.leading(a).terms
        if not terms:
            raise Stuck(Reason.NEAR_LIMIT)
        (monomial, c), one = terms[0], self.facts.field.lift(1)
        inverse = Series(((self.inverted(monomial), one / c),))
        return monomial, c, self.multiply(Series(terms[1:], a.error), inverse)

    def split(self, a: Series) -> tuple[Series, Value, Series]:
        """Its large terms, its constant, and the rest, whose error may still be large."""
        large = tuple(term for term in a.terms if self.compare(term[0], UNIT) > 0)
        rest = a.terms[len(large) :]
        if rest and self.compare(rest[0][0], UNIT) == 0:
            return Series(large), rest[0][1], Series(rest[1:], a.error)
        return Series(large), self.facts.field.lift(0), Series(rest, a.error)

    def vanishes(self, a: Series) -> bool:
        monomial = size(a)
        return monomial is None or self.compare(monomial, UNIT) < 0

    def taylor(self, small: Series, coefficient: Callable[[int], Value | Exact]) -> Series:
        """An analytic function of a series that tends to 0."""
        total, power = self.constant(coefficient(0)), small
        for count in range(1, self.order + 1):
            total = self.add(total, self.scaled(power, coefficient(count)))
            power = self.multiply(power, small)
        return self.add(total, Series((), size(power)))


def size(a: Series) -> Monomial | None:
    """A monomial that bounds the series, or None if it is exactly 0."""
    return a.terms[0][0] if a.terms else a.error


def plain(c: Any) -> Any:
    """A fraction if it is one, since those compare quickly."""
    return c.constant() if isinstance(c, Value) and c.constant() is not None else c
