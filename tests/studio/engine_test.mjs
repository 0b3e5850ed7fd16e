// The server's answers: they are the engine's own, and only what changed is sent.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { assertNear, Folder, numbersOf, PROGRAM, Server } from "./server_support.mjs";

const RIBBON = { kind: "extrude", profile: "flat:1" };
const DOUBLES_IN_A_POINT = 22;

function blobsOf(model) {
  return [...new Set(JSON.stringify(model.layers).match(/#[0-9a-f]+/g))];
}

function positionsOf({ outline, blobs }) {
  const numbers = numbersOf(blobs.get(outline.points), Float64Array);
  return Array.from({ length: numbers.length / DOUBLES_IN_A_POINT }, (_, i) =>
    numbers.slice(i * DOUBLES_IN_A_POINT).slice(0, 3),
  );
}

/** Applies an operation to a path that is written in a scene with these other keys. */
async function edit(server, before, operation, keys = {}) {
  const drafts = { [server.file]: JSON.stringify({ path: before, layers: [RIBBON], ...keys }) };
  const reply = await server.call("path", { drafts, layer: 0, operation });
  return reply.fault ? reply : { ...reply, path: JSON.parse(reply.edit.text), positions: positionsOf(reply) };
}

test("the catalogue has every key of the scene's schema, with its help", async (t) => {
  const { catalogue } = await (await Server.start(t, new Folder(t))).call("start");
  const schema = JSON.parse(fs.readFileSync(path.join(path.dirname(PROGRAM), "schemas/scene.schema.json")));
  const layers = schema.properties.layers.items.anyOf;
  assert.deepEqual(
    catalogue.kinds.map((kind) => kind.name),
    layers.map((layer) => layer.properties.kind.const),
  );
  for (const { properties } of layers) {
    const options = catalogue.options.filter((option) => option.layers.includes(properties.kind.const));
    assert.deepEqual(
      [...options.map((option) => option.key), "kind", "extras", "$schema"].sort(),
      Object.keys(properties).sort(),
    );
    for (const { key, help } of options) assert.ok(properties[key].description.startsWith(help));
  }
});

/** The matrix of a car in its first frame. */
function firstPose(motion, car, blobs) {
  const [times, positions, rotations] = ["times", "positions", "rotations"].map((key) =>
    numbersOf(blobs.get(motion[key]), Float64Array),
  );
  const [x, y, z, w] = rotations.slice(4 * car * times.length);
  return [
    [1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w), 0],
    [2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w), 0],
    [2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y), 0],
    [...positions.slice(3 * car * times.length).slice(0, 3), 1],
  ].flat();
}

test("every sample's model has the very vertices of its OBJ", async (t) => {
  const folder = Folder.withSamples(t);
  for (const scene of ["race-track.json", "roller-coaster.json", "garden-wall.json", "hill-fence.json"]) {
    const model = await (await Server.start(t, folder, scene)).call("model");
    // The sum of all triangles' corners depends on every position, index and matrix.
    const [shown, built] = [
      [0, 0, 0],
      [0, 0, 0],
    ];
    let corners = 0;
    const add = (part, origin, m = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]) => {
      const p = numbersOf(model.blobs.get(part.positions), Float32Array);
      for (const i of numbersOf(model.blobs.get(part.indices), Uint32Array)) {
        ++corners;
        for (const k of [0, 1, 2])
          shown[k] += origin[k] + m[k] * p[3 * i] + m[4 + k] * p[3 * i + 1] + m[8 + k] * p[3 * i + 2] + m[12 + k];
      }
    };
    for (const { parts, instances, origin, motion } of model.layers) {
      for (let car = 0; car < (motion?.cars ?? 0); ++car)
        for (const part of motion.parts) add(part, [0, 0, 0], firstPose(motion, car, model.blobs));
      for (const part of parts) add(part, origin);
      for (const set of instances) {
        const matrices = numbersOf(model.blobs.get(set.matrices), Float32Array);
        for (let i = 0; i < matrices.length; i += 16)
          for (const part of set.parts) add(part, origin, matrices.slice(i, i + 16));
      }
    }
    folder.run(`build ${scene} -o ../model.obj`);
    const rows = folder
      .read("../model.obj")
      .split("\n")
      .map((line) => line.split(" "));
    const vertices = rows.filter((row) => row[0] === "v");
    const used = rows.filter((row) => row[0] === "f").flatMap((row) => row.slice(1));
    for (const corner of used) for (const k of [0, 1, 2]) built[k] += Number(vertices[parseInt(corner) - 1][k + 1]);
    assert.equal(corners, used.length, scene);
    assert.equal(corners, 3 * model.triangles);
    assertNear(
      shown.map((sum) => sum / corners),
      built.map((sum) => sum / corners),
      1e-5,
    );
  }
});

