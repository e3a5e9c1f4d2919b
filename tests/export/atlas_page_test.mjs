// Opens an atlas from its folder in Chromium, at a desktop's size and at a phone's, and uses it.
// With SCREENSHOTS set to a folder, it leaves there a picture of the end of each test.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname } from "node:path";
import { after, before, describe, it } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Browser, DESKTOP, PHONE } from "./browser.mjs";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PROGRAM = process.env.DIORAMA ?? `${ROOT}/build/diorama`;
const skip = (spawnSync("chromium", ["--version"]).error ||
  !fs.existsSync("/usr/share/javascript/leaflet")) && "it needs Chromium and Leaflet";

const MARKUP = "<img src=x onerror=hacked=1>&#";
const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

const object = (name, x, y, more = "", side = 16) =>
  `<object name="${escaped(name)}" x="${x}" y="${y}" width="${side}" height="${side}" ${more}/>`;
const door = (to, at, x, y) => `<object x="${x}" y="${y}" width="16" height="16"><properties>
  <property name="to" value="${escaped(to)}"/><property name="at" value="${at}"/>
  </properties></object>`;
const map = (width, height, objects) => `<map orientation="orthogonal" width="${width}"
  height="${height}" tilewidth="16" tileheight="16">
  <imagelayer repeatx="1" repeaty="1"><image source="tiles.png"/></imagelayer>
  <objectgroup>${objects.join("\n")}</objectgroup></map>`;

const GAME = {
  "diorama.xml": `<project version="1"><walk mode="top-down"/><walls of="rock"/>
    <door property="to" at="{self.at}"/>
    <levels path="cave.tmx"><reach goals="gem" allow-leaks="true"/></levels></project>`,
  "town.tmx": map(300, 200, [object("Old Well", 4000, 3000, 'class="prop"'),
    door("cave.tmx", "mouth", 2400, 1600), door("nowhere.tmx", "", 800, 800)]),
  "cave.tmx": map(20, 15, [object("mouth", 32, 32), door("town.tmx", "Old Well", 16, 160),
    object("rock", 192, 96, "", 96), object("gem", 232, 136),
    door(`${MARKUP}.tmx`, "1,1", 96, 208)]),
  [`${MARKUP}.tmx`]: map(20, 15, [object(MARKUP, 64, 64), door(`${MARKUP}!.tmx`, "", 160, 96)]),
  "land.world": JSON.stringify({
    maps: [{ fileName: "town.tmx", x: 0, y: 0 }, { fileName: "cave.tmx", x: 4800, y: 1600 }],
  }),
};

// Levels side by side, with long names, two of which differ only in their folders.
const STREET = ["east/main.tmx", "west/main.tmx", "the_house_at_the_end_of_the_street.tmx",
  "the_house_at_the_start_of_the_street.tmx"];

