"""Values of the operations that bind a variable, and how far each estimate can be believed."""

import operator
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate, count, pairwise, tee

from flint import acb, arb, ctx, fmpq

from porism.claims.language.tree import (
    BINDERS,
    IMAGINARY,
    INFINITY,
    ONE,
    ZERO,
    Node,
    call,
    free,
    infinity_sign,
    variable,
    walk,
)
from porism.claims.numeric import estimates
from porism.claims.numeric.derivative import derivative
from porism.claims.numeric.frame import Frame
from porism.claims.numeric.functions import DENOMINATORS, apply
from porism.claims.numeric.numbers import (
    Undefined,
    Unknown,
    Value,
    ball,
    fraction,
    sign,
    size,
    tidy,
)
from porism.claims.numeric.zeros import critical, zeros

_RATIONAL = {"var", "+", "-", "*", "/", "neg", "^"}
_KINKS = {"Abs", "sign", "Min", "Max", "Piecewise", "floor", "ceiling", "Mod"}
_HOLOMORPHIC = {*_RATIONAL, *DENOMINATORS, "exp", "sin", "cos", "sinh", "cosh", "diff"} - {"^"}
_TAME = {*_RATIONAL, *_KINKS, "sqrt", "chain", "sin", "cos", "atan", "subs", "diff"} - {"^"}
_SLOW = {"log", "harmonic", "asinh", "acosh"}
_RANGES = {"integrate", "summation", "product"}
_CONDITIONS = {"chain", "and", "or", "not", "true"}


def bound_value(frame: Frame, node: Node) -> Value:
    body, bound, *outside = node.args
    if node.op == "subs":
        return frame.bind(bound.text, outside[0]).value(body)
    if node.op in ("summation", "product") and not any(map(infinity_sign, outside)):
        return _finite(frame, node)
    if shape := matrix_shape(body):
        rows, columns = map(range, shape)
        entries = [[Node("entry", (body,), f"{i} {j}") for j in columns] for i in rows]
        return [[frame.value(node.having(e, bound, *outside)) for e in row] for row in entries]
    if node.op == "diff":
        return _derivative(frame, node)
    if node.text == "complex" or any(map(frame.is_complex, outside)):
        raise Unknown(f"this {node.op} is over a complex variable")
    frame.run.spend(30)
    return {"limit": _limit, "integrate": _integral}.get(node.op, _series)(frame, node)


def matrix_shape(node: Node) -> tuple[int, int] | None:
    if node.op == "Matrix":
        return len(node.args), len(node.args[0].args)
    if node.op == "eye":
        return int(node.args[0].text), int(node.args[0].text)
    if node.op not in ("+", "-", "*", "/", "^", "neg", "conjugate", "transpose", *BINDERS):
        return None
    shapes = [shape for arg in node.args if (shape := matrix_shape(arg))]
    if not shapes:
        return None
    rows, columns = shapes[0][0], shapes[-1][1]
    return (columns, rows) if node.op == "transpose" else (rows, columns)


def _varying(body: Node, name: str) -> list[Node]:
    return [part for part in walk(body) if name in free(part)]


def _is_costly(part: Node, name: str) -> bool:
    """Whether it can't be evaluated where the variable is vast."""
    if part.op in ("summation", "product"):
        return any(name in free(end) or infinity_sign(end) for end in part.args[2:])
    return part.op == "integrate" or (part.op == "^" and matrix_shape(part) is not None)


def _estimate(frame: Frame, body: Node, name: str, reach: int) -> None:
    """Note an estimate. It is shaky if a constant is so large or small that it may hide a part."""
    frame.run.estimated = True
    while body.op in ("*", "/") and name not in free(body.args[1]):
        body = body.args[0]  # a constant factor hides nothing
    for part in _varying(body, name):
        frame.run.shaky |= part.op in ("integrate", "limit")
        for arg in part.args:
            if name not in free(arg) and free(arg) <= free(body) and arg.op not in _CONDITIONS:
                with suppress(Undefined, Unknown):
                    if not isinstance(value := frame.value(arg), list) and sign(value):
                        frame.run.shaky |= not 1 / arb(reach + 1) < size(value) < reach + 1


