"""The LaTeX in a bibliography's fields, as text with formulas between dollar signs."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial

from porism.model.patterns import lazy_regex
from porism.read.files import compose
from porism.tex.native import glyphs

_MARKUP = lazy_regex(r"[\\{}$~`]|--|''")
_COMMAND = lazy_regex(r"\\([a-zA-Z]+)\s*|\\.")

# MathSciNet's own commands, and others that pylatexenc would drop without a word.
_COMMANDS = {"Dbar": "Đ", "dbar": "đ", "cprime": "ʹ", "cdprime": "ʺ", "lasp": "ʿ", "rasp": "ʾ"}
_COMMANDS |= {"polhk": r"\k ", "lfhook": r"\c ", "ocirc": r"\r ", "udot": r"\d ", "uarc": r"\u "}
_COMMANDS |= {"soft": r"\v ", "cydot": "·", "TeX": "TeX", "LaTeX": "LaTeX"}
_COMMANDS |= {"textquotesingle": "'", "textunderscore": r"\_"}
_COMMANDS |= dict.fromkeys(["mbox", "hbox", "mkbibemph", "texttt", "textsf", "textup"], "")
_TWO_ACCENTS = {"cfac": "\u0301", "cfgrv": "\u0300", "cftil": "\u0303", "cfudot": "\u0323"}
_VIETNAMESE = lazy_regex(rf"\\({'|'.join(_TWO_ACCENTS)})\s*\{{?(\w)(?:(?<=\{{\w)\}})?")

# Zotero writes a title's formula as text, with each of TeX's signs escaped.
_ESCAPED_FORMULA = r"\\\$(?P<escaped>(?:(?!\\\$).)+)\\\$"
_SIGNS = {"textbackslash": "\\", "textasciicircum": "^", "textasciitilde": "~", "textbar": "|"}
_SIGNS |= {"textless": "<", "textgreater": ">", "textunderscore": "_"}
_ESCAPE = lazy_regex(rf"\\({'|'.join(_SIGNS)})\b\s*|\\([\^~_{{}}%&#$])|[{{}}]")

_KEPT = lazy_regex(
    rf"\\url\s*\{{(?P<url>(?:\{{[^{{}}]*\}}|[^{{}}])*)\}}|{_ESCAPED_FORMULA}"
    r"|(?<!\\)\$(?P<tex>(?:\\.|[^$\\])+)\$"
)
_UNSEEN = lazy_regex(r"\\(?:noopsort|noop|href)\s*\{[^{}]*\}")
_HTML_STYLE = lazy_regex(r"</?(?:i|b|em|su[bp]|scp|span)(?: [^<>]*)?>")
_HOLE = "\ufdd0"  # a noncharacter, which no text holds


def text_of(latex: str) -> str:
    kept: list[str] = []

    def keep(found: re.Match[str]) -> str:
        if found["url"] is not None:
            kept.append(address_of(found["url"]))
        elif found["tex"] == "'":  # a soft sign
            kept.append("ʹ")
        elif found["tex"]:
            kept.append(found[0])
        else:
            kept.append(f"${_unescaped(found['escaped'])}$")
        return _HOLE

    text = _KEPT.sub(keep, latex.replace(_HOLE, ""))
    if _MARKUP.search(text):
        text = _VIETNAMESE.sub(lambda m: f"{m[2]}\u0302{_TWO_ACCENTS[m[1]]}", _UNSEEN.sub("", text))
        text = _COMMAND.sub(_known_command, text)
        with suppress(Exception):  # it fails in many ways on a macro with too few arguments
            text = _converter()(re.sub(r"(?<!\\)([%&])", r"\\\1", text))
    holes = iter(kept)
    return compose(
        " ".join(re.sub(_HOLE, lambda _: next(holes), _HTML_STYLE.sub("", text)).split())
    )


def _known_command(command: re.Match[str]) -> str:
    name = command[1] or ""
    symbol = name.startswith("text") and glyphs(rf"\text{{\{name}}}")
    if name not in _COMMANDS and symbol and symbol not in "\\{}~$":
        return symbol
    return _COMMANDS.get(name, command[0])


def address_of(latex: str) -> str:
    """A URL or a DOI, which some exports escape and some don't."""
    return "".join(_unescaped(latex.strip().removeprefix("\\url")).split())


def _unescaped(latex: str) -> str:
    """Bare braces only protect capitals, so they go."""
    return _ESCAPE.sub(lambda found: _SIGNS.get(found[1]) or found[2] or "", latex)


@cache
def _converter() -> Callable[[str], str]:
    """Left to itself, pylatexenc builds its tables of macros anew for each text."""
    from pylatexenc.latex2text import LatexNodes2Text
    from pylatexenc.latexwalker import get_default_latex_context_db

    convert = LatexNodes2Text(math_mode="verbatim").latex_to_text
    return partial(convert, latex_context=get_default_latex_context_db())
