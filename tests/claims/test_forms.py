"""What the rules rest on, against the oracle: normal forms, balls, slopes and asymptotic series."""

import random
from collections import Counter
from contextlib import suppress
from fractions import Fraction

import pytest
from flint import arb, ctx, fmpq

from porism.claims.language.tree import Node, number, variable
from porism.claims.verify import balls, limits, smooth
from porism.claims.verify.context import Context
from porism.claims.verify.field import Value
from porism.claims.verify.terms import Stuck, Undefined, whole

from . import oracle
from .drawing import REAL, filled, formula, goal, points, term
from .oracle import mp, real

X = variable("x")
ARITHMETIC = ["@ + @", "@ - @", "@*@", "@/@", "-@"]
EXPONENT = "{2|3|0|-1|-2|(1/2)|(1/2)|(3/2)|(-1/2)|(1/3)|(2/3)}"
SIGN = "{> 0|> 0|>= 0|< 0|<= 0|!= 0|== 0|> 1|> -9}"

# The shapes and the leaves of random terms, by subject, so that like atoms meet.
SUBJECTS = {
    "roots": ([f"@^{EXPONENT}"] * 4 + ["Abs(@)"] * 2, ["x", "x", "y", "x*y", "x^2", "{2|8|12|-1}"]),
    "powers": (
        ["exp(@)", "log(@)", "@^@", "{2|4|(-1)|(-2)|0}^@", f"@^{EXPONENT}", "log(Abs(@))"],
        ["x", "y", "n", "{x|n}/{2|3}", "exp(x{|/2|*2})", "log({x|2|6})", "{1|2}"],
    ),
    "angles": (
        ["sin(@)", "cos(@)", "{sin|cos}(@ + @)", "atan(@)", "erf(@)"],
        ["{1|2|3|-1}*x/{1|2|3}", "y", "{1|5|-7|n|2*n|n^2}*pi/{1|1|2|3|4|5|12}", "atan({x|2})"],
    ),
    "integers": (
        ["floor(@)", "floor(@/{2|3|-2})", "Mod(@, {2|3|-3|m|x})", "gcd(@, @)", "(-1)^@", "2^@"],
        ["n", "m", "x", "n*(n + 1)/2", "n*m", "{1|2|-3|1/2|pi}"],
    ),
    "factorials": (
        ["rgamma(@)", "rgamma({n|x} + {0|1|3|-2})*@", "binomial(@, {0|2|-1|m|n})"],
        ["{n|x} + {0|1|2|-1}", "m", "rgamma({n|x} + {0|1|2|-1})", "{1/2|-3/2|5/2|-2|0|4}"],
    ),
    "cases": (
        [
            "Piecewise(@, @ {<|>=|==} 0, @, {True|x > 0})",
            "{summation|product}(@ {+|*|/} k, k, {0|1|n}, {2|-1|n|n + 1|m})",
            "given(@, @)",
        ],
        ["x", "y", "n", "{0|1|2}"],
    ),
}


def meets(field, clause, point):
    return any(
        mp.sign(real(oracle.value(field.term(Value(field, sign.polynomial)), point))) in sign.signs
        for sign in clause
    )


def faults(context, forms, point):
    """What the oracle has against the forms, where None stands for no value, and their atoms."""
    field = context.field
    for written, form in forms.items():
        expected = oracle.outcome(written, point)
        found = form and oracle.value(field.term(form), point)
        if not oracle.alike(found, expected, 1e-30):
            yield f"{found} for {expected}"
    for atom in field.atoms:
        if atom.integer and not oracle.holds(whole(atom.term), point):
            yield f"{atom.term} is not whole"
    for clause in context.facts.relevant(field.atoms):
        if not meets(field, clause, point):
            yield f"{clause} is false"


@pytest.mark.parametrize("subject", SUBJECTS)
def test_normal_forms_keep_their_values_and_their_facts_hold(subject):
    draw, (shapes, leaves) = random.Random(subject), SUBJECTS[subject]
    wrong, seen = [], Counter()
    for _ in range(90):
        hypothesis = filled(f"x {SIGN} and y {SIGN} and n {SIGN} and m {SIGN}", draw)
        texts = [formula(draw, shapes * 2 + ARITHMETIC, leaves, depth) for depth in (1, 2, 3)]
        context, forms = Context(goal(hypothesis)), {}
        for written in map(term, texts):  # in one context, so that later atoms refine earlier ones
            try:
                forms[written] = context.value(written)
            except Undefined:
                forms[written] = None
            except Stuck:
                pass
        for point in samples(hypothesis, draw):
            with suppress(oracle.Unsure):
                wrong += [(hypothesis, texts, point, f) for f in faults(context, forms, point)]
                seen.update("values" if form else "undefined" for form in forms.values())
    assert wrong == []
    assert seen["values"] > 400
    assert seen["undefined"] > 5


