// Times one step of a drag in the studio: from the request that moves a point to the last byte of the new model.
import { setTimeout } from "node:timers/promises";
import { Folder, Server } from "../studio/server_support.mjs";

const EDITS = 41;
/** The engine reads a file again and again while it is this new, as a mesh seldom is. */
const SETTLING_MILLISECONDS = 2100;

/** Like Spa-Francorchamps: 7 km long, with a point and a width every 5 m, and 100 m from its lowest to its highest. */
function longCircuit() {
  const count = 1400;
  const points = Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * i) / count;
    const radius = 870 + 210 * Math.sin(3 * angle) + 75 * Math.sin(7 * angle + 1) + 16 * Math.sin(19 * angle);
    const position = [radius * Math.cos(angle), 50 * Math.sin(2 * angle), radius * Math.sin(angle)];
    const width = [5 + Math.sin(11 * angle), 5 + Math.cos(13 * angle)];
    return { position: position.map((value) => +value.toFixed(3)), width: width.map((value) => +value.toFixed(3)) };
  });
  return { closed: true, points };
}

const LONG_SCENE = {
  path: "long-circuit.json",
  layers: [
    { kind: "sweep", name: "road", mesh: "road.obj", fit_width: true },
    { kind: "sweep", name: "kerbs", mesh: "kerb.obj", side: "both" },
    { kind: "fence", name: "barriers", panel: "panel.obj", post: "post.obj", side: "both", offset: 3 },
  ],
};

async function timeEdits(test, folder, scene) {
  const server = await Server.start(test, folder, scene);
  const { path } = folder.json(scene);
  const drafts = { [scene]: folder.read(scene), [path]: folder.read(path) };
  let model = await server.call("model", { drafts });
  const times = [];
  let length;
  for (let step = 1; step <= EDITS; ++step) {
    const have = JSON.stringify(model.layers).match(/#[0-9a-f]+/g);
    const operation = { name: "move", points: [3], by: [0.01 * step, 0, 0.005 * step] };
    const start = performance.now();
    const { edit, outline } = await server.call("path", { drafts, layer: 0, operation });
    model = await server.call("model", { drafts: { ...drafts, [path]: edit.text }, have });
    times.push(performance.now() - start);
    length = outline.length;
  }
  const [least, median, most] = [0, (EDITS - 1) / 2, EDITS - 1].map((i) => times.sort((a, b) => a - b)[i].toFixed(1));
  console.log(
    `${scene}: ${median} ms (${least} to ${most}) for ${length.toFixed(0)} m, ${model.triangles} triangles, ` +
      `${(model.size / 1e6).toFixed(1)} MB sent`,
  );
}

const cleanUps = [];
const test = { after: (cleanUp) => cleanUps.unshift(cleanUp) };
try {
  const folder = Folder.withSamples(test, { "long-circuit.json": longCircuit(), "long-track.json": LONG_SCENE });
  await setTimeout(SETTLING_MILLISECONDS);
  for (const scene of ["race-track.json", "long-track.json", "mountain-road.json"])
    await timeEdits(test, folder, scene);
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
