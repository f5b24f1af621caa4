//! `judge run`.

use super::judging::{self, Judging, parse_shard};
use super::outputs::{self, Outputs, read_report, status_of};
use super::project::{Project, problem_names};
use super::{Status, console, interrupt, solve};
use crate::config::ANY_PROBLEM;
use crate::execute::language::{Found, Languages, discover};
use crate::files::path_text;
use crate::files::{self, argument_name};
use crate::grade::{Event, Policy};
use crate::model::digest_parts;
use crate::model::{
    Case, CaseSummary, CheckerSpec, Error, Problem, Result, RunReport, SCHEMA, Settings, Shard, SubmissionResult,
    Suite, SuiteSummary,
};
use crate::wording::{beginning, closest_spelling, counted};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

const LONGEST_INPUT_SHOWN: usize = 600;

#[derive(clap::Args)]
pub struct Arguments {
    /// Source files, executables, or folders to search for them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Any folder of NAME.in with NAME.out or NAME.ans [default: the project's suite]
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Run only this group; may be repeated
    #[arg(long, value_name = "NAME")]
    group: Vec<String>,
    /// Run only this case, like adversarial/07; may be repeated
    #[arg(long, value_name = "NAME")]
    case: Vec<String>,
    /// Run one board against the reference: a file, `-`, or the board itself in quotes
    #[arg(long, value_name = "FILE", conflicts_with_all = ["cases", "group", "case"])]
    input: Option<PathBuf>,
    /// Which problem the cases belong to [default: told from the cases]
    #[arg(long, value_parser = problem_names())]
    problem: Option<String>,
    /// tokens, exact, float:TOLERANCE, testlib:FILE or kattis:FILE [default: tokens]
    #[arg(long, value_name = "SPEC")]
    checker: Option<CheckerSpec>,
    /// End each submission at its first failure
    #[arg(long)]
    fail_fast: bool,
    /// Run the rest of a group even after a time-out
    #[arg(long, conflicts_with = "fail_fast")]
    keep_going: bool,
    /// Judge only the Kth of N equal shares of the submissions
    #[arg(long, value_name = "K/N", value_parser = parse_shard)]
    shard: Option<(usize, usize)>,
    /// Judge only what is new or changed since this report
    #[arg(long, value_name = "JSON")]
    resume: Option<PathBuf>,
    #[command(flatten)]
    judging: judging::Options,
    #[command(flatten)]
    outputs: outputs::Options,
}

