// Prints what the Khronos validator finds wrong with a glTF or GLB file, and fails if that is anything.
const fs = require("fs");
const path = require("path");
const validator = require(path.join(__dirname, "../../.cache/node_modules/gltf-validator"));

const file = process.argv[2];
const read = (name) => new Uint8Array(fs.readFileSync(name));
const externalResourceFunction = async (uri) => read(path.join(path.dirname(file), decodeURIComponent(uri)));

validator.validateBytes(read(file), { externalResourceFunction, maxIssues: 1000 }).then(({ issues }) => {
  for (const { code, pointer, message } of issues.messages.filter(({ severity }) => severity === 0)) {
    console.error(`${code} at ${pointer}: ${message}`);
  }
  process.exitCode = issues.numErrors > 0 ? 1 : 0;
});