describe("an atlas", { skip }, () => {
  const folder = fs.mkdtempSync(`${tmpdir()}/diorama-atlas-`);
  const site = `${pathToFileURL(folder)}/site/`;
  let browser;

  function render(output, env, input = "game") {
    const done = spawnSync(PROGRAM, ["render", input, "-o", output, "--gallery"],
      { cwd: folder, env: { ...process.env, ...env }, encoding: "utf8" });
    assert.equal(done.status, 0, done.stderr);
  }

  before(async () => {
    fs.mkdirSync(`${folder}/game`);
    fs.copyFileSync(`${ROOT}/assets/harbour/tiles.png`, `${folder}/game/tiles.png`);
    for (const [name, text] of Object.entries(GAME))
      fs.writeFileSync(`${folder}/game/${name}`, text);
    render("site", { XDG_DATA_DIRS: "/usr/share" });
    render("site/bare", { XDG_DATA_DIRS: folder });
    for (const name of STREET) {
      fs.cpSync(`${folder}/game/tiles.png`, `${folder}/street/${dirname(name)}/tiles.png`);
      fs.writeFileSync(`${folder}/street/${name}`, map(20, 15, [object("lamp", 32, 32)]));
    }
    fs.writeFileSync(`${folder}/street/street.world`, JSON.stringify({
      maps: STREET.map((fileName, index) => ({ fileName, x: 320 * index, y: 0 })),
    }));
    render("site/street", { XDG_DATA_DIRS: "/usr/share" }, "street");
    browser = await Browser.start(`${folder}/profile`);
  });

  after(async () => {
    await browser?.close();
    fs.rmSync(folder, { recursive: true, maxRetries: 10 });
  });

  const hashIs = (hash) => browser.until(`location.hash === ${JSON.stringify(hash)}`);
  const titleIs = (title) => browser.until(`document.title === ${JSON.stringify(title)}`);
  const all = (selector, value) =>
    browser.evaluate(`[...document.querySelectorAll('${selector}')].map((each) => ${value})`);

  /** The names of the files on the map, once they have loaded. */
  async function tiles() {
    await browser.until("[...document.querySelectorAll('#map img')].every((i) => i.naturalWidth)");
    return all("#map img", "each.src.split('/').pop()");
  }

  for (const [device, screen] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
    /** Whatever is done, the page must stay sound, and read only its own folder. */
    const use = (name, address, steps) => it(`${name}, on a ${device}`, async () => {
      await browser.open(site + address, screen);
      await steps();
      if (process.env.SCREENSHOTS) {
        await tiles();
        fs.writeFileSync(`${process.env.SCREENSHOTS}/${device} ${name}.png`,
          await browser.screenshot());
      }
      assert.deepEqual(browser.errors.splice(0), []);
      assert.deepEqual(browser.requests.filter((url) => !url.startsWith(site)), []);
      assert.equal(await browser.evaluate("'hacked' in window"), false);
      assert.ok(await browser.evaluate("document.documentElement.scrollWidth") <= screen.width);
    });

    use("goes from a card through a door and back", "index.html", async () => {
      await browser.type("#filter", "town");
      await browser.click("li:not([hidden]) a[href='#level=town.tmx']");
      await titleIs("town.tmx");
      await browser.click(".pin.door");
      await hashIs("#level=cave.tmx&mark=32,32,16,16");
      await titleIs("cave.tmx");
      await browser.evaluate("history.back()");
      await titleIs("town.tmx");
    });

    use("finds an object in another level", "index.html#level=cave.tmx", async () => {
      await browser.type("#filter", "WELL old");
      await browser.click("#results a");
      await titleIs("town.tmx");
      await hashIs("#level=town.tmx&mark=4000,3000,16,16");
      assert.deepEqual(await browser.evaluate("openMap.getCenter()"), { lat: -3008, lng: 4008 });
    });

    use("keeps the view in the address", "index.html#level=town.tmx", async () => {
      assert.ok((await tiles()).every((name) => name.startsWith("4-")));
      await browser.open(`${site}index.html#level=town.tmx&view=2400,100,2`);
      await browser.click(".leaflet-control-zoom-in");
      await hashIs("#level=town.tmx&view=2400,100,3");
      assert.deepEqual(await tiles(), ["1-0-0.png"]);
      assert.deepEqual(await all("#map img", "getComputedStyle(each).imageRendering"),
        ["pixelated"]);
    });

    use("marks a lost goal and a broken door", "index.html#level=town.tmx", async () => {
      await browser.click(".pin.error");
      assert.match(await browser.until("document.querySelector('.leaflet-popup')?.textContent"),
        /nowhere.*no such level/);
      await browser.open(`${site}index.html#level=cave.tmx`);
      await browser.click(".pin.lost");
      assert.match(await browser.until("document.querySelector('.leaflet-popup')?.textContent"),
        /no route found to the goal "gem" at 15,9/);
    });

    use("stays in a world behind its doors", "index.html#level=land.world", async () => {
      await browser.click(".pin.door[title='To cave.tmx']");
      await hashIs("#level=land.world&mark=4832,1632,16,16");
      await browser.until("document.querySelector('#map img[src$=\"cave.tmx.png\"]')");
    });

    use("shows how the levels connect", "index.html", async () => {
      await browser.click("#to-connections");
      await titleIs("Connections");
      assert.deepEqual((await all(".graph path", "each.classList.value")).sort(), ["", "one-way"]);
      await browser.click(".graph image[href*=town]");
      await titleIs("town.tmx");
      assert.equal((await all(".graph path.chosen", "1")).length, 1);
      await browser.click(".graph image[href*=town]");
      await hashIs("#level=town.tmx");
    });

    use("keeps names as text", "index.html#level=cave.tmx", async () => {
      await browser.type("#filter", "onerror");
      await browser.click("#results a");
      await titleIs(`${MARKUP}.tmx`);
      assert.equal((await tiles()).length, 1);
      await browser.click(".pin.error");
      await browser.until(
        "document.querySelector('.leaflet-popup')?.textContent.includes('<img src=x')");
    });

    use("tells levels of one title apart", "street/index.html#level=west/main.tmx", async () => {
      await titleIs("west/main.tmx");
    });

    use("finds the objects at hand first", "street/index.html#level=west/main.tmx", async () => {
      await browser.type("#filter", "lamp");
      await browser.click("#results a");
      await hashIs("#level=west/main.tmx&mark=32,32,16,16");
    });

    use("keeps each name within its level's room",
      "street/index.html#level=street.world&view=640,120,-1.5", async () => {
        const widths = await all(".caption", "each.getBoundingClientRect().width");
        assert.equal(widths.length, STREET.length);
        assert.ok(widths.every((width) => width > 50 && width < 320 * 2 ** -1.5 + 1), `${widths}`);
        await browser.open(`${site}street/index.html#connections&view=200,200,-1.25`);
        const labels = await all(".graph text", "each.getBBox().width / CELL.width");
        assert.equal(labels.length, STREET.length);
        assert.ok(labels.every((share) => share > 0.3 && share <= 1), `${labels}`);
      });

    use("links to its pictures without Leaflet", "bare/index.html", async () => {
      await browser.type("#filter", "gem");
      assert.deepEqual(await all("#results a", "each.href"), [`${site}bare/cave.tmx.png`]);
      assert.deepEqual(await all("li:not([hidden]) .picture", "each.href"),
        [`${site}bare/cave.tmx.png`]);
    });
  }

  it("gives each of thousands of levels a place of its own, near its neighbours", async () => {
    await browser.open(`${site}index.html`, DESKTOP);
    const points = await browser.evaluate(`layOut(Array.from({ length: 2000 }, (_, node) =>
      [[1, 0], [-1, 0], [0, 1], [0, -1]]
        .map((way) => ({ to: node + way[0] + 50 * way[1], way }))
        .filter(({ to, way }) => to >= 0 && to < 2000 && to % 50 === node % 50 + way[0])))`);
    assert.equal(new Set(points.map(String)).size, 2000);
    for (let node = 50; node < 2000; node++) {
      const [x, y] = points[node].map((value, axis) => value - points[node - 50][axis]);
      assert.ok(Math.hypot(x, y) < 5, `${node} is ${x},${y} from the level above it`);
    }
  });
});