def _derivative(frame: Frame, node: Node) -> Value:
    body, bound, point = node.args
    inner = frame.bind(bound.text, point)
    inner.value(body)
    plane = frame.is_complex(point)
    if not plane or all(
        part.op in _HOLOMORPHIC or (part.op == "^" and part.args[1].text.isdecimal())
        for part in _varying(body, bound.text)
    ):
        with suppress(Undefined, Unknown):
            slope = inner.value(derivative(body, bound.text))
            frame.run.shaky |= frame.run.estimated and any(  # the rules may not apply under these
                part.op == "Piecewise" or (part.op in _RANGES and bound.text in free(part.args[0]))
                for part in walk(body)
            )
            return slope
    h = variable("h" + "'" * (1 + max(map(len, free(node) | free(body)), default=0)))
    slopes = []
    for step in (h, h * IMAGINARY) if plane else (h,):
        rise = call("subs", body, bound, point + step) - call("subs", body, bound, point)
        try:
            slopes.append(frame.value(call("limit", rise / step, h, ZERO)))
        except Undefined:  # an infinite slope is no derivative
            raise Undefined("there is no derivative") from None
    if sign(slopes[0] - slopes[-1]):
        raise Undefined("the derivative depends on the direction")
    return slopes[0]


def _limit(frame: Frame, node: Node) -> Value:
    end = infinity_sign(node.args[2])
    found: list[Value] = []
    for side in (end,) if end else {"+": (1,), "-": (-1,)}.get(node.text, (1, -1)):
        try:
            found.append(_approach(frame, node, side))
        except Undefined as fault:
            found.append(fault)
    first, last = found[0], found[-1]
    if isinstance(first, Undefined) and isinstance(last, Undefined) and first.sign == last.sign:
        raise first
    if isinstance(first, Undefined) or isinstance(last, Undefined) or sign(first - last):
        raise Undefined("the limits from the left and the right differ")
    return first


def _approach(frame: Frame, node: Node, side: int) -> Value:
    """The limit from one side."""
    body, bound, point = node.args
    run, parts = frame.run, _varying(body, bound.text)

    def at(near: Frame, far: Value, tree: Node = body) -> Value:
        x = side * far if infinity_sign(point) else near.value(point) + side / far
        try:
            return ball(near.bind(bound.text, x).value(tree))
        except Undefined as fault:
            raise Unknown(f"the function has no value near the limit: {fault.reason}") from None

    def slowly() -> Value:
        run.estimated = run.shaky = True
        counts = [4 << j for j in range(7)]
        values = [at(frame.afresh(), fmpq(n)) for n in counts]
        found = estimates.extrapolate(counts, values, 1e-6 * max(map(size, values)))
        return estimates.settle(values) if found is None else found

    if any(_is_costly(part, bound.text) for part in parts):
        return slowly()
    # The odd factor keeps a real variable off the integers, where sin(pi*x) hides.
    odd = fmpq(1) if node.text == "integer" else fmpq(1000, 997)
    exact = [odd * 2**bits + j for j, bits in enumerate((24, 48, 96, 128, 192, 256))]
    values, snapped, reached = [], run.snapped, False
    with ctx.workprec(1536):
        near = frame.afresh()
        vast = [arb(2) ** bits * 1000 / 997 for bits in (2900, 2**32, 2**56, 2**80)]
        for far in (*exact, *vast):
            run.snapped, fuel, reached = False, run.fuel, False
            with suppress(Unknown):
                value = at(near, far)
                if reached := not run.snapped and value.rad() < 1e-25 * (1 + size(value)):
                    values.append(value)
            run.snapped = snapped
            run.spend(fuel - run.fuel)  # long numbers cost double
        if len(values) < 4:
            return slowly()
        # Exponentials and logs turn a modest constant into a vast distance.
        tame = all(p.op in _TAME or (p.op == "^" and not free(p.args[1])) for p in parts)
        _estimate(frame, body, bound.text, 10**6 if reached else 1000 if tame else 30)
        logs = {p for p in parts if p.op in _SLOW and size(at(near, exact[-1], p)) > 50}
        stretched = (p.args for p in parts if p.op in (*_SLOW, "exp", "^", "sqrt", "cbrt"))
        run.shaky |= bool(logs) and (not reached or any(logs & {*walk(*a)} for a in stretched))
        run.shaky |= len(values) < len(exact)
        try:
            return estimates.settle(values)
        except Undefined as fault:  # which slow change can feign
            run.shaky |= size(values[-1]) < 1e9 if fault.sign else bool(logs)
            raise


