"""In TeX, % starts a comment. Where its author may have meant the sign, that is an error."""

from porism.model.patterns import lazy_regex
from porism.tex.lexer import FORMULA_PIECE
from porism.tex.tokens import MAX_LENGTH, MathError, without_verbatim

_DELIMITER = lazy_regex(r"\A(?:\$\$?|\\[(\[])|(?:\$\$?|\\[)\]])(?:\s*\{[^{}$]*\})?\Z")
_NUMBER = lazy_regex(r"(?<![\w^{.])[\d.,]*\d(?:\\[,; ]|~)?\Z")
_REMARK = lazy_regex(r"%+\s*(?!of\b)(?:\w )?[^\W\d_]{2}")


def check_percent_signs(tex: str) -> None:
    """`tex` is a formula as typed, with its line ends, and with or without its delimiters."""
    if "%" not in tex:
        return
    tex = without_verbatim(_DELIMITER.sub("", tex[:MAX_LENGTH]))
    for piece in FORMULA_PIECE.finditer(tex):
        if piece[0][0] == "%" and _may_be_a_sign(tex, piece.start()):
            raise MathError(
                "This % starts a comment, which hides the rest of its line.",
                r"For the sign, write \%. Or give the comment a line of its own.",
            )


def _may_be_a_sign(tex: str, at: int) -> bool:
    before = tex[tex.rfind("\n", 0, at) + 1 : at]
    comment, line_end, rest = tex[at:].partition("\n")
    if not before.strip():
        return False
    if line_end:
        only_joins_lines = rest.strip() and not comment.strip("% \t")
        return bool(_NUMBER.search(before[-40:])) and not only_joins_lines
    return not (before[-1].isspace() and _REMARK.match(comment))