test("only what changed is sent", async (t) => {
  const folder = Folder.withSamples(t);
  const server = await Server.start(t, folder, "race-track.json");
  const first = await server.call("model");
  const have = blobsOf(first);
  assert.deepEqual([...first.blobs.keys()].sort(), have.toSorted());
  assert.equal((await server.call("model", { have })).blobs.size, 0);

  const drafts = { "race-track.json": folder.read("race-track.json").replace('"spacing": 26', '"spacing": 13') };
  const second = await server.call("model", { have, drafts });
  assert.deepEqual(
    [...second.blobs.keys()],
    [second.layers.find((layer) => layer.name === "lamps").instances[0].matrices],
  );
});

test("a newer build cancels an older one of the same tab, and of no other", async (t) => {
  const server = await Server.start(t, Folder.withSamples(t), "race-track.json");
  // Alone, this takes far longer than the test may.
  const slow = { kind: "sweep", mesh: "road.obj", path: "circuit.json", path_scale: 400, tolerance: 1e-5 };
  const layers = Array.from({ length: 2000 }, (_, i) => ({ ...slow, offset: i + 1 }));
  const older = server.call("model", { serial: 1, drafts: { "race-track.json": JSON.stringify({ layers }) } });
  assert.ok((await server.call("model", { tab: "other", serial: 5 })).triangles > 0);
  assert.ok((await server.call("model", { serial: 3 })).triangles > 0);
  assert.equal((await older).cancelled, true);
  assert.equal((await server.call("model", { serial: 2 })).cancelled, true);
});

test("an export has the command line's bytes in every format, with unsaved edits", async (t) => {
  const layers = [
    { kind: "sweep", mesh: "road.obj" },
    { kind: "fence", panel: "panel.obj", offset: 5 },
  ];
  const files = { "track.json": { path: "circuit.json", layers } };
  const folder = Folder.withSamples(t, files);
  const server = await Server.start(t, folder, "track.json");
  const edited = folder.read("circuit.json").replace("[4, 4, 0]", "[9, 4, 3]");
  const twin = Folder.withSamples(t, { ...files, "circuit.json": edited });
  const outputs = (place) => Object.entries(place.contents()).filter(([name]) => name.startsWith("out/"));
  for (const format of (await server.call("start")).catalogue.output_formats) {
    const picture = format === "png" ? { view: "top", size: "64x48" } : {};
    const request = { drafts: { "circuit.json": edited }, file: `out/${format}.${format}`, replace: false, ...picture };
    assert.ok((await server.call("export", request)).written.includes(request.file));
    assert.equal((await server.call("export", request)).status, 409);
    assert.ok((await server.call("export", { ...request, replace: true })).written);
    twin.run(`build track.json -o ${request.file}${format === "png" ? " --view top --size 64x48" : ""}`);
  }
  assert.ok(JSON.stringify(outputs(folder)) === JSON.stringify(outputs(twin)));
});

test("exports in two formats share an image, and one that differs is not replaced unasked", async (t) => {
  const folder = Folder.withSamples(t, {
    "track.json": { path: "circuit.json", layers: [{ kind: "sweep", mesh: "road.obj" }] },
  });
  const server = await Server.start(t, folder, "track.json");
  const write = (file) => server.call("export", { file, replace: false });
  const image = (await write("out.gltf")).written.find((name) => name.endsWith(".png"));
  const bytes = folder.contents()[image];
  folder.write(image, "painted over");
  assert.equal((await write("out.obj")).status, 409);
  await server.call("export", { file: "out.gltf", replace: true });
  assert.deepEqual((await write("out.obj")).written, ["out.mtl", "out.obj"]);
  assert.ok(folder.contents()[image] === bytes);
});

