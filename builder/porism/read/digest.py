"""The digests in review pins: what an item says, whatever its layout.

Authors store pins, so what this hashes is a file format, and the tests hold known values.
That is why it splits TeX by rules of its own: the typesetter's may change.

The tree is spelled as one string. Words stay words, and all else becomes a sign that no text can
hold. Spacing is then taken out of the words.
"""

import hashlib
from collections.abc import Iterable, Sequence
from functools import lru_cache

from porism.model import nodes
from porism.model.documents import Digest
from porism.model.nodes import Math, Node, Note, Prose, Section
from porism.model.patterns import lazy_regex
from porism.read.sections import as_headed
from porism.read.titles import as_typed
from porism.tex import Typesetter

_TOKEN = lazy_regex(r"\\[a-zA-Z]+|\\.|[^ ]")
_TOKEN_OR_SPACE = lazy_regex(rf"{_TOKEN.pattern}| ")
_TEX_COMMENT = lazy_regex(r"(\\.)|%.*")
_TEXT_MODE = lazy_regex(r"\\(?:text(?!style)|[hmf]box|tag|intertext|emph|verb|ce\b|pu\b)")
_VERBATIM = lazy_regex(r"\\(?:verb|url|href)\b")
_HREF = lazy_regex(r"\x01href (\w*)")
_NOTE = lazy_regex(r"\x01note (\w*)")
_END = "\x01end\x02"


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:32]


def digests(
    kind: str, title: Prose, sections: Sequence[Section], typesetter: Typesetter
) -> tuple[Digest, Digest]:
    """Of the text, and of the statement."""
    parts = kind, title, sections, typesetter
    return text_digest(*parts), statement_digest(*parts)


def text_digest(
    kind: str, title: Prose, sections: Sequence[Section], typesetter: Typesetter
) -> Digest:
    speller = _Speller(typesetter)
    whole = ""
    for section in as_headed(sections):
        if (body := speller.body(section)) or section.anchor:
            whole += speller.heading(section) + body
    return speller.digest(kind, title, whole)


def statement_digest(
    kind: str, title: Prose, sections: Sequence[Section], typesetter: Typesetter
) -> Digest:
    """Of the whole text, if no section states anything."""
    speller = _Speller(typesetter)
    stated = ""
    for section in sections:
        if section.role == "statement" and (body := speller.body(section)):
            stated += speller.heading(section) + body
    if not stated:
        return text_digest(kind, title, sections, typesetter)
    if _NOTE.search(stated):  # the footnote may end another section
        for section in sections:
            speller.body(section)
    return speller.digest(kind, title, stated)


def _single_spaced(text: str) -> str:
    text = text.replace("\n", " ").replace("\t", " ").replace("\xa0", " ")
    while "  " in text:  # much quicker than splitting it into words
        text = text.replace("  ", " ")
    return text.strip(" ")


@lru_cache(maxsize=1 << 12)
def _sign(name: str, exact: str = "") -> str:
    return f"\x01{name} {exact.encode().hex()}\x02"


