"""What the symbolic methods share: inert functions, ways to fail, and the way back to our tree."""

import re
from functools import cache, reduce
from typing import Any

import sympy as sp

from porism.claims.language import tree
from porism.claims.language.tree import Node, call
from porism.claims.lower import Unsupported, lower
from porism.claims.numeric.evaluate import Frame, Run
from porism.claims.numeric.numbers import Undefined, Unknown, Value

Expr = Any

# SymPy's versions of these rewrite themselves, at times wrongly. Ours only hold their arguments.
Floor = sp.Function("floor_", integer=True)
Gcd = sp.Function("gcd_", integer=True, nonnegative=True)
Angle = sp.Function("angle_", real=True)  # atan2, where the quadrant is unknown
Log = sp.Function("log_")  # the principal log of a complex number
Power = sp.Function("power_")  # a power whose base has no known sign
JUMPS = (Floor, Gcd, Angle, Log)
WHOLE = (sp.Sum, sp.Product, sp.Integral)  # these have no closed form, and bind a variable
# The variable of an integral tells whether its integrand is smooth right up to the ends.
PROPER, IMPROPER = sp.Symbol("t#", real=True), sp.Symbol("u#", real=True)


class Stuck(Exception):
    """No proof. One may follow in the `cases` for the sign of `want`, or for its residues."""

    def __init__(
        self,
        reason: str,
        want: Expr = None,
        cases: tuple[str, ...] = ("==", ">", "<"),
        modulus: int = 0,
    ) -> None:
        self.reason, self.want, self.cases, self.modulus = reason, want, cases, modulus

    def about(self, symbol: Expr) -> bool:
        return self.want is not None and symbol in self.want.free_symbols


class NoValue(Stuck):
    """It is proved that there is no value. `sign` is set if the value grows without bound."""

    def __init__(self, reason: str, sign: int = 0) -> None:
        super().__init__(reason)
        self.sign = sign


_SAME = """exp log sin cos tan cot sec csc sinh cosh tanh coth asin acos atan asinh acosh atanh
    Abs gamma erf erfc factorial binomial atan2 sign floor"""
_OPS = {getattr(sp, name): name for name in _SAME.split()}
_OPS |= {Floor: "floor", Gcd: "gcd", Angle: "atan2", Log: "clog", Power: "^"}
_CONSTANTS = {sp.pi: tree.PI, sp.E: tree.E, sp.I: tree.IMAGINARY}
_CONSTANTS[sp.EulerGamma] = -call("polygamma", tree.ONE, tree.ZERO)


@cache
def to_tree(expr: Expr) -> Node:
    """Our tree for an expression, with symbols as variables of the same name. It is not lowered."""
    if expr.is_Rational:
        return tree.number(f"{expr.p}/{expr.q}" if expr.q > 1 else expr.p)
    if expr.is_Symbol:
        return tree.variable(expr.name)
    if expr in _CONSTANTS:
        return _CONSTANTS[expr]
    if expr.is_Add or expr.is_Mul or expr.is_Pow:
        op = "+" if expr.is_Add else "*" if expr.is_Mul else "^"
        return reduce(lambda left, right: call(op, left, right), map(to_tree, expr.args))
    if expr.func in _OPS:
        return call(_OPS[expr.func], *map(to_tree, expr.args))
    if isinstance(expr, WHOLE) and len(expr.limits) == 1:
        op = {sp.Sum: "summation", sp.Product: "product", sp.Integral: "integrate"}[expr.func]
        return call(op, *map(to_tree, (expr.function, *expr.limits[0])))
    raise Stuck("the closed form needs a function that the checker can't verify")


@cache
def enclosure(expr: Expr) -> Value | None:
    """A ball that certainly holds a constant."""
    try:
        run = Run(rigorous=True, digits=20)
        value = Frame(run, {}).value(lower(to_tree(expr), {}))
    except (Stuck, Undefined, Unknown, Unsupported):
        return None
    return None if run.estimated else value


@cache
def is_real(expr: Expr) -> bool:
    """Whether no complex number occurs, even on the way. The sign rules need that."""
    if expr.is_Pow and expr.base.is_Rational and expr.base < 0:
        return bool(expr.exp.is_integer)
    return expr is not sp.I and expr.func is not Log and all(map(is_real, expr.args))


def is_broken(expr: Expr) -> bool:
    return bool(expr.has(sp.zoo, sp.nan, sp.oo, -sp.oo, sp.AccumBounds))


def parts(expr: Expr, *kinds: Expr) -> list[Expr]:
    """The subexpressions of these kinds, innermost first, outside any sum, product or integral."""
    inner = [] if isinstance(expr, WHOLE) else [p for arg in expr.args for p in parts(arg, *kinds)]
    return list(dict.fromkeys([*inner, expr] if isinstance(expr, kinds) else inner))


def symbols(expr: Expr) -> list[Expr]:
    return sorted(expr.free_symbols, key=lambda symbol: symbol.name)


def say(expr: Expr) -> str:
    """An expression as an author would type it, if it is short."""
    text = re.sub(r"#[\w#]*|_(?=\()", "", sp.sstr(expr, order="none")).replace("**", "^")
    return text if len(text) <= 60 else "an expression"
