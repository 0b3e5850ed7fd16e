// Edits the path through the engine, and keeps the result. Call these within `Studio.act`.
import type { Texts } from "../documents/documents";
import { isObject, type Json, type JsonObject } from "../documents/json_text";
import { askForJunctions, layersOnlyOn, removePath } from "../documents/path_list";
import { isBlank } from "../documents/scene";
import { readOutline } from "../engine/outline";
import type { Edit, Operation, Outline } from "../engine/protocol";
import { call, Refusal } from "../engine/server";
import { offerToHoldScale, offerToPave } from "./offers";
import { type Kept, withNewPath, withPath, withPathInFile } from "./path_keeping";
import type { Studio, Target } from "./studio";

/** An edit that keeps the shape changes a fitted scale by less than this. */
const SAME_SCALE = 1e-6;

/** A drag. Each of its operations replaces the last, so rounding does not add up. */
export interface Gesture {
  base: Texts;
  /** The path that was edited then, and its scale. */
  target: Target;
  scale: number;
  /** Gestures that share this are one step of the history. */
  step: object;
}

export function beginGesture(studio: Studio): Gesture {
  return { base: studio.documents.texts, target: studio.target, scale: studio.outline?.scale ?? 1, step: {} };
}

/** Takes back what a gesture did. */
export function abandonGesture(studio: Studio, gesture: Gesture): void {
  studio.documents.abandon(gesture.step);
  studio.target = gesture.target;
}

/** The texts with the edited path in its place. A sketch joins the scene once it makes a line. */
async function withEdit(
  studio: Studio,
  gesture: Gesture,
  edit: Edit,
  outline: Outline,
  toFile: boolean,
): Promise<Kept> {
  const { base, target, scale } = gesture;
  const value = JSON.parse(edit.text) as Json;
  if (target.sketch !== null) {
    return outline.lines.length > 0 ? withNewPath(studio, base, value, scale) : { texts: base, notes: [] };
  }
  if (!outline.is_foreign && !toFile) return { texts: withPath(studio, base, value), notes: [] };
  const note = `The path will be saved as ${edit.free_name}.${outline.is_foreign ? " The original is kept." : ""}`;
  return { texts: withPathInFile(studio, base, edit, outline.is_foreign), notes: [note] };
}

/** The path that is edited, once an operation on `before` has been kept. */
function targetAfter(studio: Studio, before: Target, operation: Operation, edit: Edit, outline: Outline): Target {
  const seeksWidth = before.seeksWidth && operation.name === "add" && !operation.onto;
  if (before.sketch === null) return { ...before, seeksWidth };
  if (outline.lines.length === 0) return { ...before, sketch: JSON.parse(edit.text) as Json, seeksWidth };
  return { item: studio.pathCount - 1, sketch: null, seeksWidth };
}

/** `before` is the path's JSON as it was. */
function notesOn(edit: Edit, outline: Outline, before: Json | undefined): string[] {
  const notes = edit.notes.map((note) => `${note.charAt(0).toUpperCase()}${note.slice(1)}.`);
  const losesExtras = outline.piece_count === 0 && piecesOf(before).some((piece) => "extras" in piece);
  return losesExtras ? [...notes, "The pieces' extras are gone; undo brings them back."] : notes;
}

/** `toFile` also moves a path that is written in the scene to a file. A foreign path always gets one. */
export async function editPath(
  studio: Studio,
  operation: Operation,
  gesture = beginGesture(studio),
  toFile = false,
): Promise<void> {
  const { base, target, scale, step } = gesture;
  const before = studio.editedPath(base, target);
  const { reply, blobs } = await call("path", { ...studio.pathRequest(base, target), operation });
  const { edit, outline } = reply;
  if (!edit || (operation.name === "remove" && deleteIfBlank(studio, JSON.parse(edit.text) as Json))) return;
  const kept = await withEdit(studio, gesture, edit, outline, toFile);
  const lands = "onto" in operation && operation.onto !== undefined && outline.lines.length > 0;
  const meet = (scene: JsonObject): void => askForJunctions(scene, studio.pathLayer);
  studio.documents.commit(lands ? studio.withScene(meet, kept.texts) : kept.texts, step);
  studio.target = targetAfter(studio, target, operation, edit, outline);
  studio.showOutline({ ...readOutline(outline, blobs), is_foreign: false });
  const notes = [...kept.notes, ...notesOn(edit, outline, before)];
  if (notes.length > 0) studio.notice = { text: notes.join(" ") };
  if (lands || (target.sketch !== null && studio.target.sketch === null)) offerToPave(studio, notes);
  if (Math.abs(outline.scale / scale - 1) > SAME_SCALE) offerToHoldScale(studio, scale, notes);
}

/** Shows what the operation would do, and keeps nothing. */
export async function previewPath(studio: Studio, operation: Operation): Promise<void> {
  try {
    const { reply, blobs } = await call("path", { ...studio.pathRequest(), operation });
    studio.preview = readOutline(reply.outline, blobs);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    studio.preview = null;
  }
}

/** Whether the edited path can go, and leave another. */
export function canDeletePath(studio: Studio): boolean {
  return studio.target.sketch !== null || studio.pathCount > 1;
}

/** Takes the edited path out of its list, unless a layer has no other to follow. */
export function deletePath(studio: Studio): void {
  const { item, sketch } = studio.target;
  const { scene } = studio.documents;
  if (!scene || !canDeletePath(studio)) return;
  if (sketch !== null) {
    studio.letGo();
    return;
  }
  const names = layersOnlyOn(scene, studio.pathLayer, item).map((index) => studio.nameOfLayer(index));
  if (names.length > 0) {
    const text = `These layers select only this path: ${names.join(", ")}. Change their Select, or remove them, first.`;
    studio.notice = { text, isError: true };
    return;
  }
  studio.editScene((changed) => removePath(changed, studio.pathLayer, item));
  studio.choosePath(Math.max(item - 1, 0));
}

/** A list with a path that makes no line would not build, so an edit that leaves so little deletes the path instead. */
function deleteIfBlank(studio: Studio, edited: Json): boolean {
  const goes = isBlank(edited) && canDeletePath(studio);
  if (goes) deletePath(studio);
  return goes;
}

export function piecesOf(path: Json | undefined): JsonObject[] {
  return isObject(path) && Array.isArray(path.pieces) ? path.pieces.filter(isObject) : [];
}

/** Pieces are edited as JSON, so that each keeps its name and extras when the list changes. */
export function editPieces(studio: Studio, change: (pieces: JsonObject[]) => void): void {
  const path = structuredClone(studio.editedPath());
  if (!isObject(path)) return;
  const pieces = piecesOf(path);
  change(pieces);
  const edited = { ...path, pieces: pieces.length > 0 ? pieces : undefined };
  if (!deleteIfBlank(studio, edited)) studio.documents.commit(withPath(studio, studio.documents.texts, edited));
}
