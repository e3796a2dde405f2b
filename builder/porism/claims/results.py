"""What is reported of each claim, once its task has an outcome."""

from __future__ import annotations

from collections.abc import Mapping, Sequence, Set
from typing import TYPE_CHECKING

from msgspec import Struct, msgpack

from porism.claims.language.tree import Node, walk
from porism.claims.values import Check, Context, Mismatch, Outcome, Sign, Task
from porism.model.language import translatable

if TYPE_CHECKING:
    from porism.claims.language.entry import Entry

PENDING = Outcome("undecided", translatable("It is still being checked."), lasting=False)

_NOT_RATIONAL = Outcome(
    "undecided",
    translatable(
        "A rational letter is checked as a real one, and this fails at an irrational value."
    ),
    translatable("Write it as a quotient of integers."),
)
_OUT_OF_REACH = Outcome(
    "undecided",
    translatable("It fails without a hypothesis that may not reach here."),
    translatable(
        "If it needs that hypothesis, state it again before the formula, or cite its step."
    ),
)
_OVERLAP = Outcome(
    "undecided",
    translatable("Its cases may overlap, and it was derived only if the first that fits is taken."),
    translatable("Make the cases exclude each other."),
)


class _Witness(Struct, array_like=True):
    """The start of a derivation."""

    verdict: str
    point: dict[str, Node]


def checks_of(entries: Sequence[Entry], outcomes: Mapping[Task, Outcome]) -> tuple[Check, ...]:
    # A formula that one claim vouches for is not held against another.
    vouched = {s for e in entries if outcome_of(e, outcomes).verdict == "pass" for s in e.signs}
    return tuple(_check(entry, outcomes, vouched) for entry in entries)


def outcome_of(entry: Entry, outcomes: Mapping[Task, Outcome]) -> Outcome:
    outcome = outcomes[entry.work] if isinstance(entry.work, Task) else entry.work
    if outcome.verdict == "refuted" and entry.posed and entry.posed.rational:
        point = msgpack.decode(outcome.derivation, type=_Witness).point
        values = walk(*(point[name] for name in entry.posed.rational))
        if any(node.op not in ("num", "neg", "+", "-", "*", "/") for node in values):
            return _NOT_RATIONAL
    if outcome.verdict == "refuted" and entry.posed and entry.posed.may_assume_more:
        return _OUT_OF_REACH
    if outcome.verdict == "pass" and entry.posed and entry.posed.reordered:
        other = outcomes[entry.posed.reordered]
        return outcome if other.verdict == "pass" else other if other is PENDING else _OVERLAP
    return entry.doubt if entry.doubt and outcome.verdict == "refuted" else outcome


def _check(entry: Entry, outcomes: Mapping[Task, Outcome], vouched: Set[Sign]) -> Check:
    outcome, posed = outcome_of(entry, outcomes), entry.posed
    hint = outcome.hint
    if outcome.verdict == "refuted" and not entry.is_marked and "\n-" in entry.text:
        hint = translatable(
            "A line that starts with - continues the one above. A blank line keeps them apart."
        )
    rivals = [(rival, outcome_of(rival, outcomes)) for rival in entry.rivals]
    if any(found is PENDING for _, found in rivals):
        outcome = PENDING
    return Check(
        source=entry.source,
        is_marked=entry.is_marked,
        line=entry.line,
        claim=entry.text,
        tex=posed.tex if posed else "",
        context=posed.context if posed else Context(),
        verdict=outcome.verdict,
        detail=outcome.detail,
        phrase=outcome.phrase,
        hint=hint,
        timed_out=outcome.timed_out,
        pending=outcome is PENDING,
        signs=entry.signs,
        link=entry.link,
        trivial=posed.trivial if posed and outcome.verdict == "pass" else "",
        mismatches=tuple(
            Mismatch(rival.line, rival.text, found.detail, found.phrase)
            for rival, found in rivals
            if found.verdict == "refuted" and vouched.isdisjoint(rival.signs)
        ),
    )
