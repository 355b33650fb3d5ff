// Where the cells of a grid or a sequence lie. It is all arithmetic, so a cell needs no element to have a place.

/** The least size of the board's text, in pixels. A board that needs less scrolls. */
const LEGIBLE = 14;
/** The most that a small board is enlarged. */
const MOST_ZOOM = 1.4;
/** The longest row of a sequence, and the longest period that gets a row to itself. */
const LONGEST_ROW = 10;
const LONGEST_PERIOD_ROW = 14;
/** The rows and columns that are drawn past each edge of the frame, so that scrolling shows no gap. */
const SPARE = 1;
/** The width of a character of a label, in ems. */
const CHARACTER = 0.62;

/** @type {(texts: string[]) => number} */
const longest = (texts) => texts.reduce((most, text) => Math.max(most, text.length), 0);

/** The width of a cell in ems, so that no value that appears later moves the others. */
const cellWidth = Math.max(
  2.7,
  0.9 + 0.7 * longest([...nodes.map(({ value }) => value), ...widestGuess()].map(show)),
  0.9 + 0.52 * longest(game.layout.sequence ? nodes.map(({ label }) => label) : []),
  CHARACTER * longest(game.layout.acrosses ?? []) - 1,
);

/** @type {(first: number, end: number) => number[]} */
const range = (first, end) => Array.from({ length: end - first }, (_, at) => first + at);

/** Rows of cells of one size. Its lengths are in ems, but for those that it takes and gives. */
class Lattice {
  /** The element that holds the cells. */
  field = make("div", { class: "field" });
  /** @type {(number | null)[][]} */
  rows = [];
  /** @type {[number, number][]} The row and the column of each node. */
  #spots = [];
  #origin = { x: 0, y: 0 };
  #em = LEGIBLE;

  /**
   * @param {Point} size That of a cell.
   * @param {Point} gap
   * @param {Point} edge The room to the left of the cells and above them.
   */
  constructor(size, gap, edge) {
    Object.assign(this, { size, gap, edge });
    this.pitch = { x: size.x + gap.x, y: size.y + gap.y };
    byId("board").style.setProperty("--height", `${size.y}em`);
  }

