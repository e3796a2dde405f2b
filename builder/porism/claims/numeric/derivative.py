"""Differentiate our tree by the textbook rules, apart from SymPy.

Where a rule doesn't apply, as at a kink, the result is undefined. That is a reason to look closer,
and no proof that there is no derivative.
"""

from functools import cache

from porism.claims.language.tree import (
    HALF,
    ONE,
    PI,
    RELATIONS,
    TWO,
    ZERO,
    Node,
    call,
    free,
    infinity_sign,
    substitute,
    walk,
)
from porism.claims.numeric.numbers import Unknown


@cache
def derivative(node: Node, name: str) -> Node:
    if name not in free(node):
        return ZERO
    if node.op == "var":
        return ONE

    def d(part: Node) -> Node:
        return derivative(part, name)

    args, u, v = node.args, node.args[0], node.args[-1]
    match node.op:
        case "+" | "-" | "neg" | "re" | "im" | "real" | "estimate":
            return node.having(*map(d, args))
        case "*":
            return _plus(_times(v, d(u)), _times(u, d(v)))
        case "/":
            return _plus(d(u), _times(-node, d(v))) / v
        case "^" | "c^":
            log = call("log" if node.op == "^" else "clog", u)
            return _plus(_times(v * node.having(u, v - ONE), d(u)), _times(node * log, d(v)))
        case "given":
            return call("given", d(u), *args[1:])
        case "Abs":
            return (call("re", u) * call("re", d(u)) + call("im", u) * call("im", d(u))) / node
        case "atan2":
            turn = (v * d(u) - u * d(v)) / (u * u + v * v)
            return _away_from(turn, (u * u + v * v) ** HALF + v)
        case "sign":
            return call("given", _away_from(ZERO, u), d(u))
        case "floor":
            return call("given", _away_from(ZERO, u - node), d(u))
        case "Mod":
            return d(u - v * call("floor", u / v))
        case "Min" | "Max":
            rest = v if len(args) == 2 else node.having(*args[1:])
            gap = call("Abs", u - rest)
            return d((u + rest + (gap if node.op == "Max" else -gap)) / TWO)
        case "Piecewise":
            tests = (test for test in walk(*args[1::2]) if test.op in RELATIONS)
            gaps = [test.args[0] - test.args[1] for test in tests if name in free(test)]
            pieces = node.having(*(arg if i % 2 else d(arg) for i, arg in enumerate(args)))
            return call("given", _away_from(pieces, *gaps), *map(d, gaps))
        case "polygamma":
            return node.having(u, v + ONE) * d(u)
        case "subs":
            return d(substitute(u, {args[1].text: v}))
        case "diff":
            inner = call("given", derivative(u, args[1].text), u)
            return d(substitute(inner, {args[1].text: v}))
        case "integrate":
            bound, low, high = args[1:]
            total = node.having(d(u) if bound.text != name else ZERO, *args[1:])
            for end, weight in ((high, d(high)), (low, _times(-ONE, d(low)))):
                total = _plus(total, _times(call("subs", u, bound, end), weight))
            return call("estimate", total)  # Leibniz's rule has conditions, not checked here
        case "summation" | "product" if name not in free(args[2]) | free(v):
            total = call("summation", d(u) if node.op == "summation" else d(u) / u, *args[1:])
            total = total if node.op == "summation" else node * total
            return call("estimate", total) if any(map(infinity_sign, args[2:])) else total
    return _slope(node, u) * d(u)


def _slope(node: Node, u: Node) -> Node:
    match node.op:
        case "exp":
            return node
        case "log" | "clog":
            return ONE / u
        case "sin" | "sinh" | "cosh":
            return call({"sin": "cos", "sinh": "cosh", "cosh": "sinh"}[node.op], u)
        case "cos":
            return -call("sin", u)
        case "asin" | "acos":
            return (ONE if node.op == "asin" else -ONE) / (ONE - u * u) ** HALF
        case "atan":
            return ONE / (ONE + u * u)
        case "cbrt":
            return node / (u + u + u)
        case "erf":
            return TWO * call("exp", -(u * u)) / PI**HALF
        case "gamma":
            return node * call("polygamma", u, ZERO)
    raise Unknown(f"there is no rule for the derivative of {node.op}")


def _away_from(value: Node, *zeros: Node) -> Node:
    return call("given", value, *(ONE / each for each in zeros))


def _plus(left: Node, right: Node) -> Node:
    return right if left is ZERO else left if right is ZERO else left + right


def _times(factor: Node, slope: Node) -> Node:
    return ZERO if slope is ZERO else factor if slope is ONE else factor * slope
