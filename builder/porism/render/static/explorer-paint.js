// How nodes, arrows and frames look. `look` holds the colours and what is picked out.

import { HEIGHT, WIDTH } from "./explorer-layout.js";
import { counted, grouped } from "./library-data.js";

const [INSET, LINE, LINES, FAINT] = [8, 14.5, 3, 0.22];

function clipped(ctx, text, width) {
  if (ctx.measureText(text).width <= width) return text;
  const letters = Array.from(text).slice(0, 80);
  while (letters.length && ctx.measureText(`${letters.join("")}…`).width > width) letters.pop();
  return `${letters.join("").trimEnd()}…`;
}

function wrapped(ctx, text, width) {
  const lines = [""];
  for (const word of text.slice(0, 160).split(/(?<=[ -])|(?=[\u3040-\u9fff])/)) {
    const longer = lines.at(-1) + word;
    if (!lines.at(-1) || lines.length === LINES || ctx.measureText(longer.trimEnd()).width <= width)
      lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines.map((line) => clipped(ctx, line.trimEnd(), width));
}

function box(ctx, x, y, width, height, fill, stroke, thickness = 1) {
  ctx.beginPath();
  ctx.roundRect(x, y, width, height, 6);
  Object.assign(ctx, { fillStyle: fill, strokeStyle: stroke, lineWidth: thickness }).fill();
  ctx.stroke();
}

// The caption says in words what the colour says.
function caption(node, { scheme, only }, matching) {
  const { item, items } = node;
  if (!item)
    return only
      ? `${matching} of ${counted(items.length, "result")}`
      : counted(items.length, "result");
  const isFalse = item.kind.key === "false-statement";
  if (scheme.name !== "kind") return `${isFalse ? "False · " : ""}${scheme.of(item).label}`;
  return [item.kind.label, node.number, item.unproved && "‡"].filter(Boolean).join(" ");
}

export function paintNode(ctx, node, look) {
  const { theme, scheme, colours, only, pointed, selected } = look;
  const [left, top, room] = [node.x - WIDTH / 2, node.y - HEIGHT / 2, WIDTH - 2 * INSET];
  const shares = grouped(node.items, scheme.of);
  const matching = only ? (shares.get(only)?.length ?? 0) : node.items.length;
  const isAside = (only && !matching) || (pointed && pointed !== node && !pointed.near.has(node));
  const { ink, wash, edge } = node.item
    ? colours.get(scheme.of(node.item))
    : { ink: theme.quiet, wash: theme.paper, edge: theme.edge };
  ctx.globalAlpha = isAside ? FAINT + 0.15 : 1;
  if (node === selected)
    box(ctx, left - 4, top - 4, WIDTH + 8, HEIGHT + 8, theme.paper, theme.accent, 2.5);
  else if (node.isBundle) box(ctx, left + 3.5, top + 3.5, WIDTH, HEIGHT, wash, edge);
  const isSolid = node.isFocus;
  box(
    ctx,
    left,
    top,
    WIDTH,
    HEIGHT,
    isSolid ? ink : wash,
    isSolid || node === pointed ? ink : edge,
    1.2,
  );
  ctx.textAlign = "left";
  ctx.textBaseline = "alphabetic";
  ctx.font = `700 10.5px ${theme.font}`;
  ctx.fillStyle = isSolid ? theme.paper : ink;
  const words = clipped(ctx, caption(node, look, matching), room);
  ctx.fillText(words, left + INSET, top + 16);
  if (!node.item) {
    let x = left + INSET + Math.max(68, ctx.measureText(words).width + 6);
    const unit = (left + WIDTH - INSET - x) / node.items.length;
    for (const entry of scheme.entries.filter((each) => shares.has(each))) {
      const width = unit * shares.get(entry).length;
      ctx.fillStyle = only && only !== entry ? theme.line : colours.get(entry).bar;
      ctx.fillRect(x, top + 9, Math.max(width - 0.7, 0.7), 7);
      x += width;
    }
  }
  ctx.font = `12px ${theme.font}`;
  ctx.fillStyle = isSolid ? theme.paper : theme.text;
  node.lines ??= wrapped(ctx, node.item?.short || node.title, room);
  node.lines.forEach((line, n) => ctx.fillText(line, left + INSET, top + 32 + n * LINE));
}

function arrowhead(ctx, x, y, down = 1) {
  ctx.beginPath();
  for (const [dx, dy] of [
    [0, 0],
    [-4, -7],
    [4, -7],
  ])
    ctx.lineTo(x + dx, y + dy * down);
  ctx.fill();
}

function route(ctx, { to, points }) {
  ctx.beginPath();
  points.slice(1).forEach((lower, n) => {
    const [upper, start, end] = [points[n], points[n].y + HEIGHT / 2, lower.y - HEIGHT / 2 - 7];
    const middle = (start + end) / 2;
    ctx.lineTo(upper.x, start);
    ctx.bezierCurveTo(upper.x, middle, lower.x, middle, lower.x, end);
  });
  ctx.stroke();
  arrowhead(ctx, to.x, to.y - HEIGHT / 2);
}

// From one frame to another, where there are no lanes.
function leap(ctx, from, to) {
  const down = to.y < from.y ? -1 : 1;
  const [start, end] = [from.y + (down * HEIGHT) / 2, to.y - (down * HEIGHT) / 2];
  const [left, right] = [from.x + WIDTH / 4, to.x - WIDTH / 4]; // beside the arrows of their own frames
  ctx.beginPath();
  ctx.moveTo(left, start);
  ctx.bezierCurveTo(left, start + 80 * down, right, end - 80 * down, right, end - 7 * down);
  ctx.stroke();
  arrowhead(ctx, right, end, down);
}

export function paintGround(ctx, { frames, routes }, { theme, pointed, selected }, scale) {
  const size = Math.max(16, Math.min(11 / scale, 34)); // titles stay legible when nodes no longer are
  ctx.save();
  for (const frame of frames) {
    box(ctx, frame.x, frame.y, frame.width, frame.height, theme.panel, theme.line);
    Object.assign(ctx, {
      font: `700 ${size}px ${theme.font}`,
      fillStyle: theme.text,
      textAlign: "left",
      textBaseline: "alphabetic",
    });
    ctx.fillText(
      clipped(ctx, frame.title, frame.width - 30),
      frame.x + 20,
      frame.y + 22 + size * 0.4,
    );
  }
  const lit = pointed ?? selected;
  const isLit = ({ from, to }) => from === lit || to === lit;
  Object.assign(ctx, {
    strokeStyle: theme.edge,
    fillStyle: theme.edge,
    lineWidth: 1.2,
    globalAlpha: pointed ? 0.4 : 1,
  });
  for (const each of routes) if (!isLit(each)) route(ctx, each);
  Object.assign(ctx, {
    strokeStyle: theme.accent,
    fillStyle: theme.accent,
    lineWidth: 2.2,
    globalAlpha: 1,
  });
  for (const each of routes.filter(isLit)) route(ctx, each);
  ctx.setLineDash([6, 4]);
  for (const other of lit?.page ? lit.near : []) {
    if (other.page.category !== lit.page.category)
      leap(ctx, ...(lit.needs.includes(other) ? [other, lit] : [lit, other]));
  }
  ctx.restore();
}
