"""Plans for an inequality in which the gap has a slope of one sign, or a bounded range."""

from collections.abc import Iterator
from contextlib import suppress

from flint import arb, fmpq

from porism.claims.language import tree
from porism.claims.language.tree import INFINITY, ONE, ZERO, Node, free, infinity_sign, relation
from porism.claims.search.algebra import edges, zeros
from porism.claims.search.samples import Sample, holds_at, value_at
from porism.claims.search.situation import Plan, Situation, closing, has_binder, plan
from porism.claims.verify import smooth
from porism.claims.verify.field import Value
from porism.claims.verify.terms import Stuck, Undefined

_ORDERS = ("<", "<=", ">", ">=")


def slopes(situation: Situation) -> Iterator[Plan]:
    """The gap rises away from a point at which it is not negative."""
    claim, gap = situation.goal.claim, situation.gap
    if not gap or claim.op not in _ORDERS or not situation.samples:
        return
    rough = situation.atoms("exp", "log", "sin", "cos", "atan", "erf")
    names = frozenset[str]().union(*(free(atom.term) for atom in rough))
    for x in map(tree.variable, sorted(names, reverse=True)):
        for function, slope in _forms(situation, -gap if "<" in claim.op else gap, x):
            starts = *zeros(situation, slope, x), ZERO, ONE, *edges(situation, x)
            for start in dict.fromkeys((*starts, INFINITY, -INFINITY)):
                term = situation.field.term(slope)
                if all(_rises(term, x, start, sample) for sample in situation.samples):
                    with suppress(Stuck, Undefined):
                        yield from _from(situation, function, x, start)
        if situation.knows(x, ">=") and not situation.knows(x, ">"):  # so that x may be divided out
            yield plan("cases", relation(x, "==", ZERO), relation(x, ">", ZERO), safe=False)


def _forms(situation: Situation, gap: Value, x: Node) -> list[tuple[Node, Value]]:
    """A few functions with the gap's sign, and their slopes. Those nearest to algebra are first."""
    field, found = situation.field, {}
    weights = [field.lift(1), Value(field, gap.den) ** -1, situation.context.value(x)]
    for atom in (a for a in field.atoms_in(gap.num) if a.op in ("log", "atan")):
        weight = field.fraction(gap.num // atom.value.num, gap.den)
        weights += [weight, -weight] * (weight.constant() is None)
    for weight in (each for each in weights if situation.facts.holds(each, ">")):
        with suppress(Stuck, Undefined, KeyError):
            function = field.term(gap / weight)
            found[function] = situation.context.value(smooth.derivative(function, x.text))

    def roughness(function: Node) -> int:
        atoms = field.atoms_in(found[function].num)
        return sum(x.text in free(atom.term) and atom.op not in ("root", "var") for atom in atoms)

    return [(function, found[function]) for function in sorted(found, key=roughness)[:3]]


def _rises(slope: Node, x: Node, start: Node, sample: Sample) -> bool:
    """Whether it seems to, on the way from the start to the sample."""
    here, far = sample[x.text], infinity_sign(start)
    edge = here + 20 * far if far else value_at(start, sample)
    if edge is None:
        return False
    for share in (fmpq(0), fmpq(1, 2), fmpq(4, 5), fmpq(49, 50)):
        rate = value_at(slope, sample | {x.text: here + (edge - here) * share})
        if here != edge and (rate is None or rate * (here - edge) < 0):
            return False
    return True


def _from(situation: Situation, function: Node, x: Node, start: Node) -> Iterator[Plan]:
    above, below = (situation.knows(x, op, start) for op in "><")
    side = "" if infinity_sign(start) else "-" if below else "+"
    value = situation.evaluated(situation.goal, Node("limit", (function, x, start), side), "")
    lemma = relation(value, ">=", ZERO)
    if infinity_sign(value) or any(holds_at(lemma, s) is False for s in situation.samples):
        return
    if above or below:
        strict = situation.goal.claim.op in "<>" and not situation.knows(value, ">")
        bound = relation(ZERO, ">" if strict else ">=", value)
        terms = tree.call("diff", function, x, x), start, ONE if above else -ONE, bound
        yield closing(("cases", (lemma,)), ("monotone", terms))
    else:
        options = [relation(x, op, start) for op in ("==", ">", "<")]
        yield plan("cases", *filter(situation.allows, options), safe=False)


def covers(situation: Situation) -> Iterator[Plan]:
    claim = situation.goal.claim
    if len(free(claim)) == 1 and claim.op in (*_ORDERS, "!=") and not has_binder(claim):
        x = tree.variable(*free(claim))
        ends = [arb(v) * 1024 for e in edges(situation, x) if (v := value_at(e, {})) is not None]
        if len(ends) > 1:
            low = min(end.lower().floor().fmpq() for end in ends) / 1024
            high = max(end.upper().ceil().fmpq() for end in ends) / 1024
            yield plan("intervals", x, tree.number(low), tree.number(high), safe=False)
