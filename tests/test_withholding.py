"""A solution that is not out yet leaves no trace."""

import gzip
import os
from datetime import UTC, datetime

import pytest

import porism
from projects import source, texts

QUESTION = "## Exercise\n\nFind $x$.[^kept]\n\n## Hint\n\nLook closely.\n\n"
SOLUTION = """\
## Facts

[F1] [[lem-tool]] is SECRET.

## Solution {#secret}

1.1 For $t \\in \\mathbb R${.let} put $\\sigma := t + 98765${.define}.[^secret] [F1]

![SECRET](secret.png) [a file](secret.txt) [@secret]

2.1 So $\\sigma - t = 98765${.check}. [step 1.1] ∎

[^kept]: A note for all.
[^secret]: SECRET.

## Remarks

Also $\\sigma > t${.check}.
"""
FILES = {
    "porism.toml": "bibliography = 'works.bib'\n",
    "works.bib": "@book{secret, title={SECRET}, author={A B}, year=2000}",
    "items/secret.png": "png",
    "items/secret.txt": "text",
    "items/lem-tool.md": source("## Statement\n\nIt holds.\n\n## Proof\n\nFor all to see."),
    "items/exr-a.md": source(
        QUESTION + SOLUTION,
        deps=["lem-tool"],
        verification="{verified: {by: SECRET, verdict: pass}}",
    ),
    "items/cor-b.md": source("By step 2.1 of [[exr-a]].", deps=["exr-a"]),
    "library/week.md": source(
        "Try it.\n\n> [!solution]\n> SECRET",
        items=["lem-tool", "exr-a", "cor-b"],
        reveal="2027-03-01",
    ),
}


def at(*moment):
    return os.environ | {"SOURCE_DATE_EPOCH": str(int(datetime(*moment, tzinfo=UTC).timestamp()))}


def leaks(library):
    def text(path, data):
        data = gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
        return (path.encode() + data).lower()

    files = {p: text(p, data) for p, data in library.files().items() if "javascripts" not in p}
    return [path for path, data in files.items() if b"secret" in data or b">98765<" in data]


def test_a_solution_appears_on_its_day_and_no_sooner(project):
    eve = at(2027, 2, 28, 23, 59)
    library = project(FILES).build("--strict", env=eve | {"PORISM_REVEAL": "1"})
    teachers = library.files()
    assert len(leaks(library)) > 4

    library.build("--strict", env=eve | {"PORISM_REVEAL": "0"})
    assert leaks(library) == []
    page = library.page("item/exr-a")
    assert texts(page.select(".p-withheld")) == ["The solution will appear on 1 March 2027."]
    assert all(words in page.text for words in ("Look closely", "A note for all", "Also"))
    assert not page.select("[data-precheck], [data-check]")
    assert "lem-tool" not in str(page.find(id="depends-on"))
    assert "For all to see" in library.page("item/lem-tool").text
    assert "Proofs not shown yet (1)" in library.page("item/cor-b").text
    assert len(library.page("library/week").select(".p-withheld")) == 2

    library.build("--strict", env=at(2027, 3, 1))
    assert library.files()["item/exr-a/index.html"] == teachers["item/exr-a/index.html"]


def test_no_chapter_moves_when_a_solution_appears(project):
    exercise = source("Ask.\n\n## Solution\n\nBy [[lem-tool]].", deps="lem-tool", reveal="never")
    files = {
        "porism.toml": "numbering = 'chapter'\n",
        "items/exr-a.md": exercise,
        "items/lem-tool.md": source(),
        "library/c/problems.md": source(items="exr-a"),
        "library/c/theory.md": source(items="lem-tool"),
    }
    assert "Exercise 2.1" in project(files).build().page("item/exr-a").text


