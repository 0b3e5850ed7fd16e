// A scratch folder, and the studio's server started on it. SPLINECAST names the program under test.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";

export const PROJECT = path.resolve(new URL("../..", import.meta.url).pathname);
export const PROGRAM = path.resolve(process.env.SPLINECAST ?? path.join(PROJECT, "build/splinecast"));

export function assertNear(actual, expected, tolerance) {
  const [got, wanted] = [[actual].flat(2), [expected].flat(2)];
  const isNear = got.length === wanted.length && got.every((value, i) => Math.abs(value - wanted[i]) <= tolerance);
  assert.ok(isNear, `${JSON.stringify(actual)} is not within ${tolerance} of ${JSON.stringify(expected)}`);
}

export function changedLines(before, after) {
  const [old, now] = [before.split("\n"), after.split("\n")];
  assert.equal(now.length, old.length);
  return now.filter((line, i) => line !== old[i]);
}

/** The folder `level`, inside another that stands for the rest of the disk. */
export class Folder {
  constructor(test, files = {}) {
    const top = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "splinecast-studio-")));
    test.after(() => fs.rmSync(top, { recursive: true, force: true }));
    this.root = path.join(top, "level");
    fs.mkdirSync(this.root);
    for (const [name, contents] of Object.entries(files)) this.write(name, contents);
  }

  static withSamples(test, files = {}) {
    const folder = new Folder(test, files);
    fs.cpSync(path.join(PROJECT, "samples"), folder.root, { recursive: true, force: false });
    return folder;
  }

  path(name) {
    return path.join(this.root, name);
  }

  /** Writes as an editor does, so that a reader never sees half a file. */
  write(name, contents) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path("../partial"), typeof contents === "string" ? contents : JSON.stringify(contents));
    fs.renameSync(this.path("../partial"), this.path(name));
  }

  read(name) {
    return fs.readFileSync(this.path(name), "utf8");
  }

  json(name) {
    return JSON.parse(this.read(name));
  }

  /** Every file's bytes, by name. */
  contents() {
    const names = fs
      .readdirSync(this.root, { recursive: true })
      .filter((name) => fs.lstatSync(this.path(name)).isFile());
    return Object.fromEntries(names.sort().map((name) => [name, fs.readFileSync(this.path(name), "latin1")]));
  }

  /** Runs the command line here, and gives what it prints. */
  run(words, status = 0) {
    const ran = spawnSync(PROGRAM, words.split(" "), { cwd: this.root, encoding: "utf8", timeout: 120_000 });
    assert.equal(ran.status, status, ran.stderr);
    return status === 0 ? ran.stdout : ran.stderr;
  }

  info(words) {
    return JSON.parse(this.run(`info ${words} --json`));
  }

  report(scene) {
    return JSON.parse(this.run(`build ${scene} -o ../model.glb --report -`));
  }
}

export class Server {
  static async start(test, folder, file, words = ["--no-open"], env = process.env) {
    const options = { cwd: folder.root, env, stdio: ["ignore", "pipe", "inherit"] };
    const child = spawn(PROGRAM, ["studio", ...(file ? [file] : []), ...words], options);
    const server = Object.assign(new Server(), { child, file, ended: once(child, "exit"), serial: 0 });
    test.after(() => server.stop("SIGKILL"));
    const lines = readline.createInterface(child.stdout)[Symbol.asyncIterator]();
    server.address = new URL((await lines.next()).value);
    server.lines = lines;
    return server;
  }

  /** Gives the signal that ended it. */
  async stop(signal = "SIGINT") {
    this.child.kill(signal);
    return (await this.ended)[1];
  }

  request(target, { method = "GET", headers = {}, body } = {}) {
    const { hostname, port } = this.address;
    return new Promise((resolve, reject) => {
      // Each request has its own connection, since the server drops one that idles while a test runs the command line.
      const sent = http.request({ hostname, port, path: target, method, headers, agent: false }, (response) => {
        const answer = (parts) =>
          resolve({ status: response.statusCode, headers: response.headers, bytes: Buffer.concat(parts) });
        response.toArray().then(answer, reject);
      });
      sent.on("error", reject).end(body);
    });
  }

  /** Makes one of the page's calls. The reply gains `blobs`, by id, and its `size` on the wire. */
  async call(name, request = {}) {
    const body = JSON.stringify({ scene: this.file, drafts: {}, tab: "test", serial: ++this.serial, ...request });
    const headers = { Origin: this.address.origin, "Content-Type": "application/json" };
    const { status, bytes } = await this.request(`/api/${name}${this.address.search}`, {
      method: "POST",
      headers,
      body,
    });
    assert.equal(status, 200);
    let offset = 4 + bytes.readUInt32LE(0);
    const reply = JSON.parse(bytes.subarray(4, offset));
    const blobs = new Map(reply.blobs.map(([id, size]) => [id, bytes.subarray(offset, (offset += size))]));
    return { ...reply, blobs, size: bytes.length };
  }
}

export function numbersOf(blob, Type) {
  return [...new Type(new Uint8Array(blob).buffer)];
}
