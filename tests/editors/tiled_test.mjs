// Runs editors/tiled in the real Tiled, with no display. probe.js acts for the test inside it.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { placeAt } from "../../editors/tiled/places.mjs";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PROGRAM = process.env.DIORAMA ?? `${ROOT}/build/diorama`;
const PATIENCE = 120_000; // milliseconds after which a wait has failed
const which = (name) => process.env.PATH.split(":").map((folder) => `${folder}/${name}`)
  .find((path) => fs.existsSync(path));
const quoted = JSON.stringify;

const lostFile = (name) =>
  `<properties><property name="${name}" type="file" value="&lt;b&gt;lost"/></properties>`;
const TILESET = `<tileset name="art" tilewidth="16" tileheight="16" tilecount="2" columns="0">
 <tile id="0"><image source="art.png"/></tile>
 <tile id="1">${lostFile("of-tile")}<image source="art.png"/></tile>
</tileset>`;
const MAP = `<map version="1.8" orientation="orthogonal" width="2" height="2" tilewidth="16"
  tileheight="16" nextlayerid="6" nextobjectid="9">
 <tileset firstgid="1" source="art.tsx"/>
 <layer id="1" name="floor" width="2" height="2"><data encoding="csv">1,1,1,1</data></layer>
 <group id="2" name="upstairs" offsetx="100">
  <layer id="3" name="walls" width="2" height="2">
   ${lostFile("of-layer")}<data encoding="csv">1,1,1,1</data>
  </layer>
  <objectgroup id="4" name="things">
   <object id="7" x="8" y="8"/>
   <object id="8" x="20" y="30">${lostFile("of-object")}</object>
  </objectgroup>
 </group>
</map>`;

async function until(what, condition) {
  for (const start = Date.now(); !await condition(); await sleep(20))
    assert(Date.now() - start < PATIENCE, `gave up waiting for ${what}`);
}

/** A home folder with the extension and a map, and a Tiled that runs there. */
class Editor {
  home = fs.mkdtempSync(`${tmpdir()}/diorama-`);
  game = `${this.home}/my "game's" $(folder) é`;
  env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^XDG_/.test(name))),
    HOME: this.home, XDG_RUNTIME_DIR: this.home, PATH: `${this.home}/bin`, LC_ALL: "C.UTF-8",
    QT_QPA_PLATFORM: "offscreen", SDL_VIDEODRIVER: "dummy", SDL_AUDIODRIVER: "dummy",
  };

  constructor() {
    const config = `${this.home}/.config`;
    for (const folder of [this.game, this.env.PATH, `${config}/tiled/extensions`,
      `${config}/mapeditor.org`]) fs.mkdirSync(folder, { recursive: true });
    // Otherwise Tiled goes to the network.
    fs.writeFileSync(`${config}/mapeditor.org/tiled.conf`,
      "[Install]\nCheckForUpdates=false\nDisplayNews=false\n");
    fs.copyFileSync(`${ROOT}/tests/editors/probe.js`, `${config}/tiled/extensions/probe.js`);
    fs.symlinkSync(`${ROOT}/editors/tiled`, `${config}/tiled/extensions/diorama`);
    for (const name of ["setsid", "sleep"]) fs.symlinkSync(which(name), `${this.env.PATH}/${name}`);
    fs.symlinkSync(PROGRAM, `${this.env.PATH}/diorama`);
    fs.copyFileSync(`${ROOT}/assets/arena/heart.png`, `${this.game}/art.png`);
    this.write("art.tsx", TILESET);
    this.write("map.tmx", MAP);
  }

  write(name, text) {
    fs.writeFileSync(`${this.game}/${name}`, text);
  }

  /** Has Tiled write map.tmj from map.tmx. */
  exportAsJson() {
    return spawnSync(which("tiled"), ["--export-map", "json", "map.tmx", "map.tmj"],
      { cwd: this.game, env: this.env, encoding: "utf8" });
  }

  /** Puts a shell script in the place of diorama. */
  replaceProgram(script) {
    fs.rmSync(`${this.env.PATH}/diorama`);
    fs.writeFileSync(`${this.env.PATH}/diorama`, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }

  /** Evaluates the body of a function in Tiled, which it starts if need be. */
  async run(code) {
    this.tiled ??= spawn(which("tiled"), ["--new-instance"],
      { env: this.env, stdio: ["ignore", "ignore", "inherit"] });
    fs.writeFileSync(`${this.home}/draft`, `const asset = tiled.activeAsset; ${code}`);
    fs.renameSync(`${this.home}/draft`, `${this.home}/request`);
    await until(code, () => {
      assert(this.isRunning, "Tiled has ended");
      return fs.existsSync(`${this.home}/reply`);
    });
    const { value, error } = JSON.parse(fs.readFileSync(`${this.home}/reply`, "utf8"));
    fs.rmSync(`${this.home}/reply`);
    assert.equal(error, undefined);
    return value;
  }

  get isRunning() {
    return this.tiled?.exitCode === null && this.tiled.signalCode === null;
  }

  open(name) {
    return this.run(`tiled.open(${quoted(`${this.game}/${name}`)})`);
  }

  issues() {
    return this.run("return Array.from(user.issues.keys())");
  }

  awaitIssues(count) {
    return until(`${count} issues`, async () => (await this.issues()).length === count);
  }

  /** Activates the issue that has these words, and says what is then selected. */
  async click(words) {
    const text = (await this.issues()).find((each) => each.includes(words));
    assert(text, `no issue has "${words}"`);
    await this.run(`user.issues.get(${quoted(text)})()`);
    return this.run(`const file = FileInfo.fileName(asset.fileName);
      if (asset.isTileset) return file + " tile " + asset.selectedTiles.map((tile) => tile.id);
      const area = asset.selectedArea.boundingRect;
      return [file, asset.currentLayer.name, ...asset.selectedObjects.map((object) => object.id),
        ...(area.width ? [[area.x, area.y, area.width, area.height]] : [])].join(" ")`);
  }

  async close() {
    if (this.isRunning && this.tiled.kill("SIGKILL")) await once(this.tiled, "exit");
    fs.rmSync(this.home, { recursive: true });
  }
}

