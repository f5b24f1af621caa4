// Runs in a worker for a second look, and writes where the main thread is, again and again.
//
// The debugger stops only between statements, so it would charge a slow `shift` or `includes` to the next line. The
// profiler knows the very line, but not the lines of its callers. So the profiler counts the time in the submission's
// own code, and the debugger the time inside node's libraries.
"use strict";

const fs = require("fs");
const { Session } = require("inspector");
const { workerData } = require("worker_threads");

const RESULT = 3;
const PERIOD_MILLISECONDS = 10;
// The profiler charges a pause to the line where it is, so pauses are few.
const PERIODS_FOR_A_PAUSE = 5;
// A profile is lost if the run ends first, so the early ones are short.
const SHORTEST_PROFILE = 40;
const LONGEST_PROFILE = 320;
const MOST_FRAMES = 100;
const WANTS_WORKING = process.env.JUDGE_LOOK === "working";

const session = new Session();
const files = new Map();
// For each function, the line at which it was last seen to call another.
const callLines = new Map();

function isOwn(file) {
  return file !== undefined && file.endsWith("/submission.js");
}

function keyOf({ scriptId, lineNumber, columnNumber }) {
  return `${scriptId}:${lineNumber}:${columnNumber}`;
}

function describe(name, file, line) {
  return `    at ${name || "<anonymous>"} (${file}:${line}:1)\n`;
}

function onPause({ params }) {
  const frames = params.callFrames.slice(0, MOST_FRAMES);
  const fileOf = (frame) => files.get(frame.location.scriptId);
  for (const frame of frames.slice(1).reverse()) {
    if (frame.functionLocation) callLines.set(keyOf(frame.functionLocation), frame.location.lineNumber + 1);
  }
  if (!WANTS_WORKING || !isOwn(fileOf(frames[0]))) {
    const lines = frames.map((frame) => describe(frame.functionName, fileOf(frame), frame.location.lineNumber + 1));
    fs.writeSync(RESULT, `\nStack\n${lines.join("")}`.repeat(PERIODS_FOR_A_PAUSE));
  }
  session.post("Debugger.resume");
}

function writeProfile({ nodes }) {
  const parents = new Map(nodes.flatMap((node) => (node.children || []).map((child) => [child, node])));
  for (const node of nodes.filter((node) => isOwn(node.callFrame.url) && node.positionTicks)) {
    const callers = [];
    for (let above = parents.get(node.id); above && callers.length < MOST_FRAMES; above = parents.get(above.id)) {
      const { functionName, url } = above.callFrame;
      callers.push(describe(functionName, url, callLines.get(keyOf(above.callFrame)) || 0));
    }
    for (const { line, ticks } of node.positionTicks) {
      const own = describe(node.callFrame.functionName, node.callFrame.url, line);
      fs.writeSync(RESULT, `\nStack\n${own}${callers.join("")}`.repeat(ticks));
    }
  }
}

function profileFor(milliseconds) {
  const stop = () =>
    session.post("Profiler.stop", (error, result) => {
      if (!error) writeProfile(result.profile);
      profileFor(Math.min(2 * milliseconds, LONGEST_PROFILE));
    });
  session.post("Profiler.start", () => setTimeout(stop, milliseconds));
}

session.connectToMainThread();
session.on("Debugger.scriptParsed", ({ params }) => files.set(params.scriptId, params.url));
session.on("Debugger.paused", onPause);
session.post("Debugger.enable");
setInterval(() => session.post("Debugger.pause"), PERIODS_FOR_A_PAUSE * PERIOD_MILLISECONDS);

if (WANTS_WORKING) {
  session.post("Profiler.enable");
  session.post("Profiler.setSamplingInterval", { interval: 1000 * PERIOD_MILLISECONDS });
  profileFor(SHORTEST_PROFILE);
}
// Answers come in order, so all of the above is then in place.
session.post("Runtime.getIsolateId", () => {
  Atomics.store(workerData, 0, 1);
  Atomics.notify(workerData, 0);
});
