// Times the largest page of each kind in Chromium. It is no test: `.ci/page bench` runs it.

import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launch } from "./browser.js";
import { upTo, write } from "./examples.js";

/** Each is at the limit of 6,000 positions or of 60,000 moves. */
const PAGES = {
  grid: `stone_game --piles ${Array.from({ length: 109 }, (_, at) => (at * at * 37) % 101)}`,
  "grid, many moves": "wythoff --at 34,34",
  "grid, tall": "partisan --at 3000",
  heap: `take_away --takes ${upTo(10)} --stones 5999`,
  "heap, many moves": "nim --at 345",
  graph: "tic_tac_toe",
  sum: `take_away --grundy --takes ${upTo(10)} --at 5999,5998,5997`,
  "sum, with splits": "kayles --at 244,243,200",
};
const VIEWPORT = { width: 1920, height: 1080 };
/** Each action is timed on this many fresh loads, and the median counts. */
const LOADS = 3;
/** What each kind of action should stay under, in milliseconds. */
const GOALS = { open: 2000, tab: 500, resize: 500, click: 100, step: 100, scroll: 100 };

/**
 * Runs in the page, and uses every tab. An action lasts until the browser has painted its result.
 * @type {() => Promise<[string, number][]>} The kind of each action, and its milliseconds.
 */
async function useEveryTab() {
  const times = [];
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const time = async (kind, act) => {
    await painted();
    const start = performance.now();
    act();
    await painted();
    times.push([kind, performance.now() - start]);
  };
  const click = (kind, element) => element && time(kind, () => element.click());
  const find = (selector) => document.querySelector(selector);
  const control = (name) =>
    [...document.querySelectorAll("#controls button")].find((it) => it.textContent === name);

  for (const tab of [...document.querySelectorAll("#modes button")].reverse()) {
    await click("tab", tab);
    if (document.body.dataset.pane !== "board") continue;

    for (const name of ["Step", "Step", "Next change", "Back"]) await click("step", control(name));
    const slider = find("input[type=range]");
    for (const share of slider ? [0.5, 1] : []) {
      slider.value = share * slider.max;
      await time("step", () => slider.dispatchEvent(new Event("input")));
    }

    await click("click", control("Hint"));
    await click("click", find(".move.best") ?? find(".move"));
    await click("click", control("Undo"));
    const frame = find("#scroller");
    await time("scroll", () => frame.scrollTo(frame.scrollWidth / 2, frame.scrollHeight / 3));
    const cells = document.querySelectorAll("#board .cell");
    await click("click", cells[cells.length >> 1]);
  }
  localStorage.clear();
  sessionStorage.clear();
  return times;
}

/** @type {(browser: import("puppeteer-core").Browser, address: string) => Promise<[string, number][]>} */
async function load(browser, address) {
  const page = await browser.newPage();
  const time = async (kind, act) => {
    const start = performance.now();
    await act();
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
    return [kind, performance.now() - start];
  };

  await page.setViewport(VIEWPORT);
  const times = [
    await time("open", () => page.goto(address, { timeout: 0 })),
    await time("resize", () => page.setViewport({ width: 1280, height: 720 })),
    await time("resize", () => page.setViewport(VIEWPORT)),
    ...(await page.evaluate(useEveryTab)),
  ];
  await page.close();
  return times;
}

const row = (cells) => console.log(`| ${cells.join(" | ")} |`);
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

const folder = mkdtempSync(join(tmpdir(), "gamedp-"));
const browser = await launch();
try {
  console.log(`The slowest action of each kind in ms, in ${await browser.version()}:\n`);
  row(["Page", "MB", ...Object.keys(GOALS)]);
  row(["---", "--:", ...Object.keys(GOALS).map(() => "--:")]);
  row(["The goal", "", ...Object.values(GOALS)]);

  for (const [name, command] of Object.entries(PAGES)) {
    const file = join(folder, "page.html");
    const address = write(command, file);
    const loads = [];
    while (loads.length < LOADS) loads.push(await load(browser, address));

    const actions = loads[0].map(([kind], at) => [kind, median(loads.map((it) => it[at][1]))]);
    const slowest = (kind) =>
      Math.max(...actions.filter(([it]) => it === kind).map(([, ms]) => ms));
    const size = (statSync(file).size / 1e6).toFixed(1);
    row([name, size, ...Object.keys(GOALS).map((kind) => Math.round(slowest(kind)))]);
  }
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
