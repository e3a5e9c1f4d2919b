// Drives Diorama from Node 18 or later. Copy this file beside your game.
//
//     await drive(["level.tmx"], async (game) => {
//       for await (const events of game.frames()) { ... }
//     });
//
// Each method is the command of its name in diorama-protocol(7). In the keys of attributes, flipX
// may stand for flip-x.
import { spawn } from "node:child_process";
import { endianness } from "node:os";
import { createInterface } from "node:readline";

/** @typedef {Record<string, any>} Json */
/** @typedef {string | number | (string | number)[]} Nodes */

/** Diorama refused a message, could not start, or failed. */
export class DioramaError extends Error {
  name = "DioramaError";
}

/** The run is over, as when the window is closed. Outside lockstep, drive() swallows it. */
export class Closed extends Error {
  name = "Closed";
}

/** @type {Record<string, string>} */
const PREFIXES = { key: "", mouse_button: "Mouse ", pad_button: "Pad " };

/** @param {Json} keys */
const hyphenated = (keys) => Object.fromEntries(Object.entries(keys).map(([key, value]) =>
  [key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`), value]));

/**
 * An element of diorama-scene(5), such as element("move", { vx: 60 }).
 * @param {string} kind @param {Json} [attributes] @param {...Json} children @returns {Json}
 */
export const element = (kind, attributes = {}, ...children) =>
  ({ kind, children, ...hyphenated(attributes) });

/**
 * Gives `play` a run of `diorama drive`, which ends when `play` does, however that is.
 * @template T @param {string[]} args @param {(game: Diorama) => Promise<T>} play
 * @returns {Promise<T | undefined>} what `play` returns, unless the run ends first
 */
export async function drive(args, play) {
  const game = new Diorama(args);
  try {
    const result = await play(game);
    await game.close();
    return result;
  } catch (error) {
    await game.stop();
    // In lockstep, a quiet end would let a test pass without its assertions.
    if (!(error instanceof Closed) || args.includes("--lockstep")) throw error;
  }
}

/**
 * A run of `diorama drive`. The program is $DIORAMA, or is on PATH.
 *
 * Changes wait, and are written together at the next step or question. That call also rejects
 * with the error of any change that was refused.
 */
export class Diorama {
  /** @type {Set<string>} named as in scenes: "Left", "Mouse Left", "Pad A" */
  held = new Set();
  tick = 0;
  /** The run's own, known after the first step or question. */
  seed = 0;
  /** @type {Json[]} */
  #events = [];
  /** @type {Map<number, string>} by line, since a reply repeats its error event */
  #errors = new Map();
  /** @type {string[]} those after the last that was answered */
  #lines = [];
  #answered = 0;
  #written = 0;
  /** @type {Map<number, { resolve: (reply: Json) => void, reject: (error: Error) => void }>} */
  #waiting = new Map();
  /** @type {Promise<Json[]>} */
  #lastStep = Promise.resolve([]);
  /** @type {Error | undefined} */
  #ending;
  #ended;

  /** @param {string[]} [args] */
  constructor(args = []) {
    const program = process.env.DIORAMA || "diorama";
    this.process = spawn(program, ["drive", ...args, "--events", "json"],
      { stdio: ["pipe", "pipe", "inherit"] });
    this.process.stdin.on("error", () => {}); // the exit status tells why
    this.process.on("error", ({ message }) => {
      this.#ending ??= new DioramaError(
        `cannot start ${program}: ${message}. Put diorama on PATH, or its path in $DIORAMA.`);
    });
    createInterface(this.process.stdout).on("line", (line) => this.#take(JSON.parse(line)));
    this.#ended = new Promise((resolve) => this.process.on("close", (status, signal) => {
      this.#ending ??= status === 0 ? new Closed("the run is over")
        : new DioramaError(`diorama ended with status ${status ?? signal}`);
      this.#ending = this.#takeErrors() ?? this.#ending;
      for (const { reject } of this.#waiting.values()) reject(this.#ending);
      resolve(undefined);
    }));
  }

  // Time

  /** Steps until the run is over, and gives the events of each step. */
  async *frames(ticks = 1, { ahead = false } = {}) {
    try {
      for (;;) yield await this.step(ticks, { ahead });
    } catch (error) {
      if (!(error instanceof Closed)) throw error;
    }
  }

  /**
   * Lets ticks pass, with any `keys` held, and gives the events since the last step.
   * With `ahead` it waits only for the step before, so that Diorama draws one frame while the game
   * works out the next. Events then come a step later.
   * @param {number} [ticks] @param {{ keys?: Iterable<string>, ahead?: boolean }} [options]
   * @returns {Promise<Json[]>}
   */
  async step(ticks = 1, { keys, ahead = false } = {}) {
    const before = this.#lastStep;
    const request = { ticks, keys: typeof keys === "string" ? [keys] : keys && [...keys] };
    const events = this.#request("step", request, () => this.#events.splice(0));
    events.catch(() => {}); // whoever waits for it next hears of it
    this.#lastStep = ahead ? events : Promise.resolve([]);
    return ahead ? before : [...await before, ...await events];
  }

  // Changes

  /** Any command. @param {string} op @param {Json} [keys] */
  send(op, keys = {}) { this.#lines.push(JSON.stringify({ op, ...hyphenated(keys) })); }

  /** A whole state: window, sprites, text, default_font and fps. @param {Json} state */
  show(state) { this.#lines.push(JSON.stringify(state)); }

  /**
   * A file, with the `name` of one of its levels, or an element("scene", ...).
   * @param {string | Json} level @param {string} [name]
   */
  load(level, name) {
    this.send("load", { [typeof level === "string" ? "file" : "scene"]: level, level: name });
  }

  restart() { this.send("restart"); }

  quit() { this.send("quit"); }

  /** @param {string} action @param {Json} [fields] */
  input(action, fields) { this.send("input", { action, ...fields }); }

  /** @param {Json} settings */
  window(settings) { this.send("window", settings); }

  /** @param {string} kind @param {Json} [attributes] @param {...Json} children */
  add(kind, attributes, ...children) { this.send("add", element(kind, attributes, ...children)); }

  /** @param {string} template @param {Json} [attributes] */
  spawn(template, attributes) { this.send("spawn", { template, ...attributes }); }

  /** @param {Nodes | null} node null for the scene's `vars` @param {Json} fields */
  set(node, fields) { this.send("set", { node: node ?? undefined, ...fields }); }

  /** @param {Nodes} node @param {ArrayLike<number>} to x, y, x, y and so on */
  move(node, to) {
    const bytes = Buffer.from(new Float32Array(to).buffer);
    if (endianness() === "BE") bytes.swap32();
    this.send("move", { node, to: bytes.toString("base64") });
  }

  /** @param {Nodes} node @param {Json} attributes */
  place(node, attributes) { this.send("place", { node, ...attributes }); }

  /** @param {Nodes} node @param {string} field @param {Json} attributes */
  tween(node, field, attributes) { this.send("tween", { node, field, ...attributes }); }

  /** @param {Nodes} node @param {string} name */
  animate(node, name) { this.send("animate", { node, name }); }

  /** @param {Nodes} node */
  remove(node) { this.send("remove", { node }); }

  /**
   * @param {Nodes} layer @param {number} column @param {number} row
   * @param {(number | null)[][]} tiles @param {{ tileset?: string, flip?: string }} [options]
   */
  setTiles(layer, column, row, tiles, options) {
    this.send("set_tiles", { layer, column, row, tiles, ...options });
  }

  /** @param {{ x?: number, y?: number, zoom?: number }} view */
  camera(view) { this.send("camera", view); }

  /** @param {string} src */
  sound(src, volume = 1) { this.send("sound", { src, volume }); }

  // Questions

  /** Any command, and its reply. @param {string} op @param {Json} [keys] */
  ask(op, keys = {}) { return this.#request(op, keys, (reply) => reply); }

  state() { return this.ask("state"); }

  /** @param {Nodes} node @returns {Promise<Json[]>} */
  async nodes(node) { return (await this.ask("node", { node })).nodes; }

  /** The first of nodes(), which must not be gone. @param {Nodes} node */
  async node(node) {
    const [first] = await this.nodes(node);
    if (!first) throw new DioramaError(`the node ${JSON.stringify(node)} is gone`);
    return first;
  }

  /** @param {number} x @param {number} y @returns {Promise<Json[]>} */
  async tile(x, y) { return (await this.ask("tile", { x, y })).tiles; }

  /**
   * The layer's tiles, or those of a block, as rows with null for an empty cell.
   * @param {Nodes} layer @param {Json} [block] @returns {Promise<(Json | null)[][]>}
   */
  async tiles(layer, block) {
    const { cells, legend } = await this.ask("tiles", { layer, ...block });
    return cells.map((/** @type {number[]} */ row) => row.map((cell) => legend[cell]));
  }

  /** @param {Nodes} [within] @returns {Promise<Json[]>} */
  async objects(within) { return (await this.ask("objects", { in: within })).objects; }

  /** @param {string} file */
  async screenshot(file) { await this.ask("screenshot", { file }); }

  // The end

  /** Writes what waits, and lets Diorama finish it. */
  async close() {
    this.#write();
    this.process.stdin.end();
    await this.#ended;
    await this.#lastStep.catch((error) => { if (!(error instanceof Closed)) throw error; });
    if (!(this.#ending instanceof Closed)) throw this.#ending;
  }

  /** Ends the run at once. */
  async stop() {
    this.process.stdin.destroy();
    if (this.process.pid) this.process.kill();
    const patience = setTimeout(() => this.process.kill("SIGKILL"), 10_000);
    await this.#ended;
    clearTimeout(patience);
  }

  // The pipes. A message's line number serves as its request.

  /**
   * @template T @param {string} op @param {Json} keys
   * @param {(reply: Json) => T} finish runs before any later line is read @returns {Promise<T>}
   */
  async #request(op, keys, finish) {
    if (this.#ending) throw this.#ending;
    const request = this.#answered + this.#lines.length + 1;
    this.send(op, { request, ...keys }); // first, so that it is read even if the rest is not
    this.#write();
    return new Promise((resolve, reject) =>
      this.#waiting.set(request, { resolve: (reply) => resolve(finish(reply)), reject }));
  }

  #write() {
    const lines = this.#lines.slice(this.#written - this.#answered);
    this.#written += lines.length;
    this.process.stdin.write([...lines, ""].join("\n"));
  }

  /** @param {Json} event */
  #take(event) {
    this.tick = event.tick;
    this.seed = event.seed ?? this.seed;
    if ("request" in event) {
      if (event.error) this.#noteError(event.request, event.error);
      this.#lines.splice(0, event.request - this.#answered);
      this.#answered = event.request;
      const waiter = this.#waiting.get(event.request);
      this.#waiting.delete(event.request);
      const error = this.#takeErrors();
      if (error) waiter?.reject(error);
      else waiter?.resolve(event);
    } else if (event.action === "error" && event.file === "stdin") {
      this.#noteError(event.line, event.message);
    } else {
      this.#events.push(event);
      const [, device, way] = /^(.*)_(down|up)$/.exec(event.action) ?? [];
      if (way) this.held[way === "down" ? "add" : "delete"](
        PREFIXES[device] + (event.key ?? event.button));
    }
  }

  /** @param {number} line @param {string} message */
  #noteError(line, message) {
    const where = this.#lines[line - this.#answered - 1]?.slice(0, 200) ?? `message ${line}`;
    if (!this.#errors.has(line)) this.#errors.set(line, `${message}, in ${where}`);
  }

  #takeErrors() {
    const messages = [...this.#errors.values()];
    this.#errors.clear();
    return messages.length > 0 ? new DioramaError(messages.join("\n")) : undefined;
  }
}
