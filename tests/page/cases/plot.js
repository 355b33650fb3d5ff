// The plot.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  PHONE,
  button,
  count,
  isInSight,
  open,
  page,
  press,
  status,
  text,
  texts,
} from "../driver.js";

test("Grundy values are plotted with their proven period", async () => {
  await open("kayles");
  await press("Plot");
  assert.match(await status(), /Proven for every heap: period 12 from heap 71\./);
  assert.equal(await text("#plot .flag"), "proven period 12");
  assert.deepEqual((await texts("#plot circle")).slice(3, 6), [
    "n = 3: *3",
    "n = 4: *1",
    "n = 5: *4",
  ]);
  assert.deepEqual(await texts("#plot circle.lose"), ["n = 0: *0"]);
});

test("a pattern may rise", async () => {
  await open("nim");
  await press("Plot");
  assert.match(await status(), /Proven for every heap: period 1 from heap 0, rising by 1\./);
});

test("a guess is marked as one, and no pattern is made up", async () => {
  await open("grundys_game --at 300");
  await press("Plot");
  assert.match(await status(), /No pattern was found/);
  assert.equal(await count("#plot circle"), 301);
  assert.equal(await count("#plot .repeat"), 0);

  await open("lasker");
  await press("Plot");
  assert.match(await status(), /A guess, not proven: period 4 from heap 1, rising by 4/);
  assert.equal(await text("#plot .flag"), "guessed period 4");
});

test("two heaps show their lost positions, beyond the smaller game", async () => {
  await open("wythoff --at 200,200");
  await press("Plot");
  assert.equal(await count("#plot circle"), 153);
  assert.ok((await texts("#plot circle")).includes("(a, b) = (37, 60)"));
});

test("a game with a turn shows one row of who wins, on a phone too", async () => {
  await open("partisan --lefts 1,4 --rights 2,3", PHONE);
  await press("Plot");
  assert.equal(await count(".winners"), 1);
  assert.deepEqual((await texts(".winners b")).slice(0, 5), [
    "2nd",
    "left",
    "1st",
    "right",
    "left",
  ]);
  assert.ok(await isInSight(".winners .cell"));
});

test("a game that is no heap has no plot", async () => {
  for (const example of ["stone_game", "cat_and_mouse", "guess_number"]) {
    await open(example);
    assert.equal(await page.$(button("Plot")), null, example);
  }
});
