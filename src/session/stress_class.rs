//! `judge stress DIR`: hunts in every submission that the suite accepts, so that a class improves the suite.

use super::context::{Event, Session};
use super::judging::Judging;
use super::project::Project;
use super::project_suite::{Attribution, load_built_in_suite};
use super::report_files::JsonFile;
use super::shards::ClusterRequest;
use super::stress::{StressRequest, plan_of, refuse_saving_nowhere, save_input, try_setters_programs};
use super::stress_shards::search_in_shards;
use super::submissions::find_submissions;
use crate::config::Mistake;
use crate::execute::language::{Built, Entry};
use crate::files::path_text;
use crate::grade::{self, Grader, StopPolicy};
use crate::model::{
    Blame, Case, ClassStressReport, Error, Input, Progress, Result, SCHEMA, SharedCase, StressReport, Suite, Verdict,
};
use crate::problem::{Problem, SearchSpace};
use crate::stress::{Broken, Hunt, Plan, fewest_failing_all, find_counterexample};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

const USUAL_TIME_FOR_EACH: Duration = Duration::from_secs(5);

pub struct ClassSearched {
    pub report: ClassStressReport,
    pub problem: Arc<dyn Problem>,
    /// The configuration that now lists the cases.
    pub saved_in: Option<PathBuf>,
    /// A failure that does not cost the result.
    pub late_error: Option<Error>,
}

/// What the hunts share, and what they have found.
struct Class<'a> {
    session: &'a Session<'a>,
    grader: &'a Grader<'a>,
    problem: &'a dyn Problem,
    space: &'a SearchSpace,
    plan: Plan,
    cluster: Option<&'a ClusterRequest>,
    diagnostic_cases: &'a [Case],
    report: ClassStressReport,
    broken: Vec<(String, Broken)>,
    first_error: Option<Error>,
}

pub fn stress_class(session: &Session<'_>, request: &StressRequest) -> Result<ClassSearched> {
    let project = Project::open_with(session, &request.judging, &request.stand_ins)?;
    let shared_problem = project.problem_for("stress")?;
    let problem = shared_problem.as_ref();
    refuse_saving_nowhere(request, &project)?;
    if project.built_in.is_none() && project.config.declaration().is_none() {
        return Err(Error::input(
            "a folder is first judged on the suite, so it needs a judge.yaml that declares the problem",
        ));
    }
    let space = problem.search_space(&request.options).map_err(Mistake::in_flag)?;
    let json = JsonFile::claim(request.json.as_deref())?;
    let stored = project.load_sound_suite(None, Attribution::Own)?;
    let found = find_submissions(&project, Some(problem), std::slice::from_ref(&request.path))?;

    let judging = Judging::prepare(&project, Some(problem), &request.judging, std::slice::from_ref(&request.path))?;
    let cancelled = session.cancelled();
    let grader = judging.grader(Some(problem), &cancelled);
    if let SearchSpace::Ladder(ladder) = &space {
        try_setters_programs(&project, problem, ladder.as_ref(), &request.judging, &cancelled)?;
    }

    session.frontend.hear(Event::WorkToSave);
    let built_in_suite = project.built_in.map(load_built_in_suite).transpose()?.flatten();
    let usual_time = if request.is_exhaustive { None } else { Some(USUAL_TIME_FOR_EACH) };
    let mut class = Class {
        session,
        grader: &grader,
        problem,
        space: &space,
        plan: Plan { time: request.time.or(usual_time), ..plan_of(request, &project) },
        cluster: request.cluster.as_ref(),
        diagnostic_cases: &built_in_suite.map(|stored| stored.suite.cases).unwrap_or_default(),
        report: empty_report(request, found.entries.len()),
        broken: Vec::new(),
        first_error: None,
    };
    found.errors.iter().for_each(|error| class.note_error(error.clone()));
    let accepted = class.accepted(&found.entries, &stored.suite)?;
    class.hunt_in_each(&accepted);
    let inputs = class.share_cases();
    session.on_progress()(Progress::Ended);

    let Class { mut report, first_error, .. } = class;
    report.partial |= cancelled();
    let save = |input: &Input| save_input(input, &project);
    let saved = json
        .write(&report)
        .and_then(|()| inputs.iter().filter(|_| request.saves).map(save).collect::<Result<Vec<_>>>());
    let (saved_in, write_error) = match saved {
        Ok(mut paths) => (paths.pop(), None),
        Err(error) => (None, Some(error)),
    };
    Ok(ClassSearched { report, problem: Arc::clone(shared_problem), saved_in, late_error: write_error.or(first_error) })
}

