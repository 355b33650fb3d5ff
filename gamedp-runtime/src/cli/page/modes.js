// The four ways of using the page, and its start.

const button = (text, click) => make("button", { click }, text);

const explore = {
  controls: () => (isPartial ? [button("Back to the start", () => select(game.root))] : []),
  status: () => `Click a position to see what it depends on.${isPartial ? ` Of ${nodes.length} positions, its neighbours are shown.` : ""}`,
  value: (at) => nodes[at].value,
  chosen: (at) => nodes[at].best,
  chosenAs: "best",
  equation: (at) => nodes[at].equation,
  worth: (move) => (move.term === show(move.worth) ? move.term : `${move.term} = ${show(move.worth)}`),
  click: select,
  follow(index) {
    const move = nodes[view.selected].moves[index];
    const isPicked = move.way === "worst" && move.targets.every(isNode);
    const target = isPicked ? worst(move, (to) => this.value(to)) : move.targets.find(isNode);
    if (target !== undefined) this.click(target);
  },
};

// A slider from 0 to `last` with buttons to step and to run. `go` shows a step.
let timer = null;
function stepper(name, last, start, go) {
  const slider = make("input", { type: "range", min: 0, max: last, value: start, "aria-label": name });
  const to = (step) => go(Number((slider.value = Math.max(0, Math.min(last, step)))));
  const stop = () => {
    timer = clearInterval(timer);
    run.textContent = "Run";
  };
  const run = button("Run", () => {
    if (timer) return stop();
    if (Number(slider.value) === last) to(0);
    const [pause, stride] = [Math.max(60, Math.min(800, 20000 / last)), Math.ceil(last / 400)];
    timer = setInterval(() => (Number(slider.value) < last ? to(Number(slider.value) + stride) : stop()), pause);
    run.textContent = "Pause";
  });
  const by = (change) => () => (stop(), to(Number(slider.value) + change));
  slider.addEventListener("input", by(0));
  return { to: (step) => (stop(), to(step)), controls: [button("Back", by(-1)), button("Step", by(1)), run, slider] };
}

const places = new Map(game.order.map((at, place) => [at, place]));
const fillOrder = {
  ...explore,
  controls() {
    this.stepper = stepper("Cells filled", nodes.length - 1, 0, (step) => select(game.order[step]));
    view.selected = game.order[0];
    return this.stepper.controls;
  },
  status() {
    const rule = game.forever ? "The decided positions come first, nearest the end." : "Each one needs only those before it.";
    return `Position ${places.get(view.selected) + 1} of ${nodes.length}. ${rule}`;
  },
  value: (at) => (places.get(at) <= places.get(view.selected) ? nodes[at].value : null),
  click(at) { this.stepper.to(places.get(at)); },
};

const learn = {
  ...explore,
  chosenAs: "policy",
  load(round) {
    Object.assign(this, { round, values: [], policy: [], fresh: new Set(round ? game.rounds[round].map(([at]) => at) : []) });
    byId("stage").className = round ? "learning" : "";
    for (const [at, value, move] of game.rounds.slice(0, round + 1).flat()) [this.values[at], this.policy[at]] = [scores(value), move];
  },
  controls() {
    this.load(0);
    return stepper("Round", game.rounds.length - 1, 0, (round) => (this.load(round), paint())).controls;
  },
  status() {
    const last = game.rounds.length - 1;
    if (this.round === 0) return `Round 0 of ${last}: play always takes the first move. V is what that is worth.`;
    if (this.round === last && game.finished) return `Round ${last} of ${last}: nothing changed, so V is the true value and the policy is best play.`;
    const cut = this.round === last ? " Cut: later rounds are not shown." : "";
    return `Round ${this.round} of ${last}: improving the policy changed the ${this.fresh.size} underlined position${this.fresh.size === 1 ? "" : "s"}.${cut}`;
  },
  value(at) { return this.values[at]; },
  chosen(at) { return this.policy[at]; },
  changed(at) { return this.fresh.has(at); },
  equation(at) { return `V = ${show(this.values[at])} in this round; the true value is ${show(nodes[at].value)}`; },
  worth(move) {
    if (move.way === "end") return `Q = ${show(move.worth)}`;
    const targets = move.way === "worst" ? [worst(move, (to) => this.values[to])] : move.targets;
    const next = targets.reduce((sum, to) => [sum[0] ^ this.values[to][0], this.values[to][1]], [0n, 0n]);
    const [mover, opponent] = move.way === "again" ? next : turned(next);
    return `Q = ${show([move.gain[0] + mover, move.gain[1] + opponent])}`;
  },
};

