"""Estimate where a sequence goes. The radius of a result is a careful guess, and no bound."""

from collections.abc import Callable, Iterator
from itertools import accumulate, islice, pairwise

from flint import acb, arb

from porism.claims.numeric.numbers import Undefined, Unknown, Value, sign, size, widen


class BadTerm(Undefined):
    """A term has no value, which unlike divergence is certain."""


def series(terms: Iterator[Value], digits: int) -> Value:
    seen: list[Value] = []
    tolerance = arb(10) ** -digits
    for length in (48, 96, 192, 384, 768, 1536, 3072):
        try:
            seen += islice(terms, length - len(seen))
        except Undefined as fault:
            raise BadTerm(fault.reason) from None
        sums = list(accumulate(seen))
        scale = sum(map(size, seen))
        early, late = (max(map(size, seen[length // n : 2 * length // n])) for n in (4, 2))
        tail = max(map(size, seen[-12:])) * length
        if tail < tolerance * scale / 1000 or (length > 300 and not scale > 0):
            return widen(sums[-1], tail + scale * tolerance / 1000)
        if late < early * 0.9:
            counts = range(length // 2, length + 1, length // 24)
            doubling = [sums[(length >> j) - 1] for j in range(9, -1, -1) if length % (2 << j) == 0]
            for guess, other in (
                _richardson(list(counts), [sums[n - 1] for n in counts]),
                _wynn(sums[-31:]),
                _wynn(doubling) if _shrinks(doubling) else (sums[-1], sums[0] + scale),
            ):
                if size(guess - other) < tolerance * scale * (100 if length > 3000 else 1):
                    return widen(guess, 100 * size(guess - other) + tolerance * scale / 1000)
    if way := _escapes([sums[(length >> j) - 1] for j in (3, 2, 1, 0)]):
        raise Undefined("the series diverges", way)
    if late > early * 0.99:
        raise Undefined("the series diverges")
    raise Unknown("a series converges too slowly")


def quickly(at: Callable[[int], Value], digits: int) -> Value:
    """The limit of a function that is cheap to evaluate very far out."""
    values: list[Value] = []
    for j in range(1, 9):
        try:
            value = at(10**2**j + j % 2)  # odd and even in turn
        except Unknown:
            if len(values) < 3 and j > 2:
                raise
            continue
        if value.rad() > arb(10) ** -60 * (1 + size(value)):
            break
        values.append(value)
    if len(values) < 3:
        raise Unknown("a limit can't be approached")
    step = size(values[-1] - values[-2])
    if sign(values[-1] - values[-2]) is None:
        return values[-1]
    if step <= arb(10) ** -digits * max(size(values[-1]), size(values[-3] - values[-2])):
        return widen(values[-1], 10 * step)
    return _settle(values, 3)


def slowly(at: Callable[[int], Value], digits: int) -> Value:
    """The limit of a function whose cost grows with its argument."""
    counts = list(range(12, 52, 3))
    values = [at(n) for n in counts]
    guess, other = _richardson(counts, values)
    scale = max(map(size, values))
    if size(guess - other) <= arb(10) ** -digits * scale:
        return widen(guess, 100 * size(guess - other) + arb(10) ** -digits * scale)
    return _settle([at(2**j) for j in range(2, 11)], 5)


def _settle(values: list[Value], digits: int) -> Value:
    if way := _escapes(values[-4:]):
        raise Undefined("it grows without bound", way)
    steps = [size(b - a) for a, b in pairwise(values)]
    if steps[-1] <= arb(10) ** -digits * max(steps):
        return widen(values[-1], 10 * steps[-1])
    if not _shrinks(values):
        raise Undefined("it oscillates")
    guess, other = _wynn(values)
    if size(guess - other) < arb(10) ** -digits * max(map(size, values)):
        return widen(guess, 10 * size(guess - other) + steps[-1] * arb(10) ** -digits)
    raise Unknown("a limit is approached too slowly")


def _shrinks(values: list[Value]) -> bool:
    steps = [size(b - a) for a, b in pairwise(values[-4:])]
    return all(later < 0.98 * earlier for earlier, later in pairwise(steps))


def _escapes(values: list[Value]) -> int:
    """The sign of a run whose steps keep one direction and don't shrink, or else 0."""
    steps = [b - a for a, b in pairwise(values)]
    if any(isinstance(step, acb) for step in steps) or len({sign(step) for step in steps}) > 1:
        return 0
    steady = all(size(later) >= 0.98 * size(earlier) for earlier, later in pairwise(steps))
    return (sign(steps[0]) or 0) if steady else 0


def _richardson(counts: list[int], values: list[Value]) -> tuple[Value, Value]:
    """The last two estimates, if the error is a power series in 1/n."""
    row, before = [value.mid() for value in values], values[-1]
    for gap in range(1, len(counts)):
        before = row[-1]
        row = [
            (counts[i + gap] * b - counts[i] * a) / (counts[i + gap] - counts[i])
            for i, (a, b) in enumerate(pairwise(row))
        ]
    return row[0].mid(), before


def _wynn(values: list[Value]) -> tuple[Value, Value]:
    """The last two estimates, if the error is a sum of geometric sequences."""
    values = [v for v, after in pairwise([*values, None]) if after is None or sign(after - v)]
    below, row = [arb(0)] * len(values), [value.mid() for value in values]
    best = row[-1], row[max(-2, -len(row))]
    for column in range(1, len(values) - 1):
        steps = [b - a for a, b in pairwise(row)]
        if any(size(step) <= arb(10) ** -50 * size(row[-1]) for step in steps):
            break
        below, row = row, [(below[i + 1] + 1 / step).mid() for i, step in enumerate(steps)]
        best = (row[-1], row[-2]) if column % 2 == 0 else best
    return best