pub fn run(arguments: &Arguments, project: &Project) -> Result<Status> {
    let outputs = Outputs::claim(&arguments.outputs)?;
    let (suite, problem, suite_folder) = chosen_suite(arguments, project)?;
    let languages = Languages::new(&project.config.languages);
    let mut found = discover(&arguments.paths, &languages)?;
    found.errors.iter().for_each(console::show_error);
    if let [first, ..] = &found.archives[..] {
        let archives = counted(found.archives.len(), "archive");
        console::warn(format_args!("passed over {archives}, such as {first}; unpack them to have them judged"));
    }
    if found.entries.is_empty() {
        let places: Vec<String> = arguments.paths.iter().map(|path| path_text(path)).collect();
        return Err(Error::input(format!(
            "nothing to judge in {}: no file there has a known source ending or is an executable",
            places.join(", ")
        )));
    }
    let shard = arguments.shard.map(|shard| take_shard(&mut found, shard));
    let secrets: Vec<PathBuf> = arguments.paths.iter().cloned().chain(suite_folder).collect();
    let mut judging = Judging::new(&arguments.judging, project, &secrets)?;
    let checker = arguments.checker.as_ref().unwrap_or(&project.config.checker);
    let settings = Settings {
        digest: judging.use_checker(checker, &languages)?,
        time_limit_ms: judging.limits.time.as_millis() as u64,
        memory_limit_kib: judging.limits.memory / 1024,
        checker: checker.to_string(),
        fail_fast: arguments.fail_fast,
        keep_going: arguments.keep_going,
    };
    let (problem_name, sandbox) =
        (problem.map_or(ANY_PROBLEM, Problem::name).to_owned(), judging.sandbox.level.to_string());
    let earlier = arguments
        .resume
        .as_deref()
        .map(|path| resumable(path, [&settings.digest, &problem_name, &sandbox]))
        .transpose()?
        .flatten();
    interrupt::defer();
    let results = grade(&judging, problem, &found, &suite, arguments, earlier);
    let left = found.entries.iter().zip(&results).filter(|(_, result)| result.is_none()).map(|(entry, _)| entry);
    let unfinished: Vec<String> = left.clone().map(|entry| path_text(&entry.path)).collect();
    let unfinished_folders = left.map(|entry| (path_text(&entry.path), entry.folder.clone())).collect();
    let submissions: Vec<SubmissionResult> = results.into_iter().flatten().collect();
    let report = RunReport {
        schema: SCHEMA,
        problem: problem_name,
        sandbox,
        partial: !unfinished.is_empty(),
        shard,
        settings,
        max_score: suite.max_score(),
        passed_over: found.passed_over,
        unfinished,
        unfinished_folders,
        empty_folders: found.empty_folders,
        suite: summary(&suite, &submissions),
        submissions,
    };
    let written = outputs.write(&report);
    let judge_errors = report
        .submissions
        .iter()
        .filter(|result| result.has_judge_error())
        .filter_map(|result| result.message.as_ref());
    judge_errors.collect::<BTreeSet<_>>().into_iter().for_each(|message| console::show_error(&Error::judge(message)));
    written?;
    let troubles = [(interrupt::has_come(), Status::Interrupted), (!found.errors.is_empty(), Status::BadInput)];
    Ok(troubles
        .into_iter()
        .filter(|&(applies, _)| applies)
        .map(|(_, status)| status)
        .fold(status_of(&report), Status::max))
}

