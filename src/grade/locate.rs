//! Takes a second look at a failed case, to find the line at which it crashed or spent its time.
//!
//! Nothing here changes a verdict, so a step that fails finds nothing.

use super::grader::Grader;
use super::places::Places;
use super::runner::Runner;
use crate::execute::language::{Build, Fault, FaultKind, Inspector, Look, Stack, Submission};
use crate::execute::sandbox::Output;
use crate::model::{Case, CaseResult, Diagnosis, Limits, MIB, Result, Verdict};
use std::time::Duration;

/// Enough to see where the time goes, at a cost that a class can bear.
const LONGEST_SAMPLING: Duration = Duration::from_secs(3);
/// For code that is already known to be stuck. A sampler takes some of it to start.
const BRIEF_SAMPLING: Duration = Duration::from_millis(400);
/// Without optimisation and with the sanitizers, a program takes many times its time and memory.
const SANITIZED_TIME: Duration = Duration::from_secs(5);
const SANITIZED_MEMORY_FACTOR: u64 = 3;
const ROOM_FOR_SAMPLES: u64 = 64 * MIB;

/// At most one finding for each way of failing. `results` are those of `cases`.
pub fn locate(
    grader: &Grader<'_>,
    submission: &Submission<'_>,
    build: &Build,
    cases: &[Case],
    results: &[CaseResult],
) -> Vec<Diagnosis> {
    let mut findings: Vec<Diagnosis> = Vec::new();
    if !grader.diagnoses {
        return findings;
    }

    for verdict in [Verdict::Re, Verdict::Mle, Verdict::Tle, Verdict::Wa] {
        let Some((case, result)) = cases.iter().zip(results).find(|(_, result)| result.verdict == verdict) else {
            continue;
        };
        let look = SecondLook { grader, submission, build, case, result, places: Places::new(submission, case) };
        let finding = match verdict {
            Verdict::Re => look.at_crash(),
            Verdict::Mle => look.at_memory(),
            Verdict::Tle => look.at_time(),
            // What crashes on one case is most likely what is wrong on another.
            _ if findings.iter().any(Places::is_about_crash) => None,
            _ => look.at_wrong_answer(),
        };
        findings.extend(finding);
    }
    findings
}

struct SecondLook<'a> {
    grader: &'a Grader<'a>,
    submission: &'a Submission<'a>,
    build: &'a Build,
    case: &'a Case,
    result: &'a CaseResult,
    places: Places<'a>,
}

impl<'a> SecondLook<'a> {
    fn at_crash(&self) -> Option<Diagnosis> {
        // A sanitizer sees the bad index itself, where the crash may come much later.
        let mut faults = self.faults(Look::Sanitized);
        if faults.iter().all(|fault| fault.kind == FaultKind::Arithmetic) {
            faults.splice(0..0, self.faults(Look::Crash));
        }
        let fault = faults.iter().find(|fault| fault.kind != FaultKind::Arithmetic).or(faults.first())?;
        Some(self.places.crash(fault))
    }

    fn at_wrong_answer(&self) -> Option<Diagnosis> {
        if let Some(fault) = self.faults(Look::Sanitized).first() {
            return Some(self.places.undefined_behaviour(fault));
        }
        // A thread's crash does not end the program, and leaves a trace that names the file.
        if !self.result.output.as_ref()?.contains(&self.submission.file_name()) {
            return None;
        }
        Some(self.places.crash_that_it_outlived(self.faults(Look::Crash).first()?))
    }

    fn at_memory(&self) -> Option<Diagnosis> {
        let (inspector, output) = self.run(Look::Working, self.build.limits)?;
        if let Some(fault) = logged(inspector.faults(&output, self.grader.cancelled))?.first() {
            return Some(self.places.crash(fault));
        }
        let samples = logged(inspector.samples(&output, self.grader.cancelled))?;
        // The run may have been stopped in the middle of the last one.
        Some(self.places.memory(samples.iter().rev().take(2).max_by_key(|stack| stack.len())?))
    }

    fn at_time(&self) -> Option<Diagnosis> {
        let limit = self.build.limits.time;
        let used = Duration::from_millis(self.result.cpu_ms);
        // Times are recorded in whole milliseconds.
        let was_waiting = used + Duration::from_millis(1) < limit;
        if was_waiting {
            let samples = self.samples(Look::Waiting, (used + BRIEF_SAMPLING).min(LONGEST_SAMPLING))?;
            return Some(self.places.waiting(samples.last()?));
        }
        if self.result.before_call {
            return self.places.top_level(&self.samples(Look::Working, BRIEF_SAMPLING)?);
        }
        let time = limit.clamp(BRIEF_SAMPLING, LONGEST_SAMPLING);
        self.places.time(&self.samples(Look::Working, time)?, time)
    }

    fn faults(&self, look: Look) -> Vec<Fault> {
        let mut limits = self.build.limits;
        if look == Look::Sanitized {
            limits.time = SANITIZED_TIME;
            limits.memory = limits.memory.max(Limits::RUN.memory) * SANITIZED_MEMORY_FACTOR;
        }
        let Some((inspector, output)) = self.run(look, limits) else { return Vec::new() };
        logged(inspector.faults(&output, self.grader.cancelled)).unwrap_or_default()
    }

    fn samples(&self, look: Look, time: Duration) -> Option<Vec<Stack>> {
        let (inspector, output) = self.run(look, Limits { time, ..self.build.limits })?;
        logged(inspector.samples(&output, self.grader.cancelled))
    }

    fn run(&self, look: Look, limits: Limits) -> Option<(Inspector<'a>, Output)> {
        let Grader { builder, cancelled, .. } = self.grader;
        let inspector = logged(Inspector::new(builder, self.submission, self.build, look, cancelled))??;
        let limits = Limits { output: limits.output + ROOM_FOR_SAMPLES, ..limits };
        let output = logged(Runner::new(self.grader, inspector.build()).observe(self.case, limits, cancelled))?;
        Some((inspector, output))
    }
}

fn logged<T>(outcome: Result<T>) -> Option<T> {
    outcome.inspect_err(|error| tracing::debug!(reason = ?error.message, "a second look was given up")).ok()
}
