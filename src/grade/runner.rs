//! Judges one built submission on one case after another, each in a fresh process.

use super::{Grader, classify};
use crate::execute::language::{Build, Returned, encode_arguments};
use crate::execute::sandbox::{Jail, Output, Run};
use crate::files;
use crate::grade::checker::Checking;
use crate::model::{Case, CaseResult, Error, Limits, Result, Style, Verdict};
use crate::wording::{beginning, both_ends};

const LONGEST_PRINTS: usize = 2400;
const LONGEST_ANSWER: usize = 200;

pub struct Runner<'a> {
    grader: &'a Grader<'a>,
    build: &'a Build,
    /// For runs that must stay one process, and for those that need not.
    jails: [Option<Jail>; 2],
    checking: Checking<'a>,
}

impl<'a> Runner<'a> {
    pub fn new(grader: &'a Grader<'a>, build: &'a Build) -> Self {
        Self { grader, build, jails: [None, None], checking: Checking::new(grader.checker, grader.builder.sandbox) }
    }

    /// Runs the submission. A jail whose run went wrong is not used again.
    pub fn run(&mut self, run: &Run<'_>, cancelled: &dyn Fn() -> bool) -> Result<Output> {
        let (sandbox, processes) = (self.grader.builder.sandbox, run.limits.processes);
        let slot = &mut self.jails[usize::from(processes)];
        let mut jail = slot.take().map_or_else(|| sandbox.open(&self.build.program, processes), Ok)?;
        let output = jail.run(run, cancelled)?;
        *slot = Some(jail);
        Ok(output)
    }

    /// An error is the judge's own, or an interruption.
    pub fn judge(&mut self, case: &Case, cancelled: &dyn Fn() -> bool) -> Result<CaseResult> {
        let build = self.build;
        let (input, answer) = (files::content(&case.input)?, files::content(&case.answer)?);
        let arguments = (build.style == Style::Function).then(|| self.arguments(case)).transpose()?;
        // A right output must fit, however it is spaced.
        let limits = Limits { output: build.limits.output.max(2 * answer.len() as u64), ..build.limits };
        let run = Run {
            input: crate::execute::sandbox::StandardInput::Bytes(
                arguments.as_ref().map_or(&input, |line| line.as_bytes()),
            ),
            environment: &build.environment,
            has_result_stream: arguments.is_some(),
            ..Run::new(&build.command, limits)
        };
        let output = self.run(&run, cancelled)?;
        let mut result = CaseResult {
            cpu_ms: output.facts.cpu_time.as_millis() as u64,
            wall_ms: output.facts.wall_time.as_millis() as u64,
            memory_kib: output.facts.memory / 1024,
            ..CaseResult::new(&case.name, Verdict::Ac)
        };
        let returned =
            if run.has_result_stream { Returned::decode(&output.result) } else { Returned::Value(&output.stdout) };
        let (verdict, message) = match (classify::by_ending(&output, build, &limits)?, returned) {
            (Some(failure), _) => failure,
            (None, Returned::Value(given)) => {
                let given_line;
                let given = if run.has_result_stream {
                    given_line = [given, b"\n"].concat();
                    &given_line
                } else {
                    given
                };
                let Some(mismatch) = self.checking.check(&input, &answer, given, cancelled)? else { return Ok(result) };
                (result.expected, result.actual) = (Some(mismatch.expected.into()), Some(mismatch.actual.into()));
                (Verdict::Wa, mismatch.message)
            }
            (None, Returned::OtherType(kind, value)) => {
                result.actual = Some(format!("{value} ({kind})").trim_start().into());
                (Verdict::Wa, format!("it returned a value of type {kind}, expected a whole number"))
            }
            (None, Returned::Missing(cause)) => (Verdict::Ce, cause),
            (None, Returned::Nothing) => (Verdict::Re, "it exited before the function returned".to_owned()),
        };
        result.expected.get_or_insert_with(|| beginning(answer.trim_ascii_end(), LONGEST_ANSWER).into());
        let shows_stdout = run.has_result_stream || verdict != Verdict::Wa;
        let prints = self.prints(if shows_stdout { &output.stdout } else { &[] }, &output.stderr);
        Ok(CaseResult {
            verdict,
            message: Some(message.into()),
            output: (!prints.is_empty()).then(|| prints.into()),
            ..result
        })
    }

    fn arguments(&self, case: &Case) -> Result<String> {
        let encode = || {
            let problem = self.grader.problem?;
            Some(encode_arguments(&problem.arguments(&problem.read(case.input.text()?).ok()?)))
        };
        encode().ok_or_else(|| Error::judge(format!("{} cannot be turned into arguments", case.name)))
    }

    /// Each stream is cut on its own, so that a flood of prints cannot push a traceback out.
    fn prints(&self, stdout: &[u8], stderr: &[u8]) -> String {
        let parts = [(stdout, LONGEST_PRINTS / 3), (stderr, LONGEST_PRINTS)]
            .map(|(bytes, most)| both_ends(bytes.trim_ascii_end(), most));
        let text = parts.iter().filter(|part| !part.is_empty()).cloned().collect::<Vec<_>>().join("\n");
        self.build.with_own_name(&self.jails.iter().flatten().fold(text, |text, jail| jail.without_own_paths(&text)))
    }
}
