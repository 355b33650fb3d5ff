// The list of the selected position's moves. It is in blocks, which get their rows as they come into sight.

/** The rows of a block: more than a frame shows. */
const BLOCK = 20;
/** About the height of a row, in rems. */
const ROW_HEIGHT = 2.4;

/** @type {{element: HTMLElement, indices: number[]}[]} */
let blocks = [];

/** @type {(index: number | null) => void} */
function point(index) {
  if (view.pointed === index) return;
  view.pointed = index;
  paintRules();
  paintArrows();
}

/** @type {(index: number, isChosen: boolean, tag?: string) => HTMLElement} */
function moveRow(index, isChosen, tag = "") {
  const { mode } = view;
  const move = nodes[mode.selected].moves[index];
  const attributes = {
    class: sentences(["move", isChosen ? "best" : tag && "tagged"]),
    tabindex: -1,
    "data-move": index,
    click: once(() => mode.follow(index)),
    pointermove: (event) => event.pointerType === "mouse" && point(index),
    pointerleave: () => point(null),
    focus: (event) => event.target.matches(":focus-visible") && point(index),
    blur: () => point(null),
  };

  return make(
    "button",
    attributes,
    make("span", {}, badge(move.rule), move.name),
    make("code", {}, ...wrappable(`→\u{a0}${describeTarget(move)}`)),
    make("code", {}, mode.worth(move)),
    make("span", {}, tag),
  );
}

/** @type {(block: {element: HTMLElement, indices: number[]}) => void} */
function fillBlock({ element, indices }) {
  if (element.firstChild) return;
  const { chosen } = view.mode;
  const tags = view.mode.tags();
  element.append(...indices.map((index) => moveRow(index, index === chosen, tags.get(index))));
  element.style.height = "";

  // The rows share the widths of their columns, in characters.
  const width = (at) => longest([...element.children].map((it) => it.children[at].textContent));
  const widths = { name: width(0), target: width(1), worth: width(2), tag: Math.min(width(3), 6) };
  for (const [name, it] of Object.entries(widths)) element.style.setProperty(`--${name}`, it);
}

function fillBlocksInSight() {
  if (view.mode.pane !== "board") return;
  const frame = byId("moves").getBoundingClientRect();
  for (const block of blocks) {
    const { top, bottom } = block.element.getBoundingClientRect();
    if (top > frame.bottom + frame.height) return;
    if (bottom > frame.top - frame.height) fillBlock(block);
  }
}

/** @type {(place: number) => HTMLElement | undefined} The row at that place in the list. */
function rowAt(place) {
  const block = blocks[Math.floor(place / BLOCK)];
  if (block) fillBlock(block);
  return block?.element.children[place % BLOCK];
}

/** @type {() => HTMLElement | undefined} Gives the row that the Tab key stops at. */
function paintMoves() {
  const { mode } = view;
  const list = byId("moves");
  const listed = mode.listed();

  blocks = range(0, Math.ceil(listed.length / BLOCK)).map((at) => {
    const indices = listed.slice(at * BLOCK, (at + 1) * BLOCK);
    const element = make("div", {});
    element.style.height = `${indices.length * ROW_HEIGHT}rem`;
    return { element, indices };
  });
  const rest = nodes[mode.selected].hasMore
    ? make("p", { class: "faint" }, "Its other moves do not fit on the page.")
    : "";
  list.replaceChildren(...blocks.map(({ element }) => element), rest);
  list.scrollTop = 0;

  const stop = rowAt(Math.max(0, listed.indexOf(mode.chosen)));
  if (!stop) return undefined;
  stop.tabIndex = 0;
  reveal(list, stop.getBoundingClientRect());
  fillBlocksInSight();
  // The rows above it may be taller than their blocks were.
  reveal(list, stop.getBoundingClientRect());
  return stop;
}

byId("moves").addEventListener("scroll", fillBlocksInSight);

// The arrow keys go through the moves.
byId("moves").addEventListener("keydown", (event) => {
  const listed = view.mode.listed();
  const at = listed.indexOf(Number(event.target.dataset.move));
  const places = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: listed.length - 1 };
  const next = rowAt(places[event.key]);
  if (!next) return;

  event.preventDefault();
  event.target.tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
});
