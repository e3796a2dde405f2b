"""A quick way to evaluate one tree at many points, as quadrature must."""

from __future__ import annotations

import operator
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from porism.claims.language.tree import Node, free
from porism.claims.numeric.numbers import Undefined, Unknown, Value, ball

if TYPE_CHECKING:
    from porism.claims.numeric.evaluate import Frame

_BINARY: dict[str, Callable[..., Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
}
_METHODS = {name: name for name in ("exp", "log", "sin", "cos", "sinh", "cosh", "atan", "erf")}
_METHODS |= {"neg": "__neg__", "Abs": "__abs__"}
_UNARY = {op: operator.methodcaller(method) for op, method in _METHODS.items()}


def compiled(frame: Frame, tree: Node, name: str) -> Callable[[Value], Value]:
    """A flat list of ball operations. Where it gives no finite ball, the evaluator says why."""
    slots: list[Value] = [None]
    steps: list[tuple[int, Callable[..., Value], int, int | None]] = []
    places: dict[Node, int] = {}

    def place(node: Node) -> int:
        if node not in places:
            if name not in free(node):
                slots.append(ball(frame.value(node)))
            elif node.op == "var":
                return 0
            elif node.op in _BINARY or node.op in _UNARY:
                first, second = (*map(place, node.args), None)[:2]
                assert first is not None
                steps.append((len(slots), _BINARY.get(node.op) or _UNARY[node.op], first, second))
                slots.append(None)
            else:
                raise Unknown
            places[node] = len(slots) - 1
        return places[node]

    def careful(x: Value) -> Value:
        return ball(frame.bind(name, x).value(tree))

    def quick(x: Value) -> Value:
        slots[0] = x
        for index, operation, first, second in steps:
            slots[index] = (
                operation(slots[first])
                if second is None
                else operation(slots[first], slots[second])
            )
        frame.run.fuel -= 1
        return slots[result] if slots[result].is_finite() and frame.run.fuel > 0 else careful(x)

    with suppress(Undefined, Unknown):
        if name in free(tree):
            result = place(tree)
            return quick
    return careful