def samples(hypothesis, draw, count=4):
    """Points that meet a conjunction whose parts have a variable each."""
    choices = [list(points(goal(part))) for part in hypothesis.split(" and ")]
    for _ in range(count):
        yield {name: x for each in choices for name, x in draw.choice(each).items()}


@pytest.mark.parametrize(
    ("hypothesis", "text", "defined"),
    [
        ("x == 0", "1/x", False),
        ("x <= 0", "log(x)", False),
        ("x < 0", "x^0.5", False),
        ("x < 0", "0^x", False),
        ("0 < x < 1", "gcd(x, 2)", False),
        ("x < 0", "Piecewise(1, x > 0)", False),
        *(("x >= 0", text, None) for text in ("1/x", "log(x)", "x^-0.5", "x^y", "(-1)^x")),
        *(("True", text, None) for text in ("x^0.5", "x^n", "gcd(x, 2)", "binomial(x, y)")),
        ("x < 0", "x^(1/3)", None),
        ("n >= 0", "summation(1/k, k, 0, n)", None),
    ],
)
def test_a_function_has_no_form_outside_its_domain(hypothesis, text, defined):
    with pytest.raises(Stuck if defined is None else Undefined):
        Context(goal(hypothesis)).value(term(text))


def exactly(x):
    return fmpq(x.numerator, x.denominator)


def encloses(ball, expected):
    if isinstance(ball, fmpq):
        middle, radius = real(Fraction(str(ball))), 0
    else:
        middle, radius = (mp.ldexp(*map(int, part.man_exp())) for part in (ball.mid(), ball.rad()))
    return abs(middle - real(expected)) <= radius + 1e-40 * abs(middle)


@pytest.mark.parametrize("radius", [0, Fraction(1, 8)])
def test_a_ball_holds_every_value_and_is_undefined_only_where_there_is_none(radius):
    draw, wrong, seen = random.Random(1), [], Counter()
    for shapes, leaves in list(SUBJECTS.values()) * 120:
        text = formula(draw, shapes * 2 + ARITHMETIC, leaves, 2)
        point = {name: draw.choice(REAL) for name in "xy"}
        point |= {name: Fraction(draw.randint(-3, 4)) for name in "mn"}
        given = {name: exactly(x) for name, x in point.items()}
        with ctx.workprec(64), suppress(Stuck, oracle.Unsure):
            if radius:
                ends = (arb(exactly(point["x"] + way * radius)) for way in (1, -1))
                given["x"] = arb.union(*ends)
            try:
                ball = balls.Point(given).value(term(text))
            except Undefined:
                ball = None
            for x in {point["x"] + way * radius for way in (-1, 0, 1)}:
                expected = oracle.outcome(term(text), point | {"x": x})
                if (ball is None) != (expected is None) or not (
                    ball is None or encloses(ball, expected)
                ):
                    wrong.append((text, point, x, ball, expected))
            seen[type(ball)] += 1
    assert wrong == []
    assert min(seen[kind] for kind in (fmpq, arb, type(None))) > 20


@pytest.mark.parametrize("text", ["x^y", "x/y", "Mod(x^2, y)", "gcd(x, y)", "binomial(x, y)"])
def test_balls_keep_the_conventions_at_small_numbers(text):
    compared = 0
    for point in points(goal("True"), term(text)):
        expected = oracle.outcome(term(text), point)
        with suppress(Stuck), ctx.workprec(64):
            try:
                ball = balls.Point({n: exactly(x) for n, x in point.items()}).value(term(text))
            except Undefined:
                assert expected is None, point
            else:
                assert expected is not None, point
                assert encloses(ball, expected), point
            compared += 1
    assert compared > 80