def _persists(frame: Frame, limit: Node, side: int) -> bool:
    """Whether the body is seen not to tend to zero."""
    try:
        return bool(sign(_approach(frame, limit, side)))
    except Unknown:
        return False
    except Undefined:
        return True


def _diverges(frame: Frame, body: Node, bound: Node, end: Node, side: int, over: str) -> int:
    """The sign of the body, if towards this end it is at least a multiple of 1/distance."""
    weighted = body * call("Abs", bound if infinity_sign(end) else bound - end)
    try:
        way = sign(acb(_approach(frame, Node("limit", (weighted, bound, end), over), side)).real)
    except Undefined as fault:
        way = fault.sign
    except Unknown:
        return 0
    for n in range(12 if way else 0):  # a wave may have had one sign by chance
        far = fmpq(side * (3 ** (20 + n) + n // 2))
        x = far if infinity_sign(end) else frame.value(end) + 1 / far
        with suppress(Undefined, Unknown):
            if not isinstance(y := frame.bind(bound.text, x).value(body), acb) and sign(y) == way:
                continue
        return 0
    return way or 0


def _cuts(
    frame: Frame, marks: list[Node], name: str, grid: list[Fraction]
) -> list[tuple[Value, Node]]:
    """The real zeros of the marks, in order, each with its tree."""
    found = []
    for root in (root for mark in marks for root in zeros(frame, mark, name, grid)):
        with suppress(Undefined, Unknown):
            if not isinstance(value := frame.value(root), acb):
                found.append((ball(value), root))
    return sorted(found, key=lambda cut: cut[0].mid())


def _marks(body: Node, name: str, *more: Node) -> list[Node]:
    marks = (*critical(body), *more)
    return [mark for mark in marks if name in free(mark) and free(mark) <= free(body)]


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
    if shape := matrix_shape(body):
        total = [[total] * shape[1]] * shape[0]
    for index in range(first, last + 1):
        term = frame.bind(bound.text, fmpq(index)).value(body)
        total = tidy(apply(frame.run, op, [total, term], False))
        frame.run.spend(2 + total.height_bits() // 2000 if isinstance(total, fmpq) else 2)
    return total


def _series(frame: Frame, node: Node) -> Value:
    body, bound, low, high = node.args
    run, name, adds = frame.run, bound.text, node.op == "summation"
    if infinity_sign(low) > 0 or infinity_sign(high) < 0:
        raise Unknown(f"a {node.op} starts or ends at the wrong infinity")
    if infinity_sign(low) and infinity_sign(high):
        halves = node.having(body, bound, low, -ONE), node.having(body, bound, ZERO, high)
        try:
            return frame.value(call("+" if adds else "*", *halves))
        except Undefined as fault:
            raise Unknown("half of a series diverges") if fault.sign else fault from None
    start, step = (_index(frame, low), 1) if infinity_sign(high) else (_index(frame, high), -1)
    end = INFINITY if step > 0 else -INFINITY

    def term(index: int) -> Value:
        run.spend(4)
        return ball(frame.bind(name, fmpq(index)).value(body))

    cuts = _cuts(frame, _marks(body, name, *([] if adds else [body])), name, [])
    ahead = [index for x, _ in cuts if ((index := round(fraction(x))) - start) * step >= 0]
    if any([term(index) == 0 for index in (start, *ahead)]) and not adds:  # noqa: C419
        run.estimated = True
        return fmpq(0)
    run.shaky |= abs(start) > 20 or any(abs(index) > 20 for index in ahead) or not adds
    terms: Iterator[Value] = map(term, count(start, step))
    if not adds:
        terms = (b - a for a, b in pairwise(accumulate(terms, operator.mul, initial=arb(1))))
    if way := _diverges(frame, body if adds else body - ONE, bound, end, step, "integer"):
        if adds or way > 0:
            raise Undefined(f"the {'series' if adds else 'product'} diverges", way)
    elif adds and _persists(frame, Node("limit", (body, bound, end), "integer"), step):
        raise Undefined("the terms of the series do not tend to zero")
    _estimate(frame, body, name, 30)
    terms, again = tee(terms)
    with suppress(Unknown):
        return estimates.series(terms, run.digits, (48, 96, 192, 384, 768)) + int(not adds)
    run.shaky = True
    return estimates.series(again, 5, (3072,)) + int(not adds)


def _integral(frame: Frame, node: Node) -> Value:
    body, bound, *trees = node.args
    name = bound.text
    ends = [
        (arb("inf") * infinity_sign(t) if infinity_sign(t) else ball(frame.value(t)), t)
        for t in trees
    ]
    a, b = ends[0][0], ends[1][0]
    if not (a < b or b < a):
        if not a.is_finite() or frame.run.sign(frame.value(trees[0] - trees[1])):
            raise Unknown("the ends of an integral can't be told apart")
        return fmpq(0)
    way = 1 if a < b else -1
    (a, _), (b, _) = ends = ends[::way]
    if a.is_finite() and b.is_finite():
        grid = [fraction(a + (b - a) * (n + 0.37) / 24) for n in range(24)]
    else:
        grid = [Fraction(3 * n**3 + 1, 67) for n in range(-12, 13)]
    cuts, marks = ends[:1], _marks(body, name)
    if any(part.op in _KINKS for part in _varying(body, name)):  # a grid can miss two close kinks
        sums = (mark for mark in marks if mark.op in ("+", "-"))
        frame.run.shaky |= any(p.op not in _RATIONAL for s in sums for p in _varying(s, name))
    for x, tree in _cuts(frame, marks, name, grid):
        if cuts[-1][0] < x < b:
            cuts.append((x, tree))
    if len(cuts) == 1 and not (a.is_finite() or b.is_finite()):
        cuts.append((arb(0), ZERO))
    frame.run.shaky |= any(size(x) > 100 for x, _ in (*cuts, ends[1]) if x.is_finite())
    total, faults = arb(0), []
    for low, high in pairwise([*cuts, ends[1]]):
        try:
            total += _piece(frame, body, bound, low, high)
        except Undefined as fault:
            faults.append(fault)
    if faults:
        alike = len({fault.sign for fault in faults}) == 1
        raise Undefined(faults[0].reason, way * faults[0].sign * alike)
    return way * total


def _piece(
    frame: Frame, body: Node, bound: Node, low: tuple[Value, Node], high: tuple[Value, Node]
) -> Value:
    """An integral with no known trouble between its ends."""
    run, name, a, b = frame.run, bound.text, low[0].mid(), high[0].mid()

    def f(x: Value, tree: Node = body) -> Value:
        run.spend(5)
        return ball(frame.bind(name, x).value(tree))

    with suppress(Unknown):  # undefined all over a ball, it is undefined for good
        x, _ = estimates.place(a, b, 0.123)
        f(x + arb(0, 1e-50))
    parts, snapped = _varying(body, name), run.snapped
    value, finite = None, a.is_finite() and b.is_finite()
    nested = frame.parent is not None or any(part.op == "integrate" for part in parts)
    if finite and nested:
        with suppress(Undefined):  # one inside another needs a cheaper rule
            rough, fine = (estimates.gauss(f, a, b, order) for order in (7, 10))
            if size(rough - fine) <= 1e-8 * size(fine):
                run.estimated = run.shaky = True
                return fine + arb(0, 1e-8) * size(fine)
    angles = [p.args[0] for p in parts if p.op in ("sin", "cos") and free(p) <= free(body)]
    with suppress(Unknown):
        value = estimates.quadrature(
            f, a, b, 6 if nested else run.digits, 4 if angles and not finite else 6
        )
    run.snapped = snapped  # a single point does not change an integral
    if value is None:
        ways = {_diverges(frame, body, bound, end[1], side if end[0].is_finite() else -side, "")
                for end, side in ((low, 1), (high, -1))} - {0}  # fmt: skip
        if ways:
            raise Undefined("the integral diverges", ways.pop() if len(ways) == 1 else 0)
        start, way = (a, 1) if a.is_finite() else (b, -1)
        rate, later = (
            min(
                (size(f(start + (n + 1) * way, u) - f(start + n * way, u)) for u in angles),
                default=0,
            )
            for n in (1, 9)
        )
        if finite or not rate > 0 or abs(rate - later) > 1e-20:
            raise Unknown("an integral converges too slowly")
        run.shaky |= len(set(angles)) > 1
        if _persists(frame, call("limit", body, bound, INFINITY), way):
            raise Undefined("the integral diverges")
        value = estimates.waves(f, start, way * arb.pi() / rate)
    _estimate(frame, body, name, 100)
    return value
