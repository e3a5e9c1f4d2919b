// Drives a headless Chromium through its DevTools protocol, over a pipe.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE = 120_000; // milliseconds after which a wait has failed

export const DESKTOP = { width: 1280, height: 800, deviceScaleFactor: 1, mobile: false };
export const PHONE = { width: 390, height: 760, deviceScaleFactor: 2, mobile: true };

export class Browser {
  /** @type {string[]} what the page has thrown, or failed to load */
  errors = [];
  /** @type {string[]} */
  requests = [];
  #replies = new Map();
  #lastId = 0;
  #process;
  #session;
  #screen = DESKTOP;

  /** @param {string} folder for its profile */
  static async start(folder) {
    const browser = new Browser();
    browser.#process = spawn("chromium", ["--headless", "--no-sandbox", "--disable-gpu",
      "--disable-dev-shm-usage", "--disable-background-networking", "--disable-component-update",
      "--remote-debugging-pipe", `--user-data-dir=${folder}`, "about:blank"],
    { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
    let rest = "";
    browser.#process.stdio[4].setEncoding("utf8").on("data", (text) => {
      const messages = (rest + text).split("\0");
      rest = messages.pop();
      for (const message of messages) browser.#receive(JSON.parse(message));
    });
    const { targetId } = await browser.send("Target.createTarget", { url: "about:blank" });
    browser.#session =
      (await browser.send("Target.attachToTarget", { targetId, flatten: true })).sessionId;
    for (const domain of ["Runtime", "Network", "Log"]) await browser.send(`${domain}.enable`);
    return browser;
  }

  #receive({ id, result, error, method, params }) {
    if (error) this.#replies.get(id).reject(new Error(error.message));
    else if (id) this.#replies.get(id).resolve(result);
    else if (method === "Network.requestWillBeSent") this.requests.push(params.request.url);
    else if (method === "Runtime.exceptionThrown")
      this.errors.push(params.exceptionDetails.exception.description);
    else if (method === "Log.entryAdded" && params.entry.level === "error")
      this.errors.push(`${params.entry.text} ${params.entry.url}`);
  }

  /** @param {string} method @param {object} params */
  send(method, params = {}) {
    const id = ++this.#lastId;
    const message = JSON.stringify({ id, method, params, sessionId: this.#session });
    this.#process.stdio[3].write(`${message}\0`);
    return new Promise((resolve, reject) => this.#replies.set(id, { resolve, reject }));
  }

  /** @param {string} expression whose value in the page it gives */
  async evaluate(expression) {
    const { result } = await this.send("Runtime.evaluate", { expression, returnByValue: true });
    return result.value;
  }

  /** @param {string} expression whose value it gives, once that is true */
  async until(expression) {
    for (const end = Date.now() + PATIENCE; Date.now() < end; await sleep(30)) {
      const value = await this.evaluate(expression);
      if (value) return value;
    }
    throw new Error(`never true: ${expression}\n${this.errors.join("\n")}`);
  }

  /** @param {string} url @param {typeof DESKTOP} screen */
  async open(url, screen = this.#screen) {
    this.#screen = screen;
    await this.send("Page.navigate", { url: "about:blank" });
    await this.until("location.href === 'about:blank'");
    await this.send("Emulation.setDeviceMetricsOverride", screen);
    await this.send("Emulation.setTouchEmulationEnabled", { enabled: screen.mobile });
    await this.send("Page.navigate", { url });
    await this.until("location.protocol === 'file:' && document.readyState === 'complete'");
  }

  /** Clicks, or on a phone taps, whatever is on top at its middle. @param {string} selector */
  async click(selector) {
    const [x, y] = await this.until(`(() => {
      const box = document.querySelector(${JSON.stringify(selector)})?.getBoundingClientRect();
      return box?.width && [box.x + box.width / 2, box.y + box.height / 2];
    })()`);
    if (this.#screen.mobile) {
      await this.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
      await this.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      return;
    }
    for (const type of ["mousePressed", "mouseReleased"])
      await this.send("Input.dispatchMouseEvent", { type, x, y, button: "left", clickCount: 1 });
  }

  /** @param {string} selector of a field @param {string} text */
  async type(selector, text) {
    await this.click(selector);
    await this.until(`document.activeElement.matches(${JSON.stringify(selector)})`);
    await this.send("Input.insertText", { text });
  }

  /** A PNG of the page. */
  async screenshot() {
    return Buffer.from((await this.send("Page.captureScreenshot")).data, "base64");
  }

  async close() {
    this.#session = undefined;
    this.send("Browser.close");
    await once(this.#process, "exit");
  }
}
