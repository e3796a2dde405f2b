"""What one source file says: its front matter as fields, and its text as a tree."""

from functools import lru_cache
from typing import Literal

import lz4.block
from msgspec import field, msgpack

from porism.faults import Fault
from porism.model.conventions import Convention
from porism.model.nodes import (
    CaptionKind,
    Cite,
    Embed,
    Figure,
    Image,
    Mention,
    Note,
    Prose,
    Ref,
    Section,
    Step,
    Url,
    Value,
)
from porism.model.patterns import lazy_regex

Outward = Ref | Mention | Url | Image | Cite | Figure | Embed


class Reference(Value, frozen=True):
    """Something outside the file that its text points to, and the part of the text that does."""

    to: Outward
    place: str  # "statement", "fact F2", "step 1.1", "proof", "remarks"...
    logical: bool  # in the statement, a fact or a proof


class Setting(Value, frozen=True):
    """Where a claim stands, and what reaches it. Formulas and steps go by their starts."""

    passage: int = 0  # its step, its paragraph or the statement
    part: int = 0  # its step or section, or 0 for what speaks for the whole item
    is_prose: bool = False  # that part is a section
    cites: tuple[int, ...] = ()  # the steps whose hypotheses it takes
    hypotheses: tuple[int, ...] = ()  # the formulas that hold here, if they are assumed
    doubtful: tuple[int, ...] = ()  # others that a reader may carry here
    ended: tuple[int, ...] = ()  # those of a case that is over
    void: tuple[int, ...] = ()  # conditions among those, and definitions that the text replaced


class FenceText(Value, frozen=True, tag=True):
    """What a `sympy` fence holds, for the claim checker to read."""

    line: int  # of the first line of `text`
    text: str
    setting: Setting = Setting()


class FormulaText(Value, frozen=True, tag=True):
    """A formula, for the claim checker to read."""

    line: int
    start: int  # that of its node
    tex: str
    tokens: tuple[str, ...]  # with its macros expanded
    mark: str
    setting: Setting = Setting()
    sentence: int = 0  # within its passage
    attached: bool = False  # "for all", "where" or "if" ties it to the formula before
    conventions: tuple[Convention, ...] = ()  # those that reach it


class Caption(Value, frozen=True):
    """What it takes to number a `Captioned`, and to link to it."""

    start: int  # that of its node
    line: int
    kind: CaptionKind
    anchor: str
    number: str  # the one that it holds, if any


_DECODER = msgpack.Decoder(tuple[Section, ...])


def pack(sections: tuple[Section, ...]) -> bytes:
    """MathML repeats itself so much that this is quicker to store and to load than plain bytes."""
    return bytes(lz4.block.compress(msgpack.encode(sections)))


@lru_cache(maxsize=100)
def _unpack(packed: bytes) -> tuple[Section, ...]:
    return _DECODER.decode(lz4.block.decompress(packed))


class Body(Value, frozen=True):
    packed: bytes = pack(())
    references: tuple[Reference, ...] = ()
    anchors: dict[str, str] = field(default_factory=dict)  # how a link to each reads: "step 1.1"
    to_check: tuple[FenceText | FormulaText, ...] = ()  # in reading order
    step_count: int = 0
    unused_notes: tuple[Note, ...] = ()  # not shown or checked, but edits follow their links
    captions: tuple[Caption, ...] = ()  # those of withheld solutions too, so that no number moves
    lines: dict[str, int] = field(default_factory=dict)  # of pseudocode: each anchor's number

    @property
    def sections(self) -> tuple[Section, ...]:
        """Most of a library's bulk, so it is kept packed until a page needs it."""
        return _unpack(self.packed)


class Name(Value, frozen=True):
    """An id as a file gives it."""

    text: str
    line: int


StampRole = Literal["judge", "verified", "audited", "sources_checked"]
PASSES = ("pass", "certify")
FAILURE = lazy_regex(r"fail|reject|refut|incorrect|invalid|wrong|false|no$|not[ _-](pass|correct)")


class Carry(Value, frozen=True):
    """Someone's word that a change to these statements does not bear on a review."""

    by: str = ""
    date: str = ""
    over: tuple[str, ...] = ()


class Stamp(Value, frozen=True):
    role: StampRole
    line: int
    by: str = ""
    verdict: str = ""
    date: str = ""
    pin: str = ""
    parts: str = ""  # short hashes of what the pin is made of, to tell later what changed
    reason: str = ""
    step: str = ""  # that the reason concerns
    carried: tuple[Carry, ...] = ()
    by_model: bool = False

    @property
    def pin_version(self) -> str:
        return self.pin.partition("-")[0]


