//! `judge export`.

use super::project::{Project, mention_kept};
use super::{Status, console};
use crate::files::path_text;
use crate::model::{CheckerSpec, Result};
use crate::suite::{self, Format};
use crate::wording::{counted, printable_line};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// oj, dmoj, kattis (the legacy package format) or icpc (2025-09)
    #[arg(value_parser = PossibleValuesParser::new(["oj", "dmoj", "kattis", "icpc"]).map(format_named), hide_possible_values = true)]
    format: Format,
    /// The folder to write
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The suite to export [default: the project's]
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
}

fn format_named(name: String) -> Format {
    match &name[..] {
        "oj" => Format::Oj,
        "dmoj" => Format::Dmoj,
        "kattis" => Format::Kattis,
        _ => Format::Icpc,
    }
}

pub fn export(Arguments { format, out, cases }: &Arguments, project: &Project) -> Result<Status> {
    let stored = project.sound_suite(cases.as_deref(), None)?;
    mention_kept(&suite::export(*format, &stored, &project.config.limits, out)?);
    let name = out
        .canonicalize()
        .ok()
        .and_then(|real| Some(real.file_name()?.to_string_lossy().into_owned()))
        .unwrap_or_default();
    if matches!(format, Format::Kattis | Format::Icpc)
        && !name.chars().all(|letter| letter.is_ascii_lowercase() || letter.is_ascii_digit())
    {
        console::warn(format_args!("a package's folder must be named with a-z and 0-9 alone, and `{name}` is not"));
    }
    if project.config.checker != CheckerSpec::Tokens {
        console::warn(format_args!("the checker `{}` is not exported", project.config.checker));
    }
    console::say(format_args!(
        "Exported {} to {}\n",
        counted(stored.suite.cases.len(), "case"),
        printable_line(&path_text(out))
    ))
    .map(|()| Status::Passed)
}
