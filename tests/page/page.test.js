// The page that `html` writes, driven in headless Chromium. `.ci/page` runs this.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

// Chromium contacts its maker's hosts at startup. The page is a file, so no name needs to resolve.
const OFFLINE = ["--disable-background-networking", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND"];

const folder = mkdtempSync(join(tmpdir(), "gamedp-"));
let browser, page, problems;

before(async () => (browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: OFFLINE })));
after(async () => (await browser.close(), rmSync(folder, { recursive: true })));
afterEach(async () => (await page.close(), assert.deepEqual(problems, [])));

async function open(example, args = [], options = {}) {
  const file = join(folder, "page.html");
  execFileSync(join(process.env.EXAMPLES, example), ["html", "--output", file, ...args]);
  [page, problems] = [await browser.newPage({ viewport: { width: 1440, height: 810 }, ...options }), []];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("request", (request) => request.url().startsWith("file:") || problems.push(request.url()));
  await page.goto(pathToFileURL(file).href);
}

const text = (selector) => page.locator(selector).textContent();
const texts = (selector) => page.locator(selector).allTextContents();
const count = (selector) => page.locator(selector).count();
const cell = (label) => page.locator(`.cell[aria-label*="= ${label}:"]`);
const press = (name) => page.getByRole("button", { name, exact: true }).click();
const move = (name) => page.locator(".move", { hasText: name });

async function arrowTargets() {
  const targets = await page.locator("#arrows g").evaluateAll((arrows) => arrows.map((arrow) => arrow.dataset.to));
  const labels = targets.map((to) => page.locator(`[data-node="${to}"]`).getAttribute("aria-label"));
  return (await Promise.all(labels)).map((label) => label.match(/= (.*):/)[1]).sort();
}

test("a click shows arrows, rules and the recurrence", async () => {
  await open("stone_game", ["--piles", "5,3,4,5"]);
  await cell("(1, 3)").click();
  assert.equal(await text("#equation"), "V(1, 3) = max(3 - 1, 5 - 1) = 4");
  assert.deepEqual(await arrowTargets(), ["(1, 2)", "(2, 3)"]);
  assert.equal(await count("#rules .lit"), 4);
  await move("right").hover();
  assert.deepEqual(await texts("#rules .lit"), ["Bright => (i, j - 1)", "Bpiles[j]"]);
  await cell("(2, 2)").click();
  assert.deepEqual([await texts("#rules .lit"), await arrowTargets()], [["i == j => piles[i]"], []]);
});

