"""Each operation of the language on values, by its own definition."""

import math
import operator
from functools import reduce

from flint import acb, acb_mat, arb, ctx, fmpq, fmpq_mat, fmpz

from porism.claims.numeric.numbers import MAX_BITS, Run, Undefined, Unknown, Value, ball, sign

ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}
DENOMINATORS = {"tan": "cos", "sec": "cos", "cot": "sin", "csc": "sin"}
DENOMINATORS |= {"tanh": "cosh", "sech": "cosh", "coth": "sinh", "csch": "sinh"}


def apply(run: Run, op: str, args: list[Value], principal: bool) -> Value:
    """`principal` says that `I` or a complex variable occurs in the arguments."""
    x, y = args[0], args[-1]
    if isinstance(x, list) or isinstance(y, list):
        return _matrix(run, op, x, y)
    match op:
        case "+" | "-" | "*":
            return ARITHMETIC[op](x, y)
        case "neg":
            return -x
        case "/":
            return x / _nonzero(run, y)
        case "^" | "sqrt":
            return _power(run, x, y if op == "^" else fmpq(1, 2), principal)
        case "exp" | "sin" | "cos" | "sinh" | "cosh":
            return getattr(ball(x), op)()
        case "log":
            value = _log(run, x, principal)
            return value if len(args) == 1 else value / _nonzero(run, _log(run, y, principal))
        case "Abs":
            return abs(x)
        case "re":
            return x.real if isinstance(x, acb) else x
        case "im":
            return x.imag if isinstance(x, acb) else fmpq(0)
        case "conjugate":
            return x.conjugate() if isinstance(x, acb) else x
        case "arg":
            return _off_the_cut(run, _nonzero(run, x, "the angle of 0")).arg()
        case _ if op in DENOMINATORS:
            if isinstance(x, acb) or DENOMINATORS[op] != "cosh":
                _nonzero(run, getattr(ball(x), DENOMINATORS[op])(), f"a pole of {op}")
            return getattr(ball(x), op)()
    if any(isinstance(arg, acb) for arg in args):
        raise Unknown(f"{op} of a complex value is not supported")
    try:
        return _real(run, op, args)
    except Undefined:
        if principal:
            raise Unknown(f"{op} of a complex value is not supported") from None
        raise


def _real(run: Run, op: str, args: list[Value]) -> Value:
    x, y = args[0], args[-1]
    match op:
        case "atan" | "asinh" | "erf" | "erfc":
            return getattr(ball(x), op)()
        case "asin" | "acos" | "acosh" | "atanh":
            room = run.sign(x - 1 if op == "acosh" else 1 - abs(x))
            if room < 0 or (room == 0 and op == "atanh"):
                raise Undefined(f"{op} of a number outside its domain")
            return getattr(ball(x if room else run.sign(x)), op)()
        case "atan2":
            return apply(run, "arg", [acb(y, x)], False)
        case "cbrt":
            side = run.sign(x)
            return side * _power(run, abs(x), fmpq(1, 3), False) if side else fmpq(0)
        case "sign":
            return fmpq(run.sign(x))
        case "Min":
            return reduce(lambda a, b: a if a <= b else b if b <= a else ball(a).min(b), args)
        case "Max":
            return -_real(run, "Min", [-arg for arg in args])
        case "floor":
            exact = run.whole(x)
            return x.floor() + fmpq(0) if exact is None else fmpq(exact)
        case "ceiling":
            return -_real(run, "floor", [-x])
        case "Mod":
            return x - y * _real(run, "floor", [x / _nonzero(run, y)])
        case "gcd" | "lcm":
            first, second = run.whole(x), run.whole(y)
            if first is None or second is None:
                raise Undefined(f"{op} of a number that is not an integer")
            return fmpq(abs(getattr(fmpz(first), op)(fmpz(second))))
        case "gamma" | "factorial":
            return _gamma(run, x if op == "gamma" else x + 1)
        case "polygamma":  # not in the language: derivatives make it
            run.spend(60)
            return acb(x).polygamma(acb(y)).real
        case "beta":
            return _gamma(run, x) * _gamma(run, y) / _gamma(run, x + y)
        case "binomial":
            return _binomial(run, x, y)
        case "harmonic" if (count := run.whole(x)) is not None:
            if count < 0:
                raise Undefined("harmonic of a negative number")
            return fmpq.harmonic(count) if count < 500 else arb(x + 1).digamma() + arb.const_euler()
    raise Unknown(f"{op} has no numerical value here")


def _nonzero(run: Run, x: Value, reason: str = "division by zero") -> Value:
    if not run.sign(x):
        raise Undefined(reason)
    return x


