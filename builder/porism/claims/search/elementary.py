"""Antiderivatives of polynomials times exponentials of quadratics, on which SymPy is slow."""

from collections import defaultdict

from porism.claims.language.tree import HALF, PI, ZERO, Node, call, free, substitute
from porism.claims.search.algebra import coefficients
from porism.claims.search.situation import Situation
from porism.claims.verify.field import Value


def antiderivatives(inner: Situation, body: Node, t: Node) -> list[Node]:
    """The body may be of that form in t, or in log(t)."""
    if found := _integrated(inner, body, t):
        return [found]
    u = inner.goal.fresh(body, t)
    if inner.knows(t, ">") and (
        found := _integrated(inner, substitute(body * t, {t.text: call("exp", u)}), u)
    ):
        return [substitute(found, {u.text: call("log", t)})]
    return []


def _integrated(inner: Situation, body: Node, t: Node) -> Node | None:
    field, value, total = inner.field, inner.value(body), ZERO
    if value is None:
        return None
    atoms = field.atoms_in(value.num * value.den)
    waves = [atom for atom in atoms if atom.op == "exp" and t.text in free(atom.term)]
    below = dict(field.terms(value.den.term_content())[0][1])
    groups: dict[tuple[int, ...], Value] = defaultdict(lambda: field.lift(0))
    for coefficient, powers in field.terms(value.num):
        counts = tuple(dict(powers).get(atom, 0) - below.get(atom, 0) for atom in waves)
        part = field.fraction(field.lift(coefficient).num, value.den)
        for atom, count in (*powers, *((a, -n) for a, n in zip(waves, counts, strict=True))):
            part *= atom.value**count
        groups[counts] += part
    for counts, weight in groups.items():
        exponent = sum((a.args[0] * n for a, n in zip(waves, counts, strict=True)), field.lift(0))
        polynomial, square = coefficients(weight, t), coefficients(exponent, t)
        if not polynomial or not square or len(square) > 3:
            return None
        if (
            len(square) == 3
            and len(polynomial) % 2
            and not inner.decide(field.term(square[2]), "<")
        ):
            return None
        total += _one_term(inner, polynomial, square, t) * call("exp", field.term(square[0]))
    return total


def _one_term(inner: Situation, rest: list[Value], square: list[Value], t: Node) -> Node:
    """For the polynomial `rest` times exp(b*t + a*t^2)."""
    field, x = inner.field, inner.context.value(t)
    total, degree = field.lift(0), len(square) - 1
    if degree == 0:
        return field.term(sum((c * x ** (n + 1) / (n + 1) for n, c in enumerate(rest)), total))
    b, a = (*square[1:], total)[:2]
    while len(rest) >= degree:  # the derivative of x^n*exp(...) cancels the highest term
        c, n = rest.pop() / (square[-1] * degree), len(rest) + 1 - degree
        total += c * x**n
        if n:
            rest[n - 1] -= c * n
        if degree == 2:
            rest[n] -= c * b
    found = field.term(total) * call("exp", field.term(b * x + a * x * x))
    if rest and not rest[0].num.is_zero():
        width, centre = field.term(-a) ** HALF, field.term(-b / a / 2)
        height = field.term(rest[0] / 2) * call("exp", field.term(-b * b / a / 4))
        found += height * PI**HALF / width * call("erf", width * (t - centre))
    return found
