"""Plans for derivatives and limits."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

from porism.claims.language import tree
from porism.claims.language.tree import HALF, ONE, PI, TWO, ZERO, Node, call, free, number, walk
from porism.claims.search.situation import Plan, Situation, coefficients, has_binder, plan
from porism.claims.verify import calculus, limits, smooth
from porism.claims.verify.series import TooCoarse
from porism.claims.verify.terms import Stuck, Undefined

ORDERS = (1, 2, 4, 7)


def derivative(situation: Situation, term: Node) -> Iterator[Plan]:
    nested = any(part.op not in ("diff",) and has_binder(part.having()) for part in walk(term))
    if nested:
        with suppress(Stuck):
            smooth.near(situation.context, *term.args)
            yield plan("derivative", term)
        yield from _simpler_body(situation, term)
    yield plan("derivative", term)
    yield plan("quotient", term)


def limit(situation: Situation, term: Node) -> Iterator[Plan]:
    if has_binder(term.args[0]):
        yield from _simpler_body(situation, term)
        return
    for order in ORDERS:
        with suppress(TooCoarse):
            try:
                limits.evaluate(situation.context, term, order)
            except Stuck as stuck:
                if isinstance(stuck, TooCoarse) or (
                    stuck.want and free(stuck.want) <= situation.names
                ):
                    raise
                break
            yield plan("expansion", term, number(order))
    yield from _simpler_body(situation, term)
    if situation.goal.claim.op == "fails":
        yield from _oscillations(situation, term)


def _simpler_body(situation: Situation, term: Node) -> Iterator[Plan]:
    at = term.args[2]
    reaches = [ONE, number(10)] if tree.infinity_sign(at) else [HALF]
    if not tree.infinity_sign(at):
        gaps = (
            link.args[0] - link.args[1]
            for link in situation.relations()
            if link.op in ("<", ">", "!=")
        )
        reaches += [call("Abs", gap) / TWO for gap in gaps if free(gap) & free(at)][:3]
    for reach in reaches:
        goal, t, body = calculus.inside(situation.goal, term, reach)
        with suppress(Undefined):
            try:
                found = (
                    situation.evaluated(goal, body, t.text)
                    if has_binder(body)
                    else situation.within(goal, t).normal(body)
                )
            except Stuck as stuck:
                if stuck.want and free(stuck.want) <= situation.names:
                    raise
                continue
            # A body that is already in normal form has the bound variable of an earlier step.
            if has_binder(body) or "'" not in term.args[1].text or _size(found) < _size(body):
                yield plan("congruence", term, found, reach)


def _size(term: Node) -> int:
    return len(list(walk(term)))


def _oscillations(situation: Situation, term: Node) -> Iterator[Plan]:
    """Follow the function at fixed phases of one of its waves."""
    far = situation.goal.fresh(term)
    body = limits.approaches(term, far)[0]
    periods = [TWO] if term.text == "integer" else []
    for wave in (part for part in walk(body) if part.op in ("sin", "cos", "floor")):
        inner = situation.within(situation.goal.assuming(Node(">", (far, ZERO))), far)
        angle = inner.value(wave.args[0])
        if angle and (line := coefficients(angle, far)) and len(line) == 2:
            turn = ONE if wave.op == "floor" else TWO * PI
            periods.append(turn / call("Abs", inner.field.term(line[1])))
    for period in periods[:2]:
        found = {}
        for share in ("0", "1/2") if period == TWO and term.text else ("0", "1/4", "1/2", "3/4"):
            start = period * number(share)
            with suppress(Stuck, Undefined):
                along = calculus.along(situation.goal, term, period, start)
                found[start] = situation.evaluated(situation.goal, along, "")
        for (start, value), (other, other_value) in combinations(found.items(), 2):
            if situation.knows(value, "!=", other_value):
                yield plan("oscillation", term, period, start, value, other, other_value)
