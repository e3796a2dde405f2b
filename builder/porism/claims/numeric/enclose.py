"""A ball that certainly holds an integral over a finite range, by FLINT's rigorous quadrature.

The method evaluates the integrand on complex balls, and must be told where it is not analytic.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from typing import TYPE_CHECKING

from flint import acb, arb, fmpq

from porism.claims.language.tree import IMAGINARY, Node, free, walk
from porism.claims.numeric.numbers import Undefined, Unknown, Value, precision, whole_power

if TYPE_CHECKING:
    from porism.claims.numeric.evaluate import Frame

_NOT_ANALYTIC = acb(arb("nan"))


def _positive(x: Value, value: Callable[[], Value]) -> Value:
    return value() if x.real > 0 else _NOT_ANALYTIC


# Each takes a flag, set when a finite result must vouch that the function is analytic on the ball.
_RULES: dict[str, Callable[..., Value]] = {
    "+": lambda _, x, y: x + y,
    "-": lambda _, x, y: x - y,
    "*": lambda _, x, y: x * y,
    "/": lambda _, x, y: x / y,
    "neg": lambda _, x: -x,
    "^": lambda _, x, y: _positive(x, lambda: x**y),
    "log": lambda _, x: _positive(x, x.log),
    "atan": lambda _, x: x.atan() if abs(x.imag) < 1 else _NOT_ANALYTIC,
    "Abs": lambda flag, x: x.real_abs(flag),
    "sign": lambda flag, x: x.real_sgn(flag),
    "floor": lambda flag, x: x.real_floor(flag),
    "Max": lambda flag, *xs: reduce(lambda x, y: x.real_max(y, flag), xs),
    "Min": lambda flag, *xs: reduce(lambda x, y: x.real_min(y, flag), xs),
    **{
        name: lambda _, x, name=name: getattr(x, name)()
        for name in ("exp", "sin", "cos", "sinh", "cosh", "erf", "gamma")
    },
}


def enclose(frame: Frame, node: Node) -> Value | None:
    body, bound, low, high = node.args

    def build(part: Node) -> Callable[[Value, bool], Value]:
        if bound.text not in free(part):
            if isinstance(constant := frame.value(part), acb):
                raise Unknown
            return lambda x, flag: acb(constant)
        if part.op == "var":
            return lambda x, flag: x
        if part.op not in _RULES:
            raise Unknown
        inner = [build(arg) for arg in part.args]
        if part.op == "^" and bound.text not in free(part.args[1]):
            power = frame.value(part.args[1])
            if isinstance(power, fmpq) and power.q == 1:
                return lambda x, flag: acb(whole_power(inner[0](x, flag), power.p))
        return lambda x, flag: _RULES[part.op](flag, *(each(x, flag) for each in inner))

    ends = acb(frame.value(low)), acb(frame.value(high))
    with suppress(Undefined, Unknown):
        if IMAGINARY not in walk(body):
            integrand = build(body)
            with precision(4 * frame.run.digits + 30):
                value = acb.integral(
                    integrand, *ends, abs_tol=arb(2) ** -200, eval_limit=4000, use_heap=True
                )
            return value.real if value.is_finite() else None
    return None
