// The positions. Only those in sight have an element, so a large game costs no more than a small one.

/** @typedef {{x: number, y: number, w: number, h: number}} Box A middle, and half a width and height. */
/** @typedef {{left: number, right: number, top: number, bottom: number}} Sight A part of the stage. */

/** The pixels round a cell that scrolling shows with it. Above it, arrows arch, so there it is twice that. */
const CLEARANCE = 14;
/** How far past a cell's sides its text may reach, and the old value above it, in pixels. */
const REACH = { text: -5, was: 8 };

/** @type {Map<number, HTMLElement>} The cells that are drawn. */
const cells = new Map();
/** The sight that they were drawn for, as text. */
let drawnSight = "";
const layout = new (isGraph ? Graph : game.layout.grid ? Grid : Sequence)();
byId("board").style.setProperty("--cell", `${cellWidth}em`);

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
  return element;
}

/** Scales the board to fill its frame, as far as it stays legible. */
function fitBoard() {
  const { offsetWidth, offsetHeight } = byId("scroller");
  const rem = remSize();
  layout.fit({ width: offsetWidth - 2.4 * rem, height: offsetHeight - 2.4 * rem }, rem);
}

/** @type {() => {left: number, top: number}} What the labels of a grid hide of the frame. */
function covered() {
  const corner = byId("board").querySelector(".corner");
  return { left: corner?.offsetWidth ?? 0, top: corner?.offsetHeight ?? 0 };
}

/** @type {() => Sight} */
function inSight() {
  const frame = byId("scroller");
  const outer = frame.getBoundingClientRect();
  const stage = byId("stage").getBoundingClientRect();
  const left = outer.left - stage.left;
  const top = outer.top - stage.top;
  const hidden = covered();
  return {
    left: left + hidden.left,
    right: left + frame.clientWidth,
    top: top + hidden.top,
    bottom: top + frame.clientHeight,
  };
}

/**
 * Whether a side of the frame may cut the text of a cell, so that -128 would read as 28.
 * @type {(box: Box, sight: Sight, reach?: number) => boolean}
 */
function isCut({ x, w }, { left, right }, reach = REACH.text) {
  const couldFit = 2 * (w + CLEARANCE) <= right - left;
  return couldFit && (x - w - reach < left || x + w + reach > right);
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
    const result = value ? mode.look(mover, value) : "empty";
    const text = value ? sentences([isGraph && SIGNS[result], show(value)]) : "?";
    const isSelected = at === mode.selected;
    const marks = [mode.mark(at), parts.has(at) && "part", startsRepeat(at) && "repeat"];
    const classes = sentences(["cell", result, ...marks]);
    const was = mode.was(at);

    // Most of a table stays as it is from one step to the next.
    const stamp = `${classes} ${text} ${was} ${isSelected}`;
    if (element.stamp === stamp) continue;
    Object.assign(element, { stamp, className: classes, tabIndex: isSelected ? 0 : -1 });

    const meaning = value ? `${show(value)}, ${standing(mover, value)}` : "no value yet";
    element.lastChild.textContent = text;
    element.dataset.was = was;
    element.setAttribute("aria-current", isSelected);
    element.setAttribute("aria-label", `${variables} = ${label}: ${meaning}`);
  }
}

/** @type {(at: number) => void} */
function revealCell(at) {
  const { x, y, w, h } = layout.box(at);
  const stage = byId("stage").getBoundingClientRect();
  const rect = new DOMRect(
    stage.left + x - w - CLEARANCE,
    stage.top + y - h - 2 * CLEARANCE,
    2 * (w + CLEARANCE),
    2 * h + 3 * CLEARANCE,
  );
  reveal(byId("scroller"), rect, covered());
}

/** Scrolls to the selected cell, with as much as fits of where its moves lead. */
function revealSelected() {
  const { selected, chosen } = view.mode;
  const near = successors(selected).slice(0, MOST_CHILDREN).reverse();
  const chosenTargets = nodes[selected].moves[chosen]?.targets.slice(0, MOST_CHILDREN) ?? [];
  [...near, ...chosenTargets, selected].filter((at) => layout.has(at)).forEach(revealCell);
}

/** Draws what is in sight. The cell that the Tab key stops at stays, and the one with the focus. */
function drawBoard() {
  const sight = inSight();
  drawnSight = JSON.stringify(sight);
  const focused = [...cells.keys()].filter((at) => cells.get(at) === document.activeElement);

  layout.draw(sight, [view.mode.selected, ...focused]);
  paintCells();
  for (const [element, box] of [...cells].map(([at, it]) => [it, layout.box(at)])) {
    element.toggleAttribute("data-cut", isCut(box, sight));
    element.toggleAttribute("data-at-edge", isCut(box, sight, REACH.was));
  }
  paintArrows();
}

/** @type {(mustFit: boolean) => void} */
function paintBoard(mustFit) {
  const { selected } = view.mode;
  const hasFocus = byId("board").contains(document.activeElement);
  const isRebuilt = layout.centre(selected);

  if (mustFit || isRebuilt) fitBoard();
  revealSelected();
  drawBoard();
  if (hasFocus) cells.get(selected).focus({ preventScroll: true });
}

// A paint that scrolls has drawn the board already.
byId("scroller").addEventListener("scroll", () => {
  if (view.mode.pane === "board" && JSON.stringify(inSight()) !== drawnSight) drawBoard();
});

// The arrow keys go to the nearest cell that way.
byId("board").addEventListener("keydown", (event) => {
  const steps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  if (!steps[event.key]) return;
  event.preventDefault();

  const [dx, dy] = steps[event.key];
  const from = layout.box(Number(event.target.dataset.node));
  let nearest = null;
  let least = Infinity;
  for (const at of layout.placed) {
    const { x, y } = layout.box(at);
    const ahead = (x - from.x) * dx + (y - from.y) * dy;
    const distance = ahead + 3 * Math.abs((x - from.x) * dy + (y - from.y) * dx);
    if (ahead > 4 && distance < least) {
      nearest = at;
      least = distance;
    }
  }
  if (nearest === null) return;

  revealCell(nearest);
  drawBoard();
  cells.get(nearest).focus({ preventScroll: true });
});
