"""The token pass: TeX as people write it, into the TeX that math-core reads.

What math-core can't set is built here as an island of MathML. A numbered placeholder holds its
place in the TeX, so that math-core still spaces it and attaches its scripts.
"""

import html
from collections.abc import Callable

from porism.model.patterns import lazy_regex
from porism.tex import native, tables
from porism.tex.arrows import ARROWS, long_arrow
from porism.tex.lengths import ems, read_length
from porism.tex.tokens import (
    MAX_DEPTH,
    SIZED_DELIMITERS,
    MathError,
    Style,
    TokenReader,
    Tokens,
    join,
    split,
    too_deep,
)
from porism.tex.words import SIZES, TEXT_COMMANDS, Run, read_character, read_unicode, runs

_MARK = "\ufdd0"  # a noncharacter, which no text holds
_PLACEHOLDER = lazy_regex(rf"<m(?:text|i)>{_MARK}(\d+)</m(?:text|i)>")
_SUBSCRIPT = lazy_regex("<msub><mi>x</mi>(.*)</msub>")
_COLOURED = lazy_regex(r'style="color:#([0-9A-F]{6});"')
_FORBIDDEN = lazy_regex(f"[\x00-\x1f\x7f{_MARK}]")
_ENCLOSURES = {"box": "p-boxed", "circle": "p-circled", "horizontalstrike": "p-struck"}
_HEX = lazy_regex(r"#?([0-9a-fA-F]{6})|#([0-9a-fA-F]{3})")


def translate(tokens: Tokens, display: bool) -> str:
    """The children of `<math>`, for tokens that hold no macros."""
    if forbidden := _FORBIDDEN.search("".join(tokens)):
        raise MathError(f"The formula holds the control character U+{ord(forbidden[0]):04X}.")
    return tables.formula(Translator(), tokens, display)


class Translator:
    def __init__(self) -> None:
        self.islands: list[str] = []
        self.colours: list[str] = []
        self.named_colours: dict[str, str] = {}
        self.tags: list[str] = []  # set, and waiting for the row that they belong to
        self.style: Style = "text"
        self.depth = 0

    def mathml(self, tokens: Tokens, style: Style | None = None) -> str:
        """Set `tokens` on their own, by default in the style of what surrounds them."""
        style = style or self.style
        tex = self.tex(tokens, style)
        if style == "script":  # no command gives a script's tight spacing and leaves the size
            script = _SUBSCRIPT.fullmatch(native.convert(f"x_{{{tex}}}", False))
            mathml = script[1] if script else native.convert(tex, False)
        else:
            mathml = native.convert(tex, style == "display")
        mathml = _COLOURED.sub(lambda match: self.colours[int(match[1], 16)], mathml)
        mathml = _PLACEHOLDER.sub(lambda match: self.islands[int(match[1])], mathml)
        if _MARK in mathml:
            raise MathError("An operator's name can hold only letters and symbols.")
        return mathml

    def tex(self, tokens: Tokens, style: Style | None = None) -> str:
        outer, self.style = self.style, style or self.style
        self.depth += 1
        if self.depth > MAX_DEPTH + 2:
            raise too_deep()
        if r"\\" in tokens and len(split(tokens, r"\\")) > 1:
            written = [tables.lines(self, tokens)]
        else:
            reader, written = TokenReader(tokens), []
            while reader.stack:
                token = reader.stack.pop()
                rule = _RULES.get(token)
                written.append(rule(self, token, reader) if rule else _symbol(token))
        self.style = outer
        self.depth -= 1
        return "".join(written)

    def island(self, mathml: str, command: str = r"\text") -> str:
        self.islands.append(mathml)
        return f"{command}{{{_MARK}{len(self.islands) - 1}}}"

    def text(self, tokens: Tokens, command: str = r"\text") -> str:
        parts = [
            _mtext(run) if isinstance(run, Run) else f"<mrow>{self.mathml(run, 'text')}</mrow>"
            for run in runs(command, tokens)
        ]
        return parts[0] if len(parts) == 1 else f"<mrow>{''.join(parts)}</mrow>"


