// What stands round the board: the rules, and the selected position with its equation.

function buildRules() {
  const line = (attributes, ...children) => make("div", attributes, make("code", {}, ...children));
  const pick = (key) => pickers(() => view.mode.pane === "code" && view.mode.pick(key, true));
  const entry = (key, ...children) =>
    line({ class: "entry", "data-key": key, ...pick(key) }, ...children);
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
    ...game.inputs.map((input) => line({ class: "faint" }, ...wrappable(trimmed(input)))),
    ...clauses.slice(0, leading),
    ...block("moves:", moves),
    ...block("gain:", gains),
    ...block("terminal:", ends),
    ...clauses.slice(leading),
  );
}

/** Lights the rules that made the arrows, the entry that ended the game, or the rule that is picked. */
function paintRules() {
  const { mode, pointed } = view;
  const keys = new Set();

  if (mode.pane === "board") {
    const { moves, entry } = nodes[mode.selected];
    for (const { rule } of pointed === null ? moves : [moves[pointed]]) keys.add(`rule${rule}`);
    if (!moves.length) keys.add(entry === null ? "stuck" : `entry${entry}`);
  }
  const canPick = mode.pane === "code";
  if (canPick) keys.add(mode.picked);
  for (const line of byId("rules").querySelectorAll(".entry")) {
    line.classList.toggle("lit", keys.has(line.dataset.key));
    for (const [name, value] of Object.entries({ tabindex: 0, role: "button" })) {
      if (canPick) line.setAttribute(name, value);
      else line.removeAttribute(name);
    }
  }
}

/** Writes the equation in the fullest form that its box holds. If it holds none, the box grows. */
function paintEquation() {
  const box = byId("equation");
  const write = view.mode.equation();
  box.className = "";
  for (const most of EQUATION_SIZES) {
    box.textContent = write(most);
    if (box.scrollHeight <= box.clientHeight + 1) return;
  }
  box.className = "whole";
}

function paintDetails() {
  const { mode } = view;
  byId("position").replaceChildren(...wrappable(`${variables} = ${labelOf(mode.selected)}`));
  byId("verdict").textContent = mode.verdict();
  paintEquation();
}

/**
 * Shows the state of the tab on screen.
 * @param {boolean} mustFit Whether the tab or the window is new.
 */
function paint(mustFit = false) {
  const { mode } = view;
  view.pointed = null;
  byId("status").textContent = mode.status();
  paintSum();
  paintRules();
  if (mode.pane !== "board") return mustFit && mode.fit();

  // The board has the room that the rest leaves.
  const hasFocus = byId("moves").contains(document.activeElement);
  paintDetails();
  const stop = paintMoves();
  paintBoard(mustFit);
  if (hasFocus) (stop ?? cells.get(mode.selected)).focus({ preventScroll: true });
}
