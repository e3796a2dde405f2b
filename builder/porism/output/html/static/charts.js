// Trees and flowcharts: a node lights its edges, and a click beside the nodes enlarges the chart.

import { button, element } from "./dom.js";
import { say } from "./language.js";

export function setUpCharts(root) {
  for (const chart of root.querySelectorAll(".p-chart")) {
    const enlarge = async (point) => (await import("./chart-viewer.js")).enlarge(chart, point);
    const opener = button(say("Enlarge"), () => enlarge(), { ariaHasPopup: "dialog" });
    chart.before(element("div", { className: "p-chart-tools" }, opener));
    chart.classList.add("p-enlarges");
    chart.addEventListener("click", (event) => {
      const onScrollbar = event.target === chart && event.offsetX >= chart.clientWidth;
      if (event.target.closest("a") || onScrollbar) return;
      opener.focus({ preventScroll: true }); // which is where the focus returns
      enlarge({ x: event.clientX, y: event.clientY });
    });
    showOwnResult(chart);
  }
}

function showOwnResult(chart) {
  const own = chart.querySelector("[aria-current]");
  const spare = chart.scrollWidth - chart.clientWidth;
  if (!own) return chart.scrollTo(spare / 2, 0);
  // Where both don't fit, the names of its dependencies matter more than its own, which is the title.
  const left = Math.min(spare, own.previousElementSibling.offsetLeft ?? 0);
  chart.scrollTo(left, own.offsetTop + own.offsetHeight / 2 - chart.clientHeight / 2);
}

let litNode = null;

function light(node) {
  if (node === litNode) return;
  for (const edge of litNode?.parentElement.querySelectorAll("path.p-lit") ?? []) edge.remove();
  for (const lit of litNode?.parentElement.querySelectorAll(".p-lit") ?? []) lit.classList.remove("p-lit");
  litNode?.parentElement.classList.remove("p-dimmed");
  litNode = node;
  if (!node) return;
  const drawing = node.parentElement;
  const nodes = [...drawing.querySelectorAll(":scope > a")];
  drawing.classList.add("p-dimmed");
  node.classList.add("p-lit");
  for (const path of drawing.querySelectorAll(`[data-e~="${nodes.indexOf(node)}"]`)) {
    for (const { ends, curve } of edgesOf(path, nodes).filter(({ ends }) => ends.includes(node))) {
      const edge = document.createElementNS(path.namespaceURI, "path");
      edge.setAttribute("d", curve);
      for (const part of [edge, ...ends]) part.classList.add("p-lit");
      path.parentNode.append(edge); // over the others
    }
  }
}

/** A path holds all the edges into one node. It lists where each starts, and then that node. */
function edgesOf(path, nodes) {
  const starts = path.dataset.e.split(" ").map((index) => nodes[index]);
  const end = starts.pop();
  const curves = path.getAttribute("d").split(/(?=M)/);
  return starts.map((start, n) => ({ ends: [start, end], curve: curves[n] }));
}

const nodeAt = (target) => target?.closest?.(".p-chart a") ?? null;

document.addEventListener("pointerover", ({ target }) => light(nodeAt(target) ?? nodeAt(document.activeElement)));
document.addEventListener("focusin", ({ target }) => light(nodeAt(target)));
document.addEventListener("focusout", () => light(null));
