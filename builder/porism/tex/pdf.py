"""A book's LaTeX, typeset under the confinement that figures have."""

import re
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from porism.model.patterns import lazy_regex
from porism.tex.confinement import TRACE, Confinement, Failure

MAIN = "main.tex"

_MOST_RUNS = 5
_BYTES_IN_SECOND = 20_000  # of source that even a slow machine sets
_OPTIONS = "-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error", "-file-line-error"
_WITHOUT_PDF = {"pdflatex": "-draftmode", "xelatex": "-no-pdf"}
_ERROR = lazy_regex(r"^(?:\./(\S+?):(\d+):|\S+:\d+:|!) (?:LaTeX Error: )?(.*)", re.M)
_NOT_INSTALLED = lazy_regex(
    r"File `(.*?)' not found|The font \"(.*?)\" cannot be|Font \S+=(\S+).* not loadable"
)
_NO_GLYPH = lazy_regex(r"^Missing character: There is no (.) ", re.M)
_PAGES = lazy_regex(r"^Output written on .*\((\d+) pages?", re.M)


class NotInstalled(Failure):
    """The message names a program, a package or a font."""


class Pdf(NamedTuple):
    data: bytes
    pages: int
    without_glyph: str  # the characters that no font has


def typeset(files: Mapping[str, bytes], engine: str, epoch: int) -> Pdf:
    """`epoch` is the time that the PDF gives as its own. Raises Failure."""
    if missing := [name for name in (engine, "makeindex", "kpsewhich") if not shutil.which(name)]:
        raise NotInstalled(missing[0])
    source = sum(len(data) for name, data in files.items() if name.endswith(".tex"))
    room = 200 * 2**20 + 20 * source + 4 * sum(map(len, files.values()))
    confined = Confinement("book", 120 + source // _BYTES_IN_SECOND, room)
    settings = {"KPATHSEA_DEBUG": TRACE, "SOURCE_DATE_EPOCH": str(epoch)}
    with tempfile.TemporaryDirectory(prefix="porism-") as name:
        folder = Path(name)
        for file, data in files.items():
            (folder / file).parent.mkdir(exist_ok=True)
            (folder / file).write_bytes(data)
        before: list[bytes] = []
        for run in range(_MOST_RUNS):  # until the contents, the index and the references settle
            options = [*_OPTIONS, _WITHOUT_PDF[engine]] if run == 0 else _OPTIONS
            succeeded, log, trace = confined.run([engine, *options, MAIN], folder, b"", **settings)
            confined.check_reads(trace, MAIN)
            if not succeeded:
                raise _explained(log, files)
            if (folder / "main.idx").stat().st_size:
                confined.run(["makeindex", "-q", "main.idx"], folder)
            after = [
                f.read_bytes()
                for ending in ("aux", "toc", "ind")
                for f in folder.glob(f"*.{ending}")
            ]
            if after == before:
                break
            before = after
        pages = _PAGES.search(log)
        characters = "".join(dict.fromkeys(_NO_GLYPH.findall(log)))
        return Pdf((folder / "main.pdf").read_bytes(), int(pages[1]) if pages else 0, characters)


def _explained(log: str, files: Mapping[str, bytes]) -> Failure:
    if not (error := _ERROR.search(log)):
        return Failure("TeX stopped, and gave no reason.")
    if missing := _NOT_INSTALLED.search(log):
        return NotInstalled(missing[missing.lastindex or 0])
    if error[1] not in files:
        return Failure(f"TeX stopped: {error[3][:300]}")
    above = files[error[1]].decode().split("\n")[: int(error[2])]
    sources = [line.removeprefix("% Source: ") for line in above if line.startswith("% Source: ")]
    origin = f", in the text of {sources[-1]}" if sources else ""
    return Failure(f"TeX stopped at {error[1]}:{error[2]}{origin}: {error[3][:300]}")
