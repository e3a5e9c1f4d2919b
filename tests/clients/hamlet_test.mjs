// Plays clients/hamlet.mjs with the mouse and the keys.
import assert from "node:assert/strict";
import { test } from "node:test";
import { drive } from "../../clients/diorama.mjs";
import { CELL, Hamlet, LEFT, SIDE, TOP, grow, neighbours } from "../../clients/hamlet.mjs";

const SEED = "8"; // a deal that the greedy player below can win

async function play(body) {
  const isDone = await drive(["--lockstep", "--headless", "--seed", SEED], async (game) => {
    const hamlet = new Hamlet(game);
    const frame = async (keys = []) => hamlet.update(await game.step(1, { keys }));
    const shown = async (id) => (await game.node(id)).text;
    /** Clicks the free cell that `merit` likes best, until the game is over. */
    async function finish(merit) {
      while (!hamlet.verdict) {
        const free = [...hamlet.board.keys()].filter((cell) => hamlet.board[cell] === null);
        const cell = free.reduce((best, next) => merit(next) > merit(best) ? next : best);
        const x = LEFT + cell % SIDE * CELL + 9, y = TOP + Math.floor(cell / SIDE) * CELL + 9;
        game.input("mouse_button_down", { button: "Left", x, y });
        game.input("mouse_button_up", { button: "Left", x, y });
        await frame();
        assert.notEqual(hamlet.board[cell], null);
      }
    }
    await frame();
    await body({ hamlet, frame, shown, finish });
    return true;
  });
  assert(isDone);
}

test("growth runs on while three alike touch, and not across the edge", () => {
  const board = Array(SIDE * SIDE).fill(null);
  Object.assign(board, { 5: 0, 7: 0, 8: 0, 0: 1, 12: 1 });
  assert.deepEqual(grow(board, 6, 0), { rank: 2, swallowed: [7, 8, 0, 12] });
  assert.deepEqual(grow(board, 4, 0), { rank: 0, swallowed: [] });
});

test("keeping like beside like raises the lighthouse", () =>
  play(async ({ hamlet, shown, finish }) => {
    await finish((cell) => {
      const { rank, swallowed } = grow(hamlet.board, cell, hamlet.piece);
      const near = neighbours(cell).map((other) => swallowed.includes(other) ? null
        : hamlet.board[other]);
      const count = (wanted) => near.filter((other) => other === wanted).length;
      return 9 * swallowed.length + 9 * count(rank) + 4 * count(rank + 1) + 2 * count(null);
    });
    assert.equal(await shown("status"), "The light is lit!");
  }));

test("a full green loses, and Space starts again", () =>
  play(async ({ hamlet, frame, shown, finish }) => {
    await finish((cell) => -grow(hamlet.board, cell, hamlet.piece).swallowed.length);
    assert.equal(await shown("status"), "No room is left");
    await frame(["Space"]);
    assert.deepEqual([await shown("status"), await shown("score")], ["To place", "Score 0"]);
  }));

test("the arrows stop at the edge, and a taken cell takes no more", () =>
  play(async ({ hamlet, frame, shown }) => {
    for (const key of ["Left", "Left", "Left", "Up", "Space", "Space"]) {
      await frame([key]);
      await frame();
    }
    assert.deepEqual([hamlet.board.indexOf(0), await shown("score")], [SIDE, "Score 1"]);
  }));
