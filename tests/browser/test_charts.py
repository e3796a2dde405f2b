import random
import re
from itertools import combinations

import networkx as nx
import pytest
from playwright.sync_api import expect

from porism.output.views import flowchart, tree

from .sample import PHONE, inside


def lit(page):
    nodes = page.locator("a.p-lit").evaluate_all("all => all.map(a => a.href.split('/').at(-2))")
    return set(nodes), page.locator("path.p-lit").count()


def enlarged(page):
    """The page's own result, in the enlarged chart."""
    page.get_by_role("button", name="Enlarge").press("Enter")
    return page.locator("dialog [aria-current]")


def test_a_node_lights_its_edges(sample, visit):
    page = visit(sample, "item/thm-crown/")
    page.locator('.p-chart a[href$="/lem-branch0/"]').hover()
    leaves = {f"def-leaf{n}" for n in range(0, 60, 12)}
    assert lit(page) == ({"lem-branch0", "thm-crown", *leaves}, 6)
    width = "path => parseFloat(getComputedStyle(path).strokeWidth)"
    others = page.locator("path[data-e]:not(.p-lit)")
    assert page.locator("path.p-lit").first.evaluate(width) > others.first.evaluate(width)
    page.mouse.move(0, 0)
    assert lit(page) == (set(), 0)
    page.locator('.p-chart a[href$="/def-leaf1/"]').focus()
    assert lit(page) == ({"def-leaf1", "lem-branch1"}, 1)


@pytest.mark.parametrize("device", [{}, PHONE])
def test_a_tall_tree_opens_on_its_own_result(sample, visit, device):
    page = visit(sample, "item/thm-crown/", **device)
    chart = page.locator(".p-chart").bounding_box()
    assert chart["height"] < page.viewport_size["height"]
    own = page.locator(".p-chart [aria-current]").bounding_box()
    assert inside(own | ({"width": 100} if device else {}), chart)
    dependency = page.locator(".p-chart a[href*=branch6]").bounding_box()
    assert inside(dependency | {"y": own["y"]}, chart)
    assert inside(enlarged(page).bounding_box(), page.viewport_size)


def test_a_click_beside_the_nodes_enlarges_and_escape_closes(sample, visit):
    page = visit(sample, "item/thm-swap/")
    small = page.locator(".p-chart a").first.bounding_box()
    page.locator(".p-chart").click(position={"x": 4, "y": 4})
    node = page.locator("dialog a").first
    assert node.bounding_box()["width"] > small["width"]
    node.hover()
    expect(page.get_by_role("tooltip")).to_contain_text("A set has members.")
    page.keyboard.press("Escape")
    expect(page.get_by_role("tooltip")).to_be_hidden()
    expect(node).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.get_by_role("button", name="Enlarge")).to_be_focused()


def test_the_mouse_pans_zooms_and_still_follows_links(sample, visit):
    page = visit(sample, "item/thm-swap/")
    start = enlarged(page).bounding_box()
    own, node = page.locator("dialog [aria-current]"), page.locator("dialog a").first
    grip = node.bounding_box()
    page.mouse.move(grip["x"] + 10, grip["y"] + 10)
    page.mouse.down()
    page.mouse.move(grip["x"] + 70, grip["y"] - 90, steps=4)
    page.mouse.up()
    moved = own.bounding_box()
    assert (moved["x"] - start["x"], moved["y"] - start["y"]) == pytest.approx((60, -100), abs=1)
    page.mouse.wheel(0, -100)
    page.wait_for_function(
        "width => document.querySelector('dialog a').getBoundingClientRect().width > width",
        arg=start["width"] * 1.1,
    )
    expect(page).to_have_url("item/thm-swap/")
    node.click()
    expect(page).to_have_url("item/def-set/")


def test_the_keyboard_pans_zooms_and_reaches_every_node(sample, visit):
    page = visit(sample, "item/thm-crown/")
    own = enlarged(page)
    start = own.bounding_box()
    page.keyboard.press("ArrowDown")
    assert own.bounding_box()["y"] < start["y"]
    page.keyboard.press("+")
    assert own.bounding_box()["width"] > start["width"]
    page.keyboard.press("Tab")
    assert inside(page.locator("dialog a:focus").bounding_box(), page.viewport_size)
    page.get_by_role("button", name="Fit").click()
    assert inside(page.locator("dialog svg").bounding_box(), page.viewport_size)


def test_two_fingers_zoom(sample, visit):
    page = visit(sample, "item/thm-crown/", **PHONE)
    own = enlarged(page)
    start = own.bounding_box()
    touch = page.context.new_cdp_session(page)
    for kind, spread in (("touchStart", 40), ("touchMove", 60), ("touchMove", 80), ("touchEnd", 0)):
        points = [{"x": 180, "y": 350 + side * spread} for side in (-1, 1) if spread]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    assert own.bounding_box()["width"] == pytest.approx(2 * start["width"], rel=0.02)


def test_a_flowchart_fits_the_column(sample, visit):
    chart = visit(sample, "library/algebra/forest/").locator(".p-chart")
    expect(chart.locator("a")).to_have_count(73)
    assert chart.evaluate("box => box.scrollWidth <= box.clientWidth")


def test_kinds_are_named_and_not_only_coloured(sample, visit):
    page = visit(sample, "item/fs-wrong/")
    expect(page.locator(".p-chart [aria-current]")).to_have_accessible_name(
        "False All is well that ends well‡"
    )
    page.goto("library/algebra/rings/")
    nodes = page.locator(".p-chart a")
    expect(nodes.first).to_have_accessible_name(re.compile("definition 1", re.I))
    expect(nodes.last).to_have_accessible_name(re.compile("False statement 6", re.I))


def path_end(path):
    """Paths are an M and then relative commands."""
    x, y = 0, 0
    for command, numbers in re.findall(r"([Mcvh])([-\d ]+)", path):
        values = [int(number) for number in re.findall(r"-?\d+", numbers)]
        dx, dy = {"v": (0, values[0]), "h": (values[0], 0)}.get(command, values[-2:])
        x, y = x + dx, y + dy
    return x, y


@pytest.mark.parametrize("seed", range(20))
def test_nodes_never_overlap_and_edges_meet_them(seed):
    rng = random.Random(seed)
    ids = [f"n{n}" for n in range(rng.randint(1, 80))]
    deps = {id: rng.sample(ids[:n], min(n, rng.randint(0, 6))) for n, id in enumerate(ids)}
    closure = nx.transitive_closure_dag(nx.DiGraph(deps))
    flow = flowchart.flowchart({id: closure[id] for id in rng.sample(ids, len(ids))})
    assert flow.width <= flowchart.ROOM
    for chart, sizes, port in (
        (flow, flowchart, (flowchart.WIDTH // 2, 0)),
        (tree.dependency_tree(deps.get, ids[-1]), tree, (0, tree.HEIGHT // 2)),
    ):
        for _, x, y in chart.nodes:
            assert 0 <= x <= chart.width - sizes.WIDTH
            assert 0 <= y <= chart.height - sizes.HEIGHT
        for (_, x, y), (_, u, v) in combinations(chart.nodes, 2):
            assert abs(x - u) >= sizes.WIDTH or abs(y - v) >= sizes.HEIGHT
        for _, target, paths in chart.inflows:
            _, x, y = chart.nodes[target]
            assert set(map(path_end, paths)) == {(x + port[0], y + port[1])}
