//! `judge mine`.

use super::project::Project;
use super::{Status, console};
use crate::files::Destination;
use crate::model::{Error, Result, Source};
use crate::problem::cards::faults::Stage;
use crate::problem::cards::mine::{Discovery, Witnesses, discover, held_out};
use crate::report::terminal::{Align, Table, dim};
use crate::wording::with_commas;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct Arguments {
    /// Search for boards that show each fault and rare property, and write them here (some minutes)
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Mine the configured group without each family of faults in turn, and count what it still catches
    #[arg(long)]
    hold_out: bool,
}

pub fn mine(arguments: &Arguments, project: &Project) -> Result<Status> {
    match &arguments.out {
        Some(path) => find_witnesses(path),
        None => hold_out(project),
    }
    .map(|()| Status::Passed)
}

fn find_witnesses(path: &Path) -> Result<()> {
    let destination = Destination::claim(path, |start| start.starts_with(Witnesses::HEADER))?;
    let bar = console::progress(Some(0), "faults").with_message("Searching");
    let Discovery { witnesses, exact_counts } = discover(&|done, steps| {
        bar.set_length(steps as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    destination.write(|out| out.write_all(witnesses.write().as_bytes()))?;
    witnesses.flaws().iter().for_each(console::warn);
    let mut table = Table::new([Align::Left; 2]);
    for (target, counts) in exact_counts {
        table.add([target.name(), counts.into_iter().map(with_commas).collect::<Vec<_>>().join(" / ")]);
    }
    console::note(format_args!(
        "instances failed with 1 / 2 / … pairs, for the faults searched exhaustively:\n{table}"
    ));
    Ok(())
}

fn hold_out(project: &Project) -> Result<()> {
    let size_of_mined = |source: &Source| match source {
        Source::Mined { count, most_largest, .. } => Some((*count, *most_largest)),
        _ => None,
    };
    let mined = project.config.groups.iter().find_map(|plan| size_of_mined(&plan.source));
    let (count, most_largest) =
        mined.ok_or_else(|| Error::input("the configuration has no group with `source: mined`"))?;
    let bar = console::progress(Some(Stage::ALL.len() as u64), "families").with_message("Mining");
    let mut table = Table::new([Align::Left, Align::Right, Align::Left]);
    table.add(["left out", "caught", "survivors"].map(dim));
    for stage in Stage::ALL {
        let faults = held_out(stage, count, most_largest, project.config.seed)?;
        let survivors: Vec<&str> = faults.iter().filter(|(_, is_caught)| !is_caught).map(|&(name, _)| name).collect();
        table.add([stage.name(), format!("{}/{}", faults.len() - survivors.len(), faults.len()), survivors.join(", ")]);
        bar.inc(1);
    }
    bar.finish_and_clear();
    console::say(table)
}
