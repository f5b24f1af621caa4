//! The flags that send a command to Slurm, and the command line that its shards get.

use crate::cluster::{SbatchOptions, require_slurm};
use crate::files::{cause_of, path_text};
use crate::model::{Error, Result};
use crate::session::ClusterRequest;
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};
use std::ffi::{OsStr, OsString};
use std::path::Path;

const HEADING: &str = "Cluster";
/// The flags under a heading that starts with one of these concern only the command that the user typed.
const PARENTS_HEADINGS: [&str; 2] = [HEADING, "Reports"];
/// Each shard is given a report of its own to resume from.
const RESUME: &str = "resume";
const MOST_SHARDS: i64 = 10_000;
/// A path that is or lies below one of these means something else in another process.
const STREAMS: [&str; 4] = ["-", "/dev/stdin", "/dev/fd", "/proc/self"];

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = HEADING)]
pub struct SlurmFlags {
    /// Share the work among N tasks of a Slurm array job, and merge their results
    #[arg(long, value_name = "N", conflicts_with = "shard", value_parser = clap::value_parser!(u16).range(1..=MOST_SHARDS))]
    slurm: Option<u16>,
    /// An option for sbatch, with its value; may be repeated
    #[arg(long, value_name = "OPTION", requires = "slurm", allow_hyphen_values = true)]
    sbatch: Vec<String>,
}

impl SlurmFlags {
    /// `definitions` are those of the whole program, by which this process's arguments were parsed.
    pub fn request(&self, definitions: Command) -> Result<Option<ClusterRequest>> {
        let Some(shards) = self.slurm else { return Ok(None) };
        let sbatch_options = SbatchOptions::new(self.sbatch.clone())?;
        let CommandLine { subcommand, options, operands } = for_shards(definitions, std::env::args_os())?;
        require_slurm()?;
        let program = std::env::current_exe()
            .map_err(|error| Error::judge(format!("cannot find the judge's own file: {}", cause_of(&error))))?;
        Ok(Some(ClusterRequest { shards: shards.into(), sbatch_options, program, subcommand, options, operands }))
    }
}

struct CommandLine {
    subcommand: String,
    options: Vec<Vec<OsString>>,
    operands: Vec<OsString>,
}

/// What the user typed, less what only concerns the parent. It is written anew from what clap understood, so that
/// it does not matter how a flag was spelled or where it stood.
fn for_shards(mut definitions: Command, typed: impl IntoIterator<Item = OsString>) -> Result<CommandLine> {
    // This copies the global flags into each subcommand.
    definitions.build();
    let matches = definitions.try_get_matches_from_mut(typed).map_err(Error::input)?;
    let chosen = matches.subcommand().and_then(|(name, matches)| Some((definitions.find_subcommand(name)?, matches)));
    let (subcommand, matches) = chosen.ok_or_else(|| Error::input("--slurm needs a command"))?;

    let mut line =
        CommandLine { subcommand: subcommand.get_name().to_owned(), options: Vec::new(), operands: Vec::new() };
    for argument in subcommand.get_arguments().filter(|argument| is_passed_on(argument, matches)) {
        for values in matches.get_raw_occurrences(argument.get_id().as_str()).into_iter().flatten() {
            let values: Vec<&OsStr> = values.collect();
            refuse_streams(&values)?;
            if argument.is_positional() {
                line.operands.extend(values.into_iter().map(OsStr::to_owned));
            } else {
                line.options.push(written_out(argument, &values));
            }
        }
    }
    Ok(line)
}

fn is_passed_on(argument: &Arg, matches: &ArgMatches) -> bool {
    let heading = argument.get_help_heading().unwrap_or_default();
    matches.value_source(argument.get_id().as_str()) == Some(ValueSource::CommandLine)
        && argument.get_long() != Some(RESUME)
        && !PARENTS_HEADINGS.iter().any(|start| heading.starts_with(start))
}

fn refuse_streams(values: &[&OsStr]) -> Result<()> {
    match values.iter().map(Path::new).find(|path| STREAMS.iter().any(|stream| path.starts_with(stream))) {
        Some(path) => Err(Error::input(format!(
            "with --slurm, `{}` cannot be read, since the shards run elsewhere; put it in a file",
            path_text(path)
        ))),
        None => Ok(()),
    }
}

/// The words of one use of a flag.
fn written_out(argument: &Arg, values: &[&OsStr]) -> Vec<OsString> {
    let mut flag = OsString::from(match argument.get_long() {
        Some(long) => format!("--{long}"),
        None => format!("-{}", argument.get_short().unwrap_or_default()),
    });
    if values.is_empty() || !argument.get_action().takes_values() {
        return vec![flag];
    }

    let delimiter = argument.get_value_delimiter().map(String::from);
    if values.len() > 1 && delimiter.is_none() {
        return std::iter::once(flag).chain(values.iter().map(OsString::from)).collect();
    }
    // After `=`, a value may start with a hyphen.
    flag.push("=");
    flag.push(values.join(OsStr::new(&delimiter.unwrap_or_default())));
    vec![flag]
}

#[cfg(test)]
mod tests {
    use super::*;
    use clap::{ArgAction, Args};

    #[test]
    fn a_shard_gets_what_was_typed_but_for_the_parents_own_flags() {
        let run = Command::new("run").args([
            Arg::new("paths").num_args(1..),
            Arg::new("group").long("group").action(ArgAction::Append),
            Arg::new("jobs").long("jobs").short('j'),
            Arg::new("style").long("style").default_value("auto"),
            Arg::new("fast").long("fast").action(ArgAction::SetTrue),
            Arg::new("only").long("only").value_delimiter(','),
            Arg::new("shard").long("shard"),
            Arg::new("resume").long("resume"),
            Arg::new("csv").long("csv").help_heading("Reports for a class"),
        ]);
        let config = Arg::new("config").long("config").global(true);
        let judge = Command::new("judge").arg(config).subcommand(SlurmFlags::augment_args(run));
        let typed = "judge --config c run a --group x -j2 --slurm 3 --csv - --sbatch -v --group=-y --fast --only p,q \
            --resume r -- --csv";

        let line = for_shards(judge, typed.split(' ').map(OsString::from)).unwrap();
        let options = line.options.concat().join(OsStr::new(" "));
        assert_eq!(options, "--group=x --group=-y --jobs=2 --fast --only=p,q --config=c");
        assert_eq!(line.operands, ["a", "--csv"]);
    }
}
