"""Prove a claim in every case that its assumptions allow."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

import sympy as sp

from porism.claims.symbolic import cases, induction, integers, normal, signs, translate
from porism.claims.symbolic.atoms import Expr, Floor, NoValue, Stuck, is_broken, is_real, parts, symbols
from porism.claims.symbolic.context import FULL_EFFORT, Context, Effort
from porism.claims.tree import HOLDS, RELATIONS, Node, infinity_sign

MAX_CASES, MAX_DEPTH = 3000, 16
FEW_VALUES, MANY_VALUES = 12, 500  # of a bounded integer: taken one at a time at once, or if need be

NO_DERIVATION = "no derivation was found"


class Failure(NamedTuple):
    """A case with no proof, which is a good place to look for a witness."""

    reason: str
    context: Context


class Proof:
    def __init__(self, domains: Mapping[str, str], assumptions: Sequence[Node], goals: Sequence[Node], fuel: int = FULL_EFFORT) -> None:
        self.failures: list[Failure] = []
        self.proved: list[Context] = []  # with none of either, the assumptions contradict
        self._visits = 0
        context = Context.of(domains, fuel)
        self.effort: Effort = context.effort
        self._case(context, tuple(assumptions), tuple(goals), 0)

    def _case(self, context: Context, assumptions: tuple[Node, ...], goals: tuple[Node, ...], depth: int) -> None:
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
    return Node("or" if test.op == "and" else "and", tuple(Node("not", (arg,)) for arg in test.args))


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
    gap = left - right
    context.effort.note("exact algebra" if goal.op == "==" else "sign analysis")
    if goal.op != "==" and not signs.evident(gap, context) <= HOLDS[goal.op] and is_real(gap):
        normal.require_settled(gap, context)  # each case is far easier than the whole
    inductive = any(p.args[-1].free_symbols for p in parts(gap, sp.Pow, sp.gamma, sp.Sum, sp.Product))
    if inductive and goal.op != "==" and induction.prove(gap, goal.op, context):
        return
    if signs.holds(gap, goal.op, context):
        return
    normal.require_settled(gap, context)
    if inductive and goal.op == "==" and induction.prove(gap, goal.op, context):
        return
    if found := integers.period(gap):
        raise Stuck(NO_DERIVATION, found[0], modulus=found[1])
    for floor in parts(gap, Floor):
        _require_constant(floor.args[0], context)
    if goal.op in ("<", ">", "!=") and (goal.op == "!=" or signs.holds(gap, goal.op + "=", context)):
        if not cases.assuming(gap, "==", context):
            return
    if goal.op == "==" and any(fact.relation == "==" for fact in context.facts):
        if all(signs.above(way * gap, context, strict=False) for way in (1, -1)):
            return
    for name in symbols(gap) if goal.op != "==" and not context.seen_below(-gap if "<" in goal.op else gap) else ():
        if name.is_integer and {1, 0} <= signs.possible(name, context):
            raise Stuck(NO_DERIVATION, name, (">", "<="))
    raise Stuck(NO_DERIVATION)


def _require_constant(inner: Expr, context: Context) -> None:
    """Ask for the split that brings a floor nearer to being a known integer."""
    for step in range(-8, 9):
        if signs.above(inner - step, context, strict=False) and signs.above(step + 16 - inner, context):
            if not signs.above(inner - step - 1, context, strict=False):
                raise Stuck(NO_DERIVATION, inner - step - 1, (">=", "<"))
    for name in symbols(inner):
        if not name.is_integer and "#" not in name.name and sp.diff(inner, name).is_Rational:
            raise Stuck(NO_DERIVATION, name, modulus=1)
