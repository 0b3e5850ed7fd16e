// Finds the field that a message from the engine is about.
import type { Json, JsonObject } from "../documents/json_text";
import { effectiveValue, keysOf, type LayerIndex, layersOf } from "../documents/scene";
import type { Fault, OptionEntry } from "../engine/protocol";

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

/** A fault's own key is like `layers[2] ('kerbs').offset`, where the engine knows so much. */
export function fieldOf(fault: Fault, scene: JsonObject | undefined, options: OptionEntry[]): Field {
  const [, index, given] = /^(?:layers\[(\d+)\](?: \('.*'\))?\.?)?(\w+)?/.exec(fault.key) ?? [];
  const layer = index !== undefined && Number(index) < layersOf(scene).length ? Number(index) : null;
  const afterPlace = fault.message.slice(fault.message.indexOf(fault.key) + fault.key.length);
  const key = options.some((option) => option.key === given) ? given : keyNamedIn(afterPlace, scene, layer, options);
  const isInherited = key !== undefined && keysOf(scene, layer)[key] === undefined && scene?.[key] !== undefined;
  return { layer: isInherited ? null : layer, key };
}
