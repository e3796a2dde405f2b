"""A BibTeX or BibLaTeX file, as the works that `[@key]` cites.

pybtex reads the file. Its styles refuse an entry that lacks a field and know nothing of BibLaTeX,
so the one line that a work needs is put together here.
"""

import calendar
import re
from typing import Any
from urllib.parse import quote

from msgspec import field

from porism.faults import Fault
from porism.model.language import ENGLISH, Language
from porism.model.nodes import Prose, Value
from porism.model.patterns import lazy_regex
from porism.read.bibtex_text import address_of, text_of
from porism.read.spans import read_phrase
from porism.read.urls import scheme_of
from porism.tex import Typesetter

_ARXIV = r"(\d{4}\.\d{4,5}(?:v\d+)?|[a-z-]+(?:\.[A-Z]{2})?/\d{7}(?:v\d+)?)"
_SUFFIX = lazy_regex(r",?\s+([JS]r\.?|II|III|IV)(?=\s*(?:,|$))")
_ALTERNATIVES = ("year", "date"), ("url", "doi", "eprint")  # an entry's own shuts the others out
_VENUES = "journal", "journaltitle", "booktitle"
_ISSUERS = "publisher", "school", "institution", "organization", "howpublished"


class Work(Value, frozen=True):
    label: str  # "Ho et al. 2020"
    entry: Prose
    url: str


class Name(Value, frozen=True):
    given: str
    family: str
    suffix: str


class Entry(Value, frozen=True):
    """As typed, in LaTeX. Reading that is slow, and most of a shared file is never cited."""

    fields: dict[str, str]
    people: tuple[Name, ...]
    url: str


class Bibliography(Value, frozen=True):
    entries: dict[str, Entry] = field(default_factory=dict)
    faults: tuple[Fault, ...] = ()

    def work(self, key: str, typesetter: Typesetter, language: Language = ENGLISH) -> Work | None:
        return _work(key, self.entries[key], typesetter, language) if key in self.entries else None


def parse_bibliography(text: str, file: str) -> Bibliography:
    from pybtex import errors
    from pybtex.database.input.bibtex import Parser

    months = {m[:n]: m for m in calendar.month_name[1:] for n in (3, 4, None)}  # as `month = sept`
    with errors.capture() as problems:
        found = Parser(macros=months, person_fields=()).parse_string(text).entries
        entries = {key: _entry(_fields(entry, found)) for key, entry in found.items()}
    faults = [
        Fault(file, getattr(problem, "lineno", None) or 1, "bad-value", str(problem), "", "warning")
        for problem in problems
        if not str(problem).startswith("repeated")  # merged files repeat entries; the first stands
    ]
    return Bibliography(entries, tuple(faults))


def _fields(entry: Any, entries: Any, depth: int = 0) -> dict[str, str]:
    """With those that it takes from the volume that `crossref` names, or from `xdata`."""
    fields = {name.lower(): value for name, value in entry.fields.items() if value.strip()}
    parents = [fields.get("crossref", ""), *fields.get("xdata", "").split(",")[:5]]
    for key in (key.strip() for key in parents if depth < 3 and key.strip() in entries):
        inherited = _fields(entries[key], entries, depth + 1)
        if (title := inherited.pop("title", "")) and entries[key] is not entry:
            inherited.setdefault("booktitle", title)
        own_kinds = [kind for kind in _ALTERNATIVES if not fields.keys().isdisjoint(kind)]
        unwanted = {"subtitle", *(name for kind in own_kinds for name in kind)}
        fields = {k: v for k, v in inherited.items() if k not in unwanted} | fields
    return fields


def _entry(fields: dict[str, str]) -> Entry:
    from pybtex.bibtex.utils import split_name_list

    names = split_name_list(fields.get("author") or fields.get("editor") or "")
    return Entry(fields, tuple(_name(name) for name in names if name), _url(fields))


