//! Tries inputs on a submission: warm where it can, as a filter, and fresh for anything suspect.

use super::Hunt;
use crate::execute::language::{Build, Returned, encode_arguments, encode_input};
use crate::execute::sandbox::Run;
use crate::grade::Runner;
use crate::model::{Case, CaseResult, Input, Limits, Result, Style, Verdict};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

/// A warm case that takes longer is handed to a fresh process, which has the exact limits.
const PATIENCE: Duration = Duration::from_secs(1);
/// Warm workers are given up after this many false alarms, if those are frequent.
const FALSE_ALARMS_BORNE: u64 = 6;

#[derive(Clone)]
pub struct Failure {
    pub input: Input,
    pub result: CaseResult,
}

/// Whether warm workers are of use with this submission.
pub struct Warmth {
    is_possible: bool,
    passed: AtomicU64,
    false_alarms: AtomicU64,
}

impl Warmth {
    pub fn new(is_possible: bool) -> Self {
        Self { is_possible, passed: AtomicU64::new(0), false_alarms: AtomicU64::new(0) }
    }

    pub fn is_on(&self) -> bool {
        let false_alarms = self.false_alarms.load(Ordering::Relaxed);
        self.is_possible
            && (false_alarms < FALSE_ALARMS_BORNE || false_alarms * 4 < self.passed.load(Ordering::Relaxed))
    }
}

pub struct Probe<'a> {
    hunt: &'a Hunt<'a>,
    warmth: &'a Warmth,
    runner: Runner<'a>,
}

impl<'a> Probe<'a> {
    pub fn new(hunt: &'a Hunt<'a>, warmth: &'a Warmth) -> Self {
        Self { hunt, warmth, runner: Runner::new(hunt.grader, hunt.build) }
    }

    /// Tries at least the first input, and starts no more once `time` is spent. Returns how many
    /// passed, and the failure of the one after them if that is why it stopped.
    pub fn try_some(
        &mut self,
        inputs: &[Input],
        time: Duration,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<(usize, Option<Failure>)> {
        let is_warm = self.warmth.is_on();
        let (passed, is_alarm) = if is_warm { self.warm(inputs, time, cancelled)? } else { (0, false) };
        self.warmth.passed.fetch_add(passed as u64, Ordering::Relaxed);
        let Some(suspect) = inputs.get(passed).filter(|_| is_alarm || passed == 0) else { return Ok((passed, None)) };
        let result = self.runner.judge(&Case::solved(String::new(), suspect, self.hunt.problem), cancelled)?;
        if result.verdict == Verdict::Re {
            self.hunt.grader.builder.verify(self.hunt.submission.language, cancelled)?;
        }
        if result.verdict.is_failure() {
            return Ok((passed, Some(Failure { input: suspect.clone(), result })));
        }
        self.warmth.false_alarms.fetch_add(is_warm.into(), Ordering::Relaxed);
        Ok((passed + 1, None))
    }

    /// How many inputs passed in one start of the runtime, and whether the next one looked wrong.
    fn warm(&mut self, inputs: &[Input], time: Duration, cancelled: &dyn Fn() -> bool) -> Result<(usize, bool)> {
        let Hunt { problem, build, .. } = *self.hunt;
        let line = |input: &Input| match build.style {
            Style::Function => encode_arguments(&problem.arguments(input)),
            Style::Program => encode_input(&input.text),
        };
        let lines: String = inputs.iter().map(line).collect();
        let environment = [&build.environment[..], &[Build::WARM.to_owned()]].concat();
        // The runtime's start is part of the first case here, as it is in a fresh process.
        let patience = PATIENCE.min(build.limits.time);
        let limits = Limits { time: time.max(patience), output: u64::MAX, processes: true, ..build.limits };
        let run = Run {
            input: crate::execute::sandbox::StandardInput::Bytes(lines.as_bytes()),
            environment: &environment,
            has_result_stream: true,
            result_timeout: Some(patience),
            ..Run::new(&build.command, limits)
        };
        let output = self.runner.run(&run, cancelled)?;
        let results: Vec<&[u8]> =
            output.result.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n")).collect();
        let is_right = |(line, input): &(&&[u8], &Input)| match Returned::decode(line) {
            Returned::Value(given) => str::from_utf8(given)
                .is_ok_and(|given| given.split_ascii_whitespace().eq(problem.answer(input).split_ascii_whitespace())),
            _ => false,
        };
        let passed = results.iter().zip(inputs).take_while(is_right).count();
        let ran_out_of_time = passed == results.len() && output.facts.cpu_time >= limits.time;
        Ok((passed, !ran_out_of_time))
    }
}
