"""Differentiate a tree by the textbook rules.

Where a rule doesn't apply, as at a kink, the result is undefined. That is a reason to look closer,
and no proof that there is no derivative.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise

from porism.claims.language.tree import ONE, PI, TWO, ZERO, Node, call, free, substitute, walk
from porism.claims.numeric.numbers import Unknown

# The slope of each function, from its argument u and its value f.
_SLOPES: dict[str, Callable[[Node, Node], Node]] = {
    "exp": lambda u, f: f,
    "log": lambda u, f: ONE / u,
    "sqrt": lambda u, f: ONE / (f + f),
    "cbrt": lambda u, f: f / (u + u + u),
    "sin": lambda u, f: call("cos", u),
    "cos": lambda u, f: -call("sin", u),
    "tan": lambda u, f: ONE + f * f,
    "cot": lambda u, f: -(ONE + f * f),
    "sec": lambda u, f: f * call("tan", u),
    "csc": lambda u, f: -f * call("cot", u),
    "sinh": lambda u, f: call("cosh", u),
    "cosh": lambda u, f: call("sinh", u),
    "tanh": lambda u, f: call("sech", u) ** TWO,
    "coth": lambda u, f: -(call("csch", u) ** TWO),
    "sech": lambda u, f: -f * call("tanh", u),
    "csch": lambda u, f: -f * call("coth", u),
    "asin": lambda u, f: ONE / call("cos", f),
    "acos": lambda u, f: -ONE / call("sin", f),
    "atan": lambda u, f: ONE / (ONE + u * u),
    "asinh": lambda u, f: call("sech", f),
    "acosh": lambda u, f: call("csch", f),
    "atanh": lambda u, f: ONE / (ONE - u * u),
    "erf": lambda u, f: TWO * call("exp", -(u * u)) / call("sqrt", PI),
    "erfc": lambda u, f: -TWO * call("exp", -(u * u)) / call("sqrt", PI),
    "gamma": lambda u, f: f * call("polygamma", u, ZERO),
    "factorial": lambda u, f: f * call("polygamma", u + ONE, ZERO),
    "sign": lambda u, f: ZERO / u,
    "floor": lambda u, f: ZERO / (u - f),
    "ceiling": lambda u, f: ZERO / (u - f),
}


@lru_cache(maxsize=1 << 14)
def derivative(node: Node, name: str) -> Node:
    if name not in free(node):
        return ZERO
    if node.op == "var":
        return ONE

    def d(part: Node) -> Node:
        return derivative(part, name)

    args, u, v = node.args, node.args[0], node.args[-1]
    match node.op:
        case "+" | "-" | "neg" | "re" | "im" | "conjugate" | "entry" | "transpose" | "trace":
            return node.having(*map(d, args))
        case "Matrix":
            return node.having(*(row.having(*map(d, row.args)) for row in args))
        case "*":
            return _plus(ZERO if d(u) is ZERO else d(u) * v, _times(u, d(v)))
        case "/":
            return _plus(d(u), _times(-node, d(v))) / v
        case "^" if not any(part.op in ("Matrix", "eye") for part in walk(u)):
            return _plus(_times(v * u ** (v - ONE), d(u)), _times(node * call("log", u), d(v)))
        case "Abs":
            return call("re", call("conjugate", u) * d(u)) / node
        case "Piecewise":
            tests = [test for test in walk(*args[1::2]) if test.op == "chain"]
            gaps = [a - b for test in tests for a, b in pairwise(test.args) if name in free(a - b)]
            pieces = node.having(*(arg if i % 2 else d(arg) for i, arg in enumerate(args)))
            return call("given", pieces, *(d(gap) / gap for gap in gaps))
        case "polygamma":
            return node.having(u, v + ONE) * d(u)
        case "given":
            return call("given", d(u), *args[1:])
        case "subs":
            return d(substitute(u, {args[1].text: v}))
        case "diff":
            return d(substitute(call("given", derivative(u, args[1].text), u), {args[1].text: v}))
        case "summation" if name not in free(args[2] - v):
            return call(
                "given", node.having(d(u) if args[1].text != name else ZERO, *args[1:]), node
            )
        case "integrate":  # Leibniz's rule, whose conditions are not checked here
            total = node.having(d(u), *args[1:]) if name in free(u) - {args[1].text} else ZERO
            for end, weight in ((v, ONE), (args[2], -ONE)):
                total = _plus(total, _times(weight * call("subs", u, args[1], end), d(end)))
            return call("given", total, node)
        case _ if node.op in _SLOPES and len(args) == 1:
            return _times(_SLOPES[node.op](u, node), d(u))
    raise Unknown(f"there is no rule for the derivative of {node.op}")


def _plus(left: Node, right: Node) -> Node:
    return right if left is ZERO else left if right is ZERO else left + right


def _times(factor: Node, slope: Node) -> Node:
    return ZERO if slope is ZERO else factor if slope is ONE else factor * slope
