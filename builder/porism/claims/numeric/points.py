"""The points at which a claim is evaluated: plain ones, and those where claims tend to break."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain, count, islice, pairwise
from math import floor

from flint import acb

from porism.claims.language.tree import (
    BINDERS,
    HOLDS,
    IMAGINARY,
    ONE,
    ZERO,
    Node,
    call,
    free,
    infinity_sign,
    number,
    substitute,
    walk,
)
from porism.claims.language.vocabulary import DOMAINS
from porism.claims.numeric.calculus import bound_value, matrix_shape
from porism.claims.numeric.derivative import derivative
from porism.claims.numeric.frame import Frame
from porism.claims.numeric.numbers import Run, Undefined, Unknown, fraction, written
from porism.claims.numeric.relations import holds, links
from porism.claims.numeric.zeros import critical, recognise, zeros

Point = dict[str, Node]
Pool = Sequence[Fraction]

_PLAIN = "0 1 -1 2 -2 1/2 3 -3 -1/2 4 -4 1/3 5 3/2 6 1/4 -5 7 10 -10"
PLAIN = [Fraction(text) for text in _PLAIN.split()]
# In general position, and mild enough for any quadrature.
GENERIC = [Fraction(p, q) for p in (*range(3, 24), *range(-16, -3)) for q in (7, 11) if p % q]
GENERIC += [Fraction(n) for n in (2, 3, 4, 5, 6, 7, -2, -3, -5)]
_ORDERS = (2, -3, 3, 6, -6, 12, -12, 40, -40, 998)
FAR = [way * Fraction(10) ** n for n in _ORDERS for way in (7, -7)]
_GRID = [Fraction(n**5, 20_000) + Fraction(n, 5) + Fraction(1, 97) for n in range(-24, 25)]


class Space:
    """The points that lie in some domains and meet some assumptions. All work is from one run."""

    def __init__(self, domains: Mapping[str, str], assumptions: Sequence[Node], run: Run) -> None:
        self.domains, self.assumptions, self.run = domains, assumptions, run
        self.complex_names = frozenset(name for name in domains if domains[name] == "complex")
        self.random = random.Random(0)
        self.order, self.implied = _eliminate(assumptions)
        self.borders = marks(*self.implied, *assumptions)

    def frame(self, point: Point) -> Frame:
        self.run.snapped = self.run.estimated = self.run.shaky = False
        self.run.spend(4)
        return Frame(self.run, bound_value, point, self.complex_names)

    def admits(self, point: Point, name: str = "", more: Sequence[Node] = ()) -> bool:
        """As far as balls can tell. If `name` is given, the rest of the point is known to fit."""
        frame = self.frame(point)
        with suppress(Undefined, Unknown):
            for each in [name] if name else point:
                _, integer, relation = DOMAINS[self.domains[each]]
                value = frame.value(point[each])
                if isinstance(value, acb) and each not in self.complex_names:
                    return False
                if integer and self.run.whole(value) is None:
                    return False
                if relation and self.run.sign(value) not in HOLDS[relation]:
                    return False
            return all(
                holds(self.run, frame.value, test)
                for test in (*self.assumptions, *more)
                if free(test) <= point.keys() and (not name or name in free(test))
            )
        return False

    def spell(self, name: str, tree: Node, imaginary: Node = ZERO) -> Node:
        """A complex variable's value is always written a + b*I."""
        if name not in self.complex_names:
            return tree
        if tree.op == "+" and tree.args[1].op == "*" and tree.args[1].args[1] == IMAGINARY:
            return tree
        if IMAGINARY in walk(tree):
            tree, imaginary = call("re", tree), call("im", tree)
        return tree + imaginary * IMAGINARY

    def _draw(self, name: str, pool: Pool) -> Node:
        _, integer, relation = DOMAINS[self.domains[name]]
        value = self.random.choice([v for v in pool if v.denominator == 1] if integer else pool)
        tree = number(abs(value) if relation in (">", ">=") else value)
        return (
            self.spell(name, tree, number(self.random.choice(pool)))
            if name in self.complex_names
            else tree
        )

    def complete(self, start: Point, pool: Pool) -> Point | None:
        """Draw the other variables one at a time. Where draws fail, solve the assumptions."""
        point = dict(start)
        if (start or not self.domains) and not self.admits(point):
            return None
        names = [name for name in self.domains if name not in point]
        self.random.shuffle(names)
        implied = self.implied if self.implied and self.random.random() < 0.7 else []
        names.sort(key=lambda name: -self.order.get(name, 99) if implied else 0)
        for name in names:
            draws = (self._draw(name, pool) for _ in range(4))
            for value in chain(draws, self._solutions(point, name)):
                if self.admits(point | {name: value}, name, implied):
                    point[name] = value
                    break
            else:
                return None
        return point

    def _solutions(self, point: Point, name: str) -> Iterator[Node]:
        found = list(self.edges(point, name, self.borders, search=True))
        self.random.shuffle(found)
        yield from found
        if DOMAINS[self.domains[name]].integer:
            start = self.random.randint(-10, 100)
            yield from map(number, range(start, start + (12 if point else 100)))

    def edges(self, point: Point, name: str, trees: Iterable[Node], search: bool) -> Iterator[Node]:
        """Values of one variable at the zeros of the trees, then between and beyond them."""
        frame, integer = self.frame(point), DOMAINS[self.domains[name]].integer
        places = set() if DOMAINS[self.domains[name]].relation == "" else {Fraction(0)}
        for tree in trees:
            if name not in free(tree) or not free(tree) <= {name, *point}:
                continue
            slow = any(part.op in BINDERS - {"diff", "subs"} for part in walk(tree))
            for root in zeros(frame, tree, name, _GRID if search and not slow else ()):
                with suppress(Undefined, Unknown):
                    self.run.spend(8)
                    value = frame.value(root)
                    if isinstance(value, list) or abs(value) > 1 << 4000:
                        continue
                    if isinstance(value, acb):
                        real, imaginary = recognise(value.real), recognise(value.imag)
                        if name in self.complex_names and real and imaginary:
                            yield self.spell(name, real, imaginary)
                            for shift in (-1, 1):  # where a branch cut would lie
                                moved = recognise(value.real + shift) or real
                                yield self.spell(name, moved, imaginary)
                        elif name in self.complex_names:
                            yield self.spell(name, substitute(root, point))
                    elif (place := fraction(value)) not in places or not place:
                        places.add(place)
                        near = number(round(place)) if integer else recognise(value)
                        yield self.spell(name, near or substitute(root, point))
        ordered = sorted(places)
        if integer:
            around = [floor(place) + step for step in (1, -1, 0, 2, -2) for place in ordered]
            yield from map(number, dict.fromkeys(around))
        elif ordered:
            for low, high in pairwise([ordered[0] - 2, *ordered, ordered[-1] + 2]):
                yield self.spell(name, number(between(low, high)))

    def drawn(self, pool: Pool) -> Iterator[Point | None]:
        while True:
            yield self.complete({}, pool)

    def plain(self) -> Iterator[Point | None]:
        """Small numbers, which make the best witnesses. Equal variables take every other turn."""
        for n in count():
            if n < len(PLAIN):
                even = {name: self.spell(name, number(PLAIN[n])) for name in self.domains}
                yield even if self.admits(even) else None
            if len(self.domains) > 1 or self.assumptions or self.complex_names or n >= len(PLAIN):
                yield self.complete({}, PLAIN[: 3 + n])

    def move(self, point: Point, name: str, value: Node) -> Point | None:
        """Change one variable, and the others only if the assumptions demand it."""
        moved = point | {name: self.spell(name, value)}
        if self.admits(moved, name):
            return moved
        return self.complete({name: moved[name]}, PLAIN) if len(point) > 1 else None


