//! The configuration that a job works with, and the problem and the suite that go with it.

use super::context::{Notice, Session};
use crate::config::{ANY_PROBLEM, Config, Mistake};
use crate::execute::language::Languages;
use crate::files::{self, file_error};
use crate::model::{Error, Result};
use crate::problem::{BuiltIn, GroupPlan, Problem, problem_names};
use crate::suite::{self, Expectation, Manifest, StoredSuite};
use crate::wording::either;
use std::path::Path;
use std::sync::Arc;

pub struct Project<'a> {
    pub session: &'a Session<'a>,
    pub config: Config,
    /// `None` for `problem: any`.
    pub built_in: Option<&'a BuiltIn>,
    pub groups: Vec<GroupPlan>,
    pub languages: Languages,
}

impl<'a> Project<'a> {
    /// All of the configuration is checked, whichever part the job needs.
    pub fn open(session: &'a Session<'a>) -> Result<Self> {
        let config = match Config::find(session.config_path.as_deref())? {
            Some(config) => config,
            None => Config::parse(session.default_problem().config_text, None)?,
        };
        let built_in = match config.problem_name() {
            Some(name) => choose_problem(session, name).map_err(|mistake| config.error_at(&mistake))?,
            None => Some(session.default_problem()),
        };

        let groups = plan_groups(&config, built_in)?;
        let languages = Languages::new(&config.languages(&Languages::built_in_ids())?);
        Ok(Self { session, config, built_in, groups, languages })
    }

    /// For a command that cannot work without a reference.
    pub fn problem_for(&self, command: &str) -> Result<&'a BuiltIn> {
        self.built_in.ok_or_else(|| {
            Error::input(format!(
                "`judge {command}` needs a reference solver, and the configuration says `problem: any`"
            ))
        })
    }

    /// For the jobs that release 0.1 did for the default problem, even under `problem: any`.
    pub fn problem_or_default(&self) -> &'a BuiltIn {
        self.built_in.unwrap_or(self.session.default_problem())
    }

    /// The suite in `folder`, or else the project's own, whatever is wrong with its cases.
    /// `problem_name` is what the user says that they are cases of.
    pub fn load_suite(&self, folder: Option<&Path>, problem_name: Option<&str>) -> Result<StoredSuite> {
        let built_in = match problem_name {
            Some(name) => choose_problem(self.session, name).map_err(Mistake::in_flag)?,
            None => self.built_in,
        };
        let expectation = match built_in.map(|built_in| Arc::clone(&built_in.problem)) {
            None => Expectation::AnyProblem,
            Some(problem) if folder.is_some() && problem_name.is_none() => Expectation::Perhaps(problem),
            Some(problem) => Expectation::Certainly(problem),
        };

        match folder {
            Some(folder) => suite::load(folder, expectation),
            None => self.own_suite(expectation),
        }
    }

    /// The same, refused if any case is unusable, and with a notice if any is in doubt.
    pub fn load_sound_suite(&self, folder: Option<&Path>, problem_name: Option<&str>) -> Result<StoredSuite> {
        let stored = self.load_suite(folder, problem_name)?;
        if let Some(error) = stored.unusable.first() {
            return Err(error.clone());
        }

        for doubts in [stored.drift.clone(), stored.disputed_answers(&self.session.cancelled())?] {
            if !doubts.is_empty() {
                self.session.notify(Notice::DoubtfulCases(doubts));
            }
        }
        Ok(stored)
    }

    fn own_suite(&self, expectation: Expectation) -> Result<StoredSuite> {
        let folder = self.config.cases_folder();
        let has_file = self.config.path.is_some();
        // With no configuration, a folder that happens to be called `cases` is not ours.
        let is_stored = if has_file { files::exists(&folder) } else { folder.join(Manifest::FILE_NAME).exists() };

        let mut stored =
            if is_stored { suite::load(&folder, expectation)? } else { self.built_in_suite(&expectation)? };
        if !self.is_current(&stored) {
            self.session.notify(if has_file { Notice::StaleSuite(folder) } else { Notice::UsingSuite(folder) });
        }
        if has_file && stored.manifest.is_some() {
            self.apply_points(&mut stored);
        }
        Ok(stored)
    }

    /// It serves only where the configuration asks for just those cases.
    fn built_in_suite(&self, expectation: &Expectation) -> Result<StoredSuite> {
        let stored = self.built_in.map(load_built_in_suite).transpose()?.flatten();
        let Some(mut stored) = stored.filter(|stored| self.is_current(stored)) else {
            let cause = "there is no such folder; run `judge gen`, or name a folder with --cases";
            return Err(file_error(&self.config.cases_folder(), cause));
        };

        if matches!(expectation, Expectation::AnyProblem) {
            stored.problem = None;
        }
        Ok(stored)
    }

    fn is_current(&self, stored: &StoredSuite) -> bool {
        match (&stored.manifest, self.built_in) {
            (None, _) => true,
            (Some(manifest), Some(built_in)) => manifest.follows(&*built_in.problem, &self.groups, self.config.seed()),
            (Some(_), None) => false,
        }
    }

    /// A change of points or scoring needs no new cases.
    fn apply_points(&self, stored: &mut StoredSuite) {
        for group in &mut stored.suite.groups {
            if let Some(plan) = self.groups.iter().find(|plan| plan.group.name == group.name) {
                *group = plan.group.clone();
            }
        }
    }
}

pub fn load_built_in_suite(built_in: &BuiltIn) -> Result<Option<StoredSuite>> {
    built_in.manifest_text.map(|text| suite::load_built_in(&built_in.problem, text)).transpose()
}

fn choose_problem<'a>(session: &'a Session<'a>, name: &str) -> Result<Option<&'a BuiltIn>, Mistake> {
    match session.problem_named(name) {
        Some(built_in) => Ok(Some(built_in)),
        None if name == ANY_PROBLEM => Ok(None),
        None => {
            Err(Mistake::new(format_args!("expected {}, found `{name}`", either(&problem_names(session.problems))))
                .under("problem"))
        }
    }
}

/// Those of the file, or else those of the problem's built-in configuration.
pub fn plan_groups(config: &Config, built_in: Option<&BuiltIn>) -> Result<Vec<GroupPlan>> {
    let Some(BuiltIn { problem, config_text, .. }) = built_in else {
        if config.groups().is_some() {
            let cause = "no cases can be generated for `problem: any`; its groups are the folders in cases/";
            return Err(config.error_at(&Mistake::new(cause).under("groups")));
        }
        return Ok(Vec::new());
    };

    let problem: &dyn Problem = problem.as_ref();
    match config.groups() {
        Some(_) => suite::plan_groups(problem, config),
        None => suite::plan_groups(problem, &Config::parse(config_text, None)?),
    }
}
