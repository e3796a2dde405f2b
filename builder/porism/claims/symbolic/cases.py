"""Split a context into cases that together cover it. A case that is proved empty is left out."""

from collections.abc import Iterator

import sympy as sp

from porism.claims.language.tree import HOLDS
from porism.claims.symbolic import integers, normal, signs
from porism.claims.symbolic.atoms import Expr, Stuck, is_broken, is_real, parts, symbols
from porism.claims.symbolic.bounds import bounds
from porism.claims.symbolic.context import Context, Fact, make_symbol
from porism.claims.symbolic.ring import factors, polynomial, tidy


def split(stuck: Stuck, context: Context) -> list[Context] | None:
    """The cases that may get a proof past this obstacle, or None if there are none to try."""
    want = stuck.want
    if want is None or not want.free_symbols or context.innermost(want) is not None:
        return None
    if stuck.modulus:
        return list(_residues(want, stuck.modulus, context))
    if not is_real(want):
        if not all(map(is_real, signs.split(want))):
            return None
        real, imaginary = signs.split(want)
        want = real if len(signs.possible(real, context)) > 1 else imaginary
        return split(Stuck("", want), context)
    for kink in parts(normal.normal(want, context), sp.Abs):
        return split(Stuck("", kink.args[0], (">=", "<")), context)
    if found := integers.period(want):
        return list(_residues(*found, context))
    open_factors = [
        f
        for f, _ in factors(normal.normal(want, context))[1]
        if len(signs.possible(f, context)) > 1
    ]
    relations = stuck.cases
    if len(open_factors) > 1:
        want, relations = open_factors[0], ("==", ">", "<")
    possible = signs.possible(want, context)
    relations = tuple(relation for relation in relations if possible & HOLDS[relation])
    if len(relations) < 2 or any(
        fact.expr in (want, -want) and fact.relation == "==" for fact in context.facts
    ):
        return None
    return [case for relation in relations for case in assuming(want, relation, context)]


def _residues(symbol: Expr, modulus: int, context: Context) -> Iterator[Context]:
    name = f"{symbol.name}#q"
    if not symbol.is_integer:  # a real number is an integer and a fraction
        whole, part = make_symbol(name, True), make_symbol(f"{symbol.name}#f", relation=">=")
        yield context.putting(symbol, whole + part).given(Fact(1 - part, ">"))
        return
    quotient = make_symbol(name, True, ">=" if symbol.is_nonnegative else "")
    for rest in range(modulus):
        yield from _restated(
            context.putting(symbol, modulus * quotient + rest + (1 if symbol.is_positive else 0))
        )


def enumerated(context: Context, most: int) -> list[Context] | None:
    """One case for each value of an integer that the facts bound to a short run."""
    for name in symbols(sp.Tuple(*(fact.expr for fact in context.facts))):
        ends = (
            {b.side: b.value for b in bounds(name, context) if b.value.is_Rational}
            if name.is_integer
            else {}
        )
        if len(ends) == 2 and ends[-1] - ends[1] < most:
            values = range(sp.ceiling(ends[1]), sp.floor(ends[-1]) + 1)
            context.effort.fuel += 30 * len(values)
            return [
                case for n in values for case in _restated(context.putting(name, sp.Integer(n)))
            ]
    return None


def assuming(expr: Expr, relation: str, context: Context) -> list[Context]:
    """The context with one more fact, as cases. An equation is solved where it can be."""
    if relation in ("<", "<="):
        expr, relation = -expr, relation.replace("<", ">")
    if is_broken(expr):
        raise Stuck("a special case could not be worked out")
    if not is_real(expr):
        if relation != "==":
            return [
                context.given(
                    Fact(expr, relation), Fact(sp.Add(*(p**2 for p in signs.split(expr))), ">")
                )
            ]
        real, imaginary = signs.split(expr)
        return _all_of([Fact(real, "=="), Fact(imaginary, "==")], context)
    possible = signs.possible(expr, context)
    left = possible & HOLDS[relation]
    if not left or (relation == "==" and signs.nonzero(expr, context)):
        return []
    if left == possible:
        return [context]
    number, found = factors(normal.normal(expr, context))
    if number == 0:
        return [context] if 0 in left else []
    if left == {0}:
        zeros = [f for f, power in found if power > 0 and not signs.nonzero(f, context)]
        return [case for factor in zeros for case in _solved(factor, context)]
    if relation == "!=" and len(left) == 2:
        return [context.given(Fact(expr, "!="), *(Fact(factor, "!=") for factor, _ in found))]
    way, strict = max(left, key=abs), 0 not in left
    facts, rest = [Fact(way * expr, ">" if strict else ">=")], way * sp.sign(number)
    for factor, power in found:
        known = signs.possible(factor, context)
        if known in ({1}, {-1}):
            rest *= min(known) ** abs(power)
        elif strict or power < 0:
            facts.append(Fact(factor, "!="))
            if power % 2:
                rest *= (
                    factor if len(known) > 2 or 0 not in known or len(found) == 1 else sum(known)
                )
        else:
            rest *= factor**power
    context = context.given(*facts)
    return _consequences(tidy(rest), strict, context)


