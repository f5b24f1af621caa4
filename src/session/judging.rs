//! What every job that runs submissions sets up: limits, the sandbox, the build cache and the checker.

use super::context::Notice;
use super::project::Project;
use crate::execute::language::{Builder, Cache};
use crate::execute::sandbox::{Level, Mode, Sandbox};
use crate::grade::{AnswerCheck, Checker, Grader, settings_digest};
use crate::model::{Cancelled, CheckerSpec, Limits, Result, Style};
use crate::problem::{Origin, Problem, Source};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// Each is `None` where the configuration or the machine decides.
#[derive(Clone, Debug, Default)]
pub struct JudgingOptions {
    pub jobs: Option<usize>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub sandbox: Mode,
    pub style: Option<Style>,
    pub checker: Option<CheckerSpec>,
    pub skips_diagnosis: bool,
}

/// What submissions are built and run with.
pub struct Execution {
    pub sandbox: Sandbox,
    pub cache: Arc<Cache>,
}

impl Execution {
    /// No program may read the `secrets`, the problem's own, the configuration or the cache.
    pub fn open(project: &Project<'_>, mode: Mode, secrets: &[PathBuf]) -> Result<Self> {
        let mut hidden = secrets.to_vec();
        hidden.extend(project.problem.iter().flat_map(|problem| problem.secrets()));
        hidden.retain(|path| !may_be_system_program(path));
        hidden.extend(project.config.path.clone());
        hidden.extend(folders_of_answers(project));
        hidden.extend(project.cache.folder().map(Path::to_owned));
        Ok(Self { sandbox: Sandbox::new(mode, &hidden)?, cache: Arc::clone(&project.cache) })
    }

    pub fn builder(&self, compile_limits: Limits, run_limits: Limits) -> Builder<'_> {
        Builder { sandbox: &self.sandbox, cache: &self.cache, compile_limits, run_limits }
    }
}

/// The project's own suite, which may not be the one in use, and the cases that the setter wrote.
fn folders_of_answers(project: &Project<'_>) -> Vec<PathBuf> {
    let mut folders = vec![project.config.cases_folder()];
    for plan in &project.groups {
        let Source::Files(cases) = &plan.source else { continue };
        for case in cases {
            if let Origin::File(path) = &case.origin {
                folders.extend(path.parent().map(Path::to_owned));
            }
        }
    }
    folders.dedup();
    folders.retain(|folder| folder.is_dir());
    folders
}

/// Someone may judge `/bin/cat` as a trial. It is no secret, and other programs may need it.
fn may_be_system_program(path: &Path) -> bool {
    !path.is_dir() && path.extension().is_none()
}

pub struct Judging {
    pub execution: Execution,
    pub limits: Limits,
    compile_limits: Limits,
    pub checker_spec: CheckerSpec,
    checker: Checker,
    style: Option<Style>,
    diagnoses: bool,
    jobs: usize,
}

impl Judging {
    /// `secrets` are the suite and the submissions.
    pub fn prepare(
        project: &Project<'_>,
        problem: Option<&dyn Problem>,
        options: &JudgingOptions,
        secrets: &[PathBuf],
    ) -> Result<Self> {
        let execution = Execution::open(project, options.sandbox, secrets)?;
        if matches!(execution.sandbox.level, Level::Landlock | Level::Limits) {
            project.session.notify(Notice::WeakerSandbox(execution.sandbox.level));
        }

        let configured = project.config.limits();
        let limits = Limits {
            time: options.time_limit.unwrap_or(configured.time),
            memory: options.memory_limit.unwrap_or(configured.memory),
            ..configured
        };
        let compile_limits = project.config.compile_limits();

        let checker_spec = options.checker.clone().unwrap_or_else(|| project.checker_for(problem));
        let builder = execution.builder(compile_limits, limits);
        let checker = Checker::prepare(&checker_spec, builder, &project.languages, &project.session.cancelled())?;

        let jobs = options.jobs.unwrap_or_else(cores);
        Ok(Self {
            execution,
            limits,
            compile_limits,
            checker_spec,
            checker,
            style: options.style,
            diagnoses: !options.skips_diagnosis,
            jobs,
        })
    }

    pub fn grader<'b>(&'b self, problem: Option<&'b dyn Problem>, cancelled: Cancelled<'b>) -> Grader<'b> {
        let builder = self.execution.builder(self.compile_limits, self.limits);
        Grader {
            problem,
            builder,
            checker: &self.checker,
            style: self.style,
            diagnoses: self.diagnoses,
            jobs: self.jobs,
            cancelled,
        }
    }

    pub fn answer_check<'b>(&'b self, problem: Option<&'b dyn Problem>) -> AnswerCheck<'b> {
        AnswerCheck::new(problem, &self.checker, &self.execution.sandbox)
    }

    pub fn settings_digest(&self) -> String {
        settings_digest(&self.limits, &self.compile_limits, &self.checker_spec, &self.checker)
    }
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
