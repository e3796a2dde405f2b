"""Formulas as HTML. One with a fault still shows, as its source."""

from html import escape

from markupsafe import Markup

from porism.model.nodes import Math
from porism.tex import MathError, Typesetter


def math_html(math: Math, marked: str = "") -> str:
    if not math.mathml:
        return _as_source(math.numbered or math.tex, math.error)
    mathml = marked or math.mathml
    return f'<span class="p-display">{mathml}</span>' if math.display else mathml


def tex_html(tex: str, typesetter: Typesetter) -> Markup:
    try:
        return Markup(typesetter.mathml(tex))
    except MathError as error:
        return Markup(_as_source(tex, error.message))


def _as_source(tex: str, problem: str) -> str:
    return f'<code class="p-bad" title="{escape(problem)}">{escape(tex)}</code>'