function editorTest(name, body) {
  test(name, { skip: !which("tiled") && "Tiled is not installed" }, async () => {
    const editor = new Editor();
    try {
      await body(editor);
    } finally {
      await editor.close();
    }
  });
}

const MEND_OBJECT = "asset.layerAt(1).layerAt(1).objectAt(1).removeProperty('of-object');";

for (const name of ["map.tmx", "map.tmj"]) {
  editorTest(`a fault of ${name} leads to its object, layer or tile`, async (editor) => {
    // This also shows that the extension does no harm where Tiled has no editor.
    const exported = editor.exportAsJson();
    assert.equal(exported.status, 0);
    assert.doesNotMatch(exported.stdout + exported.stderr, /Error/);

    await editor.open(name);
    await editor.run("gc()"); // a Process that was closed would throw here
    assert.match((await editor.issues()).join("\n"),
      /^warn: map\.tm.:\d+: .*"of-object" names "<b>lost".* \[file-property\]$/m);
    assert.equal(await editor.click("of-layer"), `${name} walls`);
    assert.equal(await editor.click("of-tile"), "art.tsx tile 1");
    assert.equal(await editor.click("of-object"), `${name} things 8`);
    const [x, y] = await editor.run(
      "const { x, y } = tiled.mapEditor.currentMapView.center; return [x, y]");
    assert(Math.hypot(x - 120, y - 30) < 3, `the view's centre is at ${x},${y}`);
  });
}

editorTest("a save lists new faults and clears mended ones", async (editor) => {
  await editor.open("map.tmx");
  await editor.run(`${MEND_OBJECT} tiled.trigger("Save")`);
  await editor.awaitIssues(2);
  assert.doesNotMatch((await editor.issues()).join(), /of-object/);

  editor.write("diorama.xml", '<project version="1">\n<oops/></project>');
  await editor.run('tiled.trigger("Save")');
  await editor.click("diorama.xml:2");
  const alert = await editor.run("return user.alerts[0]");
  assert(alert.includes(`${editor.game}/diorama.xml, line 2`), alert);
});

editorTest("a fault's own object, layer or cell is selected", async (editor) => {
  const common = { file: `${editor.game}/map.tmx`, line: 1, column: 1, severity: "error" };
  const faults = [{ object: 7 }, { layer: "walls" }, { layer: "floor", cell: [1, 0] },
    { cell: [0, 1] }, { object: 99, layer: "gone" }]
    .map((where, index) => ({ ...common, ...where, kind: "rule", message: `rule ${index}` }));
  editor.env.REPORT = quoted({ faults: [...faults, { ...faults[0], object: 8 }] });
  editor.replaceProgram('printf %s "$REPORT"; exit 1');
  await editor.open("map.tmx");
  assert.equal((await editor.issues())[0], "error: map.tmx:1: rule 0 [rule]");
  assert.equal(await editor.click("rule 0"), "map.tmx things 7");
  assert.equal(await editor.click("rule 0 [rule] #2"), "map.tmx things 8");
  assert.equal(await editor.click("rule 1"), "map.tmx walls");
  assert.equal(await editor.click("rule 2"), "map.tmx floor 1,0,1,1");
  assert.equal(await editor.click("rule 3"), "map.tmx floor 0,1,1,1");
  assert.equal(await editor.click("rule 4"), "map.tmx floor 0,1,1,1");
});

