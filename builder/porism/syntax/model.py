"""What one source file says: frozen values that keep their line numbers.

Text is `Prose`: finished HTML with holes for whatever depends on the rest of the library. So a
file is parsed once, and never again because another file changed.
"""

from functools import lru_cache
from typing import Literal, Union

from msgspec import Struct, msgpack

from porism.claims import Fence
from porism.faults import Fault

# Stands before each anchor in Prose. A page that shows several items puts a prefix there.
SCOPE = "\x02"


class Value(Struct, frozen=True, gc=False, array_like=True):
    """Values hold no cycles, so the garbage collector need not visit the million of them."""


class Math(Value, frozen=True, tag=1):
    tex: str
    display: bool
    html: str


class Link(Value, frozen=True, tag=2):
    """`[[target#anchor|label]]`. An empty target is the file itself."""

    target: str
    anchor: str
    label: "Prose"
    line: int


class Url(Value, frozen=True, tag=3):
    """A Markdown link, to the web or to a file."""

    href: str
    title: str
    label: "Prose"
    line: int


class Image(Value, frozen=True, tag=4):
    href: str
    title: str
    alt: str
    line: int


class Cite(Value, frozen=True, tag=5):
    key: str
    locator: str
    line: int


class Diagram(Value, frozen=True, tag=6):
    kind: Literal["tikz", "tikzcd"]
    source: str
    line: int


class Claims(Value, frozen=True, tag=7):
    """The place of the item's n-th `sympy` fence."""

    fence: int


class Embed(Value, frozen=True, tag=8):
    """A line `![[target]]` of a reading page."""

    target: str
    line: int


Hole = Math | Link | Url | Image | Cite | Diagram | Claims | Embed
Prose = tuple[Union[str, Math, Link, Url, Image, Cite, Diagram, Claims, Embed], ...]  # noqa: UP007


class Tag(Value, frozen=True):
    kind: Literal["fact", "step", "word", "unknown"]
    name: str  # "F1", "1.1", "algebra"
    note: Prose


class Block(Value, frozen=True):
    """A fact, a step, the technique line, or the text between them."""

    kind: Literal["text", "technique", "fact", "step"]
    label: str
    prose: Prose
    line: int
    tags: tuple[Tag, ...] = ()
    mentions: tuple[str, ...] = ()  # anchors of the facts and steps that its prose names
    qed: bool = False


Role = Literal["statement", "facts", "proof", "aside"]


class Section(Value, frozen=True):
    heading: Prose  # empty for the text above the first heading
    name: str  # the heading in lower case, without markup
    anchor: str
    role: Role
    blocks: tuple[Block, ...]
    line: int

    @property
    def steps(self) -> list[Block]:
        return [block for block in self.blocks if block.kind == "step"]


class Reference(Value, frozen=True):
    """Something outside the file that its text points to, and the part of the text that does."""

    to: Link | Url | Image | Cite | Diagram | Embed
    place: str  # "statement", "fact F2", "step 1.1", "proof", "remarks"...
    logical: bool  # in the statement, a fact or a step


class Body(Value, frozen=True):
    packed: bytes = msgpack.encode(())
    references: tuple[Reference, ...] = ()
    anchors: dict[str, str] = {}  # each with how a link to it reads: "step 1.1", "(2)"
    fences: tuple[Fence, ...] = ()
    step_count: int = 0

    @property
    def sections(self) -> tuple[Section, ...]:
        """Most of a library's bulk, so it is kept packed until a page needs it."""
        return _unpack(self.packed)


_unpack = lru_cache(maxsize=200)(msgpack.Decoder(tuple[Section, ...]).decode)


class Name(Value, frozen=True):
    """An id as a file gives it."""

    text: str
    line: int


StampRole = Literal["judge", "verified", "audited", "sources_checked"]


class Stamp(Value, frozen=True):
    role: StampRole
    line: int
    by: str = ""
    verdict: str = ""
    date: str = ""
    pin: str = ""


class Source(Value, frozen=True):
    title: Prose
    line: int
    scraped: bool = False
    url: str = ""
    locator: str = ""
    license: str = ""


class Document(Value, frozen=True):
    file: str  # a POSIX path from the root
    id: str
    title: Prose = ()
    draft: bool = False
    body: Body = Body()
    allow: tuple[str, ...] = ()
    faults: tuple[Fault, ...] = ()  # those that the file alone shows


class Item(Document, frozen=True, tag="item"):
    kind: str = "remark"
    short: Prose = ()
    pipeline: bool = False
    provenance: dict[str, str] = {}  # by part: "statement", "proof", or "authorship"
    deps: tuple[Name, ...] = ()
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
    text_digest: str = ""
    statement_digest: str = ""

    @property
    def statement(self) -> tuple[Section, ...]:
        sections = self.body.sections
        return tuple(s for s in sections if s.role == "statement" and s.blocks) or sections

    @property
    def steps(self) -> list[Block]:
        return [step for section in self.body.sections for step in section.steps]

    @property
    def generated(self) -> bool:
        """Whether a model, and no source, is behind the statement."""
        return "ai-generated" in map(self.provenance.get, ("statement", "authorship"))


class Page(Document, frozen=True, tag="page"):
    """A reading page."""

    items: tuple[Name, ...] = ()
    examples: tuple[Name, ...] = ()
    embedded: tuple[Name, ...] = ()


class Category(Document, frozen=True, tag="category"):
    """A `_category.md`. Its id is its folder, from library/."""


class Part(Value, frozen=True):
    name: str
    title: Prose
    pages: tuple[Name, ...]


class Pathway(Document, frozen=True, tag="pathway"):
    """A `_pathway.md`. Its id is its folder, from library/."""

    parts: tuple[Part, ...] = ()


class Ordinary(Document, frozen=True, tag="ordinary"):
    """A page of the host site, read for its links and math. Its id is its path in docs_dir."""


AnyDocument = Item | Page | Category | Pathway | Ordinary
