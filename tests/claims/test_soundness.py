"""Verdicts against an oracle that shares no code with the checker: Python's own parser, and mpmath.

A pass must survive every point of a grid, and a refutation's witness must really be one.
"""

import ast
import operator
import random
import re
from itertools import pairwise, product

import mpmath
from mpmath import mpf

from .claiming import each, spec


class NoValue(Exception):
    pass


def real(function):
    def checked(*args):
        try:
            value = function(*args)
        except (ZeroDivisionError, ValueError):
            raise NoValue from None
        if isinstance(value, mpmath.mpc) or not mpmath.isfinite(value):
            raise NoValue
        return mpf(value)

    return checked


def snap(value):
    """Rounding error must not hide a zero or an integer."""
    return mpmath.nint(value) if abs(value - mpmath.nint(value)) < mpf(10) ** -110 else value


NAMES = "exp log sqrt sin cos sinh cosh tanh asin acos atan asinh atanh floor sign erf factorial"
FUNCTIONS = {name: getattr(mpmath, name) for name in NAMES.split()} | {
    "Abs": abs,
    "Min": min,
    "Max": max,
    "ceiling": mpmath.ceil,
    "tan": lambda x: mpmath.sin(x) / snap(mpmath.cos(x)),
    "Mod": lambda a, m: a - m * mpmath.floor(snap(a / m)),
}
BINARY = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}
SIGNS = {
    ast.Eq: [0],
    ast.NotEq: [-1, 1],
    ast.Lt: [-1],
    ast.LtE: [-1, 0],
    ast.Gt: [1],
    ast.GtE: [0, 1],
}


def value(node, point):
    match node:
        case ast.Constant(number):
            return mpf(str(number))
        case ast.Name(name):
            return {"pi": +mpmath.pi, "E": +mpmath.e, **point}[name]
        case ast.UnaryOp(_, operand):
            return -value(operand, point)
        case ast.BinOp(left, op, right):
            return snap(real(BINARY[type(op)])(value(left, point), value(right, point)))
        case ast.Call(ast.Name("summation"), [term, ast.Tuple([index, low, high])]):
            ends = int(value(low, point)), int(value(high, point)) + 1
            return sum((value(term, {**point, index.id: mpf(k)}) for k in range(*ends)), mpf(0))
        case ast.Call(ast.Name(name), args):
            return snap(real(FUNCTIONS[name])(*(value(arg, point) for arg in args)))
        case ast.Tuple(tests):
            return all(value(test, point) for test in tests)
    sides = [value(side, point) for side in (node.left, *node.comparators)]
    gaps = (
        0 if mpmath.almosteq(a, b, 1e-100, 1e-115) else mpmath.sign(a - b)
        for a, b in pairwise(sides)
    )
    return all(gap in SIGNS[type(op)] for op, gap in zip(node.ops, gaps, strict=True))


def read(text):
    return ast.parse(text.replace("^", "**"), mode="eval").body


def holds(test, point):
    try:
        return value(test, point)
    except NoValue:
        return False


def in_domain(number, domain):
    sign = {"positive": number > 0, "nonnegative": number >= 0, "nonzero": number != 0}
    return sign.get(domain.split()[0], True) and ("integer" not in domain or number % 1 == 0)


def contradiction(text, check):
    """What the oracle has against the verdict, if anything."""
    *head, claim = text.split("\n")
    lets = [line[4:].split(": ") for line in head if line.startswith("let ")]
    domains = {name: domain for names, domain in lets for name in names.split(", ")}
    tests, claim = [read(line[7:]) for line in head if line.startswith("assume ")], read(claim)

    def admitted(point):
        inside = all(in_domain(number, domains[name]) for name, number in point.items())
        return inside and all(holds(test, point) for test in tests)

    if check.verdict == "refuted":
        named = re.findall(r"(\w+) = (.+?)(?=, \w+ = | the (?:left|right|two) side)", check.detail)
        point = {name: value(read(number), {}) for name, number in named}
        tests = [
            t
            for t in tests
            if {n.id for n in ast.walk(t) if isinstance(n, ast.Name)} & point.keys()
        ]
        if all(abs(number) < 50 and not 0 < abs(number) < 1e-3 for number in point.values()):
            return None if admitted(point) and not holds(claim, point) else "no witness"
    if check.verdict in ("pass", "invalid"):
        sizes = "0 1 -1 2 1/2 -2 3 37/11 -1/3 pi/2 sqrt(2) 7 -5/2 pi 9/10"
        grid = list(product([value(read(size), {}) for size in sizes.split()], repeat=len(domains)))
        for numbers in random.Random(0).sample(grid, min(len(grid), 60)):
            point = dict(zip(domains, numbers, strict=True))
            if admitted(point) and (check.verdict == "invalid" or not holds(claim, point)):
                return f"fails at {point}"
    return None


