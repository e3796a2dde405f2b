"""Estimate an integral by the double-exponential rule, which allows singular and infinite ends."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count, pairwise
from typing import TYPE_CHECKING

from flint import arb, fmpq

from porism.claims.language.tree import Node, critical, free, infinity_sign, walk
from porism.claims.numeric import extrapolate
from porism.claims.numeric.compiled import compiled
from porism.claims.numeric.derivative import derivative
from porism.claims.numeric.numbers import Undefined, Unknown, Value, ball, sign, size, widen

if TYPE_CHECKING:
    from porism.claims.numeric.evaluate import Frame

Function = Callable[[Value], Value]
_DIVERGES = "the integral diverges"


def integral(frame: Frame, node: Node) -> Value:
    body, bound, *ends = node.args
    low, high = (
        arb("inf") * way if (way := infinity_sign(end)) else ball(frame.value(end)) for end in ends
    )
    if not (low < high or high < low):
        if low == high or frame.sign(ends[0] - ends[1]) == 0:
            return fmpq(0)
        raise Unknown("the ends of an integral are too close")
    way = 1 if low < high else -1
    low, high = (low.mid(), high.mid())[::way]

    def function(tree: Node) -> Function:
        return compiled(frame, tree, bound.text)

    f, names = function(body), free(body) | {bound.text}
    marks = [g for g in critical(body) if bound.text in free(g) and free(g) <= names]
    cuts = [x for g in marks for x in _zeros(function(g), low, high)]
    for g in (g for g in marks if g.op in ("+", "-")):
        with suppress(Undefined, Unknown):  # a zero that is only touched is one of the slope
            turns = _zeros(function(derivative(g, bound.text)), low, high)
            cuts += [x for x in turns if size(function(g)(x)) < 1e-50]
    cuts = sorted(x if size(x) > 1e-60 else arb(0) for x in cuts)
    if not (cuts or low.is_finite() or high.is_finite()):
        cuts = [_peak(f)]
    cuts = [x for x, after in pairwise([low, *cuts, high]) if not size(after - x) < 1e-50] + [high]
    pieces = list(pairwise([low, *cuts[1:]]))
    if not any(part.op in ("integrate", "limit", "summation", "diff") for part in walk(body)):
        for a, b in pieces:  # undefined all over a ball, it is certainly undefined
            with suppress(Unknown):
                f(widen(_place(a, b, arb("0.123"))[0], 1e-40))
    frame.run.estimated = True
    waves = [
        function(p.args[0])
        for p in walk(body)
        if p.op in ("sin", "cos") and bound.text in free(p) and free(p) <= names
    ]
    total, ways = arb(0), []
    for a, b in pieces:
        try:
            total += _piece(f, a, b, waves, frame.run.digits)
        except Undefined as fault:
            ways.append(fault.sign * way)
    if ways:
        raise Undefined(_DIVERGES, ways[0] if len(set(ways)) == 1 else 0)
    return way * total


def _piece(f: Function, a: Value, b: Value, waves: list[Function], digits: int) -> Value:
    if not waves or (a.is_finite() and b.is_finite()):
        return _trapezoid(f, a, b, digits)
    with suppress(Unknown, Undefined):
        return _trapezoid(f, a, b, digits, levels=5)
    # A tail that oscillates is a series of half waves.
    start, way = (a, 1) if a.is_finite() else (b, -1)
    rate = min(size(wave(start + 2 * way) - wave(start + way)) for wave in waves)
    if not rate > 0:
        raise Unknown("an integral oscillates")
    step = way * arb.pi() / rate
    near, far = sorted([start, (start + step).mid()])
    first = _trapezoid(f, near, far, digits)
    nodes = [arb.legendre_p_root(16, k, weight=True) for k in range(16)]
    halves = (
        sum(w * f(start + step * (n + (1 + x) / 2)) for x, w in nodes) * abs(step) / 2
        for n in count(1)
    )
    try:
        return widen(first + extrapolate.series(halves, min(digits, 9)), size(first) * 1e-9)
    except extrapolate.BadTerm:
        raise Unknown("an integrand has no value at a point") from None


def _place(a: Value, b: Value, t: Value) -> tuple[Value, Value]:
    """A point of (a, b), and its speed, as t runs over the line."""
    if a.is_finite() and b.is_finite():
        far = (3 * t.sinh()).exp()
        x = a + (b - a) * far / (1 + far) if t < 0 else b - (b - a) / (1 + far)
        return x.mid(), (b - a) * 3 * t.cosh() * far / (1 + far) ** 2
    far = t.sinh().exp()
    if a.is_finite() or b.is_finite():
        return (a + far if a.is_finite() else b - far).mid(), far * t.cosh()
    return (far - 1 / far).mid(), (far + 1 / far) * t.cosh()


def _trapezoid(f: Function, a: Value, b: Value, digits: int, levels: int = 8) -> Value:
    tolerance = arb(10) ** -digits

    def term(t: float) -> Value:
        x, speed = _place(a, b, arb(t))
        try:
            value = f(x) * speed if min(x - a, b - x) > size(x) * 1e-58 else None
        except Undefined:
            value = None
        if value is None or not value.is_finite():
            raise Unknown("an integrand has no value at a point")
        return value

    terms = {0.0: term(0.0)}
    for way in (0.5, -0.5):
        run = [terms[0.0]]
        with suppress(Unknown):
            for t in (way * n for n in range(1, 17)):
                value = term(t)
                if value.rad() > 1e-3 * max(map(size, [value, *terms.values()])):
                    break
                run.append(terms.setdefault(t, value))
                small = tolerance * max(map(size, terms.values())) / 1e4
                if (
                    len(run) > 4
                    and size(run[-1]) <= small
                    and size(run[-2]) <= small * 1e8
                    and (small > 0 or len(run) > 8)
                ):
                    break
        if size(run[-1]) > tolerance * 1e3 * max(map(size, terms.values())):
            if len(run) > 4 and size(run[-1]) >= size(run[-2]) >= size(run[-3]):
                signs = {sign(value) for value in run[-4:]}
                raise Undefined(_DIVERGES, (signs.pop() or 0) if len(signs) == 1 else 0)
            if size(run[-1]) > 1e-6 * max(map(size, terms.values())):
                raise Unknown("an integral converges too slowly")
    first, last = min(terms), max(terms)
    step = 0.5
    total: Value = sum(terms.values()) / 2
    scale, edge = sum(map(size, terms.values())) / 2, size(terms[first]) + size(terms[last])
    for level in range(levels):
        step /= 2
        more = [term(first + step * n) for n in range(1, round((last - first) / step), 2)]
        before, total = total, total / 2 + step * sum(more)
        scale = scale / 2 + step * sum(map(size, more))
        # Each level doubles the digits, so the change is far larger than the error left.
        if level and size(total - before) <= (tolerance * 100 * scale + total.rad()):
            return widen(total, size(total - before) / 10 + edge + tolerance * scale / 100)
    raise Unknown("an integral converges too slowly")


def _peak(f: Function) -> Value:
    """Near where a function on the whole line has its weight."""

    def height(x: Value) -> Value:
        with suppress(Undefined, Unknown):
            return size(f(x))
        return arb(0)

    best = max((arb(x) for x in (0, 1, -1, 3, -3, 9, -9, 30, -30, 100, -100)), key=height)
    for shrink in (2, 4, 8, 16):
        step = (size(best) + 1) / shrink
        best = max((best, (best + step).mid(), (best - step).mid()), key=height)
    return best


def _zeros(g: Function, low: Value, high: Value) -> Iterator[Value]:
    """Where a function changes sign, found on a grid and then by bisection."""

    def side(x: Value) -> int:
        with suppress(Undefined, Unknown):
            return sign(g(x)) or 0
        return 0

    if low.is_finite() and high.is_finite():
        shares = [1e-12, *((n + 0.37) / 48 for n in range(48)), 1 - 1e-12]
        grid = [(low + (high - low) * share).mid() for share in shares]
    else:
        grid = sorted(_place(low, high, arb(n + 0.37) / 5)[0] for n in range(-14, 14))
    for (a, first), (b, second) in pairwise((x, s) for x in grid if (s := side(x))):
        if first != second:
            for _ in range(240):
                middle = ((a + b) / 2).mid()
                a, b = (middle, b) if side(middle) == first else (a, middle)
            yield b
