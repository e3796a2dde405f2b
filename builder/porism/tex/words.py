r"""Text mode: what stands inside `\text{…}`, as runs of characters and of math.

math-core has no `$…$` in text and loses the space after `\%`, so text is read here, once for both
MathML and plain text.
"""

import re
import sys
import unicodedata
from collections.abc import Iterator
from string import hexdigits

from msgspec import Struct

from porism.model.patterns import lazy_regex
from porism.tex.native import glyphs, unknown_command
from porism.tex.tokens import MAX_DEPTH, MathError, TokenReader, Tokens, too_deep

# Each command, then the declarations that mean the same. A style is a class in math.css.
_FONTS = {
    "": "text",
    "rm": "textrm textnormal textup textmd rm normalfont upshape rmfamily mdseries",
    "bf": "textbf bf bfseries",
    "it": "textit emph textsl it em itshape sl slshape",
    "sf": "textsf sf sffamily",
    "tt": "texttt tt ttfamily",
    "sc": "textsc sc scshape",
}
_STYLES = {f"\\{name}": style for style, names in _FONTS.items() for name in names.split()}
TEXT_COMMANDS = frozenset(name for name in _STYLES if name.startswith((r"\text", r"\emph")))
SIZES = {
    r"\tiny": 50,
    r"\scriptsize": 70,
    r"\footnotesize": 80,
    r"\small": 90,
    r"\normalsize": 100,
    r"\large": 120,
    r"\Large": 144,
    r"\LARGE": 173,
    r"\huge": 207,
    r"\Huge": 249,
}
_MARKS = {"`": 0x300, "'": 0x301, "^": 0x302, "~": 0x303, "=": 0x304, "u": 0x306, ".": 0x307}
_MARKS |= {'"': 0x308, "r": 0x30A, "H": 0x30B, "v": 0x30C, "d": 0x323, "c": 0x327, "k": 0x328}
_MARKS |= {"b": 0x331, "t": 0x361}
_ACCENTS = {f"\\{name}": chr(code) for name, code in _MARKS.items()}
_SYMBOLS = {"~": "\xa0", r"\ ": " ", r"\\": " ", r"\,": "\u2009", r"\:": "\u205f", r"\;": "\u2004"}
_SYMBOLS |= {r"\quad": "\u2003", r"\qquad": "\u2003\u2003", r"\enspace": "\u2002"}
_SYMBOLS |= {r"\dots": "…", r"\ldots": "…", r"\!": "", r"\-": "", r"\/": "", r"\@": ""}
_SYMBOLS |= dict.fromkeys([r"\negthinspace", r"\negmedspace", r"\negthickspace"], "")
_SYMBOLS |= dict.fromkeys([r"\displaystyle", r"\textstyle", r"\scriptstyle"], "")
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘", "'": "’"}
_LIGATURE = lazy_regex("|".join(_LIGATURES))
_MATH = {"$": "$", r"\(": r"\)"}
# Commands that work in both modes, with their number of arguments.
_EITHER_MODE = {r"\hspace": 1, r"\eqref": 1, r"\ref": 1, r"\rule": 2}
_AROUND_TEXT = {r"\underline": 0, r"\boxed": 0, r"\phantom": 0, r"\sout": 0, r"\cancel": 0}
_AROUND_TEXT |= dict.fromkeys([r"\mathllap", r"\mathrlap", r"\mathclap", r"\smash"], 0)
_AROUND_TEXT |= dict.fromkeys([r"\hphantom", r"\vphantom", r"\textcircled", r"\reflectbox"], 0)
_AROUND_TEXT |= {r"\textcolor": 1, r"\colorbox": 1, r"\raisebox": 1}


class Run(Struct, frozen=True):
    text: str
    styles: tuple[str, ...]
    size: int


def runs(command: str, tokens: Tokens) -> Iterator[Run | Tokens]:
    """The argument of a text command: a Run for characters, and tokens for math."""
    return _runs(TokenReader(tokens), _restyle((), command), 100, 0)


