"""A BibTeX file, as the works that `[@key]` cites."""

import re
from typing import Any

from msgspec import field

from porism.faults import Fault
from porism.model.nodes import Prose, Value
from porism.syntax.spans import read_phrase
from porism.syntax.urls import scheme_of
from porism.tex import Typesetter


class Work(Value, frozen=True):
    label: str  # "Ho et al. 2020"
    entry: Prose
    url: str


class Bibliography(Value, frozen=True):
    works: dict[str, Work] = field(default_factory=dict)
    faults: tuple[Fault, ...] = ()


def parse_bibliography(text: str, file: str, typesetter: Typesetter) -> Bibliography:
    from pybtex import errors
    from pybtex.database import parse_string

    with errors.capture() as problems:
        entries = parse_string(text, "bibtex").entries
    faults = [
        Fault(file, getattr(problem, "lineno", None) or 1, "bad-value", str(problem), "", "warning")
        for problem in problems
        if not str(problem).startswith("repeated")  # merged files repeat entries; the first stands
    ]
    works = {key: _work(key, entry, typesetter) for key, entry in entries.items()}
    return Bibliography(works, tuple(faults))


def _work(key: str, entry: Any, typesetter: Typesetter) -> Work:
    from pylatexenc.latex2text import LatexNodes2Text

    def text(latex: str) -> str:
        latex = re.sub(r"(?<!\\)([%&])", r"\\\1", latex)
        try:
            return " ".join(LatexNodes2Text(math_mode="verbatim").latex_to_text(latex).split())
        except Exception:  # it fails in many ways on a macro with too few arguments
            return " ".join(latex.split())

    def first(*names: str) -> str:
        return next((text(entry.fields[name]) for name in names if name in entry.fields), "")

    people = entry.persons.get("author") or entry.persons.get("editor") or []
    surnames = [text(" ".join(p.prelast_names + p.last_names)) for p in people]
    given = [text(" ".join(p.first_names + p.middle_names)) for p in people]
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
    return Work(label, read_phrase(line, 1, "", typesetter, []), _url(entry.fields))


def _url(fields: Any) -> str:
    url, doi, eprint = (
        re.sub(r"[\\{}\s]", "", fields.get(k, "")) for k in ("url", "doi", "eprint")
    )
    if scheme_of(url) in ("http", "https"):
        return url
    if doi:
        return "https://doi.org/" + re.sub(r"^https?://[^/]*/", "", doi)
    is_arxiv = re.fullmatch(r"(\d{4}\.\d{4,5}|[a-z-]+/\d{7})(v\d+)?", eprint)
    return f"https://arxiv.org/abs/{eprint}" if is_arxiv else ""
