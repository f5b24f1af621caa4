// Runs in a worker for a second look. Through the debugger it stops the main thread again and again, and writes
// where that was.
"use strict";

const fs = require("fs");
const { Session } = require("inspector");

const RESULT = 3;
const PERIOD_MILLISECONDS = 10;
const MOST_FRAMES = 100;

const files = new Map();
const session = new Session();

function describe({ functionName, location }) {
  return `    at ${functionName || "<anonymous>"} (${files.get(location.scriptId)}:${location.lineNumber + 1}:1)\n`;
}

session.connectToMainThread();
session.on("Debugger.scriptParsed", ({ params }) => files.set(params.scriptId, params.url));
session.on("Debugger.paused", ({ params }) => {
  fs.writeSync(RESULT, "\nStack\n" + params.callFrames.slice(0, MOST_FRAMES).map(describe).join(""));
  session.post("Debugger.resume");
});
session.post("Debugger.enable");
setInterval(() => session.post("Debugger.pause"), PERIOD_MILLISECONDS);
