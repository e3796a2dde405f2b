"""Numerical values of the operations that bind a variable."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import accumulate, count
from math import prod
from typing import TYPE_CHECKING

from flint import arb, fmpq

from porism.claims.language.tree import Node, difference_quotient, free, infinity_sign, walk
from porism.claims.numeric import extrapolate
from porism.claims.numeric.derivative import derivative
from porism.claims.numeric.enclose import enclose
from porism.claims.numeric.numbers import Undefined, Unknown, Value, ball, checked, precision
from porism.claims.numeric.quadrature import integral

if TYPE_CHECKING:
    from porism.claims.numeric.evaluate import Frame

MAX_TERMS = 100_000


def evaluate(frame: Frame, node: Node) -> Value:
    body, bound, *outside = node.args
    name = bound.text
    if node.op in ("subs", "diff"):
        inner = frame.bind(name, frame.value(outside[0]), outside[0])
        value = inner.value(body)
        if node.op == "subs":
            return value
        with suppress(Undefined, Unknown):
            return inner.value(derivative(body, name))
        return frame.value(difference_quotient(node))
    if node.op == "limit":
        return _limit(frame, node)
    if node.op == "integrate":
        finite = not any(map(infinity_sign, outside))
        if frame.run.rigorous and finite and (value := enclose(frame, node)) is not None:
            return value
        return integral(frame, node)
    return _series(frame, node)


def _series(frame: Frame, node: Node) -> Value:
    body, bound, low, high = node.args
    ends = [None if infinity_sign(end) else frame.whole(end) for end in (low, high)]
    if (ends[0] is None and infinity_sign(low) != -1) or (
        ends[1] is None and infinity_sign(high) != 1
    ):
        raise Unknown(f"a bound of a {node.op} is not an integer")
    combine: Callable[..., Value] = sum if node.op == "summation" else prod

    def term(index: Value) -> Value:
        return frame.bind(bound.text, fmpq(index)).value(body)

    def tail(start: Value, step: int) -> Value:
        terms = (ball(term(index)) for index in count(int(start), step))
        estimated = frame.run.estimated
        try:
            frame.run.estimated = True
            return extrapolate.series(
                terms if combine is sum else _changes(terms), frame.run.digits
            )
        except extrapolate.BadTerm as bad:
            frame.run.estimated = estimated or any(p.op in _INEXACT for p in walk(body))
            raise Undefined(bad.reason) from None

    first, last = ends
    if first is None:
        return tail(last, -1) if last is not None else combine([tail(-1, -1), tail(0, 1)])
    if last is None:
        return tail(first, 1)
    if last - first >= MAX_TERMS:
        raise Unknown(f"a {node.op} has over {MAX_TERMS} terms")
    total = fmpq(combine([]))
    for index in range(int(first), int(last) + 1):
        total = checked(combine([total, term(index)]))
    return total


_INEXACT = ("integrate", "summation", "product", "limit", "diff")


def _changes(factors: Iterator[Value]) -> Iterator[Value]:
    """The series whose partial sums are the partial products."""
    before = arb(0)
    for partial in accumulate(factors, lambda x, y: x * y):
        yield partial - before
        before = partial


def _limit(frame: Frame, node: Node) -> Value:
    body, bound, point = node.args
    frame.run.estimated = True
    end = infinity_sign(point)
    costly = any(
        part.op in ("integrate", "summation", "product", "limit", "entry")
        and bound.text in free(part)
        for part in walk(body)
    )
    ends = []
    for side in (end,) if end else {"+": (1,), "-": (-1,), "": (1, -1)}[node.text]:
        with precision(256 if costly else 4096):
            near = frame.afresh()
            centre = fmpq(0) if end else near.value(point)

            def at(far: int, side: int = side, near: Frame = near, centre: Value = centre) -> Value:
                # The odd factor keeps a real variable off the integers, where sin(pi*x) hides.
                x = fmpq(far) if node.text == "integer" else fmpq(far * 1000, 997)
                try:
                    return ball(
                        near.bind(bound.text, centre + side * (x if end else 1 / x)).value(body)
                    )
                except Undefined as fault:
                    raise Unknown(
                        f"the function has no value near the limit: {fault.reason}"
                    ) from None

            try:
                ends.append(
                    (extrapolate.slowly if costly else extrapolate.quickly)(at, frame.run.digits)
                )
            except Undefined as fault:
                ends.append(fault)
    first, last = ends[0], ends[-1]
    if isinstance(first, Undefined) and isinstance(last, Undefined) and first.sign == last.sign:
        raise first
    if (
        isinstance(first, Undefined)
        or isinstance(last, Undefined)
        or not (first - last).contains(0)
    ):
        raise Undefined("the limits from the left and the right differ")
    return first
