// Opening an example's page, and using it as a person would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "./browser.js";

export const DESKTOP = { width: 1440, height: 810 };
export const PHONE = { width: 390, height: 720 };

const folder = mkdtempSync(join(tmpdir(), "gamedp-"));
const problems = [];
let browser;
let opened = 0;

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

/**
 * @param {string} command An example and its flags, with spaces between them.
 * @param {{width: number, height: number}} viewport
 */
export async function open(command, viewport = DESKTOP) {
  const [example, ...flags] = command.split(" ");
  const file = join(folder, `${opened++}.html`);
  execFileSync(join(process.env.EXAMPLES, example), ["html", "--output", file, ...flags]);
  await page.setViewport(viewport);
  await page.goto(pathToFileURL(file).href);
}

/** @type {(count: number) => string} The numbers from 1, as the value of a flag. */
export const upTo = (count) => Array.from({ length: count }, (_, at) => at + 1).join(",");

// Selectors.

/** @type {(label: string) => string} */
export const cell = (label) => `.cell[aria-label*="= ${label}:"]`;

/** @type {(name: string) => string} */
export const button = (name) => `::-p-xpath(//button[. = "${name}"])`;

/** @type {(name: string) => string} The row of a move, whose name follows a letter. */
export const move = (name) =>
  `::-p-xpath(//*[@id = "moves"]/button[substring(span, 2) = "${name}"])`;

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
