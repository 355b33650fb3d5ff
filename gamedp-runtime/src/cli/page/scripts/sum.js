// The parts of a sum, and the XOR of their values as columns of bits.

/**
 * The cells of a row: a label, a value, and its `width` bits, with those of `marked` standing out.
 * @type {(label: string, value: Value, width: number, marked: bigint) => Children}
 */
function sumRow(label, value, width, marked) {
  const bit = (place) =>
    make((marked >> place) & 1n ? "mark" : "span", {}, String((value[0] >> place) & 1n));
  const bits = range(0, width).map((at) => bit(BigInt(width - 1 - at)));
  return [
    make("small", {}, ...wrappable(label)),
    make("b", {}, show(value)),
    make("span", { class: "bits" }, ...bits),
  ];
}

function paintSum() {
  const { mode } = view;
  const table = byId("sum");
  table.hidden = !(mode.parts?.length > 1);
  if (table.hidden) return table.replaceChildren();

  // The winning move flips in its part exactly the bits that are 1 in the XOR.
  const { parts, part, total } = mode;
  const move = mode.isInSum && nodes[mode.selected].moves[mode.chosen];
  const wins = move && sumAfter(parts, part, move)[0] === 0n;
  const flipped = wins ? total[0] : 0n;

  const values = [...parts.map(trueValue), total, ...(wins ? [move.worth] : [])];
  const width = longest(values.map(([it]) => it.toString(2)));
  table.style.setProperty("--value", `${longest(values.map(show))}ch`);

  const chips = parts.map((at, index) => {
    const attributes = {
      class: isOver(at) ? "chip faint" : "chip",
      title: `Part ${index + 1}`,
      "aria-pressed": String(index === part),
      click: andPaint(() => mode.pick(index)),
    };
    const label = `${variables} = ${labelOf(at)}`;
    const marked = index === part ? flipped : 0n;
    return make("button", attributes, ...sumRow(label, trueValue(at), width, marked));
  });

  const xor = parts.every(isOver) ? "XOR" : `XOR: ${RESULTS[outcome(total)]}`;
  const foot = make(
    "footer",
    {},
    make("p", { id: "total" }, ...sumRow(xor, total, width, flipped)),
  );
  if (wins) {
    const row = sumRow(`part ${part + 1} becomes`, move.worth, width, flipped);
    foot.append(make("p", { id: "after" }, ...row));
  }

  const hasFocus = table.contains(document.activeElement);
  table.replaceChildren(...chips, foot);
  const picked = chips[part];
  if (!picked) return;

  const { x, y, width: across, height } = picked.getBoundingClientRect();
  reveal(table, new DOMRect(x, y, across, height + foot.offsetHeight));
  if (hasFocus) picked.focus({ preventScroll: true });
}
