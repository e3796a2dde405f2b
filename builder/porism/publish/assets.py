"""The stylesheet, scripts and font. Third-party files come from the packages that own them."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from porism.render.content import ASSETS

STYLESHEET = f"{ASSETS}/porism.css"
SCRIPT = f"{ASSETS}/porism.js"  # a module

_PACKAGE = Path(__file__).parent.parent
_STATIC = _PACKAGE / "render" / "static"


def _in_package(package: str, file: str) -> Path:
    """Without importing it, which can be slow."""
    spec = find_spec(package)
    assert spec and spec.origin, f"{package} is a declared dependency"
    return Path(spec.origin).parent / file


def _stylesheet() -> bytes:
    sheets = [_PACKAGE / "tex" / "math.css", *sorted(_STATIC.glob("*.css"))]
    return b"\n".join(sheet.read_bytes() for sheet in sheets)


def assets() -> dict[str, Callable[[], bytes]]:
    files = {script.name: script for script in sorted(_STATIC.glob("*.js"))}
    files["math.ttf"] = _in_package("ziamath", "fonts/STIXTwoMath-Regular.ttf")
    files["vis-network.min.js"] = _in_package("pyvis", "lib/vis-9.1.2/vis-network.min.js")
    return {STYLESHEET: _stylesheet} | {
        f"{ASSETS}/{n}": file.read_bytes for n, file in files.items()
    }
