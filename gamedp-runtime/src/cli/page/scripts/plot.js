// The tab Plot: the values of one heap with their pattern, or the lost positions of two.

/**
 * @typedef {object} Side The heaps that share the values of the other variables, such as the turn.
 * @property {string} name Those values, but for the player to move.
 * @property {number} mover
 * @property {(Value | null)[]} values One for each heap of the plot.
 */

/** The least height of a chart, and the least width of a cell in a row of winners, in pixels. */
const LOWEST_CHART = 200;
const WINNER_WIDTH = 50;
/** Narrower repeats of a pattern would blur together, so they are shaded as one. */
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
    // In a square, a line of lost positions has its true slope.
    const side = Math.min(...Object.values(chartSize(1)));
    const chart = new Chart({ width: side, height: side }, ...axes);
    const dot = ([a, b]) => ({ across: a, up: b, title: `${variables} = (${a}, ${b})` });
    chart.dots(points.map(dot), "lose");
    byId("plot").replaceChildren(chart.element);
  }
}

class HeapPlot extends Mode {
  pane = "plot";
  #stretches = game.plot.heaps.stretches.map((it) => new Stretch(it));

  status() {
    const { pattern, isProven, examined, unproven } = game.plot.heaps;
    const spans = this.#stretches.map(({ heaps }) => `from ${heaps[0]} to ${heaps.at(-1)}`);
    const heaps = `The heaps ${spans.join(", and ")}.`;
    if (isProven) return `${heaps} Proven for every heap: ${pattern.text}.`;
    if (pattern)
      return `${heaps} A guess, not proven: ${pattern.text}. It fits the heaps up to ${examined}.`;

    return sentences([
      heaps,
      examined !== null && `No pattern was found in the heaps up to ${examined}.`,
      unproven && `${unproven[0].toUpperCase()}${unproven.slice(1)}.`,
    ]);
  }

  fit() {
    const { length } = this.#stretches;
    const parts = this.#stretches.flatMap((it, at) => it.draw(1 / length, at === 0));
    byId("plot").replaceChildren(...parts);
  }
}

/** Heaps in a row, as a chart, a row of winners, or both. */
class Stretch {
  #plot = game.plot.heaps;
  #hasTurn = this.#plot.players.length === 2;
  #hasChart = hasGains || impartial;
  #hasWinners = !isCommon && (this.#hasTurn || !this.#hasChart);
  /** @type {Side[]} */
  #sides;

  /** @param {{first: number, sides: object[]}} data */
  constructor({ first, sides }) {
    const read = (side) => ({ ...side, values: side.values.map((it) => it && scores(it)) });
    this.#sides = sides.map(read);
    this.heaps = sides[0].values.map((_, at) => first + at);
  }

