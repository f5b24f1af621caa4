//! The time limit of a package that states none.

use super::context::Notice;
use super::options::JudgingOptions;
use super::package_examples::{Runnable, run_examples, runnable_examples};
use super::project::Project;
use crate::model::{Error, Result, SubmissionResult, Suite, Verdict, digest_key, format_time};
use crate::problem::{Package, TimeLimit};
use std::time::Duration;

/// For one case of an example whose time decides the limit.
const PATIENCE: Duration = Duration::from_secs(60);

/// The examples that were timed, with their results.
pub type Timed<'a> = Vec<(&'a str, SubmissionResult)>;

/// The options, with the limit that a package implies. One that is derived is kept in the cache, so that it is the
/// same for each submission. `suite` has all the package's cases, whichever are chosen for a run.
pub fn with_time_limit(project: &Project<'_>, suite: &Suite, options: &JudgingOptions) -> Result<JudgingOptions> {
    let Some(package) = project
        .package
        .as_ref()
        .filter(|package| package.time_limit != TimeLimit::Stated && options.time_limit.is_none())
    else {
        return Ok(options.clone());
    };
    let (examples, _) = runnable_examples(project, package);
    if let Some([millis, origin]) = project.cache.load_texts(&cache_key(package, suite, &examples)).as_deref()
        && let Ok(limit) = millis.parse().map(Duration::from_millis)
    {
        project.session.notify(Notice::TimeLimitChosen(limit, origin.clone()));
        return Ok(JudgingOptions { time_limit: Some(limit), ..options.clone() });
    }
    let (options, timed) = measure_time_limit(project, package, suite, &examples, options)?;
    match timed.into_iter().find(|(_, result)| result.has_judge_error()) {
        Some((name, result)) => Err(Error::judge(format!(
            "the time limit depends on {name}, which could not be judged: {}",
            result.message.unwrap_or_default()
        ))),
        None => Ok(options),
    }
}

/// The same, measured anew.
pub fn measure_time_limit<'a>(
    project: &Project<'_>,
    package: &Package,
    suite: &Suite,
    examples: &[Runnable<'a>],
    options: &JudgingOptions,
) -> Result<(JudgingOptions, Timed<'a>)> {
    let usual = |cause: &str| {
        project.session.notify(Notice::TimeLimitChosen(package.limits.time, format!("the usual one, since {cause}")));
        options.clone()
    };
    let (factor, step) = match package.time_limit {
        _ if options.time_limit.is_some() => return Ok((options.clone(), Vec::new())),
        TimeLimit::Stated => return Ok((options.clone(), Vec::new())),
        TimeLimit::Unstated => return Ok((usual("its format leaves that to the site"), Vec::new())),
        TimeLimit::Derived { factor, step } => (factor.max(1.0), step),
    };

    let bounding: Vec<Runnable<'a>> =
        examples.iter().filter(|example| example.expectation.bounds_time_limit).cloned().collect();
    let results = run_examples(
        project,
        package,
        suite,
        &bounding,
        &JudgingOptions { time_limit: Some(PATIENCE), ..options.clone() },
    )?;
    let slowest = bounding
        .iter()
        .zip(&results)
        .filter_map(|(example, result)| Some((longest_run(example, result)?, example.name)))
        .max();
    let is_complete = !results.iter().any(SubmissionResult::has_judge_error);
    let timed = bounding.iter().map(|example| example.name).zip(results).collect();
    let Some((time, name)) = slowest else { return Ok((usual("no right submission of its own runs here"), timed)) };

    let limit = step * (time.mul_f64(factor).div_duration_f64(step).ceil() as u32).max(1);
    let origin = format!("{factor} times the {} of {name}, rounded up", format_time(time));
    if is_complete {
        project
            .cache
            .store_texts(&cache_key(package, suite, examples), &[limit.as_millis().to_string(), origin.clone()]);
    }
    project.session.notify(Notice::TimeLimitChosen(limit, origin));
    Ok((JudgingOptions { time_limit: Some(limit), ..options.clone() }, timed))
}

/// With its language's time factor taken out. One that did not run to its end says nothing.
fn longest_run(example: &Runnable<'_>, result: &SubmissionResult) -> Option<Duration> {
    let has_ended = result.message.is_none() && result.cases.iter().all(|case| case.verdict != Verdict::Tle);
    let most_ms = result.cases.iter().map(|case| case.cpu_ms).max().filter(|_| has_ended)?;
    Some(Duration::from_millis(most_ms).div_f64(example.entry.language.time_factor))
}

fn cache_key(package: &Package, suite: &Suite, examples: &[Runnable<'_>]) -> String {
    let bounding = examples.iter().filter(|example| example.expectation.bounds_time_limit);
    let sources: Vec<Option<String>> =
        bounding.map(|example| Some(example.entry.read(None, None).ok()?.digest)).collect();
    digest_key(&(format!("{:?}", package.time_limit), sources), suite.cases.iter().map(|case| case.digest.as_bytes()))
}
