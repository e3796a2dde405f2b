"""Faults as a SARIF 2.1.0 log, for code scanning and for editors."""

import json
import os
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from porism.faults import RULES, Fault
from porism.output.report.repository import path_in, repository_of

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)


def document(faults: Iterable[Fault], root: Path) -> str:
    repository = repository_of(root)
    rules = [
        {
            "id": code,
            "shortDescription": {"text": f"{rule.summary}."},
            "fullDescription": {"text": f"{rule.summary}."},
            "help": {"text": f"{rule.summary}. Set its severity under [rules] in porism.toml."},
            "defaultConfiguration": (
                {"enabled": False} if rule.severity == "off" else {"level": rule.severity}
            ),
        }
        for code, rule in RULES.items()
    ]
    run = {
        "tool": {"driver": {"name": "Porism", "version": version("mkdocs-porism"), "rules": rules}},
        "results": [_result(fault, path_in(repository, root, fault.file)) for fault in faults],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2)


def _result(fault: Fault, path: Path) -> dict[str, Any]:
    artifact = (
        {"uri": path.as_uri()}
        if path.is_absolute()
        else {"uri": quote(os.fsencode(path.as_posix())), "uriBaseId": "%SRCROOT%"}
    )
    text = f"{fault.message}\n{fault.hint}".strip()
    return {
        "ruleId": fault.code,
        "ruleIndex": list(RULES).index(fault.code),
        "level": fault.severity,
        # In a SARIF message one brace opens a placeholder, and TeX is full of them.
        "message": {"text": text.replace("{", "{{").replace("}", "}}")},
        "locations": [
            {
                "physicalLocation": {
                    "artifactLocation": artifact,
                    "region": {"startLine": fault.line},
                }
            }
        ],
    }
