// Layers, their forms, messages and exporting, in the page.
import assert from "node:assert/strict";
import test from "node:test";
import { Page } from "./page_support.mjs";
import { assertNear, Folder } from "./server_support.mjs";

const LINE = [
  [0, 0, 0],
  [0, 0, 48],
];
const RIBBON = { kind: "extrude", name: "ribbon", profile: "flat:2" };

function openScene(t, scene, files, viewport) {
  return Page.open(t, new Folder(t, { "scene.json": scene, ...files }), "scene.json", viewport);
}

function focusedId(page) {
  return page.tab.evaluate(() => document.activeElement.id);
}

test("layers are added, set, reordered, hidden and removed", async (t) => {
  const cone = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
  const page = await openScene(t, { path: LINE, upright: true, layers: [RIBBON] }, { "props/cone.obj": cone });
  await page.addLayer("place");
  await page.choose("Mesh", "props/cone.obj");
  await page.choose("mesh variant 2", "samples/post.obj");
  await page.choose("Side", "left");
  await page.type("Offset", "3, 0.5");
  await page.tab.getByText("Choosing the runs").click();
  await page.type("Gap", "5, 9; 20, 30");
  await page.control("Upright").uncheck();
  await page.press("Move props up");
  const props = {
    kind: "place",
    name: "props",
    mesh: ["props/cone.obj", "samples/post.obj"],
    spacing: 20,
    side: "left",
    offset: [3, 0.5],
    upright: false,
    gap: [
      [5, 9],
      [20, 30],
    ],
  };
  assert.deepEqual((await page.saved("scene.json")).layers, [props, RIBBON]);

  const { triangles, layers } = page.folder.report("scene.json");
  assert.equal(await page.trianglesDrawn(), triangles);
  await page.control("Show props").uncheck();
  await page.settle();
  assert.equal(await page.trianglesDrawn(), layers[1].triangles);
  assert.equal(await page.text("#save-state"), "");

  await page.press("Remove ribbon");
  assert.deepEqual((await page.saved("scene.json")).layers, [props]);
  await page.press("Undo");
  assert.deepEqual((await page.saved("scene.json")).layers, [props, RIBBON]);
});

test("an error keeps the last good model, and leads to its field", async (t) => {
  const page = await openScene(t, {
    path: LINE,
    layers: [RIBBON, { kind: "fence", name: "posts", post: "samples/post.obj", spacing: 6 }],
  });
  const drawn = await page.trianglesDrawn();
  for (const [layer, label, id, bad, good] of [
    ["posts", "Spacing", "spacing", "-1", "6"],
    ["ribbon", "Profile", "profile", "gone.svg", "flat:2"],
  ]) {
    await page.press(layer);
    await page.type(label, bad);
    assert.equal(await page.trianglesDrawn(), drawn);
    assert.match(await page.text("#problems .error"), new RegExp(`^${layer} › ${label}: .*${bad}`));
    await page.press("Scene");
    await page.tab.locator("#problems .error").click();
    await page.settle();
    assert.equal(await focusedId(page), `option-${id}`);
    assert.equal(await page.control(label).getAttribute("aria-invalid"), "true");
    await page.type(label, good);
    assert.equal(await page.tab.locator("#problems .error").count(), 0);
  }
});

test("a warning is listed and marked on the path, and a click on either goes there", async (t) => {
  const pieces = [
    { type: "straight", length: 200 },
    { type: "turn", angle: 180, radius: 2 },
    { type: "straight", length: 100 },
  ];
  const page = await openScene(t, { path: { pieces }, layers: [{ ...RIBBON, profile: "flat:6" }] });
  const target = () => page.tab.evaluate(() => window.splinecast.viewport.camera.target.toArray());
  assert.match(await page.text("#problems .warning"), /wider than the bend.*“Smooth”/);
  await page.tab.locator("#problems .warning").click();
  await page.settle();
  assertNear(await target(), [2, 0, 201], 1);
  await page.press("Frame all");
  await page.tab.locator("#problems summary").click();
  assertNear(await target(), [2, 0, 101], 2);
  await page.click(await page.grip({ kind: "warning" }));
  assertNear(await target(), [2, 0, 201], 1);
});

test("a layer is given a path of its own", async (t) => {
  const page = await openScene(t, { path: LINE, layers: [RIBBON, { ...RIBBON, name: "lane" }] });
  await page.press("lane");
  await page.choose("Path", { label: "Draw a new path" });
  assert.equal(await page.text("#problems"), "");
  await page.click(await page.at(-10, 0, 10));
  await page.click(await page.at(-10, 0, 30));
  await page.press("To file");
  assert.deepEqual(await page.saved("scene.json"), {
    path: LINE,
    layers: [RIBBON, { ...RIBBON, name: "lane", path: "scene-path.json" }],
  });
  assertNear(
    page.folder.report("scene.json").layers.map((layer) => layer.length),
    [48, 20],
    0.3,
  );
});

