//! `judge stress`: hunts for the smallest input that a submission gets wrong.

use super::context::{Event, Session};
use super::judging::{Judging, JudgingOptions};
use super::project::{Project, load_built_in_suite, plan_groups};
use super::report_files::JsonFile;
use crate::config::{Mistake, ProblemOptions, save_case};
use crate::execute::language::Built;
use crate::model::{Error, Input, Progress, Result, Share, StressReport, Verdict};
use crate::problem::{BuiltIn, Problem};
use crate::stress::{Finding, Hunt, Plan, find_counterexample};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

const USUAL_TIME: Duration = Duration::from_secs(30);

#[derive(Clone, Debug, Default)]
pub struct StressRequest {
    pub path: PathBuf,
    pub seed: Option<u64>,
    pub time: Option<Duration>,
    /// They narrow the inputs that are tried.
    pub options: ProblemOptions,
    pub is_exhaustive: bool,
    pub share: Option<Share>,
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
    let project = Project::open(session)?;
    let built_in = project.problem_for("stress")?;
    let problem = built_in.problem.as_ref();
    let space = problem.input_space(&request.options).map_err(Mistake::in_flag)?;
    let json = JsonFile::claim(request.json.as_deref())?;
    let language = project.languages.of_file(&request.path)?;

    let judging = Judging::prepare(&project, &request.judging, &[request.path.clone(), project.config.cases_folder()])?;
    let cancelled = session.cancelled();
    let progress = session.on_progress();
    let grader = judging.grader(Some(problem), &cancelled);

    progress(Progress::began("Building"));
    let submission = grader.read_submission(&request.path, language)?;
    let build = match grader.builder.build(&submission, &cancelled)? {
        Built::Ready(build) => build,
        Built::CompileError(log) => return Ok(StressOutcome::CompileError(log)),
    };

    session.frontend.hear(Event::WorkToSave);
    let finding = find_counterexample(&Hunt {
        grader: &grader,
        problem,
        space: space.as_ref(),
        submission: &submission,
        build: &build,
        plan: plan_of(request, &project),
        diagnostic_cases: &load_built_in_suite(built_in)?.map(|stored| stored.suite.cases).unwrap_or_default(),
        progress: &progress,
    })?;
    progress(Progress::Ended);

    let (saved_in, write_error) = match json.write(&finding.report).and_then(|()| save(request, &project, &finding)) {
        Ok(saved_in) => (saved_in, None),
        Err(error) => (None, Some(error)),
    };
    let late_error = write_error.or(finding.late_error);
    let problem = Arc::clone(&built_in.problem);
    Ok(StressOutcome::Searched(Box::new(Searched { report: finding.report, problem, saved_in, late_error })))
}

fn plan_of(request: &StressRequest, project: &Project<'_>) -> Plan {
    let usual_time = if request.is_exhaustive { None } else { Some(USUAL_TIME) };
    Plan {
        seed: request.seed.unwrap_or(project.config.seed()),
        time: request.time.or(usual_time),
        is_exhaustive: request.is_exhaustive,
        share: request.share,
    }
}

/// Returns the file that it saved the counterexample in, if it was asked to and there is one.
fn save(request: &StressRequest, project: &Project<'_>, finding: &Finding) -> Result<Option<PathBuf>> {
    match (&finding.smallest, &finding.report.counterexample, project.built_in) {
        // A submission with nothing to call fails on any input, so this one is nothing to keep.
        (Some(input), Some(found), Some(built_in)) if request.saves && found.verdict != Verdict::Ce => {
            save_input(input, project, built_in).map(Some)
        }
        _ => Ok(None),
    }
}

fn save_input(input: &Input, project: &Project<'_>, built_in: &BuiltIn) -> Result<PathBuf> {
    let listing = built_in.problem.listing(input);
    let listing = listing.ok_or_else(|| Error::input("this input cannot be listed in the configuration"))?;
    save_case(&project.config, built_in.config_text, &listing, |config| {
        Ok(plan_groups(config, Some(built_in))?.iter().any(|plan| plan.source.listed().contains(input)))
    })
}
