//! `judge run`: judges submissions on a suite.

use super::context::{Event, Notice, Session};
use super::judging::Judging;
use super::options::JudgingOptions;
use super::package_time::with_time_limit;
use super::project::Project;
use super::record::Record;
use super::report_files::{ReportFiles, ReportRequest, Reported, read_run_report};
use super::run_cases::{CaseChoice, FreshRequest, LoadedCases, fresh_cases_for};
use super::run_steps::Run;
use super::shards::ClusterRequest;
use super::submissions::{Submissions, gather_submissions, roster_of};
use crate::classroom::Only;
use crate::config::ANY_PROBLEM;
use crate::execute::language::Found;
use crate::execute::sandbox::{Level, Mode};
use crate::files::{self, Destination, argument_name};
use crate::grade::{self, StopPolicy};
use crate::model::{Blame, Error, FreshCases, Result, RunReport, SCHEMA, Settings, Shard, Share, Suite};
use crate::problem::Problem;
use crate::report::Format;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Clone, Debug, Default)]
pub struct RunRequest {
    /// Source files, executables, or folders to search for them.
    pub paths: Vec<PathBuf>,
    /// Whether they are a class's download, whatever they look like.
    pub is_class: bool,
    /// With any, only a student's files that match one are judged.
    pub only: Vec<Only>,
    /// In place of the project.
    pub package: Option<PathBuf>,
    pub cases: CaseChoice,
    pub fresh: Option<FreshRequest>,
    /// Whether feedback goes without a failing input where only hidden cases fail.
    pub withholds_examples: bool,
    pub stop_policy: StopPolicy,
    pub share: Option<Share>,
    pub cluster: Option<ClusterRequest>,
    /// An earlier report, whose results stand for whatever has not changed.
    pub resume: Option<PathBuf>,
    pub judging: JudgingOptions,
    pub reports: ReportRequest,
}

pub struct RunOutcome {
    pub reported: Reported,
    /// Whether some place among the submissions could not be searched.
    pub has_unsearched_places: bool,
    /// Why the work did not all get done, such as a shard that was given up. It does not cost the results.
    pub late_error: Option<Error>,
}

pub fn run(session: &Session<'_>, request: &RunRequest) -> Result<RunOutcome> {
    let project = Project::open_either(session, &request.judging, request.package.as_deref())?;
    let report_files = ReportFiles::claim(&request.reports)?;
    let earlier = report_to_resume(request)?;

    let mut cases = LoadedCases::load(&project, &request.cases)?;
    let fresh = match request.cases {
        CaseChoice::Suite { .. } => fresh_cases_for(request.fresh, earlier.as_ref()),
        CaseChoice::Input(_) => None,
    };
    fresh.map(|fresh| cases.add_fresh(&project, fresh)).transpose()?;
    let LoadedCases { whole, problem, folder } = cases;
    let suite = match &request.cases {
        CaseChoice::Suite { selection, .. } => selection.apply(&whole)?,
        CaseChoice::Input(_) => Cow::Borrowed(&whole),
    };

    let is_class = request.is_class || !request.only.is_empty() || request.reports.needs_students();
    let mut submissions = gather_submissions(&project, problem.as_deref(), &request.paths, is_class, &request.only)?;
    let shard = request.share.map(|share| keep_share(&mut submissions.found, share));

    let mut secrets = request.paths.clone();
    secrets.extend(folder.into_iter().chain(submissions.copies()).chain(request.reports.grading.roster.clone()));
    let options = with_time_limit(&project, &whole, &request.judging)?;
    let judging = Judging::prepare(&project, problem.as_deref(), &options, &secrets)?;
    let policy = match (request.stop_policy, &project.package) {
        // A package's own judge would score the cases after a time-out.
        (StopPolicy::GroupAtTimeOut, Some(package)) if package.is_scored() => StopPolicy::SettledGroupAtTimeOut,
        (policy, _) => policy,
    };

    let settings = settings_of(&judging, request.stop_policy, fresh);
    let mut report = report_without_results(&judging, problem.as_deref(), &suite, settings, &submissions);
    report.shard = shard;
    if report.class.is_some() {
        report_files.gradebook.enrol(&mut report)?;
        warn_of_slips(&project, request);
    }
    let earlier = earlier.and_then(|earlier| resumable(session, request, earlier, &mut report));

    session.frontend.hear(Event::WorkToSave);
    let cancelled = session.cancelled();
    let grader = judging.grader(problem.as_deref(), &cancelled);
    let record = Record::new(report, &submissions.found.entries, &suite);
    let earlier = earlier.as_ref();
    let run =
        Run { session, submissions: &submissions, suite: &suite, grader: &grader, policy, earlier, record: &record };

    // Before anything is saved, since the file that is resumed is mostly the one that is written.
    let left = run.recall();
    let worked = record.saving_during(session, &report_files, || {
        match &request.cluster {
            Some(cluster) if !left.is_empty() => run.judge_on_cluster(cluster, options.time_limit)?,
            _ => run.judge(&left)?,
        }
        if request.reports.feedback.is_some() {
            run.prepare_feedback(&report_files, &whole, !request.withholds_examples, project.config.seed())?;
        }
        Ok(())
    });

    Ok(RunOutcome {
        reported: report_files.write(session, record.into_report(), problem.clone())?,
        has_unsearched_places: !submissions.found.errors.is_empty(),
        late_error: worked.err().filter(|error| error.blame != Blame::Interrupt),
    })
}

