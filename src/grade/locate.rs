//! Takes a second look at a failed case, to find the line at which it crashed or spent its time.
//!
//! Nothing here changes a verdict, so a step that fails finds nothing.

use super::grader::Grader;
use super::places::Places;
use super::remarks::shows_crashed_thread;
use super::runner::Runner;
use crate::execute::language::{Build, Fault, FaultKind, Inspector, Look, Stack, Submission};
use crate::execute::sandbox::{Breach, Ending, Output};
use crate::model::{Case, CaseResult, Diagnosis, Limits, MIB, Result, Verdict};
use std::time::Duration;

/// Enough to see where the time goes, at a cost that a class can bear.
const LONGEST_SAMPLING: Duration = Duration::from_secs(3);
/// For code that is already known to be stuck. A sampler takes some of it to start.
const BRIEF_SAMPLING: Duration = Duration::from_millis(500);
/// Without optimisation and with the sanitizers, a program takes many times its time and memory.
const SANITIZED_TIME: Duration = Duration::from_secs(5);
const SANITIZED_MEMORY_FACTOR: u64 = 3;
/// Of the runtimes, the sanitizers and the watcher; and of a panic.
const CRASH_EXIT_CODES: [i32; 2] = [1, 101];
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

/// What one run reported, earliest first.
#[derive(Default)]
struct Faults {
    list: Vec<Fault>,
    has_crashed: bool,
}

impl Faults {
    fn cause_of_crash(&self) -> Option<&Fault> {
        if self.has_crashed { self.list.iter().find(|fault| fault.kind != FaultKind::Arithmetic) } else { None }
    }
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
        let sanitized = self.faults(Look::Sanitized);
        if let Some(fault) = sanitized.cause_of_crash() {
            return Some(self.places.crash(fault));
        }
        match self.faults(Look::Crash).cause_of_crash() {
            Some(fault) => Some(self.places.crash(fault)),
            None => Some(self.places.undefined_behaviour(sanitized.list.first()?)),
        }
    }

    fn at_wrong_answer(&self) -> Option<Diagnosis> {
        if let Some(fault) = self.faults(Look::Sanitized).list.first() {
            return Some(self.places.undefined_behaviour(fault));
        }
        if !shows_crashed_thread(self.result.output.as_ref()?) {
            return None;
        }
        Some(self.places.crash_of_thread(self.faults(Look::Crash).list.first()?))
    }

    fn at_memory(&self) -> Option<Diagnosis> {
        let (inspector, output) = self.run(Look::Working, self.build.limits)?;
        if output.facts.ending != Ending::Breached(Breach::Memory) {
            return Some(self.places.crash(self.faults_in(&inspector, &output).cause_of_crash()?));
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
            let (samples, _) = self.samples(Look::Waiting, (used + BRIEF_SAMPLING).min(LONGEST_SAMPLING))?;
            return Some(self.places.waiting(samples.last()?));
        }

        // Past the limit, so that reading the input does not outweigh what comes after it.
        let time =
            if self.result.before_call { BRIEF_SAMPLING } else { (2 * limit).clamp(BRIEF_SAMPLING, LONGEST_SAMPLING) };
        let (samples, taken) = self.samples(Look::Working, time)?;
        if taken < time.min(limit) {
            // It ended in time, so this is not the run that was judged.
            None
        } else if self.result.before_call {
            self.places.top_level(&samples)
        } else {
            self.places.time(&samples, taken.min(time))
        }
    }

    fn faults(&self, look: Look) -> Faults {
        let mut limits = self.build.limits;
        if look == Look::Sanitized {
            limits.time = SANITIZED_TIME;
            limits.memory = limits.memory.max(Limits::RUN.memory) * SANITIZED_MEMORY_FACTOR;
        }
        self.run(look, limits).map(|(inspector, output)| self.faults_in(&inspector, &output)).unwrap_or_default()
    }

    fn faults_in(&self, inspector: &Inspector<'_>, output: &Output) -> Faults {
        let has_crashed = match output.facts.ending {
            Ending::Exited(code) => CRASH_EXIT_CODES.contains(&code),
            ending => matches!(ending, Ending::Signalled(_)),
        };
        Faults { list: logged(inspector.faults(output, self.grader.cancelled)).unwrap_or_default(), has_crashed }
    }

    /// With the CPU time that the run took.
    fn samples(&self, look: Look, time: Duration) -> Option<(Vec<Stack>, Duration)> {
        let (inspector, output) = self.run(look, Limits { time, ..self.build.limits })?;
        Some((logged(inspector.samples(&output, self.grader.cancelled))?, output.facts.cpu_time))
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
