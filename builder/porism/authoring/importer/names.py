"""Ids. A label is kept as typed wherever it can be, so an id outlives any reordering."""

import re
from collections.abc import Iterable

from porism.authoring.importer.nodes import Page, Result
from porism.read.files import compose

MAX_LENGTH = 60
# Windows can't hold such files, and an index page would stand for its folder.
_RESERVED = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d|index)(\.|\Z)")


class Names:
    """Hands out names that differ by more than case."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {name.casefold() for name in taken}

    def reserve(self, names: Iterable[str]) -> None:
        self._taken |= {name.casefold() for name in names}

    def has(self, name: str) -> bool:
        return name.casefold() in self._taken

    def new(self, wanted: str) -> str:
        name, number = wanted, 1
        while self.has(name):
            number += 1
            name = f"{wanted}-{number}"
        self.reserve([name])
        return name


def slug(title: str) -> str:
    words = re.findall(
        r"[^\W_]+", re.sub(r"\\math\w+|\\operatorname|['’]", "", compose(title)).lower()
    )
    while len(words) > 1 and len("-".join(words)) > MAX_LENGTH - 15:
        words.pop()
    return "-".join(words)[:MAX_LENGTH]


def from_label(label: str) -> str:
    spelled = compose(label).replace("'", "-prime-").replace("*", "-star-").replace("+", "-plus-")
    return re.sub(r"-*[^\w.-][^\w.]*", "-", spelled)[:MAX_LENGTH].strip("-._")


def assign_ids(
    results: list[Result], pages: list[Page], prefixes: dict[str, str], existing: Iterable[str]
) -> None:
    """The names that we make up give way to labels, and to the library's `existing` ids."""
    names = Names()
    labelled = [result for result in results if result.labels and from_label(result.labels[0])]
    for result in sorted(labelled, key=lambda each: from_label(each.labels[0]) != each.labels[0]):
        wanted = from_label(result.labels[0])
        result.id = names.new(f"{prefixes[result.kind]}-" * bool(_RESERVED.match(wanted)) + wanted)
    names.reserve(existing)
    for result in results:
        if not result.id:
            words = slug(result.title.removesuffix(f", {result.kind}"))
            result.id = names.new(f"{prefixes[result.kind]}-{words or 1}")
    for page in pages:
        wanted = slug(page.title) or "page"
        taken = _RESERVED.match(wanted) or names.has(wanted)
        page.id = names.new(f"{wanted}-page" if taken else wanted)
