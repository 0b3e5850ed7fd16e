// The texts of the scene and its path files, and their history.
import type { Drafts, Start } from "../engine/protocol";
import { call } from "../engine/server";
import { isObject, isSame, type Json, type JsonObject, valueOf } from "./json_text";

/** Each file's text, by name. Such a map never changes, so it also serves as a step of the history. */
export type Texts = ReadonlyMap<string, string>;

export interface DiskCopy {
  text: string;
  /** Empty if there is no such file. */
  version: string;
}

const MOST_STEPS = 500;

export class Documents {
  texts: Texts = new Map();
  /** Each file as it was last read or saved. */
  readonly onDisk = new Map<string, DiskCopy>();

  private past: Texts[] = [];
  private future: Texts[] = [];
  private lastStep: object | undefined;
  private readonly usualNames = new Map<string, string>();
  private readonly parsed = new Map<string, { text: string; value: Json | undefined }>();

  constructor(readonly start: Start) {}

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** The scene's value. Undefined while its text is not a JSON object. */
  get scene(): JsonObject | undefined {
    return this.sceneIn(this.texts);
  }

  sceneIn(texts: Texts): JsonObject | undefined {
    const value = this.valueOf(this.start.scene, texts);
    return isObject(value) ? value : undefined;
  }

  /** The name under which a file that a scene names is held. */
  usualName(name: string): string {
    return this.usualNames.get(name) ?? name;
  }

  /** A file's value, which is shared and must not be changed. */
  valueOf(name: string, texts = this.texts): Json | undefined {
    const text = texts.get(name) ?? "";
    if (this.parsed.get(name)?.text !== text) this.parsed.set(name, { text, value: valueOf(text) });
    return this.parsed.get(name)?.value;
  }

  drafts(texts = this.texts): Drafts {
    return { scene: this.start.scene, drafts: Object.fromEntries(texts) };
  }

  /** Reads a file unless it is held. It joins every step of the history, as if it had been held from the start. */
  async load(given: string): Promise<void> {
    if (this.texts.has(this.usualName(given))) return;
    const { name, version, text: onDisk } = (await call("read", { name: given })).reply;
    const isScene = given === this.start.scene;
    const usual = isScene ? given : name;
    this.usualNames.set(given, usual);
    if (this.texts.has(usual) || (version === "" && !isScene)) return;
    const text = isScene && onDisk.trim() === "" ? this.start.first_text : onDisk;
    this.onDisk.set(usual, { text, version });
    const including = (texts: Texts): Texts => new Map([[usual, text], ...texts]);
    this.texts = including(this.texts);
    this.past = this.past.map(including);
    this.future = this.future.map(including);
  }

  /** Makes these the texts. Commits in a row with the same `step` are undone as one, as those of a drag are. */
  commit(texts: Texts, step: object = {}): void {
    if (texts.size === this.texts.size && [...texts].every(([name, text]) => this.texts.get(name) === text)) return;
    if (step !== this.lastStep) this.past = [...this.past.slice(1 - MOST_STEPS), this.texts];
    this.lastStep = step;
    this.future = [];
    this.texts = texts;
  }

  /** Takes back the commits of this step, if they were the last, and leaves nothing to redo. */
  abandon(step: object): void {
    if (step !== this.lastStep) return;
    this.undo();
    this.future = [];
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  private travel(from: Texts[], to: Texts[]): void {
    const texts = from.pop();
    if (!texts) return;
    to.push(this.texts);
    this.texts = texts;
    this.lastStep = undefined;
  }

  differsFromDisk(name: string): boolean {
    return this.texts.get(name) !== this.onDisk.get(name)?.text;
  }

  /** The files that have edits to save. A scene that only shows a lone path has none, whichever file that path is in. */
  unsaved(): string[] {
    const { scene, is_lone_path, first_text } = this.start;
    const apartFromPath = (value: Json | undefined): Json | undefined =>
      isObject(value) ? { ...value, path: typeof value.path } : value;
    const onlyShows =
      is_lone_path &&
      this.onDisk.get(scene)?.version === "" &&
      isSame(apartFromPath(this.scene), apartFromPath(valueOf(first_text)));
    return [...this.texts.keys()].filter((name) => this.differsFromDisk(name) && !(name === scene && onlyShows));
  }
}
