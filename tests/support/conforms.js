// Fails unless each JSON file fits the schema. Usage: conforms.js SCHEMA FILE...
const fs = require("fs");
const path = require("path");
const Ajv = require(path.join(__dirname, "../../.cache/node_modules/ajv"));

const read = (name) => JSON.parse(fs.readFileSync(name, "utf8").replace(/^\/\/.*$/gm, ""));
const [schema, ...files] = process.argv.slice(2);
const fits = new Ajv({ strict: false, inlineRefs: false, code: { optimize: false } }).compile(read(schema));

for (const file of files.filter((name) => !fits(read(name)))) {
  console.error(`${file} does not fit`);
  process.exitCode = 1;
}