OPENINGS = (
    *("\n**Solution** SECRET", "\nSolution\n\nSECRET", "\n**Ans:** SECRET", "\nSol. SECRET"),
    *("\n**Solution to (a):** SECRET", "\n**Lösung zu a):** SECRET", "\n【解析】SECRET"),
    *("\n::: {.solution}\nSECRET\n:::", "\n/// details | Answer\nSECRET\n///"),
    *('\n=== "Solution"\n\n    SECRET', "\n```{solution} exr-a\nSECRET\n```"),
    *("\n\\begin{solution}\nSECRET\n\\end{solution}", '\n??? success "Answer"\n    SECRET'),
    *("Frage\n**Lösung.** SECRET", "Frage\nLösung: SECRET", "Ask\nSolution. SECRET"),
    *("\n!!! solution\nSECRET", "\n??? solution\n  SECRET"),
    *("\n\u3000\u3000解：SECRET", "\n\u3000\u3000**解：** SECRET", "\n\u3000【解】SECRET"),
    *("\n\\textbf{Solution.} SECRET", "\n\\noindent{\\bf Solution} SECRET"),
    *("\n\\paragraph*{Solution}\n\nSECRET", "\n$\\textbf{Solution.}$ SECRET"),
    *("\n<u>Solution</u>: SECRET", '\n<span class="a"><b>Answer</b></span> SECRET'),
    *("\n[Solution] SECRET", "\n(Answer) SECRET", "\n（解）SECRET", "\n==Solution== SECRET"),
    *("\n\tSolution: SECRET\n\nSECRET", "Why?\xa0Answer: SECRET"),
)


def shown(library, id):
    return repr(porism.load(library.root).published().find(id).body.sections)


@pytest.mark.parametrize(
    "solution",
    [
        "\n## Proof\n\nSECRET",
        "\n## Answer\n\nSECRET\n\n### More\n\nSECRET",
        "\n# Solution\n\n## Part (a)\n\nSECRET",
        "\n### Solution to (a)\n\nSECRET",
        "\n**Solution.** SECRET\n\nSECRET",
        "**Solution.** SECRET",
        "Then *Answer:* SECRET",
        '\n??? note "Solution"\n    SECRET',
        "\n1. First.\n\n    > [!answer]-\n    > SECRET\n2. Next. Answer: SECRET",
        "\n## Hint\n\nThink.\n\n**Solution:** SECRET",
        "\n## Remarks\n\n### Another solution\n\nSECRET",
        "\n<details><summary>Solution</summary>\n\nSECRET\n\n</details>",
        "See.[^1]\n\n[^1]: Answer: SECRET",
        "\n## Scratch\n\nSECRET",
        *("\n*Proof.* SECRET", "\nProof: SECRET", "\n> [!note] Proof\n> SECRET"),
        *("\n*Beweis.* SECRET", "\n**证** SECRET", "\n\\begin{proof}\nSECRET\n\\end{proof}"),
        *OPENINGS,
    ],
)
def test_each_way_to_write_a_solution(project, solution):
    text = f"## Exercise\n\nFind the general\nsolution. Show your work.\n{solution}"
    files = {"items/exr-a.md": source(text), "library/p.md": source(items="exr-a", reveal="never")}
    found = shown(project(files), "exr-a")
    assert "Show your work" in found
    assert "SECRET" not in found


@pytest.mark.parametrize("solution", OPENINGS)
def test_a_solution_in_a_pages_own_text(project, solution):
    text = f"Ask.\n{solution}\n\n## Next\n\nProof: for all."
    found = shown(project({"library/p.md": source(text, reveal="never")}), "p")
    assert "Ask" in found and "for all" in found and "SECRET" not in found


def test_a_question_that_speaks_of_solutions_stays(project):
    text = (
        "Give a proof. Show the solution. Solutions of it satisfy: this.\n\n"
        "**Answer** the question. A **solution** is a root.\n\n*Solutions* are rare.\n\n"
        "Answer these in a few words: why?\n\n解 $x = 1$。证明：它。\n\n"
        "Is it so? (Proof) (Answer in metres.) [Answer](https://example.org) $solution_1$.\n\n"
        "Gib die **Lösung** an. Finde die\nLösung. Give the *Answer* here.\n\n```{note}\nLast\n```"
    )
    library = project({"items/exr-a.md": source(text + "\n\n## Solution\n\nSo.", reveal="never")})
    whole = porism.load(library.root)
    assert whole.published().items["exr-a"].body.sections == whole.items["exr-a"].body.sections[:1]


