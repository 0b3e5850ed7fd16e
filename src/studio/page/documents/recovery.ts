// Keeps a tab's unsaved work in the browser, so that it outlives a reload.
import type { Documents } from "./documents";

/** An edited file, with the version on disk that the edits began from. */
type Kept = [name: string, text: string, version: string];

function storageKey({ start }: Documents): string {
  return `splinecast:${start.folder}/${start.scene}`;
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

/** A file that has changed since is given its old version, so the next look at the disk asks which to keep. */
export async function recoverWork(documents: Documents): Promise<void> {
  const kept = JSON.parse(sessionStorage.getItem(storageKey(documents)) ?? "[]") as Kept[];
  for (const [name, , version] of kept) {
    await documents.load(name);
    documents.onDisk.set(name, { text: documents.onDisk.get(name)?.text ?? "", version });
  }
  documents.commit(new Map([...documents.texts, ...kept.map(([name, text]) => [name, text] as const)]));
}