/// So that one command both starts a run and takes it up again, its own report need not exist yet.
fn report_to_resume(request: &RunRequest) -> Result<Option<RunReport>> {
    let Some(path) = &request.resume else { return Ok(None) };
    let is_own =
        request.reports.files.contains(&(Format::Json, path.clone())) && !Destination::is_standard_output(path);
    if is_own && !files::exists(path) { Ok(None) } else { read_run_report(path).map(Some) }
}

/// Either would give a whole class grades that look real.
fn warn_of_slips(project: &Project<'_>, request: &RunRequest) {
    let (folder, is_whole) = match &request.cases {
        CaseChoice::Suite { folder, selection, .. } => (folder.as_ref(), selection.is_whole()),
        CaseChoice::Input(_) => (None, false),
    };
    if request.reports.grading.upload.is_some() && !is_whole {
        project.session.notify(Notice::AboutClass("the upload's scores come from only a part of the suite".to_owned()));
    }
    if let (None, None, Some(built_in)) = (&project.config.path, folder, project.built_in) {
        project.session.notify(Notice::BuiltInProblemUsed(built_in.problem.name().to_owned()));
    }
}

/// The submissions are dealt to the shares in turn.
fn keep_share(found: &mut Found<'_>, Share { index, count }: Share) -> Shard {
    let roster = roster_of(&found.entries);
    found.entries = found.entries.drain(..).skip(index - 1).step_by(count).collect();
    Shard { index, count, roster }
}

fn settings_of(judging: &Judging, stop_policy: StopPolicy, fresh_cases: Option<FreshCases>) -> Settings {
    Settings {
        time_limit_ms: judging.limits.time.as_millis() as u64,
        memory_limit_kib: judging.limits.memory / 1024,
        checker: judging.checker_spec.to_string(),
        interactor: judging.interactor_name(),
        fail_fast: stop_policy == StopPolicy::FailFast,
        keep_going: stop_policy == StopPolicy::KeepGoing,
        fresh_cases,
        digest: judging.settings_digest(),
    }
}

fn report_without_results(
    judging: &Judging,
    problem: Option<&dyn Problem>,
    suite: &Suite,
    settings: Settings,
    submissions: &Submissions<'_>,
) -> RunReport {
    RunReport {
        schema: SCHEMA,
        problem: problem.map_or(ANY_PROBLEM, Problem::name).to_owned(),
        sandbox: judging.execution.sandbox.level.to_string(),
        partial: false,
        shard: None,
        settings,
        max_score: suite.max_score(),
        passed_over: submissions.found.passed_over.clone(),
        unfinished: Vec::new(),
        unfinished_folders: BTreeMap::new(),
        empty_folders: submissions.found.empty_folders.clone(),
        submissions: Vec::new(),
        suite: grade::summarise(suite),
        class: submissions.class.clone(),
    }
}

/// The earlier report, if it was judged as `now` will be.
fn resumable(
    session: &Session<'_>,
    request: &RunRequest,
    earlier: RunReport,
    now: &mut RunReport,
) -> Option<RunReport> {
    // On a cluster it is the nodes' best sandbox that counts, and not this machine's.
    if request.cluster.is_some() && request.judging.sandbox == Mode::Auto && earlier.sandbox != Level::Off.to_string() {
        now.sandbox.clone_from(&earlier.sandbox);
    }
    if earlier.settings.digest == now.settings.digest
        && earlier.problem == now.problem
        && earlier.sandbox == now.sandbox
    {
        return Some(earlier);
    }
    session.notify(Notice::CannotResume(argument_name(request.resume.as_ref()?)));
    None
}
