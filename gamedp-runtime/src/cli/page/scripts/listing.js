// Rust as lines to show: their colours, and how they differ from an earlier listing.

/** Each group is a kind of token, and names its class. What none of them matches is plain text. */
const TOKENS = new RegExp(
  [
    String.raw`(?<comment>//.*)`,
    String.raw`(?<text>b?"(?:\\.|[^"\\])*"|b?'(?:\\.|[^'\\])')`,
    String.raw`(?<keyword>\b(?:as|break|else|fn|for|if|impl|in|let|match|mut|pub|return|struct|use|while)\b)`,
    String.raw`(?<number>\b(?:\d\w*|true|false)\b)`,
    String.raw`(?<type>\b(?:[iu](?:\d+|size)|bool|char|str|[A-Z]\w*)\b)`,
  ].join("|"),
  "g",
);

/** @type {(line: string) => Children} */
function highlighted(line) {
  const parts = [];
  let done = 0;
  for (const { 0: token, index, groups } of line.matchAll(TOKENS)) {
    const kind = Object.keys(groups).find((name) => groups[name]);
    parts.push(line.slice(done, index), make("span", { class: kind }, token));
    done = index + token.length;
  }
  return [...parts, line.slice(done)];
}

/** @type {(line: string) => HTMLElement} The indentation stands apart, so that a phone can narrow it. */
function written(line) {
  const [, spaces, rest] = line.match(/^( *)(.*)$/s);
  const parts = [make("span", { class: "indent" }, spaces), ...highlighted(rest)];
  const text = make("span", { class: "written" }, ...parts);
  text.style.setProperty("--depth", spaces.length);
  return text;
}

/**
 * The lines of `after`, with those of `before` that it has lost. They share as many as they can,
 * whatever their indentation.
 * @typedef {{text: string, rule: string, change: "kept" | "added" | "removed"}} Line
 * @type {(before: [string, string][], after: [string, string][]) => Line[]}
 */
function differences(before, after) {
  const isSame = (old, at) => before[old][0].trim() === after[at][0].trim();
  // How many lines they share from these two on.
  const shared = Array.from({ length: before.length + 1 }, () => Array(after.length + 1).fill(0));
  for (let old = before.length - 1; old >= 0; old--) {
    for (let at = after.length - 1; at >= 0; at--) {
      shared[old][at] = isSame(old, at)
        ? shared[old + 1][at + 1] + 1
        : Math.max(shared[old + 1][at], shared[old][at + 1]);
    }
  }

  const lines = [];
  for (let old = 0, at = 0; old < before.length || at < after.length; ) {
    const isKept = old < before.length && at < after.length && isSame(old, at);
    if (!isKept && shared[old + 1]?.[at] === shared[old][at]) {
      lines.push({ text: before[old++][0], rule: "", change: "removed" });
      continue;
    }
    const [text, rule] = after[at++];
    lines.push({ text, rule, change: isKept ? "kept" : "added" });
    if (isKept) old++;
  }
  return lines;
}
