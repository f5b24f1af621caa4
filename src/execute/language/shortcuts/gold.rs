//! Finds out whether GNU gold can be used. It links a static program in half the time of the usual linker.

use super::native_job::NativeJob;
use crate::execute::sandbox::{Ending, PROGRAM_FOLDER, Program, ProgramFile, Run};
use crate::model::{Limits, Result};

pub const LINK_WITH_GOLD: &str = "-fuse-ld=gold";
/// It is how gold signs its warnings.
pub const GOLD: &str = "ld.gold";
const TRIAL: &str = "judge_trial.cpp";

/// Gold is no longer kept up with the C library, so a program that it has linked is run too.
pub fn gold_works(job: NativeJob<'_>) -> Result<bool> {
    let source = ProgramFile { name: TRIAL.to_owned(), bytes: include_bytes!("linker_trial.cpp").to_vec() };
    let Some(linked) = job.make(&[LINK_WITH_GOLD, TRIAL], &[source])? else { return Ok(false) };

    let command = [format!("{PROGRAM_FOLDER}/{}", linked.name)];
    let program = Program { files: vec![linked], readable: job.usual.readable.clone() };
    let output = job.sandbox.open(&program, false)?.run(&Run::new(&command, Limits::RUN), job.cancelled)?;
    Ok(output.facts.ending == Ending::Exited(0) && output.stdout == b"3 8\n")
}
