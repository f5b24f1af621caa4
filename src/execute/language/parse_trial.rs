//! Tries a parse in a process of its own, before the judge repeats it.
//!
//! Tree-sitter cannot be stopped in the middle of a step, and one step of its recovery from an error
//! can take gigabytes for a text of ten kilobytes. Only the kernel can bound that.

use super::built_in::BUILT_IN;
use super::syntax::parse;
use crate::execute::sandbox::own_executable;
use crate::model::{Error, MIB, Result};
use rustix::process::{Resource, Rlimit, setrlimit};
use std::io::{self, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus, Stdio};

const PROCESS_NAME: &str = "judge-parse-trial";

/// Real code takes under a twentieth of this. It is CPU time, which a busy machine does not use up.
const SECONDS_FOR_ANY_FILE: u64 = 1;
const SECONDS_FOR_EACH_MIB: u64 = 5;
const MEMORY: u64 = 512 * MIB;

/// How the parser ends when it runs out of time, of memory or of stack.
const SIGNALS_OF_DEFEAT: [i32; 4] = [libc::SIGXCPU, libc::SIGABRT, libc::SIGSEGV, libc::SIGBUS];

/// Whether the grammar of this built-in language gets through the text within the limits.
pub fn can_be_parsed(text: &str, language_id: &str) -> Result<bool> {
    let status = run_trial(text, language_id).map_err(trial_failure)?;
    if status.success() {
        return Ok(true);
    }
    if status.signal().is_some_and(|signal| SIGNALS_OF_DEFEAT.contains(&signal)) {
        tracing::debug!(%status, "the parser gave up, so the file's words decide its style");
        return Ok(false);
    }
    Err(trial_failure(status))
}

fn trial_failure(cause: impl std::fmt::Display) -> Error {
    Error::judge(format!("the parser's process failed: {cause}"))
}

fn run_trial(text: &str, language_id: &str) -> io::Result<ExitStatus> {
    let mut trial = Command::new(own_executable()?)
        .arg0(PROCESS_NAME)
        .arg(language_id)
        .env_clear()
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        // Out of reach of the terminal's Ctrl-C, which would look like a failure.
        .process_group(0)
        .spawn()?;

    let sent = trial.stdin.take().map_or(Ok(()), |mut input| input.write_all(text.as_bytes()));
    let status = trial.wait()?;
    sent.map(|()| status)
}

/// Returns only if this process was not started as a trial.
pub fn parse_if_asked() {
    let mut arguments = std::env::args_os();
    if arguments.next().is_none_or(|name| name != PROCESS_NAME) {
        return;
    }

    let language_id = arguments.next().unwrap_or_default();
    let definition = BUILT_IN.iter().find(|definition| definition.id == language_id);
    let functions = definition.and_then(|definition| definition.functions.as_ref());
    let (Some(functions), Ok(text)) = (functions, io::read_to_string(io::stdin())) else { std::process::exit(1) };

    limit_own_process(text.len() as u64);
    parse(&text, &(functions.syntax.grammar)());
    std::process::exit(0)
}

fn limit_own_process(text_length: u64) {
    let seconds = SECONDS_FOR_ANY_FILE + SECONDS_FOR_EACH_MIB * text_length / MIB;
    // At its hard limit of time a process gets SIGKILL, which could also have come from elsewhere.
    let limits = [(Resource::Cpu, seconds, seconds + 1), (Resource::As, MEMORY, MEMORY), (Resource::Core, 0, 0)];
    for (resource, soft, hard) in limits {
        // It fails where a lower limit holds already.
        let _ = setrlimit(resource, Rlimit { current: Some(soft), maximum: Some(hard) });
    }
}
