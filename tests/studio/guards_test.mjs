// Nobody else gets in, and the studio keeps to its own files.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";
import { Folder, Server } from "./server_support.mjs";

const LINE = [
  [0, 0, 0],
  [0, 0, 20],
];
const RIBBON = { kind: "extrude", profile: "flat:1" };
const SCENE = { path: LINE, layers: [RIBBON] };
const TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 3 2\n";

function building(server, scene) {
  return server.call("model", { drafts: { "scene.json": JSON.stringify(scene) } });
}

test("it prints one address, listens on the loopback alone, and ends on SIGINT", async (t) => {
  const folder = new Folder(t);
  const server = await Server.start(t, folder);
  assert.match(server.address.href, /^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{32}$/);
  const port = Number(server.address.port).toString(16).toUpperCase().padStart(4, "0");
  const listening = [
    ...fs.readFileSync("/proc/net/tcp", "utf8").matchAll(new RegExp(`(\\w+):${port} \\w+:0000 0A`, "g")),
  ];
  assert.deepEqual(
    listening.map((match) => match[1]),
    ["0100007F"],
  );
  assert.equal((await server.call("start")).scene, "scene.json");
  assert.match(folder.run(`studio --no-open --port ${server.address.port}`, 1), /is taken/);
  assert.notEqual((await Server.start(t, folder)).address.search, server.address.search);
  assert.equal(await server.stop("SIGINT"), "SIGINT");
  assert.ok((await server.lines.next()).done);
  assert.deepEqual(folder.contents(), {});
});

test("it opens the browser unless told not to", async (t) => {
  const folder = new Folder(t, { "../bin/xdg-open": '#!/bin/sh\necho "$1" > ../opened\n' });
  fs.chmodSync(folder.path("../bin/xdg-open"), 0o755);
  execFileSync("mkfifo", [folder.path("../opened")]);
  const server = await Server.start(t, folder, "new.json", [], { ...process.env, PATH: folder.path("../bin") });
  assert.equal(await fs.promises.readFile(folder.path("../opened"), "utf8"), `${server.address.href}\n`);
});

test("a file that cannot be opened is an error with its cure", (t) => {
  const folder = new Folder(t, { "broken.json": '{"layers": [\n,]}', "mesh.glb": "glTF" });
  assert.match(folder.run("studio broken.json --no-open", 1), /broken\.json.*2.*not valid JSON/);
  assert.match(folder.run("studio mesh.glb --no-open", 1), /neither a scene nor a path/);
  assert.match(folder.run("studio typo.svg --no-open", 1), /no such file/);
  assert.match(folder.run("studio nowhere/new.json --no-open", 1), /folder cannot be entered/);
  assert.match(folder.run("studio --port 70000", 2), /--port/);
});

test("every request needs the token, the Host and the Origin", async (t) => {
  const server = await Server.start(t, new Folder(t));
  const { search, origin, port } = server.address;
  const status = async (target, options) => (await server.request(target, options)).status;
  for (const [target, method] of [
    ["/", "GET"],
    ["/main.js", "GET"],
    ["/main.css", "GET"],
    ["/api/start", "POST"],
  ]) {
    const ask = (query, headers) =>
      status(target + query, {
        method,
        headers: { Origin: origin, ...headers },
        body: method === "POST" ? "{}" : undefined,
      });
    assert.equal(await ask(search), 200);
    for (const query of ["", "?token=", search.slice(0, -1), `${search}0`, `?token=${"0".repeat(32)}`]) {
      assert.equal(await ask(query), 403, target + query);
    }
    for (const Host of ["elsewhere.example", `elsewhere.example:${port}`, "127.0.0.1"]) {
      assert.equal(await ask(search, { Host }), 403, Host);
    }
    for (const Origin of ["null", "http://elsewhere.example", "http://127.0.0.1:1"]) {
      assert.equal(await ask(search, { Origin }), 403, Origin);
    }
  }
  assert.equal(await status(`/api/start${search}`, { method: "POST", body: "{}" }), 403);
  assert.equal(await status(`/../scene.json${search}`), 404);
  assert.match((await server.request(`/${search}`)).headers["content-security-policy"], /default-src 'none'/);
});

