"""`tikz` and `tikzcd` fences, drawn as SVG by latex and dvisvgm.

Loading TikZ takes most of a small figure's time, so a process loads it once, into a format that
each figure starts from. Each has a run of TeX to itself, so none can change another.
Starting dvisvgm takes longer than its work, so that converts many at once.
"""

import hashlib
import shutil
import tempfile
from collections.abc import Iterable, Mapping, MutableMapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from porism.model.patterns import lazy_regex
from porism.parallel import worker_count
from porism.parallel.progress import track
from porism.tex.confinement import Failure, ask
from porism.tex.figures.document import PREAMBLE, document, first_error, preamble_for
from porism.tex.figures.dvi import Dvi, joined
from porism.tex.figures.programs import dvisvgm, latex, make_format
from porism.tex.figures.svg import clean
from porism.tex.typesetter import Typesetter

_BATCH = 40
_REVISION = 3  # raise it when the same document would give another SVG
# Installing something may mend these, so they are not remembered.
_NOT_INSTALLED = lazy_regex("not found|not loadable|did not find")


class Figure(Struct, frozen=True):
    kind: Literal["tikz", "tikzcd"]
    source: str


class Drawing(Struct, frozen=True):
    """An SVG document, or the reason that there is none."""

    svg: str = ""
    error: str = ""
    line: int = 0  # of the error, in the figure's source, from 0


Outcome = tuple[Drawing, bool]  # and whether the same document would always give it


def missing_programs() -> list[str]:
    return [name for name in ("latex", "dvisvgm") if not shutil.which(name)]


def draw(
    figures: Iterable[Figure], macros: Mapping[str, str], memo: MutableMapping[str, bytes]
) -> dict[Figure, Drawing]:
    """Each figure's drawing, from `memo` if it is there. Only this thread touches `memo`."""
    wanted = list(dict.fromkeys(figures))
    if not wanted:
        return {}
    try:
        if missing := missing_programs():
            raise Failure(f"Can't draw without {' and '.join(missing)}.")
        versions = _versions()
    except Failure as failure:
        return dict.fromkeys(wanted, Drawing(error=str(failure)))
    typesetter = Typesetter(macros)
    documents = {figure: document(figure.kind, figure.source, typesetter) for figure in wanted}
    keys = {figure: _key(versions, text) for figure, text in documents.items()}
    drawings = {
        figure: msgspec.json.decode(stored, type=Drawing)
        for figure in wanted
        if (stored := memo.get(keys[figure]))
    }
    if new := [figure for figure in wanted if figure not in drawings]:
        results = _draw_all([documents[figure] for figure in new])
        for figure, (drawing, lasting) in zip(new, results, strict=True):
            drawings[figure] = drawing
            if lasting:
                memo[keys[figure]] = msgspec.json.encode(drawing)
    return {figure: drawings[figure] for figure in wanted}


@cache
def _versions() -> str:
    pgf = ask("kpsewhich", "pgf.revision.tex").strip()
    release = Path(pgf).read_text("utf-8") if pgf else ""
    return ask("latex", "--version") + ask("dvisvgm", "--version") + release


def _key(versions: str, text: str) -> str:
    content = f"{_REVISION}\0{versions}\0{PREAMBLE}\0{text}"
    return "figure:" + hashlib.sha256(content.encode(errors="replace")).hexdigest()


def _draw_all(documents: list[str]) -> list[Outcome]:
    size = min(_BATCH, -(-len(documents) // worker_count()))
    batches = [documents[start : start + size] for start in range(0, len(documents), size)]
    preambles = list(dict.fromkeys(map(preamble_for, documents)))
    with tempfile.TemporaryDirectory(prefix="porism-") as name:
        pool = ThreadPoolExecutor(worker_count())
        try:
            files = [Path(name, f"{number}.fmt") for number in range(len(preambles))]
            formats = dict(zip(preambles, pool.map(_format, preambles, files), strict=True))
            drawn = pool.map(lambda batch: _draw_batch(batch, formats), batches)
            return list(track("Drawing figures", chain.from_iterable(drawn), len(documents)))
        finally:
            pool.shutdown(cancel_futures=True)


def _format(preamble: str, file: Path) -> Path | Failure:
    try:
        file.write_bytes(_loaded(preamble))
    except Failure as failure:
        return failure
    return file


@cache
def _loaded(preamble: str) -> bytes:
    """Kept for the server's next edit. It is code, so it stays out of the project's cache."""
    fmt, log = make_format(preamble)
    if fmt is None:
        raise Failure(f"TeX can't load its packages: {first_error(log)[0]}")
    return fmt


def _draw_batch(documents: list[str], formats: Mapping[str, Path | Failure]) -> list[Outcome]:
    typeset = [_typeset(text, formats[preamble_for(text)]) for text in documents]
    together = [each for each in typeset if isinstance(each, Dvi) and each.stands_apart()]
    svgs: dict[Dvi, str] = {}
    with suppress(Failure, ValueError):  # each is then tried alone
        if len(together) > 1:
            svgs = dict(zip(together, dvisvgm(joined(together), len(together)), strict=True))
    return [_converted(each, svgs.get(each)) if isinstance(each, Dvi) else each for each in typeset]


def _typeset(text: str, fmt: Path | Failure) -> Dvi | Outcome:
    if isinstance(fmt, Failure):
        return Drawing(error=str(fmt)), False
    try:
        dvi, log = latex(text, fmt)
        if dvi is not None:
            return Dvi(dvi)
    except Failure as failure:
        return Drawing(error=str(failure)), False
    error, line = first_error(log)
    lasting = log.count("\n! ") > 0 and not _NOT_INSTALLED.search(error)
    return Drawing(error=error, line=min(line, max(text.count("\n") - 3, 0))), lasting


def _converted(dvi: Dvi, svg: str | None) -> Outcome:
    try:
        return Drawing(svg=clean(svg or dvisvgm(dvi.data)[0])), True
    except Failure as failure:
        return Drawing(error=str(failure)), False
