// What a scene's JSON says of its layers and their paths. A layer is its index, and null is the top level.
import { isObject, isSame, type Json, type JsonObject, type JsonPath } from "./json_text";

export type LayerIndex = number | null;

export function layersOf(scene: JsonObject | undefined): JsonObject[] {
  return Array.isArray(scene?.layers) ? scene.layers.map((layer) => (isObject(layer) ? layer : {})) : [];
}

/** The object that holds a layer's own keys. */
export function keysOf(scene: JsonObject | undefined, layer: LayerIndex): JsonObject {
  return (layer === null ? scene : layersOf(scene)[layer]) ?? {};
}

export function inheritedValue(scene: JsonObject | undefined, layer: LayerIndex, key: string): Json | undefined {
  return layer === null || key === "name" ? undefined : (scene?.[key] ?? undefined);
}

/** The value that the layer is built with. An own null undoes an inherited value. */
export function effectiveValue(scene: JsonObject | undefined, layer: LayerIndex, key: string): Json | undefined {
  const own = keysOf(scene, layer)[key];
  return own === undefined ? inheritedValue(scene, layer, key) : (own ?? undefined);
}

/** Sets or removes a key. At the top level a new one goes before `layers`, where it is seen first. */
export function setKey(object: JsonObject, key: string, value: Json | undefined): void {
  const { layers } = object;
  if (value === undefined) Reflect.deleteProperty(object, key);
  else object[key] = value;
  if (layers !== undefined) {
    delete object.layers;
    object.layers = layers;
  }
}

export function textOf(value: Json | undefined): string {
  return typeof value === "string" ? value : "";
}

/** The layer through which the top level's path is shown: the first that inherits it, or else the first of all. */
export function layerShowing(scene: JsonObject | undefined, layer: LayerIndex): LayerIndex {
  const layers = layersOf(scene);
  if (layer !== null || layers.length === 0) return layer;
  if (effectiveValue(scene, null, "path") === undefined) return 0;
  const heir = layers.findIndex((keys) => keys.path === undefined);
  return heir < 0 ? null : heir;
}

/** Whose `path` a layer follows: its own, or the top level's. */
export function holderOfPath(scene: JsonObject | undefined, layer: LayerIndex): LayerIndex {
  return keysOf(scene, layer).path === undefined ? null : layer;
}

/** Where the layer's path is: in the file that it names, or at a place in the scene. */
export function sourceOfPath(scene: JsonObject | undefined, layer: LayerIndex): string | JsonPath {
  const value = effectiveValue(scene, layer, "path");
  if (typeof value === "string") return value;
  const holder = holderOfPath(scene, layer);
  return holder === null ? ["path"] : ["layers", holder, "path"];
}

/** The layers that follow the same path as this one. */
export function layersOnPathOf(scene: JsonObject | undefined, layer: LayerIndex): number[] {
  return [...layersOf(scene).keys()].filter((index) => isSame(sourceOfPath(scene, index), sourceOfPath(scene, layer)));
}

/** Whether this is a list of paths, and not the points of one. It agrees with ../../../scene/written_paths.cpp. */
export function isPathList(value: Json | undefined): value is Json[] {
  const isPath = (item: Json): boolean =>
    Array.isArray(item) ? typeof item[0] === "object" : isObject(item) && ("points" in item || "pieces" in item);
  return Array.isArray(value) && value.some(isPath);
}

/** Whether this path's JSON has too little to make a line. */
export function isBlank(path: Json | undefined): boolean {
  const count = (list: Json | undefined): number => (Array.isArray(list) ? list.length : 0);
  if (Array.isArray(path)) return path.length < 2 && (!isPathList(path) || path.every(isBlank));
  return isObject(path) && path.type === undefined && count(path.points) < 2 && count(path.pieces) === 0;
}

/** Gives the layer's path this `path_scale` in place of a `path_length`. It changes no layer that has another path. */
export function holdScale(scene: JsonObject, layer: LayerIndex, scale: number): void {
  const isHeir = (keys: JsonObject): boolean => keys.path_length === undefined && keys.path_scale === undefined;
  const heirs = layersOf(scene).filter(isHeir);
  const onPath = layersOnPathOf(scene, layer).map((index) => keysOf(scene, index));
  const own = keysOf(scene, layer);
  const isShared = heirs.every((keys) => onPath.includes(keys));
  for (const keys of isHeir(own) ? (isShared ? [scene] : onPath.filter(isHeir)) : [own]) {
    setKey(keys, "path_length", undefined);
    setKey(keys, "path_scale", scale);
  }
}

/**
 * Makes every layer that follows the same path as this one follow `file` instead, without the keys that said how to
 * read the old one. Other layers stay as they were. Gives those others.
 */
export function repointPath(scene: JsonObject, layer: LayerIndex, file: string, readingKeys: string[]): number[] {
  const reading = (index: LayerIndex): Json =>
    ["path", ...readingKeys].map((key) => effectiveValue(scene, index, key) ?? null);
  const wanted = reading(layer);
  const indices = layersOf(scene).map((_, index) => index);
  const others = indices.filter((index) => !isSame(reading(index), wanted));
  const movesTop = isSame(reading(null), wanted) && others.every((index) => keysOf(scene, index).path !== undefined);
  if (movesTop) {
    for (const key of readingKeys) {
      for (const keys of others.map((index) => keysOf(scene, index))) {
        if (keys[key] === undefined) setKey(keys, key, scene[key]);
      }
      setKey(scene, key, undefined);
    }
    setKey(scene, "path", file);
  }
  for (const keys of indices.filter((index) => !others.includes(index)).map((index) => keysOf(scene, index))) {
    if (!movesTop || keys.path !== undefined) setKey(keys, "path", file);
    for (const key of readingKeys) setKey(keys, key, scene[key] === undefined ? undefined : null);
  }
  return others;
}
