// The engine's model as three.js objects. No vertex is made or moved here.
import {
  BackSide,
  BufferAttribute,
  BufferGeometry,
  ClampToEdgeWrapping,
  Color,
  DoubleSide,
  FrontSide,
  Group,
  InstancedBufferAttribute,
  InstancedMesh,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  LinearFilter,
  Mesh,
  MeshLambertMaterial,
  MirroredRepeatWrapping,
  NearestFilter,
  type Object3D,
  RepeatWrapping,
  SRGBColorSpace,
  Texture,
} from "three";
import type { Model } from "../engine/builder";
import type { BlobId, LayerShapes, Part, Surface, TextureEntry } from "../engine/protocol";
import type { Blobs } from "../engine/server";
import { Recycler } from "./recycler";

const WRAPS = { repeat: RepeatWrapping, mirror: MirroredRepeatWrapping, clamp: ClampToEdgeWrapping };
const FLOATS_IN_A_MATRIX = 16;
const ANISOTROPY = 4;

/**
 * The back of a one-sided surface. Without it a road would vanish at the top of a loop. It is pushed back in depth, so
 * that any real face in the same plane wins.
 */
const BACK = new MeshLambertMaterial({
  color: "#6d7c94",
  side: BackSide,
  polygonOffset: true,
  polygonOffsetFactor: 2,
  polygonOffsetUnits: 2,
});

function needsBack({ material }: Surface): boolean {
  return !material.double_sided && !material.blends && material.cutoff === 0;
}

function makeGeometry({ surface, ...ids }: Part, blobs: Blobs): BufferGeometry {
  const geometry = new BufferGeometry();
  geometry.setAttribute("position", new BufferAttribute(blobs.floats(ids.positions), 3));
  geometry.setAttribute("normal", new BufferAttribute(blobs.floats(ids.normals), 3));
  geometry.setIndex(new BufferAttribute(new Uint32Array(blobs.bytes(ids.indices)), 1));
  const rest = new InterleavedBuffer(blobs.floats(ids.attributes), surface.stride);
  if (surface.uv_offset !== null)
    geometry.setAttribute("uv", new InterleavedBufferAttribute(rest, 2, surface.uv_offset));
  if (surface.colour_offset !== null)
    geometry.setAttribute("color", new InterleavedBufferAttribute(rest, 3, surface.colour_offset));
  return geometry;
}

function makeTexture(entry: TextureEntry, image: ImageBitmap): Texture {
  const texture = new Texture(image, undefined, WRAPS[entry.wraps[0]], WRAPS[entry.wraps[1]]);
  texture.magFilter = entry.blocky ? NearestFilter : LinearFilter;
  texture.colorSpace = SRGBColorSpace;
  texture.anisotropy = ANISOTROPY;
  texture.flipY = false;
  texture.matrixAutoUpdate = false;
  texture.matrix.fromArray(entry.transform);
  texture.needsUpdate = true;
  return texture;
}

export class ModelView {
  /** A child for each layer, with its name. */
  readonly layers = new Group();
  /** The cars that each animated layer moves, by the layer's name. A camera's is empty. */
  readonly movers = new Map<string, Group[]>();

  private model: Model | null = null;
  private readonly geometries = new Recycler<BufferGeometry>();
  private readonly materials = new Recycler<MeshLambertMaterial>();
  private readonly instances = new Recycler<InstancedMesh>();

  /** `redraw` is called when a texture has been decoded. */
  constructor(private readonly redraw: () => void) {}

  /** Gives whether the model is a new one. */
  show(model: Model): boolean {
    if (model === this.model) return false;
    this.model = model;
    this.layers.clear();
    this.movers.clear();
    for (const layer of model.layers) this.layers.add(this.layerGroup(layer, model.blobs));
    for (const recycler of [this.geometries, this.materials, this.instances]) recycler.sweep();
    return true;
  }

  private layerGroup(layer: LayerShapes, blobs: Blobs): Group {
    const still = new Group();
    still.position.fromArray(layer.origin);
    for (const part of layer.parts) {
      const front = this.mesh(part, blobs);
      still.add(front, ...(needsBack(part.surface) ? [new Mesh(front.geometry, BACK)] : []));
    }
    layer.instances.forEach(({ parts, matrices }, set) => {
      for (const part of parts) still.add(this.instanced(`${layer.name} ${set}`, part, matrices, blobs));
    });
    const group = new Group().add(still);
    group.name = layer.name;
    const { motion } = layer;
    if (motion) {
      const cars = Array.from({ length: motion.cars }, () => new Group());
      for (const car of cars) for (const part of motion.parts) car.add(this.mesh(part, blobs));
      this.movers.set(layer.name, cars);
      group.add(...cars);
    }
    // Culling needs each mesh's bounds, and finding those at every step of a drag costs more than it saves.
    group.traverse((object: Object3D) => (object.frustumCulled = false));
    return group;
  }

  private mesh(part: Part, blobs: Blobs): Mesh<BufferGeometry, MeshLambertMaterial> {
    const geometry = this.geometries.get(JSON.stringify(part), () => makeGeometry(part, blobs));
    return new Mesh(
      geometry,
      this.materials.get(JSON.stringify(part.surface), () => this.material(part.surface, blobs)),
    );
  }

  private instanced(owner: string, part: Part, id: BlobId, blobs: Blobs): InstancedMesh {
    const { geometry, material } = this.mesh(part, blobs);
    return this.instances.get(`${owner} ${id} ${JSON.stringify(part)}`, () => {
      const mesh = new InstancedMesh(geometry, material, 0);
      mesh.instanceMatrix = new InstancedBufferAttribute(blobs.floats(id), FLOATS_IN_A_MATRIX);
      mesh.count = mesh.instanceMatrix.count;
      return mesh;
    });
  }

  private material({ material: entry, colour_offset, uv_offset }: Surface, blobs: Blobs): MeshLambertMaterial {
    const material = new MeshLambertMaterial({
      color: new Color(...entry.colour),
      emissive: new Color(...entry.emissive),
      opacity: entry.opacity,
      transparent: entry.blends,
      alphaTest: entry.cutoff,
      side: entry.double_sided ? DoubleSide : FrontSide,
      vertexColors: colour_offset !== null,
    });
    const { map } = entry;
    if (map && uv_offset !== null) {
      const apply = (image: ImageBitmap): void => {
        material.map = makeTexture(map, image);
        material.needsUpdate = true;
        this.redraw();
      };
      // An image that the browser cannot decode, such as KTX2, leaves the plain colour.
      createImageBitmap(new Blob([blobs.bytes(map.image)]), { premultiplyAlpha: "none" }).then(apply, () => undefined);
      material.addEventListener("dispose", () => material.map?.dispose());
    }
    return material;
  }
}
