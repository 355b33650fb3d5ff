// The table or the graph, and the arrows over it.

// A graph of more positions than this shows only those around the selected one.
const WHOLE_GRAPH = 40;
const MOST_NEIGHBOURS = 36;
const isGraph = !game.layout.grid && !game.layout.sequence;
const isPartial = isGraph && nodes.length > WHOLE_GRAPH;
const cells = new Map();

// A label of equal rows between slashes, such as XO./.X./..O, is stacked as a board.
function picture(label) {
  const rows = label.split("/");
  const stacked = rows.length > 1 && rows.every((row) => row.length === rows[0].length);
  return make("pre", { class: stacked && "rows" }, stacked ? rows.join("\n") : label);
}

function cell(at) {
  const { label } = nodes[at];
  const head = isGraph ? [picture(label)] : game.layout.sequence ? [make("small", {}, label)] : [];
  const button = make("button", { "data-node": at, click: () => view.mode.click(at) }, ...head, make("b", {}));
  cells.set(at, button);
  return button;
}

function gridCells({ grid, downs, acrosses }) {
  const axis = (text) => make("div", { class: "axis" }, text);
  const row = (own, down) => [axis(downs[down]), ...own.map((at) => (at === null ? make("div", {}) : cell(at)))];
  return [axis(game.variables.join(" \\ ")), ...acrosses.map(axis), ...grid.flatMap(row)];
}

// Each position sits below the deepest one that leads to it; with cycles, below the nearest.
function layers() {
  const depths = new Map([[game.root, 0]]);
  for (const [at, depth] of depths) successors(at).forEach((next) => depths.has(next) || depths.set(next, depth + 1));
  for (const at of game.forever ? [] : [...game.order].reverse()) {
    successors(at).forEach((next) => depths.set(next, Math.max(depths.get(next) ?? 0, (depths.get(at) ?? 0) + 1)));
  }
  const rows = [];
  nodes.forEach((_, at) => (rows[depths.get(at) ?? 0] ??= []).push(at));
  return rows.filter(Boolean);
}

function neighbourhood() {
  const { selected, trail } = view;
  const below = successors(selected).filter((at) => at !== selected).slice(0, MOST_NEIGHBOURS);
  const { parents } = nodes[selected];
  const above = new Set([...trail.filter((at) => parents.has(at)).slice(-1), ...parents]);
  return [[...above].filter((at) => at !== selected && !below.includes(at)).slice(0, 6), [selected], below];
}

function buildBoard() {
  const board = byId("board");
  const { grid, sequence, acrosses } = game.layout;
  cells.clear();
  if (isGraph) {
    const rows = (isPartial ? neighbourhood() : layers()).filter((row) => row.length);
    board.className = "graph";
    return board.replaceChildren(...rows.map((row) => make("div", { class: "layer" }, ...row.map(cell))));
  }
  const period = game.period?.period;
  const wrap = period <= 14 ? period * Math.max(1, Math.floor(10 / period)) : 10;
  const columns = grid ? acrosses.length + 1 : Math.min(wrap, sequence.length);
  const side = grid ? Math.max(grid.length + 1, columns) : columns - 2;
  board.className = `${grid ? "grid" : "sequence"} ${side > 12 ? "dense" : side > 7 ? "medium" : ""}`;
  board.style.gridTemplateColumns = `repeat(${columns}, auto)`;
  board.replaceChildren();
  for (const own of grid ? gridCells(game.layout) : sequence.map(cell)) board.append(own);
}

function startsRepeat(at) {
  const offset = game.period && Number(nodes[at].label) - game.period.preperiod;
  return Boolean(game.period) && offset >= 0 && offset % game.period.period === 0;
}

function paintCells() {
  for (const [at, button] of cells) {
    const value = view.mode.value(at);
    const result = value ? outcome(value) : "empty";
    const classes = `cell ${result}${view.mode.changed?.(at) ? " changed" : ""}${startsRepeat(at) ? " repeat" : ""}`;
    const text = value ? (isGraph ? `${SIGNS[result]} ` : "") + show(value) : "?";
    const stamp = `${classes} ${text} ${at === view.selected}`;
    if (button.stamp === stamp) continue;
    Object.assign(button, { stamp, className: classes, tabIndex: at === view.selected ? 0 : -1 });
    button.lastChild.textContent = text;
    button.setAttribute("aria-current", at === view.selected);
    button.setAttribute("aria-label", `${variables} = ${nodes[at].label}: ${value ? `${show(value)}, ${result}` : "no value yet"}`);
  }
}

function box(at) {
  const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = cells.get(at);
  return { x: offsetLeft + offsetWidth / 2, y: offsetTop + offsetHeight / 2, w: offsetWidth / 2, h: offsetHeight / 2 };
}

