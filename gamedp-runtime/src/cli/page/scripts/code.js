// The tab Code: the textbook solver, and then each step of the derivation.

class Code extends Mode {
  pane = "code";
  /** The key of the rule whose lines are marked. */
  picked = null;
  #stepper = new Stepper("Step of the derivation", game.code.length - 1, () => this.#write());
  controls = this.#stepper.controls;

  constructor() {
    super();
    this.#write();
  }

  leave() {
    this.#stepper.stop();
  }

  /** @returns {string} */
  status() {
    const { step, last } = this.#stepper;
    const head = step
      ? `Step ${step} of ${last}: ${game.code[step].title}.`
      : "The textbook solver.";
    if (this.picked === null) {
      const more = step ? "" : " Step goes from plain recursion to the fast solver.";
      return `${head} Pick a rule, or a line with a mark.${more}`;
    }
    const rule = byId("rules").querySelector(`[data-key="${this.picked}"] code`).cloneNode(true);
    rule.querySelector(".badge")?.remove();
    const lines = byId("code").querySelector(".lit")
      ? "The marked lines come"
      : "No line here comes";
    return `${head} ${lines} from the rule ${rule.textContent}`;
  }

  /**
   * Marks the lines of a rule, or unmarks them.
   * @param {string} key
   * @param {boolean} mustShow Whether the lines may be out of sight, as they are from the rules on a phone.
   */
  pick(key, mustShow) {
    this.picked = key === this.picked ? null : key;
    const first = this.#mark();
    if (!first || !mustShow) return;
    byId("work").scrollIntoView({ block: "nearest" });
    this.#reveal(first);
  }

  /** @returns {HTMLElement | undefined} The first line that is marked. */
  #mark() {
    const lines = [...byId("code").querySelectorAll("[data-key]")];
    for (const line of lines) line.classList.toggle("lit", line.dataset.key === this.picked);
    return lines.find((line) => line.dataset.key === this.picked);
  }

  /** @type {(line: HTMLElement) => void} */
  #reveal(line) {
    const { top, bottom } = line.getBoundingClientRect();
    const { left } = byId("code").getBoundingClientRect();
    reveal(byId("code"), { top, bottom: bottom + 2 * remSize(), left, right: left });
  }

  #write() {
    const { step } = this.#stepper;
    const { words, cost, lines } = game.code[step];
    const shown = differences(step > 1 ? game.code[step - 1].lines : lines, lines);
    const listing = shown.map((line, at) => this.#line(line, shown[at - 1]?.rule !== line.rule));
    const told = [make("p", {}, ...quoted(words)), make("p", { class: "faint" }, cost)];
    byId("code").replaceChildren(...(step ? told : []), make("pre", {}, ...listing));
    byId("code").scrollTo(0, 0);
    this.#mark();
  }

  /** @type {(line: Line, isFirst: boolean) => HTMLElement} */
  #line({ text, rule, change }, isFirst) {
    const index = rule.match(/^rule(\d+)$/)?.[1];
    const mark = index ? badge(Number(index)) : make("span", { class: "badge end" }, "•");
    const tag = { kept: "div", added: "ins", removed: "del" }[change];
    const gutter = make(
      "span",
      { class: "gutter", "aria-hidden": true },
      rule && isFirst ? mark : "",
    );
    const line = make(tag, { class: "line" }, gutter, written(text));
    if (!rule) return line;

    // The keyboard stops once for each stretch of a rule's lines.
    const stop = isFirst && { tabindex: 0, role: "button" };
    const pick = pickers(() => this.pick(rule, false));
    return furnish(line, { "data-key": rule, ...stop, ...pick }, []);
  }
}

/** @type {(text: string) => Children} What stands between backticks becomes code. */
const quoted = (text) => text.split("`").map((it, at) => (at % 2 ? make("code", {}, it) : it));
