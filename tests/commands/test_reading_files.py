"""What `porism check` makes of files that say a thing in some other tool's way."""

import pytest

import porism
from projects import source

BODY = "## Statement\n\nIt holds.\n"


def front(lines):
    return f"---\n{lines}\n---\n\n{BODY}"


def found(project):
    return [(d["file"], d["line"], d["code"]) for d in project.report()["diagnostics"]]


@pytest.mark.parametrize(
    "lines",
    [
        "draft: true",
        "Draft: True",
        "DRAFT: yes",
        "Publish: false",
        "status: published\ndraft: true",
    ],
)
def test_other_words_for_a_draft(desk, lines):
    project = desk({"items/lem-a.md": front(lines)})
    assert project.codes() == []
    assert porism.load(project.root).items["lem-a"].draft


@pytest.mark.parametrize(
    "text",
    [
        *map(front, ["draft: 1", "draft: maybe", "darft: true", "is_draft: true", "Private: yes"]),
        *map(front, ["hidden: true", "publish: later", "public: false", "visibility: private"]),
        *map(front, ["tags: [algebra, draft]", "tags:\n  - '#WIP'", "tag: status/draft"]),
        front("provenance:\n  statement: author\n  status: draft"),
        front("title: A") + "\nstatus: draft\n",
        "---\ntitle: A\n---\ndraft: true\n---\n",
        "status: draft\n" + front("title: A"),
        "Status:: Draft\n\n" + BODY,
        '{\n  "draft": true\n}\n\n' + BODY,
        "+++\ntitle = 'A'\n+++\n\n" + BODY,
        front("status: draft").encode("utf-16-le"),
        front("status: draft").encode("utf-16-be"),
    ],
)
def test_what_may_be_meant_as_a_draft_is_an_error(desk, text):
    project = desk({"items/lem-a.md": text})
    (fault,) = project.report()["diagnostics"]
    assert (fault["code"], fault["severity"]) == ("front-matter", "error")
    assert any(words in fault["hint"] for words in ("status: draft", "Unindent", "UTF-8", "dashes"))


@pytest.mark.parametrize(
    "text",
    [
        *map(front, ["draft: false", "publish: true", "private: no", "published: 2020-01-02"]),
        *map(front, ["drift: 0.5", "tags: [hidden Markov models, private-key, draughts]"]),
        front("title: A") + "\n```yaml\nstatus: draft\n```\n\n<!--\ndraft: true\n-->\n",
    ],
)
def test_what_is_no_draft(desk, text):
    project = desk({"items/lem-a.md": text})
    assert project.codes() == []
    assert not porism.load(project.root).items["lem-a"].draft


def test_a_page_under_a_draft_category_is_a_draft_unless_it_says_otherwise(desk):
    pages = {"a/one": "", "a/in/two": "", "a/three": "published", "ab/four": ""}
    files = {f"library/{path}.md": source(status=status) for path, status in pages.items()}
    project = desk({**files, "library/a/_category.md": source(status="draft")})
    drafts = [id for id, page in porism.load(project.root).pages.items() if page.draft]
    assert drafts == ["two", "one"]


@pytest.mark.parametrize("damage", ["title: 'open", "title: A: b", "title: A\ntitle: B", "\tx: 1"])
@pytest.mark.parametrize("file", ["items/lem-a.md", "library/c/p.md", "library/c/_pathway.md"])
def test_one_broken_file_is_the_only_fault(desk, file, damage):
    text = "## Statement\n\n[[def-z]], [[later]]\n\n## Proof\n\n1.1 So. [given] ∎"
    project = desk(
        {
            "items/def-z.md": source(justified_by=["lem-a"]),
            "items/lem-a.md": source(
                text, short="A", aliases="\n  - old", deps=["def-z"], forward_refs=["later"]
            ),
            "items/thm-b.md": source("[[old#step-1.1]], [[p#def-z]]", deps=["old"]),
            "library/c/p.md": source("A page.", items=["def-z", "old"], examples="thm-b"),
            "library/c/_pathway.md": source("", parts="[{part: one, pages: [p]}]"),
        }
    )
    project.approve("lem-a", "thm-b")
    assert project.codes() == []
    project.write({file: project.read(file).replace("---\n", f"---\n{damage}\n", 1)})
    assert [(name, code) for name, _, code in found(project)] == [(file, "front-matter")]


