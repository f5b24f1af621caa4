//! Keeps every worker busy. Each takes a submission of its own while any is left, so that no case
//! is started only to be skipped, and then helps with the others'.

use super::converted_inputs::ConvertedInputs;
use super::diagnose::diagnose;
use super::findings::Findings;
use super::grader::{Grader, on_workers};
use super::ledger::{Ledger, StopPolicy, Turn, running_order};
use super::locate::locate;
use super::recall::EarlierResults;
use super::runner::Runner;
use super::score::never_read;
use super::warm::WarmCases;
use super::work_list::{Copies, put_longest_first, work_list};
use crate::execute::language::{Build, Built, Entry, Submission};
use crate::model::{
    Blame, Case, CaseResult, OnProgress, Progress, Result, RunReport, SubmissionResult, Suite, Verdict,
};
use parking_lot::{Condvar, Mutex};
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// The first case is fresh, and a worker takes as long to start as a second would.
const FEWEST_CASES_TO_WARM: usize = 3;

pub struct Graded {
    /// One for each entry, or `None` for one that an interruption left unfinished.
    pub results: Vec<Option<SubmissionResult>>,
}

/// What makes a run one that can be broken off and taken up again.
#[derive(Clone, Copy)]
pub struct Journal<'a> {
    /// What it holds for the same file and case is not run again.
    pub earlier: Option<&'a RunReport>,
    /// Hears of each result as it comes.
    pub on_result: &'a (dyn Fn(&SubmissionResult) + Sync),
}

pub fn grade(
    grader: &Grader<'_>,
    entries: &[Entry<'_>],
    suite: &Suite,
    policy: StopPolicy,
    journal: Option<Journal<'_>>,
    progress: OnProgress<'_>,
) -> Result<Graded> {
    let runs = entries.len() * suite.cases.len();
    progress(Progress::began_counting("Judging", runs, "cases"));

    let earlier = journal.and_then(|journal| journal.earlier);
    let earlier = earlier.map(|report| EarlierResults::new(report, grader)).unwrap_or_default();
    let mut work = work_list(entries, |entry| earlier.has_path(entry));
    if grader.jobs > 1 {
        put_longest_first(&mut work, entries);
    }
    announce_builds(grader, entries, &work);

    let schedule = Schedule {
        grader,
        entries,
        work: &work,
        suite,
        order: &running_order(suite),
        policy,
        converted: (work.len() > 1).then(ConvertedInputs::default),
        earlier,
        journal,
        progress,
        queue: Mutex::default(),
        build_ended: Condvar::new(),
        graded: Mutex::new(Graded { results: vec![None; entries.len()] }),
    };
    on_workers(grader.jobs.min(runs), || {
        while let Some(job) = schedule.next_job() {
            schedule.work_on(&job);
        }
    })?;

    progress(Progress::Ended);
    Ok(schedule.graded.into_inner())
}

fn announce_builds(grader: &Grader<'_>, entries: &[Entry<'_>], work: &[Copies]) {
    let Some(shortcuts) = grader.builder.shortcuts.filter(|_| work.len() > 1) else { return };
    let originals = work.iter().map(|copies| &entries[copies[0]]).take_while(|_| !(grader.cancelled)());
    let planned = originals.filter(|entry| entry.language.gains_by_planning() && entry.refusal.is_none());
    shortcuts.expect(planned.filter_map(|entry| grader.read_submission(entry).ok()));
}

/// A submission that is built and has cases to run.
struct Job<'a> {
    copies: &'a Copies,
    submission: Submission<'a>,
    build: Box<Build>,
    ledger: Ledger<'a>,
    /// By the digest of a case, where the grader reuses results.
    finished: Mutex<HashMap<String, CaseResult>>,
    needs_fresh_processes: AtomicBool,
}

/// Each of them holds the job, and so does the queue.
fn workers_on(job: &Arc<Job<'_>>) -> usize {
    Arc::strong_count(job) - 1
}

#[derive(Default)]
struct Queue<'a> {
    next_in_list: usize,
    builds_under_way: usize,
    jobs: Vec<Arc<Job<'a>>>,
    finished: usize,
}

struct Schedule<'a> {
    grader: &'a Grader<'a>,
    entries: &'a [Entry<'a>],
    work: &'a [Copies],
    suite: &'a Suite,
    order: &'a [Turn],
    policy: StopPolicy,
    converted: Option<ConvertedInputs>,
    earlier: EarlierResults<'a>,
    journal: Option<Journal<'a>>,
    progress: OnProgress<'a>,
    queue: Mutex<Queue<'a>>,
    build_ended: Condvar,
    graded: Mutex<Graded>,
}

/// Wakes the waiting workers when a build ends, even by a panic.
struct BuildUnderWay<'a, 'b>(&'b Schedule<'a>);

impl Drop for BuildUnderWay<'_, '_> {
    fn drop(&mut self) {
        self.0.queue.lock().builds_under_way -= 1;
        self.0.build_ended.notify_all();
    }
}

impl<'a> Schedule<'a> {
    fn is_cancelled(&self) -> bool {
        (self.grader.cancelled)()
    }

