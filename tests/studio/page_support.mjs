// The studio's page in Chromium, worked by mouse and keyboard.
//
// Nothing here waits for a time. Each action waits until the page says that it has settled, and whatever the page
// learns by itself, such as a change on disk, is waited for by `until`.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { createRequire } from "node:module";
import path from "node:path";
import { after } from "node:test";
import { PROJECT, Server } from "./server_support.mjs";

const { chromium } = createRequire(path.join(PROJECT, ".cache/"))("playwright-core");
const PATIENCE = 120_000;
const ARGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-background-networking"];

const browser = await chromium.launch({
  executablePath: execSync("command -v chromium").toString().trim(),
  args: ARGS,
});
after(() => browser.close());

/** Runs in the page. A notice that went by itself could be gone before a slow machine had read it. */
function keepNotices() {
  const [LONG, original] = [5000, window.setTimeout];
  window.setTimeout = (task, delay, ...rest) => (delay > LONG ? 0 : original(task, delay, ...rest));
}

export class Page {
  /** `source` is a file to start a server on, or a server that is running. */
  static async open(test, folder, source, viewport = { width: 1100, height: 640 }) {
    const context = await browser.newContext({ viewport });
    context.setDefaultTimeout(PATIENCE);
    await context.addInitScript(keepNotices);
    const tab = await context.newPage();
    const faults = [];
    tab.on("pageerror", (error) => faults.push(error.stack));
    tab.on("dialog", (dialog) => dialog.accept());
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    const server = source instanceof Server ? source : await Server.start(test, folder, source);
    const page = Object.assign(new Page(), { tab, server, folder });
    await page.goTo(server);
    return page;
  }

  async goTo(server) {
    this.server = server;
    await this.tab.goto(server.address.href);
    await this.settle();
  }

  async until(condition, argument) {
    await this.tab.waitForFunction(condition, argument, { polling: 10 });
  }

  /** A frame is let pass first, since the browser holds mouse moves back until one. */
  async settle() {
    await this.tab.evaluate(() => new Promise(requestAnimationFrame));
    await this.until(() => window.splinecast?.isSettled);
  }

  async reload() {
    await this.tab.reload();
    await this.settle();
  }

  async inWindow([x, y]) {
    const view = await this.tab.locator("#overlay").boundingBox();
    return [view.x + x, view.y + y];
  }

  /** Where a place in the world is in the window. */
  async at(x, y, z) {
    return this.inWindow(await this.tab.evaluate((place) => window.splinecast.toScreen(place), [x, y, z]));
  }

  /** Where the grip with these properties is in the window. */
  async grip(wanted) {
    const grips = await this.tab.evaluate(() => JSON.parse(JSON.stringify(window.splinecast.grips())));
    const found = grips.find((grip) => Object.entries(wanted).every(([key, value]) => grip[key] === value));
    assert.ok(found, `there is no grip ${JSON.stringify(wanted)}`);
    return this.inWindow([found.at.x, found.at.y]);
  }

  point(index) {
    return this.grip({ kind: "point", index });
  }

  async holding(key, action) {
    if (key) await this.tab.keyboard.down(key);
    await action();
    if (key) await this.tab.keyboard.up(key);
    await this.settle();
  }

  click(place, key) {
    return this.holding(key, () => this.tab.mouse.click(...place));
  }

  drag(from, to, { key, button } = {}) {
    const { mouse } = this.tab;
    return this.holding(key, async () => {
      await mouse.move(...from);
      await mouse.down({ button });
      await mouse.move(...to, { steps: 3 });
      await mouse.up({ button });
    });
  }

  async key(...keys) {
    for (const key of keys) await this.tab.keyboard.press(key);
    await this.settle();
  }

  control(label) {
    return this.tab.getByLabel(label, { exact: true }).filter({ visible: true });
  }

  async press(name) {
    await this.tab.getByRole("button", { name, exact: true }).click();
    await this.settle();
  }

  async addLayer(kind) {
    await this.press("Add a layer");
    await this.tab.getByRole("group", { name: "Kinds of layer" }).getByLabel(kind).click();
    await this.settle();
  }

  async type(label, text) {
    await this.control(label).fill(text);
    await this.key("Enter");
  }

  async choose(label, value) {
    await this.control(label).selectOption(value);
    await this.settle();
  }

  text(selector) {
    return this.tab.locator(selector).textContent();
  }

  /** Saves, and gives the value of the file. */
  async saved(name) {
    await this.press("Save");
    return this.folder.json(name);
  }

  /** The points as the page shows them. */
  points() {
    return this.tab.evaluate(() => window.splinecast.studio.outline.points.map(({ position }) => position.toArray()));
  }

  async untilPointIs(index, wanted) {
    const isThere = ([i, place]) =>
      window.splinecast.studio.outline?.points[i]?.position.toArray().join() === place.join();
    await this.until(isThere, [index, wanted]);
    await this.settle();
  }

  /** The triangles that three.js has to draw, counted from its own objects, without the backs of surfaces. */
  trianglesDrawn() {
    return this.tab.evaluate(() => {
      const BACK_SIDE = 1;
      let count = 0;
      window.splinecast.viewport.model.layers.traverseVisible((object) => {
        if (object.isMesh && object.material.side !== BACK_SIDE)
          count += (object.geometry.index.count / 3) * (object.isInstancedMesh ? object.count : 1);
      });
      return count;
    });
  }
}

export function shifted([x, y], right, down) {
  return [x + right, y + down];
}
