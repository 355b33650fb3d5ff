// The tab Policy iteration.

/**
 * @typedef {object} Guess What a round holds of a position.
 * @property {Value} value
 * @property {number | null} move The index of the policy's move.
 * @property {number} distance In a game with cycles, the moves to a win or a loss.
 * @property {number[]} set Under `grundy`, the moves whose mex the value is.
 */

class Learn extends BoardMode {
  /** Where the page leaves rounds out, one more step goes to their end. */
  #last = game.rounds.length - (game.finished ? 1 : 0);
  #stepper = new Stepper("Round", this.#last, (round) => this.#load(round));
  #round = 0;
  /** @type {Guess[]} */
  #guesses = [];
  /** @type {Map<number, Guess>} The positions that this round changed, as they were before it. */
  #before = new Map();
  #changeButtons = [
    button("Previous change", () => this.#stepChange(-1)),
    button("Next change", () => this.#stepChange(1)),
  ];
  controls = [...this.#stepper.controls, make("span", { class: "group" }, ...this.#changeButtons)];

  constructor() {
    super();
    this.#load(0);
  }

  leave() {
    this.#stepper.stop();
  }

  /** @type {(round: number) => void} */
  #load(round) {
    this.#round = round;
    this.#guesses = [];

    for (const changes of game.rounds.slice(0, round + 1)) {
      this.#before = new Map();
      for (const [at, value, move, distance, added] of changes) {
        const set = [...(this.#guesses[at]?.set ?? []), ...added];
        this.#change(at, { value: scores(value), move, distance, set });
      }
    }
    if (round === game.rounds.length) this.#skipToEnd();

    const [first] = this.#before.keys();
    if (!this.#before.has(this.selected)) this.selected = first ?? this.selected;
    for (const each of this.#changeButtons) each.disabled = !this.#before.size;
  }

  /** @type {(at: number, guess: Guess) => void} */
  #change(at, guess) {
    if (this.#guesses[at]) this.#before.set(at, this.#guesses[at]);
    this.#guesses[at] = guess;
  }

  /** The rounds end at the true values and the best moves. */
  #skipToEnd() {
    this.#before = new Map();
    nodes.forEach(({ value, best, moves }, at) => {
      const guess = this.#guesses[at];
      const set = impartial ? [...moves.keys()] : guess.set;
      if (!isSame(guess.value, value) || guess.move !== best || guess.set.length < set.length) {
        this.#change(at, { ...guess, value, move: best, set });
      }
    });
  }

  /** @type {(by: number) => void} */
  #stepChange(by) {
    const changed = [...this.#before.keys()];
    const place = changed.indexOf(this.selected);
    this.#stepper.stop();
    this.selected = changed.at(place < 0 ? Math.min(0, by) : (place + by) % changed.length);
  }

  /** @returns {string} */
  status() {
    const round = this.#round;
    const heading = `Round ${round}${game.finished ? ` of ${this.#last}` : ""}`;
    const count = plural(this.#before.size, "position");
    const end = "V is the true value and the policy is best play.";

    if (round === 0 && impartial)
      return `${heading}: V is the mex of a set of moves, which starts with the first move alone.`;
    if (round === 0)
      return `${heading}: play always takes the first move. V is what that is worth.`;
    if (round < this.#last) return `${heading} changed ${count}. ${this.#describeChange()}`;
    if (game.finished) return `${heading}: nothing changed, so ${end}`;
    return `The rounds from ${round} on, taken together, changed ${count}: now ${end} ${this.#describeChange()}`;
  }

  /** @returns {string} */
  #describeChange() {
    const before = this.#before.get(this.selected);
    if (!before) return "This is not one of them.";

    const now = this.#guesses[this.selected];
    const name = (index) => nodes[this.selected].moves[index].name;
    const change = (what, old, fresh) =>
      old === fresh ? `${what}: still ${old}` : `${what}: ${old} → ${fresh}`;
    const changes = [change("Value", show(before.value), show(now.value))];

    if (now.set.length > before.set.length)
      changes.push(change("Moves in its set", before.set.length, now.set.length));
    changes.push(change("Move", name(before.move), name(now.move)));
    if (isSame(before.value, now.value) && before.distance !== now.distance) {
      changes.push(change("Moves to the end", before.distance, now.distance));
    }

    const place = [...this.#before.keys()].indexOf(this.selected) + 1;
    return `Change ${place} of ${this.#before.size}. ${changes.join(". ")}.`;
  }

  value(at) {
    return this.#guesses[at].value;
  }

  mark(at) {
    if (this.#round === 0) return "";
    return this.#before.has(at) ? "changed" : "settled";
  }

  was(at) {
    const old = this.#before.get(at)?.value;
    return old && !isSame(old, this.value(at)) ? show(old) : "";
  }

  /** @type {(move: Move) => string} */
  #q(move) {
    return show(worthOf(move, (at) => this.value(at)));
  }

  verdict() {
    return `${super.verdict()}${isCommon ? "" : ", so far"}`;
  }

  equation() {
    const { value, set } = this.#guesses[this.selected];
    const { moves } = nodes[this.selected];
    const terms = impartial && set.map((index) => this.#q(moves[index])).join(", ");
    const mex = terms ? `mex(${terms}) = ` : "";
    return `V = ${mex}${show(value)} in this round; the true value is ${show(trueValue(this.selected))}`;
  }

  get chosen() {
    return this.#guesses[this.selected].move;
  }

  tag(index) {
    if (impartial) return this.#guesses[this.selected].set.includes(index) ? "in the set" : "";
    if (index === this.chosen) return "policy";
    return index === this.#before.get(this.selected)?.move ? "before" : "";
  }

  worth(move) {
    return `Q = ${this.#q(move)}`;
  }
}
