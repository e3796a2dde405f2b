"""Terms to SymPy and back. What SymPy says is only ever a suggestion."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial, reduce
from typing import Any

import sympy as sp
from sympy.integrals.manualintegrate import manualintegrate
from sympy.simplify.fu import TR8

from porism.claims.language.meaning import Meaning
from porism.claims.language.tree import PI, E, Node, call, infinity_sign, number, variable
from porism.claims.limits import suggestion
from porism.claims.search.situation import Situation
from porism.claims.verify.terms import Reason, Stuck, require

Expr = Any

_TO_SYMPY: dict[str, Callable[..., Expr]] = {
    "+": sp.Add,
    "*": sp.Mul,
    "^": sp.Pow,
    "-": lambda x, y: x - y,
    "/": lambda x, y: x / y,
    "neg": lambda x: -x,
    "given": lambda x, *_: x,
    "rgamma": lambda x: 1 / sp.gamma(x),
    **{n: getattr(sp, n) for n in ("exp", "log", "sin", "cos", "atan", "erf", "Abs", "floor")},
    "binomial": sp.binomial,
}
_SHARED = "exp log sin cos tan cot sec csc sinh cosh tanh asin acos atan asinh acosh atanh erf erfc"
_SHARED += " Abs sign floor gamma factorial binomial harmonic"


class Bridge:
    """Its symbols carry the signs that the situation knows."""

    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._symbols: dict[Node, Expr] = {}

    def expr(self, term: Node) -> Expr:
        if way := infinity_sign(term):
            return way * sp.oo
        if term.op == "var":
            return self._symbol(term)
        if term.op == "num" or term == PI:
            return sp.pi if term == PI else sp.Rational(term.text)
        require(term.op in _TO_SYMPY, Reason.CLOSED_FORM)
        return _TO_SYMPY[term.op](*map(self.expr, term.args))

    def _symbol(self, x: Node) -> Expr:
        if x not in self._symbols:
            signs = {"positive": ">", "negative": "<", "nonnegative": ">=", "nonzero": "!="}
            known = next(
                (name for name, op in signs.items() if self._situation.knows(x, op)), "real"
            )
            kind = "integer" if x.text in self._situation.goal.integers else "real"
            self._symbols[x] = sp.Symbol(x.text, **{known: True, kind: True})
        return self._symbols[x]


def term(expr: Expr) -> Node:
    re, im = Meaning({}).parts(_parsed(sp.S(expr)))
    require(im is None, Reason.CLOSED_FORM)
    return re


def _parsed(expr: Expr) -> Node:
    if expr.is_Symbol:
        return variable(expr.name)
    if expr.is_Rational:
        return number(expr)
    if expr in (sp.pi, sp.E):
        return PI if expr == sp.pi else E
    name = type(expr).__name__
    if name in ("RisingFactorial", "FallingFactorial"):
        return _parsed(expr.rewrite(sp.gamma, piecewise=False))
    join = {"Add": Node.__add__, "Mul": Node.__mul__, "Pow": Node.__pow__}.get(name)
    if not join and name not in _SHARED.split():
        raise Stuck(Reason.CLOSED_FORM)
    args = [_parsed(arg) for arg in expr.args]
    return reduce(join, args) if join else call(name, *args)


def terms(ask: Callable[[], list[Expr]]) -> list[Node]:
    """Those of SymPy's answers that are real terms."""
    found = (suggestion(partial(term, each)) for each in suggestion(ask) or [])
    return [each for each in found if each]


def zeros(situation: Situation, function: Node, x: Node, low: Node, high: Node) -> list[Node]:
    """Some zeros of the function. Periodic ones are listed between the ends, if those are known."""
    bridge = Bridge(situation)

    def solve() -> list[Expr]:
        expr, symbol, ends = (
            bridge.expr(function),
            bridge.expr(x),
            [bridge.expr(e) for e in (low, high)],
        )
        expr = sp.numer(sp.together(expr))
        if expr.has(sp.sin, sp.cos) and all(end.is_number and end.is_finite for end in ends):
            found = sp.solveset(expr, symbol, sp.Interval(*ends))
            return list(found) if found.is_FiniteSet else []
        return list(sp.solve(expr, symbol, check=False, cubics=False, quartics=False))

    return terms(solve)


def antiderivatives(situation: Situation, body: Node, x: Node) -> Iterator[Node]:
    bridge = Bridge(situation)
    expr, symbol = bridge.expr(body), bridge.expr(x)
    for method in ("rules", "manual", "heurisch"):
        yield from _integrated(expr, symbol, method)


@lru_cache(maxsize=64)
def _integrated(expr: Expr, x: Expr, method: str) -> list[Node]:
    def integrate() -> list[Expr]:
        waves = expr.atoms(sp.sin, sp.cos)
        body = sp.expand_mul(TR8(expr)) if len(waves) > 1 and expr.is_polynomial(*waves) else expr
        if expr.is_rational_function(x):
            found = sp.integrate(expr, x)
        elif method == "manual":
            found = manualintegrate(body, x)
        else:
            options = {"meijerg": False, "manual": False, "heurisch": method == "heurisch"}
            found = sp.integrate(body, x, conds="none", **options)
        found = found.replace(sp.Piecewise, lambda *pieces: pieces[0][0])
        # SymPy writes log(x) for 1/x on either side of 0.
        sized = found.replace(sp.log, lambda u: sp.log(sp.Abs(u, evaluate=False), evaluate=False))
        return list(dict.fromkeys([sized, found]))

    # These have no antiderivative in the language, and SymPy is slow to find that out.
    nested = any(
        f.args[0].has(sp.sin, sp.cos) for f in expr.atoms(sp.exp, sp.sin, sp.cos) if f.has(x)
    )
    return [] if nested and method != "manual" else terms(integrate)


def partial_totals(situation: Situation, op: str, body: Node, k: Node, low: Node) -> list[Node]:
    """Terms that go up by the body, or by a factor of it, from k to k + 1."""
    bridge = Bridge(situation)
    expr, symbol, first = bridge.expr(body), bridge.expr(k), bridge.expr(low)

    def gosper(part: Expr) -> Expr:
        share = sp.concrete.gosper.gosper_term(part, symbol)
        return sp.factor(
            sp.cancel(share * part) if part.is_rational_function(symbol) else share * part
        )

    def multiplied() -> list[Expr]:
        n = sp.Dummy(integer=True, positive=True)
        whole = sp.product(sp.factor(expr), (symbol, first, n - 1)).subs(n, symbol)
        return [sp.gammasimp(whole.rewrite(sp.gamma, piecewise=False)), whole]

    if op == "product":
        return terms(multiplied)
    found = terms(lambda: [gosper(expr)])
    return found or terms(lambda: [sp.Add(*map(gosper, sp.Add.make_args(sp.expand_mul(expr))))])


def matrix_power(situation: Situation, cells: tuple[Node, ...], n: Node) -> list[Node]:
    bridge, size = Bridge(situation), round(len(cells) ** 0.5)
    matrix = sp.Matrix(size, size, [bridge.expr(cell) for cell in cells])
    if (matrix**size).is_zero_matrix:
        return [term(0)] * len(cells)
    return terms(lambda: [sp.expand_mul(cell) for cell in matrix ** bridge.expr(n)])