test("the export dialog writes the command line's bytes, and asks before it replaces a file", async (t) => {
  const page = await openScene(t, { path: LINE, layers: [RIBBON] }, { "scene.glb": "old" });
  const dialog = page.tab.getByRole("dialog");
  await page.press("Export");
  await dialog.getByRole("button", { name: "Export" }).click();
  await dialog.getByText("exists already").waitFor();
  assert.equal(page.folder.read("scene.glb"), "old");
  await dialog.getByRole("button", { name: "Replace" }).click();
  await dialog.getByText("Wrote scene.glb").waitFor();
  page.folder.run("build scene.json -o twin.glb");
  const files = page.folder.contents();
  assert.ok(files["scene.glb"] === files["twin.glb"]);
});

test("names and messages from files stay text", async (t) => {
  const name = "<img src=x id=injected>";
  const path = { pieces: [{ type: "straight", length: 9, name }] };
  const page = await openScene(
    t,
    { path, layers: [{ kind: "sweep", name, mesh: `${name}.obj` }] },
    { [`${name}2.obj`]: "" },
  );
  await page.press(name);
  for (const part of ["#layers", "#options", "#pieces", "#problems"])
    assert.ok((await page.text(part)).includes(name), part);
  assert.equal(await page.tab.locator("img").count(), 0);
});

test("in a small window everything fits, every control has a label, and the keys are listed", async (t) => {
  const layers = [RIBBON, { kind: "animate", speed: 9 }];
  const page = await openScene(
    t,
    { path: { pieces: [{ type: "straight", length: 9 }] }, layers },
    {},
    { width: 900, height: 560 },
  );
  await page.press("ribbon");
  const faults = await page.tab.evaluate(() => {
    const controls = [...document.querySelectorAll("button, input, select")];
    const unlabelled = controls.filter(
      (control) => !(control.ariaLabel || control.labels[0] || (control.type === "button" && control.textContent)),
    );
    const outside = [...document.querySelectorAll("#toolbar button, #transport > *, #status b, aside")].filter(
      (part) => {
        const { right, bottom } = part.getBoundingClientRect();
        return right > innerWidth || bottom > innerHeight;
      },
    );
    return [...unlabelled, ...outside].map((part) => part.outerHTML);
  });
  assert.deepEqual(faults, []);
  await page.key("?");
  assert.match(await page.text("dialog"), /Ctrl\+ZUndo/);
});

test("a key that is meant for the view never works the control that was last used", async (t) => {
  const layers = [RIBBON, { kind: "animate", speed: 9 }];
  const scene = { path: { pieces: [{ type: "straight", length: 9 }] }, layers };
  const page = await openScene(t, scene);
  await page.press("Straight");
  await page.key("Enter", "Control+z");
  await page.press("Add a layer");
  await page.key("Escape");
  await page.control("Path").focus();
  await page.key("d", "s", "p");
  assert.equal(await page.tab.getByRole("button", { name: "Pen" }).getAttribute("aria-pressed"), "true");
  await page.control("Time").focus();
  await page.key("t");
  assert.equal(await page.tab.getByRole("button", { name: "From the seat" }).getAttribute("aria-pressed"), "true");

  const dialog = page.tab.getByRole("dialog");
  await page.press("Export");
  await dialog.getByRole("button", { name: "Export" }).click();
  await dialog.getByText("Wrote scene.glb").waitFor();
  await page.key("n", "Escape");
  await dialog.waitFor({ state: "detached" });
  assert.deepEqual(await page.saved("scene.json"), scene);
});

test("an option replaces its rival, and an error that names no option is laid to the one that changed", async (t) => {
  const props = { kind: "place", name: "props", mesh: "samples/post.obj" };
  const page = await openScene(t, { path: LINE, layers: [{ ...props, spacing: 9, from: 1 }] });
  await page.press("props");
  await page.type("Count", "4");
  assert.deepEqual((await page.saved("scene.json")).layers, [{ ...props, from: 1, count: 4 }]);
  await page.type("From", "900");
  assert.match(await page.text("#problems .error"), /^props › From: the range names 900 m/);
  await page.press("Save");
  assert.match(await page.text("#notice"), /Saved scene.json. The scene will not build/);
  await page.press("Undo");
  assert.equal(await page.text("#notice"), "");
});

