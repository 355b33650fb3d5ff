// A chart of points with two axes.

/** @typedef {{name: string, low: number, high: number}} Axis */

/** The room for the labels round a chart, and about how far apart its ticks are, in pixels. */
const MARGIN = { left: 20, right: 20, top: 44, bottom: 44 };
const TICK_GAP = 70;
const DIGIT_WIDTH = 8;

/**
 * Round whole numbers along an axis that is `length` pixels long.
 * @type {(axis: Axis, length: number) => number[]}
 */
function ticks({ low, high }, length) {
  const least = Math.max(1, ((high - low) * TICK_GAP) / length);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * [1, 2, 5, 10].find((factor) => power * factor >= least);
  const first = Math.ceil(low / step);
  return Array.from(
    { length: Math.floor(high / step) - first + 1 },
    (_, at) => (first + at) * step,
  );
}

/** @type {(tick: number) => string} */
const showTick = (tick) => (Math.abs(tick) < 1e7 ? String(tick) : tick.toPrecision(3));

class Chart {
  /**
   * @param {{width: number, height: number}} size
   * @param {Axis} across
   * @param {Axis} up
   */
  constructor({ width, height }, across, up) {
    const top = MARGIN.top;
    const bottom = height - MARGIN.bottom;
    const upTicks = ticks(up, 1.5 * (bottom - top));
    const left =
      MARGIN.left + DIGIT_WIDTH * Math.max(1, ...upTicks.map((it) => showTick(it).length));
    const right = width - MARGIN.right;

    const share = ({ low, high }, value) => (value - low + 0.5) / (high - low + 1);
    this.x = (value) => left + (right - left) * share(across, value);
    this.y = (value) => bottom - (bottom - top) * share(up, value);
    this.top = top;
    this.bottom = bottom;
    this.radius = Math.max(2, Math.min(6, (0.4 * (right - left)) / (across.high - across.low + 1)));

    const label = (x, y, anchor, text) => draw("text", { x, y, "text-anchor": anchor }, text);
    this.element = draw(
      "svg",
      { width, height, role: "img", "aria-label": `${up.name} against ${across.name}` },
      ...upTicks.flatMap((tick) => [
        draw("path", { class: "guide", d: `M${left},${this.y(tick)} H${right}` }),
        label(left - 6, this.y(tick) + 4, "end", showTick(tick)),
      ]),
      ...ticks(across, right - left).map((tick) =>
        label(this.x(tick), bottom + 18, "middle", showTick(tick)),
      ),
      draw("path", { class: "frame", d: `M${left},${top} V${bottom} H${right}` }),
      label((left + right) / 2, height - 6, "middle", across.name),
      label(4, 14, "start", up.name),
    );
  }

  /**
   * Shades the columns from `first` to `last`, under all that is drawn.
   * @type {(first: number, last: number, classes: string) => void}
   */
  shade(first, last, classes) {
    const x = this.x(first - 0.5);
    const size = { width: this.x(last + 0.5) - x, height: this.bottom - this.top };
    this.element.prepend(draw("rect", { class: classes, x, y: this.top, ...size }));
  }

  /** @type {(across: number, text: string) => void} Marks where something starts. */
  flag(across, text) {
    const x = this.x(across - 0.5);
    const anchor = x > this.element.getAttribute("width") / 2 ? "end" : "start";
    this.element.append(
      draw("path", { class: "frame", d: `M${x},${this.top - 6} V${this.bottom}` }),
      draw("text", { class: "flag", x, y: this.top - 10, "text-anchor": anchor }, text),
    );
  }

  /** @type {(across: number, up: number, classes: string, title: string) => void} */
  dot(across, up, classes, title) {
    const attributes = { class: classes, cx: this.x(across), cy: this.y(up), r: this.radius };
    this.element.append(draw("circle", attributes, draw("title", {}, title)));
  }
}
