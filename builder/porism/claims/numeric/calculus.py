"""Values of the operations that bind a variable."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from itertools import count, islice, pairwise

from flint import acb, acb_mat, arb, ctx, fmpq

from porism.claims.language.tree import ONE, ZERO, Node, call, free, infinity_sign, walk
from porism.claims.numeric.estimates import extrapolate, quadrature, settle
from porism.claims.numeric.frame import Frame
from porism.claims.numeric.functions import apply
from porism.claims.numeric.numbers import Undefined, Unknown, Value, ball, sign, size, tidy, widen
from porism.claims.numeric.zeros import critical, zeros


@lru_cache(maxsize=4096)
def is_estimated(node: Node) -> bool:
    endless = node.op in ("summation", "product") and any(map(infinity_sign, node.args))
    return endless or node.op in ("integrate", "limit") or any(map(is_estimated, node.args))


def bound_value(frame: Frame, node: Node) -> Value:
    body, bound, *outside = node.args
    if node.op == "subs":
        return frame.bind(bound.text, outside[0]).value(body)
    if node.op in ("summation", "product") and not any(map(infinity_sign, outside)):
        return _finite(frame, node)
    if node.op != "diff" and (node.text == "complex" or any(map(frame.is_complex, outside))):
        raise Unknown(f"this {node.op} is over a complex variable")
    method = {"diff": _derivative, "limit": _limit, "integrate": _integral}.get(node.op, _series)
    try:
        value = method(frame, node)
    except Undefined:
        frame.run.unsure = True  # it may have a value for all that
        raise
    except _IsMatrix as found:
        rows, columns = found.args
        entries = (Node("entry", (body,), str(n)) for n in range(rows * columns))
        values = [acb(frame.value(node.having(entry, bound, *outside))) for entry in entries]
        return acb_mat(rows, columns, values)
    if is_estimated(node):
        frame.run.estimated = True
        frame.run.unsure |= is_estimated(body) or _may_hide(frame, node) or not value.is_finite()
    return value


class _IsMatrix(Exception):
    """The body has this many rows and columns, and is to be taken entry by entry."""


def _at(frame: Frame, node: Node, x: Value) -> Value:
    frame.run.spend(4)
    value = frame.bind(node.args[1].text, x).value(node.args[0])
    if isinstance(value, acb_mat):
        raise _IsMatrix(value.nrows(), value.ncols())
    return ball(value)


def _may_hide(frame: Frame, node: Node) -> bool:
    """Whether a kink, or a large or small constant, may hide something narrow or far away."""
    name = node.args[1].text
    varying = [part for part in walk(node.args[0]) if name in free(part)]
    if any(part.op in ("Max", "Min", "Piecewise", "floor", "ceiling") for part in varying):
        return True
    for arg in (*node.args[2:], *(arg for part in varying for arg in part.args)):
        with suppress(Undefined, Unknown):
            value = 0 if name in free(arg) else frame.value(arg)
            if not isinstance(value, acb_mat) and sign(value) and not 0.03 < size(value) < 30:
                return True
    return False


def _derivative(frame: Frame, node: Node) -> Value:
    """Quotients over tiny steps to each side. How far they differ shows the error, or a kink."""
    order, (body, bound, point) = 1, node.args
    while body.op == "diff" and body.args[1:] == (bound, bound):
        order, body = order + 1, body.args[0]
    node, rough = node.having(body, bound, point), is_estimated(body)
    bits = 24 if rough else ctx.prec * 3 // 4
    if ctx.prec + order * bits > 30_000:
        raise Unknown("a derivative is of too high an order")
    with ctx.workprec(ctx.prec + order * bits):
        near, h = frame.afresh(), fmpq(1, 1 << bits)
        steps = [acb(h), acb(-2 * h), acb(0, 3 * h)] if frame.is_complex(point) else [h, -2 * h]
        x, middle = near.value(point), _at(near, node, point)
        rows = [[middle, *(_at(near, node, x + s * (k + 1)) for k in range(order))] for s in steps]
        rows = [[y.mid() if rough else y for y in row] for row in rows]
        for _ in range(order):
            rows = [[(b - a) / s for a, b in pairwise(rows[i])] for i, s in enumerate(steps)]
            slope = rows[0][0]
            spread = max(abs(row[0] - slope).upper() for row in rows[1:])
            if any(abs(row[0] - slope) > (1 + size(slope)) * arb(h).sqrt() for row in rows):
                raise Undefined("there seems to be no derivative")
        return widen(slope, 8 * spread)


def _limit(frame: Frame, node: Node) -> Value:
    end = infinity_sign(node.args[2])
    sides = (end,) if end else {"+": (1,), "-": (-1,)}.get(node.text, (1, -1))
    first, *others = (_approach(frame, node, side) for side in sides)
    if not all(first.overlaps(other) for other in others):
        raise Undefined("the limits from the left and the right differ")
    return first


def _approach(frame: Frame, node: Node, side: int) -> Value:
    """The limit from one side."""
    run, (body, _, point) = frame.run, node.args

    def at(near: Frame, far: Value) -> Value:
        x = side * far if infinity_sign(point) else near.value(point) + side / far
        return _at(near, node, x)

    # The odd factor keeps a real variable off the integers, where sin(pi*x) hides.
    odd = fmpq(1) if node.text == "integer" else fmpq(1000, 997)
    exact = [odd * 2**bits + j for j, bits in enumerate((24, 48, 96, 128, 192, 256))]
    values, unsure = [], run.unsure
    with ctx.workprec(1536):
        near = frame.afresh()
        vast = [arb(2) ** bits * 1000 / 997 for bits in (2900, 2**32, 2**56, 2**80)]
        for far in [] if is_estimated(body) else exact + vast:
            run.unsure = False
            with suppress(Undefined, Unknown):
                value = at(near, far)
                if not run.unsure and value.rad() < 1e-25 * (1 + size(value)):
                    values.append(value)
        run.unsure = unsure or len(values) < len(exact)
        if len(values) >= 4:
            return settle(values)
    counts = [4 << j for j in range(7)]
    values = [at(frame, fmpq(n)) for n in counts]
    found = extrapolate(counts, values, 1e-6)
    return settle(values) if found is None else found


def _index(frame: Frame, end: Node) -> int:
    if (index := frame.run.whole(frame.value(end))) is None:
        raise Unknown("a bound of a sum or product is not an integer")
    return index


def _finite(frame: Frame, node: Node) -> Value:
    body, bound, low, high = node.args
    first, last = _index(frame, low), _index(frame, high)
    if last - first > frame.run.fuel // 3:
        raise Unknown(f"a {node.op} has too many terms")
    op = "+" if node.op == "summation" else "*"
    total: Value = fmpq(int(op == "*"))
    for index in range(first, last + 1):
        term = frame.bind(bound.text, fmpq(index)).value(body)
        total = tidy(apply(frame.run, op, [total, term], False))
        frame.run.spend(2 + total.height_bits() // 2000 if isinstance(total, fmpq) else 2)
    return total


def _series(frame: Frame, node: Node) -> Value:
    body, bound, low, high = node.args
    op = "+" if node.op == "summation" else "*"
    if infinity_sign(low) > 0 or infinity_sign(high) < 0:
        raise Unknown(f"a {node.op} starts or ends at the wrong infinity")
    if infinity_sign(low) and infinity_sign(high):
        halves = node.having(body, bound, low, -ONE), node.having(body, bound, ZERO, high)
        return frame.value(call(op, *halves))
    indices = count(_index(frame, low)) if infinity_sign(high) else count(_index(frame, high), -1)
    totals = [arb(int(op == "*"))]
    for length in (48, 96, 192, 384, 768):
        for index in islice(indices, length + 1 - len(totals)):
            totals.append(apply(frame.run, op, [totals[-1], _at(frame, node, fmpq(index))], False))
        even = range(length // 2, length + 1, length // 24)
        doubling = [n for j in range(7, -1, -1) if (n := length >> j) % 6 == 0]
        last, earlier = (size(totals[n] - totals[n - 1]) for n in (length, length // 2))
        for counts in (even, doubling) if last <= 0.95 * earlier else ():
            if (found := extrapolate(counts, [totals[n] for n in counts], 1e-9)) is not None:
                return found
    return settle([totals[n] for n in doubling])


def _integral(frame: Frame, node: Node) -> Value:
    body, bound, *ends = node.args
    a, b = (
        arb("inf") * way if (way := infinity_sign(end)) else ball(frame.value(end)) for end in ends
    )
    if not (a < b or b < a):
        width = frame.value(ends[1] - ends[0])
        return arb(0) if width == 0 else width * _at(frame, node, ends[0])
    way, a, b = (1, a, b) if a < b else (-1, b, a)
    kinks = (x for mark in critical(body) for _, x in zeros(frame, mark, bound.text))
    cuts = [a]
    for x in sorted((ball(x) for x in kinks if not isinstance(x, acb)), key=arb.mid):
        if cuts[-1] < x < b:
            cuts.append(x)
    if len(cuts) == 1 and not (a.is_finite() or b.is_finite()):
        cuts.append(arb(0))
    error = 1e-6 if frame.parent or is_estimated(body) else 1e-9
    pieces = pairwise(x.mid() for x in (*cuts, b))
    return way * sum(_piece(partial(_at, frame, node), *piece, error) for piece in pieces)


def _piece(f: Callable[[Value], Value], a: Value, b: Value, error: float) -> Value:
    with suppress(Unknown):
        return quadrature(f, a, b, error)
    if b.is_finite() or not a.is_finite():
        raise Unknown("an integral converges too slowly")

    def faded(width: int) -> Value:
        """A tail that oscillates cancels itself, if it is faded out gently."""
        return sum(
            quadrature(lambda x: f(x) * ((x - a) / width - 5).erfc() / 2, *stretch, error)
            for stretch in pairwise((a + width * n).mid() for n in range(11))
        )

    rough, fine = faded(9), faded(12)
    if not size(rough - fine) < 1e-6 * size(fine):
        raise Unknown("an integral converges too slowly")
    return widen(fine, 1e-6 * size(fine))
