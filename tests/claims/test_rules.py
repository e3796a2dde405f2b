"""Each rule of the verifier against the oracle, on seeded cases with right and wrong hints.

A case is `hypothesis ; claim ; the rule's terms`. For a rule that replaces a term, the claim is
left out, and that term comes first.
"""

import random
from contextlib import suppress
from itertools import islice

import pytest

from porism.claims.language.tree import relation, variable
from porism.claims.verify.replay import RULES
from porism.claims.verify.terms import Stuck, Undefined

from . import oracle
from .drawing import filled, goal, is_true, points, term
from .rule_cases import IMPLYING, POOLS, REFUSED, REPLACING

# The last goal of these rules is not a side condition.
CARRY_ON = {*REPLACING, "theorem", "monotone"}


def applied(rule, case):
    """The goal, the rule's terms, and the goals that it leaves. Those are None if it refuses."""
    hypothesis, *rest = case.split(";")
    if rule in REPLACING:
        terms = [*map(term, rest)]
        posed = goal(hypothesis).asking(relation(terms[0], "==", variable("other")))
    else:
        posed, terms = goal(hypothesis, rest[0]), [*map(term, rest[1:])]
    with suppress(Stuck, Undefined):
        return posed, terms, RULES[rule](posed, *terms)
    return posed, terms, None


def drawn(rule, patterns, count):
    draw = random.Random(rule)
    cases = (filled(patterns[n % len(patterns)], draw, POOLS) for n in range(count))
    return list(dict.fromkeys(cases))


def test_every_rule_has_cases_and_refusals():
    assert IMPLYING.keys() | REPLACING.keys() == RULES.keys() == REFUSED.keys()


@pytest.mark.parametrize("rule", IMPLYING)
def test_a_goal_is_true_if_those_that_the_rule_leaves_are(rule):
    count, patterns = IMPLYING[rule]
    wrong, proved, false = [], 0, 0
    for case in drawn(rule, patterns, count):
        posed, _, left = applied(rule, case)
        with suppress(oracle.Unsure):
            true = is_true(posed)
            false += not true
            if left is not None and all(map(is_true, left)):
                proved += 1
                wrong += [case] * (not true)
    assert wrong == []
    assert proved >= 10
    assert false >= 10


@pytest.mark.parametrize("rule", ["theorem", "monotone"])
def test_what_a_rule_adds_to_the_hypotheses_is_true(rule):
    count, patterns = IMPLYING[rule]
    wrong, added = [], 0
    for case in drawn(rule, patterns, count):
        posed, _, left = applied(rule, case)
        with suppress(oracle.Unsure):
            if left and all(map(is_true, left[:-1])):
                added += 1
                wrong += [case] * (not is_true(posed.asking(left[-1].hypotheses[-1])))
    assert wrong == []
    assert added >= 10


@pytest.mark.parametrize("rule", REPLACING)
def test_a_term_is_like_the_one_that_replaces_it(rule):
    count, patterns = REPLACING[rule]
    wrong, compared = [], set()
    for case in drawn(rule, patterns, count):
        posed, terms, left = applied(rule, case)
        if left is None:
            continue
        old, new = terms[0], left[-1].claim.args[0]
        assert new != old
        for point in islice(points(posed.asking(term("True")), old), 3):
            with suppress(oracle.Unsure):
                if all(is_true(side, point) for side in left[:-1]):
                    before, after = oracle.outcome(old, point), oracle.outcome(new, point)
                    compared.add(case)
                    wrong += [(case, point, before, after)] * (not oracle.alike(before, after))
    assert wrong == []
    assert len(compared) >= 12


@pytest.mark.parametrize("rule", REFUSED)
def test_a_rule_refuses_or_leaves_a_false_goal_where_a_side_condition_fails(rule):
    accepted = []
    for condition, case in REFUSED[rule].items():
        _, _, left = applied(rule, case)
        if left is not None and all(map(is_true, left[:-1] if rule in CARRY_ON else left)):
            accepted.append(condition)
    assert accepted == []


def test_the_terms_of_a_theorem_must_fit_a_row():
    with pytest.raises(KeyError):
        applied("theorem", "True; False; 'all is true'")
    with pytest.raises(ValueError, match="shorter"):
        applied("theorem", "True; False; 'exp rises'; 1")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("integrate(1/Abs(x)^0.5, x, -1, 1)", "4"),
        ("integrate(exp(-x^2), x, oo, -oo)", "-pi^0.5"),
        ("integrate(1/x, x, 0, 1)", "oo"),
        ("integrate(1/x, x, -1, 1)", "undefined()"),
        ("summation(1/(k*(k + 1)), k, 1, oo)", "1"),
        ("summation(-1/k, k, 1, oo)", "-oo"),
        ("summation((-1)^k, k, 1, oo)", "undefined()"),
        ("product(1/0, k, 3, 2)", "1"),
        ("limit((1 + 1/x)^x, x, oo)", "exp(1)"),
        ("limit(sin(pi*x), x, oo)", "undefined()"),
        ("limit(log(x), x, 0, '+')", "-oo"),
        ("limit(Abs(x)/x, x, 0)", "undefined()"),
        ("diff(x*Abs(x), x, 0)", "0"),
        ("diff(Abs(x), x, 0)", "undefined()"),
        ("1/(sin(1)^2 + cos(1)^2 - 1)", "undefined()"),
    ],
)
def test_the_oracle_knows_the_textbook(text, expected):
    assert oracle.alike(oracle.outcome(term(text), {}), oracle.outcome(term(expected), {}))


BINDERS = {
    "diff": "diff(x, x, 0)",
    "limit": "limit(x, x, 0, '+')",
    "integrate": "integrate(x, x, 0, 1)",
    "summation": "summation(x, x, 0, 1)",
    "product": "product(x, x, 1, 2)",
}


@pytest.mark.parametrize(
    ("rule", "hints", "takes"),
    [
        ("derivative", "", "diff"),
        ("quotient", "", "diff"),
        ("monotone", "-1; 1; 0 > 0", "diff"),
        ("expansion", "2", "limit"),
        ("oscillation", "1; 0; 0; 1; 1", "limit"),
        ("reverse", "", "integrate"),
        ("antiderivative", "t", "integrate"),
        ("telescope", "t", "summation product"),
        ("split", "1", "integrate summation product"),
        ("shift", "-1; 0", "integrate summation product"),
        ("lookup", "1; 0; 'squares'", "summation"),
        ("divergence", "1; 1", ""),
        ("recurrence", "0; 1; 1; 1", ""),
    ],
)
def test_a_rule_takes_only_its_own_kinds_of_term(rule, hints, takes):
    taken, terms = [], [term(hint) for hint in hints.split(";") if hint]
    for kind, text in BINDERS.items():
        with suppress(Stuck, ValueError):
            RULES[rule](goal("True"), term(text), *terms)
            taken.append(kind)
    assert taken == takes.split()
