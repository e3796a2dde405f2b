"""The verifier's terms at a point, by fractions and mpmath. It uses none of the checker's code.

A value is a `Fraction`, or an mpf that may be infinite. `NoValue` says that there is none, and
`Unsure` that numbers can't tell. Limits, slopes, integrals and series are estimated by sampling, so
they are right only for tame functions whose poles and kinks lie at halves of small integers.
"""

import math
import operator
from contextlib import suppress
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate, pairwise

import mpmath

from .test_soundness import NoValue

mp = mpmath.mp.clone()
mp.dps = 60

ESTIMATE = 1e-9  # how far an estimate is trusted
HALVES = [Fraction(n, 2) for n in range(-8, 9)]
RELATIONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Unsure(Exception):
    pass


def value(term, point):
    return _Evaluation(point).value(term)


def holds(formula, point):
    return _Evaluation(point).truth(formula) is True


def outcome(term, point):
    """Its value, or None if it has none."""
    with suppress(NoValue):
        return value(term, point)
    return None


def alike(a, b, tolerance=100 * ESTIMATE):
    """Two outcomes are equal, or equally infinite, or both undefined."""
    if a is None or b is None:
        return a is b
    a, b = real(a), real(b)
    return a == b or abs(a - b) / (1 + min(abs(a), abs(b))) <= tolerance


def real(x):
    return mp.mpf(x.numerator) / x.denominator if type(x) is Fraction else mp.mpf(x)


def is_infinite(x):
    return type(x) is not Fraction and mp.isinf(x)


@cache
def variables(node):
    if node.op in ("diff", "limit", "integrate", "summation", "product"):
        body, bound, *outside = node.args
        return (variables(body) - {bound.text}).union(*map(variables, outside))
    return frozenset([node.text] * (node.op == "var")).union(*map(variables, node.args))


def _parts(node):
    return [node, *(part for arg in node.args for part in _parts(arg))]


def _same_kind(a, b):
    return (a, b) if type(a) is type(b) else (real(a), real(b))


