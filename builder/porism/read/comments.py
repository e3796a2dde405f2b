"""Comments: `<!-- … -->` and `%% … %%` in text, and `%` in TeX. They are for the author alone."""

import re

_COMMENT = re.compile(r"<!--(?:[^<-]++|<(?!!--)|-(?!->))*+-->|%%(?:[^%]++|%(?!%))*+%%")
_SPACE = re.compile(r"[ \t]*")
_OUTER_BLOCKS = re.compile(r"(?s).+?(?:\n\n(?=\S)|\Z)")
_INDENTED = re.compile(r"(?:\A\n*|\n\n)(?: {4}|\t)")
# What is indented under one of these is its text, or is meant as that.
_HOLDER = re.compile(r"(?m)^ {0,3}(?:[-*+:]\s|\**\d+[.)]|\**\[|!!!|\?\?\?|===|<)")
_FENCE = (
    r"(?m)^(?P<opener>(?:[ \t>]|[-*+] |\d+[.)] )*+(?P<marks>`{3,}+|~{3,}+)(?P<info>[^`\n]*)\n)"
    r"(?P<inside>(?:.*\n)*?)(?P<closer>[ \t>]*(?P=marks)[`~]*[ \t]*$|.*\Z)"
)
_IN_TEX = re.compile(
    r"\\(?:url|href)\s*\{[^{}]*\}|\\verb\*?([^a-zA-Z]).*?\1|\\.|(?P<comment>[ \t]*%.*)"
)


def comment_end(text: str, start: int, stop: int) -> int | None:
    """Of the comment that opens at `start`, if it is closed."""
    found = _COMMENT.match(text, start, stop)
    return found.end() if found else None


def with_gap(text: str, start: int, end: int, floor: int) -> tuple[int, int]:
    """A comment with the white space that only it called for, none of it before `floor`."""
    space = _SPACE.match(text, end)
    after = space.end() if space else end
    before = text[floor:start].rstrip(" \t>")
    opens_line = before.endswith("\n") or (not before and text[floor - 1 : floor] in "\n")
    ends_line = text[after : after + 1] in "\n"
    if opens_line and ends_line:  # with the line break above it, so it splits no list or table
        return floor + max(0, len(before) - 1), after
    if opens_line:
        return start, after
    if ends_line or text[end] in ".,;:!?)":
        return floor + len(text[floor:start].rstrip(" \t")), after
    return start, end


def without_comments(text: str) -> str:
    """For a short text with no markup."""
    return _COMMENT.sub("", text)


def has_comment(text: str) -> bool:
    return any(found[0].strip("<!->% \n") for found in _COMMENT.finditer(text))


def indented_code(text: str, start: int) -> list[tuple[int, int]]:
    """The spans that are surely code, as far as can be told before Markdown is parsed."""
    spans = []
    for block in _OUTER_BLOCKS.finditer(text, start):
        if (code := _INDENTED.search(block[0])) and not _HOLDER.search(block[0], 0, code.start()):
            spans.append((block.start() + code.start(), block.end()))
    return spans


def without_math_comments(text: str) -> str:
    """For a page of the host, which shows its `math` fences itself, as code or as formulas."""

    def replacement(fence: re.Match[str]) -> str:
        if not re.fullmatch(r"(?i)[ \t{.]*math\b.*", fence["info"]):
            return fence[0]
        tex = re.sub(r"(?s)<!--.*?-->", "", without_tex_comments(fence["inside"]))
        return f"{fence['opener']}{tex}{fence['closer']}"

    return re.sub(_FENCE, replacement, text) if "math" in text.lower() else text


def tex_comments(tex: str) -> list[str]:
    return [found["comment"] for found in _IN_TEX.finditer(tex) if found["comment"]]


def without_tex_comments(tex: str) -> str:
    """A bare % stays where it hides a line break from TeX."""

    def replacement(found: re.Match[str]) -> str:
        if not found["comment"]:
            return found[0]
        before = tex[found.start() - 1 : found.start()]
        hides_break = found.end() < len(tex) and (before in "\n" or found[0][0] == "%")
        return "%" if hides_break else ""

    return _IN_TEX.sub(replacement, tex) if "%" in tex else tex