def _symbol(token: str) -> str:
    if token == "}":
        raise MathError("A } has no opening {.")
    if token == "#":
        raise MathError("# stands only for a macro's argument.", r"For the sign, write \#.")
    if (len(token) == 1 and token.isascii()) or native.glyphs(token) is not None:
        return join([token])
    in_text = rf"\text{{{token}}}"  # math-core knows some symbols, such as \AA, only in text
    return in_text if native.glyphs(in_text) else join([token])


def _mtext(run: Run) -> str:
    styles = f' class="{" ".join("p-" + style for style in run.styles)}"' if run.styles else ""
    size = f' mathsize="{run.size}%"' if run.size != 100 else ""
    text = html.escape(run.text, quote=False).replace(" ", "\xa0")
    return f"<mtext{styles}{size}>{text}</mtext>"


def _group(t: Translator, token: str, reader: TokenReader) -> str:
    return f"{{{t.tex(reader.until('}'))}}}"


def _script(t: Translator, token: str, reader: TokenReader) -> str:
    return f"{token}{{{t.tex(reader.until('}'), 'script')}}}" if reader.skip("{") else token


def _arrow(t: Translator, token: str, reader: TokenReader) -> str:
    below = reader.optional() or []
    return rf"\mathrel{{{t.island(long_arrow(t, token, reader.argument(token), below))}}}"


def _text(t: Translator, token: str, reader: TokenReader) -> str:
    return t.island(t.text(reader.argument(token), token))


def _character(t: Translator, token: str, reader: TokenReader) -> str:
    return t.island(_mtext(Run(read_character(reader), (), 100)))


def _unicode(t: Translator, token: str, reader: TokenReader) -> str:
    return t.island(_mtext(Run(read_unicode(reader), (), 100)))


def _opening(t: Translator, token: str, reader: TokenReader) -> str:
    """In a row of its own, math-core seeks no closing bracket for it."""
    content = t.tex(reader.argument(token))
    return rf"{{\bra{{{content}}}}}" if token == r"\bra" else rf"\mathopen{{{{}}{content}}}"


def _delimiter(t: Translator, token: str, reader: TokenReader) -> str:
    angle = {"<": r"\langle ", r"\lt": r"\langle ", ">": r"\rangle ", r"\gt": r"\rangle "}
    if reader.peek() == "{":
        reader.push(reader.argument(token))
    if token in SIZED_DELIMITERS and reader.skip("."):  # nothing shows, but scripts go by its size
        return rf"{{\vphantom{{{{}}{token.rstrip('lrm')}|}}}}"
    return f"{token} {angle[reader.stack.pop()] if reader.peek() in angle else ''}"


def _brace(t: Translator, token: str, reader: TokenReader) -> str:
    body = t.tex(reader.argument(token))
    reader.skip(r"\limits")  # its label is always set as one
    return f"{token}{{{body}}}"


def _text_accent(t: Translator, token: str, reader: TokenReader) -> str:
    return t.island(t.text([token, "{", *reader.argument(token), "}"]))


def _plain_tag(t: Translator, token: str, reader: TokenReader) -> str:
    t.tags.append(f"<mrow>{t.mathml(reader.rest(), 'text')}</mrow>")
    return ""


def _tag(t: Translator, token: str, reader: TokenReader) -> str:
    bare = reader.skip("*")
    tokens = reader.argument(token)
    t.tags.append(t.text(tokens if bare else ["(", *tokens, ")"]))
    return ""


def _reference(t: Translator, token: str, reader: TokenReader) -> str:
    raise MathError(f"No equation here has the label {reader.word(token)}.")


