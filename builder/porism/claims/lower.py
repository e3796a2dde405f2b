"""Reduce a claim to relations between numbers, built from a small core of operations.

Matrices become their entries, and functions such as `tan` their definitions. Operations whose
meaning changes when a complex value enters get names of their own: `clog` and `c^`.
"""

from collections.abc import Callable, Mapping
from functools import cache, reduce
from itertools import pairwise

from porism.claims.language.tree import (
    BINDERS,
    HALF,
    IMAGINARY,
    ONE,
    TWO,
    ZERO,
    Node,
    Unreadable,
    call,
    free,
    variable,
    walk,
)

Rows = tuple[tuple[Node, ...], ...]

_K = variable("k'")
_DEFINITIONS: dict[str, Callable[..., Node]] = {
    "sqrt": lambda x: x**HALF,
    "tan": lambda x: call("sin", x) / call("cos", x),
    "cot": lambda x: call("cos", x) / call("sin", x),
    "sec": lambda x: ONE / call("cos", x),
    "csc": lambda x: ONE / call("sin", x),
    "tanh": lambda x: call("sinh", x) / call("cosh", x),
    "coth": lambda x: call("cosh", x) / call("sinh", x),
    "sech": lambda x: ONE / call("cosh", x),
    "csch": lambda x: ONE / call("sinh", x),
    "asinh": lambda x: call("log", x + (x**TWO + ONE) ** HALF),
    "acosh": lambda x: call("log", x + (x - ONE) ** HALF * (x + ONE) ** HALF),
    "atanh": lambda x: (call("log", ONE + x) - call("log", ONE - x)) / TWO,
    "ceiling": lambda x: -call("floor", -x),
    "factorial": lambda x: call("gamma", x + ONE),
    "beta": lambda a, b: call("gamma", a) * call("gamma", b) / call("gamma", a + b),
    "erfc": lambda x: ONE - call("erf", x),
    "harmonic": lambda n: call("given", call("summation", ONE / _K, _K, ONE, n), n**HALF),
    "arg": lambda z: call("atan2", call("im", z), call("re", z)),
    "conjugate": lambda z: call("re", z) - IMAGINARY * call("im", z),
    "lcm": lambda a, b: call("Abs", a * b) / call("Max", call("gcd", a, b), ONE),
}
_TAKES_COMPLEX = {
    "+",
    "-",
    "*",
    "/",
    "neg",
    "^",
    "sqrt",
    "exp",
    "log",
    "given",
    "Piecewise",
    "entry",
}
_TAKES_COMPLEX |= {"sin", "cos", "tan", "cot", "sec", "csc", "sinh", "cosh", "tanh", "coth"}
_TAKES_COMPLEX |= {"sech", "csch", "Abs", "re", "im", "arg", "conjugate"}


class Unsupported(Unreadable):
    """A statement that has a meaning, which the checker has no way to evaluate."""


def lower(condition: Node, domains: Mapping[str, str]) -> Node:
    """The condition as `and`, `or` and `not` over relations, each labelled with its place."""
    complex_names = frozenset(name for name, domain in domains.items() if domain == "complex")
    return _Core().lower(_entries(condition)[0][0], complex_names)[0]


def relations(claim: Node) -> list[Node]:
    return [r for arg in claim.args for r in relations(arg)] if claim.op == "and" else [claim]


@cache
def _entries(node: Node) -> Rows:
    """The value as a matrix of scalar trees. A number is a matrix with one entry."""
    if node.op == "Matrix":
        return tuple(tuple(_entries(entry)[0][0] for entry in row.args) for row in node.args)
    if node.op == "eye":
        return _identity(int(node.args[0].text))
    parts = [_entries(arg) for arg in node.args]
    firsts = [part[0][0] for part in parts]
    wide = [part for part in parts if len(part) * len(part[0]) > 1]
    match node.op:
        case "chain":
            return ((_chain(node.text.split(), parts),),)
        case "transpose":
            return tuple(zip(*parts[0], strict=True))
        case "det":
            return ((_determinant(parts[0]),),)
        case "trace":
            diagonal = reduce(Node.__add__, (row[i] for i, row in enumerate(parts[0])))
            return ((call("given", diagonal, *sum(parts[0], ())),),)
        case "*" if len(wide) == 2:
            return _times(*parts)
        case "^" if wide:
            size, flat = range(len(parts[0])), sum(parts[0], ())
            if (power := _literal(firsts[1])) is not None:
                return _power(parts[0], power)
            return tuple(
                tuple(Node("entry", (firsts[1], *flat), f"{i} {j}") for j in size) for i in size
            )
    if not wide:
        return ((node.having(*firsts),),)
    return tuple(
        tuple(
            node.having(*(p[i][j] if p in wide else p[0][0] for p in parts))
            for j in range(len(row))
        )
        for i, row in enumerate(wide[0])
    )