test("a save is all or nothing, and keeps line ends and the byte-order mark", async (t) => {
  const folder = new Folder(t, {
    "scene.json": { path: "line.json", layers: [RIBBON] },
    "line.json": "\ufeff[\r\n[0, 0],\r\n[0, 9]\r\n]",
  });
  const server = await Server.start(t, folder, "scene.json");
  const files = [await server.call("read", { name: "line.json" }), await server.call("read", { name: "scene.json" })];
  const drafts = {
    "line.json": files[0].text.replace("9", "7"),
    "scene.json": files[1].text.replace("flat:1", "flat:2"),
  };
  folder.write("scene.json", `${files[1].text} `);
  const before = folder.contents();
  assert.equal((await server.call("save", { drafts, files })).status, 409);
  assert.deepEqual(folder.contents(), before);
  const { versions } = await server.call("save", { drafts, files: files.slice(0, 1) });
  assert.equal(folder.read("line.json"), "\ufeff[\r\n[0, 0],\r\n[0, 7]\r\n]");
  assert.equal((await server.call("versions", { documents: ["line.json"] })).versions["line.json"], versions[0]);
});

test("edits are in the world, whatever scale and up axis the file has", async (t) => {
  const server = await Server.start(t, new Folder(t), "scene.json");
  const before = [[0, 0, 1], { position: [10, 20, 3], out: [0, 5, 0], look_at: [1, 2, 3], name: "gate" }];
  const keys = { path_up: "z", path_scale: 2 };
  const moved = await edit(server, before, { name: "move", points: [1], by: [2, 4, -6] }, keys);
  assert.deepEqual(moved.path, [before[0], { ...before[1], position: [11, 23, 5] }]);
  assert.deepEqual(moved.positions, [
    [0, 2, 0],
    [22, 10, -46],
  ]);
  const added = await edit(server, before, { name: "add", position: [8, 6, -80], handle: [0, 0, -4] }, keys);
  assert.deepEqual(added.path[2], { position: [4, 40, 3], in: [0, -2, 0], out: [0, 2, 0] });
  assert.deepEqual(
    (await edit(server, before, { name: "set", points: [0], key: "width", value: [3, 5] }, keys)).path[0].width,
    [1.5, 2.5],
  );
});

test("an edit that a key of the scene would undo is refused by that key's name", async (t) => {
  const server = await Server.start(t, new Folder(t), "scene.json");
  const corner = [
    [0, 0],
    [10, 0],
    [10, 10],
  ];
  assert.match((await edit(server, corner, { name: "open" }, { closed: true })).fault.message, /'closed'/);
  const moved = await edit(
    server,
    corner,
    { name: "move", points: [0], by: [1, 0, 0] },
    { closed: true, interpolation: "linear" },
  );
  assert.deepEqual(moved.path, [[1, 0, 0], corner[1], corner[2]]);
  assertNear(moved.outline.length, 9 + 10 + Math.hypot(9, 10), 1e-9);
});

test("on terrain a point lands on the ground, unless the file has heights of its own", async (t) => {
  const ramp = "v -50 0 -50\nv 50 50 -50\nv 50 50 50\nv -50 0 50\nf 1 4 3 2\n"; // y = 25 + x / 2
  const server = await Server.start(t, new Folder(t, { "ramp.obj": ramp }), "scene.json");
  const keys = { terrain: "ramp.obj" };
  const first = await edit(server, [], { name: "add", position: [10, 0, 0] }, keys);
  const second = await edit(server, first.path, { name: "add", position: [-10, 0, 9] }, keys);
  const moved = await edit(server, second.path, { name: "move", points: [0], by: [10, 0, 0] }, keys);
  assert.deepEqual(
    moved.path.map((point) => point.position),
    [
      [20, 35, 0],
      [-10, 20, 9],
    ],
  );
  for (const plan of [
    [
      [0, 0],
      [0, 9],
    ],
    { pieces: [{ type: "straight", length: 9 }] },
  ]) {
    const added = await edit(server, plan, { name: "add", position: [20, 35, 20] }, keys);
    assert.deepEqual((added.path.points ?? added.path).at(-1).position, [20, 0, 20]);
    assertNear(added.positions.at(-1), [20, 35, 20], 1e-4);
  }
});

