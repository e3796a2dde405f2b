"""A goal as the tactics see it, and the plans that they answer with."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from porism.claims.language import tree
from porism.claims.language.tree import BINDERS, HOLDS, TRUE, ZERO, Node, call, free, number, walk
from porism.claims.search.samples import Sample, draw
from porism.claims.verify.context import Context
from porism.claims.verify.field import Atom, Value, factors
from porism.claims.verify.terms import Goal, Stuck, Undefined

Move = tuple[str, tuple[Node, ...]]  # a rule and its terms


class Plan(NamedTuple):
    """Moves, each made on the last goal that the one before it leaves."""

    moves: tuple[Move, ...]
    safe: bool = True  # it loses nothing, so no other plan need be tried if the rest fails


def plan(rule: str, *terms: Node, safe: bool = True) -> Plan:
    return Plan(((rule, terms),), safe)


def theorem(name: str, *values: Node) -> Move:
    return "theorem", (Node("var", (), name), *values)


def closing(*moves: Move) -> Plan:
    """After these moves, arithmetic must finish the goal."""
    return Plan((*moves, ("arithmetic", ())), safe=False)


class Situation:
    def __init__(
        self, goal: Goal, evaluated: Callable[[Goal, Node, str], Node], *variables: str
    ) -> None:
        """`evaluated` finds a term's closed form, in cases by the named variable if need be."""
        self.goal, self.evaluated = goal, evaluated
        self.context = context = Context(goal)
        self.field, self.facts = context.field, context.facts
        assumed = [*context.obstacles], [*context.facts.wishes]
        context.obstacles.clear()
        context.facts.wishes.clear()
        self.proved = context.proves(goal.claim)
        self.obstacles, self.wishes = [*context.obstacles], [*context.facts.wishes]
        self.assumed_obstacles, self.assumed_wishes = assumed
        self.names = frozenset(variables).union(*map(free, (*goal.hypotheses, goal.claim)))

    def within(self, goal: Goal, t: Node) -> "Situation":
        """With a new variable, and no claim of its own."""
        return Situation(goal.asking(TRUE), self.evaluated, t.text, *self.names)

    @cached_property
    def samples(self) -> list[Sample]:
        return draw(self.context, sorted(self.names))

    @cached_property
    def link(self) -> Node | None:
        """The claim's relation, if it is one with no infinite side."""
        claim = self.goal.claim
        link = claim.args[0] if claim.op == "fails" else claim
        return link if link.op in HOLDS and not any(map(tree.infinity_sign, link.args)) else None

    @cached_property
    def gap(self) -> Value | None:
        return self.value(self.link.args[0] - self.link.args[1]) if self.link else None

    def value(self, term: Node) -> Value | None:
        with suppress(Stuck, Undefined):
            return self.context.value(term)
        return None

    def normal(self, term: Node) -> Node:
        return self.field.term(self.context.value(term))

    def knows(self, left: Node, op: str, right: Node = ZERO) -> bool:
        return self.context.proves(Node(op, (left, right)))

    def decide(self, left: Node, op: str, right: Node = ZERO) -> bool:
        """Raises `Stuck`, which asks for cases, if the relation may go either way."""
        return self.context.decide(Node(op, (left, right)))

    def atoms(self, *ops: str) -> list[Atom]:
        """Those with these operations that the gap is made of, at any depth."""
        found: list[Atom] = []
        waiting = [self.gap] if self.gap else []
        while waiting:
            value = waiting.pop()
            for atom in self.field.atoms_in(value.num * value.den):
                if atom not in found:
                    found.append(atom)
                    waiting += atom.args
        return [atom for atom in found if atom.op in ops]

    def relations(self) -> Iterator[Node]:
        """The hypotheses that are relations, with conjunctions opened."""
        waiting = list(self.goal.hypotheses)
        while waiting:
            formula = waiting.pop()
            if formula.op == "and":
                waiting += formula.args
            elif formula.op in HOLDS:
                yield formula


def written(situation: Situation, atom: Atom) -> Node:
    """The term that gives the atom in the claim, up to its sign. A rewrite must name that one."""
    for part in walk(situation.goal.claim):
        value = situation.value(part) if part.op == atom.op else None
        if value and value.den.is_one() and value.num in (atom.value.num, -atom.value.num):
            return part
    return atom.term


def has_binder(term: Node) -> bool:
    return any(part.op in BINDERS or part.op == "entry" for part in walk(term))


def coefficients(value: Value, x: Node) -> list[Value] | None:
    """Of the value as a polynomial in a variable, from the constant up, if it is one."""
    field = value.field
    moving = [atom for atom in field.atoms_in(value.num * value.den) if x.text in free(atom.term)]
    if any(atom.term != x or atom in field.atoms_in(value.den) for atom in moving):
        return None
    found, rest = [], value.num
    while moving and not rest.is_zero():
        rest, lowest = divmod(rest, moving[0].value.num)
        found.append(field.fraction(lowest, value.den))
    return found or [value]


def linear_root(value: Value, x: Node) -> Value | None:
    """Where the value is zero, if its numerator is linear in the variable."""
    line = coefficients(Value(value.field, value.num), x)
    return -line[0] / line[1] if line and len(line) == 2 else None


def zeros(situation: Situation, value: Value, x: Node) -> list[Node]:
    """The zeros of those factors that are linear in x, or in an exp, log or root that is."""
    field, found = situation.field, []
    for factor, _ in factors(value.num)[1]:
        moving = [atom for atom in field.atoms_in(factor) if x.text in free(atom.term)]
        if len(moving) == 1:
            slope, level = divmod(factor, moving[0].value.num)
            if moving[0] not in field.atoms_in(slope):
                found += _inverted(
                    situation, moving[0], field.term(field.fraction(-level, slope)), x
                )
    return [zero for zero in found if situation.value(zero)]


def _inverted(situation: Situation, atom: Atom, target: Node, x: Node) -> list[Node]:
    if atom.op not in ("exp", "log", "root"):
        return [target] if atom.term == x else []
    opposite = "log" if atom.op == "exp" else "exp"
    inner = target ** number(atom.label) if atom.op == "root" else call(opposite, target)
    value = situation.value(inner)
    return zeros(situation, atom.args[0] - value, x) if value else []
