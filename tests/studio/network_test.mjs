// The server's answers for a scene whose path is a list.
import assert from "node:assert/strict";
import test from "node:test";
import { assertNear, Folder, numbersOf, Server } from "./server_support.mjs";

const RIBBON = { kind: "extrude", profile: "flat:1" };
/** It is 50 m long, and climbs 3 in 5. */
const RAMP = { name: "ramp", points: [{ position: [0, 0, 0], width: 6 }, [40, 30, 0]] };
const LANE = {
  name: "lane",
  extras: { lit: true },
  points: [
    [0, 0, 20],
    [10, 0, 20],
  ],
};
const BEGUN = { points: [[20, 0, 30]] };

/** Gives a function that asks for the path of a scene with these keys. */
async function asker(t, files) {
  const server = await Server.start(t, new Folder(t, files), "scene.json");
  return async (keys, request) => {
    const drafts = { "scene.json": JSON.stringify({ layers: [RIBBON], ...keys }) };
    const reply = await server.call("path", { drafts, layer: 0, ...request });
    return { ...reply, path: reply.edit && JSON.parse(reply.edit.text) };
  };
}

function adding(onto, more = {}) {
  return { name: "add", position: [5, 0, 5], at_start: false, onto, ...more };
}

test("one path of a list is edited, and the rest are shown as listed, whatever is selected or joined", async (t) => {
  const ask = await asker(t);
  const keys = {
    path: [
      RAMP,
      LANE,
      [
        [10, 0, 20],
        [10, 0, 50],
      ],
    ],
    junctions: true,
    select: "ramp",
  };
  const { outline, blobs, path } = await ask(keys, {
    item: 1,
    operation: { name: "move", points: [0], by: [-5, 0, 0] },
  });
  assert.deepEqual(path, { ...LANE, points: [[-5, 0, 20], LANE.points[1]] });
  assertNear(outline.length, 15, 1e-6);
  const lengthOf = (line) => numbersOf(blobs.get(line.distances), Float64Array).at(-1);
  assertNear(
    outline.others.map((line) => [line.item, lengthOf(line)]),
    [
      [0, 50],
      [2, 30],
    ],
    1e-6,
  );
  assert.match((await ask(keys, { item: 3 })).fault.message, /that path is gone/);
});

test("a point lands on another path's centre line, at its height, and in the file's scale and axes", async (t) => {
  const ask = await asker(t);
  const landed = async (keys, distance) =>
    (await ask({ path: RAMP, ...keys }, { sketch: BEGUN, operation: adding({ item: 0, distance }) })).path.points[1]
      .position;
  assertNear(await landed({}, 12.3456), [12.3456 * 0.8, 12.3456 * 0.6, 0], 1e-6);
  assert.deepEqual(await landed({}, 50), RAMP.points[1]);
  for (const keys of [{ path_scale: 2 }, { path_length: 100 }, { path_scale: 2, path_up: "z" }]) {
    assertNear(await landed(keys, 50), [20, 15, 0], 1e-6);
  }
  const land = (item) =>
    ask({ path: [RAMP, LANE] }, { item: 1, operation: { name: "land", point: 1, onto: { item, distance: 25 } } });
  assertNear((await land(0)).path.points, [LANE.points[0], [20, 15, 0]], 1e-6);
  assert.match((await land(1)).fault.message, /that path is gone/);
});

test("a point lands on the line as it is smoothed", async (t) => {
  const zigzag = { points: Array.from({ length: 41 }, (_, i) => [2 * i, 0, i % 2]) };
  const request = { sketch: BEGUN, operation: adding({ item: 0, distance: 40 }) };
  const { path } = await (await asker(t))({ path: zigzag, smooth: 20 }, request);
  assertNear(path.points[1].position, [40, 0, 0.5], 0.1);
});

test("a new path takes the width of the road that it lands on, or the scene's, or another road's", async (t) => {
  const ask = await asker(t);
  const width = async (keys, onto) =>
    (await ask(keys, { sketch: BEGUN, operation: adding(onto, { takes_width: true }) })).path.points[1].width;
  assert.deepEqual(await width({ path: [LANE, RAMP], width: 3 }, { item: 1, distance: 9 }), [3, 3]);
  assert.equal(await width({ path: [LANE, RAMP], width: 3 }, { item: 0, distance: 9 }), undefined);
  assert.deepEqual(await width({ path: [LANE, RAMP] }), [3, 3]);
  assert.deepEqual(await width({ path: LANE, path_scale: 2 }), [2, 2]);
});

test("on terrain, a new path's heights are written as the old path's are", async (t) => {
  const ask = await asker(t, { "plateau.obj": "v -99 7 -99\nv -99 7 99\nv 99 7 99\nv 99 7 -99\nf 1 2 3 4\n" });
  for (const height of [0, 7]) {
    const keys = {
      path: [
        [0, height, 0],
        [9, height, 0],
      ],
      terrain: "plateau.obj",
    };
    const { path } = await ask(keys, { sketch: { points: [] }, operation: adding() });
    assert.deepEqual(path.points[0].position, [5, height, 5]);
  }
});
