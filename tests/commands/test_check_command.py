"""`porism check`: exit codes, the four formats, and --fix."""

import json
import re
import subprocess
import sys

import pytest

from needs import REPO
from porism.faults import RULES
from projects import source

WARNED = {"items/lem-a.md": source("See [[lem-b]]."), "items/lem-b.md": source()}
BROKEN = {"items/lem-a.md": source(deps=["lem-bb"]), "items/lem-b.md": source()}


def test_exit_codes(desk):
    desk({"items/lem-a.md": source()}).porism("check", "--strict", status=0)
    desk(WARNED).porism("check", status=0)
    desk(WARNED).porism("check", "--strict", status=1)
    project = desk(BROKEN)
    project.porism("check", status=1)
    for misuse in (["--format", "xml"], ["--root", "nowhere"], ["--dry-run"]):
        project.refusal("check", *misuse)


def test_text_gives_a_path_from_the_working_directory_and_a_hint(desk):
    lines = desk(BROKEN).porism("check", status=1).stdout.splitlines()
    assert lines[1].startswith("content/items/lem-a.md:2: unknown-dep: ")
    assert lines[2] == "  hint: Did you mean 'lem-b'?"
    assert lines[-1] == "Checked 2 items: 1 error, 0 warnings."


def test_a_repeated_warning_is_cut_short_and_an_error_never_is(desk):
    many = {f"items/lem-{n}.md": source("[[lem-b]]", deps=["gone"]) for n in range(25)}
    project = desk(WARNED | many)
    output = project.porism("check", status=1).stdout
    assert (output.count("unknown-dep:"), output.count("undeclared-dependency:")) == (25, 10)
    assert "16 more" in output
    assert project.porism("check", "--all", status=1).stdout.count("undeclared-dependency:") == 26


def test_colour_is_for_terminals(desk):
    from porism.faults import Fault
    from porism.output.report.text import lines

    project = desk(BROKEN)
    assert "\x1b" not in project.porism("check", status=1).stdout
    fault = Fault("items/a.md", 1, "cycle", "text\x1b]0;title\x07\n::error::")
    assert "\x1b[31m" in lines([fault], project.root, colour=True)[1]
    assert all(line.isprintable() for line in lines([fault], project.root))


def test_json_has_the_documented_shape(desk):
    proof = "## Proof\n\n1.1 So. [algebra] ∎\n\n```sympy\n1 + 1 == 2\n```"
    report = desk(BROKEN | {"items/lem-c.md": source(proof)}).report()
    assert report.keys() == {"diagnostics", "items"}
    (found,) = report["diagnostics"]
    expected = {"code": "unknown-dep", "severity": "error", "file": "items/lem-a.md", "line": 2}
    assert expected.items() < found.items()
    assert report["items"]["lem-a"]["precheck"] is None
    assert report["items"]["lem-c"]["precheck"] == "pass"
    (check,) = report["items"]["lem-c"]["checks"]
    assert (check["line"], check["claim"], check["verdict"]) == (9, "1 + 1 == 2", "pass")


def test_github_paths_start_at_the_repository_and_are_escaped(desk, monkeypatch):
    project = desk({"items/a,b: 5%/lem-a.md": source(deps="['9%']")})
    (project.folder / ".git").mkdir()
    monkeypatch.chdir(project.root)
    output = project.porism("check", "--root", ".", "--format", "github", status=1).stdout
    line, _summary = output.splitlines()
    assert line.startswith(
        "::error file=content/items/a%2Cb%3A 5%25/lem-a.md,line=2,title=unknown-dep::"
        "deps names '9%25', which is not an item%0A"
    )


def test_sarif(desk):
    project = desk({"items/é x/lem-a.md": source(deps="['{0}']")})
    log = json.loads(project.porism("check", "--format", "sarif", status=1).stdout)
    (run,) = log["runs"]
    (result,) = run["results"]
    assert log["version"] == "2.1.0"
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"]
    assert (result["ruleId"], result["level"]) == ("unknown-dep", "error")
    assert "'{{0}}'" in result["message"]["text"]
    place = result["locations"][0]["physicalLocation"]
    assert place["artifactLocation"]["uri"] == "content/items/%C3%A9%20x/lem-a.md"
    assert place["region"] == {"startLine": 2}


def test_figures_are_drawn_only_on_request(desk):
    project = desk({"items/rem-a.md": source("```tikz\n\\nosuchcommand\n```")})
    assert project.codes() == []
    assert project.codes("--figures") == ["figure"]


