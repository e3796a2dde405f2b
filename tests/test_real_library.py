"""The real library, against an oracle that shares no code with Porism."""

import gzip
import re
from statistics import median

import lxml.etree
import lxml.html
import networkx as nx
import pytest
import yaml


class Oracle:
    def __init__(self, root):
        def read(pattern):
            files = sorted(root.glob(pattern), key=str)
            fronts = (re.split(r"(?m)^---$", file.read_text())[1] for file in files)
            return {
                f: yaml.load(text, yaml.CSafeLoader) for f, text in zip(files, fronts, strict=True)
            }

        items, pages = read("items/*.md"), read("library/**/[!_]*.md")
        self.drafts = {
            file.stem for file, front in (items | pages).items() if front["status"] == "draft"
        }
        self.items = {
            file.stem: front for file, front in items.items() if file.stem not in self.drafts
        }
        ids = {alias: id for id, front in self.items.items() for alias in front["aliases"]}
        ids |= {id: id for id in self.items}
        self.graph = nx.DiGraph((ids[d], id) for id in self.items for d in self.items[id]["deps"])
        self.graph.add_nodes_from(self.items)
        self.pages = {
            file.relative_to(root).with_suffix("").as_posix(): front["items"] + front["examples"]
            for file, front in pages.items()
            if file.stem not in self.drafts
        }
        self.homes = {id: page for page in reversed(self.pages) for id in self.pages[page]}


@pytest.fixture(scope="module")
def oracle(real):
    return Oracle(real.root)


def parsed(real, route):
    return lxml.html.parse(real.site / route / "index.html", lxml.html.HTMLParser(encoding="utf-8"))


def items_in(page, path):
    found = (
        re.search(r"^(?:\.\./|.*/item/)([^/.]+)/$", href) for href in page.xpath(f"{path}/@href")
    )
    return [match[1] for match in found if match]


def test_lists_trees_and_formulas(real, oracle):
    backwards = oracle.graph.reverse()
    unproved = {id for id, front in oracle.items.items() if front.get("proved_here") is False}
    for id in oracle.items:
        page = parsed(real, f"item/{id}")
        assert sorted(items_in(page, 'id("depends-on")//a')) == sorted(backwards[id]), id
        assert sorted(items_in(page, 'id("used-by")//a')) == sorted(oracle.graph[id]), id

        distances = nx.single_source_shortest_path_length(backwards, id)
        near = {other: distance for other, distance in distances.items() if distance <= 2}
        nodes = 'id("dependency-tree")//div[contains(@class, "p-chart")]//a'
        if len(near) > 1:
            drawn = items_in(page, nodes)
            styles = page.xpath(f"{nodes}/@style")
            xs = [int(re.match(r"(?:--x:(\d+);)?--y:", style)[1] or 0) for style in styles]
            columns = sorted(set(xs), reverse=True)
            assert sorted(zip(drawn, map(columns.index, xs), strict=True)) == sorted(
                near.items()
            ), id

        concerns = page.xpath('id("rests-on")/*[@data-concern="unproved"]')
        for entry in (entry for concern in concerns for entry in concern.xpath(".//li[a]")):
            end, *through = items_in(entry, ".//a")
            assert end in unproved
            assert nx.is_path(backwards, [id, *through, end]), id
            assert len(through) + 1 == distances[end], id
        assert bool(concerns) == bool(unproved & distances.keys() - {id})

        article = page.find(".//article")
        assert not article.xpath('.//code[@class="p-bad"]'), id
        lxml.etree.strip_elements(article, "pre", "code", with_tail=False)
        assert not re.search(r"\$|\\[a-zA-Z]{2}|\[\[\w+-", article.text_content()), id


def test_prerequisites_and_flowcharts(real, oracle):
    beneath = {}
    for id in nx.topological_sort(oracle.graph):
        beneath[id] = set().union(*({d} | beneath[d] for d in oracle.graph.predecessors(id)))
    for route, ids in oracle.pages.items():
        page = parsed(real, route)
        needed = {oracle.homes[d] for id in ids for d in beneath[id]} - {route}
        shown = [href.strip("./") for href in page.xpath('id("prerequisites")//a/@href')]
        assert sorted(shown) == sorted(needed), route

        landmarks = [id for id in ids if oracle.items[id].get("landmark")] or ids
        order = nx.DiGraph((a, b) for a in landmarks for b in landmarks if a in beneath[b])
        hrefs = page.xpath('id("flowchart")//div[contains(@class, "p-chart")]//a/@href')
        nodes = [re.split("[/#]", href.rstrip("/"))[-1] for href in hrefs]
        paths = (path.split() for path in page.xpath('id("flowchart")//@data-e'))
        pairs = ((start, end) for *starts, end in paths for start in starts)
        assert sorted(nodes) == sorted(landmarks), route
        assert {(nodes[int(a)], nodes[int(b)]) for a, b in pairs} == set(
            nx.transitive_reduction(order).edges
        )


def test_no_draft_is_named_anywhere(real, oracle):
    names = set()
    for file in (path for path in real.site.rglob("*") if path.is_file()):
        data = file.read_bytes()
        data = gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
        names.update((bytes(file) + b" " + data).translate(WORDS_ONLY).split())
    assert len(oracle.drafts) == 53
    assert not oracle.drafts & {name.decode() for name in names}


WORDS_ONLY = bytes(b if re.match(rb"[\w-]", bytes([b])) else 32 for b in range(256))


def test_the_site_is_light(real):
    assert sum(path.stat().st_size for path in real.site.rglob("*") if path.is_file()) < 195e6
    pages = [path.read_bytes() for path in sorted(real.site.glob("item/*/index.html"))[::10]]
    assert median(len(gzip.compress(page)) for page in pages if b"<article" in page) < 15_000


def test_check_finds_the_real_faults_and_no_error(real):
    report = real.check()
    assert {fault["severity"] for fault in report["diagnostics"]} == {"warning"}
    failed = {id for id, item in report["items"].items() if item["precheck"] == "fail"}
    assert len(failed) == 5
    assert failed > {
        "cex-konig-fails-on-triangle",
        "ex-integral-network-max-flow-min-cut",
        "ex-k23-three-disjoint-paths-and-separator",
    }
    assert sum(fault["code"] == "alias-shadowed" for fault in report["diagnostics"]) == 2
