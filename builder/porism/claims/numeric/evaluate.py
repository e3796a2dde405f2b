"""The value of a core tree at a point.

Each answer is certain unless `Run.estimated` is set, which improper integrals, infinite series and
limits do. Where a ball can't tell zero from nearly zero, the answer is `Unknown`, never a guess.
"""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, reduce

from flint import acb, acb_mat, arb, fmpq, fmpq_mat, fmpz

from porism.claims.language.tree import BINDERS, HOLDS, ONE, Node, call, free, number, substitute
from porism.claims.numeric import calculus
from porism.claims.numeric.numbers import (
    Undefined,
    Unknown,
    Value,
    ball,
    checked,
    choose,
    gamma,
    only_integer,
    real_power,
    sign,
    whole_power,
)

_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_ENTIRE = {"exp", "sin", "cos", "sinh", "cosh", "atan", "erf"}


@dataclass
class Run:
    """What the frames of one evaluation share."""

    digits: int = 9  # asked of an estimate
    rigorous: bool = False  # try for a certain value of an integral, which is slower
    vanishes: Callable[[Node], bool] | None = None  # may prove that a closed tree is exactly 0
    fuel: int = 400_000  # a count, unlike a clock, runs out at the same place every time
    estimated: bool = False


class Frame:
    """Variables with values. A tree with none of them is left to the parent's cache."""

    def __init__(self, run: Run, point: Mapping[str, Node], parent: "Frame | None" = None) -> None:
        self.run, self.parent, self.trees = run, parent, dict(point)
        self.known: dict[Node, Value] = {}
        self.values = {name: (parent or Frame(run, {})).value(tree) for name, tree in point.items()}

    def bind(self, name: str, value: Value, tree: Node | None = None) -> "Frame":
        frame = Frame(self.run, {}, self)
        frame.values[name] = value
        if tree and (closed := self._closed(tree)):
            frame.trees[name] = closed
        return frame

    def afresh(self) -> "Frame":
        """The same variables with nothing cached, for work at another precision."""
        frame = Frame(self.run, self.trees, self.parent and self.parent.afresh())
        frame.values = self.values | frame.values
        return frame

    def value(self, node: Node) -> Value:
        found = self.known.get(node)
        if found is None:
            if self.parent and free(node).isdisjoint(self.values):
                return self.parent.value(node)
            self.run.fuel -= 1
            if self.run.fuel < 0:
                raise Unknown("it takes too many operations")
            found = self.known[node] = checked(self._compute(node))
        return found

    def sign(self, node: Node) -> int:
        found = sign(self.value(node))
        if found is not None:
            return found
        if self.run.vanishes and (tree := self._closed(node)) and self.run.vanishes(tree):
            return 0
        raise Unknown("a value is too close to zero to tell its sign")

    def holds(self, test: Node) -> bool:
        match test.op:
            case "true":
                return True
            case "not":
                return not self.holds(test.args[0])
            case "and" | "or":
                return (all if test.op == "and" else any)(map(self.holds, test.args))
        return self.sign(test.args[0] - test.args[1]) in HOLDS[test.op]

    def whole(self, node: Node) -> fmpz | None:
        """The value if it is an integer, and None if it is not."""
        value = self.value(node)
        if isinstance(value, fmpq):
            return value.p if value.q == 1 else None
        if not value.contains_integer():
            return None
        near = only_integer(value)
        if near is None:
            raise Unknown("a number is too large")
        return None if self.sign(node - number(near)) else fmpz(near)

    def _closed(self, node: Node) -> Node | None:
        """The tree with exact values in place of its variables, if they have any."""
        exact = {name: number(v) for name, v in self.values.items() if isinstance(v, fmpq)}
        exact |= self.trees
        if not free(node) & self.values.keys() <= exact.keys():
            return None
        node = substitute(node, exact)
        return self.parent._closed(node) if self.parent else node

    def _compute(self, node: Node) -> Value:
        op, args = node.op, node.args
        if op in _ARITHMETIC:
            return _ARITHMETIC[op](self.value(args[0]), self.value(args[1]))
        if op == "var":
            return self.values[node.text]
        if op in _ENTIRE:
            return getattr(ball(self.value(args[0])), op)()
        if op in BINDERS:
            return calculus.evaluate(self, node)
        if op == "Mod" and args[0].op == "^":  # which may be far too large to write out
            base, exponent, modulus = map(self.whole, (*args[0].args, args[1]))
            if base is not None and exponent is not None and modulus and exponent >= 0:
                return fmpq(pow(int(base), int(exponent), int(modulus)))
        if op == "Piecewise":
            for piece, test in zip(args[::2], args[1::2], strict=True):
                if self.holds(test):
                    return self.value(piece)
            raise Undefined("no case of the Piecewise applies")
        return self._apply(node, *map(self.value, args))

    def _apply(self, node: Node, x: Value = None, y: Value = None, *more: Value) -> Value:
        args = node.args
        match node.op:
            case "neg":
                return -x
            case "/":
                self._require(args[1], "!=", "division by zero")
                return x / y
            case "^" | "c^":
                return self._power(node, x, y)
            case "num":
                return _fraction(node.text)
            case "const" if node.text != "oo":
                return {"pi": arb.pi(), "E": arb.const_e(), "I": acb(0, 1)}[node.text]
            case "log":
                self._require(args[0], ">", "the log of a number that is not positive")
                return ball(x).log()
            case "clog":
                self._require(args[0], "!=", "the log of zero")
                return self._off_the_cut(args[0]).log()
            case "cbrt":
                side = self.sign(args[0])
                return side * real_power(abs(x), fmpq(1, 3)) if side else fmpq(0)
            case "asin" | "acos":
                self._require(ONE - args[0] * args[0], ">=", f"{node.op} outside [-1, 1]")
                edge = self.sign(ONE - args[0] * args[0]) == 0
                return getattr(arb(self.sign(args[0]) if edge else x), node.op)()
            case "atan2":
                self._require(call("Abs", args[0]) + call("Abs", args[1]), "!=", "the angle of 0")
                return arb.atan2(ball(x if self.sign(args[0]) else 0), ball(y))
            case "Abs":
                return abs(x)
            case "sign":
                return fmpq(self.sign(args[0]))
            case "re" | "real":
                if node.op == "real":
                    self._require(call("im", args[0]), "==", "complex numbers have no order")
                return x.real if isinstance(x, acb) else x
            case "im":
                return x.imag if isinstance(x, acb) else fmpq(0)
            case "Min" | "Max":
                return reduce(_least if node.op == "Min" else _most, (x, y, *more))
            case "floor":
                exact = self.whole(args[0])
                return x.floor() + fmpq(0) if exact is None else fmpq(exact)
            case "Mod":
                return x - y * self.value(call("floor", args[0] / args[1]))
            case "gcd":
                first, second = map(self.whole, args)
                if first is None or second is None:
                    raise Undefined("gcd or lcm of a number that is not an integer")
                return fmpq(first.gcd(second))
            case "gamma":
                exact = self.whole(args[0]) if not x > 0 else None
                return gamma(x if exact is None else fmpq(exact))
            case "polygamma":
                return acb(x).polygamma(acb(y)).real
            case "binomial":
                if (count := self.whole(args[1])) is not None:
                    return choose(x, count)
                return gamma(x + 1) * ball(y + 1).rgamma() * ball(x - y + 1).rgamma()
            case "entry":
                return self._entry(node, [y, *more])
            case "given":
                return x
            case "estimate":
                self.run.estimated = True
                return x
        raise Unknown(f"{node.text or node.op} has no numerical value")

    def _require(self, node: Node, relation: str, otherwise: str) -> None:
        if self.sign(node) not in HOLDS[relation]:
            raise Undefined(otherwise)

    def _off_the_cut(self, node: Node) -> Value:
        """A ball that straddles the negative axis has no useful log, so settle which side it is."""
        value = acb(self.value(node))
        return value if value.real > 0 or self.sign(call("im", node)) else acb(value.real)

    def _power(self, node: Node, base: Value, exponent: Value) -> Value:
        below, above = node.args
        if node.op == "^" and not isinstance(exponent, fmpq) and base > 0:
            return real_power(base, exponent)
        count = self.whole(above)
        if count is not None:
            if count < 0:
                self._require(below, "!=", "division by zero")
            return whole_power(base, count)
        side = self.sign(below)
        if side == 0:
            self._require(call("re", above), ">", "division by zero")
            return fmpq(0)
        if node.op == "c^":
            return self._off_the_cut(below) ** acb(exponent)
        if side > 0:
            return real_power(base, exponent)
        if isinstance(exponent, fmpq) and exponent.q % 2:
            raise Unknown("books differ on an odd root of a negative number")
        raise Undefined("a root or fractional power of a negative number")

    def _entry(self, node: Node, flat: list[Value]) -> Value:
        """One entry of a matrix power."""
        count, rows = self.whole(node.args[0]), int(len(flat) ** 0.5)
        if count is None or abs(count) > 100_000:
            raise Unknown("a matrix power needs a small whole exponent")
        exact = all(isinstance(value, fmpq) for value in flat)
        matrix: Value = fmpq_mat(rows, rows, flat) if exact else acb_mat(rows, rows, flat)
        if count < 0:
            if not (regular := sign(matrix.det())):
                raise (
                    Unknown("a matrix may be singular")
                    if regular is None
                    else Undefined("a singular matrix")
                )
            matrix = matrix.inv()
        row, column = map(int, node.text.split())
        value = (matrix ** abs(int(count)))[row, column]
        return value if exact or any(isinstance(each, acb) for each in flat) else value.real


@cache
def _fraction(text: str) -> fmpq:
    return fmpq(*Fraction(text).as_integer_ratio())


def _least(x: Value, y: Value) -> Value:
    return x if x <= y else y if y <= x else ball(x).min(ball(y))


def _most(x: Value, y: Value) -> Value:
    return -_least(-x, -y)