test("a body must be plain, and within the limit", async (t) => {
  const server = await Server.start(t, new Folder(t));
  const post = async (headers) => {
    const options = { method: "POST", headers: { Origin: server.address.origin, ...headers } };
    return (await server.request(`/api/start${server.address.search}`, options)).status;
  };
  assert.equal(await post({ "Content-Length": 64 * 2 ** 20 + 1 }), 413);
  assert.equal(await post({ "Transfer-Encoding": "chunked" }), 411);
  assert.equal(await post({ "Content-Encoding": "gzip" }), 411);
});

test("a malformed call is refused, and the server goes on", async (t) => {
  const server = await Server.start(t, new Folder(t, { "scene.json": SCENE }), "scene.json");
  const operations = [
    { name: "explode" },
    { name: "move", points: [2], by: [1, 0, 0] },
    { name: "move", points: [-1], by: [1, 0, 0] },
    { name: "move", points: [0], by: [1e300, 0, 0] },
    { name: "handle", point: 0.5, side: "in", to: [0, 0, 0] },
    { name: "insert", distance: 99 },
    { name: "piece", piece: { type: "loop" } },
  ];
  for (const request of [
    { layer: 7 },
    { drafts: 3 },
    { scene: null },
    ...operations.map((operation) => ({ operation })),
  ]) {
    assert.ok((await server.call("path", request)).fault, JSON.stringify(request));
  }
  assert.ok((await server.call("nothing")).fault);
  assert.equal((await server.call("path")).outline.length, 20);
});

/** Names that all lead to the file of that name in `outside`, beside the scene's folder. */
function waysOut(folder, name) {
  fs.symlinkSync(folder.path(`../outside/${name}`), folder.path(`link-${name}`));
  if (!fs.existsSync(folder.path("door"))) fs.symlinkSync(folder.path("../outside"), folder.path("door"));
  const ways = [
    "../outside/",
    "door/",
    "missing/../door/",
    "missing/../../outside/",
    "samples/../../outside/",
    "link-",
  ];
  return [folder.path(`../outside/${name}`), ...ways.map((way) => way + name)];
}

