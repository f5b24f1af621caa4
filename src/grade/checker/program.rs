//! Checkers that are programs, in testlib's convention or Kattis's.

use crate::execute::sandbox::{Ending, Jail, Program, Run};
use crate::model::{CheckerProtocol, Error, Limits, Result};
use crate::wording::beginning;

const LONGEST_MESSAGE: usize = 600;

#[derive(Clone, Debug)]
pub struct CheckerProgram {
    pub protocol: CheckerProtocol,
    pub program: Program,
    pub command: Vec<String>,
    pub environment: Vec<String>,
}

impl CheckerProgram {
    /// What the checker holds against the output, if it rejects it.
    pub fn objection(
        &self,
        jail: &mut Jail,
        [input, answer, output]: [&[u8]; 3],
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<String>> {
        let (files, standard_input): ([(&str, &[u8]); 3], &[u8]) = match self.protocol {
            CheckerProtocol::Testlib => ([("input", input), ("output", output), ("answer", answer)], &[]),
            CheckerProtocol::Kattis => ([("input", input), ("answer", answer), ("feedback/", &[])], output),
        };
        let command: Vec<String> = self.command.iter().cloned().chain(files.map(|(name, _)| name.to_owned())).collect();
        let room = (input.len() + answer.len() + output.len()) as u64;
        let limits = Limits {
            scratch: Limits::COMPILE.scratch + room,
            memory: Limits::COMPILE.memory + room,
            ..Limits::COMPILE
        };
        let run = Run {
            input: crate::execute::sandbox::StandardInput::Bytes(standard_input),
            files: &files,
            environment: &self.environment,
            collect: Some("feedback"),
            ..Run::new(&command, limits)
        };
        let ran = jail.run(&run, cancelled)?;
        let feedback = ran.files.iter().find(|file| file.name == "judgemessage.txt").map(|file| &file.bytes);
        let said = feedback
            .into_iter()
            .chain([&ran.stderr, &ran.stdout])
            .map(|bytes| bytes.trim_ascii())
            .find(|bytes| !bytes.is_empty());
        let said = said.map(|bytes| jail.without_own_paths(&beginning(bytes, LONGEST_MESSAGE)));
        match (self.protocol, ran.facts.ending) {
            (CheckerProtocol::Testlib, Ending::Exited(0)) | (CheckerProtocol::Kattis, Ending::Exited(42)) => Ok(None),
            // A runtime also exits with 1 on an uncaught exception, which is no rejection.
            (CheckerProtocol::Testlib, Ending::Exited(1 | 2 | 4 | 8)) if !is_traceback(&ran.stderr) => {
                Ok(Some(rejection(said)))
            }
            (CheckerProtocol::Kattis, Ending::Exited(43)) => Ok(Some(rejection(said))),
            (_, ending) => Err(Error::judge(format!(
                "the checker failed: it {ending}{}",
                // A checker is built under the name that submissions are.
                said.map(|said| format!(": {}", said.replace("submission.", "checker."))).unwrap_or_default()
            ))),
        }
    }
}

fn rejection(said: Option<String>) -> String {
    said.map_or("the checker rejects the output".to_owned(), |said| format!("the checker says: {said}"))
}

fn is_traceback(stderr: &[u8]) -> bool {
    let starts = ["Traceback (most recent call last):", "Exception in thread ", "    at "];
    stderr.split(|&byte| byte == b'\n').any(|line| starts.iter().any(|start| line.starts_with(start.as_bytes())))
}
