// Adds paths to a scene's list and removes them, so that its layers go on working. Each function changes the scene.
import { isObject, type Json, type JsonObject } from "./json_text";
import { effectiveValue, holderOfPath, keysOf, type LayerIndex, layersOf, layersOnPathOf, setKey } from "./scene";

/** The list that a layer follows, which must be written in the scene. */
function listIn(scene: JsonObject, layer: LayerIndex): Json[] {
  const list = effectiveValue(scene, layer, "path");
  return Array.isArray(list) ? list : [];
}

/** Whether a distance, or any of several, is a name. Text may hold several, as "hairpin-5,300" does. */
function hasName(distances: Json | undefined): boolean {
  if (Array.isArray(distances)) return distances.some(hasName);
  return typeof distances === "string" && distances.split(/[,:]/).some((part) => Number.isNaN(Number(part)));
}

/**
 * Whether a layer is about one path only: it rides it, or gives distances along it, which another path may not have. The
 * road itself is wanted on every path, so only a name holds that back.
 */
function needsOnePath(scene: JsonObject, layer: number, distanceKeys: string[]): boolean {
  const value = (key: string): Json | undefined => effectiveValue(scene, layer, key);
  const distances = distanceKeys.map(value).filter((given) => given !== undefined);
  return keysOf(scene, layer).kind === "animate" || (value("fit_width") ? hasName(distances) : distances.length > 0);
}

export function selectsAll(scene: JsonObject | undefined, layer: LayerIndex): boolean {
  return (effectiveValue(scene, layer, "select") ?? "all") === "all";
}

/** A `closed` beside the list would close every new path, so it moves into those that are there. */
function closeEachPath(scene: JsonObject, holder: LayerIndex): void {
  if (effectiveValue(scene, holder, "closed") !== true) return;
  const keys = keysOf(scene, holder);
  keys.path = listIn(scene, holder).map((path) => ({ ...(isObject(path) ? path : { points: path }), closed: true }));
  for (const other of holder === null ? layersOf(scene) : []) {
    if (other.path !== undefined && other.closed === undefined) other.closed = true;
  }
  setKey(keys, "closed", holder !== null && scene.closed === true ? false : undefined);
}

/** Asks for junctions beside the layer's path, unless the scene says whether it wants them. */
export function askForJunctions(scene: JsonObject, layer: LayerIndex): void {
  const keys = keysOf(scene, holderOfPath(scene, layer));
  if (keys.junctions === undefined && scene.junctions === undefined) setKey(keys, "junctions", true);
}

/** Adds a path at the list's end. Gives the layers that had to be kept to the one path that it had before. */
export function addPath(scene: JsonObject, layer: LayerIndex, path: Json, distanceKeys: string[]): number[] {
  const followers = listIn(scene, layer).length === 1 ? layersOnPathOf(scene, layer) : [];
  const kept = followers.filter((index) => selectsAll(scene, index) && needsOnePath(scene, index, distanceKeys));
  for (const index of kept) keysOf(scene, index).select = 0;
  closeEachPath(scene, holderOfPath(scene, layer));
  listIn(scene, layer).push(path);
  askForJunctions(scene, layer);
  return kept;
}

function indexSelected(select: Json | undefined): number | undefined {
  if (typeof select === "string") return /^\d+$/.test(select) ? Number(select) : undefined;
  return typeof select === "number" ? select : undefined;
}

/** The layers that would have no path left without this item of the list. */
export function layersOnlyOn(scene: JsonObject, layer: LayerIndex, item: number): number[] {
  const names = listIn(scene, layer).map((path) => (isObject(path) ? path.name : undefined));
  return layersOnPathOf(scene, layer).filter((index) => {
    const select = effectiveValue(scene, index, "select");
    if (typeof select !== "string" || indexSelected(select) !== undefined) return indexSelected(select) === item;
    const matches = names.map((name) => typeof name === "string" && name.toLowerCase() === select.toLowerCase());
    return matches.indexOf(true) === item && matches.lastIndexOf(true) === item;
  });
}

/** Removes an item of the list. Whatever selects a later one by its index goes on selecting the same path. */
export function removePath(scene: JsonObject, layer: LayerIndex, item: number): void {
  listIn(scene, layer).splice(item, 1);
  for (const index of new Set([holderOfPath(scene, layer), ...layersOnPathOf(scene, layer)])) {
    const keys = keysOf(scene, index);
    const selected = indexSelected(keys.select);
    if (selected !== undefined && selected > item) keys.select = selected - 1;
  }
}

/**
 * Writes a list in place of a file's name. Where several layers name the file, the list goes to the top level if that
 * is free for it, so that they still share one path.
 */
export function putListFor(scene: JsonObject, file: string, list: Json[]): void {
  const naming = layersOf(scene).filter((keys) => keys.path === file);
  const isShared = scene.path === file || (scene.path === undefined && naming.length > 1);
  if (isShared) setKey(scene, "path", list);
  for (const keys of naming) setKey(keys, "path", isShared ? undefined : structuredClone(list));
}
