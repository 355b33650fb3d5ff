// The game's data, and what the other scripts share. Text from the game goes in only as text nodes.

const game = JSON.parse(document.getElementById("data").textContent);
const scores = (pair) => pair.map(BigInt);

// A target is the index of a node, or the label of a position that the page leaves out.
const nodes = game.nodes.map(([label, value, entry, best, equation, moves, mover]) => ({
  label, mover, value: scores(value), entry, best, equation, parents: new Set(),
  moves: moves.map(([rule, name, way, targets, gain, worth, term]) =>
    ({ rule, name, way, targets, gain: scores(gain), worth: scores(worth), term })),
}));
const isNode = (target) => typeof target === "number";
const successors = (at) => [...new Set(nodes[at].moves.flatMap((move) => move.targets).filter(isNode))];
nodes.forEach((_, at) => successors(at).forEach((next) => nodes[next].parents.add(at)));

const { hasGains } = game.goal;
const SIGNS = { win: "▲", draw: "◆", lose: "▼" };

function outcome([mover, opponent]) {
  if (mover > opponent) return "win";
  return mover < opponent ? "lose" : game.goal.tie;
}

// With a common score nobody wins, so a position looks won if its mover is `max`, and else lost.
const isCommon = game.minimises.length > 0;
const minimises = (at) => game.minimises[nodes[at].mover];
const look = (at, value) => (isCommon ? (minimises(at) ? "lose" : "win") : outcome(value));

function verdict(at, value) {
  const name = game.players[nodes[at].mover];
  if (isCommon) return `${name} moves, and wants the score ${minimises(at) ? "low" : "high"}`;
  return `${{ win: "won", draw: "drawn", lose: "lost" }[outcome(value)]} for ${name ?? "the player to move"}`;
}

// The target of a `worst` that the adversary picks, if each is worth `value(target)`.
function worst(move, value) {
  const isWorse = (a, b) => (game.minimises[0] ? value(a)[0] > value(b)[0] : value(a)[0] < value(b)[0]);
  return move.targets.reduce((pick, target) => (isWorse(target, pick) ? target : pick));
}

function show(value) {
  const parts = { mover: value[0], opponent: value[1], outcome: outcome(value) };
  return game.goal.pattern.replace(/\{(\w+)\}/g, (_, name) => parts[name]);
}

// A position's value as the player who moved into it sees it.
const turned = ([mover, opponent]) =>
  game.goal.turn.map(([a, b]) => BigInt(a) * mover + BigInt(b) * opponent);

const labelOf = (target) => (isNode(target) ? nodes[target].label : target);
const variables = game.variables.length === 1 ? game.variables[0] : `(${game.variables.join(", ")})`;
const letter = (rule) => (rule < 26 ? String.fromCharCode(65 + rule) : String(rule + 1));
const ruleClass = (rule) => `rule${rule % 4}`;
const byId = (id) => document.getElementById(id);

function describe(move) {
  const labels = move.targets.map(labelOf).join(", ");
  if (move.way === "end") return "the end";
  return move.way === "next" ? labels : `${move.way}(${labels})`;
}

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false) element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}
const make = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const draw = (tag, attributes, ...children) =>
  fill(document.createElementNS(byId("arrows").namespaceURI, tag), attributes, children);
const badge = (rule) => make("span", { class: `badge ${ruleClass(rule)}` }, letter(rule));

// What is on screen. A mode (see modes.js) decides what each cell shows and what a click does.
const view = { mode: null, selected: game.root, trail: [], pointed: null };

