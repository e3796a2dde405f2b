"""The door to math-core: its errors in our words, and room for its recursion."""

import html
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

from math_core import LatexError, LatexToMathML

from porism.tex.tokens import MathError

# math-core recurses once for each level of nesting, and `\hat\hat\hat x` nests with no brace to
# count. So anything but a short formula runs on a stack that would hold a level per character.
SHORT = 250
_STACK_PER_CHARACTER = 4096
_stack_lock = threading.Lock()

_converter = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
_TAG = re.compile("<[^>]*>|[\u2061-\u2064\ufe00\ufe01]")
_UNKNOWN = re.compile(r'Unknown command "(.*)"\.', re.S)


def convert(tex: str, display: bool) -> str:
    """The children of the `<math>` element."""
    try:
        mathml = _convert(tex, display) if len(tex) <= SHORT else _convert_long(tex, display)
    except LatexError as error:
        raise _explain(str(error).partition(": ")[2]) from None
    except UnicodeError:
        raise MathError("The formula holds something that is not a character.") from None
    return mathml[mathml.index(">") + 1 : -len("</math>")]


def _convert(tex: str, display: bool) -> str:
    return _converter.convert_with_local_state(tex, displaystyle=display)


def _convert_long(tex: str, display: bool) -> str:
    with ThreadPoolExecutor(1) as pool, _stack_lock:
        usual = threading.stack_size(2**20 + len(tex) * _STACK_PER_CHARACTER)
        try:
            future = pool.submit(_convert, tex, display)
        finally:
            threading.stack_size(usual)
    return future.result()


def _explain(message: str) -> MathError:
    if unknown := _UNKNOWN.fullmatch(message):
        return unknown_command(unknown[1])
    return MathError(message, code="too-large" if message.startswith("Hard limit") else "math")


def unknown_command(command: str) -> MathError:
    hint = "Check its spelling, or define it under [macros] in porism.toml."
    return MathError(f"Unknown command {command}.", hint)


@lru_cache(maxsize=4096)
def glyphs(tex: str) -> str | None:
    """The characters that math-core shows for a short piece of TeX; None if it can't be set."""
    try:
        return _TAG.sub("", html.unescape(_TAG.sub("", convert(tex, False))))
    except MathError:
        return None
