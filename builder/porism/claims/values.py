"""What goes into the checker and what comes out."""

from typing import Literal, NamedTuple

from msgspec import Struct

from porism.claims.language.tree import Node
from porism.model.documents import FenceText, FormulaText
from porism.phrases import Phrase, sentence

Part = FenceText | FormulaText
Verdict = Literal["pass", "refuted", "undecided", "invalid"]


class Context(NamedTuple):
    """What a claim was checked under, as LaTeX that is printed from the trees."""

    domains: tuple[str, ...] = ()
    definitions: tuple[str, ...] = ()
    assumptions: tuple[str, ...] = ()


class Sign(NamedTuple):
    """A relation on the page: its formula's start in the file, and its tokens in that formula."""

    formula: int
    first: int
    end: int


class Mismatch(Struct, frozen=True):
    """A formula that shares a side with a fence's claim, and is false."""

    line: int
    tex: str
    detail: str
    phrase: Phrase | None = None


class Check(Struct, frozen=True):
    """The verdict on a fence's claim, on a link of a formula, or on what can't be read."""

    source: int  # the first line of its fence, or the start of its formula
    is_marked: bool  # it is a formula's
    line: int
    claim: str  # as the author typed it
    tex: str  # printed from the tree that was checked; empty if there is none
    context: Context
    verdict: Verdict
    detail: str  # the method, the witness or the reason
    hint: str = ""
    timed_out: bool = False
    pending: bool = False  # a verdict will follow
    signs: tuple[Sign, ...] = ()  # those that say this claim
    link: int = 0  # from 1, if its formula has several
    trivial: str = ""  # why its pass earns nothing
    mismatches: tuple[Mismatch, ...] = ()
    phrase: Phrase | None = None  # the detail, if it is more than one label

    @property
    def shown(self) -> bool:
        return self.is_marked or bool(self.signs)

    @property
    def earns(self) -> bool:
        return self.verdict == "pass" and not self.trivial


class Task(Struct, frozen=True, tag=True):
    """All that a verdict depends on. It has no line numbers, so it can key a memo."""

    claim: Node
    domains: tuple[tuple[str, str], ...]
    assumptions: tuple[Node, ...]  # those that bear on the claim's variables
    aside: tuple[Node, ...]  # the others, which must still be possible


class Outcome(Struct, frozen=True, tag=True):
    verdict: Verdict
    detail: str
    hint: str = ""
    timed_out: bool = False
    lasting: bool = True  # False if another run could end otherwise
    derivation: bytes = b""  # behind any verdict but undecided
    phrase: Phrase | None = None  # the detail, if it is more than one label


def worded(verdict: Verdict, phrase: Phrase, hint: str = "") -> Outcome:
    return Outcome(verdict, sentence(str(phrase)), hint, phrase=phrase)


class Job(Struct, frozen=True):
    task: Task
    earlier: Outcome | None  # from the cache, and believed only if its derivation replays
