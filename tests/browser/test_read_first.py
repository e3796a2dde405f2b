"""The list of everything that an item rests on."""

import json

import networkx as nx
from playwright.sync_api import expect

from projects import source

from .sample import PHONE
from .test_pages import grave_findings


def open_list(page):
    """Each heading, with the ids under it."""
    page.locator(".p-read-first > summary").press("Enter")
    page.wait_for_selector(".p-reading-list")
    return page.locator(".p-reading-list ul").evaluate_all(
        """lists => lists.map(list => [
          list.previousElementSibling?.textContent,
          [...list.querySelectorAll("a")].map(a => /item\\/([^/]+?)(\\/|\\.html)$/.exec(a.href)[1]),
        ])"""
    )


def test_a_page_is_visited_again_only_when_it_must_be(project, visit):
    files = {
        "items/def-a.md": source(title="'<b>A</b> $x^2$'"),
        "items/lem-b.md": source(deps=["def-a"], proved_here="false"),
        "items/lem-c.md": source(deps=["lem-b"], aliases=["lem-sea"]),
        "items/lem-loose.md": source(deps=["lem-sea"]),
        "items/lem-unused.md": source(),
        "items/def-e.md": source(),
        "items/lem-f.md": source(deps=["def-e", "lem-loose"]),
        "items/thm-goal.md": source(deps=["lem-f"]),
        "library/x/one.md": source(title="One", items=["lem-c", "lem-unused", "def-a"]),
        "library/x/two.md": source(title="Two", items=["lem-b"]),
        "library/x/a-last.md": source(title="Last", items=["def-e", "lem-f", "thm-goal"]),
    }
    page = visit(project(files).build(), "item/thm-goal/", **PHONE)
    loaded = str(page.evaluate("performance.getEntries().map(entry => entry.name)"))
    assert "read-first.js" in loaded
    assert "library-data" not in loaded
    assert open_list(page) == [
        ["One 1 result", ["def-a"]],
        ["Two 1 result", ["lem-b"]],
        ["One continued, 1 result", ["lem-c"]],
        ["On no reading page 1 result", ["lem-loose"]],
        ["Last 2 results", ["def-e", "lem-f"]],
    ]
    entries = page.locator(".p-reading-list li")
    expect(entries.first).to_have_text("Definition <b>A</b> x²")
    expect(entries.nth(1)).to_contain_text("‡")
    assert not grave_findings(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_it_needs_no_reading_pages_and_no_directory_urls(project, visit):
    files = {
        "items/def-z.md": source(title="Zed"),
        "items/lem-y.md": source(deps=["def-z"]),
        "items/thm-x.md": source(deps=["lem-y"]),
    }
    page = visit(project(files, "use_directory_urls: false\n").build(), "item/thm-x.html")
    assert open_list(page) == [[None, ["def-z", "lem-y"]]]
    page.locator(".p-reading-list a").first.click()
    expect(page.locator("article h1")).to_have_text("Zed")


def test_the_deepest_real_result_lists_all_it_needs_in_order(real, visit):
    graph = nx.node_link_graph(json.loads((real.site / "graph.json").read_bytes()), edges="edges")
    goal = nx.dag_longest_path(graph)[-1]
    groups = open_list(visit(real, f"item/{goal}/"))
    order = [id for _, ids in groups for id in ids]
    assert sorted(order) == sorted(nx.ancestors(graph, goal))
    place = {id: number for number, id in enumerate(order)}
    assert all(place[dep] < place[id] for dep, id in graph.subgraph(order).edges)
    homes = [{graph.nodes[id]["page"] for id in ids} for _, ids in groups]
    assert len(set().union(*homes)) == len(homes) == sum(map(len, homes))
