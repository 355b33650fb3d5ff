// Games that are too large for a page.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  arrowTargets,
  click,
  move,
  open,
  playOut,
  press,
  scrolledTexts,
  slide,
  status,
  takeHint,
  text,
  texts,
  upTo,
} from "../driver.js";

test("a huge heap gets its answer, and a smaller heap like it", async () => {
  await open("take_away --stones 10^18");
  assert.match(
    await text("#notice"),
    /^n = 1000000000000000000 is lost .* a smaller one, from n = 296, is shown/,
  );
  assert.equal(await text("#position"), "n = 296");
  assert.match(await text("#verdict"), /lost/);

  await press("Policy iteration");
  await slide("End");
  assert.match(await status(), /V is the true value/);
});

test("a huge sum gets its winning move, and keeps its small parts", async () => {
  await open("kayles --at 1000000,2");
  assert.match(
    await text("#notice"),
    /^n = 1000000 beside 2 is worth \*1 \^ \*2 = \*3: won .* Best move: bowl/,
  );
  assert.deepEqual(await texts(".chip b"), ["*1", "*2"]);
});

test("a huge game with a turn gets its answer, and a smaller game like it", async () => {
  await open("partisan --lefts 1,2 --rights 1,2 --at 10^18,right");
  assert.match(
    await text("#notice"),
    /^\(n, turn\) = \(1000000000000000000, right\) is won for right/,
  );
  await press("Play");
  assert.match(await status(), /^You are right\./);
  await press("Hint");
  assert.match(await status(), /It wins/);
});

test("Nim gets its answer past 32 bits", async () => {
  await open("nim --at 10^18,5");
  assert.match(
    await text("#notice"),
    /= \*1000000000000000005: won .* take k=999999999999999995 in part 1/,
  );
});

test("the fill of a smaller game needs only what is on the page", async () => {
  await open(`stone_game --piles ${upTo(300)}`);
  assert.match(await text("#notice"), /^\(i, j\) = \(0, 299\) is worth 150: won/);
  await press("Fill order");
  assert.match(await text("#equation"), /by the terminal entry/);

  await slide("End");
  assert.equal((await arrowTargets()).length, 2);
  assert.deepEqual(await scrolledTexts("#scroller", ".cell.empty"), []);
});

for (const [command, ending] of [
  ["wythoff --at 50,60", /Game over\. (You win|The solver wins)/],
  ["guess_number --n 120", /Game over\. Best play gives/],
  ["can_i_win --max 16 --target 90", /Game over\. (You win|The solver wins)/],
]) {
  test(`the smaller game of ${command} plays to its end`, async () => {
    await open(command);
    assert.match(await text("#notice"), /a smaller one/);
    await press("Play");
    assert.match(await playOut(takeHint), ending);
  });
}

test("a game with no smaller one is only explored", async () => {
  const SIZE = 70;
  const ring = Array.from({ length: SIZE }, (_, at) =>
    [SIZE - 1, 1, 2].map((step) => 1 + ((at + step) % SIZE)),
  );
  await open(`cat_and_mouse --at 1,30,true --graph ${JSON.stringify([[], ...ring])}`);
  assert.match(
    await text("#notice"),
    /^\(mouse, cat, mouse_turn\) = \(1, 30, true\) is drawn .* only the nearest 6000/,
  );
  assert.deepEqual(await texts("#modes :disabled"), ["Fill order", "Policy iteration", "Play"]);
});

test("past 200 rounds or moves, iteration ends and every move can be picked", async () => {
  await open("nim --at 205");
  const truth = await scrolledTexts("#scroller", ".cell b");
  assert.equal(truth.length, 206);
  await press("Policy iteration");
  await slide("End");
  assert.match(await status(), /^The rounds from 201 on, taken together/);
  assert.deepEqual(await scrolledTexts("#scroller", ".cell b"), truth);

  await press("Play");
  assert.equal((await scrolledTexts("#moves", ".move")).length, 205);
  await click(move("take k=204"));
  assert.match(await status(), /The solver played take k=1\. Game over\. The solver wins/);
});
