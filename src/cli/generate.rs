//! `judge gen`.

use super::project::{Project, ShapeArguments, mention_kept};
use super::{Status, console, interrupt};
use crate::files::path_text;
use crate::model::{Error, Group, GroupPlan, Problem, Result, Scoring, Source};
use crate::report::terminal::{Align, Table};
use crate::suite::{self, Manifest};
use crate::wording::{counted, printable_line};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// Where the suite goes [default: cases, beside judge.yaml]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// In place of the configuration's seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write N random cases alone, in place of the configured groups
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=Source::MOST_RANDOM as i64))]
    count: Option<u32>,
    #[command(flatten)]
    shape: ShapeArguments,
}

pub fn generate(arguments: &Arguments, project: &Project) -> Result<Status> {
    let problem = project.problem("gen")?;
    let plans = match arguments.count {
        Some(count) => {
            let group = Group { name: "random".to_owned(), points: 100.0, scoring: Scoring::Each };
            vec![GroupPlan {
                group,
                source: Source::Random { count: count as usize, shape: arguments.shape.shape(problem) },
            }]
        }
        None if arguments.shape.is_given() => {
            return Err(Error::input("--pairs and --labels go with --count; a configured group has its own"));
        }
        None => project.config.groups.clone(),
    };
    let spinner = console::progress(None, "");
    let starting = |plan: &GroupPlan| {
        spinner.set_message(format!("Choosing the {} cases of `{}`", plan.source.name(), plan.group.name))
    };
    let manifest = suite::generate(problem, &plans, arguments.seed.unwrap_or(project.config.seed), &starting)?;
    spinner.finish_and_clear();
    let folder = arguments.out.clone().unwrap_or_else(|| project.config.cases_folder());
    store(problem, &manifest, &folder)?;
    if plans.iter().all(|plan| plan.group.points == 0.0) {
        console::warn("no group has `points`, so every submission will score 0 of 0");
    }
    let mut table = Table::new([Align::Left, Align::Right, Align::Left]);
    for GroupPlan { group, source } in &plans {
        let count = manifest.cases.iter().filter(|case| Group::of_case(&case.name) == group.name).count();
        let is_short = matches!(source, Source::Listed(inputs) if inputs.len() > count);
        table.add([
            group.name.clone(),
            counted(count, "case"),
            format!("{}{}", source.name(), if is_short { ", less those that the suite has already" } else { "" }),
        ]);
    }
    let place = printable_line(&path_text(&folder));
    console::say(format_args!(
        "Wrote {} to {place} (seed {})\n{table}",
        counted(manifest.cases.len(), "case"),
        manifest.seed
    ))
    .map(|()| Status::Passed)
}

pub fn store(problem: &dyn Problem, manifest: &Manifest, folder: &Path) -> Result<()> {
    let bar = console::progress(Some(2 * manifest.cases.len() as u64 + 1), "files").with_message("Writing");
    interrupt::defer();
    let progress = || {
        bar.inc(1);
        if interrupt::has_come() { Err(Error::interrupted()) } else { Ok(()) }
    };
    let kept = suite::write(problem, manifest, folder, &progress)?;
    bar.finish_and_clear();
    mention_kept(&kept);
    Ok(())
}
