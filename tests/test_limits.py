"""Hostile and huge input: a quick refusal, no traceback, and no markup that a source wrote."""

import os
import random
import resource

import pytest

import porism
from projects import source


def capped():
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
    resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60))

TOO_LARGE = {
    "file": {"items/lem-a.md": "x" * 1_000_001},
    "yaml depth": {"items/lem-a.md": source(note="[" * 100_000)},
    "yaml aliases": {"items/lem-a.md": f"---\n{LAUGHS}---\n"},
    "quotes": {"items/lem-a.md": source(">" * 10_000 + " x")},
    "lists": {"items/lem-a.md": source("- " * 10_000 + "x")},
    "braces": {"items/lem-a.md": source("$" + "{" * 9_000 + "}" * 9_000 + "$")},
    "macros": {"porism.toml": "[macros]\na = '\\a\\a'", "items/lem-a.md": source("$\\a$")},
    "settings": {"porism.toml": "axioms = " + "[" * 100_000},
}


@pytest.mark.parametrize("name", TOO_LARGE)
def test_input_past_a_limit_is_refused(project, name):
    done = project(TOO_LARGE[name]).run("porism", "check", preexec_fn=capped)
    assert done.returncode == 1
    assert "too-large" in done.stdout


REPEATED = ["[[", "[[a|", "$", "$a$ ", "${", "$1 ", "\\(", "\\[ ] ", "`", "``` \n", "[@", "[F1"]
REPEATED += ["*a", "step 1.1, ", "![", "\n1.1 a [", "\n[F1] a", "\n## a", "\\", " "]
REPEATED += ["<!--", " %% a", "[a @", "\n\n    status: draft\n\nb", "\n    ```sympy\n    ```"]


