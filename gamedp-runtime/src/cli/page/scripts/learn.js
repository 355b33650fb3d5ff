// The tab Policy iteration. A round picks its moves by the values of the round before, and then
// works out the values of following them.

/** @type {(distance: number) => string} */
const showDistance = (distance) => (distance ? ` in ${plural(distance, "move")}` : "");

/** @type {(working: {worth: Value, distance: number}) => string} */
const showYield = ({ worth, distance }) => show(worth) + showDistance(distance);

class Learn extends BoardMode {
  #rounds = new Rounds();
  #stepper = new Stepper("Round", this.#rounds.last, (round) => this.#load(round));
  #round = 0;
  /** @type {Set<number>} The positions that this round changed. */
  #changed = new Set();
  /** Whether the person picked the selected position, to watch it through the rounds. */
  #isWatched = false;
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
    const changed = this.#rounds.changed[round];
    const follows = round > this.#round && !this.#isWatched;
    this.#round = round;
    this.#changed = new Set(changed);

    if (follows && !this.#changed.has(this.selected)) this.selected = changed[0] ?? this.selected;
    for (const each of this.#changeButtons) each.disabled = !changed.length;
  }

  /** @type {(by: number) => void} */
  #stepChange(by) {
    const changed = this.#rounds.changed[this.#round];
    const place = changed.indexOf(this.selected);
    this.#stepper.stop();
    this.#isWatched = false;
    this.selected = changed.at(place < 0 ? Math.min(0, by) : (place + by) % changed.length);
  }

  click(at) {
    super.click(at);
    this.#isWatched = true;
  }

  /** @returns {boolean} */
  get #isLast() {
    return this.#round === this.#rounds.last;
  }

  /** @returns {number} The round whose values picked this one's moves. */
  get #basis() {
    return this.#rounds.isSkip(this.#round) ? this.#round : Math.max(0, this.#round - 1);
  }

  /** @type {(at: number) => Guess | null} A position before this round, if that changed it. */
  #before(at) {
    return this.#changed.has(at) ? this.#rounds.guess(at, this.#round - 1) : null;
  }

  /** @type {(index: number, round: number) => Working & {distance: number}} */
  #working(index, round) {
    return this.#rounds.working(nodes[this.selected].moves[index], round);
  }

  /** @returns {string} */
  status() {
    const round = this.#round;
    const heading = `Round ${round}${game.finished ? ` of ${this.#rounds.last}` : ""}`;
    const count = plural(this.#changed.size, "position");
    const end = "V is the true value and the policy is best play.";

    if (round === 0 && impartial)
      return `${heading}: V is the mex of a set of moves, which starts with the first move alone.`;
    if (round === 0)
      return `${heading}: play always takes the first move. V is what that is worth.`;
    if (!this.#isLast) return `${heading} changed ${count}. ${this.#describeChange()}`;
    if (game.finished) return `${heading}: nothing changed, so ${end}`;
    return `The rounds from ${round} on, taken together, changed ${count}: now ${end} ${this.#describeChange()}`;
  }

  /** @returns {string} */
  #describeChange() {
    const at = this.selected;
    const before = this.#before(at);
    if (!before) return "This is not one of them.";

    const now = this.#rounds.guess(at, this.#round);
    const [oldSet, set] = [this.#round - 1, this.#round].map((it) => this.#rounds.set(at, it));
    const name = (index) => nodes[at].moves[index].name;
    const change = (what, old, fresh) =>
      old === fresh ? `${what}: still ${old}.` : `${what}: ${old} → ${fresh}.`;
    const place = this.#rounds.changed[this.#round].indexOf(at) + 1;
    const isOnlyNearer = isSame(before.value, now.value) && before.distance !== now.distance;

    return sentences([
      `Change ${place} of ${this.#changed.size}.`,
      change("Value", show(before.value), show(now.value)),
      set.length > oldSet.length && change("Moves in its set", oldSet.length, set.length),
      isOnlyNearer && change("Moves to the end", before.distance, now.distance),
      change("Move", name(before.move), name(now.move)),
      before.move !== now.move && this.#reason(before.move, now.move),
    ]);
  }

  /** @type {(from: number, to: number) => string} Why the policy left one move for another. */
  #reason(from, to) {
    const [old, fresh] = [from, to].map((index) => this.#working(index, this.#basis));
    const isSkip = this.#rounds.isSkip(this.#round);
    const by = isSkip ? "by the true values" : `by the values of round ${this.#basis}`;
    const tie = (why) => `Only a tie: ${by}, ${why}, and a tie goes to the first move.`;

    if (impartial && fresh.worth[0]) return tie("no move leaves *0");
    if (showYield(old) !== showYield(fresh))
      return `Why: ${by}, ${showYield(fresh)} beats ${showYield(old)}.`;
    // The page does not hold the distances of the rounds that it leaves out.
    if (isSkip && this.#rounds.isTimed && fresh.worth[0])
      return `Both yield ${showYield(fresh)}, so the length of the game decides, and then their order.`;
    return tie(`both yield ${showYield(fresh)}`);
  }

  value(at) {
    return this.#rounds.guess(at, this.#round).value;
  }

  mark(at) {
    if (this.#round === 0) return "";
    return this.#changed.has(at) ? "changed" : "settled";
  }

  was(at) {
    const old = this.#before(at)?.value;
    return old && !isSame(old, this.value(at)) ? show(old) : "";
  }

  verdict() {
    const isKnown = isCommon || this.#isLast || isOver(this.selected);
    return `${super.verdict()}${isKnown ? "" : ", so far"}`;
  }

  equation() {
    const at = this.selected;
    if (isOver(at)) return super.equation();

    const truth = this.#isLast
      ? ", the true value"
      : ` in this round; the true value is ${show(trueValue(at))}`;
    const evaluation = this.#evaluation();
    const write = (most) => `V = ${evaluation(most)}${truth}`;
    if (this.#basis === this.#round) return write;

    const choice = this.#choice();
    return (most) => `With round ${this.#basis}'s values: ${choice(most)}\n${write(most)}`;
  }

  /** @returns {Equation} The comparison of all the moves that made this round's policy. */
  #choice() {
    const workings = this.listed().map((index) => this.#working(index, this.#basis));
    if (!impartial) return fold(this.selected, workings, workings[this.chosen].worth);

    const present = new Set(workings.map(({ worth }) => worth[0]));
    let mex = 0n;
    while (present.has(mex)) mex++;
    return fold(this.selected, workings, [mex, 0n]);
  }

  /** @returns {Equation} The value of following that policy. */
  #evaluation() {
    const at = this.selected;
    if (!impartial) return () => worked(this.#working(this.chosen, this.#round));

    const set = this.#rounds.set(at, this.#round);
    return fold(
      at,
      set.map((index) => this.#working(index, this.#round)),
      this.value(at),
    );
  }

  get chosen() {
    return this.#rounds.guess(this.selected, this.#round).move;
  }

  tags() {
    const at = this.selected;
    if (impartial)
      return new Map(this.#rounds.set(at, this.#round).map((it) => [it, "in the set"]));

    const tags = [
      [this.#before(at)?.move ?? null, "before"],
      [this.chosen, "policy"],
    ];
    return new Map(tags.filter(([index]) => index !== null));
  }

  worth(move) {
    const working = this.#rounds.working(move, this.#basis);
    return `Q = ${worked(working)}${showDistance(working.distance)}`;
  }

  legend() {
    const basis = "Q is what a move yields by the values of the round before.";
    return sentences([super.legend(), basis]);
  }
}
