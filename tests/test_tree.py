"""The tree of a text: its spans, and the parser's plugins."""

import random

import pytest

import porism
from porism.model import nodes
from porism.model.settings import Settings
from porism.read.digest import text_digest
from porism.read.documents import parse, tidy
from porism.read.markdown import parser
from porism.read.names import blank
from porism.read.reading import Reading
from porism.read.scanner import Scan
from porism.read.text import plain_text
from porism.tex import Typesetter

TEXT = """\
---
title: Spans
---

## About `it` ##

> - A $x +
>   y$, then [a *b*
>   c](<d e.md> "f"), [g][h] and ![i](j.png) by [@k; @l].

| [[m\\|`n`]] | `o\\|p` | [q](r.md) |
|---|---|---|

[h]:
  s.md

## Proof

**Proof technique:** <https://example.org/t>.

1.1 1.1 is so, by [F1] and step
1.2 of [[u]].[^1] [by: $v$, step 1.1] ∎

[^1]: [w](x.md)
"""


def tree(text):
    sections = parse(blank("items/lem-a.md"), text, Typesetter({}), Settings()).body.sections
    return [node for section in sections for node in (*section.heading, *section.blocks)]


@pytest.mark.parametrize("ending", ["\n", "  \n"])
def test_each_node_spans_its_source(ending):
    def typed(kind):
        found = nodes.find(tree(TEXT.replace("\n", ending)), kind)
        assert [node.line for node in found] == [TEXT.count("\n", 0, n.start) + 1 for n in found]
        return [TEXT[node.start : node.end] for node in found]

    assert tidy(TEXT.replace("\n", ending)) == TEXT
    assert typed(nodes.Code) == ["`it`", "`n`", "`o\\|p`"]
    assert typed(nodes.Math) == ["$x +\n>   y$", "$v$"]
    assert typed(nodes.Url) == [
        '[a *b*\n>   c](<d e.md> "f")',
        "[g][h]",
        "[q](r.md)",
        "<https://example.org/t>",
        "[w](x.md)",
    ]
    assert typed(nodes.Image) == ["![i](j.png)"]
    assert typed(nodes.Citation) == ["[@k; @l]"]
    assert typed(nodes.Ref) == ["[[m\\|`n`]]", "[[u]]"]
    assert typed(nodes.Mention) == ["[F1]", "step\n1.2"]
    assert typed(nodes.Tag) == ["by: $v$", "step 1.1"]
    assert typed(nodes.Step) == [
        "1.1 1.1 is so, by [F1] and step\n1.2 of [[u]].[^1] [by: $v$, step 1.1] ∎"
    ]
    assert typed(nodes.Note) == ["[^1]: [w](x.md)"]


def test_a_link_knows_where_its_address_is():
    addresses = [TEXT[slice(*url.address)] for url in nodes.find(tree(TEXT), nodes.Url)]
    assert addresses == ["<d e.md>", "s.md", "r.md", "https://example.org/t", "x.md"]


@pytest.fixture
def md():
    """The parser, for a test to change."""
    yield parser()
    parser.cache_clear()


def inline_plugin(md):
    def arrow(state, silent):
        if not state.src.startswith("->", state.pos):
            return False
        if not silent:
            state.push("text", "", 0).content = "→"
        state.pos += 2
        return True

    md.inline.ruler.push("arrow", arrow)


def block_plugin(md):
    def private(state, line, end, silent):
        is_private = state.src.startswith("Private:", state.bMarks[line])
        if is_private and not silent:
            state.line = line + 1
        return is_private

    md.block.ruler.before("paragraph", "private", private, {"alt": ["paragraph"]})


def core_plugin(md):
    md.options["typographer"] = True
    md.enable("replacements")


@pytest.mark.parametrize(
    ("plugin", "shown"),
    [
        (inline_plugin, "A → B (c) Private: C"),
        (block_plugin, "A -> B (c)"),
        (core_plugin, "A -> B © Private: C"),
    ],
)
def test_a_plugin_that_is_added_later_takes_effect(project, md, plugin, shown):
    text = "A -> B (c)\nPrivate: C\n"
    assert plain_text(tree(text), Typesetter({})) == "A -> B (c) Private: C"
    md.use(plugin)
    library = porism.load(project({"items/lem-a.md": text}).root)
    (section,) = library.items["lem-a"].body.sections
    assert plain_text(section.blocks, library.typesetter) == shown


def test_a_token_that_has_no_node_is_not_dropped_in_silence(md):
    md.enable("strikethrough")
    with pytest.raises(NotImplementedError, match="s_open"):
        tree("~~a~~")


def test_the_shortcuts_change_no_reading(md):
    pieces = ["a", "é ", "\n", "\n", "\n\n", " ", "\t", "-", "- ", "=", "|", "|-|", ">", "#", "1. "]
    pieces += ["*", "**", "_", "`", "```", "\\", "&amp;", "[", "](b)", "]: c", "(", "$x$", "[^1]"]
    pieces += ["\n1.1 ", "\n\n1.2 ", " [given]", "\n## Proof\n", "step 1.1", "<a:b>", "!", "    "]
    pieces += ["\n- a", "\n- a", "\n  b", "\n2. c", "\n   d", "\n* **e", "&"]
    pieces += ["\n*f", "\n**g", '\n"', "\n**Given:** ", "\n**Proof technique:** ", "\n![[lem-b]]\n"]
    generator = random.Random(0)
    texts = ["".join(generator.choices(pieces, k=20)) for _ in range(1500)]

    def read(text):
        page = parse(blank("library/a/b.md"), text, Typesetter({}), Settings())
        item = parse(blank("items/lem-a.md"), text, Typesetter({}), Settings())
        words = [plain_text(section.blocks, Typesetter({})) for section in item.body.sections]
        spans = [(reference.to.start, reference.to.end) for reference in item.body.references]
        digest = text_digest(item.kind, item.title, item.body.sections, Typesetter({}))
        return text, words, spans, digest, item.faults, page.embedded, page.faults

    def takes_shortcuts():
        env = {"reading": Reading(Scan(""), "", Typesetter({}), [])}
        md.parse("", env)
        return env["shortcuts"]

    assert takes_shortcuts()
    quick = list(map(read, texts))
    md.core.ruler.push("other", lambda state: None)
    assert not takes_shortcuts()
    assert list(map(read, texts)) == quick


def test_emphasis_of_any_depth_is_read():
    assert plain_text(tree("*a " * 5000 + "b" + " c*" * 5000), Typesetter({})).count("a") == 5000
