// Sums of games.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  SMALL_PHONE,
  cell,
  click,
  count,
  isInSight,
  move,
  open,
  page,
  playOut,
  press,
  status,
  takeHint,
  text,
  texts,
} from "../driver.js";

test("Explore shows the parts, their values, the XOR and the winning move", async () => {
  await open("nim");
  assert.equal(await text("#name"), "Nim");
  assert.deepEqual(await texts(".chip small"), ["n = 3", "n = 4", "n = 5"]);
  assert.deepEqual(await texts(".chip b"), ["*3", "*4", "*5"]);
  assert.deepEqual(await texts("#total > *"), ["XOR: won", "*2", "010"]);
  assert.match(await status(), /take k=2 in part 1 \(3 → 1\)/);

  await click(".move.best");
  assert.deepEqual(await texts("#total > *"), ["XOR: lost", "*0", "000"]);
  assert.equal(await count(".move.best"), 0);
});

test("following a split opens the sum that it leaves", async () => {
  await open("kayles --at 7");
  await click(move("bowl k=1 a=2"));
  assert.deepEqual(await texts(".chip small"), ["n = 2", "n = 4"]);
  assert.deepEqual(await texts("#total > *"), ["XOR: won", "*3", "11"]);
});

test("the solver wins a lost sum against the hints, and says where it moved", async () => {
  await open("nim --at 1,2,3");
  await press("Play");
  assert.deepEqual(await texts("#total > *"), ["XOR: lost", "*0", "00"]);
  await takeHint();
  assert.match(await status(), /^The solver played take k=1 in part 3 \(3 → 2\)/);
  assert.deepEqual(await texts(".chip b"), ["*0", "*2", "*2"]);
  assert.match(await playOut(takeHint), /The solver wins/);
});

test("the hints win a won sum, with equal parts or two variables", async () => {
  for (const command of ["nim --at 3,3,2", "wythoff --at 2,3 --at 1,1"]) {
    await open(command);
    await press("Play");
    assert.match(await playOut(takeHint), /You win/);
  }
});

test("the solver wins a won sum", async () => {
  await open("kayles --at 7");
  await press("Play", "Solver starts");
  assert.match(await playOut(() => click(".move")), /The solver wins/);
});

test("nothing in a lost sum looks like a win", async () => {
  await open("kayles --at 2,7");
  await press("Play", "Hint");
  assert.match(await status(), /^The sum is \*0, so it is lost/);
  assert.equal(await text("#verdict"), "is part 1 of a lost sum");
  for (const row of await texts(".move")) assert.match(row, /sum \*[1-9]: loses/);
});

test("a split is played by clicking what it leaves", async () => {
  await open("kayles --at 7");
  await press("Play");
  await click(cell("2"));
  assert.match(await status(), /^4 moves leave 2/);
  assert.equal(await count(".move"), 4);

  await click(cell("4"));
  assert.match(await status(), /^The solver played .* in part/);

  await press("Undo");
  await click(cell("6"));
  assert.match(await status(), /^The solver played bowl .*\(6 → /);
});

test("the person chooses the part", async () => {
  await open("nim --at 4,4,1");
  await press("Play");
  await click('.chip[title="Part 2"]');
  await click(cell("0"));
  assert.match(await status(), /in part 1 \(4 → 1\)/);
});

test("a sum is in columns of bits, with those that the winning move changes", async () => {
  const marks = () =>
    page.$$eval("#sum .bits", (rows) =>
      rows.map((row) => [...row.children].map((it) => (it.matches("mark") ? "^" : " ")).join("")),
    );
  await open("nim --at 13,22,7", SMALL_PHONE);
  assert.deepEqual(await texts("#sum .bits"), ["01101", "10110", "00111", "11100", "01010"]);
  assert.deepEqual(await marks(), ["     ", "^^^  ", "     ", "^^^  ", "^^^  "]);
  assert.deepEqual(await texts("#after > *"), ["part 2 becomes", "*10", "01010"]);

  const columns = await page.$$eval("#sum .bits", (rows) =>
    rows.map((row) =>
      [...row.children].map((it) => Math.round(it.getBoundingClientRect().x)).join(),
    ),
  );
  assert.equal(new Set(columns).size, 1);
  for (const row of [".chip:nth-child(1)", ".chip:nth-child(3)", "#total", "#after"]) {
    assert.ok(await isInSight(`${row} .bits > :last-child`), row);
  }

  // Play gives the move away only with a hint.
  await press("Play");
  assert.equal(await count("#sum mark, #after"), 0);
  await press("Hint");
  assert.equal(await count("#sum mark"), 9);
});
