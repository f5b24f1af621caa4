//! Runs a submission's quick cases in one kept runtime, which can only accept them. A fresh process decides the rest.

use super::checker::Question;
use super::feed::CaseInput;
use super::judging::accepted;
use super::runner::{Runner, reading_allowance};
use super::warm_budget::WarmBudget;
use crate::execute::language::{Results, Returned};
use crate::execute::sandbox::{Ending, Kept, Output, Readiness, Run, Served};
use crate::files;
use crate::model::{Blame, Case, CaseResult, Limits, Result, Style, Verdict};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// A warm case counts only if it uses no more of any limit than one part in so many.
const SHARE: u32 = 10;
/// A case that passes its share of the time is still let run for so long. It may only be loading a library, which the
/// next one would find there.
const PATIENCE: Duration = Duration::from_millis(400);
/// With 60 cases, a program that is right for half of all seeds then passes once in 65,000 runs.
const CASES_FOR_A_SEED: usize = 4;

/// One worker thread's warm cases of one submission.
pub struct WarmCases<'a> {
    /// Shared by all who work on the submission.
    needs_fresh_processes: &'a AtomicBool,
    worker: Option<Kept>,
    budget: WarmBudget,
    /// Those since the last worker was retired whose answers may depend on its seed.
    cases_on_seed: usize,
}

enum Trial {
    Accepted(CaseResult),
    /// It was not run, or used too much.
    Undecided,
    Failed,
}

impl<'a> WarmCases<'a> {
    pub fn new(needs_fresh_processes: &'a AtomicBool) -> Self {
        Self { needs_fresh_processes, worker: None, budget: WarmBudget::default(), cases_on_seed: 0 }
    }

    /// An error is the judge's own, or an interruption.
    pub fn judge(&mut self, runner: &mut Runner<'_>, case: &Case, cancelled: &dyn Fn() -> bool) -> Result<CaseResult> {
        let trial = match self.try_warm(runner, case, cancelled) {
            Ok(Trial::Accepted(result)) => return Ok(result),
            Ok(trial) => trial,
            Err(error) if error.blame == Blame::Interrupt => return Err(error),
            Err(error) => self.give_up(&error.message),
        };

        let result = runner.judge(case, cancelled)?;
        if result.verdict == Verdict::Ac {
            // Or else one that leaves things to chance would get two tries at every case.
            if matches!(trial, Trial::Failed) {
                self.give_up("a case failed warm and passed fresh");
            }
            self.budget.note_fresh_pass(&result, &runner.build.limits, SHARE);
        }
        Ok(result)
    }

    fn give_up(&mut self, reason: &str) -> Trial {
        tracing::debug!(reason, "this submission gets fresh processes from now on");
        self.needs_fresh_processes.store(true, Ordering::Relaxed);
        self.worker = None;
        Trial::Undecided
    }

    fn try_warm(&mut self, runner: &mut Runner<'_>, case: &Case, cancelled: &dyn Fn() -> bool) -> Result<Trial> {
        let limits = runner.build.limits;
        if self.needs_fresh_processes.load(Ordering::Relaxed) || !self.budget.is_left() || !is_plain(runner, case) {
            return Ok(Trial::Undecided);
        }
        let Some(mut worker) = self.take_worker(runner, cancelled)? else {
            return Ok(self.give_up("it cannot be run warm, or its runtime takes too much of the memory limit"));
        };

        let input = runner.feed.input_of(case)?;
        let share = Limits {
            time: limits.time / SHARE,
            memory: worker.resident_memory + limits.memory / u64::from(SHARE),
            output: limits.output / u64::from(SHARE),
            scratch: limits.scratch / u64::from(SHARE),
            ..limits
        };
        let task = Run {
            input: input.as_standard_input(),
            has_result_stream: runner.build.style == Style::Function,
            result_timeout: Some((limits.wall_time() / SHARE).max(PATIENCE)),
            ..Run::new(&runner.build.command, Limits { time: share.time.max(PATIENCE), ..share })
        };
        let Served { output, readiness } = worker.serve(&task, cancelled)?;
        match readiness {
            Readiness::Ready { .. } => self.worker = Some(worker),
            Readiness::Ended => {}
            Readiness::LeftSomething => return Ok(self.give_up("a case left something behind")),
        }

        if runner.build.needs_new_seeds() && files::content(&case.input)?.iter().any(may_be_of_text) {
            self.cases_on_seed = (self.cases_on_seed + 1) % CASES_FOR_A_SEED;
            self.worker.take_if(|_| self.cases_on_seed == 0);
        }

        let facts = output.facts;
        let trial = match facts.ending {
            Ending::Breached(_) => Trial::Undecided,
            _ if facts.cpu_time > share.time || facts.wall_time > limits.wall_time() / SHARE => Trial::Undecided,
            Ending::Exited(0) => check(runner, case, &input, output, cancelled)?,
            _ => Trial::Failed,
        };
        match trial {
            Trial::Accepted(_) => self.budget.note_warm_pass(),
            Trial::Undecided | Trial::Failed => self.budget.spend(facts.cpu_time.max(facts.wall_time)),
        }
        Ok(trial)
    }

