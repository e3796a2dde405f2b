"""Numbers that know their own error: an exact fraction, or a ball that holds the true value."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from flint import acb, arb, ctx, fmpq, fmpz

Value = Any  # fmpq, arb or acb; FLINT's stubs don't describe mixed arithmetic

PRECISION = 256
MAX_BITS = 2_000_000  # a larger exact number becomes a ball


class Undefined(Exception):
    """There is no value. If the reason is growth without bound, `sign` says which way."""

    def __init__(self, reason: str, sign: int = 0) -> None:
        self.reason, self.sign = reason, sign


class Unknown(Exception):
    """The value, if there is one, could not be found."""


@contextmanager
def precision(bits: int) -> Iterator[None]:
    before, ctx.prec = ctx.prec, bits
    try:
        yield
    finally:
        ctx.prec = before


def ball(value: Value) -> Value:
    return arb(value) if isinstance(value, fmpq | int | float) else value


def widen(value: Value, radius: Value) -> Value:
    error = arb(0, abs(ball(radius)).upper())
    return value + (acb(error, error) if isinstance(value, acb) else error)


def size(value: Value) -> Value:
    return abs(ball(value).mid()).mid()


def sign(value: Value) -> int | None:
    """The sign if it is certain. A complex number that is not zero counts as 1."""
    if isinstance(value, acb):
        return 0 if value.is_zero() else None if value.contains(0) else 1
    return 1 if value > 0 else -1 if value < 0 else 0 if value == 0 else None


def checked(value: Value) -> Value:
    """Keep exact numbers small enough to work with, and whole numbers exact."""
    if isinstance(value, fmpq):
        return value if value.height_bits() <= MAX_BITS else arb(value)
    if not value.is_finite():
        raise Unknown("a number is too large, or too close to a pole")
    if isinstance(value, arb) and value.is_integer() and abs(value) < 1 << 64:
        return fmpq(only_integer(value) or 0)
    return value


def only_integer(value: Value) -> int | None:
    """The integer in a ball, if it holds just one. FLINT crashes if asked for a vast one."""
    found = value.unique_fmpz() if abs(value) < arb(2) ** MAX_BITS else None
    return None if found is None else int(found)


def whole_power(base: Value, exponent: fmpz) -> Value:
    if isinstance(base, fmpq):
        if base in (0, 1, -1):
            return base ** (2 + int(exponent % 2)) if exponent else fmpq(1)
        if base.height_bits() * abs(exponent) <= MAX_BITS:
            return base ** int(exponent)
    if exponent.bit_length() > 4 * ctx.prec:
        raise Unknown("a number is too large")
    # FLINT gives no bound for a power of a ball that holds zero, but does for a product.
    if 0 < exponent <= 64 and sign(base) is None:
        half = whole_power(base, exponent // 2)
        return half * half * base if exponent % 2 else half * half
    return ball(base) ** exponent


def real_power(base: Value, exponent: Value) -> Value:
    """For a positive base."""
    if isinstance(base, fmpq) and isinstance(exponent, fmpq) and exponent.q <= 64:
        root = fmpq(base.p.root(int(exponent.q)), base.q.root(int(exponent.q)))
        if root ** int(exponent.q) == base:
            return whole_power(root, exponent.p)
    return ball(base) ** ball(exponent)


def gamma(value: Value) -> Value:
    if isinstance(value, fmpq) and value.q == 1:
        if value <= 0:
            raise Undefined("a pole of gamma or factorial")
        if value <= 20_000:
            return fmpq(math.factorial(int(value.p) - 1))
    return ball(value).gamma()


def choose(top: Value, count: fmpz) -> Value:
    """The binomial coefficient as a polynomial in its top."""
    if isinstance(top, fmpq) and top.q == 1 and top >= 0:
        count = min(count, top.p - count)
        if 0 <= count <= 100_000 and top.p.bit_length() < 60:
            return fmpq(fmpz.bin_uiui(int(top.p), int(count)))
        if count > 100_000:
            return gamma(top + 1) / gamma(fmpq(count + 1)) / gamma(top - count + 1)
    if count > 5000:
        raise Unknown("a number is too large")
    result = fmpq(int(count >= 0))
    for index in range(count):
        result = result * (top - index) / (index + 1)
    return result


def show(value: Value, digits: int = 8) -> str:
    if isinstance(value, acb):
        real, imaginary = show(value.real, digits), show(value.imag, digits)
        return real if imaginary == "0" else f"{real} + {imaginary}*I".replace("+ -", "- ")
    if isinstance(value, fmpq) and value.height_bits() <= max(70, 4 * digits):
        return str(value)
    if sign(value) is None:
        return "0"
    text = str(ball(value).mid().str(digits, radius=False))
    mantissa, e, exponent = text.partition("e")
    return (mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa) + e + exponent[:30]
