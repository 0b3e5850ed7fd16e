// The three views, and the maps between the screen and the world. Screen places are in CSS pixels from the top left.
import {
  Box3,
  MathUtils,
  OrthographicCamera,
  PerspectiveCamera,
  Plane,
  type Ray,
  Raycaster,
  Vector2,
  Vector3,
} from "three";
import { Signal } from "../state/signal";

export type ViewName = "plan" | "side" | "perspective";

const FOV = 40;
const HALF_HEIGHT = Math.tan(MathUtils.degToRad(FOV / 2));
const RADIANS_PER_PIXEL = 0.006;
const STEEPEST = Math.PI / 2 - 0.01;
const DISTANCES = { least: 0.05, first: 160, most: 1e7 };
const DEPTH_RANGE = 300;
const LEAST_FLAT_DEPTH = 10_000;
const FRAMING_MARGIN = 1.25;
const LEAST_GRID_PIXELS = 14;
export const UP = new Vector3(0, 1, 0);

export class Camera {
  readonly changed = new Signal();
  view: ViewName = "plan";
  readonly size = new Vector2(1, 1);
  readonly target = new Vector3();

  private distance = DISTANCES.first;
  private yaw = { side: 0, perspective: 0.5 };
  private pitch = 0.65;
  private readonly perspective = new PerspectiveCamera(FOV);
  private readonly flat = new OrthographicCamera();

  get lens(): PerspectiveCamera | OrthographicCamera {
    return this.view === "perspective" ? this.perspective : this.flat;
  }

  /** At the target's depth. */
  get metresPerPixel(): number {
    return (2 * HALF_HEIGHT * this.distance) / this.size.y;
  }

  /** The side of the grid's squares: 1, 2 or 5 times a power of ten. */
  get gridStep(): number {
    const least = LEAST_GRID_PIXELS * this.metresPerPixel;
    const power = 10 ** Math.floor(Math.log10(least));
    return ([1, 2, 5].find((factor) => factor * power >= least) ?? 10) * power;
  }

  /** The world's direction along one of the screen's own axes: +X is right, +Y up and +Z toward the eye. */
  direction(x: number, y: number, z: number): Vector3 {
    return new Vector3(x, y, z).applyQuaternion(this.lens.quaternion);
  }

  resize(width: number, height: number): void {
    this.size.set(Math.max(width, 1), Math.max(height, 1));
    this.update();
  }

  /** Asking for the side view again turns it to the next side. */
  show(view: ViewName): void {
    const quarter = Math.PI / 2;
    if (view === "side") this.yaw.side = (Math.round(this.yaw.side / quarter) + Number(this.view === view)) * quarter;
    this.view = view;
    this.update();
  }

  /** The side view turns about the vertical, and the plan tips over into perspective. */
  orbit(by: Vector2): void {
    if (this.view === "plan") {
      this.view = "perspective";
      this.yaw.perspective = 0;
      this.pitch = STEEPEST;
    }
    this.yaw[this.view] -= by.x * RADIANS_PER_PIXEL;
    if (this.view === "perspective")
      this.pitch = MathUtils.clamp(this.pitch + by.y * RADIANS_PER_PIXEL, -STEEPEST, STEEPEST);
    this.update();
  }

  pan(by: Vector2): void {
    this.target.addScaledVector(this.direction(-by.x, by.y, 0), this.metresPerPixel);
    this.update();
  }

  /** What is under `about` stays there. */
  zoom(factor: number, about = this.size.clone().divideScalar(2)): void {
    const distance = MathUtils.clamp(this.distance * factor, DISTANCES.least, DISTANCES.most);
    this.target.lerp(this.onFacingPlane(about, this.target), 1 - distance / this.distance);
    this.distance = distance;
    this.update();
  }

  /** Fills the view with the places, of which there must be some, but shows at least `leastSpan` metres. */
  frame(places: Vector3[], leastSpan: number): void {
    const toView = this.lens.quaternion.clone().invert();
    const seen = places.map((place) => place.clone().applyQuaternion(toView));
    const middle = new Box3().setFromPoints(seen).getCenter(new Vector3());
    const distanceToShow = ({ x, y, z }: Vector3): number =>
      (FRAMING_MARGIN * Math.max((Math.abs(x) * this.size.y) / this.size.x, Math.abs(y), leastSpan / 2)) / HALF_HEIGHT +
      (this.view === "perspective" ? z : 0);
    this.distance = seen.reduce((most, place) => Math.max(most, distanceToShow(place.sub(middle))), DISTANCES.least);
    this.target.copy(middle.applyQuaternion(this.lens.quaternion));
    this.update();
  }

  /** Null if the place is behind the eye. */
  toScreen(place: Vector3): Vector2 | null {
    const { x, y, z } = place.clone().project(this.lens);
    if (this.view === "perspective" && Math.abs(z) > 1) return null;
    return new Vector2(((1 + x) * this.size.x) / 2, ((1 - y) * this.size.y) / 2);
  }

  /** How far the screen place moves for each metre from `place` along the unit `axis`. */
  pixelsAlong(place: Vector3, axis: Vector3): Vector2 {
    const step = this.metresPerPixel;
    const [from, to] = [this.toScreen(place), this.toScreen(place.clone().addScaledVector(axis, step))];
    return from && to ? to.sub(from).divideScalar(step) : new Vector2();
  }

  rayAt(screen: Vector2): Ray {
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2((2 * screen.x) / this.size.x - 1, 1 - (2 * screen.y) / this.size.y), this.lens);
    if (this.view !== "perspective") caster.ray.recast(this.flat.near);
    return caster.ray;
  }

  /** The place under the cursor that is level with `through`; in the side view, the place that is as deep. */
  onWorkingPlane(screen: Vector2, through: Vector3): Vector3 {
    const ray = this.rayAt(screen);
    if (this.view !== "perspective") return this.onFacingPlane(screen, through);
    const level = ray.intersectPlane(new Plane(UP, -through.y), new Vector3());
    // At the horizon a level plane runs away to infinity, so the reach is limited.
    const reach = 10 * Math.max(this.distance, ray.origin.distanceTo(through));
    return level && level.distanceTo(ray.origin) < reach ? level : ray.at(reach, new Vector3()).setY(through.y);
  }

  private onFacingPlane(screen: Vector2, through: Vector3): Vector3 {
    const ray = this.rayAt(screen);
    const normal = this.direction(0, 0, 1);
    return ray.at(through.clone().sub(ray.origin).dot(normal) / ray.direction.dot(normal), new Vector3());
  }

  private update(): void {
    const { lens, distance } = this;
    const pitch = { plan: Math.PI / 2, side: 0, perspective: this.pitch }[this.view];
    lens.rotation.set(-pitch, this.view === "plan" ? 0 : this.yaw[this.view], 0, "YXZ");
    lens.position.copy(this.target).addScaledVector(this.direction(0, 0, 1), distance);
    const aspect = this.size.x / this.size.y;
    const top = HALF_HEIGHT * distance;
    const depth = Math.max(LEAST_FLAT_DEPTH, 10 * distance);
    Object.assign(this.perspective, { aspect, near: distance / DEPTH_RANGE, far: distance * DEPTH_RANGE });
    Object.assign(this.flat, { top, bottom: -top, right: top * aspect, left: -top * aspect, near: -depth, far: depth });
    lens.updateProjectionMatrix();
    lens.updateMatrixWorld();
    this.changed.emit();
  }
}
