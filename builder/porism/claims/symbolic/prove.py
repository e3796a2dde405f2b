"""Prove a claim in every case that its assumptions allow."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, NoReturn

import sympy as sp

from porism.claims.language.tree import HOLDS, RELATIONS, Node, infinity_sign
from porism.claims.symbolic import cases, induction, integers, normal, signs, translate
from porism.claims.symbolic.atoms import (
    Expr,
    Floor,
    NoValue,
    Stuck,
    is_broken,
    parts,
    symbols,
)
from porism.claims.symbolic.context import FULL_EFFORT, Context, Effort

MAX_CASES, MAX_DEPTH = 3000, 16
FEW_VALUES, MANY_VALUES = (
    12,
    500,
)  # of a bounded integer: taken one at a time at once, or if need be

NO_DERIVATION = "no derivation was found"


class Failure(NamedTuple):
    """A case with no proof, which is a good place to look for a witness."""

    reason: str
    context: Context


class Proof:
    def __init__(
        self,
        domains: Mapping[str, str],
        assumptions: Sequence[Node],
        goals: Sequence[Node],
        fuel: int = FULL_EFFORT,
    ) -> None:
        self.failures: list[Failure] = []
        self.proved: list[Context] = []  # with none of either, the assumptions contradict
        self._visits = 0
        context = Context.of(domains, fuel)
        self.effort: Effort = context.effort
        self._case(context, tuple(assumptions), tuple(goals), 0)

    def _case(
        self, context: Context, assumptions: tuple[Node, ...], goals: tuple[Node, ...], depth: int
    ) -> None:
        self._visits += 1
        try:
            if self._visits > MAX_CASES or len(self.failures) > 3:
                raise Stuck("there are too many cases")
            if assumptions:
                for case, more in _assume(assumptions[0], context):
                    self._case(case, (*more, *assumptions[1:]), goals, depth)
                return
            if goals and (few := cases.enumerated(context, FEW_VALUES)) is not None:
                for case in few:
                    self._case(case, (), goals, depth)
                return
            while goals:
                establish(goals[0], context)
                goals = goals[1:]
            self.proved.append(context)
        except Stuck as stuck:
            found = None
            with suppress(Stuck):
                found = None if assumptions else cases.enumerated(context, MANY_VALUES)
                if found is None and depth < MAX_DEPTH and self.effort.fuel >= 0:
                    found = cases.split(stuck, context)
            if found is not None:
                for case in found:
                    self._case(case, assumptions, goals, depth + 1)
            elif assumptions:  # a proof that does without an assumption is still a proof
                self._case(context, assumptions[1:], goals, depth)
            else:
                self.failures.append(Failure(stuck.reason, context))


def _assume(test: Node, context: Context) -> list[tuple[Context, tuple[Node, ...]]]:
    """The cases in which a condition holds, each with the conditions that are left to assume."""
    match test.op:
        case "true" | "and":
            return [(context, test.args)]
        case "or":
            return [(context, (arg,)) for arg in test.args]
        case "not":
            return [(context, (negation(test.args[0]),))] if test.args[0].op != "true" else []
    if any(map(infinity_sign, test.args)):
        return [(context, ())] if translate.decide(test, context) else []
    try:
        gap = translate.translate(test.args[0] - test.args[1], context)
    except NoValue:
        return []  # an assumption that has no value is not met
    if parts(gap, Floor) and (found := integers.period(gap)):
        raise Stuck("an assumption depends on a residue", found[0], modulus=found[1])
    if len(parts(gap, sp.Abs)) > 1:
        normal.require_settled(gap, context)
    return [(case, ()) for case in cases.assuming(gap, test.op, context)]


def negation(test: Node) -> Node:
    if test.op in RELATIONS:
        return Node(next(r for r in RELATIONS if HOLDS[r] == signs.ANY - HOLDS[test.op]), test.args)
    if test.op == "not":
        return test.args[0]
    return Node(
        "or" if test.op == "and" else "and", tuple(Node("not", (arg,)) for arg in test.args)
    )


def side(node: Node, context: Context) -> Expr:
    """The value of a whole side, which may be infinite."""
    try:
        return translate.extended(node, context)
    except NoValue as fault:
        if not fault.sign:
            raise
        return fault.sign * sp.oo


def establish(goal: Node, context: Context) -> None:
    left, right = (side(arg, context) for arg in goal.args)
    if is_broken(left) or is_broken(right):
        a, b = (int(sp.sign(each)) if is_broken(each) else 0 for each in (left, right))
        if any(map(infinity_sign, goal.args)) and (a > b) - (a < b) in HOLDS[goal.op]:
            return
        raise Stuck("a side may be infinite")
    context.effort.note("exact algebra" if goal.op == "==" else "sign analysis")
    if not (
        _equal(left - right, context)
        if goal.op == "=="
        else _unequal(left - right, goal.op, context)
    ):
        _ask_for_cases(left - right, goal.op, context)


def _equal(gap: Expr, context: Context) -> bool:
    if normal.is_zero(gap, context):
        return True
    normal.require_settled(gap, context)
    squeezed = any(fact.relation == "==" for fact in context.facts)
    return induction.prove(gap, "==", context) or (
        squeezed and all(signs.above(way * gap, context, strict=False) for way in (1, -1))
    )


def _unequal(gap: Expr, relation: str, context: Context) -> bool:
    if signs.evident(gap, context) <= HOLDS[relation]:
        return True
    normal.require_settled(gap, context)  # each case is far easier than the whole
    if induction.prove(gap, relation, context) or signs.holds(gap, relation, context):
        return True
    # What is left to rule out may be only that the sides are equal.
    nearly = relation == "!=" or (
        relation in ("<", ">") and signs.holds(gap, f"{relation}=", context)
    )
    return nearly and not cases.assuming(gap, "==", context)


def _ask_for_cases(gap: Expr, relation: str, context: Context) -> NoReturn:
    if found := integers.period(gap):
        raise Stuck(NO_DERIVATION, found[0], modulus=found[1])
    for inner in (floor.args[0] for floor in parts(gap, Floor)):
        # Each split brings a floor nearer to being a known integer.
        if signs.above(inner + 8, context) and signs.above(16 - inner, context):
            step = next(n for n in range(-7, 17) if not signs.above(inner - n, context, False))
            raise Stuck(NO_DERIVATION, inner - step, (">=", "<"))
        for name in symbols(inner):
            if not name.is_integer and "#" not in name.name and sp.diff(inner, name).is_Rational:
                raise Stuck(NO_DERIVATION, name, modulus=1)
    if relation == "!=" or (
        relation != "==" and not context.seen_below(-gap if "<" in relation else gap)
    ):
        for name in symbols(gap):
            helps = name.is_integer or relation == "!=" or len(symbols(gap)) == 1
            if helps and {1, 0 if name.is_integer else -1} <= signs.possible(name, context):
                raise Stuck(NO_DERIVATION, name, (">", "<="))
    raise Stuck(NO_DERIVATION)
