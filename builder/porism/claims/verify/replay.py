"""Replay a derivation. This is the only way to a pass, a refutation or a proof of vacuity."""

from collections.abc import Callable, Mapping
from typing import Literal

from msgspec import Struct

from porism.claims.language.tree import Node, call, substitute
from porism.claims.values import Task
from porism.claims.verify import calculus, rules
from porism.claims.verify.lower import Lowering
from porism.claims.verify.terms import FALSE, Goal, defined, require, well_formed, whole

RULES: dict[str, Callable[..., list[Goal]]] = {
    rule.__name__: rule
    for rule in (
        *(rules.arithmetic, rules.enclosure, rules.intervals, rules.both, rules.cases),
        *(rules.rewrite, rules.theorem, rules.each, rules.residues, rules.induction),
        *(calculus.congruence, calculus.derivative, calculus.quotient, calculus.continuity),
        *(calculus.expansion, calculus.oscillation, calculus.monotone, calculus.reverse),
        *(calculus.split, calculus.shift, calculus.antiderivative, calculus.telescope),
        *(calculus.lookup, calculus.divergence, calculus.recurrence),
    )
}


class Step(Struct, frozen=True, array_like=True):
    """A rule, its terms, and a step for each goal that it leaves. The last serves for the rest."""

    rule: str
    terms: tuple[Node, ...] = ()
    parts: "tuple[Step, ...]" = ()


class Derivation(Struct, frozen=True, array_like=True):
    verdict: Literal["pass", "refuted", "invalid"]
    point: dict[str, Node]  # one that meets the assumptions: for a refutation, the witness
    link: int  # which of the claim's relations the witness breaks
    steps: tuple[Step, ...]  # one for each of `obligations`


def verify(task: Task, derivation: Derivation) -> None:
    """Raises unless the derivation gives the task its verdict."""
    goals = obligations(task, derivation.verdict, derivation.point, derivation.link)
    for goal, step in zip(goals, derivation.steps, strict=True):
        replay(goal, step)


def obligations(task: Task, verdict: str, point: Mapping[str, Node], link: int = 0) -> list[Goal]:
    """All that a verdict asserts. `invalid` says that no values meet the assumptions."""
    lowering = Lowering(dict(task.domains))
    assumed = lowering.goal((*task.assumptions, *task.aside), FALSE)
    if verdict == "invalid":
        return [assumed]
    values = lowering.point(point)
    require(all(map(well_formed, values.values())))
    kinds = ((whole if name in assumed.integers else defined)(values[name]) for name in values)
    met = call("and", *kinds, *(substitute(each, values) for each in assumed.hypotheses))
    if verdict == "pass":
        claim = lowering.goal(task.assumptions, lowering.formula(task.claim))
    else:
        _, broken = list(lowering.links(task.claim))[link]
        claim = Goal((), call("fails", substitute(broken, values)), frozenset())
    return [Goal((), met, frozenset()), claim]


def replay(goal: Goal, step: Step) -> None:
    waiting = [(goal, step)]
    while waiting:
        goal, step = waiting.pop()
        require(all(map(well_formed, step.terms)))
        for index, each in enumerate(RULES[step.rule](goal, *step.terms)):
            waiting.append((each, step.parts[min(index, len(step.parts) - 1)]))
