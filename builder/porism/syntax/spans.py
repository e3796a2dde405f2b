"""What the scanner found, as Prose: typeset formulas, links, citations and equation numbers."""

import re
from collections.abc import Callable
from html import escape
from urllib.parse import quote

from msgspec.structs import replace

from porism.faults import Fault, did_you_mean
from porism.syntax.model import SCOPE, Cite, Hole, Link, Math, Prose
from porism.syntax.scanner import MARKER, Scan, Span
from porism.tex import MathError, Typesetter, number_equations, resolve_references

_CLOSE_MATH = r"Close it before the paragraph ends. For a plain dollar sign, write \$."
_UNCLOSED = {
    **dict.fromkeys("`~", ("bad-value", "fence", "Close it with a line of the same marks.")),
    **dict.fromkeys("[!", ("broken-link", "link", "Close it with ]].")),
}
_WORK = re.compile(r"\s*@?([^\s,]*)[\s,]*(.*)", re.S)


def typeset(tex: str, display: bool, typesetter: Typesetter) -> tuple[Math, MathError | None]:
    """A formula with a fault still shows, as its source."""
    try:
        html = typesetter.mathml(tex, display)
    except MathError as error:
        html = f'<code class="p-bad" title="{escape(error.message)}">{escape(tex)}</code>'
        return Math(tex, display, html), error
    return Math(tex, display, f'<span class="p-display">{html}</span>' if display else html), None


class Spans:
    def __init__(
        self,
        scan: Scan,
        file: str,
        typesetter: Typesetter,
        faults: list[Fault],
        read_label: Callable[[str], Prose] = lambda masked: (),
    ) -> None:
        self._scan, self._file, self._typesetter, self._faults = scan, file, typesetter, faults
        self._read_label = read_label
        self._displays: dict[int, tuple[str, dict[str, str]]] = {}
        self._labels: dict[str, str] = {}

    def number_equations(self) -> dict[str, str]:
        """How each label reads. Comes before any text is written, since a reference may too."""
        number = 1
        for span in self._scan.spans:
            if span.kind != "display":
                continue
            tex, labels, used = number_equations(span.text, number)
            number += used
            for label in labels.keys() & self._labels.keys():
                self._report(span, "math", f"the label '{label}' is used twice", "Rename one.")
            self._displays[span.start] = tex, labels
            self._labels |= labels
        return {label: f"({shown})" for label, shown in self._labels.items()}

    def holes(self, span: Span) -> Prose:
        if span.kind == "math":
            return (self._math(span, span.text),)
        if span.kind == "display":
            tex, labels = self._displays[span.start]
            anchors = (f'<span id="{SCOPE}{escape(label)}"></span>' for label in labels)
            return (*anchors, self._math(span, tex))
        if span.kind in ("link", "embed"):
            label = self._read_label(span.label.strip()) if span.label else ()
            link = Link(span.text, span.anchor, label, span.line)
            exclaims = (
                span.kind == "embed" and self._scan.text[span.start - 1 : span.start].isalnum()
            )
            return ("!", link) if exclaims else (link,)  # only a page's own line can embed
        if span.kind == "cite":
            works = filter(None, map(_WORK.match, re.split(r";(?=\s*@)", span.text)))
            cites = [Cite(work[1], " ".join(work[2].split()), span.line) for work in works]
            return ("[", *[piece for cite in cites for piece in ("; ", cite)][1:], "]")
        if span.kind == "eqref":
            return self._equation_link(span)
        if span.kind == "latex":
            message = f"{span.text}…}} is LaTeX outside a formula, and shows as typed"
            hint = "Use Markdown here: *emphasis*, **bold**, [[id]], [@key] or a - list."
            self._faults.append(Fault(self._file, span.line, "math", message, hint, "warning"))
            return (escape(span.text),)
        code, what, hint = _UNCLOSED.get(span.text[0], ("math", "formula", _CLOSE_MATH))
        self._report(span, code, f"this {what}, opened by {span.text}, is never closed", hint)
        return (escape(span.text),)

    def _math(self, span: Span, tex: str) -> Math:
        if "ref" in tex:
            tex, unknown = resolve_references(tex, self._labels)
            for label in unknown:
                self._unknown_label(span, label)
        math, error = typeset(tex, span.kind == "display", self._typesetter)
        if error:
            self._report(span, error.code, error.message, error.hint)
        return math

    def _equation_link(self, span: Span) -> Prose:
        if span.text not in self._labels:
            self._unknown_label(span, span.text)
            return ("(??)",)
        number = self._labels[span.text]
        shown = number if self._scan.text.startswith("\\ref", span.start) else f"({number})"
        return (f'<a href="#{SCOPE}{quote(span.text, safe=":")}">{escape(shown)}</a>',)

    def _unknown_label(self, span: Span, label: str) -> None:
        hint = did_you_mean(label, self._labels, f"For one in another file, write [[id#{label}]].")
        self._report(span, "broken-link", f"no equation here has the label '{label}'", hint)

    def _report(self, span: Span, code: str, message: str, hint: str) -> None:
        self._faults.append(Fault(self._file, span.line, code, message, hint))


def read_phrase(
    text: str, line: int, file: str, typesetter: Typesetter, faults: list[Fault]
) -> Prose:
    """A title: text and math. Nothing else in it is markup, so `a*b*c` keeps its stars."""
    if "$" not in text and "\\" not in text:
        return (escape(text, quote=False),) if text else ()
    scan = Scan(text, line)
    spans = Spans(scan, file, typesetter, faults)
    prose: list[str | Hole] = []
    for index, piece in enumerate(MARKER.split(scan.masked)):
        span = scan.spans[int(piece)] if index % 2 else None
        if span and span.kind in ("math", "display", "unclosed"):
            prose += spans.holes(replace(span, kind="math") if span.kind == "display" else span)
        elif piece:
            typed = text[span.start : span.end] if span else piece.replace("\\$", "$")
            prose.append(escape(typed, quote=False))
    return tuple(prose)