def test_markdown_files_of_any_ending_are_checked(desk):
    names = "items/lem-a.markdown", "library/c/p.MARKDOWN", "prose/b.markdown", "prose/c.mkd"
    project = desk(dict.fromkeys(names, "[[lem-a]] and [[lem-none]]\n"))
    assert {file for file, _, code in found(project) if code == "broken-link"} == set(names)


FALSE = "{0}```{1}\n{0}let x: real\n{0}x + 1 == x\n{0}```\n"


@pytest.mark.parametrize(
    "fence",
    [
        *(
            gap + FALSE.format(indent, "sympy")
            for gap in ("", "\n", "\n    More.\n\n")
            for indent in ("    ", "\t", " " * 8)
        ),
        *(FALSE.format("", info) for info in ("{.sympy}", "{sympy}", '{ .SymPy title="a" }')),
        "\n!!! note\n" + FALSE.format("    ", "sympy"),
        '\n??? note "Check"\n\n    Text.\n\n\n' + FALSE.format("    ", "sympy"),
        "\n> [!note]\n" + FALSE.format("> ", "sympy"),
        "\n- So\n" + FALSE.format("      ", "sympy"),
    ],
)
def test_a_sympy_fence_is_run_wherever_it_stands(desk, fence):
    text = f"## Proof\n\n1.1 A. [algebra]\n{fence}\n2.1 B. [step 1.1] ∎\n"
    line = text.split("x + 1")[0].count("\n") + 1
    assert found(desk({"items/lem-a.md": text})) == [("items/lem-a.md", line, "check-refuted")]


@pytest.mark.parametrize(
    "text",
    [
        *(f"```{info}\nx\n```" for info in ("simpy", "{.symyp}", "python sympy", "mermaid")),
        "```{note}\nx\n```",
        "::: note\nx\n:::",
        ":::{theorem}\nx\n:::",
        "/// note\nx\n///",
        '=== "Tab"\n\n    x',
        "<details><summary>Solution</summary>",
    ],
)
def test_another_tools_syntax_gets_a_warning(desk, text):
    shown = f"````text\n{text}\n````\n\n```numpy\n```\n"
    project = desk({"items/lem-a.md": f"A\n\n{text}\n\n{shown}", "prose/index.md": text})
    assert found(project) == [("items/lem-a.md", 3, "unsupported-syntax")]
    assert project.codes(severity="error") == []


@pytest.mark.parametrize("heading", ["Proof", "Second proof", "Solution", "Facts"])
def test_a_result_that_prose_rests_on_must_be_declared(desk, heading):
    text = f"{BODY}\n## {heading}\n\nBy [[lem-z]].\n\n## Remarks\n\nSee [[lem-y]].\n"
    project = desk({"items/lem-a.md": text, "items/lem-y.md": BODY, "items/lem-z.md": BODY})
    assert found(project) == [("items/lem-a.md", 7, "undeclared-dependency")]
    project.porism("check", "--fix")
    assert list(porism.load(project.root).graph.edges) == [("lem-z", "lem-a")]


