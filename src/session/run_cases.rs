//! The cases that `judge run` judges on: a suite's, with any fresh ones, or one input.

use super::context::Notice;
use super::project::Project;
use super::project_suite::Attribution;
use super::solve::read_input;
use crate::model::{Case, Error, FreshCases, Progress, Result, RunReport, Suite};
use crate::problem::{Bench, Problem};
use crate::suite::{self, FRESH_GROUP, Selection};
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::Arc;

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

#[derive(Clone, Copy, Debug)]
pub struct FreshRequest {
    pub count: usize,
    pub seed: Option<u64>,
}

/// A run that is resumed goes on with those that it had, even if they are not asked for again.
pub fn fresh_cases_for(request: Option<FreshRequest>, earlier: Option<&RunReport>) -> Option<FreshCases> {
    let earlier = earlier.and_then(|report| report.settings.fresh_cases);
    let Some(FreshRequest { count, seed }) = request else { return earlier };
    // Every reader of JSON holds 48 bits exactly.
    let new_seed = || RandomState::new().hash_one(0) >> 16;
    Some(FreshCases { count, seed: seed.or(earlier.map(|fresh| fresh.seed)).unwrap_or_else(new_seed) })
}

pub struct LoadedCases {
    pub whole: Suite,
    pub problem: Option<Arc<dyn Problem>>,
    pub folder: Option<PathBuf>,
}

impl LoadedCases {
    pub fn load(project: &Project<'_>, choice: &CaseChoice) -> Result<Self> {
        match choice {
            CaseChoice::Suite { folder, problem, .. } => {
                let attribution = problem.as_deref().map_or(Attribution::Inferred, Attribution::Named);
                let stored = project.load_sound_suite(folder.as_deref(), attribution)?;
                Ok(Self { whole: stored.suite, problem: stored.problem, folder: stored.folder })
            }
            CaseChoice::Input(source) => {
                let problem = project.problem_for("run --input")?;
                let given = read_input(project.session, source, problem.as_ref())?;
                let case = Case::new("input", &given.input, &given.answer(project.session, problem.as_ref())?);
                Ok(Self { whole: Suite::evenly_scored(vec![case]), problem: Some(Arc::clone(problem)), folder: None })
            }
        }
    }

    pub fn add_fresh(&mut self, project: &Project<'_>, fresh: FreshCases) -> Result<()> {
        let Some(problem) = self.problem.as_deref() else {
            return Err(Error::input(
                "--fresh-cases needs a reference to answer them, and these cases have none; \
                 `judge init --from FILE` declares a problem that has one",
            ));
        };
        let session = project.session;
        let (progress, cancelled) = (session.on_progress(), session.cancelled());
        let bench = Bench { examiner: None, progress: &progress, cancelled: &cancelled };
        let freshened = suite::add_fresh_cases(&mut self.whole, problem, &project.groups, fresh, bench)
            .map_err(|error| error.within("--fresh-cases"))?;
        progress(Progress::Ended);

        session.notify(Notice::FreshCasesAdded(FreshCases { count: freshened.added, ..fresh }));
        if freshened.added < fresh.count {
            session.notify(Notice::WeakCases("no more inputs were found that the suite lacks".to_owned()));
        }
        if !freshened.earn_points {
            session.notify(Notice::WeakCases(format!(
                "no group with points has `source: random` or `program`, so the fresh cases are a group `{FRESH_GROUP}` \
                 that can change a verdict but no score"
            )));
        }
        Ok(())
    }
}
