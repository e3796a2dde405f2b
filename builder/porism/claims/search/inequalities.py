"""Plans for what arithmetic leaves open because it knows the functions only roughly."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, permutations
from math import floor, pi

from flint import arb, fmpq

from porism.claims.language import tree
from porism.claims.language.tree import ONE, PI, TWO, ZERO, Node, call, free, number, relation, walk
from porism.claims.search.samples import holds_at, value_at
from porism.claims.search.situation import (
    Move,
    Plan,
    Situation,
    closing,
    has_binder,
    linear_root,
    plan,
    theorem,
    written,
    zeros,
)
from porism.claims.verify import smooth
from porism.claims.verify.field import Value, factors
from porism.claims.verify.terms import Stuck, Undefined

TRANSCENDENTAL = ("exp", "log", "sin", "cos", "atan", "erf")


def special_values(situation: Situation) -> Iterator[Plan]:
    """Such as atan(1), and gamma at a half."""
    for atom in situation.atoms("atan"):
        term = written(situation, atom)
        angle = value_at(term / PI, {})
        if angle is not None:
            share = Fraction(float(angle)).limit_denominator(24)
            if abs(float(angle) - share) < 1e-12 and situation.link != relation(
                term, "==", number(share) * PI
            ):
                yield plan("rewrite", term, number(share) * PI)
    for atom in situation.atoms("rgamma"):
        if situation.context.functions.is_integer(atom.args[0] - fmpq(1, 2)):
            yield closing(theorem("duplication", situation.field.term(atom.args[0] - fmpq(1, 2))))


def factor_signs(situation: Situation) -> Iterator[Plan]:
    """Each factor keeps the sign that it has at the samples."""
    parts = factors(situation.gap.num)[1] if situation.gap else []
    moves: list[Move] = []
    for factor, _ in parts if len(parts) > 1 and situation.goal.claim.op != "==" else ():
        term = situation.field.term(Value(situation.field, factor))
        ops = (">=", "<=") if situation.goal.claim.op in ("<=", ">=") else (">", "<")
        for lemma in (relation(term, op, ZERO) for op in ops):
            if not any(holds_at(lemma, sample) is False for sample in situation.samples):
                moves.append(("cases", (lemma,)))
                break
    if situation.samples and len(moves) == len(parts) > 1:
        yield closing(*moves)


def angles(situation: Situation) -> Iterator[Plan]:
    """An angle between -pi and pi is 0 if its sine is."""
    inverses = situation.atoms("atan")
    if situation.gap and situation.goal.claim.op == "==" and inverses:
        gap, field = situation.gap, situation.field
        first = next((c for c, p in field.terms(gap.num) if p == [(inverses[0], 1)]), fmpq(1))
        small = [field.term(a.args[0]) for a in inverses]
        bounds = [
            theorem("atan of at most 1", u) for u in small if situation.knows(u * u, "<=", ONE)
        ]
        for scale in dict.fromkeys((1, 2 / first, 1 / first)):
            angle = field.term(gap * scale)
            if not free(angle) or situation.knows(call("sin", angle), "=="):
                yield Plan((*bounds, theorem("zero angle", angle), ("arithmetic", ())), safe=False)


def known_bounds(situation: Situation) -> Iterator[Plan]:
    """Rows of the table, at the arguments that the goal has."""
    formulas = situation.goal.claim, *situation.goal.hypotheses
    parts = [part for part in walk(*formulas) if free(part) <= situation.names]

    def arguments(op: str) -> list[Node]:
        found = [part.args[0] for part in parts if part.op == op]
        if op == "exp":
            found += [
                p.args[1] * call("log", p.args[0]) for p in parts if p.op == "^" and free(p.args[1])
            ]
        found += [atom.term.args[0] for atom in situation.atoms(op)]
        values = [situation.normal(each) for each in found if situation.value(each)]
        return list(dict.fromkeys(values))[:4]

    rises = [*_signs_of_waves(situation)]
    for op in ("exp", "log", "atan", "erf"):
        if found := arguments(op):
            for a, b in permutations([*found, ONE if op == "log" else ZERO], 2):
                if situation.knows(a, "<", b):
                    rises.append(theorem(f"{op} rises", a, b))
    if rises:
        yield closing(*rises)
    for op, name, middle in (("exp", "exp is convex", ZERO), ("log", "log is concave", ONE)):
        found = arguments(op)
        for u in found:
            ends = [
                tree.substitute(u, {x.text: end})
                for x, end in _bounds(situation)
                if x.text in free(u)
            ]
            others = [each for each in dict.fromkeys([middle, *found, *ends]) if each != u]
            others = [v for v in others if situation.value(call(op, v))]
            yield closing(theorem(name, u, middle), theorem(name, middle, u))
            if len(others) > 1:
                yield closing(*(theorem(name, v, u) for v in others))
    waves = arguments("sin")
    for u in waves:
        yield closing(theorem("sin is flat", u, ZERO))
        for angle in (each for each in (u, -u) if situation.knows(each, ">")):
            yield closing(theorem("sin is below x", angle))
    for op, offset in (("sin", ZERO), ("cos", PI / TWO)):
        for a, b in combinations(arguments(op), 2):
            yield closing(theorem("sin is flat", a + offset, b + offset))


def _signs_of_waves(situation: Situation) -> Iterator[Move]:
    waves = {atom.term.args[0]: 0 for atom in situation.field.atoms if atom.op == "cos"}
    waves |= {
        p.args[0]: 0
        for p in walk(situation.goal.claim)
        if p.op in ("sin", "cos") and free(p) <= situation.names
    }
    for angle in (*waves, *(TWO * each for each in waves)):
        seen = [float(arb(v)) for s in situation.samples if (v := value_at(angle, s)) is not None]
        for quarter in (0, 1) if seen else ():
            turns = floor((sum(seen) / len(seen) + quarter * pi / 2) / pi)
            moved = angle + number(Fraction(quarter, 2) - turns) * PI
            for name, op in (("sin is positive", "<"), ("sin is not negative", "<=")):
                if situation.knows(ZERO, op, moved) and situation.knows(moved, op, PI):
                    yield theorem(name, moved)
                    break


def _bounds(situation: Situation) -> Iterator[tuple[Node, Node]]:
    """Each variable of the claim, with the values at which a hypothesis on it is tight."""
    for x in map(tree.variable, sorted(free(situation.goal.claim))):
        for link in situation.relations():
            gap = situation.value(link.args[0] - link.args[1]) if x.text in free(link) else None
            if gap and (root := linear_root(gap, x)):
                yield x, situation.field.term(root)


def other_scales(situation: Situation) -> Iterator[Plan]:
    """Compare the logs of the sides, or their exponentials."""
    claim = situation.goal.claim
    if not situation.gap or claim.op in ("fails", "!="):
        return
    high, low = claim.args[:: -1 if "<" in claim.op else 1]
    field, name = situation.field, ""
    outermost = field.atoms_in(situation.gap.num)
    curved = [
        a
        for a in outermost
        if a.op == "exp" and (a.args[0].num.total_degree() > 1 or not a.args[0].den.is_one())
    ]
    logs = [atom for atom in outermost if atom.op == "log"]
    if logs and all((situation.gap.num // atom.value.num).is_constant() for atom in logs):
        if len(logs) == len(outermost) or situation.atoms("exp"):
            a, b, name = call("exp", high), call("exp", low), "log is concave"
    elif curved and situation.knows(low, ">") and situation.knows(high, ">"):
        a, b, name = call("log", high), call("log", low), "exp is convex"
    if name:
        lemma = relation(a, claim.op.replace("<", ">"), b)
        moves = [("cases", (lemma,)), theorem(name, *((b, a) if "log" in name else (a, b)))]
        moves += [theorem(name, *((a, b) if "log" in name else (b, a)))] * (claim.op == "==")
        yield closing(*moves)


def slopes(situation: Situation) -> Iterator[Plan]:
    """The gap rises away from a point at which it is not negative."""
    claim, gap = situation.goal.claim, situation.gap
    if not gap or claim.op not in ("<", "<=", ">", ">=") or not situation.samples:
        return
    gap = -gap if "<" in claim.op else gap
    moving = frozenset[str]().union(*(free(atom.term) for atom in situation.atoms(*TRANSCENDENTAL)))
    for x in map(tree.variable, sorted(moving, reverse=True)):
        forms = []
        for function in _forms(situation, gap, x):
            with suppress(Stuck, Undefined):
                forms.append(
                    (function, situation.context.value(smooth.derivative(function, x.text)))
                )
        ends = [end for each, end in _bounds(situation) if each == x]
        for function, value in sorted(forms, key=lambda form: _roughness(form[1], x))[:3]:
            slope = situation.field.term(value)
            for start in dict.fromkeys(
                [*zeros(situation, value, x), ZERO, ONE, *ends, tree.INFINITY, -tree.INFINITY]
            ):
                if all(_rises(slope, x, start, sample) for sample in situation.samples):
                    yield from _from(situation, function, x, start)
        if situation.knows(x, ">=") and not situation.knows(x, ">"):  # so that x may be divided out
            yield plan("cases", relation(x, "==", ZERO), relation(x, ">", ZERO), safe=False)


def _roughness(value: Value, x: Node) -> tuple[int, int]:
    """Those that are nearest to plain algebra are the easiest to find a sign for."""
    atoms = [
        a for a in value.field.atoms_in(value.num) if x.text in free(a.term) and a.op != "root"
    ]
    return len(atoms), len(value.num)


def _forms(situation: Situation, gap: Value, x: Node) -> list[Node]:
    """Functions with the gap's sign, whose derivatives may be simpler."""
    field = situation.field
    forms = [gap]
    top = Value(field, gap.num)
    for factor in [
        Value(field, gap.den),
        *(Value(field, f) for f, _ in factors(gap.num)[1]),
        situation.context.value(x),
    ]:
        if factor.constant() is None and situation.facts.holds(factor, ">"):
            forms.append(top if factor.num == gap.den else gap / factor)
    for atom in (a for a in field.atoms_in(gap.num) if a.op in ("log", "atan")):
        weight = field.fraction(gap.num // atom.value.num, gap.den)
        if weight.constant() is None:
            forms += [gap / each for each in (weight, -weight) if situation.facts.holds(each, ">")]
    return list(dict.fromkeys(map(field.term, forms)))


def _rises(slope: Node, x: Node, start: Node, sample: dict[str, fmpq]) -> bool:
    here = sample[x.text]
    edge = (
        here + 20 * tree.infinity_sign(start)
        if tree.infinity_sign(start)
        else value_at(start, sample)
    )
    if edge is None:
        return False
    for share in (fmpq(0), fmpq(1, 2), fmpq(4, 5), fmpq(49, 50)):
        rate = value_at(slope, sample | {x.text: here + (edge - here) * share})
        if here != edge and (rate is None or rate * (here - edge) < 0):
            return False
    return True


def _from(situation: Situation, function: Node, x: Node, start: Node) -> Iterator[Plan]:
    way = -tree.infinity_sign(start) or situation.knows(x, ">", start) - situation.knows(
        x, "<", start
    )
    side = "" if tree.infinity_sign(start) else "-" if way < 0 else "+"
    with suppress(Stuck, Undefined):
        value = situation.evaluated(situation.goal, Node("limit", (function, x, start), side), "")
        if tree.infinity_sign(value) or any(
            holds_at(relation(value, "<", ZERO), s) for s in situation.samples
        ):
            return
        if not way:
            options = [relation(x, op, start) for op in ("==", ">", "<")]
            yield plan(
                "cases",
                *(o for o in options if not situation.context.proves(tree.negation(o))),
                safe=False,
            )
            return
        strict = situation.goal.claim.op in ("<", ">") and not situation.knows(value, ">")
        bound = relation(ZERO, ">" if strict else ">=", value)
        terms = call("diff", function, x, x), start, ONE if way > 0 else -ONE, bound
        lemma = ("cases", (relation(value, ">=", ZERO),))
        yield closing(lemma, ("monotone", terms))


def covers(situation: Situation) -> Iterator[Plan]:
    names = free(situation.goal.claim)
    if len(names) == 1 and situation.goal.claim.op in ("<", "<=", ">", ">=", "!="):
        ends = [arb(v) for _, end in _bounds(situation) if (v := value_at(end, {})) is not None]
        if len(ends) > 1 and not has_binder(situation.goal.claim):
            low = min((end * 1024).lower().floor().fmpq() for end in ends) / 1024
            high = max((end * 1024).upper().ceil().fmpq() for end in ends) / 1024
            yield plan(
                "intervals", tree.variable(min(names)), number(low), number(high), safe=False
            )
