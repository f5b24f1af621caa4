// Loads a submission, and calls its function or runs it as a program.
"use strict";

const fs = require("fs");
const vm = require("vm");

const FUNCTION = "JUDGE_FUNCTION";
const SOURCE = __dirname + "/submission.js";
const RESULT = 3;

// Module syntax becomes its CommonJS twin, line for line.
const text = fs
  .readFileSync(SOURCE, "utf8")
  .replace(/^#!.*/, "")
  .replace(/^export (default )?(?=(async )?function|const|let|var|class)/gm, "")
  .replace(/^export (default \w+|\{[^}\n]*\});?/gm, "")
  .replace(/^import (?:\* as )?(\w+|\{[^}]*\}) from ("[^"]*"|'[^']*')/gm, (_, names, from) => {
    return `const ${names.replace(/ as /g, ": ")} = require(${from})`;
  });

function check() {
  try {
    new vm.Script(text, { filename: "submission.js" });
  } catch (error) {
    // A program may `return` at its top level, as any CommonJS module may.
    if (!/Illegal return/.test(error.message)) fail(error);
  }
  for (const [, name] of text.matchAll(/^(?:const|let|var) [^=\n]*= *require\(["']([^"'\n]+)["']\)/gm)) {
    try {
      require.resolve(name);
    } catch {
      fail(`submission.js: the module '${name}' is not installed`);
    }
  }
}

function fail(error) {
  const isOurs = (line) => /^\s+at .*(judge_harness\.js|node:)/.test(line);
  const lines = String((error && error.stack) || error).split("\n");
  process.stderr.write(lines.filter((line) => !isOurs(line)).join("\n") + "\n");
  process.exit(1);
}

// As source text, so that the arrays belong to the context that the submission runs in.
function argumentsOf(line) {
  const grid = (rows) => `[${rows.split(",").slice(0, -1).map((row) => `[${row.replace(/ /g, ",")}]`)}]`;
  return `[${line.split(";").slice(0, -1).map((item) => (item.includes(",") ? grid(item) : item))}]`;
}

function described(value) {
  if (Number.isInteger(value)) return `=${value}`;
  const type = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
  return `?${type} ${require("util").inspect(value, { breakLength: Infinity }).slice(0, 200).replace(/\n/g, " ")}`;
}

const script = () =>
  new vm.Script(
    `(function (require, module, exports, __filename, __dirname) { return (() => {\n${text}\n` +
      `;return typeof ${FUNCTION || "undefined"} === "function" ? ${FUNCTION || "undefined"} : module.exports.${FUNCTION || "_"};})();})`,
    { filename: SOURCE, lineOffset: -1 },
  );

function call(load, parse, line) {
  const own = { exports: {} };
  const solution = load(require, own, own.exports, SOURCE, __dirname);
  if (typeof solution !== "function") return `#no function ${FUNCTION} is defined at the top level`;
  return described(solution(...parse(argumentsOf(line))));
}

function serve() {
  const compiled = script();
  const parser = new vm.Script("JSON.parse");
  const silent = new Proxy({}, { get: () => () => {} });
  for (const line of fs.readFileSync(0, "utf8").split("\n").slice(0, -1)) {
    let result = "!";
    try {
      const context = vm.createContext({ console: silent, process, structuredClone: globalThis.structuredClone });
      result = call(compiled.runInContext(context), parser.runInContext(context), line);
    } catch {
      // The judge runs this case again in a fresh process, and reports what happens there.
    }
    fs.writeSync(RESULT, result + "\n");
  }
}

process.on("uncaughtException", fail);
if (process.argv[2] === "--check") {
  check();
} else if (process.env.JUDGE_STYLE !== "function") {
  script().runInThisContext()(require, module, exports, SOURCE, __dirname);
} else if (process.env.JUDGE_WARM) {
  serve();
} else {
  fs.writeSync(RESULT, call(script().runInThisContext(), JSON.parse, fs.readFileSync(0, "utf8")) + "\n");
}
