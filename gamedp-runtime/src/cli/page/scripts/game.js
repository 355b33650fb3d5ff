// The game's data, and the arithmetic of its values.

/** @typedef {[bigint, bigint]} Value The scores of the mover and of the opponent. */
/** @typedef {number | string} Target A node's index, or the label of a position that is left out. */
/** @typedef {"win" | "draw" | "lose"} Outcome */
/**
 * @typedef {object} Move
 * @property {number} rule Its index in the `moves` clause.
 * @property {string} name
 * @property {"next" | "again" | "end" | "split" | "worst"} way
 * @property {Target[]} targets
 * @property {Value} gain
 * @property {Value} worth What it yields the mover.
 * @property {string} term That, with its numbers filled in.
 */
/** @typedef {{part: number, index: number}} Choice A part of a sum, and one of its moves. */

const source = document.getElementById("data").textContent;
const game = JSON.parse(source);
const { hasGains, impartial } = game.goal;

/** @type {(pair: string[]) => Value} */
const scores = (pair) => pair.map(BigInt);

/** @type {(fields: any[]) => Move} */
function readMove([rule, name, way, targets, gain, worth, term]) {
  return { rule, name, way, targets, gain: scores(gain), worth: scores(worth), term };
}

/**
 * A long text comes shortened, perhaps inside a number. This drops what is left of that number.
 * @type {(text: string) => string}
 */
const trimmed = (text) => (text.endsWith("...") ? text.replace(/-?\d+\.\.\.$/, "...") : text);

class Position {
  #listed;
  #moves;

  constructor([label, value, entry, best, ending, moves, mover, hasMore]) {
    this.label = trimmed(label);
    this.value = scores(value);
    Object.assign(this, { entry, best, ending, mover, hasMore });
    this.#listed = moves;
  }

  /** @returns {Move[]} They are read when first needed, since most never are. */
  get moves() {
    return (this.#moves ??= this.#listed.map(readMove));
  }

  /** @returns {Target[]} */
  get targets() {
    return this.#listed.flatMap(([, , , targets]) => targets);
  }

  /** @returns {boolean} */
  get splits() {
    return this.#listed.some(([, , way]) => way === "split");
  }
}

const nodes = game.nodes.map((fields) => new Position(fields));

/** @type {(target: Target) => boolean} */
const isNode = (target) => typeof target === "number";

/** @type {(at: number) => boolean} */
const isOver = (at) => nodes[at].ending !== null;

/** @type {(at: number) => Value} */
const trueValue = (at) => nodes[at].value;

/** @type {(at: number) => number[]} */
function successors(at) {
  return [...new Set(nodes[at].targets.filter(isNode))];
}

const isCommon = game.minimises.length > 0;
const hasSums = game.starts.length > 1 || nodes.some(({ splits }) => splits);

/** @type {(a: Value, b: Value) => boolean} */
const isSame = (a, b) => a[0] === b[0] && a[1] === b[1];

/** @type {(value: Value) => Outcome} */
function outcome([mover, opponent]) {
  if (mover > opponent) return "win";
  return mover < opponent ? "lose" : game.goal.tie;
}

/**
 * With a common score nobody wins, so a position looks won if its mover is `max`, and else lost.
 * @type {(mover: number, value: Value) => Outcome}
 */
function look(mover, value) {
  if (!isCommon) return outcome(value);
  return game.minimises[mover] ? "lose" : "win";
}

/** Whether each player has a score of their own, so that a value is no verdict on the whole game. */
const hasOwnScores = hasGains && !isCommon;
/** Whether a value has both scores, and not only their difference. */
const hasTotals = game.goal.pattern.includes("{opponent}");

/**
 * The value of positions side by side.
 * @type {(values: Value[]) => Value}
 */
function sumOf(values) {
  return values.length === 1 ? values[0] : [values.reduce((sum, [it]) => sum ^ it, 0n), 0n];
}

/**
 * The positions in which play goes on after a move, if each is worth `value(target)`.
 * @type {(move: Move, value?: (at: number) => Value) => Target[]}
 */
function leftBy(move, value = trueValue) {
  if (move.way !== "worst" || !move.targets.every(isNode)) return move.targets;

  const sign = game.minimises[0] ? -1n : 1n;
  const worse = (pick, to) => (sign * value(to)[0] < sign * value(pick)[0] ? to : pick);
  return [move.targets.reduce(worse)];
}

/**
 * What a move yields, if each position is worth `value(target)`.
 * @type {(move: Move, value: (at: number) => Value) => Value}
 */
function worthOf(move, value) {
  if (move.way === "end") return move.worth;

  const next = sumOf(leftBy(move, value).map(value));
  const turned = game.goal.turn.map(([a, b]) => BigInt(a) * next[0] + BigInt(b) * next[1]);
  const [mover, opponent] = move.way === "again" ? next : turned;
  return [move.gain[0] + mover, move.gain[1] + opponent];
}

/**
 * What the sum of `parts` is worth after a move in one of them.
 * @type {(parts: number[], part: number, move: Move) => Value}
 */
function sumAfter(parts, part, move) {
  return sumOf(parts.map((at, index) => (index === part ? move.worth : trueValue(at))));
}

/**
 * The first move in one of `parts` that leaves their sum at *0, or -1.
 * @type {(parts: number[], part: number) => number}
 */
function winningMove(parts, part) {
  const [others] = sumOf(parts.map((at, index) => (index === part ? [0n, 0n] : trueValue(at))));
  return nodes[parts[part]].moves.findIndex(({ worth }) => worth[0] === others);
}

/**
 * The sum that a move leaves. Pieces of a split that have no move are dropped, but for one.
 * @type {(parts: number[], part: number, left: number[]) => number[]}
 */
function replacePart(parts, part, left) {
  const open = left.filter((at) => !isOver(at));
  return parts.toSpliced(part, 1, ...(open.length ? open : left.slice(0, 1)));
}

/**
 * A best move in the sum of `parts`, or in a lost sum the first; `null` if there is no move.
 * @type {(parts: number[]) => Choice | null}
 */
function bestChoice(parts) {
  for (const part of parts.length > 1 ? parts.keys() : []) {
    const index = winningMove(parts, part);
    if (index >= 0) return { part, index };
  }

  const part = parts.findIndex((at) => !isOver(at));
  return part < 0 ? null : { part, index: nodes[parts[part]].best };
}

/**
 * The same, or a move as good that ends the game at once. A lost game is not hurried.
 * @type {(parts: number[]) => Choice | null}
 */
function finishingChoice(parts) {
  const best = bestChoice(parts);
  const [only, ...others] = parts.filter((at) => !isOver(at));
  if (!best || others.length || !(hasGains || outcome(trueValue(only)) === "win")) return best;

  const { moves } = nodes[only];
  const finishes = (move) =>
    isSame(move.worth, moves[best.index].worth) && move.targets.every(isOver);
  const index = moves.findIndex(finishes);
  return index < 0 ? best : { part: best.part, index };
}
