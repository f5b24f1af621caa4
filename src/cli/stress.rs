//! `judge stress`.

use super::judging::{self, Judging, parse_shard};
use super::outputs::JsonOutput;
use super::project::{Project, ShapeArguments, choices};
use super::{Status, console, interrupt};
use crate::config::{REGRESSION_GROUP, save_input};
use crate::execute::language::{Built, Languages, Submission};
use crate::files::file_error;
use crate::files::path_text;
use crate::model::work::lock;
use crate::model::{Problem, Result, Verdict, parse_time};
use crate::report::terminal;
use crate::stress::{Event, Hunt, Plan};
use crate::suite;
use indicatif::ProgressBar;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

const USUAL_TIME: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub struct Arguments {
    /// A source file or an executable
    path: PathBuf,
    /// For the random boards [default: the configuration's seed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How long to search [default: 30s, or to the end with --exhaustive]
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    #[command(flatten)]
    shape: ShapeArguments,
    /// Try every board and cursor of the sizes in --pairs
    #[arg(long)]
    exhaustive: bool,
    /// Try only the Kth of N equal shares of an exhaustive search
    #[arg(long, value_name = "K/N", value_parser = parse_shard, requires = "exhaustive")]
    shard: Option<(usize, usize)>,
    /// Add the counterexample to the `regression` group in judge.yaml
    #[arg(long)]
    save: bool,
    /// Write the result as JSON; `-` is standard output
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    #[command(flatten)]
    judging: judging::Options,
}

pub fn stress(arguments: &Arguments, project: &Project) -> Result<Status> {
    let (problem, path) = (project.problem("stress")?, &arguments.path);
    let output = JsonOutput::claim(arguments.json.as_deref())?;
    let languages = Languages::new(&project.config.languages);
    let language = languages.of_file(path)?;
    let judging = Judging::new(&arguments.judging, project, &[path.clone(), project.config.cases_folder()])?;
    let grader = judging.grader(Some(problem));
    let submission = Submission::read(path, language, grader.signature(), grader.style)?;
    let bar = Mutex::new(console::progress(None, "").with_message("Building"));
    let uncompiled = |log: &str| file_error(path, format_args!("CE, so there is nothing to try:\n{log}"));
    let build = match grader.builder.build(&submission, grader.cancelled)? {
        Built::Ready(build) => build,
        Built::CompileError(log) => {
            drop(bar);
            console::show_error(&uncompiled(&log));
            return Ok(Status::Failed);
        }
    };
    let plan = Plan {
        shape: arguments.shape.shape(problem),
        seed: arguments.seed.unwrap_or(project.config.seed),
        time: arguments.time.or((!arguments.exhaustive).then_some(USUAL_TIME)),
        is_exhaustive: arguments.exhaustive,
        shard: arguments.shard.map(|(index, count)| (index as u64 - 1, count as u64)),
    };
    interrupt::defer();
    let listener = |event: Event| show_progress(&mut lock(&bar), event, problem);
    let telling_cases = &suite::built_in(problem)?.suite.cases;
    let (report, smallest) = Hunt {
        grader: &grader,
        problem,
        submission: &submission,
        build: &build,
        plan: &plan,
        telling_cases,
        listener: &listener,
    }
    .run()?;
    drop(bar);
    output.write(&report).and(output.say(terminal::hunt(&report, problem)))?;
    let is_input_at_fault = report.counterexample.as_ref().is_some_and(|found| found.verdict != Verdict::Ce);
    if let Some(input) = smallest.filter(|_| arguments.save && is_input_at_fault) {
        let place = path_text(&save_input(&project.config, &input, choices())?);
        console::note(format_args!(
            "saved in the group `{REGRESSION_GROUP}` of {place}; `judge gen` adds it to the suite"
        ));
    }
    Ok(if report.partial { Status::Interrupted } else { Status::of_check(report.counterexample.is_none()) })
}

fn show_progress(bar: &mut ProgressBar, event: Event, problem: &dyn Problem) {
    let (length, unit, message) = match event {
        Event::Tried(count) => return bar.inc(count),
        Event::Searching(length) => (length, "cases", "Searching".to_owned()),
        Event::Shrinking(size) => {
            (None, "cases", format!("Failed on {}; looking for a smaller case", problem.describe_size(size)))
        }
        Event::Diagnosing => (None, "", "Diagnosing".to_owned()),
    };
    bar.finish_and_clear();
    *bar = console::progress(length, unit).with_message(message);
}
