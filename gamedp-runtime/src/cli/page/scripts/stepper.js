// Going through steps, and the tab Fill order.

/** A run takes about this long, within the bounds on one pause, all in milliseconds. */
const RUN = { time: 20000, shortest: 60, longest: 800 };

/** A slider with buttons to step and to run. */
class Stepper {
  #timer = null;

  /**
   * @param {string} name
   * @param {number} last The steps go from 0 to this.
   * @param {(step: number) => void} go
   */
  constructor(name, last, go) {
    this.last = last;
    this.go = go;
    this.slider = make("input", {
      type: "range",
      min: 0,
      max: last,
      value: 0,
      "aria-label": name,
      input: andPaint(() => this.to(this.step)),
    });
    this.runner = button("Run", () => (this.#timer ? this.stop() : this.#run()));
    this.runner.className = "runner";
    this.controls = [
      button("Back", () => this.to(this.step - 1)),
      button("Step", () => this.to(this.step + 1)),
      this.runner,
      this.slider,
    ];
  }

  /** @returns {number} */
  get step() {
    return this.slider.valueAsNumber;
  }

  /** @type {(step: number) => void} */
  to(step) {
    this.stop();
    this.#show(step);
  }

  stop() {
    clearInterval(this.#timer);
    this.#timer = null;
    this.runner.textContent = "Run";
  }

  /** @type {(step: number) => void} */
  #show(step) {
    this.slider.value = Math.max(0, Math.min(this.last, step));
    this.go(this.step);
  }

  #run() {
    const pause = Math.max(RUN.shortest, Math.min(RUN.longest, RUN.time / this.last));
    const stride = Math.max(1, Math.round((this.last * pause) / RUN.time));
    const advance = () => {
      this.#show(this.step + stride);
      if (this.step === this.last) this.stop();
    };

    if (this.step === this.last) this.#show(0);
    this.#timer = setInterval(andPaint(advance), pause);
    this.runner.textContent = "Pause";
  }
}

class FillOrder extends BoardMode {
  #places = new Map(game.order.map((at, place) => [at, place]));
  #stepper = new Stepper(
    "Cells filled",
    nodes.length - 1,
    (step) => (this.selected = game.order[step]),
  );
  controls = this.#stepper.controls;
  selected = game.order[0];

  leave() {
    this.#stepper.stop();
  }

  /** @returns {string} */
  status() {
    const rule = game.forever
      ? "The decided positions come first, nearest the end."
      : "Each one needs only those before it.";
    return `Position ${this.#places.get(this.selected) + 1} of ${nodes.length}. ${rule}`;
  }

  value(at) {
    return this.#places.get(at) <= this.#places.get(this.selected) ? trueValue(at) : null;
  }

  click(at) {
    this.#stepper.to(this.#places.get(at));
  }
}