// The person is player 0. A position is a list of nodes, since a split leaves several.
const play = {
  ...explore,
  chosenAs: "hint",
  begin(mover) {
    Object.assign(this, { history: [], now: { parts: [game.root], mover, scores: [0n, 0n], said: "", over: null } });
    this.person = nodes[game.root].mover ^ mover;
    this.answer();
  },
  controls() {
    this.begin(0);
    const then = (act) => () => (act(), paint());
    return [
      button("New game", then(() => this.begin(0))),
      ...(game.players.length === 1 ? [] : [button("Solver starts", then(() => this.begin(1)))]),
      button("Hint", then(() => this.now.over || ((this.hinted = this.best()), (view.selected = this.hinted[0])))),
      button("Undo", then(() => ((this.now = this.history.pop() ?? this.now), this.answer()))),
    ];
  },
  // The solver's part and move: a best one, or in a lost sum the first.
  best() {
    const { parts } = this.now;
    const total = parts.length > 1 ? parts.reduce((sum, at) => sum ^ nodes[at].value[0], 0n) : 0n;
    for (const at of total ? parts : []) {
      const index = nodes[at].moves.findIndex((move) => move.worth[0] === (nodes[at].value[0] ^ total));
      if (index >= 0) return [at, index];
    }
    const at = parts.find((part) => nodes[part].moves.length);
    return [at, nodes[at].best];
  },
  score(gain) {
    const { mover, scores: totals } = this.now;
    this.now = { ...this.now, scores: [totals[0] + gain[mover], totals[1] + gain[1 - mover]] };
  },
  finish(value) {
    this.score(value);
    if (isCommon) return (this.now.over = `Best play gives ${show(nodes[game.root].value)}.`);
    const flipped = { win: "lose", draw: "draw", lose: "win" };
    const result = hasGains ? outcome(this.now.scores) : this.now.mover ? flipped[outcome(value)] : outcome(value);
    this.now.over = { win: "You win.", draw: "A draw.", lose: "The solver wins." }[result];
  },
  make(at, index) {
    const [move, parts] = [nodes[at].moves[index], [...this.now.parts]];
    if (move.way === "end") return this.finish(move.worth);
    this.score(move.gain);
    if (!move.targets.every(isNode)) return (this.now.over = "That move leaves the part of the game that this page holds.");
    const left = move.way === "worst" ? [worst(move, (to) => nodes[to].value)] : move.targets;
    if (move.way === "worst") this.now.said = `The adversary picked ${labelOf(left[0])}. `;
    parts.splice(parts.indexOf(at), 1, ...left);
    const open = parts.filter((part) => nodes[part].moves.length);
    Object.assign(this.now, { parts: open.length ? open : parts, mover: move.way === "again" || game.players.length === 1 ? this.now.mover : 1 - this.now.mover });
  },
  answer() {
    const [played, open] = [[], () => this.now.parts.find((at) => nodes[at].moves.length)];
    while (!this.now.over && this.now.mover === 1 && open() !== undefined) {
      const [at, index] = this.best();
      played.push(nodes[at].moves[index].name);
      this.make(at, index);
      if (played.length > nodes.length) this.now.over = "The solver can move for ever: a draw.";
    }
    if (played.length) this.now.said = `The solver played ${played.slice(0, 8).join(", then ")}. `;
    if (!this.now.over && open() === undefined) this.finish(this.now.parts.length === 1 ? nodes[this.now.parts[0]].value : [0n, 0n]);
    view.selected = open() ?? this.now.parts[0] ?? view.selected;
    this.hinted = null;
  },
  status() {
    const { parts, scores: totals, said, over } = this.now;
    const sum = parts.length > 1 && !over ? ` The position is ${parts.map(labelOf).join(" + ")}; click a part to move in it.` : "";
    const who = game.players.length ? `You are ${game.players[this.person]}. ` : "";
    const score = isCommon ? `Score ${totals[0] + totals[1]}. ` : hasGains ? `You ${totals[0]}, solver ${totals[1]}. ` : "";
    return `${who}${said}${score}${over ? `Game over. ${over}` : "Your move: pick one, or click where it leads."}${sum}`;
  },
  value(at) { return this.now.over ? nodes[at].value : null; },
  chosen(at) { return this.hinted?.[0] === at ? this.hinted[1] : null; },
  equation(at) { return this.now.over || this.hinted ? nodes[at].equation : "The values are hidden while you play."; },
  worth(move) { return this.hinted ? explore.worth(move) : hasGains ? `gain ${move.gain[1] ? show(move.gain) : move.gain[0]}` : ""; },
  click(at) {
    if (this.now.over || (this.now.parts.includes(at) && at !== view.selected)) return select(at);
    const mayLead = (move) => (move.targets.length === 1 || move.way === "worst") && move.targets.includes(at);
    const index = nodes[view.selected].moves.findIndex(mayLead);
    if (index >= 0) this.follow(index);
  },
  follow(index) {
    if (this.now.over) return explore.follow.call(this, index);
    this.history.push(this.now);
    this.now = { ...this.now, said: "" };
    this.make(view.selected, index);
    this.answer();
    paint();
  },
};

function enter(name) {
  timer = clearInterval(timer);
  Object.assign(view, { mode: { explore, fill: fillOrder, learn, play }[name], selected: game.root });
  for (const tab of byId("modes").children) tab.setAttribute("aria-pressed", tab.dataset.mode === name);
  byId("stage").className = "";
  byId("controls").replaceChildren(...view.mode.controls());
  paint();
}

function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  byId("theme").textContent = dark ? "Light theme" : "Dark theme";
}

const period = game.period?.preperiod < nodes.length ? ` A bar starts each repeat of the period, ${game.period.period} from heap ${game.period.preperiod}.` : "";
const shapes = isCommon
  ? "In a square cell the mover wants the score high, and in a rounded one low."
  : "For the player to move, a square cell is won, a rounded one lost and a dotted one drawn.";
const texts = {
  name: game.name, about: game.about, recurrence: game.recurrence, plan: game.plan,
  notice: game.notice && `Too large to show whole (${game.notice}). Policy iteration needs the whole game.`,
  legend: `${shapes} The solid arrow is the chosen move.${period}`,
};
for (const [id, text] of Object.entries(texts)) byId(id).textContent = text;
document.title = game.name;
byId("notice").hidden = !game.notice;
for (const tab of byId("modes").children) {
  tab.disabled = tab.dataset.mode === "learn" && !game.rounds.length;
  tab.addEventListener("click", () => enter(tab.dataset.mode));
}
byId("theme").addEventListener("click", () => setTheme(document.documentElement.dataset.theme !== "dark"));
setTheme(matchMedia("(prefers-color-scheme: dark)").matches);
buildRules();
enter("explore");
