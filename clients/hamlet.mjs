#!/usr/bin/env node
// Hamlet: three alike that touch grow into the next thing. Raise a lighthouse before the green is
// full. It is drawn by whole states. Arguments are passed on to diorama.
import { realpathSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { drive, element } from "./diorama.mjs";

/** @param {string} path */
const own = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

export const SIDE = 6, CELL = 80, LEFT = 40, TOP = 40;
/** @type {[string, number, number][]} each rank's image, with its size */
const RANKS = [["rose-bush", 15, 13], ["oak", 32, 34], ["tent", 26, 17], ["cottage", 45, 41],
  ["inn", 64, 54], ["lighthouse", 45, 79]];
const DEALS = [0, 0, 0, 1, 1, 2];
/** @type {Record<string, number[]>} */
const WAYS = { Left: [-1, 0], Right: [1, 0], Up: [0, -1], Down: [0, 1] };

/** @param {number} column @param {number} row */
const cellAt = (column, row) =>
  Math.min(column, row) >= 0 && Math.max(column, row) < SIDE ? row * SIDE + column : undefined;
/** @param {number} cell @param {number[]} way */
const beside = (cell, [dx, dy]) => cellAt(cell % SIDE + dx, Math.floor(cell / SIDE) + dy);
/** @param {number} cell */
export const neighbours = (cell) => Object.values(WAYS).flatMap((way) => beside(cell, way) ?? []);
/** @param {number} cell */
const corner = (cell) =>
  ({ x: LEFT + cell % SIDE * CELL, y: TOP + Math.floor(cell / SIDE) * CELL });

/**
 * What a piece would grow into on a cell, and the cells that it would swallow.
 * @param {(number | null)[]} board @param {number} cell @param {number} rank
 */
export function grow(board, cell, rank) {
  for (const swallowed = []; ; rank++) {
    const group = new Set([cell]);
    for (const member of group) {
      for (const near of neighbours(member)) if (board[near] === rank) group.add(near);
    }
    if (group.size < 3) return { rank, swallowed };
    swallowed.push(...[...group].slice(1));
  }
}

/** @param {number} rank @param {{ x: number, y: number }} at the corner of its cell */
function sprite(rank, { x, y }, lift = 0) {
  const [name, width, height] = RANKS[rank], zoom = width > 40 ? 1 : width > 20 ? 2 : 3;
  return { images: [own(`assets/harbour/${name}.png`)],
    size: { width: width * zoom, height: height * zoom },
    location: { x: x + (CELL - width * zoom >> 1), y: y + (CELL - height * zoom >> 1) - lift } };
}

/** @param {string} content @param {number} y */
const label = (content, y, size = 16, color = { r: 240, g: 236, b: 220 }) =>
  ({ content, size, color, location: { x: 560, y } });

export class Hamlet {
  /** @type {(number | null)[]} */
  board = Array(SIDE * SIDE).fill(null);
  cursor = 14;
  piece = 0;
  score = 0;
  verdict = "";

  /** @param {import("./diorama.mjs").Diorama} game */
  constructor(game) {
    this.game = game;
    const plots = this.board.map((_, cell) => element("rect", { ...corner(cell), width: CELL,
      height: CELL, fill: (cell + Math.floor(cell / SIDE)) % 2 ? "#6fae55" : "#79b85c" }));
    game.load(element("scene", { title: "Hamlet", width: 840, height: 560 },
      element("map", { src: own("scenes/harbour.tmx"), scale: 2 }),
      element("rect", { x: 24, y: 24, width: 792, height: 512, fill: "#16222ef6" }), ...plots,
      element("rect", { id: "cursor", width: CELL, height: CELL, fill: "#fff6" })));
  }

  place() {
    if (this.verdict) { // any move starts again
      Object.assign(this, { board: this.board.map(() => null), piece: 0, score: 0, verdict: "" });
    } else if (this.board[this.cursor] === null) {
      const { rank, swallowed } = grow(this.board, this.cursor, this.piece);
      for (const cell of swallowed) this.board[cell] = null;
      this.board[this.cursor] = rank;
      this.score += 3 ** rank * (1 + swallowed.length);
      this.luck = ((this.luck ?? this.game.seed % 2 ** 32) * 1664525 + 1013904223) % 2 ** 32;
      this.piece = DEALS[Math.floor(this.luck / 2 ** 32 * DEALS.length)];
      const wins = rank === RANKS.length - 1, loses = !this.board.includes(null);
      this.verdict = wins ? "The light is lit!" : loses ? "No room is left" : "";
      const sound = wins ? "win" : loses ? "lose" : swallowed.length > 0 ? "eat" : "blip";
      this.game.sound(own(`assets/sounds/${sound}.wav`));
    }
  }

  /** @param {import("./diorama.mjs").Json[]} events */
  update(events) {
    for (const { action, key, scene_x: x, scene_y: y } of events) {
      const pointed = cellAt(Math.floor((x - LEFT) / CELL), Math.floor((y - TOP) / CELL));
      const pressed = action === "key_down" ? key : "";
      this.cursor = (pressed in WAYS ? beside(this.cursor, WAYS[pressed]) : pointed) ?? this.cursor;
      const isClick = action === "mouse_button_down" && pointed !== undefined;
      if (isClick || pressed === "Space") this.place();
      if (pressed === "Escape") this.game.quit();
    }
    this.draw();
  }

  draw() {
    const { board, cursor, piece, verdict } = this;
    const isFree = !verdict && board[cursor] === null;
    const joining = isFree ? grow(board, cursor, piece).swallowed : [];
    const hop = Math.round(Math.abs(Math.sin(this.game.tick / 9)) * 6);
    this.game.set("cursor", corner(cursor));
    this.game.show({
      sprites: [
        ...board.flatMap((rank, cell) =>
          rank === null ? [] : sprite(rank, corner(cell), joining.includes(cell) ? hop : 0)),
        ...isFree ? [sprite(piece, corner(cursor), hop)] : [],
        ...verdict ? [] : [sprite(piece, { x: 700, y: 128 })],
        ...RANKS.map((_, rank) =>
          sprite(rank, { x: 556 + rank % 3 * CELL, y: 290 + Math.floor(rank / 3) * CELL }))],
      text: [label("Hamlet", 40, 40, { r: 250, g: 210, b: 60 }),
        { id: "score", ...label(`Score ${this.score}`, 96, 22) },
        { id: "status", ...label(verdict || "To place", 154, 22) },
        label("Three alike that touch\ngrow into the next:", 240),
        label(verdict ? "Click or Space starts again" : "Click, or arrows and Space", 496)],
    });
  }
}

if (realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  await drive(process.argv.slice(2), async (game) => {
    const hamlet = new Hamlet(game);
    for await (const events of game.frames()) hamlet.update(events);
  });
}
