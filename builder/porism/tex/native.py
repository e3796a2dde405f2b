"""The door to math-core: its errors in our words, and guards on its time and its stack."""

import html
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from itertools import accumulate, count

from math_core import LatexError, LatexToMathML

from porism.model.patterns import lazy_regex
from porism.tex.tokens import MAX_LENGTH, MathError, UnknownCommand, too_deep

# math-core recurses once for each level of nesting, and `\hat\hat\hat x` nests with no brace to
# count. So anything but a short formula runs on a stack that would hold a level per character.
SHORT = 250
_STACK_PER_CHARACTER = 4096
_stack_lock = threading.Lock()

# Its time doubles with each bracket that a row leaves open. So past a few that may be unclosed,
# a bracket is wrapped: it then looks the same, but math-core seeks no partner for it.
_FREE_BRACKETS = 8
_BRACKET = lazy_regex(
    r"""
    \\(?:left|right|middle|[bB]igg?[rm]|cfrac|color|not)(?![a-zA-Z])\s*(?:\\[a-zA-Z]+|\\?.)
    | \\sqrt\s*\[ | \\genfrac\s*(?:\{[^{}]*\}|\\?.){2} | \\text\{[^{}]*\}
    | \([-+=,/|'a-zA-Z0-9\ ]*\)  # surely closed
    | (?P<open>
        \\[bB]igg?l?(?![a-zA-Z])\s*(?:\\[a-zA-Z]+|\\?.)
        | \\(?:l(?:[aA]ngle|ang|[bB]race|brack|[vV]ert|ceil|floor|group|moustache|paren)
             |ll(?:angle|bracket|corner|parenthesis)|ulcorner)(?![a-zA-Z])
        | \\\{ | [(\[⌈⌊⌜⌞⎰❲⟅⟦⟨⟪⟬⟮⦃⦅⦇⦉⦋⦍⦏⦑⦓⦕⦗⧘⧚⧼])
    | \\.
    """,
    re.X | re.S,
)
_ELEMENT = lazy_regex(r"<(/?)m[^>]*(?<!/)>")
_MAX_ELEMENT_DEPTH = 300  # browsers flatten what is deeper than 512

_converter = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
_TAG = lazy_regex("<[^>]*>|[\u2061-\u2064\ufe00\ufe01]")
_UNKNOWN = lazy_regex(r'Unknown command "(.*)"\.', re.S)


def convert(tex: str, display: bool) -> str:
    """The children of the `<math>` element."""
    if len(tex) > _FREE_BRACKETS and _at_most_brackets(tex) > _FREE_BRACKETS:
        tex = _wrap_brackets(tex)
    try:
        mathml = _convert(tex, display) if len(tex) <= SHORT else _convert_long(tex, display)
    except LatexError as error:
        raise _explain(str(error).partition(": ")[2]) from None
    except UnicodeError:
        raise MathError("The formula holds something that is not a character.") from None
    return mathml[mathml.index(">") + 1 : -len("</math>")]


def _at_most_brackets(tex: str) -> int:
    return tex.count("(") + tex.count("[") + tex.count("\\") if tex.isascii() else len(tex)


def _wrap_brackets(tex: str) -> str:
    seen = count(1)

    def wrap(match: re.Match[str]) -> str:
        free = not match["open"] or next(seen) <= _FREE_BRACKETS
        return match[0] if free else rf"\mathopen{{{{}}{match[0]}}}"

    return _BRACKET.sub(wrap, tex)


def _convert(tex: str, display: bool) -> str:
    return _converter.convert_with_local_state(tex, displaystyle=display)


def _convert_long(tex: str, display: bool) -> str:
    with ThreadPoolExecutor(1) as pool, _stack_lock:
        usual = threading.stack_size(2**20 + min(len(tex), MAX_LENGTH) * _STACK_PER_CHARACTER)
        try:
            future = pool.submit(_convert, tex, display)
        finally:
            threading.stack_size(usual)
    mathml = future.result()
    steps = (-1 if closing else 1 for closing in _ELEMENT.findall(mathml))
    if max(accumulate(steps)) > _MAX_ELEMENT_DEPTH:
        raise too_deep()
    return mathml


def _explain(message: str) -> MathError:
    if unknown := _UNKNOWN.fullmatch(message):
        return unknown_command(unknown[1])
    return MathError(message, code="too-large" if message.startswith("Hard limit") else "math")


def unknown_command(command: str) -> MathError:
    hint = "Check its spelling, or define it under [macros] in porism.toml."
    return UnknownCommand(f"Unknown command {command}.", hint)


@lru_cache(maxsize=4096)
def glyphs(tex: str) -> str | None:
    """The characters that math-core shows for a short piece of TeX; None if it can't be set."""
    try:
        return _TAG.sub("", html.unescape(_TAG.sub("", convert(tex, False))))
    except MathError:
        return None
