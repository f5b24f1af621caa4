//! What every step of grading shares.

use super::checker::Checker;
use crate::execute::language::{Builder, Language, Submission};
use crate::model::{Cancelled, CaseResult, Error, Result, Style};
use crate::problem::Problem;
use parking_lot::Mutex;
use std::path::Path;

/// How a submission is built, run and checked.
#[derive(Clone, Copy)]
pub struct Grader<'a> {
    /// `None` where nothing is known but the cases.
    pub problem: Option<&'a dyn Problem>,
    pub builder: Builder<'a>,
    pub checker: &'a Checker,
    /// Overrides the style that is detected.
    pub style: Option<Style>,
    /// Whether to look for the cause of a failure.
    pub diagnoses: bool,
    pub jobs: usize,
    pub cancelled: Cancelled<'a>,
}

impl<'a> Grader<'a> {
    pub fn read_submission(&self, path: &Path, language: &'a Language) -> Result<Submission<'a>> {
        Submission::read(path, language, self.problem.and_then(Problem::signature), self.style)
    }

    /// To give no answer is the contestant's fault only if the runtime can run anything at all.
    pub fn rule_out_toolchain(&self, result: &CaseResult, language: &Language) -> Result<()> {
        let has_answered = result.actual.as_ref().is_some_and(|actual| !actual.is_empty());
        if result.verdict.is_failure() && !has_answered {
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