def _restyle(styles: tuple[str, ...], command: str) -> tuple[str, ...]:
    style = _STYLES[command]
    if style == "rm" or (command == r"\emph" and "it" in styles):
        return ()
    return (*styles, style) if style and style not in styles else styles


def _runs(
    reader: TokenReader, styles: tuple[str, ...], size: int, depth: int
) -> Iterator[Run | Tokens]:
    if depth > MAX_DEPTH:
        raise too_deep()
    while reader.stack:
        if text := _characters(reader):
            if "tt" not in styles:
                text = _LIGATURE.sub(lambda match: _LIGATURES[match[0]], text)
            yield Run(unicodedata.normalize("NFC", text), styles, size)
        if not reader.stack:
            return
        token = reader.stack.pop()
        if token in _MATH:
            yield reader.until(_MATH[token])
        elif token == r"\ensuremath":
            yield reader.argument(token)
        elif token == "{":
            yield from _runs(TokenReader(reader.until("}")), styles, size, depth + 1)
        elif token in TEXT_COMMANDS:
            inner = TokenReader(reader.argument(token))
            yield from _runs(inner, _restyle(styles, token), size, depth + 1)
        elif token in _STYLES:
            styles = _restyle(styles, token)
        elif token in SIZES:
            size = SIZES[token]
        elif token == r"\color":
            yield [token, *_groups(reader, token, 1), r"\text", "{", *reader.rest(), "}"]
        elif token in _EITHER_MODE:
            yield [token, *_groups(reader, token, _EITHER_MODE[token])]
        elif token in _AROUND_TEXT:
            settings = _groups(reader, token, _AROUND_TEXT[token])
            yield [token, *settings, "{", r"\text", *_groups(reader, token, 1), "}"]
        elif glyphs(token + "{x}{x}") is not None:
            raise MathError(f"{token} works only in math.", "Inside text, put it between $ signs.")
        else:
            raise unknown_command(token)


def _groups(reader: TokenReader, command: str, count: int) -> Tokens:
    return [token for _ in range(count) for token in ("{", *reader.argument(command), "}")]


def _characters(reader: TokenReader) -> str:
    """Read up to the next token that is more than a character."""
    text = ""
    while reader.stack:
        token = reader.stack.pop()
        if token in _ACCENTS:
            letters = "".join(reader.argument(token)).replace(r"\i", "i").replace(r"\j", "j")
            text += (letters[:1] or "\xa0") + _ACCENTS[token] + letters[1:]
        elif token == r"\char":
            text += read_character(reader)
        elif (character := _character(token)) is not None:
            text += character
        else:
            reader.push([token])
            break
    return text


def read_character(reader: TokenReader) -> str:
    r"""What follows `\char`: a code in decimal, or in hexadecimal after a double quote."""
    if reader.skip("`"):
        return reader.word(r"\char")[-1:]
    base = 16 if reader.skip('"') else 8 if reader.skip("'") else 10
    digits = ""
    while reader.stack and len(digits) < 7 and reader.stack[-1].lower() in list(hexdigits[:base]):
        digits += reader.stack.pop()
    code = int(digits or "0", base)
    if code > sys.maxunicode or not chr(code).isprintable():
        raise MathError(r"\char needs the code of a printable character.")
    return chr(code)


def read_unicode(reader: TokenReader) -> str:
    r"""MathJax's `\unicode{x222F}` or `\unicode{8751}`."""
    return read_character(TokenReader(list(re.sub("^0?x", '"', reader.word(r"\unicode")))))


def _character(token: str) -> str | None:
    if token in _SYMBOLS:
        return _SYMBOLS[token]
    if len(token) == 1:
        return None if token in "{$" else token
    if token in _STYLES or token in SIZES:
        return None
    return glyphs(rf"\text{{{token}}}") or glyphs(token) or None