def _operator_name(t: Translator, token: str, reader: TokenReader) -> str:
    command = token + "*" * reader.skip("*")
    name = reader.argument(token)
    if reader.peek() == r"\limits":
        command = token + "*"
    if all(letter.isalnum() for letter in name):
        return f"{command}{{{''.join(name)}}}"
    upright = [part for c in name for part in ([r"\text", c] if c in "-*" else [c])]
    body = t.mathml([r"\mathrm", "{", *upright, "}"])
    return t.island(f"<mrow>{body}</mrow>", command)


def _operator(t: Translator, token: str, reader: TokenReader) -> str:
    body = t.mathml(["{", *reader.argument(token), "}"])
    body = body.replace("<mo>", '<mo lspace="0" rspace="0">') if body.count("<m") == 1 else body
    return t.island(f"<mrow>{body}</mrow>", r"\operatorname*")


def _define_colour(t: Translator, token: str, reader: TokenReader) -> str:
    name, model = reader.word(token), reader.argument(token)
    reader.push(["[", *model, "]"])
    t.named_colours[name] = _colour_value(t, token, reader)
    return ""


def _colour_value(t: Translator, token: str, reader: TokenReader) -> str:
    model, name = reader.optional(), reader.word(token)
    if name in t.named_colours:
        return t.named_colours[name]
    if not model and (digits := _HEX.fullmatch(name)):
        return "#" + (digits[1] or digits[2])
    try:  # math-core knows xcolor's names and models
        option = f"[{''.join(model)}]" if model else ""
        known = _COLOURED.search(native.convert(rf"\color{option}{{{name}}}x", False))
    except MathError:
        known = None
    if known:
        return "#" + known[1]
    if model or not (name.isascii() and name.isalpha()):
        raise MathError(f"Unknown colour {name}.", "Use a name such as red, or #rrggbb.")
    return name  # CSS has more names


def _colour(t: Translator, token: str, reader: TokenReader) -> str:
    t.colours.append(f'class="p-ink" style="--ink:{_colour_value(t, token, reader)}"')
    switch = rf"\color[HTML]{{{len(t.colours) - 1:06X}}}"
    return switch if token == r"\color" else f"{{{switch}{t.tex(reader.argument(token))}}}"


def _colour_box(t: Translator, token: str, reader: TokenReader) -> str:
    frame = f"border-color:{_colour_value(t, token, reader)};" if token == r"\fcolorbox" else ""
    style = f"{frame}--ink:{_colour_value(t, token, reader)}"
    return t.island(f'<mrow class="p-fill" style="{style}">{t.text(reader.argument(token))}</mrow>')


def _wrapper(opening: str) -> "Rule":
    return lambda t, token, reader: t.island(f"{opening}{t.mathml(reader.argument(token))}</mrow>")


def _highlight(t: Translator, token: str, reader: TokenReader) -> str:
    """MathJax's box. Its settings are CSS, which a formula never carries."""
    reader.optional()
    return _RULES[r"\boxed"](t, token, reader)


def _enclose(t: Translator, token: str, reader: TokenReader) -> str:
    notation = reader.word(token)
    if notation not in _ENCLOSURES:
        raise MathError(f"Unknown enclosure {notation}.", f"Use {', '.join(_ENCLOSURES)}.")
    reader.optional()
    return _wrapper(f'<mrow class="{_ENCLOSURES[notation]}">')(t, token, reader)


def _lap(t: Translator, token: str, reader: TokenReader) -> str:
    body = f"<mrow>{t.mathml(reader.argument(token))}</mrow>"
    return t.island(f'<mpadded width="0"><mrow class="p-{token[-4:]}">{body}</mrow></mpadded>')


def _smash(t: Translator, token: str, reader: TokenReader) -> str:
    side = "".join(reader.optional() or "tb")
    sizes = ' height="0"' * ("t" in side) + ' depth="0"' * ("b" in side)
    body = t.mathml(reader.argument(token))
    return t.island(f'<mpadded{sizes}><mrow class="p-smash">{body}</mrow></mpadded>')


def _lifted(mathml: str, lift: float) -> str:
    """The box itself stays where it was, so a margin makes room for what has left it."""
    room = f"margin-{'top' if lift > 0 else 'bottom'}:{abs(lift)}em"
    return f'<mpadded voffset="{lift}em" style="{room}">{mathml}</mpadded>'


