// The positions, as a grid, a sequence or a graph.

/** @typedef {{x: number, y: number, w: number, h: number}} Box A middle, and half a width and height. */

/** A graph of more positions than this shows only those around the selected one. */
const WHOLE_GRAPH = 40;
const MOST_PARENTS = 6;
const MOST_CHILDREN = 36;
/** The least size of the board's text, in pixels. A board that needs less scrolls. */
const LEGIBLE = 14;
/** The longest row of a sequence, and the longest period that gets a row to itself. */
const LONGEST_ROW = 10;
const LONGEST_PERIOD_ROW = 14;
/** The pixels round a cell that scrolling shows with it. */
const CLEARANCE = 14;

const isGraph = !game.layout.grid && !game.layout.sequence;
const isPartial = isGraph && nodes.length > WHOLE_GRAPH;

/** @type {Map<number, HTMLElement>} */
const cells = new Map();
/** The last two selected nodes of a partial graph, which is built around the later one. */
const trail = { previous: null, centre: null };

/** The width of a cell in ems, so that no value that appears later moves the others. */
const cellWidth = nodes.reduce((widest, { label, value }) => {
  const caption = game.layout.sequence ? 0.52 * label.length : 0;
  return Math.max(widest, 0.7 * show(value).length + 0.9, caption + 0.9);
}, 2.7);

/**
 * A label of equal rows between slashes, such as XO./.X./..O, is stacked as a board.
 * @type {(label: string) => HTMLElement}
 */
function picture(label) {
  const rows = label.split("/");
  const stacked = rows.length > 1 && rows.every((row) => row.length === rows[0].length);
  return make("pre", { class: stacked && "rows" }, stacked ? rows.join("\n") : label);
}

/** @type {(at: number) => HTMLElement} */
function cell(at) {
  const element = make("button", { "data-node": at, click: once(() => view.mode.click(at)) });
  if (isGraph) element.append(picture(nodes[at].label));
  if (game.layout.sequence) element.append(make("small", {}, nodes[at].label));
  element.append(make("b", {}));
  cells.set(at, element);
  return element;
}

/** @type {() => HTMLElement[]} */
function gridCells() {
  const { grid, downs, acrosses } = game.layout;
  const axis = (side, text) => make("div", { class: `axis ${side}` }, text);
  const place = (element, row, column) => {
    element.style.gridArea = `${row + 2} / ${column + 2}`;
    return element;
  };
  const row = (line, down) => [
    place(axis("down", downs[down]), down, -1),
    ...line.flatMap((at, across) => (at === null ? [] : place(cell(at), down, across))),
  ];

  return [
    place(axis("down across", game.variables.join(" \\ ")), -1, -1),
    ...acrosses.map((text, across) => place(axis("across", text), -1, across)),
    ...grid.flatMap(row),
  ];
}

/**
 * Each position sits below the deepest one that leads to it; with cycles, below the nearest.
 * @type {() => number[][]}
 */
function layers() {
  const depths = new Map(game.starts.map((at) => [at, 0]));
  for (const [at, depth] of depths) {
    for (const next of successors(at)) depths.set(next, depths.get(next) ?? depth + 1);
  }
  for (const at of game.forever ? [] : game.order.toReversed()) {
    const below = (depths.get(at) ?? 0) + 1;
    for (const next of successors(at)) depths.set(next, Math.max(depths.get(next) ?? 0, below));
  }

  const rows = [];
  nodes.forEach((_, at) => (rows[depths.get(at) ?? 0] ??= []).push(at));
  return rows;
}

/** @type {() => number[][]} */
function neighbourhood() {
  const { previous, centre } = trail;
  const { parents } = nodes[centre];
  const below = successors(centre)
    .filter((at) => at !== centre)
    .slice(0, MOST_CHILDREN);
  const above = [...new Set([previous, ...parents])].filter(
    (at) => parents.has(at) && at !== centre && !below.includes(at),
  );
  return [above.slice(0, MOST_PARENTS), [centre], below];
}

function buildBoard() {
  const board = byId("board");
  cells.clear();
  board.replaceChildren();

  let elements;
  if (isGraph) {
    const rows = (isPartial ? neighbourhood() : layers()).filter((row) => row.length);
    elements = rows.map((row) => make("div", { class: "layer" }, ...row.map(cell)));
  } else {
    elements = game.layout.sequence?.map(cell) ?? gridCells();
  }
  for (const element of elements) board.append(element);

  board.className = isGraph ? "graph" : game.layout.grid ? "grid" : "sequence";
  board.style.setProperty("--cell", `${cellWidth}em`);
}

/**
 * The cells in a row of a sequence: whole periods, if `width` pixels hold one.
 * @type {(width: number) => number}
 */
