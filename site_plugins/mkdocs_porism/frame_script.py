"""The parts of Material's frame that are of no use without a script, kept in one file.

The search box, the palette and the settings are two fifths of the frame. A page calls for each
where it stood. The file is loaded in the head, so they are in place before anything is painted.
"""

import hashlib
import json
import re
from collections.abc import Iterator

PATH = "assets/javascripts/frame.{}.js"

_PART = re.compile(
    r'<script>(?:__md_scope=|var palette=)|<script id="__config"'
    r'|<form class="md-header__option" data-md-component="palette"'
    r'|<label class="md-header__button md-icon" for="__search"|<div class="md-search" '
)
# Instant navigation may swap this into an ordinary page, which has not loaded the file.
_CONTAINER = re.compile(r'data-md-component="container".*</footer>', re.S)
_BASE = "porism-base"  # stands for the way up to the site's root
_SCRIPT = """\
// Parts of the theme's frame, which the library's pages share.
{
  const parts = %s;
  const base = document.currentScript.getAttribute("src").split("/assets/")[0];
  window.__p_part = (number) => {
    const html = parts[number].replaceAll("porism-base", base);
    document.currentScript.replaceWith(document.createRange().createContextualFragment(html));
  };
}
"""


class FrameScript:
    def __init__(self, sample: str, depth: int) -> None:
        """`sample` is the frame of a page that is `depth` folders down."""
        self._parts = [part.replace(_base(depth), _BASE) for part in _parts(sample)]
        self.text = _SCRIPT % json.dumps(self._parts)
        digest = hashlib.sha256(self.text.encode()).hexdigest()[:8]
        self.path = PATH.format(digest)

    def without_parts(self, frame: str, depth: int) -> str:
        """A part that an override has made differ from the sample's stays in the page."""
        base = _base(depth)
        load = f'<script src="{base}/{self.path}"></script>'
        for number, part in enumerate(self._parts):
            if (found := part.replace(_BASE, base)) in frame:
                frame = frame.replace(found, f"{load}<script>__p_part({number})</script>", 1)
                load = ""
        return frame


def _base(depth: int) -> str:
    return "/".join([".."] * depth)


def _parts(frame: str) -> Iterator[str]:
    frame, end = _CONTAINER.sub("", frame), 0
    while found := _PART.search(frame, end):
        part = _first_element(frame[found.start() :])
        end = max(found.end(), found.start() + len(part))
        if part:
            yield part


def _first_element(html: str) -> str:
    """Empty if it is never closed."""
    name, depth = re.split(r"\W", html, maxsplit=2)[1], 0
    for tag in re.finditer(rf"<(/?){name}\b[^>]*>", html):
        depth += -1 if tag[1] else 1
        if not depth:
            return html[: tag.end()]
    return ""
