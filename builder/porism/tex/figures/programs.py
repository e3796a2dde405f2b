"""latex and dvisvgm, confined, on figures."""

import gzip
import re
import tempfile
from contextlib import suppress
from pathlib import Path

from porism.model.patterns import lazy_regex
from porism.tex.confinement import TRACE, Confinement, Failure

TIME_LIMIT = 30  # seconds, for each program
OUTPUT_LIMIT = 20 * 2**20  # bytes that a program may add to its folder

_LATEX = ["latex", "-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error"]
_WROTE_DVI = lazy_regex(r"^kdebug:fopen\(.*\.dvi, w", re.M | re.I)


def make_format(preamble: str) -> tuple[bytes | None, str]:
    """The format, if it could be made, and what TeX printed."""
    with tempfile.TemporaryDirectory(prefix="porism-") as name:
        folder = Path(name)
        (folder / "porism.tex").write_text(preamble, "utf-8")
        command = [*_LATEX, "-ini", "-jobname=porism", "&latex", "porism.tex"]
        succeeded, log, _ = _confinement(10 * OUTPUT_LIMIT).run(command, folder)
        if not succeeded:
            return None, log
        fmt = (folder / "porism.fmt").read_bytes()
    with suppress(gzip.BadGzipFile):  # TeX reads either, and unpacking is half of a figure's time
        fmt = gzip.decompress(fmt)
    return fmt, log


def latex(document: str, fmt: Path) -> tuple[bytes | None, str]:
    """The DVI file, if there was no error, and what TeX printed."""
    with tempfile.TemporaryDirectory(prefix="porism-") as name:
        folder = Path(name)
        (folder / "figure.tex").write_text(document, "utf-8", errors="replace")
        succeeded, log, trace = _confinement().run(
            [*_LATEX, f"-fmt={fmt}", "figure.tex"], folder, KPATHSEA_DEBUG=TRACE
        )
        _confinement().check_reads(trace, "figure.tex", fmt)
        if len(_WROTE_DVI.findall(trace)) > 1:
            raise Failure("A figure may not write to TeX's own output.")
        dvi = folder / "figure.dvi"
        return (dvi.read_bytes() if succeeded and dvi.exists() else None), log


def dvisvgm(dvi: bytes, pages: int = 1) -> list[str]:
    """In a folder of its own, where it can't meet a font map or the like that TeX wrote."""
    with tempfile.TemporaryDirectory(prefix="porism-") as name:
        folder = Path(name)
        (folder / "figure.dvi").write_bytes(dvi)
        options = [
            *("--no-specials=ps", "--no-fonts", "--no-mktexmf", "--no-styles", "--cache=none"),
            *("--exact-bbox", "--bbox=2pt", "--precision=3", "--stdout", f"--page=1-{pages}"),
        ]
        succeeded, svg, messages = _confinement().run(["dvisvgm", *options, "figure.dvi"], folder)
    if not succeeded:
        raise Failure("dvisvgm failed: " + messages.strip().rpartition("\n")[2][:300])
    return re.split(r"(?=<\?xml )", svg)[1:] if pages > 1 else [svg]


def _confinement(room: int = OUTPUT_LIMIT) -> Confinement:
    return Confinement("figure", TIME_LIMIT, room)
