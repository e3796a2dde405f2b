"""A term's value at a point, as an exact fraction or as a ball that certainly holds it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from math import factorial, prod
from operator import add, mul, neg, sub, truediv
from typing import Any

from flint import acb, arb, ctx, fmpq, fmpz

from porism.claims.language.tree import BINDERS, HOLDS, PI, Node, free, negation, variable, walk
from porism.claims.verify import terms
from porism.claims.verify.terms import Exact, Reason, Stuck, Undefined, fraction, require

Ball = Any  # an fmpq or an arb

MAX_BITS = 2_000_000  # a larger exact number becomes a ball
MAX_TERMS = 100_000

_ARITHMETIC: dict[str, Any] = {"+": add, "-": sub, "*": mul, "neg": neg}
_ENTIRE = ("exp", "sin", "cos", "erf", "rgamma")
_NAN = acb(arb("nan"))
_IRRATIONAL = {"const", "exp", "log", "sin", "cos", "atan", "erf", "integrate"}


@lru_cache(maxsize=4096)
def exact(term: Node) -> Exact | None:
    """The value of a term with no variables, if fractions alone find it."""
    if not any(part.op in _IRRATIONAL for part in walk(term)):
        with suppress(Stuck), ctx.workprec(64):
            found = Point({}).value(term)
            return found if isinstance(found, fmpq) else None
    return None


def certain(question: Callable[["Point"], Any], most_bits: int = 8192) -> Any:
    """The answer to a question on terms with no variables, or None if no precision settles it."""
    bits = 128
    while bits <= most_bits:
        with suppress(Stuck), ctx.workprec(bits):
            return question(Point({}))
        bits *= 8
    return None


def sign(value: Ball) -> int:
    require(value > 0 or value < 0 or value == 0)
    return int(value > 0) - int(value < 0)


def integer(value: Ball) -> int:
    require(isinstance(value, fmpq) and value.q == 1, Reason.CONDITION)
    return int(value.p)


class Point:
    """`Undefined` is raised only if the term has no value anywhere in the variables' balls."""

    def __init__(self, values: Mapping[str, Ball]) -> None:
        self._values = values
        self._known: dict[Node, Ball] = {}

    def holds(self, formula: Node) -> bool:
        """True if it holds, and False if its negation does."""
        if formula.op in HOLDS:
            gap = self.value(formula.args[0]) - self.value(formula.args[1])
            if formula.op in ("<=", ">=") and (gap <= 0 if formula.op == "<=" else gap >= 0):
                return True
            return sign(gap) in HOLDS[formula.op]
        if formula.op == "and":
            return not self.holds(negation(formula))
        require(formula.op == "or")
        answers = []
        for part in formula.args:
            with suppress(Stuck, Undefined):
                answers.append(self.holds(part))
        require(any(answers) or len(answers) == len(formula.args))
        return any(answers)

    def value(self, term: Node) -> Ball:
        if term not in self._known:
            self._known[term] = _checked(self._compute(term))
        return self._known[term]

    def _compute(self, term: Node) -> Ball:
        op, args = term.op, term.args
        match op:
            case "num":
                return fraction(term.text)
            case "var" if term.text in self._values:
                return self._values[term.text]
            case "const" if term == PI:
                return arb.pi()
            case "undefined":
                raise Undefined(term.text)
            case "Piecewise":
                for piece, test in zip(args[::2], args[1::2], strict=True):
                    if self.holds(Node("or", (test,))):  # a test with no value decides nothing
                        return self.value(piece)
                raise Undefined(terms.NO_CASE)
            case "summation" | "product":
                low, high = (integer(self.value(end)) for end in args[2:])
                require(high - low < MAX_TERMS, Reason.TOO_LARGE)
                total = fmpq(op == "product")
                for k in range(low, high + 1):
                    part = Point({**self._values, args[1].text: fmpq(k)}).value(args[0])
                    total = _checked(total * part if op == "product" else total + part)
                return total
            case "Mod":
                a, m = args
                with suppress(Stuck):
                    require(a.op == "^")
                    base, count, modulus = (integer(self.value(n)) for n in (*a.args, m))
                    require(count >= 0 and modulus)
                    return fmpq(pow(base, count, modulus))
                return self.value(a - m * Node("floor", (a / m,)))
            case "integrate":
                ends = acb(self.value(args[2])), acb(self.value(args[3]))
                with suppress(Undefined):  # which says nothing if the range is empty
                    integrand = self._analytic(args[0], args[1].text)
                    return acb.integral(integrand, *ends, eval_limit=4000, use_heap=True).real
        require(op not in BINDERS and args)
        return _apply(op, *map(self.value, args))

    def _analytic(self, term: Node, name: str) -> Callable[[Any, bool], Any]:
        """The term on complex balls. FLINT's quadrature needs NaN wherever it is not analytic."""
        if name not in free(term):
            constant = acb(self.value(term))
            return lambda x, flag: constant
        if term.op == "var":
            return lambda x, flag: x
        if term == Node("sin", (variable(name),)) / variable(name):
            return lambda x, flag: x.sinc()  # one point is nothing to an integral
        op, inner = term.op, [self._analytic(arg, name) for arg in term.args]

        power = self.value(term.args[1]) if op == "^" and not free(term.args[1]) else None
        count = int(power) if isinstance(power, fmpq) and power.q == 1 else None

        def apply(x: Any, flag: bool) -> Any:
            u, *rest = values = [each(x, flag) for each in inner]
            if not all(each.is_finite() for each in values):
                return _NAN
            if op in _ARITHMETIC or op == "/":
                return _ARITHMETIC.get(op, truediv)(*values)
            if op in _ENTIRE or (op == "log" and u.real > 0) or (op == "atan" and abs(u.imag) < 1):
                return getattr(u, op)()
            if op == "^" and (count is not None or u.real > 0):
                return prod([u] * count) if count and 0 < count <= 64 else u ** rest[0]
            return u.real_abs(flag) if op == "Abs" else _NAN

        return apply


