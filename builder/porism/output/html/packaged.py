"""Third-party files, from the packages that own them."""

from importlib.util import find_spec
from pathlib import Path


def _in_package(package: str, file: str) -> Path:
    """Without importing it, which can be slow."""
    spec = find_spec(package)
    assert spec and spec.origin, f"{package} is a declared dependency"
    return Path(spec.origin).parent / file


MATH_FONT = _in_package("ziamath", "fonts/STIXTwoMath-Regular.ttf")
VIS_NETWORK = _in_package("pyvis", "lib/vis-9.1.2/vis-network.min.js")
