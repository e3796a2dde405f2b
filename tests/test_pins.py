"""Authors store pins, so these values must hold in every release."""

import pytest

import porism
from porism.checks.reviews import pin_of
from projects import source

DEP = """
## Statement

> Each $x \\in \\R$ is
> itself.[^1] See [[def-z|the $z$]].

$$x = x$$

## Proof

1.1 Clear. [given] ∎

## Remarks

None.

[^1]: Always.
"""
FILES = {
    "porism.toml": "[macros]\nR = '\\mathbb{R}'\nZ = '\\mathbb{Z}'\n",
    "items/lem-dep.md": source(DEP, title="Dep"),
    "items/thm-a.md": source("## Statement\n\nSo.\n\n## Proof\n\nClear.", deps=["lem-dep"]),
}


def pin(project, old="", new=""):
    library = porism.load(project({f: text.replace(old, new) for f, text in FILES.items()}).root)
    return pin_of(library, library.items["thm-a"], "v1")


def test_a_stored_pin_stays_current(project):
    assert pin(project) == "v1-14a3adfe4db9058883ad"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("\n", "  \n"),
        ("x \\in \\R$ is\n> itself", "x\n> \\in \\R$ is itself"),
        ("$$x = x$$", "$$\nx = x\n$$"),
        ("1.1 Clear.", "1.1 A new proof."),
        ("None.", "A new remark."),
        ("mathbb{Z}", "mathbf{Z}"),
    ],
)
def test_what_leaves_a_pin_alone(project, old, new):
    assert pin(project, old, new) == pin(project)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Each", "Some"),
        ("x = x", "x < x"),
        ("Always", "Never"),
        ("mathbb{R}", "mathbb{Q}"),
        ("def-z", "def-y"),
        ("title: Dep", "title: Not dep"),
        ("title: Dep", "title: Dep\nkind: false-statement"),
        ("\nClear.", "\nUnclear."),
        ("[lem-dep]", "[]"),
    ],
)
def test_what_changes_a_pin(project, old, new):
    assert pin(project, old, new) != pin(project)
