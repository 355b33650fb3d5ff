// A game between the person and the solver. It is its list of moves, so it can be undone and stored.

const PERSON = 0;
const SOLVER = 1;
/** A drawn position that comes up this often ends the game, as in chess. */
const REPETITIONS = 3;
/** The most moves in a row that a sentence names. */
const MOST_NAMED = 4;

class Match {
  /** @type {number[]} The position: a node, or after a split several. */
  parts = game.starts;
  /** @type {bigint[]} What the person and the solver have scored. */
  totals = [0n, 0n];
  /** @type {Choice[]} The person's moves. */
  choices = [];
  /** @type {string[]} What has happened since the person's last move. */
  news = [];
  /** @type {string | null} How the game has ended. */
  result = null;
  /** @type {Map<string, number>} How often each position has come up with each side to move. */
  #visits = new Map();

  /**
   * Plays `choices` as far as they are moves.
   * @param {number} starter
   * @param {Choice[]} choices
   */
  constructor(starter, choices = []) {
    this.starter = starter;
    this.side = starter;
    this.#answer();

    for (const choice of choices) {
      if (this.result || !nodes[this.parts[choice?.part]]?.moves[choice.index]) break;
      this.play(choice);
    }
  }

  /** @returns {string | undefined} The person's name in `players`. */
  get name() {
    return game.players[nodes[game.starts[0]].mover ^ this.starter];
  }

  /** @returns {Value} The totals so far, with the value of the rest of the game. */
  get outlook() {
    // Until the game is over it is the person's turn, so the value is from their side.
    const rest = this.result ? [0n, 0n] : sumOf(this.parts.map(trueValue));
    return [this.totals[PERSON] + rest[0], this.totals[SOLVER] + rest[1]];
  }

  /** @returns {Match} The game before the person's last move. */
  undone() {
    return new Match(this.starter, this.choices.slice(0, -1));
  }

  /** @param {Choice} choice The person's move, which the solver answers. */
  play(choice) {
    this.choices.push(choice);
    this.news = [];
    this.#move(choice);
    this.#answer();
  }

  /** Lets the solver move until it is the person's turn or the game is over. */
  #answer() {
    const played = [];
    let visits = 0;
    while (!this.result) {
      visits = this.#visit();
      const choice = finishingChoice(this.parts);
      if (!choice) this.#endAtPosition();
      if (this.result || this.side === PERSON) break;

      played.push(describeChoice(this.parts, choice));
      this.#move(choice);
    }

    if (played.length) {
      const rest = played.length - MOST_NAMED;
      const named = played.slice(0, MOST_NAMED).join(", then ");
      this.news.push(`The solver played ${named}${rest > 0 ? `, and ${rest} more` : ""}.`);
    }
    if (visits > 1 && !this.result) {
      this.news.push("This position has come up before: play that repeats for ever is a draw.");
    }
  }

  /** @returns {number} How often the position has now come up. */
  #visit() {
    const key = `${this.parts} ${this.side}`;
    const visits = (this.#visits.get(key) ?? 0) + 1;
    this.#visits.set(key, visits);

    if (visits >= REPETITIONS && outcome(sumOf(this.parts.map(trueValue))) === "draw") {
      this.result = `A draw by repetition: this position has come up ${visits} times, and neither player can force a win.`;
    }
    return visits;
  }

  /** @param {Choice} choice */
  #move({ part, index }) {
    const move = nodes[this.parts[part]].moves[index];
    if (move.way === "end") return this.#end(move.worth, `The move ${move.name} ended it.`);

    const left = leftBy(move);
    if (move.way === "worst") this.news.push(`The adversary picked ${labelOf(left[0])}.`);
    this.#score(move.gain);
    this.parts = replacePart(this.parts, part, left);
    if (move.way !== "again" && game.players.length !== 1) this.side = 1 - this.side;
  }

  /** @param {Value} gain What the side to move and the other one get. */
  #score(gain) {
    this.totals[this.side] += gain[0];
    this.totals[1 - this.side] += gain[1];
  }

  /** Ends the game where there is no move, and says who got what the rules give there. */
  #endAtPosition() {
    const value = sumOf(this.parts.map(trueValue));
    const entry = this.parts.length === 1 ? nodes[this.parts[0]].entry : null;
    const who = this.side === PERSON ? "You" : "The solver";
    const why =
      entry === null ? `${who} had no move.` : `It ended by \`${game.terminals[entry]}\`.`;
    const taker = isCommon ? "The score gained" : `${who} got`;
    const hasPrize = hasGains && !isSame(value, [0n, 0n]);
    this.#end(value, sentences([hasPrize && `${taker} the last ${showGain(value)}.`, why]));
  }

  /**
   * @param {Value} value What the ending is worth to the side to move.
   * @param {string} why
   */
  #end(value, why) {
    this.#score(value);
    const forPerson = { win: "You win.", draw: "A draw.", lose: "The solver wins." };
    const forSolver = { ...forPerson, win: forPerson.lose, lose: forPerson.win };

    let result = (this.side === PERSON ? forPerson : forSolver)[outcome(value)];
    if (hasGains) result = forPerson[outcome(this.totals)];
    if (isCommon) result = `Best play gives ${show(trueValue(game.starts[0]))}.`;
    this.result = `${result} ${why}`;
  }
}
