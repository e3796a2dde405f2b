"""Shortens the theme's frame. It is done once for many pages, and changes nothing that shows."""

import re

_VERBATIM = re.compile(r"(<(pre|script|style|textarea)\b.*?</\2>|<!--.*?-->)", re.S)
_INDENTATION = re.compile(r"\s*\n\s*", re.A)
_BLOCK = r"</?(?:html|head|meta|link|body|header|main|footer|nav|div|ul|ol|li)\b[^<>]*>"
# A browser drops the space at either end of a block, even inside inline elements.
_BLOCK_START = re.compile(rf"{_BLOCK}(?:\n|<(?:a|span|label)\b[^<>]*>)+")
_BLOCK_END = re.compile(rf"(?:\n|</(?:a|span|label)>)+(?={_BLOCK})")
# Programs that are not browsers read these tags and look for ids, and some need the quotes.
_TAG = re.compile(r"""<(?!html|meta|link)[a-z]+(?:\s+[\w-]+(?:="[^"]*")?)*\s*>""")
_ATTRIBUTE = re.compile(r"""\s+([\w-]+)(?:="([^"]*)")?""")
_WORD = re.compile(r"[\w-]+", re.A)


def minified(html: str, slot: str) -> str:
    """A value that holds `slot` will be replaced, so it keeps its quotes."""

    def attribute(found: re.Match[str]) -> str:
        name, value = found[1], found[2]
        if name != "id" and value and _WORD.fullmatch(value) and slot not in value:
            return f" {name}={value}"
        return f" {found[0].lstrip()}"

    def shortened(text: str) -> str:
        text = _INDENTATION.sub("\n", text)
        text = _TAG.sub(lambda tag: _ATTRIBUTE.sub(attribute, tag[0]), text)
        for edge in (_BLOCK_START, _BLOCK_END):
            text = edge.sub(lambda found: re.sub(r"\n(?![^<>]*>)", "", found[0]), text)
        return text

    parts = _VERBATIM.split(html)
    parts[::3] = map(shortened, parts[::3])
    del parts[2::3]
    return "".join(parts)
