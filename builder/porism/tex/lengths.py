"""TeX's lengths in ems of a 10-point font, so that they grow with the page's text."""

from porism.model.patterns import lazy_regex
from porism.tex.tokens import MathError, TokenReader

_POINTS = {"pt": 1, "bp": 1.004, "px": 1.004, "pc": 12, "mm": 2.845, "cm": 28.45, "in": 72.27}
_POINTS |= {"dd": 1.07, "cc": 12.84, "em": 10, "ex": 4.31, "mu": 10 / 18, r"\jot": 3}
_NUMBER = r"[-+]? ?(?:[0-9]{1,4}\.?[0-9]*|\.[0-9]+)"
_LENGTH = lazy_regex(
    rf" ?({_NUMBER}) ?([a-z]{{2}}|\\jot)(?: ?(?:plus|minus) ?{_NUMBER} ?(?:fil+|[a-z]{{2}}))*"
)


def ems(length: str) -> float:
    match = _LENGTH.fullmatch(length.replace(" ", ""))
    if not match or match[2] not in _POINTS:
        raise MathError(f"{length} is not a length.", "Write a number and a unit, such as 2pt.")
    return round(float(match[1]) * _POINTS[match[2]] / 10, 3)


def read_length(command: str, reader: TokenReader) -> float:
    r"""A length in braces, or bare as in `\kern-2pt`. Any stretch or shrink is dropped."""
    if reader.peek() == "{":
        return ems(reader.word(command))
    bare = _LENGTH.match("".join(reader.stack[:-60:-1]))
    if not bare:
        raise MathError(f"{command} needs a length, such as 2pt.")
    left = len(bare[0])
    while left > 0:
        left -= len(reader.stack.pop())
    return ems(bare[0])
