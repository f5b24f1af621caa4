// Loads a submission, and calls its function or runs it as a program.
"use strict";

const fs = require("fs");
const vm = require("vm");

const FUNCTION = "JUDGE_FUNCTION";
const SOURCE = __dirname + "/submission.js";
const RESULT = 3;
const LONGEST_DESCRIPTION = 200;

const saved = fs.readFileSync(SOURCE, "utf8").replace(/^#!.*/, "");
// Statements that export what a module's `export` lists name, once all of it is defined.
const exporting = [];
const text = isModule(saved) ? asCommonJs(saved) : saved;

function syntaxErrorIn(code) {
  try {
    vm.compileFunction(code, [], { filename: "submission.js" });
  } catch (error) {
    return error;
  }
}

function isModule(code) {
  return /\b(import|export)\b/.test(code) && syntaxErrorIn(code) !== undefined;
}

// Module syntax becomes its CommonJS twin, line for line.
function asCommonJs(code) {
  const statement = (pattern) => new RegExp(`(?<=^|[;}])[ \\t]*${pattern.source}`, "gm");
  return code
    .replace(statement(/export\s*\{([^{}]*)\}/), exportList)
    .replace(statement(/export default (?=(?:(?:async )?function[\s*]+|class\s+)([\w$]+))/), exportDeclared)
    .replace(statement(/export default\b/), ";module.exports.default =")
    .replace(statement(/export[ \t]+(?=async|function|const|let|var|class)/), "")
    .replace(statement(/import\s*(?:\* as )?([\w$]+|\{[^{}]*\})\s*from\s*("[^"]*"|'[^']*')/), importNames);
}

function exportList(whole, list) {
  for (const item of list.replace(/\/\/.*|\/\*.*?\*\//g, "").split(",")) {
    const [own, exported = own] = item.trim().split(/\s+as\s+/);
    if (own) exporting.push(`module.exports.${exported} = ${own};`);
  }
  return whole.replace(/.+/g, "");
}

function exportDeclared(_, name) {
  exporting.push(`module.exports.default = ${name};`);
  return "";
}

function importNames(_, names, from) {
  return `const ${names.replace(/ as /g, ": ")} = require(${from})`;
}

function check() {
  const error = syntaxErrorIn(text);
  if (error) fail(error);

  for (const [, name] of text.matchAll(/^(?:const|let|var) [^=\n]*= *require\(["']([^"'\n]+)["']\)/gm)) {
    try {
      require.resolve(name);
    } catch {
      fail(`submission.js: the module '${name}' is not installed`);
    }
  }
}

function fail(error) {
  const lines = String((error && error.stack) || error).split("\n");
  const own = lines.filter((line) => !/^\s+at .*(judge_harness\.js|node:)/.test(line));
  process.stderr.write(own.join("\n") + "\n");
  process.exit(1);
}

// As JSON, so that the arrays can be made in the context that the submission runs in.
function argumentsOf(line) {
  const items = line.split(";").slice(0, -1);
  return `[${items.map((item) => (item.includes(",") ? gridOf(item) : item))}]`;
}

function gridOf(item) {
  const rows = item.split(",").slice(0, -1);
  return `[${rows.map((row) => `[${row.replace(/ /g, ",")}]`)}]`;
}

function described(value) {
  if (Number.isInteger(value) || typeof value === "bigint") return `=${value}`;

  const shown = require("util").inspect(value, { breakLength: Infinity });
  return `?${typeOf(value)} ${shown.slice(0, LONGEST_DESCRIPTION).replace(/\n/g, " ")}`;
}

function typeOf(value) {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : typeof value;
}

// Its value is a function that runs the submission, and returns what it calls by the function's name.
function script() {
  const name = FUNCTION || "undefined";
  const ending = `;${exporting.join("")} return typeof ${name} === "function" ? ${name} : undefined;`;
  // The inner function lets the submission declare the names that the outer one is given.
  const code = `(function (require, module, exports, __filename, __dirname) { return (() => {\n${text}\n${ending}})();})`;
  return new vm.Script(code, { filename: SOURCE, lineOffset: -1 });
}

function exportedFunction(exported) {
  for (const holder of [exported, exported && exported.default]) {
    if (holder && typeof holder[FUNCTION] === "function") return holder[FUNCTION].bind(holder);
    if (typeof holder === "function") return holder;
  }
}

// Returns the line for the result stream.
function call(load, parse, line) {
  const own = { exports: {} };
  const declared = load(require, own, own.exports, SOURCE, __dirname);
  const found = declared || exportedFunction(own.exports);
  if (typeof found !== "function") return `#no function ${FUNCTION} is defined at the top level`;
  return described(found(...parse(argumentsOf(line))));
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