@pytest.mark.parametrize("piece", REPEATED)
def test_repetition_cannot_stall_the_parser(project, piece):
    text = "## Facts\n\n" * ("F1" in piece) or "## Proof\n\n1.1 "
    library = project({"items/lem-a.md": source(text + piece * (150_000 // len(piece)) + "a]")})
    assert library.run("porism", "check", preexec_fn=capped).returncode in (0, 1)


ENTRY = '@book{kN, author = {M{\\"u}ller, A. N}, title = {On {B}anach spaces, N}, year = 1999}\n'
LARGE = {
    "decimals": {"items/lem-b.md": "## Proof\n\n" + "3.14 is close.\n\n" * 20_000},
    "brackets": {"items/lem-b.md": "[[" * 200_000 + "\n\n" + "![a" * 190_000},
    "bibliography": {
        "porism.toml": "bibliography = 'all.bib'",
        "all.bib": "".join(ENTRY.replace("N", str(n)) for n in range(8_000)),
    },
    "links": {"items/lem-b.md": "See [it](lem-a.md).\n\n" * 2_000},
}


@pytest.mark.parametrize("name", LARGE)
def test_large_input_cannot_stall_a_command(project, name):
    library = project({"items/lem-a.md": source()} | LARGE[name])
    assert library.run("porism", "rename", "lem-a", "lem-z", preexec_fn=capped).returncode == 0
    assert (library.root / "items/lem-z.md").exists()


def test_a_chain_of_twenty_thousand_needs_no_recursion(project):
    chain = {f"items/lem-{n}.md": source(deps=[f"lem-{n + 1}"]) for n in range(20_000)}
    library = project(chain | {"items/lem-20000.md": source()})
    assert library.check()["diagnostics"] == []
    assert porism.load(library.root).graph.number_of_edges() == 20_000
    library.write({"items/lem-20000.md": source(deps=["lem-0"])})
    assert [fault["code"] for fault in library.check()["diagnostics"]] == ["cycle"]


def test_links_out_of_the_library_are_not_followed(project, tmp_path):
    (tmp_path / "secret.md").write_text("---\ntitle: Secret\n---\n")
    (tmp_path / "secret.png").write_text("secret")
    library = project({"items/lem-a.md": source("![a](out.png)")})
    os.symlink(tmp_path / "secret.md", library.root / "items/lem-out.md")
    os.symlink(tmp_path / "secret.png", library.root / "items/out.png")
    os.symlink(tmp_path, library.root / "items/folder")
    found = {(fault["file"], fault["code"]) for fault in library.check()["diagnostics"]}
    assert found == {("items/lem-a.md", "broken-link"), ("items/lem-out.md", "bad-value")}
    assert "Secret" not in str(porism.load(library.root).items)


def test_a_link_to_nothing_is_reported(project):
    library = project({"items/lem-a.md": source()})
    os.symlink("gone.txt", library.root / "items/lem-b.md")
    (fault,) = library.check()["diagnostics"]
    assert fault["file"] == "items/lem-b.md"
    assert "can't read" in fault["message"]


PIECES = [
    *("<script>evil()</script>", '"><img src=x onerror=evil()>', "' onclick='evil()", "<evil>"),
    *("[a](javascript:evil())", "<javascript:evil()>", '[a](b "', "![", "](", ")", '"', "'"),
    *("$", "$$", "\\(", "\\)", "\\[", "\\]", "\\text{", "}", "\\label{", "\\eqref{", "\\tag{"),
    *(
        "\\href{javascript:evil()}{",
        "\\operatorname{",
        "\\color{",
        "\\begin{align}",
        "\\end{align}",
    ),
    *("[[lem-0", "[[lem-1|", "[[#", "#", "]]", "[@", "[^", "]", "]: ", "[F1]", "[by: ", "step 1.1"),
    *(
        "\n",
        "\n\n",
        "\n## ",
        "\n### ",
        "\n1.1 ",
        "\n[F1] ",
        "\n> ",
        "\n- ",
        "\n    ",
        "|",
        "\n|-|\n",
    ),
    *(
        "`",
        "\n```\n",
        "\n```tikz\n",
        "*",
        "&lt;",
        "&#14;",
        "\x0e0\x0f",
        "%0E0%0F",
        "\x01",
        "{{",
        "∎",
    ),
    *("\n## Proof\n\n", "\n## Facts\n\n", "https://example.org/", "porism-slot-content-", " ", "a"),
]


def test_no_source_text_crashes_the_build_or_becomes_markup(project):
    generator = random.Random(0)

    def noise(length):
        return "".join(generator.choices(PIECES, k=length))

    def quoted():
        return "'" + noise(4).replace("'", "''").replace("\n", " ") + "'"

    files = {
        f"items/lem-{n}.md": source(
            noise(40),
            title=quoted(),
            short=quoted(),
            deps=[f"lem-{n // 2}"] * bool(n),
            verification=f"{{judge: {{by: {quoted()}, verdict: {quoted()}, date: {quoted()}}}}}",
            sources=f"{{scraped: [{{title: {quoted()}, url: {quoted()}, license: {quoted()}}}]}}",
        )
        for n in range(400)
    }
    files |= {f"items/lem-raw-{n}.md": f"---\n{noise(12)}\n---\n" for n in range(100)}
    files["library/c/p.md"] = source(
        noise(60), title=quoted(), items=[f"lem-{n}" for n in range(30)]
    )
    files["library/c/_category.md"] = source(noise(60), title=quoted())
    codes = ("front-matter", "bad-value", "broken-link", "math", "too-large", "page-item")
    files["porism.toml"] = "figures = false\n[rules]\n" + "".join(f"{c} = 'off'\n" for c in codes)
    library = project(files).build()

    scripts = len(library.whole_page("library")("script"))
    pages = [path for path in library.files() if path.startswith(("item/", "library/"))]
    assert len(pages) > 500
    for path in pages:
        page = library.whole_page(path)
        assert len(page("script")) == scripts, path
        for tag in page.find_all():
            assert tag.name != "evil", path
            assert not any(name.startswith("on") or "evil" in name for name in tag.attrs), path
            assert not (tag.get("href") or tag.get("src") or "").lower().startswith("javascript"), (
                path
            )
        assert not set(map(chr, (1, 2, 14, 15))) & set((library.site / path).read_text()), path
