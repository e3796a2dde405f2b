"""From a place in a token's content to its offset in the file."""

from porism.model.patterns import lazy_regex
from porism.read.scanner import CLOSE, OPEN, Scan

# Block parsing drops what opens a line, and a table's "\" before "|". The rest is as in the file.
_VERBATIM = lazy_regex(r"[^\s|][^\n|]*|\|")
_LETTER = lazy_regex(r"\S")  # for a text in which a comment may have stood anywhere


class Cursor:
    """Finds where the parts of a token's content are in the file. Ask for them in order."""

    def __init__(self, scan: Scan, content: str, start: int) -> None:
        self._scan, self._content = scan, content
        self._index, self._offset = 0, start

    def past(self, index: int) -> int:
        """The offset at which `content[:index]` ends."""
        content, text = self._content, self._scan.text
        if (close := content.rfind(CLOSE, self._index, index)) >= 0:
            marker = content[content.rfind(OPEN, 0, close) + 1 : close]
            self._index, self._offset = close + 1, self._scan.spans[int(marker)].end
        for run in (_LETTER if self._scan.comments else _VERBATIM).findall(
            content, self._index, index
        ):
            self._offset = text.find(run, self._offset) + len(run)
        self._index = index
        return self._offset

    def at(self, index: int) -> int:
        """The offset of `content[index]`."""
        if self._content[index] != OPEN:
            return self.past(index + 1) - 1
        marker = self._content[index + 1 : self._content.index(CLOSE, index)]
        return self._scan.spans[int(marker)].start
