// The tab Plot: the values of one heap with their pattern, or the lost positions of two.

/**
 * @typedef {object} Side The heaps that share the values of the other variables, such as the turn.
 * @property {string} name Those values, but for the player to move.
 * @property {number} mover
 * @property {(Value | null)[]} values One for each heap of the plot.
 */

/** The least height of a chart, and the width of a cell in a row of winners, in pixels. */
const LOWEST_CHART = 280;
const WINNER_WIDTH = 50;
/** Narrower repeats of a pattern would blur together, so only the first is shaded. */
const NARROWEST_BAND = 6;

/** @type {(share: number) => {width: number, height: number}} */
function chartSize(share) {
  const { clientWidth, clientHeight } = byId("plot");
  return { width: clientWidth, height: Math.max(LOWEST_CHART, share * clientHeight - 8) };
}

class LostPlot extends Mode {
  pane = "plot";

  status() {
    const { points, low, high, isFull } = game.plot.lost;
    const range = `from (${low.join(", ")}) to (${high.join(", ")})`;
    const among = isFull ? range : `of the ${nodes.length} on this page`;
    return `The ${plural(points.length, "position")} ${among} that the player to move loses.`;
  }

  fit() {
    const { points, low, high } = game.plot.lost;
    const axes = game.variables.map((name, at) => ({ name, low: low[at], high: high[at] }));
    const chart = new Chart(chartSize(1), ...axes);
    for (const [a, b] of points) chart.dot(a, b, "lose", `${variables} = (${a}, ${b})`);
    byId("plot").replaceChildren(chart.element);
  }
}

