//! The configuration that a command works with, and the suite that goes with it.

use super::console;
use crate::config::{ANY_PROBLEM, Choices, Config};
use crate::execute::language::Languages;
use crate::files::file_error;
use crate::files::path_text;
use crate::model::{Error, Problem, Result, Shape, parse_sizes};
use crate::problem::cards::CardPairs;
use crate::suite::{self, Expectation, Manifest, Stored};
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::LazyLock;

/// The first is the default, and the built-in suite is for it.
pub static PROBLEMS: [&dyn Problem; 1] = [&CardPairs];
const WARNINGS_SHOWN: usize = 3;

pub fn choices() -> Choices<'static> {
    static LANGUAGES: LazyLock<Vec<&str>> = LazyLock::new(Languages::built_in_ids);
    Choices { problems: &PROBLEMS, languages: &LANGUAGES }
}

pub fn problem_named(name: &str) -> Option<&'static dyn Problem> {
    PROBLEMS.iter().copied().find(|problem| problem.name() == name)
}

pub fn problem_names() -> Vec<&'static str> {
    PROBLEMS.iter().map(|problem| problem.name()).chain([ANY_PROBLEM]).collect()
}

#[derive(clap::Args)]
pub struct ShapeArguments {
    /// How many pairs a board has, like 3 or 1-4 [default: 1-6]
    #[arg(long, value_name = "A-B", value_parser = |text: &str| parse_sizes(text, PROBLEMS[0].sizes()))]
    pairs: Option<RangeInclusive<u8>>,
    /// Labels 1..k (dense, the default), any k of the six (sparse), or never 1..k (gapped)
    #[arg(long, value_parser = PROBLEMS[0].varieties().to_vec())]
    labels: Option<String>,
}

impl ShapeArguments {
    pub fn is_given(&self) -> bool {
        self.pairs.is_some() || self.labels.is_some()
    }

    pub fn shape(&self, problem: &dyn Problem) -> Shape {
        Shape {
            sizes: self.pairs.clone().unwrap_or(problem.sizes()),
            variety: self.labels.clone().unwrap_or(problem.varieties()[0].to_owned()),
        }
    }
}

pub struct Project {
    pub config: Config,
}

impl Project {
    pub fn open(named: Option<&Path>) -> Result<Self> {
        Config::find(named, choices()).map(|config| Self { config })
    }

    pub fn problem(&self, command: &str) -> Result<&'static dyn Problem> {
        self.config.problem.ok_or_else(|| {
            Error::input(format!(
                "`judge {command}` needs a reference solver, and the configuration says `problem: any`"
            ))
        })
    }

    /// The suite in `named`, or else the project's own. `problem` is the name that the user insists on.
    pub fn suite(&self, named: Option<&Path>, problem: Option<&str>) -> Result<Stored> {
        let Config { path, groups, seed, .. } = &self.config;
        let expectation = match (problem, self.config.problem) {
            (Some(name), _) => Expectation::Exactly(problem_named(name)),
            (None, Some(problem)) if named.is_some() => Expectation::Perhaps(problem),
            (None, configured) => Expectation::Exactly(configured),
        };
        if let Some(folder) = named {
            return suite::load(folder, expectation);
        }
        let folder = self.config.cases_folder();
        // With no configuration, a folder that happens to be called `cases` is not ours.
        let is_stored =
            if path.is_some() { folder.symlink_metadata().is_ok() } else { folder.join(Manifest::FILE_NAME).exists() };
        let mut stored = if is_stored { suite::load(&folder, expectation)? } else { suite::built_in(PROBLEMS[0])? };
        let is_current = stored.manifest.as_ref().is_none_or(|manifest| manifest.follows(groups, *seed));
        match (is_stored, is_current) {
            (false, false) => {
                return Err(file_error(
                    &folder,
                    "there is no such folder; run `judge gen`, or name a folder with --cases",
                ));
            }
            (false, true) if problem == Some(ANY_PROBLEM) => stored.problem = None,
            (true, false) if path.is_some() => console::warn(format_args!(
                "{} was not generated from these groups and seed; `judge gen` renews it",
                path_text(&folder)
            )),
            (true, false) => console::note(format_args!("using the suite in {}", path_text(&folder))),
            _ => {}
        }
        // A change of points needs no new cases.
        for group in stored.suite.groups.iter_mut().filter(|_| path.is_some() && stored.manifest.is_some()) {
            if let Some(plan) = groups.iter().find(|plan| plan.group.name == group.name) {
                *group = plan.group.clone();
            }
        }
        Ok(stored)
    }

    /// The same, refused if any case is unusable, and with a warning if any is in doubt.
    pub fn sound_suite(&self, named: Option<&Path>, problem: Option<&str>) -> Result<Stored> {
        let stored = self.suite(named, problem)?;
        if let Some(error) = stored.broken.first() {
            return Err(error.clone());
        }
        for doubts in [&stored.drift, &stored.disputed_answers()] {
            doubts.iter().take(WARNINGS_SHOWN).for_each(console::warn);
            if doubts.len() > WARNINGS_SHOWN {
                console::warn(format_args!("… and {} more; `judge check` lists them", doubts.len() - WARNINGS_SHOWN));
            }
        }
        Ok(stored)
    }
}

/// Says where a command put the files that someone had edited.
pub fn mention_kept(kept: &[std::path::PathBuf]) {
    for path in kept {
        console::warn(format_args!(
            "a file was edited since judge wrote it; that version is kept as {}",
            path_text(path)
        ));
    }
}
