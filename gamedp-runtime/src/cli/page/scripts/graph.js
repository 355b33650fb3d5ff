// Where the cells of a graph lie. They are few, so the browser lays them out.

/** A graph of more positions than this shows only those around the selected one. */
const WHOLE_GRAPH = 40;
const MOST_PARENTS = 6;
const MOST_CHILDREN = 36;

const isGraph = !game.layout.grid && !game.layout.sequence;
const isPartial = isGraph && nodes.length > WHOLE_GRAPH;

/** @type {number[][]} In a partial graph, the positions that lead to each. */
const predecessors = isPartial ? nodes.map(() => []) : [];
predecessors.forEach((_, at) => successors(at).forEach((next) => predecessors[next].push(at)));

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

/**
 * A position between some that lead to it, `previous` first, and some that it leads to.
 * @type {(centre: number, previous: number | null) => number[][]}
 */
function neighbourhood(centre, previous) {
  const parents = new Set(predecessors[centre]);
  const below = successors(centre)
    .filter((at) => at !== centre)
    .slice(0, MOST_CHILDREN);
  const above = [...new Set([previous, ...parents])].filter(
    (at) => parents.has(at) && at !== centre && !below.includes(at),
  );
  return [above.slice(0, MOST_PARENTS), [centre], below];
}

/** It has the methods of a `Lattice`. */
class Graph {
  /** @type {number | null} The position that it was built around. */
  #centre = null;

  /** @type {(selected: number) => boolean} */
  centre(selected) {
    if (this.#centre === selected || (cells.size && !isPartial)) return false;
    const rows = isPartial ? neighbourhood(selected, this.#centre) : layers();
    this.#centre = selected;

    cells.clear();
    for (const at of rows.flat()) cells.set(at, cell(at));
    const layer = (row) => make("div", { class: "layer" }, ...row.map((at) => cells.get(at)));
    byId("board").className = "graph";
    byId("board").replaceChildren(...rows.filter((row) => row.length).map(layer));
    // What the cells say decides their size.
    paintCells();
    return true;
  }

  fit({ width, height }, rem) {
    const board = byId("board");
    board.style.fontSize = `${rem}px`;
    board.style.setProperty("--width", `${width}px`);
    const scale = Math.min(1.1, height / board.offsetHeight);
    board.style.fontSize = `${Math.max(LEGIBLE, rem * scale)}px`;
  }

  get placed() {
    return [...cells.keys()];
  }

  has(at) {
    return cells.has(at);
  }

  box(at) {
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = cells.get(at);
    const w = offsetWidth / 2;
    const h = offsetHeight / 2;
    return { x: offsetLeft + w, y: offsetTop + h, w, h };
  }

  draw() {}
}
