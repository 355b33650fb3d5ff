// Making elements, and what the browser keeps. Text from the game goes in only as text nodes.

/** @typedef {Record<string, string | number | boolean | Function>} Attributes */
/** @typedef {(Node | string)[]} Children */

/** Two taps on one spot within this many milliseconds and pixels are a double tap. */
const DOUBLE_TAP = { time: 350, distance: 24 };

/** The tab on screen, and the index of the move under the pointer or the focus. */
const view = { mode: null, pointed: null };

/** @type {(id: string) => HTMLElement} */
const byId = (id) => document.getElementById(id);

/**
 * A function is a listener, and `false` leaves an attribute out.
 * @type {(element: Element, attributes: Attributes, children: Children) => Element}
 */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false) element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes: Attributes, ...children: Children) => HTMLElement} */
function make(tag, attributes, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/** @type {(tag: string, attributes: Attributes, ...children: Children) => SVGElement} */
function draw(tag, attributes, ...children) {
  return furnish(document.createElementNS(byId("arrows").namespaceURI, tag), attributes, children);
}

/**
 * Makes the children of `parent` those of `keys`, in that order. `made` has the present ones by their keys.
 * Those that stay are not moved, since that would take the focus from them.
 * @type {(parent: Element, made: Map<number, Element>, keys: number[], create: (key: number) => Element) => void}
 */
function keepChildren(parent, made, keys, create) {
  const wanted = new Set(keys);
  for (const [key, element] of made) {
    if (wanted.has(key)) continue;
    element.remove();
    made.delete(key);
  }

  let next = null;
  for (const key of keys.toReversed()) {
    if (!made.has(key)) made.set(key, parent.insertBefore(create(key), next));
    next = made.get(key);
  }
}

/**
 * Text that may wrap after each comma, so that a list with no spaces does not wrap inside a number.
 * @type {(text: string) => Children}
 */
const wrappable = (text) => text.split(/(?<=[,;])(?=\S)/).flatMap((it) => [it, make("wbr", {})]);

/** @type {() => number} The size of the page's text in pixels, which grows with the window. */
const remSize = () => parseFloat(getComputedStyle(document.documentElement).fontSize);

/** @type {(rule: number) => string} */
const ruleClass = (rule) => `rule${rule % 4}`;

/** @type {(rule: number) => HTMLElement} */
const badge = (rule) => make("span", { class: `badge ${ruleClass(rule)}` }, letter(rule));

/**
 * A listener that does `act`, and shows the result.
 * @type {(act: () => void) => () => void}
 */
const andPaint = (act) => () => {
  act();
  paint();
};

/** @type {(text: string, act: () => void) => HTMLElement} */
const button = (text, act) => make("button", { click: andPaint(act) }, text);

/**
 * The listeners by which an element that is no button does `act`.
 * @type {(act: () => void) => Attributes}
 */
const pickers = (act) => ({
  click: andPaint(act),
  keydown: (event) => event.key === "Enter" && andPaint(act)(),
});

let lastTap = null;

/**
 * The same, but deaf to the second half of a double click: by then another move is under it.
 * @type {(act: () => void) => (event: PointerEvent) => void}
 */
const once = (act) => (event) => {
  const isDoubleTap =
    lastTap !== null &&
    event.timeStamp - lastTap.timeStamp < DOUBLE_TAP.time &&
    Math.hypot(event.x - lastTap.x, event.y - lastTap.y) < DOUBLE_TAP.distance;
  lastTap = event.pointerType === "touch" ? event : null;
  if (event.detail < 2 && !isDoubleTap) andPaint(act)();
};

/**
 * Scrolls `frame` as little as shows `rect`, whose top left corner matters most.
 * @param {HTMLElement} frame
 * @param {{left: number, right: number, top: number, bottom: number}} rect
 * @param {{left: number, top: number}} covered What labels hide of the frame.
 */
function reveal(frame, rect, covered = { left: 0, top: 0 }) {
  const { left, top } = frame.getBoundingClientRect();
  const past = (low, high, min, max) => Math.min(low - min, Math.max(0, high - max));
  frame.scrollBy(
    past(rect.left, rect.right, left + covered.left, left + frame.clientWidth),
    past(rect.top, rect.bottom, top + covered.top, top + frame.clientHeight),
  );
}

/** Pages from files may share their storage, so each game has keys of its own. */
const fingerprint = (() => {
  let hash = 0;
  for (let at = 0; at < source.length; at++) hash = (hash * 31 + source.charCodeAt(at)) | 0;
  return hash;
})();

/** A value that outlives a reload, where the browser allows storage. */
class Stored {
  /**
   * @param {"localStorage" | "sessionStorage"} storage
   * @param {string} name
   */
  constructor(storage, name) {
    this.storage = storage;
    this.key = `gamedp ${name}`;
  }

  /** @returns {any} */
  get() {
    try {
      return JSON.parse(window[this.storage].getItem(this.key));
    } catch {
      return null;
    }
  }

  /** @param {any} value */
  set(value) {
    try {
      window[this.storage].setItem(this.key, JSON.stringify(value));
    } catch {
      // The page works as well without it.
    }
  }
}
