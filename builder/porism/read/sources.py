"""Which files make up a library."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from porism.faults import Fault
from porism.read.files import Unreadable, is_inside, is_markdown, read_bytes
from porism.read.project import Project


class SourceFile(NamedTuple):
    file: str  # a POSIX path from the root
    ordinary: str | None  # its path in docs_dir, if it is a page of the host site
    left: tuple[str, ...]  # what such a page leaves to the host
    escapes: bool  # it is reached through a link that leads out of the project

    def read(self, root: Path) -> bytes:
        if self.escapes:
            message = "this symbolic link leads out of the library"
            raise Unreadable(Fault(self.file, 1, "bad-value", message, "Copy the file in instead."))
        return read_bytes(root, self.file)


def find_sources(project: Project) -> dict[str, SourceFile]:
    found = (source for folder in _folders(project) for source in _walk(project, folder))
    return {source.file: source for source in sorted(found, key=lambda source: source.file)}


def source_at(project: Project, path: Path) -> SourceFile | None:
    """What `find_sources` would say of this path, whether or not it still exists."""
    for folder in _folders(project):
        if path.is_relative_to(folder) and is_markdown(path.name):
            inner = path.relative_to(folder)
            if not any(map(_is_ignored, inner.parts)):
                prefix = _prefix(project, folder)
                return _source(project, folder, prefix, inner.as_posix(), check_link=True)
    return None


def is_there(project: Project, path: Path) -> bool:
    """A link to nothing is a source that can't be read. The host deals with its own."""
    if path.exists():
        return path.is_file()
    return path.is_symlink() and not (project.docs_dir and path.is_relative_to(project.docs_dir))


def _folders(project: Project) -> list[Path]:
    folders = [project.root / "items", project.root / "library"]
    return [*folders, project.docs_dir] if project.docs_dir else folders


def _prefix(project: Project, folder: Path) -> str:
    return Path(os.path.relpath(folder, project.root)).as_posix()


def _is_ignored(name: str) -> bool:
    """Hidden files, and what editors and macOS leave behind."""
    return name.startswith((".", "~$", "__MACOSX"))


def _walk(project: Project, top: Path) -> Iterator[SourceFile]:
    prefix, pending = _prefix(project, top), [("", top.is_symlink())]
    while pending:
        inner, linked = pending.pop()
        for entry in _entries(top / inner):
            if _is_ignored(entry.name):
                continue
            if entry.is_dir(follow_symlinks=False):
                pending.append((f"{inner}{entry.name}/", linked))
            elif is_markdown(entry.name) and (entry.is_file() or is_there(project, Path(entry))):
                source = _source(
                    project, top, prefix, inner + entry.name, linked or entry.is_symlink()
                )
                if source:
                    yield source


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        return list(os.scandir(folder))
    except (FileNotFoundError, NotADirectoryError):  # it is optional, or was deleted just now
        return []


def _source(
    project: Project, top: Path, prefix: str, inner: str, check_link: bool
) -> SourceFile | None:
    if top is project.docs_dir:  # what the host does with its own links is its affair
        source = SourceFile(f"{prefix}/{inner}", inner, project.hosting.left_on(inner), False)
        return None if project.excludes(inner) else source
    escapes = check_link and not is_inside(top / inner, project.root)
    return SourceFile(f"{prefix}/{inner}", None, (), escapes)
