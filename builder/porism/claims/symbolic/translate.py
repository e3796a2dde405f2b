"""From our tree to SymPy. No operation is built until it is proved to be defined."""

from fractions import Fraction
from functools import reduce

import sympy as sp

from porism.claims.language.tree import BINDERS, HOLDS, Node, infinity_sign
from porism.claims.symbolic import calculus, integers, integrals, normal, signs, sums
from porism.claims.symbolic.atoms import Angle, Expr, Log, NoValue, Stuck, is_broken, is_real, say
from porism.claims.symbolic.context import Context

MAX_BITS = 2_000_000

_PLAIN = {
    "+": sp.Add,
    "-": lambda x, y: x - y,
    "*": sp.Mul,
    "neg": lambda x: -x,
    "given": lambda x, *_: x,
    **{name: getattr(sp, name) for name in ("exp", "sin", "cos", "sinh", "cosh", "atan", "erf")},
}
_CONSTANTS = {"pi": sp.pi, "E": sp.E, "I": sp.I}


def extended(node: Node, context: Context) -> Expr:
    """A bound or a whole side, which may be infinite."""
    if way := infinity_sign(node):
        return way * sp.oo
    return _translate(node, context) if node.op in BINDERS else translate(node, context)


def translate(node: Node, context: Context) -> Expr:
    key = node, id(context.values)
    if key not in context.cache:
        try:
            value = _translate(node, context)
        except NoValue as fault:
            raise NoValue(fault.reason) from None  # an infinity is no operand
        context.cache[key] = value, context.values  # held, so that its id is not reused
    return context.cache[key][0]


def _translate(node: Node, context: Context) -> Expr:
    match node.op:
        case "num":
            return sp.Rational(*Fraction(node.text).as_integer_ratio())
        case "var":
            return context.values[node.text]
        case "const":
            return _CONSTANTS[node.text]
        case "subs":
            value = translate(node.args[2], context)
            return translate(node.args[0], context.naming(node.args[1].text, value))
        case "Mod" if (small := _modular_power(node, context)) is not None:
            return small
        case "Piecewise":
            for piece, test in zip(node.args[::2], node.args[1::2], strict=True):
                if decide(test, context):
                    return translate(piece, context)
            raise NoValue("no case of a Piecewise applies")
        case "diff" | "limit" | "integrate" | "summation" | "product":
            method = {
                "diff": calculus.derivative,
                "limit": calculus.limit,
                "integrate": integrals.integral,
            }.get(node.op, sums.total)
            value = method(node, context)
        case _:
            args = [translate(arg, context) for arg in node.args]
            if node.op in _PLAIN:
                return _PLAIN[node.op](*args)
            value = _apply(node, context, *args)
    if is_broken(value):
        raise Stuck("a value could not be shown to be finite")
    return value


def _modular_power(node: Node, context: Context) -> Expr | None:
    if node.args[0].op != "^":
        return None
    base, exponent, modulus = (
        translate(arg, context) for arg in (*node.args[0].args, node.args[1])
    )
    whole = all(each.is_Integer for each in (base, exponent, modulus))
    return pow(base, exponent, modulus) if whole and exponent >= 0 and modulus > 1 else None


def _need(expr: Expr, relation: str, context: Context) -> None:
    if not signs.holds(expr, relation, context):
        if is_real(expr) and not signs.possible(expr, context) & HOLDS[relation]:
            raise NoValue(f"{say(expr)} {relation} 0 is needed, and may fail")
        raise Stuck(f"{say(expr)} {relation} 0 is needed, and could not be proved", expr)


def _apply(node: Node, context: Context, x: Expr, y: Expr = None, *more: Expr) -> Expr:
    match node.op:
        case "/":
            _need(y, "!=", context)
            return x / y
        case "^":
            return _power(x, y, context)
        case "c^":
            if integers.is_whole(y, context) or normal.is_zero(x, context):
                return _power(x, y, context)
            return sp.exp(y * _complex_log(x, context))
        case "log":
            _need(x, ">", context)
            return sp.log(x)
        case "clog":
            return _complex_log(x, context)
        case "cbrt":
            way = _weak_sign(x, context)
            return way * (way * x) ** sp.Rational(1, 3)
        case "asin" | "acos":
            _need(1 - x**2, ">=", context)
            return getattr(sp, node.op)(x)
        case "atan2":
            _need(x**2 + y**2, "!=", context)
            return _angle(x, y, context)
        case "Abs":
            real, imaginary = signs.split(x)
            return _absolute(real, context) if imaginary == 0 else sp.sqrt(real**2 + imaginary**2)
        case "sign":
            return sp.Integer(signs.definite(x, context))
        case "re" | "im" | "real":
            if node.op == "real":
                _need(signs.split(x)[1], "==", context)
            return signs.split(x)[node.op == "im"]
        case "Min" | "Max":
            way = 1 if node.op == "Max" else -1
            return reduce(lambda a, b: (a + b + way * _absolute(a - b, context)) / 2, (x, y, *more))
        case "floor":
            return integers.floor(x, context)
        case "Mod":
            _need(y, "!=", context)
            return integers.remainder(x, y, context)
        case "gcd":
            return integers.gcd(x, y, context)
        case "gamma":
            return gamma(x, context)
        case "binomial":
            return _binomial(x, y, context)
        case "entry":
            return calculus.matrix_power([y, *more], x, context)[tuple(map(int, node.text.split()))]
    raise Stuck("the closed form needs a function that the checker can't verify")


