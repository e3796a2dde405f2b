"""Look for points that meet a claim's assumptions, and for one at which the claim fails."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain, islice, product
from typing import Literal, NamedTuple

from flint import ctx

from porism.claims.language.tree import HOLDS, Node, free, infinity_sign, number, walk
from porism.claims.numeric.derivative import derivative
from porism.claims.numeric.numbers import (
    PRECISION,
    Run,
    Spent,
    Undefined,
    Unknown,
    Value,
    ball,
    fraction,
    show,
    size,
)
from porism.claims.numeric.points import FAR, GENERIC, PLAIN, Point, Space, between, marks, nearby
from porism.claims.numeric.relations import Comparison, compare, holds, links
from porism.claims.values import Task

__all__ = ["Finding", "Point", "examples", "hunt", "simplest"]

# Work is counted in operations, of a few microseconds each.
QUICK, QUICK_CALCULUS, THOROUGH = 2_000, 14_000, 200_000
MAX_DOUBTS = 6
# A fault here, or in FLINT, must cost no more than the point that met it.
_FAULTS: tuple[type[Exception], ...] = (Exception,)
_FAR = frozenset(map(number, FAR))
_END: Point = {}

Result = Literal["agrees", "fails", "doubtful", "unknown"]
_Seen = Result | Literal["suspect"]


class Finding(NamedTuple):
    point: Point
    result: Result
    certain: bool  # there was no estimate, and the point certainly meets the assumptions
    note: str  # what was seen, or why nothing was
    suspect: bool = False  # for unknown: an estimate disagrees, but is too shaky to veto a pass


def examples(task: Task) -> Iterator[Point]:
    """Points that meet the assumptions as far as balls can tell, certain and simple ones first."""
    search = _Search(task, THOROUGH // 4)
    unsure = []
    for point in search.guarded(islice(_mixed(search.space.plain(), search.any()), 200)):
        if search.is_certain(point):
            yield search.whole(point)
        else:
            unsure.append(search.whole(point))
    yield from sorted(unsure, key=_cost)


def hunt(task: Task, thorough: bool, starts: Sequence[Point] = ()) -> Iterator[Finding]:
    """What is seen at each point tried. `starts` are partial points to try first."""
    search = _Search(task, THOROUGH)
    allowed = THOROUGH if thorough else QUICK_CALCULUS if search.costly else QUICK
    allowed += 1000 * len(starts)
    agreed, doubts = False, 0
    for point in search.guarded(search.points(thorough, starts)):
        finding = search.look(point, finely=thorough and not point)[0]
        doubts += finding.result == "doubtful"
        if finding.result != "doubtful" or doubts <= MAX_DOUBTS:
            yield finding
        if not agreed and finding.result in ("agrees", "fails"):
            # A pass needs one point that agrees, so until then the quick hunt may overspend.
            agreed = True
            search.run.fuel -= THOROUGH - allowed


def simplest(task: Task, finding: Finding) -> list[Point]:
    """Up to three better witnesses, best first, and then the finding's own."""
    search = _Search(task, THOROUGH // 8)
    start = {name: finding.point[name] for name in search.space.domains}
    scores: dict[tuple[Node, ...], tuple[float, Point]] = {}

    def score(point: Point) -> float:
        seen, gap = search.look(point)
        if seen.result != "fails" and (seen.result, seen.suspect) != (
            finding.result,
            finding.suspect,
        ):
            return float("inf")
        faint = gap is not None and size(gap) < 1e-3
        return _cost(point) + 10 * faint + 3 * (seen.result != "fails")

    def candidates() -> Iterator[Point | None]:
        scores[()] = score(start), start
        small = sorted(PLAIN, key=lambda value: _cost({"": number(value)}))
        width = int(400 ** (1 / max(len(start), 1)))
        for name in [*start] * 2:  # simplify one variable at a time
            for value in (*small, *search.roundings(start, name)):
                point = min(scores.values(), key=lambda pair: pair[0])[1]
                yield point | {name: search.space.spell(name, number(value))}
        choices = [[search.space.spell(name, number(v)) for v in small[:width]] for name in start]
        grid = (dict(zip(start, values, strict=True)) for values in product(*choices))
        yield from sorted(grid, key=_cost)

    for point in search.guarded(candidates()):
        if _cost(point) < min(value for value, _ in scores.values()):
            with suppress(*_FAULTS), ctx.workprec(PRECISION):
                if search.space.admits(point) and (value := score(point)) < scores[()][0]:
                    scores[tuple(point.values())] = value, point
    better = sorted((pair for key, pair in scores.items() if key), key=lambda pair: pair[0])
    return [*(finding.point | point for _, point in better[:3]), finding.point]


def _cost(point: Point) -> float:
    """How hard a point is to read."""
    total = 0.0
    for part in (part for tree in point.values() for part in walk(tree)):
        if part.op != "num":
            total += 2
            continue
        p, q = Fraction(part.text).as_integer_ratio()
        total += min(abs(p), 6 + abs(p).bit_length()) + (p < 0) / 4
        total += 0 if q == 1 else 2 + min(q, 6 + q.bit_length())
    return total


def _mixed(*streams: Iterator[Point | None]) -> Iterator[Point | None]:
    """One from each stream in turn."""
    while streams:
        for stream in streams:
            try:
                yield next(stream)
            except StopIteration:
                streams = tuple(other for other in streams if other is not stream)


class _Search:
    """One claim's points, without the variables that it can't depend on."""

    def __init__(self, task: Task, fuel: int) -> None:
        self.task, self.run = task, Run(fuel)
        names = free(task.claim).union(*map(free, task.assumptions))
        self.space = Space(
            {k: v for k, v in task.domains if k in names}, task.assumptions, self.run
        )
        self.aside = Space({k: v for k, v in task.domains if k not in names}, task.aside, self.run)
        self.rest: Point = {}  # values for the other variables, found once
        self.rest_certain = True
        self.costly = any(
            part.op in ("integrate", "limit")
            or (part.op in ("summation", "product") and any(map(infinity_sign, part.args)))
            for part in walk(task.claim, *task.assumptions)
        )

    def guarded(self, points: Iterator[Point | None]) -> Iterator[Point]:
        """Each new point, until the work is spent. The caller's precision is left as it was."""
        seen: set[object] = set()
        with suppress(*_FAULTS):
            with ctx.workprec(PRECISION):
                tries = _mixed(self.aside.plain(), self.aside.drawn(GENERIC))
                self.rest = next(point for point in tries if point is not None)
                self.aside.admits(self.rest)
                self.rest_certain = not (self.run.snapped or self.run.estimated)
            while self.space.domains or not seen:
                with ctx.workprec(PRECISION):
                    self.run.spend(3)
                    point = next(points, _END)
                if point is _END:
                    return
                if point is not None and (key := frozenset(point.items())) not in seen:
                    seen.add(key)
                    yield point

    def whole(self, point: Point) -> Point:
        return {name: point.get(name) or self.rest[name] for name, _ in self.task.domains}

    def is_certain(self, point: Point) -> bool:
        with suppress(*_FAULTS), ctx.workprec(PRECISION):
            met = self.space.admits(point)
            return met and self.rest_certain and not (self.run.snapped or self.run.estimated)
        return False

    def look(self, point: Point, finely: bool = False) -> tuple[Finding, Value]:
        """The finding, and the gap between the sides if they differ."""
        run, fuel = self.run, self.run.fuel
        run.fuel = share = fuel // 2 if point else fuel  # one hard point must not take it all
        result: _Seen = "unknown"
        note, gap = "it takes too many operations", None
        with suppress(*_FAULTS):
            with ctx.workprec(PRECISION):
                result, note, gap = self._judge(point)
            if run.estimated:
                if finely and result == "agrees":
                    with suppress(Spent), ctx.workprec(PRECISION):
                        run.digits = 36
                        if (finer := self._judge(point))[0] == "fails":
                            result, note, gap = finer
                    run.estimated = True
            elif result in ("doubtful", "unknown") or (result == "agrees" and not point):
                run.spend(2 * (share - run.fuel))
                with ctx.workprec(8 * PRECISION):
                    result, note, gap = self._judge(point)
        run.fuel = fuel - share + max(run.fuel, 0)
        if result == "doubtful" and not _FAR.isdisjoint(point.values()):
            result, note = "unknown", "a value is too small to tell from zero"
        if result == "suspect":
            return Finding(self.whole(point), "unknown", False, note, suspect=True), gap
        certain = result in ("agrees", "fails") and not (run.snapped or run.estimated)
        return Finding(self.whole(point), result, certain, note), gap

    def _judge(self, point: Point) -> tuple[_Seen, str, Value]:
        run, frame = self.run, self.space.frame(point)
        run.snapped = not self.rest_certain
        result: _Seen = "agrees"
        note, gap = "", None
        try:
            if not all(holds(run, frame.value, test) for test in self.task.assumptions):
                return "unknown", "the point does not meet the assumptions", None
        except Unknown as fault:
            return "unknown", str(fault), None
        for relation, left, right in links(self.task.claim):
            try:
                found = compare(run, frame.value, relation, left, right)
                if found.order in HOLDS[relation]:
                    continue
                run.snapped |= found.close
                seen, gap = _describe(found)
            except Undefined as fault:
                seen = fault.reason
            except Unknown as fault:
                if result == "agrees":
                    result, note = "unknown", str(fault)
                continue
            if run.shaky:
                return "suspect", f"an estimate that may be wrong says that {seen}", None
            if not run.snapped:
                return "fails", seen, gap
            result, note = "doubtful", seen
        return result, note, gap

    def any(self) -> Iterator[Point | None]:
        """Draws of every kind, for assumptions that few points meet."""
        written = nearby(self.task.claim, *self.task.assumptions)
        counting = [Fraction(n) for n in range(-12, 60)]
        pools = (GENERIC, PLAIN + written, GENERIC, counting, PLAIN + FAR[:10])
        return _mixed(*map(self.space.drawn, pools))

    def points(self, thorough: bool, starts: Sequence[Point]) -> Iterator[Point | None]:
        space, claim = self.space, self.task.claim
        for start, pool in product(starts, (PLAIN[:3], PLAIN, GENERIC)):
            given = {k: space.spell(k, v) for k, v in start.items() if k in space.domains}
            yield space.complete(given, pool)
        bases: list[Point] = []
        for source in (islice(space.plain(), 8), islice(space.drawn(GENERIC), 4)):
            for point in islice(filter(lambda point: point is not None, source), 1):
                bases.append(point or {})
                yield point
        if not bases:
            bases.append(next(point for point in self.any() if point is not None))
            yield bases[0]
        bases.reverse()  # at a plain point, too much is zero already
        trees = marks(claim, *self.task.assumptions)
        edges = self._edges(bases, trees, search=False)
        others = chain(nearby(claim, *self.task.assumptions)[:12], FAR[:8])
        moves = self._moves(bases[0], others)
        yield from _mixed(islice(space.plain(), 24), edges, edges, islice(self.any(), 3), moves)
        if not thorough:
            yield from islice(self.any(), 20)
            return
        gaps = [a - b for relation, a, b in links(claim) if relation != "=="]
        counting = sorted((Fraction(n) for n in range(-40, 1100)), key=abs)
        grid = (n / 8 + Fraction(1, 80) for n in counting[:160])
        yield from _mixed(
            self._edges(bases, trees, search=True),
            self._moves(bases[0], chain(nearby(claim, *self.task.assumptions), FAR, grid)),
            self._moves(bases[0], counting),
            self._wander(bases, trees),
            self._downhill(bases, gaps),
            islice(space.plain(), 600),
            islice(self.any(), 600),
        )

    def _edges(self, bases: list[Point], trees: list[Node], search: bool) -> Iterator[Point | None]:
        def along(base: Point, name: str) -> Iterator[Point | None]:
            for value in self.space.edges(base, name, trees, search):
                yield self.space.move(base, name, value)

        for base in bases:
            yield from _mixed(*(along(base, name) for name in base))

    def _moves(self, base: Point, values: Iterable[Fraction]) -> Iterator[Point | None]:
        for value, name in product(values, base):
            yield self.space.move(base, name, number(value))

    def _wander(self, bases: list[Point], trees: list[Node]) -> Iterator[Point | None]:
        """Go from zero to zero, in the hope of making several parts vanish at once."""
        space, point = self.space, bases[0]
        for _ in range(200 if trees and len(point) > 1 else 0):
            name, tree = space.random.choice(list(point)), space.random.choice(trees)
            values = list(islice(space.edges(point, name, [tree], search=False), 2))
            moved = space.move(point, name, space.random.choice(values)) if values else None
            yield moved
            yield moved and space.complete({name: moved[name]}, PLAIN[:7])
            point = moved if moved and _cost(moved) < 150 else point

    def _downhill(self, bases: list[Point], gaps: list[Node]) -> Iterator[Point | None]:
        """Go to where an inequality is tightest, one variable at a time."""

        def slack(point: Point, gap: Node) -> Value:
            with suppress(Undefined, Unknown):
                if not isinstance(value := self.space.frame(point).value(gap), list):
                    return size(value)
            return ball(float("inf"))

        for point, gap in product(bases, [] if self.costly else gaps):
            for name in [*point] * min(len(point), 3):
                with suppress(Unknown):
                    slope, start = derivative(gap, name), point
                    for value in self.space.edges(start, name, [slope], search=True):
                        yield (moved := self.space.move(start, name, value))
                        if moved and _cost(moved) < 400 and slack(moved, gap) < slack(point, gap):
                            point = moved

    def roundings(self, point: Point, name: str) -> Iterator[Fraction]:
        """Ever closer simple fractions near a variable's value."""
        with suppress(Undefined, Unknown):
            value = fraction(ball(self.space.frame(point).value(point[name])).real)
            digits = int(value).bit_length() * 3 // 10
            for power, lead in product(range(max(1, digits - 40), digits + 2), (1, 2, 5)):
                yield Fraction(lead * 10**power * (1 if value > 0 else -1))
            for slack in (Fraction(4) ** -n for n in range(-3, 24)):
                yield between(value - slack, value + slack)


def _describe(found: Comparison) -> tuple[str, Value]:
    """The words for two sides, and their gap relative to their size."""
    left, right = (side if isinstance(side, str) else show(side) for side in found[1:3])
    note = f"the left side is {left} and the right side is {right}"
    if isinstance(found.left, str) or isinstance(found.right, str) or not found.order:
        return note, None
    gap = ball(found.left - found.right)
    relative = size(gap) / (size(found.left) + size(found.right))
    return note + (f", a difference of {show(gap, 3)}" if relative < 1e-6 else ""), relative