class _Speller:
    def __init__(self, typesetter: Typesetter) -> None:
        self._typesetter = typesetter
        self._notes: dict[str, str] = {}  # by the hex of their labels

    def heading(self, section: Section) -> str:
        heading = self.spell((*section.heading, " ", section.attributes))
        return f"\x01section\x02{_single_spaced(heading)}{_END}"

    def body(self, section: Section) -> str:
        return _single_spaced(self.spell(section.blocks))

    def digest(self, kind: str, title: Prose, spelled: str) -> Digest:
        lead, text = " ".join(self.spell(as_typed(title)).split()), self._with_notes(spelled)
        hrefs = dict.fromkeys(bytes.fromhex(href).decode() for href in _HREF.findall(text))
        return Digest(digest(kind, lead, text), tuple(hrefs))

    def _with_notes(self, text: str) -> str:
        """A footnote belongs where it is cited, wherever it is written."""
        parts, left = [text], dict(self._notes)
        for part in parts if left else ():  # which grows
            parts += [left.pop(label) for label in _NOTE.findall(part) if label in left]
        return _sign("notes").join(parts)

    def spell(self, children: Iterable[Node]) -> str:
        typesetter = self._typesetter
        return "".join(
            [
                node
                if type(node) is str
                else _formula(typesetter, node.tex, node.display)
                if type(node) is Math
                else self._node(node)
                for node in children
            ]
        )

    def _around(self, name: str, exact: str, children: Iterable[Node]) -> str:
        return f"{_sign(name, exact)}{self.spell(children) if children else ''}{_END}"

    def _block(self, name: str, exact: str, children: Iterable[Node] = ()) -> str:
        return f" {_sign(name, exact)} {self.spell(children) if children else ''} {_END} "

    def _node(self, node: Node) -> str:
        match node:
            case nodes.Paragraph():  # where one ends is layout too
                return f" {self.spell(node.children)} "
            case nodes.Tag():
                return self._block("tag", f"{node.kind} {node.name}", node.children)
            case nodes.Ref():
                return self._around("ref", f"{node.target}#{node.anchor}", node.children)
            case nodes.Mention():
                return node.text
            case nodes.Emphasis():
                return self._around("strong" if node.strong else "emphasis", "", node.children)
            case nodes.Step():
                return self._block("step", f"{node.label} {node.qed}", node.children)
            case nodes.Fact():
                return self._block("fact", node.label, node.children)
            case nodes.Technique():
                return self._block("technique", "", node.children)
            case nodes.List():  # has no sign of its own, since a fence can cut it in two
                numbered = enumerate(node.children, node.first or 0)
                return "".join(
                    self._block("entry", "" if node.first is None else str(number), entry.children)
                    for number, entry in numbered
                )
            case nodes.Heading():
                return self._block(
                    "heading", str(node.level), (*node.children, " ", node.attributes)
                )
            case nodes.Quote():
                return self._block("quote", "", node.children)
            case nodes.Callout() if node.opener:
                return self._block("quote", "", (node.opener, *node.children))
            case nodes.Callout():
                return self._block("callout", f"{node.kind} {node.has_title}", node.children)
            case nodes.Table():
                return self._block("table", "", node.children)
            case nodes.Row():
                return self._block("row", "", node.children)
            case nodes.Cell():
                return self._block("cell", "", node.children)
            case nodes.Rule():
                return self._block("rule", "")
            case nodes.Code():
                return _sign("code", node.text)
            case nodes.CodeBlock():
                return self._block("code", f"{node.language}\n{node.text}")
            case nodes.Pseudocode():  # as the code that it once was, and then its macros
                macros = self._typesetter.definitions(_TOKEN.findall(node.source))
                used = [_sign("macro", "".join(_tokens(" ".join(m), False))) for m in macros]
                return self._block("code", f"pseudocode\n{node.source}", used)
            case nodes.Captioned():  # as a block and a paragraph
                text = " ", node.lead, *node.caption.children, node.attributes, " "
                return self.spell((*text, node.block) if node.is_above else (node.block, *text))
            case nodes.Figure():
                return f" \x01{node.kind}{_tex(self._typesetter, node.source, True)}\x02 "
            case nodes.EquationRef():
                return _sign("equation", node.label)
            case nodes.Url():
                return _sign("href", node.href) + self._around("link", node.title, node.children)
            case nodes.Image():
                return _sign("href", node.href) + self._around("image", node.title, [node.alt])
            case nodes.Citation():
                return self._around("citation", "", node.children)
            case nodes.Cite():
                return node.prefix + self._around("cite", node.key, [node.locator])
            case nodes.NoteRef():
                return _sign("note", node.label)
            case Note():
                self._notes[node.label.encode().hex()] = _single_spaced(self.spell(node.children))
                return " "
            case nodes.Fence() | nodes.LineBreak():  # each build checks a fence anew
                return " "
        raise NotImplementedError(f"a pin does not cover {type(node).__name__}")


@lru_cache(maxsize=1 << 16)
def _formula(typesetter: Typesetter, tex: str, display: bool) -> str:
    spelled = _tex(typesetter, tex, False)
    return f" \x01display{spelled}\x02 " if display else f"\x01math{spelled}\x02"


def _tex(typesetter: Typesetter, tex: str, is_text: bool) -> str:
    """Its tokens, then those of its macros. Kept apart, they can't be taken for a comment."""
    tokens = _tokens(tex, is_text)
    macros = typesetter.definitions(token for token in tokens if token[0] == "\\")
    if macros and any(
        _TEXT_MODE.search(body) for _, body in macros
    ):  # it may set its argument as text
        is_text, tokens = True, _tokens(tex, True)
    for name, body in macros:
        tokens += "", name, *_tokens(body, is_text)
    return "\x03".join(["", *tokens, ""])


def _tokens(tex: str, is_text: bool) -> list[str]:
    r"""With no comments, and with spaces only where TeX shows them, as in `\text{a b}`."""
    if "%" in tex and not _VERBATIM.search(tex):
        tex = _TEX_COMMENT.sub(r"\1", tex)
    tex = " ".join(tex.split())
    if is_text:
        return _TOKEN_OR_SPACE.findall(tex)
    if not _TEXT_MODE.search(tex):
        return _TOKEN.findall(tex)
    tokens: list[str] = []
    depth, text_depth = 0, None  # text runs on until its group closes
    for token in _TOKEN_OR_SPACE.findall(tex):
        if token != " " or text_depth is not None:
            tokens.append(token)
        depth += {"{": 1, "}": -1}.get(token, 0)
        if token == "}" and depth == text_depth:
            text_depth = None
        elif text_depth is None and _TEXT_MODE.match(token):
            text_depth = depth
    return tokens
