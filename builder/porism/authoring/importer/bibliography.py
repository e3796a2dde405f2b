"""The entries that the text cites, from .bib files or `thebibliography`, as one .bib file."""

import re
from functools import cached_property
from typing import Any

from porism.authoring.importer.names import Names
from porism.authoring.importer.nodes import Command, is_command, name_in, names_in, source
from porism.authoring.importer.notes import Notes, Place
from porism.authoring.importer.sources import Sources, Unavailable, shown

Entry = tuple[str, dict[str, str]]  # its type and its fields
_FILES = ("bibliography", "addbibresource")


class Bibliography:
    def __init__(
        self,
        about: list[Command],
        items: list[Command],
        existing: str,
        sources: Sources,
        notes: Notes,
    ) -> None:
        self._about, self._items, self._existing = about, items, existing
        self._sources, self._notes = sources, notes
        self._keys: dict[str, str] = {}  # as cited, in lower case, and as written
        self._written: list[str] = []

    def cite(self, key: str) -> str | None:
        """The key to write. It differs if the library has another work under that one."""
        folded = key.lower()
        if folded not in self._keys and folded in self._entries:
            kind, fields = self._entries[folded]
            safe = re.sub(r"[^\w:./+-]", "-", key)
            if self._library.get(safe.lower()) != (kind, fields):
                safe = self._names.new(safe)
                lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items())
                self._written.append(f"@{kind}{{{safe},\n{lines}}}\n")
            self._keys[folded] = safe
        return self._keys.get(folded) or (key if folded in self._library else None)

    def added(self) -> str:
        for command in (each for each in self._about if each.name == "nocite"):
            for key in names_in(command.argument):
                for each in self._entries if key == "*" else [key]:
                    self.cite(each)
        return "\n".join(self._written)

    @cached_property
    def _library(self) -> dict[str, Entry]:
        return _parse(self._existing)[0]

    @cached_property
    def _names(self) -> Names:
        return Names(self._library)

    @cached_property
    def _entries(self) -> dict[str, Entry]:
        """Read only if something is cited, since pybtex is slow to load."""
        entries: dict[str, Entry] = {}
        texts = []
        for command in (each for each in self._about if each.name in _FILES):
            for name in names_in(command.argument):
                try:
                    path = self._sources.find(name.removesuffix(".bib"), (".bib",))
                except Unavailable as problem:
                    self._notes.at(command.place, f"the bibliography '{name}' {problem}")
                    continue
                texts.append((shown(path), self._sources.read(path)))
        strings: dict[str, str] = {}
        for file, text in texts:
            found, errors = _parse(text, strings)
            entries = found | entries
            for error in errors:
                self._notes.at(Place(file, getattr(error, "lineno", None) or 1), f"BibTeX: {error}")
        for item in self._items:
            text = source(
                [" " if is_command(each, "newblock") else each for each in item.body or []]
            )
            entries[name_in(item.argument).lower()] = "misc", {"title": " ".join(text.split())}
        return entries


def _parse(text: str, strings: dict[str, str] | None = None) -> tuple[dict[str, Entry], list[Any]]:
    """Entries that stand alone: abbreviations and cross-references are filled in."""
    from pybtex.database.input.bibtex import Parser, month_names
    from pybtex.errors import capture

    strings = {} if strings is None else strings
    parser = Parser(macros=month_names | strings, person_fields=())
    with capture() as errors:
        entries = parser.parse_string(re.sub(r"(?m)^[ \t]*%.*", "", text)).entries
    strings.update(parser.macros)
    found = {}
    for key, entry in entries.items():
        fields = {name.lower(): value for name, value in entry.fields.items()}
        parent = entries.get(fields.pop("crossref", ""))
        for name, value in parent.fields.items() if parent else ():
            fields.setdefault("booktitle" if name.lower() == "title" else name.lower(), value)
        found[key.lower()] = entry.type, fields
    return found, errors
