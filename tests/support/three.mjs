// Loads a GLB with three.js, plays its animation, and prints what it sees as JSON. Or it writes the model as OBJ.
// Usage: three.mjs FILE SECONDS|OUT.obj
import { readFileSync, writeFileSync } from "node:fs";
import { AnimationMixer, Vector3 } from "../../.cache/node_modules/three/build/three.module.js";
import { OBJExporter } from "../../.cache/node_modules/three/examples/jsm/exporters/OBJExporter.js";
import { MeshoptDecoder } from "../../.cache/node_modules/three/examples/jsm/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "../../.cache/node_modules/three/examples/jsm/loaders/GLTFLoader.js";

// Node has no browser's image decoder, and no pixel is needed.
globalThis.self = globalThis;
globalThis.createImageBitmap = async () => ({ width: 1, height: 1 });

const [file, wanted] = process.argv.slice(2);
const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder);
const gltf = await loader.parseAsync(new Uint8Array(readFileSync(file)).buffer, "");
if (wanted.endsWith(".obj")) {
  gltf.scene.updateMatrixWorld();
  writeFileSync(wanted, new OBJExporter().parse(gltf.scene));
  process.exit();
}
const mixer = new AnimationMixer(gltf.scene);
mixer.clipAction(gltf.animations[0]).play();
mixer.update(Number(wanted));

const meshes = gltf.scene.getObjectsByProperty("isMesh", true);
const copies = (mesh) => (mesh.isInstancedMesh ? mesh.count : 1);
console.log(
  JSON.stringify({
    triangles: meshes.reduce((sum, mesh) => sum + (copies(mesh) * mesh.geometry.index.count) / 3, 0),
    instanced: meshes.some((mesh) => mesh.isInstancedMesh === true),
    materials: [...new Set(meshes.map(({ material }) => material.name + (material.map ? "+map" : "")))],
    eye: gltf.cameras[0].getWorldPosition(new Vector3()).toArray(),
    sight: gltf.cameras[0].getWorldDirection(new Vector3()).toArray(),
  }),
);