test("nothing outside the folder is read, by any name", async (t) => {
  const outside = { "../outside/path.json": LINE, "../outside/tile.obj": TRIANGLE, "../level-2/path.json": LINE };
  const folder = new Folder(t, { "scene.json": SCENE, ...outside });
  const server = await Server.start(t, folder, "scene.json");
  for (const name of [...waysOut(folder, "path.json"), "../level-2/path.json", "link-path.json\0/../x.json"]) {
    assert.equal((await server.call("read", { name })).status, 403, name);
    assert.match((await building(server, { ...SCENE, path: name })).fault.message, /outside the scene|^scene.json/);
  }
  for (const mesh of waysOut(folder, "tile.obj")) {
    const { fault } = await building(server, { path: LINE, layers: [{ kind: "sweep", mesh }] });
    assert.match(fault.message, /outside the scene's folder/, mesh);
  }
  assert.ok(!(await server.call("files")).names.some((name) => /link|door/.test(name)));
});

test("a mesh cannot bring in a material from outside, nor a scene wait on a pipe", async (t) => {
  const folder = new Folder(t, {
    "scene.json": SCENE,
    "../outside/secret.mtl": "newmtl paint\nKd 1 0 0\n",
    "tile.obj": `mtllib ../outside/secret.mtl\nusemtl paint\n${TRIANGLE}`,
  });
  execFileSync("mkfifo", [folder.path("pipe.json")]);
  const server = await Server.start(t, folder, "scene.json");
  const model = await building(server, { path: LINE, layers: [{ kind: "sweep", mesh: "tile.obj" }] });
  assert.equal(model.warnings[0].kind, "missing");
  assert.notDeepEqual(model.layers[0].parts[0].surface.material.colour, [1, 0, 0]);
  for (const path of ["pipe.json", "-"]) {
    assert.match((await building(server, { ...SCENE, path, path_format: "json" })).fault.message, /no such file/);
  }
});

test("nothing outside the folder is written, by any name", async (t) => {
  const folder = new Folder(t, { "scene.json": SCENE, "../outside/old.json": LINE });
  const server = await Server.start(t, folder, "scene.json");
  for (const name of [...waysOut(folder, "new.json"), "../made/../outside/new.json"]) {
    const request = { drafts: { [name]: "[]" }, files: [{ name, version: "" }] };
    assert.equal((await server.call("save", request)).status, 403, name);
  }
  fs.symlinkSync(folder.path("../outside/side.bin"), folder.path("model.bin"));
  for (const file of [...waysOut(folder, "model.glb"), "model.gltf"]) {
    assert.equal((await server.call("export", { file, replace: true })).status, 403, file);
  }
  assert.deepEqual(fs.readdirSync(folder.path("../outside")), ["old.json"]);
  assert.deepEqual(fs.readdirSync(folder.path("..")).sort(), ["level", "outside"]);
  assert.ok(!fs.existsSync(folder.path("model.gltf")));
});

test("the files that the scene named when it was opened may be used, and their neighbours may not", async (t) => {
  const scene = { path: "../kit/path.json", layers: [{ kind: "sweep", mesh: "../kit/tile.obj" }, { kind: "sweep" }] };
  const folder = new Folder(t, {
    "scene.json": scene,
    "../kit/path.json": LINE,
    "../kit/other.json": LINE,
    "../kit/tile.obj": `mtllib tile.mtl\nusemtl paint\n${TRIANGLE}`,
    "../kit/tile.mtl": "newmtl paint\nKd 1 0 0\n",
  });
  const server = await Server.start(t, folder, "scene.json");
  const model = await building(server, { ...scene, layers: scene.layers.slice(0, 1) });
  assert.deepEqual(model.layers[0].parts[0].surface.material.colour, [1, 0, 0]);
  assert.equal((await server.call("read", { name: "../kit/other.json" })).status, 403);
  const { name, version } = await server.call("read", { name: "../kit/path.json" });
  await server.call("save", { drafts: { [name]: "[[0, 0], [0, 9]]" }, files: [{ name, version }] });
  assert.equal(folder.read("../kit/path.json"), "[[0, 0], [0, 9]]");
});

test("foreign files and inputs are never replaced", async (t) => {
  const folder = new Folder(t, {
    "scene.json": { path: LINE, layers: [{ kind: "place", mesh: "tile.obj", count: 2 }] },
    "other-scene.json": SCENE,
    "tile.obj": TRIANGLE,
    "plan.svg": '<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0L9 9"/></svg>',
    "survey.csv": "x,y,z\n0,0,0\n0,0,9\n",
    "map.json": {
      type: "LineString",
      coordinates: [
        [5, 50],
        [5, 50.001],
      ],
    },
    "package.json": { name: "game" },
  });
  const before = folder.contents();
  const server = await Server.start(t, folder, "scene.json");
  for (const name of ["plan.svg", "survey.csv", "map.json", "package.json"]) {
    const { version = "" } = await server.call("read", { name });
    assert.equal(
      (await server.call("save", { drafts: { [name]: "[]" }, files: [{ name, version }] })).status,
      403,
      name,
    );
  }
  for (const file of ["tile.obj", "survey.csv", "map.json", "scene.json", "other-scene.json"]) {
    assert.equal((await server.call("export", { file, replace: true })).status, 403, file);
  }
  assert.deepEqual(folder.contents(), before);
});

test("an export replaces nothing that the scene used, even once it is done with it", async (t) => {
  const opened = { path: "raw.csv", columns: "_,_,x,y", layers: [{ ...RIBBON, texture: "../paint.png" }] };
  const rows = "a,b,0,0\nc,d,0,9\n";
  const folder = new Folder(t, { "scene.json": opened, "raw.csv": rows, "spare.csv": rows, "../paint.png": "paint" });
  const server = await Server.start(t, folder, "scene.json");
  const drafts = { "scene.json": JSON.stringify({ path: LINE, layers: [RIBBON, { kind: "place", count: 2 }] }) };
  for (const file of ["raw.csv", "spare.csv", "../paint.png"]) {
    assert.equal((await server.call("export", { drafts, file, replace: true })).status, 403, file);
  }
  assert.deepEqual([folder.read("raw.csv"), folder.read("../paint.png")], [rows, "paint"]);
});
