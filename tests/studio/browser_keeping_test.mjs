// Nothing is lost: saving, changes on disk, second tabs, reloads and foreign files.
import assert from "node:assert/strict";
import test from "node:test";
import { Page } from "./page_support.mjs";
import { assertNear, changedLines, Folder, Server } from "./server_support.mjs";

const RIBBON = { kind: "extrude", name: "ribbon", profile: "flat:2" };

function bend(x) {
  return `{\n  // The lane\n  "extras": {"owner": "farm"},\n  "points": [\n    [0.0, 0, 0],\n    [${x}, 0, 20], // the bend\n    [0, 0, 4e1]\n  ]\n}\n`;
}

function laneFolder(t) {
  return new Folder(t, { "scene.json": { path: "lane.json", layers: [RIBBON] }, "lane.json": bend(10) });
}

async function moveBend(page, x) {
  await page.click(await page.point(1));
  await page.type("X", String(x));
}

async function answer(page, label) {
  await page.tab.getByRole("button", { name: label }).waitFor();
  await page.press(label);
}

async function downloaded(page, label) {
  const [download] = await Promise.all([page.tab.waitForEvent("download"), page.press(label)]);
  return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
}

test("looking changes no file, and moving a point changes one line", async (t) => {
  const page = await Page.open(t, laneFolder(t), "scene.json");
  const before = page.folder.contents();
  for (const name of ["ribbon", "Side", "Perspective", "Plan"]) await page.press(name);
  await page.click(await page.point(1));
  await page.press("Save");
  assert.deepEqual(page.folder.contents(), before);

  await page.drag(await page.point(1), await page.at(14, 0, 23));
  assert.deepEqual(page.folder.contents(), before);
  assert.equal(await page.text("#save-state"), "unsaved");
  await page.press("Save");
  const after = page.folder.contents();
  assert.deepEqual({ ...after, "lane.json": "" }, { ...before, "lane.json": "" });
  assert.match(
    changedLines(before["lane.json"], after["lane.json"]).join("\n"),
    /^ {4}\[1[34][\d.]*, 0, 2[23][\d.]*\], \/\/ the bend$/,
  );
});

test("a change on disk reloads, or with unsaved edits asks", async (t) => {
  const page = await Page.open(t, laneFolder(t), "scene.json");
  page.folder.write("lane.json", bend(11));
  await page.untilPointIs(1, [11, 0, 20]);
  assert.equal(await page.text("#save-state"), "");

  await moveBend(page, 12);
  page.folder.write("lane.json", bend(13));
  await page.press("Save");
  assert.equal(page.folder.read("lane.json"), bend(13));
  await answer(page, "Keep mine");
  await page.press("Save");
  assert.equal(page.folder.read("lane.json"), bend(12));

  await moveBend(page, 14);
  page.folder.write("lane.json", bend(15));
  await answer(page, "Load theirs");
  assert.deepEqual((await page.points())[1], [15, 0, 20]);
  await page.press("Undo");
  assert.deepEqual((await page.points())[1], [14, 0, 20]);
});

test("a change that is made while the page is starting is not missed", async (t) => {
  const page = await Page.open(t, laneFolder(t), "scene.json");
  await page.tab.route("**/api/model*", (route) => {
    page.folder.write("lane.json", bend(17));
    return route.continue();
  });
  await page.tab.reload();
  await page.until(() => window.splinecast);
  await page.untilPointIs(1, [17, 0, 20]);
  assert.equal(await page.text("#banners"), "");
});