class HeapPlot extends Mode {
  pane = "plot";
  #plot = game.plot.heaps;
  /** @type {Side[]} */
  #sides = this.#plot.sides.map((side) => ({
    ...side,
    values: side.values.map((it) => it && scores(it)),
  }));
  #heaps = this.#sides[0].values.map((_, at) => this.#plot.first + at);
  #hasTurn = this.#plot.players.length === 2;
  #hasChart = hasGains || impartial;
  #hasWinners = !isCommon && (this.#hasTurn || !this.#hasChart);

  status() {
    const { pattern, isProven, examined } = this.#plot;
    const heaps = `The heaps from ${this.#heaps[0]} to ${this.#heaps.at(-1)}.`;
    if (!pattern) return examined === null ? heaps : `${heaps} No pattern was found.`;
    if (isProven) return `${heaps} Proven for every heap: ${pattern.text}.`;
    return `${heaps} A guess, not proven: ${pattern.text}. It fits the heaps up to ${examined}.`;
  }

  fit() {
    const parts = [];
    if (this.#hasChart) parts.push(...this.#chart());
    if (this.#hasWinners) parts.push(...this.#winners());
    byId("plot").replaceChildren(...parts);
  }

  /** @type {(heap: number) => boolean} */
  #startsRepeat(heap) {
    const { period, preperiod } = this.#plot.pattern ?? {};
    return heap >= preperiod && (heap - preperiod) % period === 0;
  }

  /** @type {(side: Side) => string} */
  #sideName({ name, mover }) {
    return [name, this.#hasTurn && `${game.plot.heaps.players[mover]} moves`]
      .filter(Boolean)
      .join(", ");
  }

  /** @returns {Element[]} The values against the heap, and a key. */
  #chart() {
    const { variable, measure } = this.#plot;
    const numbers = this.#sides.flatMap(({ values }) =>
      values.filter(Boolean).map(([it]) => Number(it)),
    );
    const chart = new Chart(
      chartSize(this.#hasWinners ? 0.55 : 0.92),
      { name: variable, low: this.#heaps[0], high: this.#heaps.at(-1) },
      { name: measure, low: Math.min(0, ...numbers), high: Math.max(1, ...numbers) },
    );
    this.#markPattern(chart);

    const marksLosses = this.#sides.length === 1 && !isCommon;
    this.#sides.forEach((side, index) => {
      side.values.forEach((value, at) => {
        if (!value) return;
        const title = sentences([
          `${variable} = ${this.#heaps[at]}:`,
          show(value),
          this.#sideName(side),
        ]);
        const classes = marksLosses && outcome(value) === "lose" ? "lose" : ruleClass(index);
        chart.dot(this.#heaps[at], Number(value[0]), classes, title);
      });
    });

    const key = (classes, text) => make("span", { class: `key ${classes}` }, text);
    const names = this.#sides.map((side) => this.#sideName(side));
    const keys = names.flatMap((name, at) => (name ? key(ruleClass(at), name) : []));
    if (marksLosses) keys.push(key("lose", "lost for the player to move"));
    return [chart.element, make("p", {}, ...keys)];
  }

  /** @type {(chart: Chart) => void} Shades every other repeat. */
  #markPattern(chart) {
    const { pattern, isProven } = this.#plot;
    const starts = this.#heaps.filter((heap) => this.#startsRepeat(heap));
    if (!starts.length) return;

    const isWide = chart.x(pattern.period) - chart.x(0) >= NARROWEST_BAND;
    for (const start of starts.filter((_, at) => (isWide ? at % 2 === 0 : at === 0))) {
      const last = Math.min(start + pattern.period - 1, this.#heaps.at(-1));
      chart.shade(start, last, isProven ? "repeat" : "repeat guessed");
    }
    chart.flag(starts[0], `${isProven ? "proven" : "guessed"} period ${pattern.period}`);
  }

  /** @returns {Element[]} One row of who wins from each heap, for each value of the other variables. */
  #winners() {
    const names = [...new Set(this.#sides.map(({ name }) => name))];
    const room = Math.floor(byId("plot").clientWidth / WINNER_WIDTH);
    const period = this.#plot.pattern?.period;
    const columns = period <= room ? room - (room % period) : room;

    const rows = names.flatMap((name) => {
      const sides = this.#sides.filter((side) => side.name === name);
      const row = make(
        "div",
        { class: "winners" },
        ...this.#heaps.flatMap((_, at) => this.#winner(sides, at)),
      );
      row.style.setProperty("--columns", columns);
      return name ? [make("p", {}, make("code", {}, name)), row] : [row];
    });

    const key = sentences([
      this.#hasTurn
        ? "Who wins from each heap: a named player whoever starts, or else the first or the second to move."
        : "How each heap ends for the player to move.",
      period && "A bar starts each repeat.",
    ]);
    return [make("p", { class: "faint" }, key), ...rows];
  }

  /** @type {(sides: Side[], at: number) => HTMLElement[]} */
  #winner(sides, at) {
    const results = sides.flatMap(({ mover, values }) =>
      values[at] ? { mover, result: outcome(values[at]) } : [],
    );
    const heap = this.#heaps[at];
    const [text, looks] = this.#hasTurn
      ? classify(results)
      : Array(2).fill(results[0]?.result ?? "");
    const classes = sentences(["cell", looks || "empty", this.#startsRepeat(heap) && "repeat"]);
    return [make("div", { class: classes }, make("small", {}, String(heap)), make("b", {}, text))];
  }
}

/**
 * Who wins a heap, from how it ends for each player who may start; and a class for that.
 * @type {(results: {mover: number, result: Outcome}[]) => [string, string]}
 */
function classify(results) {
  const winner = ({ mover, result }) => ({ win: mover, lose: 1 - mover })[result];
  const winners = results.map(winner);
  const name = (player) => game.plot.heaps.players[player] ?? "draw";
  const all = (wanted) => results.length === 2 && results.every(({ result }) => result === wanted);

  if (all("win")) return ["1st", "win"];
  if (all("lose")) return ["2nd", "lose"];
  if (results.length === 2 && winners[0] === winners[1]) {
    return [name(winners[0]), winners[0] === undefined ? "draw" : `named ${ruleClass(winners[0])}`];
  }
  return [
    results.map(({ mover, result }) => `${name(mover)} ${RESULTS[result]}`).join(", "),
    "draw",
  ];
}
