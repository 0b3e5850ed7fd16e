// Finds the road under the cursor, among the other paths of the list, and the place on its centre line.
import type { Vector2, Vector3 } from "three";
import { indexOfLeast, type OtherLine, type PathOutline } from "../engine/outline";
import type { Onto } from "../engine/protocol";
import type { Camera } from "../view/camera";
import { nearestOn, PICKING_RADIUS } from "./grips";

/** A road's end draws a point to it from this many pixels along the road. */
const END_RADIUS = 14;

export interface Landing {
  onto: Onto;
  at: Vector2;
  position: Vector3;
  isEnd: boolean;
}

/** How far the road reaches from its centre line on the screen, at one of its samples. */
function halfWidthOf(line: OtherLine, sample: number, camera: Camera): number {
  const [middle, ...edges] = [line.middle, ...line.edges].map((places) => {
    const place = places[sample];
    return place && camera.toScreen(place);
  });
  return Math.max(0, ...edges.map((edge) => (middle && edge ? edge.distanceTo(middle) : 0)));
}

function endNear(line: OtherLine, at: Vector2, camera: Camera): Landing | undefined {
  const ends = (line.closed ? [] : [0, -1]).flatMap((index): Landing[] => {
    const [position, distance] = [line.middle.at(index), line.distances.at(index) ?? 0];
    const end = position && camera.toScreen(position);
    const isNear = end && end.distanceTo(at) <= END_RADIUS;
    return isNear ? [{ onto: { item: line.item, distance }, at: end, position, isEnd: true }] : [];
  });
  return ends[indexOfLeast(ends.map((end) => end.at.distanceTo(at)))];
}

/** The cursor may be anywhere on a road's width. The nearest centre line wins. */
export function landingAt(outline: PathOutline, camera: Camera, cursor: Vector2): Landing | null {
  const hits = outline.others.flatMap((line) => {
    const place = nearestOn(line, camera, cursor, Infinity);
    if (!place) return [];
    const gap = place.at.distanceTo(cursor);
    return gap <= Math.max(PICKING_RADIUS, halfWidthOf(line, place.sample, camera)) ? [{ line, place, gap }] : [];
  });
  const hit = hits[indexOfLeast(hits.map(({ gap }) => gap))];
  if (!hit) return null;
  const { at, position, distance } = hit.place;
  return endNear(hit.line, at, camera) ?? { onto: { item: hit.line.item, distance }, at, position, isEnd: false };
}
