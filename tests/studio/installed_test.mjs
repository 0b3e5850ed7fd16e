// What the package must hold for the studio to work anywhere. tests/package/check also runs this on the unpacked .deb.
import assert from "node:assert/strict";
import test from "node:test";
import { Folder, Server } from "./server_support.mjs";

test("a new scene is served with its page, and builds from the samples once it is saved", async (t) => {
  const folder = new Folder(t);
  const server = await Server.start(t, folder, "new.json");
  const html = (await server.request(`/${server.address.search}`)).bytes.toString();
  const parts = [...html.matchAll(/(?:href|src)="(\/[^"]*)"/g)].map((match) => match[1]);
  assert.equal(parts.length, 2);
  for (const part of parts) assert.ok((await server.request(part)).bytes.length > 1000, part);

  const text = (await server.call("start")).first_text.replace("[]", "[[0, 0], [0, 80]]");
  const drafts = { "new.json": text };
  const { triangles } = await server.call("model", { drafts });
  await server.call("save", { drafts, files: [{ name: "new.json", version: "" }] });
  assert.deepEqual(Object.keys(folder.contents()), [
    "new.json",
    "samples/materials.mtl",
    "samples/road.obj",
    "samples/road.png",
  ]);
  assert.equal(folder.report("new.json --strict").triangles, triangles);
  assert.equal(triangles, 10 * 8);
});
