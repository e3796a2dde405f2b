"""What is known about the symbols, in one case of a proof and at one depth of binding."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from hashlib import blake2s
from itertools import islice
from typing import Any, NamedTuple

import sympy as sp

from porism.claims.language.vocabulary import DOMAINS
from porism.claims.symbolic.atoms import Expr, Floor, Power, Stuck

FULL_EFFORT = 2000


class Fact(NamedTuple):
    expr: Expr
    relation: str  # to zero: ">", ">=", "!=" or "=="


@dataclass
class Effort:
    """Shared by all the contexts of one proof."""

    fuel: int = FULL_EFFORT  # a count, unlike a clock, runs out at the same place every time
    depth: int = 0  # of the inequalities that wait on one another
    methods: dict[str, None] = field(default_factory=dict)

    def note(self, method: str) -> None:
        self.methods[method] = None


@dataclass(frozen=True, eq=False)
class Context:
    values: Mapping[str, Expr]  # of the tree's variables
    facts: tuple[Fact, ...] = ()
    bound: tuple[Expr, ...] = ()  # the symbols of binders, outermost first
    # A bound symbol may stay as near as we like to a value, which is `oo` under a limit.
    near: Mapping[Expr, Expr] = field(default_factory=dict)
    effort: Effort = field(default_factory=Effort)
    cache: dict[Any, Any] = field(default_factory=dict, init=False)

    @staticmethod
    def of(domains: Mapping[str, str], fuel: int = FULL_EFFORT) -> Context:
        values, facts = {}, []
        for name, domain in domains.items():
            _, integer, relation = DOMAINS[domain]
            values[name] = make_symbol(name, integer, relation)
            if domain == "complex":
                values[name] = make_symbol(f"re({name})") + sp.I * make_symbol(f"im({name})")
            if relation == "!=":
                facts.append(Fact(values[name], "!="))
        return Context(values, tuple(facts), effort=Effort(fuel))

    def given(self, *facts: Fact) -> Context:
        return replace(self, facts=tuple(dict.fromkeys((*self.facts, *facts))))

    def naming(self, name: str, value: Expr) -> Context:
        renamed = replace(self, values={**self.values, name: value})
        renamed.__dict__["cache"] = self.cache  # no symbol's meaning has changed
        return renamed

    def binding(
        self, name: str, integer: bool = False, relation: str = "", near: Expr = None
    ) -> tuple[Context, Expr]:
        symbol = make_symbol(f"{name}#{len(self.bound)}", integer, relation)
        nears = self.near if near is None else {**self.near, symbol: near}
        values = {**self.values, name: symbol}
        return replace(self, values=values, bound=(*self.bound, symbol), near=nears), symbol

    def releasing(self, symbol: Expr) -> Context:
        """The same, with the symbol free to take any value."""
        key = "releasing", symbol
        if key not in self.cache:
            self.cache[key] = replace(
                self, near={k: v for k, v in self.near.items() if k != symbol}
            )
        released: Context = self.cache[key]
        return released

    def putting(self, symbol: Expr, value: Expr) -> Context:
        """The case in which a symbol has this value. Its domain becomes a fact about the value."""
        facts = [*self.facts, *own_facts(symbol)]
        return replace(
            self,
            values={name: old.xreplace({symbol: value}) for name, old in self.values.items()},
            facts=tuple(
                Fact(sp.S(expr.xreplace({symbol: value})), relation) for expr, relation in facts
            ),
        )

    def innermost(self, expr: Expr) -> Expr | None:
        found = expr.free_symbols
        return next((symbol for symbol in reversed(self.bound) if symbol in found), None)

    def spend(self, amount: int = 1) -> None:
        self.effort.fuel -= amount
        if self.effort.fuel < 0:
            raise Stuck("the search for a proof grew too large")

    @property
    def samples(self) -> list[_Sample]:
        """Rough points that meet the facts. They only steer the search, and prove nothing."""
        if "samples" not in self.cache:
            constants = (
                fact.expr.as_independent(*fact.expr.free_symbols, as_Add=True)[0]
                for fact in self.facts
            )
            sizes = (rough(constant, {}) for constant in constants if not constant.free_symbols)
            marks = [way * size for size in sizes for way in (-1, -1, 1) if size]
            drawn = (_Sample(seed, self.near, marks * (seed >= 60)) for seed in range(160))
            fit = (s for s in drawn if all(_meets(rough(e, s), rel) for e, rel in self.facts))
            self.cache["samples"] = list(islice(fit, 16))
        found: list[_Sample] = self.cache["samples"]
        return found

    def seen_below(self, expr: Expr, strict: bool = False) -> bool:
        """Whether a sample shows that no proof of `expr >= 0`, or `> 0`, is worth a try."""
        exact = (
            strict
            and all(symbol.is_integer for symbol in expr.free_symbols)
            and expr.is_polynomial()
        )
        for sample in self.samples:
            terms = [rough(term, sample) for term in sp.Add.make_args(expr)]
            if sum(terms) < -1e-7 * sum(map(abs, terms)) - 1e-12 or (
                exact and sum(terms) == 0 and max(terms) < 1e9
            ):
                return True
        return False


def make_symbol(name: str, integer: bool = False, relation: str = "") -> Expr:
    sign = {">": {"positive": True}, ">=": {"nonnegative": True}}.get(relation, {})
    return sp.Symbol(name, **{"integer" if integer else "real": True}, **sign)


def own_facts(symbol: Expr) -> list[Fact]:
    if symbol.is_positive:
        return [Fact(symbol - 1, ">=") if symbol.is_integer else Fact(symbol, ">")]
    return [Fact(symbol, ">=")] if symbol.is_nonnegative else []


class _Sample(dict[Expr, float]):
    def __init__(self, seed: int, near: Mapping[Expr, Expr], marks: list[float]) -> None:
        self.seed, self.near, self.marks = seed, near, [m for m in marks if abs(m) < 1e12]

    def __missing__(self, symbol: Expr) -> float:
        value, pick = _draw(self.seed, symbol.name)
        value += self.marks[pick % len(self.marks)] if self.marks and pick % 7 < 5 else 0
        value = abs(value) if symbol.is_nonnegative or self.seed % 4 == 3 else value
        value = round(value) + bool(symbol.is_positive) if symbol.is_integer else value
        if symbol in self.near:
            value = math.nan if self.near[symbol] is sp.oo else rough(self.near[symbol], self)
        return self.setdefault(symbol, value)


@cache
def _draw(seed: int, name: str) -> tuple[float, int]:
    bits = int.from_bytes(blake2s(f"{seed} {name}".encode(), digest_size=6).digest())
    return (0.3, 1, 1, 3, 10)[bits % 5] * (bits / 2**47 - 1), bits // 5


_ROUGH: dict[Any, Any] = {sp.Pow: math.pow, Power: math.pow, sp.Abs: abs, Floor: math.floor}
_ROUGH |= {sp.Add: lambda *xs: sum(xs), sp.Mul: lambda *xs: math.prod(xs)}


def rough(expr: Expr, sample: Mapping[Expr, float]) -> float:
    """A floating-point value, or NaN."""
    try:
        if expr.is_Symbol:
            return sample[expr]
        if expr.is_Atom:
            return float(expr.p / expr.q if expr.is_Rational else expr)
        function = _ROUGH.get(expr.func) or getattr(math, expr.func.__name__)
        return float(function(*[rough(arg, sample) for arg in expr.args]))
    except (ArithmeticError, AttributeError, KeyError, TypeError, ValueError):
        return math.nan


def _meets(value: float, relation: str) -> bool:
    return {">": value > 0, ">=": value >= 0, "!=": value != 0, "==": value == 0}[relation]
