// Explore and Fill order.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  arrowTargets,
  cell,
  click,
  count,
  isInSight,
  move,
  open,
  page,
  press,
  scrolledTexts,
  status,
  text,
  texts,
  type,
} from "../driver.js";

test("a click shows arrows, rules and the recurrence", async () => {
  await open("stone_game --piles 5,3,4,5");
  await click(cell("(1, 3)"));
  assert.equal(await text("#equation"), "V(1, 3) = max(3 - 1, 5 - 1) = 4");
  assert.deepEqual(await arrowTargets(), ["(1, 2)", "(2, 3)"]);
  assert.equal(await count("#rules .lit"), 4);

  await page.hover(move("right"));
  assert.deepEqual(await texts("#rules .lit"), ["Bright => (i, j - 1)", "Bpiles[j]"]);

  await click(cell("(2, 2)"));
  assert.deepEqual(await texts("#rules .lit"), ["i == j => piles[i]"]);
  assert.deepEqual(await arrowTargets(), []);
});

test("the keyboard is enough", async () => {
  await open("stone_game");
  await page.focus("#theme");
  await type("Tab", "ArrowDown", "ArrowLeft", "Enter");
  assert.equal(await text("#position"), "(i, j) = (1, 2)");

  await type("Tab", "Home", " ");
  assert.equal(await text("#position"), "(i, j) = (2, 2)");
});

test("the board and the list of moves are one stop each for the Tab key", async () => {
  await open("octal");
  assert.ok((await scrolledTexts("#moves", ".move")).length > 190);
  await page.focus("#theme");
  await type("Tab", "Tab");
  assert.equal(await count(".cell:focus"), 1);
  await type("Tab");
  assert.equal(await count(".move:focus"), 1);
  await type("Tab");
  assert.equal(await count(".move:focus"), 0);
});

test("the fill goes diagonal by diagonal", async () => {
  await open("stone_game");
  await press("Fill order");
  assert.equal(await count(".cell.empty"), 9);
  for (const position of ["(1, 1)", "(2, 2)", "(3, 3)", "(0, 1)", "(1, 2)", "(2, 3)", "(0, 2)"]) {
    await press("Step");
    assert.equal(await text("#position"), `(i, j) = ${position}`);
  }

  await press("Run");
  await page.waitForSelector("::-p-text(Position 10 of 10)");
  assert.equal(await count(".cell.empty"), 0);
});

test("a heap game marks its lost heaps and its period", async () => {
  await open("take_away --takes 1,3,4 --stones 15");
  assert.deepEqual(await texts(".cell.lose small"), ["0", "2", "7", "9", "14"]);
  assert.deepEqual(await texts(".cell.repeat small"), ["0", "7", "14"]);
});

test("the theme changes, and outlives a reload", async () => {
  const ink = () => page.evaluate(() => getComputedStyle(document.body).color);
  await open("stone_game");
  const light = await ink();
  await press("Dark theme");
  const dark = await ink();
  assert.notEqual(dark, light);

  await page.reload();
  assert.equal(await ink(), dark);
});

test("tic-tac-toe is a graph", async () => {
  await open("tic_tac_toe");
  assert.equal((await arrowTargets()).length, 9);
  await click(cell(".../.X./..."));
  assert.equal(await count(".cell.win"), 4);
});

test("a common score shows the players' names, with max and min", async () => {
  await open("kill_all_pawns");
  assert.ok((await texts("#rules code")).includes("players: max alice, min bob;"));
  assert.match(await text("#recurrence"), /max for alice, and min for bob/);
  assert.match(await text("#details"), /alice moves, and wants the score high/);
  assert.equal(await text("#equation"), "V(3, 7, alice) = max(2 + 4, 2 + 6, 2 + 4) = 8");

  await click(cell("(0, 6, bob)"));
  assert.match(await text("#details"), /bob moves, and wants the score low/);
  assert.match(await text("#equation"), /^V\(0, 6, bob\) = min\(.*\) = 4$/);
});

test("a move with `worst` leads to the adversary's pick", async () => {
  await open("guess_number --n 4");
  assert.match(await text("#details"), /guesser moves, and wants the score low/);
  assert.equal(
    await text("#equation"),
    "V(1, 5) = min(1 + max(0, 3), 2 + max(0, 3), 3 + max(1, 0), 4 + max(2, 0)) = 4",
  );
  await click(move("guess g=2"));
  assert.equal(await text("#position"), "(lo, hi) = (3, 5)");
});

test("the rules read as they were written", async () => {
  await open("octal --at 5");
  assert.ok((await texts("#rules code")).includes("let digits: &[u8] = &code.0;"));
});

test("markup in a game stays text, and large scores stay exact", async () => {
  await open("awkward");
  assert.match(await text("#about"), /^<\/script><script>/);
  assert.ok(
    (await texts(".cell pre")).includes('</script><img src=x onerror="window.injected = true">'),
  );

  await press("Play");
  await click(move("next"));
  assert.match(await status(), /You 9007199254740993, solver \d/);
  await press("Code");
  assert.equal(await page.evaluate(() => window.injected), undefined);
  assert.equal(await count("img, #rules b"), 0);
});