@pytest.mark.parametrize("before", ["", "\n## Proof\n\n1.1 A. [given] ∎\n"])
@pytest.mark.parametrize(
    "text",
    [
        "## Derivation\n\n1.1 A. [by: Bayes]\n\n2.1 B. [step 1.1] ∎",
        "## Beweis\n\n**2.1** A. [choose]",
        "## Argument\n\n1.1 A.\n\n1.2 B.",
        "## Argument\n\n1.1. A.\n2.1. B.",
        "## Proof\n\n> 1.1 A. [given] ∎",
    ],
)
def test_steps_that_are_not_read_as_steps_get_a_warning(desk, before, text):
    project = desk({"items/lem-a.md": f"{BODY}{before}\n{text}\n"})
    assert found(project) == [("items/lem-a.md", 7 + before.count("\n"), "proof-structure")]


def test_other_numbers_are_no_steps(desk):
    text = (
        "## Definition\n\n1.1 One clause.\n\n1.2 Another.\n\n## Data\n\n3.14 is in [0, 1].\n\n"
        "## Proof\n\n1.1 Take time step 0.1, as step 4.2 of the book does. [given] ∎\n\n"
        "## Scratch\n\n1.1 An old try. [given]\n"
    )
    assert desk({"items/lem-a.md": text}).codes() == []


def test_what_may_be_meant_to_hide_an_ordinary_page_is_an_error(desk):
    doubtful = [front(line) for line in ("draft: 1", "darft: true", "private: true")]
    doubtful += front("published: false"), "+++\ndraft = true\n+++\n", "# A\n\nstatus: draft\n"
    hosts = [front(line) for line in ("hide: [toc]", "tags: [algebra]", "draft: false")]
    hosts += front("private: true\nporism: false"), "```yaml\nstatus: draft\n```\n"
    files = {f"prose/p{n:02}.md": text for n, text in enumerate(doubtful + hosts)}
    faults = found(desk({"items/lem-a.md": BODY, **files}))
    assert [(file, code) for file, _, code in faults] == [
        (file, "front-matter") for file in list(files)[: len(doubtful)]
    ]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("    Indented <!-- private --> text.", "bad-value"),
        ("\t%% private %%", "bad-value"),
        ("$$a\n<!-- private -->\nb$$", "math"),
        ("$a <!-- private --> b$", "math"),
    ],
)
def test_a_comment_that_would_be_published_is_an_error(desk, text, code):
    project = desk({"items/lem-a.md": f"A\n\n{text}\n"})
    assert found(project) == [("items/lem-a.md", 3, code)]
    assert project.codes(severity="error") == [code]


@pytest.mark.parametrize(
    "heading",
    ["## Answer", "## Worked solution", "# Solution", "### Solution", "# Proof\n\n## Part one"],
)
def test_any_heading_of_an_answer_or_a_proof_may_hold_steps(desk, heading):
    steps = "1.1 A. [given]\n\n2.1 B. [step 1.1] ∎"
    project = desk(
        {
            "items/exr-a.md": f"{BODY}\n{heading}\n\n{steps}\n\n## Final answer\n\n2.5 m.\n",
            "items/exr-b.md": f"{BODY}\n{heading}\n\n0.1 metres.\n",
        }
    )
    report = project.report()
    assert report["diagnostics"] == []
    assert [report["items"][id]["precheck"] for id in ("exr-a", "exr-b")] == ["pass", None]


def test_a_result_that_a_markdown_link_cites_must_be_declared(desk):
    text = f"{BODY}\n## Proof\n\nBy [that](lem-z.md), as [above](#statement).\n"
    project = desk({"items/lem-a.md": text, "items/lem-z.md": BODY})
    assert found(project) == [("items/lem-a.md", 7, "undeclared-dependency")]
    project.porism("check", "--fix")
    assert list(porism.load(project.root).graph.edges) == [("lem-z", "lem-a")]


def test_settings_that_cannot_be_read_make_no_faults_elsewhere(desk):
    settings = "bibliography = 'a.bib'\n[macros]\nfoo = 'x'\nbar =\n"
    files = {"porism.toml": settings, "a.bib": "@book{k, title={T}}"}
    project = desk({**files, "items/lem-a.md": "$\\foo$ [@k]"})
    assert found(project) == [("porism.toml", 4, "bad-value")]
