"""Estimate limits and integrals of plain functions. A radius here is a careful guess."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise

from flint import arb

from porism.claims.numeric.numbers import Undefined, Unknown, Value, sign, size, widen


def settle(values: Sequence[Value]) -> Value:
    """Where values are going that were taken ever further out. It may be an infinity."""
    steps = [b - a for a, b in pairwise(values[-4:])]
    before, last = map(size, steps[-2:])
    noise = 2 * sum(value.rad() for value in values[-3:])
    if last <= before / 2 + noise and before <= 1e-6 * max(map(size, values)) + noise:
        return widen(values[-1], 10 * last + noise)
    if last >= 0.98 * before and {sign(step.real) for step in steps} in ({1}, {-1}):
        return steps[-1].real.sgn() * arb("inf")
    raise Unknown("a limit is approached too slowly, if at all")


def extrapolate(counts: Sequence[int], values: Sequence[Value], error: float) -> Value:
    """The limit of a sequence that can't be followed far, or None. The error is relative."""
    tolerance = error * max(map(size, values))
    steps = [size(b - a) for a, b in pairwise(values[-4:])]
    if all(later <= 0.98 * earlier + tolerance / 1000 for earlier, later in pairwise(steps)):
        # The terms of the error are powers of 1/n, or else geometric sequences.
        for other, guess in (_richardson(counts, values), _aitken(values)):
            if size(guess - other) <= tolerance:
                return widen(guess, 30 * size(guess - other) + tolerance / 10)
    return None


def _richardson(counts: Sequence[int], values: Sequence[Value]) -> list[Value]:
    row = [value.mid() for value in values]
    for gap in range(1, len(counts) - 1):
        spans = zip(counts, counts[gap:], row, row[1:], strict=False)
        row = [((n * b - m * a) / (n - m)).mid() for m, n, a, b in spans]
    return row


def _aitken(values: Sequence[Value]) -> list[Value]:
    row = [value.mid() for value in values]
    while len(row) > 3:
        triples = zip(row, row[1:], row[2:], strict=False)
        row = [
            (c - (c - b) ** 2 / (a - 2 * b + c)).mid() if sign(a - 2 * b + c) else c
            for a, b, c in triples
        ]
    return row[-2:]


def quadrature(f: Callable[[Value], Value], a: Value, b: Value, error: float) -> Value:
    """The double-exponential rule, which allows singular ends and one that is infinite."""

    def term(t: float) -> Value:
        sinh, cosh = arb(t).sinh_cosh()
        if a.is_finite() and b.is_finite():
            far = (3 * sinh).exp()
            x = a + (b - a) * far / (1 + far) if t < 0 else b - (b - a) / (1 + far)
            speed = (b - a) * 3 * cosh * far / (1 + far) ** 2
        else:
            far = (1.5 * sinh).exp()
            x, speed = a + far if a.is_finite() else b - far, 1.5 * far * cosh
        if not min(x - a, b - x) > size(x) * 1e-70:
            raise Unknown("an integral converges too slowly")
        return f(x.mid()) * speed

    terms, edge = {0.0: term(0.0)}, arb(0)
    for way in (0.5, -0.5):  # walk out until the terms no longer matter
        walked, peak = [terms[0.0]], max(map(size, terms.values()))
        with suppress(Undefined, Unknown):
            while len(walked) < 5 or (len(walked) < 17 and size(walked[-1]) > error * peak / 100):
                value = term(way * len(walked))
                if value.rad() > 1e-3 * max(peak, size(value), arb(1e-60)):
                    break
                terms[way * len(walked)], peak = value, max(peak, size(value))
                walked.append(value)
        if size(walked[-1]) > 1e-7 * peak:
            if len(walked) > 4 and not (growth := settle(walked)).is_finite():
                return growth
            raise Unknown("an integral converges too slowly")
        edge += size(walked[-1])
    low, high, seen = min(terms), max(terms), list(terms.values())
    for step in (0.5**level for level in range(2, 8)):
        before = sum(seen) * 2 * step
        seen += [term(low + step * n) for n in range(1, round((high - low) / step), 2)]
        total, tolerance = sum(seen, arb(0)) * step, error * step * sum(map(size, seen))
        # Each level doubles the digits, so the change is far larger than the error left.
        if step < 0.25 and size(total - before) <= 100 * tolerance + total.rad():
            return widen(total, 2 * size(total - before) + 10 * edge + tolerance)
    raise Unknown("an integral converges too slowly")