class _Evaluation:
    def __init__(self, point):
        self.point, self.known = point, {}
        self.noise = -mp.prec * 3 // 4  # a power of 2: what is relatively smaller is rounding error
        self.extreme = False  # rounding may have swallowed something that matters

    def negligible(self, small, size):
        if small and mp.mag(small) - mp.mag(size) > self.noise:
            return False
        if self.extreme:
            raise Unsure
        return True

    def add(self, a, b):
        a, b = _same_kind(a, b)
        total = a + b
        if type(total) is Fraction or mp.isinf(total) or not a or not b:
            return total
        if mp.isnan(total):
            raise NoValue
        return Fraction(0) if self.negligible(total, a) else total

    def rounded(self, x):
        """As a fraction, if it is an integer but for rounding error."""
        if type(x) is Fraction or is_infinite(x):
            return x
        if mp.mag(x) > -self.noise - 10:
            raise Unsure
        return Fraction(int(mp.nint(x))) if x and self.negligible(x - mp.nint(x), x) else x

    def whole(self, x):
        x = self.rounded(x)
        return x == int(x)

    def truth(self, formula):
        """True, False, or None where a side has no value."""
        if formula.op in ("and", "or"):
            answers, decisive = [], formula.op == "or"
            for part in formula.args:
                answers.append(self.truth(part))
                if answers[-1] is decisive:
                    return decisive
            return None if None in answers else not decisive
        if formula.op == "fails":
            return self.truth(formula.args[0]) is not True
        try:
            a, b = map(self.value, formula.args)
        except NoValue:
            return None
        if is_infinite(a) or is_infinite(b):
            return RELATIONS[formula.op](real(a), real(b))
        return RELATIONS[formula.op](self.add(a, -b), 0)

    def value(self, term):
        if term not in self.known:
            found = self.known[term] = self.compute(term)
            if type(found) is not Fraction and found and not mp.isinf(found):
                self.extreme |= abs(mp.mag(found)) > mp.prec // 3
        return self.known[term]

    def compute(self, term):
        match term.op:
            case "num":
                return _fraction(term.text)
            case "var":
                return self.point[term.text]
            case "const":
                return {"pi": +mp.pi, "oo": mp.inf}[term.text]
            case "infinite":
                return mpmath.inf if term.text == "+" else -mpmath.inf
            case "undefined":
                raise NoValue
            case "Piecewise":
                for piece, test in zip(term.args[::2], term.args[1::2], strict=True):
                    if (answer := self.truth(test)) is None:
                        break
                    if answer:
                        return self.value(piece)
                raise NoValue
            case "diff" | "limit" | "integrate" | "summation" | "product":
                return self.binder(term)
        args = [self.value(arg) for arg in term.args]
        if term.op == "entry":
            return self.entry(int(term.text), *args)
        if any(map(is_infinite, args)):
            return self.unbounded(term.op, *args)
        return self.apply(term.op, *args)

    def unbounded(self, op, x, *rest):
        if op == "finite" or (op in ("*", "/") and 0 in (x, *rest)):
            raise NoValue
        if op in ("+", "-", "*", "neg", "given") or (op == "/" and not is_infinite(rest[0])):
            return self.apply(op, x, *rest)
        raise Unsure

    def apply(self, op, x, y=None, *_):
        match op:
            case "given" | "finite":
                return x
            case "+" | "-":
                return self.add(x, y if op == "+" else -y)
            case "neg":
                return -x
            case "Abs":
                return abs(x)
            case "*":
                return operator.mul(*_same_kind(x, y))
            case "/" if y:
                return operator.truediv(*_same_kind(x, y))
            case "^":
                return self.power(x, self.rounded(y))
            case "floor":
                x = self.rounded(x)
                return Fraction(math.floor(x) if type(x) is Fraction else int(mp.floor(x)))
            case "Mod":
                return self.add(x, -self.apply("*", y, self.apply("floor", self.apply("/", x, y))))
            case "gcd" if self.whole(x) and self.whole(y):
                return Fraction(math.gcd(int(self.rounded(x)), int(self.rounded(y))))
            case "binomial":
                return self.binomial(self.rounded(x), self.rounded(y))
            case "log" if x > 0:
                return mp.log(real(self.rounded(x)))
            case "/" | "gcd" | "log":
                raise NoValue
            case "sin" | "cos":
                if mp.mag(x := real(x)) > mp.prec // 2:
                    raise Unsure
                found = getattr(mp, op)(x)
                return Fraction(0) if abs(x) > 1 and self.negligible(found, x) else found
            case "rgamma":
                x = self.rounded(x)
        self.extreme |= op == "erf" and abs(x) > 4
        fades = op in ("atan", "erf") or (op == "exp" and x < 0)
        if mp.mag(real(x)) > (mp.prec * 10 if fades else mp.prec // 2):
            raise Unsure
        return getattr(mp, op)(real(x))

    def power(self, base, exponent):
        if base == 0 and exponent >= 0:
            return Fraction(exponent == 0)
        if base == 0 or (base < 0 and exponent != int(exponent)):
            raise NoValue
        if type(base) is type(exponent) is Fraction and exponent.denominator == 1:
            if abs(exponent) <= 64:
                return base**exponent
            if base < 0:
                return self.power(-base, exponent) * (-1 if exponent % 2 else 1)
        if mp.mag(real(exponent)) > mp.prec // 2:
            raise Unsure
        return real(base) ** real(exponent)

    def binomial(self, top, count):
        if self.whole(count) and count < 200:
            total = Fraction(count >= 0)
            for k in range(int(count)):
                total = _times(total, self.add(top, Fraction(-k)) / (k + 1))
            return total
        if top < 0 and self.whole(top) and not self.whole(count):
            raise NoValue
        return mp.binomial(real(top), real(count))

    def entry(self, place, count, *cells):
        size = math.isqrt(len(cells))
        matrix = mp.matrix([list(map(real, cells[i * size :][:size])) for i in range(size)])
        if not self.whole(count) or (count < 0 and abs(mp.det(matrix)) < ESTIMATE):
            raise NoValue
        return (matrix ** int(count))[divmod(place, size)]

    def binder(self, term):
        ends = tuple(self.rounded(self.value(end)) for end in term.args[2:])
        names = variables(term.args[0]) - {term.args[1].text}
        point = tuple((name, self.point[name]) for name in sorted(names))
        found = _estimate(term, point, ends, mp.prec)
        if isinstance(found, type):
            raise found
        if term.op in ("summation", "product") and not any(map(is_infinite, ends)):
            self.noise = max(self.noise, -mp.prec // 2)  # its terms may have cancelled
            return found
        self.noise = max(self.noise, int(math.log2(ESTIMATE)))
        return found if is_infinite(found) or abs(found) > ESTIMATE / 100 else Fraction(0)


_fraction = cache(Fraction)


@lru_cache(maxsize=4096)
def _estimate(term, point, ends, precision):
    """The value, or the kind of exception to raise."""

    def f(x, part=term.args[0]):
        found = value(part, {**dict(point), term.args[1].text: x})
        if is_infinite(found):
            raise Unsure
        return found

    method = {"diff": _slope, "limit": _limit, "integrate": _integral}.get(term.op, _total)
    try:
        return method(f, term, *ends)
    except (NoValue, Unsure) as error:
        return type(error)


def _slope(f, term, at):
    """Quotients over two short steps on each side must all agree."""
    rough = any(part.op == "integrate" for part in _parts(term))
    digits = 6 if rough else mp.dps // 2
    with mp.workdps(mp.dps if rough else mp.dps * 3):
        steps = [Fraction(way, 10**n) for n in (digits, digits + 1) for way in (1, -1)]
        places = [operator.add(*_same_kind(at, step)) for step in steps]
        middle = real(f(at))
        slopes = [(real(f(x)) - middle) / real(h) for x, h in zip(places, steps, strict=True)]
    if not all(alike(slope, slopes[0], 1e-4) for slope in slopes):
        raise NoValue
    return (slopes[2] + slopes[3]) / 2


def _limit(f, term, at):
    if is_infinite(at):
        return _far(lambda x: f(x if at > 0 else -x), term.text == "integer")
    ways = {"": (1, -1), "+": (1,), "-": (-1,)}[term.text]
    sides = [_far(lambda x, w=w: f(operator.add(*_same_kind(at, w / x)))) for w in ways]
    if not alike(sides[0], sides[-1]):
        raise NoValue
    return sides[0]


def _far(f, integers=False):
    """The limit as x grows without bound."""
    with mp.workdps(220):
        near, middle, far = (real(f(Fraction(10**n))) for n in (12, 24, 48))
        offsets = [Fraction(1), Fraction(2) if integers else Fraction(7, 3)]
        around = [far, *(real(f(10**48 + offset)) for offset in offsets)]
    if all(alike(each, middle, ESTIMATE / 10) for each in around):
        return far
    way = mp.sign(far)
    rises = way * (far - middle) >= 0.99 * way * (middle - near) > 0.5
    if rises and all(way * each > way * middle for each in around):
        return way * mp.inf
    if max(around) - min(around) > 0.01 and (max(around) < 100 or min(around) <= 0):
        raise NoValue
    raise Unsure


def _total(f, term, low, high):
    """A sum or a product."""
    if any(not is_infinite(end) and end != int(end) for end in (low, high)):
        raise NoValue
    join = _Evaluation({}).add if term.op == "summation" else _times
    if is_infinite(low) and low < 0:
        if is_infinite(high):
            halves = _total(f, term, low, Fraction(0)), _total(f, term, Fraction(1), high)
            return join(*halves)
        return _total(lambda k: f(-k), term, -high, mp.inf)
    if is_infinite(low) or (is_infinite(high) and high < 0):
        raise Unsure
    count = 60 if is_infinite(high) else int(high - low) + 1
    if count > 500:
        raise Unsure
    terms = (f(low + k) for k in range(count))
    totals = list(accumulate(terms, join, initial=Fraction(term.op == "product")))
    if not is_infinite(high):
        return totals[-1]
    near, far, following = (real(f(Fraction(k))) for k in (10**6, 10**12, 10**12 + 1))
    if term.op == "summation" and abs(far) * 10**12 >= 0.99 * abs(near) * 10**6 > 0:
        if far * following > 0:  # it is no smaller than a harmonic series
            return mp.sign(far) * mp.inf
        if abs(far) >= 0.99 * abs(near):
            raise NoValue
    return _settled([real(total) for total in totals])


def _times(a, b):
    return operator.mul(*_same_kind(a, b))


def _settled(totals):
    """Where a sequence ends up: as it stands, by averaging, or by Richardson's or Shanks's way."""
    averaged = totals[-26:]
    while len(averaged) > 2:
        averaged = [(a + b) / 2 for a, b in pairwise(averaged)]
    methods = [
        lambda: totals[-2:],
        lambda: averaged,
        lambda: [mp.richardson(totals[:n])[0] for n in (56, 60)],
        lambda: [row[-1] for row in mp.shanks(totals[-21:])[1::2][-2:]],
    ]
    for method in methods:
        with suppress(ZeroDivisionError):
            found = method()
            if found and alike(found[0], found[-1], 1e-12):
                return found[-1]
    raise Unsure


def _integral(f, term, low, high):
    if real(low) >= real(high):
        return Fraction(0) if real(low) == real(high) else -_integral(f, term, high, low)
    body, name = term.args[0], term.args[1].text
    marks = [
        part.args[0] - part.args[1] if part.op in RELATIONS else part.args[part.op == "/"]
        for part in _parts(body)
        if part.op in ("/", "log", "Abs", "^", *RELATIONS)
    ]
    marks = [mark for mark in marks if {name} <= variables(mark) <= variables(body)]

    def is_cut(x):
        try:
            return any(f(x, mark) == 0 for mark in marks)
        except NoValue:
            return True

    cuts = [x for x in HALVES if real(low) < real(x) < real(high) and is_cut(x)]
    if not cuts and is_infinite(low) and is_infinite(high):
        cuts = [Fraction(0)]
    total = Fraction(0)
    for a, b in pairwise(map(real, [low, *cuts, high])):
        try:
            piece = _quadrature(f, a, b)
        except Unsure:
            piece = _fading_wave(f, body, a, b)
        total = _Evaluation({}).add(total, piece)
    return total


@cache
def _node(t):
    u = mp.exp(mp.pi * mp.sinh(t))
    return u, u * mp.pi * mp.cosh(t)


def _quadrature(f, a, b):
    """The double exponential rule. Where its terms do not die out, the integral diverges."""

    @cache
    def weighted(t):
        if mp.isinf(a) or mp.isinf(b):
            u, weight = _node(t)
            u, weight = mp.sqrt(u), weight / mp.sqrt(u) / 2
            return real(f(b - u if mp.isinf(a) else a + u)) * weight
        u, weight = _node(t)
        return real(f(a + (b - a) * u / (1 + u))) * (b - a) * weight / (1 + u) ** 2

    for t in range(-4, 5):
        weighted(t / 2)  # with no value here, the integral has none
    try:
        ways = set()
        for side in (1, -1):
            if abs(edge := weighted(side * 4)) > ESTIMATE:
                shares = [0, *(weighted(side * n / 8) / edge for n in range(24, 33))]
                if abs(edge) < 1 or any(p >= q for p, q in pairwise(shares)):
                    raise Unsure
                ways.add(mp.sign(edge))
        last = None
        for count in () if ways else (4, 8, 16, 32):
            parts = [weighted(n / count) / count for n in range(-4 * count, 4 * count + 1)]
            total = mp.fsum(parts)
            if last is not None and abs(total - last) <= 1e-8 * mp.fsum(parts, absolute=True):
                return total
            last = total
    except NoValue:
        raise Unsure from None
    if len(ways) == 2:
        raise NoValue
    if not ways:
        raise Unsure
    return ways.pop() * mp.inf


def _fading_wave(f, body, a, b):
    """Up to infinity, by a smooth cut that leaves the integral of a fading wave as it is."""
    angles = [part.args[0] for part in _parts(body) if part.op in ("sin", "cos")]
    if len(angles) != 1 or mp.isinf(a) or not mp.isinf(b):
        raise Unsure
    if not 1e-50 < abs(real(f(mp.mpf(10**12)))) < 1e-5:  # it must fade, and only as a power does
        raise Unsure
    speeds = [abs(real(f(a + n + 1, angles[0])) - real(f(a + n, angles[0]))) for n in (0, 1)]
    if not speeds[0] or not alike(*speeds):
        raise Unsure
    width = 10 / speeds[0]
    with mp.workdps(15):
        return mp.quad(
            lambda x: real(f(x)) * math.erfc((x - a) / width - 5) / 2,
            [a + n * width for n in range(0, 11, 2)],
            method="gauss-legendre",
            maxdegree=4,
        )
