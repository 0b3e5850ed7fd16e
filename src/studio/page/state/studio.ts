// All that the page knows, and the one way to change it: `act`.
import { Disk } from "../documents/disk";
import type { Documents, Texts } from "../documents/documents";
import { type Json, type JsonObject, valueAt, withValue } from "../documents/json_text";
import {
  effectiveValue,
  isBlank,
  isPathList,
  type LayerIndex,
  layerShowing,
  layersOf,
  sourceOfPath,
  textOf,
} from "../documents/scene";
import { Builder } from "../engine/builder";
import { type End, type PathOutline, readOutline } from "../engine/outline";
import type { Catalogue, Fault, PathRequest } from "../engine/protocol";
import { call, Refusal, ServerLost } from "../engine/server";
import { RulePreview } from "./rule_preview";
import { Signal } from "./signal";
import { type Task, TaskQueue } from "./task_queue";

export interface Notice {
  text: string;
  isError?: boolean;
  offer?: { label: string; task: Task };
}

export interface Ground {
  key: string;
  region: [number, number, number, number];
  side: number;
  heights: Float32Array;
}

/** Which of the layer's paths is edited. */
export interface Target {
  /** Its index, if the scene has a list of paths. */
  readonly item: number;
  /** A new path, which is edited instead. It stays out of the scene until it makes a line, so the scene always builds. */
  readonly sketch: Json | null;
  /** Whether the path is new, and will take the width of the first road that it lands on. */
  readonly seeksWidth: boolean;
}

export class Studio {
  readonly changed = new Signal();
  readonly builder = new Builder();
  readonly rules: RulePreview = new RulePreview(this);
  readonly disk: Disk;

  /** The layer whose form is shown, and whose path is edited. */
  layer: LayerIndex = null;
  /** The names of the layers that are not drawn. Hiding changes no file. */
  readonly hidden = new Set<string>();
  files: string[] = [];

  target: Target = { item: 0, sketch: null, seeksWidth: false };
  outline: PathOutline | null = null;
  /** Why there is no outline, if there is none. */
  pathFault: Fault | null = null;
  /** The path as it would be if the pen were clicked now. */
  preview: PathOutline | null = null;
  ground: Ground | null = null;
  /** The selected points. The last has the gizmo. */
  selection: number[] = [];

  tool: "pen" | "select" = "select";
  /** The end that the pen goes on from. */
  drawingFrom: End | null = null;
  isSnapping = false;
  isDragging = false;
  isServerLost = false;
  notice: Notice | null = null;

  private readonly queue = new TaskQueue((task) => this.run(task));
  private outlined: { texts: Texts; layer: LayerIndex; target: Target; count: number } | null = null;
  private built: Texts | null = null;

  /** `stranded` has the texts of unsaved files that came back after a reload, and are not part of this scene. */
  constructor(
    readonly documents: Documents,
    readonly stranded: Map<string, string>,
  ) {
    this.disk = new Disk(documents, (text) => (this.notice = { text }));
    this.builder.changed.listen(() => this.changed.emit());
  }

  get catalogue(): Catalogue {
    return this.documents.start.catalogue;
  }

  get isActing(): boolean {
    return this.queue.isInOneOff;
  }

  get isBusy(): boolean {
    return this.queue.isBusy || this.builder.isBusy || this.rules.isBusy;
  }

  /** The layer whose options shape the path that is edited. */
  get pathLayer(): LayerIndex {
    return layerShowing(this.documents.scene, this.layer);
  }

  /** The paths of the layer, if the scene has a list of them. */
  get pathList(): Json[] | null {
    const value = effectiveValue(this.documents.scene, this.pathLayer, "path");
    return isPathList(value) ? value : null;
  }

  get pathCount(): number {
    return this.pathList?.length ?? 1;
  }

  nameOfLayer(index: number): string {
    const keys = layersOf(this.documents.scene)[index];
    return textOf(keys?.name) || (this.builder.model.names[index] ?? textOf(keys?.kind));
  }

  /** Runs the task after those before it. Then the outline, the model and the page catch up with what it did. */
  act(task: Task, kind?: string): void {
    this.queue.add(task, kind);
  }

  /** Changes a copy of the scene's value, and gives the texts with that scene. */
  withScene(change: (scene: JsonObject) => void, texts = this.documents.texts): Texts {
    const name = this.documents.start.scene;
    const scene = structuredClone(this.documents.sceneIn(texts));
    if (!scene) throw new Refusal({ message: `${name} is not valid JSON; mend it, or undo`, file: name, key: "" });
    change(scene);
    return new Map(texts).set(name, withValue(texts.get(name) ?? "", [], scene));
  }

  editScene(change: (scene: JsonObject) => void): void {
    this.documents.commit(this.withScene(change));
  }

  /** The JSON of a layer's path, if the page holds it. */
  pathValue(layer: LayerIndex = this.pathLayer, texts = this.documents.texts): Json | undefined {
    const { documents } = this;
    const scene = documents.sceneIn(texts);
    const source = sourceOfPath(scene, layer);
    return typeof source === "string" ? documents.valueOf(documents.usualName(source), texts) : valueAt(scene, source);
  }

  /** The JSON of the one path that is edited, if the page holds it. */
  editedPath(texts = this.documents.texts, { item, sketch } = this.target): Json | undefined {
    const value = sketch ?? this.pathValue(this.pathLayer, texts);
    return isPathList(value) ? value[item] : value;
  }

