// Values, positions and moves as text.

const SIGNS = { win: "▲", draw: "◆", lose: "▼" };
const RESULTS = { win: "won", draw: "drawn", lose: "lost" };

const variables =
  game.variables.length === 1 ? game.variables[0] : `(${game.variables.join(", ")})`;

/** @type {(value: Value) => string} */
function show(value) {
  const parts = { mover: value[0], opponent: value[1], outcome: outcome(value) };
  return game.goal.pattern.replace(/\{(\w+)\}/g, (_, name) => parts[name]);
}

/** @type {(gain: Value) => string} */
const showGain = (gain) => (gain[1] ? show(gain) : String(gain[0]));

/**
 * `*1 ^ *2 = *3`, or one value alone.
 * @type {(values: Value[]) => string}
 */
function showSum(values) {
  const total = show(sumOf(values));
  return values.length > 1 ? `${values.map(show).join(" ^ ")} = ${total}` : total;
}

/** @type {(count: number, noun: string) => string} */
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(texts: (string | false | null | undefined)[]) => string} */
const sentences = (texts) => texts.filter(Boolean).join(" ");

/** @type {(target: Target) => string} */
const labelOf = (target) => (isNode(target) ? nodes[target].label : target);

/** @type {(rule: number) => string} */
const letter = (rule) => (rule < 26 ? String.fromCharCode(65 + rule) : String(rule + 1));

/**
 * What `value` means for the player with the index `mover`.
 * @type {(mover: number, value: Value) => string}
 */
function verdict(mover, value) {
  const name = game.players[mover];
  if (isCommon)
    return `${name} moves, and wants the score ${game.minimises[mover] ? "low" : "high"}`;
  return `${RESULTS[outcome(value)]} for ${name ?? "the player to move"}`;
}

/** @type {(value: Value) => bigint} How far apart the two scores are. */
const distanceBetween = ([a, b]) => (a > b ? a - b : b - a);

/**
 * The same for any position. Scores from before it count too, so its value alone names no winner.
 * @type {(mover: number, value: Value) => string}
 */
function standing(mover, value) {
  if (!hasOwnScores) return verdict(mover, value);
  if (outcome(value) === "draw") return "from here, both gain the same";
  const side = outcome(value) === "win" ? "more" : "less";
  return `from here, ${game.players[mover] ?? "the mover"} gains ${distanceBetween(value)} ${side}`;
}

/**
 * Where a move leads, as the rules would write it.
 * @type {(move: Move) => string}
 */
function describeTarget(move) {
  const labels = move.targets.map(labelOf).join(", ");
  if (move.way === "end") return "the end";
  return move.way === "next" ? labels : `${move.way}(${labels})`;
}

/**
 * A move, and where that is not plain from its name, the part that it changes and what it leaves.
 * @type {(parts: number[], choice: Choice) => string}
 */
function describeChoice(parts, { part, index }) {
  const { label, moves } = nodes[parts[part]];
  const { name, way, targets } = moves[index];
  const left = targets.map(labelOf).join(" + ") || "nothing";
  if (parts.length > 1) return `${name} in part ${part + 1} (${label} → ${left})`;
  return way === "split" ? `${name} (${label} → ${left})` : name;
}

/**
 * Where the page does not hold the whole of the question's game: the answer, and what is shown.
 * A brief one leaves the room to the board.
 * @type {(isBrief: boolean) => string}
 */
function notice(isBrief) {
  const start = `${variables} = ${game.starts.map(labelOf).join(" beside ")}`;
  if (!game.isSmaller && !game.isCut) return "";
  if (isBrief) return `This is a smaller game, from ${start}. Explore has the answer to yours.`;

  const { labels, mover, best } = game.answer;
  const values = game.answer.values.map(scores);
  const value = sumOf(values);
  const meaning = verdict(mover, value);
  const worth = hasGains || impartial ? `worth ${showSum(values)}: ${meaning}` : meaning;
  const hasBest = best && (hasGains || outcome(value) !== "lose");
  return sentences([
    `${variables} = ${labels.join(" beside ")} is ${worth}.`,
    hasBest && `Best move: ${best}.`,
    game.isCut
      ? `The game is too large for a page, so only the nearest ${plural(nodes.length, "position")} can be explored. The other tabs need a whole game.`
      : `That game is too large for a page, so a smaller one, from ${start}, is shown.`,
  ]);
}
