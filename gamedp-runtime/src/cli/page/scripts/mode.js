// What every tab does, and the tab Code.

class Mode {
  /** The id of the element that the tab fills. */
  pane;
  /** @type {HTMLElement[]} */
  controls = [];

  /** @returns {string} */
  status() {
    return "";
  }

  /** Fits a pane other than the board to the room that it has. */
  fit() {}

  /** Stops what runs by itself, when another tab is opened. */
  leave() {}
}

class Code extends Mode {
  pane = "code";

  constructor() {
    super();
    const [own, support] = game.code.map(Code.#listing);
    byId("code").append(own);
    if (!support) return;
    byId("code").append(make("details", {}, make("summary", {}, "The support module"), support));
  }

  /** @type {(code: string) => HTMLElement} */
  static #listing(code) {
    const line = (text) => make("span", { class: /^\s*\/\//.test(text) && "faint" }, `${text}\n`);
    return make("pre", {}, ...code.split("\n").map(line));
  }

  status() {
    return "The solver for these rules, as plain Rust that needs no crate.";
  }
}
