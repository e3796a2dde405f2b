"""The one lexer of TeX. It cuts a text into pieces which, joined again, give back the text.

A piece is a control word, a control symbol, a comment with its line's end, a run of blanks, or one
character. `tokens.tokenize` makes a formula's tokens of them, and the importer a document's.
"""

import re


def _pieces(command_letters: str, text: str) -> re.Pattern[str]:
    comment = r"%[^\n]*(?:\n[ \t]*+(?!\n))?"  # a blank line after it still ends a paragraph
    return re.compile(rf"\\[{command_letters}]+|\\.|{comment}|[ \t\n]+|{text}", re.S)


FORMULA_PIECE = _pieces("A-Za-z", ".")
# Packages have @ in the names of their commands. A word of prose is kept whole, for speed.
DOCUMENT_PIECE = _pieces("A-Za-z@", "[A-Za-z]+|.")
