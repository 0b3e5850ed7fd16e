// Drawing and shaping a path in the page.
import assert from "node:assert/strict";
import test from "node:test";
import { Page, shifted } from "./page_support.mjs";
import { assertNear, Folder } from "./server_support.mjs";

/** Metres: a little over a pixel in these views. */
const PIXEL = 0.3;
const RIBBON = { kind: "extrude", name: "ribbon", profile: "flat:2" };
const WAVE = [
  [-40, 0, 0],
  [-15, 0, -20],
  [15, 0, 20],
  [40, 0, 0],
];

function openPath(t, points, keys = {}) {
  const folder = new Folder(t, {
    "scene.json": { path: "path.json", layers: [RIBBON], ...keys },
    "path.json": { points },
  });
  return Page.open(t, folder, "scene.json");
}

async function savedPoints(page) {
  return (await page.saved("path.json")).points;
}

test("a closed road with a fence is made by mouse alone", async (t) => {
  const page = await Page.open(t, new Folder(t), "new.json");
  assert.ok(await page.tab.getByText("Draw a path", { exact: true }).isVisible());
  await page.drag(await page.at(-30, 0, 30), await page.at(-10, 0, 30));
  await page.drag(await page.at(30, 0, 30), await page.at(45, 0, 15));
  await page.click(await page.at(30, 0, -30));
  await page.tab.mouse.move(...(await page.at(-30, 0, -30)));
  await page.settle();
  // The model's mesh is new to the page, so its next look at the disk fetches the path again. The preview must stay.
  await page.tab.evaluate(() => window.splinecast.studio.act(() => window.splinecast.studio.checkDisk()));
  await page.settle();
  assertNear(
    await page.tab.evaluate(() => window.splinecast.studio.preview.lines[0].middle.at(-1).toArray()),
    [-30, 0, -30],
    PIXEL,
  );
  await page.click(await page.at(-30, 0, -30));
  await page.click(await page.point(0));
  await page.addLayer("fence");

  const { path, layers } = await page.saved("new.json");
  assert.equal(path.closed, true);
  assertNear(
    path.points.map((point) => point.position),
    [
      [-30, 0, 30],
      [30, 0, 30],
      [30, 0, -30],
      [-30, 0, -30],
    ],
    PIXEL,
  );
  assertNear(
    [path.points[1].in, path.points[1].out],
    [
      [-15, 0, 15],
      [15, 0, -15],
    ],
    2 * PIXEL,
  );
  assert.deepEqual(
    path.points.map((point) => point.corner),
    [undefined, undefined, true, true],
  );
  assert.deepEqual(
    layers.map((layer) => layer.kind),
    ["sweep", "fence"],
  );
  const report = page.folder.report("new.json");
  assert.equal(await page.trianglesDrawn(), report.triangles);
  assert.equal(await page.text("#triangles"), report.triangles.toLocaleString("en"));
  assert.equal(await page.text("#length"), `${report.layers[0].length.toFixed(1)} m`);
});

test("clicks that come faster than the engine are all kept, in order", async (t) => {
  const page = await Page.open(t, new Folder(t), "new.json");
  const wanted = [-40, -24, -8, 8, 24, 40].map((x, i) => [x, 0, i % 2 ? 10 : -10]);
  const places = await Promise.all(wanted.map((place) => page.at(...place)));
  let open;
  const gate = new Promise((resolve) => (open = resolve));
  await page.tab.route("**/api/path*", (route) => gate.then(() => route.continue()));
  for (const place of places) await page.tab.mouse.click(...place);
  await page.tab.keyboard.press("Control+z");
  open();
  await page.settle();
  assertNear(await page.points(), wanted.slice(0, -1), PIXEL);
});

test("the pen goes on from either end, inserts without changing the shape, and removes", async (t) => {
  const page = await openPath(t, WAVE);
  const { length } = page.folder.info("path.json");
  await page.press("Pen");
  await page.click(await page.at(0, 0, 0));
  assertNear((await savedPoints(page))[2].position, [0, 0, 0], PIXEL);
  assertNear(page.folder.info("path.json").length, length, 1e-6);
  await page.click(await page.point(2));
  assert.equal((await page.points()).length, 4);

  await page.click(await page.point(0));
  await page.drag(await page.at(-40, 0, 20), await page.at(-40, 0, 28));
  await page.key("Escape");
  await page.click(await page.at(-10, 0, 30));
  await page.click(await page.point(4));
  await page.click(await page.at(42, 0, -25), "Shift");
  const points = await savedPoints(page);
  assert.equal(points.length, 6);
  assertNear(
    [points[0].position, points[0].in],
    [
      [-40, 0, 20],
      [0, 0, 8],
    ],
    2 * PIXEL,
  );
  assert.equal(points[5].position[0], 40);
});

