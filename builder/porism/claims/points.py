"""The points at which a claim is evaluated: plain ones first, then those where claims break."""

import random
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain, islice, pairwise, product
from math import prod

from flint import acb, arb, fmpq

from porism.claims.language.tree import (
    BINDERS,
    HOLDS,
    IMAGINARY,
    ZERO,
    Node,
    critical,
    free,
    number,
    substitute,
    walk,
)
from porism.claims.language.vocabulary import DOMAINS
from porism.claims.numeric.derivative import derivative
from porism.claims.numeric.evaluate import Frame, Run
from porism.claims.numeric.numbers import Undefined, Unknown, Value, ball
from porism.claims.symbolic import exact

Point = dict[str, Node]

_PLAIN = [
    Fraction(text)
    for text in [
        "0",
        "1",
        "-1",
        "2",
        "1/2",
        "-2",
        "3",
        "-1/2",
        "4",
        "5",
        "-3",
        "1/3",
        "3/2",
        "6",
        "7",
        "10",
        "1/4",
        "-10",
    ]
]
_EXTREME = [
    way * Fraction(10) ** n for n in (2, -2, 3, -3, 6, -6, 12, -12, 40, -40) for way in (1, -1)
]


class Space:
    """The points that lie in the domains and meet the assumptions."""

    def __init__(self, domains: Mapping[str, str], assumptions: Sequence[Node]) -> None:
        self.domains, self.assumptions = domains, assumptions
        self.random = random.Random(0)
        self.found: list[Point] = []  # for assumptions that few points meet

    def admits(self, point: Point) -> bool:
        """Certainly so. A point may lack variables; only the assumptions that it covers count."""
        return self._meets(point) is True

    def excludes(self, point: Point) -> bool:
        return self._meets(point) is False

    def _meets(self, point: Point) -> bool | None:
        run = Run(vanishes=exact.vanishes, rigorous=True, fuel=20_000)
        try:
            frame = Frame(run, point)
            for name, tree in point.items():
                _, integer, relation = DOMAINS[self.domains[name]]
                if self.domains[name] != "complex" and isinstance(frame.values[name], acb):
                    return False
                if integer and frame.whole(tree) is None:
                    return False
                if relation and frame.sign(tree) not in HOLDS[relation]:
                    return False
            met = all(frame.holds(test) for test in self.assumptions if free(test) <= point.keys())
        except Undefined:
            met = False
        except Unknown:
            return None
        return None if run.estimated else met

    def _draw(self, name: str, pool: Sequence[Fraction] | None) -> Node:
        _, integer, relation = DOMAINS[self.domains[name]]
        if pool is None:  # in general position, and mild enough for any quadrature
            value = (
                Fraction(self.random.randint(1, 9))
                if integer
                else Fraction(self.random.randint(3, 27), self.random.choice((11, 13)))
            )
            value *= self.random.choice((1, 1, -1))
        else:
            value = self.random.choice(
                [v for v in pool if v.denominator == 1 or not integer] or _PLAIN[:2]
            )
        tree = number(abs(value) if relation in (">", ">=") else value)
        if self.domains[name] == "complex" and self.random.random() < 0.8:
            turn = self.random.choice(pool or _PLAIN[1:12])
            return tree + number(turn) * IMAGINARY if value else number(turn) * IMAGINARY
        return tree

    def complete(self, start: Point, pool: Sequence[Fraction] | None = None) -> Point | None:
        """Draw the other variables one at a time. Where draws fail, solve the assumptions."""
        point = dict(start)
        if not self.admits(point):
            return None
        names = [name for name in self.domains if name not in point]
        self.random.shuffle(names)
        for name in names:
            draws = (self._draw(name, pool) for _ in range(6))
            for value in chain(
                draws,
                self._edges(name, point, [t for t in self.assumptions if name in free(t)], True),
            ):
                if self.admits(point | {name: value}):
                    point[name] = value
                    break
            else:
                return None
        return {name: point[name] for name in self.domains}

    def _edges(
        self, name: str, point: Point, tests: Sequence[Node], mixed: bool = False
    ) -> Iterator[Node]:
        """Values at, between and beyond the zeros of the tests' subexpressions."""
        others = {key: value for key, value in point.items() if key != name}
        marks = [substitute(mark, others) for mark in critical(*tests) if name in free(mark)]
        found = [root for mark in marks if free(mark) == {name} for root in exact.zeros(mark, name)]
        sizes = {Fraction(0)}
        for root in found:
            with suppress(Undefined, Unknown):
                value = Frame(Run(), {}).value(root)
                exactly = isinstance(value, fmpq)
                sizes.add(
                    Fraction(str(value))
                    if exactly
                    else Fraction(ball(value).mid().str(40, radius=False))
                )
        marks_in_order = sorted(sizes)
        ends = [marks_in_order[0] - 2, *marks_in_order, marks_in_order[-1] + 2]
        share = Fraction(self.random.randint(2, 9), 11) if mixed else Fraction(1, 2)
        between = [_simplest(a + (b - a) * share, (b - a) / 12) for a, b in pairwise(ends)]
        if DOMAINS[self.domains[name]].integer:
            between = [Fraction(v // 1 + step) for v in (*between, *sizes) for step in (0, 1, -1)]
            between += (
                [Fraction(v // 1 + step) for v in sizes for step in range(2, 30)] if mixed else []
            )
        if mixed:
            self.random.shuffle(between)
        yield from (*map(number, between), *found) if mixed else (*found, *map(number, between))

    def generic(self, tries: int) -> Iterator[Point]:
        return _distinct(self.complete({}) for _ in range(tries))

    def plain(self, count: int) -> Iterator[Point]:
        """Small numbers, which make the best witnesses: equal variables and boundaries first."""
        even = ({name: number(value) for name in self.domains} for value in _PLAIN[: count // 2])
        drawn = (
            self.complete({}, _PLAIN[: 4 + n])
            for n in range(count // 2 * (len(self.domains) > 1 or bool(self.assumptions)))
        )
        return _distinct(chain((point for point in even if self.admits(point)), drawn))

    def awkward(self, goals: Sequence[Node], starts: Sequence[Point]) -> Iterator[Point]:
        return _distinct(self._awkward(goals, starts))

    def _awkward(self, goals: Sequence[Node], starts: Sequence[Point]) -> Iterator[Point | None]:
        yield from self.plain(36)
        for start in starts:
            yield from (self.complete(start, pool) for pool in (_PLAIN[:5], _PLAIN, None, None))
        bases = [*islice(self.plain(8), 2), *islice(self.generic(8), 2)]
        for base, name in product(bases, self.domains):
            for value in islice(self._edges(name, base, [*goals, *self.assumptions]), 40):
                yield (
                    base | {name: value}
                    if self.admits(base | {name: value})
                    else self.complete({name: value}, _PLAIN)
                )
        for base, goal in product(bases[1:3], (g for g in goals if g.op not in ("==", "!="))):
            yield from self._downhill(goal, base)
        written = [
            Fraction(part.text) for part in walk(*goals, *self.assumptions) if part.op == "num"
        ]
        nearby = [way * v + step for v in written for way in (1, -1) for step in (0, 1, -1)]
        counting = [Fraction(n) for n in range(-12, 130)]
        for base, name in product(bases[1:3], self.domains):
            integer = DOMAINS[self.domains[name]].integer
            steps = (
                sorted(counting, key=abs)
                if integer
                else [n / 8 + Fraction(1, 80) for n in counting[:60]]
            )
            moved = (base | {name: number(size)} for size in (*nearby[:60], *steps, *_EXTREME))
            yield from filter(self.admits, moved)
        for pool in (_PLAIN, None, _PLAIN + _EXTREME, counting, _PLAIN + nearby) * 40:
            yield self.complete({}, pool)

    def _downhill(self, goal: Node, point: Point) -> Iterator[Point]:
        """Walk towards the place where an inequality is tightest, one variable at a time."""
        left, right = goal.args[:: 1 if ">" in goal.op else -1]
        if any(part.op in BINDERS for part in walk(goal)):
            return

        def slack(at: Point) -> Value:
            with suppress(Undefined, Unknown):
                if self.admits(at):
                    return ball(Frame(Run(), at).value(left - right)).mid()
            return arb("inf")

        names = [name for name in self.domains if self.domains[name] != "complex"]
        for name in names * 2:
            with suppress(Unknown):
                flat = Node("==", (derivative(left - right, name), ZERO))
                moves = (point | {name: v} for v in islice(self._edges(name, point, [flat]), 20))
                point = min([point, *moves], key=slack)
                yield point
        best = slack(point)
        for step in (Fraction(3, 2) ** n for n in range(12, -24, -1)):
            step = Fraction(round(step)) if step > 1 else Fraction(1, round(1 / step))
            for name, way in product(names * 2, (step, -step)):
                if point[name].op == "num":
                    moved = point | {
                        name: number(_simplest(Fraction(point[name].text) + way, step / 8))
                    }
                    if (value := slack(moved)) < best:
                        best, point = value, moved
                        yield point

    def everything(self, most: int) -> list[Point] | None:
        """All the points, if the assumptions bound every variable to a short run of integers."""
        if not all(DOMAINS[domain].integer for domain in self.domains.values()):
            return None
        ranges = exact.integer_ranges(self.domains, self.assumptions)
        if ranges is None or prod(max(0, r.stop - r.start) for r in ranges) > most:
            return None
        return [
            dict(zip(self.domains, map(number, values), strict=True)) for values in product(*ranges)
        ]


def _simplest(value: Fraction, slack: Fraction) -> Fraction:
    return next(
        near for n in range(4000) if abs((near := value.limit_denominator(2**n)) - value) <= slack
    )


def _distinct(points: Iterator[Point | None]) -> Iterator[Point]:
    seen = set()
    for point in points:
        if point is not None and (key := tuple(point.values())) not in seen:
            seen.add(key)
            yield point
