//! What every step of grading shares.

use super::checker::Checker;
use super::interaction::Interactor;
use crate::execute::language::{Build, Builder, Entry, Language, Submission};
use crate::model::{Cancelled, CaseResult, Error, NamedFiles, Result, Style};
use crate::problem::Problem;
use parking_lot::Mutex;

/// How a submission is built, run and checked.
#[derive(Clone, Copy)]
pub struct Grader<'a> {
    /// `None` where nothing is known but the cases.
    pub problem: Option<&'a dyn Problem>,
    pub builder: Builder<'a>,
    pub checker: &'a Checker,
    pub interactor: Option<&'a Interactor>,
    pub files: &'a NamedFiles,
    /// Whether a case that stands in several groups is run only once, as packages allow.
    pub reuses_results: bool,
    /// Overrides the style that is detected.
    pub style: Option<Style>,
    /// Whether to look for the cause of a failure.
    pub diagnoses: bool,
    /// Whether a quick case may be accepted in a runtime that is kept from the last.
    pub runs_warm: bool,
    pub jobs: usize,
    pub cancelled: Cancelled<'a>,
}

impl<'a> Grader<'a> {
    pub fn read_submission(&self, entry: &Entry<'a>) -> Result<Submission<'a>> {
        entry.read(self.problem.and_then(Problem::signature), self.style)
    }

    pub fn takes_batches(&self, build: &Build) -> bool {
        build.takes_batches && self.needs_only_streams(build)
    }

    /// A warm worker gives a program only its standard input, all at once.
    pub(super) fn needs_only_streams(&self, build: &Build) -> bool {
        build.style == Style::Function || (self.interactor.is_none() && *self.files == NamedFiles::default())
    }

    /// To give no answer is the contestant's fault only if the runtime can run anything at all.
    pub fn rule_out_toolchain(&self, result: &CaseResult, language: &Language) -> Result<()> {
        let has_answered = result.actual.as_ref().is_some_and(|actual| !actual.is_empty());
        if result.is_rejected() && !has_answered {
            self.builder.verify(language, self.cancelled)?;
        }
        Ok(())
    }
}

/// Runs `work` once on each of `count` threads. They mostly wait for programs, so they are not those
/// that compute, and there may be more of them than cores. The calling thread is one of them, since
/// only it can reuse the memory that it freed after loading the cases.
pub fn on_workers<R: Send>(count: usize, work: impl Fn() -> R + Sync) -> Result<Vec<R>> {
    if count <= 1 {
        return Ok(vec![work()]);
    }
    let others = rayon::ThreadPoolBuilder::new().num_threads(count - 1).build();
    let others =
        others.map_err(|error| Error::judge(format!("cannot start {count} workers: {error}; lower --jobs")))?;

    let results = Mutex::new(Vec::new());
    let work_and_keep = || {
        let result = work();
        results.lock().push(result);
    };
    others.in_place_scope(|scope| {
        scope.spawn_broadcast(|_, _| work_and_keep());
        work_and_keep();
    });
    Ok(results.into_inner())
}
