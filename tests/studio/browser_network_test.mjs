// Drawing roads that meet, in the page.
import assert from "node:assert/strict";
import test from "node:test";
import { Page } from "./page_support.mjs";
import { assertNear, Folder } from "./server_support.mjs";

/** Metres: a little over a pixel in these views. */
const PIXEL = 0.3;
const ROAD = { kind: "extrude", name: "road", profile: "flat:2", fit_width: true };
const MAIN = {
  name: "main",
  points: [
    [-50, 0, 0],
    [50, 0, 0],
  ],
};
const NORTH = {
  points: [
    [0, 0, -30],
    [0, 0, -10],
  ],
};
const SOUTH = {
  points: [
    [0, 0, 30],
    [0, 0, 10],
  ],
};
/** Its road climbs 1 in 10. */
const SCENE = `{
  "path": {
    // The high street.
    "points": [
      {"position": [-50.0, 0, 0], "width": 6, "name": "gate"},
      [50, 10, 0]
    ]
  },
  "layers": [
    {"kind": "extrude", "name": "road", "profile": "flat:2", "fit_width": true, "from": 1},
    {"kind": "extrude", "name": "hedge", "profile": "rect:1,1", "side": "right", "gap": [80, 90]},
    {"kind": "extrude", "name": "wall", "profile": "rect:1,1", "side": "left", "from": "gate+5"},
    {"kind": "animate", "name": "ride", "speed": 20}
  ]
}
`;

function open(t, scene, files = {}) {
  return Page.open(t, new Folder(t, { "scene.json": scene, ...files }), "scene.json");
}

function positionsOf({ points }) {
  return points.map((point) => point.position ?? point);
}

async function clickAll(page, ...places) {
  for (const place of places) await page.click(await page.at(...place));
}

test("a new path that is ended on a road makes a junction, and undo restores the text", async (t) => {
  const page = await open(t, SCENE);
  await page.press("New path");
  await clickAll(page, [10, 0, 30]);
  assert.equal(await page.text("#save-state"), "");
  await clickAll(page, [20, 7, 2]);
  assert.equal(await page.tab.evaluate(() => window.splinecast.studio.drawingFrom), null);

  await page.press("Save");
  const text = page.folder.read("scene.json");
  assert.ok(
    text.includes('      // The high street.\n      "points": [\n        {"position": [-50.0, 0, 0], "width": 6,'),
    text,
  );
  const { path, junctions, layers } = JSON.parse(text.replace(/\/\/.*/, ""));
  assert.equal(path.length, 2);
  const [start, [x, y, z]] = positionsOf(path[1]);
  assertNear(
    [start, [x, z]],
    [
      [10, 0, 30],
      [20, 0],
    ],
    PIXEL,
  );
  assertNear([y, z], [(x + 50) / 10, 0], 1e-6);
  assert.deepEqual(path[1].points[0].width, [3, 3]);
  assert.equal(junctions, true);
  assert.deepEqual(
    layers.map((layer) => layer.select),
    [undefined, 0, 0, 0],
  );
  assert.equal(page.folder.report("scene.json").layers.length, 4);

  await page.key("Control+z", "Control+s");
  assert.equal(page.folder.read("scene.json"), SCENE);
  assert.equal((await page.points()).length, 2);
});

test("paths begin on a road or its end, a dragged end snaps to one, and Alt does not snap", async (t) => {
  const page = await open(t, { path: MAIN, width: 6, junctions: false, layers: [ROAD] });
  await page.key("b");
  await clickAll(page, [49, 0, 1], [30, 0, 30], [0, 0, 30]);
  await page.key("Escape", "v");
  await page.drag(await page.point(2), await page.at(-10, 0, 2));
  const { path, junctions } = await page.saved("scene.json");
  const [start, , end] = positionsOf(path[1]);
  assert.deepEqual([start, end.slice(1), junctions], [[50, 0, 0], [0, 0], false]);
  assert.ok(path[1].points.every((point) => point.width === undefined));

  await page.key("Escape", "p");
  await clickAll(page, [-40, 0, 1], [-30, 0, -30]);
  await page.click(await page.at(-30, 0, -2), "Alt");
  assertNear(
    await page.points(),
    [
      [-40, 0, 0],
      [-30, 0, -30],
      [-30, 0, -2],
    ],
    PIXEL,
  );
});

test("a click turns to another path, and deleting one keeps each layer on its own", async (t) => {
  const ride = { kind: "animate", name: "ride", speed: 20, select: 2 };
  const page = await open(t, { path: [MAIN, NORTH, SOUTH], width: 6, layers: [ROAD, ride] });
  await clickAll(page, [1, 0, 20]);
  assert.deepEqual(await page.points(), SOUTH.points);
  await page.press("Delete path");
  assert.match(await page.text("#notice"), /select only this path: ride/);
  await page.key("[");
  assert.deepEqual(await page.points(), NORTH.points);
  await page.press("Delete path");
  const { path, layers } = await page.saved("scene.json");
  assert.deepEqual([path, layers[1].select], [[MAIN, SOUTH], 1]);

  await page.key("Control+a", "Delete");
  assert.deepEqual((await page.saved("scene.json")).path, [SOUTH]);
  await page.key("Control+z", "Control+z");
  assert.deepEqual((await page.saved("scene.json")).path, [MAIN, NORTH, SOUTH]);
  await page.key("]");
  await page.addLayer("animate");
  assert.equal((await page.saved("scene.json")).layers[2].select, 1);
});

test("a path that is given up after one point leaves no trace", async (t) => {
  const page = await open(t, { path: MAIN, width: 6, layers: [ROAD] });
  for (const key of ["Escape", "Control+z", "v"]) {
    await page.key("b");
    await clickAll(page, [0, 0, 30]);
    assert.equal((await page.points()).length, 1);
    await page.key(key);
    assert.deepEqual([await page.points(), await page.text("#save-state")], [MAIN.points, ""]);
  }
});

test("a lone path file is brought into a scene, is left alone, and its road can be paved", async (t) => {
  const folder = new Folder(t, { "main.json": { version: 1, ...MAIN } });
  const before = folder.read("main.json");
  const page = await Page.open(t, folder, "main.json");
  await page.key("b");
  await clickAll(page, [0, 0, 30], [0, 0, 0]);
  assert.match(await page.text("#notice"), /saved together in main-scene\.json/);
  await page.press("Fit ribbon to it");
  const { path, width, layers } = await page.saved("main-scene.json");
  assert.deepEqual([path.length, path[0], width, layers[0].fit_width], [2, MAIN, 8, true]);
  assert.equal(folder.read("main.json"), before);
  assert.ok(folder.report("main-scene.json").triangles > 0);
});

test("a foreign path keeps its size and stays closed when a path is added", async (t) => {
  const scene = { path: "ring.csv", columns: "x,z", closed: true, path_length: 200, width: 4, layers: [ROAD] };
  const page = await open(t, scene, { "ring.csv": "-9,-9\n9,-9\n9,9\n-9,9\n" });
  const ring = await page.points();
  await page.key("b");
  await clickAll(page, [0, 0, 0], ring[0]);
  const { path, ...keys } = await page.saved("scene.json");
  assert.deepEqual(Object.keys(keys).sort(), ["junctions", "layers", "path_scale", "width"]);
  assert.deepEqual(
    path.map(({ closed }) => closed),
    [true, undefined],
  );
  assert.deepEqual(Object.keys(page.folder.contents()), ["ring.csv", "scene.json"]);
  await page.key("]");
  assertNear(await page.points(), ring, 1e-6);
});