test("handles stay in line until they are broken, and a drag is one step to undo", async (t) => {
  const points = WAVE.with(1, { position: WAVE[1], in: [-8, 0, 0], out: [12, 0, 0] });
  const page = await openPath(t, points);
  const handle = (side) => page.grip({ kind: "handle", side });
  await page.click(await page.point(1));
  await page.drag(await handle("out"), await page.at(-15 + 9, 0, -20 + 12));
  let point = (await savedPoints(page))[1];
  assertNear(
    [point.out, point.in],
    [
      [9, 0, 12],
      [-4.8, 0, -6.4],
    ],
    PIXEL,
  );
  const smooth = point;

  await page.drag(await handle("in"), await page.at(-25, 0, -20), { key: "Alt" });
  point = (await savedPoints(page))[1];
  assert.deepEqual([point.corner, point.out], [true, smooth.out]);
  assertNear(point.in, [-10, 0, 0], PIXEL);

  await page.click(await page.point(1), "Alt");
  point = (await savedPoints(page))[1];
  assert.equal(point.corner, undefined);
  assertNear(point.in[0] * point.out[2], point.in[2] * point.out[0], 1e-9);

  await page.key("Control+z", "Control+z", "Control+z");
  assert.deepEqual(await savedPoints(page), points);
  await page.key("Control+Shift+z");
  assert.deepEqual((await savedPoints(page))[1], smooth);
});

test("several points move together, on the grid, by the arrows, and back with Escape", async (t) => {
  const page = await openPath(t, WAVE);
  await page.drag(await page.at(-25, 0, -28), await page.at(25, 0, 28));
  await page.press("Snap");
  const step = parseFloat(await page.text("#grid"));
  await page.drag(await page.point(1), await page.at(-20 + step / 4, 0, -10 - step / 4));
  assert.deepEqual(await page.points(), [WAVE[0], [-20, 0, -10], [10, 0, 30], WAVE[3]]);
  await page.click(await page.point(2), "Shift");
  await page.key("ArrowRight", "ArrowUp", "PageUp");
  const nudged = [WAVE[0], [-20 + step, step, -10 - step], [10, 0, 30], WAVE[3]];
  assert.deepEqual(await page.points(), nudged);

  await page.tab.mouse.move(...(await page.point(3)));
  await page.tab.mouse.down();
  await page.tab.mouse.move(...(await page.at(30, 0, -20)));
  await page.untilPointIs(3, [30, 0, -20]);
  await page.key("Escape");
  await page.tab.mouse.up();
  assert.deepEqual(await savedPoints(page), nudged);
});

test("height, roll, width and scale are set by gizmo and by number", async (t) => {
  const page = await openPath(t, [
    [-40, 0, 0],
    [0, 0, 0],
    [40, 0, 0],
  ]);
  const pixelsPerMetre = ((await page.at(10, 0, 0))[0] - (await page.at(0, 0, 0))[0]) / 10;
  const slide = async (name, right, down) => {
    const from = await page.grip({ kind: "knob", name });
    await page.drag(from, shifted(from, right, down));
  };
  await page.click(await page.point(1));
  await slide("left edge", 0, -2 * pixelsPerMetre);
  await page.press("Fit ribbon to it");
  await slide("scale", 0, 100);
  await slide("roll", 0, -40);
  await slide("height", 0, -5 * pixelsPerMetre);
  let points = await savedPoints(page);
  assertNear(
    [points[1].position, points[1].width, points[1].scale, points[1].roll],
    [[0, 5, 0], [6, 6], [2, 2], 20],
    0.06,
  );
  assert.deepEqual([points[0].width, page.folder.json("scene.json").layers[0].fit_width], [[4, 4], true]);

  await page.click(await page.point(2), "Shift");
  for (const [label, text] of Object.entries({ Height: "2.5", Roll: "-7", Width: "3, 5", Scale: "3" }))
    await page.type(label, text);
  await page.type("Scale", "");
  await page.type("X", "far");
  assert.match(await page.text("#notice"), /X: 'far' will not do/);
  points = await savedPoints(page);
  assert.deepEqual(
    points.slice(1),
    [0, 40].map((x) => ({ position: [x, 2.5, 0], width: [3, 5], roll: -7 })),
  );
});

