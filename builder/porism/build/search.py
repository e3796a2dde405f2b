"""The search index, which Pagefind makes from our entries.

A large index is made in parts that the browser merges. That bounds Pagefind's memory, and an edit
remakes only one part. Each part costs the reader a request for each word, so there are few.
"""

import hashlib
import math
import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import cached_property, partial

from msgspec import Raw, json, msgpack

from porism.build.cache import Cache
from porism.build.ledger import Ledger
from porism.build.site import Site
from porism.output.grammar import grammar_of
from porism.output.html.content import ASSETS, Content
from porism.output.search import pagefind, tables
from porism.output.search.entries import Entries, Entry
from porism.output.search.words import spelling
from porism.parallel import Beside

FOLDER = f"{ASSETS}/search"
WORKER = f"{ASSETS}/search-worker.js"

_ONE_PART, _MOST_PARTS = 800, 8  # entries in a part, until there are that many parts
_Record = tuple[pagefind.Page, tables.Row]
_Keyed = tuple[int, Raw]  # what chooses its part, and a record. Most are never decoded
_KEYED, _RECORD = msgpack.Decoder(list[_Keyed]), msgpack.Decoder(_Record)

Files = dict[str, bytes]  # by their paths in the site
Indexing = Beside[Sequence[Content], Files]


def begin(site: Site) -> Indexing:
    """The index is the longest job of a build, so it starts before the host has made its pages."""
    indexer = Indexer(site)
    return Beside(indexer.files, indexer.head_start)


class Indexer:
    def __init__(self, site: Site) -> None:
        self._site, self._entries = site, Entries(site.renderer)
        self._grammar = grammar_of(site.library.language)
        self._common = set(self._grammar.common.split())
        self._cache = Cache(site.library.project.cache_dir)
        self._memo = self._cache.memo("search-drafts" if site.host.serving else "search")
        self._made: dict[bytes, Files] = {}  # by the records of the host's pages

    def head_start(self) -> None:
        """Takes the host's pages to be as they were in the last build, as they mostly are."""
        records = self._records
        if last := self._memo.get("ordinary"):
            self._made[last] = self._index([*records, *_KEYED.decode(last)])

    def files(self, ordinary: Sequence[Content]) -> Files:
        """Those that index the site and the host's own pages."""
        with closing(self._cache):
            packed = self._packed(partial(self._entries.of_host, ordinary))
            if packed in self._made:
                return self._made[packed]
            self._memo["ordinary"] = packed
            return self._index([*self._records, *_KEYED.decode(packed)])

    @cached_property
    def _records(self) -> list[_Keyed]:
        """Of the library."""
        ledger = Ledger(self._site.tracker, self._memo.get("ledger"))
        sources = self._entries.sources()
        records = []
        for name, entries in sources.items():
            packed = ledger.recall(name) or ledger.make(name, partial(self._packed, entries))
            records += _KEYED.decode(packed)
        self._memo["ledger"] = ledger.saved(sources)
        return records

    def _packed(self, entries: Callable[[], Iterable[Entry]]) -> bytes:
        telling = (entry.without(self._common) for entry in entries())
        keyed = [(zlib.crc32(e.card.href.encode()), (_page(e), _row(e))) for e in telling]
        return msgpack.encode(keyed)

    def _index(self, records: list[_Keyed]) -> Files:
        count = min(math.ceil(len(records) / _ONE_PART), _MOST_PARTS)
        parts: list[list[Raw]] = [[] for _ in range(count)]
        for key, record in records:
            parts[key % count].append(record)
        parts = [part for part in parts if part]
        settings = {"parts": len(parts), **spelling(self._common)}
        files = {f"{FOLDER}/settings.json": json.encode(settings)}
        for number, part in enumerate(parts):
            for path, data in self._part(part, number).items():
                is_spare = number and path.startswith(("pagefind.js", "wasm"))
                is_ours = pagefind.NEEDED.fullmatch(path) or path in tables.NAMES
                if is_ours and not is_spare:  # whatever the cache held
                    files[f"{FOLDER}/{number}/{path}"] = data
        return files

    def _part(self, part: list[Raw], number: int) -> Files:
        # A variety of the language, which starts each result's id.
        key = f"{self._grammar.stemmer}-part{number}"
        digest, cached = hashlib.sha256(msgpack.encode(part)).digest(), self._memo.get(key, b"")
        if cached.startswith(digest):
            return msgpack.decode(memoryview(cached)[len(digest) :], type=Files)
        pages, rows = zip(*map(_RECORD.decode, part), strict=True)
        files = pagefind.index(pages, key) | tables.tables(rows)
        self._memo[key] = digest + msgpack.encode(files)
        return files


def _row(entry: Entry) -> tables.Row:
    named = " ".join(sorted(set[str]().union(*entry.headings)))
    key, stated = tables.key_of(entry.card.href), " ".join(sorted(entry.main))
    return tables.Row(key, named, stated, entry.card.fame, entry.title_formulas, entry.formulas)


def _page(entry: Entry) -> pagefind.Page:
    """Pagefind indexes every field but the address, so the card travels there."""
    # Of the titles that have a word, the short and the much used are likeliest to be the one meant.
    weighed = [
        (round(4 + 4 * 0.8 ** len(words) + entry.card.fame / 4.5, 1), words)
        for words in sorted(entry.headings, key=len)
    ]
    if entry.title_formulas or entry.formulas:
        weighed.append((0.2, {tables.key_of(entry.card.href)}))
    seen: set[str] = set()
    html = "<html><body>"
    for weight, words in (*weighed, (0.6, entry.main), (0.2, entry.rest)):
        if fresh := words - seen:
            html += f"<p data-pagefind-weight={weight}>{' '.join(sorted(fresh))}</p>"
            seen |= fresh
    return json.encode(entry.card).decode(), html
