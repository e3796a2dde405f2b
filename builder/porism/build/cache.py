"""What earlier runs worked out, in one SQLite file.

Values are plain bytes with a checksum, so loading runs no code. The cache only ever saves time:
if it is damaged, locked or can't be written, it acts as if it were empty.
"""

import hashlib
import os
import sqlite3
import sys
import threading
import zlib
from collections.abc import Iterable, Iterator, MutableMapping
from contextlib import suppress
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]  # all of porism, since any layer can change what is cached
_AT_ONCE = 500  # keys in one query


@cache
def code_version(folder: Path) -> str:
    """Changes with the code in a package's folder."""
    found = hashlib.sha256()
    for inner, folders, names in os.walk(folder):  # every command does this, and pathlib is slow
        folders[:] = sorted(name for name in folders if name != "__pycache__")
        for name in sorted(name for name in names if "." in name[1:]):
            with open(os.path.join(inner, name), "rb", buffering=0) as file:
                found.update(file.read())
    return found.hexdigest()


@cache
def tool_version() -> str:
    """Changes with our own code, and with every package that is installed."""
    # The folder names hold the versions, and listing them is far quicker than importlib.metadata.
    installed = {found.name for folder in sys.path for found in Path(folder).glob("*.dist-info")}
    parts = [sys.version, code_version(_PACKAGE), *sorted(installed)]
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()


class Cache:
    def __init__(self, folder: Path) -> None:
        self._file = folder / "cache.sqlite"
        self._lock = threading.Lock()
        self._connection: sqlite3.Connection | None = None

    def get(self, key: str) -> bytes | None:
        return self.get_all([key]).get(key)

    def get_all(self, keys: Iterable[str]) -> dict[str, bytes]:
        asked = tuple(keys)
        batches = [asked[start : start + _AT_ONCE] for start in range(0, len(asked), _AT_ONCE)]
        sql = "SELECT key, value, checksum FROM entries WHERE key IN ({})"
        rows = (row for b in batches for row in self._run(sql.format(",".join("?" * len(b))), [b]))
        return {
            key: value
            for key, value, checksum in rows
            if isinstance(key, str) and isinstance(value, bytes)
            if checksum == _checksum(key, value)
        }

    def put(self, entries: Iterable[tuple[str, bytes]]) -> None:
        if rows := [(key, value, _checksum(key, value)) for key, value in entries]:
            self._run("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", rows)

    def memo(self, topic: str) -> MutableMapping[str, bytes]:
        return _Memo(self, topic)

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _run(self, sql: str, rows: Iterable[tuple[object, ...]]) -> list[tuple[object, ...]]:
        with self._lock:
            try:
                self._connection = connection = self._connection or self._connect()
                with connection:
                    connection.execute("BEGIN")  # or each read would lock the file anew
                    return [found for row in rows for found in connection.execute(sql, row)]
            except (OSError, sqlite3.Error) as error:
                if getattr(error, "sqlite_errorcode", 0) != sqlite3.SQLITE_BUSY:
                    self.close()
                    with suppress(OSError):
                        self._file.unlink()
                return []

    def _connect(self) -> sqlite3.Connection:
        self._file.parent.mkdir(parents=True, exist_ok=True)
        if self._file.is_symlink():
            self._file.unlink()
        connection = sqlite3.connect(self._file, timeout=2, check_same_thread=False)
        connection.execute("PRAGMA page_size = 16384")  # about a document, which is then one read
        connection.execute("PRAGMA synchronous = OFF")  # the checksums catch a torn write
        connection.execute("PRAGMA journal_mode = MEMORY")
        connection.execute("CREATE TABLE IF NOT EXISTS entries (key PRIMARY KEY, value, checksum)")
        return connection


def _checksum(key: str, value: bytes) -> int:
    """Covers the tool version, so another version's entry is a miss and gets replaced."""
    return zlib.crc32(value, zlib.crc32((tool_version() + key).encode()))


class _Memo(MutableMapping[str, bytes]):
    """One topic of the cache, for code that needs only to get and set."""

    def __init__(self, cache: Cache, topic: str) -> None:
        self._cache, self._topic = cache, topic

    def __getitem__(self, key: str) -> bytes:
        if (value := self._cache.get(f"{self._topic}:{key}")) is None:
            raise KeyError(key)
        return value

    def __setitem__(self, key: str, value: bytes) -> None:
        self._cache.put([(f"{self._topic}:{key}", value)])

    def __delitem__(self, key: str) -> None:
        raise TypeError("entries are replaced, not deleted")

    def __iter__(self) -> Iterator[str]:
        raise TypeError("entries are looked up, not listed")

    def __len__(self) -> int:
        raise TypeError("entries are looked up, not counted")

    def __bool__(self) -> bool:
        return True
