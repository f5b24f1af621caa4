//! `judge run`: judges submissions on a suite.

use super::context::{Event, Notice, Session};
use super::judging::Judging;
use super::options::JudgingOptions;
use super::package_time::with_time_limit;
use super::project::Project;
use super::project_suite::Attribution;
use super::report_files::{ReportFiles, ReportRequest, Reported, read_run_report};
use super::solve::read_input;
use super::submissions::find_submissions;
use crate::config::ANY_PROBLEM;
use crate::execute::language::Found;
use crate::files::{argument_name, path_text};
use crate::grade::{self, StopPolicy};
use crate::model::{Case, Result, RunReport, SCHEMA, Settings, Shard, Share, Suite, SuiteSummary, digest_parts};
use crate::problem::Problem;
use crate::suite::Selection;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct RunRequest {
    /// Source files, executables, or folders to search for them.
    pub paths: Vec<PathBuf>,
    /// In place of the project.
    pub package: Option<PathBuf>,
    pub cases: CaseChoice,
    pub stop_policy: StopPolicy,
    pub share: Option<Share>,
    /// An earlier report, whose results stand for whatever has not changed.
    pub resume: Option<PathBuf>,
    pub judging: JudgingOptions,
    pub reports: ReportRequest,
}

#[derive(Clone, Debug)]
pub enum CaseChoice {
    /// From `folder`, or else the project's suite. `problem` overrides which problem they are taken to be of.
    Suite { folder: Option<PathBuf>, problem: Option<String>, selection: Selection },
    /// One input, against the reference: a file, `-`, or the input itself.
    Input(PathBuf),
}

impl Default for CaseChoice {
    fn default() -> Self {
        Self::Suite { folder: None, problem: None, selection: Selection::default() }
    }
}

pub struct RunOutcome {
    pub reported: Reported,
    /// Whether some place among the submissions could not be searched.
    pub has_unsearched_places: bool,
}

struct LoadedCases {
    whole: Suite,
    problem: Option<Arc<dyn Problem>>,
    folder: Option<PathBuf>,
}

pub fn run(session: &Session<'_>, request: &RunRequest) -> Result<RunOutcome> {
    let project = Project::open_either(session, &request.judging, request.package.as_deref())?;
    let report_files = ReportFiles::claim(&request.reports)?;
    let LoadedCases { whole, problem, folder } = load_cases(&project, &request.cases)?;
    let suite = match &request.cases {
        CaseChoice::Suite { selection, .. } => selection.apply(&whole)?,
        CaseChoice::Input(_) => Cow::Borrowed(&whole),
    };

    let mut found = find_submissions(&project, problem.as_deref(), &request.paths)?;
    let shard = request.share.map(|share| keep_share(&mut found, share));

    let mut secrets = request.paths.clone();
    secrets.extend(folder);
    let options = with_time_limit(&project, &whole, &request.judging)?;
    let judging = Judging::prepare(&project, problem.as_deref(), &options, &secrets)?;
    let policy = match (request.stop_policy, &project.package) {
        // A package's own judge would score the cases after a time-out.
        (StopPolicy::GroupAtTimeOut, Some(package)) if package.is_scored() => StopPolicy::SettledGroupAtTimeOut,
        (policy, _) => policy,
    };

    let mut report = report_without_results(&judging, problem.as_deref(), &suite, request.stop_policy, shard);
    let earlier = match &request.resume {
        Some(path) => resumable(session, path, &report)?,
        None => None,
    };

    session.frontend.hear(Event::WorkToSave);
    let cancelled = session.cancelled();
    let grader = judging.grader(problem.as_deref(), &cancelled);
    let graded = grade::grade(&grader, &found.entries, &suite, policy, earlier.as_ref(), &session.on_progress())?;
    if earlier.is_some() {
        session.notify(Notice::Resumed { unchanged: graded.recalled, submissions: found.entries.len() });
    }

    for (entry, result) in found.entries.iter().zip(graded.results) {
        match result {
            Some(result) => report.submissions.push(result),
            None => {
                report.unfinished.push(path_text(&entry.path));
                report.unfinished_folders.insert(path_text(&entry.path), entry.folder.clone());
            }
        }
    }
    report.partial = !report.unfinished.is_empty();
    report.suite = grade::summarise(&suite, &report.submissions);
    report.passed_over = found.passed_over;
    report.empty_folders = found.empty_folders;

    Ok(RunOutcome {
        reported: report_files.write(session, report, problem.clone()),
        has_unsearched_places: !found.errors.is_empty(),
    })
}

fn load_cases(project: &Project<'_>, choice: &CaseChoice) -> Result<LoadedCases> {
    match choice {
        CaseChoice::Suite { folder, problem, .. } => {
            let stored = project.load_sound_suite(
                folder.as_deref(),
                problem.as_deref().map_or(Attribution::Inferred, Attribution::Named),
            )?;
            Ok(LoadedCases { whole: stored.suite, problem: stored.problem, folder: stored.folder })
        }
        CaseChoice::Input(source) => {
            let problem = project.problem_for("run --input")?;
            let given = read_input(project.session, source, problem.as_ref())?;
            let case = Case::new("input", &given.input, &given.answer(project.session, problem.as_ref())?);
            Ok(LoadedCases {
                whole: Suite::evenly_scored(vec![case]),
                problem: Some(Arc::clone(problem)),
                folder: None,
            })
        }
    }
}

/// The submissions are dealt to the shares in turn.
fn keep_share(found: &mut Found<'_>, Share { index, count }: Share) -> Shard {
    // Names alone, since each machine may keep the folder somewhere else.
    let names = found.entries.iter().map(|entry| entry.path.file_name().unwrap_or_default().as_encoded_bytes());
    let roster = digest_parts(names);

    found.entries = found.entries.drain(..).skip(index - 1).step_by(count).collect();
    Shard { index, count, roster }
}

fn report_without_results(
    judging: &Judging,
    problem: Option<&dyn Problem>,
    suite: &Suite,
    stop_policy: StopPolicy,
    shard: Option<Shard>,
) -> RunReport {
    let settings = Settings {
        time_limit_ms: judging.limits.time.as_millis() as u64,
        memory_limit_kib: judging.limits.memory / 1024,
        checker: judging.checker_spec.to_string(),
        interactor: judging.interactor_name(),
        fail_fast: stop_policy == StopPolicy::FailFast,
        keep_going: stop_policy == StopPolicy::KeepGoing,
        digest: judging.settings_digest(),
    };
    RunReport {
        schema: SCHEMA,
        problem: problem.map_or(ANY_PROBLEM, Problem::name).to_owned(),
        sandbox: judging.execution.sandbox.level.to_string(),
        partial: false,
        shard,
        settings,
        max_score: suite.max_score(),
        passed_over: Vec::new(),
        unfinished: Vec::new(),
        unfinished_folders: BTreeMap::new(),
        empty_folders: Vec::new(),
        submissions: Vec::new(),
        suite: SuiteSummary::default(),
        class: None,
    }
}

/// The earlier report, if it was judged as `now` will be.
fn resumable(session: &Session<'_>, path: &Path, now: &RunReport) -> Result<Option<RunReport>> {
    let earlier = read_run_report(path)?;
    if earlier.settings.digest == now.settings.digest
        && earlier.problem == now.problem
        && earlier.sandbox == now.sandbox
    {
        return Ok(Some(earlier));
    }
    session.notify(Notice::CannotResume(argument_name(path)));
    Ok(None)
}
