"""Estimate limits, series and integrals of plain functions. A radius here is a careful guess."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, count, islice, pairwise

from flint import acb, arb

from porism.claims.numeric.numbers import Undefined, Unknown, Value, sign, size, widen

Function = Callable[[Value], Value]


def settle(values: Sequence[Value]) -> Value:
    """Where values are going that were taken ever further out."""
    if len(values) < 4:
        raise Unknown("a limit can't be approached")
    steps = [b - a for a, b in pairwise(values)]
    before, last = map(size, steps[-2:])
    noise = 2 * sum(value.rad() for value in values[-3:])
    if last <= before / 2 + noise and before <= 1e-6 * max(map(size, values)) + noise:
        return widen(values[-1], 10 * last + noise)
    ways = [None if isinstance(step, acb) else sign(step) for step in steps]
    if set(ways[-4:]) in ({1}, {-1}):
        if all(size(b) >= 0.98 * size(a) for a, b in pairwise(steps[-3:])):
            raise Undefined("it grows without bound", ways[-1] or 0)
    elif max(before, last) > max(map(size, steps)) / 10 and (
        sum(a != b or a is None for a, b in pairwise(ways)) > 1  # one turn is only a hump
    ):
        raise Undefined("it oscillates")
    raise Unknown("a limit is approached too slowly")


def extrapolate(counts: Sequence[int], values: Sequence[Value], tolerance: Value) -> Value:
    """The limit of a sequence that can't be followed far, or None."""
    steps = [size(b - a) for a, b in pairwise(values[-4:])]
    if all(later <= 0.98 * earlier + tolerance / 1000 for earlier, later in pairwise(steps)):
        for guess, other in (_richardson(counts, values), _wynn(values)):
            if size(guess - other) <= tolerance:
                return widen(guess, 30 * size(guess - other) + tolerance / 10)
    return None


def _richardson(counts: Sequence[int], values: Sequence[Value]) -> tuple[Value, Value]:
    """The last two estimates, if the error is a power series in 1/n."""
    row, before = [value.mid() for value in values], values[-1]
    for gap in range(1, len(counts)):
        before = row[-1]
        row = [
            (counts[i + gap] * b - counts[i] * a) / (counts[i + gap] - counts[i])
            for i, (a, b) in enumerate(pairwise(row))
        ]
    return row[0].mid(), before


def _wynn(values: Sequence[Value]) -> tuple[Value, Value]:
    """The last two estimates, if the error is a sum of geometric sequences."""
    below, row = [arb(0)] * len(values), [value.mid() for value in values]
    best = row[-1], row[-2]
    for column in range(1, len(values) - 1):
        steps = [b - a for a, b in pairwise(row)]
        if any(size(step) <= 1e-50 * size(row[-1]) for step in steps):
            break
        below, row = row, [(below[i + 1] + 1 / step).mid() for i, step in enumerate(steps)]
        best = (row[-1], row[-2]) if column % 2 == 0 else best
    return best


def series(terms: Iterator[Value], digits: int, lengths: Sequence[int]) -> Value:
    """The sum, from the least of these numbers of terms that is enough."""
    seen: list[Value] = []
    for length in lengths:
        seen += islice(terms, length - len(seen))
        sums, sizes = list(accumulate(seen)), list(map(size, seen))
        tolerance = sum(sizes) * arb(10) ** -digits
        if (tail := max(sizes[-12:]) * length) <= tolerance / 1000:
            return widen(sums[-1], tail + tolerance / 1000)
        if max(sizes[length // 2 :]) < 0.95 * max(sizes[length // 4 : length // 2]):
            even = range(length // 2, length + 1, length // 24)
            doubling = [length >> j for j in range(9, -1, -1) if length % (2 << j) == 0]
            for counts in (even, doubling):
                found = extrapolate(counts, [sums[n - 1] for n in counts], tolerance)
                if found is not None:
                    return found
            guess, other = _wynn([b for a, b in pairwise(sums[-25:]) if sign(b - a)] or sums[-2:])
            if size(guess - other) <= tolerance / 1000:
                return widen(guess, tolerance)
    raise Unknown("a series converges too slowly")


def gauss(f: Function, a: Value, b: Value, order: int) -> Value:
    nodes = (arb.legendre_p_root(order, k, weight=True) for k in range(order))
    return sum(weight * f(a + (b - a) * (1 + x) / 2) for x, weight in nodes) * (b - a) / 2


def waves(f: Function, start: Value, step: Value) -> Value:
    """The integral from `start` to infinity, as a series of half waves of this signed length."""
    first = quadrature(f, min(start, start + step).mid(), max(start, start + step).mid(), 9)
    halves = (gauss(f, start + step * n, start + step * (n + 1), 12) for n in count(1))
    return widen(first + step.sgn() * series(halves, 7, (48, 96)), size(first) * 1e-7)


def place(a: Value, b: Value, t: float) -> tuple[Value, Value]:
    """A point of (a, b), and its speed, as t runs over the line. One end may be infinite."""
    sinh, cosh = arb(t).sinh_cosh()
    if a.is_finite() and b.is_finite():
        far = (3 * sinh).exp()
        x = a + (b - a) * far / (1 + far) if t < 0 else b - (b - a) / (1 + far)
        return x.mid(), (b - a) * 3 * cosh * far / (1 + far) ** 2
    far = (sinh if b.is_finite() else -sinh).exp() ** -1.5
    return (a + far if a.is_finite() else b - far).mid(), 1.5 * far * cosh


def quadrature(f: Function, a: Value, b: Value, digits: int, levels: int = 6) -> Value:
    """The double-exponential rule, which allows singular and infinite ends."""
    tolerance = arb(10) ** -digits

    def term(t: float) -> Value:
        x, speed = place(a, b, t)
        with suppress(Undefined):
            if min(x - a, b - x) > size(x) * 1e-70:
                return f(x) * speed
        raise Unknown("an integrand has no value at a point")

    terms = {0.0: term(0.0)}
    peak, edge = size(terms[0.0]), arb(0)
    for way in (0.5, -0.5):  # walk out until the terms no longer matter
        last = peak
        with suppress(Unknown):
            for n in range(1, 17):
                value = term(way * n)
                if value.rad() > 1e-3 * max(peak, size(value), arb(1e-60)):
                    break
                terms[way * n], last, peak = value, size(value), max(peak, size(value))
                if n > 4 and last <= tolerance * peak / 100:
                    break
        if last > 1e-7 * peak:
            raise Unknown("an integral converges too slowly")
        edge += last
    low, high, step = min(terms), max(terms), 0.5
    total: Value = sum(terms.values()) * step
    scale = sum(map(size, terms.values())) * step
    for level in range(levels):
        step /= 2
        more = [term(low + step * n) for n in range(1, round((high - low) / step), 2)]
        before, total = total, total / 2 + step * sum(more)
        scale = scale / 2 + step * sum(map(size, more))
        # Each level doubles the digits, so the change is far larger than the error left.
        if level and size(total - before) <= tolerance * 100 * scale + total.rad():
            return widen(total, 2 * size(total - before) + 10 * edge + tolerance * scale)
    raise Unknown("an integral converges too slowly")