def _name(typed: str) -> Name:
    from pybtex.database import Person

    if re.search(r"(^|,)\s*family\s*=", typed):  # BibLaTeX's extended form
        pairs = re.findall(r'([\w-]+)\s*=\s*((?:\{[^{}]*\}|[^,"])*)', typed)
        parts = {key: value.strip() for key, value in pairs}
        family = f"{parts.get('prefix', '')} {parts.get('family', '')}".strip()
        return Name(parts.get("given", ""), family, parts.get("suffix", ""))
    # BibTeX wants "Jr." between two commas, and exports put it anywhere.
    suffix = found[1] if (found := _SUFFIX.search(typed)) else ""
    person = Person(_SUFFIX.sub("", typed, count=1))
    given = person.first_names + person.middle_names
    family = " ".join(person.prelast_names + person.last_names)
    return Name(" ".join(given), family, suffix or " ".join(person.lineage_names))


def _work(key: str, entry: Entry, typesetter: Typesetter, language: Language) -> Work:
    fields = entry.fields
    people = [person for person in entry.people if person.family != "others"]
    has_others = len(people) < len(entry.people)
    names = ", ".join(text_of(f"{p.given} {p.family} {p.suffix}") for p in people)
    if names:
        names += " et al." * has_others
        if "author" not in fields:
            names = language.say_count(
                "{names} (ed.)", "{names} (eds.)", len(entry.people), names=names
            )
    surnames = [text_of(person.family) for person in people]
    is_many = len(surnames) > 2 or (surnames and has_others)
    who = f"{surnames[0]} et al." if is_many else "".join(surnames)
    if len(surnames) == 2 and not is_many:
        who = language.say("{author} and {coauthor}", author=surnames[0], coauthor=surnames[1])
    date = _first(fields, "year", "date", "pubstate")
    year = found[0] if (found := re.search(r"\d{4}", date)) else date
    title = ": ".join(filter(None, (_first(fields, "title") or key, _first(fields, "subtitle"))))
    line = ", ".join(filter(None, [names, title, *_place(fields, language)])) + (
        f" ({year})" if year else ""
    )
    label = f"{who} {year}".strip() if who else key
    return Work(label, read_phrase(line, 1, "", typesetter, []), entry.url)


def _first(fields: dict[str, str], *names: str) -> str:
    return next((text_of(fields[name]) for name in names if name in fields), "")


def _place(fields: dict[str, str], language: Language) -> list[str]:
    """Where it appeared."""
    venue, issuer = _first(fields, *_VENUES), _first(fields, *_ISSUERS)
    volume, pages = _first(fields, "volume"), _first(fields, "pages")
    arxiv = _arxiv(fields)
    if arxiv and re.match(r"arxiv|corr$|$", venue or issuer, re.I):
        return [f"arXiv:{arxiv}"]
    if venue:
        return [f"{venue} {volume}".strip(), pages]
    series = f"{_first(fields, 'series') or language.say('vol.')} {volume}" if volume else ""
    return [series, issuer or _first(fields, "note")]


def _arxiv(fields: dict[str, str]) -> str:
    archive = fields.get("archiveprefix") or fields.get("eprinttype") or "arxiv"
    if "arxiv" in archive.lower() and (bare := re.match(_ARXIV, fields.get("eprint", ""))):
        return bare[1]
    names = "eprint", *_VENUES, "note", "howpublished", "number", "url", "doi"
    text = " ".join(fields.get(name, "") for name in names)
    named = re.search(rf"(?i:arxiv)\}}*(?:[:. ~]+|\.org/(?:abs|pdf)/)\{{*{_ARXIV}", text)
    return named[1] if named else ""


def _url(fields: dict[str, str]) -> str:
    url, doi, eprint = (address_of(fields.get(name, "")) for name in ("url", "doi", "eprint"))
    if scheme_of(url) in ("http", "https"):
        return url
    if doi:
        name = re.sub(r"(?i)^(https?://[^/]*/|doi:)", "", doi)
        return f"https://doi.org/{quote(name, safe='/:;()%')}"
    if arxiv := _arxiv(fields):
        return f"https://arxiv.org/abs/{arxiv}"
    elsewhere = " ".join([eprint, fields.get("howpublished", ""), fields.get("note", "")])
    found = re.search(r"https?://(?:\{[^{}\s]*\}|[^{}\s])+", elsewhere)
    return address_of(found[0]).rstrip(".,") if found else ""
