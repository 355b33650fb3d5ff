// The rounds of policy iteration. The data has only what each changes.

/**
 * @typedef {object} Guess What a round holds of a position.
 * @property {Value} value
 * @property {number | null} move The index of the policy's move.
 * @property {number} distance In a game with cycles, the moves to a win or a loss.
 */

/** @type {() => Value[]} The value with the most digits in any round, if there are rounds. */
function widestGuess() {
  let widest = ["", ""];
  for (const changes of game.rounds) {
    for (const [, value] of changes) {
      if (value[0].length + value[1].length > widest[0].length + widest[1].length) widest = value;
    }
  }
  return game.rounds.length ? [scores(widest)] : [];
}

class Rounds {
  /** @type {{round: number, change: any[]}[][]} The changes to each position. */
  #histories = nodes.map(() => []);
  /** @type {number[][]} The positions that each round changes. Round 0 changes none. */
  changed = [];
  /** Whether a faster win and a slower loss count as better. */
  isTimed = false;

  constructor() {
    game.rounds.forEach((changes) => this.#add(changes));
    if (!game.finished) this.#add(this.#changesLeftOut());
    this.last = this.changed.length - 1;
  }

  /** @param {any[][]} changes */
  #add(changes) {
    const round = this.changed.length;
    this.changed.push(round ? changes.map(([at]) => at) : []);
    for (const change of changes) {
      const [at, , , distance] = change;
      this.#histories[at].push({ round, change });
      this.isTimed ||= distance > 0;
    }
  }

  /** @returns {any[][]} The rounds that the page leaves out end at the true values and the best moves. */
  #changesLeftOut() {
    return nodes.flatMap((node, at) => {
      const { value, best } = node;
      const guess = this.guess(at, Infinity);
      const set = new Set(this.set(at, Infinity));
      const added = impartial ? [...node.moves.keys()].filter((index) => !set.has(index)) : [];
      const isChanged = !isSame(guess.value, value) || guess.move !== best || added.length > 0;
      return isChanged ? [[at, value, best, guess.distance, added]] : [];
    });
  }

  /** @type {(round: number) => boolean} Whether it stands for all the rounds that are left out. */
  isSkip(round) {
    return !game.finished && round === this.last;
  }

  /** @type {(at: number, round: number) => Guess} */
  guess(at, round) {
    const [, value, move, distance] = this.#histories[at].findLast(
      (it) => it.round <= round,
    ).change;
    return { value: scores(value), move, distance };
  }

  /** @type {(at: number, round: number) => number[]} Under `grundy`, the moves whose mex the value is. */
  set(at, round) {
    const past = this.#histories[at].filter((it) => it.round <= round);
    return past.flatMap(({ change: [, , , , added] }) => added);
  }

  /**
   * What a move yields by the values of a round, and where that counts, in how many moves.
   * @type {(move: Move, round: number) => Working & {distance: number}}
   */
  working(move, round) {
    const { term, worth } = workingOf(move, (at) => this.guess(at, round).value);
    const isTimed = this.isTimed && !this.isSkip(round) && worth[0] !== 0n;
    const after = move.targets.length ? this.guess(move.targets[0], round).distance : 0;
    return { term, worth, distance: isTimed ? after + 1 : 0 };
  }
}
