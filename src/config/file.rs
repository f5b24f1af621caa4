//! The top level of the file. The doc comments of these types are what an editor shows for each key.

use super::declaration::Declaration;
use super::groups::GroupEntry;
use super::languages::LanguageEntry;
use super::limits::LimitsSection;
use super::mistake::Mistake;
use super::shapes::{OneOrMany, TextOrKeys};
use super::values::{CheckerChoice, FileName, InteractorChoice};
use super::yaml::Yaml;
use crate::model::CheckerSpec;
use crate::wording::with_commas;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

/// Those that are often left at the margin.
const KEYS_OF_A_PROBLEM: [&str; 8] =
    ["function", "reference", "inputs", "where", "stdin", "samples", "generator", "validator"];
const KEYS_BESIDE_A_PROBLEM: [&str; 5] = ["checker", "interactor", "include", "input_file", "output_file"];
const NEWEST_VERSION: u64 = 1;
/// Of groups, languages, inputs or conditions, each of which is compared with all the others of its kind.
const MOST_OF_A_KIND: usize = 1000;

/// The configuration of `judge`. Every key may be left out.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "judge.yaml")]
pub struct ConfigFile {
    /// The format of this file.
    #[schemars(range(min = 1, max = NEWEST_VERSION))]
    #[expect(dead_code, reason = "it is checked through `VersionOnly`")]
    version: Option<u64>,
    /// A problem of your own, a built-in one, or `any` for one that is known only by the files in `cases/`.
    pub problem: Option<TextOrKeys<Declaration>>,
    /// With the same seed, `judge gen` writes the same bytes.
    pub seed: Option<u64>,
    /// What a submission and its compiler may use.
    #[serde(default)]
    pub limits: LimitsSection,
    #[schemars(description = format!("What decides whether an output is right: {}.", CheckerSpec::FORMS))]
    pub checker: Option<CheckerChoice>,
    /// For an interactive problem, the program that talks to a submission: testlib:FILE or kattis:FILE.
    pub interactor: Option<InteractorChoice>,
    /// Folders with headers that the setter's programs include, like `testlib.h`.
    pub include: Option<OneOrMany<String>>,
    /// The file from which a program reads its input, like `cow.in`.
    pub input_file: Option<FileName>,
    /// The file to which a program writes its answer, like `cow.out`.
    pub output_file: Option<FileName>,
    /// The groups of cases that `judge gen` writes.
    pub groups: Option<Vec<GroupEntry>>,
    /// A folder of examples for `judge check`, sorted into `accepted/`, `wrong_answer/` and so on.
    pub submissions: Option<String>,
    /// Changes to the built-in languages, and new ones.
    #[serde(default)]
    pub languages: IndexMap<String, LanguageEntry>,
}

/// Read ahead of the rest, since a later version may have keys that this one lacks.
#[derive(Deserialize)]
struct VersionOnly {
    version: Option<String>,
}

impl ConfigFile {
    pub fn read(yaml: &Yaml) -> Result<Self, Mistake> {
        if let Some(version) = yaml.read::<VersionOnly>()?.version
            && version != NEWEST_VERSION.to_string()
        {
            let cause = format!("expected {NEWEST_VERSION}, the newest that this release reads, found `{version}`");
            return Err(Mistake::new(cause).under("version"));
        }
        if let Some(key) = KEYS_OF_A_PROBLEM.into_iter().find(|key| yaml.has_key(key)) {
            let cause = format!("`{key}` belongs under `problem`, so indent it");
            return Err(Mistake::in_key(cause).under(key));
        }
        let problem = yaml.entry("problem");
        if let Some(key) = KEYS_BESIDE_A_PROBLEM.into_iter().find(|key| problem.has_key(key)) {
            let cause = format!("`{key}` stands beside `problem`, so do not indent it");
            return Err(Mistake::in_key(cause).under(key).under("problem"));
        }
        let file: Self = yaml.read()?;
        file.refuse_long_lists()?;
        Ok(file)
    }

    fn refuse_long_lists(&self) -> Result<(), Mistake> {
        refuse_too_many("groups", self.groups.as_ref().map_or(0, Vec::len))?;
        refuse_too_many("languages", self.languages.len())?;
        let Some(TextOrKeys::Keys(declaration)) = &self.problem else { return Ok(()) };
        refuse_too_many("inputs", declaration.inputs.as_ref().map_or(0, IndexMap::len))
            .and(refuse_too_many("where", declaration.conditions.as_ref().map_or(0, |all| all.0.len())))
            .map_err(|mistake| mistake.under("problem"))
    }
}

fn refuse_too_many(key: &str, count: usize) -> Result<(), Mistake> {
    if count <= MOST_OF_A_KIND {
        return Ok(());
    }
    let [count, most] = [count, MOST_OF_A_KIND].map(|number| with_commas(number as u64));
    Err(Mistake::in_key(format_args!("`{key}` has {count} entries: the limit is {most}")).under(key))
}