  /** @type {(share: number, hasKey: boolean) => Element[]} It takes that share of the height. */
  draw(share, hasKey) {
    return [
      ...(this.#hasChart ? this.#chart(share, hasKey) : []),
      ...(this.#hasWinners ? this.#winners(hasKey) : []),
    ];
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

  /** @type {(share: number, hasKey: boolean) => Element[]} The values against the heap. */
  #chart(share, hasKey) {
    const { variable, measure } = this.#plot;
    const numbers = this.#sides.flatMap(({ values }) =>
      values.filter(Boolean).map(([it]) => Number(it)),
    );
    const starts = this.heaps.filter((heap) => this.#startsRepeat(heap));
    const chart = new Chart(
      chartSize(share * (this.#hasWinners ? 0.5 : 0.85)),
      { name: variable, low: this.heaps[0], high: this.heaps.at(-1) },
      { name: measure, low: Math.min(0, ...numbers), high: Math.max(1, ...numbers) },
      starts[0],
    );

    const marksLosses = this.#sides.length === 1 && !isCommon;
    this.#sides.forEach((side, index) => {
      side.values.forEach((value, at) => {
        if (!value) return;
        const heap = this.heaps[at];
        const title = sentences([`${variable} = ${heap}:`, show(value), this.#sideName(side)]);
        const classes = marksLosses && outcome(value) === "lose" ? "lose" : ruleClass(index);
        chart.dots([{ across: heap, up: Number(value[0]), title }], classes);
      });
    });

    const key = (classes, text) => make("span", { class: `key ${classes}` }, text);
    const names = this.#sides.map((side) => this.#sideName(side));
    const keys = names.flatMap((name, at) => (name ? key(ruleClass(at), name) : []));
    if (marksLosses) keys.push(key("lose", "lost for the player to move"));
    return [
      ...(starts.length ? [this.#markPattern(chart, starts)] : []),
      chart.element,
      ...(hasKey ? [make("p", {}, ...keys)] : []),
    ];
  }

  /**
   * Shades every other repeat, and gives a label that lies over the heaps that repeat.
   * @type {(chart: Chart, starts: number[]) => Element}
   */
  #markPattern(chart, starts) {
    const { pattern, isProven } = this.#plot;
    const last = this.heaps.at(-1);
    const isWide = pattern.period > 1 && chart.x(pattern.period) - chart.x(0) >= NARROWEST_BAND;
    const bands = isWide
      ? starts.filter((_, at) => at % 2 === 0).map((it) => [it, it + pattern.period - 1])
      : [[starts[0], last]];
    for (const [from, to] of bands)
      chart.shade(from, Math.min(to, last), isProven ? "repeat" : "repeat guessed");

    const label = make("p", { class: "flag" }, describePattern(starts[0]));
    label.style.marginLeft = `${chartZoom() * chart.x(starts[0] - 0.5)}px`;
    return label;
  }

  /**
   * One row of who wins from each heap, for each value of the other variables.
   * @type {(hasKey: boolean) => Element[]}
   */
  #winners(hasKey) {
    const names = [...new Set(this.#sides.map(({ name }) => name))];
    const width = Math.max(WINNER_WIDTH, tickWidth(this.heaps.at(-1)) + 2 * DIGIT_WIDTH);
    const room = Math.floor(byId("plot").clientWidth / (chartZoom() * width));
    const period = this.#plot.pattern?.period;
    const columns = period <= room ? room - (room % period) : room;

    const rows = names.flatMap((name) => {
      const sides = this.#sides.filter((side) => side.name === name);
      const row = make(
        "div",
        { class: "winners" },
        ...this.heaps.flatMap((_, at) => this.#winner(sides, at)),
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
    return hasKey ? [make("p", { class: "faint" }, key), ...rows] : rows;
  }

  /** @type {(sides: Side[], at: number) => HTMLElement[]} */
  #winner(sides, at) {
    const results = sides.flatMap(({ mover, values }) =>
      values[at] ? { mover, result: outcome(values[at]) } : [],
    );
    const heap = this.heaps[at];
    const [text, looks] = this.#hasTurn
      ? classify(results)
      : Array(2).fill(results[0]?.result ?? "");
    const classes = sentences(["cell", looks || "empty", this.#startsRepeat(heap) && "repeat"]);
    return [make("div", { class: classes }, make("small", {}, String(heap)), make("b", {}, text))];
  }
}

/**
 * The label of the repeats from the heap `start` on. Values that rise have no period.
 * @type {(start: number) => string}
 */
function describePattern(start) {
  const { pattern, isProven } = game.plot.heaps;
  const { period, preperiod, step } = pattern;
  const status = isProven ? "proven" : "guessed";
  if (step === "0") {
    const again = start > preperiod ? `: as from heap ${preperiod}` : "";
    return `${status} period ${period}${again}`;
  }

  const change = step.startsWith("-") ? `falls by ${step.slice(1)}` : `rises by ${step}`;
  return `${status}: ${change} ${period === 1 ? "with each heap" : `every ${period} heaps`}`;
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