def _chain(signs: list[str], sides: list[Rows]) -> Node:
    found = []
    for link, (sign, (left, right)) in enumerate(zip(signs, pairwise(sides), strict=True), 1):
        pairs = {
            f"row {i + 1}, column {j + 1}": (entry, right[i][j])
            for i, row in enumerate(left)
            for j, entry in enumerate(row)
        }
        if sign == "!=" and len(pairs) > 1:
            gap = reduce(Node.__add__, (call("Abs", a - b) ** TWO for a, b in pairs.values()))
            pairs = {"": (gap, ZERO)}
        for entry, pair in pairs.items():
            place = [f"relation {link}"] * (len(signs) > 1) + [entry] * (len(pairs) > 1)
            found.append(Node(sign, pair, ", ".join(place)))
    return found[0] if len(found) == 1 else Node("and", tuple(found))


def _literal(node: Node) -> int | None:
    if node.op == "neg" and (inner := _literal(node.args[0])) is not None:
        return -inner
    return int(node.text) if node.op == "num" and node.text.isdecimal() else None


def _identity(size: int) -> Rows:
    return tuple(tuple(ONE if i == j else ZERO for j in range(size)) for i in range(size))


def _times(left: Rows, right: Rows) -> Rows:
    columns = list(zip(*right, strict=True))
    return tuple(
        tuple(reduce(Node.__add__, map(Node.__mul__, row, column)) for column in columns)
        for row in left
    )


def _minor(rows: Rows, i: int, j: int) -> Node:
    value = _determinant(tuple(row[:j] + row[j + 1 :] for row in rows[:i] + rows[i + 1 :]))
    return -value if (i + j) % 2 else value


@cache
def _determinant(rows: Rows) -> Node:
    if len(rows) < 2:
        return rows[0][0] if rows else ONE
    return reduce(Node.__add__, (entry * _minor(rows, 0, j) for j, entry in enumerate(rows[0])))


def _power(rows: Rows, power: int) -> Rows:
    size = range(len(rows))
    if power < 0:
        inverse = tuple(tuple(_minor(rows, j, i) / _determinant(rows) for j in size) for i in size)
        return _power(inverse, -power)
    if power == 0:
        flat = sum(rows, ())
        return tuple(tuple(call("given", e, *flat) for e in row) for row in _identity(len(rows)))
    if power == 1:
        return rows
    half = _power(rows, power // 2)
    return _times(_times(half, half), rows) if power % 2 else _times(half, half)


class _Core:
    def __init__(self) -> None:
        self.lower = cache(self._lower)

    def _lower(self, node: Node, complex_names: frozenset[str]) -> tuple[Node, bool]:
        """The core tree, and whether a complex value enters it."""
        op = node.op
        if op == "var" or op == "const":
            return node, node == IMAGINARY or (op == "var" and node.text in complex_names)
        if op in BINDERS:
            return self._binder(node, complex_names)
        pairs = [self.lower(arg, complex_names) for arg in node.args]
        args, enters = [arg for arg, _ in pairs], any(flag for _, flag in pairs)
        if op in ("<", "<=", ">", ">="):
            return node.having(*(call("real", arg) if flag else arg for arg, flag in pairs)), False
        if op in ("==", "!=", "and", "or", "not"):
            return node.having(*args), False
        if enters and op not in _TAKES_COMPLEX:
            raise Unsupported(f"{op} of a complex value is not supported.", "Use re and im.")
        if op == "conjugate" and not enters:
            return args[0], False
        if op == "log" and len(args) == 2:
            return self.lower(call("log", node.args[0]) / call("log", node.args[1]), complex_names)
        if op in _DEFINITIONS:
            return self.lower(_DEFINITIONS[op](*node.args), complex_names)
        if enters and op in ("log", "^"):
            return call(f"c{op}", *args), True
        return node.having(*args), enters and op not in ("Abs", "re", "im")

    def _binder(self, node: Node, complex_names: frozenset[str]) -> tuple[Node, bool]:
        body, bound, *rest = node.args
        pairs = [self.lower(arg, complex_names) for arg in rest]
        enters = any(flag for _, flag in pairs) or node.text == "complex"
        inside = complex_names | {bound.text} if enters else complex_names - {bound.text}
        body, is_complex = self.lower(body, inside)
        holomorphic = not any(
            bound.text in free(part.args[0] if part.op == "c^" else part)
            for part in walk(body)
            if part.op in ("re", "im", "Abs", "clog", "Piecewise")
            or (part.op == "c^" and _literal(part.args[1]) is None)
        )
        if enters and not (node.op == "subs" or (node.op == "diff" and holomorphic)):
            reason = f"This {node.op} over a complex variable is not supported."
            raise Unsupported(reason, "Use a real variable.")
        return node.having(body, bound, *(arg for arg, _ in pairs)), is_complex