test("inserting keeps the shape, and reversing the length, on random paths", async (t) => {
  const folder = new Folder(t);
  const server = await Server.start(t, folder, "scene.json");
  let seed = 7;
  const random = (most) => ((seed = (seed * 16807) % 2147483647) / 2147483647) * most;
  for (let trial = 0; trial < 40; ++trial) {
    const interpolation = ["smooth", "linear", "bspline", "bezier"][trial % 4];
    const points = Array.from({ length: 7 }, (_, i) => ({
      position: [20 * i + random(9), random(5), random(40)],
      roll: random(20),
    }));
    const pieces = trial % 3 === 0 ? [{ type: "turn", angle: 10 + random(90), radius: 15 }] : [];
    const before = { interpolation, points, pieces, closed: trial % 5 === 0 };
    const keys = { path_scale: 0.5 + random(2), path_up: trial % 7 < 3 ? "z" : "y" };
    const { length } = (await edit(server, before, { name: "keep" }, keys)).outline;
    for (const operation of [{ name: "insert", distance: random(length) }, { name: "reverse" }, { name: "bake" }]) {
      folder.write("after.json", (await edit(server, before, operation, keys)).path);
      assertNear(
        folder.info(`after.json --path-scale ${keys.path_scale} --path-up ${keys.path_up}`).length,
        length,
        1e-5,
      );
    }
  }
});

test("a warning's places are on its stretch of the path", async (t) => {
  const pieces = [
    { type: "straight", length: 50 },
    { type: "turn", angle: 180, radius: 2 },
    { type: "straight", length: 50 },
  ];
  const scene = { path: { pieces }, layers: [{ kind: "extrude", profile: "flat:6" }] };
  const { warnings } = await (
    await Server.start(t, new Folder(t, { "scene.json": scene }), "scene.json")
  ).call("model");
  assert.equal(warnings[0].kind, "fold");
  assert.ok(warnings[0].places.length > 2);
  for (const [x, , z] of warnings[0].places) assertNear(Math.hypot(x - 2, z - 50), 2, 0.1);
});

test("points that move together keep their spacing, even onto each other's places", async (t) => {
  const server = await Server.start(t, new Folder(t), "scene.json");
  const row = [0, 10, 20].map((x) => [x, 0, 0]);
  const moved = await edit(server, row, { name: "move", points: [0, 1, 2], by: [10, 0, 0] });
  assert.deepEqual(
    moved.path,
    [10, 20, 30].map((x) => [x, 0, 0]),
  );
});

test("a piece is added at its size in the world", async (t) => {
  const server = await Server.start(t, new Folder(t), "scene.json");
  const added = await edit(
    server,
    [],
    { name: "piece", piece: { type: "turn", angle: 90, radius: 20 } },
    { path_scale: 0.01 },
  );
  assertNear(added.outline.length, 10 * Math.PI, 1e-4);
});

test("a path is saved though its scene is broken, and opens again in the scene that was saved for it", async (t) => {
  const folder = new Folder(t, { "lane.json": "[]", "lane-scene.json": { path: "lane.json", layers: [RIBBON] } });
  const server = await Server.start(t, folder, "lane.json");
  const { scene } = await server.call("start");
  assert.equal(scene, "lane-scene.json");
  const files = [await server.call("read", { name: "lane.json" })];
  await server.call("save", { scene, drafts: { [scene]: "{", "lane.json": "[[0, 0]]" }, files });
  assert.equal(folder.read("lane.json"), "[[0, 0]]");
});

test("SIGINT during an export leaves no file, whatever else is asked meanwhile", async (t) => {
  const folder = Folder.withSamples(t);
  const before = fs.readdirSync(folder.root);
  const server = await Server.start(t, folder, "race-track.json");
  const lost = () => null;
  const exporting = server.call("export", { file: "huge.png", size: "5000x5000", replace: false }).catch(lost);
  for (let i = 0; i < 20; ++i) await server.call("versions");
  const ending = server.stop("SIGINT");
  while (await server.call("versions").catch(lost));
  assert.deepEqual([await ending, (await exporting)?.written], ["SIGINT", undefined]);
  assert.deepEqual(fs.readdirSync(folder.root), before);
});
