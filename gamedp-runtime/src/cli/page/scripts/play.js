// The tab Play.

/** @type {(totals: Value) => string} Who wins, if those are the scores of the person and the solver. */
function describeResult(totals) {
  const by = distanceBetween(totals);
  return { win: `you win by ${by}`, draw: "it is a draw", lose: `the solver wins by ${by}` }[
    outcome(totals)
  ];
}

class Play extends SumMode {
  #stored = new Stored("localStorage", `match ${fingerprint}`);
  /** @type {Match} */
  #match;
  /** @type {Choice | null} */
  #hint = null;
  /** @type {number[]} The clicked positions, while they leave more than one move to mean. */
  #clicked = [];
  /** What to say of a click that was no move. */
  #remark = "";

  controls = [
    button("New game", () => this.#show(new Match(PERSON))),
    ...(game.players.length === 1
      ? []
      : [button("Solver starts", () => this.#show(new Match(SOLVER)))]),
    button("Hint", () => this.#giveHint()),
    button("Undo", () => this.#show(this.#match.undone())),
  ];

  constructor() {
    super();
    const { starter, choices } = this.#stored.get() ?? {};
    this.#show(
      new Match(starter === SOLVER ? SOLVER : PERSON, Array.isArray(choices) ? choices : []),
    );
  }

  /** @type {(match: Match) => void} */
  #show(match) {
    this.#match = match;
    this.#hint = null;
    this.#stored.set({ starter: match.starter, choices: match.choices });
    this.parts = match.parts;
    this.pick(
      Math.max(
        0,
        this.parts.findIndex((at) => !isOver(at)),
      ),
    );
  }

  #giveHint() {
    if (this.#match.result) return;
    this.#hint = finishingChoice(this.parts);
    this.pick(this.#hint.part);
  }

  pick(part) {
    super.pick(part);
    this.#clicked = [];
    this.#remark = "";
  }

  /** @returns {string} */
  status() {
    const { name, news, totals, result } = this.#match;
    const score = isCommon
      ? `Score ${totals[0] + totals[1]}.`
      : `You ${totals[0]}, solver ${totals[1]}.`;
    const advice = this.#remark || (this.#hint && this.#describeHint());
    return sentences([
      name && `You are ${name}.`,
      ...(advice ? [] : news),
      hasGains && score,
      result ? `Game over. ${result}` : advice || this.#prompt(),
    ]);
  }

  /** @returns {string} */
  #prompt() {
    return this.parts.length > 1
      ? "Your move: choose a part, then a move or where it leads."
      : "Your move: pick one, or click where it leads.";
  }

  /** @returns {string} */
  #describeHint() {
    const { total } = this;
    const hint = `Hint: ${describeChoice(this.parts, this.#hint)}.`;
    const what = this.parts.length > 1 ? `The sum is ${show(total)}, so it` : "The position";

    if (hasGains) return `${hint} ${this.#describeOutlook()}`;
    if (outcome(total) === "lose")
      return `${what} is lost: no move wins against best play. ${hint}`;
    return `${hint} It ${outcome(total) === "win" ? "wins" : "holds the draw"}.`;
  }

  /** @returns {string} The score so far, the value of the rest, and the result that they add up to. */
  #describeOutlook() {
    const { totals, outlook } = this.#match;
    const rest = this.total;
    const add = (past, more) =>
      `${past} so far + ${operand(String(more))} to come = ${past + more}`;

    if (isCommon) return `With best play, the score is ${add(totals[0] + totals[1], rest[0])}.`;
    const working = hasTotals
      ? `you get ${add(totals[0], rest[0])}, and the solver ${add(totals[1], rest[1])}`
      : `your lead is ${add(totals[0] - totals[1], rest[0])}`;
    return `With best play, ${working}: ${describeResult(outlook)}.`;
  }

  /** A value covers only the rest of the game, so it does not say who wins this one. */
  look(mover, value) {
    return hasOwnScores ? "plain" : super.look(mover, value);
  }

  legend() {
    return hasOwnScores
      ? "A cell's value is that of the rest of the game, without the score so far."
      : super.legend();
  }

  verdict() {
    if (!hasOwnScores || !this.#showsValues || this.part < 0) return super.verdict();
    const { outlook, result } = this.#match;
    const when = result ? "in the end" : "with best play";
    return `${SIGNS[outcome(outlook)]} ${when}, ${describeResult(outlook)}`;
  }

  /** @returns {boolean} */
  get #showsValues() {
    return Boolean(this.#match.result || this.#hint);
  }

  value(at) {
    const isKnown = this.#match.result || (this.#hint && this.parts.includes(at));
    return isKnown ? trueValue(at) : null;
  }

  mark(at) {
    return this.#clicked.includes(at) ? "clicked" : "";
  }

  equation() {
    return this.#showsValues ? super.equation() : () => "";
  }

  listed() {
    return this.#clicked.length ? this.#movesLeaving(this.#clicked) : super.listed();
  }

  get chosen() {
    return this.#hint?.part === this.part ? this.#hint.index : null;
  }

  tags() {
    return new Map(this.chosen === null ? [] : [[this.chosen, "hint"]]);
  }

  worth(move) {
    if (this.#showsValues) return super.worth(move);
    return hasGains ? `gain ${showGain(move.gain)}` : "";
  }

  /**
   * The moves whose targets include `wanted`, each as often as it is named.
   * @type {(wanted: number[]) => number[]}
   */
  #movesLeaving(wanted) {
    const count = (list, at) => list.filter((it) => it === at).length;
    const { moves } = nodes[this.selected];
    const leaves = ({ targets }) => wanted.every((at) => count(targets, at) >= count(wanted, at));
    return [...moves.keys()].filter((index) => leaves(moves[index]));
  }

  /** Plays the move that leads to `at`. If that could mean several, the next click says which. */
  click(at) {
    if (this.#match.result) return this.#lookAt(at);

    const clicked = [[...this.#clicked, at], [at]].find((it) => this.#movesLeaving(it).length);
    if (!clicked && this.parts.includes(at)) return this.pick(this.parts.indexOf(at));

    this.#clicked = clicked ?? [];
    if (!clicked) {
      this.#remark = `No move leads from ${labelOf(this.selected)} to ${labelOf(at)}.`;
      return;
    }

    const indices = this.listed();
    const effect = (index) => {
      const { way, targets, gain, worth } = nodes[this.selected].moves[index];
      return [way, targets.toSorted(), gain, worth].join(" ");
    };
    if (new Set(indices.map(effect)).size === 1) return this.follow(indices[0]);

    const other = hasSums ? ", or click the other position that it leaves" : "";
    this.#remark = `${indices.length} moves leave ${clicked.map(labelOf).join(" and ")}: pick one${other}.`;
  }

  /** @type {(at: number) => void} */
  #lookAt(at) {
    this.part = this.parts.indexOf(at);
    this.selected = at;
  }

  follow(index) {
    if (this.#match.result) return super.follow(index);
    this.#match.play({ part: this.part, index });
    this.#show(this.#match);
  }
}