def _absolute(x: Expr, context: Context) -> Expr:
    found = signs.evident(x, context) if x.free_symbols else signs.possible(x, context)
    if {1, -1} <= found and not x.free_symbols:
        raise Stuck(f"the sign of {say(x)} could not be found")
    return x if -1 not in found else -x if 1 not in found else sp.Abs(x)


def _weak_sign(x: Expr, context: Context) -> int:
    found = signs.possible(x, context)
    if {1, -1} <= found:
        raise Stuck(f"the sign of {say(x)} could not be found", x, (">=", "<"))
    return -1 if -1 in found else 1


def _power(base: Expr, exponent: Expr, context: Context) -> Expr:
    number = base.as_coeff_Mul()[0] if base.free_symbols else None
    if exponent.is_Rational and number != 1 and base not in (0, 1, -1):
        bits = max((max(abs(r.p), r.q).bit_length() for r in base.atoms(sp.Rational)), default=0)
        if bits * abs(exponent) > MAX_BITS or exponent.q.bit_length() > 64:
            raise Stuck("a number is too large")
    if signs.evident(base, context) == {1}:
        return base**exponent
    whole = integers.is_whole(exponent, context)
    if not whole and not signs.above(base, context, strict=False):
        if exponent.is_Rational and exponent.q % 2 == 0:
            _need(base, ">=", context)
        raise Stuck(f"{say(base)} >= 0 is needed, and could not be proved", base, (">=", "<"))
    if not signs.above(exponent, context, strict=False):
        if base == 0:
            _need(exponent, ">=", context)
        (_need if exponent.is_Rational else signs.require)(base, "!=", context)
    if base == 0:
        return sp.Integer(1 - signs.definite(exponent, context))
    return base**exponent


def _complex_log(z: Expr, context: Context) -> Expr:
    _need(z, "!=", context)
    x, y = signs.split(z)
    angle = _angle(y, x, context)
    return Log(z) if angle.func is Angle else sp.log(x**2 + y**2) / 2 + sp.I * angle


def _angle(y: Expr, x: Expr, context: Context) -> Expr:
    across, up = signs.possible(x, context), signs.possible(y, context)
    if across == {1}:
        return sp.atan(y / x)
    if up in ({1}, {-1}):
        return min(up) * sp.pi / 2 - sp.atan(x / y)
    return sp.pi if across == {-1} and up == {0} else Angle(y, x)


def gamma(x: Expr, context: Context) -> Expr:
    if x.is_Rational and abs(x) > 20_000:
        raise Stuck("a number is too large")
    if not signs.above(x, context) and not signs.nonzero(sp.sin(sp.pi * x), context):
        raise Stuck(f"{say(x)} may be a pole of gamma", x)
    return sp.gamma(x)


def _binomial(top: Expr, count: Expr, context: Context) -> Expr:
    if count.is_Integer and top.is_Rational and count <= 100_000:
        return sp.binomial(top, count) if count >= 0 else sp.S.Zero
    if count.is_Integer and 0 <= count <= 60:
        return sp.Mul(*((top - n) / (n + 1) for n in range(count)))
    rest = top - count
    if integers.is_whole(count, context):
        if signs.above(-count, context):
            return sp.S.Zero
        if not signs.above(count, context, strict=False):
            raise Stuck(f"the sign of {say(count)} could not be found", count, (">=", "<"))
        if signs.above(-top, context):
            return (
                (-1) ** count
                * gamma(-rest, context)
                / gamma(-top, context)
                / gamma(count + 1, context)
            )
        if integers.is_whole(top, context):
            if not signs.above(top, context, strict=False):
                raise Stuck(f"the sign of {say(top)} could not be found", top, (">=", "<"))
            if signs.above(-rest, context):
                return sp.S.Zero
            if not signs.above(rest, context, strict=False):
                raise Stuck(f"the sign of {say(rest)} could not be found", rest, (">=", "<"))
    return gamma(top + 1, context) / gamma(count + 1, context) / gamma(rest + 1, context)


def decide(test: Node, context: Context) -> bool:
    """Whether a condition holds throughout the context, or fails throughout it."""
    if test.op == "true":
        return True
    if test.op == "not":
        return not decide(test.args[0], context)
    if test.op in ("and", "or"):
        return (all if test.op == "and" else any)(decide(arg, context) for arg in test.args)
    if any(map(infinity_sign, test.args)):
        left, right = (
            sp.sign(v) if is_broken(v := extended(side, context)) else 0 for side in test.args
        )
        left, right = int(left), int(right)
        return (left > right) - (left < right) in HOLDS[test.op]
    gap = translate(test.args[0] - test.args[1], context)
    opposite = next(name for name, found in HOLDS.items() if found == signs.ANY - HOLDS[test.op])
    for relation in (test.op, opposite):
        if signs.holds(gap, relation, context):
            return relation == test.op
    raise Stuck(f"the sign of {say(gap)} could not be found", gap, (test.op, opposite))
