// Opens the scene, and keeps an eye on the disk and the server.
import { Documents } from "./documents/documents";
import { recoverWork } from "./documents/recovery";
import { call } from "./engine/server";
import { Page } from "./page";
import { byId, element } from "./panels/dom";
import { Studio } from "./state/studio";

const POLL_MILLISECONDS = 700;

function watch(studio: Studio): void {
  const poll = (): void =>
    studio.act(async () => {
      try {
        await studio.checkDisk();
      } finally {
        setTimeout(poll, POLL_MILLISECONDS);
      }
    });
  poll();
  addEventListener("focus", () => studio.act(() => studio.listFiles()));
  addEventListener("beforeunload", (event) => {
    if (studio.documents.unsaved().length + studio.stranded.size > 0) event.preventDefault();
  });
}

async function start(): Promise<void> {
  const documents = new Documents((await call("start", {})).reply);
  await documents.load(documents.start.scene);
  const stranded = await recoverWork(documents);
  const studio = new Studio(documents, stranded);
  Object.assign(window, { splinecast: new Page(studio) });
  studio.act(() => studio.listFiles());
  studio.act(() => {
    if (studio.outline?.lines.length === 0) studio.tool = "pen";
    if (documents.unsaved().length > 0) studio.notice = { text: "Your unsaved edits are back." };
  });
  watch(studio);
}

start().catch((error: unknown) => {
  const reason = error instanceof Error && error.message ? error.message : "its server is not answering";
  byId("banners", HTMLElement).append(
    element("div", { className: "banner lost" }, `The studio could not start: ${reason}`),
  );
});
