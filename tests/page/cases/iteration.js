// Policy iteration.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  EIGHT_PILES,
  cell,
  click,
  count,
  isInSight,
  open,
  page,
  press,
  scrolledTexts,
  slide,
  status,
  text,
  texts,
} from "../driver.js";

/** A game with cycles in which some moves differ only in how soon they end it. */
const CHASE = "cat_and_mouse --graph [[3,4],[2,5],[1,6],[0,5,7],[0,6,7],[1,3,6],[2,4,5],[3,4]]";

test("policy iteration ends at the true values", async () => {
  await open("wythoff --at 4,5");
  const truth = await scrolledTexts("#scroller", ".cell b");
  await press("Policy iteration");
  assert.notDeepEqual(await scrolledTexts("#scroller", ".cell b"), truth);
  await slide("ArrowRight");
  assert.ok((await count(".cell.changed")) > 0);

  await slide("End");
  assert.deepEqual(await scrolledTexts("#scroller", ".cell b"), truth);
  assert.equal(await count(".cell.changed"), 0);
  assert.match(await status(), /nothing changed/);
});

test("a change shows the old and the new value and move", async () => {
  await open("stone_game --piles 1,5");
  await press("Policy iteration", "Step");
  assert.match(await status(), /Change 1 of 1\. Value: -4 → 4\. Move: left → right\./);
  assert.deepEqual(await texts(".move > :last-child"), ["before", "policy"]);
  assert.equal(await count('.cell.changed[data-was="-4"]'), 1);
});

test("the reader can step through the changed positions of a graph", async () => {
  await open("can_i_win");
  await press("Policy iteration", "Step");
  const seen = new Set();
  for (const place of [1, 2, 3]) {
    assert.match(await status(), new RegExp(`Change ${place} of 175\\.`));
    assert.ok(await isInSight('.cell.changed[aria-current="true"]'));
    seen.add(await text("#position"));
    await press("Next change");
  }
  assert.equal(seen.size, 3);

  await press(...Array(4).fill("Previous change"));
  assert.match(await status(), /Change 175 of 175\./);
});

test("a Grundy value is the mex of a set of moves that grows", async () => {
  await open("nim --at 3");
  await press("Policy iteration");
  assert.equal(await text("#equation"), "V = mex(*0) = *1 in this round; the true value is *3");
  assert.deepEqual(await texts(".move > :last-child"), ["in the set", "", ""]);

  await slide("End");
  await click(cell("3"));
  assert.equal(
    await text("#equation"),
    "With round 2's values: mex(*2, *1, *0) = *3\nV = mex(*2, *1, *0) = *3, the true value",
  );
  assert.deepEqual(await texts(".move > :last-child"), Array(3).fill("in the set"));
});

test("a game with cycles has every view", async () => {
  await open("cat_and_mouse");
  assert.match(await text("#equation"), /neither player can force a win/);
  for (const tab of ["Fill order", "Policy iteration"]) {
    await press(tab);
    await slide("End");
  }
  assert.match(await status(), /nothing changed/);
});

for (const [example, first, last, best] of [
  ["kill_all_pawns", "2 + 4 = 6", "2 + 6 = 8", 8],
  ["guess_number", "1 + max(0, 44) = 45", "7 + max(8, 9) = 16", 16],
]) {
  test(`policy iteration ends at the true scores of ${example}`, async () => {
    await open(example);
    const truth = await scrolledTexts("#scroller", ".cell b");
    await press("Policy iteration");
    assert.equal(await text("#equation"), `V = ${first} in this round; the true value is ${best}`);
    assert.ok((await text(".move.best")).endsWith(`Q = ${first}policy`));

    await slide("End");
    assert.deepEqual(await scrolledTexts("#scroller", ".cell b"), truth);
    assert.ok((await text(".move.best")).endsWith(`Q = ${last}policy`));
    assert.match(await status(), /nothing changed/);
  });
}

test("a changed move shows the values that decided, and a tie is called one", async () => {
  const workings = () => texts(".move > :nth-child(3)");
  await open(EIGHT_PILES);
  await press("Policy iteration", "Step");
  await click(cell("(0, 4)"));
  assert.match(
    await status(),
    /Move: left → right\. Why: by the values of round 0, 128 beats -48\.$/,
  );
  assert.deepEqual(await workings(), ["Q = 3 - 51 = -48", "Q = 40 - (-88) = 128"]);
  assert.deepEqual((await text("#equation")).split("\n"), [
    "With round 0's values: max(3 - 51, 40 - (-88)) = 128",
    "V = 40 - 88 = -48 in this round; the true value is -48",
  ]);

  await press("Step");
  assert.match(await status(), /Move: right → left\. Only a tie: .* round 1, both yield -48/);
  assert.deepEqual(await workings(), ["Q = 3 - 51 = -48", "Q = 40 - 88 = -48"]);
});

test("Back keeps the position, Step keeps one that was picked, and the last round is final", async () => {
  await open(EIGHT_PILES);
  await press("Policy iteration", "Step", "Step");
  await click(cell("(3, 5)"));
  for (const name of ["Back", "Back", "Step", "Step"]) {
    await press(name);
    assert.equal(await text("#position"), "(i, j) = (3, 5)");
    assert.match(await text("#verdict"), /so far$/);
  }

  await press("Step");
  assert.equal(await text("#verdict"), "▼ from here, the mover gains 31 less");
  assert.match(await text("#equation"), /= -31, the true value$/);
});

test("with cycles, a slower loss is no tie", async () => {
  await open(CHASE);
  await press("Policy iteration", "Step", "Step");
  assert.equal(await text("#position"), "(mouse, cat, mouse_turn) = (1, 6, false)");
  assert.match(await status(), /round 1, lose in 10 moves beats lose in 6 moves\.$/);
});

for (const command of [
  EIGHT_PILES,
  "stone_game_ii --piles 2,7,9,4,4,1,8,3",
  "guess_number",
  "kill_all_pawns",
  "kayles",
  "can_i_win",
  "awkward --two-steps",
  CHASE,
]) {
  test(`every change of move has a true reason in ${command.split(" ")[0]}`, async () => {
    await open(command);
    // This runs in the page, and checks its arithmetic against the rounds that it was given.
    const faults = await page.evaluate(() => {
      const rounds = new Rounds();
      const rank = (at, { worth: [mine, theirs], distance }) => {
        if (impartial) return [Number(mine === 0n)];
        const sign = game.minimises[nodes[at].mover] ? -1n : 1n;
        return [sign * mine, -theirs, -Math.sign(Number(mine)) * distance];
      };
      const compare = (a, b) => a.map((it, at) => Number(it - b[at])).find(Boolean) ?? 0;

      const reasons = rounds.changed.flatMap((changed, round) =>
        changed.flatMap((at) => {
          const [from, to] = [round - 1, round].map((it) => rounds.guess(at, it).move);
          const [old, fresh] = [from, to].map((it) =>
            rounds.working(nodes[at].moves[it], round - 1),
          );
          const order = compare(rank(at, fresh), rank(at, old));
          return order > 0 || (order === 0 && to <= from) ? [] : `${labelOf(at)} in ${round}`;
        }),
      );
      const moves = nodes.flatMap((node) => node.moves);
      const terms = moves.filter((it) => rounds.working(it, rounds.last).term !== it.term);
      return [...reasons, ...terms.map(({ term }) => term)];
    });
    assert.deepEqual(faults, []);
  });
}