def _off_the_cut(run: Run, x: Value) -> Value:
    """A ball that straddles the negative axis has no useful log, so settle which side it is."""
    z = acb(x)
    return z if z.real > 0 or run.sign(z.imag) else acb(z.real)


def _log(run: Run, x: Value, principal: bool) -> Value:
    if principal:
        return _off_the_cut(run, _nonzero(run, x, "the log of zero")).log()
    if run.sign(x) <= 0:
        raise Undefined("the log of a number that is not positive")
    return ball(x).log()


def _power(run: Run, base: Value, exponent: Value, principal: bool) -> Value:
    positive = not isinstance(base, acb) and base > 0
    if positive and not isinstance(exponent, fmpq):
        return ball(base) ** exponent
    if (count := run.whole(exponent)) is not None:
        return _whole_power(run, _nonzero(run, base) if count < 0 else base, count)
    if positive:
        if isinstance(base, fmpq) and exponent.q <= 64:
            root = fmpq(base.p.root(int(exponent.q)), base.q.root(int(exponent.q)))
            if root ** int(exponent.q) == base:
                return _whole_power(run, root, int(exponent.p))
        return ball(base) ** ball(exponent)
    if not run.sign(base):
        if run.sign(ball(exponent).real) <= 0:
            raise Undefined("division by zero")
        return fmpq(0)
    if principal:
        return _off_the_cut(run, base) ** acb(exponent)
    if not isinstance(exponent, fmpq):
        run.snapped = True  # a ball can't tell that it is no odd root
    elif exponent.q % 2:
        raise Unknown("books differ on an odd root of a negative number")
    raise Undefined("a root or fractional power of a negative number")


def _whole_power(run: Run, base: Value, count: int) -> Value:
    if isinstance(base, fmpq):
        if base.q == 1 and abs(base) <= 1:
            return base ** (2 + count % 2) if count else fmpq(1)
        if base.height_bits() * abs(count) <= MAX_BITS:
            return base**count
    if count.bit_length() > 2 * ctx.prec:
        raise Unknown("a number is too large")
    run.spend(count.bit_length() // 8)
    # FLINT gives no bound for a power of a ball that holds zero, but does for a product.
    if 0 < count <= 64 and sign(base) is None:
        return reduce(operator.mul, [base] * count)
    return ball(base) ** fmpz(count)


def _gamma(run: Run, x: Value) -> Value:
    count = run.whole(x) if isinstance(x, fmpq) or not x > 0 else None
    if count is not None and count <= 0:
        raise Undefined("a pole of gamma or factorial")
    if count is not None and count <= 3000:
        return fmpq(math.factorial(count - 1))
    run.spend(10)
    return ball(x).gamma()


def _binomial(run: Run, top: Value, bottom: Value) -> Value:
    count = run.whole(bottom)
    if count is not None and isinstance(top, fmpq) and top.q == 1 and top >= 0:
        count = min(count, int(top.p) - count)
        if count >= 0 and top <= 10_000:
            return fmpq(fmpz.bin_uiui(int(top.p), count))
    if count is None or (count > 1000 and top > -1):
        return _gamma(run, top + 1) * ball(bottom + 1).rgamma() * ball(top - bottom + 1).rgamma()
    run.spend(max(count, 0))
    return reduce(lambda value, k: value * (top - k) / (k + 1), range(count), fmpq(int(count >= 0)))


def _matrix(run: Run, op: str, x: Value, y: Value) -> Value:
    rows = x if isinstance(x, list) else y
    run.spend(len(rows) * len(rows[0]))
    match op:
        case "transpose":
            return [list(column) for column in zip(*x, strict=True)]
        case "trace":
            return sum(row[i] for i, row in enumerate(x))
        case "det":
            return _square(x).det()
        case "*" if isinstance(x, list) and isinstance(y, list):
            return [[sum(map(operator.mul, r, c)) for c in zip(*y, strict=True)] for r in x]
        case "^":
            count, square = run.whole(y), _square(x)
            if count is None or abs(count) >> 60:
                raise Unknown("a matrix power needs a small whole exponent")
            if count < 0:
                _nonzero(run, square.det(), "a singular matrix")
                square = square.inv()
            run.spend(len(x) ** 2 * count.bit_length())
            return ((square if abs(count) <= 500 else acb_mat(square)) ** abs(count)).tolist()

    def entry(value: Value, i: int, j: int) -> Value:
        return value[i][j] if isinstance(value, list) else value

    return [
        [apply(run, op, [entry(x, i, j), entry(y, i, j)], False) for j in range(len(row))]
        for i, row in enumerate(rows)
    ]


def _square(rows: list[list[Value]]) -> Value:
    exact = all(isinstance(entry, fmpq) for row in rows for entry in row)
    return fmpq_mat(rows) if exact else acb_mat(rows)
