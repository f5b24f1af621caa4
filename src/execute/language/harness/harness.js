// Loads a submission, and calls its function or runs it as a program.
"use strict";

const fs = require("fs");
const vm = require("vm");

const FUNCTION = "JUDGE_FUNCTION";
const SOURCE = __dirname + "/submission.js";
const RESULT = 3;
const LONGEST_DESCRIPTION = 200;
// An array that is deeper than this probably holds itself.
const DEEPEST = 100;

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

// Takes values from the front of what the judge sent.
class Reader {
  constructor(bytes) {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.place = 0;
  }

  // Returns where the bytes start.
  pass(size) {
    this.place += size;
    return this.place - size;
  }

  count() {
    return this.view.getUint32(this.pass(4), true);
  }

  single(letter) {
    switch (letter) {
      case "i":
        return this.view.getInt32(this.pass(4), true);
      case "l":
        // The sum is rounded once, to the nearest Number.
        return this.count() + this.view.getInt32(this.pass(4), true) * 2 ** 32;
      case "d":
        return this.view.getFloat64(this.pass(8), true);
      case "b":
        return this.bytes[this.pass(1)] !== 0;
      default:
        return this.bytes.toString("utf8", this.pass(this.count()), this.place);
    }
  }

  // `OwnArray` is the `Array` of the context that the submission runs in.
  value(letter, depth, OwnArray) {
    if (depth === 0) return this.single(letter);

    const items = new OwnArray(this.count());
    for (let index = 0; index < items.length; index++) {
      items[index] = depth === 1 ? this.single(letter) : this.value(letter, depth - 1, OwnArray);
    }
    return items;
  }

  arguments(OwnArray) {
    const types = Array.from({ length: this.count() }, () => [String.fromCharCode(this.count()), this.count()]);
    return types.map(([letter, depth]) => this.value(letter, depth, OwnArray));
  }

  cases() {
    const cases = [];
    while (this.place < this.bytes.length) {
      cases.push(new Reader(this.bytes.subarray(this.pass(this.count()), this.place)));
    }
    return cases;
  }
}

function readCases() {
  return new Reader(fs.readFileSync(0)).cases();
}

// Those of the only case. It reports the time that this takes.
function readArguments() {
  const start = process.cpuUsage();
  const values = readCases()[0].arguments(Array);
  const { user, system } = process.cpuUsage(start);
  report(`@${user + system}`);
  return values;
}

function report(line) {
  const bytes = Buffer.from(line + "\n");
  for (let written = 0; written < bytes.length; ) written += fs.writeSync(RESULT, bytes, written);
}

// Holds the part of a result that JSON cannot express.
class NotJson {
  constructor(part) {
    this.part = part;
  }
}

function jsonOf(value, depth) {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "boolean" || typeof value === "bigint") return String(value);
  if (Number.isFinite(value)) {
    // Past 2^53 a Number prints its shortest digits and then zeros, which is another number.
    const needsAllDigits = Math.abs(value) > Number.MAX_SAFE_INTEGER && Math.abs(value) < 2 ** 64;
    return String(needsAllDigits ? BigInt(value) : value);
  }
  if (depth > DEEPEST || !isSequence(value)) throw new NotJson(value);

  const items = Array.isArray(value) ? value : Array.from(value);
  if (holdsOnlySafeIntegers(items)) return JSON.stringify(items);
  return `[${Array.from(items, (item) => jsonOf(item, depth + 1)).join(",")}]`;
}

// Not `every`, which passes over holes.
function holdsOnlySafeIntegers(items) {
  for (let index = 0; index < items.length; index++) {
    if (!Number.isSafeInteger(items[index])) return false;
  }
  return true;
}

function isSequence(value) {
  if (Array.isArray(value)) return true;
  if (value === null || typeof value !== "object" || !value[Symbol.iterator]) return false;
  return !/^\[object (Set|Map|String)\]$/.test(Object.prototype.toString.call(value));
}

function described(value) {
  try {
    return `=${typeOf(value)}\t${jsonOf(value, 0)}`;
  } catch (error) {
    if (!(error instanceof NotJson)) throw error;

    const part = require("util").inspect(error.part, { breakLength: Infinity });
    const shown = Object.is(error.part, value) ? part : `an array that holds ${part}`;
    return `?${typeOf(value)}\t${shown.slice(0, LONGEST_DESCRIPTION).replace(/\n/g, " ")}`;
  }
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
function call(load, values) {
  const own = { exports: {} };
  const declared = load(require, own, own.exports, SOURCE, __dirname);
  const found = declared || exportedFunction(own.exports);
  if (typeof found !== "function") return `#no function ${FUNCTION} is defined at the top level`;
  return described(found(...values));
}

function serve() {
  const compiled = script();
  const ownArray = new vm.Script("Array");
  const silent = new Proxy({}, { get: () => () => {} });
  const inOwnContext = (reader) => {
    const context = vm.createContext({ console: silent, process, structuredClone: globalThis.structuredClone });
    return call(compiled.runInContext(context), reader.arguments(ownArray.runInContext(context)));
  };
  // Many times as fast. Each call still gets new top-level variables.
  const here = (reader) => call(compiled.runInThisContext(), reader.arguments(Array));

  for (const reader of readCases()) {
    let result = "!";
    try {
      result = process.env.JUDGE_TRUSTED ? here(reader) : inOwnContext(reader);
    } catch {
      // The judge runs this case again in a fresh process, and reports what happens there.
    }
    report(result);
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
  report(call(script().runInThisContext(), readArguments()));
}