test("a mesh or a scene that breaks on disk is shown as that, and comes back when it is mended", async (t) => {
  const scene = {
    path: [
      [0, 0],
      [0, 10],
    ],
    layers: [{ kind: "place", mesh: "prop.obj", count: 1 }],
  };
  const page = await Page.open(t, new Folder(t, { "scene.json": scene }), "scene.json");
  const error = page.tab.locator("#problems .error");
  assert.match(await error.textContent(), /prop\.obj/);
  page.folder.write("prop.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  await error.waitFor({ state: "detached" });
  page.folder.write("scene.json", '{"layers": [');
  await error.getByText("not valid JSON").waitFor();
  assert.equal(await page.trianglesDrawn(), 1);
  page.folder.write("scene.json", { ...scene, layers: [{ ...scene.layers[0], count: 3 }] });
  await page.tab.locator("#triangles").getByText("3").waitFor();
  assert.equal(await page.trianglesDrawn(), 3);
});

test("a second tab follows the first's saves, or asks", async (t) => {
  const first = await Page.open(t, laneFolder(t), "scene.json");
  const second = await Page.open(t, first.folder, first.server);
  await moveBend(first, 11);
  await first.press("Save");
  await second.untilPointIs(1, [11, 0, 20]);
  await moveBend(second, 12);
  await moveBend(first, 13);
  await first.press("Save");
  await answer(second, "Keep mine");
  await second.press("Save");
  await first.untilPointIs(1, [12, 0, 20]);
  assert.equal(first.folder.read("lane.json"), bend(12));
});

test("unsaved work survives a reload and a lost server, and still asks if the file has changed", async (t) => {
  const page = await Page.open(t, laneFolder(t), "scene.json");
  await moveBend(page, 12);
  await page.reload();
  assert.deepEqual((await page.points())[1], [12, 0, 20]);

  await page.server.stop();
  await page.tab.getByText("server is not answering").waitFor();
  assert.equal(await downloaded(page, "Download the edits"), bend(12));

  page.folder.write("lane.json", bend(13));
  await page.goTo(await Server.start(t, page.folder, "scene.json", ["--no-open", "--port", page.server.address.port]));
  await answer(page, "Keep mine");
  await page.press("Save");
  assert.equal(page.folder.read("lane.json"), bend(12));
});

test("a foreign file that is opened alone is saved as a path beside it, and nothing else is", async (t) => {
  const fix = (lon, lat) => `<trkpt lon="${lon}" lat="${lat}"/>`;
  const gpx = `<gpx><trk><trkseg>${fix(5, 50)}${fix(5.0004, 50.0003)}${fix(5, 50.0006)}</trkseg></trk></gpx>`;
  const page = await Page.open(t, new Folder(t, { "ride.gpx": gpx, "ride.json": "[]" }), "ride.gpx");
  const before = await page.points();
  await moveBend(page, 20);
  const { points } = await page.saved("ride-2.json");
  assertNear(points, before.with(1, before[1].with(0, 20)), 1e-9);
  await page.reload();
  await moveBend(page, 21);
  assert.equal((await page.saved("ride-2.json")).points[1][0], 21);
  assert.deepEqual(
    { ...page.folder.contents(), "ride-2.json": "" },
    { "ride-2.json": "", "ride.gpx": gpx, "ride.json": "[]" },
  );
});

test("editing one of a drawing's paths leaves the drawing, and the scene's other layers, as they were", async (t) => {
  const page = await Page.open(t, Folder.withSamples(t), "garden-wall.json");
  const lengths = () => page.folder.report("garden-wall.json").layers.map((layer) => layer.length);
  const [svg, before] = [page.folder.read("garden.svg"), lengths()];
  await page.click(await page.point(0));
  await page.key("Shift+ArrowLeft");
  await page.press("Save");
  const after = lengths();
  assert.equal(page.folder.read("garden.svg"), svg);
  assert.deepEqual(after.slice(2), before.slice(2));
  assert.notEqual(after[0], before[0]);
  assertNear(after.slice(0, 2), Array(2).fill(page.folder.info("garden.json").length), 1e-3);
});

test("converting one map leaves another where it was, whatever its file is called", async (t) => {
  const map = (lon) => ({
    type: "LineString",
    coordinates: [
      [lon, 50],
      [lon, 50.001],
    ],
  });
  const layers = [
    { ...RIBBON, path: "a.geojson" },
    { kind: "place", path: "b.json", count: 2 },
  ];
  const folder = new Folder(t, { "scene.json": { layers }, "a.geojson": map(5), "b.json": map(5.01) });
  const props = () => folder.run("build scene.json -o - --format csv");
  const before = props();
  const page = await Page.open(t, folder, "scene.json");
  await page.press("To file");
  assert.equal((await page.saved("scene.json")).layers[0].path, "a.json");
  assert.equal(props(), before);
});

test("a path with another extension is edited as a copy, and a fixed length can give way to its scale", async (t) => {
  const scene = { path: "lane.path", path_format: "json", path_length: 80, layers: [RIBBON] };
  const page = await Page.open(
    t,
    new Folder(t, {
      "scene.json": scene,
      "lane.path": [
        [0, 0, 0],
        [0, 0, 40],
      ],
    }),
    "scene.json",
  );
  await moveBend(page, 60);
  await page.press("Keep the scale instead");
  assertNear((await page.points())[1], [60, 0, 80], 1e-6);
  await page.press("Save");
  assertNear(page.folder.report("scene.json").layers[0].length, 100, 1e-6);
});

test("edits to a file that is out of bounds after a restart are offered as a download", async (t) => {
  const folder = new Folder(t, { "scene.json": { path: "../lane.json", layers: [RIBBON] }, "../lane.json": bend(10) });
  const page = await Page.open(t, folder, "scene.json");
  await moveBend(page, 12);
  await page.server.stop();
  folder.write("scene.json", { path: [], layers: [RIBBON] });
  await page.goTo(await Server.start(t, folder, "scene.json", ["--no-open", "--port", page.server.address.port]));
  await page.reload();
  assert.equal(await downloaded(page, "Download them"), bend(12));
  await page.press("Discard them");
  await page.reload();
  assert.equal(await page.text("#banners"), "");
});

test("keeping one path's scale leaves the other paths at their length", async (t) => {
  const own = {
    ...RIBBON,
    name: "spur",
    path: [
      [9, 0],
      [9, 5],
    ],
  };
  const folder = laneFolder(t);
  folder.write("scene.json", { path: "lane.json", path_length: 80, layers: [RIBBON, own] });
  const page = await Page.open(t, folder, "scene.json");
  await moveBend(page, 0);
  await page.press("spur");
  await page.press("Keep the scale instead");
  await page.press("Save");
  const lengths = folder.report("scene.json").layers.map((layer) => layer.length);
  assertNear(lengths, [(80 * 40) / laneFolder(t).info("lane.json").length, 80], 1e-6);
});
