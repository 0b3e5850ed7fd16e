// Offers of the next step, where an edit would otherwise seem to do nothing, or the wrong thing.
import { isSame } from "../documents/json_text";
import { effectiveValue, keysOf, layersOf, setKey, sourceOfPath, textOf } from "../documents/scene";
import type { Studio } from "./studio";

/** A width shapes only the layers that are fitted to it. If there are none, offers to fit the first that could be. */
export function offerToFitWidth(studio: Studio): void {
  const { scene } = studio.documents;
  const fitting = studio.catalogue.options.find((option) => option.key === "fit_width")?.layers ?? [];
  const onPath = layersOf(scene)
    .map((_, index) => index)
    .filter((index) => isSame(sourceOfPath(scene, index), sourceOfPath(scene, studio.pathLayer)));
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

/** With `path_length` every edit scales the whole path again, so a point does not stay where it is put. */
export function offerToHoldScale(studio: Studio, scale: number): void {
  const task = (): void =>
    studio.editScene((scene) => {
      const own = keysOf(scene, studio.pathLayer);
      const owner = own.path_length === undefined ? scene : own;
      setKey(owner, "path_length", undefined);
      setKey(owner, "path_scale", scale);
    });
  const text = "The scene sets the path's length, so this edit has scaled the whole path.";
  studio.notice = { text, offer: { label: "Keep the scale instead", task } };
}