def _consequences(expr: Expr, strict: bool, context: Context) -> list[Context]:
    """Record `expr > 0` or `expr >= 0` in the forms that give bounds on symbols."""
    relation, names = ">" if strict else ">=", symbols(expr)
    if not names:
        return [context] if signs.possible(expr, context) & HOLDS[relation] else []
    constant, moving = expr.as_independent(*names, as_Add=True)
    if moving.as_content_primitive()[1].is_integer and integers.is_whole(
        moving.as_content_primitive()[1], context
    ):
        content, whole = moving.as_content_primitive()
        edge = -constant / content
        least = integers.floor(edge, context) + 1 if strict else -integers.floor(-edge, context)
        expr, strict, relation = whole - least, False, ">="
        if signs.above(-expr, context):
            return []
        if signs.above(-expr, context, strict=False):
            return assuming(expr, "==", context)
    context = context.given(Fact(expr, relation))
    for atom, way, edge in _isolated(expr):
        u = atom.args[0]
        if isinstance(atom, sp.Abs) and way < 0:
            return _all_of([Fact(edge - u, relation), Fact(edge + u, relation)], context)
        if (inverse := _inverse(atom, edge, context)) is not None:
            return assuming(way * (u - inverse), relation, context)
    for name in names:
        line = polynomial(expr, name)
        if (
            line
            and len(line) == 3
            and all(c.is_Rational for c in line)
            and line[1] ** 2 > 4 * line[0] * line[2]
        ):
            c, b, a = line
            low, high = (
                -b / (2 * a) + way * sp.sqrt(b**2 - 4 * a * c) / abs(2 * a) for way in (-1, 1)
            )
            if a < 0:
                return _all_of([Fact(name - low, relation), Fact(high - name, relation)], context)
            return assuming(low - name, relation, context) + assuming(
                name - high, relation, context
            )
    return [context]


def _isolated(expr: Expr) -> Iterator[tuple[Expr, int, Expr]]:
    """Function values for which the expression has the sign of way · (value - edge)."""
    hole = make_symbol("hole#")
    for atom in parts(expr, sp.Abs, sp.exp, sp.log, sp.Pow):
        if atom.free_symbols and (not atom.is_Pow or atom.exp == sp.S.Half):
            line = polynomial(expr.xreplace({atom: hole}), hole)
            if line and len(line) == 2 and line[1].is_Rational:
                yield atom, sp.sign(line[1]), -line[0] / line[1]


def _inverse(atom: Expr, value: Expr, context: Context) -> Expr | None:
    """The argument at which a rising function takes a constant value."""
    if value.free_symbols or isinstance(atom, sp.Abs):
        return None
    if isinstance(atom, sp.log):
        return sp.exp(value)
    if not signs.above(value, context):
        return None
    return value**2 if atom.is_Pow else sp.log(value)


def _all_of(facts: list[Fact], context: Context) -> list[Context]:
    if not facts:
        return [context]
    # The facts ride along as values, so that solving one equation rewrites the others.
    slot = f"fact#{len(context.values)}"
    carried = context.naming(slot, sp.Tuple(*(fact.expr for fact in facts[1:])))
    found = []
    for case in assuming(*facts[0], carried):
        exprs, values = case.values[slot], {k: v for k, v in case.values.items() if k != slot}
        rest = [Fact(expr, fact.relation) for expr, fact in zip(exprs, facts[1:], strict=True)]
        found += _all_of(rest, Context(values, case.facts, effort=case.effort))
    return found


def _restated(context: Context) -> list[Context]:
    """After a substitution, old facts may say something new, or contradict each other."""
    context.spend()
    if any(map(is_broken, context.values.values())):
        raise Stuck("a special case could not be worked out")
    return _all_of(
        list(dict.fromkeys(context.facts)), Context(context.values, effort=context.effort)
    )


def _solved(factor: Expr, context: Context) -> list[Context]:
    """The cases in which an irreducible factor is zero."""
    if isinstance(factor, (sp.Abs, sp.Pow, sp.atan, sp.asin, sp.erf, sp.log)):
        return assuming(factor.args[0] - int(isinstance(factor, sp.log)), "==", context)
    for name in sorted(symbols(factor), key=lambda name: bool(name.is_integer)):
        line = polynomial(factor, name)
        if line and len(line) == 2 and signs.nonzero(line[1], context):
            value = -line[0] / line[1]
            if name.is_integer and value.is_Rational and not value.is_Integer:
                return []
            if not name.is_integer or integers.is_whole(value, context):
                return _restated(context.putting(name, value))
        if line and len(line) == 3 and all(c.is_Rational for c in line):
            c, b, a = line
            if b**2 < 4 * a * c or name.is_integer:
                return []
            values = ((-b + way * sp.sqrt(b**2 - 4 * a * c)) / (2 * a) for way in (1, -1))
            return [case for value in values for case in _restated(context.putting(name, value))]
        if line and len(line) == 3 and signs.nonzero(line[2], context):
            c, b, a = line
            if signs.above(4 * a * c - b**2, context, strict=False):  # so the root is double
                return _all_of(
                    [Fact(2 * a * name + b, "=="), Fact(4 * a * c - b**2, "==")], context
                )
    for atom, _, edge in _isolated(factor):
        if (inverse := _inverse(atom, edge, context)) is not None:
            return assuming(atom.args[0] - inverse, "==", context)
    for way in (1, -1):  # a sum of terms of one sign is zero only if each is
        if factor.is_Add and all(
            -1 not in signs.evident(way * term, context) for term in factor.args
        ):
            return _all_of([Fact(term, "==") for term in factor.args], context)
    return [context.given(Fact(factor, "=="))]
