// Playing one game.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  EIGHT_PILES,
  PHONE,
  button,
  cell,
  click,
  count,
  isInSight,
  move,
  open,
  page,
  playOut,
  press,
  status,
  takeHint,
  text,
} from "../driver.js";

test("playing keeps the score, has hints and undo, and says who takes the last pile", async () => {
  await open("stone_game --piles 1,5,233,7");
  await press("Play");
  await click(move("right"));
  assert.match(await status(), /You 7, solver 233/);

  await press("Undo");
  assert.match(
    await playOut(takeHint),
    /You 234, solver 12\. Game over\. You win\. The solver got the last 7\./,
  );
});

test("a hint is named, and in sight", async () => {
  await open("nim --at 90");
  await press("Play", "Hint");
  assert.equal(await status(), "Hint: take k=90. It wins.");
  assert.ok(await isInSight(".move.best"));
});

test("a hint in a lost position says that it is lost", async () => {
  await open("take_away --stones 8");
  await press("Play", "Hint");
  assert.match(await status(), /^The position is lost/);
});

test("a double click is one move", async () => {
  await open("take_away --stones 20");
  await press("Play");
  await click(move("take k=1"), 2);
  assert.equal(await text("#position"), "n = 16");
});

test("a double tap is one move", async () => {
  await open("take_away --stones 20", PHONE);
  await press("Play");
  // A phone may count each tap as a first click.
  await page.evaluate(() => {
    const tap = () => new PointerEvent("click", { pointerType: "touch", detail: 1 });
    for (const each of [tap(), tap()]) document.querySelector(".move").dispatchEvent(each);
  });
  assert.equal(await text("#position"), "n = 16");
});

test("a game outlives another tab and a reload", async () => {
  await open("stone_game --piles 1,5,233,7,4,4");
  await press("Play", "Solver starts");
  await click(move("left"));
  const before = await status();

  await press("Explore", "Play");
  assert.equal(await status(), before);
  await page.reload();
  assert.equal(await status(), before);

  await press("Undo");
  assert.match(await status(), /You 0, solver 1\./);
});

test("the solver finishes at once", async () => {
  // Cell 1 comes first, and wins more slowly.
  await open("tic_tac_toe --at ..O/O../X.X");
  await press("Play", "Solver starts");
  assert.match(await status(), /^The solver played mark cell=8\. Game over\. The solver wins/);
});

test("the solver never loses tic-tac-toe", async () => {
  await open("tic_tac_toe");
  await press("Play");
  assert.match(await playOut(() => click(".move")), /The solver wins/);
});

test("a drawn game with cycles ends by repetition", async () => {
  await open("cat_and_mouse");
  await press("Play");
  const said = [];
  const last = await playOut(async () => {
    said.push(await status());
    await takeHint();
  });
  assert.match(said.at(-1), /has come up before/);
  assert.match(last, /Game over\. A draw by repetition/);
});

test("either player of a common score can be played to the end", async () => {
  await open("kill_all_pawns");
  await press("Play");
  await click(move("capture p=0"));
  await click(".move");
  assert.match(await status(), /^You are alice\. Score 6\. Game over\. Best play gives 8\./);

  await press("Solver starts");
  assert.match(await status(), /^You are bob\. The solver played capture p=1\. Score 2\./);
  await takeHint();
  assert.match(await status(), /Score 8\. Game over/);
});

test("one player plays a whole game against the adversary", async () => {
  await open("guess_number");
  await press("Play");
  assert.equal(await page.$(button("Solver starts")), null);
  await click(cell("(2, 11)"));
  assert.match(await status(), /^You are guesser\. The adversary picked \(2, 11\)\. Score 1\./);

  await press("Undo");
  assert.match(
    await playOut(takeHint),
    /The adversary picked \(8, 9\)\. Score 16\. Game over\. Best play gives 16\./,
  );
});

for (const command of [
  "stone_game_ii",
  "can_i_win",
  "octal --code 0.137 --at 9,14",
  "partisan --at 11",
  "kill_all_pawns",
]) {
  test(`random play never beats the value of ${command}`, async () => {
    await open(command);
    // This runs in the page, on its own `Match`.
    const shortfalls = await page.evaluate(() => {
      let seed = 1;
      const random = (count) => (seed = (seed * 48271) % 2147483647) % count;
      const anyChoice = (parts) => {
        const all = parts.flatMap((at, part) =>
          nodes[at].moves.map((_, index) => ({ part, index })),
        );
        return all[random(all.length)];
      };
      // What the person has come away with, as a number that they want high.
      const lead = (starter, choose) => {
        const match = new Match(starter);
        while (!match.result) match.play(choose(match.parts));
        const [yours, solvers] = match.totals.map(Number);
        if (isCommon) return (yours + solvers) * (starter === PERSON ? 1 : -1);
        if (hasGains) return yours - solvers;
        return (
          Number(match.result.startsWith("You win")) - Number(match.result.startsWith("The solver"))
        );
      };

      const best = [PERSON, SOLVER].map((starter) => lead(starter, finishingChoice));
      const games = Array.from({ length: 200 }, (_, at) => best[at % 2] - lead(at % 2, anyChoice));
      return { sides: best[0] + best[1], least: Math.min(...games), most: Math.max(...games) };
    });
    assert.equal(shortfalls.sides, 0);
    assert.ok(shortfalls.least >= 0 && shortfalls.most > 0, JSON.stringify(shortfalls));
  });
}

test("a hint adds the rest of the game to the score so far, and names the real winner", async () => {
  await open(EIGHT_PILES);
  await press("Play");
  await click(move("left"));
  await press("Hint");
  assert.equal(
    await status(),
    "You 3, solver 90. Hint: right. With best play, your lead is -87 so far + 33 to come = -54: the solver wins by 54.",
  );
  assert.equal(await text("#verdict"), "▼ with best play, the solver wins by 54");
  assert.equal(await count(".cell.win"), 0);

  assert.match(await playOut(takeHint), /You 50, solver 104\. Game over\. The solver wins/);
  assert.equal(await text("#verdict"), "▼ in the end, the solver wins by 54");
});

test("a hint adds up two totals, and a common score", async () => {
  await open("stone_game_ii");
  await press("Play");
  await click(move("take x=1"));
  await press("Hint");
  assert.match(
    await status(),
    /you get 2 so far \+ 8 to come = 10, and the solver 16 so far \+ 0 to come = 16: the solver wins by 6\.$/,
  );
  assert.match(await playOut(takeHint), /You 10, solver 16\. Game over/);

  await open("kill_all_pawns");
  await press("Play", "Solver starts", "Hint");
  assert.match(await status(), /With best play, the score is 2 so far \+ 6 to come = 8\.$/);
});
