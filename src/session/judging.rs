//! What every job that runs submissions sets up: limits, the sandbox, the build cache and the checker.

use super::context::Notice;
use super::options::JudgingOptions;
use super::project::Project;
use crate::execute::language::{Builder, Cache, Languages, Shortcuts};
use crate::execute::sandbox::{Level, Mode, Sandbox};
use crate::grade::{AnswerCheck, Checker, Grader, Interactor, settings_digest};
use crate::model::{Cancelled, CheckerProtocol, CheckerSpec, Error, Limits, NamedFiles, Result, Style};
use crate::problem::{Origin, Package, Problem, Source};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What submissions are built and run with.
pub struct Execution {
    pub sandbox: Sandbox,
    pub cache: Arc<Cache>,
    shortcuts: Shortcuts,
}

impl Execution {
    /// No program may read the `secrets`, the problem's own, the configuration or the cache.
    pub fn open(project: &Project<'_>, mode: Mode, secrets: &[PathBuf]) -> Result<Self> {
        let mut hidden = secrets.to_vec();
        hidden.extend(project.problem.iter().flat_map(|problem| problem.secrets()));
        hidden.retain(|path| !may_be_system_program(path));
        hidden.extend(project.config.path.clone());
        hidden.extend(project.package.iter().flat_map(Package::folders));
        hidden.extend(folders_of_answers(project));
        hidden.extend(project.cache.folder().map(Path::to_owned));
        Ok(Self {
            sandbox: Sandbox::new(mode, &hidden)?,
            cache: Arc::clone(&project.cache),
            shortcuts: Shortcuts::default(),
        })
    }

    pub fn builder(&self, compile_limits: Limits, run_limits: Limits) -> Builder<'_> {
        Builder {
            sandbox: &self.sandbox,
            cache: &self.cache,
            shortcuts: Some(&self.shortcuts),
            compile_limits,
            run_limits,
        }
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
    interactor: Option<Interactor>,
    files: NamedFiles,
    reuses_results: bool,
    style: Option<Style>,
    diagnoses: bool,
    runs_warm: bool,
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

        let configured = project.limits();
        let limits = Limits {
            time: options.time_limit.unwrap_or(configured.time),
            memory: options.memory_limit.unwrap_or(configured.memory),
            ..configured
        };
        let compile_limits = project.compile_limits();

        let checker_spec = project.checker_for(problem);
        let tools = (execution.builder(compile_limits, limits), &*project.languages);
        // Each may include testlib, which takes seconds to compile.
        let (checker, interactor) = rayon::join(
            || {
                Checker::prepare(
                    &checker_spec,
                    problem.and_then(Problem::signature),
                    tools,
                    &project.session.cancelled(),
                )
            },
            || prepare_interactor(project, problem, tools),
        );

        let (mut checker, interactor) =
            checker.and_then(|checker| Ok((checker, interactor?))).map_err(|error| project.with_own_names(error))?;
        if let (Checker::Program(program), Some(package)) = (&mut checker, &project.package) {
            program.limits = package.checker_limits;
        }

        let jobs = options.jobs.unwrap_or_else(cores);
        Ok(Self {
            execution,
            limits,
            compile_limits,
            checker_spec,
            checker,
            interactor,
            files: project.named_files(),
            reuses_results: project.package.is_some(),
            style: options.style,
            diagnoses: !options.skips_diagnosis,
            runs_warm: options.runs_warm,
            jobs,
        })
    }

    pub fn grader<'b>(&'b self, problem: Option<&'b dyn Problem>, cancelled: Cancelled<'b>) -> Grader<'b> {
        let builder = self.execution.builder(self.compile_limits, self.limits);
        Grader {
            problem,
            builder,
            checker: &self.checker,
            interactor: self.interactor.as_ref(),
            files: &self.files,
            reuses_results: self.reuses_results,
            style: self.style,
            diagnoses: self.diagnoses,
            runs_warm: self.runs_warm,
            jobs: self.jobs,
            cancelled,
        }
    }

    pub fn answer_check<'b>(&'b self, problem: Option<&'b dyn Problem>) -> AnswerCheck<'b> {
        AnswerCheck::new(problem, &self.checker, &self.execution.sandbox)
    }

    pub fn interactor_name(&self) -> Option<String> {
        self.interactor.as_ref().map(|interactor| interactor.program.spec.to_string())
    }

    pub fn settings_digest(&self) -> String {
        settings_digest(&self.grader(None, &|| false), &self.checker_spec)
    }
}

fn prepare_interactor(
    project: &Project<'_>,
    problem: Option<&dyn Problem>,
    tools: (Builder<'_>, &Languages),
) -> Result<Option<Interactor>> {
    let Some(spec) = project.interactor() else { return Ok(None) };
    let has_checker = project.stated_checker().is_some();
    let conflict = if problem.and_then(Problem::signature).is_some() {
        Some("a problem with a function cannot have an interactor; leave one out, or say `--problem any`")
    } else if project.named_files() != NamedFiles::default() {
        Some("an interactor talks on the standard streams, so leave out the input file and the output file")
    } else if has_checker && !matches!(spec.protocol, CheckerProtocol::Testlib(_)) {
        Some("only a testlib interactor leaves an output for a checker, so leave out the checker")
    } else {
        None
    };
    if let Some(conflict) = conflict {
        return Err(Error::input(conflict));
    }
    let setter_time =
        project.package.as_ref().map_or(project.config.setter_limits().time, |package| package.checker_limits.time);
    let interactor = Interactor::build(&spec, has_checker, setter_time, tools, &project.session.cancelled())?;
    let unbuffered = project.package.as_ref().map(|package| package.unbuffered).unwrap_or_default();
    Ok(Some(Interactor { unbuffered, ..interactor }))
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
