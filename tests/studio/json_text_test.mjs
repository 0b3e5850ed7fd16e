// The page's patching of JSON text, which is bundled here by the build's own esbuild.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import path from "node:path";
import test from "node:test";
import { changedLines, PROGRAM, PROJECT } from "./server_support.mjs";

const packages = path.join(path.dirname(PROGRAM), "page/node_modules/");
const { outputFiles } = createRequire(packages)("esbuild").buildSync({
  entryPoints: [path.join(PROJECT, "src/studio/page/documents/json_text.ts")],
  bundle: true,
  format: "esm",
  mainFields: ["module"],
  nodePaths: [packages],
  write: false,
});
const { valueOf, withValue } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);

function changed(text, change) {
  const value = valueOf(text);
  change(value);
  return withValue(text, [], value);
}

const PATH = `{
\t// A lane
\t"points": [
\t\t[0.0,0,0], // the gate
\t\t{"position":[1e1,0,0],"extras":{"id":12345678901234567890}},
\t\t/* the barn */ [20, 0, 5]
\t]
}`;

test("a changed number is the only change", () => {
  assert.equal(
    changed(PATH, (value) => (value.points[1].position[2] = 3)),
    PATH.replace("[1e1,0,0]", "[1e1,0,3]"),
  );
  assert.deepEqual(
    changedLines(
      PATH,
      changed(PATH, (value) => (value.points[0] = [0, 4, 0])),
    ),
    ["\t\t[0.0,4,0], // the gate"],
  );
});

test("new items and keys take their neighbours' layout", () => {
  assert.equal(
    changed("[\n  [0, 0]\n]", (value) => value.push([1, 2])),
    "[\n  [0, 0],\n  [1, 2]\n]",
  );
  assert.equal(
    changed('{"a": 1}', (value) => (value.b = [2, 3])),
    '{"a": 1, "b": [2, 3]}',
  );
  assert.equal(
    changed('{\n  "points": []\n}', (value) => value.points.push([1, 2])),
    '{\n  "points": [\n    [1, 2]\n  ]\n}',
  );
  assert.equal(
    withValue("[\n  [0, 0] // here\n]", [], { closed: true, points: [[0, 0]] }),
    '{\n  "closed": true,\n  "points": [\n    [0, 0] // here\n  ]\n}',
  );
});

test("comments and extras stay with their points", () => {
  const lines = (text) =>
    text
      .split("\n")
      .slice(3, -2)
      .map((line) => line.trim());
  const [gate, middle, barn] = lines(PATH);
  assert.deepEqual(lines(changed(PATH, (value) => value.points.reverse())), [
    `${barn},`,
    middle,
    gate.replace(", //", " //"),
  ]);
  assert.deepEqual(lines(changed(PATH, (value) => value.points.shift())), [middle, barn, "// the gate"]);
  const inserted = changed(PATH, (value) => {
    value.points[1].corner = true;
    value.points.splice(1, 0, { position: [5, 0, 0] });
  });
  assert.deepEqual(lines(inserted), [
    gate,
    '{"position": [5, 0, 0]},',
    middle.replace("}}", '}, "corner": true}'),
    barn,
  ]);
});

test("random edits give the right value, and lose no comment", () => {
  let seed = 11;
  const below = (count) => (seed = (seed * 16807) % 2147483647) % count;
  const anyValue = (depth) =>
    [
      () => below(3),
      () => ['a,"b"', "// no", null, true][below(4)],
      () => Array.from({ length: below(4) }, () => anyValue(depth + 1)),
      () =>
        Object.fromEntries(
          Array.from({ length: below(4) }, () => [["a", "b", "points", "7"][below(4)], anyValue(depth + 1)]),
        ),
    ][below(depth > 2 ? 2 : 4)]();
  const mutated = (value) => {
    if (typeof value !== "object" || value === null || below(8) === 0) return below(3) === 0 ? anyValue(1) : value;
    const entries = Object.entries(value).flatMap(([key, item]) => (below(5) === 0 ? [] : [[key, mutated(item)]]));
    if (below(3) === 0) entries.splice(below(entries.length + 1), 0, ["new", anyValue(1)]);
    if (below(4) === 0) entries.reverse();
    return Array.isArray(value) ? entries.map((entry) => entry[1]) : Object.fromEntries(entries);
  };
  for (let trial = 0; trial < 3000; ++trial) {
    let count = 0;
    const gap = () => ["", " ", "\n  ", ` // note ${++count}, [\n`, `/* note ${++count}, */`][below(5)];
    const written = (value) => {
      if (typeof value !== "object" || value === null) return JSON.stringify(value);
      const key = (name) => (Array.isArray(value) ? "" : `"${name}":${gap()}`);
      const items = Object.entries(value).map(([name, item]) => gap() + key(name) + written(item) + gap());
      return Array.isArray(value) ? `[${items.join()}${gap()}]` : `{${items.join()}${gap()}}`;
    };
    const before = [anyValue(0), anyValue(0)];
    const [text, after] = [written(before), mutated(before)];
    const result = withValue(text, [], after);
    const notes = (source) => (source.match(/note \d+/g) ?? []).sort();
    assert.deepEqual(valueOf(result), after, `${text}\nbecame\n${result}`);
    assert.deepEqual(notes(result), notes(text), `${text}\nbecame\n${result}`);
  }
});
