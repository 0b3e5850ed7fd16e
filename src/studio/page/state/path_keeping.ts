// Puts a path's JSON where it is kept: in the scene, in its list, or in a file. Each function gives new texts.
import type { Texts } from "../documents/documents";
import { isObject, type Json, type JsonObject, valueAt, withListAround, withValue } from "../documents/json_text";
import { addPath, putListFor, selectsAll } from "../documents/path_list";
import {
  effectiveValue,
  holdScale,
  isPathList,
  keysOf,
  layersOnPathOf,
  repointPath,
  sourceOfPath,
} from "../documents/scene";
import type { Edit } from "../engine/protocol";
import { call } from "../engine/server";
import type { Studio } from "./studio";

/** Texts, and what the user should be told of how they came about. */
export interface Kept {
  texts: Texts;
  notes: string[];
}

/** The texts with a new value for the path that is edited. */
export function withPath(studio: Studio, texts: Texts, value: Json): Texts {
  const { documents } = studio;
  const source = sourceOfPath(documents.scene, studio.pathLayer);
  const name = typeof source === "string" ? documents.usualName(source) : documents.start.scene;
  const place = typeof source === "string" ? [] : [...source, ...(studio.pathList ? [studio.target.item] : [])];
  return new Map(texts).set(name, withValue(texts.get(name) ?? "", place, value));
}

/** The texts with the path in a new file of its own, which the scene follows. */
export function withPathInFile(studio: Studio, texts: Texts, edit: Edit, isForeign: boolean): Texts {
  const layer = studio.pathLayer;
  const repoint = (scene: JsonObject): void => {
    const others = repointPath(scene, layer, edit.free_name, isForeign ? studio.catalogue.reading_keys : []);
    // Other geographic paths were measured from this one's origin, and must stay where they are.
    for (const other of others.filter((index) => edit.geographic_layers.includes(index))) {
      keysOf(scene, other).geo_origin = effectiveValue(scene, other, "geo_origin") ?? edit.geo_origin;
    }
    if (layer !== null && keysOf(scene, layer).path !== undefined) studio.layer = layer;
  };
  return new Map(studio.withScene(repoint, texts)).set(edit.free_name, edit.text);
}

/** A path file's value as an item of a list, without the keys that only a file has a use for. */
function asItem(path: Json | undefined): JsonObject {
  return isObject(path) ? { ...path, version: undefined, $schema: undefined } : { points: path };
}

/** The texts with a copy of a file's path as the one item of a list in the scene. */
async function withFileAsList(studio: Studio, texts: Texts, file: string): Promise<Texts> {
  const request = { ...studio.documents.drafts(texts), layer: studio.pathLayer, operation: { name: "keep" } } as const;
  const { edit, outline } = (await call("path", request)).reply;
  if (!edit || !outline.is_foreign) {
    const list = [asItem(studio.pathValue(studio.pathLayer, texts))];
    return studio.withScene((scene) => putListFor(scene, file, list), texts);
  }
  // A foreign path goes by way of the path file that an edit would make of it.
  const converted = new Map(withPathInFile(studio, texts, edit, true));
  converted.delete(edit.free_name);
  const list = [asItem(JSON.parse(edit.text) as Json)];
  return studio.withScene((scene) => putListFor(scene, edit.free_name, list), converted);
}

/** The texts with the layer's path as a list in the scene, if it is not one yet. */
async function withList(studio: Studio, texts: Texts): Promise<Kept> {
  const { documents } = studio;
  const { scene: name } = documents.start;
  const scene = documents.sceneIn(texts);
  const source = sourceOfPath(scene, studio.pathLayer);
  if (typeof source === "string") {
    const note = `The paths will be saved together in ${name}, which no longer follows ${source}. That file is kept.`;
    return { texts: await withFileAsList(studio, texts, source), notes: [note] };
  }
  if (isPathList(valueAt(scene, source))) return { texts, notes: [] };
  return { texts: new Map(texts).set(name, withListAround(texts.get(name) ?? "", source)), notes: [] };
}

/** The texts with one more path in the layer's list. The paths keep `scale`, which a `path_length` would not. */
export async function withNewPath(studio: Studio, texts: Texts, path: Json, scale: number): Promise<Kept> {
  const layer = studio.pathLayer;
  const { texts: listed, notes } = await withList(studio, texts);
  const distanceKeys = studio.catalogue.options.filter((option) => option.has_distances).map(({ key }) => key);
  const add = (scene: JsonObject): void => {
    if (effectiveValue(scene, layer, "path_length") !== undefined) {
      holdScale(scene, layer, scale);
      notes.push("The path's length has become a scale, which all the paths share.");
    }
    const kept = addPath(scene, layer, path, distanceKeys).map((index) => studio.nameOfLayer(index));
    if (kept.length > 0) notes.push(`These layers stay on the first path: ${kept.join(", ")}.`);
    if (!layersOnPathOf(scene, layer).some((index) => selectsAll(scene, index))) {
      notes.push("No layer selects the new path yet.");
    }
  };
  return { texts: studio.withScene(add, listed), notes };
}
