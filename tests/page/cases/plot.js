// The plot.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  PHONE,
  SMALL_PHONE,
  button,
  count,
  isInSight,
  open,
  page,
  press,
  rect,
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
  assert.equal(await text("#plot .flag"), "proven: rises by 1 with each heap");
});

test("a guess is marked as one, and no pattern is made up", async () => {
  await open("grundys_game --at 300");
  await press("Plot");
  assert.match(await status(), /No pattern was found in the heaps up to 2048\. No theorem proves/);
  assert.equal(await count("#plot circle"), 301);
  assert.equal(await count("#plot .repeat"), 0);

  await open("lasker");
  await press("Plot");
  assert.match(await status(), /A guess, not proven: period 4 from heap 1, rising by 4/);
  assert.equal(await text("#plot .flag"), "guessed: rises by 4 every 4 heaps");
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

test("the label of a period lies over the heaps that repeat, and their first is marked", async () => {
  await open("kayles", SMALL_PHONE);
  await press("Plot");
  assert.deepEqual(await texts("#plot .marked"), ["71"]);

  const dot = async (heap) => {
    const { x, width } = await rect(`#plot circle:nth-of-type(${heap + 1})`);
    return x + width / 2;
  };
  const { x, width } = await rect("#plot .flag");
  assert.ok((await dot(70)) < x && x < (await dot(71)) && x + width <= SMALL_PHONE.width);
});

test("the page looks as far as the command line, and shows where far repeats start", async () => {
  // The proof needs 14,919 heaps.
  await open("octal --code 0.356 --at 30");
  await press("Plot");
  assert.match(await status(), /Proven for every heap: period 142 from heap 7315\./);
  assert.deepEqual(await texts("#plot .marked"), ["7315", "7457"]);

  const values = async (chart) =>
    (await texts(`#plot svg:nth-of-type(${chart}) circle`)).map((it) => it.split("*")[1]);
  const [first, second] = [await values(2), await values(3)];
  assert.equal(first.length, 50);
  assert.deepEqual(first.slice(10), second.slice(10));
  assert.notEqual(first[9], second[9]);

  await open("octal --code 0.356 --at 30 --up-to 900");
  await press("Plot");
  assert.match(
    await status(),
    /No pattern was found in the heaps up to 900\. .*--up-to looks further/,
  );
});

test("a plot of two small heaps goes past the question", async () => {
  await open("wythoff");
  await press("Plot");
  const golden = (1 + Math.sqrt(5)) / 2;
  const pairs = Array.from({ length: 20 }, (_, at) =>
    [golden, golden ** 2].map((it) => Math.floor(it * at)),
  );
  const lost = pairs.flatMap(([a, b]) => [`(a, b) = (${a}, ${b})`, `(a, b) = (${b}, ${a})`]);
  assert.deepEqual(new Set(await texts("#plot circle")), new Set(lost));
});
