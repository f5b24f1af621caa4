//! Keeps every worker busy. Each takes a submission of its own while any is left, so that no case
//! is started only to be skipped, and then helps with the others'.

use super::ledger::{Ledger, Turn, running_order};
use super::{Grader, Policy, Runner, score};
use crate::execute::language::{Build, Built, Entry, Submission};
use crate::files::path_text;
use crate::model::work::{lock, on_threads};
use crate::model::{Blame, Case, CaseResult, Result, RunReport, SubmissionResult, Suite, Verdict};
use std::collections::HashMap;
use std::sync::{Arc, Condvar, Mutex, PoisonError};

pub enum Event {
    /// So many more cases were run, skipped or recalled.
    Cases(usize),
    /// A submission's result was taken whole from the earlier report.
    Recalled,
    Finished,
}

struct Job<'a> {
    index: usize,
    submission: Submission<'a>,
    build: Build,
    ledger: Ledger<'a>,
}

#[derive(Default)]
struct Queue<'a> {
    next: usize,
    building: usize,
    running: Vec<Arc<Job<'a>>>,
}

struct Session<'a> {
    grader: &'a Grader<'a>,
    entries: &'a [Entry<'a>],
    suite: &'a Suite,
    order: &'a [Turn],
    policy: Policy,
    earlier: HashMap<&'a str, &'a SubmissionResult>,
    /// For each case, where the earlier report has it.
    earlier_places: Vec<Option<usize>>,
    listener: &'a (dyn Fn(Event) + Sync),
    queue: Mutex<Queue<'a>>,
    changed: Condvar,
    results: Mutex<Vec<Option<SubmissionResult>>>,
}

impl Grader<'_> {
    /// A result for each entry, or `None` for one that an interruption left unfinished. What
    /// `earlier` holds for the same file and case is not run again.
    pub fn grade(
        &self,
        entries: &[Entry<'_>],
        suite: &Suite,
        policy: Policy,
        earlier: Option<&RunReport>,
        listener: &(dyn Fn(Event) + Sync),
    ) -> Vec<Option<SubmissionResult>> {
        let earlier_cases = earlier.iter().flat_map(|report| report.suite.cases.iter().enumerate());
        let places: HashMap<&str, usize> = earlier_cases.map(|(place, case)| (&case.digest[..], place)).collect();
        let session = Session {
            grader: self,
            entries,
            suite,
            order: &running_order(suite),
            policy,
            earlier: earlier
                .iter()
                .flat_map(|report| &report.submissions)
                .map(|result| (&result.path[..], result))
                .collect(),
            earlier_places: suite.cases.iter().map(|case| places.get(&case.digest[..]).copied()).collect(),
            listener,
            queue: Mutex::default(),
            changed: Condvar::new(),
            results: Mutex::new(vec![None; entries.len()]),
        };
        on_threads(self.jobs.min(entries.len() * suite.cases.len()), || {
            while let Some(job) = session.next_job() {
                session.work_on(&job);
            }
        });
        std::mem::take(&mut lock(&session.results))
    }
}

/// Wakes the waiting workers when a build ends, even by a panic.
struct Building<'a, 'b>(&'b Session<'a>);

impl Drop for Building<'_, '_> {
    fn drop(&mut self) {
        lock(&self.0.queue).building -= 1;
        self.0.changed.notify_all();
    }
}

