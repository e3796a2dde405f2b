"""dvisvgm's SVG, rebuilt from an allow-list.

A figure can put any markup in its SVG with `\\special`, and a reader can open the file by itself.
Only shapes, paint and references within the file are copied.
"""

import re
from xml.etree import ElementTree

from porism.model.patterns import lazy_regex
from porism.tex.confinement import Failure

_SCALE = 1.6  # pixels for a point, so that TeX's 10-point labels match 16-pixel text
_MAX_DEPTH = 200
_ELEMENTS = lazy_regex(
    "g|defs|use|symbol|path|rect|circle|ellipse|line|polyline|polygon|clipPath|mask|pattern"
    "|linearGradient|radialGradient|stop"
)
_ATTRIBUTES = lazy_regex(
    "id|d|points|[crf]?[xy]|[xy][12]|r|width|height|viewBox|transform|opacity|offset|overflow|mask"
    "|fill(?:-opacity|-rule)?|stroke(?:-(?:width|opacity|line(?:cap|join)|miterlimit|dash[a-z]+))?"
    "|clip-(?:path|rule)|stop-(?:color|opacity)|(?:gradient|pattern)(?:Units|Transform)"
)
_VALUE = lazy_regex(
    r"(?:[\w\s.,#%+-]++(?!\()|[\s,]|url\(#[\w.-]+\)"
    r"|(?:matrix|translate|scale|rotate|skew[XY]|rgb)\([\d\s.,%e+-]*\))*+",
    re.A,
)
_DECLARATION = lazy_regex(r"(?<![\w-])([\w-]+)\s*:([^;]*)")
_GLYPH, _GLYPH_USE = re.compile(r' id="(g\d+-\d+)"'), re.compile(r' href="#(g\d+-\d+)"')
_FONT = lazy_regex(r"(?<=['#]g)\d+(?=-\d+')")
_PAGE = lazy_regex(r" id='page\d+'")
_OWN_ID = lazy_regex(r"#[\w.-]+", re.A)


def clean(svg: str) -> str:
    try:
        root = ElementTree.fromstring(_renumbered(svg))
        box = [float(number) for number in root.get("viewBox", "").split()]
        width, height = (round(length * _SCALE) for length in box[2:])
    except (ElementTree.ParseError, ValueError, OverflowError):
        raise Failure("dvisvgm made no readable SVG.") from None
    body = _children(root, 0)
    if not set(_GLYPH_USE.findall(body)) <= set(_GLYPH.findall(body)):
        raise Failure("A label needs a font whose outlines are not installed, such as cm-super's.")
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{" ".join(map(str, box))}">{body}</svg>\n'
    )


def _renumbered(svg: str) -> str:
    """dvisvgm numbers pages and fonts through a whole file, which may hold other figures."""
    definitions, _, body = svg.rpartition("</defs>")
    fonts = dict.fromkeys([*_FONT.findall(body), *sorted(_FONT.findall(definitions))])
    numbers = {font: str(number) for number, font in enumerate(fonts)}
    return _PAGE.sub("", _FONT.sub(lambda font: numbers[font[0]], svg))


def _children(parent: ElementTree.Element, depth: int) -> str:
    if depth > _MAX_DEPTH:
        raise Failure(f"The figure's scopes are nested more than {_MAX_DEPTH} deep.")
    written = [_element(child, depth) for child in parent]
    # dvisvgm lists glyphs in an order that changes from run to run.
    return "".join(sorted(written) if _local(parent.tag) == "defs" else written)


def _element(element: ElementTree.Element, depth: int) -> str:
    name = _local(element.tag)
    if not _ELEMENTS.fullmatch(name):
        return ""
    given = {_local(key): value for key, value in element.items()}
    given |= _DECLARATION.findall(given.get("style", ""))  # pgf paints shadings this way
    kept = {
        key: " ".join(value.split())
        for key, value in given.items()
        if (_OWN_ID.fullmatch(value) if key == "href" else _allowed(key, value))
    }
    attributes = "".join(f' {key}="{value}"' for key, value in kept.items())
    inner = _children(element, depth + 1)
    if name == "g" and not (inner and attributes):
        return inner
    return f"<{name}{attributes}>{inner}</{name}>" if inner else f"<{name}{attributes}/>"


def _allowed(key: str, value: str) -> bool:
    return bool(_ATTRIBUTES.fullmatch(key) and _VALUE.fullmatch(value))


def _local(name: str) -> str:
    return name.rpartition("}")[2]
