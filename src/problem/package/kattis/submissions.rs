//! The example submissions, and what their folders and `submissions.yaml` expect of them.

use super::constants::Constants;
use super::metadata::Metadata;
use crate::files::{self, decode, path_text};
use crate::model::{Result, Verdict};
use crate::problem::package::description::{PackageCase, path_within};
use crate::problem::package::expectation::{ACCEPTED, CRASHED, Example, Expectation, Rule, SLOW, WRONG};
use crate::problem::package::settings::Settings;
use globset::{GlobBuilder, GlobMatcher};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

const RULE_KEYS: [&str; 5] = ["permitted", "required", "score", "message", "use_for_time_limit"];
const OTHER_KEYS: [&str; 4] = ["language", "entrypoint", "authors", "model_solution"];
/// After this, in a comment, DOMjudge lists the verdicts that a submission may get.
const DOMJUDGE_MARK: &str = "@EXPECTED_RESULTS@:";

pub struct SubmissionReader<'a> {
    pub metadata: &'a Metadata,
    pub cases: &'a [PackageCase],
    pub ignores_sample: bool,
}

/// The files and folders in a folder that may be programs, in order.
pub fn programs_in(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.path()).collect();
    paths.retain(|path| !files::is_hidden(path) && !path.ends_with("__pycache__"));
    paths.sort();
    paths
}

impl SubmissionReader<'_> {
    pub fn read(&self, folder: &Path, constants: &Constants) -> Result<Vec<Example>> {
        let file = folder.join("submissions.yaml");
        let mut patterns = Vec::new();
        if file.is_file() {
            for (pattern, settings) in constants.read_settings(&file)?.entries() {
                patterns.push((glob(&pattern, &settings)?, pattern, settings));
            }
        }

        let mut examples = Vec::new();
        for path in programs_in(folder).iter().flat_map(|kind| programs_in(kind)) {
            let name = path_text(path.strip_prefix(folder).unwrap_or(&path));
            let kind = name.split('/').next().unwrap_or_default();
            let mut expectation = self.by_comment(&path).or_else(|| self.by_folder(kind));
            let mut main = None;
            for (_, pattern, settings) in patterns.iter().filter(|(glob, ..)| matches(glob, &name)) {
                self.apply(settings, pattern == kind, expectation.get_or_insert_default())?;
                if let Some(entry) = settings.get("entrypoint").filter(|_| path.is_dir()) {
                    main = Some(path_within(&path, &entry.text()?, &file)?).filter(|main| main.is_file());
                }
            }
            let expectation = expectation.ok_or_else(|| format!("the format expects nothing of the folder `{kind}`"));
            examples.push(Example { name: format!("submissions/{name}"), path, main, expectation });
        }
        Ok(examples)
    }

    fn by_folder(&self, folder: &str) -> Option<Expectation> {
        let mut expectation = match folder {
            "accepted" => self.accepted(),
            "partially_accepted" => Expectation { is_partial: true, ..Expectation::default() },
            "wrong_answer" => Expectation::failing(&[WRONG], &[]),
            "time_limit_exceeded" if self.metadata.is_legacy => Expectation::failing(&[SLOW], &[WRONG]),
            "time_limit_exceeded" => Expectation::failing(&[SLOW], &[]),
            "run_time_error" | "runtime_error" if self.metadata.is_legacy => {
                Expectation::failing(&[CRASHED], &[WRONG, SLOW])
            }
            "run_time_error" | "runtime_error" => Expectation::failing(&[CRASHED], &[]),
            "rejected" => return Some(Expectation::failing(&[WRONG, SLOW, CRASHED], &[])),
            "brute_force" => Expectation::failing(&[SLOW, CRASHED], &[]),
            _ => return None,
        };
        if !self.metadata.is_legacy {
            expectation.first_failure.clear();
            expectation.bounds_time_limit = expectation.rules.iter().any(forbids_time_outs);
        }
        Some(expectation)
    }

    fn accepted(&self) -> Expectation {
        let mut expectation = Expectation::accepted();
        if self.ignores_sample {
            let secret = self.cases.iter().filter(|case| !case.own_name.starts_with("sample/"));
            expectation.rules[0].scope = Some(("secret".to_owned(), secret.map(|case| case.name.clone()).collect()));
        }
        expectation
    }

    fn by_comment(&self, path: &Path) -> Option<Expectation> {
        let text = decode(&files::read(path, files::SOURCE).ok().filter(|_| self.metadata.is_legacy)?).to_uppercase();
        let listed = text.split_once(DOMJUDGE_MARK)?.1.lines().next()?;
        let has = |names: &[&str]| names.iter().any(|name| listed.contains(name));
        let kinds = [
            (WRONG, has(&["WRONG", "NO-OUTPUT", "OUTPUT-LIMIT"])),
            (SLOW, has(&["TIME", "TLE"]) && has(&["LIMIT", "TLE"])),
            (CRASHED, has(&["RUN"])),
        ];
        let failures: Vec<&[Verdict]> =
            kinds.iter().filter(|(_, is_listed)| *is_listed).map(|(kind, _)| *kind).collect();

        let mut expectation = Expectation::failing(&failures, &[WRONG, SLOW, CRASHED]);
        if has(&["CORRECT", "ACCEPTED"]) {
            expectation.rules = vec![Rule::new(&[ACCEPTED, &failures.concat()], &[])];
        }
        Some(expectation).filter(|_| !failures.is_empty())
    }

    /// The settings under a folder's own name change its usual rule. Any others add to it.
    fn apply(&self, settings: &Settings, is_of_folder: bool, expectation: &mut Expectation) -> Result<()> {
        let mut rule = Rule::default();
        if is_of_folder && !expectation.rules.is_empty() {
            rule = expectation.rules.remove(0);
            expectation.bounds_time_limit = false;
        }
        let rule = read_rule(settings, rule)?;
        expectation.first_failure.clear();
        expectation.bounds_time_limit = match settings.get("use_for_time_limit") {
            Some(choice) if choice.json() == "lower" => true,
            Some(choice) if !choice.is_true() => false,
            _ => expectation.bounds_time_limit || forbids_time_outs(&rule),
        };
        expectation.rules.push(rule);

        for (key, within) in settings.entries() {
            if RULE_KEYS.contains(&key.as_str()) || OTHER_KEYS.contains(&key.as_str()) {
                continue;
            }
            let glob = glob(&key, &within)?;
            let cases = self.cases.iter().filter(|case| matches(&glob, &case.own_name));
            let names: HashSet<String> = cases.map(|case| case.name.clone()).collect();
            if names.is_empty() && key != "sample" {
                return Err(within.error("it is no key of the format, and names no case"));
            }
            within.allow_only(&RULE_KEYS)?;
            expectation.rules.push(read_rule(&within, Rule { scope: Some((key, names)), ..Rule::default() })?);
        }
        Ok(())
    }
}

