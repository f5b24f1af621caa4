//! Runs a package's example submissions, each no further than what is expected of it needs.

use super::admission::admit;
use super::judging::Judging;
use super::options::JudgingOptions;
use super::project::Project;
use crate::execute::language::{Entry, entry_of_program};
use crate::files::{self, decode};
use crate::grade::{self, StopPolicy};
use crate::model::{Error, Result, Scoring, SubmissionResult, Suite, Verdict};
use crate::problem::{Example, Expectation, Package};

/// What Python 3 says of Python 2's `print`.
const SIGN_OF_PYTHON_2: &str = "Missing parentheses in call to 'print'";

#[derive(Clone)]
pub struct Runnable<'a> {
    pub name: &'a str,
    pub expectation: &'a Expectation,
    pub entry: Entry<'a>,
}

/// With a sentence for each that cannot be run here.
pub fn runnable_examples<'a>(project: &'a Project<'_>, package: &'a Package) -> (Vec<Runnable<'a>>, Vec<String>) {
    let (mut runnable, mut skipped) = (Vec::new(), Vec::new());
    for example in &package.examples {
        match as_runnable(example, project, package) {
            Ok(example) => runnable.push(example),
            Err(cause) => skipped.push(package.shown(&format!("{}: {cause}", example.name))),
        }
    }
    (runnable, skipped)
}

fn as_runnable<'a>(example: &'a Example, project: &'a Project<'_>, package: &Package) -> Result<Runnable<'a>, String> {
    let expectation = example.expectation.as_ref().map_err(String::clone)?;
    if !files::exists(&example.path) {
        return Err("there is no such file".to_owned());
    }
    let entry = entry_of_program(&example.path, example.main.as_deref(), &project.languages);
    let mut entry = entry.map_err(|_| "it is in no language that is configured, or has no one file that runs first")?;
    entry.language.toolchain().map_err(|missing| missing.message)?;

    let source = files::read(&entry.path, files::SOURCE).map(|bytes| decode(&bytes)).unwrap_or_default();
    if source
        .lines()
        .next()
        .is_some_and(|line| line.starts_with("#!") && (line.contains("python2") || line.contains("pypy2")))
    {
        return Err("it is in Python 2".to_owned());
    }
    admit(&mut entry, &package.admission);
    Ok(Runnable { name: &example.name, expectation, entry })
}

pub fn is_in_python_2(result: &SubmissionResult) -> bool {
    result.verdict == Verdict::Ce && result.message.as_ref().is_some_and(|log| log.contains(SIGN_OF_PYTHON_2))
}

/// One result for each example. A failure of the judge stays in its result.
pub fn run_examples(
    project: &Project<'_>,
    package: &Package,
    suite: &Suite,
    examples: &[Runnable<'_>],
    options: &JudgingOptions,
) -> Result<Vec<SubmissionResult>> {
    // Their times may set the limit, which a fresh process must meet.
    let options = JudgingOptions { skips_diagnosis: true, runs_warm: false, ..options.clone() };
    let judging = Judging::prepare(project, None, &options, &[])?;
    let mut suite = suite.clone();
    if !package.is_scored() {
        suite.groups.iter_mut().for_each(|group| group.scoring = Scoring::All);
    }

    let cancelled = project.session.cancelled();
    let grader = judging.grader(None, &cancelled);
    let mut results: Vec<Option<SubmissionResult>> = vec![None; examples.len()];
    for policy in [StopPolicy::SettledGroupAtRejection, StopPolicy::SettledGroupAtTimeOut, StopPolicy::KeepGoing] {
        let is_due = |&place: &usize| is_due(examples[place].expectation, results[place].as_ref(), policy, &suite);
        let places: Vec<usize> = (0..examples.len()).filter(is_due).collect();
        let entries: Vec<Entry<'_>> = places.iter().map(|&place| examples[place].entry.clone()).collect();
        let graded = grade::grade(&grader, &entries, &suite, policy, None, &project.session.on_progress())?;
        for (place, result) in places.into_iter().zip(graded.results) {
            results[place] = Some(result.ok_or_else(Error::interrupted)?);
        }
    }
    Ok(results.into_iter().flatten().collect())
}

/// One that stopped at a failure of another kind than is expected may yet have that kind on a later case.
fn is_due(expectation: &Expectation, earlier: Option<&SubmissionResult>, policy: StopPolicy, suite: &Suite) -> bool {
    match (policy, earlier) {
        (StopPolicy::SettledGroupAtRejection, _) => expectation.may_stop_early(),
        (StopPolicy::SettledGroupAtTimeOut, None) => !expectation.needs_every_case(),
        (StopPolicy::SettledGroupAtTimeOut, Some(result)) => {
            let was_cut_short =
                result.message.is_none() && result.cases.iter().any(|case| case.verdict == Verdict::Skip);
            was_cut_short && !expectation.is_accepted() && expectation.breach(result, suite.max_score()).is_some()
        }
        (_, earlier) => earlier.is_none(),
    }
}
