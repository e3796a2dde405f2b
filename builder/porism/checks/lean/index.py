"""A doc-gen4 index: which names exist elsewhere, and where their documentation is."""

import contextlib
import hashlib
import time
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import urljoin

import msgspec
from msgspec import Struct

from porism.faults import Fault
from porism.model.lean_settings import WEB_URL
from porism.read.files import is_inside, write_atomically

MAX_MEGABYTES = 256
SILENCE_SECONDS = 10
TOTAL_SECONDS = 120
FRESH_SECONDS = 24 * 60 * 60


class _Entry(Struct, gc=False):
    link: str = msgspec.field(name="docLink")


class _IndexFile(Struct):
    declarations: dict[str, _Entry]


class Index(Struct, frozen=True):
    entries: Mapping[str, _Entry]
    base: str | None  # what the links are relative to
    current: bool = True  # False for an old copy, which can't show that a name is missing

    def url(self, name: str) -> str | None:
        """Always a web address, whatever the index holds."""
        try:
            url = urljoin(self.base or "", self.entries[name].link)
        except (KeyError, ValueError):
            return None
        return url if WEB_URL.match(url) else None


class _TooLarge(Exception):
    pass


def read_index(
    where: str, docs: str | None, root: Path, cache_dir: Path
) -> tuple[Index | None, list[Fault]]:
    base = docs and docs.rstrip("/") + "/"
    try:
        if WEB_URL.match(where):
            # doc-gen4 puts the index in declarations/, one folder below its pages.
            return _from_web(where, base or urljoin(where, ".."), cache_dir)
        return Index(_from_file(root, where), base), []
    except _TooLarge:
        return None, [_fault("too-large", f"the Lean index {where} is over {MAX_MEGABYTES} MB")]
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        hint = "`index` names doc-gen4's declarations/declaration-data.bmp, as a file or a URL."
        return None, [_fault("bad-value", f"the Lean index {where} can't be read: {reason}", hint)]


def _from_file(root: Path, where: str) -> Mapping[str, _Entry]:
    path = root / where
    if not is_inside(path, root):
        raise ValueError("it is outside the root")
    if path.stat().st_size > MAX_MEGABYTES * 2**20:
        raise _TooLarge
    return _decode(path.read_bytes())


def _from_web(url: str, base: str, cache_dir: Path) -> tuple[Index | None, list[Fault]]:
    copy = cache_dir / f"lean-index-{hashlib.sha256(url.encode()).hexdigest()[:16]}.json"
    old = None
    with contextlib.suppress(OSError, ValueError):  # no copy yet, or a damaged one
        old = Index(_decode(copy.read_bytes()), base, current=False)
        if time.time() - copy.stat().st_mtime < FRESH_SECONDS:
            return Index(old.entries, base), []
    try:
        data = _download(url)
        entries = _decode(data)  # a proxy's login page is no index either
    except (OSError, ValueError) as error:
        hint = "An older copy is used." if old else "Names outside the snapshot are left unchecked."
        message = f"the Lean index {url} could not be fetched: {error}"
        return old, [Fault("porism.toml", 1, "unreachable-url", message, hint, "warning")]
    with contextlib.suppress(OSError):  # a read-only cache costs only time
        write_atomically(copy, data)
    return Index(entries, base), []


def _download(url: str) -> bytes:
    import httpx

    deadline = time.monotonic() + TOTAL_SECONDS
    data = bytearray()
    try:
        with httpx.stream("GET", url, timeout=SILENCE_SECONDS, follow_redirects=True) as response:
            if not response.is_success:
                raise ConnectionError(f"the server answered {response.status_code}")
            if int(response.headers.get("content-length", 0)) > MAX_MEGABYTES * 2**20:
                raise _TooLarge
            for chunk in response.iter_bytes():
                data += chunk
                if len(data) > MAX_MEGABYTES * 2**20:
                    raise _TooLarge
                if time.monotonic() > deadline:
                    raise TimeoutError(f"it took over {TOTAL_SECONDS} seconds")
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise ConnectionError(str(error) or type(error).__name__) from error
    return bytes(data)


def _decode(data: bytes) -> Mapping[str, _Entry]:
    return msgspec.json.decode(data.decode("utf-8-sig"), type=_IndexFile).declarations


def _fault(code: str, message: str, hint: str = "") -> Fault:
    return Fault("porism.toml", 1, code, message, hint)
