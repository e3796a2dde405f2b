"""An item's precheck: whether it passed, and how much of what the reader sees it covers."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from porism.claims import Check, Sign
from porism.faults import Fault
from porism.model.documents import Item
from porism.model.language import ENGLISH, Language
from porism.model.nodes import Math, find
from porism.phrases import Phrase
from porism.tex import Typesetter

Badge = Literal["pass", "fail", "undecided"]

FAILING = ("refuted", "invalid")


class Failure(NamedTuple):
    tex: str  # of the claim that failed, if it has any
    reason: str
    phrase: Phrase | None


def badge_of(item: Item, checks: Sequence[Check]) -> Badge | None:
    if not checks and not item.body.step_count:
        return None
    if any(failures(item, checks)):
        return "fail"
    return "undecided" if any(check.verdict == "undecided" for check in checks) else "pass"


def failures(item: Item, checks: Sequence[Check]) -> Iterator[Failure]:
    yield from (
        Failure("", f.message, f.phrase) for f in item.faults if f.code == "proof-structure"
    )
    yield from (Failure("", f.message, f.phrase) for f in item.faults if f.code == "check-invalid")
    for check in checks:
        if check.verdict in FAILING:
            yield Failure(check.tex or check.claim * check.is_marked, check.detail, check.phrase)


def by_sign(checks: Iterable[Check]) -> dict[Sign, Check]:
    """The check that speaks for each displayed relation: its own mark's, or else the worst."""
    ranked = sorted(checks, key=lambda c: (c.is_marked, c.verdict in FAILING, not c.earns))
    return {sign: check for check in ranked for sign in check.signs}


def passed_signs(checks: Iterable[Check]) -> list[Sign]:
    return [sign for sign, check in by_sign(checks).items() if check.earns]


def side_computations(checks: Iterable[Check]) -> int:
    return sum(check.earns and not check.shown for check in checks)


def coverage_of(
    item: Item, checks: Sequence[Check], typesetter: Typesetter, language: Language = ENGLISH
) -> str:
    """What the precheck vouches for, so that its badge claims no more."""
    say, say_count = language.say, language.say_count
    if not checks:
        return say("structure only")
    from porism.claims.language.formula.counting import count_relations  # slow to import

    proofs = (section for section in item.body.sections if section.role == "proof")
    formulas = [math for section in proofs for math in find(section.blocks, Math) if math.mathml]
    starts, passed = {math.start for math in formulas}, passed_signs(checks)
    inside = sum(sign.formula in starts for sign in passed)
    total = sum(count_relations(math.tex, math.mark, typesetter) for math in formulas)
    parts = list[str]()
    if total:
        parts.append(
            say_count(
                "{passed} of {count} relation in the proof",
                "{passed} of {count} relations in the proof",
                total,
                passed=inside,
            )
        )
    if outside := len(passed) - inside:
        alone = say_count("{count} relation", "{count} relations", outside)
        parts.append(say("{count} outside it", count=outside) if total else alone)
    if side := side_computations(checks):
        parts.append(say_count("{count} side computation", "{count} side computations", side))
    if mismatches := {mismatch for check in checks for mismatch in check.mismatches}:
        parts.append(
            say_count(
                "{count} formula at odds with one",
                "{count} formulas at odds with one",
                len(mismatches),
            )
        )
    if item.body.step_count:
        return "; ".join([say("structure"), *parts]) if parts else say("structure only")
    return "; ".join(parts) or say("nothing checked")


def claim_faults(file: str, checks: Sequence[Check]) -> Iterator[Fault]:
    # One link of a chain may well be trivial.
    useful = {check.source for check in checks if check.is_marked and not check.trivial}
    for check in checks:
        claim = _one_line(check.claim)
        if check.verdict != "pass" and not check.pending:
            place = f"link {check.link} of " * bool(check.link)
            message = f"{place}{claim}: {check.detail}"
            yield Fault(file, check.line, f"check-{check.verdict}", message, check.hint)
        if check.trivial and not (check.is_marked and check.source in useful):
            hint = "It earns nothing. Check a relation that says something, or leave this out."
            yield Fault(file, check.line, "check-trivial", f"{claim}: {check.trivial}", hint)
        for mismatch in check.mismatches:
            message = (
                f"{_one_line(mismatch.tex)} shares a side with the claim on line {check.line}, "
                f"but does not hold. {mismatch.detail}"
            )
            hint = "Correct it. If it is a hypothesis, mark it {.assume}."
            yield Fault(file, mismatch.line, "claim-mismatch", message, hint)


def _one_line(text: str) -> str:
    return " ".join(text.split())[:200]
