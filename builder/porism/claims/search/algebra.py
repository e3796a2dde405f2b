"""Small pieces of algebra on the verifier's values, which tactics share."""

from porism.claims.language.tree import Node, call, free, number, walk
from porism.claims.search.situation import Situation
from porism.claims.verify.field import Atom, Value, factors


def written(situation: Situation, atom: Atom) -> Node:
    """The term that gives the atom in the claim, up to its sign. A rewrite must name that one."""
    for part in walk(situation.goal.claim):
        value = situation.value(part) if part.op == atom.op else None
        if value and value.den.is_one() and value.num in (atom.value.num, -atom.value.num):
            return part
    return atom.term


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


def edges(situation: Situation, x: Node) -> list[Node]:
    """The values of a variable at which a hypothesis is tight."""
    links = (link for link in situation.relations() if x.text in free(link))
    gaps = (situation.value(link.args[0] - link.args[1]) for link in links)
    return [situation.field.term(root) for gap in gaps if gap and (root := linear_root(gap, x))]