def mutate(text, draw):
    *head, claim = text.split("\n")
    name = re.match(r"let (\w+)", text)[1]

    def swap(old, new, where):
        spot = draw.choice(list(re.finditer(old, where)) or [None])
        return where[: spot.start()] + new + where[spot.end() :] if spot else where

    pole = f"({name} - {draw.choice(['37/11', 'sqrt(2)', '7', 'pi/2', '9/10'])})"
    sides = re.split(r" (==|!=|<=|>=|<|>) ", claim)
    scaled = " ".join(side if n % 2 else f"({side})/10^20" for n, side in enumerate(sides))
    claims = [
        swap(r" \+ ", " - ", claim),
        swap(" - ", " + ", scaled),
        swap(r"\b2\b", "3", scaled),
        f"{claim} + 1/10^20",
        f"{pole}/{pole} - 1 + {claim}",
        swap("<=", "<", swap(">=", ">", claim)),
    ]
    heads = [
        [line for line in head if not line.startswith("assume")],
        [
            swap("positive|nonnegative|nonzero", "real", line).replace("real int", "int")
            for line in head
        ],
        [swap(" < ", " <= ", line).replace("positive", "nonnegative") for line in head],
    ]
    options = [[*head, other] for other in claims] + [[*other, claim] for other in heads]
    return draw.choice([mutant for lines in options if (mutant := "\n".join(lines)) != text])


def known_to_the_oracle(text):
    calls = set(re.findall(r"(\w+)\(", text))
    plain = not re.search(r"complex|define|\b(I|oo)\b|log\(\w, |1/3\)", text)
    return text.startswith("let") and plain and calls <= {*FUNCTIONS, "summation"}


def mutants(seed, count):
    draw = random.Random(seed)
    rows = [row for topic in ("algebra", "inequalities", "discrete") for row in spec(topic)]
    seeds = [text for label, text in rows if label == "T" and known_to_the_oracle(text)]
    return [mutate(draw.choice(seeds), draw) for _ in range(count)]


def inventions(seed, count):
    """Random relations, many of them between a formula and a careless rewriting of it."""
    draw = random.Random(seed)
    unary = [
        "sqrt(@)",
        "log(@)",
        "exp(@)",
        "Abs(@)",
        "sin(@)",
        "floor(@)",
        "atan(@)",
        "(@)^2",
        "1/(@)",
    ]
    binary = ["(@ + @)", "(@ - @)", "(@)*(@)", "(@)/(@)", "Max(@, @)"]
    laws = [
        "sqrt((A)^2) == A",
        "sqrt((A)*(B)) == sqrt(A)*sqrt(B)",
        "log((A)*(B)) == log(A) + log(B)",
        "log((A)^2) == 2*log(Abs(A))",
        "(A)*(B)/(B) == A",
        "Abs((A)*(B)) == (A)*Abs(B)",
        "floor(A + B) == floor(A) + floor(B)",
        "(A)^2 + (B)^2 > 0",
        "A >= 0",
        "A > B",
        "A <= B",
        "A != B",
        "A + B >= A",
    ]

    def formula(depth):
        if depth == 0:
            return draw.choice(["x", "x", "y", "1", "2"])
        return re.sub("@", lambda _: formula(draw.randrange(depth)), draw.choice(unary + binary))

    domains = [
        "real",
        "positive",
        "positive",
        "nonnegative",
        "nonzero",
        "integer",
        "positive integer",
    ]
    facts = ["", "", "x < y", "x <= 1", "0 < x < 1", "x*y >= 1", "x != 1", "x + y == 1", "x^2 < y"]
    for _ in range(count):
        parts = {"A": formula(3), "B": formula(2)}
        claim = re.sub(r"\b[AB]\b", lambda hole, parts=parts: parts[hole[0]], draw.choice(laws))
        fact = f"assume {fact}\n" if (fact := draw.choice(facts)) else ""
        yield f"let x: {draw.choice(domains)}\nlet y: {draw.choice(domains)}\n{fact}{claim}"


def objections(texts):
    found = each(texts)
    with mpmath.workdps(150):
        pairs = [
            (text, check, contradiction(text, check))
            for text, check in zip(texts, found, strict=True)
        ]
    return [(text, check.detail, why) for text, check, why in pairs if why], [
        c.verdict for c in found
    ]


def test_mutants_of_true_claims():
    wrong, verdicts = objections(mutants(seed=1, count=60))
    assert wrong == []
    assert verdicts.count("refuted") > 30
    assert verdicts.count("undecided") <= 1
    assert verdicts.count("pass") > 2


def test_invented_claims():
    wrong, verdicts = objections(list(inventions(seed=1, count=120)))
    assert wrong == []
    assert verdicts.count("refuted") > 50
    assert verdicts.count("pass") > 10


def test_true_calculus_never_passes_once_it_is_off_by_a_little():
    true = [text for label, text in spec("calculus") if label == "T" and " == " in text]
    chosen = random.Random(2).sample([text for text in true if not text.endswith("oo")], 25)
    assert "pass" not in {check.verdict for check in each(f"{t} + 1/10^20" for t in chosen)}