  /** @param {(number | null)[][]} rows */
  arrange(rows) {
    this.rows = rows;
    rows.forEach((row, down) =>
      row.forEach((at, across) => at !== null && (this.#spots[at] = [down, across])),
    );
    for (const [at, element] of cells) this.#place(element, at);
  }

  /** @returns {boolean} Whether the board has changed its shape for the selected position. */
  centre() {
    return false;
  }

  /** @type {(room: {width: number, height: number}, rem: number) => void} */
  fit(room, rem) {
    const width = this.rows[0].length * this.pitch.x - this.gap.x;
    const height = this.rows.length * this.pitch.y - this.gap.y;
    const fitted = Math.min(
      room.width / (this.edge.x + width),
      room.height / (this.edge.y + height),
    );
    this.#em = Math.max(LEGIBLE, Math.floor(Math.min(fitted, MOST_ZOOM * rem)));

    byId("board").style.fontSize = `${this.#em}px`;
    Object.assign(this.field.style, { width: `${width}em`, height: `${height}em` });
    this.#origin = { x: this.field.offsetLeft, y: this.field.offsetTop };
  }

  /** @returns {number[]} The nodes that have a place. */
  get placed() {
    return [...nodes.keys()];
  }

  /** @type {(at: number) => boolean} */
  has(at) {
    return isNode(at);
  }

  /** @type {(at: number) => Box} */
  box(at) {
    return this.boxAt(...this.#spots[at]);
  }

  /** @type {(down: number, across: number) => Box} */
  boxAt(down, across) {
    const w = (this.size.x * this.#em) / 2;
    const h = (this.size.y * this.#em) / 2;
    const x = this.#origin.x + across * this.pitch.x * this.#em + w;
    return { x, y: this.#origin.y + down * this.pitch.y * this.#em + h, w, h };
  }

  /** @type {(sight: Sight) => {downs: number[], acrosses: number[]}} The rows and columns to draw. */
  near({ left, right, top, bottom }) {
    const between = (axis, low, high, count) => {
      const index = (it) => Math.floor((it - this.#origin[axis]) / (this.pitch[axis] * this.#em));
      const clamp = (it) => Math.max(0, Math.min(count, it));
      return range(clamp(index(low) - SPARE), clamp(index(high) + 1 + SPARE));
    };
    return {
      downs: between("y", top, bottom, this.rows.length),
      acrosses: between("x", left, right, this.rows[0].length),
    };
  }

  /** @type {(sight: Sight, kept: number[]) => void} Makes the cells in sight, and those of `kept`. */
  draw(sight, kept) {
    const { downs, acrosses } = this.near(sight);
    const near = downs.flatMap((down) => acrosses.flatMap((it) => this.rows[down][it] ?? []));
    const byReading = (a, b) =>
      this.#spots[a][0] - this.#spots[b][0] || this.#spots[a][1] - this.#spots[b][1];

    const wanted = [...new Set([...near, ...kept])].sort(byReading);
    keepChildren(this.field, cells, wanted, (at) => this.#place(cell(at), at));
  }

  /** @type {(element: HTMLElement, at: number) => HTMLElement} */
  #place(element, at) {
    const [down, across] = this.#spots[at];
    element.style.left = `${across * this.pitch.x}em`;
    element.style.top = `${down * this.pitch.y}em`;
    return element;
  }
}

class Sequence extends Lattice {
  constructor() {
    super({ x: cellWidth, y: 2.9 }, { x: 0.7, y: 2.4 }, { x: 0, y: 1.6 });
    byId("board").className = "sequence";
    byId("board").append(this.field);
  }

  fit(room, rem) {
    const { sequence } = game.layout;
    const length = this.#rowLength(room.width);
    const rows = range(0, Math.ceil(sequence.length / length));
    this.arrange(rows.map((down) => sequence.slice(down * length, (down + 1) * length)));
    super.fit(room, rem);
  }

  /** @type {(width: number) => number} Whole periods, if `width` pixels hold one. */
  #rowLength(width) {
    const room = Math.max(1, Math.floor(width / LEGIBLE / this.pitch.x));
    const most = Math.min(room, LONGEST_ROW);
    const period = game.period?.period;
    const isAligned = period <= Math.min(room, LONGEST_PERIOD_ROW);
    return isAligned ? period * Math.max(1, Math.floor(most / period)) : most;
  }
}

/** The labels of its rows and columns stay in sight. */
class Grid extends Lattice {
  #strips = {
    down: { element: make("div", { class: "strip down" }), labels: new Map() },
    across: { element: make("div", { class: "strip across" }), labels: new Map() },
  };

  constructor() {
    const corner = game.variables.join(" \\ ");
    const edge = { x: CHARACTER * longest([corner, ...game.layout.downs]) + 1, y: 2.2 };
    super({ x: cellWidth, y: 2.7 }, { x: 1.6, y: 1.6 }, edge);
    this.arrange(game.layout.grid);

    const { down, across } = this.#strips;
    const board = byId("board");
    board.className = "grid";
    board.style.gridTemplate = `${edge.y}em auto / ${edge.x}em auto`;
    board.append(
      make("div", { class: "corner" }, corner),
      across.element,
      down.element,
      this.field,
    );
  }

  draw(sight, kept) {
    super.draw(sight, kept);
    const { downs, acrosses } = this.near(sight);
    this.#label("down", downs, game.layout.downs, (at) => ({ top: `${at * this.pitch.y}em` }));
    this.#label("across", acrosses, game.layout.acrosses, (at) => ({
      left: `${at * this.pitch.x}em`,
    }));

    for (const [across, label] of this.#strips.across.labels)
      label.toggleAttribute("data-cut", isCut(this.boxAt(0, across), sight));
  }

  /** @type {(side: string, wanted: number[], texts: string[], style: (at: number) => object) => void} */
  #label(side, wanted, texts, style) {
    const { element, labels } = this.#strips[side];
    keepChildren(element, labels, wanted, (at) => {
      const label = make("div", { class: `axis ${side}` }, texts[at]);
      Object.assign(label.style, style(at));
      return label;
    });
  }
}