    /// One that has grown too large is replaced.
    fn take_worker(&mut self, runner: &Runner<'_>, cancelled: &dyn Fn() -> bool) -> Result<Option<Kept>> {
        // A case can reuse what earlier ones left resident, so the whole must stay clear of the limit too.
        let memory = runner.build.limits.memory;
        let has_room = |worker: &Kept| worker.resident_memory + memory / u64::from(SHARE) <= memory / 4 * 3;
        if let Some(worker) = self.worker.take().filter(has_room) {
            return Ok(Some(worker));
        }

        let worker = runner.build.start_worker(runner.grader.builder.sandbox, cancelled)?.filter(has_room);
        tracing::debug!(is_ready = worker.is_some(), "started a worker for warm cases");
        self.budget.spend(worker.as_ref().map_or(Duration::ZERO, |worker| worker.start.cpu_time));
        Ok(worker)
    }
}

fn may_be_of_text(byte: &u8) -> bool {
    !byte.is_ascii_digit() && !byte.is_ascii_whitespace() && !b"-.,[]".contains(byte)
}

/// Whether a worker can give the case all that a fresh process would, and take its answer.
fn is_plain(runner: &Runner<'_>, case: &Case) -> bool {
    let (build, setup) = (runner.build, case.setup());
    runner.grader.runs_warm
        && build.has_worker()
        && runner.grader.needs_only_streams(build)
        && !build.limits.processes
        && setup.arguments.is_empty()
        && setup.files.is_empty()
        && case.answer.length() < build.limits.output / u64::from(SHARE)
}

/// Of a case that ended well, within its share.
fn check(
    runner: &mut Runner<'_>,
    case: &Case,
    input: &CaseInput<'_>,
    output: Output,
    cancelled: &dyn Fn() -> bool,
) -> Result<Trial> {
    let mut facts = output.facts;
    let given = match (runner.build.style, input) {
        (Style::Function, CaseInput::Bytes(arguments)) => {
            let mut results = Results::decode(&output.result, Style::Function);
            let reading_time = results.reading_time.unwrap_or_default().min(reading_allowance(arguments.len()));
            facts.cpu_time = facts.cpu_time.saturating_sub(reading_time);
            match results.cases.pop() {
                Some(value @ Returned::Value { .. }) => value,
                _ => return Ok(Trial::Failed),
            }
        }
        _ => Returned::Printed(output.stdout),
    };
    if let CaseInput::File(_) = input {
        files::confirm_unchanged(&case.input)?;
    }

    let answer = files::content(&case.answer)?;
    let question = Question { input: &case.input, answer: &answer, setup: case.setup() };
    let ruling = runner.answers.ruling(question, given, cancelled)?;
    if ruling.mismatch.is_some() {
        return Ok(Trial::Failed);
    }
    Ok(Trial::Accepted(CaseResult { credit: ruling.credit, warm: true, ..accepted(case, &facts) }))
}