    fn next_job(&self) -> Option<Arc<Job<'a>>> {
        while !self.is_cancelled() {
            let mut queue = self.queue.lock();
            queue.jobs.retain(|job| job.ledger.has_more());

            if let Some(copies) = self.work.get(queue.next_in_list) {
                queue.next_in_list += 1;
                queue.builds_under_way += 1;
                drop(queue);

                let _build = BuildUnderWay(self);
                if let Some(job) = self.prepare(copies).map(Arc::new) {
                    self.queue.lock().jobs.push(Arc::clone(&job));
                    return Some(job);
                }
            } else if let Some(least_helped) = queue.jobs.iter().min_by_key(|job| workers_on(job)) {
                return Some(Arc::clone(least_helped));
            } else if queue.builds_under_way > 0 {
                self.build_ended.wait(&mut queue);
            } else {
                break;
            }
        }
        None
    }

    /// The job, unless the submission gets its result without running.
    fn prepare(&self, copies: &'a Copies) -> Option<Job<'a>> {
        let entry = &self.entries[copies[0]];
        let submission = match self.read(entry) {
            Ok(submission) if copies.len() == 1 => submission,
            // Each student is shown what is found, and must not see another's name there.
            Ok(submission) => submission.without_own_name(),
            Err(error) => {
                (self.progress)(Progress::advanced(copies.len() * self.suite.cases.len()));
                for &index in copies {
                    self.finish(index, never_read(&self.entries[index], self.suite, error.clone()));
                }
                return None;
            }
        };

        let earlier = self.earlier.of_submission(entry, &submission);
        let (verdict, message) = match self.grader.builder.build(&submission, self.grader.cancelled) {
            Ok(Built::Ready(build)) => {
                return Some(Job {
                    copies,
                    submission,
                    build,
                    ledger: self.ledger_after(earlier),
                    finished: Mutex::default(),
                    needs_fresh_processes: AtomicBool::new(self.suite.cases.len() < FEWEST_CASES_TO_WARM),
                });
            }
            Ok(Built::CompileError(log)) => (Verdict::Ce, log),
            Err(error) if error.blame == Blame::Interrupt || self.is_cancelled() => return None,
            Err(error) => (Verdict::Je, error.message),
        };
        (self.progress)(Progress::advanced(copies.len() * self.suite.cases.len()));
        self.finish_all(copies, &submission, Findings::NeverRan { verdict, message });
        None
    }

    fn read(&self, entry: &Entry<'a>) -> Result<Submission<'a>> {
        match &entry.refusal {
            Some(refusal) => Err(refusal.clone()),
            None => self.grader.read_submission(entry),
        }
    }

    fn ledger_after(&self, earlier: Option<&SubmissionResult>) -> Ledger<'a> {
        Ledger::new(self.suite, self.order, self.policy, self.earlier.of_cases(earlier, self.suite))
    }

    fn work_on(&self, job: &Job<'a>) {
        self.run_turns(job);

        // Of the workers that helped, the last to end a case gets the results.
        let Some(cases) = job.ledger.close(self.suite) else { return };
        (self.progress)(Progress::advanced(job.copies.len() * cases.len() - job.ledger.taken()));

        let Job { submission, build, .. } = job;
        let mut diagnosis = Vec::new();
        // With nothing to call, there is nothing to explain.
        if cases.iter().all(|case| case.verdict != Verdict::Ce) {
            diagnosis = diagnose(self.grader, submission, build, &self.suite.cases, &cases);
            diagnosis.extend(locate(self.grader, submission, build, &self.suite.cases, &cases));
        }
        self.finish_all(job.copies, submission, Findings::Ran { cases, warnings: build.warnings.clone(), diagnosis });
    }

    fn run_turns(&self, job: &Job<'a>) {
        let mut runner = Runner::new(self.grader, &job.build);
        runner.feed.converted = self.converted.as_ref();
        let mut warm = WarmCases::new(&job.needs_fresh_processes);
        while let Some(turn) = job.ledger.take() {
            let case = &self.suite.cases[turn.case];
            let is_unwanted = || self.is_cancelled() || job.ledger.is_skipped(&turn);
            let result = match self.judge(case, job, &mut runner, &mut warm, &is_unwanted) {
                Ok(result) => Some(result),
                Err(_) if is_unwanted() => None,
                Err(error) => {
                    Some(CaseResult { message: Some(error.message.into()), ..CaseResult::new(&case.name, Verdict::Je) })
                }
            };
            job.ledger.settle(&turn, result);

            if self.is_cancelled() {
                break;
            }
            (self.progress)(Progress::advanced(1));
        }
    }

    fn judge(
        &self,
        case: &Case,
        job: &Job<'_>,
        runner: &mut Runner<'_>,
        warm: &mut WarmCases<'_>,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<CaseResult> {
        if let Some(result) = job.finished.lock().get(&case.digest) {
            return Ok(CaseResult { name: case.name.clone(), ..result.clone() });
        }
        let result = warm.judge(runner, case, cancelled)?;
        self.grader.rule_out_toolchain(&result, job.submission.language)?;
        if self.grader.reuses_results {
            job.finished.lock().insert(case.digest.clone(), result.clone());
        }
        Ok(result)
    }

    fn finish_all(&self, copies: &Copies, judged: &Submission<'_>, findings: Findings) {
        if let [index] = copies[..] {
            return self.finish(index, findings.result_for(&self.entries[index], judged, self.suite));
        }
        for &index in copies {
            let entry = &self.entries[index];
            tracing::debug!(path = ?entry.path, copies = copies.len(), "it shares one judging with its copies");
            let own = judged.moved_to(&entry.path);
            self.finish(index, findings.naming(&own).result_for(entry, &own, self.suite));
        }
    }

    fn finish(&self, index: usize, result: SubmissionResult) {
        if let Some(journal) = self.journal {
            (journal.on_result)(&result);
        }
        self.graded.lock().results[index] = Some(result);

        let mut queue = self.queue.lock();
        queue.finished += 1;
        (self.progress)(Progress::Renamed { task: format!("Judged {} of {}", queue.finished, self.entries.len()) });
    }
}
