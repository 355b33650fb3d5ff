// How a value comes about, with its numbers filled in.

/** @typedef {{term: string, worth: Value}} Working What a move yields, and the sum that gives that. */
/** @typedef {(most: number) => string} Equation Its text, with about `most` operands at most. */

/** The most terms that an equation spells out. Past it, each distinct value stands once. */
const MOST_TERMS = 12;
/** The sizes at which an equation is tried, until one fits. Only the first spells terms out. */
const EQUATION_SIZES = [Infinity, 48, 24, 12, 6, 2];
/** The most positions of one move whose values a term lists. */
const MOST_TARGETS = 48;

/** @type {(text: string) => string} As the right side of `+` or `-`. */
const operand = (text) => (text.startsWith("-") ? `(${text})` : text);

/** @type {(working: Working) => string} */
const worked = ({ term, worth }) => (term === show(worth) ? term : `${term} = ${show(worth)}`);

/**
 * The working of a move if each position is worth `value(target)`. A move has that of the true values.
 * @type {(move: Move, value: (at: number) => Value) => Working}
 */
function workingOf(move, value) {
  if (move.way === "end" || !move.targets.length) return move;

  const values = move.targets.slice(0, MOST_TARGETS).map((at) => show(value(at)));
  if (move.targets.length > MOST_TARGETS) values.push("...");
  const worst = `${game.minimises[0] ? "max" : "min"}(${values.join(", ")})`;
  const next = move.way === "worst" && values.length > 1 ? worst : values.join(" ^ ");
  const gain = showGain(move.gain);

  let term = next;
  if (move.way === "next") {
    term = game.goal.passed.replace("{gain}", gain).replace("{next}", operand(next));
  } else if (hasGains && gain !== "0") {
    term = `${gain} + ${operand(next)}`;
  }
  return { term, worth: worthOf(move, value) };
}

/**
 * `max(3 - 1, 5 - 1) = 4`. A short form keeps the least operand and those next to the result.
 * @type {(at: number, workings: Working[], result: Value) => Equation}
 */
function fold(at, workings, result) {
  const { mover, hasMore } = nodes[at];
  const operator = game.minimises[mover] ? "min" : game.goal.operator;
  const order = (a, b) => Number(a[0] - b[0] || a[1] - b[1]);
  const distinct = new Map(workings.map(({ worth }) => [String(worth), worth]));
  const values = [...distinct.values()].sort(order);

  const brief = (most) => {
    const past = values.findIndex((it) => order(it, result) >= 0);
    const middle = past < 0 ? values.length : past;
    const first = Math.max(0, Math.min(middle - most / 2, values.length - most));
    return [
      ...values.slice(0, Math.min(1, first)).map(show),
      ...(first > 1 ? ["..."] : []),
      ...values.slice(first, first + most).map(show),
      ...(first + most < values.length ? ["..."] : []),
    ];
  };

  return (most) => {
    const isSpelled = most === Infinity && workings.length <= MOST_TERMS;
    const operands = isSpelled
      ? workings.map(({ term }) => term)
      : brief(Math.min(most, EQUATION_SIZES[1]));
    if (hasMore && operands.at(-1) !== "...") operands.push("...");
    return `${operator}(${operands.join(", ")}) = ${show(result)}`;
  };
}

/** @type {(at: number) => Equation} */
function trueEquation(at) {
  const { label, value, moves, ending } = nodes[at];
  if (ending !== null) return () => ending;

  const head = game.variables.length > 1 ? `V${label}` : `V(${label})`;
  const isEndless = game.forever && outcome(value) === "draw";
  const write = fold(at, moves, value);
  return (most) => `${head} = ${write(most)}${isEndless ? ": neither player can force a win" : ""}`;
}
