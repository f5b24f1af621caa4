//! `judge stress`: hunts for the smallest input that a submission gets wrong.

use super::context::{Event, Notice, Session};
use super::judging::Judging;
use super::options::JudgingOptions;
use super::project::Project;
use super::project_suite::load_built_in_suite;
use super::report_files::JsonFile;
use super::shards::ClusterRequest;
use super::stress_shards::search_in_shards;
use super::stress_tally::Tally;
use super::submissions::find_submissions;
use super::written_cases::disagreements;
use crate::config::{Mistake, ProblemOptions, REGRESSION_GROUP, save_case};
use crate::execute::language::{Built, Entry};
use crate::files::{self, file_error, write_failure};
use crate::model::{Cancelled, Error, Input, Progress, Random, Result, Share, StressReport, Verdict, digest};
use crate::problem::{Ladder, Problem, SearchSpace, StandIns};
use crate::stress::{Finding, Hunt, Plan, find_counterexample};
use crate::suite::SILENT_REFERENCE;
use rand::SeedableRng;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// A longer counterexample is saved in a file of its own, which the configuration names.
const LONGEST_LISTED: usize = 2000;
/// So many small inputs show whether a reference prints anything at all.
const INPUTS_TO_HEAR_REFERENCE: u64 = 16;
const USUAL_TIME: Duration = Duration::from_secs(30);

#[derive(Clone, Debug, Default)]
pub struct StressRequest {
    pub path: PathBuf,
    pub stand_ins: StandIns,
    pub seed: Option<u64>,
    pub time: Option<Duration>,
    /// They narrow the inputs that are tried.
    pub options: ProblemOptions,
    pub is_exhaustive: bool,
    pub share: Option<Share>,
    /// To have Slurm run the shares of an exhaustive search.
    pub cluster: Option<ClusterRequest>,
    /// For one of those shards: which of the submissions at `path` it searches.
    pub only: Option<PathBuf>,
    /// For one of those shards: where it keeps the number of inputs that it has tried.
    pub tally: Option<PathBuf>,
    /// Whether to add the counterexample to `judge.yaml`.
    pub saves: bool,
    pub json: Option<PathBuf>,
    pub judging: JudgingOptions,
}

pub enum StressOutcome {
    /// With the compiler's log.
    CompileError(String),
    Searched(Box<Searched>),
}

pub struct Searched {
    pub report: StressReport,
    pub problem: Arc<dyn Problem>,
    /// The configuration that now lists the counterexample.
    pub saved_in: Option<PathBuf>,
    /// A failure to shrink, to write the JSON or to save, which does not cost the result.
    pub late_error: Option<Error>,
}

pub fn stress(session: &Session<'_>, request: &StressRequest) -> Result<StressOutcome> {
    let project = Project::open_with(session, &request.judging, &request.stand_ins)?;
    let shared_problem = project.problem_for("stress")?;
    let problem = shared_problem.as_ref();
    refuse_saving_nowhere(request, &project)?;
    let space = problem.search_space(&request.options).map_err(Mistake::in_flag)?;
    let json = JsonFile::claim(request.json.as_deref())?;
    let entry = find_submission(&project, problem, request)?;
    entry.refusal.clone().map_or(Ok(()), Err)?;

    let judging = Judging::prepare(&project, Some(problem), &request.judging, std::slice::from_ref(&request.path))?;
    let cancelled = session.cancelled();
    let tally = request.tally.as_deref().map(Tally::create).transpose()?;
    let progress = |progress: Progress| {
        if let Some(tally) = &tally {
            tally.hear(&progress);
        }
        session.on_progress()(progress);
    };
    let grader = judging.grader(Some(problem), &cancelled);

    progress(Progress::began("Building"));
    let submission = grader.read_submission(&entry)?;
    let build = match grader.builder.build(&submission, &cancelled)? {
        Built::Ready(build) => build,
        Built::CompileError(log) => return Ok(StressOutcome::CompileError(log)),
    };

    if let SearchSpace::Ladder(ladder) = &space {
        try_setters_programs(&project, problem, ladder.as_ref(), &request.judging, &cancelled)?;
    }

    session.frontend.hear(Event::WorkToSave);
    let built_in_suite = project.built_in.map(load_built_in_suite).transpose()?.flatten();
    let hunt = Hunt {
        grader: &grader,
        problem,
        submission: &submission,
        build: &build,
        plan: plan_of(request, &project),
        diagnostic_cases: &built_in_suite.map(|stored| stored.suite.cases).unwrap_or_default(),
        progress: &progress,
        for_student: None,
    };
    let finding = match &request.cluster {
        Some(cluster) => search_in_shards(session, cluster, &space, &entry.path)?,
        None => find_counterexample(&hunt, &space)?,
    };
    progress(Progress::Ended);

    let (saved_in, write_error) = match json.write(&finding.report).and_then(|()| save(request, &project, &finding)) {
        Ok(saved_in) => (saved_in, None),
        Err(error) => (None, Some(error)),
    };
    let late_error = write_error.or(finding.late_error);
    let problem = Arc::clone(shared_problem);
    Ok(StressOutcome::Searched(Box::new(Searched { report: finding.report, problem, saved_in, late_error })))
}

