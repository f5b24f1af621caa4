//! Finds the suite that a job works with, and gives it the configuration's points.

use super::context::Notice;
use super::project::{Project, choose_problem};
use crate::config::Mistake;
use crate::files::{self, file_error, path_text};
use crate::model::{Case, Error, Group, Result, Scoring, Suite};
use crate::problem::{BuiltIn, DECLARED_PROBLEM, enclosing_package};
use crate::suite::{self, Expectation, Freshness, Manifest, Scrutiny, StoredSuite};
use crate::wording::either;
use std::path::Path;
use std::sync::Arc;

/// Which problem a folder's cases are taken to be of.
#[derive(Clone, Copy)]
pub enum Attribution<'a> {
    /// The project's, or none if they turn out not to be.
    Inferred,
    /// The project's, so that any other case is unusable.
    Own,
    /// The one that the user names.
    Named(&'a str),
}

impl Project<'_> {
    /// The suite in `folder`, or else the project's own, whatever is wrong with its cases.
    pub fn load_suite(&self, folder: Option<&Path>, attribution: Attribution<'_>) -> Result<StoredSuite> {
        let mut stored = match &self.package {
            Some(package) => suite::load_package(package)?,
            None => self.load_folder(folder, attribution)?,
        };
        // A suite from before its group was hidden must not give it away.
        for group in &mut stored.suite.groups {
            group.hidden |= self.groups.iter().any(|plan| plan.group.hidden && plan.group.name == group.name);
        }
        stored.suite.settle_worths();
        Ok(stored)
    }

    fn load_folder(&self, folder: Option<&Path>, attribution: Attribution<'_>) -> Result<StoredSuite> {
        let problem = match attribution {
            Attribution::Named(name) => choose_problem(self.session, name)
                .map_err(Mistake::in_flag)?
                .map(|built_in| Arc::clone(&built_in.problem)),
            Attribution::Inferred | Attribution::Own => self.problem.clone(),
        };
        let is_inferred = matches!(attribution, Attribution::Inferred);
        let expectation = match problem {
            None => Expectation::AnyProblem,
            Some(problem) if folder.is_some() && is_inferred => Expectation::Perhaps(problem),
            Some(problem) => Expectation::Certainly(problem),
        };

        let Some(folder) = folder else { return self.own_suite(expectation) };
        if let Some(package) = enclosing_package(folder) {
            self.session.notify(Notice::PackageNotUsed(package));
        }
        let mut stored = suite::load(folder, expectation, self.interactor().is_some())?;
        let is_of_declared = stored.manifest.as_ref().is_some_and(|manifest| manifest.problem == DECLARED_PROBLEM);
        if is_inferred && is_of_declared && stored.problem.is_none() {
            self.session.notify(Notice::DeclarationNotAtHand(folder.to_owned()));
        }
        if self.is_own_folder(folder) {
            self.score_folders(&mut stored.suite)?;
        }
        Ok(stored)
    }

    /// The same, refused if any case is unusable, and with a notice if any is in doubt.
    pub fn load_sound_suite(&self, folder: Option<&Path>, attribution: Attribution<'_>) -> Result<StoredSuite> {
        let stored = self.load_suite(folder, attribution)?;
        if let Some(error) = stored.unusable.first() {
            return Err(error.clone());
        }

        for doubts in [stored.drift.clone(), stored.disputes(Scrutiny::UnrecordedCases, &self.session.cancelled())?] {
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

        let mut stored = if is_stored {
            suite::load(&folder, expectation, self.interactor().is_some())?
        } else {
            self.built_in_suite(&expectation)?
        };
        match self.freshness(&stored) {
            Freshness::Current => {}
            Freshness::Stale(_) | Freshness::Unsure if has_file => self.session.notify(Notice::StaleSuite(folder)),
            _ => self.session.notify(Notice::UsingSuite(folder)),
        }
        if has_file && stored.manifest.is_some() {
            self.apply_points(&mut stored);
        }
        self.score_folders(&mut stored.suite)?;
        Ok(stored)
    }

    /// It serves only where the configuration asks for just those cases.
    fn built_in_suite(&self, expectation: &Expectation) -> Result<StoredSuite> {
        let stored = self.built_in.map(load_built_in_suite).transpose()?.flatten();
        let Some(mut stored) = stored.filter(|stored| self.freshness(stored) == Freshness::Current) else {
            let cause = "there is no such folder; run `judge gen`, or name a folder with --cases";
            return Err(file_error(&self.config.cases_folder(), cause));
        };

        if matches!(expectation, Expectation::AnyProblem) {
            stored.problem = None;
        }
        Ok(stored)
    }

    fn is_own_folder(&self, folder: &Path) -> bool {
        folder.canonicalize().ok() == self.config.cases_folder().canonicalize().ok()
    }

    fn freshness(&self, stored: &StoredSuite) -> Freshness {
        match (&stored.manifest, &self.problem) {
            (None, _) => Freshness::Current,
            (Some(manifest), Some(problem)) => {
                Freshness::of(manifest, problem.as_ref(), &self.groups, self.config.seed())
            }
            (Some(_), None) => Freshness::Unsure,
        }
    }

    /// What has changed since the suite was generated, if it is the one beside a `judge.yaml`.
    pub fn changes_since_gen(&self, stored: &StoredSuite) -> Vec<String> {
        let is_own = stored.folder.as_deref().is_some_and(|folder| self.is_own_folder(folder));
        match self.freshness(stored) {
            Freshness::Stale(changes) if is_own && self.config.path.is_some() => changes,
            _ => Vec::new(),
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

    /// The groups come in the configuration's order. The cases of any other folder follow, and earn nothing.
    fn score_folders(&self, suite: &mut Suite) -> Result<()> {
        if self.scored_folders.is_empty() {
            return Ok(());
        }
        if self.scored_folders.iter().all(|group| group.points == 0.0) {
            self.session.notify(Notice::NoGroupHasPoints);
        }
        let place_of = |case: &Case| self.scored_folders.iter().position(|group| is_within(case, &group.name));
        for (index, group) in self.scored_folders.iter().enumerate() {
            if !suite.cases.iter().any(|case| place_of(case) == Some(index)) {
                return Err(self.no_such_folder(index, group, suite));
            }
        }

        let mut cases = std::mem::take(&mut suite.cases);
        cases.sort_by_key(|case| place_of(case).unwrap_or(usize::MAX));
        suite.groups.clear();
        for members in cases.chunk_by(Case::is_in_group_of) {
            let name = members[0].group().to_owned();
            let Some(place) = place_of(&members[0]) else {
                self.session.notify(Notice::FolderWithoutPoints(self.config.cases_folder().join(&name)));
                suite.groups.push(Group::new(&name, 0.0, Scoring::Each));
                continue;
            };
            // Folders within the group's own share its points by their cases.
            let share = members.len() as f64 / cases.iter().filter(|case| place_of(case) == Some(place)).count() as f64;
            let configured = &self.scored_folders[place];
            let required = cases.iter().filter(|case| configured.requires.iter().any(|folder| is_within(case, folder)));
            let mut requires: Vec<String> = required.map(|case| case.group().to_owned()).collect();
            requires.dedup();
            suite.groups.push(Group { name, points: configured.points * share, requires, ..configured.clone() });
        }
        suite.cases = cases;
        Ok(())
    }

    fn no_such_folder(&self, index: usize, group: &Group, suite: &Suite) -> Error {
        let folders: Vec<&str> =
            suite.groups.iter().map(|group| group.name.as_str()).filter(|name| !name.is_empty()).collect();
        let known =
            if folders.is_empty() { "it has no folders".to_owned() } else { format!("expected {}", either(&folders)) };
        let cause =
            format!("{} has no folder `{}` with cases; {known}", path_text(&self.config.cases_folder()), group.name);
        self.config.error_at(&Mistake::new(cause).under("name").in_item(index).under("groups"))
    }
}

fn is_within(case: &Case, folder: &str) -> bool {
    case.name.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
}

pub fn load_built_in_suite(built_in: &BuiltIn) -> Result<Option<StoredSuite>> {
    built_in.manifest_text.map(|text| suite::load_built_in(&built_in.problem, text)).transpose()
}
