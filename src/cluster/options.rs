//! The user's options for `sbatch`, less those with which the shards could not be followed.

use crate::model::{Error, Result};

struct Refused {
    long: &'static str,
    short: Option<char>,
    reason: &'static str,
}

const KEEPS_LOGS: &str = "the judge keeps each shard's log itself";
const SUBMITS_NOTHING: &str = "sbatch would submit nothing";
const ONE_CLUSTER: &str = "the judge follows jobs on the default cluster only";

const REFUSED: [Refused; 13] = [
    Refused { long: "array", short: Some('a'), reason: "--slurm N sets the size of the array" },
    Refused { long: "wrap", short: None, reason: "the judge writes the batch script" },
    Refused { long: "output", short: Some('o'), reason: KEEPS_LOGS },
    Refused { long: "error", short: Some('e'), reason: KEEPS_LOGS },
    Refused { long: "chdir", short: Some('D'), reason: "the shards run in the current folder" },
    Refused { long: "wait", short: Some('W'), reason: "the judge waits for the shards itself" },
    Refused { long: "requeue", short: None, reason: "the judge submits a lost shard again itself" },
    Refused { long: "quiet", short: Some('Q'), reason: "the judge needs to hear the job's id" },
    Refused { long: "clusters", short: Some('M'), reason: ONE_CLUSTER },
    Refused { long: "test-only", short: None, reason: SUBMITS_NOTHING },
    Refused { long: "help", short: Some('h'), reason: SUBMITS_NOTHING },
    Refused { long: "usage", short: None, reason: SUBMITS_NOTHING },
    Refused { long: "version", short: Some('V'), reason: SUBMITS_NOTHING },
];

/// These take no value, so in a word like `-vW` the next letter is another option.
const SHORT_SWITCHES: [char; 4] = ['H', 'O', 's', 'v'];

#[derive(Clone, Debug, Default)]
pub struct SbatchOptions(Vec<String>);

impl SbatchOptions {
    /// Each is one word of sbatch's command line.
    pub fn new(options: Vec<String>) -> Result<Self> {
        for option in &options {
            if let Some(reason) = reason_to_refuse(option) {
                return Err(Error::input(format!("--sbatch={option}: {reason}")));
            }
        }
        if std::env::var_os("SBATCH_CLUSTERS").is_some() {
            return Err(Error::input(format!("SBATCH_CLUSTERS is set, and {ONE_CLUSTER}")));
        }
        Ok(Self(options))
    }

    pub(super) fn words(&self) -> &[String] {
        &self.0
    }
}

fn reason_to_refuse(option: &str) -> Option<&'static str> {
    let name = option.split('=').next().unwrap_or_default();
    // Sbatch would take a bare word for the batch script.
    if !name.starts_with('-') || name.trim_start_matches('-').is_empty() || name.contains(char::is_whitespace) {
        return Some("expected one option with its value, like --sbatch=--partition=short");
    }

    let refused = match name.strip_prefix("--") {
        // Sbatch accepts the beginning of a name.
        Some(long) => REFUSED.iter().find(|refused| refused.long.starts_with(long)),
        None => {
            let letter = name[1..].trim_start_matches(SHORT_SWITCHES).chars().next()?;
            REFUSED.iter().find(|refused| refused.short == Some(letter))
        }
    };
    refused.map(|refused| refused.reason)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_option_is_refused_however_it_is_spelled() {
        for option in ["--array=1-2", "--arr=1", "-a1", "-vW", "--wait", "-olog", "short", "-p short", "--", ""] {
            assert!(reason_to_refuse(option).is_some(), "{option}");
        }
        for option in ["--wait-all-nodes=1", "--time=5", "-pdebug", "-Jaow", "-v", "--comment=a b", "--export=ALL"] {
            assert_eq!(reason_to_refuse(option), None, "{option}");
        }
    }
}
