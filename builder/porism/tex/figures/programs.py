"""latex and dvisvgm, run on text that may come from a stranger's pull request.

Each runs in a new folder with a bare environment, no shell escape, and limits on time and output.
`openin_any` refuses plain paths out of the folder, but TeX expands variables in a name after that
test. So the files that it opened are checked too, from kpathsea's trace on stderr, which a
document can't write to.
"""

import os
import re
import tempfile
from functools import cache
from pathlib import Path

from porism.parallel.programs import OutOfRoom, OutOfTime, run

TIME_LIMIT = 30  # seconds, for each program
OUTPUT_LIMIT = 20 * 2**20  # bytes that a program may add to its folder

_SETTINGS = {
    "openin_any": "p",
    "openout_any": "p",
    "shell_escape": "f",
    "max_print_line": "1000",
    "SOURCE_DATE_EPOCH": "946684800",  # fixes \today, and with it the seed of TikZ's `rand`
    "FORCE_SOURCE_DATE": "1",
    **dict.fromkeys(["MKTEXTFM", "MKTEXPK", "MKTEXMF", "MKTEXTEX", "MKTEXFMT"], "0"),
}
_LATEX = ["latex", "-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error"]
_TRACE = "36"  # 4 for each file opened, and 32 for each one looked up, as \pdffilesize does
_OPENED = re.compile(r"^kdebug:(?:fopen\((.*), r\w*\) => | *absolute_search\(.*\) => (.+))", re.M)
_WROTE_DVI = re.compile(r"^kdebug:fopen\(.*\.dvi, w", re.M | re.I)


class Failure(Exception):
    """Why a figure was stopped or refused."""


def ask(*command: str) -> str:
    with tempfile.TemporaryDirectory(prefix="porism-") as name:
        return _run(list(command), Path(name))[1]


def make_format(preamble: str, folder: Path) -> tuple[Path | None, str]:
    """The format, if it could be made, and what TeX printed."""
    (folder / "porism.tex").write_text(preamble, "utf-8")
    command = [*_LATEX, "-ini", "-jobname=porism", "&latex", "porism.tex"]
    succeeded, log, _ = _run(command, folder, room=10 * OUTPUT_LIMIT)
    return (folder / "porism.fmt" if succeeded else None), log


def latex(document: str, fmt: Path) -> tuple[bytes | None, str]:
    """The DVI file, if there was no error, and what TeX printed."""
    with tempfile.TemporaryDirectory(prefix="porism-") as name:
        folder = Path(name)
        (folder / "figure.tex").write_text(document, "utf-8", errors="replace")
        succeeded, log, trace = _run(
            [*_LATEX, f"-fmt={fmt}", "figure.tex"], folder, KPATHSEA_DEBUG=_TRACE
        )
        _check_reads(trace, fmt)
        if len(_WROTE_DVI.findall(trace)) > 1:
            raise Failure("A figure may not write to TeX's own output.")
        dvi = folder / "figure.dvi"
        return (dvi.read_bytes() if succeeded and dvi.exists() else None), log


def _check_reads(trace: str, fmt: Path) -> None:
    opened = ["".join(paths).removeprefix("./") for paths in _OPENED.findall(trace)]
    if "figure.tex" not in opened:
        raise Failure("This latex doesn't report the files that it opens. Use TeX Live.")
    for path in map(Path, opened[opened.index("figure.tex") :]):
        own = not path.anchor or path == fmt or any(map(path.is_relative_to, _tex_trees()))
        if ".." in path.parts or not own:
            raise Failure("A figure may read only TeX's own files.")


@cache
def _tex_trees() -> list[str]:
    trees = ask("kpsewhich", "--expand-path=$TEXMF").strip().split(os.pathsep)
    return [tree for tree in trees if tree]


def dvisvgm(dvi: bytes) -> str:
    """In a folder of its own, where it can't meet a font map or the like that TeX wrote."""
    with tempfile.TemporaryDirectory(prefix="porism-") as name:
        folder = Path(name)
        (folder / "figure.dvi").write_bytes(dvi)
        options = [
            *("--no-specials=ps", "--no-fonts", "--no-mktexmf", "--no-styles", "--cache=none"),
            *("--exact-bbox", "--bbox=2pt", "--precision=3", "--stdout"),
        ]
        succeeded, svg, messages = _run(["dvisvgm", *options, "figure.dvi"], folder)
    if not succeeded:
        raise Failure("dvisvgm failed: " + messages.strip().rpartition("\n")[2][:300])
    return svg


def _run(
    command: list[str], folder: Path, room: int = OUTPUT_LIMIT, **settings: str
) -> tuple[bool, str, str]:
    """Whether the program succeeded, its stdout and its stderr."""
    inherited = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    env = {**inherited, **_SETTINGS, **settings, "HOME": str(folder), "TMPDIR": str(folder)}
    caps = {"CPU": 2 * TIME_LIMIT + 1, "FSIZE": 2 * room, "AS": 2**31}
    try:
        done = run(command, seconds=TIME_LIMIT, room=room, folder=folder, env=env, caps=caps)
    except OSError as error:
        raise Failure(f"Can't run {command[0]}: {error.strerror}.") from None
    except OutOfRoom:
        raise Failure(f"The figure made more than {room // 2**20} MB of output.") from None
    except OutOfTime:
        raise Failure(f"The figure took more than {TIME_LIMIT} seconds.") from None
    output, errors = (stream.decode(errors="replace") for stream in (done.output, done.errors))
    return done.status == 0, output, errors
