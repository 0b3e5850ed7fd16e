// The requests and replies of ../../server/api.cpp. Places and lengths are in the world, in metres.
import type { Json } from "../documents/json_text";

export type Triple = [number, number, number];
export type Pair = [number, number];

/** Names an array of numbers that travels beside a reply's JSON. */
export type BlobId = string;

export interface Fault {
  message: string;
  file: string;
  key: string;
}

export interface OptionEntry {
  key: string;
  group: string;
  type: "flag" | "numbers" | "whole" | "choice" | "text" | "file" | "mesh" | "path";
  form: string;
  help: string;
  fallback: string;
  words: string[];
  repeats: boolean;
  /** Whether it takes distances along the path, which may be names. */
  has_distances: boolean;
  layers: string[];
  at_top: boolean;
  /** The keys that decide the same thing, and give way to this one. */
  rivals: string[];
}

export interface PieceKey {
  name: string;
  required: boolean;
  is_length: boolean;
  fallback: number;
}

export interface Catalogue {
  options: OptionEntry[];
  kinds: { name: string; summary: string }[];
  pieces: { type: string; keys: PieceKey[] }[];
  /** The keys that say how a path's file is read, which a converted copy has no use for. */
  reading_keys: string[];
  path_formats: string[];
  mesh_formats: string[];
  heightmap_formats: string[];
  map_formats: string[];
  output_formats: string[];
}

export interface Start {
  /** The whole name of the file that the studio was started on. */
  file: string;
  scene: string;
  first_text: string;
  is_lone_path: boolean;
  catalogue: Catalogue;
}

/** A place on the centre line of another path of the list. */
export interface Onto {
  item: number;
  distance: number;
}

/** `onto` replaces the position of a point that is added, and `takes_width` gives the path a width to suit the others. */
export type Operation =
  | {
      name: "add";
      position: Triple;
      at_start: boolean;
      handle?: Triple;
      onto?: Onto | undefined;
      takes_width?: boolean;
    }
  | { name: "land"; point: number; onto: Onto }
  | { name: "move"; points: number[]; by: Triple }
  | { name: "place"; points: number[]; axis: "x" | "y" | "z"; value: number }
  | { name: "handle"; point: number; side: "in" | "out"; to: Triple; broken: boolean }
  | { name: "pull"; point: number; handle: Triple }
  | { name: "corner" | "smooth" | "remove"; points: number[] }
  | { name: "set"; points: number[]; key: "roll" | "time"; value: number | null }
  | { name: "set"; points: number[]; key: "scale" | "width"; value: Pair | null; beside?: Pair }
  | { name: "set"; points: number[]; key: "name"; value: string[] }
  | { name: "insert"; distance: number }
  | { name: "piece"; piece: Record<string, string | number> }
  | { name: "close" | "open" | "reverse" | "bake" | "keep" };

export interface LineEntry {
  distances: BlobId;
  middle: BlobId;
  edges: BlobId[];
}

export interface Outline {
  points: BlobId;
  lines: LineEntry[];
  /** The other paths of the list. */
  others: (LineEntry & { item: number; closed: boolean })[];
  /** The names of the points that have any, by index. */
  names: Record<string, string[]>;
  closed: boolean;
  has_controls: boolean;
  length: number;
  radius: number | null;
  piece_count: number;
  /** From the file's lengths to the world's. */
  scale: number;
  is_foreign: boolean;
  ground: { key: string; region: [number, number, number, number]; sets_height: boolean } | null;
}

export interface Edit {
  text: string;
  free_name: string;
  geo_origin: Pair | null;
  geographic_layers: number[];
  notes: string[];
}

interface GroundGrid {
  side: number;
  heights: BlobId;
}

export interface TextureEntry {
  image: BlobId;
  wraps: ["repeat" | "mirror" | "clamp", "repeat" | "mirror" | "clamp"];
  blocky: boolean;
  transform: number[];
}

export interface Surface {
  material: {
    colour: Triple;
    opacity: number;
    emissive: Triple;
    blends: boolean;
    cutoff: number;
    double_sided: boolean;
    map: TextureEntry | null;
  };
  stride: number;
  uv_offset: number | null;
  colour_offset: number | null;
}

export interface Part {
  surface: Surface;
  positions: BlobId;
  normals: BlobId;
  attributes: BlobId;
  indices: BlobId;
}

export interface MotionEntry {
  times: BlobId;
  /** The positions and the rotations are those of each car in turn. */
  cars: number;
  positions: BlobId;
  rotations: BlobId;
  fov: number;
  parts: Part[];
}

export interface LayerShapes {
  name: string;
  triangles: number;
  origin: Triple;
  parts: Part[];
  instances: { parts: Part[]; matrices: BlobId }[];
  motion: MotionEntry | null;
}

interface Warning {
  kind: string;
  message: string;
  layer: string;
  places: Triple[];
}

export interface ModelReply {
  layers: LayerShapes[];
  triangles: number;
  warnings: Warning[];
  warning_count: number;
  notes: string[];
}

/** The scene's name, and the text of each file that the page holds. */
export interface Drafts {
  scene: string;
  drafts: Record<string, string>;
}

/** `item` is an index, if the layer has a list of paths. A `sketch` is a new path, which is edited in its place. */
export type PathRequest = Drafts & { layer: number | null; item?: number; sketch?: Json };

/** Each call's request, and its reply. */
export interface Calls {
  start: [object, Start];
  files: [object, { names: string[] }];
  read: [{ name: string }, { name: string; text: string; version: string }];
  versions: [{ documents: string[]; inputs: string[] }, { versions: Record<string, string>; inputs: string }];
  path: [PathRequest & { operation?: Operation }, { outline: Outline; edit: Edit | null }];
  ground: [Drafts & { layer: number | null; region: number[] }, GroundGrid];
  runs: [Drafts & { layer: number }, { lines: BlobId[]; count: number; length: number }];
  model: [
    Drafts & { tab: string; serial: number; leave_out: number[]; have: BlobId[] },
    { cancelled: true } | ((ModelReply | { fault: Fault }) & { inputs: string[] }),
  ];
  save: [Drafts & { files: { name: string; version: string }[] }, { versions: string[] }];
  export: [
    Drafts & { file: string; replace: boolean; view?: string; size?: string },
    { written: string[]; notes: string[] },
  ];
}
