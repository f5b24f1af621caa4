// One run's record. `records.rs` describes the file. What lasts from case to case is kept on `process`.
const { judge_at, judge_change, judge_wide } = ((fs, host) => {
  if (!host.judgeRecords) {
    const file = fs.openSync("judge_trials/records", "r+");
    const numbers = new Int32Array(fs.fstatSync(file).size / 4);
    fs.readSync(file, numbers, 0, numbers.byteLength, 0);
    host.judgeRecords = { file, numbers, save() {} };
    host.on("exit", () => host.judgeRecords.save());
  }
  const { file, numbers } = host.judgeRecords;
  const start = 2 + numbers[0] * numbers[1]++;
  const counts = numbers.subarray(start + 3, start + numbers[0]);
  let [changed, chosen, stepsLeft] = numbers.subarray(start, start + 3);

  // The last case's counts are written now, in case this one never ends.
  host.judgeRecords.save();
  host.judgeRecords.save = () => fs.writeSync(file, counts, 0, counts.byteLength, counts.byteOffset);

  const { abs, clz32, log2 } = Math;
  const toNumber = Number;
  return {
    judge_at(site) {
      if (--stepsLeft < 0) throw "out of steps";
      counts[site]++;
      return site !== changed;
    },
    judge_change: () => chosen,
    judge_wide(site, value) {
      const isBig = typeof value === "bigint";
      if (!isBig && !toNumber.isInteger(value)) return value;
      const size = abs(toNumber(value));
      if (size === Infinity && value >> 65536n > 0n) throw "out of steps";
      const bits = size < 2 ** 32 ? 32 - clz32(size) : size === Infinity ? 1024 : log2(size) + 1;
      if (bits > counts[site]) counts[site] = bits;
      if (site !== changed) return value;
      if (chosen === 0) return isBig ? BigInt.asIntN(32, value) : value | 0;
      return isBig ? BigInt(toNumber(value)) : value;
    },
  };
})(require("fs"), globalThis.process);
