// Keeps a started node, and runs the submission's file again for each case.
//
// Each run gets new top-level variables and new standard streams. All else is shared, so it is compared after each
// case with how it was, and the worker ends at any difference.
"use strict";

const fs = require("fs");

const SIGNALS = 4;
const LINES = 5;
// Those that keep no state out of sight. Asking for any other ends the worker.
const MODULES = /^(node:)?(assert|buffer|events|fs|os|path|perf_hooks|process|readline(\/promises)?|string_decoder|util)$/;
// With these, a case could leave what no comparison finds.
const HIDDEN_EFFECTS =
  /\b(unref|import\s*\(|closeSync|console\.(count|time)|chdir|umask|reallyExit|binding|dlopen|mainModule|WeakRef|FinalizationRegistry)\b/;
// Node's own, which change as it works.
const BUSY_PROPERTIES = ["moduleLoadList", "_events", "_eventsCount"];
// Unwinds a case that has called `process.exit`.
const EXITED = new Error("exited");

const { ownKeys, getOwnPropertyDescriptor, getPrototypeOf, isExtensible, deleteProperty } = Reflect;
const { is } = Object;
const { readSync, writeSync } = fs;
const quit = process.reallyExit.bind(process, 1);
const signal = Buffer.alloc(1);

function sayAndWait(word) {
  writeSync(LINES, word + "\n");
  if (readSync(SIGNALS, signal, 0, 1, null) === 0) quit();
}

// The properties of every object that can be reached from some roots without calling a getter.
class Snapshot {
  constructor(roots) {
    this.records = [];
    const seen = new Set(roots);
    for (const holder of seen) {
      if (Object(holder) !== holder) continue;
      const keys = ownKeys(holder);
      const properties = keys.map((key) => getOwnPropertyDescriptor(holder, key));
      if (holder === process) BUSY_PROPERTIES.forEach((key) => (properties[keys.indexOf(key)] = undefined));

      const prototype = getPrototypeOf(holder);
      this.records.push({ holder, keys, properties, prototype, canGrow: isExtensible(holder) });
      seen.add(prototype);
      for (const property of properties) {
        // A library's functions are too many to compare each time. Its classes are not.
        const value = property && property.value;
        if (typeof value !== "function" || /^[A-Z]/.test(value.name)) seen.add(value);
      }
    }
  }

  // It uses no iterator or method, which a case may have replaced.
  isCurrent() {
    for (let place = 0; place < this.records.length; place++) {
      const { holder, keys, properties, prototype, canGrow } = this.records[place];
      if (ownKeys(holder).length !== keys.length) return false;
      if (getPrototypeOf(holder) !== prototype || isExtensible(holder) !== canGrow) return false;

      for (let index = 0; index < keys.length; index++) {
        const before = properties[index];
        if (before === undefined) continue;
        const now = getOwnPropertyDescriptor(holder, keys[index]);
        if (!now || !is(now.value, before.value) || now.get !== before.get) return false;
        if (now.writable !== before.writable) return false;
      }
    }
    return true;
  }
}

class Worker {
  // `runCase` is given a `require` and a `module`.
  constructor(text, runCase) {
    this.runCase = runCase;
    this.isRunning = false;
    this.input = undefined;

    // Node loads these when they are first used, which would look like a change.
    const words = new Set(text.match(/[\w$]+/g));
    const named = ownKeys(globalThis).filter((key) => words.has(key));
    this.readNamedGlobals = () => named.map((key) => globalThis[key]);
    this.namedGlobals = this.readNamedGlobals();
    this.modules = [...text.matchAll(/\brequire\s*\(\s*["'`]([^"'`]*)/g)].map(([, name]) => this.moduleCalled(name));
    console.log("%s", "");
    console.error("%s", "");
    fs.ReadStream;

    this.takeOverProcess();
    this.globalKeys = new Set(ownKeys(globalThis));
    this.listeners = this.countListeners();
    this.write = process.stdout.write;
    const iterators = [[][Symbol.iterator](), ""[Symbol.iterator](), new Map().keys(), new Set().keys()];
    const hidden = iterators.map(getPrototypeOf);
    this.snapshot = new Snapshot([globalThis, process, Buffer, fs, ...hidden, ...this.modules, ...this.namedGlobals]);
  }

  moduleCalled(name) {
    if (!MODULES.test(name)) quit();
    return require(name);
  }

  takeOverProcess() {
    // As node makes it for a file.
    const input = () => (this.input = this.input || new fs.ReadStream(null, { fd: 0, autoClose: false }));
    Object.defineProperty(process, "stdin", { get: input });
    process.exit = (code = process.exitCode) => {
      this.endCase(code);
      throw EXITED;
    };
    process.removeAllListeners("uncaughtException");
    process.on("uncaughtException", () => this.endCase(1));
    process.on("beforeExit", () => this.afterCase());
  }

  countListeners() {
    const count = (emitter) => emitter.eventNames().map((name) => emitter.listenerCount(name));
    return [process, process.stdout, process.stderr].map(count).join(" ");
  }

  startCase() {
    sayAndWait("ready");
    this.isRunning = true;
    const ownModule = { exports: {} };
    const ownRequire = (name) => {
      const found = this.moduleCalled(name);
      return this.modules.includes(found) ? found : quit();
    };
    this.runCase(Object.assign(ownRequire, { main: ownModule }), ownModule);
  }

  // The judge keeps nothing that is printed after this.
  endCase(exitCode) {
    if (!this.isRunning) return;
    this.isRunning = false;
    sayAndWait(exitCode === undefined || exitCode === 0 ? "done" : "failed");
    if (this.input) this.input.removeAllListeners().pause();
  }

  // Node has nothing left to wait for.
  afterCase() {
    this.endCase(process.exitCode);
    this.input = undefined;
    process.exitCode = undefined;
    // A variable that was never declared.
    for (const key of ownKeys(globalThis)) {
      if (!this.globalKeys.has(key)) deleteProperty(globalThis, key);
    }
    if (!this.snapshot.isCurrent() || !this.areStreamsAndGlobalsAsBefore()) quit();

    // The last match can be read from `RegExp`.
    /^/.test("");
    setImmediate(() => this.startCase());
  }

  areStreamsAndGlobalsAsBefore() {
    const { stdout } = process;
    if (stdout.write !== this.write || !stdout.writable || stdout.writableCorked > 0) return false;
    const isSame = (value, index) => is(value, this.namedGlobals[index]);
    return this.countListeners() === this.listeners && this.readNamedGlobals().every(isSame);
  }
}

module.exports = function serve(text, runCase) {
  if (HIDDEN_EFFECTS.test(text)) quit();
  // Not before node has finished loading the harness, which changes `process.mainModule`.
  setImmediate(() => new Worker(text, runCase).startCase());
};
