// A chart of points with two axes.

/** @typedef {{name: string, low: number, high: number}} Axis */

/** The room for the labels round a chart, and about how far apart its ticks are, in pixels. */
const MARGIN = { left: 20, right: 20, top: 24, bottom: 44 };
const TICK_GAP = 70;
const DIGIT_WIDTH = 8;
/** Past this many points, a series is one shape, and its points have no titles. */
const MOST_DOTS = 2000;

/**
 * Round whole numbers along an axis that is `length` pixels long.
 * @type {(axis: Axis, length: number) => number[]}
 */
function ticks({ low, high }, length) {
  const gap = Math.max(TICK_GAP, tickWidth(high) + 2 * DIGIT_WIDTH);
  const least = Math.max(1, ((high - low) * gap) / length);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * [1, 2, 5, 10].find((factor) => power * factor >= least);
  const first = Math.ceil(low / step);
  return Array.from(
    { length: Math.floor(high / step) - first + 1 },
    (_, at) => (first + at) * step,
  );
}

/** @type {(tick: number) => string} */
const showTick = (tick) => (Math.abs(tick) < 1e9 ? String(tick) : tick.toPrecision(3));

/** @type {(tick: number) => number} */
const tickWidth = (tick) => DIGIT_WIDTH * showTick(tick).length;

/** @type {() => number} A chart is drawn for text of 15 pixels, and grows with the page's. */
const chartZoom = () => remSize() / 15;

class Chart {
  /**
   * @param {{width: number, height: number}} size
   * @param {Axis} across
   * @param {Axis} up
   * @param {number} [marked] A place along `across` that gets a line and a tick of its own.
   */
  constructor(size, across, up, marked) {
    const width = size.width / chartZoom();
    const height = size.height / chartZoom();
    const top = MARGIN.top;
    const bottom = height - MARGIN.bottom;
    const upTicks = ticks(up, 1.5 * (bottom - top));
    const left = MARGIN.left + Math.max(DIGIT_WIDTH, ...upTicks.map(tickWidth));
    const right = width - Math.max(MARGIN.right, tickWidth(across.high) / 2);

    const share = ({ low, high }, value) => (value - low + 0.5) / (high - low + 1);
    this.x = (value) => left + (right - left) * share(across, value);
    this.y = (value) => bottom - (bottom - top) * share(up, value);
    this.top = top;
    this.bottom = bottom;
    this.radius = Math.max(2, Math.min(6, (0.4 * (right - left)) / (across.high - across.low + 1)));

    const label = (x, y, anchor, text, classes = false) =>
      draw("text", { x, y, "text-anchor": anchor, class: classes }, text);
    const isClear = (tick) =>
      marked === undefined ||
      Math.abs(this.x(tick) - this.x(marked)) > tickWidth(across.high) + DIGIT_WIDTH;
    this.element = draw(
      "svg",
      {
        ...size,
        viewBox: `0 0 ${width} ${height}`,
        role: "img",
        "aria-label": `${up.name} against ${across.name}`,
      },
      ...upTicks.flatMap((tick) => [
        draw("path", { class: "guide", d: `M${left},${this.y(tick)} H${right}` }),
        label(left - 6, this.y(tick) + 4, "end", showTick(tick)),
      ]),
      ...ticks(across, right - left)
        .filter(isClear)
        .map((tick) => label(this.x(tick), bottom + 18, "middle", showTick(tick))),
      draw("path", { class: "frame", d: `M${left},${top} V${bottom} H${right}` }),
      label((left + right) / 2, height - 6, "middle", across.name),
      label(4, 14, "start", up.name),
    );
    if (marked === undefined) return;

    this.element.append(
      draw("path", { class: "frame", d: `M${this.x(marked - 0.5)},${top} V${bottom + 5}` }),
      label(this.x(marked), bottom + 18, "middle", showTick(marked), "marked"),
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

  /** @type {(points: {across: number, up: number, title: string}[], classes: string) => void} */
  dots(points, classes) {
    if (points.length > MOST_DOTS) {
      const d = points.map(({ across, up }) => `M${this.x(across)},${this.y(up)}h0`).join("");
      return this.element.append(draw("path", { class: `dots ${classes}`, d }));
    }

    for (const { across, up, title } of points) {
      const attributes = { class: classes, cx: this.x(across), cy: this.y(up), r: this.radius };
      this.element.append(draw("circle", attributes, draw("title", {}, title)));
    }
  }
}
