"""Sources to documents, parsing only what neither memory nor the cache already holds."""

import hashlib
from collections.abc import Collection, Mapping
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from porism.build.cache import Cache
from porism.faults import Fault
from porism.model.documents import AnyDocument
from porism.model.nodes import Value
from porism.model.settings import Settings
from porism.parallel import spread
from porism.parallel.progress import track
from porism.read.bibliography import Bibliography, parse_bibliography
from porism.read.documents import parse
from porism.read.files import Unreadable, decode, is_inside, read_bytes, require_small, signature
from porism.read.names import blank
from porism.read.sources import SourceFile
from porism.tex import Typesetter, commands


class _Entry(Value, frozen=True):
    """A document, and all that it was made from."""

    # A hash of the source and of the settings that every file depends on. Empty if unreadable.
    content: bytes
    state: bytes  # the same, with the file's signature for its text; empty if it had none
    commands: tuple[str, ...]  # so that a changed macro reparses only the files that use it
    macros: tuple[tuple[str, str], ...]
    document: AnyDocument


class _Job(NamedTuple):
    source: SourceFile
    edit: bytes | None  # what stands in for the file
    how: bytes  # the settings that it depends on
    state: bytes


_DECODER = msgspec.msgpack.Decoder(_Entry)
_AT_ONCE = 100  # entries on their way to or from the cache, which are in memory twice


class DocumentLoader:
    def __init__(self, root: Path, cache: Cache) -> None:
        self._root, self._cache = root, cache
        self._entries: dict[str, _Entry] = {}
        self._settings = Settings()
        self.typesetter = Typesetter({})

    def configure(self, settings: Settings) -> None:
        if settings.macros != self._settings.macros:
            self.typesetter = Typesetter(settings.macros)
        self._settings = settings

    def read(
        self, sources: Collection[SourceFile], edits: Mapping[str, bytes] | None = None
    ) -> dict[str, AnyDocument]:
        """`edits` stands in for the files that it names, and is not remembered."""
        edits = edits or {}
        unseen = [source.file for source in sources if source.file not in self._entries]
        self._load_cached(unseen)
        at_start = set(unseen)  # later, a file is asked for because it may have changed
        found: dict[str, AnyDocument] = {}
        jobs = []
        settings = self._settings
        setup = repr(
            (settings.kinds, settings.headings, settings.words, bool(settings.macros))
        ).encode()
        for source in sources:
            how, edit = setup + repr(source[1:]).encode(), edits.get(source.file)
            mark = signature(self._root, source.file) if edit is None else b""
            job, entry = _Job(source, edit, how, mark and mark + how), self._current(source.file)
            trusts_state = job.state and source.file in at_start
            if entry and ((trusts_state and entry.state == job.state) or self._is_same(job, entry)):
                found[source.file] = entry.document
            else:
                jobs.append(job)
        parsed = []
        # The first is parsed here, so that the workers inherit the parser that it loads.
        results = chain(map(self._parse, jobs[:1]), spread(self._parse, jobs[1:], batch=24))
        for packed in track("Reading", results, len(jobs)):
            entry = _DECODER.decode(packed)
            found[entry.document.file] = entry.document
            if entry.content and entry.document.file not in edits:
                self._entries[entry.document.file] = entry
                parsed.append((f"source:{entry.document.file}", packed))
            if len(parsed) == _AT_ONCE:
                self._cache.put(parsed)
                parsed.clear()
        self._cache.put(parsed)
        return found

    def _read(self, job: _Job) -> tuple[bytes, bytes]:
        """The file's bytes, and the `content` of an entry made from them."""
        data = job.source.read(self._root) if job.edit is None else job.edit
        require_small(job.source.file, len(data))
        return data, hashlib.sha256(data + job.how).digest()

    def _is_same(self, job: _Job, entry: _Entry) -> bool:
        try:
            return self._read(job)[1] == entry.content
        except Unreadable:
            return False

    def _load_cached(self, files: list[str]) -> None:
        for start in range(0, len(files), _AT_ONCE):
            keys = {f"source:{file}": file for file in files[start : start + _AT_ONCE]}
            for key, packed in self._cache.get_all(keys).items():
                self._entries[keys[key]] = _DECODER.decode(packed)

    def _current(self, file: str) -> _Entry | None:
        """Its entry, unless a macro in it has changed."""
        if not (entry := self._entries.get(file)):
            return None
        is_same = not entry.commands or self.typesetter.definitions(entry.commands) == entry.macros
        return entry if is_same else None

    def _parse(self, job: _Job) -> bytes:
        document, content = blank(*job.source[:3]), b""
        used: tuple[str, ...] = ()
        try:
            data, content = self._read(job)
            text = decode(data, document.file)
            document = parse(document, text, self.typesetter, self._settings)
            if self._settings.macros:  # a title in double quotes writes each backslash twice
                used = tuple(sorted(commands(text.replace("\\\\", " \\"))))
        except Unreadable as error:
            document = replace(document, faults=(error.fault,))
        return msgspec.msgpack.encode(
            _Entry(content, job.state, used, self.typesetter.definitions(used), document)
        )

    def bibliography(self) -> Bibliography:
        file = self._settings.bibliography
        if not file:
            return Bibliography()
        if not is_inside(self._root / file, self._root) or not (self._root / file).is_file():
            message = f"the bibliography '{file}' is not a file under the library's root"
            return Bibliography({}, (self._settings.fault("bibliography", "bad-value", message),))
        try:
            text = decode(read_bytes(self._root, file, limit=20_000_000), file)
        except Unreadable as error:
            return Bibliography({}, (error.fault,))
        key = "bibliography:" + hashlib.sha256((file + text).encode()).hexdigest()
        if not (packed := self._cache.get(key)):
            packed = msgspec.msgpack.encode(parse_bibliography(text, file))
            self._cache.put([(key, packed)])
        return msgspec.msgpack.decode(packed, type=Bibliography)

    def macro_faults(self) -> list[Fault]:
        return [
            self._settings.fault(
                name, error.code, f"the macro '{name}': {error.message}", error.hint
            )
            for name, error in self.typesetter.bad_macros.items()
        ]
