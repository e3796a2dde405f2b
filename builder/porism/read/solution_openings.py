"""What opens a solution that is to be withheld.

This takes more for one than `sections.py` does, whose rules the pins depend on: any label that
would do as a heading, and the blocks of other tools, which we show as typed.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from markdown_it.token import Token

from porism.read import headings
from porism.read.reading import Reading
from porism.read.sections import BLOCK, PARAGRAPH, lead, lead_word

# Where one may start in the middle of a paragraph: a line, a sentence, emphasis or raw HTML.
_START = re.compile(
    r"(?:^|(?<=\n)|(?<=[.?!]\s)|(?<= )(?=[*_]|[(\[]A\w+[:.])|(?<=[。？])|(?<=<summary>))\s*"
)
_OF_TOOL = r"[ {.]*(?:ad-|prf:|callout-)?(?P<kind>[^\W\d]*)(?:[^\n|\"]*[|\"]|\})?(?P<label>.*)"
_FENCE = re.compile(rf"(?=\s*(?:\{{|ad-|solution|answer)){_OF_TOOL}", re.I)
_FENCE_OPTION = r"(?i)\btitle=.?(?:solution|answer)|\b(?:solution|answer) ?= ?t|[ {]\.solution\b"
_BLOCK = re.compile(rf"(?::::+|///+|===[+!]?|!!!|\?\?\?\+?|\\begin){_OF_TOOL}")
# In any markup, be it Markdown, HTML or TeX, and whether or not we show that as typed.
_MARKUP = r"[*_=$]|[(（]?【|<\w+(?: [^<>]*)?>|\\[a-zA-Z]++[*\s]*+|\{"
_SET_OFF = re.compile(rf"(?:{_MARKUP})++(?P<label>[^*_=$】<}}\n]+)")
_BRACKETED = re.compile(r"[\[(（〔](?P<label>[^\n\x0e]+?)[.:：]?[\])）〕](?![(\[\])])")
_PLAIN = re.compile(r"[(（\[]?(?P<label>[^\n:：\u3000\x0e]+?)(?:\s?[:：]|\u3000|(?<=[\w)])$)", re.M)
_WORD = re.compile(r"(?P<label>[^\W\d]+)[.。．]")
_GOES_ON = re.compile(r"[a-z](?:[*_=$}]|</\w+>)+ (?:the|of|to|is|are|all|each|both|this|these)\b")
_CLOSED = re.compile(r"[*_]*+[^*_\n.]+?(?:[*_]*\s?[:：]|\.[*_])")  # "Answer:", "**Answer.**"
_GERMAN = re.compile(r"[*_]*\w*(?:[Ll]ösung|Antwort|[Bb]eweis)")
_ASKS = "证明", "證明", "Prueba"  # with a colon, these also say "Prove:"
_EITHER = re.compile(
    rf"(?:{'|'.join(_ASKS)}|证|證)\s*[:：]|(?:解|答|证明?|證明?)\s|The (?:correct )?answer is"
)
_SHORT = re.compile(r"(?:sol|soln|ans|lsg|rép)\b")
# "Q:" and "A:", with any number, and "B:", which makes the "A:" one of several choices.
_LETTERED = (
    r"(?m)(?:^[ \t>#+*-]*(?:\d+[.)] +)?|(?<=[.?!$] )|(?<= )(?=[*_]))[*_]*(?:{})"
    r"(?: ?\(?\d+[a-z]?\)?)?(?:[*_]*\s?[:：]|[.)][*_]+|[.)] |[*_]+(?:\s|$)|[ \t]*$)"
)
_REPLY = _LETTERED.format("A|R|S")
_QUESTION = _LETTERED.format("Q|Qn|Question|QUESTION|F|Frage|Pregunta|问")
# Other names for what only the teacher should see, and those that are so only in an exercise.
_KEY = (
    r"(?:correct|expected|right|suggested|numerical) answers?|correct (?:option|choice|value)s?"
    r"|mark(?:ing)? ?(?:scheme|guide|notes)|(?:grading )?rubric|workings?|spoilers?"
    r"|(?:click (?:here )?to )?reveal|(?:notes? )?(?:for|to) (?:the )?(?:ta|tutor|marker|grader"
    r"|instructor|teacher)s?(?: only)?|(?:ta|tutor|instructor|teacher)['’s]* (?:notes?|only)"
)
_IN_EXERCISE = "key", "explanation", "result"
_MOST_WORDS = 4  # of a label that is not set off


def opening(reading: Reading, block: Sequence[Token]) -> tuple[int, bool]:
    """A block's rank, and whether a solution starts with it. A paragraph is for `start_in`."""
    rank, name = lead(reading, block)
    first, names = block[0], [name]
    if first.type == "heading_open" and is_reply(reading, block[1].content):
        return rank, True
    if first.type == "admonition_open":
        has_title = block[1].type == "admonition_title_open"
        names += [reading.name_of(block[2].content)] * has_title
        if len(block) == 2 + 3 * has_title:  # its text was not indented
            rank = PARAGRAPH
    elif first.type == "code_block" and _opens(reading, first.content[:100]):
        return PARAGRAPH, True  # it was indented as a paragraph
    elif first.type == "fence" and re.search(_FENCE_OPTION, first.info):
        return BLOCK, True
    elif first.type == "fence" and (found := _FENCE.match(first.info)):
        names += _names(reading, found)
    if first.type == "admonition_open" or not reading.kind:  # an item's heading is reported
        names = ["solution" if is_key(name) else name for name in names]
    return (BLOCK if first.type == "fence" else rank), any(_heads(reading, n) for n in names)


