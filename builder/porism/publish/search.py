"""The search index, which Pagefind makes from our entries.

We speak to Pagefind's service ourselves: that needs no temporary files and fixes the order of the
entries, and its Python client waits for each answer in turn.
"""

import hashlib
import re
import shutil
import subprocess
import threading
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import IO, Any

from msgspec import json, msgpack
from pagefind_bin import get_executable

from porism.cache import Cache
from porism.faults import Refusal
from porism.publish.search_entries import Entries, Entry
from porism.publish.search_words import spelling
from porism.publish.site import Site
from porism.render.content import ASSETS, Content

FOLDER = f"{ASSETS}/search"
WORKER = f"{ASSETS}/search-worker.js"

# Pagefind's own interfaces are left out.
_NEEDED = re.compile(
    r"pagefind\.js|pagefind-entry\.json|wasm\.en\.pagefind|pagefind\.\w+\.pf_meta"
    r"|index/\w+\.pf_index|fragment/\w+\.pf_fragment"
)
_ENTRIES_PER_FILE = 3


def write_index(site: Site, ordinary: Sequence[Content], folder: Path) -> None:
    """Index the site, and the host's own pages, into `folder`."""
    requests = [_request(entry) for entry in Entries(site).all(ordinary)]
    digest = hashlib.sha256(b"".join(requests)).digest()
    key = f"search:{site.library.drafts}"
    with closing(Cache(site.library.project.cache_dir)) as cache:
        cached = cache.get(key) or b""
        if cached.startswith(digest):
            files = msgpack.decode(cached[len(digest) :], type=dict[str, bytes])
        else:
            files = _index(requests)
            cache.put([(key, digest + msgpack.encode(files))])
    shutil.rmtree(folder, ignore_errors=True)
    for name in ("index", "fragment"):
        (folder / name).mkdir(parents=True)
    for path, data in files.items():
        if _is_needed(path):  # so no cache can name a file elsewhere
            (folder / path).write_bytes(data)
    (folder / "spelling.json").write_bytes(json.encode(spelling()))


def _request(entry: Entry) -> bytes:
    """Pagefind indexes every field but the address, so the card travels there."""
    # Of the titles that have a word, the short and the much used are likeliest to be the one meant.
    weighed = [
        (round(4 + 4 * 0.8 ** len(words) + entry.card.fame / 4.5, 1), words)
        for words in sorted(entry.headings, key=len)
    ]
    seen: set[str] = set()
    page = "<html lang=en><body>"
    for weight, words in (*weighed, (0.6, entry.main), (0.2, entry.rest)):
        if fresh := words - seen:
            page += f"<p data-pagefind-weight={weight}>{' '.join(sorted(fresh))}</p>"
            seen |= fresh
    card = json.encode(entry.card).decode()
    return _message(type="AddFile", index_id=0, url=card, file_contents=page)


def _message(**payload: object) -> bytes:
    return b64encode(json.encode({"message_id": 1, "payload": payload})) + b","


def _index(requests: list[bytes]) -> dict[str, bytes]:
    config = {"max_fragments": len(requests) // _ENTRIES_PER_FILE + 1}
    messages = [_message(type="NewIndex", config=config), *requests]
    messages.append(_message(type="GetFiles", index_id=0))
    command = [str(get_executable()), "--service"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as service:
        assert service.stdin and service.stdout
        sender = threading.Thread(target=_send, args=(service.stdin, messages), daemon=True)
        sender.start()
        try:
            for answer in _answers(service.stdout):
                if answer["type"] == "Error":
                    raise Refusal(f"Pagefind could not make the search index: {answer['message']}")
                if answer["type"] == "GetFiles":
                    found = {file["path"].replace("\\", "/"): file for file in answer["files"]}
                    return {p: b64decode(f["content"]) for p, f in found.items() if _is_needed(p)}
        finally:
            service.kill()
            sender.join()
    raise Refusal("Pagefind stopped before it had made the search index.")


def _send(pipe: IO[bytes], messages: Iterable[bytes]) -> None:
    """The pipe stays open, since the service stops at once when it closes."""
    with suppress(OSError):  # the reader reports it
        pipe.writelines(messages)
        pipe.flush()


def _answers(pipe: Any) -> Iterator[dict[str, Any]]:
    pending = bytearray()
    while chunk := pipe.read1(1 << 20):
        *ends, start = chunk.split(b",")
        for end in ends:
            yield json.decode(b64decode(pending + end))["payload"]
            pending.clear()
        pending += start


def _is_needed(path: str) -> bool:
    return bool(_NEEDED.fullmatch(path))
