"""Our own expression tree.

SymPy simplifies as it builds (`x/x` becomes 1), which loses the places where a claim is
undefined. This tree keeps every operation as it was typed.
"""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations

from msgspec import Struct

# The signs of left − right for which each relation holds.
HOLDS = {
    relation: frozenset(signs)
    for relation, signs in {
        "==": [0], "!=": [-1, 1], "<": [-1], "<=": [-1, 0], ">": [1], ">=": [0, 1]
    }.items()
}  # fmt: skip
RELATIONS = tuple(HOLDS)

# A binder's arguments are its body, its variable, and then values read outside the binding.
# `diff` binds too: its third argument is the point at which the derivative is taken.
BINDERS = frozenset({"diff", "integrate", "summation", "product", "limit", "subs"})


class Node(Struct, frozen=True, array_like=True, cache_hash=True):
    """`text` holds a number's digits, a name, a chain's relations or a limit's mark."""

    op: str
    args: "tuple[Node, ...]" = ()
    text: str = ""

    def __add__(self, other: "Node") -> "Node":
        return Node("+", (self, other))

    def __sub__(self, other: "Node") -> "Node":
        return Node("-", (self, other))

    def __mul__(self, other: "Node") -> "Node":
        return Node("*", (self, other))

    def __truediv__(self, other: "Node") -> "Node":
        return Node("/", (self, other))

    def __pow__(self, other: "Node") -> "Node":
        return Node("^", (self, other))

    def __neg__(self) -> "Node":
        return Node("neg", (self,))

    def having(self, *args: "Node") -> "Node":
        return Node(self.op, args, self.text)


class Unreadable(Exception):
    """A statement that means nothing, and what to type in its place."""

    def __init__(self, reason: str, hint: str = "") -> None:
        self.reason, self.hint = reason, hint


def number(value: object) -> Node:
    """From any exact number that prints as `n` or `p/q`."""
    return Node("num", (), str(value))


def variable(name: str) -> Node:
    return Node("var", (), name)


def call(op: str, *args: Node) -> Node:
    return Node(op, args)


ZERO, ONE, TWO, HALF = number(0), number(1), number(2), number(Fraction(1, 2))
PI, E, IMAGINARY, INFINITY = (Node("const", (), name) for name in ("pi", "E", "I", "oo"))


def infinity_sign(node: Node) -> int:
    """1 for `oo`, -1 for `-oo` and 0 for anything else."""
    return -infinity_sign(node.args[0]) if node.op == "neg" else int(node == INFINITY)


@lru_cache(maxsize=1 << 16)
def free(node: Node) -> frozenset[str]:
    if node.op == "var":
        return frozenset({node.text})
    if node.op in BINDERS:
        body, bound, *outside = node.args
        return (free(body) - {bound.text}).union(*map(free, outside))
    return frozenset[str]().union(*map(free, node.args))


def walk(*roots: Node) -> Iterator[Node]:
    """Each distinct subtree once, from left to right."""
    seen, stack = set(), list(reversed(roots))
    while stack:
        node = stack.pop()
        if node not in seen:
            seen.add(node)
            yield node
            stack.extend(reversed(node.args))


def fresh(name: str, taken: frozenset[str]) -> Node:
    while name in taken:
        name += "'"  # no author's name has a prime
    return variable(name)


def substitute(root: Node, values: Mapping[str, Node]) -> Node:
    """Replace free variables, renaming bound ones that would capture a value."""
    values = {k: v for k, v in values.items() if k in free(root) and v != variable(k)}
    incoming = frozenset(values).union(*map(free, values.values()))

    @cache
    def visit(node: Node) -> Node:
        if free(node).isdisjoint(values):
            return node
        if node.op == "var":
            return values[node.text]
        if node.op not in BINDERS:
            return node.having(*map(visit, node.args))
        body, bound, *outside = node.args
        renamed = fresh(bound.text, incoming | (free(body) - {bound.text}))
        return node.having(
            visit(substitute(body, {bound.text: renamed})), renamed, *map(visit, outside)
        )

    return visit(root)


def mirrored(binder: Node) -> Node:
    """The same binder, with its variable negated in its body."""
    body, bound, *outside = binder.args
    return binder.having(substitute(body, {bound.text: -bound}), bound, *outside)


def difference_quotient(derivative: Node) -> Node:
    """The limit that defines a derivative."""
    body, bound, point = derivative.args
    step = fresh("h", free(derivative) | free(body))
    rise = call("subs", body, bound, point + step) - call("subs", body, bound, point)
    return call("limit", rise / step, step, ZERO)


def critical(*roots: Node) -> list[Node]:
    """Subtrees at whose zeros a core tree may jump, kink or lose its value."""
    found: list[Node] = []
    for node in walk(*roots):
        first, last = (node.args[0], node.args[-1]) if node.args else (node, node)
        if node.op in ("log", "clog", "Abs", "sign", "cbrt", "gamma", "atan2"):
            found.append(first)
        elif node.op in ("^", "c^") and not (last.op == "num" and last.text.isdecimal()):
            found += [first] if node.op == "^" else [call("re", first)]
        elif node.op == "/":
            found.append(last)
        elif node.op in ("asin", "acos"):
            found += [first - ONE, first + ONE]
        elif node.op in ("floor", "Mod"):
            found.append(call("sin", PI * (first if node.op == "floor" else first / last)))
        elif node.op in (*RELATIONS, "Min", "Max"):
            found += [a - b for a, b in combinations(node.args, 2)]
    return list(dict.fromkeys(factor for node in found for factor in _factors(node)))


def _factors(node: Node) -> Iterator[Node]:
    if node.op in ("*", "/", "^", "neg", "Abs"):
        for part in node.args if node.op == "*" else node.args[:1]:
            yield from _factors(part)
    elif free(node) and node.op not in ("exp", "cosh", "gamma"):
        yield node
