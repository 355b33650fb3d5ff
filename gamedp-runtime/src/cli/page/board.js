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
  const row = (line, down) => [axis(downs[down]), ...line.map((at) => (at === null ? make("div", {}) : cell(at)))];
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
  board.className = grid ? `grid${Math.max(grid.length, columns - 1) > 7 ? " many" : ""}` : "sequence";
  board.style.gridTemplateColumns = `repeat(${columns}, auto)`;
  board.replaceChildren();
  for (const element of grid ? gridCells(game.layout) : sequence.map(cell)) board.append(element);
}

// Scales the board to fill its frame, as far as it stays legible.
function fit() {
  const [board, frame] = [byId("board"), byId("scroller")];
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  board.style.fontSize = `${rem}px`;
  const across = (frame.offsetWidth - 3 * rem) / board.offsetWidth;
  const down = (frame.offsetHeight - 2.5 * rem) / board.offsetHeight;
  const least = down < 0.55 ? 0.8 : 0.55;
  board.style.fontSize = `${rem * Math.max(0.55, Math.min(across, Math.max(down, least), isPartial ? 1.1 : 1.4))}px`;
}

function startsRepeat(at) {
  const offset = game.period && Number(nodes[at].label) - game.period.preperiod;
  return Boolean(game.period) && offset >= 0 && offset % game.period.period === 0;
}

function paintCells() {
  for (const [at, button] of cells) {
    const value = view.mode.value(at);
    const result = value ? look(at, value) : "empty";
    const classes = `cell ${result}${view.mode.changed?.(at) ? " changed" : ""}${startsRepeat(at) ? " repeat" : ""}`;
    const text = value ? (isGraph ? `${SIGNS[result]} ` : "") + show(value) : "?";
    const stamp = `${classes} ${text} ${at === view.selected}`;
    if (button.stamp === stamp) continue;
    Object.assign(button, { stamp, className: classes, tabIndex: at === view.selected ? 0 : -1 });
    button.lastChild.textContent = text;
    button.setAttribute("aria-current", at === view.selected);
    button.setAttribute("aria-label", `${variables} = ${nodes[at].label}: ${value ? `${show(value)}, ${isCommon ? verdict(at, value) : result}` : "no value yet"}`);
  }
}

function box(at) {
  const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = cells.get(at);
  return { x: offsetLeft + offsetWidth / 2, y: offsetTop + offsetHeight / 2, w: offsetWidth / 2, h: offsetHeight / 2 };
}

// Where the line from the middle of a box toward a point leaves the box, less `inset`.
function rim(rect, x, y, inset) {
  const [dx, dy] = [x - rect.x, y - rect.y];
  const scale = Math.min((rect.w - inset) / Math.abs(dx), (rect.h - inset) / Math.abs(dy));
  return [rect.x + dx * scale, rect.y + dy * scale];
}

// The start, the control point and the end of a curve between two cells.
function curve(a, b) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const length = Math.hypot(dx, dy);
  if (!length) return [a.x + a.w, a.y - a.h / 2, a.x + a.w + 2 * a.h, a.y, a.x + a.w, a.y + a.h / 2];
  if (!game.layout.grid && Math.abs(dy) < 4) return [a.x, a.y - a.h, a.x + dx / 2, a.y - 2.2 * a.h - length / 9, b.x, b.y - b.h];
  if (!game.layout.grid) {
    const [y0, y1] = [a.y + Math.sign(dy) * a.h, b.y - Math.sign(dy) * b.h];
    return [a.x, y0, a.x + dx / 2, (y0 + y1) / 2, b.x, y1];
  }
  // In a grid, an arrow past other cells bends round them.
  const bend = (length > 4.5 * Math.max(a.w, a.h) ? a.h + length / 7 : 0) * (dx < 0 || (dx === 0 && dy > 0) ? -1 : 1);
  const [cx, cy] = [a.x + dx / 2 + (bend * dy) / length, a.y + dy / 2 - (bend * dx) / length];
  return [...rim(a, cx, cy, 5), cx, cy, ...rim(b, cx, cy, 5)];
}

function arrow(from, to, classes, text) {
  const [x0, y0, cx, cy, x1, y1] = curve(box(from), box(to));
  const [angle, size] = [Math.atan2(y1 - cy, x1 - cx), classes.includes("best") ? 15 : 11];
  const back = (turn, by) => `${x1 - by * Math.cos(angle + turn)},${y1 - by * Math.sin(angle + turn)}`;
  const group = draw("g", { class: classes, "data-to": to },
    draw("path", { d: `M${x0},${y0} Q${cx},${cy} ${back(0, size * 0.7)}` }),
    draw("polygon", { points: `${x1},${y1} ${back(0.5, size)} ${back(-0.5, size)}` }));
  const t = Math.hypot(x1 - x0, y1 - y0) > 50 ? 0.5 : 0.15;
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
  // Among many arrows, one of each rule carries its letter.
  const lettered = new Set([chosen, pointed, ...new Map([...owners.values()].sort((a, b) => a - b).map((index) => [moves[index].rule, index])).values()]);
  const many = owners.size > 9;
  const drawn = [...owners].map(([to, index]) => {
    const { rule } = moves[index];
    const classes = [ruleClass(rule), index === chosen && "best", many && "thin", pointed !== null && pointed !== index && "dim"];
    return arrow(selected, to, classes.filter(Boolean).join(" "), (!many || lettered.has(index)) && letter(rule));
  });
  byId("behind").replaceChildren(...plain);
  byId("arrows").replaceChildren(...drawn);
}

function paintBoard() {
  const focused = byId("board").contains(document.activeElement);
  const fresh = isPartial || !cells.size;
  if (fresh) buildBoard();
  paintCells();
  if (fresh) fit();
  paintArrows();
  const selected = cells.get(view.selected);
  if (focused) selected.focus({ preventScroll: true });
  const [scroller, rect] = [byId("scroller"), selected.getBoundingClientRect()];
  const frame = scroller.getBoundingClientRect();
  const past = (low, high, min, max) => (low < min ? low - min - 80 : high > max ? high - max + 80 : 0);
  scroller.scrollBy(past(rect.left, rect.right, frame.left, frame.right), past(rect.top, rect.bottom, frame.top, frame.bottom));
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
new ResizeObserver(() => (fit(), paintArrows())).observe(byId("scroller"));

