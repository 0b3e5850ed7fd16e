// The path that is being edited, as the engine describes it.
import { Vector3 } from "three";
import type { LineEntry, Outline, Pair } from "./protocol";
import type { Blobs } from "./server";

export interface PathPoint {
  position: Vector3;
  in: Vector3;
  out: Vector3;
  left: Vector3;
  up: Vector3;
  roll: number;
  scale: Pair;
  width: Pair | null;
  time: number | null;
  names: string[];
  isCorner: boolean;
  /** Which values the point itself gives. It takes the others from its neighbours, or the defaults. */
  owns: { roll: boolean; scale: boolean; width: boolean };
}

export interface Line {
  distances: Float64Array;
  middle: Vector3[];
  edges: Vector3[][];
}

export type OtherLine = Line & { item: number; closed: boolean };

export type PathOutline = Omit<Outline, "points" | "lines" | "others"> & {
  points: PathPoint[];
  lines: Line[];
  others: OtherLine[];
};

const DOUBLES_IN_A_POINT = 22;
const FLAGS = { corner: 1, roll: 2, scale: 4, width: 8 };

/** Takes apart a `PointRecord` of ../../replies/outline.cpp. */
function readPoint(record: Float64Array, names: string[]): PathPoint {
  let place = 0;
  const next = (): number => record[place++] ?? NaN;
  const vector = (): Vector3 => new Vector3(next(), next(), next());
  const frame = { position: vector(), in: vector(), out: vector(), left: vector(), up: vector() };
  const roll = next();
  const scale: Pair = [next(), next()];
  const width: Pair = [next(), next()];
  const time = next();
  const flags = next();
  const has = (flag: number): boolean => (flags & flag) !== 0;
  return {
    ...frame,
    roll,
    scale,
    width: Number.isNaN(width[0]) ? null : width,
    time: Number.isNaN(time) ? null : time,
    names,
    isCorner: has(FLAGS.corner),
    owns: { roll: has(FLAGS.roll), scale: has(FLAGS.scale), width: has(FLAGS.width) },
  };
}

export function readVectors(numbers: Float64Array): Vector3[] {
  return Array.from({ length: numbers.length / 3 }, (_, i) => new Vector3().fromArray(numbers, 3 * i));
}

function readLine(line: LineEntry, blobs: Blobs): Line {
  return {
    distances: blobs.doubles(line.distances),
    middle: readVectors(blobs.doubles(line.middle)),
    edges: line.edges.map((edge) => readVectors(blobs.doubles(edge))),
  };
}

export function readOutline(outline: Outline, blobs: Blobs): PathOutline {
  const records = blobs.doubles(outline.points);
  return {
    ...outline,
    points: Array.from({ length: records.length / DOUBLES_IN_A_POINT }, (_, i) =>
      readPoint(records.subarray(i * DOUBLES_IN_A_POINT), outline.names[i] ?? []),
    ),
    lines: outline.lines.map((line) => readLine(line, blobs)),
    others: outline.others.map((line) => ({ ...line, ...readLine(line, blobs) })),
  };
}

export type End = "start" | "end";

/** Where an open path starts or ends. Track pieces may carry it on past its last point. */
export function placeOfEnd(outline: PathOutline, end: End): Vector3 | undefined {
  const index = end === "start" ? 0 : -1;
  return outline.lines[0]?.middle.at(index) ?? outline.points.at(index)?.position;
}

/** The end of an open path that this point is, if it is one. A lone point is the end. */
export function endAt(outline: PathOutline, index: number): End | null {
  if (outline.closed) return null;
  if (index === outline.points.length - 1 && outline.piece_count === 0) return "end";
  return index === 0 ? "start" : null;
}

/** The distance along the line of its nearest sample to a place. */
export function distanceNear(line: Line, place: Vector3): number {
  const gaps = line.middle.map((sample) => sample.distanceToSquared(place));
  return line.distances[indexOfLeast(gaps)] ?? 0;
}

export function indexOfLeast(values: number[]): number {
  return values.reduce((best, value, i) => (value < (values[best] ?? Infinity) ? i : best), 0);
}
