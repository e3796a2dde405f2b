"""Formulas as HTML. One with a fault still shows, as its source."""

import re
from functools import lru_cache
from html import escape

from markupsafe import Markup

from porism.model.nodes import Math
from porism.tex import MathError, Typesetter

# An operator's attribute, in a tag: in text, the next angle bracket is one that opens.
_QUOTED = re.compile(r'( (?:stretchy|[lr]space|form|m..size)=)"([\w.]+)"(?=[ >])(?=[^<>]*>)')


@lru_cache(maxsize=20_000)
def brief(mathml: str) -> str:
    """The typesetter writes XML. HTML needs no quotes round the commonest attributes."""
    return "".join(_QUOTED.split(mathml))


def math_html(math: Math, marked: str = "") -> str:
    if not math.mathml:
        return _as_source(math.numbered or math.tex, math.error)
    mathml = brief(marked or math.mathml)
    return f'<span class="p-display">{mathml}</span>' if math.display else mathml


def tex_html(tex: str, typesetter: Typesetter) -> Markup:
    try:
        return Markup(brief(typesetter.mathml(tex)))
    except MathError as error:
        return Markup(_as_source(tex, error.message))


def _as_source(tex: str, problem: str) -> str:
    return f'<code class="p-bad" title="{escape(problem)}">{escape(tex)}</code>'