fn forbids_time_outs(rule: &Rule) -> bool {
    !rule.permitted.is_empty() && !rule.permitted.contains(&Verdict::Tle)
}

fn read_rule(settings: &Settings, mut rule: Rule) -> Result<Rule> {
    if let Some(permitted) = settings.get("permitted") {
        rule.permitted = verdicts(&permitted)?;
    }
    if let Some(required) = settings.get("required") {
        rule.required = verdicts(&required)?;
    }
    if let Some(score) = settings.get("score") {
        rule.score = match &score.items()[..] {
            [only] => Some((only.points()?, only.points()?)),
            [least, most] => Some((least.points()?, most.points()?)),
            _ => return Err(score.error("expected a number, or a list of two")),
        };
    }
    rule.message = settings.get("message").map(|message| message.text()).transpose()?;
    Ok(rule)
}

fn verdicts(list: &Settings) -> Result<Vec<Verdict>> {
    let mut verdicts = Vec::new();
    for word in list.words()? {
        verdicts.extend(match word.as_str() {
            "AC" => ACCEPTED,
            "WA" => WRONG,
            "TLE" => SLOW,
            "RTE" => CRASHED,
            other => return Err(list.error(format_args!("expected AC, WA, TLE or RTE, found `{other}`"))),
        });
    }
    Ok(verdicts)
}

fn glob(pattern: &str, place: &Settings) -> Result<GlobMatcher> {
    let glob = GlobBuilder::new(pattern.trim_end_matches('/')).literal_separator(true).build();
    Ok(glob.map_err(|cause| place.error(cause))?.compile_matcher())
}

/// Also if it matches a folder above.
fn matches(glob: &GlobMatcher, name: &str) -> bool {
    Path::new(name).ancestors().any(|above| !above.as_os_str().is_empty() && glob.is_match(above))
}
