// What each kind of drag does, from the press to the release.
import { Box2, type Vector2, Vector3 } from "three";
import { type End, endAt, type PathPoint, placeOfEnd } from "../engine/outline";
import type { Operation } from "../engine/protocol";
import { offerToFitWidth } from "../state/offers";
import { beginGesture, editPath, type Gesture } from "../state/path_edits";
import type { Studio } from "../state/studio";
import type { Viewport } from "../view/viewport";
import { type Keys, type Knob, roundTo } from "./gizmo";
import { gripsOf } from "./grips";
import { type Landing, landingAt } from "./landing";

export interface Cursor extends Keys {
  at: Vector2;
}

export interface Drag {
  gesture?: Gesture;
  move?(cursor: Cursor): void | Promise<void>;
  /** The button came up before the cursor had moved. */
  click?(): void | Promise<void>;
}

/** What the overlay shows of the pointer's work. */
interface Feedback {
  marquee?: Box2;
  reading?: { text: string; at: Vector2 };
  insertion?: Vector2;
  landing?: Landing;
}

const EIGHTH_TURN = Math.PI / 4;

export class Drags {
  feedback: Feedback = {};

  constructor(
    private readonly studio: Studio,
    private readonly viewport: Viewport,
  ) {}

  begin(): Gesture {
    return beginGesture(this.studio);
  }

  /** The road that a point under the cursor would snap to. From the side, level roads all lie on one line, so none. */
  landingUnder(cursor: Cursor): Landing | null {
    const { outline } = this.studio;
    const { camera } = this.viewport;
    return outline && !cursor.altKey && camera.view !== "side" ? landingAt(outline, camera, cursor.at) : null;
  }

  /** Where the pen would put a point. */
  penPlace(cursor: Cursor, end: End): Vector3 {
    const from = this.studio.outline ? placeOfEnd(this.studio.outline, end) : undefined;
    const place = this.viewport.placeAt(cursor.at, from ?? new Vector3());
    return this.snapped(from && cursor.shiftKey ? this.constrained(place.sub(from)).add(from) : place);
  }

  /** A click adds a corner, and a drag pulls out its handles. A point on another road ends the path, or begins it. */
  async addPoint(press: Cursor, end: End): Promise<Drag> {
    const { studio } = this;
    const gesture = this.begin();
    const landing = this.landingUnder(press);
    const place = landing?.position ?? this.penPlace(press, end);
    const isFirst = !studio.outline || !placeOfEnd(studio.outline, end);
    const takes_width = studio.target.seeksWidth && (isFirst || landing !== null);
    const operation = {
      name: "add",
      position: place.toArray(),
      at_start: end === "start",
      onto: landing?.onto,
      takes_width,
    } as const;
    await editPath(studio, operation, gesture);
    studio.drawingFrom = landing && !isFirst ? null : end;
    studio.preview = null;
    studio.selection = [end === "start" ? 0 : (studio.outline?.points.length ?? 0) - 1];
    const handle = this.handleFrom(press, place);
    return { gesture, move: (cursor) => editPath(studio, { ...operation, handle: handle(cursor).toArray() }, gesture) };
  }

  /** Moves the selection, by as much as the cursor takes `grabbed`. An end that moves alone snaps to other roads. */
  movePoints(press: Cursor, grabbed: PathPoint, points: number[]): Drag {
    const gesture = this.begin();
    const from = grabbed.position;
    const start = this.viewport.placeAt(press.at, from);
    const end = this.loneEnd(points);
    const move = (cursor: Cursor): Promise<void> => {
      this.studio.selection = points;
      const landing = end === undefined || cursor.shiftKey ? null : this.landingUnder(cursor);
      if (end !== undefined && landing) {
        this.feedback = { landing };
        return editPath(this.studio, { name: "land", point: end, onto: landing.onto }, gesture);
      }
      const free = this.viewport.placeAt(cursor.at, from).sub(start);
      const to = this.snapped((cursor.shiftKey ? this.constrained(free) : free).add(from));
      const text = to.toArray().map((value) => value.toFixed(2));
      this.feedback = { reading: { text: text.join(", "), at: cursor.at } };
      return editPath(this.studio, { name: "move", points, by: this.withoutNoise(to.sub(from)).toArray() }, gesture);
    };
    return { gesture, move };
  }