def test_a_ball_holds_an_integral():
    draw, wrong, compared = random.Random(2), [], 0
    shapes = [*ARITHMETIC, "{exp|sin|atan|erf|log|rgamma}(@)", f"@^{EXPONENT}", "sin(x)/x"]
    for _ in range(40):
        body = formula(draw, shapes, ["x", "x", "x + 2", "Abs(x)", "2"], 2)
        text = filled(f"integrate({body}, x, {{-1|0|1|2}}, {{-1/2|1|2}})", draw)
        with ctx.workprec(40), suppress(Stuck, oracle.Unsure):
            ball = arb(balls.Point({}).value(term(text)))
            expected = oracle.outcome(term(text), {})
            compared += 1
            if expected is None or not encloses(ball + arb(0, 1e-9) * (1 + abs(ball)), expected):
                wrong.append((text, ball, expected))
    assert wrong == []
    assert compared > 15


def test_a_smooth_term_equals_the_body_nearby_and_has_its_slope():
    shapes = [*ARITHMETIC, "{exp|log|sin|cos|atan|erf}(@)", "{Abs|floor}(@)", f"@^{EXPONENT}"]
    shapes += ["@^@", "Piecewise(@, @ {<|>=|!=} {0|1}, @, True)", "{given(@, @)|finite(@)}"]
    draw, wrong, seen = random.Random(3), [], Counter()
    texts = [formula(draw, shapes, ["x", "x", "x - 1", "2*x", "2"], 2) for _ in range(300)]
    texts += ["integrate(exp(y), y, x, x^2)", "integrate(1/y, y, 1, 2*x)"] * 2
    for text in texts:
        body, at = term(text), Fraction(draw.choice([0, 1, 2, -1, "1/2"]))
        try:
            plain, t = smooth.near(Context(goal("True")), body, X, number(at))
        except Stuck:
            seen["refused"] += 1
            continue
        with suppress(oracle.Unsure):
            pairs = [(Node("diff", (body, X, X)), smooth.derivative(plain, t.text), at)]
            pairs += [(body, plain, at + Fraction(way, 10**6)) for way in (1, -1)]
            for old, new, x in pairs:
                a, b = (oracle.outcome(each, {"x": x, t.text: x}) for each in (old, new))
                wrong += [(text, x, a, b)] * (a is None or not oracle.alike(a, b))
            seen["compared"] += 1
    assert wrong == []
    assert seen["compared"] > 150
    assert seen["refused"] > 30


def size(monomial, field, x):
    """The value of a monomial, as series.py defines it."""
    total = mp.zero
    for key, share in monomial:
        scale = x if isinstance(key, int) else size(key, field, x)
        for _ in range(key if isinstance(key, int) else 0):
            scale = mp.log(scale)
        total += scale * real(oracle.value(field.term(field.lift(share)), {}))
    return mp.exp(total)


def test_a_series_is_within_its_error_of_the_function_far_out():
    shapes = [*ARITHMETIC, "{exp|log}(@)", "{sin|cos|atan|erf}(@)", f"@^{EXPONENT}", "@^@"]
    shapes += ["{Abs|floor|rgamma}(@)", "Piecewise(@, @ < @, @, True)", "{atan|erf}(1/2 + 1/@)"]
    leaves = ["x", "1/x", "1/x", "-1/x", "x + 1", "1 + 1/x", "{2|1/2} - 1/x", "log(x)", "2"]
    draw, wrong, seen = random.Random(4), [], Counter()
    texts = [formula(draw, shapes, leaves, draw.choice([1, 2, 3])) for _ in range(300)]
    texts += ["rgamma(x)", "binomial(2*x, x)", "(-1)^x/x", "(-2)^x", "erf(log(x)^0.5)"] * 2
    for text in texts:
        context, order = Context(goal("True").with_integer(X)), draw.randint(1, 5)
        with suppress(Stuck, Undefined, oracle.Unsure), mp.workdps(250):
            series, field = limits._Expansion(context, X, order).expand(term(text)), context.field
            x = Fraction(10**20 + draw.randrange(9))
            expected = oracle.outcome(term(text), {"x": x})
            parts = [
                size(monomial, field, real(x)) * real(oracle.value(field.term(c), {}))
                for monomial, c in series.terms
            ]
            error = 0 if series.error is None else size(series.error, field, real(x))
            allowed = 1e6 * error + mp.mpf(10) ** -150 * mp.fsum(parts, absolute=True)
            if expected is None or abs(real(expected) - mp.fsum(parts)) > allowed:
                wrong.append((text, order))
            seen["exact" if series.error is None else "inexact"] += 1
    assert wrong == []
    assert seen["exact"] > 40
    assert seen["inexact"] > 100
