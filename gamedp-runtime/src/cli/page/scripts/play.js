// The tab Play.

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

    if (isCommon) return `${hint} From here on, best play adds ${show(total)} to the score.`;
    if (hasGains) return `${hint} From here on, best play is worth ${show(total)} to you.`;
    if (outcome(total) === "lose")
      return `${what} is lost: no move wins against best play. ${hint}`;
    return `${hint} It ${outcome(total) === "win" ? "wins" : "holds the draw"}.`;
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
    return this.#showsValues ? super.equation() : "";
  }

  listed() {
    return this.#clicked.length ? this.#movesLeaving(this.#clicked) : super.listed();
  }

  get chosen() {
    return this.#hint?.part === this.part ? this.#hint.index : null;
  }

  tag(index) {
    return index === this.chosen ? "hint" : "";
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
