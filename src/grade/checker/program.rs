//! Checkers that are programs, in testlib's convention or Kattis's.

use crate::execute::language::{Build, Builder, Built, Languages, digest_in_release_0_1, read_with_headers};
use crate::execute::sandbox::{Ending, Jail, Output, Run, Sandbox, StandardInput};
use crate::files::file_error;
use crate::model::{Cancelled, CheckerProtocol, Error, Limits, Result};
use crate::wording::beginning;
use std::path::Path;

const LONGEST_MESSAGE: usize = 600;
const TESTLIB_ACCEPTS: i32 = 0;
/// Wrong answer, presentation error, dirt after the answer, and an early end of the output.
const TESTLIB_REJECTS: [i32; 4] = [1, 2, 4, 8];
const KATTIS_ACCEPTS: i32 = 42;
const KATTIS_REJECTS: i32 = 43;
/// How lines begin when Python, the JVM or node dies of an exception.
const TRACEBACK_LINES: [&str; 3] = ["Traceback (most recent call last):", "Exception in thread ", "    at "];

#[derive(Clone, Debug)]
pub struct CheckerProgram {
    protocol: CheckerProtocol,
    build: Build,
    /// The digest of its source, then each header.
    pub source_parts: Vec<Vec<u8>>,
}

impl CheckerProgram {
    pub fn build(
        protocol: CheckerProtocol,
        path: &Path,
        builder: Builder<'_>,
        languages: &Languages,
        cancelled: Cancelled<'_>,
    ) -> Result<Self> {
        let source = read_with_headers(path, languages, None)?;
        let build = match (Builder { run_limits: Limits::COMPILE, ..builder }).build(&source, cancelled)? {
            Built::Ready(build) => *build,
            Built::CompileError(log) => {
                return Err(file_error(path, format_args!("the checker does not compile:\n{log}")));
            }
        };

        // The older digest, so that reports made with this checker still resume and merge.
        let mut source_parts = vec![digest_in_release_0_1(&source).into_bytes()];
        source_parts.extend(source.companions.iter().map(|header| header.bytes.clone()));
        Ok(Self { protocol, build, source_parts })
    }

    pub fn open_jail(&self, sandbox: &Sandbox) -> Result<Jail> {
        sandbox.open(&self.build.program, Limits::COMPILE.processes)
    }

    /// What the checker holds against the output, if it rejects it.
    pub fn objection(
        &self,
        jail: &mut Jail,
        input: &[u8],
        answer: &[u8],
        output: &[u8],
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<String>> {
        // The files are its arguments too, in this order.
        let (files, standard_input): ([(&str, &[u8]); 3], &[u8]) = match self.protocol {
            CheckerProtocol::Testlib => ([("input", input), ("output", output), ("answer", answer)], &[]),
            CheckerProtocol::Kattis => ([("input", input), ("answer", answer), ("feedback/", &[])], output),
        };
        let mut command = self.build.command.clone();
        command.extend(files.map(|(name, _)| name.to_owned()));

        let room_for_files = (input.len() + answer.len() + output.len()) as u64;
        let limits = Limits {
            scratch: Limits::COMPILE.scratch + room_for_files,
            memory: Limits::COMPILE.memory + room_for_files,
            ..Limits::COMPILE
        };
        let run = Run {
            input: StandardInput::Bytes(standard_input),
            files: &files,
            environment: &self.build.environment,
            folder_to_collect: Some("feedback"),
            ..Run::new(&command, limits)
        };
        let ran = jail.run_fairly(&run, cancelled)?;
        if !matches!(ran.facts.ending, Ending::Exited(TESTLIB_ACCEPTS | KATTIS_ACCEPTS | KATTIS_REJECTS)) {
            // A runtime that cannot start exits as a testlib checker does that rejects.
            jail.rule_out_host(&ran, &limits).map_err(|error| error.within("the checker failed"))?;
        }

        let message = message_of(&ran).map(|message| jail.without_own_paths(&message));
        match (self.protocol, ran.facts.ending) {
            (CheckerProtocol::Testlib, Ending::Exited(TESTLIB_ACCEPTS)) => Ok(None),
            // A runtime also exits with 1 on an uncaught exception, which is no rejection.
            (CheckerProtocol::Testlib, Ending::Exited(code))
                if TESTLIB_REJECTS.contains(&code) && !has_traceback(&ran.stderr) =>
            {
                Ok(Some(rejection(message)))
            }
            (CheckerProtocol::Kattis, Ending::Exited(KATTIS_ACCEPTS)) => Ok(None),
            (CheckerProtocol::Kattis, Ending::Exited(KATTIS_REJECTS)) => Ok(Some(rejection(message))),
            (_, ending) => Err(failure(ending, message)),
        }
    }
}

/// From its feedback file, its standard error or its standard output, whichever says something first.
fn message_of(ran: &Output) -> Option<String> {
    let feedback = ran.files.iter().find(|file| file.name == "judgemessage.txt");
    let places = [feedback.map_or(&[][..], |file| &file.bytes), &ran.stderr, &ran.stdout];
    let message = places.into_iter().map(<[u8]>::trim_ascii).find(|bytes| !bytes.is_empty())?;
    Some(beginning(message, LONGEST_MESSAGE))
}

fn has_traceback(stderr: &[u8]) -> bool {
    let mut lines = stderr.split(|&byte| byte == b'\n');
    lines.any(|line| TRACEBACK_LINES.iter().any(|start| line.starts_with(start.as_bytes())))
}

fn rejection(message: Option<String>) -> String {
    match message {
        Some(message) => format!("the checker says: {message}"),
        None => "the checker rejects the output".to_owned(),
    }
}

fn failure(ending: Ending, message: Option<String>) -> Error {
    let mut text = format!("the checker failed: it {ending}");
    if let Some(message) = message {
        // A checker is built under the name that submissions are.
        text += &format!(": {}", message.replace("submission.", "checker."));
    }
    Error::judge(text)
}