def _eliminate(assumptions: Sequence[Node]) -> tuple[dict[str, int], list[Node]]:
    """Solve equations for variables that are linear in them: their order, and what is left."""
    gaps = [a - b for t in assumptions if t.op == "chain" for r, a, b in links(t) if r == "=="]
    order: dict[str, int] = {}
    implied: list[Node] = []
    for _ in gaps[1:5]:
        for gap, name in [(each, name) for each in gaps for name in sorted(free(each))]:
            with suppress(Unknown):
                if name not in free(slope := derivative(gap, name)):
                    solved = {name: -substitute(gap, {name: ZERO}) / slope}
                    gaps = [substitute(other, solved) for other in gaps if other != gap]
                    implied += [Node("chain", (other, ZERO), "==") for other in gaps]
                    order[name] = len(order)
                    break
    return order, implied


def between(low: Fraction, high: Fraction) -> Fraction:
    """The simplest fraction strictly between two others."""
    if low < 0 < high:
        return Fraction(0)
    if high <= 0:
        return -between(-high, -low)
    middle, slack = (low + high) / 2, (high - low) / 2
    if floor(low) + 1 < high:
        return Fraction(floor(low) + 1)
    nearby = (middle.limit_denominator(2 ** (n + n * n // 8)) for n in count(1))
    return next(near for near in nearby if abs(near - middle) < slack)


def marks(*roots: Node) -> list[Node]:
    """Trees in the free variables at whose zeros something may change, the likeliest first."""
    found = [
        call("det", mark) if (s := matrix_shape(mark)) and s[0] == s[1] else mark
        for mark in critical(*roots)
    ]
    for binder in (part for part in walk(*roots) if part.op in BINDERS):
        body, bound, *outside = binder.args
        ends = [end for end in outside if not infinity_sign(end)]
        found += [substitute(m, {bound.text: end}) for m in critical(body) for end in ends]
        found += [a - b for a, b in pairwise(ends)]
        if binder.op not in ("diff", "subs"):  # a rate, a ratio or an exponent decides convergence
            varying = (part for part in walk(body) if bound.text in free(part))
            for arg in (arg for part in varying for arg in part.args if part.op != "Piecewise"):
                if free(arg) and bound.text not in free(arg):
                    found += [arg, arg - ONE, arg + ONE]
    found += [part for part in walk(*roots) if part.op in ("+", "-") and free(part)]
    return [mark for mark in dict.fromkeys(found) if not matrix_shape(mark)]


def nearby(*roots: Node) -> list[Fraction]:
    """The numbers that are written, and their neighbours."""
    texts = islice((part.text for part in walk(*roots) if part.op == "num"), 30)
    sizes = sorted({fraction(written(text)) for text in texts}, reverse=True)
    return [way * v + step for v in sizes for way in (1, -1) for step in (0, 1, -1)]
