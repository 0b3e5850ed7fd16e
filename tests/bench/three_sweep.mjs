// The benchmark's bare road, as a short three.js script would make it: no cuts and no ground, and a frame for each slice.
// Usage: three_sweep.mjs PATH.json TILE.obj OUT.glb
import { readFileSync, writeFileSync } from "node:fs";
import * as three from "../../.cache/node_modules/three/build/three.module.js";
import { GLTFExporter } from "../../.cache/node_modules/three/examples/jsm/exporters/GLTFExporter.js";
import { OBJLoader } from "../../.cache/node_modules/three/examples/jsm/loaders/OBJLoader.js";
import { mergeVertices } from "../../.cache/node_modules/three/examples/jsm/utils/BufferGeometryUtils.js";

// The exporter reads its own blobs back, as only a browser can.
globalThis.FileReader = class {
  readAsArrayBuffer(blob) {
    blob.arrayBuffer().then((result) => Object.assign(this, { result }).onloadend());
  }
};

function readRing(file) {
  const { points } = JSON.parse(readFileSync(file, "utf8"));
  const place = (point, handle = [0, 0, 0]) => new three.Vector3(...point.position.map((x, i) => x + handle[i]));
  const ring = new three.CurvePath();
  for (const [i, point] of points.entries()) {
    const next = points[(i + 1) % points.length];
    ring.add(new three.CubicBezierCurve3(place(point), place(point, point.out), place(next, next.in), place(next)));
  }
  return ring;
}

function axesAt(ring, fraction) {
  const forward = ring.getTangent(fraction);
  const left = new three.Vector3(forward.z, 0, -forward.x).normalize();
  const up = new three.Vector3().crossVectors(forward, left);
  return new three.Matrix4().makeBasis(left, up, forward).setPosition(ring.getPoint(fraction)).elements;
}

function swept(ring, tile) {
  const { position, normal, uv } = tile.attributes;
  const length = new three.Box3().setFromBufferAttribute(position).max.z;
  const copies = Math.round(ring.getLength() / length);
  const repeated = ({ array }, Type) => new Type(copies * array.length);
  const [positions, normals, uvs] = [position, normal, uv].map((attribute) => repeated(attribute, Float32Array));
  const indices = repeated(tile.index, Uint32Array);
  const [from, facing, corners] = [position.array, normal.array, tile.index.array];
  for (let copy = 0, to = 0, corner = 0; copy < copies; ++copy) {
    const slices = new Map();
    for (let at = 0; at < from.length; at += 3) {
      const z = from[at + 2];
      const m = slices.get(z) ?? slices.set(z, axesAt(ring, (copy + z / length) / copies)).get(z);
      for (let axis = 0; axis < 3; ++axis, ++to) {
        positions[to] = m[axis] * from[at] + m[4 + axis] * from[at + 1] + m[12 + axis];
        normals[to] = m[axis] * facing[at] + m[4 + axis] * facing[at + 1] + m[8 + axis] * facing[at + 2];
      }
    }
    uvs.set(uv.array, copy * uv.array.length);
    for (let i = 0; i < corners.length; ++i) indices[corner++] = corners[i] + copy * position.count;
  }
  const road = new three.BufferGeometry().setIndex(new three.BufferAttribute(indices, 1));
  road.setAttribute("position", new three.BufferAttribute(positions, 3));
  road.setAttribute("normal", new three.BufferAttribute(normals, 3));
  return road.setAttribute("uv", new three.BufferAttribute(uvs, 2));
}

const [ringFile, tileFile, output] = process.argv.slice(2);
const tile = mergeVertices(new OBJLoader().parse(readFileSync(tileFile, "utf8")).children[0].geometry);
const road = new three.Mesh(swept(readRing(ringFile), tile), new three.MeshStandardMaterial());
writeFileSync(output, new Uint8Array(await new GLTFExporter().parseAsync(road, { binary: true })));
