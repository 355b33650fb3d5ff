// What is in sight, on a phone and in a large table.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  PHONE,
  button,
  cell,
  click,
  isInSight,
  open,
  page,
  press,
  rect,
  scroll,
  status,
  upTo,
} from "../driver.js";

/** @type {() => Promise<number>} The size of the smallest text on the page, in pixels. */
function smallestText() {
  return page.$$eval("body *", (elements) => {
    const hasText = (it) => [...it.childNodes].some((node) => node.nodeValue?.trim());
    const shown = elements.filter((it) => hasText(it) && it.checkVisibility());
    return Math.min(...shown.map((it) => parseFloat(getComputedStyle(it).fontSize)));
  });
}

for (const command of [
  "octal --at 40",
  "tic_tac_toe",
  "kayles --at 2,7",
  `stone_game --piles ${upTo(300)}`,
]) {
  test(`a phone shows all of ${command.slice(0, 20)} that a tap changes`, async () => {
    await open(command, PHONE);
    for (const tab of ["Explore", "Policy iteration", "Play"]) {
      await press(tab);
      if (tab === "Play") await press("Hint");
      for (const selector of ["#modes", "#status", '.cell[aria-current="true"]', "#position"]) {
        assert.ok(await isInSight(selector), `${selector} in ${tab}`);
      }
      assert.ok((await rect("#scroller")).height >= 200, tab);
      assert.ok((await smallestText()) >= 12, tab);
    }

    assert.ok(await isInSight(".move.best"));
    const spill = () => [scrollY, document.documentElement.scrollWidth > innerWidth];
    assert.deepEqual(await page.evaluate(spill), [0, false]);
  });
}

test("taps on one spot of a phone all land on Step", async () => {
  await open("kayles", PHONE);
  await press("Fill order");
  const step = await rect(button("Step"));
  for (let taps = 0; taps < 8; taps++) await page.mouse.click(step.x + 5, step.y + 5);
  assert.match(await status(), /^Position 9 of 12/);
  assert.deepEqual(await rect(button("Step")), step);
});

test("in a large table, arrows are long and badges cover no cell", async () => {
  await open(`stone_game --piles ${upTo(20)}`);
  await click(cell("(5, 15)"));
  const rects = (selector) =>
    page.$$eval(selector, (all) => all.map((it) => it.getBoundingClientRect().toJSON()));
  const overlap = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

  const badges = await rects("#arrows circle");
  const cells = await rects(".cell");
  assert.equal(badges.length, 2);
  assert.ok(badges.every((badge) => !cells.some((it) => overlap(badge, it))));

  const shafts = await page.$$eval("#arrows path", (all) => all.map((it) => it.getTotalLength()));
  assert.ok(
    shafts.every((length) => length >= 18),
    `${shafts}`,
  );
});

test("the labels of a large table stay in sight", async () => {
  await open(`stone_game --piles ${upTo(40)}`);
  await scroll("#scroller", 1800, 1600);
  await click(cell("(30, 35)"));
  const label = (side, name) => `::-p-xpath(//*[@class = "axis ${side}"][. = "${name}"])`;
  for (const selector of [cell("(30, 35)"), label("down", 30), label("across", 35)]) {
    assert.ok(await isInSight(selector), selector);
  }
});
