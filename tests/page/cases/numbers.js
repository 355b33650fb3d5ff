// No number is cut into another, and no equation loses its result.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, SMALL_PHONE, open, page, press, scroll, text, upTo } from "../driver.js";

/** @type {() => Promise<string[]>} The numbers that are split over lines, or that show only in part. */
function cutNumbers() {
  return page.evaluate(() => {
    const labels = document.querySelector(".strip.down")?.getBoundingClientRect();
    const edges = (element) => {
      const found = [0, document.documentElement.clientWidth];
      for (let it = element; it; it = it.parentElement) {
        const { left, right } = it.getBoundingClientRect();
        if (getComputedStyle(it).overflowX !== "visible") found.push(left, right);
      }
      return labels && element.closest(".cell, .axis.across") ? [...found, labels.right] : found;
    };

    const cut = [];
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      if (!node.parentElement.checkVisibility({ opacityProperty: true })) continue;

      for (const { 0: number, index } of node.data.matchAll(/[-*]\d+|\d\d+/g)) {
        const range = new Range();
        range.setStart(node, index);
        range.setEnd(node, index + number.length);
        const [first, ...rest] = [...range.getClientRects()].filter((it) => it.width);
        const crosses = (x) => first.left + 1 < x && x < first.right - 1;
        if (first && (rest.length || edges(node.parentElement).some(crosses))) cut.push(number);
      }
    }
    return cut;
  });
}

/** @type {() => Promise<boolean>} */
const isEquationWhole = () =>
  page.$eval("#equation", (it) => it.scrollHeight <= it.clientHeight + 1);

for (const command of [
  "nim --at 13,22,27",
  "stone_game_ii --piles 2000,7000,9000,4000,4000",
  "stone_game --piles 123456,-654321,111111,222222,333333,444444,555555,666666",
]) {
  test(`a small phone cuts no number of ${command.slice(0, 20)}`, async () => {
    await open(command, SMALL_PHONE);
    for (const names of [["Explore"], ["Policy iteration", "Step"], ["Play", "Hint"]]) {
      await press(...names);
      assert.ok(await isEquationWhole(), names[0]);
      assert.deepEqual(await cutNumbers(), [], names[0]);
    }

    await press("Explore");
    await scroll("#scroller", 45, 0);
    assert.deepEqual(await cutNumbers(), []);
  });
}

test("a long mex leaves out operands, and keeps its result", async () => {
  await open("nim --at 27", PHONE);
  assert.match(await text("#equation"), /^V\(27\) = mex\(\*0, \.\.\., .*\*25, \*26\) = \*27$/);
  assert.ok(await isEquationWhole());
});

test("an input that is shortened ends at a whole number", async () => {
  await open(`stone_game --piles 100,${upTo(100)}`);
  assert.match(await text("#rules code"), /,67,68,\.\.\.$/);
});
