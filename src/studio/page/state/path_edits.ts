// Edits the path through the engine, and puts the result where the path is kept. Call these within `Studio.act`.
import type { Texts } from "../documents/documents";
import { isObject, type Json, type JsonObject, withValue } from "../documents/json_text";
import { effectiveValue, keysOf, repointPath, sourceOfPath } from "../documents/scene";
import { readOutline } from "../engine/outline";
import type { Edit, Operation } from "../engine/protocol";
import { call, Refusal } from "../engine/server";
import { offerToHoldScale } from "./offers";
import type { Studio } from "./studio";

/** An edit that keeps the shape changes a fitted scale by less than this. */
const SAME_SCALE = 1e-6;

/** A drag. Each of its operations replaces the last, so rounding does not add up. */
export interface Gesture {
  base: Texts;
  /** The path's scale as it was then. */
  scale: number;
  /** Gestures that share this are one step of the history. */
  step: object;
}

function withPath(studio: Studio, texts: Texts, value: Json): Texts {
  const { documents } = studio;
  const source = sourceOfPath(documents.scene, studio.pathLayer);
  const name = typeof source === "string" ? documents.usualName(source) : documents.start.scene;
  return new Map(texts).set(name, withValue(texts.get(name) ?? "", typeof source === "string" ? [] : source, value));
}

/** The texts with the path in a new file of its own, which the scene follows. */
function withPathInFile(studio: Studio, texts: Texts, edit: Edit, isForeign: boolean): Texts {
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

/** `toFile` also moves a path that is written in the scene to a file. A foreign path always gets one. */
export async function editPath(studio: Studio, operation: Operation, gesture?: Gesture, toFile = false): Promise<void> {
  const { documents } = studio;
  const base = gesture?.base ?? documents.texts;
  const before = studio.pathValue(studio.pathLayer, base);
  const scale = gesture?.scale ?? studio.outline?.scale ?? 1;
  const { reply, blobs } = await call("path", { ...documents.drafts(base), layer: studio.pathLayer, operation });
  const { edit, outline } = reply;
  if (!edit) return;
  const notes = edit.notes.map((note) => `${note.charAt(0).toUpperCase()}${note.slice(1)}.`);
  if (outline.piece_count === 0 && piecesOf(before).some((piece) => "extras" in piece)) {
    notes.push("The pieces' extras are gone; undo brings them back.");
  }
  if (outline.is_foreign || toFile) {
    documents.commit(withPathInFile(studio, base, edit, outline.is_foreign), gesture?.step);
    notes.unshift(`The path will be saved as ${edit.free_name}.${outline.is_foreign ? " The original is kept." : ""}`);
  } else {
    documents.commit(withPath(studio, base, JSON.parse(edit.text) as Json), gesture?.step);
  }
  studio.showOutline({ ...readOutline(outline, blobs), is_foreign: false });
  if (notes.length > 0) studio.notice = { text: notes.join(" ") };
  if (Math.abs(outline.scale / scale - 1) > SAME_SCALE) offerToHoldScale(studio, scale, notes);
}

/** Shows what the operation would do, and keeps nothing. */
export async function previewPath(studio: Studio, operation: Operation): Promise<void> {
  try {
    const { reply, blobs } = await call("path", { ...studio.documents.drafts(), layer: studio.pathLayer, operation });
    studio.preview = readOutline(reply.outline, blobs);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    studio.preview = null;
  }
}

export function piecesOf(path: Json | undefined): JsonObject[] {
  return isObject(path) && Array.isArray(path.pieces) ? path.pieces.filter(isObject) : [];
}

/** Pieces are edited as JSON, so that each keeps its name and extras when the list changes. */
export function editPieces(studio: Studio, change: (pieces: JsonObject[]) => void): void {
  const path = structuredClone(studio.pathValue());
  if (!isObject(path)) return;
  const pieces = piecesOf(path);
  change(pieces);
  studio.documents.commit(
    withPath(studio, studio.documents.texts, { ...path, pieces: pieces.length > 0 ? pieces : undefined }),
  );
}
