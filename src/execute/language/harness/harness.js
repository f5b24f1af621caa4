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

// The check leaves this file beside a source that node itself must load as a module.
const MODULE_MARK = "package.json";
// Under this name such a module exports whatever it calls by the function's name.
const FOUND = "judge_found";
const IS_FUNCTION = process.env.JUDGE_STYLE === "function";

const saved = fs.readFileSync(SOURCE, "utf8").replace(/^#!.*/, "");
const isNativeModule = fs.existsSync(`${__dirname}/${MODULE_MARK}`);
// Statements that export what a module's `export` lists name, once all of it is defined.
const exporting = [];
const text = !isNativeModule && isModule(saved) ? asCommonJs(saved) : saved;

function syntaxErrorIn(code) {
  try {
    vm.compileFunction(code, [], { filename: "submission.js" });
  } catch (error) {
    return error;
  }
}

function isModule(code) {
  return /\b(import|export|await)\b/.test(code) && syntaxErrorIn(code) !== undefined;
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

// The twin is quicker to start and can be called again and again, but has no `import.meta`, no `await` at its top
// level and only the plain forms of `import`.
function needsNodeToLoad(errorAsTwin) {
  return isModule(saved) && (errorAsTwin !== undefined || /\{[^}]*\bdefault as\b/.test(saved));
}

// A script takes `await (x)` there for a call, but `await void (x)` for an error.
function awaitsAtTopLevel() {
  const marked = text.replace(/(?<!\bfor\s{0,9}|[.\w$])await(?=\s*[([`])/g, "await void ");
  return marked !== text && syntaxErrorIn(marked) !== undefined;
}

// Returns the syntax error, if it is no module.
function prepareNativeModule() {
  const checked = require("child_process").spawnSync(process.execPath, ["--input-type=module", "--check"], {
    input: saved,
    encoding: "utf8",
  });
  if (checked.error) throw checked.error;
  if (checked.status !== 0) return checked.stderr.replace("[stdin]", "submission.js").replace(/\n+Node.js.*\s*$/, "");

  fs.writeFileSync(`out/${MODULE_MARK}`, '{ "type": "module" }');
  fs.writeFileSync("out/submission.js", `${saved}\n;export const ${FOUND} = ${functionByName()};\n`);
}

function check() {
  const error = syntaxErrorIn(text);
  if ((!error && awaitsAtTopLevel()) || needsNodeToLoad(error)) {
    const errorAsModule = prepareNativeModule();
    if (error && errorAsModule) fail(errorAsModule);
  } else if (error) {
    fail(error);
  }

  const requests = [...saved.matchAll(/^(?:const|let|var) [^=\n]*= *require\(["']([^"'\n]+)["']\)/gm)];
  if (isModule(saved)) requests.push(...saved.matchAll(/^import [^"'\n]*["']([^"'\n]+)["']/gm));
  for (const [, name] of requests) {
    try {
      require.resolve(name);
    } catch {
      fail(`submission.js: the module '${name}' is not installed`);
    }
  }
}

function fail(error) {
  const lines = String((error && error.stack) || error).split("\n");
  const own = lines.filter((line) => !/^\s+at .*(judge_harness\.cjs|node:)/.test(line));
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

// `load` runs the top level, and returns the function or a promise of it.
function callOnOnlyCase(load) {
  const start = process.cpuUsage();
  const values = readCases()[0].arguments(Array);
  const { user, system } = process.cpuUsage(start);

  const callAndReport = (found) => {
    report(`@${user + system}`);
    report(call(found, values));
  };
  if (isNativeModule) load().then(callAndReport);
  else callAndReport(load());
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

// An expression for what the submission calls by the function's name.
function functionByName() {
  const name = FUNCTION || "undefined";
  return `typeof ${name} === "function" ? ${name} : undefined`;
}

// Its value is a function that runs the submission, and returns what it calls by the function's name.
function script() {
  const ending = `;${exporting.join("")} return ${functionByName()};`;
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

function functionOfScript(run, ownRequire = require) {
  const own = { exports: {} };
  return run(ownRequire, own, own.exports, SOURCE, __dirname) || exportedFunction(own.exports);
}

function importNatively() {
  // A file may mix the two systems, as it can in a bundler.
  globalThis.require = require;
  return import(require("url").pathToFileURL(SOURCE));
}

async function functionOfModule() {
  const exported = await importNatively();
  return exported[FOUND] || exportedFunction(exported);
}

// Returns the line for the result stream.
function call(found, values) {
  if (typeof found !== "function") return `#no function ${FUNCTION} is defined at the top level`;
  return described(found(...values));
}

function serve() {
  const compiled = script();
  const ownArray = new vm.Script("Array");
  const silent = new Proxy({}, { get: () => () => {} });
  const inOwnContext = (reader) => {
    const context = vm.createContext({ console: silent, process, structuredClone: globalThis.structuredClone });
    return call(functionOfScript(compiled.runInContext(context)), reader.arguments(ownArray.runInContext(context)));
  };
  // Many times as fast. Each call still gets new top-level variables.
  const here = (reader) => call(functionOfScript(compiled.runInThisContext()), reader.arguments(Array));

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

function serveAsKept() {
  if (isNativeModule) process.exit(1);
  const run = script().runInThisContext();
  require("./judge_worker.cjs")(text, (ownRequire, ownModule) => {
    if (IS_FUNCTION) callOnOnlyCase(() => functionOfScript(run, ownRequire));
    else run(ownRequire, ownModule, ownModule.exports, SOURCE, __dirname);
  });
}

// Node queues what does not fit in a pipe, and `process.exit` would drop that.
function makeOutputWait() {
  const { get } = Object.getOwnPropertyDescriptor(process, "stdout");
  let stdout;
  const waitingOutput = () => {
    if (!stdout) {
      stdout = get.call(process);
      if (stdout._handle) stdout._handle.setBlocking(true);
    }
    return stdout;
  };
  Object.defineProperty(process, "stdout", { get: waitingOutput });
}

function runProgram() {
  if (isNativeModule) {
    importNatively();
  } else if (/\bimport\s*\(/.test(text) && text === saved) {
    // Only in a file that node loaded does `import()` work.
    require("module").runMain(SOURCE);
  } else {
    script().runInThisContext()(require, module, exports, SOURCE, __dirname);
  }
}

// Ends the first run of a program that has started itself again.
const RESTARTED = new Error("restarted");

// Templates start node again on their own file, to get a larger stack. This one has it already, and may start no
// process, so the file is run again right here.
function restartInPlace() {
  const processes = require("child_process");
  for (const name of ["fork", "spawn", "spawnSync", "exec", "execSync", "execFile", "execFileSync"]) {
    const real = processes[name];
    processes[name] = (command, ...rest) => {
      const options = rest.find((given) => given && given.constructor === Object) || {};
      const words = [...String(command).replace(/["']/g, "").split(" "), ...(rest.find(Array.isArray) || [])];
      const nodeOptions = [...words, ...(options.execArgv || [])].filter((word) => /^--stack.size/.test(word));
      if (!words.includes(SOURCE) || nodeOptions.length === 0) return real(command, ...rest);

      process.argv = [process.execPath, ...words.slice(words.indexOf(SOURCE))];
      process.execArgv = nodeOptions;
      Object.assign(process.env, options.env);
      if (name === "fork") process.send = () => true;
      // The first run may catch what is thrown, and try to exit as its child did.
      const exit = process.exit;
      process.exit = () => {};
      setImmediate(() => {
        Object.assign(process, { exit, exitCode: undefined });
        runProgram();
      });
      throw RESTARTED;
    };
  }
}

function startSampler() {
  const { Worker } = require("worker_threads");
  const isReady = new Int32Array(new SharedArrayBuffer(4));
  new Worker(`${__dirname}/judge_sampler.cjs`, { workerData: isReady }).unref();
  Atomics.wait(isReady, 0, 0);
  // With one profile that never ends, the sampler's own do not forget the loops that were optimised before them.
  require("inspector").console.profile();
}

function main() {
  const look = process.env.JUDGE_LOOK;
  // Left to itself, node also names the line that threw something other than an `Error`.
  if (look !== "crash" || saved.includes("child_process")) {
    process.on("uncaughtException", (error) => error === RESTARTED || fail(error));
  }
  if (look && look !== "crash") startSampler();
  if (process.argv[2] === "--check") return check();

  process.argv[1] = SOURCE;
  makeOutputWait();
  if (process.env.JUDGE_KEPT) {
    serveAsKept();
  } else if (!IS_FUNCTION) {
    if (!isNativeModule && saved.includes("child_process")) restartInPlace();
    runProgram();
  } else if (!process.env.JUDGE_WARM) {
    callOnOnlyCase(isNativeModule ? functionOfModule : () => functionOfScript(script().runInThisContext()));
  } else if (isNativeModule) {
    // A module loads once, so each case needs a fresh process.
    readCases().forEach(() => report("!"));
  } else {
    serve();
  }
}

main();
