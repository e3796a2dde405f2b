"""A formula's tokens, a reader of arguments, and the limits on a formula."""

import re
from functools import lru_cache
from string import ascii_letters, digits, punctuation
from typing import Literal

from porism.model.patterns import lazy_regex
from porism.tex.lexer import FORMULA_PIECE

MAX_LENGTH = 20_000  # characters as typed, and tokens once macros are expanded
MAX_DEPTH = 50
MAX_EXPANSION = 200_000  # tokens handled while expanding one formula

_ORDINARY = frozenset(ascii_letters + digits + punctuation) - {"%"}
_VERBATIM = lazy_regex(
    r"\\verb\*?([^a-zA-Z\s*])(?P<verb>.{0,500}?)\1|\\url\{(?P<url>[^{}]*)\}|\\href\{[^{}]*\}"
    r"|(?P<escape>\\.)"
)
_WORD = lazy_regex(r"(\\[a-zA-Z]+)|\\.|%[^\n]*", re.S)

SIZED_DELIMITERS = frozenset(
    rf"\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")
)

Tokens = list[str]
Style = Literal["display", "text", "script"]


class MathError(Exception):
    """A formula that can't be typeset. `code` is `math`, or `too-large` past a limit."""

    def __init__(self, message: str, hint: str = "", code: str = "math") -> None:
        super().__init__(message, hint, code)
        self.message, self.hint, self.code = message, hint, code

    def __str__(self) -> str:
        return self.message


class UnknownCommand(MathError):
    """Wrong wherever it stands, even in a fragment of a formula."""


def too_large(message: str, hint: str = "Split it into smaller formulas.") -> MathError:
    return MathError(message, hint, "too-large")


def commands(tex: str) -> set[str]:
    r"""The control words in a formula, with their backslash: `{"\frac", "\R"}`."""
    return set(_WORD.findall(tex)) - {""}


def tokenize(tex: str) -> Tokens:
    """Comments go, a run of white space is one space, and a control word swallows it."""
    if len(tex) > MAX_LENGTH:
        raise too_large(f"The formula is longer than {MAX_LENGTH:,} characters.")
    tex = without_verbatim(tex)
    tokens: Tokens = []
    for piece in FORMULA_PIECE.findall(tex):
        if piece in _ORDINARY:
            tokens.append(piece)
        elif token := _token(piece, tokens[-1] if tokens and piece.isspace() else ""):
            tokens.append(token)
    return tokens


@lru_cache(maxsize=4096)
def _token(piece: str, before: str) -> str:
    """The piece as a token, or "" if TeX drops it."""
    if piece[0] == "%":
        return ""
    blank = piece.removeprefix("\\")
    if not blank.isspace() or blank == "\xa0":
        return piece
    if piece[0] == "\\":
        return "\\ "
    return "" if before in (" ", "\\ ") or (before.isascii() and is_word(before)) else " "


def without_verbatim(tex: str) -> str:
    """So that each % that is left starts a comment."""
    has_any = "\\verb" in tex or "\\url" in tex or "\\href" in tex
    return _VERBATIM.sub(_verbatim, tex) if has_any else tex


def _verbatim(match: re.Match[str]) -> str:
    r"""`\verb` and `\url` as typewriter text. A formula never links, so `\href` loses its URL."""
    text = match["verb"] or match["url"]
    if text is None:
        return match["escape"] or ""
    return rf"\texttt{{{escape(text)}}}"


def escape(text: str) -> str:
    r"""Plain text as it must be written inside `\text{…}`."""
    named = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}"}
    return "".join(named.get(c) or ("\\" + c if c in "{}$%&#_" else c) for c in text)


def is_word(token: str) -> bool:
    return token[1:].isalpha()


def join(tokens: Tokens) -> str:
    return "".join(token + " " if is_word(token) else token for token in tokens)


class TokenReader:
    """Tokens still to be read. Macros push their bodies back on it."""

    def __init__(self, tokens: Tokens) -> None:
        self.stack = tokens[::-1]

    def push(self, tokens: Tokens) -> None:
        self.stack += tokens[::-1]

    def peek(self) -> str:
        """The next token that is no space, or "" at the end."""
        stack = self.stack
        while stack and stack[-1].isspace():
            stack.pop()
        return stack[-1] if stack else ""

    def skip(self, token: str) -> bool:
        found = self.peek() == token
        if found:
            self.stack.pop()
        return found

    def argument(self, command: str) -> Tokens:
        """One token, or a group without its braces."""
        if self.peek() in ("", "}"):
            raise MathError(f"{command} lacks an argument.")
        token = self.stack.pop()
        return self.until("}") if token == "{" else [token]

    def word(self, command: str) -> str:
        """An argument that is a name or a length."""
        return "".join(self.argument(command)).strip()

    def optional(self) -> Tokens | None:
        return self.until("]") if self.skip("[") else None

    def until(self, end: str, *then: str) -> Tokens:
        """All before the next `end` that is outside braces and has `then` after it. Those go."""
        stack, depth = self.stack, 0
        taken: Tokens = []
        while stack:
            token = stack.pop()
            if token == end and depth == 0:
                if not then:
                    return taken
                if stack[-len(then) :] == [*reversed(then)]:
                    del stack[-len(then) :]
                    return taken
            if token == "{":
                depth += 1
            elif token == "}":
                depth -= 1
            taken.append(token)
        raise MathError(f"A closing {end}{''.join(then)} is missing.")

    def rest(self) -> Tokens:
        taken, self.stack[:] = self.stack[::-1], []
        return taken


_NESTING = {"{": 1, r"\begin": 1, "}": -1, r"\end": -1}


def split(tokens: Tokens, separator: str) -> list[Tokens]:
    """Cut at each separator that is in no group and no environment."""
    parts: list[Tokens] = [[]]
    depth = 0
    for token in tokens:
        depth += _NESTING.get(token, 0)
        if token == separator and depth == 0:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def check_depth(tokens: Tokens) -> None:
    depth = 0
    for token in tokens:
        depth += _NESTING.get(token, 0) + (token == r"\left") - (token == r"\right")
        if depth > MAX_DEPTH:
            raise too_deep()


def too_deep() -> MathError:
    return too_large(f"The formula is nested more than {MAX_DEPTH} deep.")
