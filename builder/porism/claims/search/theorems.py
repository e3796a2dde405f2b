"""Plans that use the verifier's table, where arithmetic knows the functions too roughly."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, permutations
from math import floor, pi

from flint import arb, fmpq

from porism.claims.language import tree
from porism.claims.language.tree import ONE, PI, TWO, ZERO, Node, call, free, number, relation, walk
from porism.claims.search.algebra import edges, written
from porism.claims.search.samples import value_at
from porism.claims.search.situation import Move, Plan, Situation, closing, plan, theorem


def special_values(situation: Situation) -> Iterator[Plan]:
    """Such as atan(1), and gamma at fractions."""
    for atom in situation.atoms("atan"):
        term = written(situation, atom)
        if (turns := value_at(term / PI, {})) is not None:
            share = Fraction(float(turns)).limit_denominator(24)
            equation = relation(term, "==", number(share) * PI)
            if abs(float(turns) - share) < 1e-12 and situation.link != equation:
                yield plan("rewrite", *equation.args)
    for atom in situation.atoms("rgamma"):
        if situation.context.functions.is_integer(atom.args[0] - fmpq(1, 2)):
            yield closing(theorem("duplication", situation.field.term(atom.args[0] - fmpq(1, 2))))
        elif situation.knows(atom.term.args[0], "<", ONE):
            yield closing(theorem("reflection", atom.term.args[0]))


def angles(situation: Situation) -> Iterator[Plan]:
    """An angle between -pi and pi is 0 if its sine is."""
    gap, field, inverses = situation.gap, situation.field, situation.atoms("atan")
    if gap and situation.goal.claim.op == "==" and inverses:
        first = next((c for c, p in field.terms(gap.num) if p == [(inverses[0], 1)]), fmpq(1))
        tangents = (atom.term.args[0] for atom in inverses)
        small = [theorem("small atan", u) for u in tangents if situation.knows(u * u, "<=", ONE)]
        for scale in dict.fromkeys((1, 2 / first, 1 / first)):
            angle = field.term(gap * scale)
            if not free(angle) or situation.knows(call("sin", angle), "=="):
                yield closing(*small, theorem("zero angle", angle))


def known_bounds(situation: Situation) -> Iterator[Plan]:
    """That the functions rise, or lie on one side of their tangents."""
    rises = [*_signs_of_waves(situation)]
    for op in ("exp", "log", "atan", "erf"):
        pairs = permutations([*_arguments(situation, op), ONE if op == "log" else ZERO], 2)
        rises += [theorem(f"{op} rises", a, b) for a, b in pairs if situation.knows(a, "<", b)]
    if rises:
        yield closing(*rises)
    for op, name, middle in (("exp", "exp is convex", ZERO), ("log", "log is concave", ONE)):
        found = _arguments(situation, op)
        for u in found:
            yield closing(theorem(name, u, middle), theorem(name, middle, u))
            ends = [{x: end} for x in sorted(free(u)) for end in edges(situation, tree.variable(x))]
            others = dict.fromkeys([middle, *found, *(tree.substitute(u, end) for end in ends)])
            tangents = [theorem(name, v, u) for v in others if situation.value(call(op, v))]
            if len(tangents) > 2:
                yield closing(*tangents)
    for op, offset in (("sin", ZERO), ("cos", PI / TWO)):
        for a, b in combinations([*_arguments(situation, op), ZERO], 2):
            yield closing(theorem("sin is flat", a + offset, b + offset))
    for u in _arguments(situation, "sin"):
        yield from (
            closing(theorem("sin is below x", v)) for v in (u, -u) if situation.knows(v, ">")
        )


def _arguments(situation: Situation, op: str) -> list[Node]:
    """The first few at which the goal uses a function."""
    found = []
    for part in walk(situation.goal.claim, *situation.goal.hypotheses):
        if part.op == op:
            found.append(part.args[0])
        elif op == "exp" and part.op == "^" and free(part.args[1]):
            found.append(part.args[1] * call("log", part.args[0]))
    found += [atom.term.args[0] for atom in situation.atoms(op)]
    usable = (each for each in found if situation.can_use(each) and situation.value(each))
    return list(dict.fromkeys(map(situation.normal, usable)))[:4]


def _signs_of_waves(situation: Situation) -> Iterator[Move]:
    waves = dict.fromkeys([*_arguments(situation, "sin"), *_arguments(situation, "cos")])
    for angle in (*waves, *(TWO * each for each in waves)):
        seen = [float(arb(v)) for s in situation.samples if (v := value_at(angle, s)) is not None]
        for quarter in (0, 1) if seen else ():
            turns = floor((sum(seen) / len(seen) + quarter * pi / 2) / pi)
            moved = angle + number(Fraction(quarter, 2) - turns) * PI
            for name, op in (("sin is positive", "<"), ("sin is not negative", "<=")):
                if situation.knows(ZERO, op, moved) and situation.knows(moved, op, PI):
                    yield theorem(name, moved)
                    break


def other_scales(situation: Situation) -> Iterator[Plan]:
    """Compare the exponentials of the sides, or their logs."""
    claim, gap = situation.goal.claim, situation.gap
    if not gap or claim.op in ("fails", "!="):
        return
    high, low = reversed(claim.args) if "<" in claim.op else claim.args
    atoms = situation.field.atoms_in(gap.num)
    logs = [atom for atom in atoms if atom.op == "log"]
    exponents = [atom.args[0] for atom in atoms if atom.op == "exp"]
    linear = all((gap.num // atom.value.num).is_constant() for atom in logs)
    if logs and linear and (logs == atoms or situation.atoms("exp")):
        op, name = "exp", "log is concave"
    elif any((each.num * each.den).total_degree() > 1 for each in exponents):
        op, name = "log", "exp is convex"
    else:
        return
    a, b = call(op, high), call(op, low)
    if situation.value(a - b):
        lemma = relation(a, claim.op.replace("<", ">"), b)
        yield closing(("cases", (lemma,)), theorem(name, a, b), theorem(name, b, a))
