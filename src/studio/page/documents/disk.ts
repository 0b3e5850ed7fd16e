// Saves the documents, and follows what other programs and other tabs do to their files.
import { call, Refusal } from "../engine/server";
import type { DiskCopy, Documents } from "./documents";

export class Disk {
  /** The files that have changed on disk while they had edits here, as they now are. The user must choose. */
  readonly conflicts = new Map<string, DiskCopy>();
  private inputStamps = "";

  constructor(
    private readonly documents: Documents,
    private readonly tell: (message: string) => void,
  ) {}

  /**
   * Compares the disk with what was last seen of it, so no change is missed however long the page was away. Gives
   * whether any of `inputs`, such as meshes, may have changed.
   */
  async check(inputs: string[]): Promise<boolean> {
    const { texts, onDisk } = this.documents;
    const names = [...texts.keys()];
    const { reply } = await call("versions", { documents: names, inputs });
    for (const name of names) {
      const version = reply.versions[name] ?? "";
      if (version === (onDisk.get(name)?.version ?? "")) this.conflicts.delete(name);
      else if (version !== this.conflicts.get(name)?.version) this.follow(name, (await call("read", { name })).reply);
    }
    const haveChanged = reply.inputs !== this.inputStamps;
    this.inputStamps = reply.inputs;
    return haveChanged;
  }

  private follow(name: string, copy: DiskCopy): void {
    this.conflicts.set(name, copy);
    if (copy.version === "") {
      this.keepMine(name);
      this.tell(`${name} is gone from the disk. Save to write it again.`);
    } else if (copy.text === this.documents.texts.get(name)) {
      this.keepMine(name);
    } else if (!this.documents.differsFromDisk(name)) {
      this.takeTheirs(name);
      this.tell(`${name} changed on disk, and was loaded again.`);
    }
  }

  keepMine(name: string): void {
    const copy = this.conflicts.get(name);
    if (copy) this.documents.onDisk.set(name, copy);
    this.conflicts.delete(name);
  }

  /** Loading is a step of the history, so undo brings back what it replaced. */
  takeTheirs(name: string): void {
    const copy = this.conflicts.get(name);
    if (copy) this.documents.commit(new Map(this.documents.texts).set(name, copy.text));
    this.keepMine(name);
  }

  async save(): Promise<void> {
    const { texts, onDisk, start } = this.documents;
    const isBegun = !start.is_lone_path && onDisk.get(start.scene)?.version === "";
    const names = [...new Set([...this.documents.unsaved(), ...(isBegun ? [start.scene] : [])])];
    if (names.length === 0) {
      this.tell("There is nothing new to save.");
      return;
    }
    const files = names.map((name) => ({ name, version: onDisk.get(name)?.version ?? "" }));
    try {
      const { versions } = (await call("save", { ...this.documents.drafts(), files })).reply;
      names.forEach((name, i) => onDisk.set(name, { text: texts.get(name) ?? "", version: versions[i] ?? "" }));
      this.tell(`Saved ${names.join(" and ")}.`);
    } catch (error) {
      if (error instanceof Refusal && error.isConflict) await this.check([]);
      throw error;
    }
  }
}
