"""A `pseudocode` fence: lines of Markdown and math, with their keywords in bold."""

import re
from collections.abc import Iterator

from markdown_it.token import Token

from porism.model.nodes import Emphasis, Inline, Line, Prose
from porism.model.patterns import lazy_regex
from porism.read.cursor import Cursor
from porism.read.inlines import Inlines
from porism.read.line_mentions import line_anchor
from porism.read.reading import Reading
from porism.read.scanner import MARKER

_BLOCKS = "if|for|while|loop|function|procedure|switch"
_OPENS = lazy_regex(
    rf"(?i)(?:else ?if|elif|else|for ?(?:each|all)|end(?: ?(?:{_BLOCKS}))?|{_BLOCKS}|case|repeat"
    r"|until|do|return|output|yield|break|continue|go ?to"
    r"|(?:sonst |ende )?(?:wenn|falls|solange|für(?: alle| jede[ns]?)?)"
    r"|sonst|ende|wiederhole|bis|gib"
    r"|(?:sinon |fin )?(?:si(?: no)?|tant que|pour(?: tout| chaque)?|mientras|para(?: cada| todo)?)"
    r"|sinon|fin|répéter|jusqu['’]à|renvoyer|retourner|repetir|hasta(?: que)?|devolver"
    r")(?![\w'’-])|否则如果|如果|否则|对于|重复|直到|返回|结束|当(?!前)"
)
_GOES_ON = (
    r"then|dann|alors|entonces|则|那么|执行|(?:else|return|break|continue)(?![\w-])"
    r"|(?:do|tue|faire|hacer)(?=:?\s*$| return)"
)
# After each opening keyword, the others that its line may have.
_IN_LOOP = lazy_regex(
    rf"(?<![\w-])({_GOES_ON}|down ?to|to|bis|hasta|(?<=^ )(?:in|by|step)(?= $))(?![\w-])"
)
_IN_TEST = lazy_regex(
    rf"(?<![\w-])({_GOES_ON}|(?<=^ )(?:(?:and|or) )?(?:and|or|not)(?= $))(?![\w-])"
)
_HEADER = lazy_regex(
    r"(?i)(?:inputs?|outputs?|require|ensure|data|result|parameters|eingabe|ausgabe|entrées?"
    r"|sorties?|entrada|salida|输入|输出)\s?[:：]"
)
_OWN_HEADER = lazy_regex(r"\*\*[^*:]+(?::\*\*|\*\*:)")
_NAME = lazy_regex(r"\{#([\w:.-]+)\}(?=\s*(?://|▷|$))")  # it ends the text or the comment
_COMMENT = lazy_regex(r"`[^`]*`|(?<!\S)(//|▷)\s*")
_LATEX = lazy_regex(r"\\(?:state|for|if|while|require|ensure|procedure|function|return)\b", re.I)


class PseudocodeReader:
    """Gathers the numbered lines of one text."""

    def __init__(self, reading: Reading, inlines: Inlines) -> None:
        self._reading, self._scan, self._inlines = reading, reading.scan, inlines
        self.numbers: dict[str, int] = {}  # by anchor

    def lines(self, fence: Token) -> Iterator[Line]:
        assert fence.map
        if found := _LATEX.match(fence.content.lstrip()):
            message = f"{found[0]} is LaTeX outside a formula, and shows as typed"
            hint = "Write plain lines, such as `while $a > 0$ do`, and indent them."
            line = self._scan.source_line(fence.map[0] + 1)
            self._reading.report(line, "unsupported-syntax", message, hint)
        count, indents = 0, list[int]()
        for index, typed in enumerate(fence.content.split("\n"), fence.map[0] + 1):
            start, end, masked = self._masked(typed.strip(), index)
            if not masked:
                continue
            indent = len(typed.expandtabs(4)) - len(typed.expandtabs(4).lstrip())
            indents = [*(outer for outer in indents if outer < indent), indent]
            is_header = _HEADER.match(masked) or _OWN_HEADER.match(masked)
            count += not is_header
            number, line = 0 if is_header else count, self._scan.line_at(start)
            name = _NAME.search(masked)
            anchors = self._anchors(fence, number, name[1] if name else "", line)
            words = self._words(masked, start)
            yield Line(start, end, line, number, len(indents) - 1, anchors, *words)

    def _masked(self, text: str, index: int) -> tuple[int, int, str]:
        """The span of the line at this index, and its text with markers."""
        if not text:
            return 0, 0, ""
        scan = self._scan
        start, end = scan.starts[index], scan.starts[index + 1] - 1
        if (found := scan.text.rfind(text, start, end)) >= 0:  # or else it is masked already
            start, end = found, found + len(text)
            text = scan.mask_line(start, end).strip()
        for span in (scan.spans[int(marker)] for marker in MARKER.findall(text)):
            if span.mark:
                message = f"{{.{span.mark}}} is not checked in pseudocode"
                self._reading.report(span.line, "check-invalid", message, "Claim it in a step.")
        return start, end, text

    def _anchors(self, fence: Token, number: int, name: str, line: int) -> tuple[str, ...]:
        taken = self._inlines.anchors
        anchors = [line_anchor(fence.meta["place"], number)] if number else []
        if name and not number:
            self._reading.report(line, "bad-value", "a line with no number can't have a name")
        elif name and name not in anchors and self._reading.is_free(name, taken, line):
            anchors.append(name)
        for anchor in anchors:
            taken[anchor], self.numbers[anchor] = f"line {number}", number
        return tuple(anchors)

    def _words(self, masked: str, start: int) -> tuple[Prose, Prose]:
        """A line's text, and its comment."""

        def read(part: str, start: int) -> Prose:
            return self._inlines.parse(_NAME.sub("", part).rstrip(), start, is_pseudocode=True)

        if not (mark := next((m for m in _COMMENT.finditer(masked) if m[1]), None)):
            return _with_keywords(read(masked, start)), ()
        after = Cursor(self._scan, masked, start).past(mark.end())
        return _with_keywords(read(masked[: mark.start()], start)), read(
            masked[mark.end() :], after
        )


def _with_keywords(text: Prose) -> Prose:
    if not text or not isinstance(first := text[0], str):
        return text
    header = _HEADER.match(first)
    if not (opening := header or _OPENS.match(first)):
        return text
    rest: list[Inline] = []
    inner = _IN_LOOP if opening[0].lower().startswith(("for", "für", "pour", "para")) else _IN_TEST
    for piece in (first[opening.end() :], *text[1:]):
        if not isinstance(piece, str) or header:
            rest.append(piece)
        else:
            rest += (_bold(p) if n % 2 else p for n, p in enumerate(inner.split(piece)))
    return _bold(opening[0]), *filter(None, rest)


def _bold(word: str) -> Emphasis:
    return Emphasis(True, (word,))
