"""Evaluate one relation at one point, and say what was seen."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from flint import arb, fmpq

from porism.claims.numeric.evaluate import Frame, Run
from porism.claims.numeric.numbers import PRECISION, Undefined, Unknown, Value, ball, precision, show, sign, size
from porism.claims.points import Point
from porism.claims.symbolic import exact
from porism.claims.symbolic.atoms import Stuck, say
from porism.claims.tree import BINDERS, HOLDS, Node, infinity_sign, substitute, walk

Side = Value | Undefined


class Sight(NamedTuple):
    """`close` is two sides that agree to the working precision, which alone proves nothing."""

    result: Literal["holds", "close", "fails", "unknown"]
    estimated: bool = False
    sides: tuple[Side, ...] = ()
    reason: str = ""  # why it is unknown


def look(goal: Node, point: Point, thorough: bool = False, digits: int = 9) -> Sight:
    """With `thorough`, exact zeros are proved and finite integrals are enclosed."""
    sight = Sight("unknown")
    for bits in (PRECISION, 8 * PRECISION):
        run = Run(digits, thorough, exact.vanishes if thorough else None)
        with precision(bits):
            try:
                frame = Frame(run, point)
                sides = tuple(_side(arg, frame.value) for arg in goal.args)
                sight = _compare(goal, sides, run.estimated)
                if sight.result == "close" and thorough and not run.estimated and 0 not in HOLDS[goal.op]:
                    sight = sight._replace(result="holds" if frame.holds(goal) else "fails")
            except Unknown as unknown:
                sight = sight if sight.result == "close" else Sight("unknown", reason=str(unknown))
        if run.estimated or run.fuel < 350_000 or sight.result in ("holds", "fails") or (sight.result == "close" and not thorough):
            break
    return sight


def _side(node: Node, value: Callable[[Node], Value]) -> Side:
    if way := infinity_sign(node):
        return Undefined("it is infinite", way)
    try:
        return value(node)
    except Undefined as fault:
        return fault


def _compare(goal: Node, sides: tuple[Side, ...], estimated: bool) -> Sight:
    left, right = sides
    faults = [side for side in sides if isinstance(side, Undefined)]
    if faults and all(fault.sign for fault in faults):
        a, b = (side.sign if isinstance(side, Undefined) else 0 for side in sides)
        holds, written = (a > b) - (a < b) in HOLDS[goal.op], any(map(infinity_sign, goal.args))
        nested = any(isinstance(s, Undefined) and arg.op not in BINDERS and not infinity_sign(arg) for s, arg in zip(sides, goal.args, strict=True))
        if (nested and (written or goal.op != "==")) or (holds and not written):
            return Sight("unknown", reason="a value is infinite")
        return Sight("holds" if holds else "fails", estimated, sides)
    if faults:
        return Sight("fails", estimated, sides)
    gap = left - right
    if (found := sign(gap)) is not None:
        return Sight("holds" if found in HOLDS[goal.op] else "fails", estimated, sides)
    slack = arb(10) ** (-4 if estimated else -12)
    if abs(gap).upper() <= slack * (size(left) + size(right)) or (abs(gap) < slack**2 * (1 if estimated else slack**3) and None in map(sign, sides)):
        return Sight("close", estimated, sides)
    return Sight("unknown", reason="the values could not be found precisely enough")


def confirmed(goal: Node, point: Point, sight: Sight) -> Sight | None:
    """An estimate refutes only if the symbolic values agree with it, and so with each other."""
    if not sight.estimated:
        return sight
    sides = []
    for arg, estimate in zip(goal.args, sight.sides, strict=True):
        try:
            found = _side(substitute(arg, point), exact.value)
        except Unknown:
            continue
        if isinstance(found, Undefined) and isinstance(estimate, Undefined):
            if not infinity_sign(arg) and found.sign * estimate.sign >= 0 and not (found.sign and estimate.sign) and not any(map(infinity_sign, goal.args)) and goal.op == "==":
                return sight
            if found.sign != estimate.sign:
                return None
        elif isinstance(found, Undefined) or isinstance(estimate, Undefined) or sign(found - estimate):
            return None
        sides.append(estimate if isinstance(found, Undefined) else found)
    if len(sides) < 2:
        return None
    return Sight("fails", True, tuple(sides)) if _compare(goal, tuple(sides), False).result == "fails" else None


def describe(goal: Node, point: Point, sight: Sight) -> str:
    """Such as "At x = 0 the left side is undefined: division by zero." """
    place = ", ".join(f"{name} = {exact.spelling(value)}" for name, value in point.items())
    words = [f"at {place}"] * bool(place)
    words = [f"in {goal.text}{',' * bool(place)}"] * bool(goal.text) + words
    left, right = sight.sides
    broken = [(name, side) for name, side, arg in zip(("left", "right"), sight.sides, goal.args, strict=True) if isinstance(side, Undefined) and not infinity_sign(arg) and not (side.sign and arg.op == "limit")]
    if broken:
        words.append(f"the {broken[0][0]} side is undefined: {broken[0][1].reason}")
    else:
        shown = [("oo" if s.sign > 0 else "-oo") if isinstance(s, Undefined) else show(s) for s in sight.sides]
        words.append(f"the left side is {shown[0]} and the right side is {shown[1]}")
        if not any(isinstance(side, Undefined) for side in sight.sides) and sign(left - right) and size(left - right) < 1e-6 * size(left):
            words[-1] += f", a difference of {show(ball(left - right), 3)}"
    text = " ".join(words)
    return f"{text[0].upper()}{text[1:]}."
