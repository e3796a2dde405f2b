"""A formula does not pass, nor fail, where the text's own words may give it another meaning."""

from pathlib import Path

import pytest

from projects import Project

ORDER = ["pass", "undecided", "refuted", "invalid"]
LINES = (Path(__file__).parent / "conventions.txt").read_text(encoding="utf-8").splitlines()
CASES = [line.split(" ;; ") for line in LINES if line and line[0] != "#"]


@pytest.fixture(scope="module")
def items(tmp_path_factory):
    files = {f"items/thm-{n}.md": text.replace("⏎", "\n") for n, (_, text) in enumerate(CASES)}
    return Project(tmp_path_factory.mktemp("conventions"), files).check()["items"]


def test_each_verdict(items):
    def worst(number):
        verdicts = (check["verdict"] for check in items[f"thm-{number}"]["checks"])
        return max(verdicts, key=ORDER.index)

    assert [(worst(n), text) for n, (label, text) in enumerate(CASES) if worst(n) != label] == []


def test_the_reason_names_the_words(items):
    (check,) = items["thm-0"]["checks"]
    assert check["detail"] == "The words “in degrees” may give it another meaning."


def test_a_fence_gives_no_tick_to_a_formula_under_a_convention(project):
    text = "Angles are in degrees, so $\\sin \\pi = 0$.\n\n```sympy\nsin(pi) == 0\n```\n"
    (check,) = project({"items/thm-a.md": text}).check()["items"]["thm-a"]["checks"]
    assert (check["verdict"], check["shown"]) == ("pass", False)
