"""Evaluate one relation at one point, and say what was seen."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from flint import acb, arb

from porism.claims.language.tree import BINDERS, HOLDS, Node, infinity_sign, substitute
from porism.claims.numeric.evaluate import Frame, Run
from porism.claims.numeric.numbers import (
    PRECISION,
    Undefined,
    Unknown,
    Value,
    ball,
    precision,
    show,
    sign,
    size,
)
from porism.claims.points import Point
from porism.claims.symbolic import exact
from porism.claims.symbolic.prove import Proof, negation

Side = Any  # a value, an Undefined, or None if it is unknown


class Sight(NamedTuple):
    """`close` is two sides that agree to the working precision, which alone proves nothing."""

    result: Literal["holds", "close", "fails", "unknown"]
    estimated: bool = False
    sides: tuple[Side, ...] = ()
    reason: str = ""  # why it is unknown


def look(goal: Node, point: Point, thorough: bool = False, digits: int = 9) -> Sight:
    """With `thorough`, exact zeros are proved and finite integrals are enclosed."""
    for bits in (PRECISION, 8 * PRECISION):
        run = Run(digits, thorough, exact.vanishes if thorough else None)
        with precision(bits):
            sight = _look(goal, point, run)
        settled = sight.result in ("holds", "fails") or (sight.result == "close" and not thorough)
        if settled or run.estimated or run.fuel < 350_000:
            break
    return sight


def _look(goal: Node, point: Point, run: Run) -> Sight:
    sides, estimated, reason = [], False, ""
    for arg in goal.args:
        run.estimated = False
        try:
            sides.append(_side(arg, Frame(run, point).value))
        except Unknown as unknown:
            sides.append(None)
            reason = str(unknown)
        if isinstance(sides[-1], Undefined) and not (sides[-1].sign or run.estimated):
            return Sight("fails", False, (*sides, None)[:2])  # whatever the other side is
        run.estimated = estimated = estimated or run.estimated
    if reason:
        return Sight("unknown", reason=reason)
    sight = _compare(goal, tuple(sides), estimated)
    if sight.result == "close" and run.vanishes and not estimated and 0 not in HOLDS[goal.op]:
        with suppress(Unknown):
            return sight._replace(result="holds" if Frame(run, point).holds(goal) else "fails")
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
        nested = any(
            isinstance(s, Undefined) and arg.op not in BINDERS and not infinity_sign(arg)
            for s, arg in zip(sides, goal.args, strict=True)
        )
        if (nested and (written or goal.op != "==")) or (holds and not written):
            return Sight("unknown", reason="a value is infinite")
        return Sight("holds" if holds else "fails", estimated, sides)
    if faults:
        return Sight("fails", estimated, sides)
    gap = left - right
    if (found := sign(gap)) is not None:
        return Sight("holds" if found in HOLDS[goal.op] else "fails", estimated, sides)
    # Sides that may both be zero have no size for a tolerance to be relative to.
    zeros = not (sign(left) or sign(right)) and (estimated or abs(gap) < 1e-40)
    if zeros or abs(gap).upper() <= (1e-3 if estimated else 1e-12) * (size(left) + size(right)):
        return Sight("close", estimated, sides)
    return Sight("unknown", reason="the values could not be found precisely enough")


def confirmed(goal: Node, point: Point, sight: Sight) -> Sight | None:
    """An estimate refutes only if the symbolic values agree with it, or the opposite is derived."""
    if not sight.estimated:
        return sight
    sides: list[Side] = []
    for arg, estimate in zip(goal.args, sight.sides, strict=True):
        try:
            found = _side(substitute(arg, point), exact.value)
        except Unknown:
            continue
        if isinstance(found, Undefined) != isinstance(estimate, Undefined):
            return None
        if isinstance(found, Undefined):
            if not (found.sign or estimate.sign):
                return sight
            sides.append(
                Undefined(estimate.reason, found.sign if found.sign == estimate.sign else 0)
            )
            if not sides[-1].sign and (goal.op != "==" or any(map(infinity_sign, goal.args))):
                return None  # it diverges, but which way matters here
        elif sign(found - estimate):
            return None
        else:
            sides.append(
                found.real if isinstance(estimate, arb) and isinstance(found, acb) else found
            )
    if len(sides) == 2:
        certain = _compare(goal, tuple(sides), False)
        return certain if certain.result == "fails" else None
    opposite = Proof({}, [], [negation(substitute(goal, point))])
    return None if opposite.failures else sight


def describe(goal: Node, point: Point, sight: Sight) -> str:
    """Such as "At x = 0 the left side is undefined: division by zero." """
    place = ", ".join(f"{name} = {exact.spelling(value)}" for name, value in point.items())
    words = [f"at {place}"] * bool(place)
    words = [f"in {goal.text}{',' * bool(place)}"] * bool(goal.text) + words
    left, right = sight.sides
    broken = [
        f"the {name} side is undefined: {side.reason}"
        for name, side, arg in zip(("left", "right"), sight.sides, goal.args, strict=True)
        if isinstance(side, Undefined)
        and not (side.sign and (infinity_sign(arg) or arg.op == "limit"))
    ]
    if broken:
        words.append(broken[0])
    else:
        shown = [
            ("oo" if s.sign > 0 else "-oo") if isinstance(s, Undefined) else show(s)
            for s in sight.sides
        ]
        words.append(f"the left side is {shown[0]} and the right side is {shown[1]}")
        if (
            not any(isinstance(side, Undefined) for side in sight.sides)
            and sign(left - right)
            and size(left - right) < 1e-6 * size(left)
        ):
            words[-1] += f", a difference of {show(ball(left - right), 3)}"
    text = " ".join(words)
    return f"{text[0].upper()}{text[1:]}."
