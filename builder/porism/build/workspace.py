"""The one owner of every cache. It turns the files as they are now into an immutable Snapshot."""

import gc
import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from porism.build.cache import Cache
from porism.build.loader import DocumentLoader
from porism.checks import lean
from porism.checks.snapshot import Snapshot
from porism.claims import Check, Checker, Part
from porism.faults import Fault
from porism.library import Library
from porism.model.documents import AnyDocument, Ordinary
from porism.model.settings import FILE
from porism.parallel.progress import Progress
from porism.read.catalogues import catalogue_files, read_language
from porism.read.project import Project, require_root
from porism.read.settings import read_settings
from porism.read.sources import SourceFile, find_sources, is_there, source_at


class Workspace:
    def __init__(self, project: Project) -> None:
        require_root(project)
        self.project = project
        self.cache = Cache(project.cache_dir)
        self._loader = DocumentLoader(project.root, self.cache)
        self.checker = Checker(self.cache.memo("claim"), self.cache.memo("tasks"))
        self.unsaved: Mapping[str, bytes] = {}  # by file: an editor's text, read in its place
        self._checked: dict[str, tuple[tuple[Part, ...], tuple[Check, ...]]] = {}
        self._documents: dict[str, AnyDocument] = {}
        self._library: Library | None = None
        self._snapshot: Snapshot | None = None
        self._formal: lean.Formal | None = None
        self._read_setup()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.checker.close()
        self.cache.close()

    def library(self, changed: Collection[Path] | None = None) -> Library:
        """The library now, without running its claims. `changed` saves looking at every file."""
        with _no_collection():
            sources = [source_at(self.project, path) for path in changed or ()]
            if changed is None or None in sources:
                self._read_setup()
                every = find_sources(self.project) | {
                    s.file: s for s in self._sources(self.unsaved)
                }
                self._documents = _updated({}, self._loader.read(every.values(), self.unsaved))
            else:
                present = [s for s in sources if s and self._exists(s.file)]
                gone = [s.file for s in sources if s and s not in present]
                fresh = self._loader.read(present, self.unsaved)
                self._documents = _updated(self._documents, fresh, gone)
        self._library = self._join(self._documents)
        return self._library

    def library_with(self, edits: Mapping[str, bytes | None]) -> Library:
        """What the last `library()` would be with these files of the root rewritten or deleted."""
        written = {file: data for file, data in edits.items() if data is not None}
        sources, gone = self._sources(written), edits.keys() - written.keys()
        return self._join(_updated(self._documents, self._loader.read(sources, written), gone))

    def snapshot(
        self, changed: Collection[Path] | None = None, later: Callable[[], None] | None = None
    ) -> Snapshot:
        """With `later`, it does not wait for slow claims, and calls that once they are decided."""
        library = self.library(changed)
        self._snapshot = self.snapshot_of(library, self.run_claims(library, later), self._snapshot)
        return self._snapshot

    def published(self, whole: Snapshot) -> Snapshot:
        """What readers get. Ask the whole snapshot for faults, not this one."""
        library = whole.library.published()
        if library is whole.library:
            return whole
        shown = [document for document in library.visible.values() if document.body.to_check]
        checks = {document.file: whole.evidence.checks(document.file) for document in shown}
        # A verdict may rest on a definition that is now left out. It is then no pass, nor a fault.
        cut = {document.file: document.body.to_check for document in shown if document.withheld}
        for file, found in self.checker.check(cut, Progress("Checking claims")).items():
            checks[file] = tuple(c for c in found if c.verdict == "pass" or c in checks[file])
        return self.snapshot_of(library, checks)

    def snapshot_of(
        self,
        library: Library,
        checks: Mapping[str, tuple[Check, ...]],
        earlier: Snapshot | None = None,
    ) -> Snapshot:
        """Of the last `library()`, for a caller that runs the claims itself."""
        self._formal = self._formal or lean.load(
            self.project.root, self._settings.lean, self.project.cache_dir
        )
        faults = [*self._setup_faults, *self._formal.faults]
        return Snapshot(library, checks, self._formal, faults, earlier)

    def folders(self) -> list[Path]:
        """Those that hold every file that matters."""
        root, project = self.project.root, self._settings.lean.project
        folders = (root, self.project.docs_dir, project and (root / project).resolve())
        return [folder for folder in folders if folder]

    def matters(self, path: Path) -> bool:
        """Whether a change to this file can change the library."""
        if source_at(self.project, path) or (self._formal and self._formal.is_source(path)):
            return True
        setup = [FILE, lean.SNAPSHOT_FILE, self._settings.bibliography, self._settings.lean.index]
        setup += catalogue_files(self.project.language)
        return path in {self.project.root / file for file in setup if file}

    def _sources(self, files: Iterable[str]) -> list[SourceFile]:
        paths = (Path(os.path.normpath(self.project.root / file)) for file in files)
        return [source for path in paths if (source := source_at(self.project, path))]

    def _exists(self, file: str) -> bool:
        return file in self.unsaved or is_there(self.project, self.project.root / file)

    def _read_setup(self) -> None:
        self._settings, faults = read_settings(self.project.root)
        self._loader.configure(self._settings)
        self._bibliography = self._loader.bibliography()
        self._setup_faults: list[Fault] = [*faults, *self._bibliography.faults]
        self._setup_faults += self._loader.macro_faults()
        project = self.project
        self._language, faults = read_language(project.language, project.root, self._settings)
        self._setup_faults += faults
        self._formal = None

    def _join(self, documents: Mapping[str, AnyDocument]) -> Library:
        typesetter = self._loader.typesetter
        return Library(
            self.project,
            self._settings,
            typesetter,
            self._bibliography,
            documents,
            language=self._language,
            earlier=self._library,
            unsaved=self.unsaved,
        )

    def run_claims(
        self, library: Library, later: Callable[[], None] | None = None
    ) -> dict[str, tuple[Check, ...]]:
        """The checks of each file that is saved."""
        parts = {
            file: document.body.to_check
            for file, document in library.documents.items()
            if document.body.to_check and not isinstance(document, Ordinary)
            if file not in library.unsaved
        }
        known = {
            file: (found, checks)
            for file, (found, checks) in self._checked.items()
            if found == parts.get(file) and not any(check.pending for check in checks)
        }
        fresh = {file: found for file, found in parts.items() if file not in known}
        for file, checks in self.checker.check(fresh, Progress("Checking claims"), later).items():
            known[file] = parts[file], checks
        self._checked = known
        return {file: checks for file, (_, checks) in known.items()}


def _updated(
    documents: Mapping[str, AnyDocument], fresh: Mapping[str, AnyDocument], gone: Iterable[str] = ()
) -> dict[str, AnyDocument]:
    """A new mapping, in path order."""
    merged = {**documents, **fresh}
    if len(merged) > len(documents):
        merged = {file: merged[file] for file in sorted(merged)}
    for file in gone:
        merged.pop(file, None)
    return merged


@contextmanager
def _no_collection() -> Iterator[None]:
    """Reading makes a million objects and no cycles, so collecting meanwhile is pure cost."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
