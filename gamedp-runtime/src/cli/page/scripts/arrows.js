// The arrows from the selected position to those that it depends on.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {[Point, Point, Point]} Curve The start, the control point and the end. */

/** Past this many arrows they are thin, go only to cells that are drawn, and few carry their letter. */
const MANY_ARROWS = 9;
/** The radius of a letter's badge, and how far an arrow reaches into a cell, in pixels. */
const BADGE = 9;
const INSET = 6;

/**
 * Where the line from the middle of a box toward a point is about to leave the box.
 * @type {(from: Box, toward: Point) => Point}
 */
function rim(from, toward) {
  const dx = toward.x - from.x;
  const dy = toward.y - from.y;
  const scale = Math.min((from.w - INSET / 2) / Math.abs(dx), (from.h - INSET) / Math.abs(dy));
  return { x: from.x + dx * scale, y: from.y + dy * scale };
}

/** @type {(a: Box, b: Box) => Curve} */
function curve(a, b) {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const length = Math.hypot(dx, dy);
  const middle = { x: a.x + dx / 2, y: a.y + dy / 2 };

  if (!length) {
    const x = a.x + a.w;
    return [
      { x, y: a.y - a.h / 2 },
      { x: x + 2 * a.h, y: a.y },
      { x, y: a.y + a.h / 2 },
    ];
  }

  if (game.layout.grid) {
    // An arrow past other cells bends round them, and in the top row away from the labels.
    const isOnTop = dy === 0 && a.y === layout.boxAt(0, 0).y;
    const side = (dx < 0 || (dx === 0 && dy > 0)) !== isOnTop ? -1 : 1;
    const bend = length > 5 * Math.max(a.w, a.h) ? (side * (a.h + length / 7)) / length : 0;
    const control = { x: middle.x + bend * dy, y: middle.y - bend * dx };
    return [rim(a, control), control, rim(b, control)];
  }

  if (Math.abs(dy) < 4) {
    const control = { x: middle.x, y: a.y - 2.2 * a.h - length / 9 };
    return [{ x: a.x, y: a.y - a.h }, control, { x: b.x, y: b.y - b.h }];
  }

  const start = { x: a.x, y: a.y + Math.sign(dy) * a.h };
  const end = { x: b.x, y: b.y - Math.sign(dy) * b.h };
  return [start, { x: middle.x, y: (start.y + end.y) / 2 }, end];
}

/** @type {(path: Curve, to: number, classes: string) => SVGElement} */
function arrow([start, control, end], to, classes) {
  const angle = Math.atan2(end.y - control.y, end.x - control.x);
  const size = classes.includes("best") ? 13 : 10;
  const back = (turn, by) =>
    `${end.x - by * Math.cos(angle + turn)},${end.y - by * Math.sin(angle + turn)}`;

  return draw(
    "g",
    { class: classes, "data-to": to },
    draw("path", { d: `M${start.x},${start.y} Q${control.x},${control.y} ${back(0, size * 0.7)}` }),
    draw("polygon", { points: `${end.x},${end.y} ${back(0.5, size)} ${back(-0.5, size)}` }),
  );
}

/**
 * A place for a badge on or beside a curve, clear of every box in `taken`.
 * @type {(path: Curve, taken: Box[]) => Point | undefined}
 */
function freeSpot([start, control, end], taken) {
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  const across = { x: (start.y - end.y) / length, y: (end.x - start.x) / length };
  const spot = (t, offset) => {
    const along = (axis) =>
      (1 - t) ** 2 * start[axis] + 2 * t * (1 - t) * control[axis] + t * t * end[axis];
    return { x: along("x") + offset * across.x, y: along("y") + offset * across.y };
  };
  const isFree = ({ x, y }) =>
    taken.every((it) => Math.abs(x - it.x) >= it.w + BADGE || Math.abs(y - it.y) >= it.h + BADGE);

  // On a short arrow, a badge would hide the line.
  const offsets = [...(length > 7 * BADGE ? [0] : []), 1.7 * BADGE, -1.7 * BADGE];
  const places = [0.5, 0.45, 0.55, 0.4, 0.6, 0.35, 0.65, 0.3, 0.7, 0.25, 0.75];
  return offsets.flatMap((offset) => places.map((t) => spot(t, offset))).find(isFree);
}

/**
 * In a graph, the moves of the other positions on screen.
 * @type {() => SVGElement[]}
 */
function faintArrows() {
  const { selected } = view.mode;
  const isShown = (to) => cells.has(to) && (!isPartial || to === selected);
  const from = (at) =>
    successors(at)
      .filter(isShown)
      .map((to) => arrow(curve(layout.box(at), layout.box(to)), to, "plain"));
  return isGraph ? [...cells.keys()].filter((at) => at !== selected).flatMap(from) : [];
}

/**
 * The move whose arrow goes to each target. Where several share one, the last of these has it: any
 * listed move, one with a tag, the chosen one, the one that is pointed at.
 * @type {(tags: Map<number, string>) => Map<number, number>}
 */
function arrowOwners(tags) {
  const { mode, pointed } = view;
  const { moves } = nodes[mode.selected];
  const listed = mode.listed();
  const owners = new Map();

  for (const index of [...listed, ...tags.keys(), mode.chosen, pointed]) {
    for (const to of moves[index]?.targets.filter((it) => layout.has(it)) ?? []) {
      owners.delete(to);
      owners.set(to, index);
    }
  }
  return owners;
}

function paintArrows() {
  const { mode, pointed } = view;
  const { chosen } = mode;
  const { moves } = nodes[mode.selected];
  const tags = mode.tags();
  const all = [...arrowOwners(tags)];
  const isMany = all.length > MANY_ARROWS;
  const standsOut = (index) => index === chosen || index === pointed;
  const owners = new Map(all.filter(([to, index]) => !isMany || cells.has(to) || standsOut(index)));
  const indices = [...owners.values()].sort((a, b) => b - a);
  const firstOfRules = new Map(indices.map((index) => [moves[index].rule, index])).values();
  const lettered = new Set(isMany ? [chosen, pointed, ...firstOfRules] : indices);

  const from = layout.box(mode.selected);
  const taken = [...cells.keys()].map((at) => layout.box(at));
  const arrows = [];
  const badges = [];
  for (const [to, index] of owners) {
    const { rule } = moves[index];
    const path = curve(from, layout.box(to));
    const colour = sentences([ruleClass(rule), pointed !== null && pointed !== index && "dim"]);
    const weight = index === chosen ? "best" : tags.has(index) && "tagged";
    arrows.push(arrow(path, to, sentences([colour, weight, isMany && "thin"])));

    const spot = lettered.has(index) && freeSpot(path, taken);
    if (!spot) continue;
    taken.push({ ...spot, w: BADGE, h: BADGE });
    badges.push(
      draw("circle", { class: colour, cx: spot.x, cy: spot.y, r: BADGE }),
      draw("text", spot, letter(rule)),
    );
  }

  byId("behind").replaceChildren(...faintArrows());
  byId("arrows").replaceChildren(...arrows, ...badges);
}