def _raise(t: Translator, token: str, reader: TokenReader) -> str:
    lift = ems(reader.word(token))
    return t.island(_lifted(t.text(reader.argument(token)), lift))


def _shift(t: Translator, token: str, reader: TokenReader) -> str:
    lift = read_length(token, reader) * (1 if token == r"\raise" else -1)
    box = [reader.stack.pop()] if reader.peek() in TEXT_COMMANDS else []
    body = t.mathml([*box, "{", *reader.argument(token), "}"])
    return t.island(_lifted(body, lift))


def _rule(t: Translator, token: str, reader: TokenReader) -> str:
    lift = ems("".join(reader.optional() or "0pt"))
    width, height = ems(reader.word(token)), ems(reader.word(token))
    bar = f'<mspace class="p-rule" width="{width}em" height="{height}em"/>'
    return t.island(_lifted(bar, lift))


def _space(t: Translator, token: str, reader: TokenReader) -> str:
    reader.skip("*")
    return rf"\hspace{{{read_length(token, reader)}em}}"


def _size(t: Translator, token: str, reader: TokenReader) -> str:
    sized: Tokens = []
    depth = 0
    while reader.stack and (depth or reader.stack[-1] not in (r"\right", r"\middle")):
        sized.append(reader.stack.pop())
        depth += (sized[-1] == r"\left") - (sized[-1] == r"\right")
    return t.island(f'<mrow mathsize="{SIZES[token]}%">{t.mathml(sized)}</mrow>')


def _circled(t: Translator, token: str, reader: TokenReader) -> str:
    return t.island(f'<mrow class="p-circled">{t.text(reader.argument(token))}</mrow>')


def _above(t: Translator, token: str, reader: TokenReader) -> str:
    return r"\over " if read_length(token, reader) else r"\atop "


Rule = Callable[[Translator, str, TokenReader], str]
_NAMED: dict[str, Rule] = {
    "begin": tables.environment,
    "tag": _tag,
    "eqref ref": _reference,
    "mathopen bra": _opening,
    "char": _character,
    "operatorname": _operator_name,  # math-core does not escape a < in a name
    "mathop": _operator,
    "color textcolor": _colour,
    "colorbox fcolorbox": _colour_box,
    "sout": _wrapper('<mrow class="p-struck">'),
    "boxed": _wrapper('<mrow class="p-boxed">'),
    "reflectbox mathreflectbox": _wrapper('<mrow class="p-mirror">'),
    "mathllap mathrlap mathclap": _lap,
    "smash": _smash,
    "raisebox": _raise,
    "raise lower": _shift,
    "eqno": _plain_tag,
    "unicode": _unicode,
    "definecolor": _define_colour,
    "bbox": _highlight,
    "enclose": _enclose,
    "rule": _rule,
    "hspace mspace kern mkern hskip mskip": _space,
    "textcircled": _circled,
    "above": _above,
    "ensuremath": lambda t, token, reader: t.tex(reader.argument(token)),
}
_RULES = {f"\\{name}": rule for names, rule in _NAMED.items() for name in names.split()}
_RULES |= dict.fromkeys(TEXT_COMMANDS, _text) | dict.fromkeys(SIZES, _size)
_RULES |= dict.fromkeys(ARROWS, _arrow)
# With none of these, math-core either sets a formula rightly or refuses it.
HANDLED = frozenset({*_RULES, r"\\", "%", _MARK, *map(chr, range(32))})
_RULES |= dict.fromkeys([r"\left", r"\middle", r"\right", *SIZED_DELIMITERS], _delimiter)
_RULES |= dict.fromkeys([r"\underbrace", r"\overbrace"], _brace)
_RULES |= dict.fromkeys([r"\v", r"\u", r"\r", r"\c"], _text_accent)
_RULES |= {"{": _group, "^": _script, "_": _script}