// Where the line from the middle of a box toward a point leaves the box, less `inset`.
function rim(own, x, y, inset) {
  const [dx, dy] = [x - own.x, y - own.y];
  const scale = Math.min((own.w - inset) / Math.abs(dx), (own.h - inset) / Math.abs(dy));
  return [own.x + dx * scale, own.y + dy * scale];
}

function arrow(from, to, classes, text) {
  const [a, b] = [box(from), box(to)];
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const length = Math.hypot(dx, dy);
  // An arrow that would cross the cells of its own row or column bends round them.
  const crosses = length > 4.5 * Math.max(a.w, a.h) && !isGraph;
  const along = Math.abs(dy) < 4 && (isGraph || game.layout.sequence);
  const bend = along ? a.h * 1.9 + length / 9 : crosses ? a.h + length / 7 : 0;
  const side = dx < 0 || (dx === 0 && dy > 0) ? -1 : 1;
  const [cx, cy] = length ? [(a.x + b.x) / 2 + (side * bend * dy) / length, (a.y + b.y) / 2 - (side * bend * dx) / length] : [a.x + 3 * a.w, a.y];
  const inset = text && !isGraph ? 5 : 0;
  const [x0, y0] = length ? rim(a, cx, cy, inset) : [a.x + a.w, a.y - a.h / 2];
  const [x1, y1] = length ? rim(b, cx, cy, inset) : [a.x + a.w, a.y + a.h / 2];
  const [angle, size] = [Math.atan2(y1 - cy, x1 - cx), classes.includes("best") ? 15 : 11];
  const back = (turn, by) => `${x1 - by * Math.cos(angle + turn)},${y1 - by * Math.sin(angle + turn)}`;
  const group = draw("g", { class: classes, "data-to": to },
    draw("path", { d: `M${x0},${y0} Q${cx},${cy} ${back(0, size * 0.7)}` }),
    draw("polygon", { points: `${x1},${y1} ${back(0.5, size)} ${back(-0.5, size)}` }));
  const t = length > 4.5 * a.w ? 0.55 : 0.2;
  const point = (start, control, end) => (1 - t) ** 2 * start + 2 * t * (1 - t) * control + t * t * end;
  const [x, y] = [point(x0, cx, x1), point(y0, cy, y1)];
  if (text) group.append(draw("circle", { cx: x, cy: y, r: "0.55rem" }), draw("text", { x, y }, text));
  return group;
}

function paintArrows() {
  const { selected, pointed, mode } = view;
  const plain = [];
  for (const at of isGraph ? cells.keys() : []) {
    const targets = successors(at).filter((to) => cells.has(to) && at !== selected && (!isPartial || to === selected));
    plain.push(...targets.map((to) => arrow(at, to, "plain")));
  }
  // Several moves may share a target. The one that is pointed at, or else the best, gets the arrow.
  const chosen = mode.chosen(selected);
  const owners = new Map();
  const { moves } = nodes[selected];
  for (const index of [...moves.keys(), chosen, pointed].filter((index) => moves[index])) {
    moves[index].targets.filter((to) => cells.has(to)).forEach((to) => (owners.delete(to), owners.set(to, index)));
  }
  const own = [...owners].map(([to, index]) => {
    const classes = `${ruleClass(moves[index].rule)}${index === chosen ? " best" : ""}`;
    return arrow(selected, to, classes + (pointed !== null && pointed !== index ? " dim" : ""), letter(moves[index].rule));
  });
  byId("arrows").replaceChildren(...plain, ...own);
}

function paintBoard() {
  const focused = byId("board").contains(document.activeElement);
  if (isPartial || !cells.size) buildBoard();
  paintCells();
  paintArrows();
  const selected = cells.get(view.selected);
  if (focused) selected.focus({ preventScroll: true });
  const [scroller, own] = [byId("scroller"), selected.getBoundingClientRect()];
  const frame = scroller.getBoundingClientRect();
  const past = (low, high, min, max) => (low < min ? low - min - 80 : high > max ? high - max + 80 : 0);
  scroller.scrollBy(past(own.left, own.right, frame.left, frame.right), past(own.top, own.bottom, frame.top, frame.bottom));
}

// The arrow keys go to the nearest cell that way; Enter or the space bar clicks it.
byId("board").addEventListener("keydown", (event) => {
  const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key];
  if (!step) return;
  event.preventDefault();
  const from = box(Number(event.target.dataset.node));
  let [nearest, least] = [null, Infinity];
  for (const [at, button] of cells) {
    const { x, y } = box(at);
    const [ahead, aside] = [(x - from.x) * step[0] + (y - from.y) * step[1], (x - from.x) * step[1] + (y - from.y) * step[0]];
    if (ahead > 4 && ahead + 3 * Math.abs(aside) < least) [nearest, least] = [button, ahead + 3 * Math.abs(aside)];
  }
  nearest?.focus();
});
addEventListener("resize", paintArrows);

