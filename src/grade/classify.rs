//! From the way that a run ended to a verdict.

use crate::execute::language::Build;
use crate::execute::sandbox::{Breach, Ending, Output};
use crate::model::{Error, Limits, Result, Verdict, format_size, format_time};
use crate::wording::{beginning, bytes_as_text};

/// A runtime's last words are within so many bytes of the end.
const LAST_WORDS: usize = 8192;

/// The verdict and its reason, unless the run ended well and its answer decides.
pub fn by_ending(output: &Output, build: &Build, limits: &Limits) -> Result<Option<(Verdict, String)>> {
    let ending = output.facts.ending;
    let plainly = format!("it {}", ending.against(limits));
    let last_words = || bytes_as_text(&output.stderr[output.stderr.len().saturating_sub(LAST_WORDS)..]);
    Ok(Some(match ending {
        Ending::Exited(0) => return Ok(None),
        Ending::Breached(Breach::CpuTime) => (Verdict::Tle, plainly),
        Ending::Breached(Breach::WallTime) => (
            Verdict::Tle,
            format!(
                "{plainly} after {} of CPU time: it sleeps, or waits for something",
                format_time(output.facts.cpu_time)
            ),
        ),
        Ending::Breached(Breach::Memory) | Ending::Unstartable(libc::ENOMEM) => (Verdict::Mle, plainly),
        Ending::Breached(Breach::Output | Breach::Scratch) => (Verdict::Ole, plainly),
        Ending::Breached(Breach::Process) => {
            (Verdict::Re, format!("{plainly}; `processes: true` under `limits` in judge.yaml allows that"))
        }
        Ending::Breached(Breach::Threads) | Ending::Unstartable(libc::ENOEXEC) => (Verdict::Re, plainly),
        Ending::Unstartable(_) => {
            let program = beginning(build.command[0].as_bytes(), 200);
            return Err(Error::judge(format!(
                "`{program}` {ending}; it or its interpreter may lie outside what the sandbox shows"
            )));
        }
        _ if build.out_of_memory.iter().any(|marker| last_words().contains(marker)) => {
            (Verdict::Mle, format!("it ran out of memory (the limit is {})", format_size(limits.memory)))
        }
        Ending::Exited(_) | Ending::Signalled(_) => (Verdict::Re, plainly),
    }))
}
