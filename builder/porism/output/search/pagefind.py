"""Pagefind's service: pages in, the files of an index out.

We speak to it ourselves, since its Python client waits for each answer in turn. Unlike a folder of
HTML, this needs no temporary files and fixes the order of the pages.
"""

import os
import re
import subprocess
import threading
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import IO, Any

from msgspec import json
from pagefind_bin import get_executable

from porism.faults import Refusal

# Pagefind's own interfaces are left out.
NEEDED = re.compile(
    r"pagefind\.js|pagefind-entry\.json|wasm\.[\w-]+\.pagefind|pagefind\.[\w-]+\.pf_meta"
    r"|index/[\w-]+\.pf_index|fragment/[\w-]+\.pf_fragment"
)
_PAGES_PER_FILE = 3
# A reader fetches one piece of the index for each word. These are a sixth of the usual size.
_SMALL_PIECES = {"PAGEFIND_UNSTABLE_INDEX_CHUNK_SIZE": "3000"}

Page = tuple[str, str]  # an address, and HTML


def index(pages: Sequence[Page], language: str) -> dict[str, bytes]:
    config = {"max_fragments": len(pages) // _PAGES_PER_FILE + 1, "force_language": language}
    messages = [
        _message(type="NewIndex", config=config),
        *(_message(type="AddFile", index_id=0, url=url, file_contents=html) for url, html in pages),
        _message(type="GetFiles", index_id=0),
    ]
    command = [str(get_executable()), "--service"]
    pipe, env = subprocess.PIPE, os.environ | _SMALL_PIECES
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=env) as service:
        assert service.stdin and service.stdout
        sender = threading.Thread(target=_send, args=(service.stdin, messages), daemon=True)
        sender.start()
        try:
            for answer in _answers(service.stdout):
                if answer["type"] == "Error":
                    raise Refusal(f"Pagefind could not make the search index: {answer['message']}")
                if answer["type"] == "GetFiles":
                    found = {f["path"].replace("\\", "/"): f["content"] for f in answer["files"]}
                    if sum(path.startswith("wasm.") for path in found) > 1:
                        del found["wasm.unknown.pagefind"]  # for a language with no stemmer
                    return {p: b64decode(data) for p, data in found.items() if NEEDED.fullmatch(p)}
        finally:
            service.kill()
            sender.join()
            with suppress(OSError):  # it may hold what was never read
                service.stdin.close()
    raise Refusal("Pagefind stopped before it had made the search index.")


def _message(**payload: object) -> bytes:
    return b64encode(json.encode({"message_id": 1, "payload": payload})) + b","


def _send(pipe: IO[bytes], messages: Iterable[bytes]) -> None:
    """The pipe stays open, since the service stops at once when it closes."""
    with suppress(OSError):  # the reader reports it
        pipe.writelines(messages)
        pipe.flush()


def _answers(pipe: Any) -> Iterator[dict[str, Any]]:
    pending = bytearray()
    for chunk in iter(partial(pipe.read1, 1 << 20), b""):
        *ends, start = chunk.split(b",")
        for end in ends:
            yield json.decode(b64decode(pending + end))["payload"]
            pending.clear()
        pending += start
