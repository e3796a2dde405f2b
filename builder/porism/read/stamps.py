"""The review stamps in an item's front matter."""

import re
from collections.abc import Iterator

from porism.model.documents import FAILURE, PASSES, Carry, Stamp, StampRole
from porism.model.patterns import lazy_regex
from porism.read.fields import FALSE, TRUE, Fields
from porism.read.keys import INNER_KEYS, ROLES, STAMP_KEYS

_VERDICT_KEY = lazy_regex(r"verd|result|outcome|status|decision|conclusion", re.I)
_PASSED_KEY = lazy_regex(r"pass|ok$|approved|accepted|correct|valid|success", re.I)


def read_stamps(fields: Fields) -> Iterator[Stamp]:
    verification = fields.within("verification", INNER_KEYS["verification"])
    for role in ROLES:
        for node in verification.entries(role):
            if isinstance(node.value, str) and re.match(r"\d{1,4}[-/.]\d", node.value):
                yield Stamp(role, node.line, date=verification.scalar(node, role))
            elif node.value not in ("false", "no", "False"):
                stamp = verification.mapping(node, role, STAMP_KEYS)
                if stamp.nodes:
                    yield _stamp(role, node.line, stamp)


def _stamp(role: StampRole, line: int, stamp: Fields) -> Stamp:
    model = stamp.word("model")
    return Stamp(
        role,
        line,
        by=stamp.word("by") or model,
        verdict=_verdict(stamp),
        date=stamp.word("date"),
        pin=stamp.word("pin"),
        parts=_text(stamp, "parts"),
        reason=_text(stamp, "reason"),
        step=re.sub(r"(?i)^step[ -]", "", _text(stamp, "step")),
        carried=tuple(_carried(stamp)),
        by_model=role == "judge" or bool(model),
    )


def _text(fields: Fields, key: str) -> str:
    """A stamp may hold keys of the author's own, so one that is not text is no fault."""
    node = fields.nodes.get(key)
    return fields.word(key) if node and isinstance(node.value, str) else ""


def _carried(stamp: Fields) -> Iterator[Carry]:
    """An entry that can't be read still says that the review was carried over."""
    for node in stamp.entries("carried"):
        if isinstance(node.value, dict):
            entry = stamp.mapping(node, "carried", ())
            over = tuple(name.text for name in entry.names("over"))
            yield Carry(_text(entry, "by"), _text(entry, "date"), over)
        elif str(node.value).lower() not in FALSE:
            yield Carry()


def _verdict(stamp: Fields) -> str:
    """An audit with no verdict vouches for its item, so a failure counts under any key."""
    if verdict := stamp.word("verdict"):
        return verdict.lower()
    for key, node in stamp.nodes.items():
        word = node.value.lower() if isinstance(node.value, str) and key not in STAMP_KEYS else ""
        if _VERDICT_KEY.match(key) and word not in ("", *PASSES, *TRUE, "passed", "ok"):
            return word
        if (_PASSED_KEY.match(key) and word in FALSE) or (FAILURE.match(key) and word in TRUE):
            return "fail"
        if word in ("fail", "failed", "rejected"):
            return word
    return ""
