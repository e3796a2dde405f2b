"""A BibTeX file, as the works that `[@key]` cites."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import Any

from msgspec import field

from porism.faults import Fault
from porism.model.nodes import Prose, Value
from porism.read.spans import read_phrase
from porism.read.urls import scheme_of
from porism.tex import Typesetter

_MARKUP = re.compile(r"[\\{}$~`]|--|''")


class Work(Value, frozen=True):
    label: str  # "Ho et al. 2020"
    entry: Prose
    url: str


class Entry(Value, frozen=True):
    """As typed, in LaTeX. Reading that is slow, and most of a shared file is never cited."""

    fields: dict[str, str]
    people: tuple[tuple[str, str], ...]  # given names and surname
    url: str


class Bibliography(Value, frozen=True):
    entries: dict[str, Entry] = field(default_factory=dict)
    faults: tuple[Fault, ...] = ()

    def work(self, key: str, typesetter: Typesetter) -> Work | None:
        return _work(key, self.entries[key], typesetter) if key in self.entries else None


def parse_bibliography(text: str, file: str) -> Bibliography:
    from pybtex import errors
    from pybtex.database import parse_string

    with errors.capture() as problems:
        entries = parse_string(text, "bibtex").entries
    faults = [
        Fault(file, getattr(problem, "lineno", None) or 1, "bad-value", str(problem), "", "warning")
        for problem in problems
        if not str(problem).startswith("repeated")  # merged files repeat entries; the first stands
    ]
    return Bibliography({key: _entry(entry) for key, entry in entries.items()}, tuple(faults))


def _entry(entry: Any) -> Entry:
    people = [
        (" ".join(p.first_names + p.middle_names), " ".join(p.prelast_names + p.last_names))
        for p in entry.persons.get("author") or entry.persons.get("editor") or []
    ]
    fields = {name.lower(): value for name, value in entry.fields.items()}
    return Entry(fields, tuple(people), _url(fields))


def _text(latex: str) -> str:
    latex = re.sub(r"(?<!\\)([%&])", r"\\\1", latex)
    if _MARKUP.search(latex):
        with suppress(Exception):  # it fails in many ways on a macro with too few arguments
            latex = _converter()(latex)
    return " ".join(latex.split())


@cache
def _converter() -> Callable[[str], str]:
    """Left to itself, pylatexenc builds its tables of macros anew for each text."""
    from pylatexenc.latex2text import LatexNodes2Text
    from pylatexenc.latexwalker import get_default_latex_context_db

    convert = LatexNodes2Text(math_mode="verbatim").latex_to_text
    return partial(convert, latex_context=get_default_latex_context_db())


def _work(key: str, entry: Entry, typesetter: Typesetter) -> Work:
    def first(*names: str) -> str:
        return next((_text(entry.fields[name]) for name in names if name in entry.fields), "")

    given = [_text(name) for name, _ in entry.people]
    surnames = [_text(name) for _, name in entry.people]
    names = ", ".join(f"{a} {b}".strip() for a, b in zip(given, surnames, strict=True))
    many = len(surnames) > 2 or "others" in surnames
    who = f"{surnames[0]} et al." if many else " and ".join(surnames)
    year = first("year", "date")[:4]
    venue = first("journal", "journaltitle", "booktitle", "publisher", "school", "howpublished")
    volume, pages = first("volume"), first("pages")
    venue = " ".join(filter(None, (venue, volume))) + (f", {pages}" if pages else "")
    parts = [names.replace(", others", " et al."), first("title") or key, venue]
    line = ", ".join(filter(None, parts)) + (f" ({year})" if year else "")
    label = f"{who} {year}".strip() if who else key
    return Work(label, read_phrase(line, 1, "", typesetter, []), entry.url)


def _url(fields: dict[str, str]) -> str:
    url, doi, eprint = (
        re.sub(r"[\\{}\s]", "", fields.get(k, "")) for k in ("url", "doi", "eprint")
    )
    if scheme_of(url) in ("http", "https"):
        return url
    if doi:
        return "https://doi.org/" + re.sub(r"^https?://[^/]*/", "", doi)
    is_arxiv = re.fullmatch(r"(\d{4}\.\d{4,5}|[a-z-]+/\d{7})(v\d+)?", eprint)
    return f"https://arxiv.org/abs/{eprint}" if is_arxiv else ""
