"""A formula as one line of Unicode, for places that can't hold MathML.

It reads tokens rather than MathML, which has nine times the bytes. It keeps no table of symbols:
it asks math-core what a command shows, once.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache

from porism.model.patterns import lazy_regex
from porism.tex.arrows import ARROWS
from porism.tex.lengths import read_length
from porism.tex.native import glyphs
from porism.tex.tokens import MAX_DEPTH, SIZED_DELIMITERS, TokenReader, Tokens, too_deep
from porism.tex.words import SIZES, TEXT_COMMANDS, Run, read_character, read_unicode, runs

RELATIONS = "=<>←-⇿∈-∍∝∣-∦∼-⊋⊏-⊒⊢⊣⊦-⊵⋍⋐⋑⋖-⋭⟂⟵-⟿⩽-⫌"
_RELATION = lazy_regex(f"[{RELATIONS}]")
_SCRIPTS = {
    "^": dict(zip("0123456789+-−=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVWβγδθφχ′*∗∘†⊤",
                  "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂᵝᵞᵟᶿᵠᵡ′**°†ᵀ",
                  strict=True)),
    "_": dict(zip("0123456789+-−=()aehijklmnoprstuvxβγρφχ",
                  "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓᵦᵧᵨᵩᵪ", strict=True)),
}  # fmt: skip
_ACCENTS = {"grave": 0x300, "acute": 0x301, "hat widehat": 0x302, "tilde widetilde": 0x303}
_ACCENTS |= {"bar overline": 0x304, "breve": 0x306, "dot": 0x307, "ddot": 0x308, "mathring": 0x30A}
_ACCENTS |= {"check widecheck": 0x30C, "underline": 0x332, "vec overrightarrow": 0x20D7}
_ATOM = lazy_regex(
    r"√?(?:[\d.]+|[^\W\d_]+|.)[\u0300-\u036f′!²³¹⁰-ₜᴬ-ᵪʰ-ˣᶜᶠᶻ]*(?:\([^()]*\))?|\([^()]*\)"
)
_TIGHT = lazy_regex(r" (?:(?<=[(\[{⟨] )|(?=[)\]}⟩,;])|(?<=: )(?==))")
_VULGAR = {unicodedata.normalize("NFKC", c).replace("⁄", "/"): c for c in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"}
_NAME = "\0"  # stands each side of an operator's name, until its neighbours are known
_NAME_GAP = lazy_regex(r"\0(?<=[^\s(\[{⟨|‖+−/·\0-]\0)\0*(?=[^\s\0()\[\]},|‖^_+−/·⁰-ₜ²³¹ᴬ-ᵪʰ-ˣⱼ′-])")

_SHOWN = {" ": "", "}": "", "$": "", "&": " ", "~": " ", "'": "′", ",": ", ", ";": "; ", "\\": ""}
_SHOWN |= {":": " : ", r"\colon": ": ", r"\\": "; ", r"\bmod": " mod ", r"\mod": " mod "}
_SHOWN |= {r"\dots": "…", r"\ldots": "…", r"\cdots": "⋯", r"\over": "/", r"\choose": " choose "}
_SHOWN |= dict.fromkeys([r"\ ", r"\,", r"\:", r"\;", r"\quad", r"\qquad", r"\enspace"], " ")
_SHOWN |= dict.fromkeys([*SIZES, r"\limits", r"\nolimits", r"\hline", r"\hdashline"], "")
_SHOWN |= {r"\backslash": "∖", r"\cdot": "·"}


def plain(tokens: Tokens) -> str:
    """`tokens` hold no macros. Raises MathError if their groups or arguments are broken."""
    text = _line(TokenReader(tokens), 0)
    if _NAME in text:
        text = _NAME_GAP.sub(" ", text).replace(_NAME, "")
    return _TIGHT.sub("", " ".join(text.split()))


def _line(reader: TokenReader, depth: int) -> str:
    """Read to the end of the current group."""
    stack, text = reader.stack, ""
    while stack and (token := stack.pop()) != "}":
        if token not in _RULES:
            text += _symbol(token)
        elif token.endswith("frac") and (text[-1:] == "/" or text[-1:].isalnum()):
            fraction = _RULES[token](token, reader, depth + 1)
            text += (text[-1].isdigit() and _VULGAR.get(fraction)) or _bracket(fraction)
        else:
            text += _RULES[token](token, reader, depth + 1)
    return text


def _argument(command: str, reader: TokenReader, depth: int) -> str:
    if depth > 2 * MAX_DEPTH:
        raise too_deep()
    if not reader.peek():
        return ""
    token = reader.stack.pop()
    if token == "{":
        return _line(reader, depth)
    return _RULES[token](token, reader, depth + 1) if token in _RULES else _symbol(token)


@lru_cache(maxsize=4096)
def _symbol(token: str) -> str:
    if token in _SHOWN:
        return _SHOWN[token]
    shown = token if len(token) == 1 else glyphs(token)
    if shown is None:  # unknown, or one that only dresses its arguments
        known = any(glyphs(token + sample) is not None for sample in ("{x}{x}", "(", " x\\right)"))
        shown = "" if known else token[1:]
    if _RELATION.match(shown):
        return f" {shown} "
    if len(shown) > 1 and shown.replace("\u2009", "").isascii():  # a thin space is in lim inf
        return _NAME + shown + _NAME
    return unicodedata.normalize("NFKC", shown) if "𝐀" <= shown <= "𝟿" else shown


def _bracket(text: str) -> str:
    text = text.strip()
    return text if _ATOM.fullmatch(text.replace(_NAME, "")) else f"({text})"


def _group(token: str, reader: TokenReader, depth: int) -> str:
    reader.stack.append(token)
    text = _argument(token, reader, depth)
    return "," if text == ", " else text  # as in 1{,}000


def _script(token: str, reader: TokenReader, depth: int) -> str:
    return _raised(token, _argument(token, reader, depth))


@lru_cache(maxsize=8192)
def _raised(token: str, text: str) -> str:
    text = text.replace(" ", "").replace(_NAME, "")
    small = _SCRIPTS[token]
    if all(character in small for character in text):
        return "".join(small[character] for character in text)
    return token + (text if len(text) == 1 else f"({text})") + _NAME


def _fraction(token: str, reader: TokenReader, depth: int) -> str:
    if token == r"\cfrac":
        reader.optional()
    top, bottom = _argument(token, reader, depth), _argument(token, reader, depth)
    if "binom" in token:
        return f"C({top}, {bottom})"
    alone = re.fullmatch("[a-zA-Z]{2,}", bottom)  # a/bc would read as (a/b)c
    text = f"{_bracket(top)}/{f'({bottom})' if alone else _bracket(bottom)}"
    following = reader.peek()
    if following in _RULES:
        is_factor = following not in _NO_FACTOR
    else:  # a bar may as well close, but brackets then do no harm
        first = _symbol(following or " ").lstrip(_NAME)[:1]
        is_factor = first.isalnum() or first in tuple("([{⟨⌊⌈|‖∑∏∫∂∇")
    return f"({text})" if is_factor else text


def _root(token: str, reader: TokenReader, depth: int) -> str:
    index = _raised("^", _line(TokenReader(reader.optional() or []), depth + 1))
    body = _argument(token, reader, depth)
    return f"{index}√{f'({body})' if len(body) > 1 and body.isalpha() else _bracket(body)}"


def _alphabet(token: str, reader: TokenReader, depth: int) -> str:
    text = _argument(token, reader, depth)
    return "".join((c.isalnum() and glyphs(f"{token} {c}")) or c for c in text)


def _accent(mark: str) -> "Rule":
    def rule(token: str, reader: TokenReader, depth: int) -> str:
        text = _argument(token, reader, depth)
        marked = "".join(c + mark if c.isalnum() else c for c in text)
        return unicodedata.normalize("NFC", marked)

    return rule


def _operator(token: str, reader: TokenReader, depth: int) -> str:
    reader.skip("*")
    return _NAME + _argument(token, reader, depth) + _NAME


def _text(token: str, reader: TokenReader, depth: int) -> str:
    if depth > MAX_DEPTH:
        raise too_deep()
    return "".join(
        " ".join(f"|{run.text}|".split())[1:-1]
        if isinstance(run, Run)
        else _line(TokenReader(run), depth)
        for run in runs(token, reader.argument(token))
    )


def _negation(token: str, reader: TokenReader, depth: int) -> str:
    return f" {unicodedata.normalize('NFC', _argument(token, reader, depth).strip() + '̸')} "


def _environment(token: str, reader: TokenReader, depth: int) -> str:
    name = reader.word(token)
    if token == r"\begin" and name.endswith("matrix*"):
        reader.optional()
    name = name.rstrip("*")
    if token == r"\begin" and name.endswith(("array", "at")) and name != "eqnarray":
        reader.argument(token)
    fences = _FENCES.get(name, "[]" if "matrix" in name else "  ")
    return fences[token == r"\end"]


def _delimiter(token: str, reader: TokenReader, depth: int) -> str:
    if reader.peek() == "{":
        reader.push(reader.argument(token))
    reader.skip(".")
    return ""


def _kern(token: str, reader: TokenReader, depth: int) -> str:
    read_length(token, reader)
    return " "


def _template(pattern: str, count: int) -> "Rule":
    def rule(token: str, reader: TokenReader, depth: int) -> str:
        reader.skip("*")
        reader.optional()
        return pattern.format(*(_argument(token, reader, depth) for _ in range(count)))

    return rule


def _new_row(token: str, reader: TokenReader, depth: int) -> str:
    if reader.stack[-1:] == ["["]:
        reader.optional()
    return "" if reader.peek() in ("", r"\end") else "; "


Rule = Callable[[str, TokenReader, int], str]
_FENCES = {"pmatrix": "()", "vmatrix": "||", "Vmatrix": "‖‖", "cases": "{}", "dcases": "{}"}
_NO_FACTOR = {r"\right", r"\end", r"\\", r"\text", r"\tag"}
_NAMED: dict[str, Rule] = {
    "frac dfrac tfrac cfrac binom dbinom tbinom": _fraction,
    "sqrt": _root,
    "mathbb Bbb mathcal mathscr mathfrak frak": _alphabet,
    "operatorname mathop": _operator,
    "not": _negation,
    "begin end": _environment,
    "left right middle": _delimiter,
    "kern mkern hskip mskip raise lower": _kern,
    "\\": _new_row,
    "color phantom hphantom vphantom tag": _template("", 1),
    "hspace mspace": _template(" ", 1),
    "char": lambda token, reader, depth: read_character(reader),
    "genfrac": _template("({4})/({5})", 6),
    "mathchoice": _template("{1}", 4),
    "prescript sideset": _template("{2}", 3),
    "rule": _template("", 2),
    "definecolor": _template("", 3),
    "unicode": lambda token, reader, depth: read_unicode(reader),
    "eqno": lambda token, reader, depth: " ",
    "textcolor colorbox enclose raisebox overset underset stackrel": _template("{1}", 2),
    "bbox boxed ensuremath smash mathclap mathllap mathrlap intertext": _template("{}", 1),
    "pmod": _template(" (mod {})", 1),
    "bra": _template("⟨{}|", 1),
    "ket": _template("|{}⟩", 1),
    "braket Braket": _template("⟨{}⟩", 1),
    "set Set": _template("{{{}}}", 1),
} | {names: _accent(chr(mark)) for names, mark in _ACCENTS.items()}
_RULES = {f"\\{name}": rule for names, rule in _NAMED.items() for name in names.split()}
_RULES |= {name: _template(f" {arrow} ", 1) for name, arrow in ARROWS.items()}
_RULES |= dict.fromkeys(SIZED_DELIMITERS, _delimiter)
_RULES |= {"{": _group, "^": _script, "_": _script} | dict.fromkeys(TEXT_COMMANDS, _text)
