//! The parts of `judge check --package` that say what was read, and hold each submission to what is expected of it.

use super::options::JudgingOptions;
use super::package_examples::{Runnable, is_in_python_2, run_examples, runnable_examples};
use super::package_time::measure_time_limit;
use super::project::Project;
use crate::files::path_text;
use crate::model::{
    Align, Check, Detail, Error, ExampleResult, Result, SubmissionResult, Suite, Table, Verdict, format_size,
    format_time,
};
use crate::problem::Package;
use crate::wording::counted;
use std::time::Duration;

const PYPY_HINT: &str =
    "Contests often run Python with PyPy, which can be many times as fast; see `languages` in judge.yaml.";

pub fn describe_package(project: &Project<'_>, package: &Package, suite: &Suite) -> Check {
    let mut facts = vec![counted(suite.cases.len(), "case")];
    if package.is_scored() {
        facts.push(format!("{} points in {}", suite.max_score(), counted(suite.groups.len(), "group")));
    }
    facts.extend(project.interactor().map(|interactor| format!("interactor {interactor}")));
    facts.extend(project.stated_checker().map(|checker| format!("checker {checker}")));
    Check::new(
        "package",
        format!("{} ({}): {}", path_text(&package.named), package.format, facts.join(", ")),
        Vec::new(),
    )
}

/// With each one's result. The error is that of a submission which could not be judged, and does not cost the others.
pub fn check_submissions(
    project: &Project<'_>,
    package: &Package,
    suite: &Suite,
    options: &JudgingOptions,
) -> Result<(Check, Vec<ExampleResult>, Option<Error>)> {
    let (examples, mut skipped) = runnable_examples(project, package);
    let (options, mut results) = measure_time_limit(project, package, suite, &examples, options)?;
    let mut others = examples.clone();
    others.retain(|example| results.iter().all(|(name, _)| *name != example.name));
    results.extend(
        others.iter().map(|example| example.name).zip(run_examples(project, package, suite, &others, &options)?),
    );

    let (mut rows, mut failures) = (Vec::new(), Vec::new());
    let (mut judge_error, mut is_python_slow) = (None, false);
    for example in &examples {
        let Some((_, result)) = results.iter().find(|(name, _)| *name == example.name) else { continue };
        if is_in_python_2(result) {
            skipped.push(format!("{}: it is in Python 2", example.name));
            continue;
        }
        let breach = if result.has_judge_error() {
            let cause = package.shown(result.message.as_deref().unwrap_or_default());
            judge_error.get_or_insert(Error::judge(&cause).within(example.name));
            Some(format!("it could not be judged: {cause}"))
        } else {
            example.expectation.breach(result, suite.max_score())
        };
        is_python_slow |= breach.is_some() && result.language == "python" && result.verdict == Verdict::Tle;
        rows.push(row_of(example, result, breach.is_none(), package));
        failures.extend(breach.map(|breach| format!("{}: {}", example.name, package.shown(&breach))));
    }

    let time = format_time(options.time_limit.unwrap_or(package.limits.time));
    let memory = format_size(options.memory_limit.unwrap_or(package.limits.memory));
    let summary = format!(
        "{} of {} as the package expects, with {time} and {memory}",
        rows.len() - failures.len(),
        counted(rows.len(), "submission")
    );
    let mut check = Check { skipped, ..Check::new("submissions", summary, failures) };
    check.warnings.extend(rows.is_empty().then(|| "the package has no submission that runs here".to_owned()));
    check.details.extend((!rows.is_empty()).then(|| Detail::Table(table_of(&rows))));
    check.details.extend(is_python_slow.then(|| Detail::Line(PYPY_HINT.to_owned())));
    Ok((check, rows, judge_error))
}

fn row_of(example: &Runnable<'_>, result: &SubmissionResult, as_expected: bool, package: &Package) -> ExampleResult {
    ExampleResult {
        path: example.name.to_owned(),
        verdict: result.verdict,
        score: (package.is_scored() && !result.has_judge_error()).then_some(result.score),
        cpu_ms: result.cases.iter().map(|case| case.cpu_ms).max().unwrap_or(0),
        as_expected,
    }
}

fn table_of(rows: &[ExampleResult]) -> Table {
    let mut table = Table::new([Align::Left, Align::Left, Align::Right, Align::Right, Align::Left]);
    for row in rows {
        table.add([
            row.path.strip_prefix("submissions/").unwrap_or(&row.path).to_owned(),
            row.verdict.to_string(),
            row.score.map(|score| score.to_string()).unwrap_or_default(),
            format_time(Duration::from_millis(row.cpu_ms)),
            if row.as_expected { "" } else { "not as expected" }.to_owned(),
        ]);
    }
    table
}