@pytest.mark.parametrize(
    ("headings", "unclear"),
    [
        ("## Solution|## Marking scheme", 1),
        ("## Solution|## Another way|## Answer", 1),
        ("## Solution|## Part (b)", 1),
        ("**Solution.** So.|### Case 1", 1),
        ("## Solutoin", 1),
        ("## Hint|## Éléments de correction", 1),
        ("### Explanation", 1),
        ("## Background|## Task|## Solution|### Case 1|## Remarks|## Beispiel", 0),
        ("## Part (a)|## Solution|## Part (b)|## Solution", 0),
        ("## Part (a)|### (b)|## Hint", 0),
    ],
)
def test_text_that_may_be_of_the_solution_is_an_error(project, headings, unclear):
    text = "Ask.\n\n" + "".join(f"{heading}\n\nText.\n\n" for heading in headings.split("|"))
    library = project(
        {
            **{f"items/exr-{name}.md": source(text) for name in ("held", "out")},
            "library/p.md": source(items="exr-held", reveal="never"),
            "library/q.md": source(items="exr-out", reveal="2001-01-01"),
        }
    )
    faults = [(f["file"], f["code"], f["severity"]) for f in library.check()["diagnostics"]]
    assert faults == [("items/exr-held.md", "exposed-solution", "error")] * unclear


@pytest.mark.parametrize("opening", ["证明：", "證明: ", "解 ", "答 ", "Prueba: "])
def test_a_paragraph_that_may_ask_or_answer_is_an_error(project, opening):
    texts = {
        "exr-first": f"{opening}$x = 1$.",
        "exr-solved": f"Ask.\n\n{opening}$x = 1$.\n\n## Solution",
        "exr-unclear": f"Ask.\n\n{opening}$x = 1$.",
    }
    files = {f"items/{id}.md": source(text) for id, text in texts.items()}
    library = project(files | {"library/p.md": source(items=list(texts), reveal="never")})
    faults = [(f["file"], f["code"]) for f in library.check()["diagnostics"]]
    assert faults == [("items/exr-unclear.md", "exposed-solution")]


@pytest.mark.parametrize(
    ("below", "lines"),
    [
        ("!!! solution\n    So:\n\n$$x = 3$$\n\nso it is.", [9]),
        ("!!! solution\n    So:\n\n  It is.\n\nNow $y$?\n\n!!! solution\n    No.", [9]),
        ("> **Solution.** So.\n\n> It is.", [8]),
        ("!!! solution\n    So.\n\nIt is.", [9]),
        ("1. Ask.\n\n   *Solution.* So.\n\nHence it is.\n\n2. Ask.", [10]),
        ("1. Ask.\n\n    !!! answer\n        So,\n\n    and so.", [11]),
        ("!!! solution\n    So.\n\nNow $y$?\n\n!!! solution\n    No.\n\n(c) And $z$?", []),
        ("!!! solution\n    So.\n\n**Hint.** Look.\n\n## Remarks\n\nDue to Euler.", []),
    ],
)
def test_text_that_may_have_slipped_out_of_a_solution_is_an_error(project, below, lines):
    text = f"---\nreveal: never\n---\nAsk.\n\n{below}\n"
    faults = project({"items/exr-a.md": text}).check()["diagnostics"]
    assert [f["line"] for f in faults if f["code"] == "exposed-solution"] == lines


def test_a_solutions_file_among_the_ordinary_pages_is_an_error(project):
    text = "![[asked.png]]\n\n## Solution\n\n![[asked.png]]\n\n![[told.png]]"
    files = {"prose/asked.png": "a", "prose/told.png": "b"}
    library = project(files | {"items/exr-a.md": source(text, reveal="never")})
    faults = library.check()["diagnostics"]
    assert [(f["code"], "told.png" in f["message"]) for f in faults] == [("exposed-solution", True)]


