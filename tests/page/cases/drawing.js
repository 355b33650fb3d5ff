// A large game draws only what is in sight. `bench.js` measures what that saves.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  DESKTOP,
  PHONE,
  arrowTargets,
  cell,
  click,
  count,
  isInSight,
  open,
  page,
  press,
  scroll,
  text,
  type,
  upTo,
} from "../driver.js";

/** More than a desktop's board shows, and far fewer than these games have. */
const MOST_CELLS = 400;

test("a large table draws the cells in sight, wherever it is scrolled", async () => {
  await open(`stone_game --piles 100,${upTo(100)}`);
  assert.ok((await count(".cell")) < MOST_CELLS && (await count(".axis")) < 60);
  assert.equal(await page.$(cell("(98, 99)")), null);

  await scroll("#scroller", 1e6, 1e6);
  await click(cell("(97, 99)"));
  assert.equal(await text("#equation"), "V(97, 99) = max(97 - 1, 99 - 1) = 98");
  assert.deepEqual(await arrowTargets(), ["(97, 98)", "(98, 99)"]);

  for (const tab of ["Fill order", "Policy iteration", "Play"]) {
    await press(tab);
    assert.ok(await isInSight('.cell[aria-current="true"]'), tab);
    assert.ok((await count(".cell")) < MOST_CELLS, tab);
  }
});

test("the keys reach cells and moves that were not drawn", async () => {
  await open("nim --at 205");
  assert.ok((await count(".cell")) < 150 && (await count("#arrows g")) < 150);
  assert.ok((await count(".move")) <= 60);

  await page.focus(".move.best");
  await type("Home", "ArrowDown", "Enter");
  assert.equal(await text("#position"), "n = 203");

  assert.equal(await page.$(cell("63")), null);
  await page.focus(cell("203"));
  await type(...Array(14).fill("ArrowUp"), "Enter");
  assert.equal(await text("#position"), "n = 63");
  assert.ok(await isInSight(cell("63")));
});

test("a window that grows gets the cells that come into sight", async () => {
  await open(`stone_game --piles 100,${upTo(100)}`, PHONE);
  assert.equal(await page.$(cell("(7, 93)")), null);
  await page.setViewport(DESKTOP);
  await page.waitForSelector(cell("(7, 93)"));
  assert.ok(await isInSight(cell("(7, 93)")));
});
