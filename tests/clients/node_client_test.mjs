import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { Closed, Diorama, drive, element } from "../../clients/diorama.mjs";

const own = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const LOCKSTEP = ["--lockstep", "--headless"];
const keysOf = (events) => events.map(({ key }) => key);
const folder = mkdtempSync(join(tmpdir(), "diorama-"));
after(() => rmSync(folder, { recursive: true }));

/** A test that fails if the run ends before it does. */
const playing = (name, args, body) => test(name, async () =>
  assert(await drive([...args, ...LOCKSTEP], (game) => body(game).then(() => true))));

playing("each method is its command", [], async (game) => {
  game.load(own("clients/vault.xml"));
  game.add("group", { id: "box", x: 100 }, element("rect", { width: 4, height: 4, scaleX: 2 }));
  game.spawn("hero", { id: "me", in: "box" });
  game.tween("box", "y", { from: 10, to: 20, time: "2s" });
  await game.step(60);
  game.place("me", { x: 32, y: 0 });
  game.animate("me", "walk");
  game.set("me", { flipY: true });
  game.set(null, { vars: { lives: 7 } });
  game.sound(own("assets/sounds/blip.wav"));
  game.camera({ zoom: 3 });
  game.setTiles("walls", 1, 1, [[141]]);
  game.remove("coin");
  const { vars, camera, nodes: { me } } = await game.state();
  assert.deepEqual([vars.lives, camera.zoom, me.x, Math.round(me.y), me.animation, me["flip-y"]],
    [7, 3, 132, 15, "walk", true]);
  assert.equal((await game.tile(20, 20))[0].tile, 141);
  assert.equal((await game.tiles("walls"))[1][1]?.tile, 141);
  assert.equal((await game.objects("things")).length, 4);
  await assert.rejects(game.node("coin"), /gone/);
  game.restart();
  assert.equal((await game.state()).vars.lives, 3);
  game.load(element("scene", { width: 9, height: 9 }));
  game.window({ width: 30 });
  await game.screenshot(join(folder, "a b.png"));
  assert.equal(readFileSync(join(folder, "a b.png")).readUInt32BE(16), 30);
});

playing("move, and questions side by side", [own("scenes/paddle.xml")], async (game) => {
  game.move(["ball", "paddle"], [1.5, 2, -3, 4]);
  const nodes = await Promise.all([game.node("ball"), game.node("paddle")]);
  assert.deepEqual(nodes.flatMap(({ x, y }) => [x, y]), [1.5, 2, -3, 4]);
});

playing("words stay words", [], async (game) => {
  const content = "\"{1 + 1}\"\n<b>é🙂</b>\u2028$(x)";
  game.show({ text: [{ id: "t", content, location: { x: 0, y: 0 } }] });
  assert.equal((await game.node("t")).text, content);
});

playing("events outlast a question, and keys are held", ["--seed", "5"], async (game) => {
  await game.step(1, { keys: ["A", "Mouse Left", "Pad B"] });
  assert.deepEqual([game.held, game.seed], [new Set(["A", "Mouse Left", "Pad B"]), 5]);
  game.input("key_down", { key: "Z" });
  await game.state();
  assert.equal(keysOf(await game.step(1, { keys: ["A"] }))[0], "Z");
  assert.deepEqual([game.held, await game.step(), game.tick], [new Set(["A", "Z"]), [], 3]);
});

playing("a step ahead gives the one before", [], async (game) => {
  await game.step();
  assert.deepEqual(await game.step(10, { keys: ["A"], ahead: true }), []);
  assert.deepEqual(keysOf(await game.step(10, { keys: ["A", "B"], ahead: true })), ["A"]);
  assert.equal((await game.state()).tick, 21);
  assert.deepEqual(keysOf(await game.step()), ["B"]);
});

playing("an error is thrown once, and play goes on", [own("scenes/paddle.xml")], async (game) => {
  await assert.rejects(game.node("bell"), /^DioramaError: there is no node.*$/);
  game.set("ball", { x: 1 });
  game.set("ball", { colour: "red" });
  await assert.rejects(game.step(0), /no key "colour".*"colour":"red"/);
  assert.equal((await game.node("ball")).x, 1);
});

playing("a large write while events pile up", [], async (game) => {
  for (let i = 0; i < 3000; i++) game.input("mouse_motion", { x: 1, y: 2 });
  for (let i = 0; i < 24; i++) game.show({ sprites: [], padding: "x".repeat(500_000) });
  assert.equal((await game.step()).filter(({ action }) => action === "mouse_motion").length, 3000);
});

playing("a question past the limits does not hang", [], async (game) => {
  await assert.rejects(game.nodes("x".repeat(16 << 20)), /limit of 16 MiB/);
  await assert.rejects(game.nodes(JSON.parse("[".repeat(300) + "]".repeat(300))), /limit/);
  assert.equal((await game.state()).tick, 0);
});

test("a last error is thrown on closing, even from a step in flight", async () => {
  for (const last of [() => {}, (game) => game.step(1, { ahead: true })]) {
    await assert.rejects(drive([...LOCKSTEP, "--events", "none"], async (game) => {
      game.remove("nobody");
      await last(game);
    }), /nobody/);
  }
});

test("the end of the run ends the loop, and drive()", () => drive(["--headless"], async (game) => {
  for await (const events of game.frames()) if (events.length === 0) game.quit();
  await assert.rejects(game.step(), Closed);
  await game.state();
  assert.fail("a question was answered after the end");
}));

test("a lockstep that ends early is not passed over", () => assert.rejects(
  drive(LOCKSTEP, async (game) => {
    game.quit();
    await game.step();
  }), Closed));

test("an exception ends the program", async () => {
  let child;
  await assert.rejects(drive(LOCKSTEP, async (game) => {
    child = game.process;
    await game.step();
    throw new RangeError();
  }), RangeError);
  assert.notEqual(child.exitCode ?? child.signalCode, null);
});

test("a program that fails or dies", async () => {
  await assert.rejects(drive([join(folder, "none.tmx")], (game) => game.step()), /status 1/);
  await assert.rejects(drive(LOCKSTEP, async (game) => {
    await game.step();
    game.process.kill("SIGKILL");
    game.show({ sprites: [], padding: "x".repeat(3_000_000) });
    await game.step();
  }), /SIGKILL/);
});

test("the program is looked for on the path", async (context) => {
  const { DIORAMA, PATH } = process.env;
  context.after(() => Object.assign(process.env, { DIORAMA, PATH }));
  Object.assign(process.env, { DIORAMA: "", PATH: folder });
  await assert.rejects(new Diorama().step(), /cannot start diorama.*\$DIORAMA/);
  symlinkSync(DIORAMA, join(folder, "diorama"));
  assert.equal((await drive(LOCKSTEP, (game) => game.state())).tick, 0);
});