  moveHandle(press: Cursor, point: PathPoint, index: number, side: "in" | "out"): Drag {
    const handle = this.handleFrom(press, point.position, point[side]);
    return this.editing((cursor) => ({
      name: "handle",
      point: index,
      side,
      to: handle(cursor).toArray(),
      broken: cursor.altKey,
    }));
  }

  /** Pulls new handles out of a point. `sign` is -1 if the pen is going against the path's direction. */
  pullHandles(press: Cursor, point: PathPoint, index: number, sign = 1): Drag {
    const handle = this.handleFrom(press, point.position);
    return this.editing((cursor) => ({
      name: "pull",
      point: index,
      handle: handle(cursor).multiplyScalar(sign).toArray(),
    }));
  }

  slideKnob(press: Cursor, knob: Knob): Drag {
    const gesture = this.begin();
    const move = async (cursor: Cursor): Promise<void> => {
      const { operation, reading } = knob.slide(cursor.at.clone().sub(press.at), cursor);
      this.feedback = { reading: { text: reading, at: cursor.at } };
      await editPath(this.studio, operation, gesture);
      if (knob.name.endsWith("edge")) offerToFitWidth(this.studio);
    };
    return { gesture, move };
  }

  selectWithin(press: Cursor): Drag {
    const { studio } = this;
    const kept = press.shiftKey ? studio.selection : [];
    studio.selection = kept;
    const move = (cursor: Cursor): void => {
      const marquee = new Box2().setFromPoints([press.at, cursor.at]);
      const within = gripsOf(studio, this.viewport.camera).flatMap((grip) =>
        grip.kind === "point" && marquee.containsPoint(grip.at) ? [grip.index] : [],
      );
      studio.selection = [...new Set([...kept, ...within])];
      this.feedback = { marquee };
    };
    return { move };
  }

  /** The one point of these, if there is only one and it is an end of the path. */
  private loneEnd([point, ...more]: number[]): number | undefined {
    const { outline } = this.studio;
    return outline && point !== undefined && more.length === 0 && endAt(outline, point) ? point : undefined;
  }

  private editing(operation: (cursor: Cursor) => Operation): Drag {
    const gesture = this.begin();
    return { gesture, move: (cursor) => editPath(this.studio, operation(cursor), gesture) };
  }

  /** The handle that follows the cursor, for one that was `start` at the press. */
  private handleFrom(press: Cursor, root: Vector3, start = new Vector3()): (cursor: Cursor) => Vector3 {
    const { camera } = this.viewport;
    const tip = root.clone().add(start);
    const grabbed = camera.onWorkingPlane(press.at, tip);
    return (cursor) => {
      const free = camera.onWorkingPlane(cursor.at, tip).sub(grabbed).add(start);
      return cursor.shiftKey ? this.constrained(free) : free;
    };
  }

  /** The two axes of the plane that drags move in. */
  private planeAxes(): [Vector3, Vector3] {
    const { camera } = this.viewport;
    return camera.view === "side"
      ? [camera.direction(1, 0, 0), camera.direction(0, 1, 0)]
      : [new Vector3(1, 0, 0), new Vector3(0, 0, 1)];
  }

  /** The vector, held to the nearest multiple of 45° in the plane. */
  private constrained(vector: Vector3): Vector3 {
    const [u, v] = this.planeAxes();
    const angle = Math.round(Math.atan2(vector.dot(v), vector.dot(u)) / EIGHTH_TURN) * EIGHTH_TURN;
    const direction = u.clone().multiplyScalar(Math.cos(angle)).addScaledVector(v, Math.sin(angle));
    const beside = vector.clone().projectOnVector(u.cross(v));
    return vector.clone().projectOnVector(direction).add(beside);
  }

  /** The place on the grid, along each of the world's axes that lies in the plane. */
  private snapped(place: Vector3): Vector3 {
    const IN_PLANE = 0.999;
    for (const axis of this.studio.isSnapping ? [0, 1, 2] : []) {
      if (this.planeAxes().some((direction) => Math.abs(direction.getComponent(axis)) > IN_PLANE)) {
        place.setComponent(axis, roundTo(place.getComponent(axis), this.viewport.camera.gridStep));
      }
    }
    return place;
  }

  /** The engine leaves a coordinate exactly as it is only if its shift is exactly 0. */
  private withoutNoise(shift: Vector3): Vector3 {
    const NOISE = 1e-6;
    return shift.fromArray(shift.toArray().map((value) => (Math.abs(value) < NOISE ? 0 : value)));
  }
}