fn find_submission<'a>(project: &'a Project<'_>, problem: &dyn Problem, request: &StressRequest) -> Result<Entry<'a>> {
    let found = find_submissions(project, Some(problem), std::slice::from_ref(&request.path))?;
    let wanted = request.only.as_ref();
    let entry = found.entries.into_iter().find(|entry| wanted.is_none_or(|path| entry.path == *path));
    entry.ok_or_else(|| file_error(wanted.unwrap_or(&request.path), "it is not among the submissions"))
}

pub(super) fn refuse_saving_nowhere(request: &StressRequest, project: &Project<'_>) -> Result<()> {
    if request.saves && project.built_in.is_none() && project.config.declaration().is_none() {
        return Err(Error::input("--save needs a judge.yaml that declares the problem; --json keeps the input too"));
    }
    Ok(())
}

/// A reference that is wrong on a sample, or silent, would make any search meaningless.
pub(super) fn try_setters_programs(
    project: &Project<'_>,
    problem: &dyn Problem,
    ladder: &dyn Ladder,
    options: &JudgingOptions,
    cancelled: Cancelled<'_>,
) -> Result<()> {
    for doubt in ladder.doubts(cancelled)? {
        project.session.notify(Notice::WeakCases(doubt));
    }
    if let Some(error) = disagreements(project, problem, &[], options)?.into_iter().next() {
        return Err(error);
    }
    if !problem.samples().is_empty() || problem.signature().is_some() || problem.is_interactive() {
        return Ok(());
    }

    let randoms = (0..INPUTS_TO_HEAR_REFERENCE).map(Random::seed_from_u64).collect();
    let inputs: Vec<Input> = ladder.draw(0, randoms, cancelled)?.into_iter().flatten().collect();
    if !inputs.is_empty() && problem.answers(&inputs, cancelled)?.iter().all(|answer| answer.trim().is_empty()) {
        return Err(Error::input(SILENT_REFERENCE));
    }
    Ok(())
}

pub(super) fn plan_of(request: &StressRequest, project: &Project<'_>) -> Plan {
    let usual_time = if request.is_exhaustive { None } else { Some(USUAL_TIME) };
    Plan {
        seed: request.seed.unwrap_or(project.config.seed()),
        time: request.time.or(usual_time),
        is_exhaustive: request.is_exhaustive,
        share: request.share,
        has_slow_reference: request.stand_ins.reference.is_some(),
    }
}

/// Returns the file that it saved the counterexample in, if it was asked to and there is one.
fn save(request: &StressRequest, project: &Project<'_>, finding: &Finding) -> Result<Option<PathBuf>> {
    match (&finding.smallest, &finding.report.counterexample) {
        // A submission with nothing to call fails on any input, so this one is nothing to keep.
        (Some(input), Some(found)) if request.saves && found.verdict != Verdict::Ce => {
            save_input(input, project).map(Some)
        }
        _ => Ok(None),
    }
}

pub(super) fn save_input(input: &Input, project: &Project<'_>) -> Result<PathBuf> {
    let listing = project.problem_for("stress")?.listing(input);
    let mut listing = listing.ok_or_else(|| Error::input("this input cannot be listed in the configuration"))?;
    if input.text.len() > LONGEST_LISTED {
        listing.case = serde_json::json!({ "file": write_input_file(input, project)? });
    }
    save_case(&project.config, project.default_config(), &listing, |config| {
        Ok(project.plan_groups(config)?.iter().any(|plan| plan.source.listed().contains(input)))
    })
}

/// Returns its path from the configuration's folder. The name comes from its text, so it is written only once.
fn write_input_file(input: &Input, project: &Project<'_>) -> Result<String> {
    let name = format!("{REGRESSION_GROUP}/{:.12}.in", digest(input.text.as_bytes()));
    let folder = project.config.folder().join(REGRESSION_GROUP);
    std::fs::create_dir_all(&folder).map_err(|error| write_failure(&folder, &error))?;

    let path = project.config.folder().join(&name);
    if !files::exists(&path) {
        files::write_new(&path, input.text.as_bytes())?;
    }
    Ok(name)
}
