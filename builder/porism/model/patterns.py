"""Regular expressions that cost nothing until they are used.

Compiling them all is most of the time to import Porism, and a command needs few of them.
"""

import re
from typing import Any, cast


def lazy_regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """As `re.compile`. It is only a stand-in: it is no match's `.re`, and `re.sub` refuses it."""
    return cast(re.Pattern[str], _Lazy(pattern, flags))


class _Lazy:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        """Runs once for each name, since what it finds is kept."""
        found = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, found)
        return found
