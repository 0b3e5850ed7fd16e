// Keeps a tab's unsaved work in the browser, so that it outlives a reload.
import { Refusal } from "../engine/server";
import type { Documents } from "./documents";

/** An edited file, with the version on disk that the edits began from. */
type Kept = [name: string, text: string, version: string];

interface Work {
  scene: string;
  edited: Kept[];
  stranded: [name: string, text: string][];
}

function storageKey({ start }: Documents): string {
  return `splinecast:${start.file}`;
}

/** False if the browser has no room for it. */
export function keepWork(documents: Documents, stranded: Map<string, string>): boolean {
  const edited = [...documents.texts]
    .filter(([name]) => documents.differsFromDisk(name))
    .map(([name, text]): Kept => [name, text, documents.onDisk.get(name)?.version ?? ""]);
  const work: Work = { scene: documents.start.scene, edited, stranded: [...stranded] };
  try {
    sessionStorage.removeItem(storageKey(documents));
    sessionStorage.setItem(storageKey(documents), JSON.stringify(work));
    return true;
  } catch {
    return false;
  }
}

/**
 * A file that has changed since is given its old version, so the next look at the disk asks which to keep. Gives the
 * texts of any files that this server may not open, or that were edited for another scene.
 */
export async function recoverWork(documents: Documents): Promise<Map<string, string>> {
  const work = JSON.parse(sessionStorage.getItem(storageKey(documents)) ?? "null") as Work | null;
  const [recovered, stranded] = [new Map<string, string>(), new Map(work?.stranded)];
  for (const [name, text, version] of work?.edited ?? []) {
    if (work?.scene !== documents.start.scene) {
      stranded.set(name, text);
      continue;
    }
    try {
      await documents.load(name);
      documents.onDisk.set(name, { text: documents.onDisk.get(name)?.text ?? "", version });
      recovered.set(name, text);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      stranded.set(name, text);
    }
  }
  documents.commit(new Map([...documents.texts, ...recovered]));
  return stranded;
}
