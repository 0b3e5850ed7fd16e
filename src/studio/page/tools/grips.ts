// Everything on the screen that can be clicked or dragged. The overlay draws these, and the pointer picks among them.
import { Line3, MathUtils, type Vector2, Vector3 } from "three";
import { type End, indexOfLeast, type Line, type PathOutline, placeOfEnd } from "../engine/outline";
import type { Studio } from "../state/studio";
import type { Camera } from "../view/camera";
import { type Knob, knobsOf } from "./gizmo";

export const PICKING_RADIUS = 9;
const SPAN_RADIUS = 6;
const MOST_POINTS_WITH_HANDLES = 24;
/** A warning's flag stands this far above its place, clear of any point there. */
const FLAG_HEIGHT = 24;

export type Grip =
  | { kind: "point"; at: Vector2; index: number }
  | { kind: "handle"; at: Vector2; root: Vector2; index: number; side: "in" | "out" }
  | { kind: "end"; at: Vector2; end: End }
  | { kind: "warning"; at: Vector2; root: Vector2; index: number }
  | Knob;

export interface SpanPlace {
  distance: number;
  at: Vector2;
  position: Vector3;
  /** The index of the line's next sample. */
  sample: number;
}

function handleGrips(outline: PathOutline, selection: number[], camera: Camera): Grip[] {
  return selection.slice(-MOST_POINTS_WITH_HANDLES).flatMap((index) =>
    (["in", "out"] as const).flatMap((side): Grip[] => {
      const point = outline.points[index];
      if (!point || point[side].lengthSq() === 0) return [];
      const [root, at] = [camera.toScreen(point.position), camera.toScreen(point.position.clone().add(point[side]))];
      return root && at ? [{ kind: "handle", at, root, index, side }] : [];
    }),
  );
}

/** The ends of an open path that are not points, because track pieces make them. */
function endGrips(outline: PathOutline, camera: Camera): Grip[] {
  const ends: End[] = outline.points.length === 0 ? ["start", "end"] : ["end"];
  return (outline.piece_count > 0 && !outline.closed ? ends : []).flatMap((end): Grip[] => {
    const place = placeOfEnd(outline, end);
    const at = place && camera.toScreen(place);
    return at ? [{ kind: "end", at, end }] : [];
  });
}

function warningGrips(studio: Studio, camera: Camera): Grip[] {
  return studio.builder.model.warnings.flatMap(({ places }, index): Grip[] => {
    const middle = places[Math.floor(places.length / 2)];
    const root = middle && camera.toScreen(new Vector3(...middle));
    return root ? [{ kind: "warning", root, at: root.clone().setY(root.y - FLAG_HEIGHT), index }] : [];
  });
}

/** In the order in which they win a tie. */
export function gripsOf(studio: Studio, camera: Camera): Grip[] {
  const { outline, selection } = studio;
  if (!outline) return warningGrips(studio, camera);
  const points = outline.points.flatMap(({ position }, index): Grip[] => {
    const at = camera.toScreen(position);
    return at ? [{ kind: "point", at, index }] : [];
  });
  const onPath = [...points, ...endGrips(outline, camera), ...handleGrips(outline, selection, camera)];
  const last = studio.tool === "select" ? outline.points[selection.at(-1) ?? -1] : undefined;
  const knobs = last
    ? knobsOf(
        studio,
        camera,
        last,
        onPath.map((grip) => grip.at),
      )
    : [];
  return [...onPath, ...knobs, ...warningGrips(studio, camera)];
}

export function gripAt(grips: Grip[], cursor: Vector2): Grip | undefined {
  const near = grips.filter((grip) => grip.at.distanceTo(cursor) <= PICKING_RADIUS);
  return near[indexOfLeast(near.map((grip) => Math.round(grip.at.distanceTo(cursor))))];
}

/** The place on the line that the cursor is over, if it is. */
export function spanAt(outline: PathOutline, camera: Camera, cursor: Vector2): SpanPlace | null {
  const line = outline.lines[0];
  return line ? nearestOn(line, camera, cursor, SPAN_RADIUS) : null;
}

/** The line's nearest place to the cursor on the screen, if any is within so many pixels. */
export function nearestOn(line: Line, camera: Camera, cursor: Vector2, radius: number): SpanPlace | null {
  const flat = (screen: Vector2): Vector3 => new Vector3(screen.x, screen.y);
  const samples = line.middle.map((place) => ({ place, at: camera.toScreen(place) }));
  let [best, least]: [SpanPlace | null, number] = [null, radius];
  for (const [i, to] of samples.entries()) {
    const from = samples[i - 1];
    if (!from?.at || !to.at || from.at.equals(to.at)) continue;
    const share = new Line3(flat(from.at), flat(to.at)).closestPointToPointParameter(flat(cursor), true);
    const at = from.at.clone().lerp(to.at, share);
    if (at.distanceTo(cursor) >= least) continue;
    least = at.distanceTo(cursor);
    // In perspective, equal steps on the screen are not equal steps in the world.
    const position = new Vector3();
    camera.rayAt(at).distanceSqToSegment(from.place, to.place, undefined, position);
    const along = position.distanceTo(from.place) / to.place.distanceTo(from.place);
    best = {
      at,
      position,
      sample: i,
      distance: MathUtils.lerp(line.distances[i - 1] ?? 0, line.distances[i] ?? 0, along),
    };
  }
  return best;
}
