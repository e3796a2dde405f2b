"""A real blueprint, held against a count that shares no code with the import."""

import re
import tarfile

import yaml

from needs import shared

PARTS = re.compile(
    r"\\begin\{(theorem|lemma|proposition|corollary|definition)\}(?=.*?\\label\{(.*?)\})"
    r"|\\uses\{([^}]*)\}",
    re.DOTALL,
)


def test_the_pfr_blueprint(project, tmp_path):
    with tarfile.open(shared("corpora/pfr-blueprint.tar.xz")) as archive:
        archive.extractall(tmp_path / "pfr", filter="data")
    (main,) = (tmp_path / "pfr").rglob("src/web.tex")
    latex = "".join(path.read_text("utf-8") for path in main.parent.glob("chapter/*.tex"))
    latex = re.sub(r"(?<!\\)%.*", "", latex)
    results, edges = {}, set()
    for kind, label, used in PARTS.findall(latex):  # here each proof follows its own result
        if kind:
            results[label] = kind
        edges |= {(list(results)[-1], name.strip()) for name in used.split(",") if name.strip()}
    assert len(results) == 218
    assert sum(not kind for kind, _, _ in PARTS.findall(latex)) == latex.count(r"\uses") == 232

    site = project()
    done = site.run("porism", "import", str(main))
    assert done.stdout.startswith("Imported 218 results and 13 reading pages")
    texts = {path.stem: path.read_text("utf-8") for path in site.root.glob("items/*.md")}
    fronts = {id: yaml.safe_load(text.split("---\n")[1]) for id, text in texts.items()}
    labels = {
        id: front.get("latex", {}).get("label", id).split(", ") for id, front in fronts.items()
    }
    assert {labels[id][0]: front["kind"] for id, front in fronts.items()} == results
    made = {
        (labels[id][0], label)
        for id, front in fronts.items()
        for dep in front.get("deps", [])
        for label in labels[dep]
    }
    assert edges <= made
    assert not any("provenance" in front or "verification" in front for front in fronts.values())
    assert not any("`" in text for text in texts.values())  # nothing is left as source

    assert {fault["code"] for fault in site.check()["diagnostics"]} <= {"pathway"}
    site.build()
    pages = [path.read_text("utf-8") for path in site.site.glob("library/pfr/*/index.html")]
    displays = (
        len(re.findall(r"\\begin\{(?:equation|align)\*?\}|(?<!\\)\\\[", latex))
        + latex.count("$$") // 2
    )
    assert sum(page.count('display="block"') for page in pages) == displays
    assert not any("<merror" in page for page in pages)
