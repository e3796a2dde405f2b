"""The Jinja templates in templates/. They escape all that is not marked as markup."""

import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from jinja2.runtime import Context
from markupsafe import Markup

from porism.model.language import Language
from porism.output.html.compiled import keep_compiled
from porism.output.html.content import ASSETS, ROOT
from porism.output.html.labels import html_labels

_FIXED_LABEL = re.compile(r'\{\{ say\("([^"\\]*)"\) \}\}')


class _Loader(FileSystemLoader):
    """Drops the indentation and fills in fixed labels, or thousands of pages would pay for them."""

    def __init__(self, language: Language) -> None:
        super().__init__(Path(__file__).with_name("templates"))
        self._say = html_labels(language).say

    def get_source(
        self, environment: Environment, template: str
    ) -> tuple[str, str, Callable[[], bool]]:
        source, file, is_current = super().get_source(environment, template)
        source = re.sub(r"(?<=>)\n\s*(?=<|\{[%#])|(?<=[%#]\})\n\s*|\n\s*(?=\{%)", "", source)
        source = re.sub(r"\n\s*", " ", source).strip()
        return _FIXED_LABEL.sub(self._constant, source), file, is_current

    def _constant(self, label: re.Match[str]) -> str:
        """As a string literal, so that an author's label is never read as a template."""
        return f"{{{{ {str(self._say(label[1]))!a} | safe }}}}"


class _Context(Context):
    """No function of ours takes Jinja's context, and asking each one costs more than the call.

    Jinja documents `context_class`, but not the `_loop_vars` that it adds to a call in a loop.
    """

    def call(
        self, function: Callable[..., Any], /, *arguments: Any, _loop_vars: Any = None, **named: Any
    ) -> Any:
        return function(*arguments, **named)


@lru_cache(maxsize=4)
def _globals(language: Language) -> dict[str, Any]:
    labels = html_labels(language)
    return {
        "ROOT": ROOT,
        "ASSETS": ASSETS,
        "language": language,
        "say": labels.say,
        "say_why": labels.say_why,
        "say_count": labels.say_count,
    }


@lru_cache(maxsize=4)
def _environment(language: Language) -> Environment:
    environment = Environment(
        loader=_Loader(language),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
    )
    environment.context_class = _Context
    environment.globals.clear()  # none is used, and each would be listed for every small template
    environment.extend(language=language.code)  # so that each has compiled templates of its own
    keep_compiled(environment)
    return environment


@lru_cache(maxsize=200)
def _template(name: str, language: Language) -> Template:
    return _environment(language).get_template(f"{name}.html")


def render(template: str, language: Language, /, **values: Any) -> Markup:
    return Markup(render_page(template, language, **values))


def render_page(template: str, language: Language, /, **values: Any) -> str:
    """For a page, or a large part of one. Making it `Markup` would copy it, as would showing it."""
    # Jinja's low-level calls: `render` takes longer over its context than over a small template.
    compiled = _template(template, language)
    context = compiled.new_context(_globals(language) | values, shared=True)
    return "".join(compiled.root_render_func(context))
