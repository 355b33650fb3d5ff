// Policy iteration.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  cell,
  click,
  count,
  isInSight,
  open,
  press,
  slide,
  status,
  text,
  texts,
} from "../driver.js";

test("policy iteration ends at the true values", async () => {
  await open("wythoff --at 4,5");
  const truth = await texts(".cell b");
  await press("Policy iteration");
  assert.notDeepEqual(await texts(".cell b"), truth);
  await slide("ArrowRight");
  assert.ok((await count(".cell.changed")) > 0);

  await slide("End");
  assert.deepEqual(await texts(".cell b"), truth);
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
  assert.match(await text("#equation"), /^V = mex\(\*2, \*1, \*0\) = \*3 /);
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

for (const [example, first, best] of [
  ["kill_all_pawns", 6, 8],
  ["guess_number", 45, 16],
]) {
  test(`policy iteration ends at the true scores of ${example}`, async () => {
    await open(example);
    const truth = await texts(".cell b");
    await press("Policy iteration");
    assert.equal(await text("#equation"), `V = ${first} in this round; the true value is ${best}`);
    assert.match(await text(".move.best"), new RegExp(`Q = ${first}policy`));

    await slide("End");
    assert.deepEqual(await texts(".cell b"), truth);
    assert.match(await text(".move.best"), new RegExp(`Q = ${best}policy`));
    assert.match(await status(), /nothing changed/);
  });
}
