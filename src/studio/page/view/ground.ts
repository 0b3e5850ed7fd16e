// The terrain's heights, to draw and to point at. The engine, which has the true ground, puts each point on it.
import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  Color,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  type Ray,
  Vector3,
} from "three";
import type { Ground } from "../state/studio";

const LOW = new Color("#3d4f42");
const HIGH = new Color("#8b9678");
const HALVINGS = 20;

export class GroundView {
  readonly mesh: Mesh<BufferGeometry, MeshLambertMaterial>;
  readonly bounds = new Box3();

  constructor(readonly ground: Ground) {
    const { side, heights, region } = ground;
    const known = heights.filter(Number.isFinite);
    this.bounds.min.set(
      region[0],
      known.reduce((a, b) => Math.min(a, b), known[0] ?? 0),
      region[1],
    );
    this.bounds.max.set(
      region[2],
      known.reduce((a, b) => Math.max(a, b), known[0] ?? 0),
      region[3],
    );
    const size = this.bounds.getSize(new Vector3());
    const positions = new BufferAttribute(new Float32Array(3 * heights.length), 3);
    const colours = positions.clone();
    const indices: number[] = [];
    heights.forEach((height, i) => {
      const [column, row] = [i % side, Math.floor(i / side)];
      const rise = Number.isFinite(height) ? height - this.bounds.min.y : 0;
      positions.setXYZ(i, (size.x * column) / (side - 1), rise, (size.z * row) / (side - 1));
      new Color().lerpColors(LOW, HIGH, size.y > 0 ? rise / size.y : 0).toArray(colours.array, 3 * i);
      const cell = [i, i + side, i + 1, i + 1, i + side, i + side + 1];
      if (column + 1 < side && cell.every((corner) => Number.isFinite(heights[corner]))) indices.push(...cell);
    });
    const geometry = new BufferGeometry().setAttribute("position", positions).setAttribute("color", colours);
    geometry.setIndex(indices).computeVertexNormals();
    this.mesh = new Mesh(geometry, new MeshLambertMaterial({ vertexColors: true }));
    this.mesh.position.copy(this.bounds.min);
  }

  dispose(): void {
    this.mesh.removeFromParent();
    this.mesh.geometry.dispose();
    this.mesh.material.dispose();
  }

  /** Where the ray first meets the ground, if it does. */
  hit(ray: Ray): Vector3 | null {
    const box = this.bounds.clone().expandByVector(new Vector3(0, 1, 0));
    const entry = box.containsPoint(ray.origin) ? ray.origin : ray.intersectBox(box, new Vector3());
    if (!entry) return null;
    const isUnder = (distance: number): boolean => {
      const place = ray.at(distance, new Vector3());
      return place.y <= this.heightAt(place);
    };
    const stride = box.min.distanceTo(box.max) / this.ground.side / 2;
    let above = entry.distanceTo(ray.origin);
    for (let step = 0; step <= 2 * this.ground.side; ++step, above += stride) {
      if (!isUnder(above + stride)) continue;
      for (let halving = 1; halving <= HALVINGS; ++halving) {
        if (!isUnder(above + stride / 2 ** halving)) above += stride / 2 ** halving;
      }
      return ray.at(above, new Vector3());
    }
    return null;
  }

  /** NaN off the ground. */
  private heightAt(place: Vector3): number {
    const { side, heights, region } = this.ground;
    const x = MathUtils.inverseLerp(region[0], region[2], place.x) * (side - 1);
    const z = MathUtils.inverseLerp(region[1], region[3], place.z) * (side - 1);
    if (!(x >= 0 && x < side - 1)) return NaN;
    const [column, row] = [Math.floor(x), Math.floor(z)];
    const along = (first: number): number =>
      MathUtils.lerp(heights[first] ?? NaN, heights[first + 1] ?? NaN, x - column);
    return MathUtils.lerp(along(row * side + column), along((row + 1) * side + column), z - row);
  }
}
