// Finds the field that a message from the engine is about.
import { isSame, type Json, type JsonObject } from "../documents/json_text";
import { effectiveValue, keysOf, type LayerIndex, layersOf } from "../documents/scene";
import type { Fault, OptionEntry } from "../engine/protocol";
import type { Studio } from "./studio";

export interface Field {
  layer: LayerIndex;
  key: string | undefined;
}

/** The file names among a value, as a message would give them. */
function namesIn(value: Json | undefined): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(namesIn) : [];
}

/** The option that a message names first, as a flag, as a key, or by the file that it was given. One that is set wins. */
export function keyNamedIn(
  message: string,
  scene: JsonObject | undefined,
  layer: LayerIndex,
  options: OptionEntry[],
): string | undefined {
  const mentions = options.flatMap(({ key, type }) => {
    const value = effectiveValue(scene, layer, key);
    const files = ["file", "mesh", "path"].includes(type) ? namesIn(value).map((name) => `${name}:`) : [];
    const flag = message.search(new RegExp(`--${key.replaceAll("_", "-")}(?![\\w-])`));
    const places = [flag, ...[`'${key}'`, `: ${key}:`, `: ${key}.`, ...files].map((word) => message.indexOf(word))];
    return places
      .filter((place) => place >= 0)
      .map((place) => ({ key, rank: place + (value === undefined ? message.length : 0) }));
  });
  return mentions.sort((a, b) => a.rank - b.rank)[0]?.key;
}

/** The one option of a layer that has changed since the last good build, if only one has. */
function keyChangedIn({ documents, builder, catalogue }: Studio, layer: LayerIndex): string | undefined {
  const { scene } = builder.model;
  const differs = ({ key }: OptionEntry): boolean =>
    !isSame(effectiveValue(scene, layer, key), effectiveValue(documents.scene, layer, key));
  const changed = scene ? catalogue.options.filter(differs) : [];
  return changed.length === 1 ? changed[0]?.key : undefined;
}

/** A fault's own key is like `layers[2] ('kerbs').offset`, where the engine knows so much. */
export function fieldOf(fault: Fault, studio: Studio): Field {
  const { scene } = studio.documents;
  const { options } = studio.catalogue;
  const [, index, given] = /^(?:layers\[(\d+)\](?: \('.*'\))?\.?)?(\w+)?/.exec(fault.key) ?? [];
  const layer = index !== undefined && Number(index) < layersOf(scene).length ? Number(index) : null;
  const afterPlace = fault.message.slice(fault.message.indexOf(fault.key) + fault.key.length);
  const named = options.some((option) => option.key === given) ? given : keyNamedIn(afterPlace, scene, layer, options);
  const key = named ?? keyChangedIn(studio, layer);
  const isInherited = key !== undefined && keysOf(scene, layer)[key] === undefined && scene?.[key] !== undefined;
  return { layer: isInherited ? null : layer, key };
}

export interface PieceField {
  index: number;
  key: string;
}

/** The key of a fault in a track piece ends like `pieces[2].radius`. */
export function pieceFieldOf(fault: Fault): PieceField | undefined {
  const [, index, key] = /\bpieces\[(\d+)\]\.(\w+)$/.exec(fault.key) ?? [];
  return key === undefined ? undefined : { index: Number(index), key };
}
