"""The points at which a claim is evaluated: plain ones, and those where claims tend to break."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain, count, pairwise
from math import floor

from flint import acb, arb, fmpq

from porism.claims.language import tree
from porism.claims.language.tree import IMAGINARY, ONE, ZERO, Node, call, free, number, walk
from porism.claims.language.vocabulary import DOMAINS
from porism.claims.numeric.calculus import bound_value, is_estimated
from porism.claims.numeric.frame import Frame
from porism.claims.numeric.numbers import Run, Undefined, Unknown, Value, fraction
from porism.claims.numeric.zeros import critical, zeros

Point = dict[str, Node]

_PLAIN = "0 1 -1 2 -2 1/2 3 -3 -1/2 4 -4 1/3 5 3/2 6 1/4 -5 7 10 -10"
PLAIN = [Fraction(text) for text in _PLAIN.split()]
# In general position, and mild enough for any quadrature.
GENERIC = [Fraction(p, q) for p in (*range(3, 24), *range(-16, -3)) for q in (7, 11) if p % q]
GENERIC += [Fraction(n) for n in (2, 3, 4, 5, 6, 7, -2, -3, -5)]
FAR = [way * Fraction(10) ** n for n in (2, -3, 3, 6, -6, 12, -12, 40, -40, 998) for way in (7, -7)]


class Space:
    """The points that lie in some domains and meet some assumptions. None is a failed try."""

    def __init__(self, domains: Mapping[str, str], assumptions: Sequence[Node], run: Run) -> None:
        self.domains, self.assumptions, self.run = domains, assumptions, run
        self.complex_names = frozenset(name for name in domains if domains[name] == "complex")
        self.random, self.borders = random.Random(0), marks(*assumptions)

    def frame(self, point: Point, run: Run) -> Frame:
        run.unsure = run.estimated = False
        run.spend(4)
        return Frame(run, bound_value, point, self.complex_names)

    def admits(self, point: Point, names: Iterable[str]) -> bool:
        """As far as balls can tell, if all but these names are known to fit."""
        frame = self.frame(point, self.run)
        with suppress(Undefined, Unknown):
            for name in names:
                _, integer, relation = DOMAINS[self.domains[name]]
                value = frame.value(point[name])
                if integer and self.run.whole(value) is None:
                    return False
                if relation and self.run.sign(value) not in tree.HOLDS[relation]:
                    return False
            tests = (test for test in self.assumptions if free(test) <= point.keys())
            return all(map(frame.holds, tests))
        return False

    def spell(self, name: str, value: Node, imaginary: Node = ZERO) -> Node:
        """A complex variable's value is always written a + b*I."""
        written = value.op == "+" and value.args[1].args[1:] == (IMAGINARY,)
        return (
            value + imaginary * IMAGINARY if name in self.complex_names and not written else value
        )

    def _draw(self, name: str, pool: Sequence[Fraction]) -> Node:
        _, integer, relation = DOMAINS[self.domains[name]]
        value = self.random.choice([v for v in pool if v.denominator == 1] if integer else pool)
        drawn = number(abs(value) if relation in (">", ">=") else value)
        return self.spell(name, drawn, number(self.random.choice(pool)))

    def complete(self, start: Point, pool: Sequence[Fraction]) -> Point | None:
        """Draw the other variables one at a time. Where draws fail, solve the assumptions."""
        point = {name: self.spell(name, start[name]) for name in self.domains if name in start}
        if not self.admits(point, point):
            return None
        names = [name for name in self.domains if name not in point]
        for name in self.random.sample(names, len(names)):
            draws = (self._draw(name, pool) for _ in range(4))
            solutions = (self.spell(name, x) for x in self.edges(point, name, self.borders))
            for value in chain(draws, solutions):
                if self.admits(point | {name: value}, [name]):
                    point[name] = value
                    break
            else:
                return None
        return point

    def edges(self, point: Point, name: str, trees: Iterable[Node]) -> Iterator[Node]:
        """Values of one variable at the zeros of the trees, then between and beyond them."""
        frame, (_, integer, relation) = self.frame(point, self.run), DOMAINS[self.domains[name]]
        places = {Fraction(0)} if relation else set()
        for root, value in chain.from_iterable(zeros(frame, each, name) for each in trees):
            root = tree.substitute(root, point)
            if not isinstance(value, acb):
                places.add(place := fraction(value))
                yield number(round(place)) if integer else _shortest(root, value)
            elif name in self.complex_names:
                real = _shortest(call("re", root), value.real)
                yield self.spell(name, real, _shortest(call("im", root), value.imag))
        ordered = sorted(places)
        if integer:
            yield from (number(floor(x) + step) for step in (1, -1, 0, 2, -2) for x in ordered)
        elif ordered:
            for low, high in pairwise([ordered[0] - 2, *ordered, ordered[-1] + 2]):
                yield number(_between(low, high))

    def drawn(self, pool: Sequence[Fraction]) -> Iterator[Point | None]:
        return (self.complete({}, pool) for _ in count())

    def plain(self) -> Iterator[Point | None]:
        """Small numbers, which make the best witnesses. Equal variables take every other turn."""
        for n in count():
            if n < len(PLAIN):
                yield self.complete(dict.fromkeys(self.domains, number(PLAIN[n])), PLAIN)
            yield self.complete({}, PLAIN[: 3 + n])

    def move(self, point: Point, name: str, value: Node) -> Point | None:
        """Change one variable, and the others only if the assumptions demand it."""
        return self.complete(point | {name: value}, PLAIN) or self.complete({name: value}, PLAIN)


def _shortest(root: Node, value: Value) -> Node:
    """A fraction or a multiple of pi, if that is what the root seems to be."""
    for unit, scaled in ((ONE, arb(value)), (tree.PI, value / arb.pi())):
        near = fraction(scaled).limit_denominator(10**6)
        if scaled.contains(fmpq(*near.as_integer_ratio())):
            return number(near) if unit == ONE else unit if near == 1 else number(near) * unit
    return number(value) if isinstance(value, fmpq) else root


def _between(low: Fraction, high: Fraction) -> Fraction:
    """A simple fraction strictly between two others."""
    middle, slack = (low + high) / 2, (high - low) / 2
    nearby = (middle.limit_denominator(2 ** (n + n * n // 8)) for n in count())
    return next(near for near in nearby if abs(near - middle) < slack)


def marks(*roots: Node) -> list[Node]:
    """Trees in the free variables at whose zeros something may change, the likeliest first."""
    found = critical(*roots)
    for part in walk(*roots):
        if part.op == "^" and part.args[0].op == "Matrix":
            found.append(call("det", part.args[0]))
        elif part.op in tree.BINDERS:
            body, bound, *ends = part.args
            found += [tree.substitute(m, {bound.text: end}) for m in critical(body) for end in ends]
            found += [a - b for a, b in pairwise(ends)]
            if is_estimated(part):  # a rate, a ratio or an exponent decides convergence
                args = (a for each in walk(body) if bound.text in free(each) for a in each.args)
                found += [arg + step for arg in args for step in (ZERO, -ONE, ONE)]
    found += [part for part in walk(*roots) if part.op in ("+", "-")]
    return [mark for mark in dict.fromkeys(found) if not is_estimated(mark)]
