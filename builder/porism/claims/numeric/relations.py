"""Whether a relation, or a condition made of them, holds."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import chain
from typing import NamedTuple

from flint import acb

from porism.claims.language.tree import BINDERS, HOLDS, Node, infinity_sign
from porism.claims.numeric.numbers import Run, Undefined, Unknown, Value, sign, size

Evaluate = Callable[[Node], Value]


class Comparison(NamedTuple):
    order: int  # the sign of left − right
    left: Value  # for matrices, an entry that differs; for an infinite side, its name
    right: Value
    close: bool = False  # the sides agree only to the working precision


def links(test: Node) -> Iterator[tuple[str, Node, Node]]:
    return zip(test.text.split(), test.args, test.args[1:], strict=False)


def holds(run: Run, value: Evaluate, test: Node, negated: bool = False) -> bool:
    """A relation with an undefined side does not hold, and nor does its negation."""

    def link(relation: str, left: Node, right: Node) -> bool:
        try:
            found = compare(run, value, relation, left, right)
        except Undefined:
            return False
        run.snapped |= found.close
        return (found.order in HOLDS[relation]) != negated

    if test.op == "true":
        return not negated
    if test.op == "not":
        return holds(run, value, test.args[0], not negated)
    if test.op == "chain":
        parts = [partial(link, *each) for each in links(test)]
    else:
        parts = [partial(holds, run, value, arg, negated) for arg in test.args]
    deciding, unknown = (test.op == "or") != negated, None
    for part in parts:
        try:
            if part() == deciding:
                return deciding
        except Unknown as fault:
            unknown = fault
    if unknown:
        raise unknown
    return not deciding


def compare(run: Run, value: Evaluate, relation: str, left: Node, right: Node) -> Comparison:
    sides: list[Value] = [None, None]
    # A side with no binder goes first: if it is undefined, no estimate has been made yet.
    for index in (1, 0) if _binds(left) else (0, 1):
        name, node = ("left", "right")[index], (left, right)[index]
        try:
            sides[index] = Undefined("", way) if (way := infinity_sign(node)) else value(node)
        except Unknown as fault:
            sides[index] = fault  # the other side may still be undefined
        except Undefined as fault:
            if not fault.sign:
                raise Undefined(f"the {name} side is undefined: {fault.reason}") from None
            sides[index] = fault
    for side in sides:
        if isinstance(side, Unknown):
            raise side
    a, b = sides
    if isinstance(a, Undefined) or isinstance(b, Undefined):
        return _infinite(relation, (left, right), sides)
    if isinstance(a, list):
        found = list(map(partial(_numbers, run), chain(*a), chain(*b)))
        return max(found, key=lambda each: (abs(each.order), each.close))
    if relation not in ("==", "!=") and (isinstance(a, acb) or isinstance(b, acb)):
        if run.sign(acb(a).imag) or run.sign(acb(b).imag):
            raise Undefined("complex numbers have no order")
        a, b = acb(a).real, acb(b).real
    return _numbers(run, a, b)


@lru_cache(maxsize=1 << 14)
def _binds(node: Node) -> bool:
    return node.op in BINDERS or any(map(_binds, node.args))


def _numbers(run: Run, left: Value, right: Value) -> Comparison:
    gap = left - right
    if (order := sign(gap)) is not None:
        return Comparison(order, left, right)
    relative, absolute = (1e-4, 1e-6) if run.estimated else (1e-30, 1e-40)
    # Sides that may both be zero have no size for a tolerance to be relative to.
    zeros = not (sign(left) or sign(right))
    if gap.rad() <= (absolute if zeros else relative * (size(left) + size(right))):
        return Comparison(0, left, right, close=True)
    raise Unknown("the sides could not be found precisely enough")


def _infinite(relation: str, nodes: tuple[Node, Node], sides: list[Value]) -> Comparison:
    a, b = (side.sign if isinstance(side, Undefined) else 0 for side in sides)
    if any(map(infinity_sign, nodes)):
        pairs = zip(nodes, (a, b), strict=True)
        comparable = all(
            not way or node.op in BINDERS or infinity_sign(node) for node, way in pairs
        )
    else:
        comparable = relation == "==" and not (a and b)
    if not comparable or any(isinstance(side, acb | list) for side in sides):
        raise Unknown("a value is infinite")
    left, right = ({1: "oo", -1: "-oo"}.get(w, s) for w, s in zip((a, b), sides, strict=True))
    return Comparison((a > b) - (a < b), left, right)
