// What stands round the board: the rules, the parts of a sum, and the selected position's moves.

function buildRules() {
  const line = (attributes, ...children) => make("div", attributes, make("code", {}, ...children));
  const entry = (key, ...children) => line({ class: "entry", "data-key": key }, ...children);
  const block = (title, entries) => (entries.length ? [line({}, title), ...entries] : []);

  const moves = game.rules.map(({ head, target }, at) =>
    entry(`rule${at}`, badge(at), head, make("span", { class: "target" }, target)),
  );
  const gains = game.rules.flatMap(({ gain }, at) =>
    gain ? entry(`rule${at}`, badge(at), gain) : [],
  );
  const ends = game.terminals.map((text, at) => entry(`entry${at}`, text));
  if (game.stuck !== null) ends.push(entry("stuck", `stuck => ${game.stuck}`));
  if (game.forever) ends.push(entry("forever", "forever => draw"));

  const clauses = game.clauses.map((clause) => line({}, clause));
  const leading = game.clauses.filter((clause) => !/^(key|goal):/.test(clause)).length;
  byId("rules").append(
    ...game.inputs.map((input) => line({ class: "faint" }, input)),
    ...clauses.slice(0, leading),
    ...block("moves:", moves),
    ...block("gain:", gains),
    ...block("terminal:", ends),
    ...clauses.slice(leading),
  );
}

/** Lights the rules that made the arrows, or the entry that ended the game. */
function paintRules() {
  const { mode, pointed } = view;
  const keys = new Set();

  if (mode.pane === "board") {
    const { moves, entry } = nodes[mode.selected];
    for (const { rule } of pointed === null ? moves : [moves[pointed]]) keys.add(`rule${rule}`);
    if (!moves.length) keys.add(entry === null ? "stuck" : `entry${entry}`);
  }
  for (const line of byId("rules").children)
    line.classList.toggle("lit", keys.has(line.dataset.key));
}

/** The parts of the position, their values, and the XOR of those. */
function paintSum() {
  const { mode } = view;
  const bar = byId("sum");
  bar.hidden = !hasSums || !mode.parts;
  if (bar.hidden) return bar.replaceChildren();

  const hasFocus = bar.contains(document.activeElement);
  const values = mode.parts.map((at) => (mode.parts.length > 1 ? trueValue(at) : mode.value(at)));
  const chips = mode.parts.map((at, part) => {
    const attributes = {
      class: isOver(at) ? "chip faint" : "chip",
      title: `Part ${part + 1}`,
      "aria-pressed": String(part === mode.part),
      click: andPaint(() => mode.pick(part)),
    };
    const value = values[part] ? show(values[part]) : "?";
    return make(
      "button",
      attributes,
      make("small", {}, `${variables} = ${labelOf(at)}`),
      make("b", {}, value),
    );
  });

  const total = values.every(Boolean) && sumOf(values);
  const row = make("div", {}, ...chips.flatMap((chip, part) => (part ? [" ^ ", chip] : chip)));
  const result =
    total && !mode.parts.every(isOver) ? ` = ${show(total)}, ${RESULTS[outcome(total)]}` : "";
  bar.replaceChildren(row, make("strong", { id: "total" }, result));

  const picked = chips[mode.part];
  if (picked) reveal(row, picked.getBoundingClientRect());
  if (hasFocus) picked?.focus({ preventScroll: true });
}

/** @type {(index: number | null) => void} */
function point(index) {
  if (view.pointed === index) return;
  view.pointed = index;
  paintRules();
  paintArrows();
}

/** @type {(index: number, chosen: number | null) => HTMLElement} */
function moveRow(index, chosen) {
  const { mode } = view;
  const move = nodes[mode.selected].moves[index];
  const tag = mode.tag(index);
  const attributes = {
    class: sentences(["move", index === chosen ? "best" : tag && "tagged"]),
    tabindex: -1,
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
    make("code", {}, `→ ${describeTarget(move)}`),
    make("code", {}, mode.worth(move)),
    make("span", {}, tag),
  );
}

function paintDetails() {
  const { mode } = view;
  const { chosen } = mode;
  const { label, hasMore } = nodes[mode.selected];
  const list = byId("moves");
  const hasFocus = list.contains(document.activeElement);

  byId("position").textContent = `${variables} = ${label}`;
  byId("verdict").textContent = mode.verdict();
  byId("equation").textContent = mode.equation();

  const rows = mode.listed().map((index) => moveRow(index, chosen));
  const rest = hasMore
    ? make("p", { class: "faint" }, "Its other moves do not fit on the page.")
    : "";
  list.replaceChildren(...rows, rest);

  // The list is one stop for the Tab key.
  const stop = list.querySelector(".best") ?? rows[0];
  list.scrollTop = 0;
  if (stop) {
    stop.tabIndex = 0;
    reveal(list, stop.getBoundingClientRect());
  }
  if (hasFocus) (stop ?? cells.get(mode.selected)).focus({ preventScroll: true });
}

/** Shows the state of the tab on screen. */
function paint() {
  const { mode } = view;
  view.pointed = null;
  byId("status").textContent = mode.status();
  paintSum();
  paintRules();
  if (mode.pane !== "board") return;

  paintBoard();
  paintArrows();
  paintDetails();
}

// The arrow keys go through the moves.
byId("moves").addEventListener("keydown", (event) => {
  const rows = [...byId("moves").querySelectorAll(".move")];
  const at = rows.indexOf(event.target);
  const next =
    rows[{ ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: rows.length - 1 }[event.key]];
  if (!next) return;

  event.preventDefault();
  event.target.tabIndex = -1;
  next.tabIndex = 0;
  next.focus();
});
