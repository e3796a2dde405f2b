"""How much each fault matters, given the settings and the file that it is in."""

from collections.abc import Iterable

from msgspec.structs import replace

from porism.faults import RULES, Fault
from porism.library import Library


def settle(library: Library, faults: Iterable[Fault]) -> list[Fault]:
    """The faults to report, each once and with its severity, in file and line order."""
    settled = set()
    for fault in faults:
        severity = library.settings.rules.get(fault.code) or RULES[fault.code].severity
        if severity == "off":
            continue
        document = library.documents.get(fault.file)
        if fault.severity == "warning" or (document and document.draft):
            severity = "warning"
        may_allow = severity != "error" or RULES[fault.code].severity != "error"
        if not (document and may_allow and fault.code in document.allow):
            settled.add(replace(fault, severity=severity))
    return sorted(settled)
