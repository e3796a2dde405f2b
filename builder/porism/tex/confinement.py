"""TeX and its companions, run on text that may come from a stranger's pull request.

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
from typing import NamedTuple

from porism.model.patterns import lazy_regex
from porism.parallel.programs import OutOfRoom, OutOfTime, run

TRACE = "36"  # for KPATHSEA_DEBUG: 4 for each file opened, and 32 for each one looked up

_SETTINGS = {
    "openin_any": "p",
    "openout_any": "p",
    "shell_escape": "f",
    "max_print_line": "1000",
    "SOURCE_DATE_EPOCH": "946684800",  # fixes \today, and with it the seed of TikZ's `rand`
    "FORCE_SOURCE_DATE": "1",
    **dict.fromkeys(["MKTEXTFM", "MKTEXPK", "MKTEXMF", "MKTEXTEX", "MKTEXFMT"], "0"),
}
_OPENED = lazy_regex(r"^kdebug:(?:fopen\((.*), r\w*\) => | *absolute_search\(.*\) => (.+))", re.M)


class Failure(Exception):
    """Why a program was stopped, or its work refused."""


class Confinement(NamedTuple):
    subject: str  # of its messages: "figure"
    seconds: int  # for each program
    room: int  # bytes that a program may print, and keep in its folder

    def run(
        self, command: list[str], folder: Path, given: bytes = b"", **settings: str
    ) -> tuple[bool, str, str]:
        """Whether the program succeeded, its stdout and its stderr."""
        subject, seconds, room = self
        kept = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
        env = {**kept, **_SETTINGS, **settings, "HOME": str(folder), "TMPDIR": str(folder)}
        caps = {"CPU": 2 * seconds + 1, "FSIZE": 2 * room, "AS": 2**31}
        try:
            done = run(
                command, seconds=seconds, room=room, given=given, folder=folder, env=env, caps=caps
            )
        except OSError as error:
            raise Failure(f"Can't run {command[0]}: {error.strerror}.") from None
        except OutOfRoom:
            raise Failure(f"The {subject} made more than {room // 2**20} MB of output.") from None
        except OutOfTime:
            raise Failure(f"The {subject} took more than {seconds} seconds.") from None
        output, errors = (stream.decode(errors="replace") for stream in (done.output, done.errors))
        return done.status == 0, output, errors

    def check_reads(self, trace: str, main: str, fmt: Path | None = None) -> None:
        """Once it had opened `main`, TeX may have read only its folder, its trees and `fmt`."""
        opened = ["".join(paths).removeprefix("./") for paths in _OPENED.findall(trace)]
        if main not in opened:
            raise Failure("This latex doesn't report the files that it opens. Use TeX Live.")
        for path in map(Path, set(opened[opened.index(main) :])):
            own = not path.anchor or path == fmt or any(map(path.is_relative_to, _tex_trees()))
            if ".." in path.parts or not own:
                raise Failure(f"A {self.subject} may read only TeX's own files.")


def ask(*command: str) -> str:
    with tempfile.TemporaryDirectory(prefix="porism-") as name:
        return Confinement("question to TeX", 30, 2**20).run(list(command), Path(name))[1]


@cache
def _tex_trees() -> list[str]:
    trees = ask("kpsewhich", "--expand-path=$TEXMF").strip().split(os.pathsep)
    return [tree for tree in trees if tree]
