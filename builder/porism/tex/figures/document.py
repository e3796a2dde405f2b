"""A fence as a LaTeX document, and LaTeX's complaint as a message.

The document's first line holds the macros and each later line is the fence's, so that TeX's line
numbers are the author's.
"""

import re
from pathlib import Path

from porism.model.patterns import lazy_regex
from porism.tex.expansion import parse_macro
from porism.tex.tokens import MathError, commands, join
from porism.tex.typesetter import Typesetter

PREAMBLE = Path(__file__).with_name("preamble.tex").read_text("utf-8")

_COMMENT = lazy_regex(r"(\\.)|%.*")
_DOCUMENT = lazy_regex(r"\\(begin|end)\s*\{document\}")
_LOADING = lazy_regex(
    r"\\(?:documentclass|usepackage|usetikzlibrary|usepgf(?:plots)?library)\s*(?:\[[^\[\]]*\]\s*)?"
    r"\{[^{}]*\}"
)
_PICTURE = lazy_regex(r"\\begin\s*\{(?:tikzpicture|tikzcd|circuitikz)\}|^\s*\\tikz\b")
# What is slow to load, or not always installed, each with the sign that a figure needs it.
_ON_DEMAND = {
    r"\usepackage{pgfplots}\pgfplotsset{compat=newest}": r"\\begin\s*\{(semilog[xy]|loglog)?axis\}",
    r"\usetikzlibrary{spath3}": r"\bbetween\s*=",
}
_XY = lazy_regex(r"\\usepackage\[all(?:,2cell)?\]\{xy\}")
_LONE_FORMULA = lazy_regex(r"((?:\\UseAllTwocells)?\s*)\\node \{(\$(?:(?!\};).)*\$)\};", re.S)
_ERROR = lazy_regex(r"^! (?:LaTeX Error: |Package \w+ Error: )?(.*)\n(.*)", re.M)
_LINE = lazy_regex(r"^l\.(\d+) ", re.M)
_LAST_COMMAND = lazy_regex(r"\\[a-zA-Z@]+(?=\s*$)")


def document(kind: str, source: str, typesetter: Typesetter) -> str:
    lines = [line.rstrip() for line in source.rstrip().split("\n")]
    source = _COMMENT.sub(lambda match: match[1] or "%", "\n".join(lines))
    if begin := _DOCUMENT.search(source):
        head, body = source[: begin.start()], _DOCUMENT.sub("", source[begin.start() :])
    else:
        cut = max((match.end() for match in _LOADING.finditer(source)), default=0)
        head, body = source[:cut], source[cut:]
    opening = closing = ""
    if _XY.search(head) and (formula := _LONE_FORMULA.fullmatch(body)):
        # dvisvgm can't see TikZ move a node, and would leave room for it in both places.
        body = "".join(formula.groups())
    elif not _PICTURE.search(body):
        name = "tikzcd" if kind == "tikzcd" else "tikzpicture"
        opening, closing = rf"\begin{{{name}}}", rf"\end{{{name}}}"
    # A blank line would part the options from their environment, and is an error in a matrix.
    body = re.sub(r"(?m)^$", "%", body)
    loads = "".join(load for load, sign in _ON_DEMAND.items() if re.search(sign, body))
    macros = "".join(_definition(*pair) for pair in typesetter.definitions(commands(source)))
    macros = re.sub(r"(\\.)|#", lambda match: match[1] or "##", macros)
    # The macros are defined late, since LaTeX sets some short names at \begin{document}.
    return (
        rf"{loads}\AtBeginDocument{{\PorismMacros}}\def\PorismMacros{{{macros}}}"
        f"\n{head}\\PorismBegin {opening}{body}\n{closing}\\PorismEnd\n"
    )


def preamble_for(text: str) -> str:
    """What a document's format holds. Those who use xy use it in every diagram."""
    xy = _XY.match(text.partition("\n")[2])
    return PREAMBLE + (xy[0] if xy else "") + "\\nofiles\\dump\n"


def _definition(name: str, body: str) -> str:
    try:
        macro = parse_macro(body)
    except MathError:  # reported once, as a bad macro
        return ""
    parameters = "".join(f"#{number + 1}" for number in range(len(macro.parameters)))
    return rf"\def{name}{parameters}{{{join(macro.body)}}}"


def first_error(log: str) -> tuple[str, int]:
    """TeX's first error, and its line in the fence."""
    error = _ERROR.search(log)
    if not error:
        return "TeX made no figure.", 0
    message = error[1].strip()
    if message.startswith("Undefined control") and (command := _LAST_COMMAND.search(error[2])):
        message = f"Undefined control sequence {command[0]}."
    line = _LINE.search(log, error.start())
    return message[:300], max(int(line[1]) - 2, 0) if line else 0