class Source(Value, frozen=True):
    title: Prose
    line: int
    scraped: bool = False
    url: str = ""
    locator: str = ""
    license: str = ""


class Digest(Value, frozen=True):
    """What a review of some text is tied to."""

    text: str = ""
    hrefs: tuple[str, ...] = ()  # of its images and links, whose files are part of it


NEVER = "never"


class Document(Value, frozen=True):
    file: str  # a POSIX path from the root
    id: str
    title: Prose = ()
    status: str = ""  # as typed
    draft: bool = False  # in a library, it may also come from the site or from a category
    is_read: bool = False  # if not, its fields are at best a guess
    body: Body = Body()
    allow: tuple[str, ...] = ()
    reveal: str = ""  # when its solutions appear: an ISO day, or NEVER
    withheld: str = ""  # that day, in the text that readers get, if a solution is left out
    faults: tuple[Fault, ...] = ()  # those that the file alone shows


class Item(Document, frozen=True, tag="item"):
    kind: str = "remark"
    has_title: bool = False  # if not, `title` is made from the file's name
    short: Prose = ()
    number: Name = Name("", 1)  # the one that it holds, if any
    terms: tuple[Prose, ...] = ()  # those that it defines
    pipeline: bool = False
    # By part: "statement", "proof", or "authorship".
    provenance: dict[str, str] = field(default_factory=dict)
    deps: tuple[Name, ...] = ()
    withheld_deps: tuple[Name, ...] = ()  # those that only a withheld solution cites
    justified_by: tuple[Name, ...] = ()
    forward_refs: tuple[Name, ...] = ()
    external_refs: tuple[Name, ...] = ()
    aliases: tuple[Name, ...] = ()
    lean: tuple[Name, ...] = ()
    proved_here: bool = True
    landmark: bool = False
    strategy: str = ""
    stamps: tuple[Stamp, ...] = ()
    sources: tuple[Source, ...] = ()
    # Digests are costly, so an item holds only those of the versions that its own pins have.
    # Ask the library for them: it makes the first two from the tree when they are missing.
    text_digest: Digest | None = None
    statement_digest: Digest | None = None
    # Of the text and the statement as read in English alone, where that gives others.
    v2_digests: tuple[Digest, Digest] | None = None
    v1_text_digest: str = ""
    v1_statement_digest: str = ""  # always there: it needs the source, and any user may need it

    @property
    def own_title(self) -> Prose:
        """What a pin covers, so that renaming the file leaves it alone."""
        return self.title if self.has_title else ()

    @property
    def statement(self) -> tuple[Section, ...]:
        sections = self.body.sections
        return tuple(s for s in sections if s.role == "statement" and s.blocks) or sections

    @property
    def steps(self) -> list[Step]:
        return [step for section in self.body.sections for step in section.steps]

    @property
    def generated(self) -> bool:
        """Whether a model, and no source, is behind the statement."""
        return "ai-generated" in map(self.provenance.get, ("statement", "authorship"))

    @property
    def is_attributed(self) -> bool:
        """Whether anything says where the statement comes from."""
        return "statement" in self.provenance or "authorship" in self.provenance


class Page(Document, frozen=True, tag="page"):
    """A reading page."""

    items: tuple[Name, ...] = ()
    examples: tuple[Name, ...] = ()
    embedded: tuple[Name, ...] = ()
    aliases: tuple[Name, ...] = ()
    number: Name = Name("", 1)  # the one that it holds, if any
    is_section: bool = False  # and no chapter, whatever its number


class Category(Document, frozen=True, tag="category"):
    """A `_category.md`. Its id is its folder, from library/."""

    number: str = ""  # which orders it among the folders beside it


class Part(Value, frozen=True):
    name: str
    title: Prose
    pages: tuple[Name, ...]
    briefs: tuple[str, ...] = ()  # the anchors of the sections about it


class Pathway(Document, frozen=True, tag="pathway"):
    """A `_pathway.md`. Its id is its folder, from library/."""

    parts: tuple[Part, ...] = ()


class Ordinary(Document, frozen=True, tag="ordinary"):
    """A page of the host site, read for its links and math. Its id is its path in docs_dir."""

    left: tuple[str, ...] = ()  # the syntax that the host alone reads here


AnyDocument = Item | Page | Category | Pathway | Ordinary
