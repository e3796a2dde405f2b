"""What the scanner hid, as nodes: typeset formulas, links, citations and equation numbers."""

import html
from functools import lru_cache
from urllib.parse import quote

from msgspec.structs import replace

from porism.faults import Fault, did_you_mean
from porism.model.nodes import ANYWHERE, EquationRef, Image, Inline, Math, Mention, Prose, Ref, Url
from porism.model.patterns import lazy_regex
from porism.read.citations import citation
from porism.read.comments import without_comments, without_tex_comments
from porism.read.line_mentions import is_line
from porism.read.reading import Reading
from porism.read.scanner import MARKER, OPEN, Scan, Span
from porism.tex import (
    MathError,
    Typesetter,
    check_percent_signs,
    number_equations,
    resolve_references,
)

_CLOSE_MATH = r"Close it before the paragraph ends. For a plain dollar sign, write \$."
_UNCLOSED = {
    **dict.fromkeys("`~", ("bad-value", "fence", "Close it with a line of the same marks.")),
    **dict.fromkeys("[!", ("broken-link", "link", "Close it with ]].")),
    "<": ("bad-value", "comment", "Close it with -->. Comments don't nest."),
    "%": ("bad-value", "comment", "Close it with %%, or put it in backticks to show it."),
}
_IDLE = lazy_regex(r"(?m)^%\n")
_SIZED = lazy_regex(r"(?s)(.*?)(?:(?:^|\|)(\d{1,4})(?:x\d+)?)?")  # "text|300", as in Obsidian


class Spans:
    def __init__(self, reading: Reading) -> None:
        self._reading, self._scan = reading, reading.scan
        self._mathml = reading.typesetter.mathml
        self._displays: dict[int, tuple[str, dict[str, str]]] = {}
        self._labels: dict[str, str] = {}

    def number_equations(self) -> dict[str, str]:
        """How each label reads. Comes before any node is made, since a reference may too."""
        number = 1
        for span in self._scan.spans:
            if span.kind != "display":
                continue
            tex, labels, used = number_equations(span.text, number)
            number += used
            for label in labels.keys() & self._labels.keys():
                message = f"the label '{label}' is used twice"
                self._reading.report(span.line, "math", message, "Rename one.")
            self._displays[span.start] = tex, labels
            self._labels |= labels
        return {label: f"({shown})" for label, shown in self._labels.items()}

    def expand(self, masked: str, links_mentions: bool = True) -> list[Inline]:
        """The text between the markers, and the nodes that they stand for."""
        if OPEN not in masked:
            return [masked] if masked else []
        pieces, spans = iter(MARKER.split(masked)), self._scan.spans
        nodes: list[Inline] = [first] if (first := next(pieces)) else []
        for index in pieces:
            span, text = spans[int(index)], next(pieces)
            if span.kind == "math":
                nodes.append(self._math(span, span.text))
            else:
                nodes += self.nodes(span, links_mentions)
            if text:
                nodes.append(text)
        return nodes

    def nodes(self, span: Span, links_mentions: bool = True) -> Prose:
        place = span.start, span.end, span.line
        match span.kind:
            case "mention":
                is_linked = bool(span.anchor) if links_mentions else is_line(span.anchor)
                return (Mention(*place, span.text, span.anchor, _as_shown(span.label), is_linked),)
            case "link":
                return (Ref(*place, span.text, span.anchor, self._label(span)),)
            case "math":
                return (self._math(span, span.text),)
            case "display":
                tex, labels = self._displays[span.start]
                return (replace(self._math(span, tex), labels=tuple(labels)),)
            case "embed":  # only a page's own line can embed
                ref = Ref(*place, span.text, span.anchor, self._label(span))
                exclaims = self._scan.text[span.start - 1 : span.start].isalnum()
                return ("!", ref) if exclaims else (ref,)
            case "cite":
                return (citation(*place, span.text),)
            case "file":
                return (self._file(span),)
            case "nothing":
                return ()
            case "eqref":
                return (self._equation_ref(span),)
            case "latex":
                message = f"{span.text}…}} is LaTeX outside a formula, and shows as typed"
                hint = "Use Markdown here: *emphasis*, **bold**, [[id]], [@key] or a - list."
                fault = Fault(self._reading.file, span.line, "math", message, hint, "warning")
                self._reading.faults.append(fault)
            case "stray":
                hint = "Put it straight after the closing $, before any punctuation."
                message = f"the mark {span.text} follows no formula"
                self._reading.report(span.line, "check-invalid", message, hint)
            case "unclosed":
                code, what, hint = _UNCLOSED.get(span.text[0], ("math", "formula", _CLOSE_MATH))
                message = f"this {what}, opened by {span.text}, is never closed"
                self._reading.report(span.line, code, message, hint)
        return (span.text,)

    def _file(self, span: Span) -> Image | Url:
        place, href = (span.start, span.end, span.line), ANYWHERE + quote(span.text)
        if self._scan.text[span.start] == "!" and not span.text.lower().endswith(".pdf"):
            sized = _SIZED.fullmatch(self._scan.restore(span.label).strip())
            assert sized
            return Image(*place, href, "", sized[1].rstrip("\\"), int(sized[2] or 0))
        href += f"#{span.anchor}" if span.anchor else ""
        return Url(*place, href, "", (span.start, span.end), self._label(span) or (span.text,))

    def _label(self, link: Span) -> Prose:
        """A link's own text. It is Markdown, which `Inlines` reads."""
        return ()

    def _math(self, span: Span, tex: str) -> Math:
        if "<!--" in tex and "<!--" in without_tex_comments(tex):
            message = "a comment in a formula starts with %, so this one would be published"
            self._reading.report(span.line, "math", message, "Use %, or move it out.")
        if "ref" in tex:
            tex, unknown = resolve_references(tex, self._labels)
            for label in unknown:
                self._unknown_label(span, label)
        typed = span.text
        display, numbered = span.kind == "display", "" if tex == typed else tex
        try:
            if "%" in typed or span.mark:  # or else there is none in the span
                check_percent_signs(self._scan.text[span.start : span.end])
            mathml, problem = self._mathml(tex, display), ""
        except MathError as error:
            mathml, problem = "", error.message
            self._reading.report(span.line, error.code, error.message, error.hint)
        if "%" in typed:  # only now, since a comment may itself be the fault
            typed, numbered = (_IDLE.sub("", without_tex_comments(t)) for t in (typed, numbered))
            mathml = mathml and self._mathml(numbered or typed, display)
        start, end, line = span.start, span.end, span.line
        return Math(start, end, line, typed, display, mathml, problem, numbered, (), span.mark)

    def _equation_ref(self, span: Span) -> Inline:
        if span.text not in self._labels:
            self._unknown_label(span, span.text)
            return "(??)"
        number = self._labels[span.text]
        shown = number if self._scan.text.startswith("\\ref", span.start) else f"({number})"
        return EquationRef(span.start, span.end, span.line, span.text, shown)

    def _unknown_label(self, span: Span, label: str) -> None:
        hint = did_you_mean(label, self._labels, f"For one in another file, write [[id#{label}]].")
        message = f"no equation here has the label '{label}'"
        self._reading.report(span.line, "broken-link", message, hint)


