//! Tries inputs on a submission. A warm worker, which starts the runtime once for many inputs, passes
//! most of them; whatever it does not pass is judged in a fresh process, which alone can fail it.

use super::hunt::Hunt;
use crate::execute::language::Returned;
use crate::grade::{Question, Runner, WarmCases};
use crate::model::{Cancelled, Case, CaseResult, Content, Input, Result, Verdict};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

/// A warm case that takes longer is handed to a fresh process, which has the exact limits.
const LONGEST_WARM_CASE: Duration = Duration::from_secs(1);
/// Warm workers are given up after this many false alarms, unless they pass several inputs for each.
const FALSE_ALARMS_ALLOWED: u64 = 6;
const PASSES_PER_FALSE_ALARM: u64 = 4;

#[derive(Clone)]
pub struct Failure {
    pub input: Input,
    pub answer: String,
    pub result: CaseResult,
}

/// How warm workers have fared with this submission.
pub struct WarmRecord {
    is_possible: bool,
    passed: AtomicU64,
    /// Inputs that looked wrong warm, and were right fresh.
    false_alarms: AtomicU64,
    needs_fresh_processes: AtomicBool,
}

impl WarmRecord {
    pub fn new(hunt: &Hunt<'_>) -> Self {
        Self {
            is_possible: hunt.grader.takes_batches(hunt.build),
            passed: AtomicU64::new(0),
            false_alarms: AtomicU64::new(0),
            // What has failed in a batch is not tried warm again.
            needs_fresh_processes: AtomicBool::new(hunt.grader.takes_batches(hunt.build)),
        }
    }

    pub fn is_worthwhile(&self) -> bool {
        let false_alarms = self.false_alarms.load(Ordering::Relaxed);
        let passed = self.passed.load(Ordering::Relaxed);
        self.is_possible && (false_alarms < FALSE_ALARMS_ALLOWED || false_alarms * PASSES_PER_FALSE_ALARM < passed)
    }
}

/// An input, and the reference's quick answer to it.
pub struct Trial {
    pub input: Input,
    pub answer: String,
}

/// How far some inputs got.
pub struct Tried {
    pub passed: usize,
    /// Of the input after those, if that is why no more were tried.
    pub failure: Option<Failure>,
}

/// How far they got in one start of the runtime.
struct WarmRun {
    passed: usize,
    /// Whether it stopped only because the time for the batch was spent.
    ran_out_of_time: bool,
}

pub struct Probe<'a> {
    hunt: &'a Hunt<'a>,
    warm: &'a WarmRecord,
    runner: Runner<'a>,
    /// For a program whose harness takes no batches.
    one_by_one: WarmCases<'a>,
}

impl<'a> Probe<'a> {
    pub fn new(hunt: &'a Hunt<'a>, warm: &'a WarmRecord) -> Self {
        Self {
            hunt,
            warm,
            runner: Runner::new(hunt.grader, hunt.build),
            one_by_one: WarmCases::new(&warm.needs_fresh_processes),
        }
    }

    /// Tries at least the first input, and starts no more once `time` is spent.
    pub fn try_some(&mut self, inputs: &[Trial], time: Duration, cancelled: Cancelled<'_>) -> Result<Tried> {
        if !self.warm.is_worthwhile() {
            return self.try_alone(inputs, 0, cancelled);
        }

        let WarmRun { passed, ran_out_of_time } = self.run_batch(inputs, time, cancelled)?;
        self.warm.passed.fetch_add(passed as u64, Ordering::Relaxed);
        if passed == inputs.len() || (ran_out_of_time && passed > 0) {
            return Ok(Tried { passed, failure: None });
        }

        let tried = self.try_alone(inputs, passed, cancelled)?;
        if tried.failure.is_none() {
            self.warm.false_alarms.fetch_add(1, Ordering::Relaxed);
        }
        Ok(tried)
    }

    /// Judges the input after the `passed` ones.
    fn try_alone(&mut self, inputs: &[Trial], passed: usize, cancelled: Cancelled<'_>) -> Result<Tried> {
        let Trial { input, answer: quick_answer } = &inputs[passed];
        let mut answer = quick_answer.clone();
        let mut result = self.one_by_one.judge(&mut self.runner, &Case::new("", input, &answer), cancelled)?;

        // The reference may have been warm too, so nobody fails before it has answered afresh.
        if result.verdict == Verdict::Wa {
            answer = self.hunt.problem.answer(input, cancelled)?;
            if answer != *quick_answer {
                result = self.runner.judge(&Case::new("", input, &answer), cancelled)?;
            }
        }
        if !result.verdict.is_failure() {
            return Ok(Tried { passed: passed + 1, failure: None });
        }

        self.hunt.grader.rule_out_toolchain(&result, self.hunt.submission.language)?;
        Ok(Tried { passed, failure: Some(Failure { input: input.clone(), answer, result }) })
    }

    fn run_batch(&mut self, inputs: &[Trial], time: Duration, cancelled: Cancelled<'_>) -> Result<WarmRun> {
        let time_for_one = LONGEST_WARM_CASE.min(self.hunt.build.limits.time);
        let (results, is_time_spent) =
            self.runner.run_batch(inputs.iter().map(|trial| &trial.input), (time, time_for_one), cancelled)?;
        let finished = results.len();
        let passed = self.count_right(inputs, results, cancelled)?;
        Ok(WarmRun { passed, ran_out_of_time: passed == finished && is_time_spent })
    }

    /// How many results the checker accepts, up to the first that it does not.
    fn count_right(&mut self, inputs: &[Trial], results: Vec<Returned>, cancelled: Cancelled<'_>) -> Result<usize> {
        let mut right = 0;
        for (Trial { input, answer }, result) in inputs.iter().zip(results) {
            let content = Content::of_input(input);
            let question = Question::new(&content, answer.as_bytes());
            let is_answer = matches!(result, Returned::Value { .. } | Returned::Printed(_));
            if !is_answer || self.runner.answers.mismatch(question, result, cancelled)?.is_some() {
                break;
            }
            right += 1;
        }
        Ok(right)
    }
}
