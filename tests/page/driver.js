// Opening an example's page, and using it as a person would.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before } from "node:test";
import { launch } from "./browser.js";
import { write } from "./examples.js";

export { upTo } from "./examples.js";

export const DESKTOP = { width: 1440, height: 810 };
export const PHONE = { width: 390, height: 720 };
export const SMALL_PHONE = { width: 320, height: 640 };

export const EIGHT_PILES = "stone_game --piles 3,90,1,2,40,7,5,6";

const folder = mkdtempSync(join(tmpdir(), "gamedp-"));
const problems = [];
let browser;

/** @type {import("puppeteer-core").Page} */
export let page;

before(async () => {
  browser = await launch();
  page = await browser.newPage();
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("request", (it) => /^(file|data):/.test(it.url()) || problems.push(it.url()));
});

afterEach(async () => {
  await page.evaluate(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
  assert.deepEqual(problems.splice(0), []);
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @type {Map<string, string>} The file of each command that has run. */
const files = new Map();

/**
 * @param {string} command An example and its flags, with spaces between them.
 * @param {{width: number, height: number}} viewport
 */
export async function open(command, viewport = DESKTOP) {
  if (!files.has(command)) files.set(command, write(command, join(folder, `${files.size}.html`)));
  await page.setViewport(viewport);
  await page.goto(files.get(command));
}

// Selectors.

/** @type {(label: string) => string} */
export const cell = (label) => `.cell[aria-label*="= ${label}:"]`;

/** @type {(name: string) => string} */
export const button = (name) => `::-p-xpath(//button[. = "${name}"])`;

/** @type {(name: string) => string} The row of a move, whose name follows a letter. */
export const move = (name) =>
  `::-p-xpath(//*[@id = "moves"]//button[substring(span, 2) = "${name}"])`;

// Reading.

/** @type {(selector: string) => Promise<string[]>} */
export function texts(selector) {
  return page.evaluate(
    (it) => [...document.querySelectorAll(it)].map((each) => each.textContent),
    selector,
  );
}

/** @type {(selector: string) => Promise<string>} */
export const text = async (selector) => (await texts(selector))[0];

/** @type {(selector: string) => Promise<number>} */
export const count = async (selector) => (await texts(selector)).length;

/**
 * The texts of all the cells or all the moves. Only those in sight are drawn, so this scrolls.
 * @type {(frame: "#scroller" | "#moves", selector: string) => Promise<string[]>}
 */
export function scrolledTexts(frame, selector) {
  const collect = async (frame, selector) => {
    const found = new Map();
    for (let top = 0; top < frame.scrollHeight; top += frame.clientHeight) {
      for (let left = 0; left < frame.scrollWidth; left += frame.clientWidth) {
        frame.scrollTo(left, top);
        await new Promise(requestAnimationFrame);
        for (const each of frame.querySelectorAll(selector)) {
          const { node, move } = each.closest("button").dataset;
          found.set(Number(node ?? move), each.textContent);
        }
      }
    }
    return [...found].sort(([a], [b]) => a - b).map(([, text]) => text);
  };
  return page.$eval(frame, collect, selector);
}

/** @type {() => Promise<string>} */
export const status = () => text("#status");

/** @type {(selector: string) => Promise<{x: number, y: number, width: number, height: number}>} */
export const rect = (selector) => page.$eval(selector, (it) => it.getBoundingClientRect().toJSON());

/**
 * Whether the middle of an element is on screen, with nothing over it.
 * @type {(selector: string) => Promise<boolean>}
 */
export function isInSight(selector) {
  return page.$eval(selector, (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });
}

/** @type {() => Promise<string[]>} The positions that arrows point to. */
export function arrowTargets() {
  return page.$$eval("#arrows g", (arrows) =>
    arrows
      .map((arrow) => document.querySelector(`[data-node="${arrow.dataset.to}"]`).ariaLabel)
      .map((label) => label.match(/= (.*):/)[1])
      .sort(),
  );
}

// Acting.

/** @type {(frame: string, left: number, top: number) => Promise<void>} */
export function scroll(frame, left, top) {
  const act = (frame, left, top) => {
    frame.scrollTo(left, top);
    return new Promise(requestAnimationFrame).then(() => {});
  };
  return page.$eval(frame, act, left, top);
}

/** @type {(selector: string, clicks?: number) => Promise<void>} */
export async function click(selector, clicks = 1) {
  const middle = await page.$eval(selector, (element) => {
    element.scrollIntoView({ block: "nearest", inline: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  });
  await page.mouse.click(...middle, { count: clicks });
}

/** @type {(...names: string[]) => Promise<void>} */
export async function press(...names) {
  for (const name of names) await click(button(name));
}

/** @type {(...keys: string[]) => Promise<void>} */
export async function type(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** @type {(key: string) => Promise<void>} */
export async function slide(key) {
  await page.focus("input[type=range]");
  await type(key);
}

/** Asks for a hint, and plays it. */
export async function takeHint() {
  await press("Hint");
  await click(".move.best");
}

/** @type {(turn: () => Promise<void>) => Promise<string>} Takes turns, and gives the last status. */
export async function playOut(turn) {
  for (let turns = 0; turns < 100 && !(await status()).includes("Game over"); turns++) await turn();
  return status();
}