impl<'a> Session<'a> {
    fn next_job(&self) -> Option<Arc<Job<'a>>> {
        while !(self.grader.cancelled)() {
            let mut queue = lock(&self.queue);
            queue.running.retain(|job| job.ledger.has_more());
            if queue.next < self.entries.len() {
                let index = queue.next;
                (queue.next, queue.building) = (index + 1, queue.building + 1);
                drop(queue);
                let _building = Building(self);
                if let Some(job) = self.prepare(index).map(Arc::new) {
                    lock(&self.queue).running.push(Arc::clone(&job));
                    return Some(job);
                }
            } else if let Some(least_helped) = queue.running.iter().min_by_key(|job| Arc::strong_count(job)) {
                return Some(Arc::clone(least_helped));
            } else if queue.building == 0 {
                break;
            } else {
                drop(self.changed.wait(queue).unwrap_or_else(PoisonError::into_inner));
            }
        }
        None
    }

    /// The job, unless the submission has its result without running.
    fn prepare(&self, index: usize) -> Option<Job<'a>> {
        let (grader, entry) = (self.grader, &self.entries[index]);
        let read = || Submission::read(&entry.path, entry.language, grader.signature(), grader.style);
        let submission = match entry.refusal.clone().map_or_else(read, Err) {
            Ok(submission) => submission,
            Err(error) => {
                self.conclude_unrun(index, score::unrun(entry, None, self.suite, Verdict::Je, error.message));
                return None;
            }
        };
        let earlier =
            self.earlier.get(&path_text(&entry.path)[..]).filter(|earlier| earlier.digest == submission.digest);
        let ledger = || Ledger::new(self.suite, self.order, self.policy, self.recall(earlier.copied()));
        if let Some(result) = earlier.and_then(|earlier| self.recalled_whole(entry, &submission, earlier, &ledger())) {
            (self.listener)(Event::Recalled);
            self.conclude_unrun(index, result);
            return None;
        }
        let (verdict, message) = match grader.builder.build(&submission, grader.cancelled) {
            Ok(Built::Ready(build)) => return Some(Job { index, submission, build: *build, ledger: ledger() }),
            Ok(Built::CompileError(log)) => (Verdict::Ce, log),
            Err(error) if error.blame == Blame::Interrupt || (grader.cancelled)() => return None,
            Err(error) => (Verdict::Je, error.message),
        };
        self.conclude_unrun(index, score::unrun(entry, Some(&submission), self.suite, verdict, message));
        None
    }

    fn recall(&self, earlier: Option<&SubmissionResult>) -> Vec<Option<CaseResult>> {
        let recall = |(place, case): (&Option<usize>, &Case)| {
            let result = earlier?
                .cases
                .get((*place)?)
                .filter(|result| !matches!(result.verdict, Verdict::Skip | Verdict::Je))?;
            Some(CaseResult { name: case.name.clone(), ..result.clone() })
        };
        self.earlier_places.iter().zip(&self.suite.cases).map(recall).collect()
    }

    fn recalled_whole(
        &self,
        entry: &Entry<'_>,
        submission: &Submission<'_>,
        earlier: &SubmissionResult,
        ledger: &Ledger<'_>,
    ) -> Option<SubmissionResult> {
        if earlier.verdict == Verdict::Ce {
            return Some(score::unrun(entry, Some(submission), self.suite, Verdict::Ce, earlier.message.clone()?));
        }
        // With other cases than before, the diagnosis must be made again.
        let cases = ledger.close(self.suite).filter(|cases| *cases == earlier.cases)?;
        let result = score::scored(entry, Some(submission), self.suite, cases);
        Some(SubmissionResult { warnings: earlier.warnings.clone(), diagnosis: earlier.diagnosis.clone(), ..result })
    }

    fn work_on(&self, job: &Job<'a>) {
        let grader = self.grader;
        let mut runner = Runner::new(grader, &job.build);
        while let Some(turn) = job.ledger.take() {
            let cancelled = || (grader.cancelled)() || job.ledger.is_skipped(&turn);
            let case = &self.suite.cases[turn.case];
            let result =
                match runner.judge(case, &cancelled).and_then(|result| self.unless_toolchain_failed(job, result)) {
                    Ok(result) => Some(result),
                    Err(_) if cancelled() => None,
                    Err(error) => Some(CaseResult {
                        message: Some(error.message.into()),
                        ..CaseResult::new(&case.name, Verdict::Je)
                    }),
                };
            job.ledger.settle(&turn, result);
            if (grader.cancelled)() {
                break;
            }
            (self.listener)(Event::Cases(1));
        }
        drop(runner);
        if let Some(cases) = job.ledger.close(self.suite) {
            (self.listener)(Event::Cases(cases.len().saturating_sub(job.ledger.taken())));
            let mut result = score::scored(&self.entries[job.index], Some(&job.submission), self.suite, cases);
            result.warnings = Some(job.build.warnings.clone()).filter(|warnings| !warnings.is_empty());
            result.diagnosis = grader.diagnose(&job.submission, &job.build, &self.suite.cases, &result.cases);
            self.conclude(job.index, result);
        }
    }

    /// A crash is the contestant's only if the runtime can run anything at all.
    fn unless_toolchain_failed(&self, job: &Job<'_>, result: CaseResult) -> Result<CaseResult> {
        if result.verdict == Verdict::Re {
            self.grader.builder.verify(job.submission.language, self.grader.cancelled)?;
        }
        Ok(result)
    }

    fn conclude_unrun(&self, index: usize, result: SubmissionResult) {
        (self.listener)(Event::Cases(self.suite.cases.len()));
        self.conclude(index, result);
    }

    fn conclude(&self, index: usize, result: SubmissionResult) {
        lock(&self.results)[index] = Some(result);
        (self.listener)(Event::Finished);
    }
}