fn empty_report(request: &StressRequest, submissions: usize) -> ClassStressReport {
    ClassStressReport {
        schema: SCHEMA,
        folder: path_text(&request.path),
        partial: false,
        submissions,
        accepted: 0,
        hunts: Vec::new(),
        errors: Vec::new(),
        cases: Vec::new(),
    }
}

impl<'a> Class<'a> {
    fn accepted(&mut self, entries: &[Entry<'a>], suite: &Suite) -> Result<Vec<Entry<'a>>> {
        let grader = Grader { diagnoses: false, ..*self.grader };
        let graded = grade::grade(&grader, entries, suite, StopPolicy::FailFast, None, &self.session.on_progress())?;
        let mut accepted = Vec::new();
        for (entry, result) in entries.iter().zip(graded.results) {
            match result {
                Some(result) if result.has_judge_error() => {
                    let cause = result
                        .message
                        .or_else(|| result.cases.into_iter().find_map(|case| case.message.map(String::from)));
                    self.note_error(Error::judge(cause.unwrap_or_default()).within(result.path));
                }
                Some(result) if result.verdict == Verdict::Ac => accepted.push(entry.clone()),
                _ => {}
            }
        }
        self.report.accepted = accepted.len();
        Ok(accepted)
    }

    fn note_error(&mut self, error: Error) {
        if error.blame != Blame::Interrupt {
            self.report.errors.push(error.message.clone());
            self.first_error.get_or_insert(error);
        }
    }

    /// An error that is the setter's or the cluster's would come again for each of the others.
    fn hunt_in_each(&mut self, accepted: &[Entry<'a>]) {
        for (number, entry) in (1..).zip(accepted) {
            let prefix = format!("{number} of {}, {}", accepted.len(), path_text(&entry.path));
            match self.hunt_in(entry, &prefix) {
                Ok(report) => {
                    self.report.partial |= report.partial;
                    self.report.hunts.push(report);
                }
                Err(error) => {
                    self.report.partial |= self.cluster.is_some();
                    let is_lasting = error.blame != Blame::Judge || self.cluster.is_some();
                    self.note_error(error.within(path_text(&entry.path)));
                    if is_lasting {
                        let skipped = accepted[number..].iter().filter(|_| !(self.grader.cancelled)());
                        let cause =
                            |entry: &Entry<'_>| format!("{}: the error above ended the search", path_text(&entry.path));
                        self.report.errors.extend(skipped.map(cause));
                        break;
                    }
                }
            }
            if self.report.partial || (self.grader.cancelled)() {
                break;
            }
        }
    }

    fn hunt_in(&mut self, entry: &Entry<'a>, prefix: &str) -> Result<StressReport> {
        let submission = self.grader.read_submission(entry)?;
        let Built::Ready(build) = self.grader.builder.build(&submission, self.grader.cancelled)? else {
            return Err(Error::judge("it compiled once, and now does not"));
        };
        let session = self.session;
        let progress = |progress: Progress| session.on_progress()(progress.of_part(prefix));
        let hunt = Hunt {
            grader: self.grader,
            problem: self.problem,
            submission: &submission,
            build: &build,
            plan: self.plan,
            diagnostic_cases: self.diagnostic_cases,
            progress: &progress,
            for_student: None,
        };
        let finding = match self.cluster {
            Some(cluster) => search_in_shards(session, cluster, self.space, &entry.path)?,
            None => find_counterexample(&hunt, self.space)?,
        };
        finding.late_error.into_iter().for_each(|error| self.note_error(error.within(path_text(&entry.path))));
        if let Some(counterexample) = finding.smallest {
            self.broken.push((finding.report.path.clone(), Broken { build, counterexample }));
        }
        Ok(finding.report)
    }

    /// If they cannot be shared out, each keeps its own counterexample.
    fn share_cases(&mut self) -> Vec<Input> {
        self.session.on_progress()(Progress::began("Choosing the fewest cases that fail them all"));
        let (paths, broken): (Vec<String>, Vec<Broken>) = std::mem::take(&mut self.broken).into_iter().unzip();
        let shared = fewest_failing_all(self.grader, self.problem, &broken, self.plan.seed).unwrap_or_else(|error| {
            self.note_error(error);
            broken.iter().enumerate().map(|(number, one)| (one.counterexample.clone(), [number].into())).collect()
        });
        for (input, fails) in &shared {
            let fails = fails.iter().map(|&number| paths[number].clone()).collect();
            self.report.cases.push(SharedCase { input: input.text.to_string(), size: input.size, fails });
        }
        shared.into_iter().map(|(input, _)| input).collect()
    }
}
