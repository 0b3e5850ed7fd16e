// Offers of the next step, where an edit would otherwise seem to do nothing, or the wrong thing.
import type { JsonObject } from "../documents/json_text";
import { effectiveValue, keysOf, layersOf, layersOnPathOf, setKey, textOf } from "../documents/scene";
import type { Studio } from "./studio";

/** A width shapes only the layers that are fitted to it. If there are none, offers to fit the first that could be. */
export function offerToFitWidth(studio: Studio): void {
  const { scene } = studio.documents;
  const fitting = studio.catalogue.options.find((option) => option.key === "fit_width")?.layers ?? [];
  const onPath = layersOnPathOf(scene, studio.pathLayer);
  const layer = onPath.find(
    (index) => fitting.includes(textOf(keysOf(scene, index).kind)) && !effectiveValue(scene, index, "side"),
  );
  if (layer === undefined || onPath.some((index) => effectiveValue(scene, index, "fit_width"))) return;
  const task = (): void => studio.editScene((changed) => (keysOf(changed, layer).fit_width = true));
  const name = studio.builder.model.names[layer] ?? "the layer";
  studio.notice = {
    text: "No layer is stretched to the path's width yet.",
    offer: { label: `Fit ${name} to it`, task },
  };
}

/**
 * With `path_length` every edit scales the whole path again, so a point does not stay where it is put. The offer comes
 * after the edit's own `notes`, and changes no layer that has another path.
 */
export function offerToHoldScale(studio: Studio, scale: number, notes: string[]): void {
  const layer = studio.pathLayer;
  const hold = (scene: JsonObject): void => {
    const isHeir = (keys: JsonObject): boolean => keys.path_length === undefined && keys.path_scale === undefined;
    const heirs = layersOf(scene).filter(isHeir);
    const onPath = layersOnPathOf(scene, layer).map((index) => keysOf(scene, index));
    const own = keysOf(scene, layer);
    const isShared = heirs.every((keys) => onPath.includes(keys));
    for (const keys of isHeir(own) ? (isShared ? [scene] : onPath.filter(isHeir)) : [own]) {
      setKey(keys, "path_length", undefined);
      setKey(keys, "path_scale", scale);
    }
  };
  const text = [...notes, "The scene sets the path's length, so this edit has scaled the whole path."].join(" ");
  studio.notice = { text, offer: { label: "Keep the scale instead", task: () => studio.editScene(hold) } };
}