test("points move upright in the side view, and level in perspective", async (t) => {
  const page = await openPath(t, WAVE);
  await page.press("Side");
  await page.drag(await page.point(1), await page.at(-10, 12, -20));
  await page.press("Perspective");
  const before = await page.point(2);
  await page.drag(shifted(before, 90, 90), shifted(before, 130, 110), { button: "right" });
  await page.drag(shifted(before, 90, 90), shifted(before, 100, 70), { button: "middle" });
  assert.notDeepEqual(await page.point(2), before);
  await page.press("Frame all");
  await page.drag(await page.point(2), await page.at(5, 0, 10));
  const points = await savedPoints(page);
  assertNear(
    points.slice(1, 3),
    [
      [-10, 12, -20],
      [5, 0, 10],
    ],
    2 * PIXEL,
  );
  assert.deepEqual([points[1][2], points[2][1]], [-20, 0]);
});

test("on terrain the pen lands where it points, in perspective too", async (t) => {
  const ramp = "v -50 0 -50\nv 50 50 -50\nv 50 50 50\nv -50 0 50\nf 1 4 3 2\n"; // y = 25 + x / 2
  const folder = new Folder(t, { "ramp.obj": ramp, "scene.json": { path: [], terrain: "ramp.obj", layers: [RIBBON] } });
  const page = await Page.open(t, folder, "scene.json");
  await page.click(await page.at(-30, 10, 10));
  await page.press("Perspective");
  await page.click(await page.at(20, 35, -10));
  await page.drag(await page.point(0), await page.at(-10, 20, 20));
  const places = (await page.saved("scene.json")).path.map((point) => point.position);
  assertNear(
    places,
    [
      [-10, 20, 20],
      [20, 35, -10],
    ],
    3 * PIXEL,
  );
  for (const [x, y] of places) assertNear(y, 25 + x / 2, 0.002);
});

test("a coaster with a loop is made from the palette, and ridden", async (t) => {
  const page = await Page.open(t, new Folder(t), "new.json");
  for (const piece of ["Straight", "Slope", "Loop"]) await page.press(piece);
  const loop = page.tab.getByRole("group", { name: "piece 3" });
  await loop.getByLabel("Height").fill("30");
  await page.key("Enter");
  await page.press("Move piece 3 up");
  await page.press("Remove piece 3");
  await page.addLayer("animate");
  assert.deepEqual((await page.saved("new.json")).path.pieces, [
    { type: "straight", length: 30 },
    { type: "loop", height: 30, shift: 10 },
  ]);

  page.folder.run("build new.json -o ../ride.csv");
  const frames = page.folder
    .read("../ride.csv")
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split(",").map(Number));
  const [time, ...top] = frames.filter((_, i) => i % 3 === 0).reduce((a, b) => (b[2] > a[2] ? b : a));
  assertNear(top[1], 30 - 1.2, 0.1);
  await page.control("Time").fill(String(Number(time.toFixed(2))));
  await page.press("From the seat");
  const seat = await page.tab.evaluate(() => window.splinecast.viewport.playback.seatLens(1).position.toArray());
  assertNear(seat, top.slice(0, 3), 1e-3);
  await page.tab.getByRole("button", { name: "Play" }).click();
  await page.until((from) => Math.abs(window.splinecast.viewport.playback.time - from) > 0.05, time);
  await page.press("Play");
});

test("a path is drawn, closed and saved from the keyboard", async (t) => {
  const page = await Page.open(t, new Folder(t), "new.json");
  const step = parseFloat(await page.text("#grid"));
  await page.key("n", "n", "n", "Shift+ArrowUp", "Shift+ArrowUp", "c", ".", "n", "Control+s");
  const { path } = page.folder.json("new.json");
  assert.equal(path.closed, true);
  assertNear(
    path.points.map((point) => point.position ?? point),
    [
      [0, 0, 0],
      [2.5, 0, 0],
      [5, 0, 0],
      [10, 0, -2],
    ]
      .flat()
      .map((value) => value * step),
    1e-6,
  );
});
