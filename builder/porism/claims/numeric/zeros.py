"""Where a tree may jump, kink, peak or lose its value: the zeros of some of its parts."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, pairwise

from flint import acb, arb, fmpq, fmpq_poly

from porism.claims.language.tree import (
    IMAGINARY,
    ONE,
    PI,
    TWO,
    ZERO,
    Node,
    call,
    free,
    infinity_sign,
    number,
    variable,
    walk,
)
from porism.claims.numeric.frame import Frame
from porism.claims.numeric.functions import DENOMINATORS
from porism.claims.numeric.numbers import (
    ROOT_BITS,
    Undefined,
    Unknown,
    Value,
    approximate,
    ball,
    fraction,
    sign,
)

_AT_ZERO = {"log", "sqrt", "cbrt", "Abs", "sign", "arg", "atan2", "gamma", "^"}
_INVERSES = {"exp": "log", "log": "exp", "sinh": "asinh", "tanh": "atanh", "atan": "tan"}
_INVERSES |= {"asin": "sin", "acos": "cos", "asinh": "sinh", "atanh": "tanh", "neg": "neg"}
_INVERSES |= {"conjugate": "conjugate"}


def critical(*roots: Node) -> list[Node]:
    found: list[Node] = []
    for node in walk(*roots):
        op, first, last = node.op, (node.args or [node])[0], (node.args or [node])[-1]
        if op in ("/", "Mod"):
            found.append(last)
        if op in _AT_ZERO:
            found.append(first)
        if op in DENOMINATORS:
            found.append(call(DENOMINATORS[op], first))
        elif op in ("asin", "acos", "acosh", "atanh", "factorial"):
            found += [first - ONE, first + ONE]
        elif op == "log" and len(node.args) == 2:
            found += [last, last - ONE]
        elif op in ("floor", "ceiling", "Mod"):
            found.append(call("sin", PI * (first / last if op == "Mod" else first)))
        elif op in ("chain", "Min", "Max"):
            found += [a - b for a, b in combinations(node.args, 2) if not infinity_sign(b)]
    return list(dict.fromkeys(mark for mark in found if free(mark)))


def zeros(frame: Frame, tree: Node, name: str, grid: Sequence[Fraction] = ()) -> list[Node]:
    """Trees, in the frame's other variables, at which `tree` may be zero. Some may be missed.

    Without a formula, changes of sign are sought between the points of the grid.
    """
    with suppress(Undefined, Unknown):
        return _polynomial_roots(frame, tree, name)
    found = list(_solve(frame, tree, ZERO, name))
    if not found or any(part.op in ("sin", "cos", "tan") for part in walk(tree)):
        found += _bisect(lambda x: frame.bind(name, x).value(tree), grid)
    return found


def _solve(frame: Frame, tree: Node, target: Node, name: str) -> Iterator[Node]:
    """Undo the operations around the variable, from the outside in."""
    frame.run.spend(3)
    inner = [arg for arg in tree.args if name in free(arg)]
    if tree.op == "var":
        yield target
    elif target == ZERO and tree.op in ("*", "/", "^", "Abs", "sqrt", "cbrt", "neg", "sign"):
        for factor in tree.args if tree.op == "*" else tree.args[:1]:
            if factor in inner:
                yield from zeros(frame, factor, name)
    elif tree.op == "det":  # which is linear in a variable that fills one entry
        at_zero, at_one = (call("subs", tree, variable(name), x) for x in (ZERO, ONE))
        yield (at_zero - target) / (at_zero - at_one)
    elif len(inner) == 1:
        for value in _undo(tree, inner[0], target):
            with suppress(Undefined, Unknown):
                plain = ZERO if sign(frame.value(value)) == 0 else value
                yield from _solve(frame, inner[0], plain, name)
    else:
        with suppress(Undefined, Unknown):
            yield from _polynomial_roots(frame, tree - target, name)


def _undo(tree: Node, inner: Node, target: Node) -> list[Node]:
    """Values of the one argument that varies."""
    first, last = tree.args[0], tree.args[-1]
    leads, other = inner == first, last if inner == first else first
    match tree.op:
        case "+":
            return [target - other]
        case "-":
            return [target + other if leads else other - target]
        case "*":
            return [target / other]
        case "/":
            return [target * other if leads else other / target]
        case "^" if leads:
            root = call("Abs", target) ** (ONE / other)
            return [root, -root]
        case "^":
            return [call("log", target) / call("log", other)]
        case "sqrt" | "cbrt":
            return [target ** number(2 if tree.op == "sqrt" else 3)]
        case "Abs" | "re" | "floor" | "ceiling" | "Min" | "Max" | "Mod":
            return [target, -target]
        case "sin" | "cos" | "tan":
            angle = call(f"a{tree.op}", target)
            twin = {"sin": PI - angle, "cos": -angle, "tan": angle + PI}[tree.op]
            return [angle, twin, angle + TWO * PI, twin - TWO * PI]
    return [call(_INVERSES[tree.op], target)] if tree.op in _INVERSES and first is last else []


def _polynomial_roots(frame: Frame, tree: Node, name: str) -> list[Node]:
    roots: list[Node] = []
    top, _ = _ratio(frame, tree, name)
    frame.run.spend(10 + top.degree() ** 2)
    for factor, _ in top.factor()[1]:
        c, b, *rest = factor.coeffs()
        if not rest:
            roots.append(number(-c / b))
        elif len(rest) == 1:
            middle = -b / (2 * rest[0])
            square = middle**2 - c / rest[0]
            step = call("sqrt", number(abs(square)))
            step = step if square > 0 else step * IMAGINARY
            roots += [number(middle) + step, number(middle) - step] if middle else [step, -step]
        elif not any([b, *rest[:-1]]):
            root = number(abs(c / rest[-1])) ** number(fmpq(1, factor.degree()))
            roots += [root, -root]
        else:
            frame.run.spend(20 * factor.degree() ** 2)
            for z, _ in factor.complex_roots():
                real, imaginary = number(approximate(z.real)), number(approximate(z.imag))
                roots.append(real if z.imag == 0 else real + imaginary * IMAGINARY)
    return roots


def _ratio(frame: Frame, tree: Node, name: str) -> tuple[Value, Value]:
    """The tree as a quotient of polynomials with rational coefficients."""
    frame.run.spend(2)
    one = fmpq_poly([1])
    if name not in free(tree):
        if isinstance(value := frame.value(tree), fmpq) and value.height_bits() < 2000:
            return one * value, one
    elif tree.op == "var":
        return fmpq_poly([0, 1]), one
    elif tree.op in ("+", "-", "*", "/", "neg"):
        (a, b), (c, d) = (_ratio(frame, arg, name) for arg in (ZERO, *tree.args)[-2:])
        if tree.op in ("*", "/"):
            return (a * c, b * d) if tree.op == "*" else (a * d, b * c)
        return (a * d + c * b if tree.op == "+" else a * d - c * b), b * d
    elif tree.op == "^" and name not in free(tree.args[1]):
        (a, b), power = _ratio(frame, tree.args[0], name), frame.value(tree.args[1])
        degree = max(a.degree(), b.degree(), 1)
        if isinstance(power, fmpq) and power.q == 1 and abs(power) * degree <= 24:
            return (
                (a ** int(power), b ** int(power))
                if power > 0
                else (b ** -int(power), a ** -int(power))
            )
    raise Unknown("it is no polynomial")


def _bisect(function: Callable[[Value], Value], grid: Sequence[Fraction]) -> Iterator[Node]:
    def side(x: Value) -> int:
        with suppress(Undefined, Unknown):
            return 0 if isinstance(y := function(x), list) else sign(y) or 0
        return 0

    places = (arb(fmpq(*x.as_integer_ratio())).mid() for x in grid)
    for (a, first), (b, second) in pairwise((x, s) for x in places if (s := side(x))):
        if first != second:
            for step in range(ROOT_BITS + 24):
                middle = ((a + b) / 2).mid()
                a, b = (middle, b) if side(middle) == first else (a, middle)
                if step == 56 and (root := recognise(a.union(b))):
                    yield root
                    break
            else:
                yield number(approximate(b))


def recognise(value: Value) -> Node | None:
    """A short tree whose value is in this real ball, if there is one of a usual form."""
    if isinstance(value, fmpq):
        return number(value)
    if isinstance(value, acb) or not abs(value) < 1e40:
        return None
    forms: list[tuple[Value, Callable[[Fraction], Node]]] = [
        (value, number),
        (value / arb.pi(), lambda q: PI if q == 1 else number(q) * PI),
        (
            value * value,
            lambda q: call("sqrt", number(q)) if value > 0 else -call("sqrt", number(q)),
        ),
        (value.log(), lambda q: call("exp", number(q))),
        (value.exp(), lambda q: call("log", number(q))),
    ]
    for image, build in forms:
        if image.is_finite() and image.rad() < 1e-14 and (build is number or abs(image) > 1e-9):
            near = fraction(image).limit_denominator(10**20 if image.rad() < 1e-60 else 10**4)
            if image.overlaps(ball(fmpq(*near.as_integer_ratio()))):
                return build(near)
    return None
