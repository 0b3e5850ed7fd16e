// Keeps a tab's unsaved work in the browser, so that it outlives a reload.
import { Refusal } from "../engine/server";
import type { Documents } from "./documents";

/** An edited file, with the version on disk that the edits began from. */
type Kept = [name: string, text: string, version: string];

function storageKey({ start }: Documents): string {
  return `splinecast:${start.file}`;
}

/** False if the browser has no room for it. */
export function keepWork(documents: Documents): boolean {
  const kept = [...documents.texts]
    .filter(([name]) => documents.differsFromDisk(name))
    .map(([name, text]): Kept => [name, text, documents.onDisk.get(name)?.version ?? ""]);
  try {
    sessionStorage.removeItem(storageKey(documents));
    sessionStorage.setItem(storageKey(documents), JSON.stringify(kept));
    return true;
  } catch {
    return false;
  }
}

/**
 * A file that has changed since is given its old version, so the next look at the disk asks which to keep. Gives the
 * texts of any files that this server may not open.
 */
export async function recoverWork(documents: Documents): Promise<Map<string, string>> {
  const kept = JSON.parse(sessionStorage.getItem(storageKey(documents)) ?? "[]") as Kept[];
  const [recovered, stranded] = [new Map<string, string>(), new Map<string, string>()];
  for (const [name, text, version] of kept) {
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
