"""What the rules of the parser share while they read one text."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from porism.faults import Fault
from porism.read import headings
from porism.read.scanner import Scan
from porism.read.vocabulary import Vocabulary
from porism.read.wording import IN_ENGLISH, Wording
from porism.tex import Typesetter

if TYPE_CHECKING:
    from markdown_it.utils import EnvType

MAX_NESTING = 40


@dataclass
class Reading:
    scan: Scan
    file: str
    typesetter: Typesetter
    faults: list[Fault]
    kind: str = ""  # of an item. No other text has facts and steps
    embeds: bool = False
    withholds: Literal["", "solutions", "proofs"] = ""  # what to leave out. Proofs include both
    # The anchors that its page will have besides those of the text.
    taken: set[str] = field(default_factory=lambda: set(headings.RESERVED))
    vocabulary: Vocabulary | None = None  # with none, only English words have a meaning
    is_translated: bool = False  # with no vocabulary, it might be read otherwise

    def __post_init__(self) -> None:
        other = self.vocabulary and self.vocabulary.wording_of(self.scan.masked)
        self.wording: Wording = other or IN_ENGLISH
        self.is_translated = bool(other)

    def name_of(self, heading: str) -> str:
        """The heading in lower case, without markup, and in English if it has a meaning."""
        if not self.scan.is_first and (plain := headings.plain(heading)) != heading:
            self.scan.departs, heading = True, plain
        return self.in_english(headings.name_of(heading))

    def in_english(self, name: str) -> str:
        english = self.vocabulary.headings.in_english(name) if self.vocabulary else name
        self.is_translated |= english != name
        return english

    def is_free(self, name: str, anchors: Container[str], line: int) -> bool:
        """Whether a caption or a line may take this name. If not, that is reported."""
        if name in anchors or name in self.taken:
            self.report(line, "bad-value", f"the name '{name}' is taken here", "Choose another.")
            return False
        return True

    def report(self, line: int, code: str, message: str, hint: str = "") -> None:
        self.faults.append(Fault(self.file, line, code, message, hint))


def reading_in(env: EnvType) -> Reading:
    reading: Reading = env["reading"]
    return reading
