// The rules, and the selected position's moves.

const MOST_ROWS = 200;

function buildRules() {
  const line = (attributes, ...children) => make("div", attributes, make("code", {}, ...children));
  const entry = (key, ...children) => line({ class: "entry", "data-key": key }, ...children);
  const after = game.clauses.filter((clause) => !/^(key|goal):/.test(clause)).length;
  const ends = [...game.terminals.map((text, at) => entry(`entry${at}`, text))];
  if (game.stuck !== null) ends.push(entry("stuck", `stuck => ${game.stuck}`));
  if (game.forever) ends.push(entry("forever", "forever => draw"));
  const block = (title, entries) => (entries.length ? [line({}, title), ...entries] : []);
  byId("rules").append(
    ...game.inputs.map((input) => line({ class: "faint" }, input)),
    ...game.clauses.slice(0, after).map((clause) => line({}, clause)),
    ...block("moves:", game.rules.map((rule, at) => entry(`rule${at}`, badge(at), rule.head, make("span", { class: "target" }, rule.target)))),
    ...block("gain:", game.rules.flatMap((rule, at) => (rule.gain ? [entry(`rule${at}`, badge(at), rule.gain)] : []))),
    ...block("terminal:", ends),
    ...game.clauses.slice(after).map((clause) => line({}, clause)));
}

// Lights the rules that made the arrows, or the entry that ended the game.
function paintRules() {
  const { moves, entry } = nodes[view.selected];
  const keys = (view.pointed === null ? moves : [moves[view.pointed]]).map((move) => `rule${move.rule}`);
  if (!moves.length) keys.push(entry === null ? "stuck" : `entry${entry}`);
  for (const line of byId("rules").children) line.classList.toggle("lit", keys.includes(line.dataset.key));
}

function point(index) {
  view.pointed = index;
  paintRules();
  paintArrows();
}

function paintDetails() {
  const { selected, mode } = view;
  const { label, moves } = nodes[selected];
  const [value, chosen, focused] = [mode.value(selected), mode.chosen(selected), byId("details").contains(document.activeElement)];
  const row = (move, index) => {
    const [enter, leave] = [() => point(index), () => point(null)];
    const events = { click: () => mode.follow(index), mouseenter: enter, focus: enter, mouseleave: leave, blur: leave };
    return make("button", { class: index === chosen ? "move best" : "move", ...events },
      make("span", {}, badge(move.rule), move.name),
      make("code", {}, `→ ${describe(move)}`),
      make("code", {}, mode.worth(move)),
      make("span", {}, index === chosen ? mode.chosenAs : ""));
  };
  const remark = value ? ` ${SIGNS[look(selected, value)]} ${verdict(selected, value)}` : "";
  const rows = moves.map((move, index) => (index < MOST_ROWS || index === chosen) && row(move, index)).filter(Boolean);
  byId("details").replaceChildren(
    make("p", {}, make("code", { id: "position" }, `${variables} = ${label}`), make("span", { class: "faint" }, remark)),
    make("code", { id: "equation" }, mode.equation(selected)),
    ...rows,
    moves.length > rows.length ? make("p", { class: "faint" }, `cut: ${moves.length - rows.length} more moves`) : "");
  if (focused) (rows[0] ?? cells.get(selected)).focus({ preventScroll: true });
}

function paint() {
  view.pointed = null;
  byId("status").textContent = view.mode.status();
  paintBoard();
  paintRules();
  paintDetails();
}

function select(at) {
  view.trail = [...view.trail.slice(-50), view.selected];
  view.selected = at;
  paint();
}