def test_a_plain_check_imports_nothing_heavy(desk):
    project = desk(WARNED)
    command = [sys.executable, "-X", "importtime", "-m", "porism", "check"]
    log = subprocess.run(command, cwd=project.folder, capture_output=True, text=True).stderr
    imported = set(re.findall(r"\| +(\w+)$", log, re.M))
    assert "porism" in imported
    assert not imported & {"networkx", "httpx", "sympy", "mkdocs", "jinja2"}


def test_the_manual_has_every_code_with_its_default():
    manual = (REPO / "docs/diagnostics.md").read_text("utf-8")
    rows = dict(re.findall(r"(?m)^\| `([\w-]+)` \| (error|warning|off) \| \S", manual))
    assert rows == {code: rule.severity for code, rule in RULES.items()}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("deps: [lem-c]  # why\n", "deps: [lem-c, lem-b]  # why\n"),
        ("deps: [ ]\n", "deps: [ lem-b]\n"),
        ("deps: [\n  lem-c,\n]\n", "deps: [\n  lem-c, lem-b,\n]\n"),
        ("deps:\n  - lem-c # why\n# end\n", "deps:\n  - lem-c # why\n  - lem-b\n# end\n"),
        ("deps:\n- 'lem-c'\ntitle: é\n", "deps:\n- 'lem-c'\n- lem-b\ntitle: é\n"),
        ("title: 𝔸é\ndeps: lem-c\n", "title: 𝔸é\ndeps: [lem-c, lem-b]\n"),
        ("deps: lem-c, lem-c\n", "deps: lem-c, lem-c, lem-b\n"),
        ("deps:\n", "deps: [lem-b]\n"),
        ("deps: # none\n", "deps: [lem-b] # none\n"),
        ("deps: ~\n", "deps: [lem-b]\n"),
        ("title: |\n  A\n\n", "title: |\n  A\n\ndeps: [lem-b]\n"),
        ("{title: A}\n", "{title: A, deps: [lem-b]}\n"),
        ("# nothing\n", "# nothing\ndeps: [lem-b]\n"),
        ("", "deps: [lem-b]\n"),
    ],
)
def test_fix_follows_the_style_of_the_list(desk, before, after):
    text = "---\n{}---\nSee [[lem-b]].".format
    project = desk(WARNED | {"items/lem-a.md": text(before), "items/lem-c.md": source()})
    project.porism("check", "--fix", "--strict")
    assert project.read("items/lem-a.md") == text(after)


def test_fix_closes_no_cycle_even_through_several_additions(desk):
    ring = {"a": "b", "b": "c", "c": "a"}
    project = desk({f"items/lem-{a}.md": source(f"[[lem-{b}]]") for a, b in ring.items()})
    assert "it rests on this item" in project.porism("check", "--fix", "--strict").stdout
    assert "deps: [lem-b]" in project.read("items/lem-a.md")
    assert "forward_refs: [lem-a]" in project.read("items/lem-c.md")


def test_fix_gives_the_edge_to_the_proof_that_needs_it(desk):
    proof = "## Proof\n\n1.1 By [[lem-a]]. [given] ∎"
    project = desk(WARNED | {"items/lem-b.md": source(proof)})
    project.porism("check", "--fix", "--strict")
    assert "deps: [lem-a]" in project.read("items/lem-b.md")


def test_fix_makes_nothing_published_depend_on_a_draft(desk):
    project = desk(WARNED | {"items/lem-b.md": source(status="draft")})
    project.porism("check", "--fix", "--strict")
    assert "forward_refs: [lem-b]" in project.read("items/lem-a.md")


def test_fix_leaves_what_it_cannot_safely_do_and_does_the_rest(desk):
    project = desk(
        WARNED
        | {
            "porism.toml": '[rules]\ngenerated-dependency = "error"\n',
            "items/lem-g.md": source(authorship="ai-generated"),
            "items/lem-c.md": source("[[lem-g]]"),
            "items/lem-d.md": source("[[lem-b]]", deps="&both []", mine="*both"),
            "items/lem-e.md": source("[[lem-b]]", allow=["undeclared-dependency"]),
        }
    )
    before = project.sources()
    output = project.porism("check", "--fix").stdout
    assert [file for file, data in project.sources().items() if data != before[file]] == [
        "items/lem-a.md"
    ]
    assert "Left 'lem-g' out of lem-c" in output
    assert "Left 'lem-b' out of lem-d" in output


def test_fix_has_a_dry_run_and_keeps_json_clean(desk):
    project = desk(WARNED)
    before = project.sources()
    assert "+deps: [lem-b]" in project.porism("check", "--fix", "--dry-run").stdout
    assert project.sources() == before
    assert project.codes("--fix") == []
