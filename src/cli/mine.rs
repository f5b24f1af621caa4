//! `judge mine`.

use super::console;
use super::status::Status;
use crate::model::{Align, Result, Table};
use crate::report::terminal::laid_out;
use crate::session::{self, Session};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct Arguments {
    /// Search for inputs that show each fault and rare property, and write them here (some minutes)
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Mine the configured group without each stage of faults in turn, and count what it still catches
    #[arg(long)]
    hold_out: bool,
}

pub fn mine(session: &Session<'_>, arguments: &Arguments) -> Result<Status> {
    match &arguments.out {
        Some(path) => record_witnesses(session, path)?,
        None => hold_out(session)?,
    }
    Ok(Status::Passed)
}

fn record_witnesses(session: &Session<'_>, path: &Path) -> Result<()> {
    let search = session::record_witnesses(session, path)?;
    for gap in &search.gaps {
        console::warn(gap);
    }
    console::note(format_args!("{}:\n{}", search.caption, laid_out(&search.counts)));
    Ok(())
}

fn hold_out(session: &Session<'_>) -> Result<()> {
    let mut table =
        Table::new([Align::Left, Align::Right, Align::Left]).with_header(["left out", "caught", "survivors"]);
    for held_out in session::hold_out(session)? {
        let total = held_out.caught + held_out.survivors.len();
        table.add([held_out.stage, format!("{}/{total}", held_out.caught), held_out.survivors.join(", ")]);
    }
    console::say(laid_out(&table))
}
