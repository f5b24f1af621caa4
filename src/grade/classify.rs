//! From the way that a run ended to a verdict.

use crate::execute::language::{Build, SOMETHING_IS_MISSING};
use crate::execute::sandbox::{Breach, Ending, Output, lack_of_memory};
use crate::model::{Error, Limits, Result, Verdict, format_size, format_time};
use crate::wording::{beginning, bytes_as_text};

/// A runtime says that it is out of memory within so many bytes of the end of its standard error.
const LAST_WORDS: usize = 8192;
const LONGEST_QUOTE: usize = 200;
/// The error with which the sandbox refuses to start a command.
const NO_PROCESS: &str = "No child processes";
/// What the dynamic loader and Python's harness say of a library that the host lacks.
const NOT_INSTALLED: [&str; 2] = ["error while loading shared libraries", "which sites offer, is not installed"];
const ALLOW_PROCESSES: &str = "`processes: true` under `limits` in judge.yaml allows that";

/// A verdict other than AC, and its reason.
pub struct Rejection {
    pub verdict: Verdict,
    pub message: String,
}

/// `None` if the run ended well, and its answer decides.
pub fn by_ending(output: &Output, build: &Build, limits: &Limits) -> Result<Option<Rejection>> {
    let ending = output.facts.ending;
    if ending == Ending::Exited(0) {
        return Ok(None);
    }

    let said = last_words(output);
    let what_happened = format!("it {}", ending.describe_with_limit(limits));
    let (verdict, message) = match ending {
        Ending::Breached(Breach::CpuTime) => (Verdict::Tle, what_happened),
        Ending::Breached(Breach::WallTime) => {
            let cpu_time = format_time(output.facts.cpu_time);
            (Verdict::Tle, format!("{what_happened} after {cpu_time} of CPU time: it sleeps, or waits for something"))
        }
        Ending::Breached(Breach::Memory) | Ending::Unstartable(libc::ENOMEM) => (Verdict::Mle, what_happened),
        Ending::Breached(Breach::Output | Breach::Scratch) => (Verdict::Ole, what_happened),
        Ending::Breached(Breach::Process) => (Verdict::Re, format!("{what_happened}; {ALLOW_PROCESSES}")),
        Ending::Breached(Breach::Threads) | Ending::Unstartable(libc::ENOEXEC) => (Verdict::Re, what_happened),
        Ending::Unstartable(_) => {
            let program = beginning(build.command[0].as_bytes(), LONGEST_QUOTE);
            return Err(Error::judge(format!(
                "`{program}` {ending}; it or its interpreter may lie outside what the sandbox shows"
            )));
        }
        Ending::Exited(SOMETHING_IS_MISSING) if NOT_INSTALLED.iter().any(|words| said.contains(words)) => {
            return Err(Error::judge(beginning(said.lines().last().unwrap_or_default().as_bytes(), LONGEST_QUOTE)));
        }
        Ending::Exited(_) | Ending::Signalled(_) if build.ran_out_of_memory(&said) => {
            if let Some(lack) = lack_of_memory(limits) {
                return Err(Error::judge(format!("{lack}, which may be why a program ran out of it")));
            }
            (Verdict::Mle, format!("it ran out of memory (the limit is {})", format_size(limits.memory)))
        }
        Ending::Exited(_) | Ending::Signalled(_) if !limits.processes && said.contains(NO_PROCESS) => {
            (Verdict::Re, format!("{what_happened} after it tried to start another process; {ALLOW_PROCESSES}"))
        }
        Ending::Exited(_) | Ending::Signalled(_) => (Verdict::Re, what_happened),
    };
    Ok(Some(Rejection { verdict, message }))
}

pub fn last_words(output: &Output) -> String {
    bytes_as_text(&output.stderr[output.stderr.len().saturating_sub(LAST_WORDS)..])
}
