//! Builds the one program that holds all of a reference's mutants.

use super::setter_program::SetterProgram;
use crate::execute::language::{Build, Built};
use crate::model::{Cancelled, Result};
use crate::mutate::{Dialect, Schema};
use regex::Regex;

/// A compiler's log is cut short, so it may take several builds to learn of all that it refuses.
const MOST_BUILDS: usize = 6;
/// From this build on, only the changes that no compiler minds are kept.
const FIRST_SAFE_BUILD: usize = 5;

/// The inner error completes "the reference has no mutants, since …".
pub fn build_mutants(
    program: &SetterProgram,
    cancelled: Cancelled<'_>,
) -> Result<Result<(Schema, Box<Build>), String>> {
    let source = program.source()?;
    let Some(dialect) = Dialect::of_language(&source.language.id) else {
        return Ok(Err("only Python, C, C++, Java and JavaScript are mutated".to_owned()));
    };
    let Some(mut schema) = Schema::new(source.text(), dialect) else {
        return Ok(Err("its source cannot be parsed".to_owned()));
    };

    let mut is_safest = false;
    for number in 1..=MOST_BUILDS {
        let log = match program.workshop.builder()?.build(&source.with_text(schema.text())?, cancelled)? {
            Built::Ready(mut build) => {
                build.fix_hashes(&source.language.id);
                return Ok(Ok((schema, build)));
            }
            Built::CompileError(log) => log,
        };
        tracing::debug!(log, "the mutants did not compile");
        if !schema.drop_lines(&lines_refused(&log, &source.file_name())) || number + 1 == FIRST_SAFE_BUILD {
            if is_safest {
                break;
            }
            schema.keep_only_safest();
            is_safest = true;
        }
    }
    Ok(Err("they do not compile; --verbose shows why".to_owned()))
}

fn lines_refused(log: &str, file_name: &str) -> Vec<usize> {
    let place = Regex::new(&format!(r"{}:(\d+):(?:\d+:)? (?:error|  required from here)", regex::escape(file_name)));
    let Ok(place) = place else { return Vec::new() };
    place.captures_iter(log).filter_map(|found| found[1].parse().ok()).collect()
}
