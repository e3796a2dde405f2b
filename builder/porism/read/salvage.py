"""What can still be told from front matter that YAML refuses.

Other files depend on its lists and its status, and should not be blamed for its fault.
"""

import re

from porism.model.patterns import lazy_regex
from porism.read.yaml_tree import Node

_ENTRY = lazy_regex(r"(?m)^[ \t]*([\w-]+)[ \t]*:(.*(?:\n(?![ \t]*[\w-]+[ \t]*:).*)*)")
_LISTS = ("deps", "aliases", "items", "examples")
_WORDS = ("status", "draft", "publish")


def salvage(text: str) -> dict[str, Node]:
    """From the text of the whole file, since the front matter may not be closed."""
    front = re.match(r"(?s)\s*---[ \t]*\n(.*?)(?:\n---|\n\n#|\Z)", text)
    nodes: dict[str, Node] = {}
    for key, value in _ENTRY.findall(front[1] if front else ""):
        words = re.findall(r"\w[\w.-]*", re.sub(r"(^|\s)#.*", "", value))
        if key in _LISTS:
            nodes[key] = Node([Node(word, 1) for word in words], 1)
        elif key.lower() in _WORDS and words and (key != "status" or words[0].lower() == "draft"):
            nodes[key] = Node(words[0], 1)
    return nodes
