"""The tree of a text. It depends on no other file, so a file is parsed only when it changes.

Text is a plain `str`, as the reader sees it. A node that holds others has them as `children`.
"""

from collections.abc import Iterable
from typing import Literal, TypeVar, Union

from msgspec import Struct


class Value(Struct, frozen=True, gc=False, array_like=True):
    """Values hold no cycles, so the garbage collector need not visit the million of them."""


class Located(Value, frozen=True, tag=True):
    """A node with its span: offsets into its file's text, as `read.documents.tidy` gives it."""

    start: int
    end: int
    line: int


class Emphasis(Value, frozen=True, tag=True):
    strong: bool
    children: "Prose"


class LineBreak(Value, frozen=True, tag=True):
    pass


class NoteRef(Value, frozen=True, tag=True):
    label: str
    number: int


class Code(Located, frozen=True):
    text: str


MARKS = ("check", "let", "define", "assume")


class Math(Located, frozen=True):
    """It is typeset as it is read, since that is what finds its faults."""

    tex: str  # as typed
    display: bool
    mathml: str
    error: str = ""  # why there is no MathML
    numbered: str = ""  # `tex` with equation numbers put in, if it has any
    labels: tuple[str, ...] = ()
    mark: str = ""  # "check links=2", for `{.check links=2}`. The span includes it


class EquationRef(Located, frozen=True):
    label: str
    text: str  # "(2)"


class Ref(Located, frozen=True):
    """`[[target#anchor|children]]`. An empty target is the file itself."""

    target: str
    anchor: str
    children: "Prose"


class Mention(Located, frozen=True):
    """ "[F1]", "step 1.1" or "line 3" in prose. Before "of [[target]]" it is another item's."""

    target: str
    anchor: str
    text: str
    linked: bool  # not in a heading, a tag or the technique line


class Url(Located, frozen=True):
    """A Markdown link, to the web or to a file."""

    href: str
    title: str
    address: tuple[int, int]  # the span of `href`, which may be in a definition far away
    children: "Prose"


ANYWHERE = "**/"  # starts an `href` that names a file in whatever folder it is


class Image(Located, frozen=True):
    href: str
    title: str
    alt: str  # as typed, like `title`
    width: int = 0  # in pixels, if it is given


class Cite(Located, frozen=True):
    """One work of a citation, whose span it shares."""

    key: str
    locator: str
    prefix: str = ""  # "see"


class Citation(Located, frozen=True):
    children: tuple[Cite, ...]


Inline = Union[  # noqa: UP007
    str, Emphasis, LineBreak, NoteRef, Code, Math, EquationRef, Ref, Mention, Url, Image, Citation
]
Prose = tuple[Inline, ...]


class Paragraph(Located, frozen=True):
    tight: bool  # in a list with no blank lines
    children: Prose


class Heading(Located, frozen=True):
    """One that opens no section."""

    level: int
    anchor: str
    children: Prose
    attributes: str = ""  # "{#anchor}", as typed


class Quote(Located, frozen=True):
    children: "Blocks"


class Callout(Located, frozen=True):
    kind: str  # "note"
    fold: Literal["", "open", "closed"]
    opener: str  # "[!note]", if it is written as a quote
    has_title: bool  # which is then its first paragraph
    children: "Blocks"


class Entry(Located, frozen=True):
    children: "Blocks"


class List(Located, frozen=True):
    first: int | None  # the number of its first entry, if it has numbers
    children: tuple[Entry, ...]


class Cell(Value, frozen=True):
    align: str  # "left", "center", "right" or nothing
    children: Prose


class Row(Located, frozen=True):
    children: tuple[Cell, ...]


class Table(Located, frozen=True):
    children: tuple[Row, ...]  # the first is its head


class Rule(Located, frozen=True):
    pass


class CodeBlock(Located, frozen=True):
    language: str
    text: str


class Figure(Located, frozen=True):
    kind: Literal["tikz", "tikzcd"]
    source: str


class Line(Located, frozen=True):
    """Of pseudocode. Its keywords are strong emphasis."""

    number: int  # 0 for a line such as "Input: …"
    depth: int  # in levels
    anchors: tuple[str, ...]  # "line-3", and then any name that it is given
    text: Prose
    comment: Prose

    @property
    def children(self) -> Prose:
        return (*self.text, " ", *self.comment)


class Pseudocode(Located, frozen=True):
    source: str  # as typed, comments included, so it is for pins alone
    children: tuple[Line, ...]


CaptionKind = Literal["figure", "table", "algorithm"]


class Captioned(Located, frozen=True):
    """A block and its caption. `Library.captions` gives its number, by its start."""

    kind: CaptionKind
    anchor: str  # empty if it is given no name
    block: "Block"
    caption: Paragraph  # tight, and without these two:
    lead: str  # "Figure: ", as typed
    attributes: str  # " {#anchor}", as typed

    @property
    def is_above(self) -> bool:
        """Whether the caption is typed above its block."""
        return self.caption.start < self.block.start

    @property
    def children(self) -> "Blocks":
        return (self.caption, self.block) if self.is_above else (self.block, self.caption)


class Fence(Located, frozen=True):
    """The place of a `sympy` fence."""

    index: int  # among the fences of its text


class Embed(Located, frozen=True):
    """A line `![[target]]` of a reading page."""

    target: str


class Note(Located, frozen=True):
    """A footnote. It ends the section that first cites it, so that a preview has its own."""

    label: str
    number: int
    children: "Blocks"


class Technique(Located, frozen=True):
    children: Prose


class Fact(Located, frozen=True):
    label: str
    children: "Blocks"


TagKind = Literal["fact", "step", "word", "unknown"]


class Tag(Located, frozen=True):
    kind: TagKind
    name: str  # "F1", "1.1", "algebra"
    children: Prose  # its note


class Step(Located, frozen=True):
    label: str
    blocks: "Blocks"
    tags: tuple[Tag, ...]
    qed: bool

    @property
    def children(self) -> "tuple[Block | Tag, ...]":
        return self.blocks + self.tags


Block = (
    Paragraph
    | Heading
    | Quote
    | Callout
    | List
    | Table
    | Rule
    | CodeBlock
    | Figure
    | Pseudocode
    | Captioned
    | Fence
    | Embed
    | Note
    | Technique
    | Fact
    | Step
)
Blocks = tuple[Block, ...]
Node = Inline | Block | Cite | Entry | Row | Cell | Tag | Line

Role = Literal["statement", "facts", "proof", "aside"]


class Section(Located, frozen=True):
    heading: Prose  # empty for the text above the first heading
    name: str  # the heading in lower case, without markup
    anchor: str
    role: Role
    blocks: Blocks
    folded: bool = False
    continues: bool = False  # no `##` heading opens it, but an answer's start or end
    attributes: str = ""  # of its heading

    @property
    def steps(self) -> list[Step]:
        return [block for block in self.blocks if type(block) is Step]


N = TypeVar("N")


def find(nodes: Iterable[Node], *kinds: type[N]) -> list[N]:
    """The nodes of these kinds, at any depth, in reading order."""
    found: list[N] = []
    _collect(nodes, kinds, found)
    return found


def _collect(nodes: Iterable[Node], kinds: tuple[type[N], ...], found: list[N]) -> None:
    unwanted = None if Math in kinds else Math  # most nodes are text or formulas
    for node in nodes:
        kind = type(node)
        if kind is str or kind is unwanted:
            continue
        if kind in kinds:
            found.append(node)  # type: ignore[arg-type]
        if children := getattr(node, "children", None):
            _collect(children, kinds, found)