function rowLength(width) {
  const room = Math.max(1, Math.floor(width / LEGIBLE / (cellWidth + 0.7)));
  const most = Math.min(room, LONGEST_ROW);
  const period = game.period?.period;
  const isAligned = period <= Math.min(room, LONGEST_PERIOD_ROW);
  const length = isAligned ? period * Math.max(1, Math.floor(most / period)) : most;
  return Math.min(length, nodes.length);
}

/** Scales the board to fill its frame, as far as it stays legible. */
function fitBoard() {
  const board = byId("board");
  const frame = byId("scroller");
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const width = frame.offsetWidth - 2.4 * rem;

  board.style.fontSize = `${rem}px`;
  board.style.setProperty("--width", `${width}px`);
  board.style.setProperty("--columns", rowLength(width));

  const down = (frame.offsetHeight - 2.4 * rem) / board.offsetHeight;
  const scale = Math.min(isGraph ? 1.1 : width / board.offsetWidth, down, 1.4);
  board.style.fontSize = `${Math.max(LEGIBLE, rem * scale)}px`;
}

/** @type {(at: number) => boolean} */
function startsRepeat(at) {
  if (!game.period) return false;
  const offset = Number(nodes[at].label) - game.period.preperiod;
  return offset >= 0 && offset % game.period.period === 0;
}

function paintCells() {
  const { mode } = view;
  const parts = new Set(mode.parts);

  for (const [at, element] of cells) {
    const { label, mover } = nodes[at];
    const value = mode.value(at);
    const result = value ? look(mover, value) : "empty";
    const text = value ? sentences([isGraph && SIGNS[result], show(value)]) : "?";
    const isSelected = at === mode.selected;
    const marks = [mode.mark(at), parts.has(at) && "part", startsRepeat(at) && "repeat"];
    const classes = sentences(["cell", result, ...marks]);
    const was = mode.was(at);

    // Most of a large table stays as it is from one step to the next.
    const stamp = `${classes} ${text} ${was} ${isSelected}`;
    if (element.stamp === stamp) continue;
    Object.assign(element, { stamp, className: classes, tabIndex: isSelected ? 0 : -1 });

    const meaning = value ? `${show(value)}, ${verdict(mover, value)}` : "no value yet";
    element.lastChild.textContent = text;
    element.dataset.was = was;
    element.setAttribute("aria-current", isSelected);
    element.setAttribute("aria-label", `${variables} = ${label}: ${meaning}`);
  }
}

/** @type {(element: HTMLElement) => Box} */
function box({ offsetLeft, offsetTop, offsetWidth, offsetHeight }) {
  const w = offsetWidth / 2;
  const h = offsetHeight / 2;
  return { x: offsetLeft + w, y: offsetTop + h, w, h };
}

/** Scrolls to the selected cell, with as much as fits of where its moves lead. */
function revealSelected() {
  const { selected, chosen } = view.mode;
  const frame = byId("scroller");
  const corner = frame.querySelector(".down.across");
  const covered = { left: corner?.offsetWidth ?? 0, top: corner?.offsetHeight ?? 0 };

  const near = successors(selected).slice(0, MOST_CHILDREN).reverse();
  const chosenTargets = nodes[selected].moves[chosen]?.targets ?? [];
  for (const at of [...near, ...chosenTargets, selected].filter((at) => cells.has(at))) {
    const { x, y, width, height } = cells.get(at).getBoundingClientRect();
    const rect = new DOMRect(
      x - CLEARANCE,
      y - CLEARANCE,
      width + 2 * CLEARANCE,
      height + 2 * CLEARANCE,
    );
    reveal(frame, rect, covered);
  }
}

function paintBoard() {
  const { selected } = view.mode;
  const hasFocus = byId("board").contains(document.activeElement);
  const isStale = !cells.size || (isPartial && trail.centre !== selected);

  if (isStale) {
    Object.assign(trail, { previous: trail.centre, centre: selected });
    buildBoard();
  }
  paintCells();
  if (isStale) fitBoard();
  if (hasFocus) cells.get(selected).focus({ preventScroll: true });
  revealSelected();
}

// The arrow keys go to the nearest cell that way.
byId("board").addEventListener("keydown", (event) => {
  const steps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  if (!steps[event.key]) return;
  event.preventDefault();

  const [dx, dy] = steps[event.key];
  const from = box(event.target);
  let nearest = null;
  let least = Infinity;
  for (const element of cells.values()) {
    const { x, y } = box(element);
    const ahead = (x - from.x) * dx + (y - from.y) * dy;
    const distance = ahead + 3 * Math.abs((x - from.x) * dy + (y - from.y) * dx);
    if (ahead > 4 && distance < least) {
      nearest = element;
      least = distance;
    }
  }
  nearest?.focus();
});
