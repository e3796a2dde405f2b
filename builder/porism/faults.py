"""Faults are values: every layer collects them, and they are reported together."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec import Struct

from porism.phrases import Phrase

Severity = Literal["error", "warning", "off"]


class Rule(NamedTuple):
    severity: Severity
    summary: str


RULES: dict[str, Rule] = {
    "front-matter": Rule("error", "A file or its front matter can't be read"),
    "bad-value": Rule("error", "A value or a piece of syntax is not allowed there"),
    "id-mismatch": Rule("error", "An id differs from its file's name"),
    "duplicate-id": Rule("error", "Two files have the same id"),
    "duplicate-number": Rule("error", "Two items or pages hold the same number"),
    "unknown-dep": Rule("error", "A dependency does not exist"),
    "broken-link": Rule("error", "A link, image or citation leads nowhere"),
    "cycle": Rule("error", "Results depend on each other"),
    "page-item": Rule("error", "A page lists a missing item, or one item twice"),
    "draft-dependency": Rule("error", "Published content depends on or lists a draft"),
    "exposed-solution": Rule("error", "What may be part of a withheld solution is published"),
    "justification": Rule("error", "A justified_by target does not depend on the item"),
    "math": Rule("error", "A formula can't be typeset"),
    "check-refuted": Rule("error", "A claim is false"),
    "check-invalid": Rule("error", "A claim can't be read, or its assumptions contradict"),
    "lean-unknown": Rule("error", "A Lean name is not in the snapshot or the index"),
    "too-large": Rule("error", "Input is past a stated limit"),
    "dead-url": Rule("error", "A server says that an external link is gone"),
    "proof-structure": Rule("warning", "A numbered proof breaks a rule of form"),
    "check-undecided": Rule("warning", "A claim was neither proved nor refuted"),
    "check-trivial": Rule("warning", "A claim's sides are identical, or it repeats an assumption"),
    "claim-mismatch": Rule("warning", "A formula that shares a side with a fence's claim is false"),
    "undeclared-dependency": Rule("warning", "A cited result is not declared"),
    "alias-shadowed": Rule("warning", "An alias is already another item's id or alias"),
    "unknown-key": Rule("warning", "A key looks like a misspelling of one of Porism's"),
    "not-hidden": Rule("warning", "An ordinary page looks hidden, but is published"),
    "unsupported-syntax": Rule("warning", "Another tool's syntax shows as typed"),
    "unused-fact": Rule("warning", "No step cites a fact"),
    "orphan": Rule("warning", "An item is on no reading page"),
    "page-cycle": Rule("warning", "Pages are each other's prerequisites"),
    "pathway": Rule("warning", "A pathway omits or repeats a page, or puts it too early"),
    "generated-dependency": Rule("warning", "An item depends on an AI-generated statement"),
    "unmarked-axiom": Rule("warning", "An item is titled as an axiom, but not marked as one"),
    "failed-review": Rule("warning", "A reviewer found an item at fault"),
    "stale-review": Rule("warning", "The text changed after it was reviewed"),
    "figure": Rule("warning", "A figure can't be drawn"),
    "unreachable-url": Rule("warning", "An external link could not be checked"),
    "unreviewed": Rule("off", "An item has no passing review"),
    "missing-provenance": Rule("off", "An item does not say where its text comes from"),
    "multiple-homes": Rule("off", "Several pages list an item"),
}


class Fault(Struct, frozen=True, order=True):
    """Something wrong at a line. `file` is a POSIX path, relative to the library's root."""

    file: str
    line: int
    code: str
    message: str
    hint: str = ""
    severity: Severity = "error"  # settled by `checks.severity` before anything is reported
    phrase: Phrase | None = None  # the message, if readers may see it too

    def __str__(self) -> str:
        hint = f"\n  hint: {self.hint}" if self.hint else ""
        return f"{self.file}:{self.line}: {self.code}: {self.message}{hint}"


class Refusal(Exception):
    """A command can't do what was asked. The message is for people, and needs no traceback."""


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is most likely a slip for."""
    from rapidfuzz import fuzz, process  # only faulty input pays for the import

    match = process.extractOne(name, sorted(known), scorer=fuzz.ratio, score_cutoff=70)
    return match[0] if match else None


def did_you_mean(name: str, known: Iterable[str], otherwise: str = "") -> str:
    match = nearest(name, known)
    return f"Did you mean '{match}'?" if match else otherwise