  pathRequest(texts = this.documents.texts, { item, sketch } = this.target): PathRequest {
    return { ...this.documents.drafts(texts), layer: this.pathLayer, item, sketch };
  }

  chooseLayer(layer: LayerIndex): void {
    const source = (): string => JSON.stringify(sourceOfPath(this.documents.scene, this.pathLayer));
    const before = source();
    this.layer = layer;
    if (source() !== before) this.choosePath(0);
  }

  choosePath(item: number): void {
    this.target = { ...this.target, item };
    this.letGo();
  }

  /** Takes up the pen for a new path, beside those that the layer has. */
  async beginPath(): Promise<void> {
    const { lines = [], others = [] } = this.outline ?? {};
    if (lines.length > 1) {
      this.notice = {
        text: "This layer has several paths from a file. To add to one, give its name or index in Select.",
      };
      return;
    }
    this.tool = "pen";
    if (lines.length + others.length === 0) return;
    this.letGo();
    this.target = { ...this.target, sketch: { points: [] }, seeksWidth: true };
    await this.fetchOutline();
  }

  /** A sketch is in no step of the history, so undoing drops that first. */
  undo(): void {
    if (this.target.sketch === null) this.documents.undo();
    else this.letGo();
  }

  /** Drops the selection and any sketch, and lifts the pen. */
  letGo(): void {
    this.target = { item: this.target.item, sketch: null, seeksWidth: false };
    this.selection = [];
    this.drawingFrom = null;
    this.preview = null;
  }

  /** Shows an outline that is known to be that of the present texts. */
  showOutline(outline: PathOutline | null): void {
    // An outline that is only fetched again, because a mesh or a terrain has changed, keeps the pen's preview.
    if (this.outlined && this.outlined.texts !== this.documents.texts) this.preview = null;
    this.outlined = { texts: this.documents.texts, layer: this.pathLayer, target: this.target, count: this.pathCount };
    this.outline = outline;
    this.selection = this.selection.filter((index) => index < (outline?.points.length ?? 0));
    if (!outline || outline.closed) this.drawingFrom = this.preview = null;
    if (outline) this.pathFault = null;
  }

  async checkDisk(): Promise<void> {
    if (this.isDragging) return;
    const held = [...this.documents.texts.keys()];
    const others = this.builder.inputs.filter((name) => !held.includes(this.documents.usualName(name)));
    if ((await this.disk.check(others)) || this.isServerLost) {
      this.outlined = this.built = null;
      this.rules.forget();
    }
    this.isServerLost = false;
  }

  async listFiles(): Promise<void> {
    this.files = (await call("files", {})).reply.names;
  }

  private async run(task: Task): Promise<void> {
    const { notice } = this;
    const { texts } = this.documents;
    for (const step of [task, () => this.catchUp()]) {
      try {
        await step();
      } catch (error) {
        this.report(error);
      }
    }
    // A notice tells of the last edit, so the next edit ends it. A drag is one edit.
    if (this.notice === notice && this.documents.texts !== texts && !this.isDragging) this.notice = null;
    this.changed.emit();
  }

  private report(error: unknown): void {
    if (error instanceof ServerLost) [this.isServerLost, this.notice] = [true, null];
    else if (error instanceof Refusal) this.notice = { text: error.message, isError: true };
    else reportError(error);
  }

  private async catchUp(): Promise<void> {
    const { documents } = this;
    const layers = layersOf(documents.scene);
    if (this.layer !== null && this.layer >= layers.length && documents.scene) this.chooseLayer(null);
    this.keepTargetInList();
    if (this.isServerLost) return;
    const { texts, layer, target } = this.outlined ?? {};
    if (texts !== documents.texts || layer !== this.pathLayer || target !== this.target) await this.fetchOutline();
    if (this.built !== documents.texts) {
      this.built = documents.texts;
      const leaveOut = layers.flatMap((_, index) => (isBlank(this.pathValue(index)) ? [index] : []));
      // A scene that cannot be parsed is built too, since the engine says best what is wrong with it.
      const layerCount = documents.scene ? layers.length : 1;
      this.builder.request({ drafts: documents.drafts(), scene: documents.scene, layerCount, leaveOut });
    }
    void this.rules.catchUp();
    await this.fetchGround();
  }

  /** When an undo or a change on disk alters the list, the same index may be another path's, or none's. */
  private keepTargetInList(): void {
    const { outlined, pathCount, target } = this;
    const hasChanged = outlined?.target === target && outlined.count !== pathCount;
    if (hasChanged || target.item >= pathCount) this.choosePath(Math.min(target.item, pathCount - 1));
  }

  private async fetchOutline(): Promise<void> {
    const { documents } = this;
    const source = sourceOfPath(documents.scene, this.pathLayer);
    try {
      if (typeof source === "string" && /\.json$/i.test(source)) await documents.load(source);
      const { reply, blobs } = await call("path", this.pathRequest());
      this.showOutline(readOutline(reply.outline, blobs));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.showOutline(null);
      this.pathFault = error.fault;
    }
  }

  private async fetchGround(): Promise<void> {
    const wanted = this.outline?.ground;
    if (wanted === undefined || wanted?.key === this.ground?.key) return;
    this.ground = null;
    if (!wanted) return;
    const request = { ...this.documents.drafts(), layer: this.pathLayer, region: wanted.region };
    const { reply, blobs } = await call("ground", request);
    this.ground = { ...wanted, side: reply.side, heights: blobs.floats(reply.heights) };
  }
}