def start_in(reading: Reading, text: str) -> int | None:
    """Where one starts in a paragraph. "**Answer** the question" is none."""
    starts = (found.span() for found in _START.finditer(text))
    found = ((at, text[max(0, at - 2) : at], text[word : word + 100]) for at, word in starts)
    apart = ((at, rest) for at, before, rest in found if not _is_in_sentence(before, rest))
    return next((at for at, rest in apart if _opens(reading, rest)), None)


def names_solution(reading: Reading, label: str) -> bool:
    """Whether these words, as the head of a table's column, say that it holds answers."""
    if len(label.strip("*_:")) == 1:
        return is_reply(reading, label)
    names = (_name(reading, part) for part in re.split(r"[()\[\]/]| in |\x0e\d+\x0f", label))
    return any(_heads(reading, name) for name in names)


def is_key(name: str) -> bool:
    return bool(re.fullmatch(_KEY, name))


def is_question(text: str) -> bool:
    return bool(re.match(_QUESTION, text))


def is_reply(reading: Reading, text: str) -> bool:
    """Whether it opens with the "A:" that answers a "Q:", or an exercise."""
    if text.lstrip("*_")[:1] not in ("A", "R", "S") or not re.match(_REPLY, text):
        return False
    is_asked, has_choices = _questions_in(reading.scan.text)
    is_plain = reading.kind == "exercise" and re.match(r"[*_]*A[*_]*:|\*\*S[*]*:", text)
    return bool(is_asked or is_plain) and not has_choices


@lru_cache(maxsize=1)
def _questions_in(text: str) -> tuple[bool, bool]:
    """Whether it has a "Q:", and whether its letters name choices, or propositions P, Q and R."""
    replies, choices = (len(re.findall(each, text)) for each in (_REPLY, _LETTERED.format("B")))
    is_asked = re.search(_QUESTION, text) or re.search(r"\| *\**Q\** *\|", text)
    return bool(is_asked), choices >= max(replies, 1) or bool(
        re.search(_LETTERED.format("P"), text)
    )


def may_ask_or_answer(text: str) -> bool:
    """Whether a paragraph opens with a word that is both "Proof" and "Prove", or the like."""
    return bool(_EITHER.match(text.lstrip()))


def _is_in_sentence(before: str, text: str) -> bool:
    """Whether the word that opens `text` is one like any other. A German noun has a capital."""
    if before and text.lstrip("*_")[:1].islower():
        return True
    if not before[:1].isalpha() or not before[-1].isspace() or _CLOSED.match(text):
        return False
    return before[-1] != "\n" or bool(_GERMAN.match(text))


def _opens(reading: Reading, text: str) -> bool:
    typed = reading.scan.restore(text.partition("\n")[0])
    if found := _BLOCK.match(typed):
        return any(_heads(reading, name) for name in _names(reading, found))
    if is_reply(reading, text) or _heads(
        reading, lead_word(reading, text.replace("</summary>", ":"))
    ):
        return True
    if (summary := text.partition("</summary>"))[1] and is_key(reading.name_of(summary[0])):
        return True
    if found := _SET_OFF.match(typed):
        name = _name(reading, found["label"])
        goes_on = _GOES_ON.match(typed, found.end() - 1)
        kind = "exercise" if name.startswith(("solution", "answer", "proof")) else "definition"
        return not goes_on and _heads(reading, name, kind)
    name = _name(reading, found["label"]) if (found := _BRACKETED.match(text)) else ""
    if headings.starts_folded(name, "definition"):  # but "(Proof)" asks for one
        return _heads(reading, name, "definition")
    labels = (found["label"] for each in (_WORD, _PLAIN) if (found := each.match(text)))
    short = (label for label in labels if len(label.split()) <= _MOST_WORDS and label not in _ASKS)
    return any(_heads(reading, _name(reading, label), "definition") for label in short)


def _names(reading: Reading, found: re.Match[str]) -> list[str]:
    return [_name(reading, found[part].strip('"} ')) for part in ("kind", "label")]


def _name(reading: Reading, label: str) -> str:
    name = reading.name_of(label)
    is_other = is_key(name) or (reading.kind == "exercise" and name in _IN_EXERCISE)
    return "solution" if is_other or _SHORT.match(name) else name


def _heads(reading: Reading, name: str, kind: str = "exercise") -> bool:
    """As a heading in an item of this kind. A definition has the fewest that do."""
    is_answer = headings.starts_folded(name, kind) or reading.withholds == "proofs"
    return is_answer and headings.role_of(name, kind) == "proof"
