// The tab Code: the textbook solver, its ties to the rules, and the derivation.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  PHONE,
  click,
  count,
  isInSight,
  open,
  page,
  press,
  slide,
  status,
  text,
  texts,
  type,
} from "../driver.js";

/** @type {(selector: string) => Promise<string[]>} The code of these lines. */
const lines = async (selector) =>
  (await texts(`#code ${selector} > :last-child`)).map((line) => line.trim());

test("the textbook solver stands beside the rules, in colour", async () => {
  await open("stone_game");
  await press("Code");
  const code = (await lines(".line")).join("\n");
  assert.match(code, /pub fn solve\(piles: &\[i32\], /);
  assert.doesNotMatch(code, /i128|gamedp|__gd/);
  assert.ok((await texts("#code .keyword")).includes("for"));
  assert.ok((await isInSight("#rules")) && (await isInSight("#code")));
});

test("a rule marks its lines, and a line its rule", async () => {
  await open("stone_game");
  await press("Code");
  await click('#rules [data-key="rule1"]');
  assert.deepEqual(await lines(".lit"), ["let right = piles[j] as i64 - dp[i][j - 1];"]);

  await click('#code [data-key="entry0"]');
  assert.deepEqual(await texts("#rules .lit"), ["i == j => piles[i]"]);
  assert.deepEqual(await lines(".lit"), ["dp[i][j] = if i == j {", "piles[i] as i64"]);

  await page.focus('#code [data-key="rule0"]');
  await type("Enter");
  assert.equal(await count('#rules .lit[data-key="rule0"]'), 2);
  await type("Enter");
  assert.equal(await count("#code .lit, #rules .lit"), 0);
});

test("a phone shows the rule of a line, and the lines of a rule", async () => {
  await open("kayles", PHONE);
  await press("Code");
  await click('#code [data-key="rule0"] .badge');
  assert.match(await status(), /from the rule bowl for k in 1\.\.=2/);
  assert.ok(await isInSight("#status"));

  await click('#code [data-key="rule0"] .badge');
  await click('#rules [data-key="rule0"]');
  assert.ok(await isInSight("#code .lit .badge"));
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  const fits = (code) => code.scrollWidth <= code.clientWidth;
  assert.ok(await page.$eval("#code", fits));
});

test("each step shows what it changed, and why", async () => {
  await open("stone_game");
  await press("Code", "Step");
  assert.match(await status(), /^Step 1 of \d+: Plain recursion/);
  assert.equal(await count("#code :is(ins, del)"), 0);

  await click('#rules [data-key="rule0"]');
  await press("Step");
  assert.match(await text("#code p"), /Many lines of play reach the same \(i, j\)/);
  assert.ok((await lines("ins")).includes("memo.insert((i, j), result);"));
  assert.ok((await lines("del")).some((line) => line.includes("solve(piles, (i + 1, j))")));
  assert.match((await lines(".lit")).join(), /^let left = .*memo/);

  await slide("End");
  while (!/only the rows/.test(await status())) await press("Back");
  assert.match(await text("#code p"), /so two rows are enough/);
  assert.match(await text("#code p.faint"), /O\(n\) memory/);
  assert.ok((await lines("ins")).includes("let mut dp = vec![vec![0_i64; max_j + 1]; 2];"));
});
