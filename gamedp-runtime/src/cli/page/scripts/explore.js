// What every tab with a board does, and the tab Explore.

/** A tab decides what the cells and the moves show, and what a click on one does. */
class BoardMode extends Mode {
  pane = "board";
  selected = game.starts[0];

  /** @type {(at: number) => Value | null} */
  value(at) {
    return trueValue(at);
  }

  /** @type {(at: number) => string} A class for a cell. */
  mark() {
    return "";
  }

  /** @type {(at: number) => string} The value that a cell has just replaced. */
  was() {
    return "";
  }

  /** @type {(mover: number, value: Value) => Outcome | "plain"} The shape and colour of a cell. */
  look(mover, value) {
    return look(mover, value);
  }

  /** @returns {string} What those mean. */
  legend() {
    if (isCommon)
      return "In a square cell the mover wants the score high, and in a rounded one low.";
    return hasGains
      ? "From a square cell on, the mover gains more than the opponent; from a rounded one less, and from a dotted one as much."
      : "For the player to move, a square cell is won, a rounded one lost and a dotted one drawn.";
  }

  /** @returns {string} */
  verdict() {
    const { mover } = nodes[this.selected];
    const value = this.value(this.selected);
    return value ? sentences([SIGNS[this.look(mover, value)], standing(mover, value)]) : "";
  }

  /** @returns {Equation} */
  equation() {
    return trueEquation(this.selected);
  }

  /** @returns {number[]} The moves to list and to draw. */
  listed() {
    return [...nodes[this.selected].moves.keys()];
  }

  /** @returns {number | null} The move that stands out. */
  get chosen() {
    return nodes[this.selected].best;
  }

  /** @returns {Map<number, string>} A word for some of the moves. */
  tags() {
    return new Map(this.chosen === null ? [] : [[this.chosen, "best"]]);
  }

  /** @type {(move: Move) => string} */
  worth(move) {
    return worked(move);
  }

  /** @type {(at: number) => void} */
  click(at) {
    this.selected = at;
  }

  /** @type {(index: number) => void} */
  follow(index) {
    const move = nodes[this.selected].moves[index];
    const target = leftBy(move, (at) => this.value(at) ?? trueValue(at)).find(isNode);
    if (target !== undefined) this.click(target);
  }
}

/** A tab whose position may be a sum. */
class SumMode extends BoardMode {
  parts = game.starts;
  /** The index of the selected part; -1 while some other position is selected. */
  part = 0;

  /** @type {(part: number) => void} */
  pick(part) {
    this.part = part;
    this.selected = this.parts[part] ?? this.selected;
  }

  /** @returns {boolean} Whether the selected position's moves are moves in a sum. */
  get isInSum() {
    return this.parts.length > 1 && this.part >= 0;
  }

  /** @returns {Value} */
  get total() {
    return sumOf(this.parts.map(trueValue));
  }

  verdict() {
    if (!this.isInSum) return super.verdict();
    return `is part ${this.part + 1} of a ${RESULTS[outcome(this.total)]} sum`;
  }

  /** In a sum, a move is only as good as the whole that it leaves. */
  worth(move) {
    if (!this.isInSum) return super.worth(move);
    const after = sumAfter(this.parts, this.part, move);
    return `sum ${show(after)}: ${after[0] ? "loses" : "wins"}`;
  }
}

class Explore extends SumMode {
  constructor() {
    super();
    this.open(game.starts);
    if (isPartial || hasSums)
      this.controls = [button("Back to the start", () => this.open(game.starts))];
  }

  /** @type {(parts: number[]) => void} */
  open(parts) {
    this.parts = parts;
    this.pick(bestChoice(parts)?.part ?? 0);
  }

  /** @returns {string} */
  status() {
    if (this.parts.length > 1) return this.#sumStatus();
    return sentences([
      "Click a position to see what it depends on.",
      isPartial && `Of ${nodes.length} positions, its neighbours are shown.`,
    ]);
  }

  /** @returns {string} */
  #sumStatus() {
    const total = show(this.total);
    if (!this.total[0])
      return `The parts' values XOR to ${total}, so the player to move loses, whatever they play.`;

    const best = bestChoice(this.parts);
    const isWinning =
      best && !sumAfter(this.parts, best.part, nodes[this.parts[best.part]].moves[best.index])[0];
    const how = isWinning ? `: ${describeChoice(this.parts, best)} makes that *0` : "";
    return `The parts' values XOR to ${total}, so the player to move wins${how}.`;
  }

  get chosen() {
    if (!this.isInSum) return super.chosen;
    const index = winningMove(this.parts, this.part);
    return index < 0 ? null : index;
  }

  click(at) {
    if (this.parts.length <= 1) return this.open([at]);
    this.part = this.parts.indexOf(at);
    this.selected = at;
  }

  follow(index) {
    const { way, targets } = nodes[this.selected].moves[index];
    if (!(this.isInSum || way === "split") || !targets.every(isNode)) return super.follow(index);
    this.open(replacePart(this.isInSum ? this.parts : [], Math.max(0, this.part), targets));
  }
}
