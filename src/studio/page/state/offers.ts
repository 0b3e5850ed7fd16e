// Offers of the next step, where an edit would otherwise seem to do nothing, or the wrong thing.
import type { JsonObject } from "../documents/json_text";
import { effectiveValue, holderOfPath, holdScale, keysOf, layersOnPathOf, setKey, textOf } from "../documents/scene";
import type { Pair } from "../engine/protocol";
import type { Studio } from "./studio";

/** The width to start from on a path that has none, which is the sample road's. */
export const USUAL_WIDTH: Pair = [4, 4];

/** Whether any of the paths in view has no width, either of its own or from the scene. */
function lacksWidth({ outline }: Studio): boolean {
  return !!outline && [...outline.lines, ...outline.others].some(({ edges }) => edges[0]?.length === 0);
}

/** If no layer is fitted to the path's width, offers to fit the first that could be. */
function offerToFit(studio: Studio, text: string): void {
  const { scene } = studio.documents;
  const fitting = studio.catalogue.options.find((option) => option.key === "fit_width")?.layers ?? [];
  const onPath = layersOnPathOf(scene, studio.pathLayer);
  const layer = onPath.find(
    (index) => fitting.includes(textOf(keysOf(scene, index).kind)) && !effectiveValue(scene, index, "side"),
  );
  if (layer === undefined || onPath.some((index) => effectiveValue(scene, index, "fit_width"))) return;
  const fit = (changed: JsonObject): void => {
    keysOf(changed, layer).fit_width = true;
    if (lacksWidth(studio))
      setKey(keysOf(changed, holderOfPath(changed, layer)), "width", USUAL_WIDTH[0] + USUAL_WIDTH[1]);
  };
  studio.notice = {
    text,
    offer: { label: `Fit ${studio.nameOfLayer(layer)} to it`, task: () => studio.editScene(fit) },
  };
}

/** A width shapes only the layers that are fitted to it. */
export function offerToFitWidth(studio: Studio): void {
  offerToFit(studio, "No layer is stretched to the path's width yet.");
}

/** Only a layer that is fitted to the width fills a junction. The offer comes after the edit's own `notes`. */
export function offerToPave(studio: Studio, notes: string[]): void {
  offerToFit(studio, [...notes, "To pave junctions, a layer must be stretched to the roads' width."].join(" "));
}

/**
 * With `path_length` every edit scales the whole path again, so a point does not stay where it is put. The offer comes
 * after the edit's own `notes`.
 */
export function offerToHoldScale(studio: Studio, scale: number, notes: string[]): void {
  const layer = studio.pathLayer;
  const task = (): void => studio.editScene((scene) => holdScale(scene, layer, scale));
  const text = [...notes, "The scene sets the path's length, so this edit has scaled the whole path."].join(" ");
  studio.notice = { text, offer: { label: "Keep the scale instead", task } };
}