test("a piece's error leads to its number, and its name outlives it", async (t) => {
  const pieces = [
    { type: "straight", length: 9, extras: 1 },
    { type: "turn", angle: -90, radius: 0 },
  ];
  const page = await openScene(t, { path: { pieces }, layers: [RIBBON] });
  assert.match(await page.text("#problems .error"), /^Piece 2 › Radius: 0 will not do/);
  await page.tab.locator("#problems .error").click();
  await page.settle();
  await page.key("Control+a", "8", "Enter");
  assert.match(await page.text("#pieces"), /right-90° · 8 m/);
  await page.type("Piece name", "bend");
  await page.press("To points");
  assert.match(await page.text("#notice"), /extras are gone/);
  const { points } = (await page.saved("scene.json")).path;
  assert.deepEqual([points[1].name, points.at(-1).name], ["bend", "bend.end"]);
});

test("a rule's stretches follow its typing, and only Enter changes the scene", async (t) => {
  const page = await openScene(t, { path: LINE, width: 4, layers: [{ ...RIBBON, side: "left", pad: 1 }] });
  const ends = () =>
    page.tab.evaluate(() =>
      window.splinecast.studio.rules.lines.flatMap((line) => [line[0].x, line[0].z, line.at(-1).z]),
    );
  const write = async (text) => {
    await page.control("Where").pressSequentially(text);
    await page.settle();
  };
  await page.press("ribbon");
  await write("z > 10");
  assertNear(await ends(), [2, 9, 48], 1e-6);
  await write(" and zz");
  assert.match(await page.text(".runs"), /^'zz' is not known, at character 12/);
  assertNear(await ends(), [2, 9, 48], 1e-6);
  await page.key("Backspace");
  await write(" < 20");
  assert.equal(await page.text(".runs"), "1 stretch, 12.0 m");
  assert.equal(await page.text("#save-state"), "");
  await page.key("Escape");
  assertNear(await ends(), [2, 0, 48], 1e-6);
  await page.type("Where", "z < 5");
  assert.equal((await page.saved("scene.json")).layers[0].where, "z < 5");
  await page.press("Scene");
  assert.deepEqual(await ends(), []);
});

test("a named point serves as a distance, and a train shows every car", async (t) => {
  const train = { kind: "animate", name: "train", mesh: "samples/car.obj", speed: 5, cars: 3, car_spacing: 4, to: 48 };
  const page = await openScene(t, { path: [LINE[0], [0, 0, 30], LINE[1]], layers: [train] });
  await page.click(await page.point(1));
  await page.type("Landmark", "stop");
  await page.press("train");
  await page.type("From", "stop-5");
  const cars = await page.tab.evaluate(() =>
    window.splinecast.viewport.model.movers.get("train").map(({ position }) => position.z),
  );
  assertNear(cars, [25, 21, 17], 1e-6);
  await page.addLayer("scatter");
  assert.equal((await page.saved("scene.json")).path[1].name, "stop");
  assert.equal(await page.trianglesDrawn(), page.folder.report("scene.json").triangles);
});

test("the carved ground follows a point as it is dragged, in place of the coarse copy", async (t) => {
  const ramp = "v -60 -15 -20\nv 60 15 -20\nv 60 15 70\nv -60 -15 70\nf 1 4 3 2\n"; // y = x / 4
  const keys = { path: LINE, terrain: "ramp.obj", width: 6, carve: 1, carve_depth: 30 };
  const page = await openScene(t, { ...keys, layers: [RIBBON] }, { "ramp.obj": ramp });
  const showsCoarseCopy = () => page.tab.evaluate(() => window.splinecast.viewport.ground.mesh.visible);
  const lowestOfGround = () =>
    page.tab.evaluate(() => {
      let lowest = Infinity;
      window.splinecast.viewport.model.layers.getObjectByName("ground").traverse(({ geometry }) => {
        const positions = geometry?.attributes.position;
        for (let i = 0; i < positions?.count; ++i) lowest = Math.min(lowest, positions.getY(i));
      });
      return lowest;
    });
  assert.equal(await showsCoarseCopy(), true);
  await page.addLayer("terrain");
  assert.equal(await showsCoarseCopy(), false);
  assertNear(await lowestOfGround(), -30, 0.01);

  await page.key("v");
  await page.tab.mouse.move(...(await page.at(0, 0, 48)));
  await page.tab.mouse.down();
  await page.tab.mouse.move(...(await page.at(-8, -2, 48)), { steps: 3 });
  await page.settle();
  assertNear(await lowestOfGround(), -32, 0.2);
  await page.tab.mouse.up();
});