def test_whose_day_holds(project):
    def exercise(**front):
        return source("Ask.\n\n## Solution\n\nSECRET", **front)

    files = {f"items/exr-{name}.md": exercise() for name in ("shared", "exam", "old")}
    library = project(
        files
        | {
            "items/exr-own.md": exercise(reveal="2001-01-01"),
            "items/thm-own.md": source("Claim.\n\n## Proof\n\nSECRET", reveal="'Never'"),
            "library/a.md": source(items=["exr-shared", "exr-old"]),
            "library/b.md": source(items=["exr-shared", "exr-own"], reveal="2999-01-01"),
            "library/c.md": source(items=["exr-exam", "exr-old"], reveal="never", status="draft"),
        }
    )
    ids = ["exr-shared", "exr-exam", "exr-old", "exr-own", "thm-own"]
    assert [id for id in ids if "SECRET" in shown(library, id)] == ["exr-old", "exr-own"]


@pytest.mark.parametrize(
    "line",
    [
        *(f"reveal: {day}" for day in ("01/03/2001", "2001-02-30", "2001-03", "", "true", "[]")),
        "reveal: 2001-03-01T09:00:00",
        "Reveal: 2999-03-01",
        *("reveal_on: 2999-03-01", "release: 2999-03-01", "solution_date: 2999-03-01"),
        *("solution: hidden", "hide_solutions: true", "show-answers: no"),
        "sources:\n  reveal: never",
    ],
)
def test_a_day_that_cant_be_read_is_an_error_and_no_release(project, line):
    library = project({"items/exr-a.md": f"---\n{line}\n---\n\nAsk.\n\n## Solution\n\nSECRET\n"})
    assert any(fault["severity"] == "error" for fault in library.check()["diagnostics"])
    assert "SECRET" not in shown(library, "exr-a")


@pytest.mark.parametrize(
    "files",
    [
        {"library/c/_category.md": source(reveal="never")},
        {"prose/sheet.md": source(reveal="2999-03-01")},
        {"items/exr-a.md": source("Ask.\n\n## My working\n\nSECRET", reveal="never")},
        {"items/exr-a.md": "reveal: 2999-03-01\n\nAsk."},
    ],
)
def test_reveal_where_it_withholds_nothing_is_an_error(project, files):
    faults = project(files).check()["diagnostics"]
    assert [fault["code"] for fault in faults if fault["severity"] == "error"] == ["front-matter"]


PARTS = (
    "**Q:** Why?\n\n**A:** SECRET\n\nSECRET\n\n**Q:** KEPT?\n\n**A:** SECRET",
    "Q1. KEPT?\nA1. SECRET",
    "- **Q.** KEPT? **A.** SECRET",
    "### Q1\n\nKEPT?\n\n### A1\n\nSECRET",
    "```python\ndef f():\n    ### BEGIN SOLUTION\n    SECRET\n    ### END SOLUTION\n    KEPT\n```",
    "```c\nKEPT;\n/* SOLUTION START */\nSECRET;\n```",
    "1. Do.\n\n    ```r\n    x <- SECRET # SOLUTION\n    KEPT\n    # Answer:\n    SECRET\n    ```",
    "```pseudocode\n// BEGIN SOLUTION\nSECRET\n// END SOLUTION\nreturn 1\n```\n\nKEPT",
    "<!-- BEGIN SOLUTION -->\nSECRET\n\n- SECRET\n<!-- END SOLUTION -->\n\nKEPT",
    "### BEGIN SOLUTION\n\nSECRET\n\n### END SOLUTION\n\nKEPT",
    "| Sum | Answer | Marks |\n|---|---|---|\n| 1 | SECRET[^1] | KEPT |\n\n[^1]: SECRET",
    "| Ask | **Lösung** (cm) |\n|---|---|\n| KEPT | SECRET |",
    "| $n$ | KEPT |\n|---|---|\n| Solution | SECRET |",
    "| Part | Task |\n|---|---|\n| (a) | KEPT? Answer: SECRET |",
    "| $f$ | $f'$ (answer) | Expected answer in m/s |\n|---|---|---|\n| KEPT | SECRET | SECRET |",
    "KEPT\n\n| a |\n|---|\n| SECRET |\n\nTable: Answers. {#told}",
    *(f"KEPT\n\n**{label}** SECRET" for label in ("Correct answer:", "Mark scheme.", "For TAs:")),
    "KEPT [Answer: SECRET]",
    'KEPT\n\n??? tip "Click to reveal"\n    SECRET',
    'KEPT\n\n```python title="solution.py"\nSECRET\n```',
    "```lean\nKEPT\n-- BEGIN SOLUTION (5 marks)\nSECRET\n-- END SOLUTION\n```",
)