test("the keyboard is enough", async () => {
  await open("stone_game");
  for (let tabs = 0; tabs < 20 && !(await count(".cell:focus")); tabs++) await page.keyboard.press("Tab");
  for (const key of ["ArrowDown", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  assert.equal(await text("#position"), "(i, j) = (1, 2)");
  await move("left").focus();
  await page.keyboard.press("Space");
  assert.equal(await text("#position"), "(i, j) = (2, 2)");
});

test("the fill goes diagonal by diagonal", async () => {
  await open("stone_game");
  await press("Fill order");
  assert.equal(await count(".cell.empty"), 9);
  const order = [];
  for (let step = 0; step < 5; step++) order.push((await press("Step"), await text("#position")).slice(9));
  assert.deepEqual(order, ["(1, 1)", "(2, 2)", "(3, 3)", "(0, 1)", "(1, 2)"]);
  await press("Run");
  await page.getByText("Position 10 of 10").waitFor();
  assert.equal(await count(".cell.empty"), 0);
});

test("policy iteration ends at the true values", async () => {
  await open("wythoff", ["--at", "4,5"]);
  const truth = await texts(".cell b");
  await press("Policy iteration");
  assert.notDeepEqual(await texts(".cell b"), truth);
  await page.getByRole("slider").press("ArrowRight");
  assert.ok((await count(".cell.changed")) > 0);
  await page.getByRole("slider").press("End");
  assert.deepEqual([await texts(".cell b"), await count(".cell.changed")], [truth, 0]);
  assert.match(await text("#status"), /nothing changed/);
});

test("playing keeps the score, and has hints and undo", async () => {
  await open("stone_game", ["--piles", "1,5,233,7"]);
  await press("Play");
  await move("right").click();
  assert.match(await text("#status"), /You 7, solver 233/);
  await press("Undo");
  for (let turn = 0; turn < 2; turn++) await press("Hint"), await page.locator(".move.best").click();
  assert.match(await text("#status"), /You 234, solver 12\. Game over\. You win/);
});

test("the solver wins a won sum", async () => {
  await open("kayles", ["--at", "7"]);
  await press("Play");
  await press("Solver starts");
  while (!(await text("#status")).includes("Game over")) await page.locator(".move").first().click();
  assert.match(await text("#status"), /The solver wins/);
});

test("a heap game marks its lost heaps and its period, in both themes", async () => {
  await open("take_away", ["--takes", "1,3,4", "--stones", "15"], { colorScheme: "dark" });
  assert.deepEqual([await texts(".cell.lose small"), await texts(".cell.repeat small")], [["0", "2", "7", "9", "14"], ["0", "7", "14"]]);
  const ink = () => page.evaluate(() => getComputedStyle(document.body).color);
  const dark = await ink();
  await press("Light theme");
  assert.notEqual(await ink(), dark);
});

test("tic-tac-toe is a graph that the solver never loses", async () => {
  await open("tic_tac_toe");
  assert.equal((await arrowTargets()).length, 9);
  await cell(".../.X./...").click();
  assert.equal(await count(".cell.win"), 4);
  await press("Play");
  while (!(await text("#status")).includes("Game over")) await page.locator(".move").first().click();
  assert.match(await text("#status"), /The solver wins/);
});

test("a game with cycles has every view", async () => {
  await open("cat_and_mouse");
  assert.match(await text("#equation"), /neither player can force a win/);
  for (const mode of ["Fill order", "Policy iteration"]) await press(mode), await page.getByRole("slider").press("End");
  assert.match(await text("#status"), /nothing changed/);
});

test("a common score shows the players' names, with max and min", async () => {
  await open("kill_all_pawns");
  assert.ok((await texts("#rules code")).includes("players: max alice, min bob;"));
  assert.match(await text("#recurrence"), /max for alice, and min for bob/);
  assert.match(await text("#details"), /alice moves, and wants the score high/);
  assert.equal(await text("#equation"), "V(3, 7, alice) = max(2 + 4, 2 + 6, 2 + 4) = 8");
  await cell("(0, 6, bob)").click();
  assert.match(await text("#details"), /bob moves, and wants the score low/);
  assert.match(await text("#equation"), /^V\(0, 6, bob\) = min\(.*\) = 4$/);
});

test("either player of a common score can be played to the end", async () => {
  await open("kill_all_pawns");
  await press("Play");
  await move("p=0").click();
  await page.locator(".move").click();
  assert.match(await text("#status"), /^You are alice\. Score 6\. Game over\. Best play gives 8\./);
  await press("Solver starts");
  assert.match(await text("#status"), /^You are bob\. The solver played capture p=1\. Score 2\./);
  await press("Hint");
  await page.locator(".move.best").click();
  assert.match(await text("#status"), /Score 8\. Game over/);
});

test("a move with `worst` leads to the adversary's pick", async () => {
  await open("guess_number", ["--n", "4"]);
  assert.match(await text("#details"), /guesser moves, and wants the score low/);
  assert.equal(await text("#equation"), "V(1, 5) = min(1 + max(0, 3), 2 + max(0, 3), 3 + max(1, 0), 4 + max(2, 0)) = 4");
  await move("g=2").click();
  assert.equal(await text("#position"), "(lo, hi) = (3, 5)");
});

test("one player plays a whole game against the adversary", async () => {
  await open("guess_number");
  await press("Play");
  assert.equal(await page.getByRole("button", { name: "Solver starts" }).count(), 0);
  await cell("(2, 11)").click();
  assert.match(await text("#status"), /^You are guesser\. The adversary picked \(2, 11\)\. Score 1\./);
  await press("Undo");
  for (let turn = 0; turn < 2; turn++) await press("Hint"), await page.locator(".move.best").click();
  assert.match(await text("#status"), /The adversary picked \(8, 9\)\. Score 16\. Game over\. Best play gives 16\./);
});

for (const [example, first, best] of [["kill_all_pawns", 6, 8], ["guess_number", 45, 16]]) {
  test(`policy iteration ends at the true scores of ${example}`, async () => {
    await open(example);
    const truth = await texts(".cell b");
    await press("Policy iteration");
    assert.equal(await text("#equation"), `V = ${first} in this round; the true value is ${best}`);
    assert.match(await text(".move.best"), new RegExp(`Q = ${first}policy`));
    await page.getByRole("slider").press("End");
    assert.deepEqual(await texts(".cell b"), truth);
    assert.match(await text(".move.best"), new RegExp(`Q = ${best}policy`));
    assert.match(await text("#status"), /nothing changed/);
  });
}

test("a large game is cut, and says so", async () => {
  await open("take_away", ["--stones", "10^18"]);
  assert.match(await text("#notice"), /only 6000 positions/);
  assert.ok(await page.getByRole("button", { name: "Policy iteration" }).isDisabled());
});

test("markup in a game stays text, and large scores stay exact", async () => {
  await open("awkward");
  assert.match(await text("#about"), /^<\/script><script>/);
  assert.ok((await texts(".cell pre")).includes('</script><img src=x onerror="window.injected = true">'));
  await press("Play");
  await move("next").click();
  assert.match(await text("#status"), /You 9007199254740993, solver \d/);
  assert.deepEqual([await page.evaluate(() => window.injected), await count("img, #rules b")], [undefined, 0]);
});