type Chosen = (Suite, Option<&'static dyn Problem>, Option<PathBuf>);

fn chosen_suite(arguments: &Arguments, project: &Project) -> Result<Chosen> {
    if let Some(source) = &arguments.input {
        let problem = project.problem("run --input")?;
        let case = Case::solved("input".to_owned(), &solve::read_input(source, problem)?, problem);
        return Ok((Suite::evenly_scored(vec![case]), Some(problem), None));
    }
    let stored = project.sound_suite(arguments.cases.as_deref(), arguments.problem.as_deref())?;
    let suite = if arguments.group.is_empty() && arguments.case.is_empty() {
        stored.suite
    } else {
        wanted_part(&stored.suite, arguments)?
    };
    Ok((suite, stored.problem, stored.folder))
}

fn wanted_part(suite: &Suite, arguments: &Arguments) -> Result<Suite> {
    let is_in = |case: &Case, group: &str| {
        case.name.strip_prefix(group.trim_end_matches('/')).is_some_and(|rest| rest.starts_with('/'))
    };
    // A name may be cut short at the front, or be the path that a shell completed.
    let is_named = |case: &Case, name: &str| {
        let name = Path::new(name.strip_suffix(".in").or(name.strip_suffix(".out")).unwrap_or(name));
        name.file_name().is_some()
            && (Path::new(&case.name).ends_with(name)
                || name.ends_with(&case.name) && name.with_added_extension("in").exists())
    };
    if let Some(group) = arguments.group.iter().find(|group| !suite.cases.iter().any(|case| is_in(case, group))) {
        let names: Vec<&str> =
            suite.groups.iter().map(|group| &group.name[..]).filter(|name| !name.is_empty()).take(20).collect();
        let known = if names.is_empty() { "it has none".to_owned() } else { format!("it has {}", names.join(", ")) };
        return Err(Error::input(format!("the suite has no group `{group}`; {known}")));
    }
    let is_in_groups =
        |case: &Case| arguments.group.is_empty() || arguments.group.iter().any(|group| is_in(case, group));
    let candidates = || suite.cases.iter().filter(|case| is_in_groups(case));
    if let Some(name) = arguments.case.iter().find(|name| !candidates().any(|case| is_named(case, name))) {
        let names = || candidates().map(|case| &case.name[..]);
        let unpadded = |name: &str| name.split('/').map(|part| part.trim_start_matches('0')).collect::<String>();
        let guess = names()
            .find(|other| unpadded(other) == unpadded(name))
            .or(closest_spelling(name, names()))
            .unwrap_or_default();
        return Err(Error::input(format!("the suite has no case `{name}`; did you mean `{guess}`?")));
    }
    Ok(suite.part(|case| {
        is_in_groups(case) && (arguments.case.is_empty() || arguments.case.iter().any(|name| is_named(case, name)))
    }))
}

fn take_shard(found: &mut Found<'_>, (index, count): (usize, usize)) -> Shard {
    // Names alone, since each machine may keep the folder somewhere else.
    let roster =
        digest_parts(found.entries.iter().map(|entry| entry.path.file_name().unwrap_or_default().as_encoded_bytes()));
    found.entries = found.entries.drain(..).skip(index - 1).step_by(count).collect();
    Shard { index, count, roster }
}

/// The report, if it was made with the same settings, problem and sandbox.
fn resumable(path: &Path, conditions: [&String; 3]) -> Result<Option<RunReport>> {
    let report = read_report(path)?;
    let is_alike = [&report.settings.digest, &report.problem, &report.sandbox] == conditions;
    if !is_alike {
        console::warn(format_args!(
            "{} was judged with other limits, checker or sandbox, so everything is judged again",
            argument_name(path)
        ));
    }
    Ok(is_alike.then_some(report))
}

fn grade(
    judging: &Judging,
    problem: Option<&dyn Problem>,
    found: &Found<'_>,
    suite: &Suite,
    arguments: &Arguments,
    earlier: Option<RunReport>,
) -> Vec<Option<SubmissionResult>> {
    let total = found.entries.len();
    let bar = console::progress(Some((total * suite.cases.len()) as u64), "cases").with_message("Judging");
    let (finished, recalled) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let listener = |event: Event| match event {
        Event::Cases(count) => bar.inc(count as u64),
        Event::Recalled => _ = recalled.fetch_add(1, Ordering::Relaxed),
        Event::Finished => {
            bar.set_message(format!("Judged {} of {total}", finished.fetch_add(1, Ordering::Relaxed) + 1))
        }
    };
    let policy = Policy { fail_fast: arguments.fail_fast, keep_going: arguments.keep_going };
    let results = judging.grader(problem).grade(&found.entries, suite, policy, earlier.as_ref(), &listener);
    bar.finish_and_clear();
    if earlier.is_some() {
        console::note(format_args!(
            "{} of {} unchanged, and not judged again",
            recalled.into_inner(),
            counted(total, "submission")
        ));
    }
    results
}

fn summary(suite: &Suite, results: &[SubmissionResult]) -> SuiteSummary {
    let case = |(place, case): (usize, &Case)| {
        let is_failed = results.iter().any(|result| result.cases[place].verdict.is_failure());
        let input = is_failed
            .then(|| files::content(&case.input).ok())
            .flatten()
            .map(|bytes| beginning(&bytes, LONGEST_INPUT_SHOWN));
        CaseSummary { name: case.name.clone(), digest: case.digest.clone(), input }
    };
    let groups = suite.groups.iter().map(|group| format!("{} {} {:?}", group.name, group.points, group.scoring));
    let digest = digest_parts(groups.chain(suite.cases.iter().map(|case| format!("{} {}", case.name, case.digest))));
    SuiteSummary { digest, groups: suite.groups.clone(), cases: suite.cases.iter().enumerate().map(case).collect() }
}