for (const name of ["map.tmx", "map.tmj"]) {
  editorTest(`a team's rule leads to the object, layer or cell of ${name}`, async (editor) => {
    editor.write("map.tmx", MAP.replace("1,1,1,1", "1,1,0,2"));
    assert.equal(editor.exportAsJson().status, 0);
    editor.write("diorama.xml", `<project version="1">
      <rule name="low" must="self.y above 10"/>
      <rule name="no-walls" each="layer" of="walls" count="0" severity="warning"/>
      <rule name="plain" each="tile" of="floor" be="art:0"/>
      <rule name="no-holes" each="cell" be="floor"/>
    </project>`);
    await editor.open(name);
    assert.match((await editor.issues()).join("\n"),
      /^warn: map\.tm.:\d+: layer "walls" is not allowed \[rule:no-walls\]$/m);
    assert.equal(await editor.click("rule:plain"), `${name} floor 1,1,1,1`);
    assert.equal(await editor.click("rule:no-holes"), `${name} floor 0,1,1,1`);
    assert.equal(await editor.click("rule:low"), `${name} things 7`);
    assert.equal(await editor.click("rule:no-walls"), `${name} walls`);
  });
}

editorTest("a missing program is named, and its path can be set", async (editor) => {
  fs.renameSync(`${editor.env.PATH}/diorama`, `${editor.game}/diorama`);
  await editor.open("map.tmx");
  assert.match((await editor.issues()).join(), /^error: .*"diorama" is not on the PATH/);
  assert.match(await editor.run('tiled.trigger("DioramaPlay"); return user.alerts[0]'),
    /not on the PATH/);
  await editor.run(`user.answer = ${quoted(`${editor.game.replace(editor.home, "~")}/diorama`)}`);
  await editor.click("not on the PATH");
  await editor.awaitIssues(3);
  assert.equal(await editor.click("of-layer"), "map.tmx walls");
});

editorTest("a program that gives no report is not taken for a clean map", async (editor) => {
  editor.replaceProgram("echo 'a library is missing' >&2; exit 127");
  await editor.open("map.tmx");
  assert.match((await editor.issues()).join(), /^error: .*no report: a library is missing$/);
});

editorTest("play saves first, and outlives a reload of the scripts", async (editor) => {
  editor.env.PROGRAM = PROGRAM;
  editor.replaceProgram(`[ "$1" = play ] || exec "$PROGRAM" "$@"
    echo $$ >"$HOME/pid"; exec "$PROGRAM" "$@" --record "$HOME/log"`);
  const read = (name) =>
    fs.readFileSync(`${editor.home}/${name}`, { encoding: "utf8", flag: "a+" });
  await editor.open("map.tmx");
  await editor.run(`${MEND_OBJECT} tiled.trigger("DioramaPlay")`);
  await until("play to start", () => read("pid"));
  try {
    await until("play to load the map", () => read("log").includes('"loaded"'));
    await editor.awaitIssues(2);
    await editor.run('asset.layerAt(0).opacity = 0.5; tiled.trigger("Save")');
    await until("play to follow the save", () => read("log").includes('"reloaded"'));
  } finally {
    process.kill(Number(read("pid")), "SIGKILL");
  }
});

test("a place is found among text that looks like markup", () => {
  // Each ^ marks a place, and is not part of the file.
  const placesIn = (marked) => marked.split("^").slice(0, -1).map((_, index, pieces) => {
    const lines = pieces.slice(0, index + 1).join("").split("\n");
    return placeAt(marked.replaceAll("^", ""), lines.length, [...lines.at(-1)].length + 1);
  });
  assert.deepEqual(placesIn(`<map><tileset><tile id="4"><objectgroup id="2">^<object id="1"/>
    </objectgroup></tile></tileset><!-- <layer id="9"> --><objectgroup name="a>b" id='3'>
    <object name="😀😀😀" id="1"/>^<object id="2" ^x="0"/>^<oops/></objectgroup>^<oops/></map>`),
  [{ tile: 4 }, { layer: 3, object: 2 }, { layer: 3, object: 2 }, { layer: 3 }, {}]);
  assert.deepEqual(placesIn(`{"layers": [{"layers": [{^"name": "\\"}{", "objects": [
    {"name": "😀😀😀", "id": 1},^{"properties": [{"value": {^"id": 9}}], "id": 2}], "id": 3}],
    ^"id": 5}], ^"tilesets": [{"tiles": [{^"id": 0}]}]}`),
  [{ layer: 3 }, { layer: 3, object: 2 }, { layer: 3, object: 2 }, { layer: 5 }, {}, { tile: 0 }]);
});
