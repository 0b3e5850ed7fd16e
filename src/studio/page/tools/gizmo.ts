// The gizmo of the selected point: knobs that each slide along one line of the screen, and set one value.
import { Vector2, Vector3 } from "three";
import type { PathPoint } from "../engine/outline";
import type { Operation, Pair } from "../engine/protocol";
import { USUAL_WIDTH } from "../state/offers";
import type { Studio } from "../state/studio";
import { type Camera, UP } from "../view/camera";

const REACH = { axis: 54, width: 26, roll: 84, scale: 84 };
const CLEARANCE = 18;
/** An axis that is foreshortened to less than this points too nearly at the eye to be dragged along. */
const LEAST_SHOWING = 0.2;
const DEGREES_PER_PIXEL = 0.5;
const COARSE_DEGREES = 15;
const PIXELS_TO_DOUBLE = 100;
const SCREEN_UP = new Vector2(0, -1);
const DIAGONAL = new Vector2(-1, -1).normalize();

export type KnobName = "x" | "height" | "z" | "left edge" | "right edge" | "roll" | "scale";

export interface Keys {
  shiftKey: boolean;
  altKey: boolean;
}

export interface Knob {
  kind: "knob";
  name: KnobName;
  at: Vector2;
  /** Where the knob's point is on the screen. */
  root: Vector2;
  /** The edit for a drag of so many pixels, and its value in words. */
  slide(by: Vector2, keys: Keys): { operation: Operation; reading: string };
}

export function roundTo(value: number, step: number): number {
  return Number((Math.round(value / step) * step).toPrecision(12));
}

class Gizmo {
  constructor(
    private readonly studio: Studio,
    private readonly camera: Camera,
    private readonly point: PathPoint,
    private readonly root: Vector2,
  ) {}

  knobs(): Knob[] {
    const across = this.onScreen(this.point.left) ?? new Vector2(1, 0).divideScalar(this.camera.metresPerPixel);
    // On terrain the ground sets the height.
    const axes = ([0, 1, 2] as const).filter((axis) => axis !== 1 || !this.studio.outline?.ground?.sets_height);
    const alongAxes = axes.flatMap((axis) => this.axisKnob(axis) ?? []);
    return [
      this.edgeKnob(0, across),
      this.edgeKnob(1, across),
      ...alongAxes,
      this.rollKnob(across),
      this.scaleKnob(across),
    ];
  }

  /** Pixels for each metre along the axis. Null if it points at the eye. */
  private onScreen(axis: Vector3): Vector2 | null {
    const showing = axis.clone().cross(this.camera.rayAt(this.root).direction).length();
    return showing < LEAST_SHOWING ? null : this.camera.pixelsAlong(this.point.position, axis);
  }

  private knob(name: KnobName, toward: Vector2, reach: number, slide: Knob["slide"]): Knob {
    return { kind: "knob", name, root: this.root, at: toward.clone().setLength(reach).add(this.root), slide };
  }

  private axisKnob(axis: 0 | 1 | 2): Knob | null {
    const { camera, studio } = this;
    const direction = new Vector3().setComponent(axis, 1);
    const seen = this.onScreen(direction);
    if (!seen && axis !== 1) return null;
    const rate = seen ?? SCREEN_UP.clone().divideScalar(camera.metresPerPixel);
    const name = (["x", "height", "z"] as const)[axis];
    const start = this.point.position.getComponent(axis);
    const points = studio.selection;
    return this.knob(name, seen ?? DIAGONAL, REACH.axis, (by) => {
      const free = start + by.dot(rate) / rate.lengthSq();
      const value = studio.isSnapping ? roundTo(free, camera.gridStep) : free;
      const shift = direction.clone().multiplyScalar(value - start);
      return { operation: { name: "move", points, by: shift.toArray() }, reading: `${name} ${value.toFixed(2)} m` };
    });
  }

  private edgeKnob(side: 0 | 1, across: Vector2): Knob {
    const start = this.point.width ?? USUAL_WIDTH;
    const outward = side === 0 ? across : across.clone().negate();
    const reach = Math.max(start[side] * outward.length(), REACH.width);
    const points = this.studio.selection;
    return this.knob(side === 0 ? "left edge" : "right edge", outward, reach, (by, { altKey }) => {
      const more = by.dot(outward) / outward.lengthSq();
      const moved = (edge: 0 | 1): number =>
        altKey && edge !== side ? start[edge] : Math.max(roundTo(start[edge] + more, 0.05), 0);
      const value: Pair = [moved(0), moved(1)];
      const operation: Operation = { name: "set", points, key: "width", value, beside: USUAL_WIDTH };
      return { operation, reading: `width ${(value[0] + value[1]).toFixed(1)} m` };
    });
  }

  /** The knob is on the left side, and raising it raises that side. */
  private rollKnob(across: Vector2): Knob {
    const raising =
      this.camera.view === "plan"
        ? SCREEN_UP
        : (this.onScreen(this.point.up) ?? this.onScreen(UP) ?? SCREEN_UP).clone().normalize();
    const points = this.studio.selection;
    return this.knob("roll", across, REACH.roll, (by, { shiftKey }) => {
      const value = roundTo(this.point.roll + by.dot(raising) * DEGREES_PER_PIXEL, shiftKey ? COARSE_DEGREES : 1);
      return { operation: { name: "set", points, key: "roll", value }, reading: `roll ${value}°` };
    });
  }

  private scaleKnob(across: Vector2): Knob {
    const outward = across.clone().negate().normalize();
    const points = this.studio.selection;
    return this.knob("scale", outward, REACH.scale, (by) => {
      const factor = 2 ** (by.dot(outward) / PIXELS_TO_DOUBLE);
      const value: Pair = [roundTo(this.point.scale[0] * factor, 0.01), roundTo(this.point.scale[1] * factor, 0.01)];
      return { operation: { name: "set", points, key: "scale", value }, reading: `scale ${value[0]}` };
    });
  }
}

/** Each knob is pushed outward until it is clear of the others and of `taken`, so that none steals a click. */
export function knobsOf(studio: Studio, camera: Camera, point: PathPoint, taken: Vector2[]): Knob[] {
  const root = camera.toScreen(point.position);
  if (!root) return [];
  const knobs = new Gizmo(studio, camera, point, root).knobs();
  const occupied = [...taken];
  const MOST_PUSHES = 6;
  for (const { at } of knobs) {
    const push = at
      .clone()
      .sub(root)
      .setLength(CLEARANCE / 2);
    for (let i = 0; i < MOST_PUSHES && occupied.some((other) => other.distanceTo(at) < CLEARANCE); ++i) at.add(push);
    occupied.push(at);
  }
  return knobs;
}