def _checked(value: Ball) -> Ball:
    if isinstance(value, fmpq):
        return value if value.height_bits() <= MAX_BITS else arb(value)
    require(value.is_finite(), Reason.TOO_LARGE)
    return fmpq(value.unique_fmpz()) if value.is_integer() and abs(value) < 1 << 64 else value


def _apply(op: str, x: Ball, *rest: Ball) -> Ball:
    if op in _ARITHMETIC:
        return _ARITHMETIC[op](x, *rest)
    match op, *rest:
        case ("given" | "finite", *_):
            return x
        case "/", y:
            if sign(y) == 0:
                raise Undefined(terms.BY_ZERO)
            return x / y
        case "^", y:
            return _power(x, y)
        case ("log",):
            if sign(x) <= 0:
                raise Undefined(terms.NO_LOG)
            return arb(x).log()
        case ("Abs",):
            return abs(x)
        case ("floor",):
            require(isinstance(x, fmpq) or abs(x) < arb(2) ** ctx.prec, Reason.TOO_LARGE)
            found = x.floor() if isinstance(x, fmpq) else x.floor().unique_fmpz()
            require(found is not None)
            return fmpq(found)
        case "gcd", y:
            if any(isinstance(v, fmpq) and v.q != 1 for v in (x, y)):
                raise Undefined(terms.NO_GCD)
            return fmpq(fmpz(integer(x)).gcd(integer(y)))
        case "binomial", y:
            count = integer(y)
            if isinstance(x, fmpq) and x.q == 1 and x >= 0:
                count = min(count, integer(x) - count)
            require(count <= 5000, Reason.TOO_LARGE)
            return prod([fmpq(count >= 0), *((x - k) / (k + 1) for k in range(count))])
        case ("rgamma",) if isinstance(x, fmpq) and x.q == 1 and x <= 20_000:
            return fmpq(1, factorial(integer(x) - 1)) if x > 0 else fmpq(0)
    require(op in (*_ENTIRE, "atan"))
    return getattr(arb(x), op)()


def _power(base: Ball, exponent: Ball) -> Ball:
    rational = isinstance(exponent, fmpq)
    if rational and exponent.q == 1:
        count = integer(exponent)
        if count < 0:
            return _apply("/", fmpq(1), _power(base, -exponent))
        if isinstance(base, fmpq) and base in (0, 1, -1):
            return base ** (count and 2 + count % 2)
        if isinstance(base, fmpq) and base.height_bits() * count <= MAX_BITS:
            return base**count
        require(count.bit_length() <= 4 * ctx.prec, Reason.TOO_LARGE)
        # FLINT gives no bound for a power of a ball that holds zero, but does for a product.
        return prod([fmpq(1), *[arb(base)] * count]) if count <= 64 else arb(base) ** count
    if sign(base) < 0:
        require(rational and exponent.q % 2 == 0, Reason.ODD_ROOT)
        raise Undefined(terms.NO_ROOT)
    if sign(base) == 0:
        return _power(fmpq(0), fmpq(sign(exponent)))
    if rational and isinstance(base, fmpq) and exponent.q <= 64:
        root = fmpq(base.p.root(int(exponent.q)), base.q.root(int(exponent.q)))
        if root ** int(exponent.q) == base:
            return _power(root, fmpq(exponent.p))
    return arb(base) ** arb(exponent)