@lru_cache(maxsize=1000)
def _as_shown(mention: str) -> str:
    return " ".join(html.unescape(mention).replace("~", " ").split())


def unchecked_marks(scan: Scan, file: str) -> list[Fault]:
    """For a text whose formulas the checker never sees."""
    hint = "Marks work in the text of items and reading pages."
    return [
        Fault(
            file, span.line, "check-invalid", f"{{.{span.mark}}} does nothing here", hint, "warning"
        )
        for span in scan.spans
        if span.mark
    ]


def read_phrase(
    text: str, line: int, file: str, typesetter: Typesetter, faults: list[Fault]
) -> Prose:
    """A title: text and math. Nothing else in it is markup, so `a*b*c` keeps its stars.

    YAML or BibTeX has rewritten it, so its spans are within `text`, and not within a file.
    """
    if "<!--" in text or "%%" in text:
        text = " ".join(without_comments(text).split())
    if "$" not in text and "\\" not in text:
        return (text,) if text else ()
    scan, found = Scan(text), list[Fault]()
    spans = Spans(Reading(scan, file, typesetter, found))
    prose: list[Inline] = []
    for index, piece in enumerate(MARKER.split(scan.masked)):
        span = scan.spans[int(piece)] if index % 2 else None
        if span and span.kind in ("math", "display", "unclosed"):
            prose += spans.nodes(replace(span, kind="math") if span.kind == "display" else span)
        elif piece:
            prose.append(text[span.start : span.end] if span else piece.replace("\\$", "$"))
    found += unchecked_marks(scan, file)
    faults += (replace(fault, line=line) for fault in found)
    return tuple(prose)
