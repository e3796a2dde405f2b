"""Collects the paths that change under some folders, from the system's own notifications."""

import os
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer

# Opening a file is an event too, and heeding that would make each read cause another.
_CHANGES: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileMovedEvent,
    events.FileDeletedEvent,
    events.DirCreatedEvent,
    events.DirMovedEvent,
    events.DirDeletedEvent,
]


class Watcher(events.FileSystemEventHandler):
    def __init__(self, folders: Iterable[Path], wake_up: threading.Event) -> None:
        wanted = set(folders)
        self._folders = [f for f in wanted if not any(parent in wanted for parent in f.parents)]
        self._wake_up = wake_up
        self._lock = threading.Lock()
        self._changed: dict[Path, bool] = {}
        self._observer = Observer()
        self._observer.start()
        for folder in self._folders:
            # Its parent tells when the folder itself goes or comes, as in a switch of branch.
            with suppress(FileNotFoundError):
                self._observer.schedule(self, str(folder.parent), event_filter=_CHANGES[-3:])
                self._observer.schedule(self, str(folder), recursive=True, event_filter=_CHANGES)

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        for name in filter(None, (event.src_path, event.dest_path)):
            path = Path(os.fsdecode(name))
            folder = next((f for f in self._folders if path.is_relative_to(f)), None)
            if folder and not any(part.startswith(".") for part in path.relative_to(folder).parts):
                with self._lock:
                    self._changed[path] = event.is_directory
                self._wake_up.set()

    def take(self) -> dict[Path, bool]:
        """The paths changed since the last call, each with whether it is a folder."""
        with self._lock:
            changed, self._changed = self._changed, {}
        return changed

    def close(self) -> None:
        self._observer.stop()
        self._observer.join()