@pytest.mark.parametrize("id", ["exr-a", "ex-a", "p"])
@pytest.mark.parametrize("text", PARTS)
def test_a_solution_that_is_part_of_a_block_or_has_a_letter(project, id, text):
    files = {f"items/{id}.md": source(f"Ask.\n\n{text}")} if id != "p" else {}
    page = source("" if files else text, items=[id] * bool(files), reveal="never")
    library = project(files | {"library/p.md": page})
    found = shown(library, id)
    assert "KEPT" in found and "SECRET" not in found
    assert [f for f in library.check()["diagnostics"] if f["severity"] == "error"] == []


@pytest.mark.parametrize(
    "text",
    [
        "**Q:** Which?\n\n**A:** One\n\n**B:** Two",
        "**Q:** Which?\n\nA. One\nB. Two",
        "P: It rains.\nQ: I stay.\nR: I read.",
        "**Key idea.** Count.\n\n**Expected value.** Find it.",
        "Q. Who? A group did, and A is its name.",
        "```python\nsolution = solve()  # the solution is a list\n```",
        "| Method | Number of solutions |\n|---|---|\n| One | 2 |",
    ],
)
def test_choices_and_words_that_only_look_like_answers_stay(project, text):
    library = project({"items/exr-a.md": source(text + "\n\n## Solution\n\nSo.", reveal="never")})
    whole = porism.load(library.root)
    assert whole.published().items["exr-a"].body.sections == whole.items["exr-a"].body.sections[:1]


@pytest.mark.parametrize(
    ("headings", "unclear"),
    [
        ("## Solution|## Another way", 1),
        ("**Solution.** So.|### Check", 1),
        ("## Solutoin", 1),
        ("## Working", 1),
        ("## Background|## Solution|## Example 2|## Solution|## Remarks", 0),
        ("## Proof|## Discussion", 0),
    ],
)
def test_a_heading_after_an_examples_solution_is_an_error(project, headings, unclear):
    text = "Ask.\n\n" + "".join(f"{heading}\n\nText.\n\n" for heading in headings.split("|"))
    files = {"items/ex-a.md": source(text), "library/p.md": source(items="ex-a", reveal="never")}
    faults = project(files).check()["diagnostics"]
    assert [fault["code"] for fault in faults] == ["exposed-solution"] * unclear


def test_the_right_choice_loses_its_tick(project):
    library = project({"items/exr-a.md": source("Which?\n\n- [ ] One\n- [x] Two", reveal="never")})
    found = shown(library, "exr-a")
    assert "Two" in found and "x]" not in found


@pytest.mark.parametrize("heading", ["## Marking scheme", "### Alternative method"])
def test_more_of_a_solution_under_a_heading_of_a_page(project, heading):
    text = f"Ask.\n\n**Solution.** So.\n\n{heading}\n\nSECRET\n\n## Next\n\nKEPT"
    found = shown(project({"library/p.md": source(text, reveal="never")}), "p")
    assert "KEPT" in found and "SECRET" not in found
